//! Calls of builtins that a prototype cannot describe.

use portico_target::CpuTest;

use super::table::{self, Answer};
use crate::expr::Purpose;
use crate::prelude::*;

/// A call that is being checked. Its arguments are converted in place.
pub(super) struct Call<'a> {
    pub name: Symbol,
    pub pos: Pos,
    pub arguments: &'a mut [ExprId],
}

impl Sema {
    pub(crate) fn file_name_in_program(&self, file: portico_base::FileId) -> Vec<u8> {
        portico_base::map_prefix(&self.options.file_prefix_map, self.unit.compilation.sources.file_name(file))
    }

    /// `None` if the call is an ordinary one.
    pub(crate) fn builtin_call(
        &mut self,
        id: FunctionId,
        callee: ExprId,
        arguments: &mut [ExprId],
        close: Pos,
    ) -> Option<ExprId> {
        let Function { builtin: Some(builtin), name, ty, is_in_library, .. } = self.unit[id] else {
            return None;
        };
        let signature = self.unit.types.function_signature(ty)?;
        let mut call = Call { name, pos: self.unit[callee].pos, arguments };
        let result = if call.arguments.iter().any(|&argument| self.is_error(argument)) {
            None
        } else if let Some(&answer) = self.builtins.answers.get(&id) {
            return Some(self.answered_call(answer, callee, &mut call, close));
        } else if let (Builtin::Reduce(op @ (BinaryOp::BitAnd | BinaryOp::BitOr)), &[vector]) =
            (builtin, &*call.arguments)
            && let Some(lanes) = self.bool_vector_lanes(self.unit[vector].ty)
        {
            let meaning = self.reduce_bools(vector, lanes, op == BinaryOp::BitAnd, call.pos);
            return Some(self.answered(callee, &call, meaning, close));
        } else if signature.parameters.is_empty() && signature.form.is_variadic {
            self.generic_operands(builtin, &mut call)
        } else if self.convert_arguments(signature, Some(name), call.arguments, call.pos) {
            (is_in_library || self.check_constant_operands(builtin, &mut call).is_some())
                .then_some(signature.result)
        } else {
            None
        };
        match result.filter(|_| call.arguments.iter().all(|&argument| !self.is_error(argument))) {
            Some(result) => {
                let arguments =
                    if builtin == Builtin::VaStart { &call.arguments[..1] } else { &*call.arguments };
                Some(self.call_node(callee, arguments, result, close))
            }
            None => Some(self.error_expr(call.pos)),
        }
    }

    pub(super) fn expect_count(&mut self, call: &Call, least: usize, most: usize) -> Option<()> {
        self.check_argument_count(call.arguments.len(), least, most, Some(call.name), call.pos).then_some(())
    }

    /// Reports that an argument is not what the builtin needs.
    pub(super) fn reject_operand<T>(&mut self, call: &Call, index: usize, needed: &str) -> Option<T> {
        if !self.is_error(call.arguments[index]) {
            let pos = self.unit[call.arguments[index]].pos;
            self.report(d::BUILTIN_OPERAND, pos, &[&(index + 1), &call.name, &needed]);
        }
        None
    }

    /// Takes the value of an argument, and gives its type if `fits` accepts it.
    pub(super) fn operand(
        &mut self,
        call: &mut Call,
        index: usize,
        needed: &str,
        fits: impl Fn(&Self, TypeKind) -> bool,
    ) -> Option<TypeId> {
        call.arguments[index] = self.non_void_value(call.arguments[index]);
        let ty = self.unit[call.arguments[index]].ty;
        if fits(self, self.kind(ty)) { Some(ty) } else { self.reject_operand(call, index, needed) }
    }

    pub(super) fn convert_operand(&mut self, call: &mut Call, index: usize, ty: TypeId) {
        call.arguments[index] =
            self.assign_to(call.arguments[index], ty, Purpose::Argument(index, Some(call.name)));
    }

    fn floating_operand(&mut self, call: &mut Call, index: usize) -> Option<TypeId> {
        self.operand(call, index, "a real floating value", |_, kind| matches!(kind, TypeKind::Float(_)))
    }

    fn constant_operand(
        &mut self,
        call: &Call,
        index: usize,
        range: std::ops::RangeInclusive<i128>,
    ) -> Option<i128> {
        match self.folded(call.arguments[index]) {
            Some(value) if range.contains(&value) => Some(value),
            Some(_) => {
                self.reject_operand(call, index, &format!("from {} to {}", range.start(), range.end()))
            }
            None => self.reject_operand(call, index, "an integer constant"),
        }
    }

