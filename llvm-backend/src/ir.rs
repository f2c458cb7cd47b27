//! A thin layer over LLVM's C API for building IR.
//!
//! Inkwell's typed values cost a check and a string conversion for each instruction, so this goes straight to
//! `llvm_sys`. Every `unsafe` block in the generator rests on one invariant: each handle was made by this
//! module's context, which outlives the [`Ir`], and operands have the types that the verified lowered IL gives.

use std::ffi::c_char;

pub use inkwell::llvm_sys::core::*;
pub use inkwell::llvm_sys::prelude::{
    LLVMAttributeRef as Attribute, LLVMBasicBlockRef as Block, LLVMMetadataRef as Metadata,
    LLVMTypeRef as Type, LLVMValueRef as Value,
};
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMContextRef, LLVMModuleRef};
pub use inkwell::llvm_sys::{
    LLVMIntPredicate as IntPredicate, LLVMOpcode as Opcode, LLVMRealPredicate as RealPredicate,
};
use portico_target::FloatFormat;

pub const UNNAMED: *const c_char = c"".as_ptr();

/// What linking modules makes of a flag's values. Each flag must have the way that Clang gives it.
#[derive(Clone, Copy)]
pub enum Merge {
    Required = 1,
    Same = 2,
    Greatest = 7,
    Least = 8,
}

pub struct Ir {
    pub context: LLVMContextRef,
    pub module: LLVMModuleRef,
    pub builder: LLVMBuilderRef,
    /// Stays in the entry block, where fixed stack slots go.
    pub slot_builder: LLVMBuilderRef,
    pub void: Type,
    pub i1: Type,
    pub i8: Type,
    pub i32: Type,
    pub i64: Type,
    pub pointer: Type,
    /// The integer as wide as a pointer.
    pub size: Type,
}

impl Drop for Ir {
    fn drop(&mut self) {
        unsafe {
            LLVMDisposeBuilder(self.builder);
            LLVMDisposeBuilder(self.slot_builder);
        }
    }
}

/// Wraps builder functions that end with a name.
macro_rules! instructions {
    ($($name:ident = $function:ident($($argument:ident: $ty:ty),*);)*) => {$(
        pub fn $name(&self, $($argument: $ty),*) -> Value {
            unsafe { $function(self.builder, $($argument,)* UNNAMED) }
        }
    )*};
}

pub fn type_of(value: Value) -> Type {
    unsafe { LLVMTypeOf(value) }
}

pub fn zero(ty: Type) -> Value {
    unsafe { LLVMConstNull(ty) }
}

pub fn all_ones(ty: Type) -> Value {
    unsafe { LLVMConstAllOnes(ty) }
}

pub fn undefined(ty: Type) -> Value {
    unsafe { LLVMGetUndef(ty) }
}

/// `value` must fit the type as an unsigned number.
pub fn int(ty: Type, value: u64) -> Value {
    unsafe { LLVMConstInt(ty, value, 0) }
}

/// Wraps to the type's width.
pub fn signed_int(ty: Type, value: i64) -> Value {
    let fill = (value >> 63) as u64;
    let mut words = vec![fill; width(ty).div_ceil(64) as usize];
    words[0] = value as u64;
    wide_int(ty, &words)
}

pub fn wide_int(ty: Type, words: &[u64]) -> Value {
    unsafe { LLVMConstIntOfArbitraryPrecision(ty, words.len() as u32, words.as_ptr()) }
}

pub fn width(int_type: Type) -> u32 {
    unsafe { LLVMGetIntTypeWidth(int_type) }
}

pub fn is_constant(value: Value) -> bool {
    unsafe { LLVMIsConstant(value) != 0 }
}

/// The value of a constant integer of at most 64 bits, extended with zeros.
pub fn known_int(value: Value) -> Option<u64> {
    unsafe {
        let is_scalar =
            || LLVMGetTypeKind(type_of(value)) == inkwell::llvm_sys::LLVMTypeKind::LLVMIntegerTypeKind;
        (!LLVMIsAConstantInt(value).is_null() && is_scalar() && width(type_of(value)) <= 64)
            .then(|| LLVMConstIntGetZExtValue(value))
    }
}

