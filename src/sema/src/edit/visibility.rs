//! What new text can see: only what is declared before its place. And what it may declare: nothing that
//! changes the meaning of the code after it.

use portico_base::Id;

use super::abandon::Checkpoint;
use super::{EditIndex, Outcome, Text};
use crate::cxx::prelude::Want;
use crate::prelude::*;
use crate::scope::{Innermost, Namespace};

/// What each name of the text meant before it was read, as a tag or otherwise.
pub(super) type Visible = IdMap<(Symbol, bool), Entity>;

pub(super) fn namespace_of(entity: Entity) -> Namespace {
    if matches!(entity, Entity::Record(_) | Entity::Enum(_)) { Namespace::Tag } else { Namespace::Ordinary }
}

impl Sema {
    /// Where the file that holds `pos` starts.
    fn start_of_file(&self, pos: Pos) -> Option<Pos> {
        self.unit.compilation.sources.text_at(pos).map(|(_, offset)| Pos(pos.0 - offset))
    }

    /// The way to a token through includes, edits and macros, from the outermost.
    fn way_to(&self, pos: Pos) -> SmallVec<[Pos; 8]> {
        let sources = &self.unit.compilation.sources;
        let outer = |&pos: &Pos| match sources.macro_frame(pos) {
            Some(frame) => Some(frame.site),
            None => self
                .unit
                .written
                .edits
                .get(&self.start_of_file(pos)?)
                .copied()
                .filter(|&at| sources.expansion_point(at) < pos)
                .or(sources.include_stack(pos).next()),
        };
        let mut way: SmallVec<[_; 8]> = std::iter::successors(Some(pos), outer).collect();
        way.reverse();
        way
    }

    /// In the order of reading, where the text of an edit is read just before the token that it was put at.
    pub(super) fn comes_before(&self, first: Pos, second: Pos) -> bool {
        let (first, second) = (self.way_to(first), self.way_to(second));
        // Whatever its positions, the main file is read after those that the command line includes.
        let is_main = |root| {
            self.unit.top_level.last().is_some_and(|&last| {
                self.start_of_file(self.way_to(self.unit[last].span.last)[0]) == self.start_of_file(root)
            })
        };
        match first.iter().zip(&second).find(|(ours, theirs)| ours != theirs) {
            _ if self.start_of_file(first[0]) != self.start_of_file(second[0])
                && is_main(first[0]) != is_main(second[0]) =>
            {
                is_main(second[0])
            }
            Some((ours, theirs)) => ours < theirs,
            None => first.len() > second.len(),
        }
    }

    /// The latest first.
    pub(super) fn decls_of(&self, entity: Entity) -> impl Iterator<Item = DeclId> {
        let latest = match self.pattern_of(entity) {
            Entity::Variable(id) => self.unit[id].latest,
            Entity::Function(id) => self.unit[id].latest,
            Entity::Typedef(id) => self.unit[id].latest,
            Entity::Record(id) => self.unit[id].latest,
            Entity::Enum(id) => self.unit[id].latest,
            Entity::Enumerator(id) => Some(self.unit[id].decl),
            _ => None,
        };
        std::iter::successors(latest, |&decl| self.unit[decl].previous)
    }

    pub(crate) fn is_declared_before(&self, entity: Entity, pos: Pos) -> bool {
        let places = self.decls_of(entity).map(|decl| self.unit[decl].pos);
        places.chain([self.unit.name_and_pos(entity).1]).any(|place| self.comes_before(place, pos))
    }

    /// In C, gives each name of the text the meaning and type that it had in the file scope at that place.
    pub(super) fn conceal_later_declarations(&mut self, text: Text) -> Vec<Innermost> {
        let mut concealed = Vec::new();
        for name in text.names().collect::<IdSet<_>>() {
            for namespace in [Namespace::Ordinary, Namespace::Tag] {
                let Some(entity) = self.scopes.find(namespace, name).map(|binding| binding.entity) else {
                    continue;
                };
                let decls = self
                    .decls_of(entity)
                    .map(|decl| self.unit[decl])
                    .filter(|decl| decl.scope == self.unit.file_scope());
                let (earlier, later): (Vec<_>, Vec<_>) =
                    decls.partition(|decl| self.comes_before(decl.pos, text.end()));
                if later.is_empty() {
                    continue;
                }
                concealed.push(self.scopes.conceal(namespace, name));
                let type_of = |decl: &Decl| match entity {
                    Entity::Variable(id) if decl.is_definition => self.unit[id].ty,
                    Entity::Typedef(id) => self.unit[id].ty,
                    _ => decl.ty,
                };
                let types: Vec<_> = earlier.iter().map(type_of).collect();
                if let Some(ty) = types.into_iter().reduce(|ty, other| {
                    if self.compatible(ty, other) { self.composite(ty, other) } else { ty }
                }) {
                    self.scopes.bind(namespace, name, entity, ty);
                }
            }
        }
        concealed
    }

    pub(super) fn reveal(&mut self, concealed: Vec<Innermost>) {
        concealed.into_iter().for_each(|innermost| self.scopes.restore(innermost));
    }

    /// In C, whose scopes end with their text, binds those locals around `scope` that the text may name.
    pub(super) fn bind_locals(&mut self, scope: ScopeId, text: Text, index: &EditIndex) {
        let mut scopes: Vec<_> = self.scopes_from(scope).filter(|_| !self.is_cxx()).collect();
        scopes.pop();
        for name in text.names().collect::<IdSet<_>>() {
            for decl in scopes.iter().rev().flat_map(|&scope| index.named_in(name, scope)) {
                let Decl { entity, pos, ty, .. } = self.unit[decl];
                let ty = match entity {
                    Entity::Variable(id) if self.unit[id].linkage == Linkage::None => self.unit[id].ty,
                    Entity::Typedef(id) => self.unit[id].ty,
                    _ => ty,
                };
                if self.comes_before(pos, text.end()) {
                    self.scopes.bind(namespace_of(entity), name, entity, ty);
                }
            }
        }
    }

