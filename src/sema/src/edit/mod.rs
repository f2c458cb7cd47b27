//! Changes to a finished unit. New text is checked as if it had been written where it goes, and a change
//! that the source and the object could take in different ways is refused.

mod abandon;
mod index;
mod insert;
mod rename;
mod rename_cxx;
mod replace;
mod visibility;

use portico_base::{Keyword, Token, TokenKind};

use self::abandon::Checkpoint;
pub use self::index::EditIndex;
use self::index::Part;
use self::insert::Slot;
use crate::prelude::*;
use crate::stmt::OpenFunction;

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Rename(Entity),
    RenameLabel(LabelId),
    Replace(ExprId),
    Insert(Anchor, Side),
}

#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Unit,
    Function(FunctionId),
    Declaration(DeclarationId),
    Stmt(StmtId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
    Start,
    End,
}

/// What the text of an edit must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Expression,
    Statements,
    Declarations,
}

/// What was read from it.
#[derive(Clone, Debug)]
pub enum Inserted {
    Expr(ExprId),
    Statements(Vec<StmtId>),
    Declarations(Vec<DeclarationId>),
}

/// The parser's part: it reads the text, or reports why it cannot.
pub type TextReader<'a> = &'a mut dyn FnMut(&mut Sema, Grammar) -> Option<Inserted>;

type Outcome<T = ()> = Result<T, String>;

/// Where the text of an edit goes.
pub struct Site {
    /// The text counts as included just before this token.
    pub pos: Pos,
    /// What lies around it, innermost first.
    path: Vec<Part>,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    Name(Entity),
    Label(LabelId),
    Expr(ExprId),
    Slot(Slot),
}

/// The tokens of an edit, of which the last is `End`.
#[derive(Clone, Copy)]
struct Text<'a> {
    tokens: &'a [Token],
    start: Pos,
}

impl Text<'_> {
    fn names(self) -> impl Iterator<Item = Symbol> {
        self.tokens.iter().filter(|token| token.kind == TokenKind::Identifier).map(|token| token.symbol)
    }

    /// Whether a using-directive or using-declaration stands outside all braces.
    fn brings_names(self) -> bool {
        let mut depth = 0usize;
        self.tokens.windows(3).any(|run| {
            match run[0].kind {
                TokenKind::LeftBrace => depth += 1,
                TokenKind::RightBrace => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth == 0 && run[0].kind == TokenKind::Keyword(Keyword::Using) && run[2].kind != TokenKind::Equal
        })
    }

    fn end(self) -> Pos {
        self.tokens.last().map_or(self.start, |token| token.pos)
    }

    fn holds(self, unit: &Unit, pos: Pos) -> bool {
        unit.compilation.sources.expansion_point(pos) >= self.start
    }
}

impl Site {
    fn function(&self) -> Option<FunctionId> {
        self.path.iter().find_map(|&part| if let Part::Function(id) = part { Some(id) } else { None })
    }

    fn statements(&self) -> impl Iterator<Item = StmtId> {
        self.path.iter().filter_map(|&part| if let Part::Stmt(id) = part { Some(id) } else { None })
    }
}

impl Sema {
    pub fn site_of(&mut self, edit: Edit, index: &mut EditIndex) -> Outcome<Site> {
        index.catch_up(&self.unit);
        let named = |target| Ok(Site { pos: Pos::NONE, path: Vec::new(), target });
        let site = match edit {
            Edit::Rename(entity) => return named(Target::Name(entity)),
            Edit::RenameLabel(label) => return named(Target::Label(label)),
            Edit::Replace(expr) => self.expression_site(expr, index)?,
            Edit::Insert(anchor, side) => self.insertion_site(anchor, side, index)?,
        };
        match site.function() {
            Some(id)
                if self.unit.owner_of(Entity::Function(id)).is_some_and(|class| self.is_closure(class)) =>
            {
                Err("the body of a lambda cannot be changed, since its captures are settled".into())
            }
            Some(id) if self.unit[id].properties.is(Marks::CONSTEXPR) => {
                Err("a constexpr function cannot be changed, since constants may have been computed by it"
                    .into())
            }
            _ => Ok(site),
        }
    }

