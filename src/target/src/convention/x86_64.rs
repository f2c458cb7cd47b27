//! The System V AMD64 psABI, section 3.2.3, and Microsoft's x64 convention.

use portico_base::with_stack;

use super::{
    Bank, Call, CallPlan, Class, Extension, Part, Passing, SavedBytes, ShapeId, ShapeKind, Types, VaArgPlan,
};
use crate::FloatFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Eightbyte {
    None,
    Integer,
    /// INTEGER, and known to be one pointer, which helps an optimiser.
    Pointer,
    /// SSE, with the widest format in it.
    Sse(FloatFormat),
    SseUp,
    X87,
    X87Up,
}

use Eightbyte::{Integer, Pointer, Sse, SseUp, X87, X87Up};

/// `None` is the class MEMORY.
type Classes = Option<Vec<Eightbyte>>;

fn merge(left: Eightbyte, right: Eightbyte) -> Option<Eightbyte> {
    Some(match (left, right) {
        _ if left == right => left,
        (Eightbyte::None, other) | (other, Eightbyte::None) => other,
        (Integer | Pointer, _) | (_, Integer | Pointer) => Integer,
        (X87 | X87Up, _) | (_, X87 | X87Up) => return None,
        (Sse(left), Sse(right)) => Sse(left.max(right)),
        _ => Sse(FloatFormat::Binary64),
    })
}

/// The classes of the eightbytes that a type at `offset` touches.
fn classify(types: Types, ty: ShapeId, offset: u64) -> Classes {
    let shape = types.of(ty);
    let words = (offset % 8 + shape.size).div_ceil(8) as usize;
    if shape.size > 64 {
        return None;
    }
    let aligned_to = |size: u64| offset.is_multiple_of(size).then_some(());
    let mut classes = vec![Eightbyte::None; words];
    match shape.kind {
        ShapeKind::Void => {}
        ShapeKind::Pointer => aligned_to(8).map(|()| classes.fill(Pointer))?,
        ShapeKind::Int { .. } => aligned_to(shape.align.into()).map(|()| classes.fill(Integer))?,
        ShapeKind::Float(format) => {
            aligned_to(shape.size)?;
            classes = match format {
                FloatFormat::X87Extended => vec![X87, X87Up],
                FloatFormat::Binary128 => vec![Sse(format), SseUp],
                _ => vec![Sse(format)],
            };
        }
        ShapeKind::Vector { element, count } => {
            aligned_to(shape.size)?;
            match types.of(element).kind {
                ShapeKind::Float(format) if count == 1 || format > FloatFormat::Binary64 => return None,
                ShapeKind::Int { bits: 128, .. } if count > 1 => return None,
                ShapeKind::Int { .. } if shape.size < 8 => classes.fill(Integer),
                lane => {
                    classes.fill(SseUp);
                    classes[0] =
                        Sse(if let ShapeKind::Float(format) = lane { format } else { FloatFormat::Binary64 });
                }
            }
        }
        // An array takes after its first element, even one of length zero that starts inside an eightbyte.
        ShapeKind::Complex(element) | ShapeKind::Array { element, .. } if words > 0 => {
            let first = with_stack(|| classify(types, element, offset))?;
            classes.iter_mut().zip(first.iter().cycle()).for_each(|(class, first)| *class = *first);
        }
        ShapeKind::Record { is_union, .. } if words > 0 => {
            for field in types.fields(ty).filter(|field| !field.is_flexible_array) {
                let start = offset % 8 + field.offset;
                let inner = match field.bits {
                    Some((_, 0)) if !is_union => continue,
                    Some((first, width)) if !is_union => {
                        vec![Integer; (start % 8 * 8 + u64::from(first + width)).div_ceil(64) as usize]
                    }
                    Some((_, width)) => {
                        let size = u64::from(width.max(8).next_power_of_two() / 8);
                        aligned_to(size)?;
                        vec![Integer; size.div_ceil(8) as usize]
                    }
                    None => with_stack(|| classify(types, field.ty, offset + field.offset))?,
                };
                for (class, inner) in classes.iter_mut().skip((start / 8) as usize).zip(inner) {
                    *class = merge(*class, inner)?;
                }
            }
        }
        ShapeKind::Complex(_) | ShapeKind::Array { .. } | ShapeKind::Record { .. } => {}
    }
    if words > 2 && !(matches!(classes[0], Sse(_)) && classes[1..].iter().all(|&class| class == SseUp)) {
        return None;
    }
    for index in 1..words {
        match (classes[index - 1], classes[index]) {
            (Sse(_) | SseUp, SseUp) | (X87, X87Up) => {}
            (_, SseUp) => classes[index] = Sse(FloatFormat::Binary64),
            (_, X87Up) => return None,
            _ => {}
        }
    }
    Some(classes)
}

