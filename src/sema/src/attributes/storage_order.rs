//! `scalar_storage_order`, as an attribute and as a pragma.

use portico_target::FloatFormat;

use crate::prelude::*;

const ORDERS: Traits = Traits::BIG_ENDIAN.union(Traits::LITTLE_ENDIAN);

fn order_named(name: &str) -> Option<Traits> {
    match name {
        "big-endian" => Some(Traits::BIG_ENDIAN),
        "little-endian" => Some(Traits::LITTLE_ENDIAN),
        _ => None,
    }
}

impl Sema {
    pub(super) fn apply_storage_order(&mut self, entity: Entity, attribute: &Attribute) {
        let pos = attribute.span.first;
        let Some(name) = self.symbol_argument(attribute, 0) else { return };
        match (entity, order_named(&self.unit.text(name))) {
            _ if self.is_cxx() => self.unsupported(pos, "'scalar_storage_order' in C++"),
            (_, None) => self.report_argument(attribute, "\"big-endian\" or \"little-endian\""),
            (Entity::Record(id), Some(order)) if self.unit[id].completion != Completion::Complete => {
                let traits = &mut self.unit[id].properties.traits;
                *traits = (*traits - ORDERS) | order;
            }
            (Entity::Record(_) | Entity::Typedef(_), _) => {
                self.unsupported(pos, "'scalar_storage_order' outside the definition of a structure or union")
            }
            _ => self.report_misplaced(attribute),
        }
    }

    /// False if `name` is no order.
    pub fn pragma_storage_order(&mut self, name: &str, pos: Pos) -> bool {
        let order = order_named(name);
        if order.is_some() && self.is_cxx() {
            self.unsupported(pos, "'scalar_storage_order' in C++");
        }
        if order.is_some() || name == "default" {
            self.pragmas.storage_order = order.unwrap_or_default();
        }
        order.is_some() || name == "default"
    }

    /// Gives a complete record the pragma's order unless it has its own, and checks that its members can follow.
    pub(crate) fn settle_storage_order(&mut self, id: RecordId) {
        if !self.unit[id].properties.has(ORDERS) {
            self.unit[id].properties.traits |= self.pragmas.storage_order;
        }
        if !self.unit.has_reversed_storage(id) {
            return;
        }
        for index in 0..self.unit[id].fields.len() {
            let field = self.unit[self.unit[id].fields][index];
            let Field { ty, pos, .. } = self.unit[field];
            let element = self.unit.types.innermost_element(ty);
            let part = if let TypeKind::Complex(part) = self.kind(element) { part } else { element };
            let what = match () {
                () if self.unit.types.is_variable_length(ty) => "of variable length",
                () if !self.unit.is_reversed(field) => continue,
                () if self.qualifiers(ty).contains(Qualifiers::ATOMIC) => "of atomic type",
                () if matches!(self.kind(part), TypeKind::BitInt { .. }) => "of '_BitInt' type",
                () if self.unit.float_format(part) == Some(FloatFormat::X87Extended) => "of the x87's type",
                () => continue,
            };
            self.unsupported(pos, &format!("reverse storage order for a member {what}"));
        }
    }
}
