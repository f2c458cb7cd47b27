//! Interned types. [`Types::kind`] sees through typedefs, so no caller can forget to.

mod stored;

use std::hash::{BuildHasher, Hash, Hasher};
use std::num::NonZeroU32;

use bitflags::bitflags;
use hashbrown::HashTable;
use portico_base::IdMap;
use portico_base::{List, Pool, Stored, StoredFlags, Table, define_ids};
use portico_target::{FloatKind, IntKind};
use rustc_hash::FxBuildHasher;

pub use self::stored::{Renumberings, SignatureEntry, TypeEntries, TypeEntry};
use crate::{
    ArgumentsId, Dependent, EnumId, ExprId, RecordId, TemplateArgument, TypeExpr, TypeNameId, TypedefId,
};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, StoredFlags)]
    pub struct Qualifiers: u8 {
        const CONST = 1;
        const VOLATILE = 2;
        const RESTRICT = 4;
        const ATOMIC = 8;
    }
}

bitflags! {
    /// What a type or an expression waits for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, StoredFlags)]
    pub struct TypeFlags: u8 {
        const DEPENDENT = 1;
        /// Names a parameter pack that no `...` in it expands.
        const PACK = 1 << 1;
        /// Holds `auto`, or a class template without arguments.
        const PLACEHOLDER = 1 << 2;
    }
}

/// The character types of C++, which have the values of an integer type but are not that type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum CharKind {
    Wide,
    Utf16,
    Utf32,
    Utf8,
}

/// A type node, with the qualifiers written on it in the low bits.
/// Two types are the same when their [`Types::canonical`] ids are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypeId(NonZeroU32);

/// With the node's number in the low bits, where an [`IdMap`] looks for neighbours.
impl Hash for TypeId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0.get().rotate_right(QUALIFIER_BITS));
    }
}

const QUALIFIER_BITS: u32 = 4;
const QUALIFIER_MASK: u32 = (1 << QUALIFIER_BITS) - 1;

impl TypeId {
    pub const ERROR: Self = Self::from_index(0);
    pub const VOID: Self = Self::from_index(1);
    pub const BOOL: Self = Self::from_index(2);
    pub const NULLPTR: Self = Self::from_index(3);
    pub const CHAR: Self = Self::int(IntKind::Char);
    pub const INT: Self = Self::int(IntKind::Int);
    pub const DOUBLE: Self = Self::float(FloatKind::Double);

    pub const UNKNOWN: Self = Self::from_index(4 + IntKind::ALL.len() + FloatKind::ALL.len());
    pub const OVERLOADS: Self = Self::from_index(5 + IntKind::ALL.len() + FloatKind::ALL.len());

    pub const fn int(kind: IntKind) -> Self {
        Self::from_index(4 + kind as usize)
    }

    pub const fn float(kind: FloatKind) -> Self {
        Self::from_index(4 + IntKind::ALL.len() + kind as usize)
    }

    const fn from_index(index: usize) -> Self {
        assert!(index < (u32::MAX >> QUALIFIER_BITS) as usize, "types fit in 28 bits");
        Self(NonZeroU32::new((index as u32 + 1) << QUALIFIER_BITS).expect("the index is offset by one"))
    }

    /// For a handle in the C API; [`Types::id_from_bits`] takes it back.
    pub fn bits(self) -> u32 {
        self.0.get()
    }

    /// Dense, and the same for all qualified versions of a node.
    #[inline]
    pub fn node_index(self) -> usize {
        (self.0.get() >> QUALIFIER_BITS) as usize - 1
    }

    #[inline]
    #[must_use]
    pub fn with(self, qualifiers: Qualifiers) -> Self {
        Self(self.0 | u32::from(qualifiers.bits()))
    }

    /// Only those written on this node; [`Types::qualifiers`] adds what a typedef brings.
    #[inline]
    pub fn written_qualifiers(self) -> Qualifiers {
        Qualifiers::from_bits_retain((self.0.get() & QUALIFIER_MASK) as u8)
    }

    #[inline]
    #[must_use]
    pub fn without_written_qualifiers(self) -> Self {
        NonZeroU32::new(self.0.get() & !QUALIFIER_MASK).map_or(self, Self)
    }
}

