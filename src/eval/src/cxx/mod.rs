//! The interpreter of C++ constant expressions ([expr.const]).
//!
//! Objects are trees of [`Datum`], and a pointer is a path into one, so every access knows its bounds and
//! its lifetime. Arithmetic and most builtins are left to the [`Evaluator`] that C uses.

mod allocation;
mod bit_cast;
mod builtin;
mod call;
mod data;
mod datum;
mod destroy;
mod dynamic;
mod expr;
mod initialize;
mod memory;
mod pointer;
mod stmt;
mod structure;
mod variable;

use portico_base::Feature;
use portico_il::{Category, Entity, ExprId, FunctionId, Unit, VariableId};
use rustc_hash::{FxHashMap, FxHashSet};

use self::allocation::Allocation;
pub(crate) use self::data::is_like_c;
pub use self::data::{Content, Piece, Referent, StaticObject, immediate_data, static_data, zero_data};
use self::datum::Datum;
use self::destroy::Due;
use self::memory::{Binding, Cell, Object};
use self::pointer::{Pointer, Root, Step};
pub use self::structure::{Part, Structure, structure};
pub use self::variable::{constant_destruction, constant_initializer, immediate_invocation};
use crate::evaluator::{Evaluator, Outcome, Purpose};
use crate::{Base, Constant, Limits, NotConstant, Reason, Value};

/// For folding that is optional: code is better than the interpreter at calls and loops.
const FOLDING: Limits = Limits { depth: 0, steps: 1 << 12 };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// By the rules of the standard.
    Strict,
    /// Finds what running code would, and so may reinterpret addresses and read any constant.
    Folding,
}

#[derive(Default)]
struct Frame {
    function: Option<FunctionId>,
    this: Option<Pointer>,
    /// The object that a `return` initialises, if the result is a class.
    result: Option<Pointer>,
    /// Where its parameters start among the bindings.
    first_binding: usize,
}

struct Machine<'a> {
    unit: &'a Unit,
    mode: Mode,
    limits: Limits,
    steps: u64,
    depth: u32,
    arithmetic: Evaluator<'a>,

    cells: Vec<Cell>,
    free_cells: Vec<u32>,
    /// The cells that die with a block, and those that die with a full-expression.
    bindings: Vec<Binding>,
    temporaries: Vec<u32>,
    /// The objects whose destructors are due then, in the order in which they were completed.
    due_with_block: Vec<Due>,
    due_with_expression: Vec<Due>,
    /// The cells that have been allocated and not yet deallocated.
    heap: FxHashMap<u32, Allocation>,

    /// The variable being initialised. Its object comes first, and then the temporaries that it keeps alive.
    subject: Option<VariableId>,
    subject_objects: Vec<Object>,
    subject_accesses: u64,
    /// The variables whose initialisers wait for this evaluation.
    waiting: FxHashSet<VariableId>,

    frame: Frame,
    /// The functions that are running, from the outermost.
    calls: Vec<FunctionId>,
    /// The class object whose members are being initialised: `this` for their default initialisers.
    holder: Option<Pointer>,
    /// The objects that are not `const` yet, by their root and the length of their path.
    constructing: Vec<(Root, usize)>,
    /// The polymorphic objects whose constructor or destructor is running, which sets their dynamic type.
    phases: Vec<Pointer>,
    loop_indexes: Vec<u64>,
    /// The arrays that those loops copy.
    copied_arrays: Vec<Pointer>,
    /// The results of costly calls that take only integers.
    results: FxHashMap<(FunctionId, Vec<i128>), Value>,
}

/// Blames an expression for a failure.
trait At<T> {
    fn at(self, expr: ExprId) -> Outcome<T>;
}

impl<T> At<T> for Result<T, Reason> {
    #[inline]
    fn at(self, expr: ExprId) -> Outcome<T> {
        self.map_err(|reason| NotConstant { expr, reason })
    }
}

impl<T> At<T> for Option<T> {
    #[inline]
    fn at(self, expr: ExprId) -> Outcome<T> {
        self.ok_or(Reason::NotConstant).at(expr)
    }
}

