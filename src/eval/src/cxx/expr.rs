//! The values of prvalues, and the objects that glvalues designate.

use portico_base::with_stack;
use portico_il::{
    BinaryOp, Category, ClassFacts, Code, Conversion, Duration, ExprFlags, ExprId, ExprKind, Qualifiers,
    RecordId, TypeId, TypeKind, UnaryOp, VariableId,
};
use portico_target::{FloatFormat, IntKind};

use super::datum::{Datum, Member, MemberConversion, is_composite, record_of, way_to};
use super::memory::class_facts;
use super::pointer::{Pointer, Root, Step, are_similar};
use super::variable::is_hollow;
use super::{At, Machine, Mode};
use crate::evaluator::Outcome;
use crate::value::parts_of;
use crate::{Base, Float, Integer, Reason, Value, excess_precision_operands};

impl Machine<'_> {
    /// Runs the part of an expression that only chooses an operand, and gives that operand.
    #[inline]
    pub(super) fn chosen(&mut self, mut expr: ExprId) -> Outcome<ExprId> {
        let unit = self.unit;
        loop {
            self.spend(1).at(expr)?;
            expr = unit.without_parens(expr);
            expr = match unit[expr].kind {
                _ if unit.kind_of(expr).is_error() => return Err(Reason::Error).at(expr),
                ExprKind::Error => return Err(Reason::Error).at(expr),
                ExprKind::Pattern(pattern) => unit[pattern].checked.at(expr)?,
                ExprKind::Throw(_) => return Err(Reason::Throw).at(expr),
                ExprKind::NamedCast { operand, .. }
                | ExprKind::Convert { conversion: Conversion::Identity, operand }
                | ExprKind::Cast { conversion: Conversion::Identity, operand, .. } => operand,
                ExprKind::Conditional { condition, then, otherwise }
                    if !unit.kind_of(condition).is_vector() =>
                {
                    if self.condition(condition)? {
                        then
                    } else {
                        otherwise
                    }
                }
                ExprKind::Binary { op: BinaryOp::Comma, left, right } => {
                    self.discard(left).map(|()| right)?
                }
                _ => return Ok(expr),
            };
        }
    }

    pub(super) fn discard(&mut self, expr: ExprId) -> Outcome<()> {
        with_stack(|| {
            let expr = self.chosen(expr)?;
            match self.unit[expr].kind {
                _ if self.unit[expr].category == Category::Rvalue => self.compute(expr).map(drop),
                ExprKind::Variable(_) => Ok(()),
                _ => self.locate(expr).map(drop),
            }
        })
    }

    /// A glvalue is read.
    pub(super) fn value(&mut self, expr: ExprId) -> Outcome<Datum> {
        let node = &self.unit[expr];
        match node.kind {
            ExprKind::Integer { value: value @ ..128, .. } if self.unit.types.kind(node.ty).is_integer() => {
                Ok(Integer::from(value).into())
            }
            _ if node.category != Category::Rvalue => self.load(expr),
            _ => with_stack(|| {
                let expr = self.chosen(expr)?;
                if self.unit[expr].category == Category::Rvalue {
                    self.compute(expr)
                } else {
                    self.load(expr)
                }
            }),
        }
    }

    pub(super) fn number(&mut self, expr: ExprId) -> Outcome<Value> {
        if let Datum::Number(value) = self.value(expr)? { Ok(value) } else { None.at(expr) }
    }

    pub(super) fn integer(&mut self, expr: ExprId) -> Outcome<Integer> {
        if let Value::Integer(value) = self.number(expr)? { Ok(value) } else { None.at(expr) }
    }

    pub(super) fn pointer(&mut self, expr: ExprId) -> Outcome<Pointer> {
        if let Datum::Pointer(pointer) = self.value(expr)? { Ok(pointer) } else { None.at(expr) }
    }

    pub(super) fn member_pointer(&mut self, expr: ExprId) -> Outcome<std::sync::Arc<Member>> {
        let Datum::MemberPointer(member) = self.value(expr)? else { return None.at(expr) };
        member.ok_or(Reason::NullPointer).at(expr)
    }

    pub(super) fn condition(&mut self, expr: ExprId) -> Outcome<bool> {
        let value = self.value(expr)?;
        self.truth(&value).at(expr)
    }

    fn truth(&self, value: &Datum) -> Result<bool, Reason> {
        match value {
            Datum::Number(number) => self.arithmetic.truth(number).ok_or(Reason::NotConstant),
            Datum::Pointer(pointer) => self.pointer_truth(pointer),
            Datum::MemberPointer(member) => Ok(member.is_some()),
            _ => Err(Reason::NotConstant),
        }
    }

    /// The object of a glvalue. A prvalue is given a temporary.
    pub(super) fn place(&mut self, expr: ExprId) -> Outcome<Pointer> {
        with_stack(|| {
            let expr = self.chosen(expr)?;
            if self.unit[expr].category == Category::Rvalue && !self.designates(expr) {
                self.materialize(expr, self.unit[expr].ty, None)
            } else {
                self.locate(expr)
            }
        })
    }

    /// What a reference is bound to.
    pub(super) fn referent(&mut self, expr: ExprId) -> Outcome<Pointer> {
        let place = self.place(expr)?;
        if place.is_null() { Err(Reason::NullPointer).at(expr) } else { Ok(place) }
    }

    /// Whether the expression has an object, even if only its value is wanted.
    fn designates(&self, expr: ExprId) -> bool {
        use ExprKind::*;
        matches!(
            self.unit[expr].kind,
            Member { .. } | Index { .. } | MemberPointerAccess { .. } | Assign { .. } | CompoundAssign { .. }
        ) || matches!(self.unit[expr].kind, Step { is_postfix: false, .. } | String(_) | FunctionName { .. })
    }

    pub(super) fn load(&mut self, expr: ExprId) -> Outcome<Datum> {
        let unit = self.unit;
        let ty = unit[expr].ty;
        if unit.types.qualifiers(ty).intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC) {
            return Err(Reason::Volatile).at(expr);
        }
        match (unit[expr].kind, unit.types.kind(ty)) {
            // There is nothing to read in these, so they need not be constants ([conv.lval]p3).
            (_, TypeKind::NullPtr | TypeKind::Void) => {
                return self.discard(expr).map(|()| Datum::zero(unit, ty));
            }
            (_, TypeKind::Record(_)) if is_hollow(unit, ty) => {
                return self.discard(expr).map(|()| Datum::Zero);
            }
            (ExprKind::Variable(id), _) if let Some(cell) = self.local(id) => {
                if let Datum::Number(value) = &self.cells[cell as usize].object.datum {
                    return Ok(Datum::Number(value.clone()));
                }
            }
            _ => {}
        }
        let place = self.place(expr)?;
        self.read(&place, ty).at(expr)
    }

    /// The object that a variable or member stands for: that which it refers to, if it is a reference.
    fn through_reference(&mut self, place: Pointer, ty: TypeId) -> Result<Pointer, Reason> {
        if !self.unit.types.kind(ty).is_reference() {
            return Ok(place);
        }
        if let Datum::Pointer(referent) = self.read(&place, ty)? {
            Ok(referent)
        } else {
            Err(Reason::Uninitialized)
        }
    }

    fn variable(&mut self, id: VariableId) -> Result<Pointer, Reason> {
        let place =
            self.local(id).map_or(Root::Symbol(Base::Variable(id)).into(), |cell| self.cell_pointer(cell));
        self.through_reference(place, self.unit[id].ty)
    }

    fn locate(&mut self, expr: ExprId) -> Outcome<Pointer> {
        let unit = self.unit;
        let ty = unit[expr].ty;
        let symbol = |base| Ok(Root::Symbol(base).into());
        match unit[expr].kind {
            ExprKind::Variable(id) => self.variable(id).at(expr),
            ExprKind::Function(id) => symbol(Base::Function(id)),
            ExprKind::String(_) | ExprKind::FunctionName { .. } => symbol(Base::String(expr)),
            ExprKind::Typeid { ty, operand: None } => {
                Ok(Root::TypeInfo(unit.types.canonical_unqualified(unit.types.referee(ty))).into())
            }
            ExprKind::Typeid { operand: Some(operand), .. } if self.is_cxx20() => {
                let object = self.place(operand)?;
                let (_, class) = self.most_derived(object).at(expr)?;
                Ok(Root::TypeInfo(unit.types.canonical_unqualified(unit[class].ty)).into())
            }
            ExprKind::CompoundLiteral { variable, .. } if unit[variable].duration != Duration::Automatic => {
                symbol(Base::Variable(variable))
            }
            ExprKind::CompoundLiteral { variable, .. } => {
                self.materialize(unit[variable].init.at(expr)?, ty, None)
            }
            ExprKind::Materialize { value, extended_by } => self.materialize(value, ty, extended_by),
            ExprKind::Unary { op: UnaryOp::Dereference, operand } => self.pointer(operand),
            ExprKind::Unary { op: op @ (UnaryOp::Real | UnaryOp::Imag), operand } => {
                let (place, whole) = (self.place(operand)?, unit[operand].ty);
                match parts_of(unit, whole) {
                    Some(_) => self
                        .subobject(place, Step::Element { whole, index: (op == UnaryOp::Imag).into() })
                        .at(expr),
                    None => (op == UnaryOp::Real).then_some(place).at(expr),
                }
            }
            ExprKind::Index { left, right } => {
                let (first, index) = match unit.kind_of(left) {
                    TypeKind::Vector { .. } => (self.first_element(left)?, self.integer(right)?),
                    TypeKind::Pointer(_) => (self.pointer(left)?, self.integer(right)?),
                    _ => self.integer(left).and_then(|index| Ok((self.pointer(right)?, index)))?,
                };
                self.advanced(first, index.saturated(), ty).at(expr)
            }
            ExprKind::Member { base, field, is_arrow } => {
                let object = if is_arrow { self.pointer(base)? } else { self.place(base)? };
                let member = self.subobject(object, Step::Field(field)).at(expr)?;
                self.through_reference(member, unit[field].ty).at(expr)
            }
            ExprKind::MemberPointerAccess { object, pointer } => {
                let (object, member) = (self.place(object)?, self.member_pointer(pointer)?);
                let portico_il::Entity::Field(field) = member.entity else { return None.at(expr) };
                let (owner, way) = (self.owner(object, &member).at(expr)?, way_to(unit, member.class, field));
                way.at(expr)?
                    .into_iter()
                    .try_fold(owner, |whole, field| self.subobject(whole, Step::Field(field)))
                    .at(expr)
            }
            ExprKind::Convert { conversion: Conversion::Rebind, .. }
                if unit[expr].flags.contains(ExprFlags::SHARED) =>
            {
                self.copied_arrays.last().cloned().at(expr)
            }
            ExprKind::Convert { conversion, operand } | ExprKind::Cast { conversion, operand, .. } => {
                let place = self.place(operand)?;
                let place = self.converted_address(conversion, place, unit[operand].ty, ty).at(expr)?;
                if conversion == Conversion::Dynamic && place.is_null() {
                    Err(Reason::Throw).at(expr)
                } else {
                    Ok(place)
                }
            }
            ExprKind::Assign { target, value } => {
                let value = self.value(value)?;
                let place = self.target(target)?;
                self.activate(target, &place).at(expr)?;
                self.assign(&place, value).map(|()| place).at(expr)
            }
            ExprKind::CompoundAssign { op, target, value, computation } => {
                let operand = (self.value(value)?, unit[value].ty);
                self.update(expr, target, op, operand, computation).map(|(place, _)| place)
            }
            ExprKind::Step { target, is_increment, .. } => {
                self.step(expr, target, is_increment).map(|(place, _)| place)
            }
            ExprKind::OrElse { first, otherwise } => {
                let place = self.place(first)?;
                let value = self.read(&place, unit[first].ty).at(first)?;
                if self.truth(&value).at(first)? { Ok(place) } else { self.place(otherwise) }
            }
            ExprKind::DefaultMemberInit(field) => self.default_member(expr, field, Self::place),
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::MemberPointerCall { .. } => {
                if let Datum::Pointer(referent) = self.call(expr, None)? {
                    Ok(referent)
                } else {
                    None.at(expr)
                }
            }
            _ => None.at(expr),
        }
    }

    fn first_element(&mut self, whole: ExprId) -> Outcome<Pointer> {
        let place = self.place(whole)?;
        // The object may have the bound that an earlier declaration of it lacked.
        let own = self.object_type(&place).filter(|&own| are_similar(self.unit, own, self.unit[whole].ty));
        self.subobject(place, Step::Element { whole: own.unwrap_or(self.unit[whole].ty), index: 0 }).at(whole)
    }

    fn target(&mut self, target: ExprId) -> Outcome<Pointer> {
        if self
            .unit
            .types
            .qualifiers(self.unit[target].ty)
            .intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
        {
            return Err(Reason::Volatile).at(target);
        }
        self.place(target)
    }

    /// Gives the object, and the value that it had.
    fn update(
        &mut self,
        expr: ExprId,
        target: ExprId,
        op: BinaryOp,
        operand: (Datum, TypeId),
        computation: TypeId,
    ) -> Outcome<(Pointer, Datum)> {
        let unit = self.unit;
        let (place, ty) = (self.target(target)?, unit[target].ty);
        let old = self.read(&place, ty).at(target)?;
        let left_type = match unit.types.kind(computation) {
            TypeKind::Complex(part) if unit.types.kind(ty).is_real() => part,
            _ => computation,
        };
        let left = self.converted(old.clone(), ty, left_type).at(expr)?;
        let result = self.binary(op, [(left, left_type), operand], computation).at(expr)?;
        let new = self.converted(result, computation, ty).at(expr)?;
        self.assign(&place, new).map(|()| (place, old)).at(expr)
    }

    fn step(&mut self, expr: ExprId, target: ExprId, is_increment: bool) -> Outcome<(Pointer, Datum)> {
        let unit = self.unit;
        let (ty, op) = (unit[target].ty, if is_increment { BinaryOp::Add } else { BinaryOp::Subtract });
        let width = unit.bit_field(target).and_then(|field| unit[field].bit_width);
        let is_promoted = unit
            .int_format(ty)
            .is_some_and(|format| width.unwrap_or(format.bits) < unit.target.int_bits(IntKind::Int));
        let computation = if is_promoted { TypeId::INT } else { ty };
        let one = match unit.types.kind(ty) {
            TypeKind::Pointer(_) => (true.into(), TypeId::INT),
            TypeKind::Vector { .. } => return None.at(expr),
            _ => (self.converted(true.into(), TypeId::INT, computation).at(expr)?, computation),
        };
        self.update(expr, target, op, one, computation)
    }

    fn compute(&mut self, expr: ExprId) -> Outcome<Datum> {
        let unit = self.unit;
        let ty = unit[expr].ty;
        match unit[expr].kind {
            ExprKind::Convert { conversion: Conversion::Load, operand }
            | ExprKind::Cast { conversion: Conversion::Load, operand, .. } => self.load(operand),
            ExprKind::Zero | ExprKind::NullPtr => Ok(Datum::zero(unit, ty)),
            _ if self.designates(expr) => self.locate(expr).and_then(|place| self.read(&place, ty).at(expr)),
            _ if is_composite(unit, ty) => {
                let place = self.materialize(expr, ty, None)?;
                self.read(&place, ty).at(expr)
            }
            ExprKind::Query { value, .. } => self.arithmetic.typed(value, ty).map(Datum::Number).at(expr),
            ExprKind::LoopIndex(level) => self
                .loop_indexes
                .iter()
                .nth_back(level as usize)
                .map(|&index| Integer::from(index).into())
                .at(expr),
            ExprKind::LabelAddress(label) => {
                self.unless_folding(Reason::Reinterpretation).at(expr)?;
                Ok(Datum::Pointer(Root::Symbol(Base::Label(label)).into()))
            }
            ExprKind::This => self.this(ty).map(Datum::Pointer).at(expr),
            ExprKind::MemberAddress(entity) => {
                let member =
                    Member { entity, class: self.member_class(ty).at(expr)?, conversions: Vec::new() };
                Ok(Datum::MemberPointer(Some(member.into())))
            }
            ExprKind::Cast { type_name, .. } if unit.types.is_variably_modified(unit[type_name].ty) => {
                None.at(expr)
            }
            ExprKind::Convert { conversion, operand } | ExprKind::Cast { conversion, operand, .. } => {
                self.conversion(expr, conversion, operand)
            }
            ExprKind::Unary { op: UnaryOp::AddressOf, operand } => self.place(operand).map(Datum::Pointer),
            ExprKind::Unary { op: UnaryOp::Not, operand } if !unit.kind_of(operand).is_vector() => {
                Ok((!self.condition(operand)?).into())
            }
            ExprKind::Unary { op: UnaryOp::Plus, operand } => self.value(operand),
            ExprKind::Unary { op, operand } => {
                let value = self.number(operand)?;
                let result = self.arithmetic.unary(op, value, unit[operand].ty);
                self.in_range(result.ok_or(Reason::NotConstant)).at(expr)
            }
            ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or, .. } if unit.types.kind(ty).is_vector() => {
                None.at(expr)
            }
            ExprKind::Binary { op: BinaryOp::And, left, right } => {
                Ok((self.condition(left)? && self.condition(right)?).into())
            }
            ExprKind::Binary { op: BinaryOp::Or, left, right } => {
                Ok((self.condition(left)? || self.condition(right)?).into())
            }
            ExprKind::Binary { .. } if excess_precision_operands(unit, expr).is_some() => {
                Ok(Datum::Number(self.widened(expr)?.converted(FloatFormat::Binary16).into()))
            }
            ExprKind::Binary { op, left, right } => {
                let operands = [(self.value(left)?, unit[left].ty), (self.value(right)?, unit[right].ty)];
                self.binary(op, operands, ty).at(expr)
            }
            ExprKind::Step { target, is_increment, .. } => {
                self.step(expr, target, is_increment).map(|(_, old)| old)
            }
            ExprKind::OrElse { first, otherwise } => {
                let value = self.value(first)?;
                match self.truth(&value).at(first)? {
                    true => self.converted(value, unit[first].ty, ty).at(expr),
                    false => self.value(otherwise),
                }
            }
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::MemberPointerCall { .. } => {
                self.call(expr, None)
            }
            ExprKind::DefaultMemberInit(field) => self.default_member(expr, field, Self::value),
            ExprKind::ArrayLoop { each, count } => {
                self.repeat(count, |machine, _| machine.discard(each)).map(|()| Datum::VOID)
            }
            ExprKind::Statements(block) => self.statement_value(expr, block, None),
            ExprKind::New(id) => self.new_object(expr, unit[id]).map(Datum::Pointer),
            ExprKind::Delete(id) => self.delete_object(expr, unit[id]).map(|()| Datum::VOID),
            ExprKind::Integer { .. } if !unit.types.kind(ty).is_integer() => Ok(Datum::zero(unit, ty)),
            ExprKind::Integer { .. }
            | ExprKind::BigInteger { .. }
            | ExprKind::Character { .. }
            | ExprKind::Float { .. }
            | ExprKind::Enumerator(_)
            | ExprKind::TypesCompatible { .. }
            | ExprKind::HasAttribute { .. }
            | ExprKind::Measure { .. } => self.arithmetic.compute(expr).map(Datum::Number),
            ExprKind::Imaginary(_)
            | ExprKind::Offsetof { .. }
            | ExprKind::ConvertVector { .. }
            | ExprKind::Aggregate(_) => {
                let mut operands = Vec::new();
                unit.for_each_evaluated_child(Code::Expr(expr), &mut |child| {
                    operands.extend(if let Code::Expr(operand) = child { Some(operand) } else { None });
                });
                self.as_in_c(expr, &operands)
            }
            _ => None.at(expr),
        }
    }

    /// Evaluates the operands, and leaves the operation itself to C's evaluator.
    pub(super) fn as_in_c(&mut self, expr: ExprId, operands: &[ExprId]) -> Outcome<Datum> {
        let given = |&operand: &ExprId| match self.value(operand)? {
            Datum::Number(value) => Ok((operand, value)),
            Datum::Pointer(pointer) if matches!(pointer.root, Root::Null | Root::Symbol(Base::String(_))) => {
                Ok((operand, self.flattened(&pointer).at(operand)?))
            }
            _ => None.at(operand),
        };
        self.arithmetic.given = operands.iter().map(given).collect::<Outcome<_>>()?;
        let result = self.arithmetic.compute(expr)?;
        self.in_range(Ok(result)).at(expr)
    }

    /// The value of a `_Float16` expression before it is rounded to its type.
    fn widened(&mut self, expr: ExprId) -> Outcome<Float> {
        let Some((op, left, right)) = excess_precision_operands(self.unit, expr) else {
            let Value::Float(value) = self.number(expr)? else { return None.at(expr) };
            return Ok(value.converted(self.unit.target.float.format));
        };
        let (left, right) = with_stack(|| Ok((self.widened(left)?, self.widened(right)?)))?;
        self.arithmetic.floats(op, left, right).at(expr)
    }

    /// In the default initialiser of a member of an anonymous union, `this` is the object around it.
    fn this(&self, ty: TypeId) -> Result<Pointer, Reason> {
        let unit = self.unit;
        let mut this = self.frame.this.clone().ok_or(Reason::UnknownValue)?;
        let class = unit.types.pointee(ty).and_then(|class| record_of(unit, class));
        while let Some(&Step::Field(field)) = this.path.last()
            && record_of(unit, unit[field].ty) != class
            && class_facts(unit, unit[field].ty).is_some_and(|facts| facts.contains(ClassFacts::ANONYMOUS))
        {
            this.path.pop();
        }
        Ok(this)
    }

    fn member_class(&self, ty: TypeId) -> Option<RecordId> {
        let TypeKind::MemberPointer { class, .. } = self.unit.types.kind(ty) else { return None };
        record_of(self.unit, class)
    }

    /// The result of an arithmetic operation, unless it overflowed.
    fn in_range(&mut self, result: Result<Value, Reason>) -> Result<Datum, Reason> {
        if std::mem::take(&mut self.arithmetic.overflowed) {
            Err(Reason::Overflow)
        } else {
            result.map(Datum::Number)
        }
    }

    fn converted(&mut self, value: Datum, from: TypeId, to: TypeId) -> Result<Datum, Reason> {
        let types = &self.unit.types;
        match value {
            _ if types.canonical_unqualified(from) == types.canonical_unqualified(to) => Ok(value),
            Datum::Number(number) => {
                let result = self.arithmetic.convert(number, from, to);
                self.in_range(result.ok_or(Reason::NotConstant))
            }
            _ if are_similar(self.unit, from, to) => Ok(value),
            _ => Err(Reason::NotConstant),
        }
    }

    fn binary(&mut self, op: BinaryOp, operands: [(Datum, TypeId); 2], ty: TypeId) -> Result<Datum, Reason> {
        let unit = self.unit;
        let pointee = |ty| unit.types.pointee(ty).ok_or(Reason::NotConstant);
        match operands {
            [(Datum::Number(left), left_type), (Datum::Number(right), right_type)] => {
                self.numbers(op, [(left, left_type), (right, right_type)], ty)
            }
            [(Datum::Pointer(left), _), (Datum::Pointer(right), _)] if op.is_comparison() => {
                self.compare(op, &left, &right).map(Datum::from)
            }
            [(Datum::Pointer(left), pointer), (Datum::Pointer(right), _)] => {
                Ok(Integer::from(self.difference(&left, &right, pointee(pointer)?)?).into())
            }
            [(Datum::Pointer(start), pointer), (Datum::Number(Value::Integer(count)), _)]
            | [(Datum::Number(Value::Integer(count)), _), (Datum::Pointer(start), pointer)] => {
                let count = if op == BinaryOp::Subtract { count.negated() } else { count };
                self.advanced(start, count.saturated(), pointee(pointer)?).map(Datum::Pointer)
            }
            [(Datum::MemberPointer(left), _), (Datum::MemberPointer(right), _)] => {
                let is_equal = match (left, right) {
                    (Some(left), Some(right)) if left != right => self.are_one_member(&left, &right)?,
                    (left, right) => left == right,
                };
                Ok((is_equal == (op == BinaryOp::Equal)).into())
            }
            _ => Err(Reason::NotConstant),
        }
    }

    /// [expr.eq]p3: two members of one union compare equal, and virtual functions have no specified result.
    fn are_one_member(&self, left: &Member, right: &Member) -> Result<bool, Reason> {
        let unit = self.unit;
        let is_virtual = |member: &Member| {
            unit.properties(member.entity).is_some_and(|it| it.is(portico_il::Marks::VIRTUAL))
        };
        match (left.data_offset(unit), right.data_offset(unit)) {
            (Some(left), Some(right)) => Ok(left == right),
            _ if is_virtual(left) || is_virtual(right) => Err(Reason::UnrelatedPointers),
            _ => Ok(left.entity == right.entity && left.adjustment(unit) == right.adjustment(unit)),
        }
    }

    fn numbers(&mut self, op: BinaryOp, operands: [(Value, TypeId); 2], ty: TypeId) -> Result<Datum, Reason> {
        let mut floats = None;
        match (&operands[0].0, &operands[1].0) {
            (Value::Integer(value), Value::Integer(count)) if op.is_shift() => {
                let bits = self.unit.int_format(ty).map_or(0, |format| format.bits);
                if !(0..bits.into()).contains(&count.saturated()) {
                    return Err(Reason::BadShift);
                } else if op == BinaryOp::ShiftLeft && value.is_negative() && !self.is_cxx20() {
                    self.unless_folding(Reason::BadShift)?;
                }
            }
            (&Value::Float(left), &Value::Float(right)) => floats = Some((left, right)),
            _ => {}
        }
        let result = self.arithmetic.binary(op, operands, ty);
        // [expr]p4: the result must be mathematically defined, and in range.
        if let (Some((left, right)), Ok(Value::Float(result)), Mode::Strict) = (floats, &result, self.mode) {
            if op == BinaryOp::Divide && right.is_zero() {
                return Err(Reason::DivisionByZero);
            } else if result.is_nan() && !left.is_nan() && !right.is_nan()
                || result.is_infinite() && left.is_finite() && right.is_finite()
            {
                return Err(Reason::Overflow);
            }
        }
        self.in_range(result)
    }

    fn conversion(&mut self, expr: ExprId, conversion: Conversion, operand: ExprId) -> Outcome<Datum> {
        let unit = self.unit;
        let (from, to) = (unit[operand].ty, unit[expr].ty);
        match conversion {
            Conversion::ArrayToPointer => self.first_element(operand).map(Datum::Pointer),
            Conversion::FunctionToPointer => self.place(operand).map(Datum::Pointer),
            Conversion::ToVoid if unit[expr].flags.contains(ExprFlags::DESTROYS) => {
                let object = self.place(operand)?;
                self.destroy(&object, from, expr).map(|()| Datum::VOID)
            }
            Conversion::BitCast => self.bit_cast(expr, operand),
            Conversion::ToVoid | Conversion::Null => self.discard(operand).map(|()| Datum::zero(unit, to)),
            Conversion::ToBool => self.condition(operand).map(Datum::from),
            Conversion::Arithmetic => {
                let value = self.value(operand)?;
                self.converted(value, from, to).at(expr)
            }
            Conversion::Reinterpret | Conversion::Splat => self.as_in_c(expr, &[operand]),
            Conversion::IntegerToPointer | Conversion::PointerToInteger => {
                self.unless_folding(Reason::Reinterpretation).at(expr)?;
                let value = self.folded(operand)?;
                let value = self.arithmetic.convert(value, from, to).at(expr)?;
                match conversion {
                    Conversion::PointerToInteger => Ok(Datum::Number(value)),
                    _ => self.unflattened(&value).map(Datum::Pointer).at(expr),
                }
            }
            Conversion::MemberReinterpret if are_similar(unit, from, to) => self.value(operand),
            Conversion::MemberToDerived | Conversion::MemberToBase => {
                let Datum::MemberPointer(member) = self.value(operand)? else { return None.at(expr) };
                let (from, to) = self.member_class(from).zip(self.member_class(to)).at(expr)?;
                let is_to_derived = conversion == Conversion::MemberToDerived;
                let (derived, base) = if is_to_derived { (to, from) } else { (from, to) };
                let step = MemberConversion { derived, base, is_to_derived };
                Ok(Datum::MemberPointer(member.map(|member| member.converted(step))))
            }
            Conversion::MemberReinterpret => Err(Reason::Reinterpretation).at(expr),
            _ => {
                let pointer = self.pointer(operand)?;
                let (from, to) = unit.types.pointee(from).zip(unit.types.pointee(to)).at(expr)?;
                if pointer.is_null() && conversion != Conversion::PointerToPointer {
                    return Ok(Datum::Pointer(Pointer::NULL));
                }
                self.converted_address(conversion, pointer, from, to).map(Datum::Pointer).at(expr)
            }
        }
    }

    /// `from` and `to` are the types of the objects.
    fn converted_address(
        &mut self,
        conversion: Conversion,
        place: Pointer,
        from: TypeId,
        to: TypeId,
    ) -> Result<Pointer, Reason> {
        match (conversion, record_of(self.unit, from).zip(record_of(self.unit, to))) {
            (Conversion::Rebind | Conversion::PointerToPointer, _) => self.retyped(place, from, to),
            (Conversion::Dynamic, _) if self.is_cxx20() => self.dynamic_cast(place, to),
            (Conversion::ToBase, Some((derived, base))) => self.direct_base(place, derived, base),
            (Conversion::ToVirtualBase, Some((_, base))) => self.virtual_base(place, base),
            (Conversion::ToDerived, Some((base, derived))) => self.derived_object(place, derived, base),
            _ => Err(Reason::NotConstant),
        }
    }
}
