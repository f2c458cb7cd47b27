//! The lines for declarations, and for the entities that they declare.

use portico_il::*;

use super::{Node, Printer};

impl Printer<'_> {
    pub fn declaration(&mut self, id: DeclarationId) {
        let unit = self.unit;
        match unit[id].kind {
            DeclarationKind::Simple { specifiers, declarators } => {
                self.word("declaration");
                self.specifiers(specifiers);
                self.all("", declarators, Node::Decl);
            }
            DeclarationKind::StaticAssert { condition, message } => {
                self.word("static-assert");
                self.child("", Node::Expr(condition));
                self.child("message", message.map(Node::Expr));
            }
            DeclarationKind::Asm(text) => {
                self.word("asm");
                self.child("", Node::Expr(text));
            }
            DeclarationKind::Pragma(tokens) => {
                self.word("pragma");
                unit[tokens].iter().for_each(|&token| self.token(token));
            }
            DeclarationKind::Empty(attributes) => {
                self.word("empty-declaration");
                self.all("", attributes, Node::Attribute);
            }
        }
        self.pos(unit[id].span.first);
    }

    fn specifiers(&mut self, id: SpecifiersId) {
        let specifiers = self.unit[id];
        self.word_if(specifiers.storage != StorageClass::None, specifiers.storage.spelling());
        specifiers.flags.iter_names().for_each(|(name, _)| self.keyword(name));
        self.ty(specifiers.ty);
        self.specifier_children(id);
    }

    fn specifier_children(&mut self, id: SpecifiersId) {
        let specifiers = self.unit[id];
        self.all("", specifiers.attributes, Node::Attribute);
        self.child("", specifiers.tag.map(Node::Decl));
        match self.unit.types.sugar(specifiers.ty) {
            Some((Sugar::TypeofExpr { operand, .. }, _)) => self.child("typeof", Node::Expr(operand)),
            Some((Sugar::TypeofType { operand, .. }, _)) => self.child("typeof", Node::TypeName(operand)),
            Some((Sugar::Atomic(operand), _)) => self.child("atomic", Node::TypeName(operand)),
            _ => {}
        }
    }

    pub fn type_name(&mut self, id: TypeNameId) {
        let name = self.unit[id];
        self.word("type");
        self.ty(name.ty);
        self.pos(name.span.first);
        self.specifier_children(name.specifiers);
        self.derivations(&self.unit[name.derivations]);
    }

    /// Only the steps that hold more than the type shows.
    fn derivations(&mut self, derivations: &[Derivation]) {
        for &derivation in derivations {
            let has_parts = match derivation.kind {
                DerivationKind::Parentheses | DerivationKind::Pointer(_) => false,
                DerivationKind::Array { size, is_star, qualifiers, .. } => {
                    size.is_some() || is_star || !qualifiers.is_empty()
                }
                DerivationKind::Function { parameters, .. } => !parameters.is_empty(),
            };
            if has_parts || !derivation.attributes.is_empty() {
                self.child("", Node::Derivation(derivation));
            }
        }
    }

    pub fn derivation(&mut self, derivation: Derivation) {
        match derivation.kind {
            DerivationKind::Parentheses => self.word("parentheses"),
            DerivationKind::Pointer(qualifiers) => {
                self.word("pointer");
                qualifiers.spellings().for_each(|qualifier| self.word(qualifier));
            }
            DerivationKind::Array { size, qualifiers, is_static, is_star } => {
                self.word("array");
                self.word_if(is_static, "static");
                qualifiers.spellings().for_each(|qualifier| self.word(qualifier));
                self.word_if(is_star, "*");
                self.child("", size.map(Node::Expr));
            }
            DerivationKind::Function { parameters, is_variadic, has_prototype, .. } => {
                self.word(if has_prototype { "parameters" } else { "identifier-list" });
                self.word_if(is_variadic, "variadic");
                self.all("", parameters, Node::Decl);
            }
        }
        self.pos(derivation.span.first);
        self.all("", derivation.attributes, Node::Attribute);
    }

    pub fn attribute(&mut self, attribute: Attribute) {
        let unit = self.unit;
        self.word("attribute");
        self.keyword(attribute.syntax);
        let scope = attribute.scope.map_or(String::new(), |scope| format!("{}::", unit.text(scope)));
        self.word(format_args!("{scope}{}", unit.text(attribute.name)));
        for &argument in &unit[attribute.arguments] {
            match argument {
                AttributeArgument::Identifier(name) => self.name(name),
                AttributeArgument::Token(token) => self.token(token),
                AttributeArgument::Expr(expr) => self.child("", Node::Expr(expr)),
                AttributeArgument::Type(name) => self.child("", Node::TypeName(name)),
            }
        }
        self.pos(attribute.span.first);
    }

    pub fn decl(&mut self, id: DeclId) {
        let unit = self.unit;
        let decl = unit[id];
        let is_parameter =
            matches!(decl.entity, Entity::Variable(id) if unit[id].kind == VariableKind::Parameter);
        self.word(match decl.entity {
            Entity::Error => "error",
            Entity::Variable(_) if is_parameter => "parameter",
            Entity::Variable(_) => "variable",
            Entity::Function(_) => "function",
            Entity::Typedef(_) => "typedef",
            Entity::Record(record) => unit[record].kind.spelling(),
            Entity::Field(_) => "field",
            Entity::Enum(_) => "enum",
            Entity::Enumerator(_) => "enumerator",
        });
        self.name(decl.name);
        self.ty(decl.ty);
        self.word_if(decl.is_implicit, "implicit");
        self.word_if(decl.previous.is_some(), "redeclaration");
        if let Some(specifiers) = decl.specifiers.filter(|_| is_parameter) {
            self.specifier_children(specifiers);
        }
        self.derivations(&unit[decl.derivations]);
        self.all("", decl.attributes, Node::Attribute);
        self.child("asm", decl.asm_label.map(Node::Expr));
        self.entity(id);
        if let Some(properties) = unit.properties(decl.entity) {
            properties.traits.iter_names().for_each(|(name, _)| self.keyword(name));
            properties.align.into_iter().for_each(|align| self.word(format_args!("aligned={align}")));
        }
        self.pos(decl.pos);
    }

    fn entity(&mut self, id: DeclId) {
        let unit = self.unit;
        let decl = unit[id];
        match decl.entity {
            Entity::Variable(variable) => {
                let variable = &unit[variable];
                if variable.duration != Duration::Automatic {
                    self.keyword(variable.duration);
                }
                self.linkage(variable.linkage);
                (variable.flags - VariableFlags::REFERENCED)
                    .iter_names()
                    .for_each(|(name, _)| self.keyword(name));
                self.initializer(decl.value, decl.value.and(variable.init));
            }
            Entity::Function(function) => {
                let function = &unit[function];
                self.linkage(function.linkage);
                self.word_if(function.is_inline_only, "inline-only");
                self.word_if(function.builtin.is_some(), "builtin");
                if let Some(body) = function.body.filter(|body| body.decl == id) {
                    self.all("", body.old_style_declarations, Node::Declaration);
                    self.child("", Node::Stmt(body.block));
                }
            }
            Entity::Record(record) if decl.is_definition => {
                self.word(format_args!("size={} align={}", unit[record].size, unit[record].align));
                self.all("", unit[record].members, Node::Declaration);
            }
            Entity::Field(field) => {
                let field = &unit[field];
                self.word(format_args!("offset={}", field.offset));
                if let Some(width) = field.bit_width {
                    self.word(format_args!("bit={} width={width}", field.bit_offset));
                }
                self.child("width", decl.value.map(Node::Expr));
            }
            Entity::Enum(enumeration) if decl.is_definition => {
                self.word("underlying");
                self.ty(unit[enumeration].underlying);
                for &enumerator in &unit[unit[enumeration].enumerators] {
                    self.child("", Node::Decl(unit[enumerator].decl));
                }
            }
            Entity::Enumerator(enumerator) => {
                self.word(format_args!("= {}", unit[enumerator].value));
                self.child("", decl.value.map(Node::Expr));
            }
            _ => {}
        }
    }

    fn linkage(&mut self, linkage: Linkage) {
        if linkage != Linkage::None {
            self.keyword(linkage);
        }
    }

    /// What an initialiser means, and then its braces as they were written.
    pub fn initializer(&mut self, written: Option<ExprId>, meaning: Option<ExprId>) {
        self.child("init", meaning.map(Node::Expr));
        let written =
            written.filter(|&expr| meaning.is_none() || matches!(self.unit[expr].kind, ExprKind::Braces(_)));
        self.child("written", written.map(Node::Expr));
    }
}