pub fn is_instruction(value: Value) -> bool {
    unsafe { !LLVMIsAInstruction(value).is_null() }
}

pub fn array_type(element: Type, count: u64) -> Type {
    unsafe { LLVMArrayType2(element, count) }
}

pub fn vector_type(element: Type, count: u32) -> Type {
    unsafe { LLVMVectorType(element, count) }
}

pub fn lane_count(vector: Value) -> u32 {
    unsafe { LLVMGetVectorSize(type_of(vector)) }
}

pub fn function_type(result: Type, parameters: &[Type], is_variadic: bool) -> Type {
    unsafe {
        LLVMFunctionType(result, parameters.as_ptr().cast_mut(), parameters.len() as u32, is_variadic.into())
    }
}

pub fn set_name(global: Value, name: &[u8]) {
    unsafe { LLVMSetValueName2(global, name.as_ptr().cast(), name.len()) }
}

pub fn add_incoming(phi: Value, mut value: Value, mut block: Block) {
    unsafe { LLVMAddIncoming(phi, &mut value, &mut block, 1) }
}

impl Ir {
    pub fn new(module: LLVMModuleRef, pointer_bits: u32) -> Self {
        unsafe {
            let context = LLVMGetModuleContext(module);
            Self {
                context,
                module,
                builder: LLVMCreateBuilderInContext(context),
                slot_builder: LLVMCreateBuilderInContext(context),
                void: LLVMVoidTypeInContext(context),
                i1: LLVMInt1TypeInContext(context),
                i8: LLVMInt8TypeInContext(context),
                i32: LLVMInt32TypeInContext(context),
                i64: LLVMInt64TypeInContext(context),
                pointer: LLVMPointerTypeInContext(context, 0),
                size: LLVMIntTypeInContext(context, pointer_bits),
            }
        }
    }

    pub fn int_type(&self, bits: u32) -> Type {
        unsafe { LLVMIntTypeInContext(self.context, bits) }
    }

    pub fn float_type(&self, format: FloatFormat) -> Type {
        let get = match format {
            FloatFormat::Binary16 => LLVMHalfTypeInContext,
            FloatFormat::Binary32 => LLVMFloatTypeInContext,
            FloatFormat::Binary64 => LLVMDoubleTypeInContext,
            FloatFormat::X87Extended => LLVMX86FP80TypeInContext,
            FloatFormat::Binary128 => LLVMFP128TypeInContext,
        };
        unsafe { get(self.context) }
    }

    pub fn bytes_type(&self, size: u64) -> Type {
        array_type(self.i8, size)
    }

    pub fn struct_type(&self, fields: &[Type], is_packed: bool) -> Type {
        unsafe {
            LLVMStructTypeInContext(
                self.context,
                fields.as_ptr().cast_mut(),
                fields.len() as u32,
                is_packed.into(),
            )
        }
    }

    instructions! {
        binary = LLVMBuildBinOp(op: Opcode, left: Value, right: Value);
        cast = LLVMBuildCast(op: Opcode, value: Value, to: Type);
        bitcast = LLVMBuildBitCast(value: Value, to: Type);
        float_cast = LLVMBuildFPCast(value: Value, to: Type);
        add = LLVMBuildAdd(left: Value, right: Value);
        subtract = LLVMBuildSub(left: Value, right: Value);
        multiply = LLVMBuildMul(left: Value, right: Value);
        add_no_wrap = LLVMBuildNSWAdd(left: Value, right: Value);
        subtract_no_wrap = LLVMBuildNSWSub(left: Value, right: Value);
        multiply_no_wrap = LLVMBuildNSWMul(left: Value, right: Value);
        add_within_unsigned = LLVMBuildNUWAdd(left: Value, right: Value);
        subtract_within_unsigned = LLVMBuildNUWSub(left: Value, right: Value);
        multiply_within_unsigned = LLVMBuildNUWMul(left: Value, right: Value);
        divide_exact = LLVMBuildExactSDiv(left: Value, right: Value);
        and = LLVMBuildAnd(left: Value, right: Value);
        or = LLVMBuildOr(left: Value, right: Value);
        not = LLVMBuildNot(value: Value);
        negate_float = LLVMBuildFNeg(value: Value);
        compare = LLVMBuildICmp(predicate: IntPredicate, left: Value, right: Value);
        compare_floats = LLVMBuildFCmp(predicate: RealPredicate, left: Value, right: Value);
        select = LLVMBuildSelect(condition: Value, then: Value, otherwise: Value);
        phi = LLVMBuildPhi(ty: Type);
        extract = LLVMBuildExtractValue(aggregate: Value, index: u32);
        insert = LLVMBuildInsertValue(aggregate: Value, value: Value, index: u32);
        lane = LLVMBuildExtractElement(vector: Value, index: Value);
        with_lane = LLVMBuildInsertElement(vector: Value, value: Value, index: Value);
    }