/// Holds nothing but padding. GCC gives such a type registers if its class says so, but never memory.
fn is_empty(types: Types, ty: ShapeId) -> bool {
    with_stack(|| match types.of(ty).kind {
        ShapeKind::Record { .. } => types
            .fields(ty)
            .all(|field| (field.bits.is_some() && !field.is_named) || is_empty(types, field.ty)),
        ShapeKind::Array { element, count } => count == 0 || is_empty(types, element),
        _ => false,
    })
}

/// The registers that a value would take, if it can go in registers at all.
fn parts(types: Types, ty: ShapeId, is_named: bool) -> Option<Vec<Part>> {
    let size = types.of(ty).size as u32;
    let classes = classify(types, ty, 0)?;
    if size > 16 && !(is_named && types.target.has_feature(if size > 32 { "avx512f" } else { "avx" })) {
        return None;
    }
    let part = |(index, class): (usize, &Eightbyte)| {
        let offset = index as u32 * 8;
        let words = 1 + classes[index + 1..].iter().take_while(|&&class| class == SseUp).count() as u32;
        let size = (size - offset).min(words * 8).next_power_of_two();
        let class = match *class {
            Eightbyte::None | SseUp | X87Up => return None,
            Integer => Class::Int { size },
            Pointer => Class::Pointer,
            X87 => Class::Float(FloatFormat::X87Extended),
            Sse(format) if format.bits() >= size * 8 => {
                Class::Float(FloatFormat::min(format, widest_within(size)))
            }
            Sse(lane) => Class::Vector { lane, count: size * 8 / lane.bits() },
        };
        Some(Part { offset, class })
    };
    Some(classes.iter().enumerate().filter_map(part).collect())
}

fn widest_within(size: u32) -> FloatFormat {
    match size {
        ..4 => FloatFormat::Binary16,
        4..8 => FloatFormat::Binary32,
        8..16 => FloatFormat::Binary64,
        _ => FloatFormat::Binary128,
    }
}

fn is_x87(part: &Part) -> bool {
    part.class == Class::Float(FloatFormat::X87Extended)
}

fn is_general(part: &Part) -> bool {
    matches!(part.class, Class::Int { .. } | Class::Pointer)
}

/// Whether a back end needs no help with a type, in registers or on the stack.
fn is_plain(types: Types, ty: ShapeId) -> bool {
    let shape = types.of(ty);
    match shape.kind {
        ShapeKind::Int { bits, .. } => bits <= 64,
        ShapeKind::Pointer | ShapeKind::Float(_) => true,
        ShapeKind::Vector { count, .. } => shape.size == 16 && count > 1,
        _ => false,
    }
}

fn in_registers(parts: Vec<Part>) -> Passing {
    if parts.is_empty() { Passing::Ignored } else { Passing::Parts(parts) }
}

fn plan_result(types: Types, ty: ShapeId) -> Passing {
    let shape = types.of(ty);
    if is_plain(types, ty) {
        return shape.direct(32);
    }
    if let ShapeKind::Complex(part) = shape.kind
        && let ShapeKind::Float(format @ FloatFormat::X87Extended) = types.of(part).kind
    {
        return Passing::Parts([0, 16].map(|offset| Part { offset, class: Class::Float(format) }).into());
    }
    match parts(types, ty, true) {
        _ if is_empty(types, ty) => Passing::Ignored,
        Some(parts) => in_registers(parts),
        None => Passing::Reference,
    }
}

