//! Inserting statements and declarations.

use super::index::{Part, descendants};
use super::{Anchor, EditIndex, Grammar, Inserted, Outcome, Side, Site, Target, TextReader};
use crate::prelude::*;

/// A place for new items.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// Among the declarations of the unit, or of a namespace or linkage specification.
    Outer {
        container: Option<DeclarationId>,
        at: usize,
    },
    Items {
        block: StmtId,
        at: usize,
    },
    /// Beside a statement that is no item of a block, and so gets a block around it.
    Beside {
        stmt: StmtId,
        is_after: bool,
    },
}

impl Sema {
    pub(super) fn insertion_site(&self, anchor: Anchor, side: Side, index: &EditIndex) -> Outcome<Site> {
        let unit = &self.unit;
        let is_inside = matches!(side, Side::Start | Side::End);
        let slot = match anchor {
            Anchor::Unit if is_inside => self.outer_end(None, side),
            Anchor::Unit => return Err("nothing can stand before or after the unit".into()),
            Anchor::Function(id) => {
                let body = unit[id].body.ok_or("the function has no body")?;
                index.path(Part::Function(id))?;
                let anchor = match unit[body.block].kind {
                    _ if !is_inside => {
                        Anchor::Declaration(self.outer_declaration_around(unit[body.decl].pos)?)
                    }
                    StmtKind::Try { body, .. } => Anchor::Stmt(body),
                    _ => Anchor::Stmt(body.block),
                };
                return self.insertion_site(anchor, side, index);
            }
            Anchor::Declaration(id) => match (index.path(Part::Declaration(id))?[1], unit[id].kind) {
                (_, DeclarationKind::Namespace { .. } | DeclarationKind::Linkage { .. }) if is_inside => {
                    self.outer_end(Some(id), side)
                }
                _ if is_inside => {
                    return Err("only a namespace or a linkage specification holds declarations".into());
                }
                (Part::Stmt(stmt), _) => return self.insertion_site(Anchor::Stmt(stmt), side, index),
                (parent, _) => {
                    let container =
                        if let Part::Declaration(container) = parent { Some(container) } else { None };
                    let at = self.outer_list(container).iter().position(|&other| other == id).unwrap_or(0);
                    Slot::Outer { container, at: at + usize::from(side == Side::After) }
                }
            },
            Anchor::Stmt(id) => match unit[id].kind {
                _ if !is_inside => self.slot_beside(&index.path(Part::Stmt(id))?, side == Side::After)?,
                StmtKind::Block { items, .. } if !self.is_made_block(id) => {
                    Slot::Items { block: id, at: if side == Side::End { items.len() } else { 0 } }
                }
                _ => return Err("only a block holds statements".into()),
            },
        };
        self.site_for(slot, index)
    }

    fn outer_list(&self, container: Option<DeclarationId>) -> &[DeclarationId] {
        match container.map(|id| self.unit[id].kind) {
            Some(DeclarationKind::Namespace { members, .. } | DeclarationKind::Linkage { members, .. }) => {
                &self.unit[members]
            }
            _ => &self.unit.top_level,
        }
    }

    fn outer_end(&self, container: Option<DeclarationId>, side: Side) -> Slot {
        Slot::Outer { container, at: if side == Side::End { self.outer_list(container).len() } else { 0 } }
    }

    /// The declaration of a file or namespace that holds `pos`.
    fn outer_declaration_around(&self, pos: Pos) -> Outcome<DeclarationId> {
        let mut container = None;
        loop {
            let list = self.outer_list(container);
            let count = list.partition_point(|&id| !self.comes_before(pos, self.unit[id].span.first));
            let id = *list[..count].last().ok_or("no declaration holds the function")?;
            if !matches!(
                self.unit[id].kind,
                DeclarationKind::Namespace { .. } | DeclarationKind::Linkage { .. }
            ) {
                return Ok(id);
            }
            container = Some(id);
        }
    }

