//! How arguments and results travel, in terms of no back end. Where GCC and a psABI differ, this follows GCC.

mod aarch64;
mod arm;
mod homogeneous;
mod riscv64;
mod systemz;
mod x86;
mod x86_64;

use crate::{Architecture, FloatFormat, Target};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CallingConvention {
    /// The target's own.
    #[default]
    C,
    /// `ms_abi` on x86-64.
    Microsoft,
    /// `regparm` on 32-bit x86.
    Regparm1,
    Regparm2,
    Regparm3,
    /// On 32-bit x86, the callee pops the arguments unless it is variadic.
    Stdcall,
}

impl CallingConvention {
    /// The argument of `regparm`, or 0.
    pub fn register_count(self) -> u64 {
        match self {
            Self::C | Self::Microsoft | Self::Stdcall => 0,
            Self::Regparm1 => 1,
            Self::Regparm2 => 2,
            Self::Regparm3 => 3,
        }
    }
}

/// A type, by whatever number its [`Shapes`] gives it.
pub type ShapeId = u32;

/// All that a calling convention asks about types, so that either IL can answer.
pub trait Shapes {
    fn shape(&self, ty: ShapeId) -> Shape;
    fn field(&self, record: ShapeId, index: u32) -> FieldShape;
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: ShapeKind,
    pub size: u64,
    pub align: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum ShapeKind {
    Void,
    /// `bool` has one unsigned bit.
    Int {
        bits: u32,
        signed: bool,
    },
    Pointer,
    Float(FloatFormat),
    Complex(ShapeId),
    Vector {
        element: ShapeId,
        count: u32,
    },
    Array {
        element: ShapeId,
        count: u64,
    },
    /// `natural_align` is what the fields give, before any attribute on the record.
    Record {
        is_union: bool,
        field_count: u32,
        natural_align: u32,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct FieldShape {
    pub ty: ShapeId,
    pub offset: u64,
    /// The bits before a bit-field in its first unit, and its width.
    pub bits: Option<(u32, u32)>,
    pub is_named: bool,
    pub is_flexible_array: bool,
    /// An empty C++ member that takes no room.
    pub is_absent: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    /// Takes no room.
    Ignored,
    /// A scalar or vector, as itself.
    Direct(Extension),
    /// The object's bytes, as several values. Bytes past its end are undefined.
    Parts(Vec<Part>),
    /// The object's first bytes as `count` values, all in consecutive registers or all on the stack at `align`,
    /// unless the convention splits them between the two.
    Block { class: Class, count: u32, align: u32 },
    /// A copy among the arguments on the stack.
    Stack { align: u32 },
    /// The address of a copy that the caller owns; for a result, of room that it provides.
    Reference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    None,
    Sign,
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub offset: u32,
    pub class: Class,
}

/// What a register holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Int { size: u32 },
    Pointer,
    Float(FloatFormat),
    Vector { lane: FloatFormat, count: u32 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallPlan {
    pub result: Passing,
    pub arguments: Vec<Passing>,
    /// The order in which the arguments take their registers. Empty for that of the source.
    pub order: Vec<usize>,
    /// Under `regparm`: how many of the integers and pointers, from the first, are in registers. The address of
    /// a result counts as one.
    pub in_registers: usize,
    /// What about the call is not supported. The rest of the plan is then not the ABI's.
    pub refusal: Option<&'static str>,
}

impl CallPlan {
    fn new(result: Passing, arguments: Vec<Passing>) -> Self {
        Self { result, arguments, order: Vec::new(), in_registers: 0, refusal: None }
    }

    /// The index of each argument, in the order in which they take their registers.
    pub fn register_order(&self) -> impl Iterator<Item = usize> {
        (0..self.arguments.len()).map(|place| self.order.get(place).copied().unwrap_or(place))
    }
}

/// How `va_arg` finds one value. Offsets named "field" are within the `va_list` object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VaArgPlan {
    /// What is found is the value's address.
    pub is_reference: bool,
    /// If each of these has room, the value is in saved registers. With none, it is on the stack.
    pub banks: Vec<Bank>,
    pub stack: StackSlot,
}

/// Saved registers of one kind. There is room if `counter + take <= limit`, once the counter is rounded up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    pub counter_field: u32,
    pub counter_size: u32,
    pub round_to: u32,
    pub take: i32,
    pub limit: i32,
    /// Without room, later arguments do not use this bank either.
    pub closes: bool,
    /// The next register is saved at the pointer in this field, plus `counter * scale`.
    pub area_field: u32,
    pub scale: u32,
    pub copies: Vec<SavedBytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SavedBytes {
    /// From the next register's place.
    pub from: u32,
    /// Within the value.
    pub to: u32,
    pub size: u32,
}

/// The pointer in `field` is rounded up to `align`; the value is `skip` past it, and it advances by `size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackSlot {
    pub field: u32,
    pub align: u32,
    pub skip: u32,
    pub size: u64,
}

impl Target {
    /// `fixed` is the number of arguments before the ellipsis, if there is one.
    pub fn plan_call(
        &self,
        shapes: &dyn Shapes,
        convention: CallingConvention,
        result: ShapeId,
        arguments: &[ShapeId],
        fixed: Option<usize>,
    ) -> CallPlan {
        let call = Call { types: Types { target: self, shapes }, result, arguments, fixed };
        match self.architecture {
            Architecture::X86_64 if convention == CallingConvention::Microsoft => {
                x86_64::plan_microsoft(&call)
            }
            Architecture::X86_64 => x86_64::plan(&call),
            Architecture::X86 => x86::plan(&call, convention.register_count()),
            Architecture::AArch64 => aarch64::plan(&call),
            Architecture::Arm => arm::plan(&call),
            Architecture::RiscV64 => riscv64::plan(&call),
            Architecture::SystemZ => systemz::plan(&call),
            Architecture::Other => call.plan_each(|shape, is_result| match shape.kind {
                ShapeKind::Void => Passing::Ignored,
                _ if shape.is_scalar() => shape.direct(self.int.size * self.char_bits),
                _ if is_result => Passing::Reference,
                _ => Passing::Stack { align: shape.align },
            }),
        }
    }

    pub fn plan_va_arg(&self, shapes: &dyn Shapes, ty: ShapeId) -> VaArgPlan {
        let types = Types { target: self, shapes };
        match self.architecture {
            Architecture::X86_64 => x86_64::plan_va_arg(types, ty),
            Architecture::X86 => x86::plan_va_arg(types, ty),
            Architecture::AArch64 => aarch64::plan_va_arg(types, ty),
            Architecture::Arm => arm::plan_va_arg(types, ty),
            Architecture::RiscV64 => riscv64::plan_va_arg(types, ty),
            Architecture::SystemZ => systemz::plan_va_arg(types, ty),
            Architecture::Other => VaArgPlan::on_stack(0, types.of(ty).size, self.int.align, self.int.size),
        }
    }
}

impl VaArgPlan {
    fn on_stack(field: u32, size: u64, align: u32, slot: u32) -> Self {
        let stack = StackSlot { field, align, skip: 0, size: size.next_multiple_of(slot.into()) };
        Self { is_reference: false, banks: Vec::new(), stack }
    }
}

impl Shape {
    fn is_scalar(self) -> bool {
        matches!(self.kind, ShapeKind::Int { .. } | ShapeKind::Pointer | ShapeKind::Float(_))
    }

    /// As itself, with integers narrower than `width` extended.
    fn direct(self, width: u32) -> Passing {
        Passing::Direct(match self.kind {
            ShapeKind::Int { bits, signed: true } if bits < width => Extension::Sign,
            ShapeKind::Int { bits, signed: false } if bits < width => Extension::Zero,
            _ => Extension::None,
        })
    }

    fn as_one_integer(self) -> Passing {
        Passing::Parts(vec![Part { offset: 0, class: Class::Int { size: self.size as u32 } }])
    }
}

#[derive(Clone, Copy)]
struct Types<'a> {
    target: &'a Target,
    shapes: &'a dyn Shapes,
}

impl Types<'_> {
    fn of(self, ty: ShapeId) -> Shape {
        self.shapes.shape(ty)
    }

