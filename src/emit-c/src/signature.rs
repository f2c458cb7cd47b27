//! Function types, written so that a C compiler passes each value as the IL's target does.

use std::fmt::Write;
use std::rc::Rc;

use portico_lowered::{Arity, CallingConvention, GlobalId, SignatureId, TypeId, TypeKind};
use portico_target::convention::{Class, Part, Passing};
use portico_target::{Architecture, FloatFormat};
use rustc_hash::FxHashMap;

use crate::Emitter;
use crate::types::{int_name, joined};

/// How a callee learns where to build a result. C has no word for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultAddress {
    FirstParameter,
    /// On AArch64, in `x8`.
    OwnRegister,
    /// On 32-bit x86, first on the stack, and popped by the callee.
    Popped,
}

/// Some of an object's bytes, in a C value that is at least as large.
#[derive(Clone)]
pub struct Carrier {
    pub ty: String,
    pub offset: u64,
    pub size: u64,
}

#[derive(Clone)]
pub enum Travel {
    Whole(TypeId),
    /// Its padding would mislead the C compiler.
    Carried(Vec<Carrier>),
}

pub struct Shape {
    pub result: Travel,
    /// With two carriers, a structure of `part0` and `part1`.
    pub result_type: String,
    /// Without an address of the result that is no parameter.
    pub arguments: Vec<Travel>,
}

#[derive(Default)]
pub struct Signatures {
    shapes: FxHashMap<(SignatureId, Vec<TypeId>), Rc<Shape>>,
    /// The tags of carrying structures, by their bodies.
    structures: FxHashMap<String, String>,
}

