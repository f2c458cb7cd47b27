//! Lvalues.

use portico_base::{Feature, Id, Symbol, with_stack};
use portico_il as il;
use portico_layout::{align_of, variable_align};
use portico_lowered::*;

use crate::{Lowerer, messages};

/// The alignment that is left `offset` units past an address with this alignment.
pub(crate) fn align_at(align: u32, offset: u64) -> u32 {
    1 << (u64::from(align) | offset).trailing_zeros()
}

impl Lowerer<'_> {
    pub fn add_place(&mut self, place: Place, is_overlaid: bool) -> PlaceId {
        self.overlaid.push(is_overlaid);
        self.out.places.push(place)
    }

    /// A place that is accessed as `model` is.
    pub fn place_like(&mut self, model: PlaceId, kind: PlaceKind) -> PlaceId {
        self.add_place(Place { kind, ..self.out[model] }, self.overlaid[model.index()])
    }

    /// A place that is aligned as its type, and may overlap with anything.
    pub fn plain_place(&mut self, kind: PlaceKind, ty: TypeId) -> PlaceId {
        self.raw_place(kind, ty, self.out[ty].align, false)
    }

    pub fn raw_place(&mut self, kind: PlaceKind, ty: TypeId, align: u32, is_volatile: bool) -> PlaceId {
        self.add_place(Place { kind, ty, align, is_volatile, alias: None }, true)
    }

    /// A place that is accessed as `ty`.
    pub fn typed_place(&mut self, kind: PlaceKind, ty: il::TypeId, align: u32, is_overlaid: bool) -> PlaceId {
        let unit = self.unit;
        let is_overlaid = is_overlaid || !self.types.has_alias_classes || self.may_alias(ty);
        let mut qualifiers = unit.types.qualifiers(ty);
        if let il::TypeKind::Record(record) = unit.types.kind(ty) {
            qualifiers |= unit[record].member_qualifiers;
        }
        let place = Place {
            kind,
            ty: self.ty(ty),
            align,
            is_volatile: qualifiers.contains(il::Qualifiers::VOLATILE),
            alias: if is_overlaid { None } else { self.alias_class(ty) },
        };
        self.add_place(place, is_overlaid)
    }

    /// A nameless object. An aggregate lives as long as the current block, so that its storage is shared.
    pub fn temporary(&mut self, ty: TypeId) -> PlaceId {
        let local = self.new_local(Symbol::EMPTY, ty, self.out[ty].align);
        if self.out[ty].kind.is_aggregate() {
            self.frame.locals.push(local);
        }
        self.plain_place(PlaceKind::Local(local), ty)
    }

    /// The object that an lvalue designates, or a temporary that holds an rvalue.
    pub fn place(&mut self, expr: il::ExprId) -> PlaceId {
        match self.unit[expr].kind {
            _ if self.is_cxx => self.cxx_place(expr),
            il::ExprKind::Variable(variable) => self.variable_place(variable),
            _ => with_stack(|| self.compound_place(self.unit.without_parens(expr))),
        }
    }

    pub fn compound_place(&mut self, expr: il::ExprId) -> PlaceId {
        let unit = self.unit;
        let il::Expr { kind, ty, category, .. } = unit[expr];
        let is_lvalue = category != il::Category::Rvalue;
        match kind {
            il::ExprKind::Variable(variable) => self.variable_place(variable),
            il::ExprKind::Function(function) => {
                let address = self.function_address(function, unit[expr].pos);
                self.plain_place(PlaceKind::Deref(address), self.types.void)
            }
            il::ExprKind::String(_) | il::ExprKind::FunctionName { .. } => {
                let global = self.string_global(expr);
                self.typed_place(PlaceKind::Global(global), ty, align_of(unit, ty), false)
            }
            il::ExprKind::Unary { op: il::UnaryOp::Dereference, operand } => {
                let pointer = self.value(operand);
                self.dereference(pointer, ty)
            }
            il::ExprKind::Unary { op: op @ (il::UnaryOp::Real | il::UnaryOp::Imag), operand }
                if is_lvalue =>
            {
                let is_complex = matches!(unit.kind_of(operand), il::TypeKind::Complex(_));
                let whole = self.place(operand);
                if is_complex {
                    let index = self.size_constant((op == il::UnaryOp::Imag).into());
                    return self.element_place(whole, index, ty);
                }
                if op == il::UnaryOp::Real {
                    return whole;
                }
                let (effect, zero) = (self.load(whole), self.zero(self.out[whole].ty));
                let zero = self.sequence(effect, zero);
                self.materialize(zero, ty)
            }
            il::ExprKind::Index { left, right } => {
                let (base, index) =
                    if unit.kind_of(left).is_integer() { (right, left) } else { (left, right) };
                self.subscript(base, index, ty)
            }
            il::ExprKind::Member { base, field, is_arrow } => {
                let record = match unit.types.pointee(unit[base].ty).filter(|_| is_arrow) {
                    Some(record) => {
                        let pointer = self.value(base);
                        self.dereference(pointer, record)
                    }
                    None => self.place(base),
                };
                self.field_place(record, field, ty)
            }
            il::ExprKind::CompoundLiteral { variable, type_name, .. } => {
                self.compound_literal(variable, unit[type_name].ty)
            }
            _ if is_lvalue => {
                self.error(messages::UNSUPPORTED, unit[expr].pos, "this kind of lvalue");
                let null = self.zero(self.types.pointer);
                self.dereference(null, ty)
            }
            _ if unit.types.is_variable_record(ty) => {
                let address = self.value(expr);
                self.dereference(address, ty)
            }
            _ => {
                let value = self.value(expr);
                self.materialize(value, ty)
            }
        }
    }

    fn materialize(&mut self, value: ExprId, ty: il::TypeId) -> PlaceId {
        let object = self.temporary(self.out[value].ty);
        let fill = self.initialize(object, value);
        self.place_after(fill, object, ty)
    }

    fn place_after(&mut self, effect: ExprId, place: PlaceId, ty: il::TypeId) -> PlaceId {
        let address = self.address(place);
        let address = self.sequence(effect, address);
        self.typed_place(PlaceKind::Deref(address), ty, self.out[place].align, false)
    }

    fn compound_literal(&mut self, variable: il::VariableId, written: il::TypeId) -> PlaceId {
        let bounds = self.evaluate_bounds(written);
        let il::Variable { ty, init, duration, .. } = self.unit[variable];
        let (object, fill) = if duration == il::Duration::Automatic {
            let object = self.declare_local(variable);
            (object, init.map(|init| self.literal_initializer(object, ty, init)))
        } else {
            (self.variable_place(variable), None)
        };
        match fill.map(|fill| self.preceded(bounds, fill)).or(bounds) {
            Some(effect) => self.place_after(effect, object, ty),
            None => object,
        }
    }

    #[inline]
    pub fn variable_place(&mut self, id: il::VariableId) -> PlaceId {
        match self.entities.locals[id.index()] {
            Some(place) if self.is_nested() => self.reach_place(place),
            Some(place) => place,
            None => self.nonlocal_place(id),
        }
    }

    /// A back end learns of a global register variable only from its uses, and would give the register to others.
    pub fn refuse_unused_global_registers(&mut self) {
        let unit = self.unit;
        for (id, variable) in unit.variables.iter() {
            if variable.duration != il::Duration::Automatic
                && variable.flags.contains(il::VariableFlags::REGISTER)
                && !self.used_global_registers.contains(&id)
                && let Some(register) = variable.properties.details().asm_label.map(|label| unit.text(label))
                && !unit.target.is_stack_pointer(&register)
            {
                self.error(crate::messages::UNUSED_GLOBAL_REGISTER, variable.pos, register);
            }
        }
    }

    fn nonlocal_place(&mut self, id: il::VariableId) -> PlaceId {
        let variable = &self.unit[id];
        let kind = if variable.duration == il::Duration::Automatic {
            // Its declaration was in code that cannot run.
            return self.declare_local(id);
        } else if variable.flags.contains(il::VariableFlags::REGISTER) {
            self.used_global_registers.insert(id);
            PlaceKind::Register(self.name(variable.properties.details().asm_label))
        } else {
            let global = self.global(il::Entity::Variable(id));
            match self.out[global].kind {
                GlobalKind::Variable(_) => PlaceKind::Global(global),
                _ => PlaceKind::Deref(self.node(ExprKind::GlobalAddress(global), self.types.pointer)),
            }
        };
        let is_overlaid = variable.properties.has(il::Traits::MAY_ALIAS);
        self.typed_place(kind, variable.ty, variable_align(self.unit, id), is_overlaid)
    }

    pub fn dereference(&mut self, pointer: ExprId, ty: il::TypeId) -> PlaceId {
        let mut align = align_of(self.unit, ty);
        // The address of a packed member keeps what is known of it while it is in plain sight.
        let start =
            if let ExprKind::Offset { pointer, .. } = self.out[pointer].kind { pointer } else { pointer };
        if let ExprKind::Address(place) = self.out[start].kind
            && self.out[place].align < self.out[self.out[place].ty].align
        {
            align = align.min(self.out[place].align);
        }
        self.typed_place(PlaceKind::Deref(pointer), ty, align, false)
    }

    pub fn field_place(&mut self, base: PlaceId, id: il::FieldId, ty: il::TypeId) -> PlaceId {
        let unit = self.unit;
        let field = &unit[id];
        if unit.types.is_variable_record(unit[field.record].ty) {
            return self.variable_field_place(base, id, ty);
        }
        // The bases of a class come before its own fields.
        let leading =
            self.out.fields_of(self.out[base].ty).len().saturating_sub(unit[field.record].fields.len());
        let kind = PlaceKind::Field { base, index: field.index + leading as u32 };
        let outer = self.out[base].align;
        let place = if field.bit_width.is_some() {
            self.typed_place(kind, ty, outer, true)
        } else {
            let is_overlaid = self.overlaid[base.index()] || unit[field.record].kind == il::TagKind::Union;
            self.typed_place(
                kind,
                ty,
                align_at(outer, field.offset).min(align_of(unit, field.ty)),
                is_overlaid,
            )
        };
        if unit.is_reversed(id) {
            self.reversed.insert(place);
        }
        place
    }

    pub fn element_place(&mut self, base: PlaceId, index: ExprId, ty: il::TypeId) -> PlaceId {
        let element = self.ty(ty);
        let align = align_at(self.out[base].align, self.out[element].size).min(align_of(self.unit, ty));
        let is_overlaid = self.overlaid[base.index()]
            || matches!(self.out[self.out[base].ty].kind, TypeKind::Vector { .. });
        let place = self.typed_place(PlaceKind::Element { base, index }, ty, align, is_overlaid);
        if self.is_reversed(base) {
            self.reversed.insert(place);
        }
        place
    }

    fn subscript(&mut self, base: il::ExprId, index: il::ExprId, ty: il::TypeId) -> PlaceId {
        let unit = self.unit;
        let whole = match unit[unit.without_parens(base)].kind {
            _ if unit.kind_of(base).is_vector() => Some(base),
            il::ExprKind::Convert { conversion: il::Conversion::ArrayToPointer, operand }
                if !unit.types.is_variable_length(unit[operand].ty) =>
            {
                Some(operand)
            }
            _ => None,
        };
        let pointer = match whole.map(|whole| self.place(whole)) {
            Some(whole)
                if unit.kind_of(base).is_vector() || self.can_index(whole, ty) || self.is_reversed(whole) =>
            {
                let index = self.value(index);
                let index = self.as_index(index);
                return self.element_place(whole, index, ty);
            }
            Some(whole) => self.address(whole),
            None => self.value(base),
        };
        let index = self.value(index);
        let address = self.step_pointer(pointer, index, ty);
        let place = self.dereference(address, ty);
        if whole.is_some() {
            self.out[place].alias = None;
            self.overlaid[place.index()] = true;
        }
        place
    }

    fn can_index(&mut self, array: PlaceId, element: il::TypeId) -> bool {
        let wanted = self.ty(element);
        !self.has(Feature::WrappingPointers)
            && matches!(self.out[self.out[array].ty].kind, TypeKind::Array { element, .. } if element == wanted)
    }

    /// Any integer but a bool will do.
    pub fn as_index(&mut self, index: ExprId) -> ExprId {
        if self.out[index].ty == self.types.bool { self.convert(index, self.types.difference) } else { index }
    }

    pub fn address(&mut self, place: PlaceId) -> ExprId {
        if let PlaceKind::Deref(pointer) = self.out[place].kind {
            return pointer;
        }
        match self.numeric_address(place) {
            Some(address) => self.number(address, self.types.pointer),
            None => self.node(ExprKind::Address(place), self.types.pointer),
        }
    }

    /// The address of a part of an object at a constant address, as in `&((T *)0)->member`.
    fn numeric_address(&self, mut place: PlaceId) -> Option<i128> {
        let mut offset = 0i128;
        loop {
            let (base, distance) = match self.out[place].kind {
                PlaceKind::Deref(pointer) => return Some(offset.wrapping_add(self.small_constant(pointer)?)),
                PlaceKind::Field { base, index } => {
                    (base, self.out.fields_of(self.out[base].ty)[index as usize].offset.into())
                }
                PlaceKind::Element { base, index } => {
                    (base, self.small_constant(index)?.wrapping_mul(self.out[self.out[place].ty].size.into()))
                }
                _ => return None,
            };
            (place, offset) = (base, offset.wrapping_add(distance));
        }
    }
}