    pub fn int_cast(&self, value: Value, to: Type, is_signed: bool) -> Value {
        unsafe { LLVMBuildIntCast2(self.builder, value, to, is_signed.into(), UNNAMED) }
    }

    pub fn is_nonzero(&self, value: Value) -> Value {
        self.compare(IntPredicate::LLVMIntNE, value, zero(type_of(value)))
    }

    /// A shift by a constant, which may be zero.
    pub fn shift(&self, op: Opcode, value: Value, count: u32) -> Value {
        if count == 0 { value } else { self.binary(op, value, int(type_of(value), count.into())) }
    }

    /// A lane of `u32::MAX` may hold anything.
    pub fn shuffle(&self, left: Value, right: Value, lanes: impl Iterator<Item = u32>) -> Value {
        let index =
            |lane| if lane == u32::MAX { undefined(self.i32) } else { int(self.i32, u64::from(lane)) };
        let mut mask: Vec<_> = lanes.map(index).collect();
        unsafe {
            let mask = LLVMConstVector(mask.as_mut_ptr(), mask.len() as u32);
            LLVMBuildShuffleVector(self.builder, left, right, mask, UNNAMED)
        }
    }

    pub fn splat(&self, value: Value, count: u32) -> Value {
        let empty = undefined(vector_type(type_of(value), count));
        self.shuffle(self.with_lane(empty, value, zero(self.i32)), empty, (0..count).map(|_| 0))
    }

    pub fn index(&self, element: Type, pointer: Value, mut index: Value, in_bounds: bool) -> Value {
        let build = if in_bounds { LLVMBuildInBoundsGEP2 } else { LLVMBuildGEP2 };
        unsafe { build(self.builder, element, pointer, &mut index, 1, UNNAMED) }
    }

    /// The address of a part of the object at `pointer`.
    pub fn part(&self, pointer: Value, offset: u64) -> Value {
        if offset == 0 {
            return pointer;
        }
        let flags = inkwell::llvm_sys::LLVMGEPFlagInBounds | inkwell::llvm_sys::LLVMGEPFlagNUW;
        // `offsetof` is often written with a null pointer, which has no parts.
        let flags = if unsafe { LLVMIsNull(pointer) } != 0 { 0 } else { flags };
        unsafe {
            LLVMBuildGEPWithNoWrapFlags(
                self.builder,
                self.i8,
                pointer,
                &mut int(self.size, offset),
                1,
                UNNAMED,
                flags,
            )
        }
    }

    pub fn load(&self, ty: Type, pointer: Value, align: u32) -> Value {
        unsafe {
            let load = LLVMBuildLoad2(self.builder, ty, pointer, UNNAMED);
            LLVMSetAlignment(load, align);
            load
        }
    }

    pub fn store(&self, value: Value, pointer: Value, align: u32) -> Value {
        unsafe {
            let store = LLVMBuildStore(self.builder, value, pointer);
            LLVMSetAlignment(store, align);
            store
        }
    }

