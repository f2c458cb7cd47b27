//! The machine-level forms of classes and of the signatures that use them.

use portico_base::{List, Symbol};
use portico_il::{self as il, ClassFacts, FunctionKind, Marks, Traits};
use portico_layout::class_layout;
use portico_lowered::*;
use portico_mangle::Variant;
use rustc_hash::FxHashMap;

use crate::Lowerer;
use crate::types::TypeList;

#[derive(Default)]
pub(super) struct ClassTypes {
    method_pointer: Option<TypeId>,
    no_storage: Option<TypeId>,
    with_result_address: FxHashMap<(SignatureId, TypeId), SignatureId>,
    holds_member_pointer: FxHashMap<il::RecordId, bool>,
}

impl Lowerer<'_> {
    pub(crate) fn is_passed_by_address(&self, ty: il::TypeId) -> bool {
        self.class_has(ty, ClassFacts::PASSED_BY_ADDRESS)
    }

    fn plain_record(&mut self, name: &str, fields: List<Field>, size: u64, align: u32) -> TypeId {
        let name = self.out.names.intern_str(name);
        let record = Record {
            name,
            is_union: false,
            fields,
            natural_align: align,
            data_size: size,
            has_flexible_array: false,
        };
        let kind = TypeKind::Record(self.out.records.push(record));
        self.out.intern_type(kind, size, align)
    }

    fn plain_field(&mut self, name: &str, ty: TypeId, offset: u64) -> Field {
        Field { name: self.out.names.intern_str(name), ty, offset, bits: None, alias: None }
    }

    /// A pointer to a data member is an offset; one to a member function is a pair (Itanium ABI 2.3).
    pub(crate) fn member_pointer_type(&mut self, member: il::TypeId) -> TypeId {
        let word = self.types.difference;
        if !self.unit.types.kind(member).is_function() {
            return word;
        }
        if let Some(known) = self.cxx.types.method_pointer {
            return known;
        }
        let Type { size, align, .. } = self.out[word];
        let fields = [self.plain_field("function", word, 0), self.plain_field("adjustment", word, size)];
        let fields = self.out.fields.add(fields);
        let ty = self.plain_record("method_pointer", fields, 2 * size, align);
        *self.cxx.types.method_pointer.insert(ty)
    }

    /// The fields that come before a class's own: its table pointer, or its bases that are neither
    /// virtual nor empty.
    pub(crate) fn leading_fields(&mut self, id: il::RecordId) -> Vec<Field> {
        let unit = self.unit;
        let Some(class) = &unit[id].class else { return Vec::new() };
        let mut fields = Vec::new();
        if class.layout.is_dynamic && class.layout.primary_base.is_none_or(|(_, is_virtual)| is_virtual) {
            fields.push(self.plain_field("_vptr", self.types.pointer, 0));
        }
        for (base, &offset) in class.bases.iter().zip(&class.layout.base_offsets) {
            let Some(record) = self.record_of(base.ty) else { continue };
            let layout = class_layout(unit, record);
            if !base.is_virtual && !layout.is_empty {
                let is_whole =
                    self.virtual_bases(record).is_empty() && offset + unit[record].size <= unit[id].size;
                let ty = if is_whole {
                    self.ty(base.ty)
                } else {
                    self.array_type(self.types.byte, layout.base_size)
                };
                fields.push(Field { name: Symbol::EMPTY, ty, offset, bits: None, alias: None });
            }
        }
        fields.sort_by_key(|field| field.offset);
        fields
    }

    /// The type of a field as its record lists it: an empty `[[no_unique_address]]` member takes no room.
    pub(crate) fn field_type(&mut self, field: &il::Field) -> TypeId {
        let room = self.unit[field.record].size.saturating_sub(field.offset);
        if self.record_of(field.ty).is_some_and(|id| self.unit[id].size > room) {
            return self.array_type(self.types.byte, room);
        }
        let is_empty = |id| class_layout(self.unit, id).is_empty;
        if !(field.properties.has(Traits::NO_UNIQUE_ADDRESS)
            && self.record_of(field.ty).is_some_and(is_empty))
        {
            return self.ty(field.ty);
        }
        let ty = self.cxx.types.no_storage.unwrap_or_else(|| self.plain_record("empty", List::EMPTY, 0, 1));
        *self.cxx.types.no_storage.insert(ty)
    }

    /// Whether a zero-initialised object has bits that are not zero: a null pointer to a data member is -1.
    pub(super) fn holds_member_pointer(&mut self, ty: il::TypeId) -> bool {
        let unit = self.unit;
        let id = match unit.types.kind(unit.types.innermost_element(ty)) {
            il::TypeKind::MemberPointer { member, .. } => return !unit.types.kind(member).is_function(),
            il::TypeKind::Record(id) => id,
            _ => return false,
        };
        if let Some(&known) = self.cxx.types.holds_member_pointer.get(&id) {
            return known;
        }
        let bases = unit[id].class.iter().flat_map(|class| &class.bases).map(|base| base.ty);
        let mut parts = bases.chain(unit[unit[id].fields].iter().map(|&field| unit[field].ty));
        let holds = portico_base::with_stack(|| parts.any(|part| self.holds_member_pointer(part)));
        self.cxx.types.holds_member_pointer.insert(id, holds);
        holds
    }

    /// The same, where the first parameter is the address of the result.
    pub(crate) fn with_result_address(&mut self, plain: SignatureId, object: TypeId) -> SignatureId {
        let marked = Signature { result_object: Some(object), ..self.out[plain] };
        *self
            .cxx
            .types
            .with_result_address
            .entry((plain, object))
            .or_insert_with(|| self.out.signatures.push(marked))
    }

    /// The signature of a function type, with `hidden` pointers before its written parameters.
    pub(super) fn method_signature(
        &mut self,
        ty: il::TypeId,
        hidden: usize,
        returns_this: bool,
    ) -> SignatureId {
        let plain = self.signature(ty);
        let Signature { result, parameters, arity, convention, result_object } = self.out[plain];
        if hidden == 0 || arity == Arity::Unprototyped {
            return plain;
        }
        let pointer = self.types.pointer;
        let parameters: TypeList =
            std::iter::repeat_n(pointer, hidden).chain(self.out[parameters].iter().copied()).collect();
        let signature =
            self.intern_signature(if returns_this { pointer } else { result }, parameters, arity, convention);
        result_object.map_or(signature, |object| self.with_result_address(signature, object))
    }

    pub(super) fn has_variants(&self, id: il::FunctionId) -> bool {
        matches!(self.unit.function_kind(id), FunctionKind::Constructor | FunctionKind::Destructor)
    }

    pub(super) fn takes_this(&self, id: il::FunctionId) -> bool {
        self.unit[id].properties.is(Marks::HAS_THIS) || self.has_variants(id)
    }

    pub(super) fn takes_vtt(&self, id: il::FunctionId, variant: Variant) -> bool {
        variant == Variant::Base && !self.virtual_bases(self.owner(id)).is_empty()
    }

    pub(super) fn returns_this(&self, id: il::FunctionId, variant: Variant) -> bool {
        self.is_arm() && self.has_variants(id) && variant != Variant::Deleting
    }

    pub(super) fn variant_signature(&mut self, id: il::FunctionId, variant: Variant) -> SignatureId {
        let hidden = usize::from(self.takes_this(id)) + usize::from(self.takes_vtt(id, variant));
        self.method_signature(self.unit[id].ty, hidden, self.returns_this(id, variant))
    }

    /// `NO_THROW` if the function type promises it.
    pub(crate) fn exception_flags(&self, ty: il::TypeId) -> FunctionFlags {
        let signature = self.unit.types.function_signature(ty);
        let is_noexcept = signature.is_some_and(|it| it.form.exceptions == il::Exceptions::None);
        if is_noexcept { FunctionFlags::NO_THROW } else { FunctionFlags::empty() }
    }

    pub(super) fn may_throw(&self, id: il::FunctionId) -> bool {
        self.has_exceptions() && !self.function_flags(id).contains(FunctionFlags::NO_THROW)
    }
}
