//! Conversions within a class hierarchy.

use portico_il::{self as il, Conversion};
use portico_layout::base_offset;
use portico_lowered::*;

use crate::Lowerer;
use crate::build::Steps;

impl Lowerer<'_> {
    /// Of a prvalue. `None` if it is converted as in C.
    pub(super) fn cxx_conversion(
        &mut self,
        conversion: Conversion,
        operand: il::ExprId,
        to: il::TypeId,
    ) -> Option<ExprId> {
        let (types, from) = (&self.unit.types, self.unit[operand].ty);
        let is_member_pointer = |ty| matches!(types.kind(ty), il::TypeKind::MemberPointer { .. });
        Some(match conversion {
            Conversion::ToBase | Conversion::ToVirtualBase | Conversion::ToDerived | Conversion::Dynamic => {
                let Some((from, to)) = types.pointee(from).zip(types.pointee(to)) else {
                    let address = self.address_of(operand);
                    let address = self.convert_address(conversion, address, from, to, false);
                    let part = self.dereference(address, to);
                    return Some(self.load(part));
                };
                let may_be_null =
                    !matches!(self.unit[self.unit.as_written(operand)].kind, il::ExprKind::This);
                let pointer = self.value(operand);
                self.convert_address(
                    conversion,
                    pointer,
                    from,
                    to,
                    may_be_null || conversion == Conversion::Dynamic,
                )
            }
            Conversion::MemberToDerived | Conversion::MemberToBase => {
                self.convert_member_pointer(conversion, operand, to)
            }
            Conversion::BitCast => {
                let bits = self.reinterpreted(operand, to);
                let value = self.load(bits);
                if types.kind(to) == il::TypeKind::NullPtr {
                    let null = self.zero(self.out[value].ty);
                    self.sequence(value, null)
                } else {
                    value
                }
            }
            Conversion::MemberReinterpret | Conversion::Rebind => self.value(operand),
            Conversion::Null if is_member_pointer(to) => {
                let (effect, null) = (self.discard(operand), self.null_member_pointer(to));
                self.sequence(effect, null)
            }
            Conversion::ToBool if is_member_pointer(from) => self.points_to_member(operand),
            _ => return None,
        })
    }

    /// What `change` makes of a pointer, unless it is null.
    pub(super) fn unless_null(
        &mut self,
        pointer: ExprId,
        change: impl FnOnce(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        let mut steps = Steps::default();
        let pointer = self.bind(&mut steps, pointer);
        let (exists, changed) = (self.is_true(pointer), change(self, pointer));
        let null = self.zero(self.out[changed].ty);
        let result = self.choose(exists, changed, null);
        self.after(steps, result)
    }

    /// `pointer` moved by what the object's table holds at `entry`.
    pub(super) fn moved_by_entry(&mut self, pointer: ExprId, entry: i64) -> ExprId {
        let mut steps = Steps::default();
        let pointer = self.bind(&mut steps, pointer);
        let table = self.table_pointer(pointer);
        let offset = self.load_at(table, entry, self.types.difference);
        let result = self.moved(pointer, offset);
        self.after(steps, result)
    }

    pub(super) fn complete_object(&mut self, pointer: ExprId) -> ExprId {
        self.moved_by_entry(pointer, -2 * self.word_size())
    }

    /// Converts the address of an object of type `from`: a pointer, or else that of a glvalue.
    pub(super) fn convert_address(
        &mut self,
        conversion: Conversion,
        address: ExprId,
        from: il::TypeId,
        to: il::TypeId,
        is_pointer: bool,
    ) -> ExprId {
        let unit = self.unit;
        let classes = self.record_of(from).zip(self.record_of(to));
        let (fixed, entry) = match (conversion, classes) {
            (Conversion::Dynamic, _) => return self.dynamic_cast(address, from, to, is_pointer),
            (Conversion::ToBase, Some((from, to))) => {
                (base_offset(unit, from, to).expect("a direct base") as i64, None)
            }
            (Conversion::ToDerived, Some((from, to))) => {
                (-(base_offset(unit, to, from).expect("a direct base") as i64), None)
            }
            (Conversion::ToVirtualBase, Some((from, to))) => {
                (0, Some(self.cxx.tables.virtual_base_entry(from, to).expect("a virtual base")))
            }
            _ => (0, None),
        };
        let adjust = |this: &mut Self, pointer| match entry {
            Some(entry) => this.moved_by_entry(pointer, entry),
            None => this.moved_by(pointer, fixed),
        };
        if is_pointer && (fixed, entry) != (0, None) {
            self.unless_null(address, adjust)
        } else {
            adjust(self, address)
        }
    }

    /// Where `base` lies in `derived`, as `__dynamic_cast` likes to be told (Itanium ABI 2.9.7).
    fn cast_hint(&mut self, base: il::RecordId, derived: il::RecordId) -> i64 {
        const UNKNOWN: i64 = -1;
        const NOT_A_BASE: i64 = -2;
        let hierarchy = self.cxx.tables.hierarchy(derived);
        let mut found = (0..hierarchy.parts.len()).filter(|&part| hierarchy.parts[part].class == base);
        let only = match (found.next(), found.next()) {
            (None, _) => return NOT_A_BASE,
            (Some(only), None) if hierarchy.parts[only].virtual_root.is_none() => only,
            _ => return UNKNOWN,
        };
        let mut part = only;
        while let Some(&outer) = hierarchy.parts[part].derived.first() {
            let bases = self.unit[hierarchy.parts[outer].class].class.iter().flat_map(|class| &class.bases);
            if bases
                .zip(&hierarchy.parts[outer].bases)
                .any(|(base, &it)| it == part && base.access != il::Access::Public)
            {
                return UNKNOWN;
            }
            part = outer;
        }
        hierarchy.parts[only].offset as i64
    }

    fn dynamic_cast(
        &mut self,
        address: ExprId,
        from: il::TypeId,
        to: il::TypeId,
        is_pointer: bool,
    ) -> ExprId {
        let Some((base, derived)) = self.record_of(from).zip(self.record_of(to)) else {
            return self.unless_null(address, Self::complete_object);
        };
        let hint = self.cast_hint(base, derived);
        let known = [
            self.type_info_address(from),
            self.type_info_address(to),
            self.number(hint, self.types.difference),
        ];
        let search = |this: &mut Self, pointer| {
            this.call_runtime("__dynamic_cast", &[pointer, known[0], known[1], known[2]], this.types.pointer)
        };
        if is_pointer {
            return self.unless_null(address, search);
        }
        let found = search(self, address);
        self.or_fail(found, "__cxa_bad_cast")
    }

    /// A pointer, for which a routine of the runtime throws if it is null.
    fn or_fail(&mut self, pointer: ExprId, routine: &str) -> ExprId {
        let mut steps = Steps::default();
        let pointer = self.bind(&mut steps, pointer);
        let exists = self.is_true(pointer);
        let (is_null, fail) =
            (self.unary(UnaryOp::Not, exists), self.call_throwing(routine, &[], FunctionFlags::NO_RETURN));
        steps.run(self.when(is_null, fail));
        self.after(steps, pointer)
    }

    pub(super) fn dynamic_type_info(&mut self, object: il::ExprId) -> ExprId {
        let mut address = self.address_of(object);
        // Only `*pointer` may be null ([expr.typeid]), but it may hide in a conditional or after a comma.
        if !matches!(self.unit[self.essence(object)].kind, il::ExprKind::Variable(_)) {
            address = self.or_fail(address, "__cxa_bad_typeid");
        }
        let table = self.table_pointer(address);
        self.load_at(table, -self.word_size(), self.types.pointer)
    }
}
