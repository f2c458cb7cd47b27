//! `--verify-il`: the invariants that the IL's comments state, for a unit without errors.

mod cxx;
mod expr;
mod stmt;

use portico_base::{Feature, Pos};
use portico_il::*;
use portico_layout::{data_size_of, size_of};
use rustc_hash::FxHashSet;

/// A broken invariant, and where.
struct Fault(Pos, String);

type Checked = Result<(), Fault>;

fn require(holds: bool, pos: Pos, invariant: &str) -> Checked {
    if holds { Ok(()) } else { Err(Fault(pos, invariant.into())) }
}

/// Where some code stands.
#[derive(Clone, Copy, Default)]
struct Context {
    function: Option<FunctionId>,
    in_loop: bool,
    switch: Option<StmtId>,
}

struct Verifier<'a> {
    unit: &'a Unit,
    is_cxx: bool,
    pending: Vec<(Code, Context)>,
    /// Each case with the switch that lists it, until its label is met.
    listed_cases: FxHashSet<(StmtId, CaseId)>,
    placed_labels: FxHashSet<LabelId>,
    shared: FxHashSet<ExprId>,
}

/// Describes the first broken invariant, if there is one.
pub fn verify(unit: &Unit) -> Result<(), String> {
    let mut verifier = Verifier {
        unit,
        is_cxx: unit.compilation.dialect.has(Feature::Cxx),
        pending: Vec::new(),
        listed_cases: FxHashSet::default(),
        placed_labels: FxHashSet::default(),
        shared: FxHashSet::default(),
    };
    verifier.check_unit().map_err(|Fault(pos, invariant)| {
        let sources = &unit.compilation.sources;
        let Some(place) = sources.locate(pos) else { return invariant };
        let file = String::from_utf8_lossy(sources.file_name(place.file));
        format!("{file}:{}:{}: {invariant}", place.line, place.column)
    })
}