define_ids! {
    pub struct SignatureId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum ArrayLength {
    Fixed(u64),
    /// `[]`.
    Unknown,
    /// An integer rvalue, evaluated once, where the declarator that holds it is reached.
    Variable(ExprId),
    /// `[*]`.
    Unspecified,
}

/// What a type is, under any typedef. The types that it refers to keep their own written forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum TypeKind {
    Error,
    Void,
    Bool,
    NullPtr,
    Int(IntKind),
    BitInt {
        bits: u32,
        signed: bool,
    },
    Float(FloatKind),
    /// Of a floating or (in GNU C) an integer type.
    Complex(TypeId),
    Pointer(TypeId),
    /// `element` lacks the qualifiers put on the array as a whole: see [`Types::element`].
    Array {
        element: TypeId,
        length: ArrayLength,
    },
    Vector {
        element: TypeId,
        lanes: u32,
    },
    Function(SignatureId),
    Record(RecordId),
    Enum(EnumId),
    Character(CharKind),
    /// No expression has such a type.
    Reference {
        referee: TypeId,
        is_rvalue: bool,
    },
    MemberPointer {
        class: TypeId,
        member: TypeId,
    },
    /// Only in templates, and on the way to a deduced type.
    Dependent(Dependent),
}

/// Another way to write a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Sugar {
    Typedef(TypedefId),
    /// The operand is evaluated if its type is variably modified (C23 6.7.3.6p4).
    TypeofExpr {
        operand: ExprId,
        unqualified: bool,
    },
    TypeofType {
        operand: TypeNameId,
        unqualified: bool,
    },
    /// `_Atomic(T)`.
    Atomic(TypeNameId),
    /// A parameter written with this array or function type. Its bounds are evaluated on entry.
    Adjusted(TypeId),
    /// `auto` or `__auto_type`.
    Deduced,
    Adorned(Adornment),
}

/// What attributes add to a type without making it another type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Stored)]
pub struct Adornment {
    /// Replaces the natural alignment, and may be lower.
    pub align: Option<NonZeroU32>,
    pub may_alias: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Stored)]
pub enum Convention {
    #[default]
    Default,
    Microsoft,
    /// `regparm` on 32-bit x86.
    Regparm1,
    Regparm2,
    Regparm3,
    /// On 32-bit x86, the callee pops the arguments unless it is variadic.
    Stdcall,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Stored)]
pub struct SignatureForm {
    pub is_variadic: bool,
    /// False for `int f()` before C23.
    pub has_prototype: bool,
    pub convention: Convention,
    /// Those of the object, for a member function.
    pub qualifiers: Qualifiers,
    pub ref_qualifier: RefQualifier,
    pub exceptions: Exceptions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Stored)]
pub enum RefQualifier {
    #[default]
    None,
    Lvalue,
    Rvalue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Stored)]
pub enum Exceptions {
    #[default]
    Any,
    /// `noexcept` or `throw()`. The type of a function has it once the function is used or defined.
    None,
    Dependent(TypeExpr),
}

#[derive(Clone, Copy, Debug)]
pub struct Signature {
    pub result: TypeId,
    /// Arrays and functions are already adjusted to pointers.
    pub parameters: List<TypeId>,
    pub form: SignatureForm,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    kind: TypeKind,
    sugar: Option<(Sugar, TypeId)>,
    canonical: TypeId,
    /// The pointer to this node, unqualified, once it has been asked for.
    pointer: Option<TypeId>,
    adornment: Adornment,
    is_variably_modified: bool,
    flags: TypeFlags,
    depth: u16,
}

#[derive(Debug)]
pub struct Types {
    pub(crate) keeps_result_qualifiers: bool,
    nodes: Vec<Node>,
    /// The records that have a variably modified member, and whether that makes their size vary.
    variable_records: IdMap<RecordId, bool>,
    by_kind: IdMap<TypeKind, TypeId>,
    by_sugar: IdMap<(Sugar, TypeId), TypeId>,
    /// The unqualified versions of types whose qualifiers hide in a typedef.
    stripped: IdMap<TypeId, TypeId>,
    signatures: Table<SignatureId, Signature>,
    signature_set: HashTable<SignatureId>,
    parameters: Pool<TypeId>,
    argument_lists: Table<ArgumentsId, (List<TemplateArgument>, TypeFlags)>,
    argument_set: HashTable<ArgumentsId>,
    arguments: Pool<TemplateArgument>,
}

