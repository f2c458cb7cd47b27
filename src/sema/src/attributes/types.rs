//! Attributes that change the declared type.

use std::num::NonZeroU32;

use portico_target::{Architecture, FloatFormat};

use super::Effect;
use crate::prelude::*;

/// The most elements that a vector may have.
const MAX_LANES: u64 = 1 << 16;

impl Sema {
    /// Applies what acts on the innermost type of a declarator.
    #[inline]
    pub(crate) fn apply_element_attributes(&mut self, mut ty: TypeId, attributes: List<Attribute>) -> TypeId {
        for index in 0..attributes.len() {
            let attribute = self.unit[attributes][index];
            match self.effect_of(&attribute) {
                Some(Effect::Mode) if self.kind(ty).is_arithmetic() => ty = self.with_mode(ty, &attribute),
                Some(Effect::VectorSize { counts_lanes }) => {
                    ty = self.vector_type(ty, &attribute, counts_lanes)
                }
                _ => {}
            }
        }
        ty
    }

    /// Applies what acts on the whole type. Some do so only if a type, and not an object, is declared.
    #[inline]
    pub(crate) fn apply_type_attributes(
        &mut self,
        mut ty: TypeId,
        attributes: List<Attribute>,
        names_type: bool,
    ) -> TypeId {
        for index in 0..attributes.len() {
            let attribute = self.unit[attributes][index];
            let mut adornment = Adornment::default();
            match self.effect_of(&attribute) {
                Some(Effect::Mode) if !self.kind(ty).is_vector() => ty = self.with_mode(ty, &attribute),
                Some(Effect::Convention(convention)) => ty = self.with_convention(ty, convention, &attribute),
                Some(effect @ (Effect::Regparm | Effect::Stdcall)) => {
                    ty = self.with_x86_convention(ty, effect, &attribute)
                }
                Some(Effect::Aligned)
                    if names_type
                        && let [AttributeArgument::Expr(align)] = self.unit[attribute.arguments]
                        && self.checked(align) != Some(align) =>
                {
                    ty = self.aligned_type(ty, align)
                }
                Some(Effect::Aligned) if names_type => {
                    adornment.align = self.requested_alignment(&attribute).and_then(NonZeroU32::new)
                }
                Some(Effect::MayAlias) => adornment.may_alias = true,
                Some(Effect::TransparentUnion) if names_type => match self.kind(ty) {
                    TypeKind::Record(id) if self.check_transparent(id, attribute.span.first) => {
                        self.unit[id].properties.traits |= Traits::TRANSPARENT_UNION;
                    }
                    TypeKind::Record(_) => {}
                    _ => self.report_misplaced(&attribute),
                },
                _ => {}
            }
            if adornment != Adornment::default() {
                ty = self.unit.types.sugared(Sugar::Adorned(adornment), ty);
            }
        }
        ty
    }

    fn vector_type(&mut self, ty: TypeId, attribute: &Attribute, counts_lanes: bool) -> TypeId {
        let pos = attribute.span.first;
        if let [AttributeArgument::Expr(size)] = self.unit[attribute.arguments]
            && self.is_cxx()
        {
            return self.cxx_vector_type(ty, size, counts_lanes, pos);
        }
        let Some(size) = self.integer_argument(attribute, 0) else { return TypeId::ERROR };
        if counts_lanes { self.extended_vector(ty, size, pos) } else { self.vector_of_size(ty, size, pos) }
    }

    pub(crate) fn cxx_vector_type(
        &mut self,
        ty: TypeId,
        size: ExprId,
        counts_lanes: bool,
        pos: Pos,
    ) -> TypeId {
        let Some(size) = self.checked(size).filter(|_| !self.is_dependent(ty)) else {
            let vector =
                Dependent::Vector { element: self.bare(ty), size: self.type_expr(size), counts_lanes };
            return self.unit.types.dependent(vector).with(self.qualifiers(ty));
        };
        let size = self.integer_value(size, "the size of a vector");
        match self.constant_integer(size, "the size of a vector") {
            Some(lanes) if counts_lanes => self.extended_vector(ty, lanes, pos),
            Some(size) => self.vector_of_size(ty, size, pos),
            None => TypeId::ERROR,
        }
    }

