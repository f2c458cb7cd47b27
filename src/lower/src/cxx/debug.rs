//! What a debugger is told of classes and namespaces.

use portico_base::Symbol;
use portico_il::{self as il, Entity, Marks};
use portico_lowered::*;

use crate::Lowerer;

impl Lowerer<'_> {
    /// The name in the source, with any template arguments.
    pub(crate) fn shown_name(&mut self, entity: Entity) -> Symbol {
        let unit = self.unit;
        let own = unit.name_and_pos(entity).0;
        let Some(properties) = unit.properties(entity).filter(|_| self.is_cxx) else { return self.name(own) };
        let mut name = match entity {
            Entity::Function(id) => unit.function_name(id),
            _ => own.map_or(String::new(), |name| unit.text(name).into_owned()),
        };
        if let Some(specialization) = properties.specialization {
            let arguments = unit.arguments_text(specialization.arguments);
            // As GCC writes it, which is how gdb looks it up.
            let (before, after) =
                (if name.ends_with('<') { " " } else { "" }, if arguments.ends_with('>') { " " } else { "" });
            name = format!("{name}{before}<{arguments}{after}>");
        }
        self.out.names.intern_str(&name)
    }

    /// The namespace or class that declares an entity.
    pub(crate) fn describe_scope(&mut self, entity: Entity) -> Option<DebugTypeId> {
        let unit = self.unit;
        let scope = unit
            .properties(entity)?
            .scope
            .filter(|_| self.is_cxx && self.options.debug == DebugLevel::Full)?;
        let id = match unit[scope].kind {
            il::ScopeKind::Record(id) if !unit[id].properties.is(Marks::TEMPLATED) => {
                return self.describe(unit[id].ty);
            }
            il::ScopeKind::Namespace(id) => id,
            _ => return None,
        };
        if !self.debug.namespaces.contains_key(&id) {
            let (name, scope) = (self.name(unit[id].name), self.describe_scope(Entity::Namespace(id)));
            let namespace =
                DebugType::Namespace { name, scope, is_inline: unit[id].properties.is(Marks::INLINE) };
            self.debug.namespaces.insert(id, self.out.debug_types.push(namespace));
        }
        Some(self.debug.namespaces[&id])
    }

    /// The members that come before the fields of a class: its bases and its table pointer.
    pub(crate) fn describe_bases(&mut self, id: il::RecordId) -> Vec<DebugMember> {
        let Some(class) = &self.unit[id].class else { return Vec::new() };
        let member = |kind, ty, offset| DebugMember {
            kind,
            name: Symbol::EMPTY,
            ty,
            offset,
            bits: None,
            location: None,
        };
        let mut members = Vec::new();
        for (base, &offset) in class.bases.iter().zip(&class.layout.base_offsets) {
            let Some((ty, record)) = self.describe(base.ty).zip(self.record_of(base.ty)) else { continue };
            members.push(
                match base.is_virtual.then(|| self.cxx.tables.virtual_base_entry(id, record)).flatten() {
                    Some(entry) => member(MemberKind::VirtualBase, ty, entry.unsigned_abs()),
                    None => member(MemberKind::Base, ty, offset),
                },
            );
        }
        if class.layout.is_dynamic && class.layout.primary_base.is_none() {
            let name = format!("_vptr.{}", self.unit[id].name.map_or("".into(), |name| self.unit.text(name)));
            let ty = self.out.debug_types.push(DebugType::Pointer(None));
            members.push(DebugMember {
                name: self.out.names.intern_str(&name),
                ..member(MemberKind::Hidden, ty, 0)
            });
        }
        members
    }

    fn describe_this_type(&mut self, function_type: il::TypeId, class: il::TypeId) -> Option<DebugTypeId> {
        let qualifiers = self.unit.types.function_signature(function_type)?.form.qualifiers;
        let object = self.describe(class.with(qualifiers));
        Some(self.out.debug_types.push(DebugType::Pointer(object)))
    }

    /// The type of a member of `class`: that of a function has `this` as its first parameter.
    pub(crate) fn describe_with_this(&mut self, ty: il::TypeId, class: il::TypeId) -> Option<DebugTypeId> {
        let Some(this) = self.describe_this_type(ty, class) else { return self.describe(ty) };
        let signature = self.unit.types.function_signature(ty)?;
        let written = self.parameter_types(ty).iter().filter_map(|&parameter| self.describe(parameter));
        let parameters: Vec<_> = [this].into_iter().chain(written).collect();
        let method = DebugType::Function {
            result: self.describe(signature.result),
            parameters: self.out.debug_type_lists.add(parameters),
            is_variadic: signature.form.is_variadic,
            is_prototyped: true,
        };
        Some(self.out.debug_types.push(method))
    }

    /// `None` unless the function takes `this`.
    pub(crate) fn describe_method(&mut self, id: il::FunctionId) -> Option<DebugTypeId> {
        let class = self.takes_this(id).then(|| self.unit[self.owner(id)].ty)?;
        self.describe_with_this(self.unit[id].ty, class)
    }

    pub(super) fn describe_this(&mut self, id: il::FunctionId) -> Option<DebugVariable> {
        let function = Some(&self.unit[id]).filter(|_| self.options.debug == DebugLevel::Full)?;
        let ty = self.describe_this_type(function.ty, self.unit[self.owner(id)].ty)?;
        Some(DebugVariable { ty, location: self.location(function.pos), is_indirect: false })
    }
}