impl Default for Types {
    fn default() -> Self {
        let mut types = Self {
            keeps_result_qualifiers: false,
            nodes: Vec::new(),
            variable_records: IdMap::default(),
            by_kind: IdMap::default(),
            by_sugar: IdMap::default(),
            stripped: IdMap::default(),
            signatures: Table::default(),
            signature_set: HashTable::new(),
            parameters: Pool::default(),
            argument_lists: Table::default(),
            argument_set: HashTable::new(),
            arguments: Pool::default(),
        };
        // In the order of `TypeId`'s constants.
        let fixed = [TypeKind::Error, TypeKind::Void, TypeKind::Bool, TypeKind::NullPtr].into_iter();
        for kind in fixed.chain(IntKind::ALL.map(TypeKind::Int)).chain(FloatKind::ALL.map(TypeKind::Float)) {
            types.intern(kind);
        }
        types.dependent(Dependent::Unknown);
        types.dependent(Dependent::Overloads);
        types
    }
}

impl Types {
    #[inline]
    fn node(&self, ty: TypeId) -> &Node {
        &self.nodes[ty.node_index()]
    }

    pub fn id_from_bits(&self, bits: u32) -> Option<TypeId> {
        let is_node = (1..=self.nodes.len()).contains(&((bits >> QUALIFIER_BITS) as usize));
        NonZeroU32::new(bits).filter(|_| is_node).map(TypeId)
    }

    /// Every type node, unqualified, each after those that it refers to.
    pub fn ids(&self) -> impl Iterator<Item = TypeId> + use<> {
        (0..self.nodes.len()).map(TypeId::from_index)
    }

    #[inline]
    pub fn kind(&self, ty: TypeId) -> TypeKind {
        self.node(ty).kind
    }

    /// How `ty` was written, and the type one step beneath; `None` if it is no more than its kind.
    pub fn sugar(&self, ty: TypeId) -> Option<(Sugar, TypeId)> {
        self.node(ty).sugar
    }

    /// Without sugar at any level. The qualifiers of an array's elements stand on the array.
    #[inline]
    pub fn canonical(&self, ty: TypeId) -> TypeId {
        self.node(ty).canonical.with(ty.written_qualifiers())
    }

    #[inline]
    pub fn canonical_unqualified(&self, ty: TypeId) -> TypeId {
        self.node(ty).canonical.without_written_qualifiers()
    }

    #[inline]
    pub fn qualifiers(&self, ty: TypeId) -> Qualifiers {
        self.canonical(ty).written_qualifiers()
    }

    /// Of this type itself, through its typedefs; not of an array's elements.
    #[inline]
    pub fn adornment(&self, ty: TypeId) -> Adornment {
        self.node(ty).adornment
    }

    /// Whether a variable length array is reachable through pointers, arrays, results and members.
    #[inline]
    pub fn is_variably_modified(&self, ty: TypeId) -> bool {
        self.node(ty).is_variably_modified
    }

    /// The longest chain of derivations, which bounds recursion over the type.
    pub fn depth(&self, ty: TypeId) -> usize {
        self.node(ty).depth.into()
    }

    #[inline]
    pub fn signature(&self, id: SignatureId) -> Signature {
        self.signatures[id]
    }

    #[inline]
    pub fn parameters(&self, signature: Signature) -> &[TypeId] {
        &self.parameters[signature.parameters]
    }

    /// Drops all four qualifiers, and as little sugar as that takes.
    #[inline]
    pub fn unqualified(&mut self, ty: TypeId) -> TypeId {
        if self.node(ty).canonical.written_qualifiers().is_empty() {
            ty.without_written_qualifiers()
        } else {
            self.strip_hidden_qualifiers(ty)
        }
    }

