//! Structures and unions with members of variable length.
//!
//! Their sizes and offsets are worked out where they are defined. A value of such a type is the address of an object
//! that holds it, and as in GCC, calls pass the address of a copy.

use portico_il as il;
use portico_layout::{align_of, field_align};
use portico_lowered::*;

use crate::Lowerer;
use crate::bounds::Measured;
use crate::build::Steps;
use crate::place::align_at;

impl Lowerer<'_> {
    /// Evaluates the bounds of a record's members, and lays it out, unless that has been done.
    pub fn evaluate_record(&mut self, id: il::RecordId) -> Option<ExprId> {
        let unit = self.unit;
        if !self.frame.bounds.records.insert(id) {
            return None;
        }
        let mut steps = Steps::default();
        for &field in &unit[unit[id].fields] {
            self.evaluate_bounds(unit[field].ty).into_iter().for_each(|bounds| steps.run(bounds));
        }
        if unit.types.is_variable_record(unit[id].ty) {
            let end = match unit[id].kind {
                il::TagKind::Union => self.largest_member(&mut steps, id),
                _ => self.place_members(&mut steps, id),
            };
            let size = self.rounded_up(end, unit[id].align);
            self.keep_measure(&mut steps, Measured::Size(id), size);
        }
        let nothing = self.nothing();
        Some(self.after(steps, nothing))
    }

    fn rounded_up(&mut self, offset: ExprId, align: u32) -> ExprId {
        let (slack, mask) =
            (self.size_constant((align - 1).into()), self.number(-i128::from(align), self.types.size));
        let beyond = self.binary(BinaryOp::Add, offset, slack);
        self.binary(BinaryOp::And, beyond, mask)
    }

    fn plus(&mut self, offset: ExprId, units: u32) -> ExprId {
        let units = self.size_constant(units.into());
        self.binary(BinaryOp::Add, offset, units)
    }

    fn member_size(&mut self, field: &il::Field) -> ExprId {
        match field.bit_width {
            Some(width) => self.size_constant(width.div_ceil(self.unit.target.char_bits).into()),
            None if !self.unit.is_complete(field.ty) => self.size_constant(0),
            None => self.size_value(field.ty),
        }
    }

    fn largest_member(&mut self, steps: &mut Steps, id: il::RecordId) -> ExprId {
        let unit = self.unit;
        unit[unit[id].fields].iter().fold(self.size_constant(0), |largest, &field| {
            let size = self.member_size(&unit[field]);
            let larger = self.intrinsic(Intrinsic::Max, &[largest, size], self.types.size);
            self.bind(steps, larger)
        })
    }

    /// Gives the end of the last. Once offsets vary, GCC no longer keeps a bit-field within a unit of its type.
    fn place_members(&mut self, steps: &mut Steps, id: il::RecordId) -> ExprId {
        let (unit, char_bits) = (self.unit, self.unit.target.char_bits);
        let mut fields =
            unit[unit[id].fields].iter().skip_while(|&&it| !unit.types.is_variable_length(unit[it].ty));
        let first = &unit[*fields.next().expect("a member makes the size vary")];
        let (start, size) = (self.size_constant(first.offset), self.member_size(first));
        let (mut end, mut bits) = (self.binary(BinaryOp::Add, start, size), 0);
        for &id in fields {
            let field = &unit[id];
            let align = match field.bit_width {
                None => Some(field_align(unit, id)),
                Some(0) => Some(align_of(unit, field.ty)),
                Some(_) => field.properties.align,
            };
            if let Some(align) = align {
                let whole = self.plus(end, u32::from(bits > 0));
                (end, bits) = (self.rounded_up(whole, align), 0);
            }
            let offset = self.keep_measure(steps, Measured::Offset(id), end);
            self.frame.bounds.first_bits.insert(id, bits);
            end = match field.bit_width {
                Some(width) => {
                    let units = (bits + width) / char_bits;
                    bits = (bits + width) % char_bits;
                    self.plus(offset, units)
                }
                None => {
                    let size = self.member_size(field);
                    self.binary(BinaryOp::Add, offset, size)
                }
            };
        }
        self.plus(end, u32::from(bits > 0))
    }

    /// A record's size, or an offset in it. One that was defined in an operand that was not evaluated is laid out here.
    pub fn record_measure(&mut self, id: il::RecordId, what: Measured) -> ExprId {
        let layout = self.evaluate_record(id);
        let value = self.kept_measure(what).expect("the record has been laid out");
        if layout.is_some() {
            self.frame.bounds.records.remove(&id);
        }
        self.preceded(layout, value)
    }

    pub fn field_offset(&mut self, id: il::FieldId) -> ExprId {
        let field = &self.unit[id];
        if self.unit.has_variable_offset(id) {
            self.record_measure(field.record, Measured::Offset(id))
        } else {
            self.size_constant(field.offset)
        }
    }

    pub fn variable_field_place(&mut self, base: PlaceId, id: il::FieldId, ty: il::TypeId) -> PlaceId {
        let (unit, field) = (self.unit, &self.unit[id]);
        let (start, offset) = (self.address(base), self.field_offset(id));
        let is_moving = self.small_constant(offset).is_none();
        let kind = PlaceKind::Deref(self.displace(start, offset));
        let Some(width) = field.bit_width else {
            let outer =
                if is_moving { field_align(unit, id) } else { align_at(self.out[base].align, field.offset) };
            return self.typed_place(
                kind,
                ty,
                outer.min(self.out[base].align).min(align_of(unit, field.ty)),
                true,
            );
        };
        // A bit-field is reached through a record of its own.
        let start = if is_moving { self.frame.bounds.first_bits[&id] } else { field.bit_offset.into() };
        let size = u64::from((start + width).div_ceil(unit.target.char_bits));
        let bits = Some(BitField { start, width });
        let only = Field { name: self.name(field.name), ty: self.ty(field.ty), offset: 0, bits, alias: None };
        let record = Record {
            name: portico_base::Symbol::EMPTY,
            is_union: false,
            fields: self.out.fields.add([only]),
            natural_align: 1,
            data_size: size,
            has_flexible_array: false,
        };
        let holder = TypeKind::Record(self.out.records.push(record));
        let holder = self.out.intern_type(holder, size, 1);
        let base = self.plain_place(kind, holder);
        self.typed_place(PlaceKind::Field { base, index: 0 }, ty, 1, true)
    }

    /// Gives `to`.
    pub fn copy_record(&mut self, to: ExprId, from: ExprId, ty: il::TypeId) -> ExprId {
        let mut steps = Steps::default();
        let (from, to) = (self.bind(&mut steps, from), self.bind(&mut steps, to));
        let size = self.size_value(ty);
        steps.run(self.effect(Intrinsic::MemMove, &[to, from, size]));
        self.after(steps, to)
    }

    /// Room for an object until the end of the full expression.
    pub fn stack_temporary(&mut self, ty: il::TypeId) -> ExprId {
        self.frame.stack_temporaries += 1;
        let size = self.size_value(ty);
        self.allocate(size, align_of(self.unit, ty))
    }

    /// Lowers a full expression of C, and frees what it took of the stack, unless `alloca` took some too.
    #[inline]
    pub fn freeing_temporaries(&mut self, lower: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        let (temporaries, allocas) = (self.frame.stack_temporaries, self.frame.allocas);
        let value = lower(self);
        if self.frame.stack_temporaries == temporaries || self.frame.allocas != allocas {
            return value;
        }
        self.frame.stack_temporaries = temporaries;
        self.with_stack_restored(value)
    }

    #[cold]
    fn with_stack_restored(&mut self, mut value: ExprId) -> ExprId {
        let mut steps = Steps::default();
        let top = self.intrinsic(Intrinsic::StackSave, &[], self.types.pointer);
        let top = self.bind(&mut steps, top);
        if self.out[value].ty == self.types.void {
            steps.run(std::mem::replace(&mut value, self.nothing()));
        } else {
            value = self.bind(&mut steps, value);
        }
        steps.run(self.effect(Intrinsic::StackRestore, &[top]));
        self.after(steps, value)
    }
}
