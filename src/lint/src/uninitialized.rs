//! Scalars that are read where no path has set them.

use crate::graph::{Block, Event, Reach};
use crate::prelude::*;

/// What one block does to 64 variables.
#[derive(Clone, Copy, Default)]
struct Effect {
    set: u64,
    cleared: u64,
}

impl Effect {
    fn add(&mut self, bit: u64, event: Event) {
        match event {
            Event::Cleared => (self.set, self.cleared) = (self.set & !bit, self.cleared | bit),
            Event::Set => self.set |= bit,
            Event::Read(_) => {}
        }
    }

    fn applied_to(self, state: u64) -> u64 {
        state & !self.cleared | self.set
    }
}

/// For each block, the variables that some path to it has set.
fn solve(graph: &Graph, effects: &[Effect]) -> Vec<u64> {
    let mut states = vec![0; effects.len()];
    let (mut is_pending, mut first): (Vec<_>, _) =
        (effects.iter().map(|effect| effect.set != 0).collect(), 0);
    // Blocks are mostly in the order of the flow, so the earliest goes first.
    while let Some(block) = (first..effects.len()).find(|&block| is_pending[block]) {
        (is_pending[block], first) = (false, block + 1);
        let state = effects[block].applied_to(states[block]);
        for next in graph.successors(block) {
            if state & !states[next] != 0 {
                states[next] |= state;
                (is_pending[next], first) = (true, first.min(next));
            }
        }
    }
    states
}

impl Linter<'_> {
    pub(crate) fn check_initialization(&mut self, graph: &Graph) {
        if !self.wants(d::UNINITIALIZED) || graph.calls_setjmp {
            return;
        }
        let unit = self.unit;
        let mut numbers = FxHashMap::default();
        let mut groups: Vec<Vec<(Block, VariableId, u64, Event)>> = Vec::new();
        for (index, &(block, id, event)) in graph.events.iter().enumerate() {
            let variable = &unit[id];
            // Only a jump can bypass an initialiser.
            let is_settled = || {
                !graph.has_jump_targets() && {
                    let mut initialiser = graph.events[index + 1..]
                        .iter()
                        .take_while(|it| it.0 == block && !matches!(it.2, Event::Cleared));
                    matches!(initialiser.find(|it| it.1 == id), Some((.., Event::Set)))
                }
            };
            if matches!(event, Event::Cleared)
                && !is_settled()
                && unit.types.kind(variable.ty).is_scalar()
                && !unit.types.qualifiers(variable.ty).contains(Qualifiers::VOLATILE)
                && !variable.flags.contains(VariableFlags::CAPTURED)
                && variable.properties.details().asm_label.is_none()
            {
                let next = numbers.len();
                numbers.entry(id).or_insert(next);
                groups.resize(numbers.len().div_ceil(64), Vec::new());
            }
            if let Some(number) = numbers.get(&id) {
                groups[number / 64].push((block, id, 1 << (number % 64), event));
            }
        }
        groups.iter().for_each(|events| self.check_group(graph, events));
    }

    fn check_group(&mut self, graph: &Graph, events: &[(Block, VariableId, u64, Event)]) {
        let mut effects = vec![Effect::default(); graph.reach.len()];
        events.iter().for_each(|&(block, _, bit, event)| effects[block].add(bit, event));
        let (states, mut reported) = (solve(graph, &effects), 0);
        for events in events.chunk_by(|first, second| first.0 == second.0) {
            let mut so_far = Effect::default();
            for &(block, id, bit, event) in
                events.iter().filter(|event| graph.reach[event.0] == Reach::Likely)
            {
                if let Event::Read(pos) = event
                    && (so_far.applied_to(states[block]) | reported) & bit == 0
                {
                    reported |= bit;
                    self.warn(d::UNINITIALIZED, pos, &[self.name(Entity::Variable(id))]);
                    self.note(d::DECLARED_HERE, self.unit[id].pos);
                }
                so_far.add(bit, event);
            }
        }
    }
}
