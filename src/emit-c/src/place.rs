//! Places, and reading and writing them.

use std::fmt::Write;

use portico_base::with_stack;
use portico_lowered::*;
use portico_target::ByteOrder;

use crate::Emitter;
use crate::names::string_literal;
use crate::types::{Integer, int_name};
use crate::value::{Timing, Value};

/// A place, as C text. Its timing is that of finding it, not of reading it.
#[derive(Clone, Default)]
pub struct Object {
    /// Empty for one of type void.
    pub lvalue: Value,
    /// A pointer of any type to it, where that is shorter than `&lvalue`.
    pointer: Option<Value>,
    /// Whether `pointer` has the object's type.
    is_pointer_typed: bool,
    bits: Option<Bits>,
    is_volatile: bool,
}

#[derive(Clone, Copy)]
enum Bits {
    Member {
        width: u32,
    },
    /// The lvalue is a pointer to the field's first byte.
    Hidden(BitField),
}

impl Object {
    pub fn address(&self) -> Value {
        match &self.pointer {
            Some(pointer) if !self.is_pointer_typed => pointer.clone(),
            Some(pointer) => pointer.cast("void *"),
            None => self.lvalue.prefixed("&").cast("void *"),
        }
    }

    fn member(&self, name: &str) -> Value {
        match self.pointer.as_ref().filter(|_| self.is_pointer_typed) {
            Some(pointer) => pointer.suffixed(&format!("->{name}")),
            None => self.lvalue.suffixed(&format!(".{name}")),
        }
    }
}

fn named(lvalue: Value) -> Object {
    Object { lvalue, ..Object::default() }
}

/// What holds for the whole of an access.
#[derive(Clone, Copy)]
struct Access {
    is_volatile: bool,
    most_align: u32,
}