    pub fn stack_slot(&self, ty: Type, align: u32) -> Value {
        unsafe {
            let slot = LLVMBuildAlloca(self.slot_builder, ty, UNNAMED);
            LLVMSetAlignment(slot, align);
            slot
        }
    }

    pub fn call(&self, ty: Type, callee: Value, arguments: &[Value]) -> Value {
        unsafe {
            LLVMBuildCall2(
                self.builder,
                ty,
                callee,
                arguments.as_ptr().cast_mut(),
                arguments.len() as u32,
                UNNAMED,
            )
        }
    }

    pub fn intrinsic_declaration(&self, name: &str, overloads: &[Type]) -> Value {
        unsafe {
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            assert!(id != 0, "LLVM has no intrinsic {name}");
            LLVMGetIntrinsicDeclaration(self.module, id, overloads.as_ptr().cast_mut(), overloads.len())
        }
    }

    pub fn intrinsic(&self, name: &str, overloads: &[Type], arguments: &[Value]) -> Value {
        let callee = self.intrinsic_declaration(name, overloads);
        self.call(unsafe { LLVMGlobalGetValueType(callee) }, callee, arguments)
    }

    /// An intrinsic that is overloaded on the type of its first argument.
    pub fn generic_intrinsic(&self, name: &str, arguments: &[Value]) -> Value {
        self.intrinsic(name, &[type_of(arguments[0])], arguments)
    }

    /// A block that is in no function yet.
    pub fn new_block(&self) -> Block {
        unsafe { LLVMCreateBasicBlockInContext(self.context, UNNAMED) }
    }

    pub fn current_block(&self) -> Block {
        unsafe { LLVMGetInsertBlock(self.builder) }
    }

    pub fn string(&self, text: &[u8]) -> Metadata {
        unsafe { LLVMMDStringInContext2(self.context, text.as_ptr().cast(), text.len()) }
    }

    pub fn number(&self, ty: Type, value: u64) -> Metadata {
        unsafe { LLVMValueAsMetadata(int(ty, value)) }
    }

    pub fn node(&self, operands: &[Metadata]) -> Metadata {
        unsafe { LLVMMDNodeInContext2(self.context, operands.as_ptr().cast_mut(), operands.len()) }
    }

    pub fn as_value(&self, metadata: Metadata) -> Value {
        unsafe { LLVMMetadataAsValue(self.context, metadata) }
    }

    pub fn attach(&self, instruction: Value, kind: &str, node: Metadata) {
        unsafe {
            let kind = LLVMGetMDKindIDInContext(self.context, kind.as_ptr().cast(), kind.len() as u32);
            LLVMSetMetadata(instruction, kind, self.as_value(node));
        }
    }

    /// `LLVMAddModuleFlag` lacks some of the ways to merge.
    pub fn module_flag(&self, merge: Merge, key: &str, value: Metadata) {
        let flag = self.node(&[self.number(self.i32, merge as u64), self.string(key.as_bytes()), value]);
        unsafe {
            LLVMAddNamedMetadataOperand(self.module, c"llvm.module.flags".as_ptr(), self.as_value(flag))
        }
    }

    pub fn attribute_kind(name: &str) -> u32 {
        let kind = unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) };
        assert!(kind != 0, "LLVM has no attribute {name}");
        kind
    }

    pub fn flag(&self, name: &str) -> Attribute {
        self.number_attribute(name, 0)
    }

    pub fn number_attribute(&self, name: &str, value: u64) -> Attribute {
        unsafe { LLVMCreateEnumAttribute(self.context, Self::attribute_kind(name), value) }
    }

    pub fn type_attribute(&self, name: &str, ty: Type) -> Attribute {
        unsafe { LLVMCreateTypeAttribute(self.context, Self::attribute_kind(name), ty) }
    }

    pub fn text_attribute(&self, key: &str, value: impl AsRef<[u8]>) -> Attribute {
        let value = value.as_ref();
        unsafe {
            LLVMCreateStringAttribute(
                self.context,
                key.as_ptr().cast(),
                key.len() as u32,
                value.as_ptr().cast(),
                value.len() as u32,
            )
        }
    }
}
