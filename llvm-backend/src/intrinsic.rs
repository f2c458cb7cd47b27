//! The intrinsics that every target has.

use portico_lowered::{ExprId, FunctionFlags, Intrinsic, TypeId, TypeKind};
use portico_target::Architecture;
use smallvec::SmallVec;

use crate::generator::Generator;
use crate::ir::*;

/// The classes of `llvm.is.fpclass`, each with both signs.
const NAN: u64 = 0x003;
const INFINITE: u64 = 0x204;
const NORMAL: u64 = 0x108;
const SUBNORMAL: u64 = 0x090;
const FINITE: u64 = 0x1f8;

/// LLVM's own jump leaves out `r6`, through which a frame of variable size may reach its locals. The frame pointer is `r7`
/// in Thumb code, and `r11` otherwise.
const ARM_LONG_JUMP: &str =
    "ldr r6, [r0, #12]\nldr r7, [r0]\nmov r11, r7\nldr r1, [r0, #4]\nldr r0, [r0, #8]\nmov sp, r0\nbx r1";

impl Generator<'_> {
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, operands: &[ExprId], ty: TypeId) -> Value {
        let values: SmallVec<[Value; 3]> = operands.iter().map(|&operand| self.value(operand)).collect();
        if intrinsic == Intrinsic::VaStart && self.frame.abi.as_ref().is_some_and(|abi| abi.convention != 0) {
            self.error("'va_start' is not supported in an 'ms_abi' function".into(), None);
        }
        match intrinsic {
            Intrinsic::Trampoline => return self.trampoline(operands[1], &values),
            Intrinsic::ApplyArguments | Intrinsic::Apply | Intrinsic::Return => {
                return self.apply_intrinsic(intrinsic, &values, ty);
            }
            Intrinsic::SetJump | Intrinsic::LongJump if !self.has_builtin_jumps() => {
                let text = "'__builtin_setjmp', and a jump out of a nested function, are not supported on this target";
                self.error(text.into(), None);
            }
            _ => {}
        }
        // LLVM does not see the way back from a `__builtin_longjmp`, so locals must stay in memory.
        if intrinsic == Intrinsic::SetJump {
            self.frame.flags = (self.frame.flags | FunctionFlags::NO_OPTIMIZE) - FunctionFlags::ALWAYS_INLINE;
        }
        let value = self.intrinsic_on(intrinsic, operands, &values, ty);
        if matches!(intrinsic, Intrinsic::Trap | Intrinsic::Unreachable | Intrinsic::LongJump) {
            self.close_unreachable();
            self.reopen();
        }
        value
    }

    fn has_builtin_jumps(&self) -> bool {
        let architecture = self.module.target.architecture;
        architecture.is_x86()
            || architecture == Architecture::Arm
            || architecture == Architecture::SystemZ && crate::LLVM_VERSION >= 20
    }

    /// Runs ARM instructions with the buffer in `r0`.
    fn on_jump_buffer(&self, text: &str, buffer: Value) -> Value {
        self.assembly(
            function_type(self.ir.void, &[self.ir.pointer], false),
            text,
            "{r0},~{memory}",
            &[buffer],
        )
    }

    fn intrinsic_on(&self, intrinsic: Intrinsic, operands: &[ExprId], values: &[Value], ty: TypeId) -> Value {
        let (ir, result) = (&self.ir, self.value_type(ty));
        let boolean = |value: bool| int(ir.i1, value.into());
        let constant = |index: usize| known_int(values[index]).expect("the operand is a constant");
        let size = |index: usize| ir.int_cast(values[index], ir.size, false);
        let generic = |name| self.relax(ir.generic_intrinsic(name, values));
        let counted = |value| ir.int_cast(value, result, false);
        let is_class = |classes| ir.generic_intrinsic("llvm.is.fpclass", &[values[0], int(ir.i32, classes)]);
        let by_type = |floating, signed, unsigned| {
            generic(if self.is_floating(ty) {
                floating
            } else if self.is_signed(ty) {
                signed
            } else {
                unsigned
            })
        };
        let at_level = |name, overloads: &[Type]| ir.intrinsic(name, overloads, &[int(ir.i32, constant(0))]);
        match intrinsic {
            Intrinsic::CountLeadingZeros => {
                counted(ir.generic_intrinsic("llvm.ctlz", &[values[0], boolean(true)]))
            }
            Intrinsic::CountTrailingZeros => {
                counted(ir.generic_intrinsic("llvm.cttz", &[values[0], boolean(true)]))
            }
            Intrinsic::CountOnes => counted(generic("llvm.ctpop")),
            Intrinsic::ByteSwap if width(result) == 8 => values[0],
            Intrinsic::ByteSwap => generic("llvm.bswap"),
            Intrinsic::BitReverse => generic("llvm.bitreverse"),
            Intrinsic::Abs if self.is_floating(ty) => generic("llvm.fabs"),
            Intrinsic::Abs => ir.generic_intrinsic("llvm.abs", &[values[0], boolean(false)]),
            Intrinsic::Min => by_type("llvm.minnum", "llvm.smin", "llvm.umin"),
            Intrinsic::Max => by_type("llvm.maxnum", "llvm.smax", "llvm.umax"),
            Intrinsic::CopySign => generic("llvm.copysign"),
            Intrinsic::Sqrt => generic("llvm.sqrt"),
            Intrinsic::Fma => generic("llvm.fma"),
            Intrinsic::Floor => generic("llvm.floor"),
            Intrinsic::Ceil => generic("llvm.ceil"),
            Intrinsic::Trunc => generic("llvm.trunc"),
            Intrinsic::Round => generic("llvm.round"),
            Intrinsic::Rint => generic("llvm.rint"),
            Intrinsic::NearbyInt => generic("llvm.nearbyint"),
            Intrinsic::SignBit => {
                let TypeKind::Float(format) = self.module.kind_of(operands[0]) else {
                    unreachable!("verified")
                };
                let bits = ir.bitcast(values[0], ir.int_type(format.bits()));
                ir.compare(IntPredicate::LLVMIntSLT, bits, zero(type_of(bits)))
            }
            Intrinsic::IsNan => is_class(NAN),
            Intrinsic::IsInfinite => is_class(INFINITE),
            Intrinsic::IsFinite => is_class(FINITE),
            Intrinsic::IsNormal => is_class(NORMAL),
            Intrinsic::IsSubnormal => is_class(SUBNORMAL),
            Intrinsic::Select => ir.select(ir.is_nonzero(values[0]), values[1], values[2]),
            Intrinsic::Permute => self.permute(values),
            Intrinsic::MemCopy => unsafe { LLVMBuildMemCpy(ir.builder, values[0], 1, values[1], 1, size(2)) },
            Intrinsic::MemMove => unsafe {
                LLVMBuildMemMove(ir.builder, values[0], 1, values[1], 1, size(2))
            },
            Intrinsic::MemSet => unsafe {
                LLVMBuildMemSet(ir.builder, values[0], ir.int_cast(values[1], ir.i8, false), size(2), 1)
            },
            Intrinsic::Alloca => unsafe {
                let memory = LLVMBuildArrayAlloca(ir.builder, ir.i8, size(0), UNNAMED);
                LLVMSetAlignment(memory, constant(1) as u32);
                memory
            },
            Intrinsic::StackSave => ir.intrinsic("llvm.stacksave", &[ir.pointer], &[]),
            Intrinsic::StackRestore => generic("llvm.stackrestore"),
            Intrinsic::VaStart => generic("llvm.va_start"),
            Intrinsic::VaEnd => generic("llvm.va_end"),
            Intrinsic::VaCopy => generic("llvm.va_copy"),
            Intrinsic::Expect if self.is_optimizing && !is_constant(values[0]) => generic("llvm.expect"),
            Intrinsic::Assume if self.is_optimizing => ir.intrinsic("llvm.assume", &[], values),
            Intrinsic::AssumeAligned if self.is_optimizing && constant(1).is_power_of_two() => {
                let mut facts: Vec<_> = [values[0]].into_iter().chain((1..values.len()).map(size)).collect();
                self.assume_bundle("align", &mut facts);
                values[0]
            }
            Intrinsic::Expect | Intrinsic::Assume | Intrinsic::AssumeAligned => values[0],
            Intrinsic::IsConstant if self.is_optimizing => generic("llvm.is.constant"),
            Intrinsic::IsConstant => boolean(known_int(values[0]).is_some()),
            Intrinsic::ObjectSize | Intrinsic::DynamicObjectSize => match constant(1) {
                // LLVM knows only whole objects, which are no lower bound for a member.
                3 => zero(result),
                kind => {
                    let arguments = [
                        values[0],
                        boolean(kind == 2),
                        boolean(true),
                        boolean(intrinsic == Intrinsic::DynamicObjectSize),
                    ];
                    ir.intrinsic("llvm.objectsize", &[result, ir.pointer], &arguments)
                }
            },
            Intrinsic::Prefetch => {
                let [is_write, locality, is_data] =
                    [constant(1).min(1), constant(2).min(3), 1].map(|value| int(ir.i32, value));
                ir.generic_intrinsic("llvm.prefetch", &[values[0], is_write, locality, is_data])
            }
            Intrinsic::ClearCache => ir.intrinsic("llvm.clear_cache", &[], values),
            Intrinsic::ReturnAddress => at_level("llvm.returnaddress", &[]),
            Intrinsic::FrameAddress => at_level("llvm.frameaddress", &[ir.pointer]),
            Intrinsic::CallFrameAddress => ir.intrinsic("llvm.eh.dwarf.cfa", &[], &[zero(ir.i32)]),
            Intrinsic::CaughtException => self.caught_exception(),
            Intrinsic::ThreadPointer => ir.intrinsic("llvm.thread.pointer", &[ir.pointer], &[]),
            Intrinsic::SetJump => {
                // LLVM saves the resume address between the frame and stack pointers, which are ours to save.
                let pointer = self.module.target.pointer;
                ir.store(
                    ir.intrinsic("llvm.frameaddress", &[ir.pointer], &[zero(ir.i32)]),
                    values[0],
                    pointer.align,
                );
                let stack = ir.intrinsic("llvm.stacksave", &[ir.pointer], &[]);
                ir.store(stack, ir.part(values[0], 2 * u64::from(pointer.size)), pointer.align);
                if self.module.target.architecture == Architecture::Arm {
                    self.on_jump_buffer("str r6, [r0, #12]", values[0]);
                }
                let call = ir.intrinsic("llvm.eh.sjlj.setjmp", &[], values);
                unsafe {
                    LLVMAddCallSiteAttribute(call, crate::attributes::FUNCTION, ir.flag("returns_twice"))
                };
                counted(call)
            }
            Intrinsic::LongJump if self.module.target.architecture == Architecture::Arm => {
                self.on_jump_buffer(ARM_LONG_JUMP, values[0])
            }
            Intrinsic::LongJump => {
                // LLVM reloads the frame pointer first, so it must not see that the buffer lies in this frame.
                let align = self.module.target.pointer.align;
                let slot = ir.stack_slot(ir.pointer, align);
                ir.store(values[0], slot, align);
                let buffer = ir.load(ir.pointer, slot, align);
                unsafe { LLVMSetVolatile(buffer, 1) };
                ir.intrinsic("llvm.eh.sjlj.longjmp", &[], &[buffer])
            }
            Intrinsic::StaticChain => self.static_chain(),
            Intrinsic::Trampoline | Intrinsic::ApplyArguments | Intrinsic::Apply | Intrinsic::Return => {
                unreachable!("handled by `intrinsic`")
            }
            Intrinsic::Trap => ir.intrinsic("llvm.trap", &[], &[]),
            Intrinsic::DebugTrap => ir.intrinsic("llvm.debugtrap", &[], &[]),
            Intrinsic::Unreachable => std::ptr::null_mut(),
            Intrinsic::UnwindInit => ir.intrinsic("llvm.eh.unwind.init", &[], &[]),
        }
    }

    fn assume_bundle(&self, tag: &str, facts: &mut [Value]) {
        let ir = &self.ir;
        unsafe {
            let name = "llvm.assume";
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            let assume = LLVMGetIntrinsicDeclaration(ir.module, id, std::ptr::null_mut(), 0);
            let mut bundle = LLVMCreateOperandBundle(
                tag.as_ptr().cast(),
                tag.len(),
                facts.as_mut_ptr(),
                facts.len() as u32,
            );
            let ty = LLVMGlobalGetValueType(assume);
            LLVMBuildCallWithOperandBundles(
                ir.builder,
                ty,
                assume,
                &mut int(ir.i1, 1),
                1,
                &mut bundle,
                1,
                UNNAMED,
            );
            LLVMDisposeOperandBundle(bundle);
        }
    }

    /// Lane by lane; the optimiser makes one shuffle of it where the mask is constant.
    fn permute(&self, values: &[Value]) -> Value {
        let ir = &self.ir;
        let (&mask, sources) = values.split_last().expect("verified");
        let count = lane_count(mask);
        let choices =
            if let [left, right] = *sources { ir.shuffle(left, right, 0..2 * count) } else { sources[0] };
        (0..count).fold(undefined(type_of(sources[0])), |result, lane| {
            let lane = int(ir.i32, lane.into());
            let index = ir.int_cast(ir.lane(mask, lane), ir.i32, false);
            let index = ir.binary(Opcode::LLVMURem, index, int(ir.i32, lane_count(choices).into()));
            ir.with_lane(result, ir.lane(choices, index), lane)
        })
    }
}
