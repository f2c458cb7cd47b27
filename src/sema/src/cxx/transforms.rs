//! The type traits that give a type ([meta.trans]).

use super::prelude::*;

pub(super) const NAMES: &str = "__add_lvalue_reference __add_pointer __add_rvalue_reference __decay __make_signed \
    __make_unsigned __remove_all_extents __remove_const __remove_cv __remove_cvref __remove_extent __remove_pointer \
    __remove_reference __remove_reference_t __remove_restrict __remove_volatile";

pub(super) const PACK_ELEMENT: &str = "__type_pack_element";

impl Sema {
    pub fn transformed_type(&mut self, name: Symbol, arguments: ArgumentsId, pos: Pos) -> TypeId {
        let list = self.argument_list(arguments);
        if list.iter().any(|&argument| self.is_faulty(argument)) {
            return TypeId::ERROR;
        } else if !self.unit.types.list_flags(arguments).is_empty() {
            return self.unit.types.dependent(Dependent::Transformed { name, arguments });
        }
        let text = self.unit.text(name).into_owned();
        let ty = match (text.as_str(), &list[..]) {
            (PACK_ELEMENT, &[index, ref elements @ ..]) => {
                let Some(index) = self.index_argument(index, "the index of a pack", pos) else {
                    return TypeId::ERROR;
                };
                if let Some(&TemplateArgument::Type(ty)) = elements.get(index) { Some(ty) } else { None }
            }
            (_, &[width]) if text.ends_with("_BitInt") => {
                let width = self.argument_as_expr(width, pos);
                Some(self.bit_int_type(width, !text.starts_with("unsigned"), pos))
            }
            (_, &[TemplateArgument::Type(ty)]) => self.transformed(&text, ty, pos),
            _ => None,
        };
        ty.unwrap_or_else(|| self.fail_type(d::TRAIT_OPERANDS, pos, &[&name]))
    }

    /// A negative one is beyond every end. `None` after an error.
    pub(super) fn index_argument(
        &mut self,
        argument: TemplateArgument,
        what: &str,
        pos: Pos,
    ) -> Option<usize> {
        let written = self.argument_as_expr(argument, pos);
        let value = self.integer_value(written, what);
        self.constant_integer(value, what).map(|index| usize::try_from(index).unwrap_or(usize::MAX))
    }

    /// `ty` is canonical, so its qualifiers are in sight.
    fn transformed(&mut self, name: &str, ty: TypeId, pos: Pos) -> Option<TypeId> {
        let without =
            |ty: TypeId, dropped| ty.without_written_qualifiers().with(ty.written_qualifiers() - dropped);
        let (cv, referee) = (Qualifiers::CONST | Qualifiers::VOLATILE, self.unit.types.referee(ty));
        let is_referenceable = !self.kind(ty).is_void() && !self.has_object_qualifiers(ty);
        Some(match name {
            "__add_lvalue_reference" | "__add_rvalue_reference" if is_referenceable => {
                self.reference_to(ty, name == "__add_rvalue_reference", pos)
            }
            "__add_pointer" if !self.has_object_qualifiers(ty) => self.unit.types.pointer(referee),
            "__add_lvalue_reference" | "__add_rvalue_reference" | "__add_pointer" => ty,
            "__decay" => match self.unit.types.element(referee) {
                Some(element) => self.unit.types.pointer(element),
                None if self.kind(referee).is_function() => {
                    self.transformed("__add_pointer", referee, pos)?
                }
                None => without(referee, cv | Qualifiers::RESTRICT),
            },
            "__make_signed" => self.with_sign(ty, true)?.with(self.qualifiers(ty)),
            "__make_unsigned" => self.with_sign(ty, false)?.with(self.qualifiers(ty)),
            "__remove_all_extents" => self.unit.types.innermost_element(ty),
            "__remove_const" => without(ty, Qualifiers::CONST),
            "__remove_cv" => without(ty, cv),
            "__remove_cvref" => without(referee, cv),
            "__remove_extent" => self.unit.types.element(ty).unwrap_or(ty),
            "__remove_pointer" => {
                if let TypeKind::Pointer(pointee) = self.kind(ty) {
                    pointee
                } else {
                    ty
                }
            }
            "__remove_reference" | "__remove_reference_t" => referee,
            "__remove_restrict" => without(ty, Qualifiers::RESTRICT),
            "__remove_volatile" => without(ty, Qualifiers::VOLATILE),
            _ => return None,
        })
    }

    /// [meta.trans.sign]: a character or an enumeration gives the integer of least rank that has its size.
    fn with_sign(&mut self, ty: TypeId, signed: bool) -> Option<TypeId> {
        let kind = match self.kind(ty) {
            TypeKind::Int(kind) => kind,
            TypeKind::BitInt { bits, .. } if bits > 1 => {
                return Some(self.unit.types.intern(TypeKind::BitInt { bits, signed }));
            }
            TypeKind::Character(_) | TypeKind::Enum(_) => {
                let has_size = |&kind: &IntKind| self.size_of(TypeId::int(kind)) == self.size_of(ty);
                IntKind::ALL.into_iter().find(has_size)?
            }
            _ => return None,
        };
        Some(TypeId::int(if signed { kind.to_signed() } else { kind.to_unsigned() }))
    }
}
