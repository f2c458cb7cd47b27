//! Machine-level types, signatures and aliasing classes.

use portico_base::{Feature, List, Symbol, with_stack};
use portico_il as il;
use portico_layout::{align_of, bit_int_storage, natural_record_align, size_of};
use portico_lowered::*;
use portico_target::IntKind;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Lowerer, Options};

pub(crate) type TypeList = SmallVec<[TypeId; 8]>;

/// What makes two records with one tag the same type (C23 6.2.7p1).
type RecordKey = (Symbol, bool, u64, u32, Vec<(Symbol, TypeId, u64, Option<(u32, u32)>)>);

pub(crate) struct TypeCache {
    pub void: TypeId,
    pub bool: TypeId,
    pub byte: TypeId,
    pub int: TypeId,
    pub size: TypeId,
    pub difference: TypeId,
    pub pointer: TypeId,
    pub has_alias_classes: bool,
    /// These three go by the index of a type node.
    lowered: Vec<Option<TypeId>>,
    classes: Vec<Option<Option<AliasId>>>,
    function_signatures: Vec<Option<SignatureId>>,
    records: FxHashMap<RecordKey, TypeId>,
    class_names: FxHashMap<String, AliasId>,
    signatures: FxHashMap<(TypeId, TypeList, Arity, CallingConvention), SignatureId>,
}

impl TypeCache {
    pub fn new(unit: &il::Unit, options: &Options, out: &mut Module) -> Self {
        let count = unit.types.ids().count();
        // Inlining mixes functions, so one that opts out does it for all.
        let opts_out = |function: &il::Function| function.properties.has(il::Traits::NO_STRICT_ALIASING);
        Self {
            void: out.void_type(),
            bool: out.bool_type(),
            byte: out.int_type(IntKind::UnsignedChar),
            int: out.int_type(IntKind::Int),
            size: out.int_type(unit.target.size_type),
            difference: out.int_type(unit.target.ptrdiff_type),
            pointer: out.pointer_type(),
            has_alias_classes: options.optimize
                && unit.compilation.dialect.has(Feature::StrictAliasing)
                && !unit.functions.as_slice().iter().any(opts_out),
            lowered: vec![None; count],
            classes: vec![None; count],
            function_signatures: vec![None; count],
            records: FxHashMap::default(),
            class_names: FxHashMap::default(),
            signatures: FxHashMap::default(),
        }
    }
}