    fn check_constant_operands(&mut self, builtin: Builtin, call: &mut Call) -> Option<()> {
        match (builtin, call.arguments.len()) {
            (Builtin::ObjectSize { .. }, _) => _ = self.constant_operand(call, 1, 0..=3)?,
            (Builtin::LongJump, _) => _ = self.constant_operand(call, 1, 1..=1)?,
            (Builtin::FrameAddress | Builtin::ReturnAddress, _) => {
                _ = self.constant_operand(call, 0, 0..=0xffff)?
            }
            (Builtin::Alloca, 2) => {
                let bits = self.constant_operand(call, 1, self.unit.target.char_bits.into()..=1 << 31)?;
                if bits & (bits - 1) != 0 {
                    return self.reject_operand(call, 1, "a power of two");
                }
            }
            (Builtin::Prefetch, count) => {
                self.expect_count(call, 1, 3)?;
                for (index, highest) in (1..count).zip([1, 3]) {
                    self.constant_operand(call, index, 0..=highest)?;
                }
            }
            (Builtin::Target(_), _) => {
                let row = table::find(&self.unit.text(call.name), &self.unit.target)?;
                for (index, word) in row.signature.split(' ').skip(1).enumerate() {
                    let Some(limit) = word.strip_prefix('#') else { continue };
                    let range = limit.parse().map_or(i128::MIN..=i128::MAX, |limit: i128| 0..=limit - 1);
                    let value = self.constant_operand(call, index, range)?;
                    if limit == "scale" && !matches!(value, 1 | 2 | 4 | 8) {
                        return self.reject_operand(call, index, "1, 2, 4 or 8");
                    }
                }
            }
            (Builtin::CpuIs | Builtin::CpuSupports, _) => {
                let find = if builtin == Builtin::CpuIs { CpuTest::for_model } else { CpuTest::for_feature };
                if self.unit.narrow_string(call.arguments[0]).and_then(find).is_none() {
                    let what = if builtin == Builtin::CpuIs { "processor" } else { "feature" };
                    return self.reject_operand(
                        call,
                        0,
                        &format!("a string literal that names a known {what}"),
                    );
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Converts the operands of a builtin that takes any types, and gives the type of its result.
    fn generic_operands(&mut self, builtin: Builtin, call: &mut Call) -> Option<TypeId> {
        match builtin {
            Builtin::ConstantP => {
                self.expect_count(call, 1, 1)?;
                // An object of a class is not copied, and is never a constant.
                if self.has(Feature::Cxx) && self.record(self.type_of(call.arguments[0])).is_some() {
                    call.arguments[0] = self.convert(Conversion::ToVoid, call.arguments[0], TypeId::VOID);
                } else {
                    self.operand(call, 0, "a value", |_, _| true)?;
                }
            }
            Builtin::AssumeAligned => {
                self.expect_count(call, 2, 3)?;
                let pointer = self.unit.types.pointer(TypeId::VOID.with(Qualifiers::CONST));
                self.convert_operand(call, 0, pointer);
                (1..call.arguments.len())
                    .for_each(|index| self.convert_operand(call, index, self.size_type()));
                return Some(self.unit.types.pointer(TypeId::VOID));
            }
            Builtin::Apply => {
                self.expect_count(call, 3, 3)?;
                self.operand(call, 0, "a pointer to a function", |_, kind| kind.is_pointer())?;
                let pointer = self.unit.types.pointer(TypeId::VOID);
                self.convert_operand(call, 1, pointer);
                self.convert_operand(call, 2, self.size_type());
                return Some(pointer);
            }
            Builtin::LeadingZeros | Builtin::TrailingZeros | Builtin::PopCount => {
                self.expect_count(call, 1, if builtin == Builtin::PopCount { 1 } else { 2 })?;
                let ty = self.operand(call, 0, "an unsigned integer", |_, kind| kind.is_integer())?;
                if self.unit.int_format(ty).is_none_or(|format| format.signed) {
                    return self.reject_operand(call, 0, "an unsigned integer");
                }
                (1..call.arguments.len()).for_each(|index| self.convert_operand(call, index, TypeId::INT));
            }
            Builtin::Reduce(_) => {
                self.expect_count(call, 1, 1)?;
                let ty = self.operand(call, 0, "a vector of integers", |sema, kind| {
        matches!(kind, TypeKind::Vector { element, .. } if sema.kind(element).is_integer())
    })?;
                return if let TypeKind::Vector { element, .. } = self.kind(ty) {
                    Some(element)
                } else {
                    None
                };
            }
            Builtin::ClearPadding => {
                self.expect_count(call, 1, 1)?;
                self.operand(call, 0, "a pointer to a modifiable object of fixed size", |sema, kind| {
                    matches!(kind, TypeKind::Pointer(ty) if sema.unit.is_complete(ty) && sema.size_of(ty).is_some() && !sema.qualifiers(ty).contains(Qualifiers::CONST))
                })?;
                return Some(TypeId::VOID);
            }
            Builtin::Overflow(_) | Builtin::OverflowTest(_) => return self.overflow_operands(builtin, call),
            Builtin::Classify(_) => {
                self.expect_count(call, 1, 1)?;
                self.floating_operand(call, 0)?;
            }
            Builtin::FpClassify => {
                self.expect_count(call, 6, 6)?;
                (0..5).for_each(|index| self.convert_operand(call, index, TypeId::INT));
                self.floating_operand(call, 5)?;
            }
            Builtin::QuietCompare(_) => {
                self.expect_count(call, 2, 2)?;
                self.operand(call, 0, "a real value", |_, kind| kind.is_real())?;
                self.operand(call, 1, "a real value", |_, kind| kind.is_real())?;
                let common = self.common_type_of(call.arguments[0], call.arguments[1]);
                if self.kind(common).is_integer() {
                    return self.reject_operand(call, 0, "a real floating value");
                }
                (0..2).for_each(|index| self.convert_operand(call, index, common));
            }
            Builtin::MakeComplex => {
                self.expect_count(call, 2, 2)?;
                let (real, imaginary) = (self.floating_operand(call, 0)?, self.floating_operand(call, 1)?);
                if !self.same_unqualified(real, imaginary) {
                    return self.reject_operand(call, 1, "of the same type as the first");
                }
                return Some(self.unit.types.intern(TypeKind::Complex(real)));
            }
            Builtin::VaStart | Builtin::VaEnd | Builtin::VaCopy => return self.va_operands(builtin, call),
            Builtin::Shuffle | Builtin::ShuffleVector => return self.shuffle_operands(builtin, call),
            _ => return self.atomic_operands(builtin, call),
        }
        Some(TypeId::INT)
    }

    fn overflow_operands(&mut self, builtin: Builtin, call: &mut Call) -> Option<TypeId> {
        self.expect_count(call, 3, 3)?;
        for index in 0..2 {
            self.operand(call, index, "an integer", |_, kind| kind.is_integer())?;
        }
        let is_plain = |kind| matches!(kind, TypeKind::Int(_) | TypeKind::BitInt { .. });
        if matches!(builtin, Builtin::OverflowTest(_)) {
            self.operand(call, 2, "an integer, and no 'bool' or enumeration", |_, kind| is_plain(kind))?;
        } else {
            self.operand(call, 2, "a pointer to a modifiable integer, and no 'bool' or enumeration", |sema, kind| {
                matches!(kind, TypeKind::Pointer(ty) if is_plain(sema.kind(ty)) && !sema.qualifiers(ty).intersects(Qualifiers::CONST | Qualifiers::ATOMIC))
            })?;
        }
        Some(TypeId::BOOL)
    }

    fn va_operands(&mut self, builtin: Builtin, call: &mut Call) -> Option<TypeId> {
        let lists = if builtin == Builtin::VaCopy { 2 } else { 1 };
        if builtin == Builtin::VaStart {
            self.expect_count(
                call,
                if self.has(Feature::C23) { 1 } else { 2 },
                if self.has(Feature::C23) { usize::MAX } else { 2 },
            )?;
            let ty = self
                .function
                .as_ref()
                .map(|function| &self.unit[function.id])
                .map(|function| function.body.map_or(function.ty, |body| body.passed_as));
            let form =
                ty.and_then(|ty| self.unit.types.function_signature(ty)).map(|signature| signature.form);
            if !form.is_some_and(|form| form.is_variadic) {
                self.report(d::VA_START_IN_FIXED_FUNCTION, call.pos, &[]);
            } else if form.is_some_and(|form| form.convention == Convention::Microsoft) {
                self.unsupported(call.pos, "'va_start' in an 'ms_abi' function");
            }
        } else {
            self.expect_count(call, lists, lists)?;
        }
        for list in &mut call.arguments[..lists] {
            *list = self.va_list_pointer(*list);
        }
        Some(TypeId::VOID)
    }

    fn shuffle_operands(&mut self, builtin: Builtin, call: &mut Call) -> Option<TypeId> {
        let count = call.arguments.len();
        let (least, most) = if builtin == Builtin::Shuffle { (2, 3) } else { (3, usize::MAX) };
        self.expect_count(call, least, most)?;
        let first = self.operand(call, 0, "a vector", |_, kind| kind.is_vector())?;
        let TypeKind::Vector { element, lanes } = self.kind(first) else { return None };
        if builtin == Builtin::Shuffle {
            if count == 3 {
                self.convert_operand(call, 1, first);
            }
            self.operand(call, count - 1, "a vector of integers, of the same shape as the first", |sema, kind| {
                matches!(kind, TypeKind::Vector { element: index, lanes: n } if n == lanes && sema.kind(index).is_integer() && sema.size_of(index) == sema.size_of(element))
            })?;
            return Some(first);
        }
        let second = self.operand(call, 1, "a vector with the element type of the first", |sema, kind| {
            matches!(kind, TypeKind::Vector { element: other, .. } if sema.same_unqualified(other, element))
        })?;
        let TypeKind::Vector { lanes: more, .. } = self.kind(second) else { return None };
        for index in 2..count {
            call.arguments[index] = self.value(call.arguments[index]);
            self.constant_operand(call, index, -1..=i128::from(lanes + more) - 1)?;
        }
        if !(count - 2).is_power_of_two() {
            return self.reject_operand(call, count - 1, "the last of a power of two of indexes");
        }
        Some(self.unit.types.intern(TypeKind::Vector { element, lanes: count as u32 - 2 }))
    }

    fn answered_call(&mut self, answer: Answer, callee: ExprId, call: &mut Call, close: Pos) -> ExprId {
        let count = usize::from(answer == Answer::ClassifyType);
        if !matches!(answer, Answer::TypeGeneric | Answer::C11Atomic)
            && self.expect_count(call, count, count).is_none()
        {
            return self.error_expr(call.pos);
        }
        let site = if matches!(answer, Answer::Line | Answer::File | Answer::Function) {
            self.call_site()
        } else {
            None
        };
        let location = self.unit.compilation.sources.locate(site.map_or(call.pos, |site| site.0));
        let number = |sema: &mut Self, value| {
            sema.implicit(ExprKind::Integer { value, spelling: Symbol::EMPTY }, TypeId::INT, callee)
        };
        let meaning = match answer {
            Answer::Line => number(self, location.map_or(0, |location| location.line.into())),
            Answer::TypeGeneric => match self.type_generic_call(call, close) {
                Some(chosen) => chosen,
                None => return self.error_expr(call.pos),
            },
            Answer::C11Atomic => match self.c11_atomic_call(call, close) {
                Some(meaning) => meaning,
                None => return self.error_expr(call.pos),
            },
            Answer::ClassifyType => {
                if !self.has(Feature::Cxx) || self.record(self.type_of(call.arguments[0])).is_none() {
                    call.arguments[0] = self.value(call.arguments[0]);
                }
                number(self, self.type_class(self.unit[call.arguments[0]].ty))
            }
            Answer::File | Answer::Function => {
                let text = match location {
                    Some(location) if answer == Answer::File => self.file_name_in_program(location.file),
                    _ => match site {
                        Some((_, caller)) => {
                            caller.map_or(Vec::new(), |caller| self.unit.function_name(caller).into_bytes())
                        }
                        None => self.current_function_name(),
                    },
                };
                let (string, ty) = self.made_string(&text);
                let string = self.lvalue(ExprKind::String(string), ty, call.pos, close);
                self.unit[string].flags |= ExprFlags::IMPLICIT;
                self.value(string)
            }
        };
        self.answered(callee, call, meaning, close)
    }

    fn answered(&mut self, callee: ExprId, call: &Call, meaning: ExprId, close: Pos) -> ExprId {
        let written = self.call_node(callee, call.arguments, self.unit[meaning].ty, close);
        self.like(meaning, ExprKind::Answered { call: written, meaning }, call.pos, close)
    }

    /// GCC's number for the class of a promoted argument.
    fn type_class(&self, ty: TypeId) -> u64 {
        match self.kind(ty) {
            TypeKind::Void => 0,
            TypeKind::Pointer(_) | TypeKind::NullPtr => 5,
            TypeKind::Float(_) => 8,
            TypeKind::Complex(_) => 9,
            TypeKind::Record(id) if self.unit[id].kind == TagKind::Struct => 12,
            TypeKind::Record(_) => 13,
            TypeKind::BitInt { .. } => 18,
            TypeKind::Vector { .. } => 19,
            _ => 1,
        }
    }
}
