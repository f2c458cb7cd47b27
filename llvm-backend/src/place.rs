//! Addresses of places, and loads and stores, of bit-fields too.

use portico_base::{Symbol, with_stack};
use portico_lowered::{BitField, ExprId, Field, PlaceId, PlaceKind, TypeId, TypeKind};
use portico_target::{Architecture, ByteOrder};

use crate::generator::Generator;
use crate::ir::*;

/// Memory, and how to access it.
#[derive(Clone, Copy)]
pub struct Slot {
    pub pointer: Value,
    pub align: u32,
    pub is_volatile: bool,
    pub tag: Option<Metadata>,
}

impl Slot {
    pub fn new(pointer: Value, align: u32) -> Self {
        Self { pointer, align, is_volatile: false, tag: None }
    }
}

/// An evaluated place.
#[derive(Clone, Copy)]
pub enum Access {
    Memory(Slot),
    /// `width` bits of the integer in `unit`, above its lowest `shift`.
    Bits {
        unit: Slot,
        unit_type: Type,
        shift: u32,
        width: u32,
    },
    Register(Symbol),
}

impl Generator<'_> {
    pub fn part(&self, slot: Slot, offset: u64) -> Slot {
        let align = 1 << (u64::from(slot.align) | offset).trailing_zeros();
        Slot { pointer: self.ir.part(slot.pointer, offset), align, tag: None, ..slot }
    }

    pub fn address(&mut self, id: PlaceId) -> Value {
        let module = self.module;
        match module[id].kind {
            PlaceKind::Local(local) => self.local(local).pointer,
            PlaceKind::Global(global) => self.global(global),
            PlaceKind::Deref(pointer) => self.value(pointer),
            PlaceKind::Field { .. } => {
                let (mut base, mut offset) = (id, 0);
                while let PlaceKind::Field { base: outer, index } = module[base].kind {
                    offset += module.fields_of(module[outer].ty)[index as usize].offset;
                    base = outer;
                }
                let base = with_stack(|| self.address(base));
                self.ir.part(base, offset)
            }
            PlaceKind::Element { base, index } => {
                let base = with_stack(|| self.address(base));
                self.offset(base, index, module[id].ty, true)
            }
            PlaceKind::Register(_) => unreachable!("a register has no address"),
        }
    }

    pub fn offset(&mut self, pointer: Value, index: ExprId, element: TypeId, in_bounds: bool) -> Value {
        let value = self.value(index);
        let value = self.ir.int_cast(value, self.ir.size, self.is_signed(self.module[index].ty));
        if known_int(value) == Some(0) {
            return pointer;
        }
        let size = self.module[element].size;
        let element = if size == 1 || self.module[element].kind == TypeKind::Void {
            self.ir.i8
        } else {
            self.ir.bytes_type(size)
        };
        // Old code makes pointers of integers by adding them to a null pointer.
        self.ir.index(element, pointer, value, in_bounds && pointer != zero(self.ir.pointer))
    }

    /// Of a place that is neither a bit-field nor a register.
    pub fn slot(&mut self, id: PlaceId) -> Slot {
        let place = &self.module[id];
        let tag = if self.is_optimizing { self.access_tag(id) } else { None };
        Slot { pointer: self.address(id), align: place.align, is_volatile: place.is_volatile, tag }
    }

    pub fn access(&mut self, id: PlaceId) -> Access {
        let (module, place) = (self.module, &self.module[id]);
        match place.kind {
            PlaceKind::Register(name) => Access::Register(name),
            PlaceKind::Field { base, index }
                if let field @ Field { bits: Some(bits), .. } =
                    module.fields_of(module[base].ty)[index as usize] =>
            {
                let (start, size) = self.bit_field_unit(module[base].ty, index as usize, field, bits);
                let record =
                    Slot { is_volatile: place.is_volatile, ..Slot::new(self.address(base), place.align) };
                let before = (field.offset - start) as u32 * 8 + bits.start;
                let is_little = module.target.byte_order == ByteOrder::Little;
                let shift = if is_little { before } else { size * 8 - before - bits.width };
                Access::Bits {
                    unit: self.part(record, start),
                    unit_type: self.ir.int_type(size * 8),
                    shift,
                    width: bits.width,
                }
            }
            _ => Access::Memory(self.slot(id)),
        }
    }

    /// The offset and size of the integer through which a bit-field is reached. It must not touch another memory
    /// location (C23 3.17), which another thread may be writing.
    fn bit_field_unit(&self, record: TypeId, index: usize, field: Field, bits: BitField) -> (u64, u32) {
        let module = self.module;
        let fields = module.fields_of(record);
        let needed = field.offset..field.offset + u64::from(bits.start + bits.width).div_ceil(8);
        let widest = module[field.ty].size.next_power_of_two().min(module.target.word_size.into());
        let ends_run = |other: &&Field| other.bits.is_none_or(|bits| bits.width == 0);
        let (mut floor, mut ceiling) = (0, module[record].size);
        if let TypeKind::Record(record) = module[record].kind
            && !module[record].is_union
        {
            ceiling = module[record].data_size;
            let is_near =
                |other: &&Field| other.bits.is_none() || other.offset.abs_diff(field.offset) <= widest;
            if let Some(other) = fields[..index].iter().rev().take_while(is_near).find(ends_run) {
                floor = other.offset + if other.bits.is_none() { module[other.ty].size } else { 0 };
            }
            if let Some(other) = fields[index + 1..].iter().take_while(is_near).find(ends_run) {
                ceiling = other.offset;
            }
        }
        let mut units = (0..=widest.ilog2()).rev().map(|log| (field.offset >> log << log, 1 << log));
        let (start, size) = units
            .find(|&(start, size)| start >= floor && (needed.end..=ceiling).contains(&(start + size)))
            .unwrap_or((needed.start, needed.end - needed.start));
        (start, size as u32)
    }

    fn qualify(&self, instruction: Value, slot: Slot) -> Value {
        if slot.is_volatile {
            unsafe { LLVMSetVolatile(instruction, 1) };
        }
        if let Some(tag) = slot.tag {
            self.ir.attach(instruction, "tbaa", tag);
        }
        instruction
    }

    pub fn load_as(&self, ty: Type, slot: Slot) -> Value {
        self.qualify(self.ir.load(ty, slot.pointer, slot.align), slot)
    }

    pub fn store_as_is(&self, value: Value, slot: Slot) -> Value {
        self.qualify(self.ir.store(value, slot.pointer, slot.align), slot)
    }

    /// Of any type but an aggregate.
    pub fn load(&self, slot: Slot, ty: TypeId) -> Value {
        let ir = &self.ir;
        let (value_type, storage_type) = (self.value_type(ty), self.storage_type(ty));
        match self.module[ty].kind {
            _ if value_type == storage_type => self.load_as(storage_type, slot),
            TypeKind::Complex(part) => {
                let real = self.load(self.part(slot, 0), part);
                self.make_complex(real, self.load(self.part(slot, self.module[part].size), part), ty)
            }
            TypeKind::Void => std::ptr::null_mut(),
            kind => {
                let stored = self.load_as(storage_type, slot);
                if kind == TypeKind::Bool && self.is_optimizing {
                    ir.attach(
                        stored,
                        "range",
                        ir.node(&[ir.number(storage_type, 0), ir.number(storage_type, 2)]),
                    );
                }
                ir.int_cast(stored, value_type, false)
            }
        }
    }

    pub fn store(&self, value: Value, slot: Slot, ty: TypeId) {
        let storage_type = self.storage_type(ty);
        match self.module[ty].kind {
            TypeKind::Void => {}
            _ if self.value_type(ty) == storage_type => _ = self.store_as_is(value, slot),
            TypeKind::Complex(part) => {
                self.store(self.ir.extract(value, 0), self.part(slot, 0), part);
                self.store(self.ir.extract(value, 1), self.part(slot, self.module[part].size), part);
            }
            _ => _ = self.store_as_is(self.ir.int_cast(value, storage_type, self.is_signed(ty)), slot),
        }
    }

    pub fn make_complex(&self, real: Value, imaginary: Value, ty: TypeId) -> Value {
        self.ir.insert(self.ir.insert(undefined(self.value_type(ty)), real, 0), imaginary, 1)
    }

    /// Takes `width` bits from above the lowest `shift`, as a value of `ty`.
    fn extract_bits(&self, bits: Value, shift: u32, width: u32, ty: TypeId) -> Value {
        let (ir, is_signed) = (&self.ir, self.is_signed(ty));
        let above = crate::ir::width(type_of(bits)) - shift - width;
        let field = if is_signed {
            ir.shift(Opcode::LLVMAShr, ir.shift(Opcode::LLVMShl, bits, above), above + shift)
        } else {
            let low = ir.shift(Opcode::LLVMLShr, bits, shift);
            if above == 0 { low } else { ir.and(low, self.low_bits(type_of(bits), width)) }
        };
        ir.int_cast(field, self.value_type(ty), is_signed)
    }

    fn low_bits(&self, ty: Type, count: u32) -> Value {
        self.ir.shift(Opcode::LLVMLShr, all_ones(ty), width(ty) - count)
    }

    pub fn read(&mut self, access: Access, ty: TypeId) -> Value {
        match access {
            Access::Memory(slot) => self.load(slot, ty),
            Access::Bits { unit, unit_type, shift, width } => {
                self.extract_bits(self.load_as(unit_type, unit), shift, width, ty)
            }
            Access::Register(name) => {
                let Some(name) = self.register_name(name) else { return undefined(self.value_type(ty)) };
                let bits = self.ir.intrinsic("llvm.read_register", &[self.ir.size], &[name]);
                self.convert_integer(bits, false, ty)
            }
        }
    }

    pub fn write(&mut self, access: Access, value: Value, ty: TypeId) {
        let ir = &self.ir;
        match access {
            Access::Memory(slot) => self.store(value, slot, ty),
            Access::Bits { unit, unit_type, shift, width } => {
                let mut bits = ir.int_cast(value, unit_type, false);
                if width != crate::ir::width(unit_type) {
                    let mask = self.low_bits(unit_type, width);
                    let kept =
                        ir.and(self.load_as(unit_type, unit), ir.not(ir.shift(Opcode::LLVMShl, mask, shift)));
                    bits = ir.or(kept, ir.shift(Opcode::LLVMShl, ir.and(bits, mask), shift));
                }
                self.store_as_is(bits, unit);
            }
            Access::Register(name) => {
                let bits = match self.module[ty].kind {
                    TypeKind::Pointer => ir.cast(Opcode::LLVMPtrToInt, value, ir.size),
                    _ => ir.int_cast(value, ir.size, self.is_signed(ty)),
                };
                if let Some(name) = self.register_name(name) {
                    self.ir.intrinsic("llvm.write_register", &[self.ir.size], &[name, bits]);
                }
            }
        }
    }

    /// What reading back a value that was just written would give.
    pub fn as_stored(&self, access: Access, value: Value, ty: TypeId) -> Value {
        match access {
            Access::Bits { width: bits, .. } if bits < width(type_of(value)) => {
                self.extract_bits(value, 0, bits, ty)
            }
            _ => value,
        }
    }

    /// LLVM can name only a register that it never allocates.
    fn register_name(&mut self, name: Symbol) -> Option<Value> {
        let (target, written) = (&self.module.target, self.module.names.text(name));
        let name = match (target.architecture, target.asm_register(&written).as_deref()) {
            (Architecture::X86_64, Some("sp")) => "rsp",
            (Architecture::X86, Some("sp")) => "esp",
            (Architecture::SystemZ, Some("r15")) => "r15",
            (_, Some("sp")) => "sp",
            _ => {
                let text = format!(
                    "a global register variable in '{written}' is not supported: only the stack pointer is"
                );
                self.error(text, None);
                return None;
            }
        };
        Some(self.ir.as_value(self.ir.node(&[self.ir.string(name.as_bytes())])))
    }
}
