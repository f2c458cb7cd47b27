//! Template declarations and their parameter lists ([temp.param]).

use super::declaration::Prefix;
use super::prelude::*;

impl Parser<'_> {
    pub(super) fn template_declaration(
        &mut self,
        context: Context,
        prefix: Prefix,
    ) -> Parse<DeclarationKind> {
        if context == Context::Block {
            return Err(self.expected("a statement, since a template cannot be declared in a block,"));
        }
        if prefix.heads.is_empty() {
            self.sema.check_template_place(self.token.pos);
        }
        self.advance();
        let head = self.template_parameters()?;
        let heads: SmallVec<[_; 2]> = prefix.heads.iter().copied().chain([head]).collect();
        let declaration = self.prefixed_declaration(
            context,
            Attributes::new(),
            Prefix { heads: &heads, ..Prefix::default() },
        )?;
        Ok(DeclarationKind::Template { parameters: head.parameters, declaration })
    }

    /// `<...>` and any requires-clause. Their scope stays open.
    pub(super) fn template_parameters(&mut self) -> Parse<TemplateHead> {
        let is_empty = self.peek(1).kind == T::Greater;
        let (depth, mut count) = (self.sema.begin_template_parameters(is_empty), 0);
        let parameters = self.angled(|p| {
            if is_empty {
                return Ok(SmallVec::new());
            }
            p.comma_list(|p| {
                count += 1;
                p.template_parameter(ParameterRef { depth, index: count - 1, is_pack: false })
            })
        })?;
        let (head, clause) = (self.sema.template_head(&parameters, depth), self.requires_clause()?);
        self.sema.constrain_head(head, clause);
        Ok(head)
    }

    fn at_type_parameter(&mut self) -> bool {
        let ends = |kind| matches!(kind, T::Comma | T::Equal | T::Greater | T::GreaterGreater | T::Ellipsis);
        matches!(self.token.kind, T::Keyword(K::Class | K::Typename))
            && (ends(self.peek(1).kind) || self.peek(1).kind == T::Identifier && ends(self.peek(2).kind))
    }

    fn template_parameter(&mut self, mut place: ParameterRef) -> Parse<TemplateParameterId> {
        let mut pos = self.token.pos;
        let mut written = WrittenTemplateParameter {
            declared: None,
            has_class_key: false,
            concept: List::EMPTY,
            default: None,
        };
        let mut constraint = None;
        let (kind, name) = if self.at_concept() == Some(false) {
            let (concept, name) = self.type_constraint()?;
            (written.concept, place.is_pack) = (name, self.eat(T::Ellipsis));
            constraint = Some(self.sema.declared_constraint(concept, place, pos));
            let name = self.at(T::Identifier).then(|| self.advance());
            pos = name.map_or(pos, |name| name.pos);
            (TemplateParameterKind::Type, name.map(|name| name.symbol))
        } else if self.at_keyword(K::Template) || self.at_type_parameter() {
            let scope = self.sema.scope();
            let inner = self.eat(T::Keyword(K::Template)).then(|| self.template_parameters()).transpose();
            self.sema.set_scope(scope);
            let kind = inner?
                .map_or(TemplateParameterKind::Type, |head| TemplateParameterKind::Template(head.parameters));
            written.has_class_key = self.at_keyword(K::Class);
            if !self.eat(T::Keyword(K::Typename)) {
                self.expect(T::Keyword(K::Class))?;
            }
            place.is_pack = self.eat(T::Ellipsis);
            let name = self.at(T::Identifier).then(|| self.advance());
            pos = name.map_or(pos, |name| name.pos);
            (kind, name.map(|name| name.symbol))
        } else {
            let specifiers = self.required_specifiers(Allowed::Types, "a template parameter")?;
            let declarator = self.cxx_declarator(Naming::Either, false, false)?;
            (place.is_pack, pos) = (declarator.is_pack, declarator.base.pos);
            let ty = self.sema.type_of_declarator(specifiers, &declarator.base, Context::Parameter);
            written.declared = Some(self.record_type_name(ty, specifiers, declarator.base.derivations));
            (TemplateParameterKind::Value(ty), declarator.base.name)
        };
        // Here `T()` is a value, and not the function type that it is in a list of arguments.
        let value = |p: &mut Self| {
            p.braces_or(Self::conditional_expression)
                .map(|value| (p.sema.expr_argument(value), ArgumentKind::Expr(value)))
        };
        let read = match kind {
            TemplateParameterKind::Value(_) => value,
            TemplateParameterKind::Type if self.sema.has(Feature::Cxx20) => Self::type_argument,
            _ => Self::template_argument,
        };
        let default = self.eat(T::Equal).then(|| read(self)).transpose()?;
        written.default = default.map(|(_, kind)| WrittenArgument { kind, is_expansion: false });
        let default = default.map(|(argument, _)| argument);
        let id = self.sema.declare_template_parameter(TemplateParameter {
            name,
            pos,
            place,
            kind,
            default,
            constraint,
            clause: None,
        });
        if self.cxx.records {
            self.sema.unit.written.template_parameters.insert(id, written);
        }
        Ok(id)
    }
}
