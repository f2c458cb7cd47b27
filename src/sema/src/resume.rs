//! What names mean at the end of a C unit that comes from an IL file, worked out from its IL.

use crate::Options;
use crate::prelude::*;
use crate::scope::{Binding, Namespace};

impl Sema {
    pub fn resume_c(unit: Unit, is_merged: bool, options: &Options) -> Self {
        let mut sema = Self::without_declarations(unit, options);
        let unit = &sema.unit;
        for (id, typedef) in unit.typedefs.iter().filter(|(_, typedef)| typedef.pos == Pos::NONE) {
            sema.scopes.bind(Namespace::Ordinary, typedef.name, Entity::Typedef(id), typedef.ty);
            if unit.text(typedef.name) == "__builtin_va_list" {
                sema.builtins.va_list = Some(typedef.ty);
            }
        }
        for decl in unit.decls.as_slice() {
            let (namespace, ty) = match decl.entity {
                Entity::Variable(id) => (Namespace::Ordinary, unit[id].ty),
                Entity::Function(id) => (Namespace::Ordinary, unit[id].ty),
                Entity::Typedef(id) => (Namespace::Ordinary, unit[id].ty),
                Entity::Enumerator(id) => (Namespace::Ordinary, unit[id].ty),
                Entity::Record(id) => (Namespace::Tag, unit[id].ty),
                Entity::Enum(id) => (Namespace::Tag, unit[id].ty),
                _ => continue,
            };
            let Some(name) = unit.name_and_pos(decl.entity).0 else { continue };
            if sema.linkage_of(decl.entity) != Linkage::None {
                sema.linked.insert(name, decl.entity);
            }
            if decl.scope == unit.file_scope() {
                // Units that were merged may each have given the name a meaning of their own.
                let is_other = |earlier: Binding| match (earlier.entity, decl.entity) {
                    (Entity::Typedef(_), Entity::Typedef(_)) => {
                        unit.types.canonical(earlier.ty) != unit.types.canonical(ty)
                    }
                    (Entity::Enumerator(first), Entity::Enumerator(id)) => {
                        unit[first].value != unit[id].value
                    }
                    (first, entity) => first != entity,
                };
                match sema.scopes.find(namespace, name).is_some_and(is_other) && is_merged {
                    true => sema.scopes.bind(namespace, name, Entity::Error, TypeId::ERROR),
                    false => sema.scopes.bind(namespace, name, decl.entity, ty),
                }
            }
        }
        for (id, field) in unit.fields.iter() {
            let mut reachable = vec![id];
            while let Some(member) = reachable.pop() {
                match (unit[member].name, unit.types.kind(unit[member].ty)) {
                    (Some(name), _) => _ = sema.members.insert((field.record, name), id),
                    (None, TypeKind::Record(inner)) => reachable.extend(&unit[unit[inner].fields]),
                    _ => {}
                }
            }
        }
        sema
    }
}