pub(super) fn plan(call: &Call) -> CallPlan {
    let types = call.types;
    let result = plan_result(types, call.result);
    let mut free_general: usize = if result == Passing::Reference { 5 } else { 6 };
    let mut free_sse: usize = 8;
    let pass = |(ty, is_named)| {
        let shape = types.of(ty);
        let parts = parts(types, ty, is_named).filter(|parts| !parts.iter().any(is_x87)).filter(|parts| {
            let general = parts.iter().filter(|part| is_general(part)).count();
            let left = free_general.checked_sub(general).zip(free_sse.checked_sub(parts.len() - general));
            left.map(|left| (free_general, free_sse) = left).is_some()
        });
        match parts {
            _ if is_plain(types, ty) => shape.direct(32),
            Some(parts) => in_registers(parts),
            None if is_empty(types, ty) => Passing::Ignored,
            None => Passing::Stack { align: shape.align.max(8) },
        }
    };
    let arguments = call.named_arguments().map(pass).collect();
    CallPlan::new(result, arguments)
}

pub(super) fn plan_va_arg(types: Types, ty: ShapeId) -> VaArgPlan {
    let shape = types.of(ty);
    let size = if is_empty(types, ty) { 0 } else { shape.size };
    let mut plan = VaArgPlan::on_stack(8, size, if size == 0 { 8 } else { shape.align.max(8) }, 8);
    let Some(parts) = parts(types, ty, false).filter(|parts| !parts.iter().any(is_x87)) else { return plan };
    for (general, counter_field, register_size, limit) in [(true, 0, 8, 48), (false, 4, 16, 176)] {
        let copy = |(index, part): (usize, &Part)| {
            let size =
                (shape.size as u32 - part.offset).min(if parts.len() == 1 { register_size } else { 8 });
            SavedBytes { from: index as u32 * register_size, to: part.offset, size }
        };
        let copies: Vec<_> =
            parts.iter().filter(|part| is_general(part) == general).enumerate().map(copy).collect();
        if !copies.is_empty() {
            let take = (copies.len() as u32 * register_size) as i32;
            plan.banks.push(Bank {
                counter_field,
                counter_size: 4,
                round_to: 1,
                take,
                limit,
                closes: false,
                area_field: 16,
                scale: 1,
                copies,
            });
        }
    }
    plan
}

pub(super) fn plan_microsoft(call: &Call) -> CallPlan {
    let mut plan = call.plan_each(|shape, is_result| match (shape.kind, shape.size) {
        (ShapeKind::Void, _) => Passing::Ignored,
        (ShapeKind::Float(FloatFormat::Binary16), _) => shape.as_one_integer(),
        (ShapeKind::Int { bits: 1, .. }, _) => Passing::Direct(Extension::Zero),
        (_, 1 | 2 | 4 | 8) if shape.is_scalar() => Passing::Direct(Extension::None),
        (_, 1 | 2 | 4 | 8) => shape.as_one_integer(),
        (ShapeKind::Int { .. } | ShapeKind::Vector { .. }, 16) if is_result => Passing::Parts(vec![Part {
            offset: 0,
            class: Class::Vector { lane: FloatFormat::Binary64, count: 2 },
        }]),
        _ => Passing::Reference,
    });
    if plan.result == Passing::Reference && is_empty(call.types, call.result) {
        plan.result = Passing::Ignored;
    }
    let registers = if plan.result == Passing::Reference { 3 } else { 4 };
    for (passing, &ty) in plan.arguments.iter_mut().zip(call.arguments).skip(registers) {
        if *passing != Passing::Reference && is_empty(call.types, ty) {
            *passing = Passing::Ignored;
        }
    }
    plan
}
