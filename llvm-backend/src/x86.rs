//! GCC's `__builtin_ia32_*` functions.

use portico_lowered::{ExprId, TypeId, TypeKind};

use crate::generator::Generator;
use crate::ir::*;

/// The predicates of `cmpps` and its kin, in the order of their encoding.
const PREDICATES: [&str; 8] = ["eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"];

/// The name, after `llvm.x86.`, of the intrinsic that takes the same operands as a builtin.
fn same_in_llvm(name: &str, feature: &str) -> String {
    let dotted = |name: &str, suffix: usize| {
        format!("{}.{}", &name[..name.len() - suffix], &name[name.len() - suffix..])
    };
    let stem = name.trim_end_matches("128");
    let tail = match name {
        "rdtsc" => return name.into(),
        "pause" => return "sse2.pause".into(),
        "pmaddwd128" | "psadbw128" => dotted(stem, 2),
        "pavgb128" | "pavgw128" | "pmulhw128" | "pmulhuw128" => dotted(stem, 1),
        "maskmovdqu" => dotted(name, 3),
        _ if name.starts_with("pack") || name == "pmovmskb128" => dotted(name, 3),
        // `psllwi128` is `pslli.w`.
        _ if name.starts_with("ps") => format!("{}{}.{}", &stem[..4], &stem[5..], &stem[4..5]),
        _ if let Some((kind, predicate)) = name.split_once("comi") => match predicate.strip_prefix("sd") {
            Some(predicate) => format!("{kind}comi{predicate}.sd"),
            None => format!("{kind}comi{predicate}.ss"),
        },
        _ if ["min", "max", "rcp", "rsqrt", "movmsk"].iter().any(|prefix| name.starts_with(prefix)) => {
            dotted(name, 2)
        }
        _ => name.into(),
    };
    format!("{feature}.{tail}")
}

impl Generator<'_> {
    pub fn target_builtin(&mut self, index: u32, operands: &[ExprId], ty: TypeId) -> Value {
        let builtin = self.module.target.builtins()[index as usize];
        let values: Vec<_> = operands.iter().map(|&operand| self.value(operand)).collect();
        let needs_64_bits = builtin.name.ends_with("i64") && self.module.target.pointer_bits() < 64;
        if needs_64_bits || !self.target().has_feature(builtin.feature) {
            let feature = if needs_64_bits { "64" } else { builtin.feature };
            self.error(format!("'{}' needs '-m{feature}'", builtin.name), None);
            return if self.module[ty].kind == TypeKind::Void {
                std::ptr::null_mut()
            } else {
                undefined(self.value_type(ty))
            };
        }
        self.x86_builtin(
            builtin.name.trim_start_matches("__builtin_ia32_"),
            builtin.feature,
            &values,
            self.value_type(ty),
        )
    }

    fn x86_builtin(&self, name: &str, feature: &str, values: &[Value], result: Type) -> Value {
        let ir = &self.ir;
        let generic = |name| ir.generic_intrinsic(name, values);
        match name {
            "sqrtps" | "sqrtpd" => generic("llvm.sqrt"),
            "sqrtss" | "sqrtsd" => {
                let root = ir.generic_intrinsic("llvm.sqrt", &[ir.lane(values[0], zero(ir.i32))]);
                ir.with_lane(values[0], root, zero(ir.i32))
            }
            "paddsb128" | "paddsw128" => generic("llvm.sadd.sat"),
            "paddusb128" | "paddusw128" => generic("llvm.uadd.sat"),
            "psubsb128" | "psubsw128" => generic("llvm.ssub.sat"),
            "psubusb128" | "psubusw128" => generic("llvm.usub.sat"),
            "pmaxub128" => generic("llvm.umax"),
            "pminub128" => generic("llvm.umin"),
            "pmaxsw128" => generic("llvm.smax"),
            "pminsw128" => generic("llvm.smin"),
            "pmuludq128" => {
                let low_half =
                    |value| ir.and(ir.bitcast(value, result), ir.splat(int(ir.i64, u32::MAX.into()), 2));
                ir.multiply(low_half(values[0]), low_half(values[1]))
            }
            "pslldqi128" | "psrldqi128" => {
                let bytes = ir.bitcast(values[0], vector_type(ir.i8, 16));
                let (zeros, count) =
                    (zero(type_of(bytes)), (known_int(values[1]).expect("a constant") / 8).min(16) as u32);
                let shifted = match name {
                    "pslldqi128" => ir.shuffle(zeros, bytes, 16 - count..32 - count),
                    _ => ir.shuffle(bytes, zeros, count..16 + count),
                };
                ir.bitcast(shifted, result)
            }
            "movntps" | "movntpd" | "movntdq" | "movnti" | "movnti64" => {
                let store = ir.store(values[1], values[0], if name.starts_with("movnti") { 1 } else { 16 });
                ir.attach(store, "nontemporal", ir.node(&[ir.number(ir.i32, 1)]));
                store
            }
            "stmxcsr" => {
                let slot = ir.stack_slot(ir.i32, 4);
                ir.intrinsic("llvm.x86.sse.stmxcsr", &[], &[slot]);
                ir.load(ir.i32, slot, 4)
            }
            "ldmxcsr" => {
                let slot = ir.stack_slot(ir.i32, 4);
                ir.store(values[0], slot, 4);
                ir.intrinsic("llvm.x86.sse.ldmxcsr", &[], &[slot])
            }
            _ if let Some(rest) = name.strip_prefix("cmp") => {
                let (predicate, kind) = rest.split_at(rest.len() - 2);
                let code =
                    PREDICATES.iter().position(|&known| known == predicate).expect("a row of the table");
                ir.intrinsic(
                    &format!("llvm.x86.{feature}.cmp.{kind}"),
                    &[],
                    &[values[0], values[1], int(ir.i8, code as u64)],
                )
            }
            _ => ir.intrinsic(&format!("llvm.x86.{}", same_in_llvm(name, feature)), &[], values),
        }
    }
}
