//! The graph of a class's base subobjects.

use portico_base::with_stack;
use portico_il::{RecordId, TypeKind, Unit};
use rustc_hash::FxHashMap;

use crate::{class_layout, virtual_base_offset};

/// Subobjects are named by their index in [`Hierarchy::parts`].
#[derive(Clone, Debug)]
pub struct Subobject {
    pub class: RecordId,
    /// In the complete object.
    pub offset: u64,
    pub is_virtual: bool,
    /// The nearest virtual base that it is, or is a part of.
    pub virtual_root: Option<usize>,
    /// Its direct bases, as declared.
    pub bases: Vec<usize>,
    /// Those that it is a direct base of.
    pub derived: Vec<usize>,
    /// Its class's primary base. A virtual one may lie elsewhere, having been claimed by another.
    pub primary: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Hierarchy {
    /// In inheritance graph order: the complete object, and then depth first.
    pub parts: Vec<Subobject>,
    virtual_parts: FxHashMap<RecordId, usize>,
}

impl Hierarchy {
    pub fn new(unit: &Unit, class: RecordId) -> Self {
        let mut hierarchy = Self::unplaced(unit, class);
        for index in 0..hierarchy.parts.len() {
            let part = &hierarchy.parts[index];
            if part.is_virtual {
                hierarchy.parts[index].offset = virtual_base_offset(unit, class, part.class).unwrap_or(0);
            }
            hierarchy.place_bases(unit, index);
        }
        hierarchy
    }

    /// Without offsets, so that only the bases of `class` need have been laid out.
    pub(crate) fn unplaced(unit: &Unit, class: RecordId) -> Self {
        let mut hierarchy = Self::default();
        hierarchy.add(unit, class, false, None);
        hierarchy
    }

    /// Gives offsets to the direct bases of a part that are not virtual.
    pub(crate) fn place_bases(&mut self, unit: &Unit, index: usize) {
        let offsets = &class_layout(unit, self.parts[index].class).base_offsets;
        for (position, &offset) in offsets.iter().enumerate() {
            if let Some(&base) = self.parts[index].bases.get(position)
                && !self.parts[base].is_virtual
            {
                self.parts[base].offset = self.parts[index].offset.saturating_add(offset);
            }
        }
    }

    fn add(&mut self, unit: &Unit, class: RecordId, is_virtual: bool, root: Option<usize>) -> usize {
        let index = self.parts.len();
        let virtual_root = if is_virtual { Some(index) } else { root };
        self.parts.push(Subobject {
            class,
            offset: 0,
            is_virtual,
            virtual_root,
            bases: Vec::new(),
            derived: Vec::new(),
            primary: None,
        });
        if is_virtual {
            self.virtual_parts.insert(class, index);
        }
        for base in unit[class].class.iter().flat_map(|class| &class.bases) {
            let TypeKind::Record(id) = unit.types.kind(base.ty) else { continue };
            let part = match self.virtual_part(id).filter(|_| base.is_virtual) {
                Some(known) => known,
                None => with_stack(|| self.add(unit, id, base.is_virtual, virtual_root)),
            };
            self.parts[index].bases.push(part);
            self.parts[part].derived.push(index);
        }
        self.parts[index].primary = match class_layout(unit, class).primary_base {
            Some((primary, true)) => self.virtual_part(primary),
            Some((primary, false)) => self.direct_base(index, primary),
            None => None,
        };
        index
    }

    pub fn virtual_part(&self, class: RecordId) -> Option<usize> {
        self.virtual_parts.get(&class).copied()
    }

    pub fn direct_base(&self, part: usize, class: RecordId) -> Option<usize> {
        self.parts[part].bases.iter().copied().find(|&base| self.parts[base].class == class)
    }

    /// `top` and all its bases, each once, in the inheritance graph order of its class.
    pub fn within(&self, top: usize) -> Vec<usize> {
        let (mut order, mut pending) = (Vec::new(), vec![top]);
        let mut is_seen = vec![false; self.parts.len()];
        while let Some(part) = pending.pop() {
            if !std::mem::replace(&mut is_seen[part], true) {
                order.push(part);
                pending.extend(self.parts[part].bases.iter().rev());
            }
        }
        order
    }

    /// Whether a part shares the virtual table pointer of the one class that it is a direct base of.
    pub fn is_nonvirtual_primary(&self, part: usize) -> bool {
        let own = &self.parts[part];
        !own.is_virtual
            && own.derived.first().is_some_and(|&derived| self.parts[derived].primary == Some(part))
    }

    /// Whether the way from `top` down to `part` passes a virtual base.
    pub fn is_virtually_within(&self, part: usize, top: usize) -> bool {
        self.parts[part].virtual_root != self.parts[top].virtual_root
    }
}
