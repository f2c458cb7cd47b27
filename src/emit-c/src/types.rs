//! The C spellings of types.

use std::fmt::Write;
use std::rc::Rc;

use portico_base::with_stack;
use portico_lowered::{Type, TypeId, TypeKind};
use portico_target::{Architecture, FloatFormat, IntKind};
use rustc_hash::FxHashMap;

use crate::Emitter;
use crate::records::Layout;

#[derive(Default)]
pub struct Types {
    specifiers: FxHashMap<TypeId, Rc<str>>,
    pub layouts: FxHashMap<TypeId, Rc<Layout>>,
    /// By type and alignment.
    misaligned: FxHashMap<(TypeId, u32), String>,
}

/// An integer type of the IL, and the C type that holds it.
#[derive(Clone, Copy)]
pub struct Integer {
    pub kind: IntKind,
    pub bits: u32,
    pub is_signed: bool,
    /// How many more bits the C type has. They repeat the sign, or are zero.
    pub spare: u32,
}

pub fn int_name(kind: IntKind) -> &'static str {
    if kind == IntKind::UnsignedInt { "unsigned" } else { kind.spelling() }
}

/// `declarator` after `specifier`, with no needless space.
pub fn joined(specifier: &str, declarator: &str) -> String {
    let is_tight = declarator.is_empty() || specifier.ends_with('*');
    format!("{specifier}{}{declarator}", if is_tight { "" } else { " " })
}