impl Emitter<'_> {
    pub fn result_address(&self, signature: SignatureId) -> Option<ResultAddress> {
        self.module[signature].has_result_address().then_some(match self.module.target.architecture {
            Architecture::AArch64 => ResultAddress::OwnRegister,
            Architecture::X86 => ResultAddress::Popped,
            _ => ResultAddress::FirstParameter,
        })
    }

    /// A structure type. Equal bodies give one type.
    pub fn structure(&mut self, body: String) -> String {
        let tag = self.signatures.structures.entry(body).or_insert_with_key(|body| {
            let tag = self.names.generated("carrier");
            _ = writeln!(self.file.types, "struct {tag} {body};");
            tag
        });
        format!("struct {tag}")
    }

    fn carrier(&mut self, Part { offset, class }: Part, ty: TypeId) -> Carrier {
        let is_x86 = self.module.target.architecture == Architecture::X86_64;
        let (name, size) = match class {
            // Whole registers, which no call promotes.
            Class::Int { .. } | Class::Pointer if is_x86 => ("unsigned long", 8),
            Class::Float(FloatFormat::Binary16 | FloatFormat::Binary32) if is_x86 => ("double", 8),
            Class::Vector { lane, count } if lane.bits() * count <= 64 => ("double", 8),
            Class::Int { size } => (int_name(self.int_of_size(size.into(), false)), size),
            Class::Float(format) => (self.float_name(format), format.bits() / 8),
            Class::Pointer | Class::Vector { .. } => {
                self.refuse("passing a vector in a class with padding");
                ("int", 0)
            }
        };
        Carrier {
            ty: name.into(),
            offset: offset.into(),
            size: (self.module[ty].size - u64::from(offset)).min(size.into()),
        }
    }

    fn travel(&mut self, ty: TypeId, passing: &Passing) -> Travel {
        let size = self.module[ty].size;
        match *passing {
            Passing::Ignored if size == 0 && self.is_c89() && self.module[ty].kind != TypeKind::Void => {
                Travel::Carried(Vec::new())
            }
            _ if !self.is_padded(ty) => Travel::Whole(ty),
            Passing::Ignored => Travel::Carried(Vec::new()),
            Passing::Parts(ref parts) => {
                Travel::Carried(parts.iter().map(|&part| self.carrier(part, ty)).collect())
            }
            // A misaligned member keeps a structure out of the registers that its padding would give it.
            Passing::Stack { align } if (4..=16).contains(&size) && !self.is_c89() => {
                let members = format!("char first; short misaligned; char rest[{}];", size - 3);
                Travel::Carried(vec![Carrier {
                    ty: self.structure(format!("{{ {members} }} __attribute__((packed, aligned({align})))")),
                    offset: 0,
                    size,
                }])
            }
            _ => Travel::Whole(ty),
        }
    }

    fn new_shape(&mut self, id: SignatureId, extra: &[TypeId]) -> Shape {
        let (module, signature, address) = (self.module, self.module[id], self.result_address(id));
        let types: Vec<_> = module[signature.parameters].iter().chain(extra).copied().collect();
        // Only these two conventions give registers member by member.
        let is_by_member = matches!(module.target.architecture, Architecture::X86_64 | Architecture::RiscV64);
        let is_odd = |&ty: &TypeId| {
            matches!(module[ty].kind, TypeKind::Record(_)) && (self.is_padded(ty) || module[ty].size == 0)
        };
        let (result, mut arguments) = if is_by_member && types.iter().chain([&signature.result]).any(is_odd) {
            let plan = module.plan_call(&module.target, id, extra);
            let arguments =
                types.iter().zip(&plan.arguments).map(|(&ty, passing)| self.travel(ty, passing)).collect();
            (self.travel(signature.result, &plan.result), arguments)
        } else {
            if self.is_c89() && types.iter().any(|&ty| module[ty].size == 0) {
                self.refuse("passing a structure that has no size");
            }
            (Travel::Whole(signature.result), types.iter().copied().map(Travel::Whole).collect::<Vec<_>>())
        };
        let is_hidden = address.is_some_and(|it| it != ResultAddress::FirstParameter);
        if is_hidden {
            self.require_gnu("returning a class that is not trivial, on this machine");
            if signature.convention.register_count() > 0 {
                self.refuse("returning a class that is not trivial from a 'regparm' function");
            }
            arguments.remove(0);
        }
        let result_type = match (&result, address) {
            (_, Some(ResultAddress::FirstParameter)) => "void *".into(),
            (_, Some(ResultAddress::Popped)) => self.structure("{}".into()),
            (Travel::Whole(ty), _) => self.type_name(*ty),
            (Travel::Carried(carriers), _) => match &carriers[..] {
                [] => "void".into(),
                [only] => only.ty.clone(),
                [first, second, ..] => {
                    self.structure(format!("{{ {} part0; {} part1; }}", first.ty, second.ty))
                }
            },
        };
        Shape { result, result_type, arguments }
    }

    /// `extra` holds the types of a call's arguments past the parameters.
    pub fn shape(&mut self, id: SignatureId, extra: Vec<TypeId>) -> Rc<Shape> {
        let key = (id, extra);
        if let Some(known) = self.signatures.shapes.get(&key) {
            return known.clone();
        }
        let shape = Rc::new(self.new_shape(id, &key.1));
        self.signatures.shapes.insert(key, shape.clone());
        shape
    }

    /// The type of each C parameter.
    pub fn parameter_types(&mut self, travels: &[Travel]) -> Vec<String> {
        let types = |travel: &Travel| match travel {
            Travel::Whole(ty) => vec![self.type_name(*ty)],
            Travel::Carried(carriers) => carriers.iter().map(|carrier| carrier.ty.clone()).collect(),
        };
        travels.iter().flat_map(types).collect()
    }

    fn heading_with(&mut self, id: SignatureId, declarator: &str, parameters: &[String]) -> String {
        let (signature, result) = (self.module[id], self.shape(id, Vec::new()).result_type.clone());
        let list = match (signature.arity, parameters.join(", ")) {
            // Before C23, an ellipsis cannot stand alone.
            (Arity::Unprototyped, _) => String::new(),
            (Arity::Variadic, list) if list.is_empty() => list,
            (Arity::Variadic, list) => list + ", ...",
            (Arity::Fixed, list) if list.is_empty() => "void".into(),
            (Arity::Fixed, list) => list,
        };
        let convention = match signature.convention {
            CallingConvention::C => return joined(&result, &format!("{declarator}({list})")),
            CallingConvention::Microsoft => "ms_abi".into(),
            CallingConvention::Stdcall => "stdcall".into(),
            other => format!("regparm({})", other.register_count()),
        };
        self.require_gnu(&format!("the attribute '{convention}'"));
        format!("__attribute__(({convention})) {}", joined(&result, &format!("{declarator}({list})")))
    }

    pub fn function_pointer_type(&mut self, id: SignatureId) -> String {
        let shape = self.shape(id, Vec::new());
        let parameters = self.parameter_types(&shape.arguments);
        self.heading_with(id, "(*)", &parameters)
    }

    /// A function's declarator and result. `names` has one for each C parameter.
    pub fn heading_of(
        &mut self,
        function: GlobalId,
        id: SignatureId,
        name: &str,
        names: Option<&[String]>,
    ) -> String {
        let shape = self.shape(id, Vec::new());
        let mut parameters = self.parameter_types(&shape.arguments);
        if self.module.names.bytes(self.module[function].name) == b"main" {
            parameters.iter_mut().filter(|ty| *ty == "void *").for_each(|ty| *ty = "char **".into());
        }
        for (parameter, name) in parameters.iter_mut().zip(names.unwrap_or_default()) {
            *parameter = joined(parameter, name);
        }
        self.heading_with(id, name, &parameters)
    }

    /// C89 has a structure for each complex number, which other units may expect to travel differently.
    pub fn check_external_signature(&mut self, id: SignatureId) {
        let (module, signature) = (self.module, self.module[id]);
        let part = |ty: TypeId| {
            if let TypeKind::Complex(part) = module[ty].kind { Some(module[part].kind) } else { None }
        };
        let differs = match module.target.architecture {
            Architecture::X86_64 => part(signature.result) == Some(TypeKind::Float(FloatFormat::X87Extended)),
            Architecture::X86 => part(signature.result).is_some() && module[signature.result].size <= 8,
            Architecture::SystemZ => {
                module[signature.parameters].iter().any(|&ty| part(ty).is_some() && module[ty].size <= 8)
            }
            _ => false,
        };
        if differs {
            self.require_gnu("passing this complex type to or from another unit");
        }
    }
}