impl<'a> Machine<'a> {
    fn new(unit: &'a Unit, mode: Mode, limits: Limits) -> Self {
        let purpose = if mode == Mode::Strict { Purpose::Required } else { Purpose::Optional };
        Self {
            unit,
            mode,
            limits,
            steps: 0,
            depth: 0,
            arithmetic: Evaluator::new(unit, purpose),
            cells: Vec::new(),
            free_cells: Vec::new(),
            bindings: Vec::new(),
            temporaries: Vec::new(),
            due_with_block: Vec::new(),
            due_with_expression: Vec::new(),
            heap: FxHashMap::default(),
            subject: None,
            subject_objects: Vec::new(),
            subject_accesses: 0,
            waiting: FxHashSet::default(),
            frame: Frame::default(),
            holder: None,
            constructing: Vec::new(),
            phases: Vec::new(),
            calls: Vec::new(),
            loop_indexes: Vec::new(),
            copied_arrays: Vec::new(),
            results: FxHashMap::default(),
        }
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> Result<(), Reason> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.limits.steps { Err(Reason::TooManySteps) } else { Ok(()) }
    }

    fn is_cxx20(&self) -> bool {
        self.unit.compilation.dialect.has(Feature::Cxx20)
    }

    /// Runs a whole constant expression, which must destroy and deallocate what it makes.
    fn completely<T>(&mut self, work: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let result = self.full_expression(work)?;
        self.check_no_leak().map(|()| result)
    }

    /// Refuses what the standard does, unless this is only folding.
    fn unless_folding(&self, reason: Reason) -> Result<(), Reason> {
        if self.mode == Mode::Strict { Err(reason) } else { Ok(()) }
    }

    /// The value of a scalar in the form that C's folding has.
    fn folded(&mut self, expr: ExprId) -> Outcome<Value> {
        match self.value(expr)? {
            Datum::Number(value) => Ok(value),
            Datum::Pointer(pointer) => self.flattened(&pointer).at(expr),
            _ => None.at(expr),
        }
    }
}

/// The value of a C++ constant expression: a prvalue, or a glvalue for its address.
pub fn constant(unit: &Unit, expr: ExprId, limits: Limits) -> Result<Constant, NotConstant> {
    let mut machine = Machine::new(unit, Mode::Strict, limits);
    let (ty, is_value) = (unit[expr].ty, unit[expr].category == Category::Rvalue);
    let datum = machine.completely(|machine| {
        if is_value { machine.value(expr) } else { machine.referent(expr).map(Datum::Pointer) }
    })?;
    machine.constant_of(&datum, ty, is_value).at(expr)
}

impl Machine<'_> {
    fn constant_of(
        &mut self,
        datum: &Datum,
        ty: portico_il::TypeId,
        is_value: bool,
    ) -> Result<Constant, Reason> {
        Ok(match datum {
            Datum::Number(Value::Integer(value)) => Constant::Integer(crate::narrowed(self.unit, value, ty)),
            Datum::Number(_) => Constant::Other,
            Datum::MemberPointer(None) => Constant::Null,
            Datum::MemberPointer(Some(member)) if member.conversions.is_empty() => {
                self.check_result(datum, ty)?;
                Constant::Address(member.entity)
            }
            Datum::Pointer(pointer) => {
                self.check_static(pointer)?;
                match (pointer.root, &pointer.path[..]) {
                    (Root::Null, _) => Constant::Null,
                    _ if pointer.is_past => Constant::Other,
                    (Root::Symbol(Base::Function(id)), _) => Constant::Address(Entity::Function(id)),
                    (Root::Symbol(Base::Variable(id)), []) => Constant::Address(Entity::Variable(id)),
                    (Root::Symbol(Base::Variable(id)), [Step::Element { index: 0, .. }]) if is_value => {
                        Constant::Address(Entity::Variable(id))
                    }
                    _ => Constant::Other,
                }
            }
            _ => self.check_result(datum, ty).map(|()| Constant::Other)?,
        })
    }
}

/// Answers C's questions about a scalar expression of C++.
pub(crate) fn scalar(unit: &Unit, expr: ExprId, purpose: Purpose) -> Outcome<Value> {
    if purpose == Purpose::Optional {
        return Machine::new(unit, Mode::Folding, FOLDING).completely(|machine| machine.folded(expr));
    }
    Machine::new(unit, Mode::Strict, Limits::default()).completely(|machine| machine.folded(expr)).or_else(
        |failure| {
            let folded = || {
                Machine::new(unit, Mode::Folding, Limits::default())
                    .completely(|machine| machine.folded(expr))
                    .ok()
            };
            failure.reason.may_fold().then(folded).flatten().ok_or(failure)
        },
    )
}
