//! Reporting, with names and types as arguments.

use std::fmt::Display;

use portico_base::{Level, Severity};

use crate::prelude::*;

/// Something that a message can mention. Names and types come with their quotes.
pub trait Argument {
    fn text(&self, unit: &Unit) -> String;
}

impl Argument for Symbol {
    fn text(&self, unit: &Unit) -> String {
        format!("'{}'", unit.text(*self))
    }
}

impl Argument for Option<Symbol> {
    fn text(&self, unit: &Unit) -> String {
        self.map_or("'<anonymous>'".into(), |name| name.text(unit))
    }
}

/// An entity by its name alone. Its symbol will not do, since all constructors share one, as do destructors and conversions.
pub(crate) struct PlainName(pub Entity);

impl Argument for PlainName {
    fn text(&self, unit: &Unit) -> String {
        format!("'{}'", unit.plain_name(self.0))
    }
}

impl Argument for Entity {
    fn text(&self, unit: &Unit) -> String {
        let name = unit.qualified_name(*self);
        let function = match *self {
            Entity::Template(id) => unit[id].pattern,
            entity => entity,
        };
        match function {
            Entity::Function(id) if let Some(signature) = unit.types.function_signature(unit[id].ty) => {
                let types: Vec<_> =
                    unit.types.parameters(signature).iter().map(|&ty| unit.type_text(ty)).collect();
                let qualifiers: String =
                    signature.form.qualifiers.spellings().flat_map(|word| [" ", word]).collect();
                format!("'{name}({}){qualifiers}'", types.join(", "))
            }
            _ => format!("'{name}'"),
        }
    }
}

impl Argument for TypeId {
    fn text(&self, unit: &Unit) -> String {
        unit.quoted_type(*self)
    }
}

macro_rules! displayed_arguments {
    ($($ty:ty),*) => {$(
        impl Argument for $ty {
            fn text(&self, _: &Unit) -> String {
                self.to_string()
            }
        }
    )*};
}

displayed_arguments!(&str, String, usize, u32, u64, i128);

impl Sema {
    #[cold]
    pub fn report(&mut self, kind: &'static DiagnosticKind, pos: Pos, arguments: &[&dyn Argument]) {
        // What C only frowns on is ill-formed in C++.
        let is_error = matches!(kind.level, Level::Error | Level::Lowerable | Level::Fatal)
            || kind.level == Level::Lenient && self.is_cxx() && kind.tag != "attributes";
        if let Some(has_failed) = &mut self.cxx.place.trap
            && kind.level != Level::Fatal
        {
            if is_error && !std::mem::replace(has_failed, true) {
                self.cxx.failure = Some(kind);
            }
            return;
        }
        let stands_for = if is_error && kind.level == Level::Lenient { d::UNSUPPORTED } else { kind };
        if let Some(severity) = self.unit.compilation.severity(stands_for, pos) {
            self.add_diagnostic(kind, severity, pos, arguments);
            if is_error {
                self.note_instantiations();
            }
        }
    }

    fn add_diagnostic(
        &mut self,
        kind: &'static DiagnosticKind,
        severity: Severity,
        pos: Pos,
        arguments: &[&dyn Argument],
    ) {
        let texts: Vec<String> = arguments.iter().map(|argument| argument.text(&self.unit)).collect();
        let texts: Vec<&dyn Display> = texts.iter().map(|text| text as &dyn Display).collect();
        self.unit.compilation.diagnostics.add(kind, severity, pos, &texts);
    }

    /// Reports a broken constraint that GCC lets pass with a warning before release 14, as older Clangs do.
    pub(crate) fn report_outdated(
        &mut self,
        kind: &'static DiagnosticKind,
        pos: Pos,
        arguments: &[&dyn Argument],
    ) {
        if self.is_cxx() {
            return self.report(kind, pos, arguments);
        }
        let clang_release = match kind.tag {
            "int-conversion" => 15,
            "implicit-function-declaration" | "implicit-int" => 16,
            "incompatible-pointer-types" => 22,
            _ => 0,
        };
        match self.unit.compilation.severity(kind, pos) {
            Some(_)
                if self.unit.compilation.dialect.is_at_least(14, clang_release)
                    && self.has(Feature::C99)
                    && !self.unit.compilation.diagnostics.options.is_permissive
                    && self.unit.compilation.diagnostics.options.as_error.get(kind.tag) != Some(&false) =>
            {
                self.add_diagnostic(kind, Severity::Error, pos, arguments);
            }
            Some(severity) => self.add_diagnostic(kind, severity, pos, arguments),
            None => {}
        }
    }

    /// Reports an error, and gives the expression that stands for the faulty one.
    #[cold]
    pub(crate) fn fail(
        &mut self,
        kind: &'static DiagnosticKind,
        pos: Pos,
        arguments: &[&dyn Argument],
    ) -> ExprId {
        self.report(kind, pos, arguments);
        self.error_expr(pos)
    }

    /// Reports an error, and gives the error type.
    #[cold]
    pub(crate) fn fail_type(
        &mut self,
        kind: &'static DiagnosticKind,
        pos: Pos,
        arguments: &[&dyn Argument],
    ) -> TypeId {
        self.report(kind, pos, arguments);
        TypeId::ERROR
    }

    pub(crate) fn note_previous(&mut self, pos: Pos) {
        if pos != Pos::NONE {
            self.report(d::PREVIOUS_DECLARATION, pos, &[]);
        }
    }

    /// Notes the use of something that no C standard has.
    pub fn extension(&mut self, pos: Pos, what: &str) {
        self.report(d::NOT_ISO_C, pos, &[&what]);
    }

    /// Notes the use of something that came with the standard `since`.
    #[inline]
    pub fn needs(&mut self, since: Feature, pos: Pos, what: &str) {
        if !self.has(since) && !self.is_cxx() {
            let standard = match since {
                Feature::C99 => "C99",
                Feature::C11 => "C11",
                _ => "C23",
            };
            self.report(d::NEEDS_LATER_STANDARD, pos, &[&what, &standard]);
        }
    }

    /// Refuses something that Portico does not implement.
    pub fn unsupported(&mut self, pos: Pos, what: &str) {
        self.report(d::UNSUPPORTED, pos, &[&what]);
    }

    /// Reports the use of a deprecated or unavailable entity.
    #[inline]
    pub(crate) fn check_availability(&mut self, entity: Entity, pos: Pos) {
        if self.unit.properties(entity).is_some_and(|p| p.has(Traits::DEPRECATED | Traits::UNAVAILABLE)) {
            self.report_availability(entity, pos);
        }
    }

    #[cold]
    fn report_availability(&mut self, entity: Entity, pos: Pos) {
        let Some(properties) = self.unit.properties(entity) else { return };
        let message = properties.details().message.map_or(String::new(), |message| {
            let bytes: Vec<u8> = self.unit.string_units(message).map(|unit| unit as u8).collect();
            format!(": {}", String::from_utf8_lossy(&bytes).escape_debug())
        });
        let kind = if properties.has(Traits::UNAVAILABLE) { d::UNAVAILABLE } else { d::DEPRECATED };
        self.report(kind, pos, &[&PlainName(entity), &message]);
        self.report(d::DECLARED_HERE, self.unit.name_and_pos(entity).1, &[]);
    }
}
