//! The declarations that C++ adds.

use crate::prelude::*;

impl Printer<'_> {
    pub(crate) fn written_declaration(&mut self, written: WrittenDeclaration, id: DeclarationId) {
        let unit = self.unit;
        let Declaration { kind, span } = unit[id];
        if let DeclarationKind::Instantiation { is_extern, .. } = kind {
            self.keyword(if is_extern { "extern template" } else { "template" });
        }
        if let WrittenDeclaration::Alias { ty, .. } = written {
            self.extension(unit[ty].specifiers);
        }
        match written {
            WrittenDeclaration::Namespace { name, is_inline, inline_parts, attributes } => {
                let DeclarationKind::Namespace { members, .. } = kind else {
                    return self.refuse_unrecorded(span.first);
                };
                self.keyword(if is_inline { "inline namespace" } else { "namespace" });
                self.standard_attributes(&unit[attributes]);
                for (index, part) in (0..).zip(&unit[name]) {
                    if index > 0 {
                        self.out.put("::");
                    }
                    if inline_parts.checked_shr(index).is_some_and(|bits| bits & 1 != 0) {
                        self.keyword("inline");
                    }
                    self.out.follow(part.pos);
                    self.name_part(part.kind);
                }
                self.gnu_attributes(&unit[attributes]);
                self.braced(span.last, |p| p.outer_declarations(&unit[members]));
            }
            WrittenDeclaration::NamespaceAlias { alias, target } => self.ended("namespace", |p| {
                p.name(alias);
                p.out.put_spaced("=");
                p.name(target);
            }),
            WrittenDeclaration::UsingNamespace(Mention { name, attributes, .. }) => {
                self.ended("using namespace", |p| {
                    p.name(name);
                    p.attributes(attributes);
                })
            }
            WrittenDeclaration::Concept(decl) => self.concept_definition(decl),
            WrittenDeclaration::UsingEnum(name) => self.ended("using enum", |p| p.name(name)),
            WrittenDeclaration::Using(names) => self.ended("using", |p| p.mentions(names)),
            WrittenDeclaration::Alias { decl, ty } => self.ended("using", |p| {
                p.out.symbol(unit[decl].name.unwrap_or(Symbol::EMPTY));
                p.attributes(unit[decl].attributes);
                p.out.put_spaced("=");
                p.type_name(ty);
            }),
            WrittenDeclaration::Declarator(decl) => {
                self.lone_declaration(decl);
                self.out.put_tight(";");
            }
            WrittenDeclaration::ClassInstantiation(tag) => {
                self.tag_head(tag);
                self.out.put_tight(";");
            }
        }
    }

    pub(crate) fn linkage_specification(&mut self, is_c: bool, members: List<DeclarationId>, last: Pos) {
        self.keyword("extern");
        self.out.put(if is_c { "\"C\"" } else { "\"C++\"" });
        match self.unit[members] {
            [only] if self.unit[only].span.last == last => self.declaration(only, false),
            ref members => self.braced(last, |p| p.outer_declarations(members)),
        }
    }

    pub(crate) fn template_head(&mut self, parameters: List<TemplateParameterId>) {
        self.keyword("template");
        self.template_parameters(parameters);
    }

    pub(super) fn template_parameters(&mut self, parameters: List<TemplateParameterId>) {
        self.out.put("<");
        self.separated(&self.unit[parameters], |p, &id| p.nested(|p| p.template_parameter(id)));
        self.out.close_angle();
        self.out.space();
        self.requires_clause(self.unit[parameters].last().and_then(|&last| self.unit[last].clause));
    }

    fn template_parameter(&mut self, id: TemplateParameterId) {
        let TemplateParameter { name, pos, place, kind, .. } = self.unit[id];
        let Some(&written) = self.unit.written.template_parameters.get(&id) else {
            return self.refuse_unrecorded(pos);
        };
        let declared_name = |p: &mut Self| {
            if place.is_pack {
                p.out.put("...");
            }
            if let Some(name) = name {
                p.out.symbol(name);
            }
        };
        if let Some(declared) = written.declared {
            let TypeName { specifiers, derivations, .. } = self.unit[declared];
            self.specifiers(specifiers);
            self.out.space();
            self.declarator(derivations, true, declared_name);
        } else {
            self.out.follow(pos);
            if let TemplateParameterKind::Template(parameters) = kind {
                self.template_head(parameters);
            }
            if written.concept.is_empty() {
                self.keyword(if written.has_class_key { "class" } else { "typename" });
            } else {
                self.name(written.concept);
                self.out.space();
            }
            declared_name(self);
        }
        if let Some(default) = written.default {
            self.out.put_spaced("=");
            self.argument(default);
        }
    }
}