    /// Whether this is a block in the meaning of a range `for`.
    fn is_made_block(&self, id: StmtId) -> bool {
        self.is_cxx() && matches!(self.unit[id].kind, StmtKind::Block { scope: None, .. })
    }

    fn slot_beside(&self, path: &[Part], is_after: bool) -> Outcome<Slot> {
        let unit = &self.unit;
        let &[Part::Stmt(stmt), Part::Stmt(parent), ref outer @ ..] = path else {
            return Err("the body of a function or statement expression has no neighbours".into());
        };
        let is_range_body = |&part: &Part| matches!(part, Part::Stmt(id) if matches!(unit.written.statements.get(&id), Some(&WrittenStmt::RangeFor { body, .. }) if body == stmt));
        match unit[parent].kind {
            StmtKind::Block { items, .. } if !self.is_made_block(parent) => {
                let at = unit[items].iter().position(|&item| item == stmt).unwrap_or(0);
                Ok(Slot::Items { block: parent, at: at + usize::from(is_after) })
            }
            StmtKind::Attributed { .. } => self.slot_beside(&path[1..], is_after),
            StmtKind::Headed { statement, .. } if statement == stmt => self.slot_beside(&path[1..], is_after),
            _ if self.is_made_block(parent) && outer.iter().any(is_range_body) => {
                Ok(Slot::Beside { stmt, is_after })
            }
            kind if !self.is_made_block(stmt) && substatements(&mut { kind }).any(|inner| *inner == stmt) => {
                Ok(Slot::Beside { stmt, is_after })
            }
            _ => Err("this is a part of another statement, where nothing else may stand".into()),
        }
    }

    fn site_for(&self, mut slot: Slot, index: &EditIndex) -> Outcome<Site> {
        let unit = &self.unit;
        let (pos, path) = match slot {
            Slot::Outer { container, at } => {
                let list = self.outer_list(container);
                let end = container.or(list.last().copied()).map_or(Pos::NONE, |id| unit[id].span.last);
                if container.is_some_and(|id| {
                    list.last().is_some_and(|&last| unit[last].span.last == unit[id].span.last)
                }) {
                    return self.insertion_site(
                        Anchor::Declaration(container.ok_or("")?),
                        if at == 0 { Side::Before } else { Side::After },
                        index,
                    );
                }
                let path = index.path(container.map_or(Part::Unit, Part::Declaration))?;
                if container.is_some() && unit.compilation.sources.is_in_system_header(end) {
                    return Err("a system header cannot be changed".into());
                }
                (list.get(at).map_or(end, |&next| unit[next].span.first), path)
            }
            Slot::Items { block, ref mut at } => {
                let (path, StmtKind::Block { items, .. }) =
                    (index.path(Part::Stmt(block))?, unit[block].kind)
                else {
                    return Err("only a block holds statements".into());
                };
                *at += unit[items][*at..]
                    .iter()
                    .take_while(|&&item| matches!(unit[item].kind, StmtKind::LocalLabels(_)))
                    .count();
                if *at == items.len() && matches!(path[1], Part::Expr(_)) {
                    return Err(
                        "the last statement of a statement expression gives its value, and must stay last"
                            .into(),
                    );
                }
                (unit[items].get(*at).map_or(unit[block].span.last, |&next| unit[next].span.first), path)
            }
            Slot::Beside { stmt, is_after } => {
                let Span { first, last } = unit[stmt].span;
                (if is_after { last } else { first }, index.path(Part::Stmt(stmt))?.split_off(1))
            }
        };
        let site = Site { pos, path, target: Target::Slot(slot) };
        if let Some(id) = site.function().filter(|&id| unit[id].properties.is(Marks::TEMPLATED))
            && unit.types.function_signature(unit[id].ty).is_some_and(|it| self.has_placeholder(it.result))
        {
            return Err("a template whose result type is deduced cannot be changed".into());
        }
        Ok(site)
    }

