//! How the arguments and the result of a call travel.

use portico_il::*;
use portico_target::convention::{
    CallingConvention, Class, Extension, FieldShape, Passing, Shape, ShapeId, ShapeKind, Shapes,
};

use super::types::{PorticoType, constant_size};
use crate::boundary::{Outcome, PorticoStatus, array_argument};
use crate::unit::{PorticoUnit, ask};

/// The way that one value travels.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum PorticoPassingKind {
    /// It takes no room.
    Ignored = 0,
    /// A scalar or vector, as itself.
    Direct = 1,
    /// An integer, widened to fill its register or slot.
    SignExtended = 2,
    ZeroExtended = 3,
    /// Its bytes, as `pieces`, each of which travels like a scalar.
    Pieces = 4,
    /// Its bytes, as `pieces` that are all in consecutive registers or else all on the stack at `alignment`,
    /// unless the convention splits them between the two.
    Block = 5,
    /// A copy among the arguments on the stack, at `alignment`.
    Stack = 6,
    /// The address of a copy that the caller owns; for a result, of room that the caller provides.
    Reference = 7,
}

/// What a register holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PorticoPieceKind {
    Integer = 0,
    Pointer = 1,
    Float = 2,
}

/// A part of an object that travels by itself. What it covers past the object's end is undefined.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PorticoPiece {
    pub kind: PorticoPieceKind,
    pub offset: u32,
    /// Of one lane, without padding.
    pub bits: u32,
    /// More than 1 for a vector.
    pub lanes: u32,
}

/// How an argument or a result travels.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoPassing {
    pub kind: PorticoPassingKind,
    pub alignment: u32,
    pub piece_count: usize,
    /// They belong to the unit.
    pub pieces: *const PorticoPiece,
}

struct IlShapes<'a>(&'a Unit);

impl IlShapes<'_> {
    fn type_of(&self, shape: ShapeId) -> TypeId {
        self.0.types.id_from_bits(shape).expect("shapes are types")
    }

    fn id(&self, ty: TypeId) -> ShapeId {
        self.0.types.canonical_unqualified(ty).bits()
    }

    /// A transparent union travels as its first member.
    fn argument(&self, ty: TypeId) -> Outcome<ShapeId> {
        let il = self.0;
        constant_size(il, ty)
            .filter(|_| !il.types.kind(ty).is_array())
            .ok_or(PorticoStatus::NotApplicable)?;
        if let TypeKind::Record(id) = il.types.kind(ty)
            && il[id].properties.has(Traits::TRANSPARENT_UNION)
            && let Some(&first) = il[il[id].fields].first()
            && !il.types.kind(il[first].ty).is_array()
        {
            return Ok(self.id(il[first].ty));
        }
        Ok(self.id(ty))
    }
}

impl Shapes for IlShapes<'_> {
    fn shape(&self, shape: ShapeId) -> Shape {
        let (il, ty) = (self.0, self.type_of(shape));
        let kind = match il.types.kind(ty) {
            TypeKind::Pointer(_) | TypeKind::NullPtr => ShapeKind::Pointer,
            TypeKind::Complex(part) => ShapeKind::Complex(self.id(part)),
            TypeKind::Vector { element, lanes } => {
                ShapeKind::Vector { element: self.id(element), count: lanes }
            }
            TypeKind::Array { element, length } => {
                let count = if let ArrayLength::Fixed(count) = length { count } else { 0 };
                ShapeKind::Array { element: self.id(element), count }
            }
            TypeKind::Record(id) => ShapeKind::Record {
                is_union: il[id].kind == TagKind::Union,
                field_count: il[id].fields.len() as u32,
                natural_align: portico_layout::natural_record_align(il, id),
            },
            _ => match (il.int_format(ty), il.float_format(ty)) {
                (Some(IntFormat { bits, signed }), _) => ShapeKind::Int { bits, signed },
                (_, Some(format)) => ShapeKind::Float(format),
                _ => ShapeKind::Void,
            },
        };
        Shape { kind, size: constant_size(il, ty).unwrap_or(0), align: portico_layout::align_of(il, ty) }
    }

    fn field(&self, record: ShapeId, index: u32) -> FieldShape {
        let il = self.0;
        let TypeKind::Record(id) = il.types.kind(self.type_of(record)) else {
            unreachable!("only records have fields")
        };
        let field = &il[il[il[id].fields][index as usize]];
        FieldShape {
            ty: self.id(field.ty),
            offset: field.offset,
            bits: field.bit_width.map(|width| (field.bit_offset.into(), width)),
            is_named: field.name.is_some(),
            is_flexible_array: !il.is_complete(field.ty),
        }
    }
}

