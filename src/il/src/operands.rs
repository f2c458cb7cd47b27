//! The children of expressions and statements, for walks that treat most kinds alike.

use crate::*;

/// A statement or an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Expr(ExprId),
    Stmt(StmtId),
}

impl Unit {
    /// Visits, in source order, the children that running `code` may run. The bounds of arrays are not
    /// among them, nor the initialisers of static objects.
    pub fn for_each_evaluated_child(&self, code: Code, visit: &mut dyn FnMut(Code)) {
        match code {
            Code::Expr(expr) => self.evaluated_operands(expr, visit),
            Code::Stmt(stmt) => self.evaluated_parts(stmt, visit),
        }
    }

    /// The variables of a declaration, in order.
    pub fn declared_variables(&self, id: DeclarationId) -> impl Iterator<Item = VariableId> {
        let (written, made): (&[DeclId], &[VariableId]) = match self[id].kind {
            DeclarationKind::Simple { declarators, .. } => (&self[declarators], &[]),
            DeclarationKind::Variables(variables) => (&[], &self[variables]),
            _ => (&[], &[]),
        };
        let variable =
            |&decl: &DeclId| if let Entity::Variable(id) = self[decl].entity { Some(id) } else { None };
        written.iter().filter_map(variable).chain(made.iter().copied())
    }

    /// For the outermost `ArrayLoop` of a copy: the array, and the `SHARED` node that stands for it in the loop.
    pub fn copied_array(&self, array_loop: ExprId) -> Option<(ExprId, ExprId)> {
        let mut pending = vec![array_loop];
        while let Some(expr) = pending.pop() {
            if let ExprKind::Convert { conversion: Conversion::Rebind, operand } = self[expr].kind
                && self[expr].flags.contains(ExprFlags::SHARED)
            {
                let rank = |it: ExprId| {
                    std::iter::successors(Some(self[it].ty), |&ty| self.types.element(ty)).count()
                };
                return (rank(array_loop) == rank(expr)).then_some((operand, expr));
            }
            let first = pending.len();
            self.evaluated_operands(expr, &mut |child| {
                if let Code::Expr(operand) = child {
                    pending.push(operand)
                }
            });
            pending[first..].reverse();
        }
        None
    }

    fn automatic_initializer(&self, variable: VariableId) -> Option<ExprId> {
        self[variable].init.filter(|_| self[variable].duration == Duration::Automatic)
    }