    pub(super) fn read_insertion(&mut self, site: &Site, read: TextReader) -> Option<Outcome<Inserted>> {
        if site.function().is_none() {
            return read(self, Grammar::Declarations).map(Ok);
        }
        let kinds: Vec<_> = site.statements().map(|id| self.unit[id].kind).collect();
        let is_loop = |kind: &StmtKind| {
            matches!(
                kind,
                StmtKind::While { .. }
                    | StmtKind::DoWhile { .. }
                    | StmtKind::For { .. }
                    | StmtKind::RangeForPattern { .. }
            )
        };
        if kinds.iter().any(is_loop) {
            self.enter_loop_body();
        }
        // It is open only so that `break` is known to have something to leave.
        let is_in_switch = kinds.iter().any(|kind| matches!(kind, StmtKind::Switch { .. }));
        if is_in_switch {
            let value = self.integer_node(0, TypeId::INT, Pos::NONE);
            self.begin_switch(value);
        }
        let inserted = read(self, Grammar::Statements);
        if is_in_switch {
            let body = self.statement(StmtKind::Empty, Span::default());
            let switch = self.finish_switch(body, Span::default());
            if matches!(self.unit[switch].kind, StmtKind::Switch { cases, .. } if !cases.is_empty()) {
                return Some(Err("a label cannot be added to a 'switch'".into()));
            }
        }
        inserted.map(Ok)
    }

    /// Whether a jump from outside `rest` leads into it.
    fn is_entered(&self, rest: &[StmtId], function: FunctionId) -> bool {
        let unit = &self.unit;
        let inside: IdSet<_> = rest.iter().flat_map(|&item| descendants(unit, Part::Stmt(item))).collect();
        let kinds = || {
            inside
                .iter()
                .filter_map(|&part| if let Part::Stmt(id) = part { Some(unit[id].kind) } else { None })
        };
        let own_cases: usize =
            kinds().map(|kind| if let StmtKind::Switch { cases, .. } = kind { cases.len() } else { 0 }).sum();
        let labels: IdSet<_> = kinds()
            .filter_map(|kind| if let StmtKind::Label { label, .. } = kind { Some(label) } else { None })
            .collect();
        let enters = |part: Part| match part {
            Part::Stmt(id) if !inside.contains(&part) => match unit[id].kind {
                StmtKind::Goto(label) => labels.contains(&label),
                StmtKind::Asm(asm) => unit[unit[asm].labels].iter().any(|label| labels.contains(label)),
                StmtKind::ComputedGoto(_) => labels.iter().any(|&label| unit[label].is_address_taken),
                _ => false,
            },
            _ => false,
        };
        kinds().filter(|kind| matches!(kind, StmtKind::Case { .. })).count() > own_cases
            || !labels.is_empty() && descendants(unit, Part::Function(function)).into_iter().any(enters)
    }

    /// New labels must be new, and no jump may pass a new variable.
    pub(super) fn check_new_jumps(&self, site: &Site, slot: Slot, items: &[StmtId]) -> Outcome {
        let unit = &self.unit;
        let Some((function, body)) = site.function().and_then(|id| Some((id, unit[id].body?))) else {
            return Ok(());
        };
        for part in items.iter().flat_map(|&item| descendants(unit, Part::Stmt(item))) {
            match if let Part::Stmt(id) = part { unit[id].kind } else { continue } {
                StmtKind::Label { label, .. }
                    if unit[body.labels].iter().any(|&old| unit[old].name == unit[label].name) =>
                {
                    return Err(format!(
                        "the function has a label '{}' already",
                        unit.text(unit[label].name)
                    ));
                }
                _ => {}
            }
        }
        let needs_passing = |&item: &StmtId| match unit[item].kind {
            StmtKind::Declaration(id) => match unit[id].kind {
                DeclarationKind::Simple { declarators, .. }
                    if unit[declarators]
                        .iter()
                        .any(|&decl| unit.types.is_variably_modified(unit[decl].ty)) =>
                {
                    true
                }
                _ => {
                    unit.declared_variables(id).any(|variable| unit[variable].duration == Duration::Automatic)
                }
            },
            _ => false,
        };
        let rest = match slot {
            Slot::Items { block, at } if let StmtKind::Block { items, .. } = unit[block].kind => {
                &unit[items][at..]
            }
            Slot::Beside { ref stmt, is_after: false } => std::slice::from_ref(stmt),
            _ => &[],
        };
        if items.iter().any(needs_passing) && self.is_entered(rest, function) {
            return Err(
                "a jump would pass the new variable; declare it in a block of its own, or earlier".into()
            );
        }
        Ok(())
    }

