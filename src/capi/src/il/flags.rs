//! The yes-or-no questions about a node.

use std::ffi::c_char;

use portico_base::TokenFlags;
use portico_il::*;
use portico_preprocess::MacroKind;
use strum::{FromRepr, IntoStaticStr};

use super::{Node, PorticoNode};
use crate::boundary::{PorticoStatus, enumerator_name};
use crate::unit::{PorticoUnit, ask};

/// A question for `portico_node_has`. Each comment names the nodes that may answer yes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case", suffix = "\0")]
pub enum PorticoFlag {
    /// An expression, declarator, member initialiser or C++ entity that is not written in the source.
    Implicit = 1,
    /// Specifiers or an expression after `__extension__`.
    Extension = 2,
    /// A declarator that defines; a variable, function, tag or label that is defined in this unit.
    Definition = 3,
    /// A variable with only tentative definitions.
    Tentative = 4,
    /// A variable, function or label that is named, be it in text given to `portico_parse_expression`.
    Referenced = 5,
    /// A function that the front end knows, or that the host added.
    Builtin = 6,
    /// A function whose body is only for inlining, and defines no symbol.
    InlineOnly = 7,
    /// A structure that ends in a flexible array member, or a union that holds one.
    Flexible = 8,
    /// `enum E : T`.
    FixedType = 9,
    /// A label.
    AddressTaken = 10,
    /// An expression that designates an object or a function.
    Lvalue = 11,
    /// A member expression.
    Arrow = 12,
    /// An expression that several elements hold, and that is evaluated once.
    Shared = 13,
    /// A function derivation or a macro.
    Variadic = 14,
    /// A function derivation.
    Prototype = 15,
    /// `[*]`.
    Star = 16,
    /// A macro that was later undefined or defined again.
    Ended = 17,
    /// A token.
    AfterSpace = 18,
    AsmGoto = 19,
    /// An `asm` statement with a colon, in whose template `%` is special.
    AsmExtended = 20,
    /// A variable that the body of a nested function names, or a label that one jumps to.
    Nonlocal = 60,
    /// A structure or union with `scalar_storage_order`.
    BigEndian = 61,
    LittleEndian = 62,
    /// From here on, what was written: in specifiers, in a pointer or array derivation, or after `asm`.
    Auto = 100,
    /// Also a variable.
    Register = 101,
    Static = 102,
    Extern = 103,
    Typedef = 104,
    ThreadLocal = 105,
    /// Also a variable, a function or `if constexpr` in a template.
    Constexpr = 106,
    /// Also a function, a variable or a namespace.
    Inline = 107,
    NoreturnKeyword = 108,
    Const = 109,
    Volatile = 110,
    Restrict = 111,
    Atomic = 112,
    Signed = 113,
    /// No type specifier was written.
    ImplicitInt = 114,
    /// `auto` or `__auto_type` stands for the type.
    Deduced = 115,
    /// From here on, what attributes and pragmas have made of an entity, over all its declarations.
    AlwaysInline = 200,
    Artificial = 201,
    Cold = 202,
    Common = 203,
    ConstFunction = 204,
    Deprecated = 205,
    Flatten = 206,
    GnuInline = 207,
    Hot = 208,
    Leaf = 209,
    Malloc = 210,
    MayAlias = 211,
    MsStruct = 212,
    Naked = 213,
    NoCommon = 214,
    NoInline = 215,
    NoIpa = 216,
    NoReturn = 217,
    NoStackProtector = 218,
    NoThrow = 219,
    NoDiscard = 220,
    /// `optimize("O0")`.
    NoOptimize = 221,
    Packed = 222,
    Pure = 223,
    Retain = 224,
    ReturnsNonnull = 225,
    ReturnsTwice = 226,
    StackProtect = 227,
    TransparentUnion = 228,
    Unavailable = 229,
    Unused = 230,
    Used = 231,
    Weak = 232,
    /// `nonnull` without arguments.
    AllNonnull = 233,
    ForceAlignArgPointer = 234,
    NoPlt = 235,
    /// `optimize("wrapv")`.
    WrappingOverflow = 236,
    NoStrictAliasing = 237,
    NoUniqueAddress = 238,
    /// From here on, C++. These three: a member of a class, a base or an access label.
    Public = 300,
    Protected = 301,
    Private = 302,
    /// An entity or expression that is part of a template: it has no layout, value or code.
    Templated = 303,
    /// A function, a base, specifiers, or a call through the virtual table.
    Virtual = 304,
    PureVirtual = 305,
    Final = 306,
    Deleted = 307,
    Defaulted = 308,
    /// A function, or specifiers.
    Explicit = 309,
    /// A member function that is not static.
    HasThis = 310,
    /// A field, or specifiers.
    Mutable = 311,
    /// An entity with C language linkage, or `extern "C"`.
    ExternC = 312,
    /// A special member that does nothing, or only copies bytes. It never has CODE.
    Trivial = 313,
    /// A special member that is neither implicit nor defaulted or deleted where first declared.
    UserProvided = 314,
    /// `enum class`.
    Scoped = 315,
    /// A class that is written with the keyword `class`.
    ClassKey = 316,
    /// An entity that is made from a template, or is a member of one that is.
    Instantiated = 317,
    ExplicitlyInstantiated = 318,
    /// An entity or an explicit instantiation with `extern template`.
    InstantiatedElsewhere = 319,
    /// `template<>`.
    Specialized = 320,
    /// A function or variable that this unit's code needs.
    OdrUsed = 321,
    /// An entity whose definition, if this unit can have one, waits until something needs it: see
    /// `portico_entity_define`.
    Deferred = 322,
    /// A parameter of a function or template, or a `TEMPLATE_ARGUMENT` node that is an expansion.
    Pack = 323,
    /// Specifiers.
    Friend = 324,
    /// An expression that designates an object which may be moved from.
    Xvalue = 325,
    /// A call that is written as an operator.
    OperatorSyntax = 326,
    /// A construction whose object is first set to zero.
    Zeroed = 327,
    /// `::new` in a template, or `::delete`.
    Global = 328,
    /// `new[]` or `delete[]`.
    Array = 329,
    /// A reference derivation with `&&`.
    RvalueReference = 330,
    /// A `try` that is the whole body of a function.
    FunctionTry = 331,
    /// A fold whose `...` comes first.
    LeftFold = 332,
    /// The value of an element that is evaluated anew for each index.
    Repeated = 333,
    /// A variable that is built in the result of its function.
    Returned = 334,
    /// A template, or its pattern, that is a concept.
    Concept = 335,
    /// A comparison that is made of `==` or `<=>`.
    Rewritten = 336,
    /// An aggregate that a list in parentheses initialises.
    Parenthesized = 337,
    /// A function, which is also CONSTEXPR, or specifiers.
    Consteval = 354,
    /// A variable, or specifiers.
    Constinit = 355,
    /// From here on, a complete C++ class.
    Polymorphic = 400,
    Abstract = 401,
    Empty = 402,
    Aggregate = 403,
    StandardLayout = 404,
    /// Not trivial for the purposes of calls, and so never in registers.
    PassedByAddress = 405,
    TrivialDefaultConstructor = 406,
    TrivialCopyConstructor = 407,
    TrivialMoveConstructor = 408,
    TrivialCopyAssignment = 409,
    TrivialMoveAssignment = 410,
    TrivialDestructor = 411,
    /// An anonymous union or structure.
    Anonymous = 412,
    Closure = 413,
}

