//! Pointers to members (Itanium ABI 2.3).
//!
//! One to a virtual function holds the offset of its slot, and a mark: the low bit of that offset, or on ARM,
//! where the low bit of an address has a meaning, the low bit of a doubled adjustment.

use portico_il::{self as il, Conversion, Entity, Marks};
use portico_layout::base_offset;
use portico_lowered::*;
use portico_mangle::Variant;
use portico_target::Architecture;

use crate::Lowerer;
use crate::build::Steps;

/// The first word of a pointer to a member function.
pub(super) enum Method {
    Direct(GlobalId),
    Virtual(i64),
}

impl Lowerer<'_> {
    pub(super) fn is_method_pointer(&self, ty: il::TypeId) -> bool {
        matches!(self.unit.types.kind(ty), il::TypeKind::MemberPointer { member, .. } if self.unit.types.kind(member).is_function())
    }

    fn marks_adjustment(&self) -> bool {
        matches!(self.unit.target.architecture, Architecture::Arm | Architecture::AArch64)
    }

    fn word(&mut self, value: i64) -> ExprId {
        self.number(value, self.types.difference)
    }

    fn method_word(&mut self, pair: PlaceId, index: u32) -> PlaceId {
        self.plain_place(PlaceKind::Field { base: pair, index }, self.types.difference)
    }

    fn method_pointer(&mut self, words: [ExprId; 2], ty: il::TypeId) -> ExprId {
        let (ty, mut steps) = (self.ty(ty), Steps::default());
        let pair = self.temporary(ty);
        for (index, value) in (0..).zip(words) {
            let word = self.method_word(pair, index);
            steps.run(self.initialize(word, value));
        }
        let value = self.load(pair);
        self.after(steps, value)
    }

    fn method_words(&mut self, steps: &mut Steps, pointer: il::ExprId) -> [ExprId; 2] {
        let value = self.value(pointer);
        let pair = self.temporary(self.out[value].ty);
        steps.run(self.initialize(pair, value));
        [0, 1].map(|index| {
            let word = self.method_word(pair, index);
            self.load(word)
        })
    }

    pub(super) fn null_member_pointer(&mut self, ty: il::TypeId) -> ExprId {
        let lowered = self.ty(ty);
        if self.is_method_pointer(ty) { self.zero(lowered) } else { self.word(-1) }
    }

    /// The two words that point to a function, for a `this` that is first moved by `adjustment`.
    pub(super) fn method_parts(&mut self, id: il::FunctionId, adjustment: i64) -> (Method, i64) {
        let marks_adjustment = i64::from(self.marks_adjustment());
        let adjustment = adjustment << marks_adjustment;
        match self.unit[id].properties.is(Marks::VIRTUAL).then(|| self.cxx.tables.slot(id)).flatten() {
            Some(slot) => (
                Method::Virtual(slot as i64 * self.word_size() + 1 - marks_adjustment),
                adjustment + marks_adjustment,
            ),
            None => (Method::Direct(self.variant_global(id, Variant::Complete)), adjustment),
        }
    }

    /// The offset of a field in the class that names it, through any anonymous members.
    pub(super) fn member_offset(&self, field: il::FieldId) -> u64 {
        let unit = self.unit;
        let record = unit[field].record;
        let outer = unit
            .owner_of(Entity::Record(record))
            .filter(|_| self.class_has(unit[record].ty, il::ClassFacts::ANONYMOUS));
        let holder = outer.and_then(|outer| {
            unit[unit[outer].fields].iter().find(|&&it| self.record_of(unit[it].ty) == Some(record))
        });
        unit[field].offset + holder.map_or(0, |&holder| self.member_offset(holder))
    }

    pub(super) fn member_address(&mut self, member: Entity, ty: il::TypeId) -> ExprId {
        let id = match member {
            Entity::Field(field) => return self.word(self.member_offset(field) as i64),
            Entity::Function(id) => id,
            _ => unreachable!("members are fields and functions"),
        };
        let (method, adjustment) = self.method_parts(id, 0);
        let first = match method {
            Method::Virtual(word) => self.word(word),
            Method::Direct(global) => {
                let address = self.global_address(global);
                self.convert(address, self.types.difference)
            }
        };
        let second = self.word(adjustment);
        self.method_pointer([first, second], ty)
    }

    fn is_odd(&mut self, word: ExprId) -> ExprId {
        let one = self.word(1);
        let bit = self.binary(BinaryOp::And, word, one);
        self.is_true(bit)
    }

    fn is_method(&mut self, [function, adjustment]: [ExprId; 2]) -> ExprId {
        let has_function = self.is_true(function);
        if !self.marks_adjustment() {
            return has_function;
        }
        let is_virtual = self.is_odd(adjustment);
        self.binary(BinaryOp::Or, has_function, is_virtual)
    }

    pub(super) fn points_to_member(&mut self, pointer: il::ExprId) -> ExprId {
        if !self.is_method_pointer(self.unit[pointer].ty) {
            let (offset, null) = (self.value(pointer), self.word(-1));
            return self.compare(Comparison::NotEqual, offset, null);
        }
        let mut steps = Steps::default();
        let words = self.method_words(&mut steps, pointer);
        let result = self.is_method(words);
        self.after(steps, result)
    }

    /// The adjustment of a null pointer means nothing.
    pub(super) fn are_same_methods(&mut self, left: il::ExprId, right: il::ExprId) -> ExprId {
        let mut steps = Steps::default();
        let [left, right] = [left, right].map(|pointer| self.method_words(&mut steps, pointer));
        let [same_function, same_adjustment] =
            [0, 1].map(|word| self.compare(Comparison::Equal, left[word], right[word]));
        let [left, right] = [left, right].map(|words| self.is_method(words));
        let either = self.binary(BinaryOp::Or, left, right);
        let (neither, same) =
            (self.unary(UnaryOp::Not, either), self.binary(BinaryOp::And, same_function, same_adjustment));
        let result = self.binary(BinaryOp::Or, neither, same);
        self.after(steps, result)
    }

    pub(super) fn convert_member_pointer(
        &mut self,
        conversion: Conversion,
        operand: il::ExprId,
        to: il::TypeId,
    ) -> ExprId {
        let unit = self.unit;
        let [from_class, to_class] = [unit[operand].ty, to].map(|ty| match unit.types.kind(ty) {
            il::TypeKind::MemberPointer { class, .. } => {
                self.record_of(class).expect("members are of classes")
            }
            _ => unreachable!("both are pointers to members"),
        });
        let distance = match conversion {
            Conversion::MemberToDerived => {
                base_offset(unit, to_class, from_class).expect("a direct base") as i64
            }
            _ => -(base_offset(unit, from_class, to_class).expect("a direct base") as i64),
        };
        if distance == 0 {
            return self.value(operand);
        }
        let mut steps = Steps::default();
        let result = if self.is_method_pointer(to) {
            let [function, adjustment] = self.method_words(&mut steps, operand);
            let distance = self.word(distance << i64::from(self.marks_adjustment()));
            let adjustment = self.binary(BinaryOp::Add, adjustment, distance);
            self.method_pointer([function, adjustment], to)
        } else {
            let offset = self.value(operand);
            let (offset, null, distance) =
                (self.bind(&mut steps, offset), self.word(-1), self.word(distance));
            let (is_null, moved) =
                (self.compare(Comparison::Equal, offset, null), self.binary(BinaryOp::Add, offset, distance));
            self.choose(is_null, null, moved)
        };
        self.after(steps, result)
    }

    /// The function to call, and the `this` to pass.
    pub(super) fn resolve_method_pointer(
        &mut self,
        steps: &mut Steps,
        object: il::ExprId,
        pointer: il::ExprId,
    ) -> (ExprId, ExprId) {
        let object = self.address_of(object);
        let object = self.bind(steps, object);
        let [function, adjustment] = self.method_words(steps, pointer);
        let one = self.word(1);
        let (mark, distance, slot) = if self.marks_adjustment() {
            (adjustment, self.binary(BinaryOp::ShiftRight, adjustment, one), function)
        } else {
            (function, adjustment, self.binary(BinaryOp::Subtract, function, one))
        };
        let this = self.moved(object, distance);
        let this = self.bind(steps, this);
        let (is_virtual, table) = (self.is_odd(mark), self.table_pointer(this));
        let entry = self.moved(table, slot);
        let (found, direct) =
            (self.load_at(entry, 0, self.types.pointer), self.convert(function, self.types.pointer));
        let callee = self.choose(is_virtual, found, direct);
        (self.bind(steps, callee), this)
    }
}
