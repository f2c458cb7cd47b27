//! `new` and `delete` ([expr.new], [expr.delete]).

use crate::cxx::convert::{Best, Request};
use crate::cxx::prelude::*;

impl Sema {
    /// The functions that every unit has without declaring them ([basic.stc.dynamic]/2). Those that take an
    /// `alignment` come with `std::align_val_t`.
    pub(crate) fn declare_allocation_functions(&mut self, alignment: Option<TypeId>) {
        let (pointer, size, global) =
            (self.unit.types.pointer(TypeId::VOID), self.size_type(), self.unit.file_scope());
        for is_array in [false, true] {
            let (new, delete) = (Operator::New { is_array }, Operator::Delete { is_array });
            let forms: [(_, _, &[TypeId]); 3] = [
                (new, pointer, &[size]),
                (delete, TypeId::VOID, &[pointer]),
                (delete, TypeId::VOID, &[pointer, size]),
            ];
            for (operator, result, types) in
                forms.into_iter().take(if self.has(Feature::Cxx14) { 3 } else { 2 })
            {
                let types: crate::cxx::types::Types = types.iter().copied().chain(alignment).collect();
                let exceptions = if operator == new { Exceptions::Any } else { Exceptions::None };
                let ty = self.function_of_parts(
                    result,
                    &types,
                    SignatureForm { exceptions, ..SignatureForm::default() },
                    Pos::NONE,
                );
                let name = self.operator_name(operator);
                let id = self.new_function(name, Pos::NONE, ty, Linkage::External);
                let parameters: SmallVec<[_; 2]> =
                    types.iter().map(|&ty| self.new_parameter(None, Pos::NONE, ty)).collect();
                let parameters = self.unit.variable_lists.add(parameters);
                self.unit[id].method = Some(Box::new(Method {
                    kind: FunctionKind::Operator(operator),
                    parameters,
                    ..Method::default()
                }));
                self.adopt(Entity::Function(id), global);
                self.bind(global, name, Entity::Function(id));
            }
        }
    }

    /// In the object's class, and else in the global scope.
    pub(crate) fn allocation_functions(
        &mut self,
        operator: Operator,
        ty: TypeId,
        is_global: bool,
        pos: Pos,
    ) -> Found {
        let name = self.operator_name(operator);
        let class = self.record(self.unit.types.innermost_element(ty)).filter(|_| !is_global);
        let members = class.map(|class| self.lookup_member(class, name, Want::Any, pos)).unwrap_or_default();
        if members.is_empty() { self.declared_in(self.unit.file_scope(), name) } else { members }
    }

    fn is_over_aligned(&self, ty: TypeId) -> bool {
        self.has(Feature::Cxx17)
            && self.unit.is_complete(ty)
            && portico_layout::align_of(&self.unit, ty) > self.unit.target.biggest_align
    }

    /// `std::align_val_t`, if `ty` needs more alignment than plain `new` gives.
    fn alignment_type(&mut self, ty: TypeId) -> Option<TypeId> {
        let is_extended = self.is_over_aligned(ty);
        self.library_name("align_val_t")
            .filter(|_| is_extended)
            .and_then(|entity| self.type_of_entity(entity))
    }

    /// [expr.delete]/10.
    pub(crate) fn usual_deallocator(
        &mut self,
        ty: TypeId,
        is_array: bool,
        is_global: bool,
        pos: Pos,
    ) -> Option<FunctionId> {
        self.best_deallocator(ty, is_array, is_global, true, pos)
    }

    /// It runs the destructor itself ([expr.delete]/6).
    pub(crate) fn is_destroying_delete(&self, id: FunctionId) -> bool {
        let tag = self.unit.types.parameters(self.signature(id)).get(1).and_then(|&ty| self.record(ty));
        self.unit.function_kind(id) == FunctionKind::Operator(Operator::Delete { is_array: false })
            && tag.is_some_and(|tag| {
                self.unit.qualified_name(Entity::Record(tag)).ends_with("::destroying_delete_t")
            })
    }

    fn best_deallocator(
        &mut self,
        ty: TypeId,
        is_array: bool,
        is_global: bool,
        may_destroy: bool,
        pos: Pos,
    ) -> Option<FunctionId> {
        let found = self.allocation_functions(Operator::Delete { is_array }, ty, is_global, pos);
        let (size, wants_alignment) = (self.size_type(), self.alignment_type(ty).is_some());
        let alignment = self.library_name("align_val_t").and_then(|entity| self.type_of_entity(entity));
        // `::delete` does not go through the deleting destructor, which alone knows the size of a derived object.
        let may_be_derived =
            is_global && !is_array && self.record(ty).is_some_and(|class| self.has_virtual_destructor(class));
        let knows_size = self.unit.is_complete(ty)
            && !may_be_derived
            && (!is_array || self.unit.destructor_of(ty).is_some());
        let usual = found.iter().filter_map(|&entity| {
            let Entity::Function(id) = entity else { return None };
            let destroys = self.is_destroying_delete(id);
            let mut rest = self
                .unit
                .types
                .parameters(self.signature(id))
                .iter()
                .skip(1 + usize::from(destroys))
                .peekable();
            let is_sized = rest.next_if(|&&ty| self.same_unqualified(ty, size)).is_some();
            let is_aligned = rest
                .next_if(|&&ty| alignment.is_some_and(|alignment| self.same_unqualified(ty, alignment)))
                .is_some();
            let wants_size = knows_size && self.unit.owner_of(entity).is_none();
            (rest.next().is_none() && (may_destroy || !destroys))
                .then_some(((destroys, is_aligned == wants_alignment, is_sized == wants_size), id))
        });
        let best = usual.max_by_key(|&(fit, _)| fit).map(|(_, id)| id);
        if best.is_none() {
            self.report(d::NO_DEALLOCATOR, pos, &[&ty]);
        }
        best
    }