/// The name of a `PorticoFlag` in lower case; null if there is no such flag. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_flag_name(flag: u32) -> *const c_char {
    enumerator_name(PorticoFlag::from_repr(flag as usize))
}

use PorticoFlag as F;

fn traits_for(flag: F) -> Traits {
    match flag {
        F::AlwaysInline => Traits::ALWAYS_INLINE,
        F::Artificial => Traits::ARTIFICIAL,
        F::Cold => Traits::COLD,
        F::Common => Traits::COMMON,
        F::ConstFunction => Traits::CONST,
        F::Deprecated => Traits::DEPRECATED,
        F::Flatten => Traits::FLATTEN,
        F::GnuInline => Traits::GNU_INLINE,
        F::Hot => Traits::HOT,
        F::Leaf => Traits::LEAF,
        F::Malloc => Traits::MALLOC,
        F::MayAlias => Traits::MAY_ALIAS,
        F::MsStruct => Traits::MS_STRUCT,
        F::Naked => Traits::NAKED,
        F::NoCommon => Traits::NO_COMMON,
        F::NoInline => Traits::NO_INLINE,
        F::NoIpa => Traits::NO_IPA,
        F::NoReturn => Traits::NO_RETURN,
        F::NoStackProtector => Traits::NO_STACK_PROTECTOR,
        F::NoThrow => Traits::NO_THROW,
        F::NoDiscard => Traits::NO_DISCARD,
        F::NoOptimize => Traits::NO_OPTIMIZE,
        F::Packed => Traits::PACKED,
        F::Pure => Traits::PURE,
        F::Retain => Traits::RETAIN,
        F::ReturnsNonnull => Traits::RETURNS_NONNULL,
        F::ReturnsTwice => Traits::RETURNS_TWICE,
        F::StackProtect => Traits::STACK_PROTECT,
        F::TransparentUnion => Traits::TRANSPARENT_UNION,
        F::Unavailable => Traits::UNAVAILABLE,
        F::Unused => Traits::UNUSED,
        F::Used => Traits::USED,
        F::Weak => Traits::WEAK,
        F::AllNonnull => Traits::ALL_NONNULL,
        F::ForceAlignArgPointer => Traits::FORCE_ALIGN_ARG_POINTER,
        F::NoPlt => Traits::NO_PLT,
        F::WrappingOverflow => Traits::WRAPPING_OVERFLOW,
        F::NoStrictAliasing => Traits::NO_STRICT_ALIASING,
        F::BigEndian => Traits::BIG_ENDIAN,
        F::LittleEndian => Traits::LITTLE_ENDIAN,
        F::NoUniqueAddress => Traits::NO_UNIQUE_ADDRESS,
        _ => Traits::empty(),
    }
}

