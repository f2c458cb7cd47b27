//! Warnings about valid code that is probably wrong. They are found in the IL, once a unit has no errors.

mod classes;
mod control;
mod format;
mod graph;
pub mod messages;
mod shadowing;
mod uninitialized;
mod unused;
mod values;

use portico_base::{DiagnosticKind, Feature, Pos};
use portico_il::*;
use rustc_hash::FxHashSet;

use crate::graph::Graph;

mod prelude {
    pub(crate) use portico_base::Pos;
    pub(crate) use portico_il::*;
    pub(crate) use rustc_hash::{FxHashMap, FxHashSet};

    pub(crate) use crate::graph::Graph;
    pub(crate) use crate::{Linter, messages as d};
}

struct Finding {
    kind: &'static DiagnosticKind,
    pos: Pos,
    arguments: Vec<String>,
    note: Option<(&'static DiagnosticKind, Pos)>,
}

struct Linter<'a> {
    unit: &'a Unit,
    is_cxx: bool,
    wanted: FxHashSet<u16>,
    findings: Vec<Finding>,
    /// The names that only stand for the target of an assignment whose value is dropped.
    assigned_names: FxHashSet<Pos>,
}

pub fn lint(unit: &mut Unit) {
    let diagnostics = &unit.compilation.diagnostics;
    if diagnostics.options.no_warnings || diagnostics.error_count() > 0 {
        return;
    }
    let mut linter = Linter {
        unit,
        is_cxx: unit.compilation.dialect.has(Feature::Cxx),
        wanted: messages::ALL
            .iter()
            .filter(|kind| diagnostics.may_show(kind))
            .map(|kind| kind.code)
            .collect(),
        findings: Vec::new(),
        assigned_names: FxHashSet::default(),
    };
    linter.check_code();
    linter.check_uses();
    linter.check_shadowing();
    let (mut findings, sources) = (linter.findings, &unit.compilation.sources);
    // The instances of a template, and the uses of a default argument, find the same things.
    findings.sort_by_key(|finding| (sources.expansion_point(finding.pos), finding.pos, finding.kind.code));
    findings.dedup_by_key(|finding| (finding.pos, finding.kind.code));
    for Finding { kind, pos, arguments, note } in findings {
        let arguments: Vec<_> = arguments.iter().map(|text| text as &dyn std::fmt::Display).collect();
        unit.compilation.report(kind, pos, &arguments);
        note.into_iter().for_each(|(kind, pos)| unit.compilation.report(kind, pos, &[]));
    }
}

impl Linter<'_> {
    fn wants(&self, kind: &DiagnosticKind) -> bool {
        self.wanted.contains(&kind.code)
    }

    fn warn(&mut self, kind: &'static DiagnosticKind, pos: Pos, arguments: &[String]) {
        self.findings.push(Finding { kind, pos, arguments: arguments.to_vec(), note: None });
    }

    /// Adds to the latest warning.
    fn note(&mut self, kind: &'static DiagnosticKind, pos: Pos) {
        if let Some(finding) = self.findings.last_mut() {
            finding.note = Some((kind, pos));
        }
    }

    fn is_users(&self, pos: Pos) -> bool {
        let compilation = &self.unit.compilation;
        pos != Pos::NONE
            && (compilation.diagnostics.options.in_system_headers
                || !compilation.sources.is_in_system_header(pos))
    }

    /// Whether a macro's replacement list wrote the token.
    fn is_from_macro(&self, pos: Pos) -> bool {
        self.unit.compilation.sources.macro_chain(pos).next().is_some()
    }

    fn name(&self, entity: Entity) -> String {
        match self.unit.name_and_pos(entity).0 {
            Some(name) if matches!(entity, Entity::Variable(_)) => format!("'{}'", self.unit.text(name)),
            _ => format!("'{}'", self.unit.qualified_name(entity)),
        }
    }

    fn type_name(&self, ty: TypeId) -> String {
        self.unit.quoted_type(ty.without_written_qualifiers())
    }

    fn check_code(&mut self) {
        let unit = self.unit;
        for (id, function) in unit.functions.iter() {
            if let Some(body) = function.body
                && !function.properties.is(Marks::TEMPLATED | Marks::DEFAULTED)
                && self.is_users(unit[body.block].span.last)
            {
                let graph = Graph::of_function(unit, id, body);
                self.check_values(&graph, true);
                self.check_control(&graph, id, body);
                self.check_initialization(&graph);
                self.check_initializer_order(id);
            }
        }
        for (_, variable) in unit.variables.iter() {
            if let Some(init) = variable.init
                && variable.duration != Duration::Automatic
                && !variable.properties.is(Marks::TEMPLATED)
                && self.is_users(variable.pos)
            {
                self.check_values(&Graph::of_expression(unit, init), false);
            }
        }
    }
}

/// Whether `attribute` is `name` or `__name__`.
fn is_named(unit: &Unit, attribute: &Attribute, name: &str) -> bool {
    unit.text(attribute.name).trim_matches('_') == name
}