impl Verifier<'_> {
    fn check_unit(&mut self) -> Checked {
        let unit = self.unit;
        for (id, decl) in unit.decls.iter() {
            require(decl.entity != Entity::Error, decl.pos, "a declaration is in error")?;
            let follows = |previous: DeclId| previous < id && unit[previous].entity == decl.entity;
            require(
                decl.previous.is_none_or(follows),
                decl.pos,
                "a redeclaration follows one of its own entity",
            )?;
        }
        unit.records.ids().try_for_each(|id| self.record(id))?;
        unit.variables.ids().try_for_each(|id| self.variable(id))?;
        unit.functions.ids().try_for_each(|id| self.function(id))?;
        while let Some((code, context)) = self.pending.pop() {
            let inner = match code {
                Code::Expr(expr)
                    if (self.is_cxx || unit[expr].flags.contains(ExprFlags::SHARED))
                        && !self.shared.insert(expr) =>
                {
                    continue;
                }
                Code::Expr(expr) => self.expr(expr, context).map(|()| None)?,
                Code::Stmt(stmt) => self.stmt(stmt, context)?,
            };
            let first = self.pending.len();
            unit.for_each_evaluated_child(code, &mut |child| {
                let body = inner.filter(|&(body, _)| child == Code::Stmt(body));
                self.pending.push((child, body.map_or(context, |(_, inner)| inner)));
            });
            self.pending[first..].reverse();
        }
        match self.listed_cases.iter().min() {
            Some(&(switch, _)) => {
                require(false, unit[switch].span.first, "a switch lists only the cases in its body")
            }
            None => Ok(()),
        }
    }

    fn record(&self, id: RecordId) -> Checked {
        let unit = self.unit;
        let record = &unit[id];
        if self.is_pattern(Entity::Record(id)) {
            return Ok(());
        }
        require(record.completion != Completion::BeingDefined, record.pos, "a record's definition ends")?;
        if record.completion != Completion::Complete {
            return Ok(());
        }
        let is_laid_out = record.align.is_power_of_two() && record.size.is_multiple_of(record.align.into());
        require(is_laid_out, record.pos, "a complete record is laid out")?;
        self.class(id)?;
        for (index, &field) in (0..).zip(&unit[record.fields]) {
            let field = &unit[field];
            require(field.record == id && field.index == index, field.pos, "a field knows its place")?;
            let size = match field.bit_width {
                Some(width) => {
                    let fits =
                        unit.int_format(field.ty).is_some_and(|format| width <= format.bits || self.is_cxx);
                    require(fits, field.pos, "a bit-field is no wider than its integer type")?;
                    (width + u32::from(field.bit_offset)).div_ceil(unit.target.char_bits).into()
                }
                None if field.properties.has(Traits::NO_UNIQUE_ADDRESS) => {
                    data_size_of(unit, field.ty).unwrap_or(0)
                }
                None => size_of(unit, field.ty).unwrap_or(0),
            };
            require(field.offset + size <= record.size, field.pos, "a field lies within its record")?;
        }
        Ok(())
    }

    fn variable(&mut self, id: VariableId) -> Checked {
        let unit = self.unit;
        let variable = &unit[id];
        let pos = variable.pos;
        if self.is_cxx {
            return if self.is_pattern(Entity::Variable(id)) { Ok(()) } else { self.cxx_variable(id) };
        }
        require(unit.types.kind(variable.ty) != TypeKind::Error, pos, "a variable's type is in error")?;
        if variable.duration == Duration::Automatic {
            require(variable.linkage == Linkage::None, pos, "an automatic variable has no linkage")?;
        } else {
            let is_sized =
                variable.definition == Definition::Elsewhere || size_of(unit, variable.ty).is_some();
            require(is_sized, pos, "a static variable that is defined has a constant size")?;
        }
        let Some(init) = variable.init else { return Ok(()) };
        self.initializer(variable.ty, init)?;
        if variable.duration != Duration::Automatic {
            require(variable.definition == Definition::Here, pos, "an initialised variable is defined here")?;
            require(
                portico_eval::check_initializer(unit, init).is_ok(),
                pos,
                "a static initialiser is constant",
            )?;
            self.pending.push((Code::Expr(init), Context { function: variable.owner, ..Context::default() }));
        }
        Ok(())
    }

    fn function(&mut self, id: FunctionId) -> Checked {
        let unit = self.unit;
        let function = &unit[id];
        let pos = function.pos;
        // A failed substitution may leave a declaration behind that nothing refers to.
        if self.is_cxx && function.body.is_none() || self.is_pattern(Entity::Function(id)) {
            return Ok(());
        }
        require(unit.types.kind(function.ty).is_function(), pos, "a function has a function type")?;
        if unit.enclosing_function(id).is_some() {
            let is_nested = function.linkage == Linkage::None
                && function.body.is_some()
                && unit.function_and_enclosing(id).nth(unit.functions.len()).is_none();
            require(is_nested, pos, "a nested function is defined inside another, and has no linkage")?;
        }
        let Some(body) = function.body else { return Ok(()) };
        let signature = unit.types.function_signature(body.passed_as);
        let is_passed = |signature: Signature| {
            signature.form.has_prototype && signature.parameters.len() == body.parameters.len()
        };
        require(signature.is_some_and(is_passed), pos, "a definition has a prototype for its parameters")?;
        for &parameter in &unit[body.parameters] {
            let Variable { kind, ty, pos, .. } = unit[parameter];
            let is_adjusted = unit.is_complete(ty) && !unit.types.kind(ty).is_array();
            require(
                kind == VariableKind::Parameter && is_adjusted,
                pos,
                "a parameter has a complete, adjusted type",
            )?;
        }
        for &label in &unit[body.labels] {
            require(unit[label].function == id, unit[label].pos, "a function lists its own labels")?;
        }
        require(
            matches!(
                unit[body.block].kind,
                StmtKind::Block { .. } | StmtKind::Try { is_function_body: true, .. }
            ),
            pos,
            "a function's body is a block",
        )?;
        self.pending.push((Code::Stmt(body.block), Context { function: Some(id), ..Context::default() }));
        self.method(id)
    }

    /// Whether a value of one type can stand for the other. Compatible types need not be the same type.
    fn agree(&self, left: TypeId, right: TypeId) -> bool {
        let unit = self.unit;
        match (unit.types.kind(left), unit.types.kind(right)) {
            (TypeKind::Pointer(_), TypeKind::Pointer(_))
            | (TypeKind::MemberPointer { .. }, TypeKind::MemberPointer { .. })
            | (TypeKind::Function(_), TypeKind::Function(_)) => true,
            (TypeKind::Array { element: a, .. }, TypeKind::Array { element: b, .. }) => self.agree(a, b),
            (TypeKind::Record(a), TypeKind::Record(b)) => {
                a == b || !self.is_cxx && unit[a].name.is_some() && unit[a].name == unit[b].name
            }
            (TypeKind::Enum(id), _) => self.agree(unit[id].underlying, right),
            (_, TypeKind::Enum(id)) => self.agree(left, unit[id].underlying),
            _ => unit.types.canonical_unqualified(left) == unit.types.canonical_unqualified(right),
        }
    }

    fn value(&self, expr: ExprId) -> Checked {
        let Expr { category, pos, .. } = self.unit[expr];
        require(category == Category::Rvalue, pos, "an operand that is used for its value has been converted")
    }

    fn value_of(&self, expr: ExprId, ty: TypeId) -> Checked {
        self.value(expr)?;
        let unit = self.unit;
        if self.agree(unit[expr].ty, ty) {
            return Ok(());
        }
        let (found, wanted) = (unit.type_text(unit[expr].ty), unit.type_text(ty));
        Err(Fault(unit[expr].pos, format!("a value has type '{found}' where '{wanted}' is due")))
    }

    fn value_that(&self, expr: ExprId, suits: fn(TypeKind) -> bool) -> Checked {
        self.value(expr)?;
        require(
            suits(self.unit.kind_of(expr)),
            self.unit[expr].pos,
            "an operand has a type that suits its use",
        )
    }

    fn discarded(&self, expr: ExprId) -> Checked {
        if self.is_cxx || self.unit.kind_of(expr) == TypeKind::Void { Ok(()) } else { self.value(expr) }
    }

    fn lvalue(&self, expr: ExprId) -> Checked {
        require(
            self.unit[expr].category == Category::Lvalue,
            self.unit[expr].pos,
            "an operand must be an lvalue",
        )
    }

    fn initializer(&self, ty: TypeId, init: ExprId) -> Checked {
        let Expr { kind, pos, .. } = self.unit[init];
        match kind {
            ExprKind::String(_) if !self.unit.types.kind(ty).is_reference() => {
                require(self.unit.types.kind(ty).is_array(), pos, "a string initialises an array")
            }
            _ => self.passed(init, ty),
        }
    }

    /// What a parameter or result of the type is given: a glvalue if it is a reference, and else a value.
    fn passed(&self, expr: ExprId, ty: TypeId) -> Checked {
        match self.unit.types.kind(ty) {
            TypeKind::Reference { referee, .. } => self.glvalue_of(expr, referee),
            _ => self.value_of(expr, ty),
        }
    }
}
