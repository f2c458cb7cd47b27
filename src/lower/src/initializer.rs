//! The initialisers of automatic objects.

use portico_base::with_stack;
use portico_eval::is_static_data;
use portico_il as il;
use portico_layout::size_of;
use portico_lowered::*;

use crate::Lowerer;
use crate::data::Image;

/// With at least this many constants, a copy from static data beats separate stores.
const FEWEST_COPIED: u64 = 5;
/// How many units of zeros, or of repeats, static data may hold for the sake of one copy.
const SLACK: u64 = 64;

/// What the storage of an object holds before its initialiser runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Background {
    Unknown,
    Zero,
    /// Unknown, but the initialiser writes all of it.
    Overwritten,
}

/// How much an initialiser spells out.
#[derive(Clone, Copy, Default)]
struct Weight {
    values: u64,
    /// Not counting bit-fields.
    units: u64,
    /// It has a range that a loop fills in less space than data would.
    has_long_range: bool,
}

impl Weight {
    fn is_dense(self, size: u64) -> bool {
        !self.has_long_range && size <= self.units.saturating_mul(4).saturating_add(SLACK)
    }
}

impl Lowerer<'_> {
    /// An expression that initialises `object`, which may be named many times.
    pub fn initializer(&mut self, object: PlaceId, ty: il::TypeId, init: il::ExprId) -> ExprId {
        let mut effects = Vec::new();
        self.fill(&mut effects, object, ty, init, Background::Unknown);
        if let [only] = effects[..] {
            return only;
        }
        let statements: Vec<_> =
            effects.into_iter().map(|effect| self.statement(StmtKind::Expr(effect))).collect();
        let body = self.group(&statements);
        self.node(ExprKind::Statements { body, value: None }, self.types.void)
    }

    /// The value of an element. One that several elements share is evaluated by the first.
    pub fn initial_value(&mut self, init: il::ExprId) -> ExprId {
        if !self.unit[init].flags.contains(il::ExprFlags::SHARED) {
            return self.value(init);
        }
        if let Some(&copy) = self.frame.shared_values.get(&init) {
            return self.load(copy);
        }
        let value = self.value(init);
        if self.small_constant(value).is_some() {
            return value;
        }
        let copy = self.temporary(self.out[value].ty);
        self.frame.shared_values.insert(init, copy);
        self.store(copy, value)
    }

    fn fill(
        &mut self,
        effects: &mut Vec<ExprId>,
        object: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
        mut background: Background,
    ) {
        let unit = self.unit;
        let lowered = self.out[object].ty;
        let is_listed = self.out[lowered].kind.is_aggregate()
            && matches!(unit[init].kind, il::ExprKind::Aggregate(_) | il::ExprKind::String(_));
        let is_shared =
            unit[init].flags.contains(il::ExprFlags::SHARED) && portico_eval::has_side_effects(unit, init);
        if !is_listed || is_shared {
            let value = self.initial_value(init);
            if background != Background::Zero
                || !matches!(self.out[value].kind, ExprKind::Constant(0) | ExprKind::Zero)
            {
                effects.push(self.initialize(object, value));
            }
            return;
        }
        let size = self.out[lowered].size;
        let weight = self.weigh(ty, init);
        let is_string = matches!(unit[init].kind, il::ExprKind::String(_));
        if (is_string || weight.values >= FEWEST_COPIED)
            && weight.is_dense(size)
            && is_static_data(unit, init)
        {
            let image = self.image_for(object, ty, init);
            return self.copy_image(effects, object, 0..size, image, background);
        }
        let aggregate = if let il::ExprKind::Aggregate(id) = unit[init].kind { Some(unit[id]) } else { None };
        if let Some(base) = aggregate.and_then(|aggregate| aggregate.base) {
            self.fill(effects, object, ty, base, background);
            background = Background::Unknown;
        } else if background == Background::Unknown && weight.units < size {
            let zero = self.zero(lowered);
            effects.push(self.initialize(object, zero));
            background = Background::Zero;
        } else if background == Background::Unknown {
            background = Background::Overwritten;
        }
        let Some(aggregate) = aggregate else {
            let image = self.image_for(object, ty, init);
            return self.copy_image(effects, object, 0..image.end(), image, background);
        };
        let elements = &unit[aggregate.elements];
        with_stack(|| match unit.types.kind(ty) {
            il::TypeKind::Record(record) => {
                for element in elements {
                    let field = unit[unit[record].fields][element.index as usize];
                    let ty = unit[field].ty.with(unit.types.qualifiers(ty) & il::Qualifiers::VOLATILE);
                    let member = self.field_place(object, field, ty);
                    self.fill(effects, member, ty, element.value, background);
                }
            }
            _ => self.fill_array(effects, object, unit.types.element(ty).unwrap_or(ty), elements, background),
        });
    }

    fn image_for(&mut self, object: PlaceId, ty: il::TypeId, init: il::ExprId) -> Image {
        let mut image = Image::default();
        if self.is_reversed(object) {
            self.write_reversed(&mut image, 0, ty, init);
        } else {
            self.write_data(&mut image, 0, ty, init);
        }
        image
    }

    fn fill_array(
        &mut self,
        effects: &mut Vec<ExprId>,
        array: PlaceId,
        ty: il::TypeId,
        mut elements: &[il::Element],
        background: Background,
    ) {
        let stride = size_of(self.unit, ty).unwrap_or(0);
        while let Some(first) = elements.first() {
            let (length, values) = self.constant_run(ty, elements, background);
            let (run, rest) = elements.split_at(length.max(1));
            elements = rest;
            if values < FEWEST_COPIED || self.is_reversed(array) {
                run.iter().for_each(|element| self.fill_elements(effects, array, ty, element, background));
                continue;
            }
            let mut image = Image::default();
            for element in run {
                self.write_elements(&mut image, (element.index - first.index) * stride, ty, element);
            }
            let end = run.last().map_or(0, |last| last.index + last.count);
            self.copy_image(effects, array, first.index * stride..end * stride, image, background);
        }
    }

    /// How many elements from the first are constant and lie close together, and how many values they hold.
    fn constant_run(&self, ty: il::TypeId, elements: &[il::Element], background: Background) -> (usize, u64) {
        let stride = size_of(self.unit, ty).unwrap_or(0);
        let widest_gap = if background == Background::Zero { SLACK } else { 0 };
        let (mut next, mut values) = (elements[0].index, 0);
        let belongs = |element: &&il::Element| {
            let weight = self.weigh(ty, element.value);
            let belongs = (element.index - next) * stride <= widest_gap
                && (element.count - 1) * stride <= SLACK
                && weight.is_dense(stride)
                && is_static_data(self.unit, element.value);
            if belongs {
                (next, values) = (element.index + element.count, values + weight.values * element.count);
            }
            belongs
        };
        (elements.iter().take_while(belongs).count(), values)
    }

    fn fill_elements(
        &mut self,
        effects: &mut Vec<ExprId>,
        array: PlaceId,
        ty: il::TypeId,
        element: &il::Element,
        background: Background,
    ) {
        let index = self.size_constant(element.index);
        let first = self.element_place(array, index, ty);
        let before = effects.len();
        self.fill(effects, first, ty, element.value, background);
        if element.count > 1 && effects.len() > before {
            let end = self.size_constant(element.index + element.count);
            effects.push(self.repeat(element.index + 1, end, &mut |this, index| {
                let (copy, value) = (this.element_place(array, index, ty), this.load(first));
                this.initialize(copy, value)
            }));
        }
    }

    /// Gives a range of the object's units the contents of an image.
    fn copy_image(
        &mut self,
        effects: &mut Vec<ExprId>,
        object: PlaceId,
        range: std::ops::Range<u64>,
        image: Image,
        background: Background,
    ) {
        if range.is_empty() || image.is_empty() && background == Background::Zero {
            return;
        }
        let Place { ty, align, is_volatile, .. } = self.out[object];
        let part = if range == (0..self.out[ty].size) {
            object
        } else {
            let (start, distance) = (self.address(object), self.size_constant(range.start));
            let (address, ty) =
                (self.displace(start, distance), self.array_type(self.types.byte, range.end - range.start));
            self.raw_place(
                PlaceKind::Deref(address),
                ty,
                crate::place::align_at(align, range.start),
                is_volatile,
            )
        };
        let ty = self.out[part].ty;
        let value = if image.is_empty() {
            self.zero(ty)
        } else {
            let pieces = self.pieces(image);
            let data = self.private_constant(ty, self.out[ty].align.max(self.out[part].align), pieces);
            let source = self.plain_place(PlaceKind::Global(data), ty);
            self.load(source)
        };
        effects.push(self.initialize(part, value));
    }

    fn weigh(&self, ty: il::TypeId, init: il::ExprId) -> Weight {
        let unit = self.unit;
        let size = size_of(unit, ty).unwrap_or(0);
        let is_in_memory =
            matches!(unit.types.kind(ty), il::TypeKind::Array { .. } | il::TypeKind::Record(_));
        let aggregate = match unit[init].kind {
            il::ExprKind::Aggregate(id) if is_in_memory => unit[id],
            il::ExprKind::String(string) => {
                let width = size_of(unit, unit.types.innermost_element(ty)).unwrap_or(1);
                let length = unit.string_length(string) as u64;
                return Weight { values: length, units: size.min(length * width), has_long_range: false };
            }
            _ => return Weight { values: 1, units: size, has_long_range: false },
        };
        let mut total = Weight::default();
        for element in &unit[aggregate.elements] {
            let (ty, is_bit_field) = match unit.types.kind(ty) {
                il::TypeKind::Record(record) => {
                    let field = &unit[unit[unit[record].fields][element.index as usize]];
                    (field.ty, field.bit_width.is_some())
                }
                _ => (unit.types.element(ty).unwrap_or(ty), false),
            };
            let weight = with_stack(|| self.weigh(ty, element.value));
            total.values = total.values.saturating_add(weight.values.saturating_mul(element.count));
            total.units += if is_bit_field { 0 } else { weight.units * element.count };
            total.has_long_range |= weight.has_long_range || (element.count - 1) * weight.units > SLACK;
        }
        total
    }
}
