//! DWARF: types.

use std::ptr::null_mut;

use inkwell::llvm_sys::debuginfo::*;
use portico_base::{Id, with_stack};
use portico_lowered::{
    DebugCount, DebugMember, DebugType, DebugTypeId, Encoding, Enumerator, MemberKind, Qualifier,
};

use crate::generator::Generator;
use crate::ir::*;

const DW_TAG_ENUMERATION_TYPE: u32 = 0x04;
const DW_TAG_REFERENCE_TYPE: u32 = 0x10;
const DW_TAG_STRUCTURE_TYPE: u32 = 0x13;
const DW_TAG_UNION_TYPE: u32 = 0x17;
const DW_TAG_RVALUE_REFERENCE_TYPE: u32 = 0x42;

/// LLVM counts in bits. What does not fit is too large to show anyway.
fn bits(size: u64) -> u64 {
    size.saturating_mul(8)
}

impl Generator<'_> {
    pub(super) fn base_type(&mut self, name: &[u8], encoding: Encoding, size: u64) -> Metadata {
        let encoding = match encoding {
            Encoding::Bool => 0x02,
            Encoding::ComplexFloat => 0x03,
            Encoding::Float => 0x04,
            Encoding::Signed => 0x05,
            Encoding::SignedChar => 0x06,
            Encoding::Unsigned => 0x07,
            Encoding::UnsignedChar => 0x08,
            Encoding::Unicode => 0x10,
            // `DW_ATE_lo_user`, which GCC and gdb use for it.
            Encoding::ComplexInt => 0x80,
        };
        unsafe {
            LLVMDIBuilderCreateBasicType(
                self.debug().builder,
                name.as_ptr().cast(),
                name.len(),
                bits(size),
                encoding,
                0,
            )
        }
    }

    /// The type of a function's definition, through any typedef, and its flags.
    pub(super) fn function_debug_type(&mut self, mut ty: Option<DebugTypeId>) -> (Metadata, LLVMDIFlags) {
        while let Some(id) = ty {
            match self.module[id] {
                DebugType::Typedef { ty: inner, .. } | DebugType::Qualified(_, inner) => ty = inner,
                DebugType::Function { is_prototyped, .. } => {
                    return (self.debug_type(ty), if is_prototyped { LLVMDIFlagPrototyped } else { 0 });
                }
                _ => break,
            }
        }
        (unsafe { LLVMDIBuilderCreateSubroutineType(self.debug().builder, null_mut(), null_mut(), 0, 0) }, 0)
    }

    /// Null for `void`.
    pub(super) fn debug_type(&mut self, id: Option<DebugTypeId>) -> Metadata {
        let Some(id) = id else { return null_mut() };
        let known = self.debug().types[id.index()];
        if !known.is_null() {
            return known;
        }
        let lacked_length = std::mem::take(&mut self.debug().lacks_length);
        let ty = with_stack(|| self.build_debug_type(id));
        let is_record = matches!(self.module[id], DebugType::Record { .. });
        let debug = self.debug();
        if is_record || !debug.lacks_length {
            debug.types[id.index()] = ty;
        }
        debug.lacks_length |= lacked_length;
        ty
    }

    fn build_debug_type(&mut self, id: DebugTypeId) -> Metadata {
        let (module, builder) = (self.module, self.debug().builder);
        let text = |name| (module.names.bytes(name).as_ptr().cast(), module.names.bytes(name).len());
        let scope = match module[id] {
            DebugType::Namespace { scope, .. }
            | DebugType::Typedef { scope, .. }
            | DebugType::Record { scope, .. }
            | DebugType::Enum { scope, .. } => self.debug_type(scope),
            _ => null_mut(),
        };
        // Building a class builds the types of its members, which may be declared in it.
        if let known = self.debug().types[id.index()]
            && !known.is_null()
        {
            return known;
        }
        match module[id] {
            DebugType::Namespace { name, is_inline, .. } => unsafe {
                LLVMDIBuilderCreateNameSpace(builder, scope, text(name).0, text(name).1, is_inline.into())
            },
            DebugType::Null => unsafe { LLVMDIBuilderCreateNullPtrType(builder) },
            DebugType::Reference { to, is_rvalue } => unsafe {
                let tag = if is_rvalue { DW_TAG_RVALUE_REFERENCE_TYPE } else { DW_TAG_REFERENCE_TYPE };
                LLVMDIBuilderCreateReferenceType(builder, tag, self.debug_type(to))
            },
            DebugType::MemberPointer { class, member, size } => unsafe {
                let (member, class) = (self.debug_type(member), self.debug_type(Some(class)));
                LLVMDIBuilderCreateMemberPointerType(builder, member, class, bits(size), 0, 0)
            },
            DebugType::Base { name, encoding, size } => {
                self.base_type(module.names.bytes(name), encoding, size)
            }
            DebugType::Pointer(to) => {
                let (to, size) = (self.debug_type(to), module.target.pointer_bits().into());
                unsafe { LLVMDIBuilderCreatePointerType(builder, to, size, 0, 0, UNNAMED, 0) }
            }
            DebugType::Qualified(qualifier, ty) => {
                let tag = match qualifier {
                    Qualifier::Const => 0x26,
                    Qualifier::Volatile => 0x35,
                    Qualifier::Restrict => 0x37,
                    Qualifier::Atomic => 0x47,
                };
                unsafe { LLVMDIBuilderCreateQualifiedType(builder, tag, self.debug_type(ty)) }
            }
            DebugType::Typedef { name, ty, location, .. } => {
                let ((name, length), ty, (file, line)) =
                    (text(name), self.debug_type(ty), self.file_and_line(location));
                unsafe { LLVMDIBuilderCreateTypedef(builder, ty, name, length, file, line, scope, 0) }
            }
            DebugType::Array { element, count, size } => {
                let (element, mut range) = (self.debug_type(Some(element)), self.subrange(count));
                unsafe { LLVMDIBuilderCreateArrayType(builder, bits(size), 0, element, &mut range, 1) }
            }
            DebugType::Vector { element, count, size } => {
                let (element, mut range) =
                    (self.debug_type(Some(element)), self.subrange(DebugCount::Fixed(count.into())));
                unsafe { LLVMDIBuilderCreateVectorType(builder, bits(size), 0, element, &mut range, 1) }
            }
            DebugType::Record { name, members: None, location, .. }
            | DebugType::Enum { name, underlying: None, location, .. } => {
                let tag = match module[id] {
                    DebugType::Record { is_union: true, .. } => DW_TAG_UNION_TYPE,
                    DebugType::Record { .. } => DW_TAG_STRUCTURE_TYPE,
                    _ => DW_TAG_ENUMERATION_TYPE,
                };
                let ((name, length), (file, line)) = (text(name), self.file_and_line(location));
                unsafe {
                    LLVMDIBuilderCreateForwardDecl(
                        builder, tag, name, length, scope, file, line, 0, 0, 0, UNNAMED, 0,
                    )
                }
            }
            DebugType::Record {
                name,
                is_union,
                size,
                members: Some(members),
                methods,
                template_arguments,
                location,
                ..
            } => unsafe {
                let ((name, length), (file, line), size, none) =
                    (text(name), self.file_and_line(location), bits(size), null_mut());
                let tag = if is_union { DW_TAG_UNION_TYPE } else { DW_TAG_STRUCTURE_TYPE };
                let pending = LLVMDIBuilderCreateReplaceableCompositeType(
                    builder, tag, name, length, scope, file, line, 0, size, 0, 0, UNNAMED, 0,
                );
                self.debug().types[id.index()] = pending;
                let position = self.debug().records.len();
                self.debug().records.push((pending, none));
                let mut members: Vec<_> =
                    module[members].iter().map(|member| self.member(member, pending)).collect();
                let has_methods = !methods.is_empty();
                let methods = self.declare_methods(&module[methods], pending);
                members.extend(&methods);
                self.debug().methods.extend(has_methods.then_some((id, methods)));
                let arguments = self.template_arguments(template_arguments);
                let (list, count) = (members.as_mut_ptr(), members.len() as u32);
                let record = match is_union {
                    true => LLVMDIBuilderCreateUnionType(
                        builder, scope, name, length, file, line, size, 0, 0, list, count, 0, UNNAMED, 0,
                    ),
                    false => LLVMDIBuilderCreateStructType(
                        builder, scope, name, length, file, line, size, 0, 0, none, list, count, 0, none,
                        UNNAMED, 0,
                    ),
                };
                if !arguments.is_null() {
                    self.set_record_arguments(record, arguments);
                }
                self.debug().records[position].1 = record;
                pending
            },
            DebugType::Enum { name, underlying, size, enumerators, location, .. } => unsafe {
                let ((name, length), (file, line), underlying) =
                    (text(name), self.file_and_line(location), self.debug_type(underlying));
                let is_unsigned = module[enumerators].iter().all(|enumerator| enumerator.value >= 0).into();
                let describe = |enumerator: &Enumerator| {
                    let (name, length) = text(enumerator.name);
                    LLVMDIBuilderCreateEnumerator(builder, name, length, enumerator.value as i64, is_unsigned)
                };
                let mut values: Vec<_> = module[enumerators].iter().map(describe).collect();
                let (list, count) = (values.as_mut_ptr(), values.len() as u32);
                LLVMDIBuilderCreateEnumerationType(
                    builder,
                    scope,
                    name,
                    length,
                    file,
                    line,
                    bits(size),
                    0,
                    list,
                    count,
                    underlying,
                )
            },
            DebugType::Function { result, parameters, is_variadic, is_prototyped } => {
                let all = [result]
                    .into_iter()
                    .chain(module[parameters].iter().copied().map(Some))
                    .chain(is_variadic.then_some(None));
                let mut types: Vec<_> = all.map(|ty| self.debug_type(ty)).collect();
                let flags = if is_prototyped { LLVMDIFlagPrototyped } else { 0 };
                unsafe {
                    LLVMDIBuilderCreateSubroutineType(
                        builder,
                        null_mut(),
                        types.as_mut_ptr(),
                        types.len() as u32,
                        flags,
                    )
                }
            }
        }
    }

    fn member(&mut self, member: &DebugMember, record: Metadata) -> Metadata {
        let (name, builder) = (self.module.names.bytes(member.name), self.debug().builder);
        let (ty, (file, line)) = (self.debug_type(Some(member.ty)), self.file_and_line(member.location));
        let (text, length, offset) = (name.as_ptr().cast(), name.len(), bits(member.offset));
        unsafe {
            let flags = if member.kind == MemberKind::Hidden { LLVMDIFlagArtificial } else { 0 };
            match member.bits {
                None if member.kind == MemberKind::Base => {
                    LLVMDIBuilderCreateInheritance(builder, record, ty, offset, 0, 0)
                }
                // Here alone LLVM counts in bytes.
                None if member.kind == MemberKind::VirtualBase => {
                    LLVMDIBuilderCreateInheritance(builder, record, ty, member.offset, 0, LLVMDIFlagVirtual)
                }
                None => LLVMDIBuilderCreateMemberType(
                    builder, record, text, length, file, line, 0, 0, offset, flags, ty,
                ),
                Some(field) => {
                    let (width, first) = (field.width.into(), offset + u64::from(field.start));
                    LLVMDIBuilderCreateBitFieldMemberType(
                        builder, record, text, length, file, line, width, first, offset, 0, ty,
                    )
                }
            }
        }
    }

    fn subrange(&mut self, count: DebugCount) -> Metadata {
        let builder = self.debug().builder;
        let fixed = |count| unsafe { LLVMDIBuilderGetOrCreateSubrange(builder, 0, count) };
        match count {
            DebugCount::Fixed(count) => fixed(count as i64),
            DebugCount::Variable(local) if let Some(length) = self.length_variable(local) => {
                // The C API makes only constant ranges. No array has this count, so the node is ours to change.
                let range = fixed(i64::MAX);
                unsafe { LLVMReplaceMDNodeOperandWith(self.ir.as_value(range), 0, length) };
                range
            }
            _ => fixed(-1),
        }
    }
}
