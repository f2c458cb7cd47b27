//! Turns a unit without errors into a [`Module`]. Only what the program can reach is lowered.

mod asm;
mod atomic;
mod bounds;
mod build;
mod builtin;
mod call;
mod complex;
mod cxx;
mod data;
mod debug;
mod expr;
mod function;
mod initializer;
mod jumps;
mod lanes;
pub mod messages;
mod nested;
mod operator;
mod padding;
mod place;
mod processor;
mod scope;
mod stmt;
mod storage_order;
mod symbols;
mod types;
mod variable_records;

use portico_base::{DiagnosticKind, Feature, Pos, Symbol};
use portico_il as il;
use portico_lowered::{DebugLevel, Language, Module, Visibility};
use rustc_hash::FxHashSet;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The name of the main source file.
    pub source_name: Vec<u8>,
    /// How much a debugger is told.
    pub debug: DebugLevel,
    /// The back end will optimise: it gets inline bodies, aliasing classes and the questions that it may answer.
    pub optimize: bool,
    /// `-fvisibility`: of the definitions that name none.
    pub visibility: Visibility,
    /// `-fvisibility-inlines-hidden`.
    pub hides_inline_functions: bool,
    /// `-fno-threadsafe-statics`: a local static is initialised without a lock.
    pub has_unlocked_statics: bool,
}

/// Errors go to the unit's diagnostics; after one, the module must not be used.
pub fn lower(unit: &mut il::Unit, options: &Options) -> Module {
    let throwing_types = cxx::intern_throwing_function_types(unit);
    let mut lowerer = Lowerer::new(unit, options, cxx::UnitState::new(unit, throwing_types));
    lowerer.lower_unit();
    lowerer.refuse_unused_global_registers();
    let Lowerer { out, errors, .. } = lowerer;
    for (kind, pos, argument) in errors {
        unit.compilation.report(kind, pos, &[&argument]);
    }
    out
}

struct Lowerer<'a> {
    unit: &'a il::Unit,
    options: &'a Options,
    out: Module,
    errors: Vec<(&'static DiagnosticKind, Pos, String)>,
    types: types::TypeCache,
    symbols: symbols::Symbols,
    debug: debug::DebugCache,
    entities: function::Entities,
    /// For each place, whether it lies in a union or a `may_alias` object, and so may overlap with any type.
    overlaid: Vec<bool>,
    used_global_registers: FxHashSet<il::VariableId>,
    /// The places of numbers in reverse storage order, and of arrays of them.
    reversed: FxHashSet<portico_lowered::PlaceId>,
    family: nested::Family,
    frame: function::Frame,
    is_cxx: bool,
    cxx: cxx::UnitState<'a>,
}

impl<'a> Lowerer<'a> {
    fn new(unit: &'a il::Unit, options: &'a Options, cxx: cxx::UnitState<'a>) -> Self {
        let mut out = Module::new(unit.target.clone(), &options.source_name);
        let is_cxx = unit.compilation.dialect.has(Feature::Cxx);
        out.language = if is_cxx { Language::Cxx } else { Language::C };
        Self {
            is_cxx,
            cxx,
            unit,
            options,
            errors: Vec::new(),
            used_global_registers: FxHashSet::default(),
            types: types::TypeCache::new(unit, options, &mut out),
            symbols: symbols::Symbols::new(unit),
            debug: debug::DebugCache::default(),
            entities: function::Entities::new(unit),
            overlaid: Vec::new(),
            reversed: FxHashSet::default(),
            family: nested::Family::default(),
            frame: function::Frame::default(),
            out,
        }
    }

    fn has(&self, feature: Feature) -> bool {
        self.unit.compilation.dialect.has(feature)
    }

    /// The module's symbol for one of the unit's.
    fn name(&mut self, name: impl Into<Option<Symbol>>) -> Symbol {
        name.into()
            .map_or(Symbol::EMPTY, |name| self.out.names.intern(self.unit.compilation.lexicon.bytes(name)))
    }

    #[cold]
    fn error(&mut self, kind: &'static DiagnosticKind, pos: Pos, argument: impl Into<String>) {
        self.errors.push((kind, pos, argument.into()));
    }
}
