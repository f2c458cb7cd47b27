//! GCC's `__builtin_ia32_*` functions.

mod names;
mod shuffles;

use inkwell::llvm_sys::LLVMTypeKind as Kind;
use portico_lowered::{ExprId, TypeId};
use portico_target::FloatFormat;

use crate::generator::Generator;
use crate::ir::*;

/// The predicates of `cmpps` and its kin, in the order of their encoding.
const PREDICATES: [&str; 8] = ["eq", "lt", "le", "unord", "neq", "nlt", "nle", "ord"];

impl Generator<'_> {
    /// Lowering has checked that the function's target has it.
    pub fn target_builtin(&mut self, index: u32, operands: &[ExprId], ty: TypeId) -> Value {
        let name = self.module.target.builtins()[index as usize].name.trim_start_matches("__builtin_ia32_");
        let values: Vec<_> = operands.iter().map(|&operand| self.value(operand)).collect();
        let (ir, result) = (&self.ir, self.value_type(ty));
        let value = shuffles::shuffle(ir, name, &values)
            .or_else(|| arithmetic(ir, name, &values, result))
            .or_else(|| through_memory(ir, name, &values, result))
            .unwrap_or_else(|| match name.strip_prefix("cmp").and_then(named_predicate) {
                Some((code, kind)) => {
                    own_intrinsic(ir, &format!("cmp{kind}"), &[values[0], values[1], int(ir.i8, code)])
                }
                None => own_intrinsic(ir, name, &values),
            });
        if result == ir.void { value } else { ir.bitcast(value, result) }
    }
}

/// The code and the rest of a name such as `nltps`.
fn named_predicate(name: &str) -> Option<(u64, &str)> {
    (0..).zip(PREDICATES).find_map(|(code, predicate)| Some((code, name.strip_prefix(predicate)?)))
}

/// What LLVM spells with operations that every target has.
fn arithmetic(ir: &Ir, name: &str, values: &[Value], result: Type) -> Option<Value> {
    let generic = |name| ir.generic_intrinsic(name, values);
    let in_first_lane = |name| {
        let lanes: Vec<_> = values.iter().map(|&vector| ir.lane(vector, zero(ir.i32))).collect();
        ir.with_lane(values[0], ir.generic_intrinsic(name, &lanes), zero(ir.i32))
    };
    let multiply_even_lanes = |extend| {
        let half = ir.splat(int(ir.i64, 32), lane_count(values[0]) / 2);
        let low =
            |value| ir.binary(extend, ir.binary(Opcode::LLVMShl, ir.bitcast(value, result), half), half);
        ir.multiply(low(values[0]), low(values[1]))
    };
    Some(match name.trim_end_matches("128").trim_end_matches("256") {
        "sqrtps" | "sqrtpd" => generic("llvm.sqrt"),
        "sqrtss" | "sqrtsd" => in_first_lane("llvm.sqrt"),
        "vfmaddps" | "vfmaddpd" => generic("llvm.fma"),
        "vfmaddss3" | "vfmaddsd3" => in_first_lane("llvm.fma"),
        "paddsb" | "paddsw" => generic("llvm.sadd.sat"),
        "paddusb" | "paddusw" => generic("llvm.uadd.sat"),
        "psubsb" | "psubsw" => generic("llvm.ssub.sat"),
        "psubusb" | "psubusw" => generic("llvm.usub.sat"),
        "pmaxub" | "pmaxuw" | "pmaxud" => generic("llvm.umax"),
        "pminub" | "pminuw" | "pminud" => generic("llvm.umin"),
        "pmaxsb" | "pmaxsw" | "pmaxsd" => generic("llvm.smax"),
        "pminsb" | "pminsw" | "pminsd" => generic("llvm.smin"),
        "pabsb" | "pabsw" | "pabsd" => ir.generic_intrinsic("llvm.abs", &[values[0], zero(ir.i1)]),
        "pmuludq" => multiply_even_lanes(Opcode::LLVMLShr),
        "pmuldq" => multiply_even_lanes(Opcode::LLVMAShr),
        "vcvtph2ps" => {
            let count = lane_count(undefined(result));
            let halves = vector_type(ir.float_type(FloatFormat::Binary16), count);
            ir.float_cast(ir.bitcast(ir.shuffle(values[0], values[0], 0..count), halves), result)
        }
        _ => return None,
    })
}

/// Those that read or write memory where LLVM's form does not, or the other way round.
fn through_memory(ir: &Ir, name: &str, values: &[Value], result: Type) -> Option<Value> {
    let uncached = |access| {
        ir.attach(access, "nontemporal", ir.node(&[ir.number(ir.i32, 1)]));
        access
    };
    // LLVM gives a pair, of which one is stored through the last operand.
    let storing = |stored: u32| {
        let pair = own_intrinsic(ir, name, &values[..values.len() - 1]);
        ir.store(ir.extract(pair, stored), values[values.len() - 1], 1);
        ir.extract(pair, 1 - stored)
    };
    let align = if name.ends_with("256") { 32 } else { 16 };
    Some(match name.trim_end_matches("256") {
        "movnti" | "movnti64" => uncached(ir.store(values[1], values[0], 1)),
        "movntps" | "movntpd" | "movntdq" => uncached(ir.store(values[1], values[0], align)),
        "movntdqa" => uncached(ir.load(result, values[0], align)),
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
        "rdtscp" | "addcarryx_u32" | "addcarryx_u64" | "sbb_u32" | "sbb_u64" => storing(1),
        _ if name.ends_with("_step") => storing(0),
        _ => return None,
    })
}

/// Calls LLVM's intrinsic for a builtin. It may take lanes of another size, a narrower constant, or a last
/// operand of 64 bits as two halves.
fn own_intrinsic(ir: &Ir, builtin: &str, values: &[Value]) -> Value {
    let name =
        names::intrinsic_for(builtin).unwrap_or_else(|| panic!("no intrinsic is listed for {builtin}"));
    let callee = ir.intrinsic_declaration(&name, &[]);
    let mut values = values.to_vec();
    // SAFETY: the callee is a function of this module.
    let parameter = |index: usize| unsafe { type_of(LLVMGetParam(callee, index as u32)) };
    if unsafe { LLVMCountParams(callee) } as usize > values.len() {
        let last = values.len() - 1;
        values.insert(last, ir.shift(Opcode::LLVMLShr, values[last], 32));
    }
    for (index, value) in values.iter_mut().enumerate() {
        *value = match unsafe { LLVMGetTypeKind(parameter(index)) } {
            Kind::LLVMIntegerTypeKind => ir.int_cast(*value, parameter(index), false),
            _ => ir.bitcast(*value, parameter(index)),
        };
    }
    ir.call(unsafe { LLVMGlobalGetValueType(callee) }, callee, &values)
}
