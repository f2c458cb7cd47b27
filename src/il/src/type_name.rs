//! Types spelled in C's declarator syntax, for people to read.

use portico_base::{Symbol, with_stack};

use crate::{ArrayLength, Qualifiers, Signature, Sugar, TypeId, TypeKind, Unit};

/// Typedefs can describe a type whose spelling is exponentially long; past this it is cut.
const LONGEST_PARAMETER_LIST: usize = 400;

impl Qualifiers {
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        [
            (Self::ATOMIC, "_Atomic"),
            (Self::CONST, "const"),
            (Self::VOLATILE, "volatile"),
            (Self::RESTRICT, "restrict"),
        ]
        .into_iter()
        .filter_map(move |(qualifier, spelling)| self.contains(qualifier).then_some(spelling))
    }
}

impl Unit {
    /// For a message: in quotes, and with what any typedefs stand for.
    pub fn quoted_type(&self, ty: TypeId) -> String {
        let (written, canonical) = (self.type_text(ty), self.type_text(self.types.canonical(ty)));
        if written == canonical || canonical.contains("<anonymous>") {
            format!("'{written}'")
        } else {
            format!("'{written}' {{aka '{canonical}'}}")
        }
    }

    /// With the typedef names that it was written with.
    pub fn type_text(&self, ty: TypeId) -> String {
        self.declaration_text(ty, "")
    }

    /// A declaration of `name` with type `ty`.
    pub fn declaration_text(&self, ty: TypeId, name: &str) -> String {
        self.spell(ty, name, LONGEST_PARAMETER_LIST)
    }

    fn spell(&self, mut ty: TypeId, name: &str, room: usize) -> String {
        let mut declarator = name.to_owned();
        let specifier = loop {
            let qualifiers = ty.written_qualifiers();
            match self.types.sugar(ty) {
                Some((Sugar::Typedef(id), _)) => break self.text(self[id].name).into_owned(),
                Some((_, beneath)) => {
                    ty = beneath.with(qualifiers);
                    continue;
                }
                None => {}
            }
            let kind = self.types.kind(ty);
            if (kind.is_array() || kind.is_function())
                && (declarator.starts_with(['*', '&'])
                    || declarator.contains("::*") && !declarator.starts_with('('))
            {
                declarator = format!("({declarator})");
            }
            ty = match kind {
                TypeKind::Pointer(pointee) => {
                    let rest = Some(declarator.as_str()).filter(|rest| !rest.is_empty());
                    let words: Vec<_> = qualifiers.spellings().map(|word| word as &str).chain(rest).collect();
                    declarator = format!("*{}", words.join(" "));
                    pointee
                }
                TypeKind::Reference { referee, is_rvalue } => {
                    declarator.insert_str(0, if is_rvalue { "&&" } else { "&" });
                    referee
                }
                TypeKind::MemberPointer { class, member } => {
                    declarator = format!("{}::*{declarator}", self.type_text(class));
                    member
                }
                TypeKind::Array { element, length } => {
                    declarator += &match length {
                        ArrayLength::Fixed(length) => format!("[{length}]"),
                        ArrayLength::Unknown => "[]".into(),
                        ArrayLength::Variable(_) | ArrayLength::Unspecified => "[*]".into(),
                    };
                    element.with(qualifiers)
                }
                TypeKind::Function(id) => {
                    let signature = self.types.signature(id);
                    declarator += &self.spell_parameters(signature, room.saturating_sub(declarator.len()));
                    declarator.extend(signature.form.qualifiers.spellings().flat_map(|word| [" ", word]));
                    declarator += ["", " &", " &&"][signature.form.ref_qualifier as usize];
                    if signature.form.exceptions == crate::Exceptions::None {
                        declarator += " noexcept";
                    }
                    signature.result
                }
                _ => break self.spell_specifier(kind),
            };
        };
        let mut text: String = ty.written_qualifiers().spellings().flat_map(|word| [word, " "]).collect();
        text += &specifier;
        if !declarator.is_empty() && !declarator.starts_with('[') {
            text.push(' ');
        }
        text + &declarator
    }

    fn spell_parameters(&self, signature: Signature, room: usize) -> String {
        let mut text = String::new();
        for &parameter in self.types.parameters(signature) {
            if !text.is_empty() {
                text += ", ";
            }
            if text.len() + 8 > room {
                return format!("({text}<more>)");
            }
            text += &with_stack(|| self.spell(parameter, "", room - text.len() - 8));
        }
        match (text.is_empty(), signature.form.is_variadic) {
            (true, true) => "(...)".into(),
            (false, true) => format!("({text}, ...)"),
            (true, false) if signature.form.has_prototype => "(void)".into(),
            _ => format!("({text})"),
        }
    }

    fn spell_specifier(&self, kind: TypeKind) -> String {
        let is_cxx = self.compilation.dialect.has(portico_base::Feature::Cxx);
        let tag = |keyword: &str, name: Option<Symbol>| {
            format!("{keyword} {}", name.map_or("<anonymous>".into(), |name| self.text(name)))
        };
        match kind {
            TypeKind::Void => "void".into(),
            TypeKind::Bool if is_cxx => "bool".into(),
            TypeKind::Bool => "_Bool".into(),
            TypeKind::Character(kind) => ["wchar_t", "char16_t", "char32_t", "char8_t"][kind as usize].into(),
            TypeKind::Record(id) if is_cxx => self.qualified_name(crate::Entity::Record(id)),
            TypeKind::Enum(id) if is_cxx => self.qualified_name(crate::Entity::Enum(id)),
            TypeKind::Dependent(dependent) => self.dependent_text(dependent),
            TypeKind::NullPtr => "nullptr_t".into(),
            TypeKind::Int(kind) => kind.spelling().into(),
            TypeKind::BitInt { bits, signed: true } => format!("_BitInt({bits})"),
            TypeKind::BitInt { bits, signed: false } => format!("unsigned _BitInt({bits})"),
            TypeKind::Float(kind) => kind.spelling().into(),
            TypeKind::Complex(part) => format!("_Complex {}", self.type_text(part)),
            TypeKind::Vector { element, lanes } => format!("__vector({lanes}) {}", self.type_text(element)),
            TypeKind::Record(id) => tag(self[id].kind.spelling(), self[id].name),
            TypeKind::Enum(id) => tag("enum", self[id].name),
            _ => "<error>".into(),
        }
    }
}
