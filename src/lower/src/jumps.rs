//! Jumps out of scopes. Each runs the exits on its way, or joins an earlier jump to the same place.
//!
//! A way that is joined leads through stubs: labelled statements at the end of their exit's scope, which control cannot
//! flow into. A jump thus never enters a scope or a region.

use portico_base::{List, Symbol};
use portico_lowered::*;
use rustc_hash::FxHashMap;

use crate::Lowerer;
use crate::scope::Chain;

/// A way through no more exits than this is always written out.
const FEW_EXITS: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Destination {
    Break,
    Continue,
    Label(LabelId),
    Return(Option<ExprId>),
}

#[derive(Default)]
pub(crate) struct Jumps {
    /// The `goto`s from places where an exit is due.
    pub gotos: Vec<(StmtId, LabelId, Chain)>,
    /// The ways that have been taken on from an exit. The second jump to take one gives it a stub.
    ways: FxHashMap<(usize, Destination), Option<LabelId>>,
    /// Where the result of a long way waits, and the load of it.
    result: Option<(PlaceId, ExprId)>,
}

impl Lowerer<'_> {
    fn is_long_way(&self, from: Chain, to: Chain) -> bool {
        self.exits_due(from) > self.exits_due(to) + FEW_EXITS
    }

    /// Computes the function's result now, if the way out is long. All such `return`s are then the same statement.
    pub fn waiting_result(&mut self, value: ExprId) -> Option<ExprId> {
        let ty = self.out[value].ty;
        if !self.is_long_way(self.frame.chain, None) || ty == self.types.void {
            return None;
        }
        let known = self.frame.jumps.result.filter(|&(_, load)| self.out[load].ty == ty);
        let (place, load) = known.unwrap_or_else(|| {
            let place = self.lasting_temporary(ty);
            (place, self.load(place))
        });
        self.frame.jumps.result = Some((place, load));
        let save = self.initialize(place, value);
        self.emit_expr(save);
        Some(load)
    }

    /// Emits a jump to a place where `to` is due.
    pub fn leave(&mut self, to: Chain, jump: StmtKind) {
        let jump = self.statement(jump);
        if self.frame.chain == to {
            return self.frame.statements.push(jump);
        }
        let statements = self.route(self.frame.chain, to, jump);
        self.frame.statements.extend(statements);
    }

    /// The statements that run the exits between two places, and then `jump`.
    fn route(&mut self, mut from: Chain, mut to: Chain, jump: StmtId) -> Vec<StmtId> {
        let Stmt { kind, mut location } = self.out[jump];
        let destination = match kind {
            StmtKind::Break => Destination::Break,
            StmtKind::Continue => Destination::Continue,
            StmtKind::Goto(label) => Destination::Label(label),
            StmtKind::Return(value) => Destination::Return(value),
            _ => unreachable!("not a jump"),
        };
        let (mut start, mut owner, mut last) = (Vec::new(), None, kind);
        let mut add = |this: &mut Self, owner: Option<usize>, stmt| {
            owner.map_or(&mut start, |exit| &mut this.frame.exits[exit].stubs).push(stmt)
        };
        while let Some(exit) = self.next_exit(from, &mut to) {
            let may_share = self.is_long_way(from, to) && self.frame.exits[exit].ends_with_scope;
            from = self.frame.exits[exit].outer;
            if matches!(kind, StmtKind::Return(_)) && self.destroys_result(exit) {
                continue;
            }
            let taken = self.frame.jumps.ways.get(&(exit, destination)).copied().filter(|_| may_share);
            if let Some(Some(stub)) = taken {
                last = StmtKind::Goto(stub);
                break;
            }
            let stub = (taken.is_some() || self.must_run_outside(exit))
                .then(|| self.new_label(Symbol::EMPTY, false));
            if may_share {
                self.frame.jumps.ways.insert((exit, destination), stub);
            }
            if let Some(stub) = stub {
                let goto = self.out.add_stmt(StmtKind::Goto(stub), location);
                add(self, owner.replace(exit), goto);
                // What others may join belongs to no one jump's line.
                location = location.filter(|_| !may_share);
                let label = self.out.add_stmt(StmtKind::Label(stub), location);
                add(self, owner, label);
            }
            add(self, owner, self.frame.exits[exit].action);
        }
        self.out[jump] = Stmt { kind: last, location };
        add(self, owner, jump);
        start
    }

    /// Leaves a place for the stubs of an exit whose scope ends, if it has any or a `goto` may yet give it some.
    pub fn make_room_for_stubs(&mut self, exit: usize) {
        let ended = &self.frame.exits[exit];
        let has_gotos = self.frame.jumps.gotos.len() > ended.earlier_gotos;
        if !ended.stubs.is_empty()
            || has_gotos && (self.is_long_way(Some(exit), None) || self.must_run_outside(exit))
        {
            let holder = self.emit(StmtKind::Block { locals: List::EMPTY, body: List::EMPTY, end: None });
            self.frame.exits[exit].holder = Some(holder);
        }
    }

    /// Gives each `goto` its exits, and each exit its stubs, once the whole body has been lowered.
    pub fn finish_jumps(&mut self) {
        self.check_computed_gotos();
        for (goto, label, chain) in std::mem::take(&mut self.frame.jumps.gotos) {
            let to = self.frame.label_chains.get(&label).copied();
            if chain != to {
                let jump = self.out.stmts.push(self.out[goto]);
                let body = self.route(chain, to, jump);
                let body = self.out.stmt_lists.add(body);
                self.out[goto].kind = StmtKind::Block { locals: List::EMPTY, body, end: None };
            }
        }
        for exit in 0..self.frame.exits.len() {
            let stubs = std::mem::take(&mut self.frame.exits[exit].stubs);
            if !stubs.is_empty() {
                let holder = self.frame.exits[exit].holder.expect("the exit's scope has ended");
                let (condition, then) = (self.truth(false), self.group(&stubs));
                self.out[holder].kind = StmtKind::If { condition, then, otherwise: None };
            }
        }
    }
}