impl PorticoUnit {
    fn piece(&self, class: Class, offset: u32) -> PorticoPiece {
        let target = &self.il().target;
        let (kind, bits, lanes) = match class {
            Class::Int { size } => (PorticoPieceKind::Integer, size * target.char_bits, 1),
            Class::Pointer => (PorticoPieceKind::Pointer, target.pointer_bits(), 1),
            Class::Float(format) => (PorticoPieceKind::Float, format.bits(), 1),
            Class::Vector { lane, count } => (PorticoPieceKind::Float, lane.bits(), count),
        };
        PorticoPiece { kind, offset, bits, lanes }
    }

    fn export_passing(&self, passing: &Passing) -> PorticoPassing {
        use PorticoPassingKind as K;
        let (kind, alignment, pieces) = match *passing {
            Passing::Ignored => (K::Ignored, 0, Vec::new()),
            Passing::Direct(Extension::None) => (K::Direct, 0, Vec::new()),
            Passing::Direct(Extension::Sign) => (K::SignExtended, 0, Vec::new()),
            Passing::Direct(Extension::Zero) => (K::ZeroExtended, 0, Vec::new()),
            Passing::Parts(ref parts) => {
                (K::Pieces, 0, parts.iter().map(|part| self.piece(part.class, part.offset)).collect())
            }
            Passing::Block { class, count, align } => {
                let PorticoPiece { bits, lanes, .. } = self.piece(class, 0);
                let size = bits * lanes / self.il().target.char_bits;
                (K::Block, align, (0..count).map(|index| self.piece(class, index * size)).collect())
            }
            Passing::Stack { align } => (K::Stack, align, Vec::new()),
            Passing::Reference => (K::Reference, 0, Vec::new()),
        };
        let piece_count = pieces.len();
        PorticoPassing {
            kind,
            alignment,
            piece_count,
            pieces: self.arrays.pieces.keep(pieces.clone(), || pieces),
        }
    }
}

/// How the unit's target passes a call of a function type. `extra` holds the promoted types of any
/// arguments past its parameters, which it must be variadic or unprototyped to take.
///
/// The result is written to `passings[0]` and the arguments after it; `PORTICO_STATUS_OUT_OF_RANGE` if
/// `capacity` is too small for that. `PORTICO_STATUS_NOT_APPLICABLE` if one of them cannot be passed, or
/// if they do not take registers in the usual order: under `regparm`, or around a 16-byte vector on 32-bit ARM.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_passing(
    unit: *const PorticoUnit,
    of: PorticoType,
    extra: *const PorticoType,
    extra_count: usize,
    passings: *mut PorticoPassing,
    capacity: usize,
) -> PorticoStatus {
    let plan = |unit: &PorticoUnit| {
        let (il, shapes) = (unit.il(), IlShapes(unit.il()));
        let signature = il.types.function_signature(unit.il_type_of(of)?).ok_or(PorticoStatus::WrongKind)?;
        let SignatureForm { is_variadic, has_prototype, convention, .. } = signature.form;
        let extra = unsafe { array_argument(extra, extra_count) }?.iter().map(|&ty| unit.il_type_of(ty));
        let arguments = il.types.parameters(signature).iter().map(|&ty| Ok(ty)).chain(extra);
        let arguments: Vec<_> = arguments.map(|ty| shapes.argument(ty?)).collect::<Outcome<_>>()?;
        let has_result = il.types.kind(signature.result) != TypeKind::Void;
        if passings.is_null() {
            return Err(PorticoStatus::NullPointer);
        } else if capacity <= arguments.len() {
            return Err(PorticoStatus::OutOfRange);
        } else if has_result && constant_size(il, signature.result).is_none()
            || extra_count > 0 && has_prototype && !is_variadic
        {
            return Err(PorticoStatus::NotApplicable);
        }
        let convention = match convention {
            Convention::Default => CallingConvention::C,
            Convention::Microsoft => CallingConvention::Microsoft,
            Convention::Regparm1 => CallingConvention::Regparm1,
            Convention::Regparm2 => CallingConvention::Regparm2,
            Convention::Regparm3 => CallingConvention::Regparm3,
            Convention::Stdcall => CallingConvention::Stdcall,
        };
        let fixed = is_variadic.then_some(signature.parameters.len());
        let plan = il.target.plan_call(&shapes, convention, shapes.id(signature.result), &arguments, fixed);
        if plan.refusal.is_some() || plan.in_registers > 0 || !plan.register_order().is_sorted() {
            return Err(PorticoStatus::NotApplicable);
        }
        for (index, passing) in [&plan.result].into_iter().chain(&plan.arguments).enumerate() {
            unsafe { passings.add(index).write(unit.export_passing(passing)) };
        }
        Ok(())
    };
    unsafe { ask(unit, &mut (), plan) }
}
