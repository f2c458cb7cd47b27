//! The invariants of expressions.

use portico_il::*;
use portico_layout::size_of;

use super::{Checked, Context, Verifier, require};

impl Verifier<'_> {
    pub(super) fn expr(&self, id: ExprId, context: Context) -> Checked {
        use ExprKind::*;
        let unit = self.unit;
        let Expr { kind, ty, pos, category, .. } = unit[id];
        let result = unit.types.kind(ty);
        let is_lvalue = category == Category::Lvalue;
        require(result != TypeKind::Error, pos, "an expression's type is in error")?;
        if let Some(checked) = self.is_cxx.then(|| self.cxx_expr(id, context)).flatten() {
            return checked;
        }
        match kind {
            Error => require(false, pos, "an expression is in error"),
            Braces(_) => require(false, pos, "braces are never evaluated"),
            Integer { .. }
            | BigInteger { .. }
            | Character { .. }
            | Enumerator(_)
            | TypesCompatible { .. }
            | HasAttribute { .. }
            | Measure { .. }
            | Offsetof { .. } => self.value_that(id, TypeKind::is_integer),
            Float { .. } => self.value_that(id, |kind| matches!(kind, TypeKind::Float(_))),
            NullPtr => self.value_of(id, TypeId::NULLPTR),
            Zero => self.value(id),
            Imaginary(part) => self.value_of(part, self.part(ty)),
            String(_) | FunctionName { .. } => require(result.is_array(), pos, "a string is an array"),
            Variable(variable) | CompoundLiteral { variable, .. } => {
                let variable = &unit[variable];
                let is_in_reach = variable.duration != Duration::Automatic
                    || variable.owner.is_none_or(|owner| {
                        context
                            .function
                            .is_some_and(|it| unit.function_and_enclosing(it).any(|it| it == owner))
                    });
                require(is_in_reach, pos, "an automatic variable is used in its own function")?;
                require(
                    is_lvalue && self.agree(variable.ty, ty),
                    pos,
                    "a variable is an lvalue of its own type",
                )
            }
            Function(_) => {
                require(is_lvalue && result.is_function(), pos, "a function is an lvalue of function type")
            }
            LabelAddress(label) => {
                self.visible_label(label, context)?;
                require(
                    unit[label].is_address_taken && result.is_pointer(),
                    pos,
                    "a label knows that its address is taken",
                )
            }
            Paren(_) | Generic { .. } | Choose { .. } | Answered { .. } => {
                let mut is_same = true;
                unit.for_each_evaluated_child(Code::Expr(id), &mut |child| {
                    is_same &= matches!(child, Code::Expr(inner) if unit[inner].category == category && self.agree(unit[inner].ty, ty));
                });
                require(is_same, pos, "parentheses and selections keep type and category")
            }
            Convert { conversion, operand } | Cast { conversion, operand, .. } => {
                self.value(id)?;
                require(
                    self.converts(conversion, operand, ty),
                    pos,
                    "a conversion suits its operand and result",
                )
            }
            Unary { op, operand } => self.unary(id, op, operand),
            Step { target, .. } => self.lvalue(target).and(self.value_of(id, unit[target].ty)),
            Binary { op, left, right } => self.value(id).and(self.binary(id, op, left, right)),
            Assign { target, value } => self
                .lvalue(target)
                .and(self.value_of(value, unit[target].ty))
                .and(self.value_of(id, unit[target].ty)),
            CompoundAssign { op, target, value, computation } => {
                self.lvalue(target).and(self.value_of(id, unit[target].ty))?;
                self.compound_operand(op, value, computation)
            }
            Conditional { condition, then, otherwise } => self
                .value_that(condition, TypeKind::is_scalar)
                .and(self.branch(then, ty))
                .and(self.branch(otherwise, ty)),
            OrElse { first, otherwise } => {
                self.value_that(first, TypeKind::is_scalar).and(self.branch(otherwise, ty))
            }
            Call { callee, arguments } => self.call(id, callee, &unit[arguments]),
            Index { left, right } if unit.kind_of(left).is_vector() => {
                self.value_that(right, TypeKind::is_integer)
            }
            Index { left, right } => {
                let (pointer, index) =
                    if unit.kind_of(left).is_pointer() { (left, right) } else { (right, left) };
                self.value_that(index, TypeKind::is_integer).and(self.pointed_at(id, pointer))
            }
            Member { base, field, is_arrow } => {
                let record = if is_arrow {
                    self.value(base).map(|()| unit.types.pointee(unit[base].ty))?
                } else {
                    Some(unit[base].ty)
                };
                let owner = unit[unit[field].record].ty;
                require(
                    record.is_some_and(|record| self.agree(record, owner)),
                    pos,
                    "a member belongs to its base",
                )?;
                let base_is_lvalue = is_arrow || unit[base].category == Category::Lvalue;
                require(
                    is_lvalue == base_is_lvalue && self.agree(unit[field].ty, ty),
                    pos,
                    "a member has its field's type",
                )
            }
            Statements(block) => {
                let StmtKind::Block { items, .. } = unit[block].kind else {
                    return require(false, pos, "statements are a block");
                };
                match unit[items]
                    .iter()
                    .map(|&item| unit[item].kind)
                    .rfind(|kind| !matches!(kind, StmtKind::Empty))
                {
                    _ if result == TypeKind::Void => Ok(()),
                    Some(StmtKind::Expr(last)) => self.value_of(last, ty),
                    _ => require(false, pos, "statements with a value end in an expression"),
                }
            }
            VaArg { list, .. } => self.value_that(list, TypeKind::is_pointer),
            ConvertVector { operand, .. } => {
                let has_lanes = |kind| matches!(kind, TypeKind::Vector { .. } | TypeKind::Record(_));
                self.value_that(operand, TypeKind::is_vector).and(self.value_that(id, has_lanes))
            }
            Aggregate(aggregate) => self.aggregate(id, unit[aggregate]),
            Pattern(_) | Unresolved(_) => require(false, pos, "an expression outside templates is resolved"),
            _ => require(false, pos, "only C++ has such an expression"),
        }
    }

    pub(super) fn compound_operand(&self, op: BinaryOp, value: ExprId, computation: TypeId) -> Checked {
        if op.is_shift() || self.unit.types.kind(computation).is_pointer() {
            self.value_that(value, |kind| kind.is_integer() || kind.is_vector())
        } else {
            self.arithmetic_operand(value, computation)
        }
    }

    /// The type of the parts of a complex type; any other type itself.
    fn part(&self, ty: TypeId) -> TypeId {
        if let TypeKind::Complex(part) = self.unit.types.kind(ty) { part } else { ty }
    }

    fn branch(&self, branch: ExprId, ty: TypeId) -> Checked {
        let is_void = |ty| self.unit.types.kind(ty) == TypeKind::Void;
        if is_void(ty) && is_void(self.unit[branch].ty) { Ok(()) } else { self.value_of(branch, ty) }
    }

    fn pointed_at(&self, object: ExprId, pointer: ExprId) -> Checked {
        let unit = self.unit;
        self.value(pointer).and(self.glvalue_of(object, unit[object].ty))?;
        let (pointee, ty) = (unit.types.pointee(unit[pointer].ty), unit[object].ty);
        require(
            pointee.is_some_and(|pointee| self.agree(pointee, ty)),
            unit[object].pos,
            "an object has the type pointed to",
        )
    }

    fn converts(&self, conversion: Conversion, operand: ExprId, ty: TypeId) -> bool {
        let unit = self.unit;
        let source = unit[operand].ty;
        let (from, to) = (unit.types.kind(source), unit.types.kind(ty));
        let is_lvalue = unit[operand].category != Category::Rvalue;
        match conversion {
            Conversion::Load => {
                is_lvalue && self.agree(source, ty) && !from.is_array() && !from.is_function()
            }
            Conversion::ArrayToPointer => from.is_array() && to.is_pointer(),
            Conversion::FunctionToPointer => from.is_function() && to.is_pointer(),
            Conversion::ToVoid => to == TypeKind::Void && (!is_lvalue || from == TypeKind::Void),
            _ if is_lvalue => false,
            Conversion::Identity => self.agree(source, ty),
            Conversion::ToBool => {
                from.is_scalar() && unit.int_format(ty).is_some_and(|format| format.bits == 1)
            }
            Conversion::Arithmetic => from.is_arithmetic() && to.is_arithmetic() && to != TypeKind::Bool,
            Conversion::IntegerToPointer => from.is_integer() && to.is_pointer(),
            Conversion::PointerToInteger => from.is_pointer() && to.is_integer(),
            Conversion::PointerToPointer => from.is_pointer() && to.is_pointer(),
            Conversion::Null => from.is_scalar() && (to.is_pointer() || to == TypeKind::NullPtr),
            Conversion::Reinterpret => {
                (from.is_vector() || to.is_vector()) && size_of(unit, source) == size_of(unit, ty)
            }
            Conversion::Splat => {
                matches!(to, TypeKind::Vector { element, .. } if self.agree(element, source))
            }
            Conversion::ToUnion => matches!(to, TypeKind::Record(id)
                if unit[id].kind == TagKind::Union && unit[unit[id].fields].iter().any(|&field| self.agree(unit[field].ty, source))),
            _ => false,
        }
    }

    fn unary(&self, id: ExprId, op: UnaryOp, operand: ExprId) -> Checked {
        let unit = self.unit;
        let Expr { ty, pos, .. } = unit[id];
        match op {
            UnaryOp::Plus | UnaryOp::Negate | UnaryOp::Complement => self.value_of(operand, ty),
            UnaryOp::Not => {
                self.value_that(operand, TypeKind::is_scalar).and(self.value_that(id, TypeKind::is_integer))
            }
            UnaryOp::AddressOf => {
                require(unit.bit_field(operand).is_none(), pos, "a bit-field has no address")?;
                self.pointed_at(operand, id)
            }
            UnaryOp::Dereference => self.pointed_at(id, operand),
            UnaryOp::Real | UnaryOp::Imag => {
                let is_converted = unit[id].category == unit[operand].category;
                require(
                    is_converted && self.agree(self.part(unit[operand].ty), ty),
                    pos,
                    "a part is as its whole",
                )
            }
        }
    }

    /// Beside a complex operand, a real one stays real.
    fn arithmetic_operand(&self, operand: ExprId, ty: TypeId) -> Checked {
        let is_complex = matches!(self.unit.kind_of(operand), TypeKind::Complex(_));
        self.value_of(operand, if is_complex { ty } else { self.part(ty) })
    }

    fn binary(&self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId) -> Checked {
        let unit = self.unit;
        let ty = unit[id].ty;
        let integer = |operand| self.value_that(operand, TypeKind::is_integer);
        match (op, unit.kind_of(left).is_pointer(), unit.kind_of(right).is_pointer()) {
            (BinaryOp::Comma, ..) => self.discarded(left).and(self.branch(right, ty)),
            (BinaryOp::And | BinaryOp::Or, ..) => self
                .value_that(left, TypeKind::is_scalar)
                .and(self.value_that(right, TypeKind::is_scalar))
                .and(integer(id)),
            _ if op.is_comparison() => {
                self.value(left).and(self.value(right))?;
                let are_alike = self.agree(self.part(unit[left].ty), self.part(unit[right].ty));
                require(are_alike, unit[id].pos, "the operands of a comparison have one type")
            }
            _ if op.is_shift() => self
                .value_of(left, ty)
                .and(self.value_that(right, |kind| kind.is_integer() || kind.is_vector())),
            (BinaryOp::Subtract, true, true) => self.value(left).and(self.value(right)).and(integer(id)),
            (BinaryOp::Add | BinaryOp::Subtract, true, false) => self.value_of(left, ty).and(integer(right)),
            (BinaryOp::Add, false, true) => integer(left).and(self.value_of(right, ty)),
            _ => self.arithmetic_operand(left, ty).and(self.arithmetic_operand(right, ty)),
        }
    }

    fn call(&self, id: ExprId, callee: ExprId, arguments: &[ExprId]) -> Checked {
        let unit = self.unit;
        let pos = unit[id].pos;
        self.value(callee)?;
        let pointee = unit.types.pointee(unit[callee].ty);
        let Some(signature) = pointee.and_then(|pointee| unit.types.function_signature(pointee)) else {
            return require(false, pos, "a callee points to a function");
        };
        // The signature of a builtin that takes any type says nothing.
        if unit
            .called_function(callee)
            .is_some_and(|function| unit[function].builtin.is_some() && !unit[function].is_in_library)
        {
            return Ok(());
        }
        self.passed(id, signature.result).and(self.arguments(id, signature, arguments))
    }

    pub(super) fn arguments(&self, id: ExprId, signature: Signature, arguments: &[ExprId]) -> Checked {
        let (unit, pos) = (self.unit, self.unit[id].pos);
        let parameters = unit.types.parameters(signature);
        let takes_more = signature.form.is_variadic || !signature.form.has_prototype;
        let is_counted =
            arguments.len() == parameters.len() || takes_more && arguments.len() > parameters.len();
        require(is_counted, pos, "a call has an argument for each parameter")?;
        arguments.iter().enumerate().try_for_each(|(index, &argument)| match parameters.get(index) {
            Some(&parameter) => self.passed(argument, parameter),
            None => self.value(argument),
        })
    }

    pub(super) fn aggregate(&self, id: ExprId, aggregate: Aggregate) -> Checked {
        let unit = self.unit;
        let Expr { ty, pos, .. } = unit[id];
        aggregate.base.map_or(Ok(()), |base| self.initializer(ty, base))?;
        let elements = &unit[aggregate.elements];
        let mut next = 0;
        for element in elements {
            require(element.index >= next && element.count > 0, pos, "elements rise and do not overlap")?;
            next = element.index + element.count;
            let part = match unit.types.kind(ty) {
                TypeKind::Array { element, length: ArrayLength::Fixed(length) } => {
                    (next <= length).then_some(element)
                }
                TypeKind::Array { element, length: ArrayLength::Variable(_) } => Some(element),
                TypeKind::Vector { element, lanes } => (next <= lanes.into()).then_some(element),
                TypeKind::Complex(part) => (next <= 2).then_some(part),
                TypeKind::Record(record) if unit[record].kind == TagKind::Struct || elements.len() == 1 => {
                    let field =
                        unit[unit[record].fields].get(element.index as usize).filter(|_| element.count == 1);
                    field.map(|&field| unit[field].ty)
                }
                _ => None,
            };
            let Some(part) = part else {
                return require(false, pos, "an element is a part of its aggregate");
            };
            self.initializer(part, element.value)?;
        }
        Ok(())
    }
}
