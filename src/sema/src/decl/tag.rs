//! Tags: finding, declaring and redeclaring structures, unions and enumerations (C23 6.7.3.4).

use super::Declarator;
use crate::prelude::*;
use crate::scope::Namespace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagUse {
    Reference,
    /// `struct S;`.
    Declaration,
    Definition,
}

/// A tag specifier, up to where its braces would be.
#[derive(Clone, Copy, Debug)]
pub struct TagHead {
    pub kind: TagKind,
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub span: Span,
    pub attributes: List<Attribute>,
    /// The `T` of `enum E : T`.
    pub underlying: Option<TypeId>,
}

impl Sema {
    fn tag_state(&self, entity: Entity) -> Option<(TagKind, Completion)> {
        match entity {
            Entity::Record(id) => Some((self.unit[id].kind, self.unit[id].completion)),
            Entity::Enum(id) => Some((TagKind::Enum, self.unit[id].completion)),
            _ => None,
        }
    }

    /// The type that a specifier without braces names, and its declaration if it makes one.
    pub fn tag_type(&mut self, head: &TagHead, usage: TagUse) -> (TypeId, Option<DeclId>) {
        let found = head.name.and_then(|name| match usage {
            TagUse::Reference => self.scopes.find(Namespace::Tag, name),
            _ => self.scopes.find_here(Namespace::Tag, name),
        });
        let (entity, ty) = match found {
            Some(found) if !self.check_same_tag(head, found.entity, usage) => return (TypeId::ERROR, None),
            Some(found) if usage == TagUse::Reference => {
                self.check_availability(found.entity, head.pos);
                self.unit.note_use(found.entity, head.pos);
                return (found.ty, None);
            }
            Some(found) => (found.entity, found.ty),
            None => {
                if head.kind == TagKind::Enum && head.underlying.is_none() {
                    self.extension(head.pos, "forward references to 'enum' types");
                }
                self.new_tag(head, true)
            }
        };
        (ty, Some(self.tag_decl(head, entity, ty)))
    }

    /// Declares the tag that is about to be defined. Also gives the earlier definition that this one
    /// has to repeat, as C23 allows.
    pub(super) fn begin_tag_definition(&mut self, head: &TagHead) -> (DeclId, Option<TypeId>) {
        let found = head.name.and_then(|name| self.scopes.find_here(Namespace::Tag, name));
        let mut repeated = None;
        let (entity, ty) = match found {
            None => self.new_tag(head, true),
            Some(found) if !self.check_same_tag(head, found.entity, TagUse::Definition) => {
                self.new_tag(head, false)
            }
            Some(found) => match self.tag_state(found.entity) {
                Some((_, Completion::Declared)) => (found.entity, found.ty),
                Some((_, Completion::Complete)) if self.has(Feature::C23) => {
                    repeated = Some(found.ty);
                    self.new_tag(head, false)
                }
                _ => {
                    self.report(d::REDEFINITION, head.pos, &[&found.ty]);
                    self.note_previous(self.unit.name_and_pos(found.entity).1);
                    self.new_tag(head, false)
                }
            },
        };
        let decl = self.tag_decl(head, entity, ty);
        self.unit[decl].is_definition = true;
        (decl, repeated)
    }

    /// Closes a definition, and gives the type that its specifier names.
    pub(super) fn end_tag_definition(
        &mut self,
        decl: DeclId,
        repeated: Option<TypeId>,
        close: Pos,
    ) -> TypeId {
        self.unit[decl].span.last = close;
        let Decl { ty, pos, .. } = self.unit[decl];
        if repeated.is_some_and(|earlier| !self.compatible(earlier, ty)) {
            self.report(d::DIFFERENT_REDEFINITION, pos, &[&ty]);
        }
        repeated.unwrap_or(ty)
    }

    /// Joins the attributes after the closing brace to those after the keyword.
    pub(crate) fn add_trailing_attributes(&mut self, decl: DeclId, trailing: &[Attribute]) {
        if !trailing.is_empty() {
            let leading = self.unit[self.unit[decl].attributes].to_vec();
            self.unit[decl].attributes =
                self.unit.attributes.add(leading.into_iter().chain(trailing.iter().copied()));
        }
        self.apply_decl_attributes(decl);
    }

    fn check_same_tag(&mut self, head: &TagHead, found: Entity, usage: TagUse) -> bool {
        let kind = match (found, head.underlying) {
            _ if self.tag_state(found).is_none_or(|(kind, _)| kind != head.kind) => d::WRONG_KIND_OF_TAG,
            (Entity::Enum(id), underlying)
                if (underlying.is_some() || usage == TagUse::Definition)
                    && underlying.map_or(self.unit[id].is_fixed, |ty| {
                        !self.unit[id].is_fixed || !self.compatible(ty, self.unit[id].underlying)
                    }) =>
            {
                d::DIFFERENT_UNDERLYING_TYPE
            }
            _ => return true,
        };
        self.report(kind, head.pos, &[&head.name]);
        self.note_previous(self.unit.name_and_pos(found).1);
        false
    }

    fn tag_decl(&mut self, head: &TagHead, entity: Entity, ty: TypeId) -> DeclId {
        let declarator = Declarator {
            span: head.span,
            attributes: head.attributes,
            ..Declarator::bare(head.name, head.pos)
        };
        let decl = self.new_decl(None, &declarator, ty);
        self.attach(decl, entity);
        decl
    }

    fn new_tag(&mut self, head: &TagHead, is_visible: bool) -> (Entity, TypeId) {
        let TagHead { kind, name, pos, .. } = *head;
        let (entity, ty) = if kind == TagKind::Enum {
            let id = self.unit.enums.next_id();
            let ty = self.unit.types.intern(TypeKind::Enum(id));
            self.unit.enums.push(Enum {
                name,
                pos,
                ty,
                completion: Completion::Declared,
                underlying: head.underlying.unwrap_or(TypeId::int(IntKind::UnsignedInt)),
                is_fixed: head.underlying.is_some(),
                enumerators: List::EMPTY,
                latest: None,
                properties: Properties::default(),
            });
            (Entity::Enum(id), ty)
        } else {
            let id = self.new_record(kind, name, pos);
            (Entity::Record(id), self.unit[id].ty)
        };
        if let Some(name) = name.filter(|_| is_visible) {
            if self.scopes.kind() == ScopeKind::Parameters && self.function.is_none() {
                self.report(d::TAG_IN_PARAMETER_LIST, pos, &[&ty]);
            }
            self.scopes.bind(Namespace::Tag, name, entity, ty);
        }
        (entity, ty)
    }
}
