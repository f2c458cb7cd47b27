//! The definitions of C++ functions: hidden parameters, and what constructors and destructors add to a body.

use portico_base::{List, Symbol};
use portico_il::{self as il, ClassFacts, FunctionKind, InitTarget, Marks};
use portico_layout::{Adjustment, base_offset, virtual_base_offset};
use portico_lowered::*;
use portico_mangle::Variant;

use super::cleanup::Action;
use super::init::Role;
use crate::function::Frame;
use crate::{Lowerer, messages};

impl Lowerer<'_> {
    /// Lowers a definition, once its frame is open. A thunk that repeats the body adjusts `this` first.
    pub(crate) fn define_cxx_function(&mut self, id: il::FunctionId, body: il::Body, global: GlobalId) {
        let (unit, function) = (self.unit, &self.unit[id]);
        let variant = self.cxx.origins.get(&global).map_or(Variant::Complete, |origin| origin.1);
        (self.frame.cxx.function, self.frame.cxx.variant) = (Some(id), variant);
        let Some(signature) = self.out.function(global).map(|declared| self.out[declared.signature]) else {
            return;
        };
        let span = unit[body.block].span;
        let scope = self.open_scope();
        let parameters = self.cxx_parameters(id, &unit[body.parameters], signature);
        if let (Some(adjustment), Some(this)) =
            (self.cxx.adjusting_copies.get(&global).copied(), self.frame.cxx.this)
        {
            self.adjust_own_this(this, adjustment);
        }
        self.guard_result(id, body);
        match self.function_try_block(body.block) {
            _ if variant == Variant::Deleting => self.deleting_destructor(id),
            _ if let Some(coroutine) = unit.coroutine_of(id) => self.start_coroutine(id, body, coroutine),
            Some((inner, handlers)) => {
                self.try_block(&unit[handlers], self.has_variants(id), |this| this.cxx_body(id, inner))
            }
            None => self.cxx_body(id, body.block),
        }
        self.frame.location = self.location(span.last);
        self.end_exits(scope.chain);
        let is_main =
            self.out.names.bytes(self.out[global].name) == b"main" && signature.result == self.types.int;
        if is_main {
            let zero = self.zero(signature.result);
            self.emit(StmtKind::Return(Some(zero)));
        } else if self.returns_this(id, variant) {
            self.emit(StmtKind::Return(self.frame.cxx.this));
        }
        let start = self.location(span.first);
        let mut block = self.close_scope(scope, start, self.frame.location);
        if let Some(allowed) = function.method.as_ref().and_then(|method| method.allowed_exceptions) {
            block = self.or_unexpected(block, allowed);
        } else if !self.exception_flags(function.ty).is_empty() {
            block = self.or_terminate(block);
        }
        self.finish_function(global, parameters, block);
    }

    pub(super) fn finish_function(&mut self, global: GlobalId, parameters: Vec<LocalId>, body: StmtId) {
        self.finish_jumps();
        let parameters = self.out.local_lists.add(parameters);
        if let GlobalKind::Function(lowered) = &mut self.out[global].kind {
            (lowered.parameters, lowered.body) = (parameters, Some(body));
        }
    }

    /// Defines a function that the source does not have. `lower` gets the values of its parameters.
    pub(super) fn synthesize(&mut self, global: GlobalId, lower: impl FnOnce(&mut Self, &[ExprId])) {
        let frame = Frame {
            global: Some(global),
            is_optimized: self.options.optimize,
            overflow: self.default_overflow(),
            ..Frame::default()
        };
        let outer = std::mem::replace(&mut self.frame, frame);
        self.frame.location = self.out[global].location;
        let types = self
            .out
            .function(global)
            .map_or(Vec::new(), |it| self.out[self.out[it.signature].parameters].to_vec());
        let (parameters, values): (Vec<_>, Vec<_>) =
            types.into_iter().map(|ty| self.hidden_parameter("", ty)).unzip();
        let body = self.scoped(|this| lower(this, &values));
        self.finish_function(global, parameters, body);
        self.frame = outer;
    }

    /// Declares an internal function that gives nothing.
    pub(super) fn helper(&mut self, stem: &str, parameters: &[TypeId]) -> GlobalId {
        let signature =
            self.intern_signature(self.types.void, parameters.into(), Arity::Fixed, CallingConvention::C);
        let name: Symbol = self.unique_name(stem);
        self.add_global(Global {
            linkage: Linkage::Internal,
            ..Global::new(name, GlobalKind::Function(Function::new(signature)))
        })
    }

    fn cxx_parameters(
        &mut self,
        id: il::FunctionId,
        variables: &[il::VariableId],
        signature: Signature,
    ) -> Vec<LocalId> {
        let (unit, pointer) = (self.unit, self.types.pointer);
        let mut locals = Vec::new();
        let mut hidden = |this: &mut Self, name, is_passed: bool| {
            let (local, value) = is_passed.then(|| this.hidden_parameter(name, pointer))?;
            locals.push(local);
            Some((local, value))
        };
        self.frame.cxx.result = hidden(self, "", signature.has_result_address()).map(|it| it.1);
        if let Some((local, this)) = hidden(self, "this", self.takes_this(id)) {
            self.out[local].debug = self.describe_this(id);
            self.frame.cxx.this = Some(this);
        }
        self.frame.cxx.vtt = hidden(self, "", self.takes_vtt(id, self.frame.cxx.variant)).map(|it| it.1);
        for &variable in variables {
            let ty = unit[variable].ty;
            let (local, place) = if self.is_passed_by_address(ty) {
                self.indirect_local(variable)
            } else {
                self.variable_local(variable)
            };
            let is_restricted = unit.types.qualifiers(ty).contains(il::Qualifiers::RESTRICT);
            self.out[local].flags.set(ParameterFlags::RESTRICT, is_restricted);
            let value = self.load(place);
            self.frame.cxx.passed.push(value);
            locals.push(local);
        }
        if !self.frame.copied_for.is_empty() {
            let mut pack = Vec::new();
            for index in locals.len()..signature.parameters.len() {
                let ty = self.out[signature.parameters][index];
                let (local, _) = self.hidden_parameter("", ty);
                locals.push(local);
                pack.push(self.plain_place(PlaceKind::Local(local), ty));
            }
            self.frame.pack = Some(pack);
        }
        locals
    }

    fn adjust_own_this(&mut self, this: ExprId, adjustment: Adjustment) {
        if let ExprKind::Load(holder) = self.out[this].kind {
            let adjusted = self.adjust_this(this, adjustment);
            let effect = self.store(holder, adjusted);
            self.emit_expr(effect);
        }
    }

    /// If the destructor of a local may throw after a `return` has built the result, destroys the result then.
    fn guard_result(&mut self, id: il::FunctionId, body: il::Body) {
        let unit = self.unit;
        let (Some(result), Some(signature)) =
            (self.frame.cxx.result, unit.types.function_signature(unit[id].ty))
        else {
            return;
        };
        let (mut pending, mut has_throwing_local) = (vec![body.block], false);
        while let Some(stmt) = pending.pop() {
            if let il::StmtKind::Declaration(declaration) = unit[stmt].kind {
                let mut destructors =
                    unit.declared_variables(declaration).filter_map(|it| unit.destructor_of(unit[it].ty));
                has_throwing_local |= destructors.any(|destructor| self.may_throw(destructor));
            }
            unit.for_each_evaluated_child(il::Code::Stmt(stmt), &mut |child| {
                if let il::Code::Stmt(inner) = child {
                    pending.push(inner);
                }
            });
        }
        if !has_throwing_local {
            return;
        }
        let object = self.dereference(result, signature.result);
        let Some(action) = self.destruction(object, signature.result, Role::Complete) else { return };
        let (built, no) = (self.lasting_temporary(self.types.bool), self.truth(false));
        let (clear, is_built) = (self.initialize(built, no), self.load(built));
        self.emit_expr(clear);
        let effect = self.sequence(clear, action.effect);
        let action = Action { effect: self.when(is_built, effect), ..action };
        self.frame.cxx.result_is_built = Some(built);
        self.push_unwinding_cleanup(action);
    }

    fn function_try_block(&self, block: il::StmtId) -> Option<(il::StmtId, List<il::Handler>)> {
        match self.unit[block].kind {
            il::StmtKind::Try { body, handlers, is_function_body: true } => Some((body, handlers)),
            il::StmtKind::Block { items, .. } if let &[only] = &self.unit[items] => {
                self.function_try_block(only)
            }
            _ => None,
        }
    }

    fn cxx_body(&mut self, id: il::FunctionId, block: il::StmtId) {
        let unit = self.unit;
        match (unit.function_kind(id), self.frame.cxx.this) {
            (FunctionKind::Constructor, Some(this)) => self.initialize_parts(id, this),
            (FunctionKind::Destructor, Some(this)) => self.destroy_parts_on_exit(self.owner(id), this),
            _ => {}
        }
        match unit[block].kind {
            il::StmtKind::Block { items, .. } => unit[items].iter().for_each(|&item| self.stmt(item)),
            _ => self.stmt(block),
        }
    }

    /// A direct or virtual base of the object under construction or destruction, and how to treat it.
    fn own_base(
        &mut self,
        class: il::RecordId,
        this: ExprId,
        base: il::RecordId,
        is_virtual: bool,
    ) -> (PlaceId, Role) {
        let unit = self.unit;
        let offset =
            if is_virtual { virtual_base_offset(unit, class, base) } else { base_offset(unit, class, base) };
        let address = self.moved_by(this, offset.unwrap_or(0) as i64);
        let vtt = (!self.virtual_bases(base).is_empty()).then(|| self.sub_vtt(class, base, is_virtual));
        (self.dereference(address, unit[base].ty), Role::Base(vtt))
    }

    fn initialize_parts(&mut self, id: il::FunctionId, this: ExprId) {
        let (unit, class) = (self.unit, self.owner(id));
        let is_complete = self.frame.cxx.variant == Variant::Complete;
        let whole = self.dereference(this, unit[class].ty);
        let mut has_tables = false;
        for init in unit[id].method.iter().flat_map(|method| &unit[method.initializers]) {
            self.frame.cxx.objects = vec![(class, this)];
            let (object, ty, role) = match init.target {
                InitTarget::VirtualBase(_) if !is_complete => continue,
                InitTarget::Base(base) | InitTarget::VirtualBase(base) => {
                    // Converting `this` to a virtual base reads the table.
                    if !self.virtual_bases(class).is_empty()
                        && self.contains(init.value, |kind| matches!(kind, il::ExprKind::This))
                    {
                        self.set_table_pointers(class, this);
                    }
                    let (object, role) =
                        self.own_base(class, this, base, matches!(init.target, InitTarget::VirtualBase(_)));
                    (object, unit[base].ty, role)
                }
                InitTarget::Delegate => {
                    has_tables = true;
                    (
                        whole,
                        unit[class].ty,
                        if is_complete { Role::Overlapping } else { Role::Base(self.frame.cxx.vtt) },
                    )
                }
                InitTarget::Field(path) => {
                    if !std::mem::replace(&mut has_tables, true) {
                        self.set_table_pointers(class, this);
                    }
                    let (mut object, mut ty, mut role) = (whole, unit[class].ty, Role::Complete);
                    for &field in &unit[path] {
                        let address = self.address(object);
                        self.frame.cxx.objects.push((unit[field].record, address));
                        (ty, role) = (unit[field].ty, self.member_role(field));
                        object = self.field_place(object, field, ty);
                    }
                    (object, ty, role)
                }
            };
            if init.is_written {
                self.frame.location = self.location(unit[init.value].pos);
            }
            self.initialize_object(object, ty, init.value, role);
            self.adopt_extended_temporaries();
            self.destruction(object, ty, role)
                .into_iter()
                .for_each(|action| self.push_unwinding_cleanup(action));
        }
        self.frame.cxx.objects.clear();
        if !has_tables {
            self.set_table_pointers(class, this);
        }
    }

    fn destroy_parts_on_exit(&mut self, id: il::RecordId, this: ExprId) {
        let (unit, record) = (self.unit, &self.unit[id]);
        let Some(class) = &record.class else { return };
        self.set_table_pointers(id, this);
        let virtual_bases =
            class.virtual_bases.iter().filter(|_| self.frame.cxx.variant == Variant::Complete);
        let direct_bases =
            class.bases.iter().filter(|base| !base.is_virtual).filter_map(|base| self.record_of(base.ty));
        let bases: Vec<_> =
            virtual_bases.map(|&base| (base, true)).chain(direct_bases.map(|base| (base, false))).collect();
        for (base, is_virtual) in bases.into_iter().filter(|it| unit.destructor_of(unit[it.0].ty).is_some()) {
            let (object, role) = self.own_base(id, this, base, is_virtual);
            self.destruction(object, unit[base].ty, role)
                .into_iter()
                .for_each(|action| self.push_cleanup(action));
        }
        let whole = self.dereference(this, record.ty);
        self.destroy_members_on_exit(whole, id);
    }

    /// The members of a union are never destroyed for it ([class.dtor]).
    fn destroy_members_on_exit(&mut self, object: PlaceId, id: il::RecordId) {
        let unit = self.unit;
        for &field in unit[unit[id].fields].iter().filter(|_| unit[id].kind != il::TagKind::Union) {
            let ty = unit[field].ty;
            let is_anonymous = self.class_has(ty, ClassFacts::ANONYMOUS);
            if !is_anonymous && unit.destructor_of(ty).is_none() || !unit.is_complete(ty) {
                continue;
            }
            let member = self.field_place(object, field, ty);
            match self.record_of(ty).filter(|_| is_anonymous) {
                Some(inner) => self.destroy_members_on_exit(member, inner),
                None => self
                    .destruction(member, ty, Role::Complete)
                    .into_iter()
                    .for_each(|action| self.push_cleanup(action)),
            }
        }
    }

    fn deleting_destructor(&mut self, id: il::FunctionId) {
        let (unit, class) = (self.unit, self.owner(id));
        let deallocator = unit[class].class.as_ref().and_then(|class| class.operator_delete);
        let (Some(this), Some(deallocator)) = (self.frame.cxx.this, deallocator) else {
            let what = "a virtual destructor without an 'operator delete'";
            return self.error(messages::UNSUPPORTED, unit[id].pos, what);
        };
        // No object is ever complete with an abstract class as its type.
        if self.class_has(unit[class].ty, ClassFacts::ABSTRACT) || unit[id].properties.is(Marks::PURE_VIRTUAL)
        {
            let trap = self.effect(Intrinsic::Trap, &[]);
            return self.emit_expr(trap);
        }
        let size = self.size_constant(unit[class].size);
        if self.destroys_too(deallocator) {
            let Some(offset) = portico_layout::fixed_base_offset(unit, class, self.owner(deallocator)) else {
                return self.error(
                    messages::UNSUPPORTED,
                    unit[id].pos,
                    "a destroying delete in a virtual base",
                );
            };
            let object = self.moved_by(this, offset as i64);
            let effect = self.deallocate(deallocator, object, size, unit[class].ty);
            return self.emit_expr(effect);
        }
        let effect = self.deallocate(deallocator, this, size, unit[class].ty);
        self.push_cleanup(Action { effect, may_throw: false });
        let destroy = self.call_variant(id, Variant::Complete, &[this]);
        self.emit_expr(destroy);
    }
}
