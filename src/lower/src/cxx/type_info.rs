//! The objects that describe types at run time (Itanium ABI 2.9).

use portico_base::Feature;
use portico_il::{self as il, Entity, Exceptions, Qualifiers, TypeKind as Kind};
use portico_lowered::*;
use portico_mangle::Named;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::{Home, Words};
use crate::Lowerer;

const INCOMPLETE_POINTEE: i64 = 0x08;
const INCOMPLETE_CLASS: i64 = 0x10;
const NOEXCEPT_POINTEE: i64 = 0x40;

/// The description of a pointer to a `noexcept` function names the function type without it.
pub(crate) fn intern_throwing_function_types(unit: &mut il::Unit) -> FxHashMap<il::TypeId, il::TypeId> {
    let (types, mut throwing) = (&mut unit.types, FxHashMap::default());
    for ty in types.ids().filter(|_| unit.compilation.dialect.has(Feature::Cxx)) {
        if let Kind::Pointer(pointee) | Kind::MemberPointer { member: pointee, .. } = types.kind(ty)
            && let pointee = types.canonical_unqualified(pointee)
            && let Some(signature) = types.function_signature(pointee)
            && signature.form.exceptions == Exceptions::None
        {
            let form = il::SignatureForm { exceptions: Exceptions::Any, ..signature.form };
            let parameters = types.parameters(signature).to_vec();
            throwing.insert(pointee, types.function(signature.result, &parameters, form));
        }
    }
    throwing
}