impl Lowerer<'_> {
    /// Void for a type without a constant size, other than an array of unknown length.
    #[inline]
    pub fn ty(&mut self, ty: il::TypeId) -> TypeId {
        match self.types.lowered[ty.node_index()] {
            Some(lowered) => lowered,
            None => self.new_type(ty),
        }
    }

    #[inline]
    pub fn type_of(&mut self, expr: il::ExprId) -> TypeId {
        self.ty(self.unit[expr].ty)
    }

    fn new_type(&mut self, written: il::TypeId) -> TypeId {
        let ty = self.unit.types.canonical_unqualified(written);
        let lowered =
            self.types.lowered[ty.node_index()].unwrap_or_else(|| with_stack(|| self.translate(ty)));
        self.types.lowered[ty.node_index()] = Some(lowered);
        self.types.lowered[written.node_index()] = Some(lowered);
        lowered
    }

    fn translate(&mut self, ty: il::TypeId) -> TypeId {
        let unit = self.unit;
        let (size, align) = (size_of(unit, ty), align_of(unit, ty));
        let kind = match unit.types.kind(ty) {
            il::TypeKind::Bool => TypeKind::Bool,
            il::TypeKind::Pointer(_) | il::TypeKind::NullPtr | il::TypeKind::Reference { .. } => {
                TypeKind::Pointer
            }
            il::TypeKind::MemberPointer { member, .. } => return self.member_pointer_type(member),
            il::TypeKind::Complex(part) => TypeKind::Complex(self.ty(part)),
            il::TypeKind::Vector { element, lanes } => {
                TypeKind::Vector { element: self.ty(element), count: lanes }
            }
            il::TypeKind::Array { .. } if unit.types.is_variable_length(ty) => return self.types.void,
            il::TypeKind::Array { element, length } => {
                let count = if let il::ArrayLength::Fixed(count) = length { count } else { 0 };
                TypeKind::Array { element: self.ty(element), count }
            }
            _ if !unit.is_complete(ty) || unit.types.is_variable_record(ty) => return self.types.void,
            il::TypeKind::Record(record) => return self.record_type(record),
            _ => match (unit.int_format(ty), unit.float_format(ty)) {
                (Some(_), _) if self.is_bool(ty) => TypeKind::Bool,
                (Some(il::IntFormat { bits, signed }), _) => TypeKind::Int { bits, signed },
                (_, Some(format)) => TypeKind::Float(format),
                _ => return self.types.void,
            },
        };
        self.out.intern_type(kind, size.unwrap_or(0), align)
    }

    fn is_bool(&self, ty: il::TypeId) -> bool {
        match self.unit.types.kind(ty) {
            il::TypeKind::Enum(id) => self.is_bool(self.unit[id].underlying),
            kind => kind == il::TypeKind::Bool,
        }
    }

    fn record_type(&mut self, id: il::RecordId) -> TypeId {
        let unit = self.unit;
        let record = &unit[id];
        let is_union = record.kind == il::TagKind::Union;
        let name = self.name(record.name);
        let mut fields = self.leading_fields(id);
        fields.extend(unit[record.fields].iter().map(|&field| self.field(field, is_union)));
        let key = (self.has(Feature::C23) && !self.is_cxx).then(|| {
            let shape = |f: &Field| (f.name, f.ty, f.offset, f.bits.map(|bits| (bits.start, bits.width)));
            (name, is_union, record.size, record.align, fields.iter().map(shape).collect())
        });
        if let Some(&same) = key.as_ref().and_then(|key| self.types.records.get(key)) {
            return same;
        }
        let has_flexible_array =
            unit[record.fields].last().is_some_and(|&last| !unit.is_complete(unit[last].ty));
        let lowered = Record {
            name,
            is_union,
            fields: self.out.fields.add(fields),
            natural_align: natural_record_align(unit, id),
            data_size: record
                .class
                .as_ref()
                .map_or(record.size, |class| class.layout.base_size.min(class.layout.data_size)),
            has_flexible_array,
        };
        let kind = TypeKind::Record(self.out.records.push(lowered));
        let ty = self.out.intern_type(kind, record.size, record.align);
        self.types.records.extend(key.map(|key| (key, ty)));
        ty
    }

    fn field(&mut self, id: il::FieldId, is_in_union: bool) -> Field {
        let field = &self.unit[id];
        let is_plain = !is_in_union && field.bit_width.is_none() && !self.may_alias(field.ty);
        Field {
            name: self.name(field.name),
            ty: self.field_type(field),
            offset: field.offset,
            bits: self.value_width(field).map(|width| BitField { start: field.bit_offset.into(), width }),
            alias: if is_plain { self.alias_class(field.ty) } else { None },
        }
    }

    /// The width of a bit-field. In C++, any bits past the width of its type are padding.
    pub fn value_width(&self, field: &il::Field) -> Option<u32> {
        Some(field.bit_width?.min(size_of(self.unit, field.ty)? as u32 * self.unit.target.char_bits))
    }

    /// An integer type of any width.
    pub fn int_type(&mut self, bits: u32, signed: bool) -> TypeId {
        let target = &self.unit.target;
        let standard = target.int_of_width(bits, signed).map(|kind| target.int_storage(kind));
        let storage = standard.unwrap_or_else(|| bit_int_storage(target, bits));
        self.out.intern_type(TypeKind::Int { bits, signed }, storage.size.into(), storage.align)
    }

    pub fn array_type(&mut self, element: TypeId, count: u64) -> TypeId {
        let Type { size, align, .. } = self.out[element];
        self.out.intern_type(TypeKind::Array { element, count }, size * count, align)
    }

    pub fn may_alias(&self, ty: il::TypeId) -> bool {
        let unit = self.unit;
        unit.types.adornment(ty).may_alias
            || matches!(unit.types.kind(ty), il::TypeKind::Record(id) if unit[id].properties.has(il::Traits::MAY_ALIAS))
    }

    /// The class of a scalar type. Signedness makes no difference (C23 6.5.1p7), nor what a pointer points to.
    pub fn alias_class(&mut self, ty: il::TypeId) -> Option<AliasId> {
        if !self.types.has_alias_classes {
            return None;
        }
        if let Some(known) = self.types.classes[ty.node_index()] {
            return known;
        }
        let name = match self.unit.types.kind(ty) {
            il::TypeKind::Enum(id) => return self.alias_class(self.unit[id].underlying),
            il::TypeKind::Bool => Some("_Bool".into()),
            il::TypeKind::Int(kind) if kind.rank() > 1 => Some(kind.to_signed().spelling().into()),
            il::TypeKind::BitInt { bits, .. } => Some(format!("_BitInt({bits})")),
            il::TypeKind::Float(_) => {
                self.unit.float_format(ty).map(|format| format!("float{}", format.bits()))
            }
            il::TypeKind::Pointer(_) | il::TypeKind::NullPtr | il::TypeKind::Reference { .. } => {
                Some("any pointer".into())
            }
            _ => None,
        };
        let class = name.map(|name| self.named_alias_class(name));
        self.types.classes[ty.node_index()] = Some(class);
        class
    }

    pub fn named_alias_class(&mut self, name: String) -> AliasId {
        *self.types.class_names.entry(name).or_insert_with_key(|name| {
            self.out.alias_classes.push(AliasClass { name: self.out.names.intern_str(name), parent: None })
        })
    }

    /// The type in which a parameter travels: a transparent union goes as its first member.
    pub fn passed_type(&mut self, ty: il::TypeId) -> TypeId {
        let unit = self.unit;
        if self.is_passed_by_address(ty) || unit.types.is_variable_record(ty) {
            return self.types.pointer;
        }
        if let il::TypeKind::Record(id) = unit.types.kind(ty)
            && unit[id].properties.has(il::Traits::TRANSPARENT_UNION)
            && let Some(&first) = unit[unit[id].fields].first()
            && !unit.types.kind(unit[first].ty).is_array()
        {
            return self.ty(unit[first].ty);
        }
        self.ty(ty)
    }

    pub fn intern_signature(
        &mut self,
        result: TypeId,
        parameters: TypeList,
        arity: Arity,
        convention: CallingConvention,
    ) -> SignatureId {
        *self.types.signatures.entry((result, parameters, arity, convention)).or_insert_with_key(|key| {
            let parameters: List<TypeId> = self.out.type_lists.add(key.1.iter().copied());
            self.out.signatures.push(Signature { result, parameters, arity, convention, result_object: None })
        })
    }

    /// The signature of a function type. One with incomplete parameters cannot be called, and says nothing of them.
    pub fn signature(&mut self, ty: il::TypeId) -> SignatureId {
        if let Some(known) = self.types.function_signatures[ty.node_index()] {
            return known;
        }
        let types = &self.unit.types;
        let written = types.function_signature(ty).expect("only functions have signatures");
        let has_result_address = self.is_passed_by_address(written.result);
        let result = if has_result_address { self.types.void } else { self.ty(written.result) };
        let mut parameters: TypeList =
            types.parameters(written).iter().map(|&ty| self.passed_type(ty)).collect();
        let arity = if !written.form.has_prototype || parameters.contains(&self.types.void) {
            parameters.clear();
            Arity::Unprototyped
        } else if written.form.is_variadic {
            Arity::Variadic
        } else {
            Arity::Fixed
        };
        if arity != Arity::Unprototyped && types.is_variable_record(written.result) {
            parameters.insert(0, self.types.pointer);
        }
        let convention = match written.form.convention {
            il::Convention::Default => CallingConvention::C,
            il::Convention::Microsoft => CallingConvention::Microsoft,
            il::Convention::Regparm1 => CallingConvention::Regparm1,
            il::Convention::Regparm2 => CallingConvention::Regparm2,
            il::Convention::Regparm3 => CallingConvention::Regparm3,
            il::Convention::Stdcall => CallingConvention::Stdcall,
        };
        let signature = if has_result_address && arity != Arity::Unprototyped {
            parameters.insert(0, self.types.pointer);
            let plain = self.intern_signature(result, parameters, arity, convention);
            let object = self.ty(written.result);
            self.with_result_address(plain, object)
        } else {
            self.intern_signature(result, parameters, arity, convention)
        };
        self.types.function_signatures[ty.node_index()] = Some(signature);
        signature
    }
}