    fn strip_hidden_qualifiers(&mut self, mut ty: TypeId) -> TypeId {
        let (adornment, key) = (self.adornment(ty), ty.without_written_qualifiers());
        while !self.node(ty).canonical.written_qualifiers().is_empty() {
            ty = match (self.sugar(ty), self.kind(ty)) {
                _ if let Some(&known) = self.stripped.get(&ty.without_written_qualifiers()) => known,
                (Some((_, beneath)), _) => beneath,
                (None, TypeKind::Array { element, length }) => {
                    let element = self.unqualified(element);
                    self.array(element, length)
                }
                (None, _) => self.canonical_unqualified(ty),
            };
        }
        let ty = ty.without_written_qualifiers();
        self.stripped.insert(key, ty);
        if self.adornment(ty) == adornment { ty } else { self.sugared(Sugar::Adorned(adornment), ty) }
    }

    #[inline]
    pub fn pointer(&mut self, pointee: TypeId) -> TypeId {
        if !pointee.written_qualifiers().is_empty() {
            return self.intern(TypeKind::Pointer(pointee));
        }
        let pointer = self.node(pointee).pointer.unwrap_or_else(|| self.intern(TypeKind::Pointer(pointee)));
        self.nodes[pointee.node_index()].pointer = Some(pointer);
        pointer
    }

    pub fn array(&mut self, element: TypeId, length: ArrayLength) -> TypeId {
        self.intern(TypeKind::Array { element, length })
    }

    pub fn function(&mut self, result: TypeId, parameters: &[TypeId], form: SignatureForm) -> TypeId {
        let id = self.intern_signature(result, parameters, form);
        self.intern(TypeKind::Function(id))
    }

    fn intern_signature(
        &mut self,
        result: TypeId,
        parameters: &[TypeId],
        form: SignatureForm,
    ) -> SignatureId {
        let Self { signatures, signature_set, parameters: pool, .. } = self;
        let key = (result, parameters, form);
        let hash = FxBuildHasher.hash_one(key);
        let is_same = |&id: &SignatureId| {
            let other = signatures[id];
            (other.result, &pool[other.parameters], other.form) == key
        };
        if let Some(&id) = signature_set.find(hash, is_same) {
            return id;
        }
        let id =
            signatures.push(Signature { result, parameters: pool.add(parameters.iter().copied()), form });
        signature_set.insert_unique(hash, id, |&id| {
            let other = signatures[id];
            FxBuildHasher.hash_one((other.result, &pool[other.parameters], other.form))
        });
        id
    }

    pub fn intern(&mut self, kind: TypeKind) -> TypeId {
        if let Some(&ty) = self.by_kind.get(&kind) {
            return ty;
        }
        let (canonical_kind, hoisted) = self.canonical_kind(kind);
        let canonical = (canonical_kind != kind).then(|| self.intern(canonical_kind).with(hoisted));
        let (is_variably_modified, inner_depth) = match kind {
            TypeKind::Array { element, length: ArrayLength::Variable(_) | ArrayLength::Unspecified } => {
                (true, self.node(element).depth)
            }
            TypeKind::Pointer(inner)
            | TypeKind::Array { element: inner, .. }
            | TypeKind::Reference { referee: inner, .. } => {
                (self.is_variably_modified(inner), self.node(inner).depth)
            }
            TypeKind::Function(id) => {
                let signature = self.signatures[id];
                let parts = self.parameters(signature).iter().chain([&signature.result]);
                let deepest = parts.map(|&part| self.node(part).depth).max();
                (self.is_variably_modified(signature.result), deepest.unwrap_or(0))
            }
            TypeKind::Record(id) => (self.variable_records.contains_key(&id), 0),
            _ => (false, 0),
        };
        let ty = TypeId::from_index(self.nodes.len());
        self.nodes.push(Node {
            kind,
            sugar: None,
            canonical: canonical.unwrap_or(ty),
            pointer: None,
            adornment: Adornment::default(),
            is_variably_modified,
            flags: self.kind_flags(kind),
            depth: inner_depth.saturating_add(1),
        });
        self.by_kind.insert(kind, ty);
        ty
    }

    fn kind_flags(&self, kind: TypeKind) -> TypeFlags {
        match kind {
            TypeKind::Complex(inner)
            | TypeKind::Pointer(inner)
            | TypeKind::Array { element: inner, .. }
            | TypeKind::Vector { element: inner, .. }
            | TypeKind::Reference { referee: inner, .. } => self.flags(inner),
            TypeKind::MemberPointer { class, member } => self.flags(class) | self.flags(member),
            TypeKind::Function(id) => {
                let signature = self.signatures[id];
                let own = if let Exceptions::Dependent(condition) = signature.form.exceptions {
                    condition.flags
                } else {
                    TypeFlags::empty()
                };
                self.parameters(signature)
                    .iter()
                    .fold(own | self.flags(signature.result), |flags, &ty| flags | self.flags(ty))
            }
            TypeKind::Dependent(dependent) => self.dependent_flags(dependent),
            _ => TypeFlags::empty(),
        }
    }

