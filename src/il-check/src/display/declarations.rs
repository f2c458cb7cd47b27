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
            DeclarationKind::Namespace { namespace, members } => {
                self.word("namespace");
                self.name(unit[namespace].name);
                self.marks(&unit[namespace].properties);
                self.all("", members, Node::Declaration);
            }
            DeclarationKind::Linkage { is_c, members } => {
                self.word(if is_c { "extern \"C\"" } else { "extern \"C++\"" });
                self.all("", members, Node::Declaration);
            }
            DeclarationKind::Template { parameters, declaration } => {
                self.word("template");
                self.all("", parameters, Node::TemplateParameter);
                self.child("", Node::Declaration(declaration));
            }
            DeclarationKind::Instantiation { entity, is_extern } => {
                self.word_if(is_extern, "extern");
                self.word("instantiation");
                self.entity_name(entity);
            }
            DeclarationKind::Using(name) => {
                self.word("using");
                self.written_name(name);
            }
            DeclarationKind::UsingEnum(id) => {
                self.word("using-enum");
                self.entity_name(Entity::Enum(id));
            }
            DeclarationKind::UsingNamespace(namespace) => {
                self.word("using-namespace");
                self.entity_name(Entity::Namespace(namespace));
            }
            DeclarationKind::NamespaceAlias { name, namespace } => {
                self.word(format_args!("namespace {} =", unit.text(name)));
                self.entity_name(Entity::Namespace(namespace));
            }
            DeclarationKind::Access(access) => self.keyword(access),
            DeclarationKind::Variables(variables) => {
                self.word("variables");
                self.all("", variables, Node::Variable);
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
                DerivationKind::Parentheses
                | DerivationKind::Pointer(_)
                | DerivationKind::Reference { .. }
                | DerivationKind::MemberPointer { .. }
                | DerivationKind::FunctionTail { .. } => false,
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
            DerivationKind::Reference { is_rvalue } => {
                self.word(if is_rvalue { "rvalue-reference" } else { "reference" })
            }
            DerivationKind::MemberPointer { class, qualifiers } => {
                self.word("member-pointer");
                self.ty(class);
                qualifiers.spellings().for_each(|qualifier| self.word(qualifier));
            }
            DerivationKind::FunctionTail { result, .. } => {
                self.word("function-tail");
                result.into_iter().for_each(|result| self.ty(result));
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

    pub fn entity_kind(&mut self, entity: Entity) {
        let unit = self.unit;
        self.word(match entity {
            Entity::Error => "error",
            Entity::Variable(id) if unit[id].kind == VariableKind::Parameter => "parameter",
            Entity::Variable(_) => "variable",
            Entity::Function(_) => "function",
            Entity::Typedef(_) => "typedef",
            Entity::Record(record) => unit[record].kind.spelling(),
            Entity::Field(_) => "field",
            Entity::Enum(_) => "enum",
            Entity::Enumerator(_) => "enumerator",
            Entity::Namespace(_) => "namespace",
            Entity::Template(_) => "template",
            Entity::TemplateParameter(_) => "template-parameter",
        });
    }

    pub fn decl(&mut self, id: DeclId) {
        let unit = self.unit;
        let decl = unit[id];
        let is_parameter =
            matches!(decl.entity, Entity::Variable(id) if unit[id].kind == VariableKind::Parameter);
        self.entity_kind(decl.entity);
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
        self.entity(id, decl.entity);
        if let Some(properties) = unit.properties(decl.entity) {
            properties.traits.iter_names().for_each(|(name, _)| self.keyword(name));
            self.marks(properties);
            properties.align.into_iter().for_each(|align| self.word(format_args!("aligned={align}")));
        }
        self.pos(decl.pos);
    }

    fn entity(&mut self, id: DeclId, entity: Entity) {
        let unit = self.unit;
        let decl = unit[id];
        match entity {
            Entity::Template(template) => self.entity(id, unit[template].pattern),
            Entity::Variable(variable) => {
                let variable = &unit[variable];
                if variable.duration != Duration::Automatic {
                    self.keyword(variable.duration);
                }
                self.linkage(variable.linkage);
                (variable.flags - VariableFlags::REFERENCED)
                    .iter_names()
                    .for_each(|(name, _)| self.keyword(name));
                self.initializer(
                    decl.value,
                    variable.init.filter(|_| decl.value.is_some() || decl.is_definition && self.is_cxx()),
                );
            }
            Entity::Function(function_id) => {
                let function = &unit[function_id];
                self.linkage(function.linkage);
                self.word_if(unit.enclosing_function(function_id).is_some(), "nested");
                self.word_if(function.is_inline_only, "inline-only");
                self.word_if(function.builtin.is_some(), "builtin");
                if let Some(body) = function.body.filter(|body| body.decl == id) {
                    self.function_body(function_id, body);
                }
            }
            Entity::Record(record)
                if decl.is_definition && unit.types.is_variable_record(unit[record].ty) =>
            {
                self.word(format_args!("size=variable align={}", unit[record].align));
                self.all("", unit[record].members, Node::Declaration);
            }
            Entity::Record(record) if decl.is_definition => {
                self.word(format_args!("size={} align={}", unit[record].size, unit[record].align));
                self.class(record);
                self.all("", unit[record].members, Node::Declaration);
            }
            Entity::Field(field) => {
                self.child("width", decl.value.filter(|_| unit[field].init.is_none()).map(Node::Expr));
                self.field_place(field);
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

    pub fn field_place(&mut self, id: FieldId) {
        let field = &self.unit[id];
        if self.unit.has_variable_offset(id) {
            self.word("offset=variable");
            return field.bit_width.into_iter().for_each(|width| self.word(format_args!("width={width}")));
        }
        self.word(format_args!("offset={}", field.offset));
        if let Some(width) = field.bit_width {
            self.word(format_args!("bit={} width={width}", field.bit_offset));
        }
        self.child("init", field.init.map(Node::Expr));
    }

    fn is_cxx(&self) -> bool {
        self.unit.compilation.dialect.has(portico_base::Feature::Cxx)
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