    pub(crate) fn aligned_type(&mut self, ty: TypeId, align: ExprId) -> TypeId {
        let Some(align) = self.checked(align) else {
            let aligned = Dependent::Aligned { element: self.canonical(ty), align: self.type_expr(align) };
            return self.unit.types.dependent(aligned);
        };
        let (value, name) = (self.value(align), self.intern("aligned"));
        let arguments = self.unit.attribute_arguments.add([AttributeArgument::Expr(value)]);
        let attribute = Attribute {
            syntax: AttributeSyntax::Gnu,
            scope: None,
            name,
            arguments,
            span: Span::at(self.pos_of(align)),
        };
        let align = self.requested_alignment(&attribute).and_then(NonZeroU32::new);
        self.unit.types.sugared(Sugar::Adorned(Adornment { align, may_alias: false }), ty)
    }

    pub(super) fn vector_of_size(&mut self, ty: TypeId, size: i128, pos: Pos) -> TypeId {
        let element_size = match self.kind(ty) {
            TypeKind::Error => return ty,
            TypeKind::Int(_) | TypeKind::Character(_) | TypeKind::Float(_) | TypeKind::Enum(_) => {
                self.size_of(ty)
            }
            _ => None,
        };
        let Some(element_size) = element_size else {
            return self.fail_type(d::INVALID_VECTOR_ELEMENT, pos, &[&ty]);
        };
        let lanes =
            u64::try_from(size).ok().filter(|size| size % element_size == 0).map(|size| size / element_size);
        let Some(lanes) = lanes.filter(|lanes| lanes.is_power_of_two() && *lanes <= MAX_LANES) else {
            return self.fail_type(d::INVALID_VECTOR_SIZE, pos, &[&size, &ty, &MAX_LANES]);
        };
        let element = self.unit.types.canonical_unqualified(ty);
        self.unit.types.intern(TypeKind::Vector { element, lanes: lanes as u32 }).with(self.qualifiers(ty))
    }