    #[inline]
    pub fn flags(&self, ty: TypeId) -> TypeFlags {
        self.node(ty).flags
    }

    /// The types inside must be canonical, but for the pattern of an expansion and an array's element.
    pub fn dependent(&mut self, dependent: Dependent) -> TypeId {
        self.intern(TypeKind::Dependent(dependent))
    }

    /// The type that a reference refers to; any other type itself.
    #[inline]
    pub fn referee(&self, ty: TypeId) -> TypeId {
        if let TypeKind::Reference { referee, .. } = self.kind(ty) { referee } else { ty }
    }

    #[inline]
    pub fn arguments(&self, id: ArgumentsId) -> &[TemplateArgument] {
        &self.arguments[self.argument_lists[id].0]
    }

    #[inline]
    pub fn argument_list_count(&self) -> usize {
        self.argument_lists.len()
    }

    pub fn list_flags(&self, id: ArgumentsId) -> TypeFlags {
        self.argument_lists[id].1
    }

    pub fn intern_arguments(&mut self, list: &[TemplateArgument]) -> ArgumentsId {
        let hash = FxBuildHasher.hash_one(list);
        if let Some(&id) = self.argument_set.find(hash, |&id| self.arguments(id) == list) {
            return id;
        }
        let flags =
            list.iter().fold(TypeFlags::empty(), |flags, &argument| flags | self.argument_flags(argument));
        let Self { argument_lists, argument_set, arguments, .. } = self;
        let id = argument_lists.push((arguments.add(list.iter().copied()), flags));
        argument_set.insert_unique(hash, id, |&id| FxBuildHasher.hash_one(&arguments[argument_lists[id].0]));
        id
    }

    fn canonical_kind(&mut self, kind: TypeKind) -> (TypeKind, Qualifiers) {
        let canonical = match kind {
            TypeKind::Array { element, length } => {
                let kind = TypeKind::Array { element: self.canonical_unqualified(element), length };
                return (kind, self.qualifiers(element));
            }
            TypeKind::Complex(part) => TypeKind::Complex(self.canonical_unqualified(part)),
            TypeKind::Pointer(pointee) => TypeKind::Pointer(self.canonical(pointee)),
            TypeKind::Reference { referee, is_rvalue } => {
                TypeKind::Reference { referee: self.canonical(referee), is_rvalue }
            }
            TypeKind::MemberPointer { class, member } => TypeKind::MemberPointer {
                class: self.canonical_unqualified(class),
                member: self.canonical(member),
            },
            TypeKind::Dependent(Dependent::Expansion(pattern)) => {
                TypeKind::Dependent(Dependent::Expansion(self.canonical(pattern)))
            }
            TypeKind::Dependent(Dependent::Array { element, length }) => {
                let array = Dependent::Array { element: self.canonical_unqualified(element), length };
                return (TypeKind::Dependent(array), self.qualifiers(element));
            }
            TypeKind::Vector { element, lanes } => {
                TypeKind::Vector { element: self.canonical_unqualified(element), lanes }
            }
            TypeKind::Function(id) => {
                // Only `_Atomic` on a parameter or result is part of the type (C23 6.7.7.4p14).
                let passed = |&ty: &TypeId| {
                    self.canonical_unqualified(ty).with(self.qualifiers(ty) & Qualifiers::ATOMIC)
                };
                let signature = self.signatures[id];
                // In C++ a result of class type keeps its qualifiers.
                let result = if self.keeps_result_qualifiers {
                    self.canonical(signature.result)
                } else {
                    passed(&signature.result)
                };
                if result == signature.result && self.parameters(signature).iter().all(|ty| passed(ty) == *ty)
                {
                    return (kind, Qualifiers::empty());
                }
                let parameters: Vec<_> = self.parameters(signature).iter().map(passed).collect();
                TypeKind::Function(self.intern_signature(result, &parameters, signature.form))
            }
            _ => kind,
        };
        (canonical, Qualifiers::empty())
    }

