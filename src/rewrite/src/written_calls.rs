//! The calls by name of a unit, in one form for C and C++.

use portico_base::{Feature, Pos, Symbol};
use portico_emit_source::Precedence as P;
use portico_il::*;
use portico_patch::first_token;
use rustc_hash::FxHashMap;

pub struct WrittenCall {
    pub name: Symbol,
    pub pos: Pos,
    /// The first token of the name with its qualifier.
    pub name_start: Pos,
    pub is_qualified: bool,
    /// With its first token, and whether `->` follows it.
    pub object: Option<(Argument, Pos, bool)>,
    pub arguments: Vec<Argument>,
    /// What the place of the call needs.
    pub needed: P,
}

#[derive(Clone, Copy)]
pub struct Argument {
    pub precedence: P,
    pub has_effects: bool,
}

pub fn written_calls(unit: &Unit, is_wanted: &dyn Fn(Symbol) -> bool) -> Vec<WrittenCall> {
    if unit.compilation.dialect.has(Feature::Cxx) { in_cxx(unit, is_wanted) } else { in_c(unit, is_wanted) }
}

/// That of a form, and what its first operand and its others need.
fn precedences(form: Form) -> [P; 3] {
    match form {
        Form::Binary(op, _) => {
            let (own, right) = P::of_binary(op);
            [own, own, right]
        }
        Form::Assign(..) => [P::Assignment, P::Cast, P::Assignment],
        Form::Throw | Form::Await { is_yield: true, .. } => [P::Assignment; 3],
        Form::Await { .. } => [P::Cast; 3],
        Form::Conditional => [P::Conditional, P::Or, P::Conditional],
        Form::MemberPointer { .. } => [P::MemberPointer, P::MemberPointer, P::Cast],
        Form::Unary(_) | Form::Step { is_postfix: false, .. } | Form::Delete { .. } | Form::Fold { .. } => {
            [P::Cast; 3]
        }
        Form::Cast { style: CastStyle::C, .. } => [P::Cast; 3],
        Form::Measure(..) | Form::New { .. } => [P::Unary; 3],
        Form::Step { .. } | Form::Index | Form::Call | Form::Member { .. } => {
            [P::Postfix, P::Postfix, P::Assignment]
        }
        _ => [P::Postfix, P::Assignment, P::Assignment],
    }
}

fn in_cxx(unit: &Unit, is_wanted: &dyn Fn(Symbol) -> bool) -> Vec<WrittenCall> {
    let of = |written: &WrittenExpr| match written.syntax {
        Syntax::Operation(form) | Syntax::Typed(form, _) => precedences(form),
        Syntax::Member { .. } => [P::Postfix; 3],
        Syntax::New { .. } | Syntax::Extension => [P::Cast; 3],
        _ => precedences(Form::Paren),
    };
    let mut needs = FxHashMap::default();
    for written in unit.written_exprs.as_slice() {
        needs.extend(
            unit[written.operands].iter().enumerate().map(|(index, &id)| (id, of(written)[1 + index.min(1)])),
        );
    }
    let argument =
        |id: WrittenExprId| Argument { precedence: of(&unit[id])[0], has_effects: has_effects(unit, id) };
    let call = |(id, written): (WrittenExprId, &WrittenExpr)| {
        let (Syntax::Operation(Form::Call), [callee, arguments @ ..]) =
            (written.syntax, &unit[written.operands])
        else {
            return None;
        };
        let mut callee = unit[*callee];
        while let Syntax::Operation(Form::Paren) = callee.syntax {
            callee = unit[*unit[callee.operands].first()?];
        }
        let (parts, object) = match callee.syntax {
            Syntax::Name(name) => (&unit[name], None),
            Syntax::Member { name, is_arrow } => {
                (&unit[name], Some((*unit[callee.operands].first()?, is_arrow)))
            }
            _ => return None,
        };
        let &NamePart { kind: NamePartKind::Identifier(name), pos, .. } = parts.last()? else { return None };
        is_wanted(name).then(|| WrittenCall {
            name,
            pos,
            name_start: parts[0].pos,
            is_qualified: parts.len() > 1,
            object: object.map(|(object, is_arrow)| (argument(object), first_token(unit, object), is_arrow)),
            arguments: arguments.iter().copied().map(argument).collect(),
            needed: needs.get(&id).copied().unwrap_or(P::Assignment),
        })
    };
    unit.written_exprs.iter().filter_map(call).collect()
}