fn qualifiers_have(qualifiers: Qualifiers, flag: F) -> bool {
    qualifiers.intersects(match flag {
        F::Const => Qualifiers::CONST,
        F::Volatile => Qualifiers::VOLATILE,
        F::Restrict => Qualifiers::RESTRICT,
        F::Atomic => Qualifiers::ATOMIC,
        _ => Qualifiers::empty(),
    })
}

fn specifiers_have(specifiers: Specifiers, flag: F) -> bool {
    specifiers.flags.intersects(match flag {
        F::Auto => return specifiers.storage == StorageClass::Auto,
        F::Register => return specifiers.storage == StorageClass::Register,
        F::Static => return specifiers.storage == StorageClass::Static,
        F::Extern => return specifiers.storage == StorageClass::Extern,
        F::Typedef => return specifiers.storage == StorageClass::Typedef,
        F::Inline => SpecifierFlags::INLINE,
        F::NoreturnKeyword => SpecifierFlags::NORETURN,
        F::ThreadLocal => SpecifierFlags::THREAD_LOCAL,
        F::Constexpr => SpecifierFlags::CONSTEXPR,
        F::Consteval => SpecifierFlags::CONSTEVAL,
        F::Constinit => SpecifierFlags::CONSTINIT,
        F::Extension => SpecifierFlags::EXTENSION,
        F::ImplicitInt => SpecifierFlags::IMPLICIT_INT,
        F::Signed => SpecifierFlags::WROTE_SIGNED,
        F::Deduced => SpecifierFlags::DEDUCED,
        F::Virtual => SpecifierFlags::VIRTUAL,
        F::Explicit => SpecifierFlags::EXPLICIT,
        F::Friend => SpecifierFlags::FRIEND,
        F::Mutable => SpecifierFlags::MUTABLE,
        _ => return qualifiers_have(specifiers.ty.written_qualifiers(), flag),
    })
}

fn derivation_has(kind: DerivationKind, flag: F) -> bool {
    use DerivationKind::*;
    match (kind, flag) {
        (Array { is_static, .. }, F::Static) => is_static,
        (Array { is_star, .. }, F::Star) => is_star,
        (Pointer(qualifiers) | Array { qualifiers, .. } | MemberPointer { qualifiers, .. }, _) => {
            qualifiers_have(qualifiers, flag)
        }
        (Reference { is_rvalue }, F::RvalueReference) => is_rvalue,
        (FunctionTail { form, .. }, F::RvalueReference) => form.ref_qualifier == RefQualifier::Rvalue,
        (FunctionTail { form, .. }, _) => qualifiers_have(form.qualifiers, flag),
        (Function { is_variadic, .. }, F::Variadic) => is_variadic,
        (Function { has_prototype, .. }, F::Prototype) => has_prototype,
        _ => false,
    }
}

