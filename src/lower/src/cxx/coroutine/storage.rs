//! Moves the locals that outlast a suspension into the frame.

use portico_base::{Id, with_stack};
use portico_lowered::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::{Node, children, suspending, walk};
use crate::Lowerer;

pub(super) struct Layout {
    pub size: u64,
    pub align: u32,
}

impl Default for Layout {
    fn default() -> Self {
        Self { size: 0, align: 1 }
    }
}

impl Layout {
    /// Gives the offset.
    pub fn add(&mut self, size: u64, align: u32) -> u64 {
        let offset = self.size.checked_next_multiple_of(align.into()).unwrap_or(u64::MAX);
        (self.size, self.align) = (offset.saturating_add(size), self.align.max(align));
        offset
    }
}

/// What is seen of one local. A stretch is a largest piece of code that holds no suspension.
#[derive(Clone, Default)]
struct Usage {
    places: Vec<PlaceId>,
    stretch: Option<Node>,
    /// It is used in several stretches, or its address is taken.
    may_outlast: bool,
    /// Whether the block that lists it suspends, if one does.
    block_suspends: Option<bool>,
}

struct Survey<'m> {
    module: &'m Module,
    suspending: FxHashSet<Node>,
    first_local: usize,
    usages: Vec<Usage>,
    suspending_blocks: Vec<StmtId>,
}

impl Survey<'_> {
    fn usage(&mut self, local: LocalId) -> Option<&mut Usage> {
        self.usages.get_mut(local.index().checked_sub(self.first_local)?)
    }

    fn note_block(&mut self, node: Node, suspends: bool) {
        let module = self.module;
        if let Node::Stmt(id) = node
            && let StmtKind::Block { locals, .. } = module[id].kind
        {
            module[locals].iter().for_each(|&local| {
                self.usage(local).into_iter().for_each(|it| it.block_suspends = Some(suspends))
            });
            self.suspending_blocks.extend((suspends && !locals.is_empty()).then_some(id));
        }
    }

    fn visit(&mut self, node: Node) {
        if !self.suspending.contains(&node) {
            return self.stretch(node);
        }
        self.note_block(node, true);
        children(self.module, node).into_iter().for_each(|child| with_stack(|| self.visit(child)));
    }

    fn stretch(&mut self, stretch: Node) {
        let module = self.module;
        walk(module, stretch, |node| {
            self.note_block(node, false);
            match node {
                Node::Place(place)
                    if let PlaceKind::Local(local) = module[place].kind
                        && let Some(usage) = self.usage(local) =>
                {
                    usage.places.push(place);
                    usage.may_outlast |= usage.stretch.replace(stretch).is_some_and(|other| other != stretch);
                }
                Node::Expr(id) if let ExprKind::Address(mut place) = module[id].kind => {
                    while let PlaceKind::Field { base, .. } | PlaceKind::Element { base, .. } =
                        module[place].kind
                    {
                        place = base;
                    }
                    if let PlaceKind::Local(local) = module[place].kind
                        && let Some(usage) = self.usage(local)
                    {
                        usage.may_outlast = true;
                    }
                }
                _ => {}
            }
            true
        });
    }
}

impl Lowerer<'_> {
    /// The locals before `first_local` are set anew by each call.
    pub(super) fn move_to_frame(
        &mut self,
        body: StmtId,
        suspensions: &FxHashMap<LabelId, ExprId>,
        first_local: usize,
        frame: ExprId,
        layout: &mut Layout,
    ) {
        let mut survey = Survey {
            module: &self.out,
            suspending: suspending(&self.out, body, suspensions),
            first_local,
            usages: vec![Usage::default(); self.out.locals.len() - first_local],
            suspending_blocks: Vec::new(),
        };
        survey.visit(Node::Stmt(body));
        let Survey { usages, suspending_blocks, .. } = survey;
        let mut moved: Vec<_> = (first_local..)
            .map(LocalId::from_index)
            .zip(usages)
            .filter(|(_, it)| it.block_suspends.unwrap_or(it.may_outlast))
            .collect();
        moved.sort_by_key(|&(local, _)| std::cmp::Reverse(self.out[local].align));
        let mut addresses = FxHashMap::default();
        for (local, usage) in moved {
            let Local { ty, align, .. } = self.out[local];
            let address = self.moved_by(frame, layout.add(self.out[ty].size, align) as i64);
            usage.places.into_iter().for_each(|place| self.out[place].kind = PlaceKind::Deref(address));
            addresses.insert(local, address);
        }
        suspending_blocks.into_iter().for_each(|block| self.keep_shown_locals(block, &addresses));
    }

    /// Of the locals of a block that have moved, those that a debugger shows stay, and hold the new address.
    fn keep_shown_locals(&mut self, block: StmtId, addresses: &FxHashMap<LocalId, ExprId>) {
        let StmtKind::Block { locals, body, end } = self.out[block].kind else { return };
        let (pointer, mut shown, mut items) = (self.types.pointer, Vec::new(), Vec::new());
        for index in 0..locals.len() {
            let local = self.out[locals][index];
            let Some(debug) = self.out[local].debug.filter(|debug| !debug.is_indirect) else { continue };
            let debug = Some(DebugVariable { is_indirect: true, ..debug });
            self.out[local] = Local { ty: pointer, align: self.out[pointer].align, debug, ..self.out[local] };
            let holder = self.plain_place(PlaceKind::Local(local), pointer);
            let note = self.initialize(holder, addresses[&local]);
            items.push(self.out.add_stmt(StmtKind::Expr(note), None));
            shown.push(local);
        }
        items.extend(&self.out[body]);
        let (locals, body) = (self.out.local_lists.add(shown), self.out.stmt_lists.add(items));
        self.out[block].kind = StmtKind::Block { locals, body, end };
    }
}
