//! Places the bases and members of a C++ class (Itanium ABI 2.4). Everything here counts units.

use portico_base::with_stack;
use portico_il::{ClassFacts, ClassLayout, FieldId, RecordId, TagKind, Traits, TypeId, TypeKind, Unit};
use rustc_hash::FxHashSet;

use crate::record::Layout;
use crate::{Hierarchy, TooLarge, field_align, max_object_size, size_of};

static NO_LAYOUT: ClassLayout = ClassLayout {
    base_offsets: Vec::new(),
    virtual_base_offsets: Vec::new(),
    primary_base: None,
    base_size: 0,
    base_align: 1,
    data_size: 0,
    natural_align: 1,
    largest_empty: 0,
    is_dynamic: false,
    is_empty: false,
};

/// A record of C has no bases, and counts as neither dynamic nor empty.
pub fn class_layout(unit: &Unit, record: RecordId) -> &ClassLayout {
    unit[record].class.as_ref().map_or(&NO_LAYOUT, |class| &class.layout)
}

/// The offset of a direct base; for a virtual one, in a complete object.
pub fn base_offset(unit: &Unit, derived: RecordId, base: RecordId) -> Option<u64> {
    let class = unit[derived].class.as_ref()?;
    let position = class.bases.iter().position(|it| unit.types.kind(it.ty) == TypeKind::Record(base))?;
    class.layout.base_offsets.get(position).copied()
}

/// The offset of a class itself, or of a base that no virtual base leads to.
pub fn fixed_base_offset(unit: &Unit, derived: RecordId, base: RecordId) -> Option<u64> {
    if derived == base {
        return Some(0);
    }
    let class = unit[derived].class.as_ref()?;
    class.bases.iter().zip(&class.layout.base_offsets).find_map(|(direct, offset)| {
        let (TypeKind::Record(id), false) = (unit.types.kind(direct.ty), direct.is_virtual) else {
            return None;
        };
        Some(offset + with_stack(|| fixed_base_offset(unit, id, base))?)
    })
}

/// The offset of a direct or indirect virtual base in a complete object.
pub fn virtual_base_offset(unit: &Unit, derived: RecordId, base: RecordId) -> Option<u64> {
    let class = unit[derived].class.as_ref()?;
    class.layout.virtual_base_offsets.get(class.virtual_bases.iter().position(|&it| it == base)?).copied()
}

/// The size without the tail padding in which another object may lie.
pub fn data_size_of(unit: &Unit, ty: TypeId) -> Option<u64> {
    match unit.types.kind(ty) {
        TypeKind::Record(id) if unit[id].class.is_some() && unit.is_complete(ty) => {
            Some(class_layout(unit, id).data_size)
        }
        _ => size_of(unit, ty),
    }
}

fn record_of(unit: &Unit, ty: TypeId) -> Option<RecordId> {
    if let TypeKind::Record(id) = unit.types.kind(ty) { Some(id) } else { None }
}

fn largest_empty_in(unit: &Unit, ty: TypeId) -> u64 {
    record_of(unit, unit.types.innermost_element(ty)).map_or(0, |id| class_layout(unit, id).largest_empty)
}

/// The class of a `[[no_unique_address]]` member.
fn overlapping_class(unit: &Unit, field: FieldId) -> Option<RecordId> {
    record_of(unit, unit[field].ty).filter(|_| unit[field].properties.has(Traits::NO_UNIQUE_ADDRESS))
}

/// Collects the empty subobjects that start before `limit`.
struct Empties<'a> {
    unit: &'a Unit,
    limit: u64,
    found: Vec<(RecordId, u64)>,
}

impl Empties<'_> {
    fn object(&mut self, ty: TypeId, offset: u64) {
        let unit = self.unit;
        let Some(id) = record_of(unit, unit.types.innermost_element(ty)) else { return };
        let Some(class) = unit[id].class.as_ref().filter(|class| class.layout.largest_empty > 0) else {
            return;
        };
        let end = offset.saturating_add(size_of(unit, ty).unwrap_or(0)).min(self.limit);
        for start in (offset..end).step_by(unit[id].size.max(1) as usize) {
            self.base(id, start);
            for (&base, &at) in class.virtual_bases.iter().zip(&class.layout.virtual_base_offsets) {
                self.base(base, start.saturating_add(at));
            }
        }
    }

    fn base(&mut self, id: RecordId, offset: u64) {
        let unit = self.unit;
        let Some(class) = &unit[id].class else { return };
        if class.layout.largest_empty == 0 || offset >= self.limit {
            return;
        }
        if class.layout.is_empty {
            self.found.push((id, offset));
        }
        with_stack(|| {
            for (base, &at) in class.bases.iter().zip(&class.layout.base_offsets) {
                if let Some(base) = record_of(unit, base.ty).filter(|_| !base.is_virtual) {
                    self.base(base, offset.saturating_add(at));
                }
            }
            for &field in &unit[unit[id].fields] {
                self.object(unit[field].ty, offset.saturating_add(unit[field].offset));
            }
        });
    }
}

