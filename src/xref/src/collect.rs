//! Finding the references. What a token declares comes first, then what checked code made of it, and only
//! then what lookup found, which may be a set of overloads or what the declaration went on to hide.

use portico_base::{Feature, Id, Keyword, Pos, Severity, SourceMap, Symbol, TokenKind};
use portico_il::*;
use portico_preprocess::{Macros, token_at};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::symbols::{Symbols, entities, is_marked};
use crate::{Code, CrossReference, Named, NamedId, Reference, Subject, usage};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Declaration,
    Code,
    Lookup,
    /// An entity with no declarator, or a name that only repeats its qualifier.
    Position,
}

#[derive(Clone, Copy)]
struct Found {
    symbol: usize,
    subject: Subject,
    code: Code,
    pos: Pos,
}

struct Collector<'a> {
    unit: &'a Unit,
    sources: &'a SourceMap,
    symbols: Symbols<'a>,
    /// The best that is known of each name.
    names: FxHashMap<(Pos, Symbol), (Evidence, Vec<Found>)>,
    /// Those that are in no contest: macros, instantiations and errors.
    others: Vec<Found>,
}

pub fn cross_reference(unit: &Unit, macros: &Macros) -> CrossReference {
    let (sources, symbols) = (&unit.compilation.sources, Symbols::new(unit));
    let mut collector = Collector { unit, sources, symbols, names: FxHashMap::default(), others: Vec::new() };
    collector.declarations();
    collector.labels();
    let parts = unit.name_parts.as_slice().iter();
    let written = parts.filter_map(|part| Some((part.pos, identifier(part)?))).collect();
    collector.expressions(&written);
    collector.local_externs();
    collector.lookups(&written);
    collector.dependent_members();
    collector.undeclared_entities();
    collector.cleanups();
    collector.macros(macros);
    collector.errors();
    collector.finish()
}

fn identifier(part: &NamePart) -> Option<Symbol> {
    if let NamePartKind::Identifier(name) | NamePartKind::Destructor(name) = part.kind {
        Some(name)
    } else {
        None
    }
}