    fn with_mode(&mut self, ty: TypeId, attribute: &Attribute) -> TypeId {
        let Some(mode) = self.word_argument(attribute).filter(|_| !self.kind(ty).is_error()) else {
            return ty;
        };
        let digits = mode
            .strip_prefix('V')
            .map(|rest| rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(0)));
        let changed = match digits {
            Some((lanes, element)) => self
                .type_of_mode(ty, element)
                .zip(lanes.parse::<u8>().ok().filter(|lanes| lanes.is_power_of_two()))
                .map(|(element, lanes)| {
                    self.unit.types.intern(TypeKind::Vector { element, lanes: lanes.into() })
                }),
            None => self.type_of_mode(ty, &mode),
        };
        match changed {
            Some(changed) => changed.with(self.qualifiers(ty)),
            None => self.fail_type(d::INVALID_MODE, attribute.span.first, &[&mode, &ty]),
        }
    }

    /// The type of the same kind as `ty` that has one of GCC's scalar machine modes.
    fn type_of_mode(&mut self, ty: TypeId, mode: &str) -> Option<TypeId> {
        let target = &self.unit.target;
        let units = match mode {
            "QI" | "byte" => Some(1),
            "HI" => Some(2),
            "SI" => Some(4),
            "DI" => Some(8),
            "TI" => Some(16),
            "word" | "unwind_word" => Some(target.word_size),
            "pointer" => Some(target.pointer.size),
            _ => None,
        };
        if let Some(units) = units {
            if self.kind(ty).is_pointer() {
                return (units == target.pointer.size).then_some(ty);
            }
            let signed = self.unit.int_format(ty).filter(|_| self.kind(ty) != TypeKind::Bool)?.signed;
            return target.int_of_width(units * target.char_bits, signed).map(TypeId::int);
        }
        let format = match mode.strip_suffix(if self.is_complex(ty) { 'C' } else { 'F' })? {
            "H" => FloatFormat::Binary16,
            "S" => FloatFormat::Binary32,
            "D" => FloatFormat::Binary64,
            "X" => FloatFormat::X87Extended,
            "T" => FloatFormat::Binary128,
            _ => return None,
        };
        self.unit.float_format(self.real_type(ty))?;
        let real = FloatKind::ALL
            .map(TypeId::float)
            .into_iter()
            .find(|&real| self.unit.float_format(real) == Some(format))?;
        Some(if self.is_complex(ty) { self.unit.types.intern(TypeKind::Complex(real)) } else { real })
    }

    /// Means nothing except on 32-bit x86.
    fn with_x86_convention(&mut self, ty: TypeId, effect: Effect, attribute: &Attribute) -> TypeId {
        if self.unit.target.architecture != Architecture::X86 {
            return ty;
        } else if matches!(effect, Effect::Stdcall) {
            return self.with_convention(ty, Convention::Stdcall, attribute);
        }
        let convention = match self.integer_argument(attribute, 0) {
            None | Some(0) => return ty,
            Some(1) => Convention::Regparm1,
            Some(2) => Convention::Regparm2,
            Some(3) => Convention::Regparm3,
            Some(_) => {
                self.report_argument(attribute, "a number from 0 to 3");
                return ty;
            }
        };
        self.with_convention(ty, convention, attribute)
    }

    /// Gives a function type, or the one that `ty` points to, a calling convention.
    fn with_convention(&mut self, ty: TypeId, convention: Convention, attribute: &Attribute) -> TypeId {
        let is_32_bit = !matches!(convention, Convention::Default | Convention::Microsoft);
        if self.unit.target.architecture != if is_32_bit { Architecture::X86 } else { Architecture::X86_64 } {
            self.report_misplaced(attribute);
            return ty;
        }
        let changed = match self.kind(ty) {
            TypeKind::Function(id) => {
                let signature = self.unit.types.signature(id);
                if is_32_bit && ![Convention::Default, convention].contains(&signature.form.convention) {
                    self.unsupported(attribute.span.first, "two calling conventions on one function");
                }
                let parameters = self.unit.types.parameters(signature).to_vec();
                self.unit.types.function(
                    signature.result,
                    &parameters,
                    SignatureForm { convention, ..signature.form },
                )
            }
            TypeKind::Pointer(pointee) if self.kind(pointee).is_function() => {
                let pointee = self.with_convention(pointee, convention, attribute);
                self.unit.types.pointer(pointee)
            }
            _ => return ty,
        };
        changed.with(self.qualifiers(ty))
    }

    /// A convention written after the `*` of a function's result belongs to the function.
    pub(crate) fn apply_inner_conventions(
        &mut self,
        mut ty: TypeId,
        derivations: List<Derivation>,
    ) -> TypeId {
        for index in 0..derivations.len() {
            let Derivation { kind, attributes, .. } = self.unit[derivations][index];
            let next = self.unit[derivations].get(index + 1).map(|next| next.kind);
            if !matches!(kind, DerivationKind::Pointer(_))
                || matches!(next, Some(DerivationKind::Parentheses | DerivationKind::Function { .. }))
            {
                continue;
            }
            for position in 0..attributes.len() {
                let attribute = self.unit[attributes][position];
                match self.effect_of(&attribute) {
                    Some(Effect::Convention(convention)) => {
                        ty = self.with_convention(ty, convention, &attribute)
                    }
                    Some(effect @ (Effect::Regparm | Effect::Stdcall)) => {
                        ty = self.with_x86_convention(ty, effect, &attribute)
                    }
                    _ => {}
                }
            }
        }
        ty
    }
}
