//! The builtins that only move lanes about, as their constant operand says.

use crate::ir::*;

/// The bytes in the blocks within which most instructions work.
const BLOCK: u32 = 16;

/// `None` for any other builtin.
pub fn shuffle(ir: &Ir, name: &str, values: &[Value]) -> Option<Value> {
    let (&control, vectors) = values.split_last().filter(|_| values.len() > 1)?;
    let control = known_int(control)? as u32;
    let (left, right) = (vectors[0], vectors[vectors.len() - 1]);
    let field = |index: u32, bits: u32| control >> (index * bits) & ((1 << bits) - 1);
    let by_lane = |pick: &dyn Fn(u32, u32) -> u32| {
        let count = lane_count(left);
        Some(ir.shuffle(left, right, (0..count).map(|lane| pick(lane, count))))
    };
    let of_four = |lane: u32| lane / 4 * 4 + field(lane % 4, 2);
    let of_two = |lane: u32| lane / 2 * 2 + field(lane, 1);
    let bytes = (control / 8).min(2 * BLOCK);
    match name.trim_end_matches("128").trim_end_matches("256") {
        "blendps" | "blendpd" | "pblendw" | "pblendd" => {
            by_lane(&|lane, count| lane + count * field(lane % 8, 1))
        }
        "vpermilps" | "pshufd" | "permdi" | "permdf" => by_lane(&|lane, _| of_four(lane)),
        "pshuflw" => by_lane(&|lane, _| if lane % 8 < 4 { of_four(lane) } else { lane }),
        "pshufhw" => by_lane(&|lane, _| if lane % 8 < 4 { lane } else { of_four(lane) }),
        "vpermilpd" => by_lane(&|lane, _| of_two(lane)),
        "shufps" => by_lane(&|lane, count| of_four(lane) + count * (lane / 2 % 2)),
        "shufpd" => by_lane(&|lane, count| of_two(lane) + count * (lane % 2)),
        "palignr" => Some(window(ir, right, left, bytes)),
        "psrldqi" => Some(window(ir, left, zero(type_of(left)), bytes)),
        "pslldqi" => Some(window(ir, zero(type_of(left)), left, BLOCK.saturating_sub(bytes))),
        "vextractf128_ps" | "vextractf128_pd" | "vextractf128_si" | "extract128i" => {
            Some(half(ir, left, control))
        }
        "vinsertf128_ps" | "vinsertf128_pd" | "vinsertf128_si" | "insert128i" => Some(match control {
            0 => join(ir, right, half(ir, left, 1)),
            _ => join(ir, half(ir, left, 0), right),
        }),
        "vperm2f128_ps" | "vperm2f128_pd" | "vperm2f128_si" | "permti" => {
            let [low, high] = [field(0, 4), field(1, 4)].map(|choice| match choice {
                8.. => half(ir, zero(type_of(left)), 0),
                _ => half(ir, if choice & 2 == 0 { left } else { right }, choice & 1),
            });
            Some(join(ir, low, high))
        }
        _ => None,
    }
}

fn half(ir: &Ir, vector: Value, which: u32) -> Value {
    let count = lane_count(vector) / 2;
    ir.shuffle(vector, vector, which * count..(which + 1) * count)
}

fn join(ir: &Ir, low: Value, high: Value) -> Value {
    ir.shuffle(low, high, 0..2 * lane_count(low))
}

/// In each block: the bytes from `start` on of `low`, then `high`, then zeros. The lanes have 8 bytes.
fn window(ir: &Ir, low: Value, high: Value, start: u32) -> Value {
    if start > BLOCK {
        return window(ir, high, zero(type_of(high)), start - BLOCK);
    }
    let count = lane_count(low) * 8;
    let [low_bytes, high_bytes] = [low, high].map(|vector| ir.bitcast(vector, vector_type(ir.i8, count)));
    let pick = |byte: u32| byte + start + if byte % BLOCK + start < BLOCK { 0 } else { count - BLOCK };
    ir.bitcast(ir.shuffle(low_bytes, high_bytes, (0..count).map(pick)), type_of(low))
}
