//! What C++ adds to lowering, by the Itanium ABI. The rest of the crate asks here first in a C++ unit.

mod allocation;
mod call;
mod cleanup;
mod constant;
mod conversion;
mod coroutine;
mod data;
mod debug;
mod exception;
mod expr;
mod function;
mod init;
mod library_cast;
mod member_pointer;
mod statics;
mod stmt;
mod symbols;
mod tables;
mod type_info;
mod types;

use portico_base::{Feature, Symbol};
use portico_il as il;
use portico_layout::{Adjustment, VirtualTables};
use portico_lowered::*;
use portico_mangle::{Mangler, Named, Variant};
use portico_target::Architecture;
use rustc_hash::FxHashMap;

pub(crate) use type_info::intern_throwing_function_types;

use crate::Lowerer;
use crate::build::Steps;

/// What is known across the functions of a unit.
pub(crate) struct UnitState<'a> {
    mangler: Mangler<'a>,
    tables: VirtualTables<'a>,
    /// Each link name, and whether it is internal.
    names: FxHashMap<Named, (Symbol, bool)>,
    globals: FxHashMap<Named, GlobalId>,
    /// The entity and variant that each global of a function or variable was made for.
    origins: FxHashMap<GlobalId, (il::Entity, Variant)>,
    /// Tables and thunks that still lack their contents.
    unfinished: Vec<(Named, GlobalId)>,
    /// The thunks that repeat the body of their function, and what they first add to `this`.
    adjusting_copies: FxHashMap<GlobalId, Adjustment>,
    statics: statics::Statics,
    types: types::ClassTypes,
    /// For a `noexcept` function type that is pointed to, the same without `noexcept`.
    throwing_types: FxHashMap<il::TypeId, il::TypeId>,
}

impl<'a> UnitState<'a> {
    pub fn new(unit: &'a il::Unit, throwing_types: FxHashMap<il::TypeId, il::TypeId>) -> Self {
        Self {
            mangler: Mangler::new(unit),
            tables: VirtualTables::new(unit),
            names: FxHashMap::default(),
            globals: FxHashMap::default(),
            origins: FxHashMap::default(),
            unfinished: Vec::new(),
            adjusting_copies: FxHashMap::default(),
            statics: statics::Statics::default(),
            types: types::ClassTypes::default(),
            throwing_types,
        }
    }
}

/// What is known within one function. Its expressions may be evaluated any number of times.
#[derive(Default)]
pub(crate) struct FrameState {
    function: Option<il::FunctionId>,
    variant: Variant,
    this: Option<ExprId>,
    vtt: Option<ExprId>,
    /// Where a result that is returned by address is built.
    result: Option<ExprId>,
    /// Set once it is built, if a destructor may still throw.
    result_is_built: Option<PlaceId>,
    /// The written parameters, as they were passed.
    passed: Vec<ExprId>,
    /// The address of each object whose members are being initialised, from the outermost.
    objects: Vec<(il::RecordId, ExprId)>,
    /// How many of them the default member initialiser that is being lowered can call `this`.
    visible_objects: usize,
    /// Those of the enclosing `ArrayLoop`s.
    indices: Vec<ExprId>,
    caught: Option<PlaceId>,
    /// The target of an assignment that is used as an lvalue, and where to note its address.
    assigned: Option<(il::ExprId, PlaceId)>,
    /// What that target came to.
    assigned_place: Option<PlaceId>,
    cleanups: cleanup::Cleanups,
    /// In the function that holds the body of a coroutine.
    coroutine: Option<Box<coroutine::Resumable>>,
}

impl<'a> Lowerer<'a> {
    fn has_exceptions(&self) -> bool {
        self.has(Feature::Exceptions)
    }

    /// Whether an expression can be left half done: by an exception, or by destroying its coroutine.
    fn may_abandon(&self) -> bool {
        self.has_exceptions() || self.frame.cxx.coroutine.is_some()
    }

    /// The 32-bit ARM C++ ABI departs from the generic one in several small ways.
    fn is_arm(&self) -> bool {
        self.unit.target.architecture == Architecture::Arm
    }