impl Collector<'_> {
    fn is_spelled(&self, pos: Pos, name: Symbol) -> bool {
        let compilation = &self.unit.compilation;
        let (spelling, name) = (self.sources.spelling(pos), compilation.lexicon.bytes(name));
        let token =
            self.sources.text_at(spelling).and_then(|(text, at)| token_at(text, at, &compilation.dialect));
        // Universal character names are UTF-8 in the lexicon.
        token.is_some_and(|(kind, token)| {
            kind == TokenKind::Identifier && (token == name || token.contains(&b'\\') && !name.is_ascii())
        })
    }

    fn add(&mut self, evidence: Evidence, found: Found) {
        let name = self.symbols.subjects[found.symbol].0;
        let (best, list) = self.names.entry((found.pos, name)).or_insert((evidence, Vec::new()));
        if evidence < *best {
            (*best, *list) = (evidence, Vec::new());
        } else if evidence > *best {
            return;
        }
        match list.iter_mut().find(|other| other.symbol == found.symbol) {
            Some(other) => other.code = other.code.min(found.code),
            None => list.push(found),
        }
    }

    fn add_entity(&mut self, evidence: Evidence, entity: Entity, code: Code, pos: Pos) {
        if let Some(symbol) = self.symbols.of_entity(entity) {
            self.add(evidence, Found { symbol, subject: Subject::Entity(entity), code, pos });
        }
    }

    fn add_called(&mut self, evidence: Evidence, entity: Entity, name: Symbol, code: Code, pos: Pos) {
        if let Some(symbol) = self.symbols.of_entity_called(entity, name) {
            self.add(evidence, Found { symbol, subject: Subject::Entity(entity), code, pos });
        }
    }

    /// A capture, or the call operator.
    fn is_in_closure(&self, entity: Entity) -> bool {
        let owner = if let Entity::Field(id) = entity {
            Some(self.unit[id].record)
        } else {
            self.unit.owner_of(entity)
        };
        let is_member = matches!(entity, Entity::Field(_) | Entity::Function(_));
        is_member
            && owner.and_then(|id| self.unit[id].class.as_ref()).is_some_and(|class| class.lambda.is_some())
    }

    fn declarations(&mut self) {
        let unit = self.unit;
        for decl in unit.decls.as_slice().iter().filter(|decl| !decl.is_implicit) {
            let defines = match decl.entity {
                Entity::Function(id) if unit.function_kind(id) == FunctionKind::Guide => continue,
                entity if self.is_in_closure(entity) => continue,
                Entity::Variable(id) if unit[id].definition == Definition::Tentative => {
                    unit[id].pos == decl.pos
                }
                Entity::Variable(id) if unit[id].duration == Duration::Automatic => true,
                Entity::Field(_) | Entity::Enumerator(_) | Entity::Typedef(_) => true,
                _ => decl.is_definition,
            };
            if decl.name.is_some() {
                let code = if defines { Code::Definition } else { Code::Declaration };
                self.add_entity(Evidence::Declaration, decl.entity, code, decl.pos);
            }
        }
        self.namespaces();
    }

    fn namespaces(&mut self) {
        let unit = self.unit;
        let (mut declarations, mut defined) =
            (Vec::from_iter(unit.written.declarations.iter()), FxHashSet::default());
        declarations.sort_by_key(|(id, _)| id.index());
        for (&id, written) in declarations {
            let (parts, mut namespace) = match (*written, unit[id].kind) {
                (
                    WrittenDeclaration::Namespace { name, .. },
                    DeclarationKind::Namespace { namespace, .. },
                )
                | (
                    WrittenDeclaration::NamespaceAlias { alias: name, .. },
                    DeclarationKind::NamespaceAlias { namespace, .. },
                ) => (&unit[name], namespace),
                _ => continue,
            };
            for (part, name) in parts.iter().rev().filter_map(|part| Some((part, identifier(part)?))) {
                let is_first = defined.insert((namespace, name));
                let is_reopened = unit[namespace].name == Some(name)
                    && self.sources.is_in_system_header(unit[namespace].pos);
                let code = if is_first && !is_reopened { Code::Definition } else { Code::Declaration };
                self.add_called(Evidence::Declaration, Entity::Namespace(namespace), name, code, part.pos);
                if let Some(ScopeKind::Namespace(outer)) =
                    unit[namespace].properties.scope.map(|it| unit[it].kind)
                {
                    namespace = outer;
                }
            }
        }
    }

    fn add_label(&mut self, label: LabelId, code: Code, pos: Pos) {
        let (Label { name, pos: defined, .. }, subject) = (self.unit[label], Subject::Label(label));
        let symbol = self.symbols.number(defined, name, subject);
        self.add(Evidence::Declaration, Found { symbol, subject, code, pos });
    }

    /// The token before the one at `pos`, if it is `name` and only blanks are between them.
    fn name_before(&self, pos: Pos, name: Symbol) -> Option<Pos> {
        if pos.is_in_macro() {
            return Some(Pos(pos.0 - 1)).filter(|&before| self.is_spelled(before, name));
        }
        let (text, offset) = self.sources.text_at(pos)?;
        let before = text.bytes()[..offset as usize].trim_ascii_end();
        let start = before.strip_suffix(self.unit.compilation.lexicon.bytes(name))?.len();
        Some(Pos(pos.0 - offset + start as u32))
    }

    /// Each token `name` of a construct that lies in one file or in one expansion.
    fn names_within(&self, span: portico_base::Span, name: Symbol) -> Vec<Pos> {
        let starts_word = |pos: Pos| {
            let before = self.sources.text_at(pos).and_then(|(text, at)| text.bytes()[..at as usize].last());
            pos.is_in_macro() || before.is_none_or(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')
        };
        let is_level = span.first.is_in_macro() == span.last.is_in_macro();
        let positions = (span.first.0..=span.last.0).take_while(|_| is_level).map(Pos);
        positions.filter(|&pos| starts_word(pos) && self.is_spelled(pos, name)).collect()
    }

    fn labels(&mut self) {
        let unit = self.unit;
        for stmt in unit.stmts.as_slice() {
            let (labels, code) = match stmt.kind {
                StmtKind::Label { label, .. } => {
                    self.add_label(label, Code::Definition, unit[label].pos);
                    continue;
                }
                StmtKind::Goto(label) => {
                    let pos = self.name_before(stmt.span.last, unit[label].name);
                    let pos = pos.or_else(|| self.names_within(stmt.span, unit[label].name).pop());
                    // Where a macro gives the keyword and the name, and its user the semicolon.
                    let next = Pos(stmt.span.first.0 + u32::from(stmt.span.first.is_in_macro()));
                    self.add_label(label, Code::Other, pos.unwrap_or(next));
                    continue;
                }
                StmtKind::LocalLabels(labels) => (labels, Code::Declaration),
                StmtKind::Asm(id) => (unit[id].labels, Code::Other),
                _ => continue,
            };
            for &label in &unit[labels] {
                let pos = self.names_within(stmt.span, unit[label].name).pop();
                self.add_label(label, code, pos.unwrap_or(stmt.span.first));
            }
        }
    }

    /// Sema puts the function that `&f` or `(f)` chose at the place of the operator.
    fn names_behind_operators(&self) -> FxHashMap<(Pos, Symbol), Pos> {
        let (unit, mut names) = (self.unit, FxHashMap::default());
        for outer in unit.written_exprs.as_slice() {
            let mut inner = outer;
            while let (Syntax::Operation(Form::Paren | Form::Unary(UnaryOp::AddressOf)), &[operand]) =
                (inner.syntax, &unit[inner.operands])
            {
                inner = &unit[operand];
            }
            if let Syntax::Name(name) | Syntax::Member { name, .. } = inner.syntax {
                names.extend(
                    unit[name].last().and_then(|part| Some(((outer.pos, identifier(part)?), part.pos))),
                );
            }
        }
        names
    }

    fn expressions(&mut self, written: &FxHashSet<(Pos, Symbol)>) {
        let unit = self.unit;
        let is_cxx = unit.compilation.dialect.has(Feature::Cxx);
        let parameters =
            unit.written.referents.iter().filter(|it| matches!(it.1, Entity::TemplateParameter(_)));
        let parameters: FxHashSet<_> = parameters.map(|(key, _)| key.0).collect();
        let behind_operators = self.names_behind_operators();
        let attributes: FxHashSet<_> = unit.attributes.as_slice().iter().map(|it| it.span.first).collect();
        for (expr, code) in unit.exprs.as_slice().iter().zip(usage::usages(unit)) {
            let mut entity = match expr.kind {
                ExprKind::Variable(id) => Entity::Variable(id),
                ExprKind::Function(id)
                | ExprKind::MemberCall { function: id, .. }
                | ExprKind::Construct { constructor: id, .. } => Entity::Function(id),
                ExprKind::Enumerator(id) => Entity::Enumerator(id),
                ExprKind::Member { field, .. } => Entity::Field(field),
                ExprKind::MemberAddress(member) => member,
                ExprKind::LabelAddress(label) => {
                    self.add_label(label, Code::Address, expr.last);
                    continue;
                }
                _ => continue,
            };
            let Some(name) = unit.name_and_pos(entity).0 else { continue };
            let pos = behind_operators.get(&(expr.pos, name)).copied().unwrap_or(expr.pos);
            if self.is_in_closure(entity) {
                entity = unit.written.referents.get(&(pos, name)).copied().unwrap_or(Entity::Error);
            }
            // A structured binding to a bit-field is that member in the IL, and may have its name too.
            if let (Entity::Field(field), Some(&bound @ Entity::Variable(id))) =
                (entity, unit.written.referents.get(&(pos, name)))
                && unit[field].bit_width.is_some()
                && !unit[id].properties.is(Marks::IMPLICIT)
            {
                entity = bound;
            }
            let is_named = match entity {
                _ if attributes.contains(&pos) || is_marked(unit, entity, Marks::IMPLICIT) => false,
                _ if !is_cxx || written.contains(&(pos, name)) => true,
                // A template's argument is named where it is given, and not where its parameter is used.
                Entity::Function(_) => !parameters.contains(&pos),
                _ => self.sources.is_in_system_header(pos) && self.is_spelled(pos, name),
            };
            if is_named {
                self.add_entity(Evidence::Code, entity, code, pos);
            }
        }
    }

    /// An `extern` declaration in the body of a template declares whatever its uses turn out to mean.
    fn local_externs(&mut self) {
        let unit = self.unit;
        for (&(pos, name), &pattern) in unit.written.referents.iter() {
            let (linkage, decl) = match pattern {
                Entity::Variable(id) => (unit[id].linkage, unit[id].latest),
                Entity::Function(id) => (unit[id].linkage, unit[id].latest),
                _ => continue,
            };
            if let Some(decl) = decl.map(|decl| unit[decl])
                && is_marked(unit, pattern, Marks::TEMPLATED)
                && matches!(unit[decl.scope].kind, ScopeKind::Block | ScopeKind::Function(_))
                && (linkage != Linkage::None
                    || decl.specifiers.is_some_and(|it| unit[it].storage == StorageClass::Extern)
                    || matches!(pattern, Entity::Function(_)))
                && let Some((Evidence::Code, meanings)) = self.names.get(&(pos, name)).cloned()
            {
                let own = self.symbols.of_entity(pattern);
                for found in meanings.into_iter().filter(|it| Some(it.symbol) != own) {
                    self.add(
                        Evidence::Declaration,
                        Found { code: Code::Declaration, pos: decl.pos, ..found },
                    );
                    self.names
                        .entry((decl.pos, name))
                        .and_modify(|known| known.1.retain(|it| Some(it.symbol) != own));
                }
            }
        }
    }

    fn lookups(&mut self, written: &FxHashSet<(Pos, Symbol)>) {
        let unit = self.unit;
        let is_cxx = unit.compilation.dialect.has(Feature::Cxx);
        for (&(pos, name), &entity) in unit.written.referents.iter() {
            // A using-declaration of a dependent name stands in for what it will find.
            let is_stand_in =
                matches!(entity, Entity::Variable(id) if unit[id].properties.is(Marks::IMPLICIT));
            if !is_stand_in && (!is_cxx || written.contains(&(pos, name))) {
                let code = if is_cxx { Code::Other } else { Code::Modification };
                self.add_called(Evidence::Lookup, entity, name, code, pos);
            }
        }
        let each = |&(found, pos)| unit.entity_lists[found].iter().map(move |&entity| Use { entity, pos });
        for Use { entity, pos } in
            unit.written.uses.iter().copied().chain(unit.written.overloaded_uses.iter().flat_map(each))
        {
            let Some(name) = unit.name_and_pos(entity).0 else { continue };
            if !is_cxx || written.contains(&(pos, name)) || self.is_spelled(pos, name) {
                self.add_entity(Evidence::Lookup, entity, Code::Other, pos);
            }
        }
    }

    fn is_known(&self, part: &NamePart) -> bool {
        identifier(part).is_none_or(|name| self.names.contains_key(&(part.pos, name)))
    }

    /// A type `T::name` is one node wherever it is written. So what it turned out to be is given to each such
    /// name of the outermost template declaration in which that happened.
    fn dependent_members(&mut self) {
        let unit = self.unit;
        let point = |pos| self.sources.expansion_point(pos);
        let templates = unit
            .declarations
            .as_slice()
            .iter()
            .filter(|it| matches!(it.kind, DeclarationKind::Template { .. }));
        let mut templates: Vec<_> = templates.map(|it| (point(it.span.first), point(it.span.last))).collect();
        templates.sort_by_key(|&(first, last)| (first, std::cmp::Reverse(last)));
        templates.dedup_by(|inner, outer| inner.1 <= outer.1);
        let template_around = |pos| {
            let index = templates.partition_point(|span| span.0 <= point(pos)).checked_sub(1)?;
            (point(pos) <= templates[index].1).then_some(index)
        };
        let mut waiting = FxHashMap::<_, Vec<Pos>>::default();
        for part in unit.name_parts.as_slice().iter().filter(|part| !self.is_known(part)) {
            waiting.entry((template_around(part.pos), identifier(part))).or_default().push(part.pos);
        }
        let mut seen = FxHashSet::default();
        for &Use { entity, pos } in &unit.written.substituted_members {
            let key = (template_around(pos), unit.name_and_pos(entity).0);
            if self.sources.is_in_system_header(pos) {
                self.add_entity(Evidence::Lookup, entity, Code::Other, pos);
            } else if seen.insert((key, self.symbols.of_entity(entity))) {
                for &pos in waiting.get(&key).into_iter().flatten() {
                    self.add_entity(Evidence::Lookup, entity, Code::Other, pos);
                }
            }
        }
    }

    fn undeclared_entities(&mut self) {
        let unit = self.unit;
        for entity in entities(unit) {
            let (Some(name), pos) = unit.name_and_pos(entity) else { continue };
            let properties = unit.properties(entity);
            let is_instance = is_marked(unit, entity, Marks::INSTANTIATED);
            if is_instance && properties.is_some_and(|it| it.specialization.is_some()) {
                let is_full = match entity {
                    Entity::Record(id) => unit[id].completion == Completion::Complete,
                    Entity::Function(id) => unit[id].body.is_some(),
                    Entity::Variable(id) => unit[id].definition == Definition::Here,
                    _ => continue,
                };
                let code = if is_full { Code::FullInstantiation } else { Code::PartialInstantiation };
                let symbol =
                    self.symbols.of_entity(entity).filter(|_| !self.sources.is_in_system_header(pos));
                self.others.extend(symbol.map(|symbol| Found {
                    symbol,
                    subject: Subject::Entity(entity),
                    code,
                    pos,
                }));
            } else if !is_instance
                && !is_marked(unit, entity, Marks::IMPLICIT)
                && !self.is_in_closure(entity)
                && !matches!(entity, Entity::Function(id) if unit.function_kind(id) == FunctionKind::Guide)
                && self.is_spelled(pos, name)
            {
                let is_declared_only =
                    matches!(entity, Entity::Record(id) if unit[id].completion == Completion::Declared);
                let (evidence, code) = match entity {
                    // `[x = x]` and `auto [x] = ...` have no declarator.
                    Entity::Variable(_) | Entity::TemplateParameter(_) => {
                        (Evidence::Declaration, Code::Definition)
                    }
                    _ if is_declared_only => (Evidence::Position, Code::Declaration),
                    _ => (Evidence::Position, Code::Definition),
                };
                if self.names.get(&(pos, name)).is_none_or(|known| known.0 != Evidence::Declaration) {
                    self.add_entity(evidence, entity, code, pos);
                }
            }
        }
        // The second name of `C::C` and `C::~C`.
        for pair in unit.name_parts.as_slice().windows(2) {
            if let Some(name) = identifier(&pair[1]).filter(|&name| identifier(&pair[0]) == Some(name))
                && let Some((_, found)) = self.names.get(&(pair[0].pos, name))
                && matches!(
                    found[0].subject,
                    Subject::Entity(Entity::Record(_) | Entity::Template(_) | Entity::Typedef(_))
                )
            {
                self.add(Evidence::Position, Found { code: Code::Other, pos: pair[1].pos, ..found[0] });
            }
        }
    }

    fn cleanups(&mut self) {
        let unit = self.unit;
        for variable in unit.variables.as_slice() {
            let Some((function, decl)) = variable.properties.details().cleanup.zip(variable.latest) else {
                continue;
            };
            let shared = unit[decl].specifiers.map_or(&[][..], |id| &unit[unit[id].attributes]);
            for attribute in shared.iter().chain(&unit[unit[decl].attributes]) {
                if unit.text(attribute.name).trim_matches('_') == "cleanup" {
                    let pos = self.name_before(attribute.span.last, unit[function].name);
                    self.add_entity(
                        Evidence::Code,
                        Entity::Function(function),
                        Code::Use,
                        pos.unwrap_or(attribute.span.first),
                    );
                }
            }
        }
    }

    fn macros(&mut self, macros: &Macros) {
        let mut first = FxHashMap::default();
        for (id, definition) in macros.all().iter() {
            first.entry(definition.name).or_insert((definition.pos, Subject::Macro(id)));
        }
        let bindings = macros.bindings().iter().map(|binding| {
            (
                binding.name,
                binding.pos,
                if binding.definition.is_some() { Code::Definition } else { Code::Other },
            )
        });
        for (name, pos, code) in
            bindings.chain(macros.uses().iter().map(|&(name, pos)| (name, pos, Code::Other)))
        {
            if let Some(&(defined, subject)) = first.get(&name) {
                let symbol = self.symbols.number(defined, name, subject);
                self.others.push(Found { symbol, subject, code, pos });
            }
        }
    }

    /// An error that points at a name which means nothing.
    fn errors(&mut self) {
        let compilation = &self.unit.compilation;
        for error in compilation.diagnostics.all().iter().filter(|it| it.severity >= Severity::Error) {
            if let Some((text, offset)) = self.sources.text_at(self.sources.spelling(error.pos))
                && let Some((TokenKind::Identifier, word)) = token_at(text, offset, &compilation.dialect)
                && Keyword::all_in(&compilation.dialect).all(|(keyword, _)| keyword.as_bytes() != word)
                && let Some(name) = compilation.lexicon.find(word)
                && !self.names.contains_key(&(error.pos, name))
            {
                let symbol = self.symbols.number(Pos::NONE, name, Subject::Unknown);
                self.others.push(Found {
                    symbol,
                    subject: Subject::Unknown,
                    code: Code::Error,
                    pos: error.pos,
                });
            }
        }
    }

    fn finish(mut self) -> CrossReference {
        let mut all = std::mem::take(&mut self.others);
        all.extend(std::mem::take(&mut self.names).into_values().flat_map(|(_, found)| found));
        all.retain(|found| self.sources.locate(found.pos).is_some());
        let is_users = |found: &Found| !self.sources.is_spelled_in_system_header(found.pos);
        let (mut mentioned, mut declared) = (FxHashSet::default(), FxHashSet::default());
        for found in all.iter().filter(|found| is_users(found)) {
            mentioned.insert(found.symbol);
            declared.extend(found.code.declares().then_some(found.symbol));
        }
        let families: FxHashSet<_> = declared.iter().map(|&symbol| self.symbols.family_of(symbol)).collect();
        for symbol in 0..self.symbols.subjects.len() {
            if families.contains(&self.symbols.family_of(symbol)) {
                mentioned.insert(symbol);
            }
        }
        let mut references = Vec::new();
        for Found { symbol, subject, code, pos } in
            all.into_iter().filter(|found| mentioned.contains(&found.symbol))
        {
            if code.declares() || declared.contains(&symbol) || !self.sources.is_spelled_in_system_header(pos)
            {
                let is_spelled = self.is_spelled(pos, self.symbols.subjects[symbol].0);
                references.push(Reference {
                    symbol: NamedId::from_index(symbol),
                    subject,
                    code,
                    pos,
                    is_spelled,
                });
            }
        }
        references.sort_by_cached_key(|it| (it.place(self.unit), it.symbol.index(), it.code, it.pos));
        // Symbols are numbered as they first appear.
        let (mut result, mut ids, mut heads) =
            (CrossReference::default(), FxHashMap::default(), FxHashMap::default());
        for reference in &mut references {
            let number = reference.symbol.index();
            reference.symbol = *ids.entry(number).or_insert_with(|| {
                let family = *heads.entry(self.symbols.family_of(number)).or_insert(result.symbols.next_id());
                let (name, subject) = self.symbols.subjects[number];
                result.symbols.push(Named { name, subject, family })
            });
        }
        CrossReference { references, ..result }
    }
}