impl Emitter<'_> {
    pub fn int_of_size(&mut self, size: u64, is_signed: bool) -> IntKind {
        let bits = u32::try_from(size * 8).unwrap_or(0);
        let kind = self.module.target.int_of_width(bits, is_signed);
        if kind.is_none_or(|kind| self.is_c89() && kind.to_signed() == IntKind::Int128) {
            self.refuse(format!("an integer of {size} bytes"));
        }
        kind.unwrap_or(IntKind::Int)
    }

    /// Bools and pointers count as unsigned integers.
    pub fn integer(&mut self, ty: TypeId) -> Integer {
        let Type { kind, size, .. } = self.module[ty];
        let is_signed = matches!(kind, TypeKind::Int { signed: true, .. });
        let bits = self.module.scalar_bits(ty).expect("it is a scalar");
        let kind = self.int_of_size(size, is_signed);
        // A type that is refused stands as a narrower one.
        let room = self.module.target.int_bits(kind);
        Integer { kind, bits: bits.min(room), is_signed, spare: room.saturating_sub(bits) }
    }

    pub fn address_integer(&mut self, is_signed: bool) -> &'static str {
        int_name(self.int_of_size(self.module.target.pointer.size.into(), is_signed))
    }

    pub fn float_name(&mut self, format: FloatFormat) -> &'static str {
        let target = &self.module.target;
        let standard =
            [(target.float, "float"), (target.double, "double"), (target.long_double, "long double")];
        standard.into_iter().find(|row| row.0.format == format).map(|row| row.1).unwrap_or_else(|| {
            let name = if format == FloatFormat::Binary16 { "_Float16" } else { "_Float128" };
            self.require_gnu(&format!("'{name}'"));
            name
        })
    }

    fn new_specifier(&mut self, ty: TypeId) -> String {
        let Type { kind, size, .. } = self.module[ty];
        match kind {
            TypeKind::Void => "void".into(),
            TypeKind::Pointer => "void *".into(),
            TypeKind::Bool if !self.is_c89() => "_Bool".into(),
            TypeKind::Bool | TypeKind::Int { .. } => int_name(self.integer(ty).kind).into(),
            TypeKind::Float(format) => self.float_name(format).into(),
            TypeKind::Complex(part) if !self.is_c89() => format!("_Complex {}", self.type_name(part)),
            TypeKind::Complex(part) => {
                let (name, parts) = (self.names.generated("complex"), self.declare(part, "parts[2]"));
                _ = writeln!(self.file.types, "struct {name} {{ {parts}; }};");
                format!("struct {name}")
            }
            TypeKind::Vector { element, count } => {
                self.require_gnu("a vector");
                if !count.is_power_of_two() {
                    self.refuse(format!("a vector of {count} lanes"));
                }
                let name = self.names.generated("vector");
                let declared = self.declare(element, &name);
                _ = writeln!(self.file.types, "typedef {declared} __attribute__((vector_size({size})));");
                name
            }
            TypeKind::Record(_) => self.layout(ty).specifier.clone(),
            TypeKind::Array { .. } => unreachable!("an array is a declarator"),
        }
    }

    /// The declaration of an object. One without a size gets room, if the dialect has no other way.
    pub fn declare(&mut self, mut ty: TypeId, declarator: &str) -> String {
        let module = self.module;
        let (mut declarator, is_array) =
            (declarator.to_owned(), matches!(module[ty].kind, TypeKind::Array { .. }));
        while let TypeKind::Array { element, count } = module[ty].kind {
            if count * module[element].size != module[ty].size {
                self.refuse("an array with padding after its elements");
            }
            _ = write!(declarator, "[{}]", count.max(self.is_c89().into()));
            ty = element;
        }
        if is_array && module[ty].kind == TypeKind::Void {
            return joined("char", &declarator);
        }
        let specifier = self.types.specifiers.get(&ty).cloned().unwrap_or_else(|| {
            let made: Rc<str> = with_stack(|| self.new_specifier(ty)).into();
            self.types.specifiers.insert(ty, made.clone());
            made
        });
        joined(&specifier, &declarator)
    }

    pub fn type_name(&mut self, ty: TypeId) -> String {
        self.declare(ty, "")
    }

    /// Like [`Self::declare`], with `const` or `volatile` on the object itself.
    pub fn declare_qualified(&mut self, ty: TypeId, qualifier: &str, declarator: &str) -> String {
        self.declare(
            ty,
            &if qualifier.is_empty() { declarator.into() } else { joined(qualifier, declarator) },
        )
    }

    /// A pointer to an object at an address that has only `align`.
    pub fn pointer_to(&mut self, ty: TypeId, align: u32, is_volatile: bool) -> String {
        let qualifier = if is_volatile { "volatile " } else { "" };
        if align >= self.c_align(ty) || self.is_c89() {
            let is_array = matches!(self.module[ty].kind, TypeKind::Array { .. });
            return self.declare(ty, &format!("{qualifier}{}", if is_array { "(*)" } else { "*" }));
        }
        if !self.types.misaligned.contains_key(&(ty, align)) {
            let name = self.names.generated("misaligned");
            let declared = self.declare(ty, &name);
            _ = writeln!(self.file.types, "typedef {declared} __attribute__((aligned({align})));");
            self.types.misaligned.insert((ty, align), name);
        }
        format!("{} {qualifier}*", self.types.misaligned[&(ty, align)])
    }

    /// The alignment of the C type, which may not be the IL's.
    pub fn c_align(&mut self, mut ty: TypeId) -> u32 {
        let module = self.module;
        while let TypeKind::Array { element, .. } = module[ty].kind {
            ty = element;
        }
        match module[ty].kind {
            TypeKind::Int { .. } => module.target.int_storage(self.integer(ty).kind).align,
            _ => module[ty].align,
        }
    }

    /// What gives a variable its alignment, unless a compiler gives it that anyway.
    pub fn alignment_attribute(&mut self, ty: TypeId, align: u32) -> Option<String> {
        let (module, own) = (self.module, self.c_align(ty));
        let is_large_array = matches!(module[ty].kind, TypeKind::Array { .. }) && module[ty].size >= 16;
        let usual = match module.target.architecture {
            Architecture::X86_64 if is_large_array => 16,
            Architecture::X86 if module[ty].size >= 8 && own == 4 => 8,
            _ => own,
        };
        if self.is_c89() && align > own.max(usual) {
            self.refuse(format!("a variable that is aligned to {align} bytes"));
        }
        (align != own && !self.is_c89()).then(|| format!("aligned({align})"))
    }
}
