//! What is done with the object or function that each expression designates.

use portico_base::Id;
use portico_il::*;

use crate::Code;

/// By expression. An operand is made before what holds it, so one pass from the end carries a code inwards.
pub fn usages(unit: &Unit) -> Vec<Code> {
    let mut codes = vec![Code::Other; unit.exprs.len()];
    let is_reference = |ty| unit.types.kind(ty).is_reference();
    let variables =
        unit.variables.as_slice().iter().filter(|it| is_reference(it.ty)).filter_map(|it| it.init);
    let members = unit.member_inits.as_slice().iter().map(|it| it.value);
    let elements = unit.elements.as_slice().iter().map(|it| it.value);
    let results = unit
        .stmts
        .as_slice()
        .iter()
        .filter_map(|it| if let StmtKind::Return(value) = it.kind { value } else { None });
    for bound in variables.chain(members).chain(elements).chain(results) {
        codes[bound.index()] =
            if unit[bound].category == Category::Rvalue { Code::Use } else { Code::Address };
    }
    for output in unit.asms.as_slice().iter().flat_map(|asm| &unit[asm.outputs]) {
        let is_read = unit.narrow_string(output.constraint).is_some_and(|text| text.contains(&b'+'));
        codes[output.value.index()] = if is_read { Code::Change } else { Code::Modification };
    }
    for (id, expr) in unit.exprs.iter().rev() {
        let own = codes[id.index()];
        pass_on(unit, expr, own, &mut |operand, code| {
            codes[operand.index()] = code.min(codes[operand.index()])
        });
        if matches!(
            expr.kind,
            ExprKind::MemberCall { .. } | ExprKind::Construct { .. } | ExprKind::Enumerator(_)
        ) {
            codes[id.index()] = Code::Use;
        } else if matches!(expr.kind, ExprKind::MemberAddress(_)) {
            codes[id.index()] = Code::Address;
        } else if expr.category == Category::Rvalue && matches!(expr.kind, ExprKind::Member { .. }) {
            codes[id.index()] = Code::Use;
        }
    }
    codes
}

fn pass_on(unit: &Unit, expr: &Expr, own: Code, set: &mut dyn FnMut(ExprId, Code)) {
    use Conversion::*;
    use ExprKind::*;
    let bind = |arguments: &[ExprId], set: &mut dyn FnMut(ExprId, Code)| {
        let glvalues = arguments.iter().filter(|&&it| unit[it].category != Category::Rvalue);
        glvalues.for_each(|&argument| set(argument, Code::Address));
    };
    match expr.kind {
        Convert { conversion: Load, operand } => set(operand, Code::Use),
        // A subscript or a call has said already what becomes of the array or function.
        Convert { conversion: ArrayToPointer | FunctionToPointer, operand } => {
            set(operand, if own == Code::Other { Code::Address } else { own });
        }
        Convert { operand, .. } | NamedCast { operand, .. } | Paren(operand) => set(operand, own),
        Member { base, is_arrow: false, .. } => set(base, own),
        Generic { chosen, .. } => set(chosen, own),
        Choose { first, second, chose_first, .. } => set(if chose_first { first } else { second }, own),
        Conditional { then, otherwise, .. } if expr.category != Category::Rvalue => {
            [then, otherwise].into_iter().for_each(|branch| set(branch, own));
        }
        Binary { op: BinaryOp::Comma, right, .. } if expr.category != Category::Rvalue => set(right, own),
        Index { left, right } => [left, right].into_iter().for_each(|operand| set(operand, own)),
        Unary { op: UnaryOp::AddressOf, operand } => set(operand, Code::Address),
        Unary { op: UnaryOp::Real | UnaryOp::Imag, operand } => set(operand, own),
        Assign { target, .. } => set(target, Code::Modification),
        CompoundAssign { target, .. } | Step { target, .. } => set(target, Code::Change),
        Call { callee, arguments } => {
            set(callee, Code::Use);
            bind(&unit[arguments], set);
        }
        MemberCall { function, arguments } => {
            bind(&unit[arguments], set);
            let code = match unit.function_kind(function) {
                FunctionKind::Operator(Operator::Assign(None)) => Code::Modification,
                FunctionKind::Operator(Operator::Assign(_) | Operator::Step { .. }) => Code::Change,
                _ => Code::Address,
            };
            unit[arguments].iter().take(1).for_each(|&object| set(object, code));
        }
        Construct { arguments, .. } | MemberPointerCall { arguments, .. } => bind(&unit[arguments], set),
        _ => {}
    }
}
