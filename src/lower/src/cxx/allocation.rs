//! `new` and `delete`, and the cookies that hold the lengths of arrays (Itanium ABI 2.7).

use portico_base::Pos;
use portico_il::{self as il, Entity, Marks};
use portico_layout::{align_of, max_object_size, size_of};
use portico_lowered::*;
use portico_mangle::Variant;

use super::cleanup::{Action, Due};
use super::init::Role;
use crate::Lowerer;
use crate::build::Steps;

impl Lowerer<'_> {
    /// On ARM the size of an element comes before the count.
    fn cookie_size(&self, element: il::TypeId) -> u64 {
        let words = if self.is_arm() { 2 } else { 1 };
        (words * self.out[self.types.size].size).max(align_of(self.unit, element).into())
    }

    fn cookie_word(&mut self, first: ExprId, from_end: i64) -> PlaceId {
        let address = self.moved_by(first, -from_end * self.out[self.types.size].size as i64);
        self.plain_place(PlaceKind::Deref(address), self.types.size)
    }

    /// Calls a usual deallocation function, with the size and the alignment if it takes them.
    pub(super) fn deallocate(
        &mut self,
        function: il::FunctionId,
        memory: ExprId,
        size: ExprId,
        ty: il::TypeId,
    ) -> ExprId {
        let mut arguments = vec![memory];
        for &parameter in &self.parameter_types(self.unit[function].ty)[1..] {
            arguments.push(match self.unit.types.kind(parameter) {
                il::TypeKind::Enum(_) => self.size_constant(align_of(self.unit, ty).into()),
                il::TypeKind::Record(_) => {
                    let tag = self.ty(parameter);
                    self.zero(tag)
                }
                _ => size,
            });
        }
        self.call_allocation_function(function, &arguments)
    }

    /// The optimiser may omit calls of the replaceable functions ([expr.new]/12). As a courtesy, a unit's own are called.
    fn call_allocation_function(&mut self, function: il::FunctionId, arguments: &[ExprId]) -> ExprId {
        let result = self.call_variant(function, Variant::Complete, arguments);
        if let ExprKind::Call(call) = self.out[result].kind
            && self.unit.owner_of(Entity::Function(function)).is_none()
            && self.unit[function].body.is_none()
        {
            self.out[call].flags |= FunctionFlags::OMISSIBLE;
        }
        result
    }

    /// Of the usual deallocation functions, only a destroying delete takes a class: its tag.
    pub(super) fn destroys_too(&self, function: il::FunctionId) -> bool {
        self.parameter_types(self.unit[function].ty).iter().any(|&ty| self.record_of(ty).is_some())
    }

    /// The size of an array of `count` elements, of which the initialiser gives `listed`.
    fn array_size(
        &mut self,
        steps: &mut Steps,
        count: ExprId,
        stride: u64,
        cookie: u64,
        listed: u64,
    ) -> ExprId {
        let most = (max_object_size(&self.unit.target) - cookie) / stride.max(1);
        let [most, listed, stride, cookie] =
            [most, listed, stride, cookie].map(|value| self.size_constant(value));
        let (too_many, too_few) =
            (self.compare(Comparison::Greater, count, most), self.compare(Comparison::Less, count, listed));
        let is_wrong = self.binary(BinaryOp::Or, too_many, too_few);
        if self.small_constant(is_wrong) != Some(0) {
            let fail = self.call_throwing("__cxa_throw_bad_array_new_length", &[], FunctionFlags::NO_RETURN);
            steps.run(self.when(is_wrong, fail));
        }
        let size = self.binary(BinaryOp::Multiply, count, stride);
        let size = self.binary(BinaryOp::Add, size, cookie);
        self.keep(steps, size)
    }

    pub(super) fn new_expression(&mut self, new: il::New, pos: Pos) -> ExprId {
        let unit = self.unit;
        let mut steps = Steps::default();
        let stride = size_of(unit, new.ty).unwrap_or(0);
        let cookie = if new.has_cookie { self.cookie_size(new.ty) } else { 0 };
        let listed = match new.init.map(|init| unit.kind_of(init)) {
            Some(il::TypeKind::Array { length: il::ArrayLength::Fixed(length), .. }) => length,
            _ => 0,
        };
        let count = new.count.map(|count| {
            let count = self.value(count);
            self.keep(&mut steps, count)
        });
        let size = match count {
            Some(count) => self.array_size(&mut steps, count, stride, cookie, listed),
            None => self.size_constant(stride),
        };
        let mut arguments = vec![size];
        if new.is_aligned {
            arguments.push(self.size_constant(align_of(unit, new.ty).into()));
        }
        let types = self.parameter_types(unit[new.allocator].ty);
        for value in self.passed_values(&types[arguments.len().min(types.len())..], &unit[new.placement]) {
            arguments.push(self.keep(&mut steps, value));
        }
        let is_global = unit.owner_of(Entity::Function(new.allocator)).is_none();
        let is_in_place = is_global
            && matches!(types, &[_, ty] if unit.types.pointee(unit.types.canonical(ty)) == Some(il::TypeId::VOID));
        let memory = if is_in_place {
            arguments[1]
        } else if new.placement.is_empty() {
            self.call_allocation_function(new.allocator, &arguments)
        } else {
            self.call_variant(new.allocator, Variant::Complete, &arguments)
        };
        // A replaceable function gives memory that nothing else points to ([basic.stc.dynamic.allocation]).
        if let ExprKind::Call(call) = self.out[memory].kind
            && !is_in_place
            && self.out[call].flags.contains(FunctionFlags::OMISSIBLE)
        {
            self.out[call].flags |= FunctionFlags::MALLOC;
        }
        let memory = self.located(memory, pos);
        let memory = self.keep(&mut steps, memory);
        let build = |this: &mut Self, _| {
            let mut steps = Steps::default();
            let disarm = new
                .deallocator
                .filter(|_| this.may_abandon() && !is_in_place && new.init.or(new.filler).is_some())
                .map(|function| {
                    let effect = if new.placement.is_empty() {
                        this.deallocate(function, memory, size, new.ty)
                    } else {
                        let passed: Vec<_> =
                            [memory].into_iter().chain(arguments[1..].iter().copied()).collect();
                        this.call_variant(function, Variant::Complete, &passed)
                    };
                    this.arm(
                        &mut steps,
                        Action { effect, may_throw: this.may_throw(function) },
                        Due::OnUnwind,
                        pos,
                    )
                });
            let first = this.moved_by(memory, cookie as i64);
            match count {
                Some(count) => this.initialize_new_array(&mut steps, new, first, count, listed, pos),
                None => {
                    let object = this.dereference(first, new.ty);
                    new.init
                        .into_iter()
                        .for_each(|init| this.construct(&mut steps, object, new.ty, init, Role::Complete));
                }
            }
            disarm.into_iter().for_each(|disarm| steps.run(disarm));
            this.after(steps, first)
        };
        let may_give_null = !is_in_place && !self.exception_flags(unit[new.allocator].ty).is_empty();
        let result = if may_give_null { self.unless_null(memory, build) } else { build(self, memory) };
        self.after(steps, result)
    }

    fn initialize_new_array(
        &mut self,
        steps: &mut Steps,
        new: il::New,
        first: ExprId,
        count: ExprId,
        listed: u64,
        pos: Pos,
    ) {
        let unit = self.unit;
        let stride = size_of(unit, new.ty).unwrap_or(0);
        if new.has_cookie {
            let object_size = size_of(unit, unit.types.innermost_element(new.ty)).unwrap_or(0);
            let per_element = self.size_constant(stride.checked_div(object_size).unwrap_or(1));
            let (word, objects) =
                (self.cookie_word(first, 1), self.binary(BinaryOp::Multiply, count, per_element));
            steps.run(self.initialize(word, objects));
            if self.is_arm() {
                let (word, size) = (self.cookie_word(first, 2), self.size_constant(object_size));
                steps.run(self.initialize(word, size));
            }
        }
        if let Some(init) = new.init {
            let start = self.dereference(first, unit[init].ty);
            self.construct(steps, start, unit[init].ty, init, Role::Complete);
        }
        if let Some(filler) = new.filler.filter(|&filler| !self.is_vacuous(filler)) {
            let (filling, built) =
                (self.start_filling_at(steps, first, new.ty, pos), self.size_constant(listed));
            self.note_progress(steps, &filling, built);
            self.fill_range(steps, &filling, listed, count, filler, false);
            self.end_filling(steps, filling);
        }
    }

    pub(super) fn delete_expression(&mut self, delete: il::Delete, pos: Pos) -> ExprId {
        let unit = self.unit;
        let pointee = unit.types.pointee(unit[delete.pointer].ty).unwrap_or(il::TypeId::VOID);
        let ty = unit.types.innermost_element(pointee);
        let destructor = unit.destructor_of(ty).filter(|_| unit.is_complete(ty));
        let (mut steps, mut work) = (Steps::default(), Steps::default());
        let pointer = self.value(delete.pointer);
        let pointer = self.keep(&mut steps, pointer);
        let (mut memory, mut size) = (pointer, self.size_constant(size_of(unit, ty).unwrap_or(1)));
        let destroy = match destructor {
            _ if delete.is_array && delete.has_cookie => {
                let word = self.cookie_word(pointer, 1);
                let count = self.load(word);
                let (count, cookie) = (self.keep(&mut work, count), self.cookie_size(ty));
                memory = self.moved_by(pointer, -(cookie as i64));
                let (elements, cookie) =
                    (self.binary(BinaryOp::Multiply, count, size), self.size_constant(cookie));
                size = self.binary(BinaryOp::Add, elements, cookie);
                self.array_destruction(pointer, ty, count)
            }
            Some(id) if !delete.is_array && unit[id].properties.is(Marks::VIRTUAL) => {
                if !delete.is_global {
                    let (exists, call) =
                        (self.is_true(pointer), self.call_virtual_destructor(id, Variant::Deleting, pointer));
                    let call = self.located(call, pos);
                    steps.run(self.when(exists, call));
                    return self.finish(steps);
                }
                memory = self.complete_object(pointer);
                memory = self.keep(&mut work, memory);
                Some(Action {
                    effect: self.call_virtual_destructor(id, Variant::Complete, pointer),
                    may_throw: self.may_throw(id),
                })
            }
            Some(_) if !delete.is_array && !self.destroys_too(delete.deallocator) => {
                let object = self.dereference(pointer, ty);
                self.destruction(object, ty, Role::Complete)
            }
            _ => None,
        };
        let free = self.deallocate(delete.deallocator, memory, size, ty);
        match destroy {
            // The memory is freed even if a destructor throws ([expr.delete]).
            Some(Action { effect, may_throw: true }) => {
                let (body, on_unwind) = (self.as_statement(effect), self.as_statement(free));
                let guarded = self.statement(StmtKind::Cleanup { body, on_unwind });
                work.run(self.as_expression(guarded));
            }
            Some(action) => work.run(action.effect),
            None => {}
        }
        work.run(free);
        let (exists, work) = (self.is_true(pointer), self.finish(work));
        let work = self.located(work, pos);
        steps.run(self.when(exists, work));
        self.finish(steps)
    }
}