    fn evaluated_operands(&self, expr: ExprId, visit: &mut dyn FnMut(Code)) {
        use ExprKind::*;
        let mut operands = |list: &[ExprId]| list.iter().for_each(|&operand| visit(Code::Expr(operand)));
        match self[expr].kind {
            Imaginary(only)
            | Paren(only)
            | Convert { operand: only, .. }
            | Cast { operand: only, .. }
            | Unary { operand: only, .. }
            | Step { target: only, .. }
            | Member { base: only, .. }
            | Generic { chosen: only, .. }
            | Choose { first: only, chose_first: true, .. }
            | Choose { second: only, chose_first: false, .. }
            | Answered { meaning: only, .. }
            | VaArg { list: only, .. }
            | Materialize { value: only, .. }
            | NamedCast { operand: only, .. }
            | ArrayLoop { each: only, .. }
            | Lambda { init: only }
            | Throw(Some(only))
            | Typeid { operand: Some(only), .. }
            | ConvertVector { operand: only, .. } => operands(&[only]),
            Binary { left, right, .. }
            | Index { left, right }
            | Assign { target: left, value: right }
            | CompoundAssign { target: left, value: right, .. }
            | MemberPointerAccess { object: left, pointer: right }
            | OrElse { first: left, otherwise: right } => operands(&[left, right]),
            Conditional { condition, then, otherwise } => operands(&[condition, then, otherwise]),
            MemberCall { arguments, .. } | Construct { arguments, .. } => operands(&self[arguments]),
            DefaultMemberInit(field) => operands(self[field].init.as_slice()),
            New(id) => {
                let new = self[id];
                [new.count.as_slice(), &self[new.placement], new.init.as_slice(), new.filler.as_slice()]
                    .into_iter()
                    .for_each(operands);
            }
            Delete(id) => operands(&[self[id].pointer]),
            Await(id) => operands(&[self[id].awaiter, self[id].ready, self[id].suspend, self[id].resume]),
            Call { callee, arguments } | MemberPointerCall { pointer: callee, arguments } => {
                operands(&[callee]);
                operands(&self[arguments]);
            }
            Measure { what: crate::Measure::Size, operand: Operand::Expr(operand) }
                if self.types.is_variable_length(self[operand].ty) =>
            {
                operands(&[operand]);
            }
            Offsetof { path, .. } => {
                for step in &self[path] {
                    if let Designator::Index(index) = *step {
                        operands(&[index]);
                    }
                }
            }
            CompoundLiteral { variable, .. } => operands(self.automatic_initializer(variable).as_slice()),
            Aggregate(id) => {
                operands(&self[self[id].bases]);
                operands(self[id].base.as_slice());
                self[self[id].elements].iter().for_each(|element| operands(&[element.value]));
            }
            Statements(block) => visit(Code::Stmt(block)),
            Error | Integer { .. } | BigInteger { .. } | Character { .. } | Float { .. } | String(_) => {}
            FunctionName { .. } | NullPtr | Variable(_) | Function(_) | Enumerator(_) | LabelAddress(_) => {}
            Measure { .. } | TypesCompatible { .. } | HasAttribute { .. } | Braces(_) | Zero => {}
            This | MemberAddress(_) | InheritedConstruct(_) | LoopIndex(_) | Throw(None) | Caught => {}
            Awaiter | Typeid { .. } | Query { .. } | Pattern(_) | Unresolved(_) => {}
        }
    }

    fn evaluated_parts(&self, stmt: StmtId, visit: &mut dyn FnMut(Code)) {
        use StmtKind::*;
        let mut parts = |list: &[Option<Code>]| list.iter().flatten().for_each(|&part| visit(part));
        let (expr, sub) = (|id| Some(Code::Expr(id)), |id| Some(Code::Stmt(id)));
        match self[stmt].kind {
            Expr(only) | ComputedGoto(only) | Return(Some(only)) => parts(&[expr(only)]),
            Declaration(id) => {
                for variable in self.declared_variables(id) {
                    parts(&[self.automatic_initializer(variable).and_then(expr)]);
                }
            }
            Block { items, .. } => self[items].iter().for_each(|&item| parts(&[sub(item)])),
            If { condition, then, otherwise } => {
                parts(&[expr(condition), sub(then), otherwise.and_then(sub)])
            }
            While { condition: head, body } | Switch { value: head, body, .. } => {
                parts(&[expr(head), sub(body)]);
            }
            DoWhile { body, condition } => parts(&[sub(body), expr(condition)]),
            For { init, condition, step, body } => {
                parts(&[init.and_then(sub), condition.and_then(expr), step.and_then(expr), sub(body)]);
            }
            Case { body, .. } | Label { body, .. } => parts(&[body.and_then(sub)]),
            Attributed { body, .. } | RangeFor { meaning: body } => parts(&[sub(body)]),
            Headed { init, declared, statement } => {
                parts(&[init.and_then(sub), declared.and_then(sub), sub(statement)])
            }
            Try { body, handlers, .. } => {
                parts(&[sub(body)]);
                self[handlers].iter().for_each(|handler| parts(&[sub(handler.body)]));
            }
            CoReturn { effect, call, .. } => parts(&[effect.and_then(expr), call.and_then(expr)]),
            RangeForPattern { .. } | ConstantIf { .. } => {}
            Asm(id) => {
                let operands = self[self[id].outputs].iter().chain(&self[self[id].inputs]);
                operands.for_each(|operand| parts(&[expr(operand.value)]));
            }
            Error | Empty | LocalLabels(_) | Goto(_) | Break | Continue | Return(None) => {}
        }
    }
}
