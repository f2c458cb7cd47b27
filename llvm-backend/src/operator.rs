//! Arithmetic, comparisons and conversions.

use inkwell::llvm_sys::{
    LLVMFastMathAllowContract, LLVMFastMathAllowReassoc, LLVMFastMathAllowReciprocal, LLVMFastMathApproxFunc,
    LLVMFastMathNoInfs, LLVMFastMathNoNaNs, LLVMFastMathNoSignedZeros,
};
use portico_lowered::{
    BinaryOp, Comparison, ExprId, ExprKind, FastMath, FpContract, PlaceId, TypeId, TypeKind, UnaryOp,
};

use crate::generator::Generator;
use crate::ir::*;

impl Generator<'_> {
    /// Gives a floating operation the liberties that the options allow.
    pub fn relax(&self, value: Value) -> Value {
        let (allowed, contracts) = (self.options.fast_math, self.options.fp_contract == FpContract::Fast);
        if (contracts || !allowed.is_empty())
            && is_instruction(value)
            && unsafe { LLVMCanValueUseFastMathFlags(value) } != 0
        {
            let rows = [
                (FastMath::FINITE, LLVMFastMathNoNaNs | LLVMFastMathNoInfs),
                (FastMath::NO_SIGNED_ZEROS, LLVMFastMathNoSignedZeros),
                (FastMath::ASSOCIATIVE, LLVMFastMathAllowReassoc),
                (FastMath::RECIPROCAL, LLVMFastMathAllowReciprocal),
                (FastMath::APPROXIMATE, LLVMFastMathApproxFunc),
            ];
            let flags = rows.iter().filter(|row| allowed.contains(row.0)).fold(0, |flags, row| flags | row.1);
            unsafe {
                LLVMSetFastMathFlags(value, flags | if contracts { LLVMFastMathAllowContract } else { 0 })
            };
        }
        value
    }

    pub fn is_floating(&self, ty: TypeId) -> bool {
        matches!(self.module.lane_kind(ty), TypeKind::Float(_))
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ExprId) -> Value {
        let value = self.value(operand);
        let ir = &self.ir;
        match op {
            UnaryOp::Negate if self.is_floating(self.module[operand].ty) => {
                self.relax(ir.negate_float(value))
            }
            UnaryOp::Negate => ir.subtract(zero(type_of(value)), value),
            UnaryOp::NegateNoWrap => ir.subtract_no_wrap(zero(type_of(value)), value),
            UnaryOp::Not => ir.not(value),
            UnaryOp::RealPart => ir.extract(value, 0),
            UnaryOp::ImaginaryPart => ir.extract(value, 1),
        }
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Value {
        let ty = self.module[left].ty;
        if self.is_floating(ty) {
            return self.floating_binary(op, left, right);
        }
        let is_right_vector = matches!(self.module.kind_of(right), TypeKind::Vector { .. });
        let (left, right) = (self.value(left), self.value(right));
        let ir = &self.ir;
        let count = || match self.module[ty].kind {
            TypeKind::Vector { element, count } if !is_right_vector => {
                ir.splat(ir.int_cast(right, self.value_type(element), false), count)
            }
            _ => ir.int_cast(right, type_of(left), false),
        };
        let by_sign = |signed, unsigned| if self.is_signed(ty) { signed } else { unsigned };
        match op {
            BinaryOp::Add => ir.add(left, right),
            BinaryOp::Subtract => ir.subtract(left, right),
            BinaryOp::Multiply => ir.multiply(left, right),
            BinaryOp::AddNoWrap if self.is_signed(ty) => ir.add_no_wrap(left, right),
            BinaryOp::SubtractNoWrap if self.is_signed(ty) => ir.subtract_no_wrap(left, right),
            BinaryOp::MultiplyNoWrap if self.is_signed(ty) => ir.multiply_no_wrap(left, right),
            BinaryOp::AddNoWrap => ir.add_within_unsigned(left, right),
            BinaryOp::SubtractNoWrap => ir.subtract_within_unsigned(left, right),
            BinaryOp::MultiplyNoWrap => ir.multiply_within_unsigned(left, right),
            BinaryOp::DivideExact if self.is_signed(ty) && self.is_optimizing => ir.divide_exact(left, right),
            BinaryOp::Divide | BinaryOp::DivideExact => {
                ir.binary(by_sign(Opcode::LLVMSDiv, Opcode::LLVMUDiv), left, right)
            }
            BinaryOp::Remainder => ir.binary(by_sign(Opcode::LLVMSRem, Opcode::LLVMURem), left, right),
            BinaryOp::And => ir.and(left, right),
            BinaryOp::Or => ir.or(left, right),
            BinaryOp::Xor => ir.binary(Opcode::LLVMXor, left, right),
            BinaryOp::ShiftLeft => ir.binary(Opcode::LLVMShl, left, count()),
            BinaryOp::ShiftRight => ir.binary(by_sign(Opcode::LLVMAShr, Opcode::LLVMLShr), left, count()),
            BinaryOp::RotateLeft => ir.generic_intrinsic("llvm.fshl", &[left, left, count()]),
            BinaryOp::RotateRight => ir.generic_intrinsic("llvm.fshr", &[left, left, count()]),
        }
    }

    fn floating_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Value {
        if let Some(fused) = self.contracted(op, left, right) {
            return self.relax(fused);
        }
        let opcode = match op {
            BinaryOp::Add => Opcode::LLVMFAdd,
            BinaryOp::Subtract => Opcode::LLVMFSub,
            BinaryOp::Multiply => Opcode::LLVMFMul,
            BinaryOp::Divide => Opcode::LLVMFDiv,
            _ => unreachable!("{op:?} is not for floats"),
        };
        let (left, right) = (self.value(left), self.value(right));
        self.relax(self.ir.binary(opcode, left, right))
    }

    /// A sum or difference with a product as an operand, as one operation that may be fused.
    fn contracted(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<Value> {
        let is_allowed = self.is_optimizing && self.options.fp_contract == FpContract::On;
        if !is_allowed || !matches!(op, BinaryOp::Add | BinaryOp::Subtract) {
            return None;
        }
        let signed =
            |this: &Self, value| if op == BinaryOp::Subtract { this.ir.negate_float(value) } else { value };
        let operands = match (self.module[left].kind, self.module[right].kind) {
            _ if self.target().architecture.is_x86() && !self.target().has_feature("fma") => return None,
            (ExprKind::Binary(BinaryOp::Multiply, first, second), _) => {
                let [first, second, addend] = [first, second, right].map(|operand| self.value(operand));
                [first, second, signed(self, addend)]
            }
            (_, ExprKind::Binary(BinaryOp::Multiply, first, second)) => {
                let [addend, first, second] = [left, first, second].map(|operand| self.value(operand));
                [signed(self, first), second, addend]
            }
            _ => return None,
        };
        Some(self.ir.generic_intrinsic("llvm.fmuladd", &operands))
    }

    pub fn compare(&mut self, comparison: Comparison, left: ExprId, right: ExprId, result: TypeId) -> Value {
        use IntPredicate::*;
        use RealPredicate::*;
        let ty = self.module[left].ty;
        let (left, right) = (self.value(left), self.value(right));
        let (floating, signed, unsigned) = match comparison {
            Comparison::Equal => (LLVMRealOEQ, LLVMIntEQ, LLVMIntEQ),
            Comparison::NotEqual => (LLVMRealUNE, LLVMIntNE, LLVMIntNE),
            Comparison::Less => (LLVMRealOLT, LLVMIntSLT, LLVMIntULT),
            Comparison::LessEqual => (LLVMRealOLE, LLVMIntSLE, LLVMIntULE),
            Comparison::Greater => (LLVMRealOGT, LLVMIntSGT, LLVMIntUGT),
            Comparison::GreaterEqual => (LLVMRealOGE, LLVMIntSGE, LLVMIntUGE),
            Comparison::LessOrGreater => (LLVMRealONE, LLVMIntNE, LLVMIntNE),
            Comparison::Unordered => (LLVMRealUNO, LLVMIntNE, LLVMIntNE),
        };
        let truth = if self.is_floating(ty) {
            self.relax(self.ir.compare_floats(floating, left, right))
        } else {
            self.ir.compare(if self.is_signed(ty) { signed } else { unsigned }, left, right)
        };
        self.ir.int_cast(truth, self.value_type(result), true)
    }

    pub fn convert(&mut self, operand: ExprId, to: TypeId) -> Value {
        let (value, from) = (self.value(operand), self.module[operand].ty);
        let (ir, to_type) = (&self.ir, self.value_type(to));
        match (self.module.lane_kind(from), self.module.lane_kind(to)) {
            _ if from == to => value,
            (TypeKind::Float(_), TypeKind::Float(_)) => ir.float_cast(value, to_type),
            (TypeKind::Float(_), TypeKind::Bool) => {
                ir.compare_floats(RealPredicate::LLVMRealUNE, value, zero(type_of(value)))
            }
            // Out of range, GCC folds a constant to the nearest value, where LLVM would make poison of it.
            (TypeKind::Float(_), TypeKind::Int { signed, .. }) if is_constant(value) => {
                let name = if signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
                ir.intrinsic(name, &[to_type, type_of(value)], &[value])
            }
            (TypeKind::Float(_), TypeKind::Int { signed: true, .. }) => {
                ir.cast(Opcode::LLVMFPToSI, value, to_type)
            }
            (TypeKind::Float(_), _) => ir.cast(Opcode::LLVMFPToUI, value, to_type),
            (TypeKind::Pointer, TypeKind::Bool) => ir.is_nonzero(value),
            // GCC extends the sign of a pointer that is converted to a wider integer.
            (TypeKind::Pointer, _) => {
                ir.int_cast(ir.cast(Opcode::LLVMPtrToInt, value, ir.size), to_type, true)
            }
            _ => self.convert_integer(value, self.is_signed(from), to),
        }
    }

    pub fn convert_integer(&self, value: Value, is_signed: bool, to: TypeId) -> Value {
        let (ir, to_type) = (&self.ir, self.value_type(to));
        match self.module.lane_kind(to) {
            TypeKind::Bool => ir.is_nonzero(value),
            TypeKind::Float(_) => {
                ir.cast(if is_signed { Opcode::LLVMSIToFP } else { Opcode::LLVMUIToFP }, value, to_type)
            }
            TypeKind::Pointer => {
                ir.cast(Opcode::LLVMIntToPtr, ir.int_cast(value, ir.size, is_signed), to_type)
            }
            _ => ir.int_cast(value, to_type, is_signed),
        }
    }

    /// Works in the narrowest type that holds all three, then checks that the result survives narrowing.
    pub fn overflow(&mut self, op: BinaryOp, left: ExprId, right: ExprId, result: PlaceId) -> Value {
        let result_type = self.module[result].ty;
        let types = [self.module[left].ty, self.module[right].ty, result_type];
        let is_signed = types.iter().any(|&ty| self.is_signed(ty));
        let bits = types.map(|ty| width(self.value_type(ty)) + u32::from(is_signed && !self.is_signed(ty)));
        let wide = self.ir.int_type(bits.into_iter().fold(1, u32::max));
        let operands = [left, right].map(|operand| {
            let value = self.value(operand);
            self.ir.int_cast(value, wide, self.is_signed(self.module[operand].ty))
        });
        let access = self.access(result);
        let operation = match op {
            BinaryOp::Add => "add",
            BinaryOp::Subtract => "sub",
            _ => "mul",
        };
        let ir = &self.ir;
        let name = format!("llvm.{}{operation}.with.overflow", if is_signed { 's' } else { 'u' });
        let pair = ir.generic_intrinsic(&name, &operands);
        let (exact, mut overflows) = (ir.extract(pair, 0), ir.extract(pair, 1));
        let narrow =
            self.as_stored(access, ir.int_cast(exact, self.value_type(result_type), false), result_type);
        if narrow != exact {
            let again = ir.int_cast(narrow, wide, self.is_signed(result_type));
            overflows = ir.or(overflows, ir.compare(IntPredicate::LLVMIntNE, again, exact));
        }
        self.write(access, narrow, result_type);
        overflows
    }
}
