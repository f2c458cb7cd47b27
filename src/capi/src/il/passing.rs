//! How the arguments and the result of a call travel.

use portico_il::*;
use portico_target::convention::{CallingConvention, Class, Extension, Passing};

use super::shapes::{ADDRESS, IlShapes, LARGE_OBJECT, is_passed_by_address};
use super::types::{PorticoType, constant_size};
use super::{Node, PorticoNode};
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
    /// As `REFERENCE`, for a C++ class that is not trivial for calls: the object must be constructed at that
    /// address, and the caller destroys it.
    InPlace = 8,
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
/// A reference travels as a pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_type_passing(
    unit: *const PorticoUnit,
    of: PorticoType,
    extra: *const PorticoType,
    extra_count: usize,
    passings: *mut PorticoPassing,
    capacity: usize,
) -> PorticoStatus {
    let plan = |unit: &PorticoUnit| unsafe {
        unit.write_passings(
            unit.il_type_of(of)?,
            Hidden::default(),
            array_argument(extra, extra_count)?,
            passings,
            capacity,
        )
    };
    unsafe { ask(unit, &mut (), plan) }
}

/// Like `portico_type_passing`, for a function entity. If it takes `this`, that is its first argument, in
/// `passings[1]`. A constructor or destructor is that of a complete object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_function_passing(
    unit: *const PorticoUnit,
    function: PorticoNode,
    extra: *const PorticoType,
    extra_count: usize,
    passings: *mut PorticoPassing,
    capacity: usize,
) -> PorticoStatus {
    let plan = |unit: &PorticoUnit| {
        let Node::Entity(Entity::Function(id)) = unit.node_of(function)? else {
            return Err(PorticoStatus::WrongKind);
        };
        let il = unit.il();
        let is_special = matches!(il.function_kind(id), FunctionKind::Constructor | FunctionKind::Destructor);
        let hidden = Hidden {
            takes_this: is_special || il[id].properties.is(Marks::HAS_THIS),
            returns_this: is_special && il.target.architecture == portico_target::Architecture::Arm,
        };
        unsafe {
            unit.write_passings(il[id].ty, hidden, array_argument(extra, extra_count)?, passings, capacity)
        }
    };
    unsafe { ask(unit, &mut (), plan) }
}

#[derive(Clone, Copy, Default)]
struct Hidden {
    takes_this: bool,
    returns_this: bool,
}

impl PorticoUnit {
    unsafe fn write_passings(
        &self,
        function: TypeId,
        hidden: Hidden,
        extra: &[PorticoType],
        passings: *mut PorticoPassing,
        capacity: usize,
    ) -> Outcome {
        let (il, shapes) = (self.il(), IlShapes(self.il()));
        let signature = il.types.function_signature(function).ok_or(PorticoStatus::WrongKind)?;
        let SignatureForm { is_variadic, has_prototype, convention, .. } = signature.form;
        // Any pointer would do for `this`.
        let named = hidden
            .takes_this
            .then_some(TypeId::NULLPTR)
            .into_iter()
            .chain(il.types.parameters(signature).iter().copied());
        let types: Vec<_> =
            named.map(Ok).chain(extra.iter().map(|&ty| self.il_type_of(ty))).collect::<Outcome<_>>()?;
        let arguments: Vec<_> = types.iter().map(|&ty| shapes.argument(ty)).collect::<Outcome<_>>()?;
        let has_result = il.types.kind(signature.result) != TypeKind::Void;
        if passings.is_null() {
            return Err(PorticoStatus::NullPointer);
        } else if capacity <= arguments.len() {
            return Err(PorticoStatus::OutOfRange);
        } else if has_result && constant_size(il, signature.result).is_none()
            || !extra.is_empty() && has_prototype && !is_variadic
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
        let result = match signature.result {
            _ if hidden.returns_this => ADDRESS,
            ty if is_passed_by_address(il, ty) => LARGE_OBJECT,
            ty => shapes.id(ty),
        };
        let fixed = is_variadic.then_some(arguments.len() - extra.len());
        let plan = il.target.plan_call(&shapes, convention, result, &arguments, fixed);
        if plan.refusal.is_some() || plan.in_registers > 0 || !plan.register_order().is_sorted() {
            return Err(PorticoStatus::NotApplicable);
        }
        let all = [(&plan.result, &signature.result)].into_iter().chain(plan.arguments.iter().zip(&types));
        for (index, (passing, &ty)) in all.enumerate() {
            let mut exported = self.export_passing(passing);
            if is_passed_by_address(il, ty) {
                exported.kind = PorticoPassingKind::InPlace;
            }
            unsafe { passings.add(index).write(exported) };
        }
        Ok(())
    }
}
