//! Questions about nested functions, members of variable length, and byte order.

use portico_target::ByteOrder;

use crate::*;

impl Unit {
    #[inline]
    pub fn enclosing_function(&self, id: FunctionId) -> Option<FunctionId> {
        self[id].properties.details().enclosing_function
    }

    /// The function itself, and then those that it is nested in.
    pub fn function_and_enclosing(&self, id: FunctionId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(Some(id), |&id| self.enclosing_function(id))
    }

    /// Whether it follows a member of variable length, so that its `offset` means nothing.
    pub fn has_variable_offset(&self, id: FieldId) -> bool {
        let (field, record) = (&self[id], &self[self[id].record]);
        let mut earlier = self[record.fields].iter().take(field.index as usize);
        record.kind == TagKind::Struct
            && self.types.is_variable_length(record.ty)
            && earlier.any(|&other| self.types.is_variable_length(self[other].ty))
    }

    /// Whether a record asks for the byte order that the target does not have.
    #[inline]
    pub fn has_reversed_storage(&self, id: RecordId) -> bool {
        let is_little = self.target.byte_order == ByteOrder::Little;
        self[id].properties.has(if is_little { Traits::BIG_ENDIAN } else { Traits::LITTLE_ENDIAN })
    }

    /// Whether the numbers in a field are stored so. Pointers, vectors and inner records keep their own order.
    #[inline]
    pub fn is_reversed(&self, id: FieldId) -> bool {
        self.has_reversed_storage(self[id].record)
            && self.types.kind(self.types.innermost_element(self[id].ty)).is_arithmetic()
    }

    /// Whether an lvalue is such a field, or an element or part of one.
    pub fn designates_reversed(&self, mut expr: ExprId) -> bool {
        loop {
            expr = match self[self.without_parens(expr)].kind {
                ExprKind::Member { field, .. } => return self.is_reversed(field),
                ExprKind::Index { left, right } if self.kind_of(left).is_integer() => right,
                ExprKind::Index { left: whole, .. }
                | ExprKind::Unary { op: UnaryOp::Real | UnaryOp::Imag, operand: whole }
                | ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand: whole } => whole,
                _ => return false,
            };
        }
    }
}
