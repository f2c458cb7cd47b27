//! Types and template arguments.

use portico_base::{Feature, with_stack};
use portico_il::*;
use portico_target::{Architecture, FloatKind, IntKind};

use crate::{Component, Variant, Writer};

fn int_code(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Char => "c",
        IntKind::SignedChar => "a",
        IntKind::UnsignedChar => "h",
        IntKind::Short => "s",
        IntKind::UnsignedShort => "t",
        IntKind::Int => "i",
        IntKind::UnsignedInt => "j",
        IntKind::Long => "l",
        IntKind::UnsignedLong => "m",
        IntKind::LongLong => "x",
        IntKind::UnsignedLongLong => "y",
        IntKind::Int128 => "n",
        IntKind::UnsignedInt128 => "o",
    }
}

impl Writer<'_> {
    /// The code of a type that is never substituted.
    fn builtin_code(&self, kind: TypeKind) -> Option<&'static str> {
        Some(match kind {
            TypeKind::Error | TypeKind::Void => "v",
            TypeKind::Bool => "b",
            TypeKind::NullPtr => "Dn",
            TypeKind::Int(kind) => int_code(kind),
            TypeKind::Character(CharKind::Wide) => "w",
            TypeKind::Character(CharKind::Utf8) => "Du",
            TypeKind::Character(CharKind::Utf16) => "Ds",
            TypeKind::Character(CharKind::Utf32) => "Di",
            TypeKind::Float(kind) => match kind {
                FloatKind::Float => "f",
                FloatKind::Double => "d",
                // There `long double` once was a `double`, which kept the usual code.
                FloatKind::LongDouble if self.unit.target.architecture == Architecture::SystemZ => "g",
                FloatKind::LongDouble => "e",
                FloatKind::Float128 => "g",
                FloatKind::Float16 => "DF16_",
                FloatKind::Float32 => "DF32_",
                FloatKind::Float64 => "DF64_",
                FloatKind::Float32x => "DF32x",
                FloatKind::Float64x => "DF64x",
            },
            TypeKind::Dependent(Dependent::Auto { is_decltype: false, .. }) => "Da",
            TypeKind::Dependent(Dependent::Auto { is_decltype: true, .. }) => "Dc",
            _ => return None,
        })
    }

    pub(crate) fn qualifiers(&mut self, qualifiers: Qualifiers) {
        let codes = [
            (Qualifiers::ATOMIC, "U7_Atomic"),
            (Qualifiers::RESTRICT, "r"),
            (Qualifiers::VOLATILE, "V"),
            (Qualifiers::CONST, "K"),
        ];
        codes.into_iter().filter(|row| qualifiers.contains(row.0)).for_each(|row| self.put(row.1));
    }

    pub(crate) fn ref_qualifier(&mut self, qualifier: RefQualifier) {
        self.put(match qualifier {
            RefQualifier::None => "",
            RefQualifier::Lvalue => "R",
            RefQualifier::Rvalue => "O",
        });
    }

    /// The class or enumeration that an unqualified type is.
    fn entity_of(&self, ty: TypeId) -> Option<Entity> {
        match self.unit.types.kind(ty) {
            _ if !ty.written_qualifiers().is_empty() => None,
            TypeKind::Record(id) => Some(Entity::Record(id)),
            TypeKind::Enum(id) => Some(Entity::Enum(id)),
            TypeKind::Dependent(Dependent::Nested(entity)) => Some(entity),
            _ => None,
        }
    }

    pub(crate) fn ty(&mut self, ty: TypeId) {
        let ty = self.unit.types.canonical(ty);
        let (kind, qualifiers) = (self.unit.types.kind(ty), ty.written_qualifiers());
        if let Some(code) = self.builtin_code(kind).filter(|_| qualifiers.is_empty()) {
            return self.put(code);
        }
        let entity = self.entity_of(ty);
        let component = entity.map_or(Component::Type(ty), Component::Entity);
        if !self.substitute(component) {
            with_stack(|| match entity {
                Some(entity) => self.name(entity, None),
                None => self.compound_type(ty),
            });
            self.remember(component);
        }
    }

    fn compound_type(&mut self, ty: TypeId) {
        let types = &self.unit.types;
        let qualifiers = ty.written_qualifiers();
        let inner = match types.kind(ty) {
            TypeKind::Array { element, length } => {
                self.put("A");
                if let ArrayLength::Fixed(count) = length {
                    self.number(count);
                }
                self.put("_");
                element.with(qualifiers)
            }
            TypeKind::Dependent(Dependent::Array { element, length }) => {
                self.put("A");
                self.expression(length.expr);
                self.put("_");
                element.with(qualifiers)
            }
            TypeKind::Dependent(Dependent::Aligned { element, .. }) => element.with(qualifiers),
            TypeKind::Dependent(Dependent::Vector { element, size, counts_lanes: true })
                if qualifiers.is_empty() =>
            {
                self.put("Dv");
                self.expression(size.expr);
                self.led_by("_", element)
            }
            TypeKind::Dependent(Dependent::Vector { element, size, .. }) if qualifiers.is_empty() => {
                self.put("U11vector_sizeI");
                self.argument(TemplateArgument::Expr(size));
                self.led_by("E", element)
            }
            TypeKind::Function(id) => return self.function_type(types.signature(id)),
            _ if !qualifiers.is_empty() => {
                self.qualifiers(qualifiers);
                ty.without_written_qualifiers()
            }
            TypeKind::Pointer(pointee) => self.led_by("P", pointee),
            TypeKind::Reference { referee, is_rvalue } => {
                self.led_by(if is_rvalue { "O" } else { "R" }, referee)
            }
            TypeKind::Complex(part) => self.led_by("C", part),
            TypeKind::Vector { element, lanes } => self.led_by(&format!("Dv{lanes}_"), element),
            TypeKind::BitInt { bits, signed } => {
                return self.put(&format!("D{}{bits}_", if signed { 'B' } else { 'U' }));
            }
            TypeKind::MemberPointer { class, member } => {
                self.put("M");
                self.ty(class);
                let Some(signature) = types.function_signature(member) else { return self.ty(member) };
                self.function_type(signature);
                return self.remember(Component::Method { class, ty: member });
            }
            TypeKind::Dependent(Dependent::Expansion(pattern)) => self.led_by("Dp", pattern),
            TypeKind::Dependent(dependent) => return self.dependent_type(dependent),
            _ => unreachable!("builtin and named types are written by `ty`"),
        };
        self.ty(inner);
    }

    fn led_by(&mut self, code: &str, inner: TypeId) -> TypeId {
        self.put(code);
        inner
    }

    fn function_type(&mut self, signature: Signature) {
        self.qualifiers(signature.form.qualifiers);
        match signature.form.exceptions {
            _ if !self.unit.compilation.dialect.has(Feature::Cxx17) => {}
            Exceptions::Any => {}
            Exceptions::None => self.put("Do"),
            Exceptions::Dependent(condition) => {
                self.put("DO");
                self.expression(condition.expr);
                self.put("E");
            }
        }
        if signature.form.convention == Convention::Microsoft {
            self.put("U6ms_abi");
        }
        self.put("F");
        self.ty(signature.result);
        self.parameters(signature);
        self.ref_qualifier(signature.form.ref_qualifier);
        self.put("E");
    }

    pub(crate) fn parameters(&mut self, signature: Signature) {
        let parameters = self.unit.types.parameters(signature);
        self.open_lists += 1;
        parameters.iter().for_each(|&parameter| self.ty(parameter));
        self.open_lists -= 1;
        if signature.form.is_variadic {
            self.put("z");
        } else if parameters.is_empty() {
            self.put("v");
        }
    }

    pub(crate) fn template_parameter(&mut self, place: ParameterRef) {
        self.put("T");
        self.ordinal(place.index.into());
    }

    fn is_nested(&self, template: TemplateName) -> bool {
        match template {
            TemplateName::Template(id) => !self.is_unscoped(Entity::Template(id)),
            TemplateName::Parameter(_) => false,
            TemplateName::Member { .. } => true,
        }
    }

    fn dependent_type(&mut self, dependent: Dependent) {
        let is_nested = match dependent {
            Dependent::Member { .. } => true,
            Dependent::Specialization { template, .. } | Dependent::DeducedClass(template) => {
                self.is_nested(template)
            }
            _ => false,
        };
        self.put(if is_nested { "N" } else { "" });
        self.dependent_path(dependent);
        self.put(if is_nested { "E" } else { "" });
    }

    fn dependent_path(&mut self, dependent: Dependent) {
        let unit = self.unit;
        match dependent {
            Dependent::Parameter(place) => self.template_parameter(place),
            Dependent::Member { qualifier, name } => {
                self.type_prefix(qualifier);
                self.source_name(name);
            }
            Dependent::DeducedClass(template) => self.template_prefix(template),
            Dependent::Specialization { template, arguments } => {
                self.template_prefix(template);
                self.written_arguments(template, arguments);
            }
            Dependent::Decltype(operand) => {
                let is_name = match unit[operand.expr].kind {
                    ExprKind::Pattern(id) | ExprKind::Unresolved(id) => {
                        matches!(unit[id].form, Form::Name { .. } | Form::Member { .. } | Form::Parameter(_))
                    }
                    kind => matches!(kind, ExprKind::Variable(_) | ExprKind::Member { .. }),
                };
                self.put(if is_name { "Dt" } else { "DT" });
                self.expression(operand.expr);
                self.put("E");
            }
            Dependent::Transformed { name, arguments } => {
                match (&*self.unit.text(name), self.unit.types.arguments(arguments)) {
                    (text @ ("_BitInt" | "unsigned _BitInt"), &[TemplateArgument::Expr(width)]) => {
                        self.put(if text == "_BitInt" { "DB" } else { "DU" });
                        self.expression(width.expr);
                        self.put("_");
                    }
                    (_, arguments) => {
                        self.put("u");
                        self.source_name(name);
                        self.put("I");
                        arguments.iter().for_each(|&argument| self.argument(argument));
                        self.put("E");
                    }
                }
            }
            Dependent::Underlying(inner) => {
                self.put("u17__underlying_typeI");
                self.ty(inner);
                self.put("E");
            }
            Dependent::KnownPack(elements) => self.argument(TemplateArgument::Pack(elements)),
            _ => self.unsupported = Some("a type that is not yet known"),
        }
    }

    fn type_prefix(&mut self, ty: TypeId) {
        let ty = self.unit.types.canonical_unqualified(ty);
        match (self.entity_of(ty), self.unit.types.kind(ty)) {
            (Some(entity), _) => self.prefix(entity),
            (
                _,
                TypeKind::Dependent(
                    dependent @ (Dependent::Member { .. } | Dependent::Specialization { .. }),
                ),
            ) => {
                if !self.substitute(Component::Type(ty)) {
                    with_stack(|| self.dependent_path(dependent));
                    self.remember(Component::Type(ty));
                }
            }
            _ => self.ty(ty),
        }
    }

    fn template_prefix(&mut self, template: TemplateName) {
        if self.substitute(Component::Template(template)) {
            return;
        }
        match template {
            TemplateName::Template(id) => self.path(Entity::Template(id), None),
            TemplateName::Parameter(place) => self.template_parameter(place),
            TemplateName::Member { qualifier, name } => {
                self.type_prefix(qualifier);
                self.source_name(name);
            }
        }
        self.remember(Component::Template(template));
    }

    /// Gathers into a pack the arguments that the template's last parameter takes.
    pub(crate) fn written_arguments(&mut self, template: TemplateName, arguments: ArgumentsId) {
        let (unit, list) = (self.unit, self.unit.types.arguments(arguments));
        let pack = match template {
            TemplateName::Template(id) => {
                unit[unit[id].parameters].iter().position(|&it| unit[it].place.is_pack)
            }
            _ => None,
        };
        match pack.and_then(|start| list.split_at_checked(start)) {
            Some((single, packed)) if !matches!(packed, [TemplateArgument::Pack(_)]) => {
                self.put("I");
                single.iter().for_each(|&argument| self.argument(argument));
                self.put("J");
                packed.iter().for_each(|&argument| self.argument(argument));
                self.put("EE");
            }
            _ => self.arguments(list),
        }
    }

    pub(crate) fn arguments(&mut self, list: &[TemplateArgument]) {
        self.put("I");
        list.iter().for_each(|&argument| self.argument(argument));
        self.put("E");
    }

    pub(crate) fn integer(&mut self, value: i128, ty: TypeId) {
        self.put("L");
        self.ty(self.unit.types.canonical_unqualified(ty));
        if self.unit.int_format(ty).is_some_and(|format| !format.signed) {
            self.put(&(value as u128).to_string());
        } else {
            self.number(value);
        }
        self.put("E");
    }

    pub(crate) fn float(&mut self, bits: u128, ty: TypeId) {
        let digits = portico_layout::size_of(self.unit, ty).unwrap_or(0) as usize * 2;
        self.put("L");
        self.ty(ty);
        self.put(&format!("{bits:0digits$x}E"));
    }

    /// Whether a part of an object is as zero-initialisation leaves it.
    fn is_zero(&self, part: TemplateArgument) -> bool {
        let unit = self.unit;
        match part {
            TemplateArgument::Integer { value: 0, .. }
            | TemplateArgument::Float { bits: 0, .. }
            | TemplateArgument::Null(_) => true,
            TemplateArgument::Object { parts, ty } => {
                match (unit.types.kind(ty), unit.types.arguments(parts)) {
                    (
                        TypeKind::Record(id),
                        &[TemplateArgument::Address { entity: Entity::Field(active), .. }, value],
                    ) if unit[id].kind == TagKind::Union => unit[active].index == 0 && self.is_zero(value),
                    (_, parts) => parts.iter().all(|&part| with_stack(|| self.is_zero(part))),
                }
            }
            _ => false,
        }
    }

    /// A value as an expression, without the zeros at the end of each list (ABI 5.1.6.1).
    fn value(&mut self, value: TemplateArgument) {
        let unit = self.unit;
        match value {
            TemplateArgument::Object { parts, ty } => {
                self.put("tl");
                self.ty(ty);
                match (unit.types.kind(ty), unit.types.arguments(parts)) {
                    _ if self.is_zero(value) => {}
                    (
                        TypeKind::Record(id),
                        &[TemplateArgument::Address { entity: Entity::Field(active), .. }, value],
                    ) if unit[id].kind == TagKind::Union => {
                        if let Some(name) = unit[active].name {
                            self.put("di");
                            self.source_name(name);
                        }
                        self.value(value);
                    }
                    (_, parts) => {
                        let count =
                            parts.iter().rposition(|&part| !self.is_zero(part)).map_or(0, |last| last + 1);
                        parts[..count].iter().for_each(|&part| with_stack(|| self.value(part)));
                    }
                }
                self.put("E");
            }
            TemplateArgument::Address { entity, ty } if !unit.types.kind(ty).is_reference() => {
                self.put("ad");
                self.entity_literal(entity);
            }
            TemplateArgument::Subobject { way, ty } => {
                self.subobject(unit.types.arguments(way), !unit.types.kind(ty).is_reference())
            }
            _ => self.argument(value),
        }
    }

    /// As GCC writes it: the expression that names the subobject, or takes its address.
    fn subobject(&mut self, way: &[TemplateArgument], is_address: bool) {
        let Some((&last, before)) = way.split_last() else { return };
        if let TemplateArgument::Null(_) = last {
            self.put("pl");
            self.subobject(before, true);
            return self.put("Li1E");
        }
        self.put(if is_address { "ad" } else { "" });
        let whole = |writer: &mut Self| with_stack(|| writer.subobject(before, false));
        match last {
            TemplateArgument::Address { entity: Entity::Field(id), .. } => match self.unit[id].name {
                Some(name) => {
                    self.put("dt");
                    whole(self);
                    self.source_name(name);
                }
                None => whole(self),
            },
            TemplateArgument::Address { entity, .. } => self.entity_literal(entity),
            TemplateArgument::Type(base) => {
                self.put("scR");
                self.ty(base);
                whole(self);
            }
            index => {
                self.put("ix");
                whole(self);
                self.argument(index);
            }
        }
    }

    pub(crate) fn entity_literal(&mut self, entity: Entity) {
        self.put("L_Z");
        self.encoding(entity, Some(Variant::Complete));
        self.put("E");
    }

    pub(crate) fn argument(&mut self, argument: TemplateArgument) {
        let types = &self.unit.types;
        match argument {
            TemplateArgument::Type(ty) => self.ty(ty),
            TemplateArgument::Integer { value, ty } => self.integer(value, ty),
            TemplateArgument::Null(ty) if types.kind(ty) == TypeKind::NullPtr => self.put("LDnE"),
            TemplateArgument::Null(ty) => self.integer(0, ty),
            TemplateArgument::Address { entity, ty } if types.kind(ty).is_reference() => {
                self.entity_literal(entity)
            }
            TemplateArgument::Float { bits, ty } => self.float(bits, ty),
            TemplateArgument::Address { .. }
            | TemplateArgument::Object { .. }
            | TemplateArgument::Subobject { .. } => {
                self.put("X");
                self.value(argument);
                self.put("E");
            }
            TemplateArgument::Template(template) | TemplateArgument::TemplateExpansion(template) => {
                if matches!(argument, TemplateArgument::TemplateExpansion(_)) {
                    self.put("Dp");
                }
                if !self.substitute(Component::Template(template)) {
                    self.dependent_type(Dependent::DeducedClass(template));
                }
            }
            TemplateArgument::Expr(value) if self.literal(value.expr) => {}
            TemplateArgument::Expr(value) => {
                self.put("X");
                self.expression(value.expr);
                self.put("E");
            }
            TemplateArgument::Pack(elements) => {
                self.put("J");
                types.arguments(elements).iter().for_each(|&element| self.argument(element));
                self.put("E");
            }
        }
    }
}