    fn needs_cookie(&mut self, ty: TypeId, is_global: bool, pos: Pos) -> bool {
        let sized = self.attempt(|sema| sema.usual_deallocator(ty, true, is_global, pos));
        let takes_size = |id: FunctionId| {
            self.unit.owner_of(Entity::Function(id)).is_some()
                && self
                    .unit
                    .types
                    .parameters(self.signature(id))
                    .get(1)
                    .is_some_and(|&ty| self.same_unqualified(ty, self.size_type()))
        };
        self.unit.destructor_of(ty).is_some() || sized.is_some_and(takes_size)
    }

    pub(crate) fn use_allocation_function(&mut self, function: FunctionId, ty: TypeId, pos: Pos) -> bool {
        if let Some(class) = self
            .record(self.unit.types.innermost_element(ty))
            .filter(|_| self.unit.owner_of(Entity::Function(function)).is_some())
        {
            self.check_access(class, Entity::Function(function), pos);
        }
        self.use_function(function, pos)
    }

    pub(super) fn new_expr(
        &mut self,
        mut ty: TypeId,
        is_global: bool,
        is_array: bool,
        operands: &[ExprId],
        span: Span,
    ) -> ExprId {
        let pos = span.first;
        let placement = self.list_items(operands[0]).unwrap_or_default();
        let written = operands.get(1 + usize::from(is_array)).copied();
        let mut count = is_array.then(|| self.integer_value(operands[1], "the size of an array"));
        if self.has_placeholder(ty) {
            let written = written.unwrap_or(operands[0]);
            ty = self.deduce_placeholder(ty, Written { expr: written, is_direct: true });
        }
        // `new T[]{...}` takes its length from the list ([expr.new]/7).
        if let (TypeKind::Array { length: ArrayLength::Unknown, .. }, Some(written), false) =
            (self.kind(ty), written, is_array)
        {
            let value = self.without_evaluation(|sema| sema.initialize(ty, written, true));
            ty = match self.unit.kind_of(value) {
                TypeKind::Array { length, .. } => {
                    self.unit.types.element(ty).map_or(ty, |element| self.unit.types.array(element, length))
                }
                _ => TypeId::ERROR,
            };
        }
        if let TypeKind::Array { length: ArrayLength::Fixed(length), .. } = self.kind(ty)
            && !is_array
        {
            (count, ty) = (
                Some(self.integer_node(length.into(), self.size_type(), pos)),
                self.unit.types.element(ty).unwrap_or(ty),
            );
        }
        if self.kind(ty).is_reference() {
            return self.fail(d::CANNOT_FORM_TYPE, pos, &[&"pointer to", &ty]);
        }
        if !self.require_object_type(ty, pos) || count.is_some_and(|count| self.is_error(count)) {
            return self.error_expr(pos);
        }
        let count = count.map(|count| self.convert_arithmetic(count, self.size_type()));
        let Some((allocator, is_aligned, placement)) =
            self.choose_allocator(ty, count.is_some(), is_global, &placement, pos)
        else {
            return self.error_expr(pos);
        };
        let (init, filler) = match count {
            None => (
                written
                    .map(|written| self.initialize(ty, written, true))
                    .or_else(|| self.default_initialize(ty, pos)),
                None,
            ),
            Some(_) => self.array_initializers(ty, written, pos),
        };
        if init.into_iter().chain(filler).any(|value| self.is_error(value)) {
            return self.error_expr(pos);
        }
        let is_reserved = self.unit.owner_of(Entity::Function(allocator)).is_none()
            && matches!(placement[..], [only] if self.unit.types.pointee(self.type_of(only)).is_some_and(|pointee| self.canonical(pointee) == TypeId::VOID));
        let new = New {
            ty,
            count,
            allocator,
            is_aligned,
            deallocator: self.matching_deallocator(
                allocator,
                ty,
                count.is_some(),
                is_global,
                placement.is_empty(),
                pos,
            ),
            placement: self.unit.expr_lists.add(placement),
            has_cookie: count.is_some() && !is_reserved && self.needs_cookie(ty, is_global, pos),
            init,
            filler,
        };
        let (id, pointer) = (self.unit.news.push(new), self.unit.types.pointer(ty));
        self.rvalue(ExprKind::New(id), pointer, pos, span.last)
    }

