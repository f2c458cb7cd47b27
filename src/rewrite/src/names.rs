//! Which entities the name in a rule means.

use portico_base::{Feature, Symbol};
use portico_frontend::{Parsed, Phrase, Reader};
use portico_il::*;
use rustc_hash::FxHashMap;

use crate::rules::{QualifiedName, RuleKind, Rules, Target};

pub struct Names<'a> {
    unit: &'a Unit,
    /// In C: where each entity is first declared.
    scopes: FxHashMap<Entity, ScopeId>,
    /// The types that rules write, if this unit knows them.
    types: FxHashMap<&'a str, TypeId>,
}

/// Reads the rules' types as if they stood at the end of the unit.
pub fn read_types<'a>(
    rules: &'a Rules,
    parsed: &mut Parsed,
    reader: &mut Reader,
) -> FxHashMap<&'a str, TypeId> {
    let mut texts = Vec::new();
    for rule in &rules.all {
        match &rule.kind {
            RuleKind::Rename { target: Target::Named { parameters, .. }, .. } => {
                texts.extend(parameters.iter().flatten())
            }
            RuleKind::Rename { .. } => {}
            RuleKind::Type { old, .. } => texts.push(&old.base),
            RuleKind::Call { types, .. } => texts.extend(types.iter().flatten()),
        }
    }
    let read = |text: &'a String| {
        let operand = reader.read(Phrase::TypeName, text.as_bytes(), None, &mut parsed.unit).ok()?;
        Some((text.as_str(), parsed.unit.operand_type(operand)))
    };
    texts.into_iter().filter_map(read).collect()
}

impl<'a> Names<'a> {
    pub fn new(unit: &'a Unit, types: FxHashMap<&'a str, TypeId>) -> Self {
        let decls =
            unit.decls.as_slice().iter().rev().filter(|_| !unit.compilation.dialect.has(Feature::Cxx));
        Self { unit, scopes: decls.map(|decl| (decl.entity, decl.scope)).collect(), types }
    }

    pub fn type_of(&self, text: &str) -> Option<TypeId> {
        self.types.get(text).copied()
    }

    pub fn scope_of(&self, entity: Entity) -> Option<ScopeId> {
        self.unit.properties(entity)?.scope.or(self.scopes.get(&entity).copied())
    }

    pub fn linkage_of(&self, entity: Entity) -> Linkage {
        match entity {
            Entity::Function(id) => self.unit[id].linkage,
            Entity::Variable(id) => self.unit[id].linkage,
            _ => Linkage::None,
        }
    }

    pub fn is_tag(&self, entity: Entity) -> bool {
        matches!(self.pattern_of(entity), Entity::Record(_) | Entity::Enum(_))
    }

    fn pattern_of(&self, entity: Entity) -> Entity {
        if let Entity::Template(id) = entity { self.unit[id].pattern } else { entity }
    }

    pub fn function_of(&self, entity: Entity) -> Option<FunctionId> {
        if let Entity::Function(id) = self.pattern_of(entity) { Some(id) } else { None }
    }

    fn is_word(&self, symbol: Option<Symbol>, word: &str) -> bool {
        symbol.is_some_and(|symbol| self.unit.compilation.lexicon.bytes(symbol) == word.as_bytes())
    }

    pub fn is_called(&self, entity: Entity, name: &QualifiedName) -> bool {
        self.is_word(self.unit.name_and_pos(entity).0, &name.last)
            && (!name.is_tag || self.is_tag(entity))
            && self.is_within(entity, &name.scopes)
    }

    /// Unnamed and inline namespaces, anonymous members and unscoped enumerations need not be named.
    pub fn is_within(&self, entity: Entity, scopes: &[String]) -> bool {
        let unit = self.unit;
        let is_c = !unit.compilation.dialect.has(Feature::Cxx);
        let outer = match (entity, self.scope_of(entity).map(|scope| unit[scope].kind)) {
            (Entity::Field(id), _) => Entity::Record(unit[id].record),
            (Entity::Enumerator(id), _) => Entity::Enum(unit[id].owner),
            _ if is_c && self.linkage_of(entity) != Linkage::None => return scopes.is_empty(),
            (_, Some(ScopeKind::File)) => return scopes.is_empty(),
            (_, Some(ScopeKind::Record(id))) => Entity::Record(id),
            (_, Some(ScopeKind::Namespace(id))) => Entity::Namespace(id),
            _ => return false,
        };
        let name = unit.name_and_pos(outer).0;
        let is_alias = |typedef: &Typedef, word| {
            let named = match unit.types.kind(typedef.underlying) {
                TypeKind::Record(id) => Entity::Record(id),
                TypeKind::Enum(id) => Entity::Enum(id),
                _ => Entity::Error,
            };
            named == outer && self.is_word(Some(typedef.name), word)
        };
        if let Some((last, rest)) = scopes.split_last() {
            let mut aliases = unit.typedefs.iter().filter(|(_, typedef)| is_alias(typedef, last));
            if self.is_word(name, last) && self.is_within(outer, rest)
                || (is_c || name.is_none())
                    && aliases.any(|(id, _)| self.is_within(Entity::Typedef(id), rest))
            {
                return true;
            }
        }
        match outer {
            Entity::Namespace(id) => {
                (name.is_none() || unit[id].properties.is(Marks::INLINE)) && self.is_within(outer, scopes)
            }
            Entity::Enum(id) => !unit[id].properties.is(Marks::SCOPED) && self.is_within(outer, scopes),
            Entity::Record(id) if name.is_none() => {
                let holds =
                    |field: &Field| field.name.is_none() && unit.types.kind(field.ty) == TypeKind::Record(id);
                unit.fields
                    .iter()
                    .any(|(holder, field)| holds(field) && self.is_within(Entity::Field(holder), scopes))
            }
            _ => false,
        }
    }

    pub fn signature(&self, function: FunctionId) -> Option<Signature> {
        self.unit.types.function_signature(self.unit[function].ty)
    }

    /// Whether each of `types` that is given is that of the parameter in its place.
    pub fn takes<'t>(&self, signature: Signature, types: impl Iterator<Item = Option<&'t str>>) -> bool {
        let bare = |ty| self.unit.types.canonical_unqualified(ty);
        let parameters = self.unit.types.parameters(signature);
        types.enumerate().all(|(index, text)| {
            text.is_none_or(|text| {
                self.type_of(text)
                    .is_some_and(|ty| Some(bare(ty)) == parameters.get(index).copied().map(bare))
            })
        })
    }
}
