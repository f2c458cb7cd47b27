//! Names, template arguments, and the type specifiers that hold them.

use super::Place;
use crate::prelude::*;

impl Printer<'_> {
    pub(crate) fn name(&mut self, name: WrittenName) {
        for (index, part) in self.unit[name].iter().enumerate() {
            if index > 0 {
                self.out.put("::");
            }
            self.out.follow(part.pos);
            if part.has_template_keyword {
                self.keyword("template");
            }
            self.name_part(part.kind);
            if let Some(arguments) = part.arguments {
                self.out.put("<");
                self.arguments(arguments);
                self.out.close_angle();
            }
        }
    }

    pub(super) fn name_part(&mut self, kind: NamePartKind) {
        match kind {
            NamePartKind::Nothing => {}
            NamePartKind::Identifier(name) => self.out.symbol(name),
            NamePartKind::Operator(operator) => {
                self.out.put("operator");
                self.out.put(operator.name()["operator".len()..].trim_start());
            }
            // As one token, the suffix may be a keyword, and is no macro's name.
            NamePartKind::Literal(suffix) => self.out.put(&format!("operator\"\"{}", self.unit.text(suffix))),
            NamePartKind::Conversion(ty) => {
                self.keyword("operator");
                self.type_name(ty);
            }
            NamePartKind::Destructor(name) => {
                self.out.put("~");
                self.out.symbol(name);
            }
            NamePartKind::Decltype(operand) => {
                self.applied(if self.has(Feature::Cxx11) { "decltype" } else { "__decltype" }, |p| {
                    match operand {
                        Some(operand) => p.exact_expr(operand),
                        None => p.out.put("auto"),
                    }
                })
            }
            NamePartKind::DestructorOfDecltype(operand) => {
                self.out.put("~");
                self.name_part(NamePartKind::Decltype(Some(operand)));
            }
        }
    }

    pub(super) fn arguments(&mut self, arguments: List<WrittenArgument>) {
        self.separated(&self.unit[arguments], |p, &argument| p.argument(argument));
    }

    pub(super) fn argument(&mut self, argument: WrittenArgument) {
        match argument.kind {
            ArgumentKind::Type(name) => self.type_name(name),
            ArgumentKind::Expr(value) => {
                self.placed_expr(value, Place::at(Precedence::Conditional).exact().among_angles())
            }
            ArgumentKind::Template(name) => self.nested(|p| p.name(name)),
        }
        if argument.is_expansion {
            self.out.put_tight("...");
        }
    }

    pub(crate) fn written_type(&mut self, written: WrittenType, specifiers: SpecifiersId) {
        match written {
            WrittenType::Named { name, has_typename } => {
                if has_typename {
                    self.keyword("typename");
                }
                self.name(name);
            }
            WrittenType::Auto => self.out.put("auto"),
            WrittenType::Constrained { concept, is_decltype } => {
                self.name(concept);
                self.out.space();
                if is_decltype { self.name_part(NamePartKind::Decltype(None)) } else { self.out.put("auto") }
            }
            WrittenType::Typeof(operand) => self.typeof_type(operand, false),
            WrittenType::Underlying(name) => self.applied("__underlying_type", |p| p.type_name(name)),
            WrittenType::Transformed { name, arguments, has_angles } => {
                self.out.symbol(name);
                if has_angles {
                    self.out.put("<");
                    self.arguments(arguments);
                    self.out.close_angle()
                } else {
                    self.parenthesized(|p| p.arguments(arguments))
                }
            }
            WrittenType::BitInt(width) => {
                if let TypeKind::Dependent(Dependent::Transformed { name, .. }) =
                    self.unit.types.kind(self.unit[specifiers].ty)
                {
                    self.out.symbol(name);
                }
                self.parenthesized(|p| p.placed_expr(width, Place::at(Precedence::Conditional).exact()));
            }
            WrittenType::Tag(written) => {
                self.tag_head(written);
                let Specifiers { tag, span, .. } = self.unit[specifiers];
                if let Some(tag) = tag.filter(|_| written.has_body) {
                    let Decl { entity, attributes, .. } = self.unit[tag];
                    self.tag_body(entity, span.last);
                    self.gnu_attributes(
                        self.unit[attributes].get(written.attributes.len()..).unwrap_or_default(),
                    );
                }
            }
        }
    }

    pub(super) fn tag_head(&mut self, tag: WrittenTag) {
        self.keyword(match tag.key {
            TagKey::Struct => "struct",
            TagKey::Class => "class",
            TagKey::Union => "union",
            TagKey::Enum => "enum",
            TagKey::EnumStruct => "enum struct",
            TagKey::EnumClass => "enum class",
        });
        self.attributes(tag.attributes);
        self.name(tag.name);
        if tag.is_final {
            self.out.put_spaced(if self.has(Feature::Cxx11) { "final" } else { "__final" });
        }
        if let Some(underlying) = tag.underlying {
            self.out.put_spaced(":");
            self.specifiers(underlying);
        }
        if !tag.bases.is_empty() {
            self.out.put_spaced(":");
            self.mentions(tag.bases);
        }
    }

    pub(crate) fn access(&mut self, access: Access) {
        self.keyword(match access {
            Access::Public => "public",
            Access::Protected => "protected",
            Access::Private => "private",
        });
    }

    /// Bases, member initialisers or using-declarators.
    pub(super) fn mentions(&mut self, mentions: List<Mention>) {
        self.separated(&self.unit[mentions], |p, &mention| p.mention(mention));
    }

    pub(super) fn mention(&mut self, Mention { name, flags, access, attributes, initializer }: Mention) {
        if let Some(first) = self.unit[name].first() {
            self.out.follow(first.pos);
        }
        self.attributes(attributes);
        if flags.contains(MentionFlags::VIRTUAL) {
            self.keyword("virtual");
        }
        if let Some(access) = access {
            self.access(access);
        }
        if flags.contains(MentionFlags::TYPENAME) {
            self.keyword("typename");
        }
        self.name(name);
        if let Some(initializer) = initializer {
            self.initializer(initializer, Place::at(Precedence::Assignment));
        }
        if flags.contains(MentionFlags::EXPANSION) {
            self.out.put("...");
        }
    }
}