    fn is_c_tag(&self, entity: Entity) -> bool {
        !self.is_cxx() && namespace_of(entity) == Namespace::Tag
    }

    pub(super) fn visible_entities(&mut self, text: Text) -> Visible {
        let mut visible = Visible::default();
        for name in text.names() {
            let found: SmallVec<[_; 4]> = if self.is_cxx() {
                self.attempt(|sema| Some(sema.lookup(name, Want::Any, Pos::NONE)))
                    .unwrap_or(smallvec::smallvec![Entity::Error])
            } else {
                [Namespace::Ordinary, Namespace::Tag]
                    .into_iter()
                    .filter_map(|space| Some(self.scopes.find(space, name)?.entity))
                    .collect()
            };
            visible.extend(
                found.into_iter().map(|entity| ((name, self.is_c_tag(entity)), self.pattern_of(entity))),
            );
        }
        visible
    }

    pub(super) fn check_new_names(
        &mut self,
        checkpoint: &Checkpoint,
        text: Text,
        visible: &Visible,
        index: &EditIndex,
    ) -> Outcome {
        let own =
            if checkpoint.decls == self.unit.decls.len() { return Ok(()) } else { self.current_scope() };
        for decl in (checkpoint.decls..self.unit.decls.len()).map(|at| self.unit[DeclId::from_index(at)]) {
            let Some(name) = decl.name.filter(|_| text.holds(&self.unit, decl.pos)) else { continue };
            let shown = self.unit.text(name);
            if decl.is_implicit && !self.is_cxx() {
                return Err(format!("the function '{shown}' is not declared at this place"));
            }
            let home = self
                .unit
                .properties(decl.entity)
                .and_then(|it| it.scope)
                .filter(|&scope| self.is_namespace(scope));
            let scope = match decl.entity {
                Entity::Enumerator(id) if self.is_cxx() => self.scope_of(Entity::Enum(self.unit[id].owner)),
                _ => home.unwrap_or(decl.scope),
            };
            if scope != own && home.is_none() {
                continue;
            }
            let is_tag = self.is_c_tag(decl.entity);
            let neighbours = index.named_in(name, scope).map(|other| self.unit[other].entity);
            // Through its arguments, a call can find the functions of any namespace, and an operator those of a class too.
            let is_function = |entity| self.is_cxx() && matches!(entity, Entity::Function(_));
            let is_rival = |&other: &Entity| {
                is_function(other)
                    && (self.unit.owner_of(other).is_none()
                        || matches!(other, Entity::Function(id) if self.unit.function_kind(id) != FunctionKind::Ordinary))
            };
            let rivals = index
                .named(name)
                .take_while(|_| is_function(decl.entity))
                .map(|other| self.unit[other].entity)
                .filter(is_rival);
            let neighbours = neighbours.chain(rivals);
            let hidden = visible.get(&(name, is_tag)).copied().filter(|_| scope == own);
            if neighbours
                .filter(|&other| self.is_c_tag(other) == is_tag)
                .chain(hidden)
                .any(|other| other != decl.entity)
            {
                return Err(format!(
                    "'{shown}' would hide, overload or clash with another declaration of that name"
                ));
            }
        }
        Ok(())
    }

    /// The text may not need the members or the size of a type that is only defined after it.
    pub(super) fn check_completeness(&self, checkpoint: &Checkpoint, text: Text) -> Outcome {
        let unit = &self.unit;
        let needed_by = |expr: &Expr| match expr.kind {
            ExprKind::Member { field, .. } => Some(unit[unit[field].record].ty),
            ExprKind::MemberCall { function, .. } => {
                Some(unit[unit.owner_of(Entity::Function(function))?].ty)
            }
            ExprKind::Measure { operand, .. } => Some(unit.operand_type(operand)),
            ExprKind::Query { written, .. }
                if let Form::Measure(_, ty) | Form::Typeid(ty) = unit[written].form =>
            {
                ty
            }
            ExprKind::Offsetof { type_name, .. } => Some(unit[type_name].ty),
            ExprKind::Convert { conversion: Conversion::ToBase | Conversion::ToVirtualBase, operand } => {
                unit.types.pointee(unit[operand].ty).or(Some(unit[operand].ty))
            }
            ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Subtract, .. }
            | ExprKind::Step { .. }
            | ExprKind::CompoundAssign { .. } => unit.types.pointee(expr.ty),
            ExprKind::Index { .. } | ExprKind::CompoundLiteral { .. } => Some(expr.ty),
            _ => (expr.category == Category::Rvalue).then_some(expr.ty),
        };
        let exprs =
            unit.exprs.as_slice()[checkpoint.exprs..].iter().filter(|expr| text.holds(unit, expr.pos));
        let decls = unit.decls.as_slice()[checkpoint.decls..]
            .iter()
            .filter(|decl| decl.is_definition && text.holds(unit, decl.pos));
        let objects = decls
            .filter(|decl| matches!(decl.entity, Entity::Variable(_) | Entity::Field(_)))
            .map(|decl| decl.ty);
        for ty in exprs.filter_map(needed_by).chain(objects) {
            if let TypeKind::Record(id) = self.kind(unit.types.innermost_element(ty))
                && let Some(definition) =
                    self.decls_of(Entity::Record(id)).find(|&decl| unit[decl].is_definition)
                && !self.comes_before(unit[definition].pos, text.end())
            {
                return Err(format!("'{}' is not defined yet at this place", unit.type_text(unit[id].ty)));
            }
        }
        Ok(())
    }
}