    /// The alignment before any attribute on the type itself. A bit-field counts as its type, even if packed.
    fn natural_align(self, ty: ShapeId) -> u32 {
        let ShapeKind::Record { natural_align, .. } = self.of(ty).kind else { return self.of(ty).align };
        let bit_fields = self.fields(ty).filter(|field| field.bits.is_some());
        bit_fields.map(|field| self.of(field.ty).align).fold(natural_align, u32::max)
    }

    fn fields(self, ty: ShapeId) -> impl Iterator<Item = FieldShape> {
        let count = match self.of(ty).kind {
            ShapeKind::Record { field_count, .. } => field_count,
            _ => 0,
        };
        (0..count).map(move |index| self.shapes.field(ty, index)).filter(|field| !field.is_absent)
    }
}

impl FieldShape {
    fn is_zero_width(self) -> bool {
        matches!(self.bits, Some((_, 0)))
    }
}

struct Call<'a> {
    types: Types<'a>,
    result: ShapeId,
    arguments: &'a [ShapeId],
    fixed: Option<usize>,
}

impl Call<'_> {
    /// Each argument, and whether it comes before the ellipsis.
    fn named_arguments(&self) -> impl Iterator<Item = (ShapeId, bool)> {
        self.arguments
            .iter()
            .enumerate()
            .map(|(index, &ty)| (ty, self.fixed.is_none_or(|fixed| index < fixed)))
    }

    /// For conventions that look only at a type's outline, and at whether it is the result.
    fn plan_each(&self, pass: impl Fn(Shape, bool) -> Passing) -> CallPlan {
        let arguments = self.arguments.iter().map(|&ty| pass(self.types.of(ty), false)).collect();
        CallPlan::new(pass(self.types.of(self.result), true), arguments)
    }
}