impl Emitter<'_> {
    /// Appends what must be evaluated to find the place, in order.
    pub fn add_place_operands(&self, mut id: PlaceId, operands: &mut Vec<ExprId>) {
        let start = operands.len();
        loop {
            id = match self.module[id].kind {
                PlaceKind::Field { base, .. } => base,
                PlaceKind::Element { base, index } => {
                    operands.push(index);
                    base
                }
                PlaceKind::Deref(pointer) => break operands.push(pointer),
                PlaceKind::Local(_) | PlaceKind::Global(_) | PlaceKind::Register(_) => break,
            };
        }
        operands[start..].reverse();
    }

    fn memory(&mut self, pointer: Value, place: &Place, access: Access) -> Object {
        if self.module[place.ty].kind == TypeKind::Void {
            return Object { pointer: Some(pointer), ..Object::default() };
        }
        let typed =
            pointer.cast(&self.pointer_to(place.ty, place.align.min(access.most_align), access.is_volatile));
        let is_pointer_typed = matches!(self.module[place.ty].kind, TypeKind::Record(_));
        Object {
            lvalue: typed.prefixed("*"),
            pointer: Some(if is_pointer_typed { typed } else { pointer }),
            is_pointer_typed,
            ..Object::default()
        }
    }

    /// `object`, which is declared with the type `declared`, as the place has it.
    fn viewed(&mut self, object: Object, declared: Option<TypeId>, place: &Place, access: Access) -> Object {
        if declared == Some(place.ty) { object } else { self.memory(object.address(), place, access) }
    }

    fn global_register(&mut self, name: portico_base::Symbol, ty: TypeId) -> Value {
        self.require_gnu("a global register variable");
        if !self.symbols.registers.contains_key(&name) {
            let identifier = self.names.generated("register");
            let (declared, label) =
                (self.declare(ty, &identifier), string_literal(self.module.names.bytes(name)));
            _ = writeln!(self.file.declarations, "register {declared} __asm__({label});");
            self.symbols.registers.insert(name, (identifier, ty));
        }
        let (identifier, declared) = self.symbols.registers[&name].clone();
        if declared != ty {
            self.refuse("global variables of two types in one register");
        }
        Value::stable(identifier)
    }

    fn global_object(&mut self, id: GlobalId, place: &Place, access: Access) -> Object {
        // Writing to a constant must still compile, and the address of a thread's variable is stable within a call.
        if let GlobalKind::Variable(variable) = &self.module[id].kind
            && variable.ty == place.ty
            && !(variable.is_constant || access.is_volatile || self.is_opaque(variable))
        {
            let name = Value::stable(self.symbol(id));
            return named(if self.contents(id, variable).image.is_some() {
                name.suffixed(".object")
            } else {
                name
            });
        }
        let address = self.global_address(id);
        self.memory(address, place, access)
    }

    fn field(
        &mut self,
        base: &Object,
        record: TypeId,
        index: usize,
        place: &Place,
        access: Access,
    ) -> Object {
        let (field, layout) = (self.module.fields_of(record)[index], self.layout(record));
        let bytes = if access.is_volatile { "volatile unsigned char *" } else { "unsigned char *" };
        let start = || base.address().cast(bytes).with("+", field.offset);
        match (&layout.members[index], field.bits) {
            (Some(name), Some(BitField { width, .. })) => {
                Object { bits: Some(Bits::Member { width }), ..named(base.member(name)) }
            }
            (Some(name), None) => self.viewed(named(base.member(name)), Some(field.ty), place, access),
            (None, Some(bits)) => Object { bits: Some(Bits::Hidden(bits)), ..named(start()) },
            (None, None) => self.memory(start().cast("void *"), place, access),
        }
    }

    fn find(&mut self, id: PlaceId, operands: &mut dyn Iterator<Item = Value>, access: Access) -> Object {
        let (module, place) = (self.module, &self.module[id]);
        match place.kind {
            PlaceKind::Local(local) => {
                let name = named(self.local(local));
                self.viewed(name, Some(module[local].ty), place, access)
            }
            PlaceKind::Global(global) => self.global_object(global, place, access),
            PlaceKind::Register(name) => named(self.global_register(name, place.ty)),
            PlaceKind::Deref(_) => self.memory(operands.next().expect("it was evaluated"), place, access),
            PlaceKind::Field { base, index } => {
                let record = with_stack(|| self.find(base, operands, access));
                self.field(&record, module[base].ty, index as usize, place, access)
            }
            PlaceKind::Element { base, .. } => {
                let whole = with_stack(|| self.find(base, operands, access));
                let index = operands.next().expect("it was evaluated");
                match module[module[base].ty].kind {
                    TypeKind::Array { element, count: 1.. } | TypeKind::Vector { element, .. }
                        if module[element].size > 0 =>
                    {
                        self.viewed(named(whole.lvalue.indexed(&index)), Some(element), place, access)
                    }
                    TypeKind::Array { element, .. }
                    | TypeKind::Vector { element, .. }
                    | TypeKind::Complex(element) => {
                        let address = self.offset(&whole.address(), &index, module[element].size, true);
                        self.memory(address, place, access)
                    }
                    _ => unreachable!("it has elements"),
                }
            }
        }
    }

    /// `operands` has the values of what [`Self::add_place_operands`] lists.
    pub fn object(&mut self, id: PlaceId, operands: &mut dyn Iterator<Item = Value>) -> Object {
        let Place { ty, align, is_volatile, .. } = self.module[id];
        let most_align = if align < self.c_align(ty) { align } else { u32::MAX };
        let object = self.find(id, operands, Access { is_volatile, most_align });
        if most_align < u32::MAX && object.bits.is_none() && self.module[ty].size > 0 {
            self.require_gnu("a misaligned object");
        }
        Object { is_volatile, ..object }
    }

    pub fn place(&mut self, id: PlaceId) -> Object {
        let mut operands = Vec::new();
        self.add_place_operands(id, &mut operands);
        let values = self.values(&operands);
        self.object(id, &mut values.into_iter())
    }

    /// It names the same object whatever runs later.
    pub fn pinned_place(&mut self, id: PlaceId) -> Object {
        let mut operands = Vec::new();
        self.add_place_operands(id, &mut operands);
        let values: Vec<_> = operands.into_iter().map(|operand| self.pinned(operand)).collect();
        self.object(id, &mut values.into_iter())
    }

    /// For each byte of a bit-field: how far up the byte and the value the bits that they share lie, and their mask.
    fn shares(
        &self,
        BitField { start, width }: BitField,
    ) -> impl Iterator<Item = (u32, u32, u32, u32)> + use<> {
        let is_little = self.module.target.byte_order == ByteOrder::Little;
        (0..(start + width).div_ceil(8)).map(move |byte| {
            let (first, end) = (start.max(byte * 8), (start + width).min(byte * 8 + 8));
            let (in_byte, in_value) = if is_little {
                (first % 8, first - start)
            } else {
                (byte * 8 + 8 - end, start + width - end)
            };
            (byte, in_byte, in_value, (1 << (end - first)) - 1)
        })
    }

    /// The value that a bit-field of this width has once `value` is written to it.
    fn cut(&mut self, value: &Value, ty: TypeId, width: u32) -> Value {
        let integer = self.integer(ty);
        let narrow = Integer { bits: width, spare: integer.bits + integer.spare - width, ..integer };
        self.wrapped(value, narrow)
    }

    pub fn read(&mut self, object: &Object, ty: TypeId) -> Value {
        let value = match object.bits {
            _ if object.lvalue.is_nothing() => return Value::default(),
            None => object.lvalue.clone(),
            // C would compute in the field's own width, or in `int`.
            Some(Bits::Member { .. }) => object.lvalue.cast(&self.type_name(ty)),
            Some(Bits::Hidden(bits)) => {
                let unsigned = int_name(self.computing_kind(ty));
                let share = |(byte, in_byte, in_value, mask): (u32, u32, u32, u32)| {
                    object
                        .lvalue
                        .suffixed(&format!("[{byte}]"))
                        .with(">>", in_byte)
                        .with("&", mask)
                        .cast(unsigned)
                        .with("<<", in_value)
                };
                let all = self
                    .shares(bits)
                    .map(share)
                    .reduce(|low, high| low.infix("|", &high))
                    .expect("it has a width");
                self.cut(&all, ty, bits.width)
            }
        };
        let value = value.timed(Timing::Reads);
        if object.is_volatile { self.copy(&value, ty) } else { value }
    }

    pub fn write(&mut self, object: &Object, value: &Value, ty: TypeId) {
        let Some(Bits::Hidden(bits)) = object.bits else { return self.assign(&object.lvalue, value, ty) };
        let (value, bytes) = (
            self.pin(value.clone(), ty).cast(int_name(self.computing_kind(ty))),
            self.temporary_of("volatile unsigned char *"),
        );
        self.line(format!("{bytes} = {};", object.lvalue));
        for (byte, in_byte, in_value, mask) in self.shares(bits) {
            let (old, new) = (
                bytes.suffixed(&format!("[{byte}]")),
                value.with(">>", in_value).with("&", mask).with("<<", in_byte),
            );
            let both = old.with("&", 255 & !(mask << in_byte)).infix("|", &new).cast("unsigned char");
            self.line(format!("{old} = {both};"));
        }
    }

    /// What reading the object would give once `value` is written to it.
    fn as_stored(&mut self, object: &Object, value: Value, ty: TypeId) -> Value {
        match object.bits {
            Some(Bits::Member { width } | Bits::Hidden(BitField { width, .. })) => {
                self.cut(&value, ty, width)
            }
            None => value,
        }
    }

    pub fn assignment(&mut self, target: &Value, value: &Value, ty: TypeId) -> String {
        let Type { kind, size, .. } = self.module[ty];
        match kind {
            // A variable without a size may have a byte in C89, but a member has none.
            _ if size == 0 => format!("{};", value.cast("void")),
            TypeKind::Array { .. } => format!(
                "{};",
                self.move_bytes(
                    &target.cast("void *"),
                    &value.cast("void *"),
                    &Value::stable(size.to_string())
                )
            ),
            _ => format!("{target} = {value};"),
        }
    }

    pub fn assign(&mut self, target: &Value, value: &Value, ty: TypeId) {
        // An expression that does not complete may have no value.
        if !value.is_nothing() {
            let assignment = self.assignment(target, value, ty);
            self.line(assignment);
        }
    }

    /// Whether the expression is zeros, or anything, for an object that has no literal.
    fn is_blank(&self, id: ExprId) -> bool {
        let module = self.module;
        matches!(module[id].kind, ExprKind::Zero | ExprKind::Undefined) && module.kind_of(id).is_aggregate()
    }

    pub fn clear(&mut self, address: &Value, size: u64) {
        let call = self.fill_bytes(address, &Value::stable("0"), &Value::stable(size.to_string()));
        self.line(format!("{call};"));
    }

    pub fn initialize(&mut self, place: PlaceId, value: ExprId) {
        let (object, ty) = (self.pinned_place(place), self.module[value].ty);
        if self.is_blank(value) {
            return self.clear(&object.address(), self.module[ty].size);
        }
        let value = self.last_value(value);
        self.write(&object, &value, ty);
    }

    pub fn store(&mut self, place: PlaceId, value: ExprId, is_used: bool) -> Value {
        let (mut operands, ty) = (vec![value], self.module[value].ty);
        if self.is_blank(value) && !is_used {
            self.initialize(place, value);
            return Value::default();
        }
        self.add_place_operands(place, &mut operands);
        let mut values =
            if operands.len() == 1 { vec![self.last_value(value)] } else { self.values(&operands) }
                .into_iter();
        let (mut stored, object) =
            (values.next().expect("it was evaluated"), self.object(place, &mut values));
        if is_used {
            stored = self.pin(stored, ty);
        }
        self.write(&object, &stored, ty);
        if is_used { self.as_stored(&object, stored, ty) } else { Value::default() }
    }

    pub fn update(&mut self, place: PlaceId, value: ExprId, gives_old: bool, is_used: bool) -> Value {
        let (object, ty) = (self.pinned_place(place), self.module[place].ty);
        let old = self.read(&object, ty);
        let old = self.pin(old, ty);
        let outer = self.frame.activation.current.insert(place, old.clone());
        let mut stored = self.last_value(value);
        self.frame.activation.current.extend(outer.map(|outer| (place, outer)));
        if is_used && !gives_old {
            stored = self.pin(stored, ty);
        }
        self.write(&object, &stored, ty);
        match (is_used, gives_old) {
            (false, _) => Value::default(),
            (true, true) => old,
            (true, false) => self.as_stored(&object, stored, ty),
        }
    }
}
