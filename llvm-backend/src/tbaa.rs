//! Type-based alias analysis: the metadata that says which accesses cannot overlap.

use portico_base::with_stack;
use portico_lowered::{AliasId, PlaceId, PlaceKind, RecordId, TypeId, TypeKind};
use rustc_hash::FxHashMap;

use crate::generator::Generator;
use crate::ir::Metadata;

#[derive(Default)]
pub struct Tbaa {
    classes: FxHashMap<Option<AliasId>, Metadata>,
    records: FxHashMap<RecordId, Metadata>,
}

impl Generator<'_> {
    /// The class, refined by the outermost struct that the place is known to lie in. All elements of an array
    /// count as its first.
    pub fn access_tag(&mut self, id: PlaceId) -> Option<Metadata> {
        let module = self.module;
        let class = module[id].alias?;
        let (mut outermost, mut offset) = (None, 0);
        let mut place = id;
        loop {
            place = match module[place].kind {
                PlaceKind::Element { base, .. }
                    if matches!(module[module[base].ty].kind, TypeKind::Array { .. }) =>
                {
                    base
                }
                PlaceKind::Field { base, index }
                    if let TypeKind::Record(record) = module[module[base].ty].kind =>
                {
                    let field = module[module[record].fields][index as usize];
                    let is_described = outermost.is_some() || field.alias == Some(class);
                    let is_as_declared = field.ty == module[place].ty && module[field.ty].size > 0;
                    if module[record].is_union || !is_described || !is_as_declared {
                        break;
                    }
                    (outermost, offset) = (Some(record), offset + field.offset);
                    base
                }
                _ => break,
            };
        }
        let class = self.class_node(Some(class));
        let base = outermost.map_or(class, |record| self.record_node(record));
        Some(self.ir.node(&[base, class, self.ir.number(self.ir.i64, offset)]))
    }

    fn class_node(&mut self, class: Option<AliasId>) -> Metadata {
        if let Some(&node) = self.tbaa.classes.get(&class) {
            return node;
        }
        let (name, parent) = match class.map(|class| self.module[class]) {
            Some(class) => {
                (self.module.names.bytes(class.name), with_stack(|| self.class_node(class.parent)))
            }
            None => (&b"char"[..], self.ir.node(&[self.ir.string(b"Portico aliasing")])),
        };
        let node = self.ir.node(&[self.ir.string(name), parent, self.ir.number(self.ir.i64, 0)]);
        self.tbaa.classes.insert(class, node);
        node
    }

    fn member_node(&mut self, mut ty: TypeId, class: Option<AliasId>) -> Metadata {
        while let TypeKind::Array { element, .. } = self.module[ty].kind {
            ty = element;
        }
        match self.module[ty].kind {
            TypeKind::Record(record) if !self.module[record].is_union => {
                with_stack(|| self.record_node(record))
            }
            _ => self.class_node(class),
        }
    }

    fn record_node(&mut self, id: RecordId) -> Metadata {
        if let Some(&node) = self.tbaa.records.get(&id) {
            return node;
        }
        let module = self.module;
        let mut operands = vec![self.ir.string(&[b"struct ", module.names.bytes(module[id].name)].concat())];
        for field in module[module[id].fields].iter().filter(|field| module[field.ty].size > 0) {
            let node = if field.bits.is_some() {
                self.class_node(None)
            } else {
                self.member_node(field.ty, field.alias)
            };
            // A zero-width bit-field shares its offset with what follows, and LLVM takes the last at an offset.
            operands.extend([node, self.ir.number(self.ir.i64, field.offset)]);
        }
        let node = self.ir.node(&operands);
        self.tbaa.records.insert(id, node);
        node
    }
}