    fn choose_allocator(
        &mut self,
        ty: TypeId,
        is_array: bool,
        is_global: bool,
        placement: &[ExprId],
        pos: Pos,
    ) -> Option<(FunctionId, bool, Exprs)> {
        let operator = Operator::New { is_array };
        let found = self.allocation_functions(operator, ty, is_global, pos);
        let size = self.integer_node(1, self.size_type(), pos);
        if self.is_over_aligned(ty) && self.alignment_type(ty).is_none() {
            self.report(d::MISSING_HEADER, pos, &[&"'new' of an over-aligned type", &"new"]);
            return None;
        }
        let mut alignment = self.alignment_type(ty).map(|ty| self.integer_node(1, ty, pos));
        loop {
            let arguments: Exprs =
                [size].into_iter().chain(alignment).chain(placement.iter().copied()).collect();
            let request = Request { arguments: &arguments, ..Request::at(pos) };
            let mut candidates = Vec::new();
            self.add_candidates(&found, &request, &mut candidates);
            match self.best_candidate(candidates, Some(arguments.len())) {
                Best::One(candidate) if let Some(function) = candidate.function() => {
                    self.use_allocation_function(function, ty, pos).then_some(())?;
                    let converted =
                        self.converted_arguments(self.signature(function), Some(function), &arguments, pos)?;
                    return Some((
                        function,
                        alignment.is_some(),
                        converted[1 + usize::from(alignment.is_some())..].into(),
                    ));
                }
                Best::None if alignment.take().is_some() => {}
                best => {
                    let name = self.operator_name(operator);
                    self.report_no_match(best, &name, &found, &request);
                    return None;
                }
            }
        }
    }

    fn matching_deallocator(
        &mut self,
        allocator: FunctionId,
        ty: TypeId,
        is_array: bool,
        is_global: bool,
        is_usual: bool,
        pos: Pos,
    ) -> Option<FunctionId> {
        if is_usual {
            return self.attempt(|sema| sema.best_deallocator(ty, is_array, is_global, false, pos));
        }
        let found = self.allocation_functions(Operator::Delete { is_array }, ty, is_global, pos);
        let rest =
            |id| self.unit.types.parameters(self.signature(id)).iter().skip(1).map(|&ty| self.bare(ty));
        found.into_iter().find_map(|entity| {
            if let Entity::Function(id) = entity {
                Some(id).filter(|&id| rest(id).eq(rest(allocator)))
            } else {
                None
            }
        })
    }

    /// For the first elements, and for each of the others.
    fn array_initializers(
        &mut self,
        element: TypeId,
        written: Option<ExprId>,
        pos: Pos,
    ) -> (Option<ExprId>, Option<ExprId>) {
        self.check_destructible(element, pos);
        let Some(written) = written else { return (None, self.default_initialize(element, pos)) };
        let first = self.list_items(written).is_some_and(|items| !items.is_empty()).then(|| {
            let array = self.unit.types.array(element, ArrayLength::Unknown);
            self.initialize(array, written, true)
        });
        // With a list, the count may leave no elements over.
        let filler = if first.is_some() {
            self.attempt(|sema| Some(sema.initialize_omitted(element, pos)))
        } else {
            Some(self.initialize_omitted(element, pos))
        };
        (first, filler)
    }

    pub(super) fn delete_expr(
        &mut self,
        pointer: ExprId,
        is_global: bool,
        is_array: bool,
        span: Span,
    ) -> ExprId {
        let (pointer, pos) = (self.contextual_value(pointer, TypeKind::is_pointer), span.first);
        let Some(ty) =
            self.unit.types.pointee(self.type_of(pointer)).filter(|&ty| !self.kind(ty).is_function())
        else {
            return if self.is_error(pointer) {
                pointer
            } else {
                self.fail(d::DELETE_NON_POINTER, pos, &[&self.type_of(pointer)])
            };
        };
        if !self.try_complete(ty, pos) {
            self.report(d::DELETE_INCOMPLETE, pos, &[&ty]);
        }
        // As in GCC, an array is deleted as one however that is written.
        let is_array = is_array || self.kind(ty).is_array();
        let Some(deallocator) = self
            .usual_deallocator(ty, is_array, is_global, pos)
            .filter(|&function| self.use_allocation_function(function, ty, pos))
        else {
            return self.error_expr(pos);
        };
        let mut pointer = pointer;
        match self
            .unit
            .owner_of(Entity::Function(deallocator))
            .filter(|_| self.is_destroying_delete(deallocator))
        {
            Some(owner) if !self.record(ty).is_some_and(|class| self.has_virtual_destructor(class)) => {
                pointer = self.convert_to_base(pointer, owner, true)
            }
            _ if self.unit.is_complete(ty) => self.check_destructible(ty, pos),
            _ => {}
        }
        let has_cookie = is_array && self.needs_cookie(ty, is_global, pos);
        let id = self.unit.deletes.push(Delete { pointer, is_array, is_global, has_cookie, deallocator });
        self.rvalue(ExprKind::Delete(id), TypeId::VOID, pos, span.last)
    }
}