    pub fn sugared(&mut self, sugar: Sugar, beneath: TypeId) -> TypeId {
        if let Some(&ty) = self.by_sugar.get(&(sugar, beneath)) {
            return ty;
        }
        let mut node = Node {
            sugar: Some((sugar, beneath)),
            canonical: self.canonical(beneath),
            pointer: None,
            ..*self.node(beneath)
        };
        if let Sugar::Adorned(added) = sugar {
            node.adornment.align = added.align.or(node.adornment.align);
            node.adornment.may_alias |= added.may_alias;
        }
        let ty = TypeId::from_index(self.nodes.len());
        self.nodes.push(node);
        self.by_sugar.insert((sugar, beneath), ty);
        ty
    }

    #[inline]
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        if let TypeKind::Pointer(pointee) = self.kind(ty) { Some(pointee) } else { None }
    }

    /// The element type of an array, with the array's qualifiers.
    #[inline]
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        let TypeKind::Array { element, .. } = self.kind(ty) else { return None };
        Some(element.with(self.qualifiers(ty) - self.qualifiers(element)))
    }

    /// What is left under all array dimensions; `ty` itself if it is no array.
    pub fn innermost_element(&self, mut ty: TypeId) -> TypeId {
        while let Some(element) = self.element(ty) {
            ty = element;
        }
        ty
    }

    /// Whether the size is known only at run time.
    pub fn is_variable_length(&self, mut ty: TypeId) -> bool {
        while let TypeKind::Array { element, length } = self.kind(ty) {
            if matches!(length, ArrayLength::Variable(_) | ArrayLength::Unspecified) {
                return true;
            }
            ty = element;
        }
        self.is_variable_record(ty)
    }

    /// Whether it is a structure or union with a member of variable length.
    #[inline]
    pub fn is_variable_record(&self, ty: TypeId) -> bool {
        self.is_variably_modified(ty)
            && matches!(self.kind(ty), TypeKind::Record(id) if self.variable_records.get(&id) == Some(&true))
    }

    /// Notes that a record has a variably modified member. So are the types that were made from it before.
    pub fn make_variably_modified(&mut self, id: RecordId, has_variable_size: bool) {
        self.variable_records.insert(id, has_variable_size);
        for index in self.intern(TypeKind::Record(id)).node_index()..self.nodes.len() {
            self.nodes[index].is_variably_modified |= match self.nodes[index].kind {
                TypeKind::Record(other) => other == id,
                TypeKind::Pointer(inner) | TypeKind::Array { element: inner, .. } => {
                    self.is_variably_modified(inner)
                }
                TypeKind::Function(function) => self.is_variably_modified(self.signatures[function].result),
                _ => false,
            };
        }
    }

    #[inline]
    pub fn function_signature(&self, ty: TypeId) -> Option<Signature> {
        if let TypeKind::Function(id) = self.kind(ty) { Some(self.signatures[id]) } else { None }
    }
}

impl TypeKind {
    #[inline]
    pub fn is_error(self) -> bool {
        matches!(self, Self::Error)
    }

    #[inline]
    pub fn is_void(self) -> bool {
        matches!(self, Self::Void)
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Bool | Self::Int(_) | Self::BitInt { .. } | Self::Enum(_) | Self::Character(_))
    }

    #[inline]
    pub fn is_real(self) -> bool {
        self.is_integer() || matches!(self, Self::Float(_))
    }

    #[inline]
    pub fn is_arithmetic(self) -> bool {
        self.is_real() || matches!(self, Self::Complex(_))
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.is_arithmetic() || matches!(self, Self::Pointer(_) | Self::NullPtr | Self::MemberPointer { .. })
    }

    #[inline]
    pub fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer(_))
    }

    #[inline]
    pub fn is_reference(self) -> bool {
        matches!(self, Self::Reference { .. })
    }

    #[inline]
    pub fn is_array(self) -> bool {
        matches!(self, Self::Array { .. })
    }

    #[inline]
    pub fn is_function(self) -> bool {
        matches!(self, Self::Function(_))
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        matches!(self, Self::Vector { .. })
    }
}