    fn is_closure(&self, class: RecordId) -> bool {
        self.unit[class].class.as_ref().is_some_and(|class| class.lambda.is_some())
    }

    /// Carries out the edit at `site`. Its `tokens` start at `start`. Mistakes in them are diagnostics, and
    /// then the `Err` is empty.
    pub fn edit(
        &mut self,
        site: &Site,
        (start, tokens): (Pos, &[Token]),
        index: &mut EditIndex,
        read: TextReader,
    ) -> Outcome<Option<Inserted>> {
        let text = Text { tokens, start };
        if site.pos.is_in_macro() {
            self.unit.written.edits.insert(start, site.pos);
        }
        let inserted = match (site.target, tokens) {
            (Target::Name(entity), &[Token { kind: TokenKind::Identifier, symbol, pos, .. }, _])
                if !pos.is_in_macro() =>
            {
                self.rename(entity, symbol, index).map(|()| None)
            }
            (Target::Label(label), &[Token { kind: TokenKind::Identifier, symbol, pos, .. }, _])
                if !pos.is_in_macro() =>
            {
                self.rename_label(label, symbol).map(|()| None)
            }
            (Target::Name(_) | Target::Label(_), _) => {
                Err("a name must be one identifier, and no keyword or macro".into())
            }
            _ if text.brings_names() => {
                Err("'using' could change what later names mean; put it in a block of its own".into())
            }
            (Target::Expr(_) | Target::Slot(_), _) => self.add_text(site, text, index, read).map(Some),
        }?;
        self.unit.is_unverified = true;
        self.unit.known_values = Default::default();
        self.unit.constant_objects = Default::default();
        Ok(inserted)
    }

    fn add_text(
        &mut self,
        site: &Site,
        text: Text,
        index: &mut EditIndex,
        read: TextReader,
    ) -> Outcome<Inserted> {
        let checkpoint = Checkpoint::take(self, site, text, index);
        let outer = self.scope_at(site);
        let concealed = self.conceal_later_declarations(text);
        let outcome = self.within(site, outer, text, index, |sema, index| {
            let visible = sema.visible_entities(text);
            let inserted = match site.target {
                Target::Expr(old) => sema.read_replacement(site, old, read),
                _ => sema.read_insertion(site, read),
            };
            let inserted = inserted
                .filter(|_| sema.unit.compilation.diagnostics.error_count() == 0)
                .ok_or_else(String::new)??;
            sema.check_new_names(&checkpoint, text, &visible, index)?;
            sema.check_completeness(&checkpoint, text)?;
            if let (Target::Slot(slot), Inserted::Statements(items)) = (site.target, &inserted) {
                sema.check_new_jumps(site, slot, items)?;
            }
            Ok((inserted, sema.check_jumps()))
        });
        let outcome = outcome.and_then(|made| {
            if self.unit.compilation.diagnostics.error_count() == 0 { Ok(made) } else { Err(String::new()) }
        });
        self.reveal(concealed);
        let ((inserted, labels), scope) = outcome.inspect_err(|_| self.abandon(&checkpoint, text))?;
        match (site.target, &inserted) {
            (Target::Expr(old), &Inserted::Expr(new)) => self.put_replacement(site, old, new, index),
            (Target::Slot(slot), _) => self.put_insertion(site, slot, &inserted, scope, index),
            _ => {}
        }
        self.finish_edit(site, &inserted, labels, &checkpoint, text);
        Ok(inserted)
    }

