//! Builtin functions.

use portico_base::Feature;
use portico_eval::{Value, evaluate, fold};
use portico_il::{self as il, Builtin, FloatClass, MathFunction, QuietComparison};
use portico_lowered::*;
use portico_target::FloatKind;

use crate::build::Steps;
use crate::complex::mode_letter;
use crate::operator::wrapping;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    /// `None` if the function is to be called like any other.
    pub fn builtin(
        &mut self,
        builtin: Builtin,
        function: il::FunctionId,
        call: il::ExprId,
        arguments: &[il::ExprId],
    ) -> Option<ExprId> {
        if builtin == Builtin::Library {
            return None;
        }
        let ty = self.type_of(call);
        if let Some(constant) = fold(self.unit, call).and_then(|value| self.constant(&value, ty)) {
            return Some(constant);
        }
        let mut steps = Steps::default();
        let value = match builtin {
            Builtin::Atomic(_) | Builtin::Sync(_) | Builtin::SyncCompareSwapValue => {
                Some(self.atomic_builtin(builtin, arguments, ty))
            }
            Builtin::Coroutine(op) => self.coroutine_builtin(&mut steps, op, arguments),
            Builtin::Target(index) => Some(self.target_builtin(index, function, call, arguments)),
            Builtin::CpuInit | Builtin::CpuIs | Builtin::CpuSupports => self.cpu_builtin(builtin, arguments),
            _ => self
                .library_builtin(&mut steps, builtin, function, arguments, ty)
                .or_else(|| self.arithmetic_builtin(&mut steps, builtin, arguments, ty))
                .or_else(|| self.floating_builtin(&mut steps, builtin, arguments, ty))
                .or_else(|| self.hint_builtin(&mut steps, builtin, function, arguments, ty))
                .or_else(|| self.machine_builtin(builtin, function, call, arguments)),
        };
        let Some(value) = value else {
            if self.unit[function].is_in_library {
                return None;
            }
            let what = format!("this call of '{}'", self.unit.text(self.unit[function].name));
            self.error(messages::UNSUPPORTED, self.unit[call].pos, what);
            return Some(self.node(ExprKind::Undefined, ty));
        };
        let value = self.convert(value, ty);
        Some(self.after(steps, value))
    }

    fn values(&mut self, arguments: &[il::ExprId]) -> Vec<ExprId> {
        arguments.iter().map(|&argument| self.value(argument)).collect()
    }

    fn bound_value(&mut self, steps: &mut Steps, argument: il::ExprId) -> ExprId {
        let value = self.value(argument);
        self.bind(steps, value)
    }

    fn apply(&mut self, intrinsic: Intrinsic, arguments: &[il::ExprId], ty: TypeId) -> ExprId {
        let operands = self.values(arguments);
        self.intrinsic(intrinsic, &operands, ty)
    }

    pub fn required_constant(&mut self, function: il::FunctionId, argument: il::ExprId) -> i128 {
        if let Ok(Value::Integer(value)) = evaluate(self.unit, argument) {
            return value.saturated();
        }
        let name = self.unit.text(self.unit[function].name);
        self.error(messages::BUILTIN_NEEDS_CONSTANT, self.unit[argument].pos, name);
        0
    }

    /// Library functions that the back end knows as operations.
    fn library_builtin(
        &mut self,
        steps: &mut Steps,
        builtin: Builtin,
        function: il::FunctionId,
        arguments: &[il::ExprId],
        ty: TypeId,
    ) -> Option<ExprId> {
        let unit = self.unit;
        let name = unit.text(unit[function].name);
        let link_name = unit.text(unit.link_name(il::Entity::Function(function))?);
        // An asm label sends the calls elsewhere.
        if unit[function].is_in_library && !name.ends_with(&*link_name) {
            return None;
        }
        Some(match (builtin, arguments) {
            (Builtin::Memcpy | Builtin::Memmove | Builtin::Memset, &[to, from, size]) => {
                let intrinsic = match builtin {
                    Builtin::Memcpy => Intrinsic::MemCopy,
                    Builtin::Memmove => Intrinsic::MemMove,
                    _ => Intrinsic::MemSet,
                };
                let is_pointer = |argument| unit.kind_of(argument).is_pointer();
                if !is_pointer(to)
                    || is_pointer(from) == (builtin == Builtin::Memset)
                    || !unit.kind_of(size).is_integer()
                {
                    return None;
                }
                let operands = [self.bound_value(steps, to), self.value(from), self.value(size)];
                steps.run(self.effect(intrinsic, &operands));
                operands[0]
            }
            (Builtin::Abs, &[operand]) if self.type_of(operand) == ty => {
                self.apply(Intrinsic::Abs, arguments, ty)
            }
            (Builtin::Math(math), _) => {
                let TypeKind::Float(format) = self.out[ty].kind else { return None };
                let (intrinsic, count) = math_intrinsic(math);
                // A back end may take the wrong library function for a format that no standard type has.
                let is_standard = [FloatKind::Float, FloatKind::Double, FloatKind::LongDouble]
                    .iter()
                    .any(|&kind| unit.target.float_type(kind).is_some_and(|float| float.format == format));
                let needs_library = match math {
                    MathFunction::Fabs | MathFunction::CopySign => false,
                    MathFunction::Sqrt if self.has(Feature::MathErrno) => true,
                    _ => !is_standard,
                };
                let suits =
                    arguments.len() == count && arguments.iter().all(|&operand| self.type_of(operand) == ty);
                if !suits || needs_library && unit[function].is_in_library {
                    return None;
                }
                self.apply(intrinsic, arguments, ty)
            }
            (Builtin::RealPart | Builtin::ImagPart | Builtin::Conjugate, &[operand]) => {
                let op = match builtin {
                    Builtin::RealPart => il::UnaryOp::Real,
                    Builtin::ImagPart => il::UnaryOp::Imag,
                    _ => il::UnaryOp::Complement,
                };
                let il::TypeKind::Complex(_) = unit.kind_of(operand) else { return None };
                let operand = self.value(operand);
                self.complex_unary(op, operand)
            }
            _ => return None,
        })
    }

    fn arithmetic_builtin(
        &mut self,
        steps: &mut Steps,
        builtin: Builtin,
        arguments: &[il::ExprId],
        ty: TypeId,
    ) -> Option<ExprId> {
        let unit = self.unit;
        Some(match (builtin, arguments) {
            (Builtin::LeadingZeros, [_]) => self.apply(Intrinsic::CountLeadingZeros, arguments, ty),
            (Builtin::TrailingZeros, [_]) => self.apply(Intrinsic::CountTrailingZeros, arguments, ty),
            (Builtin::LeadingZeros | Builtin::TrailingZeros, &[operand, of_zero]) => {
                let which = if builtin == Builtin::LeadingZeros {
                    Intrinsic::CountLeadingZeros
                } else {
                    Intrinsic::CountTrailingZeros
                };
                let (value, of_zero) = (self.bound_value(steps, operand), self.bound_value(steps, of_zero));
                let (any, zeros) = (self.is_true(value), self.intrinsic(which, &[value], ty));
                self.choose(any, zeros, of_zero)
            }
            (Builtin::Reduce(op), &[vector]) => {
                let vector = self.value(vector);
                self.reduce(steps, wrapping(op), vector)
            }
            (Builtin::MembersAt, _) => {
                let (pointers, offsets) =
                    arguments.split_at(arguments.partition_point(|&it| !unit.kind_of(it).is_integer()));
                let pointers: Vec<_> =
                    pointers.iter().map(|&pointer| self.bound_value(steps, pointer)).collect();
                self.values(offsets).into_iter().fold(self.truth(false), |any, offset| {
                    let all = pointers.iter().fold(self.truth(true), |all, &pointer| {
                        let is_there = self.compare(Comparison::Equal, pointer, offset);
                        self.binary(BinaryOp::And, all, is_there)
                    });
                    self.binary(BinaryOp::Or, any, all)
                })
            }
            (Builtin::PopCount, [_]) => self.apply(Intrinsic::CountOnes, arguments, ty),
            (Builtin::ByteSwap, [_]) => self.apply(Intrinsic::ByteSwap, arguments, ty),
            (Builtin::Parity, [_]) => {
                let (ones, one) = (self.apply(Intrinsic::CountOnes, arguments, ty), self.number(1, ty));
                self.binary(BinaryOp::And, ones, one)
            }
            (Builtin::FirstSet, &[operand]) => {
                let value = self.bound_value(steps, operand);
                let (zeros, one) =
                    (self.intrinsic(Intrinsic::CountTrailingZeros, &[value], ty), self.number(1, ty));
                let (any, place, none) =
                    (self.is_true(value), self.binary(BinaryOp::Add, zeros, one), self.zero(ty));
                self.choose(any, place, none)
            }
            (Builtin::LeadingSignBits, &[operand]) => {
                // A bit of `x ^ (x << 1)` is set where it differs from the next, and the last one ends the count.
                let value = self.bound_value(steps, operand);
                let one = self.number(1, self.out[value].ty);
                let shifted = self.binary(BinaryOp::ShiftLeft, value, one);
                let changes = self.binary(BinaryOp::Xor, value, shifted);
                let ended = self.binary(BinaryOp::Or, changes, one);
                self.intrinsic(Intrinsic::CountLeadingZeros, &[ended], ty)
            }
            (Builtin::Overflow(op), &[left, right, pointer]) => {
                let (left, right, address) = (self.value(left), self.value(right), self.value(pointer));
                let result = self.dereference(address, unit.types.pointee(unit[pointer].ty)?);
                self.node(ExprKind::Overflow { op: wrapping(op), left, right, result }, self.types.bool)
            }
            (Builtin::OverflowTest(op), &[left, right, model]) => {
                let format = unit.int_format(unit[model].ty)?;
                let width = unit.bit_field(model).and_then(|field| unit[field].bit_width);
                let result_type = self.int_type(width.unwrap_or(format.bits), format.signed);
                let (left, right) = (self.bound_value(steps, left), self.bound_value(steps, right));
                if portico_eval::has_side_effects(unit, model) {
                    steps.run(self.discard(model));
                }
                let result = self.temporary(result_type);
                self.node(ExprKind::Overflow { op: wrapping(op), left, right, result }, self.types.bool)
            }
            (Builtin::Shuffle, [_, _] | [_, _, _]) => self.apply(Intrinsic::Permute, arguments, ty),
            (Builtin::ShuffleVector, &[left, right, ref indexes @ ..]) => {
                let indexes = indexes.iter().map(|&index| portico_eval::fold_integer(unit, index).ok());
                let lanes: Option<Vec<_>> = indexes.map(|index| Some(index?.value as u32)).collect();
                let lanes = lanes?;
                let vectors = [left, right].map(|vector| self.bound_value(steps, vector));
                self.shuffle(vectors, lanes, ty)?
            }
            _ => return None,
        })
    }

    fn shuffle(&mut self, [left, right]: [ExprId; 2], lanes: Vec<u32>, ty: TypeId) -> Option<ExprId> {
        let TypeKind::Vector { element, count } = self.out.kind_of(left) else { return None };
        let kind = if self.out[left].ty == self.out[right].ty {
            ExprKind::Shuffle { left, right, lanes: self.out.lanes.add(lanes) }
        } else {
            let pick = |lane: u32| {
                let (vector, lane) = match lane {
                    u32::MAX => (left, 0),
                    _ => lane.checked_sub(count).map_or((left, lane), |lane| (right, lane)),
                };
                let index = self.size_constant(lane.into());
                self.node(ExprKind::Lane { vector, index }, element)
            };
            let picked: Vec<_> = lanes.into_iter().map(pick).collect();
            ExprKind::MakeVector(self.out.expr_lists.add(picked))
        };
        Some(self.node(kind, ty))
    }

    fn floating_builtin(
        &mut self,
        steps: &mut Steps,
        builtin: Builtin,
        arguments: &[il::ExprId],
        ty: TypeId,
    ) -> Option<ExprId> {
        let truth = self.types.bool;
        Some(match (builtin, arguments) {
            (Builtin::Classify(class), &[operand]) => {
                self.unit.float_format(self.unit[operand].ty)?;
                let value = self.bound_value(steps, operand);
                let test = match class {
                    FloatClass::Nan => Intrinsic::IsNan,
                    FloatClass::Infinite | FloatClass::InfiniteSign => Intrinsic::IsInfinite,
                    FloatClass::Finite => Intrinsic::IsFinite,
                    FloatClass::Normal => Intrinsic::IsNormal,
                    FloatClass::SignBit => Intrinsic::SignBit,
                };
                let holds = self.intrinsic(test, &[value], truth);
                if class != FloatClass::InfiniteSign {
                    return Some(holds);
                }
                let is_negative = self.intrinsic(Intrinsic::SignBit, &[value], truth);
                let [minus, plus, zero] = [-1, 1, 0].map(|sign| self.number(sign, ty));
                let sign = self.choose(is_negative, minus, plus);
                self.choose(holds, sign, zero)
            }
            (Builtin::FpClassify, &[nan, infinite, normal, subnormal, zero, operand]) => {
                let [nan, infinite, normal, subnormal, zero, value] =
                    [nan, infinite, normal, subnormal, zero, operand]
                        .map(|operand| self.bound_value(steps, operand));
                let answers = [
                    (Intrinsic::IsSubnormal, subnormal),
                    (Intrinsic::IsInfinite, infinite),
                    (Intrinsic::IsNan, nan),
                    (Intrinsic::IsNormal, normal),
                ];
                answers.into_iter().fold(zero, |otherwise, (test, answer)| {
                    let holds = self.intrinsic(test, &[value], truth);
                    self.choose(holds, answer, otherwise)
                })
            }
            (Builtin::QuietCompare(comparison), &[left, right]) => {
                let (left, right) = (self.bound_value(steps, left), self.bound_value(steps, right));
                let unordered = self.compare(Comparison::Unordered, left, right);
                let comparison = match comparison {
                    QuietComparison::Greater => Comparison::Greater,
                    QuietComparison::GreaterEqual => Comparison::GreaterEqual,
                    QuietComparison::Less => Comparison::Less,
                    QuietComparison::LessEqual => Comparison::LessEqual,
                    QuietComparison::LessGreater => Comparison::LessOrGreater,
                    QuietComparison::Unordered => return Some(unordered),
                };
                // A plain comparison may raise an exception, so no NaN reaches it.
                let (ordered, holds) =
                    (self.unary(UnaryOp::Not, unordered), self.compare(comparison, left, right));
                self.node(ExprKind::And(ordered, holds), truth)
            }
            (Builtin::PowInteger, [_, _]) => {
                let TypeKind::Float(format) = self.out[ty].kind else { return None };
                let operands = self.values(arguments);
                self.call_runtime(&format!("__powi{}f2", mode_letter(format)), &operands, ty)
            }
            (Builtin::MakeComplex, &[real, imaginary]) => {
                let (real, imaginary) = (self.value(real), self.value(imaginary));
                self.node(ExprKind::MakeComplex { real, imaginary }, ty)
            }
            _ => return None,
        })
    }

    /// Builtins that ask the optimiser something, or tell it something.
    fn hint_builtin(
        &mut self,
        steps: &mut Steps,
        builtin: Builtin,
        function: il::FunctionId,
        arguments: &[il::ExprId],
        ty: TypeId,
    ) -> Option<ExprId> {
        let optimize = self.frame.is_optimized;
        Some(match (builtin, arguments) {
            (Builtin::Expect | Builtin::Identity, &[first, ref others @ ..]) => {
                let (mut value, others) = (self.value(first), self.values(others));
                if others.iter().any(|&other| self.small_constant(other).is_none()) {
                    value = self.bind(steps, value);
                    others.into_iter().for_each(|other| steps.run(other));
                    return Some(value);
                }
                match others[..] {
                    [expected] if builtin == Builtin::Expect && optimize && self.settled(value).is_none() => {
                        self.intrinsic(Intrinsic::Expect, &[value, expected], self.out[value].ty)
                    }
                    _ => value,
                }
            }
            (Builtin::Assume, _) => self.nothing(),
            (Builtin::ConstantP, &[operand]) => {
                let kind = self.unit.kind_of(operand);
                if optimize && (kind.is_real() || kind.is_pointer()) {
                    self.apply(Intrinsic::IsConstant, arguments, self.types.bool)
                } else {
                    self.truth(false)
                }
            }
            (Builtin::ObjectSize { is_dynamic }, &[pointer, kind]) => {
                let kind = self.required_constant(function, kind);
                // The optimiser knows whole objects only, which give no lower bound for a part.
                if !optimize || kind == 3 {
                    return Some(self.number(if kind < 2 { -1 } else { 0 }, ty));
                }
                let operands = [self.value(pointer), self.number(kind, self.types.int)];
                self.intrinsic(
                    if is_dynamic { Intrinsic::DynamicObjectSize } else { Intrinsic::ObjectSize },
                    &operands,
                    ty,
                )
            }
            (Builtin::AssumeAligned, &[pointer, _, ..]) => {
                let mut operands = vec![self.bound_value(steps, pointer)];
                operands.extend(arguments[1..].iter().map(|&operand| self.bound_value(steps, operand)));
                let align = self.small_constant(operands[1]).and_then(|align| u32::try_from(align).ok());
                if optimize && align.is_some_and(u32::is_power_of_two) {
                    self.intrinsic(Intrinsic::AssumeAligned, &operands, ty)
                } else {
                    operands[0]
                }
            }
            (Builtin::Prefetch, &[pointer, ref modes @ ..]) => {
                let mut mode = |index: usize, default, highest| {
                    let asked =
                        modes.get(index).map_or(default, |&mode| self.required_constant(function, mode));
                    self.number(if (0..=highest).contains(&asked) { asked } else { 0 }, self.types.int)
                };
                let (is_write, locality) = (mode(0, 0, 1), mode(1, 3, 3));
                let address = self.value(pointer);
                self.effect(Intrinsic::Prefetch, &[address, is_write, locality])
            }
            (Builtin::Unreachable, []) => self.effect(Intrinsic::Unreachable, &[]),
            _ => return None,
        })
    }

    /// Builtins for the stack, the frame and the processor.
    fn machine_builtin(
        &mut self,
        builtin: Builtin,
        function: il::FunctionId,
        call: il::ExprId,
        arguments: &[il::ExprId],
    ) -> Option<ExprId> {
        let unit = self.unit;
        let (ty, void, pos) = (self.type_of(call), self.types.void, unit[call].pos);
        Some(match (builtin, arguments) {
            (Builtin::Alloca, &[size, ref align @ ..]) => {
                let asked = align.first().map(|&bits| self.required_constant(function, bits));
                let align =
                    asked.map_or(unit.target.biggest_align, |bits| bits as u32 / unit.target.char_bits);
                self.refuse_stack_in_coroutine(unit[size].pos);
                self.keep_stack();
                let size = self.value(size);
                self.allocate(size, align.max(1))
            }
            (Builtin::Trap, []) => self.effect(Intrinsic::Trap, &[]),
            (Builtin::ClearCache, [_, _]) => self.apply(Intrinsic::ClearCache, arguments, void),
            (Builtin::ClearPadding, &[pointer]) => self.clear_padding(pointer)?,
            (Builtin::VaStart, [_, ..]) => self.apply(Intrinsic::VaStart, &arguments[..1], void),
            (Builtin::VaEnd, [_]) => self.apply(Intrinsic::VaEnd, arguments, void),
            (Builtin::VaCopy, [_, _]) => self.apply(Intrinsic::VaCopy, arguments, void),
            (Builtin::VaArgPack, []) => {
                self.error(messages::STRAY_VA_ARG_PACK, pos, "__builtin_va_arg_pack");
                self.zero(ty)
            }
            (Builtin::VaArgPackLength, []) => {
                let count = self.packed_arguments(pos, "__builtin_va_arg_pack_len").len();
                self.number(count as u64, ty)
            }
            (Builtin::FrameAddress | Builtin::ReturnAddress, &[level]) => {
                let level = self.required_constant(function, level);
                let level = self.number(level, self.types.int);
                let is_frame = builtin == Builtin::FrameAddress;
                self.intrinsic(
                    if is_frame { Intrinsic::FrameAddress } else { Intrinsic::ReturnAddress },
                    &[level],
                    ty,
                )
            }
            (Builtin::CallFrameAddress, []) => self.intrinsic(Intrinsic::CallFrameAddress, &[], ty),
            (Builtin::ThreadPointer, []) => self.intrinsic(Intrinsic::ThreadPointer, &[], ty),
            (Builtin::UnwindInit, []) => self.effect(Intrinsic::UnwindInit, &[]),
            (Builtin::ApplyArguments | Builtin::Return, _) => {
                let is_return = builtin == Builtin::Return;
                // Both concern the frame of this very function.
                if let GlobalKind::Function(function) = &mut self.out[self.frame.global?].kind {
                    function.flags =
                        (function.flags | FunctionFlags::NO_INLINE) - FunctionFlags::ALWAYS_INLINE;
                    function.flags.extend((!is_return).then_some(FunctionFlags::SAVES_ARGUMENTS));
                }
                self.apply(
                    if is_return { Intrinsic::Return } else { Intrinsic::ApplyArguments },
                    arguments,
                    ty,
                )
            }
            (Builtin::Apply, [_, _, _]) => self.apply(Intrinsic::Apply, arguments, ty),
            (Builtin::SetJump, [_]) => self.apply(Intrinsic::SetJump, arguments, ty),
            (Builtin::LongJump, [_, ..]) => self.apply(Intrinsic::LongJump, &arguments[..1], void),
            (Builtin::IsLockFree { is_always: true }, [_, _]) => self.truth(false),
            (Builtin::IsLockFree { is_always: false }, [_, _]) => {
                let operands = self.values(arguments);
                self.call_runtime("__atomic_is_lock_free", &operands, self.types.bool)
            }
            _ => return None,
        })
    }
}

/// The operation, and how many operands it takes.
fn math_intrinsic(function: MathFunction) -> (Intrinsic, usize) {
    match function {
        MathFunction::Fabs => (Intrinsic::Abs, 1),
        MathFunction::CopySign => (Intrinsic::CopySign, 2),
        MathFunction::Sqrt => (Intrinsic::Sqrt, 1),
        MathFunction::Floor => (Intrinsic::Floor, 1),
        MathFunction::Ceil => (Intrinsic::Ceil, 1),
        MathFunction::Trunc => (Intrinsic::Trunc, 1),
        MathFunction::Rint => (Intrinsic::Rint, 1),
        MathFunction::NearbyInt => (Intrinsic::NearbyInt, 1),
        MathFunction::Round => (Intrinsic::Round, 1),
        MathFunction::Fma => (Intrinsic::Fma, 3),
        MathFunction::Fmin => (Intrinsic::Min, 2),
        MathFunction::Fmax => (Intrinsic::Max, 2),
    }
}