    fn word_size(&self) -> i64 {
        self.unit.target.pointer.size.into()
    }

    fn record_of(&self, ty: il::TypeId) -> Option<il::RecordId> {
        if let il::TypeKind::Record(id) = self.unit.types.kind(ty) { Some(id) } else { None }
    }

    fn class_has(&self, ty: il::TypeId, facts: il::ClassFacts) -> bool {
        self.record_of(ty)
            .and_then(|id| self.unit[id].class.as_ref())
            .is_some_and(|it| it.facts.intersects(facts))
    }

    fn virtual_bases(&self, class: il::RecordId) -> &'a [il::RecordId] {
        self.unit[class].class.as_ref().map_or(&[], |class| &class.virtual_bases)
    }

    fn owner(&self, function: il::FunctionId) -> il::RecordId {
        self.unit.owner_of(il::Entity::Function(function)).expect("the function is a member")
    }

    fn is_reference(&self, ty: il::TypeId) -> bool {
        self.unit.types.kind(ty).is_reference()
    }

    /// Whether a prvalue of the type initialises an object rather than computing a value.
    fn is_object_type(&self, ty: il::TypeId) -> bool {
        matches!(self.unit.types.kind(ty), il::TypeKind::Record(_) | il::TypeKind::Array { .. })
    }

    /// Like [`Self::bind`], but the result holds outside the steps too, as a cleanup needs.
    fn keep(&mut self, steps: &mut Steps, value: ExprId) -> ExprId {
        match self.out[value].kind {
            ExprKind::Constant(_) | ExprKind::GlobalAddress(_) => value,
            ExprKind::Address(place)
                if matches!(self.out[place].kind, PlaceKind::Local(_) | PlaceKind::Global(_)) =>
            {
                value
            }
            _ => {
                let copy = self.lasting_temporary(self.out[value].ty);
                steps.run(self.initialize(copy, value));
                self.load(copy)
            }
        }
    }

    /// The steps as an expression of type void.
    fn finish(&mut self, steps: Steps) -> ExprId {
        let nothing = self.nothing();
        self.after(steps, nothing)
    }

    fn when(&mut self, condition: ExprId, effect: ExprId) -> ExprId {
        let (then, otherwise) = (self.convert(effect, self.types.void), self.nothing());
        self.choose(condition, then, otherwise)
    }

    fn as_expression(&mut self, body: StmtId) -> ExprId {
        self.node(ExprKind::Statements { body, value: None }, self.types.void)
    }

    fn as_statement(&mut self, effect: ExprId) -> StmtId {
        self.statement(StmtKind::Expr(effect))
    }

    /// An address within the same complete object.
    fn moved(&mut self, pointer: ExprId, units: ExprId) -> ExprId {
        if self.small_constant(units) == Some(0) {
            return pointer;
        }
        let kind = ExprKind::Offset { pointer, index: units, element: self.types.byte, in_bounds: true };
        self.node(kind, self.types.pointer)
    }

    fn moved_by(&mut self, pointer: ExprId, units: i64) -> ExprId {
        let units = self.number(units, self.types.difference);
        self.moved(pointer, units)
    }

    fn load_at(&mut self, pointer: ExprId, units: i64, ty: TypeId) -> ExprId {
        let address = self.moved_by(pointer, units);
        let place = self.plain_place(PlaceKind::Deref(address), ty);
        self.load(place)
    }

    fn global_address(&mut self, global: GlobalId) -> ExprId {
        self.node(ExprKind::GlobalAddress(global), self.types.pointer)
    }

    /// Whether the current function is a member of a closure type or of another class inside a function.
    pub fn is_in_local_class(&self) -> bool {
        let own = self.frame.cxx.function.and_then(|id| self.unit[id].properties.scope);
        std::iter::successors(own, |&scope| self.unit[scope].parent)
            .any(|scope| matches!(self.unit[scope].kind, il::ScopeKind::Function(_)))
    }
}
