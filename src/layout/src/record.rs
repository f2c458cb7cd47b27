//! Places the members of a structure or union. Everything here counts bits.

use portico_il::{FieldId, RecordId, TagKind, Traits, Unit};

use crate::{align_of, field_align, max_object_size, size_of};

/// The record is larger than [`max_object_size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// Fills in the record's size and alignment, and the offsets of its fields.
pub fn lay_out_record(unit: &mut Unit, record: RecordId) -> Result<(), TooLarge> {
    if unit[record].class.is_some() {
        return crate::class::lay_out_class(unit, record);
    }
    let char_bits = u128::from(unit.target.char_bits);
    let mut layout = Layout::new(unit, record);
    let fields = unit[record].fields;
    for index in 0..fields.len() {
        let field = unit[fields][index];
        let start = layout.place(unit, field);
        unit[field].offset = (start / char_bits) as u64;
        unit[field].bit_offset = (start % char_bits) as u8;
    }
    let properties = &unit[record].properties;
    let mut align = ((layout.align / char_bits) as u32).max(properties.align.unwrap_or(1));
    if !properties.has(Traits::PACKED) {
        align = align.max(unit.target.min_struct_align.min(unit[record].pack.unwrap_or(u32::MAX)));
    }
    let size = layout.extent.div_ceil(char_bits).next_multiple_of(align.into());
    let fits = size <= max_object_size(&unit.target).into();
    unit[record].align = align;
    unit[record].size = if fits { size as u64 } else { align.into() };
    if fits { Ok(()) } else { Err(TooLarge) }
}

/// The alignment that the members give a record, before any attribute on the record itself.
pub fn natural_record_align(unit: &Unit, record: RecordId) -> u32 {
    if unit[record].properties.align.is_none() {
        return unit[record].align.max(1);
    }
    if let Some(class) = &unit[record].class {
        return class.layout.natural_align;
    }
    let mut layout = Layout::new(unit, record);
    for &field in &unit[unit[record].fields] {
        layout.place(unit, field);
    }
    (layout.align / u128::from(unit.target.char_bits)) as u32
}

pub(crate) struct Layout {
    is_union: bool,
    is_packed: bool,
    is_microsoft: bool,
    /// From `#pragma pack`.
    limit: Option<u128>,
    char_bits: u128,
    pub next: u128,
    pub extent: u128,
    pub align: u128,
    /// Under `ms_struct`: the size and the end of the unit that a run of bit-fields is filling.
    run: Option<(u128, u128)>,
}

struct BitField {
    width: u128,
    type_size: u128,
    type_align: u128,
    /// From an attribute; 1 without one.
    asked_align: u128,
    is_packed: bool,
    is_named: bool,
}

impl Layout {
    pub fn new(unit: &Unit, record: RecordId) -> Self {
        let record = &unit[record];
        let char_bits = u128::from(unit.target.char_bits);
        Self {
            is_union: record.kind == TagKind::Union,
            is_packed: record.properties.has(Traits::PACKED),
            is_microsoft: record.properties.has(Traits::MS_STRUCT),
            limit: record.pack.map(|limit| u128::from(limit) * char_bits),
            char_bits,
            next: 0,
            extent: 0,
            align: char_bits,
            run: None,
        }
    }

    fn limited(&self, align: u128) -> u128 {
        self.limit.map_or(align, |limit| align.min(limit))
    }

    /// Gives the field's first bit.
    pub fn place(&mut self, unit: &Unit, id: FieldId) -> u128 {
        let field = &unit[id];
        if self.is_union {
            (self.next, self.run) = (0, None);
        }
        let type_size = u128::from(size_of(unit, field.ty).unwrap_or(0)) * self.char_bits;
        let (start, size) = if let Some(width) = field.bit_width {
            let bits = BitField {
                width: width.into(),
                type_size,
                type_align: u128::from(align_of(unit, field.ty)) * self.char_bits,
                asked_align: field.properties.align.map_or(1, |align| u128::from(align) * self.char_bits),
                is_packed: self.is_packed || field.properties.has(Traits::PACKED),
                is_named: field.name.is_some(),
            };
            let start = if self.is_microsoft { self.microsoft_bits(&bits) } else { self.bits(unit, &bits) };
            (start, bits.width)
        } else {
            self.end_run();
            let align = u128::from(field_align(unit, id)) * self.char_bits;
            self.align = self.align.max(align);
            (self.next.next_multiple_of(align), type_size)
        };
        self.next = start + size;
        let run_end = self.run.filter(|_| !self.is_union).map_or(0, |(_, end)| end);
        self.extent = self.extent.max(self.next).max(run_end);
        start
    }

