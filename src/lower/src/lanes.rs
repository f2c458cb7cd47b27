//! Operations across the lanes of one vector.

use portico_lowered::*;
use portico_target::ByteOrder;

use crate::Lowerer;
use crate::build::Steps;

impl Lowerer<'_> {
    fn lanes(&mut self, steps: &mut Steps, vector: ExprId) -> Vec<ExprId> {
        let TypeKind::Vector { element, count } = self.out.kind_of(vector) else {
            unreachable!("sema asks for a vector")
        };
        let vector = self.bind(steps, vector);
        let lane = |index: u32| {
            let index = self.size_constant(index.into());
            self.node(ExprKind::Lane { vector, index }, element)
        };
        (0..count).map(lane).collect()
    }

    /// As a balanced tree, whose depth stays small.
    fn combine(&mut self, op: BinaryOp, values: &[ExprId]) -> ExprId {
        let (left, right) = values.split_at(values.len() / 2);
        if left.is_empty() {
            return right[0];
        }
        let (left, right) = (self.combine(op, left), self.combine(op, right));
        self.binary(op, left, right)
    }

    pub fn reduce(&mut self, steps: &mut Steps, op: BinaryOp, vector: ExprId) -> ExprId {
        let lanes = self.lanes(steps, vector);
        self.combine(op, &lanes)
    }

    /// A `record` with a bit for each lane that is not zero. The first lane is first in the target's order of bits.
    pub fn lanes_as_bits(&mut self, vector: ExprId, record: TypeId) -> ExprId {
        let (mut steps, width) =
            (Steps::default(), self.out[record].size as u32 * self.unit.target.char_bits);
        let (ty, is_big) = (self.int_type(width, false), self.unit.target.byte_order == ByteOrder::Big);
        let mut bits = self.lanes(&mut steps, vector);
        for (index, lane) in (0..).zip(&mut bits) {
            let (truth, place) =
                (self.is_true(*lane), self.number(if is_big { width - 1 - index } else { index }, ty));
            let bit = self.convert(truth, ty);
            *lane = self.binary(BinaryOp::ShiftLeft, bit, place);
        }
        let word = self.combine(BinaryOp::Or, &bits);
        let value = self.through_memory(word, record);
        self.after(steps, value)
    }
}
