//! The statements and local declarations of C++.

use portico_base::{Id, Symbol};
use portico_il::{self as il, Marks};
use portico_layout::{align_of, variable_align};
use portico_lowered::*;

use super::cleanup::{Action, Due};
use super::init::Role;
use crate::build::Steps;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    /// False if the statement is lowered as in C.
    pub(crate) fn cxx_stmt(&mut self, stmt: il::StmtId) -> bool {
        use il::StmtKind as Kind;
        let unit = self.unit;
        match unit[stmt].kind {
            Kind::Declaration(id) if let il::DeclarationKind::Variables(variables) = unit[id].kind => {
                unit[variables].iter().for_each(|&variable| self.local_variable(variable));
            }
            Kind::Return(value) => self.cxx_return(value),
            Kind::CoReturn { effect, call, .. } => self.co_return([effect, call]),
            // Its temporaries need no room in the frame unless it suspends.
            Kind::Expr(expr) if self.frame.cxx.coroutine.is_some() => self.scoped_effect(expr),
            Kind::Headed { init, declared, statement } => {
                self.in_scope(|this| this.headed(init, declared, statement))
            }
            Kind::RangeFor { meaning } => self.stmt(meaning),
            Kind::Try { body, handlers, .. } => {
                self.try_block(&unit[handlers], false, |this| this.stmt(body))
            }
            _ => return false,
        }
        true
    }

    pub(super) fn scoped(&mut self, lower: impl FnOnce(&mut Self)) -> StmtId {
        let scope = self.open_scope();
        lower(self);
        self.close_scope(scope, self.frame.location, None)
    }

    pub(super) fn in_scope(&mut self, lower: impl FnOnce(&mut Self)) {
        let block = self.scoped(lower);
        self.frame.statements.push(block);
    }

    /// The branch or body of a statement, which in C++ is a scope even without braces ([stmt.select]).
    pub(crate) fn dependent_stmt(&mut self, stmt: il::StmtId) {
        use il::StmtKind::*;
        if self.is_cxx
            && matches!(self.unit[stmt].kind, Declaration(_) | Label { .. } | Case { .. } | Attributed { .. })
        {
            self.in_scope(|this| this.stmt(stmt));
        } else {
            self.stmt(stmt);
        }
    }

    fn headed(&mut self, init: Option<il::StmtId>, declared: Option<il::StmtId>, statement: il::StmtId) {
        init.into_iter().for_each(|init| self.stmt(init));
        match (declared, self.unit[statement].kind) {
            (Some(declared), il::StmtKind::While { condition, body }) => {
                self.declaring_loop(declared, condition, None, body)
            }
            (Some(declared), il::StmtKind::For { init, condition: Some(condition), step, body }) => {
                init.into_iter().for_each(|init| self.stmt(init));
                self.declaring_loop(declared, condition, step, body);
            }
            _ => declared.into_iter().chain([statement]).for_each(|part| self.stmt(part)),
        }
    }

    /// The variable lives through the step, so the body runs in a loop of its own that goes round once.
    fn declaring_loop(
        &mut self,
        declared: il::StmtId,
        condition: il::ExprId,
        step: Option<il::ExprId>,
        body: il::StmtId,
    ) {
        let outside = self.frame.chain;
        let round = self.scoped(|this| {
            this.stmt(declared);
            let goes_on = this.lasting_temporary(this.types.bool);
            let [no, yes] = [false, true].map(|holds| this.truth(holds));
            let (stop, resume) = (this.initialize(goes_on, no), this.initialize(goes_on, yes));
            this.emit_expr(stop);
            let condition = this.test(condition);
            let frame = &mut this.frame;
            let outer = (frame.break_chain, frame.continue_chain);
            (frame.break_chain, frame.continue_chain) = (frame.chain, frame.chain);
            let body = this.substatement(body);
            (this.frame.break_chain, this.frame.continue_chain) = outer;
            let once = StmtKind::Loop {
                condition: Some(no),
                body,
                step: Some(resume),
                tests_first: false,
                must_progress: false,
            };
            let then = this.statement(once);
            this.emit(StmtKind::If { condition, then, otherwise: None });
            let goes_on = this.load(goes_on);
            let condition = this.unary(UnaryOp::Not, goes_on);
            let then = this.scoped(|this| this.leave(outside, StmtKind::Break));
            this.emit(StmtKind::If { condition, then, otherwise: None });
            if let Some(step) = step.map(|step| this.full_effect(step)) {
                this.emit_expr(step);
            }
        });
        self.emit(StmtKind::Loop {
            condition: None,
            body: round,
            step: None,
            tests_first: true,
            must_progress: false,
        });
    }

    pub(super) fn cxx_return(&mut self, value: Option<il::ExprId>) {
        let unit = self.unit;
        let function = self.frame.cxx.function;
        let ty = function
            .and_then(|id| unit.types.function_signature(unit[id].ty))
            .map_or(il::TypeId::VOID, |it| it.result);
        let mut returned = None;
        match (value, self.frame.cxx.result) {
            (None, _) => {}
            (Some(_), Some(_)) if self.is_result_built() => {}
            (Some(value), Some(result)) => {
                let object = self.dereference(result, ty);
                self.initialize_object(object, ty, value, Role::Complete);
                // Should the destructor of a local throw, the result is destroyed too ([except.ctor]).
                if let Some(built) = self.frame.cxx.result_is_built {
                    let truth = self.truth(true);
                    let note = self.initialize(built, truth);
                    self.emit_expr(note);
                }
            }
            (Some(value), None) if unit.types.kind(ty) == il::TypeKind::Void => {
                let effect = self.full_effect(value);
                self.emit_expr(effect);
            }
            (Some(value), None) => {
                let mut result = self.full_expression(value, |this| this.passed_value(ty, value));
                if let Some(waiting) = self.waiting_result(result) {
                    result = waiting;
                } else if self.frame.chain.is_some() {
                    let mut steps = Steps::default();
                    result = self.keep(&mut steps, result);
                    let save = self.finish(steps);
                    self.emit_expr(save);
                }
                returned = Some(result);
            }
        }
        if function.is_some_and(|id| self.returns_this(id, self.frame.cxx.variant)) {
            returned = self.frame.cxx.this;
        }
        self.leave(None, StmtKind::Return(returned));
    }

    /// Emits the full-expression that initialises an object.
    pub(super) fn initialize_object(
        &mut self,
        object: PlaceId,
        ty: il::TypeId,
        init: il::ExprId,
        role: Role,
    ) {
        let effect = self.full_expression(init, |this| {
            let mut steps = Steps::default();
            this.construct(&mut steps, object, ty, init, role);
            if this.temporaries_may_throw()
                && let Some(action) = this.destruction(object, ty, role)
            {
                this.arm(&mut steps, action, Due::OnUnwind, this.unit[init].pos);
            }
            this.finish(steps)
        });
        self.emit_expr(effect);
    }

    /// Gives a variable the object that a pointer in a new local leads to.
    pub(super) fn indirect_local(&mut self, id: il::VariableId) -> (LocalId, PlaceId) {
        let (variable, pointer) = (&self.unit[id], self.types.pointer);
        let name = self.name(variable.name);
        let local = self.new_local(name, pointer, self.out[pointer].align);
        self.out[local].debug = self.describe_local(id, true);
        let holder = self.plain_place(PlaceKind::Local(local), pointer);
        let address = self.load(holder);
        self.entities.locals[id.index()] = Some(self.dereference(address, variable.ty));
        (local, holder)
    }

    pub(crate) fn local_variable(&mut self, id: il::VariableId) {
        let (unit, variable) = (self.unit, &self.unit[id]);
        if variable.duration != il::Duration::Automatic {
            if variable.linkage == il::Linkage::None {
                self.local_static(id);
            }
            return;
        }
        let ty = variable.ty;
        let result = self.frame.cxx.result.filter(|_| {
            variable.properties.is(Marks::RETURNED)
                && variable_align(unit, id) <= align_of(unit, ty)
                && !self.is_result_built()
        });
        let object = if let Some(result) = result {
            let (local, holder) = self.indirect_local(id);
            self.frame.locals.push(local);
            let note = self.initialize(holder, result);
            self.emit_expr(note);
            self.variable_place(id)
        } else {
            let (local, object) = self.variable_local(id);
            self.frame.locals.push(local);
            if unit.types.is_variable_length(ty) {
                self.allocate_array(id, local);
            } else if self.out[object].ty == self.types.void {
                return self.error(messages::UNSUPPORTED, variable.pos, "a variable without a size");
            }
            object
        };
        if let Some(value) = self.local_constant(id) {
            let effect = self.initialize(object, value);
            self.emit_expr(effect);
        } else if let Some(init) = variable.init {
            self.initialize_object(object, ty, init, Role::Complete);
            self.adopt_extended_temporaries();
        }
        match self.destruction(object, ty, Role::Complete) {
            action if result.is_some() => self.push_result_cleanup(action),
            Some(action) => self.push_cleanup(action),
            None => {}
        }
        if let Some(function) = variable.properties.details().cleanup {
            let effect = self.cleanup_call(function, object, variable.pos);
            self.push_cleanup(Action { effect, may_throw: self.may_throw(function) });
        }
    }

    /// A parameter that the source does not show.
    pub(super) fn hidden_parameter(&mut self, name: &str, ty: TypeId) -> (LocalId, ExprId) {
        let name = if name.is_empty() { Symbol::EMPTY } else { self.out.names.intern_str(name) };
        let local = self.new_local(name, ty, self.out[ty].align);
        let place = self.plain_place(PlaceKind::Local(local), ty);
        (local, self.load(place))
    }
}