impl PorticoUnit {
    fn entity_has(&self, entity: Entity, flag: F) -> bool {
        let il = self.il();
        match (entity, flag) {
            (Entity::Variable(id), F::Definition) => il[id].definition != Definition::Elsewhere,
            (Entity::Variable(id), F::Tentative) => il[id].definition == Definition::Tentative,
            (Entity::Variable(id), F::Referenced) => il[id].flags.contains(VariableFlags::REFERENCED),
            (Entity::Variable(id), F::Nonlocal) => il[id].flags.contains(VariableFlags::CAPTURED),
            (Entity::Variable(id), F::Register) => il[id].flags.contains(VariableFlags::REGISTER),
            (Entity::Variable(id), F::Constexpr) => il[id].flags.contains(VariableFlags::CONSTEXPR),
            (Entity::Function(id), F::Definition) => il[id].body.is_some(),
            (Entity::Function(id), F::Referenced) => il[id].is_referenced,
            (Entity::Function(id), F::Inline) => il[id].is_inline,
            (Entity::Function(id), F::InlineOnly) => il[id].is_inline_only,
            (Entity::Function(id), F::Builtin) => {
                let hosts = &self.options.frontend.preprocessor.host_builtins;
                il[id].builtin.is_some() || hosts.iter().any(|name| *name == il.text(il[id].name))
            }
            (Entity::Record(id), F::Definition) => il[id].completion == Completion::Complete,
            (Entity::Record(id), F::Flexible) => il[id].is_flexible,
            (Entity::Enum(id), F::Definition) => il[id].completion == Completion::Complete,
            (Entity::Enum(id), F::FixedType) => il[id].is_fixed,
            _ => il.properties(entity).is_some_and(|properties| properties.has(traits_for(flag))),
        }
    }

    fn node_has(&self, node: Node, flag: F) -> bool {
        let il = self.il();
        match (node, flag) {
            _ if super::cxx::has(il, node, flag) => true,
            (Node::Entity(entity), _) => self.entity_has(entity, flag),
            (Node::Specifiers(id), _) => specifiers_have(il[id], flag),
            (Node::Derivation(at), _) => derivation_has(il.derivations.as_slice()[at].kind, flag),
            (Node::Label(id), F::Definition) => il[id].is_defined,
            (Node::Label(id), F::Referenced) => il[id].is_referenced,
            (Node::Label(id), F::Nonlocal) => il[id].is_nonlocal,
            (Node::Label(id), F::AddressTaken) => il[id].is_address_taken,
            (Node::Decl(id), F::Implicit) => il[id].is_implicit,
            (Node::Decl(id), F::Definition) => il[id].is_definition,
            (Node::Expr(id), F::Implicit) => il[id].flags.contains(ExprFlags::IMPLICIT),
            (Node::Expr(id), F::Extension) => il[id].flags.contains(ExprFlags::EXTENSION),
            (Node::Expr(id), F::Shared) => il[id].flags.contains(ExprFlags::SHARED),
            (Node::Expr(id), F::Lvalue) => il[id].category == Category::Lvalue,
            (Node::Expr(id), F::Arrow) => matches!(il[id].kind, ExprKind::Member { is_arrow: true, .. }),
            (Node::Stmt(id), _) if let StmtKind::Asm(asm) = il[id].kind => {
                il[asm].flags.intersects(match flag {
                    F::Volatile => AsmFlags::VOLATILE,
                    F::Inline => AsmFlags::INLINE,
                    F::AsmGoto => AsmFlags::GOTO,
                    F::AsmExtended => AsmFlags::EXTENDED,
                    _ => AsmFlags::empty(),
                })
            }
            (Node::Macro(id), F::Variadic) => self.macros().all()[id].kind == MacroKind::Variadic,
            (Node::Macro(id), F::Ended) => self.macros().lookup(self.macros().all()[id].name) != Some(id),
            (_, F::AfterSpace) => {
                self.token(node).is_some_and(|token| token.flags.contains(TokenFlags::AFTER_SPACE))
            }
            _ => false,
        }
    }
}

/// Whether a `PorticoFlag` holds for a node of any kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_has(
    unit: *const PorticoUnit,
    node: PorticoNode,
    flag: u32,
    answer: *mut bool,
) -> PorticoStatus {
    let test = |unit: &PorticoUnit| {
        Ok(unit.node_has(unit.node_of(node)?, F::from_repr(flag as usize).ok_or(PorticoStatus::OutOfRange)?))
    };
    unsafe { ask(unit, answer, test) }
}
