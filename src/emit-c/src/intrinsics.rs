//! Intrinsics, as GNU C's builtins where the dialect has them.

use portico_lowered::*;
use portico_target::{Architecture, FloatFormat, IntKind};

use crate::Emitter;
use crate::types::{Integer, int_name};
use crate::value::{Timing, Value};

fn builtin(name: &str, arguments: &[Value]) -> Value {
    Value::stable(format!("__builtin_{name}")).call(arguments)
}

fn pure_builtin(name: &str, arguments: &[Value]) -> Value {
    Value::function(&format!("__builtin_{name}"), arguments)
}

impl Emitter<'_> {
    /// The bits of an integer, in an unsigned type that C does not promote.
    pub fn bits_of(&mut self, value: &Value, ty: TypeId) -> Value {
        let integer = self.integer(ty);
        let bits =
            self.wrapped(value, Integer { kind: integer.kind.to_unsigned(), is_signed: false, ..integer });
        bits.cast(int_name(self.computing_kind(ty)))
    }

    fn count_bits(&mut self, which: Intrinsic, value: &Value, ty: TypeId) -> Value {
        let (bits, width) = (self.bits_of(value, ty), self.integer(ty).bits);
        if self.is_c89() || width > 64 {
            return self.count_bits_in_a_loop(which, &bits, ty);
        }
        let kind =
            if width <= self.module.target.int_bits(IntKind::Int) { IntKind::Int } else { IntKind::LongLong };
        let count = |name: &str| {
            pure_builtin(
                &format!("{name}{}", if kind == IntKind::Int { "" } else { "ll" }),
                std::slice::from_ref(&bits),
            )
        };
        match which {
            Intrinsic::CountLeadingZeros => count("clz").with("-", self.module.target.int_bits(kind) - width),
            Intrinsic::CountTrailingZeros => count("ctz"),
            _ => count("popcount"),
        }
    }

    fn math(&mut self, name: &'static str, ty: TypeId, operands: Vec<(Value, TypeId)>) -> Value {
        self.each_lane(ty, operands, |this, ty, operands| {
            let TypeKind::Float(format) = this.module[ty].kind else { unreachable!("it is floating") };
            if this.is_c89() {
                return this.library_math(name, ty, &operands);
            }
            // Half precision has no library, and double holds its results exactly enough.
            let suffix = match this.float_name(format) {
                "float" => "f",
                "long double" => "l",
                "_Float128" => "f128",
                _ => "",
            };
            let result = pure_builtin(&format!("{name}{suffix}"), &operands);
            if format == FloatFormat::Binary16 { result.cast("_Float16") } else { result }
        })
    }

    fn classify(&mut self, which: Intrinsic, value: Value, ty: TypeId) -> Value {
        let name = match which {
            _ if self.is_c89() => return self.classify_by_bits(which, &value, ty),
            Intrinsic::SignBit => "signbit",
            Intrinsic::IsNan => "isnan",
            Intrinsic::IsInfinite => "isinf",
            Intrinsic::IsFinite => "isfinite",
            Intrinsic::IsNormal => "isnormal",
            _ => return pure_builtin("fpclassify", &[Value::stable("0, 0, 0, 1, 0"), value]),
        };
        pure_builtin(name, &[value]).with("!=", 0)
    }

    fn allocate(&mut self, size: &Value, align: u64) -> Value {
        let (size, word) = (size.cast(self.address_integer(false)), self.address_integer(false));
        let slack =
            if align > self.module.target.biggest_align.into() || self.is_c89() { align - 1 } else { 0 };
        let size = if slack == 0 { size } else { size.with("+", slack) };
        // GCC takes `__builtin_alloca_with_align` to end with its block.
        let start = if self.is_c89() { self.allocate_on_heap(size) } else { builtin("alloca", &[size]) };
        if slack == 0 {
            start
        } else {
            start.cast(word).with("+", slack).with("/", align).with("*", align).cast("void *")
        }
    }

    fn argument_list(&mut self, address: &Value) -> Value {
        self.file.headers.extend(self.is_c89().then_some("stdarg.h"));
        address.cast(if self.is_c89() { "va_list *" } else { "__builtin_va_list *" }).prefixed("*")
    }

    fn argument_macro(&self, name: &str, arguments: &[Value]) -> Value {
        if self.is_c89() { Value::stable(name).call(arguments) } else { builtin(name, arguments) }
    }

    pub fn variable_argument(&mut self, list: ExprId, ty: TypeId) -> Value {
        let module = self.module;
        if self.is_padded(ty) && module.target.architecture == Architecture::X86_64 && module[ty].size <= 16
            || self.is_c89() && module[ty].size == 0
        {
            self.refuse("'va_arg' of a small structure that is empty or has members without a C form");
        }
        let address = self.pinned(list);
        let arguments = [self.argument_list(&address), Value::stable(self.type_name(ty))];
        self.copy(&self.argument_macro("va_arg", &arguments), ty)
    }

    /// Those that only a compiler can give. `None` for any other.
    fn compiler_builtin(&mut self, which: Intrinsic, operands: &[Value]) -> Option<Value> {
        let name = match which {
            Intrinsic::Permute => "shuffle",
            Intrinsic::ClearCache => "__clear_cache",
            Intrinsic::ReturnAddress => "return_address",
            Intrinsic::FrameAddress => "frame_address",
            Intrinsic::ThreadPointer => "thread_pointer",
            Intrinsic::CallFrameAddress => "dwarf_cfa",
            Intrinsic::SetJump => "setjmp",
            Intrinsic::LongJump => "longjmp",
            Intrinsic::UnwindInit => "unwind_init",
            Intrinsic::ApplyArguments => "apply_args",
            Intrinsic::Apply => "apply",
            Intrinsic::Return => "return",
            _ => return None,
        };
        self.require_gnu(&format!("'__builtin_{name}'"));
        let extra = (which == Intrinsic::LongJump).then(|| Value::stable("1"));
        Some(builtin(name, &[operands, extra.as_slice()].concat()))
    }

    /// Those that only help an optimiser, or ask it something. `None` for any other.
    fn hint(&mut self, which: Intrinsic, operands: &[Value], ty: TypeId) -> Option<Value> {
        let (is_c89, nothing) = (self.is_c89(), Value::default());
        Some(match which {
            Intrinsic::Expect if is_c89 || self.module[ty].size > self.module.target.long.size.into() => {
                operands[0].clone()
            }
            Intrinsic::Expect => pure_builtin("expect", operands).cast(&self.type_name(ty)),
            Intrinsic::Assume | Intrinsic::Prefetch | Intrinsic::Unreachable if is_c89 => nothing,
            Intrinsic::Assume => {
                self.line(format!("if ({}) __builtin_unreachable();", operands[0].prefixed("!")));
                nothing
            }
            Intrinsic::Prefetch => builtin("prefetch", operands),
            Intrinsic::Unreachable => builtin("unreachable", operands),
            Intrinsic::AssumeAligned if is_c89 => operands[0].clone(),
            Intrinsic::AssumeAligned => pure_builtin("assume_aligned", operands),
            Intrinsic::IsConstant if is_c89 => Value::stable("0"),
            Intrinsic::IsConstant => pure_builtin("constant_p", operands),
            // The answers for "unknown".
            Intrinsic::ObjectSize | Intrinsic::DynamicObjectSize if is_c89 => {
                operands[1].with("&", 2).choose(&self.constant(ty, 0), &self.constant(ty, u128::MAX))
            }
            Intrinsic::ObjectSize => pure_builtin("object_size", operands),
            Intrinsic::DynamicObjectSize => pure_builtin("dynamic_object_size", operands),
            _ => return None,
        })
    }

    pub fn intrinsic(&mut self, which: Intrinsic, ids: &[ExprId], ty: TypeId) -> Value {
        use Intrinsic::*;
        let (module, operands) = (self.module, self.values(ids));
        if let Some(result) =
            self.hint(which, &operands, ty).or_else(|| self.compiler_builtin(which, &operands))
        {
            return result;
        }
        let typed: Vec<_> = operands.iter().cloned().zip(ids.iter().map(|&id| module[id].ty)).collect();
        let is_floating = matches!(module.lane_kind(ty), TypeKind::Float(_));
        match which {
            CountLeadingZeros | CountTrailingZeros | CountOnes => {
                let (count, integer) = (self.count_bits(which, &operands[0], typed[0].1), self.integer(ty));
                self.wrapped(&count, integer)
            }
            ByteSwap
                if !self.is_c89()
                    && let Integer { bits: bits @ (16 | 32 | 64), kind, .. } = self.integer(ty) =>
            {
                pure_builtin(&format!("bswap{bits}"), &operands).cast(int_name(kind))
            }
            ByteSwap => self.reverse_in_a_loop(&operands[0], ty, 8),
            BitReverse => self.reverse_in_a_loop(&operands[0], ty, 1),
            Abs if is_floating => self.math("fabs", ty, typed),
            Min if is_floating => self.math("fmin", ty, typed),
            Max if is_floating => self.math("fmax", ty, typed),
            Abs | Min | Max => {
                let pinned = typed.into_iter().map(|(value, ty)| (self.pin(value, ty), ty)).collect();
                self.each_lane(ty, pinned, |this, ty, it| match which {
                    Abs => it[0].with("<", 0).choose(&this.negate(&it[0], ty), &it[0]),
                    _ => it[0].infix(if which == Min { "<" } else { ">" }, &it[1]).choose(&it[0], &it[1]),
                })
            }
            CopySign => self.math("copysign", ty, typed),
            Sqrt => self.math("sqrt", ty, typed),
            Fma => self.math("fma", ty, typed),
            Floor => self.math("floor", ty, typed),
            Ceil => self.math("ceil", ty, typed),
            Trunc => self.math("trunc", ty, typed),
            Round => self.math("round", ty, typed),
            Rint => self.math("rint", ty, typed),
            NearbyInt => self.math("nearbyint", ty, typed),
            SignBit | IsNan | IsInfinite | IsFinite | IsNormal | IsSubnormal => {
                self.classify(which, operands[0].clone(), typed[0].1)
            }
            Select => self.each_lane(ty, typed, |_, _, it| it[0].choose(&it[1], &it[2])),
            // GCC's `memcpy` also allows the two to be the same.
            MemCopy if !self.is_c89() => builtin("memcpy", &operands),
            MemCopy | MemMove => self.move_bytes(&operands[0], &operands[1], &operands[2]),
            MemSet => self.fill_bytes(&operands[0], &operands[1], &operands[2]),
            Alloca => {
                let ExprKind::Constant(align) = module[ids[1]].kind else {
                    unreachable!("the alignment is constant")
                };
                self.allocate(&operands[0], align)
            }
            StackSave => self
                .frame
                .allocations
                .clone()
                .map_or_else(|| builtin("stack_save", &[]), |list| Value::stable(list).timed(Timing::Reads)),
            StackRestore if self.is_c89() => self.release_allocations(&operands[0]),
            StackRestore => builtin("stack_restore", &operands),
            VaStart => {
                let last = self.frame.last_parameter.clone();
                if last.is_none() {
                    self.refuse("'va_start' in a function without a named parameter");
                }
                let arguments = [self.argument_list(&operands[0]), Value::stable(last.unwrap_or_default())];
                self.argument_macro("va_start", &arguments)
            }
            VaEnd => {
                let list = self.argument_list(&operands[0]);
                self.argument_macro("va_end", &[list])
            }
            VaCopy => {
                let lists = [self.argument_list(&operands[0]), self.argument_list(&operands[1])];
                if self.is_c89() {
                    self.move_bytes(&operands[0], &operands[1], &Value::stable("sizeof(va_list)"))
                } else {
                    builtin("va_copy", &lists)
                }
            }
            CaughtException => self.caught_exception(),
            Trampoline | StaticChain => {
                self.refuse("the address of a nested function that uses its surroundings");
                Value::stable("0")
            }
            Trap if self.is_c89() => self.library_function("abort", "void", "void").call(&[]),
            Trap => builtin("trap", &[]),
            _ => {
                self.refuse("'__builtin_debugtrap'");
                Value::default()
            }
        }
    }

    pub fn target_builtin(&mut self, index: u32, ids: &[ExprId], ty: TypeId) -> Value {
        let (module, builtin) = (self.module, self.module.target.builtins()[index as usize]);
        self.require_gnu(&format!("'{}'", builtin.name));
        // GCC tells `char` from `signed char`, and `long` from `long long`, in the lanes of its own builtins.
        let as_declared = |((value, &id), declared): ((Value, &ExprId), &str)| match declared.split_once('x')
        {
            Some((_, lane)) if !lane.ends_with('*') => value.cast(&format!(
                "{} __attribute__((vector_size({})))",
                lane.replace("llong", "long long"),
                module[module[id].ty].size
            )),
            _ => value,
        };
        let arguments: Vec<_> = self
            .values(ids)
            .into_iter()
            .zip(ids)
            .zip(builtin.signature.split(' ').skip(1))
            .map(as_declared)
            .collect();
        let call = Value::stable(builtin.name).call(&arguments);
        if module[ty].kind == TypeKind::Void { call } else { call.cast(&self.type_name(ty)) }
    }
}
