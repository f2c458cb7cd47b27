//! The predeclared types, `__builtin_va_list` above all.

use portico_target::{FloatFormat, VaListKind};

use crate::prelude::*;

impl Sema {
    pub(crate) fn declare_builtin_types(&mut self) {
        let va_list = self.make_va_list();
        let target = &self.unit.target;
        let (has_int128, is_x87) =
            (target.int128.is_some(), target.long_double.format == FloatFormat::X87Extended);
        for (name, ty, exists) in [
            ("__int128_t", TypeId::int(IntKind::Int128), has_int128),
            ("__uint128_t", TypeId::int(IntKind::UnsignedInt128), has_int128),
            ("__float80", TypeId::float(FloatKind::LongDouble), is_x87),
            ("__float128", TypeId::float(FloatKind::Float128), is_x87 && target.float128.is_some()),
        ] {
            if exists {
                let name = self.intern(name);
                self.define_typedef(name, Pos::NONE, ty);
            }
        }
        let name = self.intern("__builtin_va_list");
        let id = self.define_typedef(name, Pos::NONE, va_list);
        self.builtins.va_list = Some(self.unit[id].ty);
    }

    /// As each processor's psABI declares it.
    fn make_va_list(&mut self) -> TypeId {
        let pointer = self.unit.types.pointer(TypeId::VOID);
        // The widths are the psABI's, even where a target file changes those of `int` and `long`.
        let [int, unsigned, long] = [(32, true), (32, false), (64, true)].map(|(bits, signed)| {
            self.unit.target.int_of_width(bits, signed).map_or(TypeId::INT, TypeId::int)
        });
        let (tag, fields): (_, &[_]) = match self.unit.target.va_list {
            VaListKind::CharPointer => return self.unit.types.pointer(TypeId::CHAR),
            VaListKind::VoidPointer => return pointer,
            VaListKind::X86_64 => (
                "__va_list_tag",
                &[
                    ("gp_offset", unsigned),
                    ("fp_offset", unsigned),
                    ("overflow_arg_area", pointer),
                    ("reg_save_area", pointer),
                ],
            ),
            VaListKind::SystemZ => (
                "__va_list_tag",
                &[
                    ("__gpr", long),
                    ("__fpr", long),
                    ("__overflow_arg_area", pointer),
                    ("__reg_save_area", pointer),
                ],
            ),
            VaListKind::AArch64 => (
                "__va_list",
                &[
                    ("__stack", pointer),
                    ("__gr_top", pointer),
                    ("__vr_top", pointer),
                    ("__gr_offs", int),
                    ("__vr_offs", int),
                ],
            ),
            VaListKind::Arm => ("__va_list", &[("__ap", pointer)]),
        };
        let record = self.builtin_record(tag, fields);
        let is_array = matches!(self.unit.target.va_list, VaListKind::X86_64 | VaListKind::SystemZ);
        if is_array { self.unit.types.array(record, ArrayLength::Fixed(1)) } else { record }
    }

    pub(crate) fn builtin_record(&mut self, tag: &str, fields: &[(&str, TypeId)]) -> TypeId {
        let name = self.intern(tag);
        let record = self.new_record(TagKind::Struct, Some(name), Pos::NONE);
        let fields: Vec<_> = (0..)
            .zip(fields)
            .map(|(index, &(name, ty))| {
                let name = self.intern(name);
                self.new_field(record, index, Some(name), Pos::NONE, ty)
            })
            .collect();
        if self.is_cxx() {
            self.notes_mut(record).fields = fields;
            self.complete_class(record);
        } else {
            self.unit[record].fields = self.unit.field_lists.add(fields);
            self.complete_record(record);
        }
        self.unit[record].ty
    }

    /// A pointer to the state of the `va_list` that `list` names.
    pub(crate) fn va_list_pointer(&mut self, list: ExprId) -> ExprId {
        let Expr { ty, pos, .. } = self.unit[list];
        let Some(va_list) = self.builtins.va_list.filter(|_| !self.is_error(list)) else { return list };
        let (pointer, state) = match self.unit.types.element(va_list) {
            Some(element) => (self.value(list), element),
            None if self.is_lvalue(list) => {
                let pointer = self.unit.types.pointer(ty);
                (
                    self.implicit(ExprKind::Unary { op: UnaryOp::AddressOf, operand: list }, pointer, list),
                    va_list,
                )
            }
            None => return self.fail(d::LVALUE_REQUIRED, pos, &[&"a 'va_list' operand"]),
        };
        let is_state = |pointee| {
            self.same_unqualified(pointee, state) && !self.qualifiers(pointee).contains(Qualifiers::CONST)
        };
        if self.unit.types.pointee(self.unit[pointer].ty).is_some_and(is_state) || self.is_error(pointer) {
            return pointer;
        }
        self.fail(d::NOT_A_VA_LIST, pos, &[&ty])
    }
}