    /// The innermost scope around the site that has an id.
    fn scope_at(&self, site: &Site) -> ScopeId {
        let unit = &self.unit;
        let declared_in = |stmt: Option<StmtId>| {
            let StmtKind::Declaration(id) = unit[stmt?].kind else { return None };
            Some(unit[unit.declared_variables(id).find_map(|variable| unit[variable].latest)?].scope)
        };
        let scope_of = |&part: &Part| match part {
            Part::Stmt(id)
                if let Some(&WrittenStmt::RangeFor { decl, .. }) = unit.written.statements.get(&id) =>
            {
                Some(unit[decl].scope)
            }
            Part::Stmt(id) => match unit[id].kind {
                StmtKind::Block { scope, .. } => scope,
                StmtKind::For { init, .. } => declared_in(init),
                StmtKind::Headed { init, declared, .. } => declared_in(declared).or(declared_in(init)),
                _ => None,
            },
            Part::Function(id) => match self.first_derivation(unit[unit[id].body?.decl].derivations) {
                Some(DerivationKind::Function { scope, .. }) => scope,
                _ => None,
            },
            Part::Variable(id) if unit[id].owner.is_none() => unit[id].properties.scope,
            Part::Declaration(id) if let DeclarationKind::Namespace { namespace, .. } = unit[id].kind => {
                Some(unit[namespace].scope)
            }
            _ => None,
        };
        site.path.iter().find_map(scope_of).unwrap_or(unit.file_scope())
    }

    /// Does `work` with sema as it stood at the site. Also gives the scope that the text declared its names in.
    fn within<R>(
        &mut self,
        site: &Site,
        outer: ScopeId,
        text: Text,
        index: &mut EditIndex,
        work: impl FnOnce(&mut Self, &mut EditIndex) -> Outcome<R>,
    ) -> Outcome<(R, Option<ScopeId>)> {
        self.undeclared.clear();
        self.elsewhere(if self.is_cxx() { outer } else { self.unit.file_scope() }, None, |sema| {
            sema.cxx.place.edited = Some(text.end());
            sema.cxx.place.is_extern_c = site.function().is_none() && sema.has_c_linkage(site);
            let Some((id, body)) = site.function().and_then(|id| Some((id, sema.unit[id].body?))) else {
                return Ok((work(sema, index)?, None));
            };
            let result =
                sema.unit.types.function_signature(sema.unit[id].ty).map_or(TypeId::ERROR, |it| it.result);
            let result = if sema.is_cxx() { result } else { sema.unit.types.unqualified(result) };
            let mut function = OpenFunction::new(id, body.decl, result, List::EMPTY, None);
            (function.variables, function.returned) = (body.parameters, Some(None));
            sema.function = Some(function);
            if sema.is_cxx() {
                sema.cxx.place.this = sema.object_type(id);
                sema.reopen_coroutine(id);
                let is_handler = |pair: &[Part]| {
                    matches!(*pair, [Part::Stmt(inner), Part::Stmt(outer)]
    if matches!(sema.unit[outer].kind, StmtKind::Try { body, .. } if body != inner))
                };
                let own_path =
                    site.path.split(|part| matches!(part, Part::Function(_))).next().unwrap_or_default();
                let is_in_handler = own_path.windows(2).any(is_handler);
                sema.set_in_handler(is_in_handler);
            }
            sema.scopes.resume(Some(outer));
            sema.bind_locals(outer, text, index);
            let own = match site.target {
                Target::Slot(Slot::Items { block, .. })
                    if let StmtKind::Block { scope, .. } = sema.unit[block].kind =>
                {
                    scope
                }
                _ => None,
            };
            sema.scopes.resume(own);
            if sema.is_cxx() && own.is_none() {
                sema.push_scope(ScopeKind::Block);
            }
            let outcome = work(sema, index);
            let scope = sema.scopes.pop();
            sema.scopes.pop();
            Ok((outcome?, if sema.is_cxx() { Some(sema.scope()) } else { scope }))
        })
    }

    fn has_c_linkage(&self, site: &Site) -> bool {
        let linkage = |&part: &Part| match part {
            Part::Declaration(id) if let DeclarationKind::Linkage { is_c, .. } = self.unit[id].kind => {
                Some(is_c)
            }
            _ => None,
        };
        site.path.iter().find_map(linkage).unwrap_or(false)
    }

