//! Declaration specifiers, with the structures and enumerations that they define.

use portico_target::IntKind;

use crate::prelude::*;

impl Printer<'_> {
    pub(crate) fn specifiers(&mut self, id: SpecifiersId) {
        self.specifiers_with(id, &[], true);
    }

    /// Adds the GNU attributes of `hoisted`. An `extern "C"` without braces stands for `extern`.
    pub(crate) fn specifiers_with(&mut self, id: SpecifiersId, hoisted: &[Attribute], shows_extern: bool) {
        let Specifiers { storage, flags, ty, attributes, span, .. } = self.unit[id];
        self.out.follow(span.first);

        self.attributes(attributes);
        self.gnu_attributes(hoisted);
        if storage != StorageClass::None && (shows_extern || storage != StorageClass::Extern) {
            self.keyword(storage.spelling());
        }
        let thread_local = match () {
            () if flags.contains(SpecifierFlags::GNU_SPELLING) => "__thread",
            () if self.has(Feature::Cxx11) => "thread_local",
            () => "_Thread_local",
        };
        for (flag, keyword) in [
            (SpecifierFlags::THREAD_LOCAL, thread_local),
            (SpecifierFlags::FRIEND, "friend"),
            (SpecifierFlags::MUTABLE, "mutable"),
            (SpecifierFlags::VIRTUAL, "virtual"),
            (SpecifierFlags::INLINE, if self.has(Feature::C99) { "inline" } else { "__inline__" }),
            (SpecifierFlags::CONSTEXPR, "constexpr"),
            (SpecifierFlags::CONSTEVAL, "consteval"),
            (SpecifierFlags::CONSTINIT, if self.has(Feature::Cxx20) { "constinit" } else { "__constinit" }),
            (SpecifierFlags::NORETURN, "_Noreturn"),
        ] {
            if flags.contains(flag) {
                self.keyword(keyword);
            }
        }
        match self.unit.written.explicit_conditions.get(&id) {
            Some(&condition) => {
                self.applied("explicit", |p| p.expr(condition, Precedence::Conditional));
                self.out.space();
            }
            None if flags.contains(SpecifierFlags::EXPLICIT) => self.keyword("explicit"),
            None => {}
        }
        let written = self.unit.written.types.get(&id).copied();
        self.qualifiers(written.map_or(ty.written_qualifiers(), |(_, qualifiers)| qualifiers));
        self.nested(|p| match written {
            Some((written, _)) => p.written_type(written, id),
            None if flags.contains(SpecifierFlags::IMPLICIT_INT) => {}
            None if flags.contains(SpecifierFlags::DEDUCED) => {
                p.out.put(if flags.contains(SpecifierFlags::GNU_SPELLING) { "__auto_type" } else { "auto" })
            }
            None => p.type_specifier(id),
        });
    }

    /// It starts the declaration that these specifiers are part of.
    pub(crate) fn extension(&mut self, specifiers: SpecifiersId) {
        if self.unit[specifiers].flags.contains(SpecifierFlags::EXTENSION) {
            self.keyword("__extension__");
        }
    }

    pub(crate) fn keyword(&mut self, keyword: &str) {
        self.out.put(keyword);
        self.out.space();
    }

    pub(crate) fn qualifiers(&mut self, qualifiers: Qualifiers) {
        let has_restrict = self.has(Feature::C99) && !self.is_cxx;
        for keyword in qualifiers.spellings() {
            self.keyword(if keyword == "restrict" && !has_restrict { "__restrict" } else { keyword });
        }
    }

    fn type_specifier(&mut self, id: SpecifiersId) {
        let Specifiers { flags, ty, tag, span, .. } = self.unit[id];
        if let Some(tag) = tag {
            return self.tag_declaration(tag, span.last);
        }
        // It makes a difference to a bit-field.
        if flags.contains(SpecifierFlags::WROTE_SIGNED) {
            let real = if let TypeKind::Complex(part) = self.unit.types.kind(ty) { part } else { ty };
            if self.unit.types.kind(real) != TypeKind::Int(IntKind::SignedChar) {
                self.keyword("signed");
            }
        }
        self.named_type(ty, span.first);
    }

    /// A type that specifiers alone can give, without its qualifiers.
    fn named_type(&mut self, ty: TypeId, pos: Pos) {
        let unit = self.unit;
        match (unit.types.sugar(ty).map(|(sugar, _)| sugar), unit.types.kind(ty)) {
            (Some(Sugar::Typedef(id)), _) if !self.is_cxx => self.out.symbol(unit[id].name),
            (Some(Sugar::TypeofExpr { operand, unqualified }), _) => {
                self.typeof_type(Operand::Expr(operand), unqualified)
            }
            (Some(Sugar::TypeofType { operand, unqualified }), _) => {
                self.typeof_type(Operand::Type(operand), unqualified)
            }
            (Some(Sugar::Atomic(name)), _) => self.applied("_Atomic", |p| p.type_name(name)),
            (None, TypeKind::Void) => self.out.put("void"),
            (None, TypeKind::Bool) => self.out.put(if self.is_cxx { "bool" } else { "_Bool" }),
            (None, TypeKind::Int(kind)) => self.out.put(kind.spelling()),
            (None, TypeKind::Float(kind)) => self.out.put(kind.spelling()),
            (None, TypeKind::Character(_)) => self.out.put(&unit.type_text(ty.without_written_qualifiers())),
            (None, TypeKind::BitInt { bits, signed }) => self
                .applied(if signed { "_BitInt" } else { "unsigned _BitInt" }, |p| {
                    p.out.put(&bits.to_string())
                }),
            (None, TypeKind::Complex(part)) => {
                self.keyword(if self.has(Feature::C99) && !self.is_cxx { "_Complex" } else { "__complex__" });
                self.named_type(part, pos);
            }
            (None, TypeKind::Record(id))
                if !self.is_cxx
                    && let Some(name) = unit[id].name =>
            {
                self.keyword(unit[id].kind.spelling());
                self.out.symbol(name);
            }
            (None, TypeKind::Enum(id))
                if !self.is_cxx
                    && let Some(name) = unit[id].name =>
            {
                self.keyword("enum");
                self.out.symbol(name);
            }
            _ => self.refuse_unrecorded(pos),
        }
    }

    pub(crate) fn typeof_type(&mut self, operand: Operand, is_unqualified: bool) {
        let keyword = match (is_unqualified, self.has(Feature::C23)) {
            (false, _) => "__typeof__",
            (true, true) => "typeof_unqual",
            (true, false) => "__typeof_unqual__",
        };
        self.applied(keyword, |p| p.operand(operand, Precedence::Comma));
    }

    /// In C, a specifier that declares or defines its tag.
    fn tag_declaration(&mut self, tag: DeclId, close: Pos) {
        let unit = self.unit;
        let Decl { entity, name, attributes, is_definition, pos, .. } = unit[tag];
        self.keyword(if let Entity::Record(id) = entity { unit[id].kind.spelling() } else { "enum" });
        self.standard_attributes(&unit[attributes]);
        if !is_definition {
            self.gnu_attributes(&unit[attributes]);
        }
        if let Some(name) = name {
            self.out.follow(pos);
            self.out.symbol(name);
        }
        if let Entity::Enum(id) = entity
            && unit[id].is_fixed
        {
            self.out.put_spaced(":");
            self.named_type(unit[id].underlying, pos);
        }
        if is_definition {
            self.tag_body(entity, close);
            // Here their arguments can name all that the braces declare.
            self.gnu_attributes(&unit[attributes]);
        }
    }

    pub(crate) fn tag_body(&mut self, tag: Entity, close: Pos) {
        let unit = self.unit;
        self.braced(close, |p| match tag {
            Entity::Record(id) => unit[unit[id].members].iter().for_each(|&member| p.member(member)),
            Entity::Enum(id) => p.separated(&unit[unit[id].enumerators], |p, &id| p.enumerator(id)),
            _ => p.refuse_unrecorded(close),
        });
    }

    fn enumerator(&mut self, id: EnumeratorId) {
        let Decl { pos, attributes, value, .. } = self.unit[self.unit[id].decl];
        self.out.start(pos);
        self.out.symbol(self.unit[id].name);
        self.attributes(attributes);
        if let Some(value) = value {
            self.out.put_spaced("=");
            self.expr(value, Precedence::Conditional);
        }
    }
}