#[derive(Clone, Copy)]
enum Component<'a> {
    /// A base at offset 0, and the virtual bases that lie inside it as primary bases.
    Base(&'a [(RecordId, u64)]),
    Member(TypeId),
}

struct Builder<'a> {
    unit: &'a Unit,
    record: RecordId,
    /// Holds the data size, as `next`, and the alignment.
    bits: Layout,
    size: u64,
    largest_empty: u64,
    /// No two subobjects of one type share an address.
    empties: FxHashSet<(RecordId, u64)>,
    empties_end: u64,
}

impl Builder<'_> {
    fn char_bits(&self) -> u128 {
        self.unit.target.char_bits.into()
    }

    fn units(&self, bits: u128) -> u64 {
        bits.div_ceil(self.char_bits()).try_into().unwrap_or(u64::MAX)
    }

    fn data_size(&self) -> u64 {
        self.units(self.bits.extent)
    }

    fn is_union(&self) -> bool {
        self.unit[self.record].kind == TagKind::Union
    }

    fn limited(&self, align: u32) -> u32 {
        self.unit[self.record].pack.map_or(align, |limit| align.min(limit)).max(1)
    }

    fn empties_of(&self, component: Component, offset: u64, limit: u64) -> Vec<(RecordId, u64)> {
        let mut empties = Empties { unit: self.unit, limit, found: Vec::new() };
        match component {
            Component::Base(parts) => {
                parts.iter().for_each(|&(class, at)| empties.base(class, offset.saturating_add(at)));
            }
            Component::Member(ty) => empties.object(ty, offset),
        }
        empties.found
    }

    /// Places something that holds data up to `data_size`, or is empty, and that covers `size`.
    fn allocate(&mut self, component: Component, align: u32, data_size: Option<u64>, size: u64) -> u64 {
        self.bits.end_run_and_align(1);
        let fits = |offset| {
            let found = self.empties_of(component, offset, self.empties_end);
            !found.iter().any(|empty| self.empties.contains(empty))
        };
        let mut offset = 0;
        if !(self.is_union() || data_size.is_none() && fits(0)) {
            offset = self.data_size().checked_next_multiple_of(align.into()).unwrap_or(u64::MAX);
            while !fits(offset) {
                offset += u64::from(align);
            }
        }
        // Inside the data, only what an empty class at offset 0 could reach matters.
        let limit = if data_size == Some(size) { self.largest_empty } else { u64::MAX };
        for empty in self.empties_of(component, offset, limit) {
            self.empties_end = self.empties_end.max(empty.1 + 1);
            self.empties.insert(empty);
        }
        if let Some(data_size) = data_size {
            self.bits.next = (u128::from(offset) + u128::from(data_size)) * self.char_bits();
            self.bits.extent = self.bits.extent.max(self.bits.next);
        }
        // As in GCC, an empty virtual base past the data of a member does not make its class larger.
        self.size = self.size.max(offset.saturating_add(data_size.unwrap_or(size)));
        self.bits.align = self.bits.align.max(u128::from(align) * self.char_bits());
        offset
    }

    fn allocate_base(&mut self, parts: &[(RecordId, u64)]) -> u64 {
        let (class, component) = (parts[0].0, Component::Base(parts));
        let layout = class_layout(self.unit, class);
        let align = self.limited(layout.base_align);
        if layout.is_empty {
            self.allocate(component, align, None, self.unit[class].size)
        } else {
            self.allocate(component, align, Some(layout.base_size), layout.base_size)
        }
    }

    /// Gives the field's first bit.
    fn allocate_field(&mut self, id: FieldId) -> u128 {
        let (unit, ty) = (self.unit, self.unit[id].ty);
        if unit[id].bit_width.is_some() {
            return self.bits.place(unit, id);
        }
        let size = size_of(unit, ty).unwrap_or(0);
        let data_size = match overlapping_class(unit, id).map(|class| class_layout(unit, class)) {
            Some(layout) if layout.is_empty => None,
            Some(layout) => Some(layout.data_size.max(layout.base_size)),
            None => Some(size),
        };
        let offset = self.allocate(Component::Member(ty), field_align(unit, id), data_size, size);
        u128::from(offset) * self.char_bits()
    }
}

