//! Static data for the objects that the evaluator has built.

use portico_base::{Pos, with_stack};
use portico_eval::{Content, Piece, Referent, zero_data};
use portico_il as il;
use portico_layout::class_layout;

use super::member_pointer::Method;
use crate::data::Image;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    pub(super) fn zero_image(&mut self, ty: il::TypeId) -> Image {
        self.image_of(&zero_data(self.unit, ty).pieces, Pos::NONE)
    }

    pub(super) fn image_of(&mut self, pieces: &[Piece], pos: Pos) -> Image {
        let (unit, word) = (self.unit, self.word_size() as u64);
        let mut image = Image::default();
        for &Piece { offset, ref content } in pieces {
            match *content {
                Content::Value { ref value, ty } => {
                    if !self.write_value(&mut image, offset, ty, value, pos) {
                        self.error(messages::NOT_STATIC_DATA, pos, "");
                    }
                }
                Content::Bits { ref value, field } => {
                    let width = self.value_width(&unit[field]).unwrap_or(0);
                    self.add_bits(&mut image, offset, unit[field].bit_offset, width, value);
                }
                Content::Address { referent, addend } => {
                    let global = match referent {
                        Referent::Temporary { variable, index } => self.constant_temporary(variable, index),
                        Referent::TypeInfo(ty) => self.type_info(ty),
                    };
                    image.add_address(offset, global, addend, word);
                }
                Content::Method { function, adjustment } => {
                    let (method, adjustment) = self.method_parts(function, adjustment);
                    match method {
                        Method::Direct(global) => image.add_address(offset, global, 0, word),
                        Method::Virtual(slot) => image.add_bytes(offset, &self.number_bytes(slot, word)),
                    }
                    image.add_bytes(offset + word, &self.number_bytes(adjustment, word));
                }
                Content::VirtualTable { complete, offset: within } => {
                    let hierarchy = self.cxx.tables.hierarchy(complete);
                    let mut parts = hierarchy.parts.iter();
                    let part = parts
                        .position(|part| part.offset == within && class_layout(unit, part.class).is_dynamic);
                    let (table, addend) =
                        self.address_point(complete, 0, part.expect("a dynamic base lies there"));
                    image.add_address(offset, table, addend, word);
                }
                Content::Repeated { ref pieces, count, stride } => {
                    let one = with_stack(|| self.image_of(pieces, pos));
                    if !one.is_empty() && self.afford(one.cost(stride).saturating_mul(count), pos) {
                        (0..count).for_each(|index| image.add_image(&one, offset + index * stride));
                    }
                }
            }
        }
        image
    }
}
