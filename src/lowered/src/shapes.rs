//! Lets the target's calling conventions read a module's types.

use portico_base::Id;
use portico_target::convention::{CallPlan, FieldShape, Shape, ShapeId, ShapeKind, Shapes, VaArgPlan};

use crate::{Arity, Field, Language, Module, SignatureId, Type, TypeId, TypeKind};

fn shape_id(ty: TypeId) -> ShapeId {
    ty.index() as ShapeId
}

impl Shapes for Module {
    fn shape(&self, ty: ShapeId) -> Shape {
        let ty = self[TypeId::from_index(ty as usize)];
        let kind = match ty.kind {
            TypeKind::Void => ShapeKind::Void,
            TypeKind::Bool => ShapeKind::Int { bits: 1, signed: false },
            TypeKind::Int { bits, signed } => ShapeKind::Int { bits, signed },
            TypeKind::Float(format) => ShapeKind::Float(format),
            TypeKind::Pointer => ShapeKind::Pointer,
            TypeKind::Complex(part) => ShapeKind::Complex(shape_id(part)),
            TypeKind::Vector { element, count } => ShapeKind::Vector { element: shape_id(element), count },
            TypeKind::Array { element, count } => ShapeKind::Array { element: shape_id(element), count },
            TypeKind::Record(record) => ShapeKind::Record {
                is_union: self[record].is_union,
                field_count: self[record].fields.len() as u32,
                natural_align: self[record].natural_align,
            },
        };
        Shape { kind, size: ty.size, align: ty.align }
    }

    fn field(&self, record: ShapeId, index: u32) -> FieldShape {
        let TypeKind::Record(record) = self[TypeId::from_index(record as usize)].kind else {
            unreachable!("only records have fields")
        };
        let record = self[record];
        let field = self[record.fields][index as usize];
        FieldShape {
            ty: shape_id(field.ty),
            offset: field.offset,
            bits: field.bits.map(|bits| (bits.start, bits.width)),
            is_named: field.name != portico_base::Symbol::EMPTY,
            is_flexible_array: record.has_flexible_array && index as usize + 1 == record.fields.len(),
            is_absent: self.is_absent(field),
        }
    }
}

impl Module {
    /// Whether a field stands for an empty `[[no_unique_address]]` member. No class of C++ has its size.
    pub fn is_absent(&self, field: Field) -> bool {
        let Type { kind, size, .. } = self[field.ty];
        self.language == Language::Cxx
            && size == 0
            && matches!(kind, TypeKind::Record(_))
            && self.fields_of(field.ty).is_empty()
    }

    /// How a call passes the signature's parameters and then `extra` arguments. `target` is the module's, or
    /// what a function's `target` attribute makes of it.
    pub fn plan_call(
        &self,
        target: &portico_target::Target,
        signature: SignatureId,
        extra: &[TypeId],
    ) -> CallPlan {
        let signature = self[signature];
        let arguments: Vec<_> =
            self[signature.parameters].iter().chain(extra).copied().map(shape_id).collect();
        let fixed = (signature.arity == Arity::Variadic).then_some(signature.parameters.len());
        target.plan_call(self, signature.convention, shape_id(signature.result), &arguments, fixed)
    }

    pub fn plan_va_arg(&self, ty: TypeId) -> VaArgPlan {
        self.target.plan_va_arg(self, shape_id(ty))
    }
}