/// The virtual bases of a class being laid out, and which subobject each one is the primary base of.
#[derive(Default)]
struct VirtualParts {
    hierarchy: Hierarchy,
    claimed_by: Vec<Option<usize>>,
}

impl VirtualParts {
    fn new(unit: &Unit, record: RecordId) -> Self {
        let hierarchy = Hierarchy::unplaced(unit, record);
        let mut claimed_by = vec![None; hierarchy.parts.len()];
        for (index, part) in hierarchy.parts.iter().enumerate().skip(1) {
            if let Some(primary) = part.primary {
                claimed_by[primary].get_or_insert(index);
            }
        }
        Self { hierarchy, claimed_by }
    }

    fn choose_primary(&mut self, unit: &Unit) -> Option<usize> {
        let parts = &self.hierarchy.parts;
        let mut nearly_empty = (0..parts.len()).filter(|&index| {
            let layout = class_layout(unit, parts[index].class);
            parts[index].is_virtual
                && layout.is_dynamic
                && layout.base_size == u64::from(unit.target.pointer.size)
        });
        let unclaimed = nearly_empty.clone().find(|&index| self.claimed_by[index].is_none());
        let chosen = unclaimed.or_else(|| nearly_empty.next())?;
        self.claimed_by[chosen] = Some(0);
        Some(chosen)
    }

    /// Allocates a base together with the virtual bases inside it.
    fn allocate(&mut self, builder: &mut Builder, top: usize) -> u64 {
        let (mut inside, mut pending) = (Vec::new(), vec![top]);
        while let Some(index) = pending.pop() {
            self.hierarchy.place_bases(builder.unit, index);
            let parts = &mut self.hierarchy.parts;
            if index == top || parts[index].is_virtual {
                inside.push(index);
            }
            pending.extend(parts[index].bases.iter().filter(|&&base| !parts[base].is_virtual));
            if let Some(primary) = parts[index].primary
                && parts[primary].is_virtual
                && self.claimed_by[primary] == Some(index)
            {
                parts[primary].offset = parts[index].offset;
                pending.push(primary);
            }
        }
        let parts = &mut self.hierarchy.parts;
        let placed: Vec<_> = inside.iter().map(|&index| (parts[index].class, parts[index].offset)).collect();
        let offset = builder.allocate_base(&placed);
        inside.iter().for_each(|&index| parts[index].offset = parts[index].offset.saturating_add(offset));
        offset
    }

    fn offset_of(&self, class: RecordId) -> u64 {
        self.hierarchy.virtual_part(class).map_or(0, |part| self.hierarchy.parts[part].offset)
    }
}

pub(crate) fn lay_out_class(unit: &mut Unit, record: RecordId) -> Result<(), TooLarge> {
    let (layout, starts, size, align) = plan(unit, record);
    let char_bits = u128::from(unit.target.char_bits);
    for (index, start) in starts.into_iter().enumerate() {
        let field = unit[unit[record].fields][index];
        unit[field].offset = (start / char_bits) as u64;
        unit[field].bit_offset = (start % char_bits) as u8;
    }
    let fits = size <= max_object_size(&unit.target);
    let record = &mut unit[record];
    (record.size, record.align) = (if fits { size } else { align.into() }, align);
    if let Some(class) = &mut record.class {
        class.layout = layout;
    }
    if fits { Ok(()) } else { Err(TooLarge) }
}