    pub(super) fn put_insertion(
        &mut self,
        site: &Site,
        slot: Slot,
        inserted: &Inserted,
        scope: Option<ScopeId>,
        index: &mut EditIndex,
    ) {
        match (slot, inserted) {
            (Slot::Outer { container, at }, Inserted::Declarations(new)) => {
                let old = self.outer_list(container);
                let all = [&old[..at], new, &old[at..]].concat();
                match container.map(|id| &mut self.unit.declarations[id].kind) {
                    Some(
                        DeclarationKind::Namespace { members, .. } | DeclarationKind::Linkage { members, .. },
                    ) => *members = self.unit.declaration_lists.add(all),
                    _ => self.unit.top_level = all,
                }
                new.iter().for_each(|&id| index.adopt(&self.unit, Part::Declaration(id), site.path[0]));
            }
            (Slot::Items { block, at }, Inserted::Statements(new)) => {
                self.add_items(block, at, new, scope, index)
            }
            (Slot::Beside { stmt, is_after }, Inserted::Statements(new)) => {
                let block = self.block(&[stmt], None, self.unit[stmt].span);
                self.exchange_substatement(site, stmt, block);
                index.set_parent(Part::Stmt(block), site.path[0]);
                index.set_parent(Part::Stmt(stmt), Part::Stmt(block));
                self.add_items(block, is_after.into(), new, scope, index);
            }
            _ => {}
        }
    }

    fn add_items(
        &mut self,
        block: StmtId,
        at: usize,
        new: &[StmtId],
        scope: Option<ScopeId>,
        index: &mut EditIndex,
    ) {
        let StmtKind::Block { items, .. } = self.unit[block].kind else { return };
        let all = [&self.unit[items][..at], new, &self.unit[items][at..]].concat();
        self.unit[block].kind = StmtKind::Block { items: self.unit.stmt_lists.add(all), scope };
        new.iter().for_each(|&id| index.adopt(&self.unit, Part::Stmt(id), Part::Stmt(block)));
    }

    fn exchange_substatement(&mut self, site: &Site, old: StmtId, new: StmtId) {
        let exchange = |inner: &mut StmtId| *inner = if *inner == old { new } else { *inner };
        let Part::Stmt(parent) = site.path[0] else { return };
        match self.unit[parent].kind {
            StmtKind::Block { items, .. } => self.unit.stmt_lists[items].iter_mut().for_each(exchange),
            _ => substatements(&mut self.unit[parent].kind).for_each(exchange),
        }
        for outer in site.statements() {
            match self.unit.written.statements.get_mut(&outer) {
                Some(WrittenStmt::RangeFor { body, .. }) => exchange(body),
                Some(WrittenStmt::ConstantIf { then, otherwise, .. }) => {
                    [then].into_iter().chain(otherwise).for_each(exchange)
                }
                None => {}
            }
        }
    }
}

/// Those that any statement can stand for.
fn substatements(kind: &mut StmtKind) -> impl Iterator<Item = &mut StmtId> {
    use StmtKind::*;
    let (first, second) = match kind {
        If { then, otherwise, .. } | ConstantIf { then, otherwise, .. } => (Some(then), otherwise.as_mut()),
        While { body, .. }
        | DoWhile { body, .. }
        | For { body, .. }
        | Switch { body, .. }
        | RangeForPattern { body, .. } => (Some(body), None),
        Case { body, .. } | Label { body, .. } => (body.as_mut(), None),
        _ => (None, None),
    };
    first.into_iter().chain(second)
}
