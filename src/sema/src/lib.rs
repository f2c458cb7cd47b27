//! Semantic analysis: builders that check one construct each and add it to the IL.
//!
//! Builders never read tokens, and never fail: after an error they give an error node, which is
//! compatible with everything, so that one mistake draws one message.

mod attributes;
mod builtins;
mod compatibility;
mod cxx;
mod decl;
mod edit;
mod expr;
mod initializer;
pub mod messages;
mod pragma;
mod report;
mod resume;
mod scope;
mod spelling;
mod stmt;

pub use attributes::{ArgumentForm, has_attribute};
pub use builtins::has_builtin;
pub use cxx::{
    BaseSpecifier, Capture, CaptureDefault, CxxDeclarator, DeferredKind, Ending, Meaning, MemberInitializer,
    TemplateHead, Written, trait_keywords,
};
pub use decl::{Context, Declarator, SpecifierList, TagHead, TagUse, TypeSpecifier};
pub use edit::{Anchor, Edit, EditIndex, Grammar, Inserted, Side};
pub use expr::OffsetStep;
pub use pragma::Pack;
pub use report::Argument;
pub use stmt::AsmParts;

mod prelude {
    pub(crate) use portico_base::{
        DiagnosticKind, Encoded, Feature, IdMap, IdSet, List, Pos, Span, Symbol, with_stack,
    };
    pub(crate) use portico_il::*;
    pub(crate) use portico_target::{FloatKind, IntKind};
    pub(crate) use smallvec::SmallVec;

    pub(crate) use crate::{Sema, messages as d};
}

use prelude::*;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Library functions that are not known by their plain names (`-fno-builtin-NAME`).
    pub disabled_builtins: Vec<String>,
    /// The `#pragma pack` in force at the start (`-fpack-struct=N`).
    pub pack_struct: Option<u32>,
    pub template_depth: Option<u32>,
    pub constexpr_limits: portico_eval::Limits,
    /// Reads the inline functions and templates of system headers even if nothing uses them.
    pub parse_all_bodies: bool,
    /// `-fmacro-prefix-map`, for `__builtin_FILE` and `std::source_location`.
    pub file_prefix_map: Vec<(Vec<u8>, Vec<u8>)>,
}

/// A precompiled header holds it as it is between two declarations at file scope. What is skipped is then at
/// rest, or a cache, or is given again.
#[derive(Encoded)]
pub struct Sema {
    pub unit: Unit,
    #[stored(skip)]
    options: Options,
    scopes: scope::Scopes,
    /// Every entity with linkage, visible or not.
    linked: IdMap<Symbol, Entity>,
    /// The field that is, or holds as an anonymous member, each member name of each record.
    members: IdMap<(RecordId, Symbol), FieldId>,
    #[stored(skip)]
    records: Vec<decl::OpenRecord>,
    #[stored(skip)]
    enums: Vec<decl::OpenEnum>,
    #[stored(skip)]
    function: Option<stmt::OpenFunction>,
    builtins: builtins::Builtins,
    #[stored(skip)]
    attribute_names: IdMap<Symbol, Option<attributes::Known>>,
    /// The last valid `target` attribute. A header of intrinsics repeats one hundreds of times.
    #[stored(skip)]
    checked_target: Option<String>,
    pragmas: pragma::Pragmas,
    end_checks: decl::EndChecks,
    /// Names that were reported as undeclared, in this function or outside all.
    undeclared: IdSet<Symbol>,
    /// How many operands of `sizeof` and the like enclose the current one.
    unevaluated_depth: u32,
    #[stored(skip)]
    scratch: expr::Scratch,
    cxx: cxx::Cxx,
}

impl Sema {
    pub fn new(unit: Unit, options: &Options) -> Self {
        let mut sema = Self::without_declarations(unit, options);
        sema.declare_builtin_types();
        if sema.is_cxx() {
            sema.declare_allocation_functions(None);
            sema.declare_std();
        }
        sema
    }

    fn without_declarations(mut unit: Unit, options: &Options) -> Self {
        Self {
            cxx: cxx::Cxx::new(&mut unit),
            scopes: scope::Scopes::new(unit.file_scope()),
            unit,
            options: options.clone(),
            linked: IdMap::default(),
            members: IdMap::default(),
            records: Vec::new(),
            enums: Vec::new(),
            function: None,
            builtins: builtins::Builtins::default(),
            attribute_names: IdMap::default(),
            checked_target: None,
            pragmas: pragma::Pragmas::new(options),
            end_checks: decl::EndChecks::default(),
            undeclared: IdSet::default(),
            unevaluated_depth: 0,
            scratch: expr::Scratch::default(),
        }
    }

    /// After it has been read from a precompiled header.
    pub fn set_options(&mut self, options: &Options) {
        self.options = options.clone();
    }

    /// Does what waits for the end of the unit.
    pub fn finish(&mut self) {
        self.apply_weak_pragmas();
        if self.is_cxx() { self.finish_cxx() } else { self.check_end_of_unit() }
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.unit.compilation.dialect.has(feature)
    }

    pub fn enter_unevaluated(&mut self) {
        self.unevaluated_depth += 1;
    }

    pub fn leave_unevaluated(&mut self) {
        self.unevaluated_depth -= 1;
    }

    #[inline]
    fn kind(&self, ty: TypeId) -> TypeKind {
        self.unit.types.kind(ty)
    }

    #[inline]
    fn qualifiers(&self, ty: TypeId) -> Qualifiers {
        self.unit.types.qualifiers(ty)
    }

    fn intern(&mut self, text: &str) -> Symbol {
        self.unit.compilation.lexicon.intern_str(text)
    }

    fn size_type(&self) -> TypeId {
        TypeId::int(self.unit.target.size_type)
    }

    fn size_of(&self, ty: TypeId) -> Option<u64> {
        portico_layout::size_of(&self.unit, ty)
    }
}
