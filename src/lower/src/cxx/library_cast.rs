//! Functions of `std` that only give back the address of their argument, such as `move`, `forward` and `addressof`.
//! Their calls need no code.

use portico_il::{self as il, Conversion, DeclarationKind, ExprKind, StmtKind};
use portico_lowered::FunctionFlags;

use crate::Lowerer;

/// How many such functions may stand on each other.
const DEEPEST: u32 = 3;

impl Lowerer<'_> {
    /// The body decides, not the name, so a program's own version is still called.
    pub(super) fn is_library_cast(&self, id: il::FunctionId) -> bool {
        self.gives_its_argument(id, DEEPEST)
    }

    fn gives_its_argument(&self, id: il::FunctionId, depth: u32) -> bool {
        let (unit, function) = (self.unit, &self.unit[id]);
        let (Some(body), Some(signature)) = (function.body, unit.types.function_signature(function.ty))
        else {
            return false;
        };
        let (&[parameter], Some(returned)) = (&unit[body.parameters], self.only_returned(body.block)) else {
            return false;
        };
        let details = function.properties.details();
        let object = match unit[returned].kind {
            _ if self.is_reference(signature.result) => Some(returned),
            ExprKind::Unary { op: il::UnaryOp::AddressOf, operand } => Some(operand),
            _ => self.cast_argument(returned, depth),
        };
        function.is_inline
            && !signature.form.is_variadic
            && self.is_reference(unit[parameter].ty)
            && object.is_some_and(|object| self.designates(object, parameter, depth))
            && !self.function_flags(id).contains(FunctionFlags::NO_INLINE)
            && details.call_error.or(details.call_warning).is_none()
            && unit.is_in_std(il::Entity::Function(id))
    }

    /// The operand of `return`, if the body has nothing else to run.
    fn only_returned(&self, block: il::StmtId) -> Option<il::ExprId> {
        let unit = self.unit;
        let StmtKind::Block { items, .. } = unit[block].kind else { return None };
        let is_assertion = |kind: &StmtKind| matches!(*kind, StmtKind::Declaration(id) if matches!(unit[id].kind, DeclarationKind::StaticAssert { .. }));
        let mut running = unit[items].iter().map(|&item| unit[item].kind).filter(|kind| !is_assertion(kind));
        match (running.next(), running.next()) {
            (Some(StmtKind::Return(value)), None) => value,
            _ => None,
        }
    }

    fn cast_argument(&self, expr: il::ExprId, depth: u32) -> Option<il::ExprId> {
        let ExprKind::Call { callee, arguments } = self.unit[expr].kind else { return None };
        let is_cast =
            self.gives_its_argument(self.unit.called_function(callee).filter(|_| depth > 0)?, depth - 1);
        is_cast.then(|| self.unit[arguments][0])
    }

    fn designates(&self, mut expr: il::ExprId, parameter: il::VariableId, depth: u32) -> bool {
        while self.is_glvalue(expr) {
            expr = match self.unit[expr].kind {
                ExprKind::Variable(id) => return id == parameter,
                ExprKind::Paren(operand)
                | ExprKind::NamedCast { operand, .. }
                | ExprKind::Convert { conversion: Conversion::Rebind, operand } => operand,
                _ if let Some(argument) = self.cast_argument(expr, depth) => argument,
                _ => break,
            };
        }
        false
    }
}