impl Lowerer<'_> {
    /// The runtime describes each fundamental type `T`, `T *` and `const T *`.
    fn is_described_by_runtime(&self, ty: il::TypeId) -> bool {
        let types = &self.unit.types;
        let inner = types
            .pointee(ty)
            .filter(|&it| (types.qualifiers(it) - Qualifiers::CONST).is_empty())
            .unwrap_or(ty);
        match types.kind(inner) {
            Kind::Float(kind) => kind != portico_target::FloatKind::Float16,
            kind => {
                matches!(kind, Kind::Void | Kind::Bool | Kind::NullPtr | Kind::Int(_) | Kind::Character(_))
            }
        }
    }

    fn leads_to_incomplete_class(&self, ty: il::TypeId) -> bool {
        match self.unit.types.kind(ty) {
            Kind::Record(_) => !self.unit.is_complete(ty),
            Kind::Pointer(pointee) => self.leads_to_incomplete_class(pointee),
            Kind::MemberPointer { class, member } => {
                !self.unit.is_complete(class) || self.leads_to_incomplete_class(member)
            }
            _ => false,
        }
    }

    pub(super) fn type_info(&mut self, ty: il::TypeId) -> GlobalId {
        let ty = self.unit.types.canonical_unqualified(self.unit.types.referee(ty));
        let class = self.record_of(ty);
        // Without RTTI, the unit that has the table does not describe the class.
        let is_elsewhere =
            self.has(Feature::Rtti) && class.is_some_and(|id| self.home(id) == Home::Elsewhere);
        let linkage = if is_elsewhere || self.is_described_by_runtime(ty) {
            Linkage::External
        } else if self.leads_to_incomplete_class(ty) {
            // It must not stand in for the description that a unit with the complete class makes.
            Linkage::Internal
        } else {
            Linkage::LinkOnce
        };
        self.data_global(Named::TypeInfo(ty), class.map(Entity::Record), linkage)
    }

    pub(super) fn type_info_address(&mut self, ty: il::TypeId) -> ExprId {
        let global = self.type_info(ty);
        self.global_address(global)
    }

    pub(super) fn define_type_name(&mut self, global: GlobalId, named: Named) {
        let (name, is_internal) = self.mangled(named);
        // The star tells the runtime that equal names do not make equal types.
        let star: &[u8] = if is_internal { b"*" } else { b"" };
        let text = [star, &self.out.names.bytes(name)["_ZTS".len()..], b"\0"].concat();
        let ty = self.array_type(self.types.byte, text.len() as u64);
        let data = Some(vec![Piece { offset: 0, kind: PieceKind::Bytes(self.out.bytes.add(text)) }]);
        self.out[global].kind = GlobalKind::Variable(Variable {
            data,
            is_constant: true,
            ..Variable::new(ty, self.out[ty].size, 1)
        });
    }

    pub(super) fn define_type_info(&mut self, global: GlobalId, ty: il::TypeId) {
        let unit = self.unit;
        let class = self.record_of(ty);
        let bases = class.filter(|_| unit.is_complete(ty)).and_then(|id| unit[id].class.as_ref());
        let bases: Vec<_> =
            bases.iter().flat_map(|it| it.bases.iter().zip(&it.layout.base_offsets)).collect();
        let is_single =
            matches!(bases[..], [(base, 0)] if !base.is_virtual && base.access == il::Access::Public);
        let describer = match unit.types.kind(ty) {
            Kind::Record(_) if bases.is_empty() => "__class_type_info",
            Kind::Record(_) if is_single => "__si_class_type_info",
            Kind::Record(_) => "__vmi_class_type_info",
            Kind::Pointer(_) => "__pointer_type_info",
            Kind::MemberPointer { .. } => "__pointer_to_member_type_info",
            Kind::Enum(_) => "__enum_type_info",
            Kind::Array { .. } => "__array_type_info",
            Kind::Function(_) => "__function_type_info",
            _ => "__fundamental_type_info",
        };
        let table = self.runtime_object(&format!("_ZTVN10__cxxabiv1{}{describer}E", describer.len()));
        let name = self.data_global(Named::TypeName(ty), class.map(Entity::Record), Linkage::LinkOnce);
        let mut words = Words::default();
        self.add_address(&mut words, table, 2 * self.word_size());
        self.add_address(&mut words, name, 0);
        match unit.types.kind(ty) {
            Kind::Record(_) if is_single => self.add_description(&mut words, bases[0].0.ty),
            Kind::Record(id) if !bases.is_empty() => self.add_bases(&mut words, id, &bases),
            Kind::Pointer(pointee) => self.add_pointee(&mut words, pointee, 0),
            Kind::MemberPointer { class, member } => {
                self.add_pointee(
                    &mut words,
                    member,
                    if unit.is_complete(class) { 0 } else { INCOMPLETE_CLASS },
                );
                self.add_description(&mut words, class);
            }
            _ => {}
        }
        self.set_contents(global, words);
    }

    fn add_description(&mut self, words: &mut Words, ty: il::TypeId) {
        let global = self.type_info(ty);
        self.add_address(words, global, 0);
    }

    fn add_pointee(&mut self, words: &mut Words, pointee: il::TypeId, mut flags: i64) {
        let types = &self.unit.types;
        // The ABI has the same bits for `const`, `volatile` and `restrict`.
        flags |= i64::from((types.qualifiers(pointee) - Qualifiers::ATOMIC).bits());
        if self.leads_to_incomplete_class(pointee) {
            flags |= INCOMPLETE_POINTEE;
        }
        let throwing = self.cxx.throwing_types.get(&types.canonical_unqualified(pointee)).copied();
        if throwing.is_some() && self.has(Feature::Cxx17) {
            flags |= NOEXCEPT_POINTEE;
        }
        self.add_number(words, flags, self.unit.target.int.size.into());
        self.add_description(words, throwing.unwrap_or(pointee));
    }

    fn add_bases(&mut self, words: &mut Words, class: il::RecordId, bases: &[(&il::Base, &u64)]) {
        let hierarchy = self.cxx.tables.hierarchy(class);
        let mut classes = FxHashSet::default();
        let has_repeated_base = !hierarchy.parts.iter().all(|part| classes.insert(part.class));
        let has_diamond = hierarchy.parts.iter().any(|part| part.derived.len() > 1);
        let (int, long) = (self.unit.target.int.size.into(), self.unit.target.long.size.into());
        self.add_number(words, i64::from(has_repeated_base) | i64::from(has_diamond) << 1, int);
        self.add_number(words, bases.len() as i64, int);
        for &(base, &offset) in bases {
            let entry = self
                .record_of(base.ty)
                .filter(|_| base.is_virtual)
                .and_then(|id| self.cxx.tables.virtual_base_entry(class, id));
            let flags = i64::from(base.is_virtual) | i64::from(base.access == il::Access::Public) << 1;
            self.add_description(words, base.ty);
            self.add_number(words, entry.unwrap_or(offset as i64) << 8 | flags, long);
        }
    }
}