/// In a template, any call or assignment may have some.
fn has_effects(unit: &Unit, id: WrittenExprId) -> bool {
    let mut pending = vec![id];
    while let Some(written) = pending.pop().map(|id| unit[id]) {
        match unit.checked(written.meaning).filter(|&it| !matches!(unit[it].kind, ExprKind::Unresolved(_))) {
            Some(checked) if portico_eval::has_side_effects(unit, checked) => return true,
            Some(_) => {}
            None => match written.syntax {
                Syntax::Operation(Form::Call | Form::Assign(..) | Form::Step { .. }) | Syntax::New { .. } => {
                    return true;
                }
                _ => pending.extend(&unit[written.operands]),
            },
        }
    }
    false
}

/// The form of an expression of C, and its operands if they may need parentheses.
fn form_in_c(unit: &Unit, expr: ExprId) -> (Form, Vec<ExprId>) {
    use portico_base::List;
    match unit[expr].kind {
        ExprKind::Binary { op, left, right } => (Form::Binary(op, List::EMPTY), vec![left, right]),
        ExprKind::Assign { target, value } | ExprKind::CompoundAssign { target, value, .. } => {
            (Form::Assign(None, List::EMPTY), vec![target, value])
        }
        ExprKind::Conditional { condition: first, otherwise, .. } | ExprKind::OrElse { first, otherwise } => {
            (Form::Conditional, vec![first, otherwise])
        }
        ExprKind::Unary { op, operand } => (Form::Unary(op), vec![operand]),
        ExprKind::Cast { operand, .. } => {
            (Form::Cast { style: CastStyle::C, ty: unit[expr].ty }, vec![operand])
        }
        ExprKind::Step { target, is_increment, is_postfix } => {
            (Form::Step { is_increment, is_postfix }, vec![target])
        }
        ExprKind::Measure { what, operand: Operand::Expr(operand) } => {
            (Form::Measure(what, None), vec![operand])
        }
        ExprKind::Measure { what, .. } => (Form::Measure(what, None), Vec::new()),
        ExprKind::Index { left: first, .. }
        | ExprKind::Call { callee: first, .. }
        | ExprKind::Member { base: first, .. } => (Form::Index, vec![first]),
        _ => (Form::Paren, Vec::new()),
    }
}

fn in_c(unit: &Unit, is_wanted: &dyn Fn(Symbol) -> bool) -> Vec<WrittenCall> {
    let unconverted = |mut expr: ExprId| {
        while let ExprKind::Convert { operand, .. } | ExprKind::Answered { call: operand, .. } =
            unit[expr].kind
        {
            expr = operand;
        }
        expr
    };
    let mut needs = FxHashMap::default();
    for (form, operands) in unit.exprs.ids().map(|id| form_in_c(unit, id)) {
        let calls = operands
            .into_iter()
            .map(unconverted)
            .enumerate()
            .filter(|it| matches!(unit[it.1].kind, ExprKind::Call { .. }));
        needs.extend(calls.map(|(index, call)| (call, precedences(form)[1 + index])));
    }
    let argument = |&expr: &ExprId| Argument {
        precedence: precedences(form_in_c(unit, unconverted(expr)).0)[0],
        has_effects: portico_eval::has_side_effects(unit, expr),
    };
    let call = |(id, expr): (ExprId, &Expr)| {
        let ExprKind::Call { callee, arguments } = expr.kind else { return None };
        let Expr { kind, pos, .. } = unit[unit.as_written(callee)];
        let name = match kind {
            ExprKind::Function(id) => unit[id].name,
            ExprKind::Variable(id) => unit[id].name?,
            ExprKind::Member { field, .. } => unit[field].name?,
            _ => return None,
        };
        is_wanted(name).then(|| WrittenCall {
            name,
            pos,
            name_start: pos,
            is_qualified: false,
            object: None,
            arguments: unit[arguments].iter().map(argument).collect(),
            needed: needs.get(&id).copied().unwrap_or(P::Assignment),
        })
    };
    unit.exprs.iter().filter_map(call).collect()
}
