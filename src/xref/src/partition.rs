//! Disjoint sets of small numbers.

/// Each number starts alone. A set is known by its least member.
#[derive(Debug, Default)]
pub struct Partition(Vec<usize>);

impl Partition {
    pub fn find(&mut self, mut item: usize) -> usize {
        self.0.extend(self.0.len()..=item);
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, first: usize, second: usize) {
        let (first, second) = (self.find(first), self.find(second));
        self.0[first.max(second)] = first.min(second);
    }
}
