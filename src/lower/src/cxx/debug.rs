//! What a debugger is told of classes and namespaces.

use portico_base::{List, Symbol};
use portico_il::{self as il, Entity, Marks};
use portico_lowered::*;
use portico_mangle::{Named, Variant};
use rustc_hash::FxHashMap;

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

    /// Implicit members and instances of member templates count only if they have a body.
    fn shown_methods(&mut self, class: il::RecordId) -> &[il::FunctionId] {
        let unit = self.unit;
        let by_class = self.debug.methods.get_or_insert_with(|| {
            let mut by_class = FxHashMap::<_, Vec<_>>::default();
            for (id, function) in unit.functions.iter() {
                let properties = &function.properties;
                let is_optional = properties.is(Marks::IMPLICIT) || properties.specialization.is_some();
                if let Some(owner) = unit.owner_of(Entity::Function(id))
                    && !properties.is(Marks::TEMPLATED | Marks::DELETED)
                    && unit.function_kind(id) != il::FunctionKind::Guide
                    && (!is_optional || function.body.is_some() || properties.is(Marks::VIRTUAL))
                    && unit.types.function_signature(function.ty).is_some()
                {
                    by_class.entry(owner).or_default().push(id);
                }
            }
            by_class
        });
        by_class.get(&class).map_or(&[], |methods| methods)
    }

    pub(crate) fn method_index(&mut self, entity: Entity) -> Option<u32> {
        let Entity::Function(id) = entity else { return None };
        let index = self.shown_methods(self.unit.owner_of(entity)?).binary_search(&id).ok()?;
        Some(index as u32)
    }

    pub(crate) fn describe_methods(&mut self, class: il::RecordId) -> List<DebugMethod> {
        if !self.is_cxx {
            return List::EMPTY;
        }
        let unit = self.unit;
        let functions = self.shown_methods(class).to_vec();
        let describe = |id: il::FunctionId| {
            let properties = &unit[id].properties;
            let link_name = (!self.has_variants(id))
                .then(|| self.cxx.mangler.mangle(Named::Function(id, Variant::Complete)))
                .filter(|name| name.unsupported.is_none());
            let slot = properties.is(Marks::VIRTUAL).then(|| self.cxx.tables.slot(id)).flatten();
            DebugMethod {
                name: self.shown_name(Entity::Function(id)),
                link_name: link_name.map_or(Symbol::EMPTY, |name| self.out.names.intern_str(&name.text)),
                ty: self
                    .describe_method(id)
                    .or_else(|| self.describe(unit[id].ty))
                    .expect("it is a function"),
                has_this: self.takes_this(id),
                is_implicit: properties.is(Marks::IMPLICIT),
                slot: slot.map(|slot| slot as u32),
                location: self.location(unit[id].pos),
            }
        };
        let methods: Vec<_> = functions.into_iter().map(describe).collect();
        self.out.debug_methods.add(methods)
    }

    pub(crate) fn describe_arguments(&mut self, entity: Entity) -> List<DebugArgument> {
        let unit = self.unit;
        let specialization = unit.properties(entity).and_then(|properties| properties.specialization);
        let Some(il::Specialization { template, arguments }) =
            specialization.filter(|_| self.options.debug == DebugLevel::Full)
        else {
            return List::EMPTY;
        };
        let mut described = Vec::new();
        for (&parameter, argument) in
            unit[unit[template].parameters].iter().zip(unit.types.arguments(arguments))
        {
            let (name, elements) = match *argument {
                il::TemplateArgument::Pack(elements) => (Symbol::EMPTY, unit.types.arguments(elements)),
                _ => (self.name(unit[parameter].name), std::slice::from_ref(argument)),
            };
            for &element in elements {
                let (ty, is_type, value) = match element {
                    il::TemplateArgument::Type(ty) => (Some(ty), true, None),
                    il::TemplateArgument::Integer { value, ty } => (Some(ty), false, Some(value)),
                    il::TemplateArgument::Address { ty, .. } | il::TemplateArgument::Null(ty) => {
                        (Some(ty), false, None)
                    }
                    _ => (None, false, None),
                };
                described.push(DebugArgument {
                    name,
                    ty: ty.and_then(|ty| self.describe(ty)),
                    is_type,
                    value,
                });
            }
        }
        self.out.debug_arguments.add(described)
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
