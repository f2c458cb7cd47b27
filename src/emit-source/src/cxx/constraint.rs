//! Concepts, requires-clauses and requires-expressions.

use portico_il::*;

use super::parentheses::Place;
use crate::Printer;
use crate::precedence::Precedence;

impl Printer<'_> {
    pub(super) fn concept_definition(&mut self, decl: DeclId) {
        let Decl { name, attributes, value, .. } = self.unit[decl];
        self.ended("concept", |p| {
            name.into_iter().for_each(|name| p.out.symbol(name));
            p.attributes(attributes);
            p.out.put_spaced("=");
            value.into_iter().for_each(|value| p.placed_expr(value, Place::at(Precedence::Or)));
        });
    }

    pub(crate) fn requires_clause(&mut self, clause: Option<ExprId>) {
        let Some(clause) = clause else { return };
        self.out.put_spaced("requires");
        match self.unit.written_form(clause) {
            Some(written) => self.clause_part(written),
            None => self.refuse_unrecorded(self.unit[clause].pos),
        }
        self.out.space();
    }

    /// The operands are primary expressions, so their parentheses all stay.
    fn clause_part(&mut self, id: WrittenExprId) {
        let WrittenExpr { syntax, operands, pos, .. } = self.unit[id];
        self.nested(|p| match (syntax, &p.unit[operands]) {
            (Syntax::Operation(Form::Binary(op, _)), &[left, right]) => {
                p.clause_part(left);
                p.binary_operator(op, pos);
                p.clause_part(right);
            }
            (Syntax::Operation(Form::Paren), &[inner]) => p.parenthesized(|p| p.whole(inner)),
            _ => p.whole(id),
        });
    }

    pub(super) fn requires_expression(
        &mut self,
        parameters: Option<portico_base::List<DeclId>>,
        requirements: &[WrittenExprId],
    ) {
        self.keyword("requires");
        if let Some(parameters) = parameters {
            self.parenthesized(|p| p.separated(&p.unit[parameters], |p, &decl| p.lone_declaration(decl)));
        }
        self.out.put_spaced("{");
        for &requirement in requirements {
            self.requirement(requirement);
            self.out.put_tight(";");
            self.out.space();
        }
        self.out.put("}");
    }

    fn requirement(&mut self, id: WrittenExprId) {
        let WrittenExpr { syntax, operands, pos, .. } = self.unit[id];
        self.out.follow(pos);
        match (syntax, &self.unit[operands]) {
            (Syntax::Typed(_, ty), _) => self.type_name(ty),
            (Syntax::CompoundRequirement { is_noexcept, constraint }, &[operand]) => {
                self.enclosed("{", "}", |p| p.whole(operand));
                if is_noexcept {
                    self.out.put_spaced("noexcept");
                }
                if !constraint.is_empty() {
                    self.out.put_spaced("->");
                    self.name(constraint);
                }
            }
            (Syntax::Operation(Form::Requirement(Requirement::Nested)), &[constraint]) => {
                self.keyword("requires");
                self.written_expr(constraint, Place::at(Precedence::Or));
            }
            // Without its parentheses, a requires-expression would start a nested requirement.
            (_, &[operand]) if matches!(self.unit[operand].syntax, Syntax::Operation(Form::Paren)) => {
                self.clause_part(operand)
            }
            (_, &[operand]) => self.whole(operand),
            _ => self.refuse_unrecorded(pos),
        }
    }
}
