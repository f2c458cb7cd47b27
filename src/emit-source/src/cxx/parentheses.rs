//! Which written parentheses C++ needs. Besides grouping, they change lookup and `decltype`, and keep an
//! expression from being read as a type or a declaration. Those in doubt stay.

use crate::prelude::*;

/// How far the first or last operand of an expression is followed, before its parentheses simply stay.
const FARTHEST_EDGE: usize = 32;

/// Where an expression stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    floor: Precedence,
    /// A name or a member means something else here in parentheses.
    is_exact: bool,
    /// `<` and `>` may be taken for brackets.
    is_among_angles: bool,
    is_before_less: bool,
    /// Without parentheses it could be a declarator, as in `T((x));`.
    follows_type: bool,
}

impl Place {
    pub fn at(floor: Precedence) -> Self {
        Self { floor, is_exact: false, is_among_angles: false, is_before_less: false, follows_type: false }
    }

    pub fn exact(self) -> Self {
        Self { is_exact: true, ..self }
    }

    pub fn among_angles(self) -> Self {
        Self { is_among_angles: true, ..self }
    }

    pub(super) fn before_less(self, is_before_less: bool) -> Self {
        Self { is_before_less, ..self }
    }

    pub(super) fn after_type(self) -> Self {
        Self { follows_type: true, ..self }
    }

    /// Of an operand that more of its expression follows.
    pub(super) fn operand(self, floor: Precedence) -> Self {
        self.last_operand(floor).before_less(false)
    }

    pub(super) fn last_operand(self, floor: Precedence) -> Self {
        Self { floor, is_exact: false, follows_type: false, ..self }
    }

    /// Of an item in a list that stands here.
    pub(super) fn item(self) -> Self {
        Self { is_exact: self.is_exact, follows_type: self.follows_type, ..Self::at(Precedence::Assignment) }
    }
}

impl Printer<'_> {
    fn written_precedence(&self, expr: WrittenExpr) -> Precedence {
        match expr.syntax {
            Syntax::Operation(form) | Syntax::Typed(form, _) => match form {
                Form::Binary(op, _) => Precedence::of_binary(op).0,
                Form::Assign(..) | Form::Throw | Form::Await { is_yield: true, .. } => Precedence::Assignment,
                Form::Conditional => Precedence::Conditional,
                Form::MemberPointer { .. } => Precedence::MemberPointer,
                Form::Cast { style: CastStyle::C, .. } => Precedence::Cast,
                Form::Unary(_)
                | Form::Step { is_postfix: false, .. }
                | Form::Measure(..)
                | Form::Noexcept
                | Form::Await { .. }
                | Form::Delete { .. } => Precedence::Unary,
                _ => Precedence::Postfix,
            },
            Syntax::New { .. } | Syntax::PackSize(_) | Syntax::Extension => Precedence::Unary,
            Syntax::Plain
                if self
                    .unit
                    .checked(expr.meaning)
                    .is_some_and(|meaning| matches!(self.unit[meaning].kind, ExprKind::LabelAddress(_))) =>
            {
                Precedence::Unary
            }
            _ => Precedence::Postfix,
        }
    }

    pub(super) fn without_parentheses(&self, mut id: WrittenExprId) -> WrittenExprId {
        for _ in 0..self.unit.written_exprs.len() {
            let (Syntax::Operation(Form::Paren), &[inner]) =
                (self.unit[id].syntax, &self.unit[self.unit[id].operands])
            else {
                break;
            };
            id = inner;
        }
        id
    }

    /// The syntax that an expression starts or ends with, under any parentheses; `None` if it is too far down.
    fn edge(&self, mut id: WrittenExprId, is_start: bool) -> Option<Syntax> {
        for _ in 0..FARTHEST_EDGE {
            let expr = self.unit[self.without_parentheses(id)];
            let (starts_with_operand, ends_with_operand) = match expr.syntax {
                Syntax::Member { .. } => (true, false),
                Syntax::Extension => (true, true),
                Syntax::Operation(
                    Form::Binary(..) | Form::Assign(..) | Form::Conditional | Form::MemberPointer { .. },
                ) => (true, true),
                Syntax::Operation(Form::Call | Form::Index | Form::Step { is_postfix: true, .. }) => {
                    (true, false)
                }
                Syntax::Operation(
                    Form::Unary(_)
                    | Form::Step { .. }
                    | Form::Measure(..)
                    | Form::Await { .. }
                    | Form::Delete { .. }
                    | Form::Throw,
                )
                | Syntax::Typed(Form::Cast { style: CastStyle::C, .. }, _) => (false, true),
                _ => (false, false),
            };
            id = match self.unit[expr.operands] {
                [first, ..] if is_start && starts_with_operand => first,
                [.., last] if !is_start && ends_with_operand => last,
                _ => return Some(expr.syntax),
            };
        }
        None
    }

    /// Whether `inner`, which was written in parentheses, needs them at `place`.
    pub(super) fn needs_parentheses(&self, inner: WrittenExprId, place: Place) -> bool {
        let expr = self.unit[inner];
        let is_name = matches!(expr.syntax, Syntax::Name(_) | Syntax::Member { .. } | Syntax::Extension);
        let has_doubtful_start = matches!(
            self.edge(inner, true),
            None | Some(
                Syntax::Typed(Form::Cast { style: CastStyle::Functional, .. }, _) | Syntax::Lambda { .. }
            )
        );
        let has_doubtful_end = match self.edge(inner, false) {
            None | Some(Syntax::New { .. }) => true,
            Some(Syntax::Member { .. }) => place.is_before_less,
            Some(Syntax::Name(name)) => match self.unit[name] {
                [.., NamePart { kind: NamePartKind::Identifier(_), .. }] => {
                    place.is_before_less && name.len() > 1
                }
                _ => true,
            },
            Some(_) => false,
        };
        self.written_precedence(expr) < place.floor
            || place.is_exact && is_name
            || place.is_among_angles && !expr.operands.is_empty()
            || place.follows_type
                && !matches!(expr.syntax, Syntax::Literal(_) | Syntax::Operation(Form::Binary(..)))
            || has_doubtful_start
            || has_doubtful_end
    }
}
