//! Attributes. Each syntax has its own places, so a list is printed in two parts.

use crate::prelude::*;

impl Printer<'_> {
    /// Those in `[[ ]]`, and alignment specifiers.
    pub(crate) fn standard_attributes(&mut self, attributes: &[Attribute]) {
        for attribute in attributes.iter().filter(|attribute| attribute.syntax != AttributeSyntax::Gnu) {
            self.out.space();
            if attribute.syntax == AttributeSyntax::Alignas {
                self.attribute(attribute);
            } else {
                self.enclosed("[[", "]]", |p| p.attribute(attribute));
            }
            self.out.space();
        }
    }

    pub(crate) fn gnu_attributes(&mut self, attributes: &[Attribute]) {
        let mut list =
            attributes.iter().filter(|attribute| attribute.syntax == AttributeSyntax::Gnu).peekable();
        if list.peek().is_some() {
            self.out.space();
            self.applied("__attribute__", |p| p.parenthesized(|p| p.separated(list, Self::attribute)));
            self.out.space();
        }
    }

    /// For a place that takes both kinds.
    pub(crate) fn attributes(&mut self, attributes: List<Attribute>) {
        self.standard_attributes(&self.unit[attributes]);
        self.gnu_attributes(&self.unit[attributes]);
    }

    pub(crate) fn attribute(&mut self, attribute: &Attribute) {
        if let Some(scope) = attribute.scope {
            self.out.symbol(scope);
            self.out.put("::");
        }
        self.out.symbol(attribute.name);
        let arguments = &self.unit[attribute.arguments];
        if arguments.is_empty() {
            return;
        }
        // It may have moved within its declaration, and must not take the rest to a later line.
        let was_pinned = std::mem::replace(&mut self.out.is_pinned, true);
        self.parenthesized(|p| {
            for (index, &argument) in arguments.iter().enumerate() {
                if index > 0 && !matches!(argument, AttributeArgument::Token(_)) {
                    p.comma();
                }
                match argument {
                    AttributeArgument::Identifier(name) => p.out.symbol(name),
                    AttributeArgument::Expr(value) => p.expr(value, Precedence::Conditional),
                    AttributeArgument::Type(name) => {
                        p.type_name(name);
                        if matches!(
                            p.unit.types.kind(p.unit[name].ty),
                            TypeKind::Dependent(Dependent::Expansion(_))
                        ) {
                            p.out.put_tight("...");
                        }
                    }
                    AttributeArgument::Token(token) => p.out.token(token),
                }
            }
        });
        self.out.is_pinned = was_pinned;
    }
}
