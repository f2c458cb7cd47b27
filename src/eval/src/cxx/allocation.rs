//! Storage that is allocated and deallocated within one evaluation ([expr.const]/5, /6).

use portico_il::{
    Delete, Entity, ExprId, FunctionId, Marks, New, Operator, Qualifiers, TemplateArgument, TypeId, TypeKind,
};
use portico_layout::{max_object_size, size_of};

use super::datum::Datum;
use super::memory::needs_destruction;
use super::pointer::{Pointer, Root, Step, are_similar, length_of};
use super::{At, Machine, Mode};
use crate::Reason;
use crate::evaluator::Outcome;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    New,
    NewArray,
    Allocator,
}

#[derive(Clone, Copy)]
pub(super) struct Allocation {
    source: Source,
    origin: ExprId,
    /// Its destructors are running.
    is_being_deleted: bool,
}

impl Machine<'_> {
    pub(super) fn check_no_leak(&self) -> Outcome<()> {
        let first = self.heap.iter().min_by_key(|(cell, _)| **cell);
        first.map_or(Ok(()), |(_, allocation)| Err(Reason::Leak).at(allocation.origin))
    }

    /// Only the replaceable functions may be left out ([expr.new]/12), and running code calls even those.
    fn check_replaceable(&self, function: FunctionId) -> Result<(), Reason> {
        let unit = self.unit;
        let is_usual = |&ty: &TypeId| match unit.types.kind(unit.types.referee(ty)) {
            TypeKind::Record(id) => unit.is_in_std(Entity::Record(id)),
            TypeKind::Enum(id) => unit.is_in_std(Entity::Enum(id)),
            kind => {
                kind == TypeKind::Int(unit.target.size_type)
                    && self.result_type(function) == Some(TypeId::VOID)
            }
        };
        let parameters =
            unit.types.function_signature(unit[function].ty).map_or(&[][..], |it| unit.types.parameters(it));
        match () {
            () if !self.is_cxx20() || self.mode != Mode::Strict => Err(Reason::NotConstant),
            () if unit.owner_of(Entity::Function(function)).is_some()
                || !parameters.iter().skip(1).all(is_usual) =>
            {
                Err(Reason::Allocator)
            }
            () => Ok(()),
        }
    }

    /// Gives the object, or the whole array if there is a `count`.
    fn allocate(
        &mut self,
        ty: TypeId,
        count: Option<u64>,
        source: Source,
        origin: ExprId,
    ) -> Result<Pointer, Reason> {
        let size = size_of(self.unit, ty).and_then(|size| size.checked_mul(count.unwrap_or(1)));
        size.filter(|&size| size <= max_object_size(&self.unit.target)).ok_or(Reason::Overflow)?;
        let count = count.map(u32::try_from).transpose().map_err(|_| Reason::TooManySteps)?;
        self.spend(8)?;
        let cell = self.new_cell(ty);
        self.heap.insert(cell, Allocation { source, origin, is_being_deleted: false });
        let mut pointer = self.cell_pointer(cell);
        if let Root::Cell { length, .. } = &mut pointer.root {
            *length = count;
        }
        Ok(pointer)
    }

    /// The cell that `pointer` points to the start of, and the length if it is an array.
    fn allocation_at(&mut self, pointer: &Pointer, source: Source) -> Result<(u32, Option<u32>), Reason> {
        let Root::Cell { index, length, .. } = pointer.root else { return Err(Reason::NotAllocated) };
        self.own_object(pointer.root)?;
        let allocation =
            self.heap.get(&index).filter(|it| !it.is_being_deleted).ok_or(Reason::NotAllocated)?;
        match pointer.path[..] {
            _ if allocation.source != source => Err(Reason::WrongDeallocation),
            [] if !pointer.is_past => Ok((index, length)),
            [Step::Slot { index: 0, .. }] => Ok((index, length)),
            _ => Err(Reason::NotAllocated),
        }
    }

    fn deallocate(&mut self, cell: u32) {
        self.heap.remove(&cell);
        self.free(cell);
    }

    pub(super) fn new_object(&mut self, expr: ExprId, new: New) -> Outcome<Pointer> {
        let unit = self.unit;
        let count =
            new.count.map(|count| self.integer(count)).transpose()?.map(|count| count.low_bits() as u64);
        let listed = new.init.and_then(|init| length_of(unit, unit[init].ty)).unwrap_or(0);
        if count.is_some_and(|count| count < listed) {
            return Err(Reason::Throw).at(expr);
        }
        let place = match unit[new.placement] {
            [address]
                if unit.kind_of(address).is_pointer()
                    && unit.owner_of(Entity::Function(new.allocator)).is_none() =>
            {
                let address = self.pointer(address)?;
                self.reuse(&address, new.ty, count).map(|()| address).at(expr)?
            }
            ref placement => {
                self.check_replaceable(new.allocator).at(expr)?;
                placement.iter().try_for_each(|&argument| self.discard(argument))?;
                let source = if count.is_some() { Source::NewArray } else { Source::New };
                self.allocate(new.ty, count, source, expr).at(expr)?
            }
        };
        let Some(count) = count else {
            return new.init.map_or(Ok(()), |init| self.initialize(&place, new.ty, init)).map(|()| place);
        };
        let whole = self.object_type(&place).at(expr)?;
        let element = |index| place.then(Step::Element { whole, index });
        if let Some(init) = new.init {
            self.initialize(&place, unit[init].ty, init)?;
        }
        if let Some(filler) = new.filler {
            (listed..count).try_for_each(|index| {
                self.spend(1).at(expr)?;
                self.full_expression(|machine| machine.initialize(&element(index), new.ty, filler))
            })?;
        }
        Ok(Pointer { is_past: count == 0, ..element(0) })
    }

    /// Readies the storage at `place` for a new object of the type that it has.
    fn reuse(&mut self, place: &Pointer, ty: TypeId, count: Option<u64>) -> Result<(), Reason> {
        let unit = self.unit;
        if !self.is_cxx20() || !self.frame.function.is_some_and(|id| unit.is_in_std(Entity::Function(id))) {
            return Err(Reason::Placement);
        }
        self.check_own(place)?;
        let own = self.object_type(place).ok_or(Reason::WrongType)?;
        let element = if count.is_some() {
            unit.types.element(own).filter(|_| length_of(unit, own) == count)
        } else {
            Some(own)
        };
        element.filter(|&element| are_similar(unit, element, ty)).ok_or(Reason::WrongType)?;
        let is_const = self
            .root_type(place.root)
            .is_some_and(|ty| unit.types.qualifiers(ty).contains(Qualifiers::CONST));
        let is_allocated = matches!(place.root, Root::Cell { index, .. } if self.heap.contains_key(&index));
        let is_mutable =
            |step: &Step| matches!(*step, Step::Field(id) if unit[id].properties.is(Marks::MUTABLE));
        if is_const
            && !is_allocated
            && !place.path.iter().any(is_mutable)
            && !self.constructing.iter().any(|it| it.0 == place.root)
        {
            return Err(Reason::ConstWrite);
        }
        self.store_initial(place, Datum::Absent)
    }

    pub(super) fn delete_object(&mut self, expr: ExprId, delete: Delete) -> Outcome<()> {
        let unit = self.unit;
        let mut object = self.pointer(delete.pointer)?;
        if self.is_cxx20() && object.is_null() {
            return Ok(());
        }
        let ty = unit.types.pointee(unit[delete.pointer].ty).at(expr)?;
        let mut deallocator = delete.deallocator;
        if !delete.is_array && unit.destructor_of(ty).is_some_and(|id| unit[id].properties.is(Marks::VIRTUAL))
        {
            let class;
            (object, class) = self.most_derived(object).at(expr)?;
            let own = unit[class].class.as_ref().and_then(|class| class.operator_delete);
            deallocator = own.filter(|_| !delete.is_global).unwrap_or(deallocator);
        }
        self.check_replaceable(deallocator).at(expr)?;
        let source = if delete.is_array { Source::NewArray } else { Source::New };
        let (cell, length) = self.allocation_at(&object, source).at(expr)?;
        self.heap.entry(cell).and_modify(|allocation| allocation.is_being_deleted = true);
        let ty = self.root_type(object.root).at(expr)?;
        if needs_destruction(unit, ty) {
            for index in (0..length.unwrap_or(1)).rev() {
                let element = self.advanced(object.clone(), index.into(), ty).at(expr)?;
                self.destroy(&element, ty, expr)?;
            }
        }
        self.deallocate(cell);
        Ok(())
    }

    /// The `T` of the `std::allocator<T>` whose member `name` is running.
    fn allocator_element(&self, name: &str) -> Option<TypeId> {
        let unit = self.unit;
        self.calls.iter().rev().filter(|&&id| unit.text(unit[id].name) == name).find_map(|&id| {
            let class = unit.owner_of(Entity::Function(id))?;
            (unit.text(unit[class].name?) == "allocator" && unit.is_in_std(Entity::Record(class)))
                .then_some(())?;
            match *unit.types.arguments(unit[class].properties.specialization?.arguments).first()? {
                TemplateArgument::Type(ty) => Some(ty),
                _ => None,
            }
        })
    }

    /// A direct call, which only `std::allocator` may make. Its type says what the storage is for.
    pub(super) fn call_allocation_function(
        &mut self,
        expr: ExprId,
        function: FunctionId,
        operator: Operator,
        arguments: &[ExprId],
    ) -> Outcome<Datum> {
        self.check_replaceable(function).at(expr)?;
        let is_new = matches!(operator, Operator::New { .. });
        let ty = self
            .allocator_element(if is_new { "allocate" } else { "deallocate" })
            .ok_or(Reason::Allocator)
            .at(expr)?;
        let (&first, others) = arguments.split_first().at(expr)?;
        others.iter().try_for_each(|&argument| self.discard(argument))?;
        if !is_new {
            let pointer = self.pointer(first)?;
            let (cell, _) = self.allocation_at(&pointer, Source::Allocator).at(expr)?;
            self.deallocate(cell);
            return Ok(Datum::VOID);
        }
        let size = self.integer(first)?.low_bits() as u64;
        let count = size_of(self.unit, ty).and_then(|stride| size.checked_div(stride)).at(expr)?;
        let array = self.allocate(ty, Some(count), Source::Allocator, expr).at(expr)?;
        Ok(Datum::Pointer(Pointer {
            is_past: count == 0,
            ..array.then(Step::Slot { element: ty, index: 0 })
        }))
    }
}
