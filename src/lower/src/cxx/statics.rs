//! Variables of static and thread storage duration: their data, initialisation, guards and destruction.

use std::rc::Rc;

use portico_eval::{StaticObject, static_data};
use portico_il::{self as il, ClassFacts, Duration, Entity, Qualifiers};
use portico_layout::align_of;
use portico_lowered::*;
use portico_mangle::{Named, Variant};
use rustc_hash::FxHashMap;

use super::cleanup::Action;
use super::init::Role;
use crate::Lowerer;
use crate::build::Steps;
use crate::data::Image;

#[derive(Default)]
pub(super) struct Statics {
    /// The variable's object and its temporaries; `None` if running code initialises it.
    constants: FxHashMap<il::VariableId, Option<Rc<[StaticObject]>>>,
    /// The `Materialize` nodes whose objects each variable keeps alive, as they were met.
    temporaries: FxHashMap<il::VariableId, Vec<il::ExprId>>,
    /// Initialises all this unit's thread-local variables, once in each thread.
    thread_initializer: Option<GlobalId>,
}

impl Lowerer<'_> {
    fn constant_data(&mut self, id: il::VariableId) -> Option<Rc<[StaticObject]>> {
        let (unit, is_vacuous) = (self.unit, self.unit[id].init.is_some_and(|init| self.is_vacuous(init)));
        let find = || {
            if is_vacuous {
                Some(vec![portico_eval::zero_data(unit, unit[id].ty)])
            } else {
                static_data(unit, id)
            }
        };
        self.cxx.statics.constants.entry(id).or_insert_with(|| find().map(Rc::from)).clone()
    }

    /// Whether code must run to initialise a variable, or to arrange its destruction.
    fn needs_code(&mut self, id: il::VariableId) -> bool {
        self.constant_data(id)
            .is_none_or(|objects| objects.iter().any(|it| self.unit.destructor_of(it.ty).is_some()))
    }

    /// Whether an object with a constant initialiser is never written.
    fn is_read_only(&self, ty: il::TypeId) -> bool {
        let (unit, element) = (self.unit, self.unit.types.innermost_element(ty));
        let inner = self
            .record_of(element)
            .map_or(Qualifiers::empty(), |id| unit[id].member_qualifiers - Qualifiers::CONST);
        self.is_reference(ty)
            || (unit.types.qualifiers(ty) | inner) - Qualifiers::RESTRICT == Qualifiers::CONST
                && !self.class_has(element, ClassFacts::HAS_MUTABLE_MEMBER)
                && unit.destructor_of(ty).is_none()
    }

    fn set_data(&mut self, global: GlobalId, image: Image, is_constant: bool) {
        let (end, pieces) = (image.end(), self.pieces(image));
        if let GlobalKind::Variable(variable) = &mut self.out[global].kind {
            (variable.size, variable.data, variable.is_constant) =
                (variable.size.max(end), Some(pieces), is_constant);
        }
    }

    pub(crate) fn define_cxx_variable(&mut self, id: il::VariableId, global: GlobalId) {
        let il::Variable { ty, pos, init, .. } = self.unit[id];
        let data = self.constant_data(id);
        let image = match &data {
            Some(objects) => self.image_of(&objects[0].pieces, pos),
            None => self.zero_image(ty),
        };
        let extra = init.map_or(0, |init| self.flexible_size(init));
        if let GlobalKind::Variable(variable) = &mut self.out[global].kind {
            variable.size += extra;
        }
        self.set_data(global, image, data.is_some() && self.is_read_only(ty));
    }

    /// Zeroed storage that goes with a variable.
    fn storage_beside(&mut self, named: Named, id: il::VariableId, ty: TypeId, align: u32) -> GlobalId {
        if let Some(&known) = self.cxx.globals.get(&named) {
            return known;
        }
        let (owner, is_thread_local) =
            (self.global(Entity::Variable(id)), self.unit[id].duration == Duration::Thread);
        let variable = Variable {
            data: Some(Vec::new()),
            is_thread_local,
            ..Variable::new(ty, self.out[ty].size, align)
        };
        self.companion(named, owner, GlobalKind::Variable(variable))
    }

    /// A temporary in a variable's constant initialiser.
    pub(super) fn constant_temporary(&mut self, id: il::VariableId, index: u32) -> GlobalId {
        let named = Named::Temporary(id, index);
        if let Some(&known) = self.cxx.globals.get(&named) {
            return known;
        }
        let objects = self.constant_data(id).expect("the variable is constant");
        let StaticObject { ty, ref pieces } = objects[index as usize + 1];
        let lowered = self.ty(ty);
        let global = self.storage_beside(named, id, lowered, align_of(self.unit, ty));
        let image = self.image_of(pieces, self.unit[id].pos);
        self.set_data(global, image, self.is_read_only(ty));
        global
    }

    /// The storage of a temporary that running code makes for a variable.
    pub(super) fn static_temporary(&mut self, expr: il::ExprId, owner: il::VariableId) -> GlobalId {
        let met = self.cxx.statics.temporaries.entry(owner).or_default();
        let index = met.iter().position(|&it| it == expr).unwrap_or_else(|| {
            met.push(expr);
            met.len() - 1
        });
        let lowered = self.type_of(expr);
        self.storage_beside(
            Named::Temporary(owner, index as u32),
            owner,
            lowered,
            align_of(self.unit, self.unit[expr].ty),
        )
    }

    /// Has the runtime destroy an object when the program, or the object's thread, ends.
    pub(super) fn destroy_at_exit(&mut self, global: GlobalId, ty: il::TypeId) -> ExprId {
        let Some(destructor) = self.unit.destructor_of(ty) else { return self.nothing() };
        let function = if self.unit.types.kind(ty).is_array() {
            let helper = self.helper("__destroy_array", &[self.types.pointer]);
            self.synthesize(helper, |this, parameters| {
                let array = this.dereference(parameters[0], ty);
                this.destruction(array, ty, Role::Complete)
                    .into_iter()
                    .for_each(|it| this.emit_expr(it.effect));
            });
            helper
        } else {
            self.variant_global(destructor, Variant::Complete)
        };
        let image = self.runtime_object("__dso_handle");
        self.out[image].visibility = Visibility::Hidden;
        let is_thread_local =
            matches!(&self.out[global].kind, GlobalKind::Variable(it) if it.is_thread_local);
        let arguments = [function, global, image].map(|global| self.global_address(global));
        self.call_runtime(
            if is_thread_local { "__cxa_thread_atexit" } else { "__cxa_atexit" },
            &arguments,
            self.types.int,
        )
    }

    /// Emits what initialises a variable, and registers its destruction.
    fn run_initializer(&mut self, id: il::VariableId) {
        let il::Variable { ty, init, pos, .. } = self.unit[id];
        self.frame.location = self.location(pos);
        let (global, mut steps) = (self.global(Entity::Variable(id)), Steps::default());
        match (self.constant_data(id), init) {
            (None, Some(init)) => {
                let object = self.variable_place(id);
                self.initialize_object(object, ty, init, Role::Complete);
            }
            (objects, _) => {
                for (index, object) in (0..).zip(objects.iter().flat_map(|objects| &objects[1..])) {
                    let temporary = self.constant_temporary(id, index);
                    steps.run(self.destroy_at_exit(temporary, object.ty));
                }
            }
        }
        steps.run(self.destroy_at_exit(global, ty));
        let effect = self.finish(steps);
        self.emit_expr(effect);
    }

    /// The guard of a variable, and the part of it that says the variable is initialised (Itanium ABI 2.8).
    fn guard(&mut self, id: il::VariableId) -> (GlobalId, PlaceId) {
        let whole = self.int_type(if self.is_arm() { 32 } else { 64 }, false);
        let guard = self.storage_beside(Named::Guard(id), id, whole, self.out[whole].size as u32);
        (guard, self.plain_place(PlaceKind::Global(guard), self.types.byte))
    }

    /// Emits `lower` so that it runs only while `flag` is clear. It is set before, or else after.
    fn once(&mut self, flag: PlaceId, sets_first: bool, lower: impl FnOnce(&mut Self)) {
        let (value, zero, one) =
            (self.load(flag), self.zero(self.types.byte), self.number(1, self.types.byte));
        let (condition, set) = (self.compare(Comparison::Equal, value, zero), self.initialize(flag, one));
        let then = self.scoped(|this| {
            if sets_first {
                this.emit_expr(set);
            }
            lower(this);
            if !sets_first {
                this.emit_expr(set);
            }
        });
        self.emit(StmtKind::If { condition, then, otherwise: None });
    }

    pub(super) fn local_static(&mut self, id: il::VariableId) {
        if !self.needs_code(id) {
            if self.is_kept(Entity::Variable(id)) {
                self.global(Entity::Variable(id));
            }
            return;
        }
        let (guard, flag) = self.guard(id);
        if self.unit[id].duration == Duration::Thread || self.options.has_unlocked_statics {
            return self.once(flag, false, |this| this.run_initializer(id));
        }
        let (guard, void, byte) = (self.global_address(guard), self.types.void, self.types.byte);
        let (state, zero) = (
            self.node(ExprKind::AtomicLoad { place: flag, order: Ordering::Acquire }, byte),
            self.zero(byte),
        );
        let (is_fresh, no) = (self.compare(Comparison::Equal, state, zero), self.truth(false));
        let is_fresh = self.intrinsic(Intrinsic::Expect, &[is_fresh, no], self.types.bool);
        let acquire = self.call_runtime("__cxa_guard_acquire", &[guard], self.types.int);
        let is_ours = self.is_true(acquire);
        let condition = self.node(ExprKind::And(is_fresh, is_ours), self.types.bool);
        let initialize = self.scoped(|this| {
            let effect = this.call_runtime("__cxa_guard_abort", &[guard], void);
            this.push_unwinding_cleanup(Action { effect, may_throw: false });
            this.run_initializer(id);
        });
        let release = self.call_runtime("__cxa_guard_release", &[guard], void);
        let release = self.as_statement(release);
        let then = self.group(&[initialize, release]);
        self.emit(StmtKind::If { condition, then, otherwise: None });
    }

    /// One that other units define too has a guard.
    fn initialize_variables(&mut self, variables: &[il::VariableId]) {
        for &id in variables {
            let global = self.global(Entity::Variable(id));
            if self.out[global].linkage == Linkage::LinkOnce {
                let (_, flag) = self.guard(id);
                self.once(flag, true, |this| this.run_initializer(id));
            } else {
                self.run_initializer(id);
            }
        }
    }

    /// Makes the functions that initialise the variables outside functions.
    pub(super) fn initialize_statics(&mut self) {
        let unit = self.unit;
        let is_dynamic = |id: &il::VariableId| self.is_defined(Entity::Variable(*id)) && self.needs_code(*id);
        let dynamic: Vec<_> = unit.initialization_order.iter().copied().filter(is_dynamic).collect();
        let (of_threads, mut of_program): (Vec<_>, Vec<_>) =
            dynamic.into_iter().partition(|&id| unit[id].duration == Duration::Thread);
        if !of_threads.is_empty() {
            self.initialize_thread_locals(&of_threads);
        }
        let priority =
            |id: &il::VariableId| unit[*id].properties.details().constructor.unwrap_or(DEFAULT_PRIORITY);
        of_program.sort_by_key(priority);
        for variables in of_program.chunk_by(|a, b| priority(a) == priority(b)) {
            let function = self.helper("__static_initialization", &[]);
            self.out[function].location = self.location(unit[variables[0]].pos);
            self.synthesize(function, |this, _| this.initialize_variables(variables));
            if let GlobalKind::Function(function) = &mut self.out[function].kind {
                function.constructor = Some(priority(&variables[0]));
            }
        }
    }

    fn initialize_thread_locals(&mut self, variables: &[il::VariableId]) {
        let (function, byte) = (self.helper("__tls_init", &[]), self.types.byte);
        self.cxx.statics.thread_initializer = Some(function);
        let guard = Variable { data: Some(Vec::new()), is_thread_local: true, ..Variable::new(byte, 1, 1) };
        let name = self.unique_name("__tls_guard");
        let guard = self.add_global(Global {
            linkage: Linkage::Internal,
            ..Global::new(name, GlobalKind::Variable(guard))
        });
        self.synthesize(function, |this, _| {
            let flag = this.plain_place(PlaceKind::Global(guard), byte);
            this.once(flag, true, |this| this.initialize_variables(variables));
        });
        for &id in variables {
            let global = self.global(Entity::Variable(id));
            let Global { linkage, visibility, .. } = self.out[global];
            if linkage != Linkage::Internal {
                let (name, _) = self.mangled(Named::ThreadInitializer(id));
                let linkage = if linkage == Linkage::External { linkage } else { Linkage::Weak };
                self.add_global(Global {
                    linkage,
                    visibility,
                    ..Global::new(name, GlobalKind::Alias(function))
                });
            }
        }
    }

    /// What must run before a thread uses a variable that is declared outside functions.
    pub(super) fn thread_initialization(&mut self, id: il::VariableId) -> Option<ExprId> {
        let variable = &self.unit[id];
        let needs_nothing = variable.properties.is(il::Marks::CONSTINIT)
            && self.unit.is_complete(variable.ty)
            && self.unit.destructor_of(variable.ty).is_none();
        if variable.duration != Duration::Thread || variable.linkage == il::Linkage::None || needs_nothing {
            return None;
        }
        let signature =
            self.intern_signature(self.types.void, Default::default(), Arity::Fixed, CallingConvention::C);
        let is_defined = self.is_defined(Entity::Variable(id));
        let function = if is_defined {
            self.cxx.statics.thread_initializer.filter(|_| self.needs_code(id))?
        } else {
            // The unit that defines the variable has this function only if there is something to do.
            let (name, _) = self.mangled(Named::ThreadInitializer(id));
            let declaration = Global {
                linkage: Linkage::Weak,
                ..Global::new(name, GlobalKind::Function(Function::new(signature)))
            };
            self.symbols.by_name.get(&name).copied().unwrap_or_else(|| self.add_global(declaration))
        };
        let callee = self.global_address(function);
        let (exists, call) =
            (self.is_true(callee), self.call_node(callee, signature, &[], FunctionFlags::empty()));
        Some(if is_defined { call } else { self.when(exists, call) })
    }
}
