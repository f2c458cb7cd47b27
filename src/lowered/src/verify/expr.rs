//! The typing rules of places and expressions.

use portico_base::{Id, with_stack};

use super::{Verdict, Verifier, require};
use crate::TypeKind::{Array, Bool, Complex, Float, Int, Pointer, Vector, Void};
use crate::{
    Arity, AtomicOp, BinaryOp, Comparison, ExprId, ExprKind, Intrinsic, Operand, PlaceId, PlaceKind, TypeId,
    UnaryOp,
};

impl Verifier<'_> {
    pub(super) fn place(&mut self, id: PlaceId) -> Verdict {
        let (module, place) = (self.module, self.module[id]);
        let is_sound = match place.kind {
            PlaceKind::Local(local) => self.local(local).map(|()| true)?,
            PlaceKind::Global(_) => true,
            PlaceKind::Register(_) => matches!(module[place.ty].kind, Int { .. } | Pointer),
            PlaceKind::Deref(pointer) => self.expr(pointer).map(|()| module.kind_of(pointer) == Pointer)?,
            PlaceKind::Field { base, index } => {
                with_stack(|| self.place(base))?;
                let field = module.fields_of(module[base].ty).get(index as usize);
                self.has_address(base)
                    && field.is_some_and(|field| {
                        field.bits.is_none_or(|bits| bits.width > 0 && self.is_integral(place.ty))
                    })
            }
            PlaceKind::Element { base, index } => {
                with_stack(|| self.place(base))?;
                self.expr(index)?;
                let (Array { element, .. } | Vector { element, .. } | Complex(element)) =
                    module[module[base].ty].kind
                else {
                    return Err(format!("{place:?} has no elements"));
                };
                self.has_address(base)
                    && module[element].size == module[place.ty].size
                    && self.is_integral(module[index].ty)
            }
        };
        if is_sound && place.align.is_power_of_two() {
            Ok(())
        } else {
            Err(format!("{place:?} is ill-formed"))
        }
    }

    fn has_address(&self, place: PlaceId) -> bool {
        let module = self.module;
        match module[place].kind {
            PlaceKind::Register(_) => false,
            PlaceKind::Field { base, index } => {
                module.fields_of(module[base].ty)[index as usize].bits.is_none()
            }
            _ => true,
        }
    }

    fn is_integral(&self, ty: TypeId) -> bool {
        matches!(self.module[ty].kind, Bool | Int { .. })
    }

    fn lanes(&self, ty: TypeId) -> Option<u32> {
        if let Vector { count, .. } = self.module[ty].kind { Some(count) } else { None }
    }

    /// The width of a number, or of all the lanes of a vector.
    fn number_bits(&self, ty: TypeId) -> Option<u32> {
        match self.module[ty].kind {
            Vector { element, count } => Some(self.module.scalar_bits(element)? * count),
            Int { .. } | Float(_) => self.module.scalar_bits(ty),
            _ => None,
        }
    }

    pub(super) fn expr(&mut self, id: ExprId) -> Verdict {
        with_stack(|| self.operands(id))?;
        if self.is_well_typed(id) {
            return Ok(());
        }
        let module = self.module;
        let mut types = Vec::new();
        module.for_each_operand(id, |operand| match operand {
            Operand::Expr(operand) => types.push(module.kind_of(operand)),
            Operand::Place(place) => types.push(module[module[place].ty].kind),
            Operand::Stmt(_) => {}
        });
        Err(format!(
            "{:?} of type {:?} is ill-formed with operands {types:?}",
            module[id].kind,
            module.kind_of(id)
        ))
    }

    fn operands(&mut self, id: ExprId) -> Verdict {
        match self.module[id].kind {
            ExprKind::Let { value, body } => {
                self.expr(value)?;
                *self.frame.bound.entry(value).or_default() += 1;
                self.expr(body)?;
                *self.frame.bound.entry(value).or_default() -= 1;
            }
            ExprKind::Update { place, value, .. } => {
                self.place(place)?;
                self.frame.updated.push(place);
                self.expr(value)?;
                self.frame.updated.pop();
            }
            ExprKind::Bound(value) => {
                require(self.frame.bound.get(&value) > Some(&0), "a bound value is inside its let")?
            }
            ExprKind::Current(place) => require(
                self.frame.updated.iter().rev().any(|&p| p == place),
                "a current value is inside its update",
            )?,
            ExprKind::LabelAddress(label) if self.is_marked[label.index()] => {}
            ExprKind::LabelAddress(label) => self.frame.used_labels.push(label),
            _ => {
                let mut verdict = Ok(());
                self.module.for_each_operand(id, |operand| {
                    if verdict.is_ok() {
                        verdict = match operand {
                            Operand::Expr(expr) => self.expr(expr),
                            Operand::Place(place) => self.place(place),
                            Operand::Stmt(stmt) => self.stmt(stmt),
                        };
                    }
                });
                verdict?;
            }
        }
        Ok(())
    }

    fn is_well_typed(&self, id: ExprId) -> bool {
        let module = self.module;
        let (ty, kind) = (module[id].ty, module.kind_of(id));
        let of = |expr: ExprId| module[expr].ty;
        let is = |expr: ExprId, kind| module.kind_of(expr) == kind;
        let is_atomic = |place: PlaceId| {
            let ty = module[place].ty;
            self.has_address(place) && module.scalar_bits(ty).is_some() && module[ty].size.is_power_of_two()
        };
        let lane = if let Vector { element, .. } = kind { Some(element) } else { None };
        match module[id].kind {
            ExprKind::Constant(word) => {
                module.scalar_bits(ty).is_some_and(|bits| bits >= 64 || word >> bits == 0)
            }
            ExprKind::WideConstant(words) => module.scalar_bits(ty).is_some() && !words.is_empty(),
            ExprKind::Zero | ExprKind::Undefined => true,
            ExprKind::Address(place) => kind == Pointer && self.has_address(place),
            ExprKind::GlobalAddress(_) => kind == Pointer,
            ExprKind::LabelAddress(label) => kind == Pointer && module[label].is_address_taken,
            ExprKind::Offset { pointer, index, .. } => {
                kind == Pointer && is(pointer, Pointer) && self.is_integral(of(index))
            }
            ExprKind::Load(place) | ExprKind::Current(place) => ty == module[place].ty,
            ExprKind::Store { place, value } => ty == module[place].ty && ty == of(value),
            ExprKind::Initialize { place, value } => kind == Void && module[place].ty == of(value),
            ExprKind::Update { place, value, .. } => {
                ty == module[place].ty && ty == of(value) && !kind.is_aggregate()
            }
            ExprKind::Let { value, body } => ty == of(body) && !module.kind_of(value).is_aggregate(),
            ExprKind::Bound(value) | ExprKind::Sequence(_, value) => ty == of(value),
            ExprKind::Unary(UnaryOp::RealPart | UnaryOp::ImaginaryPart, operand) => is(operand, Complex(ty)),
            ExprKind::Unary(op, operand) => {
                ty == of(operand)
                    && matches!(
                        (op, module.lane_kind(ty)),
                        (_, Int { .. }) | (UnaryOp::Not, Bool) | (UnaryOp::Negate, Float(_))
                    )
            }
            ExprKind::Binary(op, left, right) => ty == of(left) && self.is_binary_sound(op, ty, of(right)),
            ExprKind::Compare(comparison, left, right) => {
                let is_for_floats = matches!(comparison, Comparison::LessOrGreater | Comparison::Unordered);
                let is_comparable = match module.lane_kind(of(left)) {
                    Float(_) => true,
                    Bool | Int { .. } | Pointer => !is_for_floats,
                    _ => false,
                };
                let gives_truth =
                    if lane.is_some() { matches!(module.lane_kind(ty), Int { .. }) } else { kind == Bool };
                is_comparable
                    && gives_truth
                    && of(left) == of(right)
                    && self.lanes(ty) == self.lanes(of(left))
            }
            ExprKind::Convert(_) if kind == Void => true,
            ExprKind::Convert(operand) => {
                let kinds = (module.lane_kind(of(operand)), module.lane_kind(ty));
                self.lanes(ty) == self.lanes(of(operand))
                    && (matches!(kinds, (Bool | Int { .. } | Float(_), Bool | Int { .. } | Float(_)))
                        || matches!(kinds, (Bool | Int { .. } | Pointer, Bool | Int { .. } | Pointer)))
            }
            ExprKind::Reinterpret(operand) => {
                self.number_bits(ty).is_some() && self.number_bits(ty) == self.number_bits(of(operand))
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                kind == Bool && is(left, Bool) && is(right, Bool)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                is(condition, Bool) && [then, otherwise].iter().all(|&arm| of(arm) == ty || is(arm, Void))
            }
            ExprKind::Statements { value, .. } => value.map_or(kind == Void, |value| of(value) == ty),
            ExprKind::MakeComplex { real, imaginary } => {
                kind == Complex(of(real)) && of(real) == of(imaginary)
            }
            ExprKind::MakeVector(lanes) => {
                self.lanes(ty) == Some(lanes.len() as u32)
                    && module[lanes].iter().all(|&value| Some(of(value)) == lane)
            }
            ExprKind::Splat(value) => Some(of(value)) == lane,
            ExprKind::Lane { vector, index } => {
                matches!(module.kind_of(vector), Vector { element, .. } if element == ty)
                    && self.is_integral(of(index))
            }
            ExprKind::Shuffle { left, right, lanes } => {
                let is_in_range =
                    |count: u32| module[lanes].iter().all(|&lane| lane < 2 * count || lane == u32::MAX);
                of(left) == of(right)
                    && self.lanes(of(left)).is_some_and(is_in_range)
                    && self.lanes(ty) == Some(lanes.len() as u32)
                    && module.lane_kind(ty) == module.lane_kind(of(left))
            }
            ExprKind::Call(call) => {
                let (call, signature) = (module[call], module[module[call].signature]);
                let (given, wanted) = (&module[call.arguments], &module[signature.parameters]);
                is(call.callee, Pointer)
                    && ty == signature.result
                    && (given.len() == wanted.len()
                        || (given.len() > wanted.len() && signature.arity == Arity::Variadic))
                    && given.iter().zip(wanted).all(|(&argument, &parameter)| of(argument) == parameter)
            }
            ExprKind::Intrinsic(intrinsic, operands) => {
                self.is_intrinsic_sound(intrinsic, &module[operands], ty)
            }
            ExprKind::TargetBuiltin(index, operands) => {
                module.target.builtins().get(index as usize).is_some_and(|builtin| {
                    let parameters = || builtin.signature.split(' ').skip(1);
                    let suits = |(ty, &operand): (&str, &ExprId)| {
                        !ty.starts_with('#') || matches!(module[operand].kind, ExprKind::Constant(_))
                    };
                    parameters().count() == operands.len() && parameters().zip(&module[operands]).all(suits)
                })
            }
            ExprKind::VaArg(list) => is(list, Pointer),
            ExprKind::Overflow { op, left, right, result } => {
                kind == Bool
                    && matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply)
                    && [of(left), of(right), module[result].ty].iter().all(|&ty| self.is_integral(ty))
            }
            ExprKind::AtomicLoad { place, .. } => is_atomic(place) && ty == module[place].ty,
            ExprKind::AtomicStore { place, value, .. } => {
                is_atomic(place) && kind == Void && of(value) == module[place].ty
            }
            ExprKind::AtomicModify { op, place, value, .. } => {
                is_atomic(place)
                    && ty == module[place].ty
                    && ty == of(value)
                    && (op == AtomicOp::Exchange || self.is_integral(ty))
            }
            ExprKind::CompareExchange { place, expected, desired, .. } => {
                kind == Bool
                    && [place, expected]
                        .iter()
                        .all(|&place| is_atomic(place) && module[place].ty == of(desired))
            }
            ExprKind::Fence { .. } => kind == Void,
        }
    }

    fn is_binary_sound(&self, op: BinaryOp, ty: TypeId, right: TypeId) -> bool {
        use BinaryOp::*;
        match (op, self.module.lane_kind(ty)) {
            (ShiftLeft | ShiftRight | RotateLeft | RotateRight, Int { .. }) => {
                self.is_integral(right)
                    || (self.lanes(right) == self.lanes(ty)
                        && matches!(self.module.lane_kind(right), Int { .. }))
            }
            (_, Int { .. }) | (And | Or | Xor, Bool) | (Add | Subtract | Multiply | Divide, Float(_)) => {
                right == ty
            }
            _ => false,
        }
    }

    fn is_intrinsic_sound(&self, intrinsic: Intrinsic, operands: &[ExprId], result: TypeId) -> bool {
        use Intrinsic::*;
        let module = self.module;
        // The result and then each operand: void, bool, integer, float, pointer, any scalar, mask, a `Constant`, or
        // the result's own type, where `n` is any number and `r` any float, perhaps in lanes.
        let patterns: &[&str] = match intrinsic {
            CountLeadingZeros | CountTrailingZeros | CountOnes => &["ii"],
            ByteSwap | BitReverse => &["i="],
            Abs => &["n="],
            Min | Max => &["n=="],
            Sqrt | Floor | Ceil | Trunc | Round | Rint | NearbyInt => &["r="],
            CopySign => &["r=="],
            Fma => &["r==="],
            SignBit | IsNan | IsInfinite | IsFinite | IsNormal | IsSubnormal => &["bf"],
            Select => &["nm=="],
            Permute => &["n=m", "n==m"],
            MemCopy | MemMove => &["vppi"],
            MemSet => &["vpii"],
            Alloca => &["pi#"],
            StackSave | CaughtException | ThreadPointer | CallFrameAddress => &["p"],
            StackRestore | VaStart | VaEnd | LongJump => &["vp"],
            VaCopy | ClearCache => &["vpp"],
            Expect => &["i=="],
            Assume => &["vb"],
            AssumeAligned => &["pp#", "pp#i"],
            IsConstant => &["bs"],
            ObjectSize | DynamicObjectSize => &["ip#"],
            Prefetch => &["vp##"],
            ReturnAddress | FrameAddress => &["p#"],
            SetJump => &["ip"],
            Trampoline => &["pppp"],
            StaticChain | ApplyArguments => &["p"],
            Apply => &["pppi"],
            Return => &["vp"],
            Trap | DebugTrap | Unreachable | UnwindInit => &["v"],
        };
        let suits = |code, ty: TypeId| match code {
            b'v' => module[ty].kind == Void,
            b'b' => module[ty].kind == Bool,
            b'i' => self.is_integral(ty),
            b'f' => matches!(module[ty].kind, Float(_)),
            b'p' => module[ty].kind == Pointer,
            b's' => module.scalar_bits(ty).is_some(),
            b'n' => self.number_bits(ty).is_some(),
            b'r' => matches!(module.lane_kind(ty), Float(_)),
            b'm' => {
                self.lanes(ty).is_some()
                    && self.lanes(ty) == self.lanes(result)
                    && matches!(module.lane_kind(ty), Int { .. })
            }
            _ => ty == result,
        };
        let operand_suits = |(&code, &operand): (&u8, &ExprId)| match code {
            b'#' => matches!(module[operand].kind, ExprKind::Constant(_)),
            _ => suits(code, module[operand].ty),
        };
        let pattern = patterns
            .iter()
            .map(|pattern| pattern.as_bytes())
            .find(|pattern| pattern.len() == operands.len() + 1);
        pattern.is_some_and(|pattern| {
            suits(pattern[0], result) && pattern[1..].iter().zip(operands).all(operand_suits)
        })
    }
}
