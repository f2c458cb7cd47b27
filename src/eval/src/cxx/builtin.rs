//! The builtins that look into objects, or at the evaluation itself.

use std::cmp::Ordering;

use portico_il::{BinaryOp, Builtin, ClassFacts, ExprId, IntFormat, TypeId};
use portico_layout::size_of;

use super::datum::Datum;
use super::memory::class_facts;
use super::pointer::{Pointer, Root, are_similar};
use super::{At, Machine, Mode};
use crate::evaluator::Outcome;
use crate::{Base, Integer, NotConstant, Reason, Value, has_side_effects};

impl Machine<'_> {
    pub(super) fn builtin(
        &mut self,
        expr: ExprId,
        callee: ExprId,
        builtin: Builtin,
        arguments: &[ExprId],
    ) -> Outcome<Datum> {
        let unit = self.unit;
        match (builtin, arguments) {
            (Builtin::IsConstantEvaluated, _) => Ok((self.mode == Mode::Strict).into()),
            (Builtin::ConstantP, &[operand]) => self.is_known_constant(expr, operand).map(Datum::from),
            (Builtin::Unreachable, _) => Err(Reason::Unreachable).at(expr),
            (Builtin::Assume, _) => Ok(Datum::VOID),
            (Builtin::MembersAt, _) => {
                let (mut held, mut is_listed) = (Vec::new(), false);
                for &argument in arguments {
                    match self.value(argument)? {
                        Datum::MemberPointer(member) => held.push(member.and_then(|it| it.data_offset(unit))),
                        Datum::Number(Value::Integer(offset)) => {
                            is_listed |= held.iter().all(|&it| it == Some(offset.low_bits() as i64))
                        }
                        _ => return None.at(argument),
                    }
                }
                Ok(is_listed.into())
            }
            (Builtin::Expect | Builtin::Identity | Builtin::AssumeAligned, &[first, ref others @ ..]) => {
                let value = self.value(first)?;
                others.iter().try_for_each(|&other| self.discard(other)).map(|()| value)
            }
            (Builtin::Overflow(op), &[left, right, result]) => {
                let (left, right, place) = (self.integer(left)?, self.integer(right)?, self.pointer(result)?);
                let exact = match op {
                    BinaryOp::Add => left.plus(&right),
                    BinaryOp::Subtract => left.minus(&right),
                    _ => left.times(&right),
                };
                let format = unit.types.pointee(unit[result].ty).and_then(|ty| unit.int_format(ty));
                let wrapped = exact.wrapped(format.at(expr)?);
                self.assign(&place, wrapped.clone().into()).map(|()| (wrapped != exact).into()).at(expr)
            }
            (Builtin::Strlen, &[string]) => {
                let string = self.pointer(string)?;
                self.string_length(&string).map(|length| Integer::from(length).into()).at(expr)
            }
            (Builtin::Strcmp | Builtin::Strncmp | Builtin::Memcmp, &[left, right, ref limit @ ..]) => {
                let (left, right, limit) = (self.pointer(left)?, self.pointer(right)?, self.count(limit)?);
                let order = self.compare_bytes(&left, &right, limit, builtin != Builtin::Memcmp).at(expr)?;
                Ok(Integer::from(order as i32).into())
            }
            (Builtin::Memcpy | Builtin::Memmove, &[to, from, size])
                if self.is_cxx20() && self.mode == Mode::Strict =>
            {
                let (to, from, size) = (self.pointer(to)?, self.pointer(from)?, self.count(&[size])?);
                self.copy_objects(&to, &from, size, builtin == Builtin::Memmove)
                    .map(|()| Datum::Pointer(to))
                    .at(expr)
            }
            (Builtin::Library, _) => self.search(expr, callee, arguments),
            // These do not evaluate their pointer.
            (Builtin::ObjectSize { .. }, &[_, operand]) | (Builtin::IsLockFree { .. }, &[operand, _]) => {
                self.as_in_c(expr, &[operand])
            }
            (Builtin::OverflowTest(_), [operands @ .., _]) => self.as_in_c(expr, operands),
            _ => self.as_in_c(expr, arguments),
        }
    }

    fn is_known_constant(&mut self, expr: ExprId, operand: ExprId) -> Outcome<bool> {
        if has_side_effects(self.unit, operand) || self.unit[operand].ty == TypeId::VOID {
            return Ok(false);
        }
        match self.value(operand) {
            Ok(Datum::Number(value)) => {
                Ok(!matches!(value, Value::Address(_) | Value::LabelDifference { .. }))
            }
            Ok(Datum::Pointer(pointer))
                if matches!(pointer.root, Root::Null | Root::Symbol(Base::String(_))) =>
            {
                Ok(true)
            }
            Err(failure @ NotConstant { reason: Reason::NeedsDefinition(_) | Reason::TooManySteps, .. }) => {
                Err(failure)
            }
            // Optimisation may yet find the value.
            _ => (self.mode == Mode::Strict).then_some(false).at(expr),
        }
    }

    /// The operand that limits a string function, if it has one.
    fn count(&mut self, limit: &[ExprId]) -> Outcome<u64> {
        limit.first().map_or(Ok(u64::MAX), |&limit| Ok(self.integer(limit)?.low_bits() as u64))
    }

    /// `memchr`, `strchr` and `strrchr`.
    fn search(&mut self, expr: ExprId, callee: ExprId, arguments: &[ExprId]) -> Outcome<Datum> {
        let unit = self.unit;
        let name = unit.text(unit[unit.called_function(callee).at(expr)?].name);
        let name = name.strip_prefix("__builtin_").unwrap_or(&name);
        let ("memchr" | "strchr" | "strrchr", &[start, wanted, ref limit @ ..]) = (name, arguments) else {
            return Err(Reason::NotConstexprFunction).at(expr);
        };
        let (start, wanted, limit) = (self.pointer(start)?, self.integer(wanted)?, self.count(limit)?);
        let wanted = wanted.wrapped(self.byte_format());
        let mut found = Pointer::NULL;
        for index in 0..limit {
            let byte = self.byte(&start, index).at(expr)?;
            if byte == wanted {
                found = self.advanced(start.clone(), index.into(), TypeId::CHAR).at(expr)?;
            }
            if byte == wanted && name != "strrchr" || byte.is_zero() && name != "memchr" {
                break;
            }
        }
        Ok(Datum::Pointer(found))
    }

    /// Copies whole objects of one trivially copyable type.
    fn copy_objects(
        &mut self,
        to: &Pointer,
        from: &Pointer,
        size: u64,
        may_overlap: bool,
    ) -> Result<(), Reason> {
        let unit = self.unit;
        if size == 0 {
            return Ok(());
        }
        self.check_alive(to).and(self.check_alive(from))?;
        let trivial = ClassFacts::TRIVIAL_COPY_CONSTRUCTOR | ClassFacts::TRIVIAL_DESTRUCTOR;
        let ty = self
            .object_type(to)
            .filter(|&ty| self.object_type(from).is_some_and(|other| are_similar(unit, ty, other)))
            .filter(|&ty| class_facts(unit, ty).is_none_or(|facts| facts.contains(trivial)))
            .ok_or(Reason::Reinterpretation)?;
        let stride = size_of(unit, ty)
            .filter(|&stride| size.is_multiple_of(stride))
            .ok_or(Reason::Reinterpretation)?;
        let distance = self.offset(to).zip(self.offset(from)).map(|(to, from)| to.abs_diff(from));
        if !may_overlap && to.root == from.root && distance.is_none_or(|distance| distance < size) {
            return Err(Reason::NotConstant);
        }
        let mut values = Vec::new();
        for index in 0..size / stride {
            self.spend(4)?;
            values.push(self.read(&self.advanced(from.clone(), index.into(), ty)?, ty)?);
        }
        (0..)
            .zip(values)
            .try_for_each(|(index, value)| self.assign(&self.advanced(to.clone(), index, ty)?, value))
    }

    fn byte_format(&self) -> IntFormat {
        IntFormat { bits: self.unit.target.char_bits, signed: false }
    }

    /// Only objects of one byte may be read as bytes.
    fn byte(&mut self, start: &Pointer, index: u64) -> Result<Integer, Reason> {
        self.spend(1)?;
        self.check_alive(start)?;
        let is_byte =
            |&ty: &TypeId| self.unit.int_format(ty).is_some_and(|it| it.bits <= self.unit.target.char_bits);
        let ty = self.object_type(start).filter(is_byte).ok_or(Reason::Reinterpretation)?;
        match self.read(&self.advanced(start.clone(), index.into(), ty)?, ty)? {
            Datum::Number(Value::Integer(byte)) => Ok(byte.wrapped(self.byte_format())),
            _ => Err(Reason::NotConstant),
        }
    }

    fn string_length(&mut self, string: &Pointer) -> Result<u64, Reason> {
        let mut length = 0;
        while !self.byte(string, length)?.is_zero() {
            length += 1;
        }
        Ok(length)
    }

    fn compare_bytes(
        &mut self,
        left: &Pointer,
        right: &Pointer,
        limit: u64,
        are_strings: bool,
    ) -> Result<Ordering, Reason> {
        for index in 0..limit {
            let (a, b) = (self.byte(left, index)?, self.byte(right, index)?);
            if a != b || are_strings && a.is_zero() {
                return Ok(a.cmp(&b));
            }
        }
        Ok(Ordering::Equal)
    }
}
