//! Statements (C23 6.8).

mod asm;
mod jumps;
mod switch;

pub use asm::AsmParts;

use crate::expr::Purpose;
use crate::prelude::*;

/// The function whose body is being read.
pub(crate) struct OpenFunction {
    pub id: FunctionId,
    pub decl: DeclId,
    pub parameters: List<DeclId>,
    /// Its type before the definition.
    pub earlier: Option<Signature>,
    pub name_string: Option<(StringId, TypeId)>,
    pub result: TypeId,
    /// The parameters of a C++ function.
    pub variables: List<VariableId>,
    /// Once there is a `return`: the variable that all of them return, if they do.
    pub returned: Option<Option<VariableId>>,
    /// Inside a branch that `if constexpr` discards.
    pub is_discarded: bool,
    /// In GNU C: the function that it is nested in, and those that it declares.
    pub outer: Option<Box<OpenFunction>>,
    pub nested: Vec<FunctionId>,
    pub is_in_handler: bool,
    pub first_return: Option<Pos>,
    pub coroutine: Option<crate::cxx::OpenCoroutine>,
    loop_depth: u32,
    switches: Vec<switch::OpenSwitch>,
    jumps: jumps::Jumps,
}

impl OpenFunction {
    pub fn new(
        id: FunctionId,
        decl: DeclId,
        result: TypeId,
        parameters: List<DeclId>,
        earlier: Option<Signature>,
    ) -> Self {
        Self {
            id,
            decl,
            parameters,
            earlier,
            name_string: None,
            variables: List::EMPTY,
            returned: None,
            is_discarded: false,
            is_in_handler: false,
            first_return: None,
            coroutine: None,
            result,
            outer: None,
            nested: Vec::new(),
            loop_depth: 0,
            switches: Vec::new(),
            jumps: jumps::Jumps::default(),
        }
    }
}

impl Sema {
    #[inline]
    pub fn statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.unit.stmts.push(Stmt { kind, span })
    }

    pub fn is_in_function(&self) -> bool {
        self.function.is_some()
    }

    pub fn enter_block(&mut self) {
        self.scopes.push(ScopeKind::Block);
        if self.is_cxx() {
            self.push_scope(ScopeKind::Block);
        }
    }

    pub fn leave_block(&mut self) -> Option<ScopeId> {
        let mut scope = self.scopes.pop();
        if self.is_cxx() {
            scope = Some(self.pop_scope());
        }
        if let Some(function) = &mut self.function {
            function.jumps.leave_scope(self.scopes.depth());
        }
        scope
    }

    pub fn block(&mut self, items: &[StmtId], scope: Option<ScopeId>, span: Span) -> StmtId {
        let items = self.unit.stmt_lists.add(items.iter().copied());
        self.statement(StmtKind::Block { items, scope }, span)
    }

    /// Whether `({` may stand here; if so its block is open.
    pub fn enter_statement_expression(&mut self, pos: Pos) -> bool {
        if self.function.is_none() {
            self.report(d::STATEMENTS_OUTSIDE_FUNCTION, pos, &[]);
            return false;
        }
        self.extension(pos, "statement expressions");
        self.enter_block();
        self.guard_statement_expression(pos);
        true
    }

    pub fn statement_expression(&mut self, block: StmtId, span: Span) -> ExprId {
        if self.is_cxx() {
            if self.is_templated() {
                return self.build(Form::Statements(block), &[], span);
            }
            self.keep_last_value(block);
        }
        let last = match self.unit[block].kind {
            StmtKind::Block { items, .. } => self.unit[items].last().map(|&last| self.unit[last].kind),
            _ => None,
        };
        let ty = match last {
            Some(StmtKind::Expr(value)) => self.unit[value].ty,
            Some(StmtKind::Error) => TypeId::ERROR,
            _ => TypeId::VOID,
        };
        self.rvalue(ExprKind::Statements(block), ty, span.first, span.last)
    }

    /// Takes back the discarding of the last statement of a statement expression.
    fn keep_last_value(&mut self, block: StmtId) {
        let StmtKind::Block { items, .. } = self.unit[block].kind else { return };
        let Some(&last) = self.unit[items].last() else { return };
        if let StmtKind::Expr(discarded) = self.unit[last].kind
            && let ExprKind::Convert { conversion: Conversion::ToVoid, mut operand } =
                self.unit[discarded].kind
        {
            if let ExprKind::Materialize { value, .. } = self.unit[operand].kind {
                operand = value;
            }
            self.unit[last].kind = StmtKind::Expr(self.value(operand));
        }
    }

    pub fn enter_loop_body(&mut self) {
        if let Some(function) = &mut self.function {
            function.loop_depth += 1;
        }
    }

    pub fn leave_loop_body(&mut self) {
        if let Some(function) = &mut self.function {
            function.loop_depth -= 1;
        }
    }

    pub fn break_statement(&mut self, span: Span) -> StmtId {
        if self
            .function
            .as_ref()
            .is_none_or(|function| function.loop_depth == 0 && function.switches.is_empty())
        {
            self.report(d::BREAK_OUTSIDE, span.first, &[]);
        }
        self.statement(StmtKind::Break, span)
    }

    pub fn continue_statement(&mut self, span: Span) -> StmtId {
        if self.function.as_ref().is_none_or(|function| function.loop_depth == 0) {
            self.report(d::CONTINUE_OUTSIDE, span.first, &[]);
        }
        self.statement(StmtKind::Continue, span)
    }

    pub fn return_statement(&mut self, value: Option<ExprId>, span: Span) -> StmtId {
        if self.is_cxx() {
            return self.cxx_return(value, span);
        }
        let result = self.function.as_ref().map_or(TypeId::ERROR, |function| function.result);
        let value = match (value, self.kind(result)) {
            (None, TypeKind::Void | TypeKind::Error) => None,
            (None, _) => {
                if self.has(Feature::C99) {
                    self.report_outdated(d::RETURN_WITHOUT_VALUE, span.first, &[&result]);
                }
                None
            }
            (Some(value), TypeKind::Error) => Some(value),
            (Some(value), TypeKind::Void) => {
                let value = self.value(value);
                if matches!(self.unit.kind_of(value), TypeKind::Void | TypeKind::Error) {
                    self.extension(
                        span.first,
                        "'return' with an expression in a function that returns 'void'",
                    );
                    Some(value)
                } else {
                    self.report_outdated(d::RETURN_WITH_VALUE, span.first, &[]);
                    Some(self.convert(Conversion::ToVoid, value, TypeId::VOID))
                }
            }
            (Some(value), _) => Some(self.assign_to(value, result, Purpose::Return)),
        };
        self.statement(StmtKind::Return(value), span)
    }

    pub fn computed_goto(&mut self, target: ExprId, span: Span) -> StmtId {
        self.extension(span.first, "'goto *'");
        if self.is_templated() {
            return self.statement(StmtKind::ComputedGoto(target), span);
        }
        let mut target = self.value(target);
        let ty = self.unit.types.pointer(TypeId::VOID.with(Qualifiers::CONST));
        if self.is_null_pointer_constant(target) {
            target = self.assign_to(target, ty, Purpose::Assignment);
        } else if !self.unit.kind_of(target).is_pointer() && !self.is_error(target) {
            self.report(d::COMPUTED_GOTO_TYPE, span.first, &[]);
        }
        self.statement(StmtKind::ComputedGoto(target), span)
    }
}
