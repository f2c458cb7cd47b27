//! Lifetime markers, which let locals share stack and dead stores go.
//!
//! A block's locals start to live where the block is entered from above. If any jump turns out to enter it
//! elsewhere, its markers are taken out again. A missing end only lengthens a life.

use portico_base::Id;
use portico_lowered::{AsmValue, ExprKind, LabelId, LocalId, Module, PlaceKind};
use rustc_hash::FxHashMap;

use crate::generator::Generator;
use crate::ir::*;

#[derive(Default)]
pub struct Lifetimes {
    /// Numbered in the order in which they open, so a scope's descendants follow it without a gap.
    scopes: Vec<Scope>,
    innermost: Option<usize>,
    labels: Vec<(LabelId, usize)>,
    /// For each label, the least and greatest of the scopes that jump to it; `None` is the function's own.
    sources: FxHashMap<LabelId, (Option<usize>, Option<usize>)>,
}

struct Scope {
    parent: Option<usize>,
    last_descendant: usize,
    slots: Vec<Value>,
    markers: Vec<Value>,
}

/// By local: whether it is an aggregate or its address is taken. The others become registers at once.
pub fn locals_in_memory(module: &Module) -> Vec<bool> {
    let mut in_memory: Vec<_> =
        module.locals.as_slice().iter().map(|local| module[local.ty].kind.is_aggregate()).collect();
    let addressed = module.exprs.as_slice().iter().filter_map(|expr| match expr.kind {
        ExprKind::Address(place) => Some(place),
        _ => None,
    });
    let operands =
        module.asms.as_slice().iter().flat_map(|asm| module[asm.outputs].iter().chain(&module[asm.inputs]));
    let in_asm = operands
        .filter_map(|operand| if let AsmValue::Place(place) = operand.value { Some(place) } else { None });
    for place in addressed.chain(in_asm) {
        if let PlaceKind::Local(local) = module[place].kind {
            in_memory[local.index()] = true;
        }
    }
    in_memory
}

impl Lifetimes {
    pub fn innermost(&self) -> Option<usize> {
        self.innermost
    }
}

impl Generator<'_> {
    /// Gives whether a scope was opened, which [`Self::close_scope`] must then close.
    pub fn open_scope(&mut self, locals: &[LocalId]) -> bool {
        if !self.marks_lifetimes || !locals.iter().any(|local| self.stays_in_memory[local.index()]) {
            return false;
        }
        self.reopen();
        let locals: Vec<_> =
            locals.iter().copied().filter(|local| self.stays_in_memory[local.index()]).collect();
        let slots: Vec<_> = locals.into_iter().map(|local| self.local(local).pointer).collect();
        let markers =
            slots.iter().map(|&slot| self.ir.generic_intrinsic("llvm.lifetime.start", &[slot])).collect();
        let lifetimes = &mut self.frame.lifetimes;
        let parent = lifetimes.innermost.replace(lifetimes.scopes.len());
        lifetimes.scopes.push(Scope { parent, last_descendant: 0, slots, markers });
        true
    }

    pub fn close_scope(&mut self) {
        let index = self.frame.lifetimes.innermost.expect("a scope is open");
        let parent = self.frame.lifetimes.scopes[index].parent;
        self.end_lifetimes_within(parent);
        let lifetimes = &mut self.frame.lifetimes;
        lifetimes.scopes[index].last_descendant = lifetimes.scopes.len() - 1;
        lifetimes.innermost = parent;
    }

    /// Ends the lives of the scopes that a jump to `outer` leaves, as far as that stays cheap.
    pub fn end_lifetimes_within(&mut self, outer: Option<usize>) {
        const MOST_FOR_A_JUMP: usize = 16;
        let lifetimes = &mut self.frame.lifetimes;
        let (mut next, mut budget) = (lifetimes.innermost, MOST_FOR_A_JUMP);
        while let Some(index) = next.filter(|_| next != outer && !self.frame.is_closed && budget > 0) {
            let scope = &mut lifetimes.scopes[index];
            let ending = &scope.slots[..scope.slots.len().min(budget)];
            scope
                .markers
                .extend(ending.iter().map(|&slot| self.ir.generic_intrinsic("llvm.lifetime.end", &[slot])));
            budget -= ending.len();
            next = scope.parent;
        }
    }

    pub fn note_label(&mut self, label: LabelId) {
        let lifetimes = &mut self.frame.lifetimes;
        lifetimes.labels.extend(lifetimes.innermost.map(|scope| (label, scope)));
    }

    /// The block of a label that is about to be jumped to.
    pub fn jump_target(&mut self, label: LabelId) -> Block {
        if self.marks_lifetimes {
            let lifetimes = &mut self.frame.lifetimes;
            let here = lifetimes.innermost;
            let sources = lifetimes.sources.entry(label).or_insert((here, here));
            *sources = (sources.0.min(here), sources.1.max(here));
        }
        self.label(label)
    }

    pub fn finish_lifetimes(&mut self) {
        let Lifetimes { scopes, labels, sources, .. } = &mut self.frame.lifetimes;
        for &(label, scope) in &*labels {
            let sources =
                if self.module[label].is_address_taken { Some(&(None, None)) } else { sources.get(&label) };
            let Some(&(least, greatest)) = sources else { continue };
            let mut next = Some(scope);
            while let Some(index) =
                next.filter(|&i| least < Some(i) || greatest > Some(scopes[i].last_descendant))
            {
                scopes[index]
                    .markers
                    .drain(..)
                    .for_each(|marker| unsafe { LLVMInstructionEraseFromParent(marker) });
                next = scopes[index].parent;
            }
        }
    }
}