    fn bits(&mut self, unit: &Unit, field: &BitField) -> u128 {
        let rules = unit.target.bit_fields;
        let aligns_record = field.is_named || rules.unnamed_affects_align || !rules.type_matters;
        if field.width == 0 {
            // No packing applies to a field of width zero.
            let boundary = if rules.type_matters { field.type_align } else { self.char_bits };
            let align = boundary.max(field.asked_align);
            if aligns_record {
                self.align = self.align.max(align);
            }
            return self.next.next_multiple_of(align);
        }

        if field.width > field.type_size {
            // Only C++ allows it: it is aligned as the largest integer that fits (Itanium ABI 2.4 II).
            let mut widths = [128, 64, 32, 16, 8].into_iter().filter(|&bits| u128::from(bits) <= field.width);
            let kind = widths.find_map(|bits| unit.target.int_of_width(bits, true));
            let align =
                kind.filter(|_| !field.is_packed).map_or(1, |kind| unit.target.int_storage(kind).align);
            let align = self.limited(u128::from(align) * self.char_bits);
            self.align = self.align.max(align);
            return self.next.next_multiple_of(align);
        }

        // A field that happens to be a whole, aligned integer is laid out as one.
        let whole =
            unit.target.int_of_width(field.width as u32, true).map(|kind| unit.target.int_storage(kind));
        let whole = whole.filter(|storage| {
            let align = u128::from(storage.preferred_align) * self.char_bits;
            self.next.is_multiple_of(align) && !(field.is_packed && align > self.char_bits)
        });
        let whole_align = whole.map_or(1, |storage| u128::from(storage.align) * self.char_bits);
        let own_align = self.limited(field.asked_align.max(whole_align));
        if aligns_record {
            let type_align = match self.limit {
                _ if !rules.type_matters => 1,
                Some(limit) => field.type_align.min(limit),
                None if field.is_packed => 1,
                None => field.type_align,
            };
            self.align = self.align.max(own_align).max(type_align);
        }
        let start = self.next.next_multiple_of(own_align);
        let may_straddle = !rules.type_matters || field.is_packed || self.limit.is_some() || whole.is_some();
        let units_touched = (start % field.type_align + field.width).div_ceil(field.type_align);
        if !may_straddle && units_touched > field.type_size / field.type_align {
            start.next_multiple_of(field.type_align)
        } else {
            start
        }
    }

    /// Neighbours share a unit only if their types have one size, and a unit is never left part full.
    fn microsoft_bits(&mut self, field: &BitField) -> u128 {
        let own_align = self.limited(field.asked_align);
        let type_align = self.limited(if field.is_packed { self.char_bits } else { field.type_align });
        let run = self.run;
        if if field.width == 0 { run.is_some() } else { !field.is_packed } {
            self.align = self.align.max(self.limited(field.type_align)).max(own_align);
        }
        let continues = run.filter(|&(size, _)| size == field.type_size);
        if field.width > 0 && continues.is_some_and(|(_, end)| self.next + field.width <= end) {
            return self.next;
        }
        self.end_run();
        let keeps_place = continues.is_some() || field.width == 0 && run.is_none();
        let start =
            self.next.next_multiple_of(if keeps_place { own_align } else { own_align.max(type_align) });
        self.run = (field.width > 0).then_some((field.type_size, start + field.type_size));
        start
    }

    pub fn end_run(&mut self) {
        if let Some((_, end)) = self.run.take() {
            self.next = end;
        }
    }
}