/// The layout, the first bit of each field, the size and the alignment.
fn plan(unit: &Unit, id: RecordId) -> (ClassLayout, Vec<u128>, u64, u32) {
    let (record, target) = (&unit[id], &unit.target);
    let class = record.class.as_ref().expect("the record is a class");
    let fields = &unit[record.fields];
    let bases: Vec<_> =
        class.bases.iter().filter_map(|base| Some((record_of(unit, base.ty)?, base.is_virtual))).collect();
    let part_types = class.bases.iter().map(|base| base.ty).chain(fields.iter().map(|&field| unit[field].ty));
    let mut builder = Builder {
        unit,
        record: id,
        bits: Layout::new(unit, id),
        size: 0,
        largest_empty: part_types.map(|ty| largest_empty_in(unit, ty)).max().unwrap_or(0),
        empties: FxHashSet::default(),
        empties_end: 0,
    };
    let has_virtual_bases = !class.virtual_bases.is_empty();
    let mut virtuals = if has_virtual_bases { VirtualParts::new(unit, id) } else { VirtualParts::default() };
    let mut layout = ClassLayout { base_offsets: vec![0; bases.len()], ..ClassLayout::default() };

    let primary =
        bases.iter().position(|&(base, is_virtual)| !is_virtual && class_layout(unit, base).is_dynamic);
    layout.is_dynamic = primary.is_some() || has_virtual_bases || !class.virtual_functions.is_empty();
    if let Some(position) = primary {
        layout.primary_base = Some(bases[position]);
    } else if let Some(part) = virtuals.choose_primary(unit) {
        layout.primary_base = Some((virtuals.hierarchy.parts[part].class, true));
        virtuals.allocate(&mut builder, part);
    } else if layout.is_dynamic {
        let align = if record.properties.has(Traits::PACKED) { 1 } else { target.pointer.align };
        let size = target.pointer.size.into();
        builder.allocate(Component::Base(&[]), builder.limited(align), Some(size), size);
    }
    let others = (0..bases.len()).filter(|&position| Some(position) != primary && !bases[position].1);
    for position in primary.into_iter().chain(others) {
        layout.base_offsets[position] = if has_virtual_bases {
            virtuals.allocate(&mut builder, virtuals.hierarchy.parts[0].bases[position])
        } else {
            builder.allocate_base(&[(bases[position].0, 0)])
        };
    }
    let bases_end = builder.size;
    let starts: Vec<_> = fields.iter().map(|&field| builder.allocate_field(field)).collect();

    let is_empty_member =
        |field| overlapping_class(unit, field).filter(|&it| class_layout(unit, it).is_empty);
    let empty_members_end = fields.iter().zip(&starts).filter_map(|(&field, &start)| {
        Some(builder.units(start).saturating_add(unit[is_empty_member(field)?].size))
    });
    layout.base_size = empty_members_end.fold(builder.data_size().max(bases_end), u64::max);
    let mut least_align = record.properties.align.unwrap_or(1);
    if !record.properties.has(Traits::PACKED) {
        least_align = least_align.max(builder.limited(target.min_struct_align));
    }
    layout.base_align = (builder.units(builder.bits.align) as u32).max(least_align);

    // Virtual bases follow the whole of the rest, empty bases included.
    if has_virtual_bases {
        builder.bits.extent = u128::from(layout.base_size) * builder.char_bits();
    }
    for part in 0..virtuals.hierarchy.parts.len() {
        if virtuals.hierarchy.parts[part].is_virtual && virtuals.claimed_by[part].is_none() {
            virtuals.allocate(&mut builder, part);
        }
    }
    layout.virtual_base_offsets = class.virtual_bases.iter().map(|&base| virtuals.offset_of(base)).collect();
    for (offset, &(base, _)) in layout.base_offsets.iter_mut().zip(&bases).filter(|(_, base)| base.1) {
        *offset = virtuals.offset_of(base);
    }

    layout.is_empty = !layout.is_dynamic
        && bases.iter().all(|&(base, _)| class_layout(unit, base).is_empty)
        && fields.iter().all(|&field| unit[field].bit_width == Some(0) || is_empty_member(field).is_some());
    layout.natural_align = builder.units(builder.bits.align) as u32;
    let align = layout.natural_align.max(least_align);
    let size = builder.size.max(builder.data_size()).max(layout.is_empty.into());
    let size = size.checked_next_multiple_of(align.into()).unwrap_or(u64::MAX);
    layout.largest_empty = if layout.is_empty { size } else { builder.largest_empty };

    if layout.is_empty {
        layout.data_size = 0;
    } else if class.facts.contains(ClassFacts::POD_FOR_LAYOUT) {
        (layout.base_size, layout.data_size) = (size, size);
    } else {
        layout.data_size = builder.data_size();
    }
    (layout, starts, size, align)
}
