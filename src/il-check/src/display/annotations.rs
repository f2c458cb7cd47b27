//! The lines for what hosts have attached.

use portico_base::Id;
use portico_il::*;

use super::{Node, Printer};

impl Printer<'_> {
    /// Makes the annotations of `node` its first children, where it is first shown.
    pub fn annotate(&mut self, node: Node) {
        let (own, entity) = match node {
            _ if self.annotations.is_empty() => return,
            Node::Declaration(id) => (Some(Subject::Declaration(id)), None),
            Node::Decl(id) => (Some(Subject::Decl(id)), Some(self.unit[id].entity)),
            Node::TypeName(id) => (Some(Subject::TypeName(id)), None),
            Node::Stmt(id) => (Some(Subject::Stmt(id)), None),
            Node::Expr(id) => (Some(Subject::Expr(id)), None),
            Node::Variable(id) => (None, Some(Entity::Variable(id))),
            Node::Function(id) => (None, Some(Entity::Function(id))),
            Node::Class(id) => (None, Some(Entity::Record(id))),
            Node::Field(id) => (None, Some(Entity::Field(id))),
            _ => return,
        };
        for subject in entity.map(Subject::Entity).into_iter().chain(own) {
            for index in self.annotations.remove(&subject).unwrap_or_default() {
                self.child("", Node::Annotation { index, names_subject: false });
            }
        }
    }

    /// Those of nodes that have no line of their own.
    pub fn remaining_annotations(&mut self) {
        let mut indices: Vec<_> = std::mem::take(&mut self.annotations).into_values().flatten().collect();
        indices.sort_unstable();
        indices.into_iter().for_each(|index| self.tree(Node::Annotation { index, names_subject: true }));
    }

    pub fn annotation(&mut self, index: usize, names_subject: bool) {
        let unit = self.unit;
        let annotation = &unit.annotations[index];
        self.word("annotation");
        self.word(unit.text(annotation.name).escape_debug());
        if names_subject {
            self.word("of");
            self.subject(annotation.subject);
        }
        if let Some(text) = (self.print_annotation)(annotation) {
            return self.word(text.replace(char::is_control, " "));
        }
        for value in &annotation.values {
            match *value {
                AnnotationValue::Integer(value) => self.word(value),
                AnnotationValue::Float(bits) => self.word(format_args!("{:?}", f64::from_bits(bits))),
                AnnotationValue::String(ref bytes) => self.word(format_args!("\"{}\"", bytes.escape_ascii())),
                AnnotationValue::Type(ty) => self.word(format_args!("'{}'", unit.type_text(ty))),
                AnnotationValue::Symbol { entity, offset } => {
                    self.word(format_args!("&{}{offset:+}", unit.qualified_name(entity)));
                }
                AnnotationValue::Expr(expr) => {
                    self.word("(expression)");
                    self.child("", Node::Expr(expr));
                }
            }
        }
    }

    fn subject(&mut self, subject: Subject) {
        let unit = self.unit;
        self.keyword(format!("{subject:?}").split(['(', ' ']).next().unwrap_or_default());
        let pos = match subject {
            Subject::Scope(id) => return self.word(id.index()),
            Subject::Entity(entity) => return self.entity_name(entity),
            Subject::Label(id) => return self.name(unit[id].name),
            Subject::Macro { name, .. } => return self.name(name),
            Subject::Declaration(id) => unit[id].span.first,
            Subject::Decl(id) => unit[id].pos,
            Subject::Specifiers(id) => unit[id].span.first,
            Subject::TypeName(id) => unit[id].span.first,
            Subject::Stmt(id) => unit[id].span.first,
            Subject::Expr(id) => unit[id].pos,
            Subject::Derivation(list) if let [only] = unit[list] => only.span.first,
            Subject::Attribute(list) if let [only] = unit[list] => only.span.first,
            Subject::Token(list) if let [only] = unit[list] => only.pos,
            Subject::InitItem(list) if let [only] = unit[list] => unit[only.value].pos,
            Subject::Element(list) if let [only] = unit[list] => unit[only.value].pos,
            _ => return,
        };
        self.pos(pos);
    }
}
