//! Expressions, for their values or their truth.

use portico_base::with_stack;
use portico_eval::{evaluate, excess_precision_operands, fold_condition};
use portico_il::{self as il, Code, Conversion};
use portico_lowered::*;

use crate::build::Steps;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    #[inline]
    pub fn value(&mut self, expr: il::ExprId) -> ExprId {
        with_stack(|| self.lower_value(self.unit.without_parens(expr)))
    }

    /// Evaluates an expression whose value is not wanted, with a result of any type.
    pub fn discard(&mut self, expr: il::ExprId) -> ExprId {
        let expr = self.unit.without_parens(expr);
        match self.unit[expr].kind {
            _ if self.is_cxx
                && let Some(effect) = self.cxx_discard(expr) =>
            {
                effect
            }
            il::ExprKind::Convert { conversion: Conversion::ToVoid, operand }
            | il::ExprKind::Cast { conversion: Conversion::ToVoid, operand, .. } => {
                with_stack(|| self.discard(operand))
            }
            _ if self.unit[expr].category == il::Category::Lvalue => self.locate(expr),
            _ => self.value(expr),
        }
    }

    /// Finds an lvalue's object without reading it.
    pub fn locate(&mut self, expr: il::ExprId) -> ExprId {
        let mut place = self.place(expr);
        loop {
            match self.out[place].kind {
                PlaceKind::Field { base, .. } => place = base,
                PlaceKind::Deref(_) | PlaceKind::Element { .. } => return self.address(place),
                _ => return self.nothing(),
            }
        }
    }

    fn lower_value(&mut self, expr: il::ExprId) -> ExprId {
        use il::ExprKind as Kind;
        let unit = self.unit;
        let il::Expr { kind, ty: written, pos, category, .. } = unit[expr];
        if self.is_cxx
            && let Some(value) = self.cxx_value(expr)
        {
            return value;
        }
        if category == il::Category::Lvalue {
            return self.read(expr);
        }
        let ty = if unit.types.is_variable_record(written) { self.types.pointer } else { self.ty(written) };
        let value = match kind {
            Kind::Integer { value, .. } => return self.number(value, ty),
            Kind::Character { value, .. } => return self.number(value, ty),
            Kind::Enumerator(id) => return self.number(unit[id].value, ty),
            Kind::Float { bits, .. } => return self.out.add_constant(ty, unit[bits]),
            Kind::TypesCompatible { value, .. } | Kind::HasAttribute { value, .. } => {
                return self.number(value, ty);
            }
            Kind::NullPtr | Kind::Zero => return self.zero(ty),
            Kind::Convert { conversion, operand } => return self.conversion(conversion, operand, written),
            Kind::Cast { conversion, operand, type_name } => {
                let bounds = self.evaluate_bounds(unit[type_name].ty);
                let value = self.conversion(conversion, operand, written);
                return self.preceded(bounds, value);
            }
            Kind::Member { .. } => return self.read(expr),
            Kind::Index { left, right } if unit.kind_of(left).is_vector() => {
                let (vector, index) = (self.value(left), self.value(right));
                let index = self.as_index(index);
                self.node(ExprKind::Lane { vector, index }, ty)
            }
            Kind::Index { .. } => return self.read(expr),
            Kind::Imaginary(part) => {
                let imaginary = self.value(part);
                let real = self.zero(self.out[imaginary].ty);
                self.node(ExprKind::MakeComplex { real, imaginary }, ty)
            }
            Kind::LabelAddress(label) => {
                let label = self.label(label);
                self.node(ExprKind::LabelAddress(label), ty)
            }
            Kind::Unary { op: il::UnaryOp::Not, .. }
            | Kind::Binary { op: il::BinaryOp::And | il::BinaryOp::Or, .. } => {
                let truth = self.condition(expr);
                self.convert(truth, ty)
            }
            Kind::Unary { op: il::UnaryOp::AddressOf, operand } => {
                let place = self.place(operand);
                return self.address(place);
            }
            Kind::Unary { op, operand } => {
                let operand = self.value(operand);
                self.unary_operator(op, operand)
            }
            Kind::Binary { op: il::BinaryOp::Comma, left, right } => {
                let (first, second) = (self.discard(left), self.value(right));
                return self.sequence(first, second);
            }
            Kind::Binary { .. } if excess_precision_operands(unit, expr).is_some() => {
                let wide = self.widened(expr);
                self.convert(wide, ty)
            }
            Kind::Binary { op, left, right } => {
                let operands = [(self.value(left), unit[left].ty), (self.value(right), unit[right].ty)];
                self.binary_operator(op, operands, ty)
            }
            Kind::Step { target, is_increment, is_postfix } => self.step(target, is_increment, is_postfix),
            Kind::Assign { target, value } => self.assign(target, value),
            Kind::CompoundAssign { op, target, value, computation } => {
                self.compound_assign(op, target, value, computation)
            }
            Kind::Conditional { condition, then, otherwise } => {
                self.conditional(condition, then, otherwise, ty)
            }
            Kind::OrElse { first, otherwise } => self.or_else(first, otherwise, ty),
            Kind::Call { callee, arguments } => self.call(expr, callee, &unit[arguments]),
            Kind::Measure { what: il::Measure::Size, operand }
                if unit.types.is_variable_length(unit.operand_type(operand)) =>
            {
                let effect = match operand {
                    il::Operand::Expr(array) => Some(self.locate(array)),
                    il::Operand::Type(name) => self.evaluate_bounds(unit[name].ty),
                };
                let size = self.size_value(unit.operand_type(operand));
                self.preceded(effect, size)
            }
            Kind::Offsetof { type_name, path } => {
                let bounds = self.evaluate_bounds(unit[type_name].ty);
                let offset = self.offset_of(unit[type_name].ty, &unit[path]);
                self.preceded(bounds, offset)
            }
            Kind::Statements(block) => return self.statement_expression(block, ty),
            Kind::VaArg { list, type_name } => {
                let bounds = self.evaluate_bounds(unit[type_name].ty);
                let list = self.value(list);
                let argument = self.node(ExprKind::VaArg(list), ty);
                self.preceded(bounds, argument)
            }
            Kind::ConvertVector { operand, .. } => {
                let vector = self.value(operand);
                if unit.types.kind(written).is_vector() {
                    self.convert(vector, ty)
                } else {
                    self.lanes_as_bits(vector, ty)
                }
            }
            Kind::Aggregate(id) if !self.out[ty].kind.is_aggregate() => self.parts_value(id, ty),
            Kind::Aggregate(_) | Kind::String(_) => {
                let object = self.temporary(ty);
                let (fill, value) = (self.initializer(object, written, expr), self.load(object));
                self.sequence(fill, value)
            }
            _ => match evaluate(unit, expr).ok().and_then(|value| self.constant(&value, ty)) {
                Some(constant) => return constant,
                None => {
                    self.error(messages::UNSUPPORTED, pos, "this kind of expression");
                    self.node(ExprKind::Undefined, ty)
                }
            },
        };
        self.located(value, pos)
    }

    pub fn read(&mut self, expr: il::ExprId) -> ExprId {
        let written = self.unit[expr].ty;
        if self.unit.types.is_variable_record(written) {
            let place = self.place(expr);
            return self.address(place);
        }
        if self.ty(written) == self.types.void {
            let effect = self.locate(expr);
            return self.convert(effect, self.types.void);
        }
        let place = self.place(expr);
        if self.is_atomic(written) { self.atomic_read(place) } else { self.load(place) }
    }

    fn conversion(&mut self, conversion: Conversion, operand: il::ExprId, to: il::TypeId) -> ExprId {
        let ty = self.ty(to);
        match conversion {
            Conversion::Load | Conversion::Identity | Conversion::PointerToPointer => self.value(operand),
            Conversion::ArrayToPointer | Conversion::FunctionToPointer => {
                let place = self.place(operand);
                self.address(place)
            }
            Conversion::ToVoid => {
                let effect = self.discard(operand);
                self.convert(effect, ty)
            }
            Conversion::ToBool
            | Conversion::Arithmetic
            | Conversion::IntegerToPointer
            | Conversion::PointerToInteger => {
                let value = self.value(operand);
                self.convert(value, ty)
            }
            Conversion::Null => {
                let (effect, null) = (self.discard(operand), self.zero(ty));
                self.sequence(effect, null)
            }
            Conversion::Reinterpret => {
                let value = self.value(operand);
                if self.out[value].ty == ty { value } else { self.node(ExprKind::Reinterpret(value), ty) }
            }
            Conversion::Splat => {
                let lane = self.value(operand);
                self.node(ExprKind::Splat(lane), ty)
            }
            Conversion::ToUnion if self.unit.types.is_variable_record(to) => {
                self.error(
                    messages::UNSUPPORTED,
                    self.unit[operand].pos,
                    "a cast to a union of variable size",
                );
                self.zero(self.types.pointer)
            }
            Conversion::ToUnion => {
                let member = self.value(operand);
                self.through_memory(member, ty)
            }
            _ => unreachable!("a conversion of C++"),
        }
    }

    /// The truth of a scalar, as a bool. What a constant operand keeps from running is left out.
    pub fn condition(&mut self, expr: il::ExprId) -> ExprId {
        with_stack(|| self.lower_condition(self.unit.without_parens(expr)))
    }

    fn lower_condition(&mut self, expr: il::ExprId) -> ExprId {
        match self.unit[expr].kind {
            il::ExprKind::Unary { op: il::UnaryOp::Not, operand } => {
                let truth = self.condition(operand);
                self.unary(UnaryOp::Not, truth)
            }
            il::ExprKind::Binary { op: op @ (il::BinaryOp::And | il::BinaryOp::Or), left, right } => {
                self.short_circuit(op == il::BinaryOp::Or, left, right)
            }
            _ => match fold_condition(self.unit, expr) {
                Some(holds) => self.truth(holds),
                None => {
                    let value = self.value(expr);
                    self.is_true(value)
                }
            },
        }
    }

    /// `decisive` is the truth of an operand that settles the result.
    fn short_circuit(&mut self, decisive: bool, left: il::ExprId, right: il::ExprId) -> ExprId {
        let first = self.condition(left);
        match self.settled(first) {
            Some((effect, truth)) if truth != decisive.into() => {
                let second = self.condition(right);
                return self.preceded(effect, second);
            }
            Some(_) if !self.has_label(Code::Expr(right)) => return first,
            _ => {}
        }
        let second = self.condition(right);
        let kind = if decisive { ExprKind::Or(first, second) } else { ExprKind::And(first, second) };
        match self.settled(second) {
            Some((effect, truth)) if truth == decisive.into() => {
                let effect = if effect.is_some() { self.node(kind, self.types.bool) } else { first };
                let result = self.truth(decisive);
                self.sequence(effect, result)
            }
            Some((None, _)) => first,
            _ => self.node(kind, self.types.bool),
        }
    }

    fn conditional(
        &mut self,
        condition: il::ExprId,
        then: il::ExprId,
        otherwise: il::ExprId,
        ty: TypeId,
    ) -> ExprId {
        if self.unit.kind_of(condition).is_vector() {
            return self.select_lanes(condition, [then, otherwise], ty);
        }
        let condition = self.condition(condition);
        if let Some((effect, truth)) = self.settled(condition) {
            let (live, dead) = if truth != 0 { (then, otherwise) } else { (otherwise, then) };
            if !self.has_label(Code::Expr(dead)) {
                let value = self.branch(live, ty);
                return self.preceded(effect, value);
            }
        }
        let (then, otherwise) = (self.branch(then, ty), self.branch(otherwise, ty));
        self.choose(condition, then, otherwise)
    }

    fn select_lanes(&mut self, mask: il::ExprId, branches: [il::ExprId; 2], ty: TypeId) -> ExprId {
        let mut steps = Steps::default();
        let mask = self.value(mask);
        let (mask, bits) = (self.bind(&mut steps, mask), self.out[mask].ty);
        let [then, otherwise] = branches.map(|branch| {
            let value = self.value(branch);
            if ty == bits { value } else { self.node(ExprKind::Reinterpret(value), bits) }
        });
        let inverse = self.unary(UnaryOp::Not, mask);
        let (then, otherwise) =
            (self.binary(BinaryOp::And, then, mask), self.binary(BinaryOp::And, otherwise, inverse));
        let both = self.binary(BinaryOp::Or, then, otherwise);
        let result = if ty == bits { both } else { self.node(ExprKind::Reinterpret(both), ty) };
        self.after(steps, result)
    }

    fn branch(&mut self, expr: il::ExprId, ty: TypeId) -> ExprId {
        let value = self.value(expr);
        self.convert(value, ty)
    }

    fn or_else(&mut self, first: il::ExprId, otherwise: il::ExprId, ty: TypeId) -> ExprId {
        let mut steps = Steps::default();
        let first = self.value(first);
        let first = self.bind(&mut steps, first);
        let (condition, then) = (self.is_true(first), self.convert(first, ty));
        if self.small_constant(condition) == Some(1) && !self.has_label(Code::Expr(otherwise)) {
            return then;
        }
        let otherwise = self.branch(otherwise, ty);
        let result = self.choose(condition, then, otherwise);
        self.after(steps, result)
    }

    fn offset_of(&mut self, mut ty: il::TypeId, path: &[il::Designator]) -> ExprId {
        let unit = self.unit;
        let mut offset = self.size_constant(0);
        for &step in path {
            let distance = match step {
                il::Designator::Field(field) => {
                    ty = unit[field].ty;
                    self.field_offset(field)
                }
                il::Designator::Index(index) => {
                    ty = unit.types.element(ty).unwrap_or(ty);
                    let (index, stride) = (self.branch(index, self.types.size), self.size_value(ty));
                    self.binary(BinaryOp::Multiply, index, stride)
                }
                il::Designator::Name(..) | il::Designator::Range(..) => unreachable!("not steps of offsetof"),
            };
            offset = self.binary(BinaryOp::Add, offset, distance);
        }
        offset
    }

    /// A vector or complex number from an initialiser list.
    fn parts_value(&mut self, id: il::AggregateId, ty: TypeId) -> ExprId {
        let unit = self.unit;
        let (part, count) = match self.out[ty].kind {
            TypeKind::Vector { element, count } => (element, count),
            TypeKind::Complex(part) => (part, 2),
            _ => unreachable!("other aggregates live in memory"),
        };
        let is_vector = matches!(self.out[ty].kind, TypeKind::Vector { .. });
        let mut steps = Steps::default();
        let mut parts = vec![self.zero(part); count as usize];
        if let Some(base) = unit[id].base {
            let whole = self.value(base);
            let vector = self.bind(&mut steps, whole);
            for (index, slot) in (0..).zip(&mut parts) {
                let kind = match index {
                    _ if is_vector => ExprKind::Lane { vector, index: self.size_constant(index) },
                    0 => ExprKind::Unary(UnaryOp::RealPart, vector),
                    _ => ExprKind::Unary(UnaryOp::ImaginaryPart, vector),
                };
                *slot = self.node(kind, part);
            }
        }
        for element in &unit[unit[id].elements] {
            let value = self.initial_value(element.value);
            let value = if element.count > 1 { self.bind(&mut steps, value) } else { value };
            parts[element.index as usize..][..element.count as usize].fill(value);
        }
        let kind = match parts[..] {
            [real, imaginary] if !is_vector => ExprKind::MakeComplex { real, imaginary },
            _ => ExprKind::MakeVector(self.out.expr_lists.add(parts)),
        };
        let result = self.node(kind, ty);
        self.after(steps, result)
    }
}