    /// Does for the new code what the end of a function, or of the unit, has done for the rest.
    fn finish_edit(
        &mut self,
        site: &Site,
        inserted: &Inserted,
        labels: List<LabelId>,
        checkpoint: &Checkpoint,
        text: Text,
    ) {
        if let Some(id) = site.function()
            && let Some(mut body) = self.unit[id].body.filter(|_| !labels.is_empty())
        {
            body.labels = self.unit.label_lists.add([&self.unit[body.labels], &self.unit[labels]].concat());
            self.unit[id].body = Some(body);
        }
        if !self.is_cxx() {
            return if matches!(inserted, Inserted::Declarations(_)) {
                self.check_end_of_unit()
            };
        }
        match site.function() {
            Some(id) if self.unit[id].properties.is(Marks::TEMPLATED) => self.instantiate_again(id),
            function => {
                if let Some(id) = function.filter(|_| self.adds_return(inserted)) {
                    self.forget_returned_variable(id);
                }
                self.need_for_code(
                    match inserted {
                        &Inserted::Expr(expr) => vec![Code::Expr(expr)],
                        Inserted::Statements(items) => items.iter().map(|&item| Code::Stmt(item)).collect(),
                        Inserted::Declarations(_) => Vec::new(),
                    },
                    function.map(Entity::Function),
                );
            }
        }
        self.define_all_needed();
        self.order_initializations(checkpoint.initializations, text);
    }

    fn adds_return(&self, inserted: &Inserted) -> bool {
        let roots = match inserted {
            &Inserted::Expr(expr) => vec![Part::Expr(expr)],
            Inserted::Statements(items) => items.iter().map(|&item| Part::Stmt(item)).collect(),
            Inserted::Declarations(_) => Vec::new(),
        };
        let mut parts = roots.into_iter().flat_map(|root| index::descendants(&self.unit, root));
        parts.any(|part| matches!(part, Part::Stmt(id) if matches!(self.unit[id].kind, StmtKind::Return(_))))
    }

    /// New code may return something else, so no variable can live in the result.
    fn forget_returned_variable(&mut self, id: FunctionId) {
        for part in index::descendants(&self.unit, Part::Function(id)) {
            if let Part::Variable(variable) = part {
                self.unit[variable].properties.marks -= Marks::RETURNED;
            }
        }
    }

    /// The instances of a pattern that have bodies.
    fn defined_instances(&self, pattern: FunctionId) -> Vec<FunctionId> {
        let decl = self.unit[pattern].body.map(|body| body.decl);
        let is_instance = |&(_, function): &(_, &Function)| {
            !function.properties.is(Marks::TEMPLATED) && function.body.map(|body| body.decl) == decl
        };
        self.unit.functions.iter().filter(is_instance).map(|(id, _)| id).collect()
    }

    fn instantiate_again(&mut self, pattern: FunctionId) {
        for id in self.defined_instances(pattern) {
            let is_used = self.unit[id].properties.is(Marks::USED);
            self.unit[id].body = None;
            self.unit[id].properties.marks -= Marks::USED;
            self.define_function(id, self.unit[id].pos);
            if is_used {
                self.need(Entity::Function(id), self.unit[id].pos);
            }
        }
    }

    /// Moves the variables that the text defines ahead of those that are written after it.
    fn order_initializations(&mut self, earlier: usize, text: Text) {
        let mut order = std::mem::take(&mut self.unit.initialization_order);
        let (new, instances): (Vec<_>, Vec<_>) =
            order.drain(earlier..).partition(|&id| text.holds(&self.unit, self.unit[id].pos));
        let is_later = |&id: &VariableId| {
            !self.unit[id].properties.is(Marks::INSTANTIATED)
                && !self.comes_before(self.unit[id].pos, text.end())
        };
        let at = if new.is_empty() { earlier } else { order.iter().position(is_later).unwrap_or(earlier) };
        order.splice(at..at, new);
        order.extend(instances);
        self.unit.initialization_order = order;
    }
}
