//! Addresses of objects, and reads of the objects that never change.

use portico_base::with_stack;
use portico_il::{
    AggregateId, BinaryOp, Category, Conversion, Duration, ExprId, ExprKind, FieldId, IntFormat, Qualifiers,
    StringId, StringUnits, TagKind, Traits, TypeId, TypeKind, UnaryOp, VariableFlags,
};
use portico_layout::size_of;

use crate::evaluator::{Evaluator, Outcome, Purpose, not_constant};
use crate::value::{number_format, parts_of};
use crate::{Address, Base, Float, NotConstant, Reason, Value, cxx, has_side_effects};

/// Folding that is optional gives up on an expression that depends on more constants than this.
const MOST_OPTIONAL_READS: usize = 64;

/// A part of an object. For a bit-field, `offset` is that of its record.
#[derive(Clone, Copy)]
struct Part {
    offset: u64,
    ty: TypeId,
    bit_field: Option<FieldId>,
}

impl Evaluator<'_> {
    /// The address of an lvalue.
    pub fn address(&mut self, expr: ExprId) -> Outcome<Value> {
        self.nested(self.unit.without_parens(expr), Self::locate)
    }

    fn locate(&mut self, expr: ExprId) -> Outcome<Value> {
        let unit = self.unit;
        let start = |base| Some(Value::Address(Address { base, offset: 0 }));
        let address = match unit[expr].kind {
            _ if unit.kind_of(expr).is_error() => {
                return Err(NotConstant { expr, reason: Reason::Error });
            }
            ExprKind::Variable(id) => start(Base::Variable(id)),
            ExprKind::Function(id) => start(Base::Function(id)),
            ExprKind::String(_) | ExprKind::FunctionName { .. } => start(Base::String(expr)),
            ExprKind::CompoundLiteral { variable, .. } => {
                start(Base::Variable(variable)).filter(|_| !has_side_effects(unit, expr))
            }
            ExprKind::Unary { op: UnaryOp::Dereference, operand } => return self.value(operand),
            ExprKind::Unary { op: UnaryOp::Real, operand } => return self.address(operand),
            ExprKind::Unary { op: UnaryOp::Imag, operand } if parts_of(unit, unit[operand].ty).is_some() => {
                let whole = self.address(operand)?;
                self.step_pointer(BinaryOp::Add, whole, true.into(), unit[expr].ty)
            }
            ExprKind::Index { left, right } => {
                let (base, index) =
                    if unit.kind_of(left).is_integer() { (right, left) } else { (left, right) };
                let first =
                    if unit.kind_of(base).is_vector() { self.address(base)? } else { self.value(base)? };
                let index = self.value(index)?;
                self.step_pointer(BinaryOp::Add, first, index, unit[expr].ty)
            }
            ExprKind::Member { field, .. } if unit.has_variable_offset(field) => None,
            ExprKind::Member { base, field, is_arrow } => {
                let record = if is_arrow { self.value(base)? } else { self.address(base)? };
                let offset = if unit[field].bit_width.is_some() { 0 } else { unit[field].offset };
                self.displaced(record, &offset.into())
            }
            _ => None,
        };
        address.ok_or(not_constant(expr))
    }

    /// The value of an lvalue, or of a part of a value.
    pub fn load(&mut self, expr: ExprId) -> Outcome<Value> {
        let unit = self.unit;
        let expr = unit.without_parens(expr);
        let ty = unit[expr].ty;
        let refused = not_constant(expr);
        if unit.types.qualifiers(ty).intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC) {
            return Err(refused);
        }
        let bit_field = unit.bit_field(expr);
        match unit[expr].kind {
            ExprKind::Member { base, field, is_arrow: false } if unit[base].category == Category::Rvalue => {
                let whole = self.value(base)?;
                let offset = if bit_field.is_some() { 0 } else { unit[field].offset };
                return self
                    .part_of_value(whole, unit[base].ty, Part { offset, ty, bit_field })
                    .ok_or(refused);
            }
            ExprKind::Index { left, right } if unit[expr].category == Category::Rvalue => {
                let (whole, index) = (self.value(left)?, self.integer(right)?);
                let (Value::Parts(lanes), Ok(index)) = (whole, usize::try_from(index.saturated())) else {
                    return Err(refused);
                };
                return lanes.get(index).cloned().ok_or(refused);
            }
            _ => {}
        }
        let Value::Address(address) = self.address(expr)? else { return Err(refused) };
        let is_new_literal = self.is_in_compound_literal(expr);
        self.read(address, ty, bit_field, is_new_literal).ok_or(refused)
    }

    /// Whether the lvalue is a compound literal or a part of one, which nothing can have changed yet.
    fn is_in_compound_literal(&self, mut expr: ExprId) -> bool {
        loop {
            expr = match self.unit[self.unit.without_parens(expr)].kind {
                ExprKind::CompoundLiteral { variable, .. } => {
                    // A static one in a function keeps what an earlier call left in it.
                    return self.unit[variable].duration == Duration::Automatic
                        || self.unit[variable].owner.is_none()
                        || self.purpose == Purpose::Required;
                }
                ExprKind::Member { base: whole, is_arrow: false, .. }
                | ExprKind::Index { left: whole, .. }
                | ExprKind::Convert { conversion: Conversion::ArrayToPointer, operand: whole } => whole,
                _ => return false,
            };
        }
    }

    pub fn read(
        &mut self,
        at: Address,
        ty: TypeId,
        bit_field: Option<FieldId>,
        is_new: bool,
    ) -> Option<Value> {
        let unit = self.unit;
        let (init, whole) = match at.base {
            Base::String(literal) => (literal, unit[literal].ty),
            Base::Variable(id) => {
                let variable = &unit[id];
                let qualifiers = unit.types.qualifiers(variable.ty);
                let is_constant = qualifiers.contains(Qualifiers::CONST)
                    || variable.flags.contains(VariableFlags::CONSTEXPR);
                let may_differ =
                    qualifiers.contains(Qualifiers::VOLATILE) || variable.properties.has(Traits::WEAK);
                (variable.init.filter(|_| (is_constant || is_new) && !may_differ)?, variable.ty)
            }
            Base::Function(_) | Base::Label(_) => return None,
        };
        let offset = u64::try_from(at.offset).ok()?;
        let size = if bit_field.is_some() { 1 } else { size_of(unit, ty)? };
        if offset.checked_add(size)? > size_of(unit, whole)? {
            return None;
        }
        let value = self.part_of_initializer(init, Part { offset, ty, bit_field })?;
        // What an automatic object was given may have changed since.
        let is_stale = |object| !is_new && self.check_static(object).is_err();
        let is_automatic = matches!(at.base, Base::Variable(id) if unit[id].duration == Duration::Automatic);
        let object = if let Value::Object(object) = value { object.filter(|_| is_automatic) } else { None };
        (!object.is_some_and(is_stale)).then_some(value)
    }

    /// Each initialiser is evaluated once, so that neither a cycle nor sharing among constants runs away.
    fn initializer_value(&mut self, init: ExprId) -> Option<Value> {
        if let Some(known) = self.initializers.get(&init) {
            return known.clone();
        }
        let known = self.known_value(init);
        let is_worth_reading =
            self.purpose == Purpose::Required || self.initializers.len() < MOST_OPTIONAL_READS;
        if known.is_some() || !is_worth_reading {
            return known;
        }
        self.initializers.insert(init, None);
        let met_comma = self.met_comma;
        let value = self.value(init).ok();
        self.met_comma = met_comma;
        self.initializers.insert(init, value.clone());
        value.inspect(|value| self.remember(init, value))
    }

    /// Not for optional folding: an initialiser that runs may answer differently than when it was required to.
    fn known_value(&self, init: ExprId) -> Option<Value> {
        let known = self.unit.known_values.lock().ok().filter(|_| self.purpose == Purpose::Required)?;
        let (bits, ty) = (*known.get(&init)?, self.unit[init].ty);
        self.unit
            .float_format(ty)
            .map(|format| Float { bits, format }.into())
            .or_else(|| self.typed(bits, ty))
    }

    fn remember(&self, init: ExprId, value: &Value) {
        let is_narrow = number_format(self.unit, self.unit[init].ty).is_some_and(|format| format.bits <= 128);
        let bits = match value {
            _ if self.overflowed => return,
            Value::Integer(integer) if is_narrow => integer.low_bits(),
            Value::Float(float) => float.bits,
            _ => return,
        };
        if let Ok(mut known) = self.unit.known_values.lock() {
            known.insert(init, bits);
        }
    }

    fn part_of_initializer(&mut self, init: ExprId, part: Part) -> Option<Value> {
        let value = self.initializer_value(init)?;
        // An initialiser that reads its own object must not lead back here for ever.
        let known = self.initializers.insert(init, None);
        let result = with_stack(|| self.part_of_value(value, self.unit[init].ty, part));
        self.initializers.insert(init, known.flatten());
        result
    }

    fn part_of_value(&mut self, value: Value, ty: TypeId, part: Part) -> Option<Value> {
        let unit = self.unit;
        let is_whole = part.offset == 0 && part.bit_field.is_none();
        if is_whole && unit.types.canonical_unqualified(ty) == unit.types.canonical_unqualified(part.ty) {
            return Some(value);
        }
        match value {
            Value::Object(None) => Some(Value::zero(unit, part.ty)),
            Value::Object(Some(object)) => match unit[object].kind {
                ExprKind::Aggregate(id) => self.part_of_aggregate(id, unit[object].ty, part),
                ExprKind::String(string) | ExprKind::FunctionName { string, .. } => {
                    self.part_of_string(string, unit[object].ty, part)
                }
                ExprKind::Convert { operand, .. } | ExprKind::Cast { operand, .. } => {
                    self.part_of_initializer(operand, part)
                }
                _ => None,
            },
            Value::Parts(parts) => {
                let (lane, _) = parts_of(unit, ty)?;
                let size = size_of(unit, lane)?;
                let value = parts.get((part.offset / size) as usize)?.clone();
                self.part_of_value(value, lane, Part { offset: part.offset % size, ..part })
            }
            Value::Integer(_) | Value::Address(_) if is_whole => {
                let (stored, wanted) = (number_format(unit, ty)?, number_format(unit, part.ty)?);
                (stored.bits == wanted.bits).then(|| self.convert(value, ty, part.ty))?
            }
            _ => None,
        }
    }

    fn part_of_string(&self, string: StringId, ty: TypeId, part: Part) -> Option<Value> {
        let unit = self.unit;
        let size = size_of(unit, unit.types.element(ty)?)?;
        if size_of(unit, part.ty)? != size || !part.offset.is_multiple_of(size) || part.bit_field.is_some() {
            return None;
        }
        let index = usize::try_from(part.offset / size).ok()?;
        let code = match unit[string].units {
            StringUnits::Narrow(units) => unit[units].get(index).map(|&code| code.into()),
            StringUnits::Wide(units) => unit[units].get(index).copied(),
        };
        self.typed(code.unwrap_or(0), part.ty)
    }

    fn part_of_aggregate(&mut self, id: AggregateId, ty: TypeId, part: Part) -> Option<Value> {
        let unit = self.unit;
        let elements = &unit[unit[id].elements];
        let size = if part.bit_field.is_some() { 1 } else { size_of(unit, part.ty)? };
        let end = part.offset + size;
        // The element that holds the part, and where that starts.
        let mut holder = None;
        if let TypeKind::Record(record) = unit.types.kind(ty) {
            // What is read as another type would see the bytes in their true order.
            if unit.has_reversed_storage(record) {
                return None;
            }
            let fields = &unit[unit[record].fields];
            let wanted = part.bit_field.filter(|&field| unit[field].record == record);
            let field_of = |index: u64| &unit[fields[index as usize]];
            if let Some(field) = wanted
                && let Ok(at) =
                    elements.binary_search_by_key(&unit[field].index.into(), |element| element.index)
            {
                let Value::Integer(value) = self.initializer_value(elements[at].value)? else { return None };
                let format = IntFormat { bits: unit[field].bit_width?, ..unit.int_format(part.ty)? };
                return Some(value.wrapped(format).into());
            }
            let is_union = unit[record].kind == TagKind::Union;
            if wanted.is_some() && is_union && !elements.is_empty() {
                return None;
            }
            let before = elements.partition_point(|element| field_of(element.index).offset < end);
            let candidates = if wanted.is_some() { &[] } else { &elements[..before] };
            for element in candidates.iter().rev() {
                let field = field_of(element.index);
                let field_end = field.offset
                    + match field.bit_width {
                        Some(width) => {
                            (width + u32::from(field.bit_offset)).div_ceil(unit.target.char_bits).into()
                        }
                        None => size_of(unit, field.ty).or(size_of(unit, unit[element.value].ty))?,
                    };
                if field_end == field.offset {
                    continue;
                }
                if field_end > part.offset {
                    if field.bit_width.is_some() || field.offset > part.offset || field_end < end {
                        return None;
                    }
                    holder = Some((element.value, field.offset));
                }
                break;
            }
        } else {
            let stride = size_of(unit, unit.types.element(ty)?).filter(|&stride| stride > 0)?;
            let index = part.offset / stride;
            if end > (index + 1) * stride {
                return None;
            }
            let after = elements.partition_point(|element| element.index <= index);
            let element = elements[..after].last().filter(|element| index - element.index < element.count);
            holder = element.map(|element| (element.value, index * stride));
        }
        match (holder, unit[id].base) {
            (Some((init, start)), _) => {
                self.part_of_initializer(init, Part { offset: part.offset - start, ..part })
            }
            (None, Some(base)) => self.part_of_initializer(base, part),
            (None, None) => Some(Value::zero(unit, part.ty)),
        }
    }

    /// Whether an initialiser can be static data.
    pub fn check_static(&mut self, init: ExprId) -> Outcome<()> {
        let unit = self.unit;
        match unit[init].kind {
            ExprKind::Aggregate(_) | ExprKind::Zero if self.is_cxx && !cxx::is_like_c(unit, init) => {
                Err(not_constant(init))
            }
            // A reference is bound to it.
            _ if self.is_cxx && unit[init].category != Category::Rvalue && !unit.kind_of(init).is_array() => {
                Err(not_constant(init))
            }
            ExprKind::Integer { .. } | ExprKind::Float { .. } | ExprKind::String(_) | ExprKind::Zero => {
                Ok(())
            }
            ExprKind::Convert { conversion: Conversion::Arithmetic, operand }
                if matches!(unit[operand].kind, ExprKind::Integer { .. } | ExprKind::Character { .. }) =>
            {
                Ok(())
            }
            ExprKind::Convert { conversion: Conversion::ToUnion, operand }
            | ExprKind::Cast { conversion: Conversion::ToUnion, operand, .. } => {
                with_stack(|| self.check_static(operand))
            }
            ExprKind::Aggregate(id) if parts_of(unit, unit[init].ty).is_none() => {
                with_stack(|| self.check_static_elements(id, unit[init].ty))
            }
            _ => match self.value(init)? {
                Value::Object(Some(object)) if object != init => {
                    // An object is checked once, and one that is initialised with itself is refused.
                    if let Some(&is_static) = self.static_objects.get(&object) {
                        return if is_static { Ok(()) } else { Err(not_constant(init)) };
                    }
                    self.static_objects.insert(object, false);
                    self.check_static(object)?;
                    self.static_objects.insert(object, true);
                    Ok(())
                }
                Value::Address(address) if !address.is_static(unit) => Err(not_constant(init)),
                Value::Parts(parts)
                    if parts.iter().any(|part| !matches!(part, Value::Integer(_) | Value::Float(_))) =>
                {
                    Err(not_constant(init))
                }
                _ => Ok(()),
            },
        }
    }

    fn check_static_elements(&mut self, id: AggregateId, ty: TypeId) -> Outcome<()> {
        let unit = self.unit;
        let fields =
            if let TypeKind::Record(record) = unit.types.kind(ty) { &unit[unit[record].fields] } else { &[] };
        if let Some(base) = unit[id].base {
            self.check_static(base)?;
        }
        for element in &unit[unit[id].elements] {
            // No relocation fits in a bit-field.
            if fields.get(element.index as usize).is_some_and(|&field| unit[field].bit_width.is_some()) {
                self.integer(element.value)?;
            } else {
                self.check_static(element.value)?;
            }
        }
        Ok(())
    }
}
