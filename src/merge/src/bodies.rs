//! Whether two definitions of an inline function or variable say the same ([basic.def.odr]).

use portico_base::stored::Encoder;
use portico_base::{Pos, Stored, Symbol};
use portico_il::*;
use rustc_hash::FxHashSet;

/// A node without what it refers to.
fn outline(mut node: impl Stored, output: &mut Encoder) {
    node.links(&mut |link| link.index = 0);
    node.encode(output);
}

#[derive(PartialEq)]
struct Essence {
    outline: Vec<u8>,
    name: Option<Symbol>,
    values: Vec<i128>,
}

fn essence(unit: &Unit, code: Code) -> Essence {
    let (mut output, mut name, mut values) = (Encoder::default(), None, Vec::new());
    match code {
        Code::Stmt(id) => {
            outline(unit[id].kind, &mut output);
            match unit[id].kind {
                StmtKind::Case { case, .. } => outline(unit[case], &mut output),
                StmtKind::Goto(label) | StmtKind::Label { label, .. } => name = Some(unit[label].name),
                _ => {}
            }
        }
        Code::Expr(id) => {
            let Expr { kind, ty, pos, .. } = unit[id];
            outline(kind, &mut output);
            // `__FILE__` depends on how a header was reached, so neither it nor its length counts.
            if !unit.types.kind(ty).is_array() {
                outline(unit.types.kind(unit.types.canonical(ty)), &mut output);
            }
            match kind {
                ExprKind::String(string) if !pos.is_in_macro() => {
                    values.extend(unit.string_units(string).map(i128::from))
                }
                ExprKind::Float { bits, .. } => values.push(unit[bits] as i128),
                ExprKind::BigInteger { spelling, .. } => name = Some(spelling),
                ExprKind::Enumerator(id) => values.push(unit[id].value),
                ExprKind::Variable(id) => name = unit[id].name,
                ExprKind::Function(id) | ExprKind::MemberCall { function: id, .. } => {
                    name = Some(unit[id].name)
                }
                ExprKind::Member { field, .. } => values.push(unit[field].index.into()),
                _ => {}
            }
        }
    }
    Essence { outline: output.bytes, name, values }
}

fn children(unit: &Unit, code: Code) -> Vec<Code> {
    let mut children = Vec::new();
    unit.for_each_evaluated_child(code, &mut |child| children.push(child));
    // Each unit has its own copy of a constant with internal linkage, but the values must be the same.
    if let Code::Expr(id) = code
        && let ExprKind::Variable(variable) = unit[id].kind
        && unit[variable].linkage == Linkage::Internal
        && unit.types.qualifiers(unit[variable].ty).contains(Qualifiers::CONST)
        && unit.types.kind(unit[variable].ty).is_arithmetic()
    {
        children.extend(unit[variable].init.map(Code::Expr));
    }
    children
}

fn definition(unit: &Unit, entity: Entity) -> Vec<Code> {
    match entity {
        Entity::Function(id) => {
            let initializers = unit[id].method.iter().flat_map(|method| &unit[method.initializers]);
            let body = unit[id].body.map(|body| Code::Stmt(body.block));
            initializers
                .map(|init| init.value)
                .chain(unit.coroutine_exprs(id))
                .map(Code::Expr)
                .chain(body)
                .collect()
        }
        Entity::Variable(id) => unit[id].init.map(Code::Expr).into_iter().collect(),
        _ => Vec::new(),
    }
}

/// The first place in each where the two differ. One that is not defined differs from none.
pub fn difference(unit: &Unit, pair: [Entity; 2]) -> Option<[Pos; 2]> {
    let [first, second] = pair.map(|entity| definition(unit, entity));
    if first.is_empty() || second.is_empty() {
        return None;
    }
    let place = |code| match code {
        Code::Expr(id) => unit[id].pos,
        Code::Stmt(id) => unit[id].span.first,
    };
    let (mut pending, mut seen) =
        (vec![([first, second], pair.map(|it| unit.name_and_pos(it).1))], FxHashSet::default());
    while let Some(([first, second], whole)) = pending.pop() {
        if first.len() != second.len() {
            return Some(whole);
        }
        for both in first.into_iter().zip(second).map(<[_; 2]>::from).rev() {
            if essence(unit, both[0]) != essence(unit, both[1]) {
                return Some(both.map(place));
            } else if !matches!(both, [Code::Expr(first), Code::Expr(second)] if !seen.insert((first, second)))
            {
                pending.push((both.map(|code| children(unit, code)), both.map(place)));
            }
        }
    }
    None
}
