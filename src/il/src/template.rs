//! Templates, their arguments, and the dependent types and expressions of their patterns.
//!
//! A parameter is its depth and index. Depths are never renumbered: a member template of an
//! instantiated class keeps the depth that it was written at.

use portico_base::{List, Pos, Stored, Symbol, define_ids};

use crate::*;

define_ids! {
    pub struct TemplateId;
    pub struct TemplateParameterId;
    /// An interned list of template arguments: equal lists have equal ids.
    pub struct ArgumentsId;
    pub struct PatternId;
}

#[derive(Clone, Debug, Stored)]
pub struct Template {
    pub name: Symbol,
    pub pos: Pos,
    pub depth: u16,
    pub parameters: List<TemplateParameterId>,
    /// A record, function, variable or typedef; a concept is a variable. For a member of an instantiated class it has the
    /// class's arguments substituted, and is what a specialisation's mangled name is made from.
    pub pattern: Entity,
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub struct ParameterRef {
    pub depth: u16,
    pub index: u16,
    pub is_pack: bool,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum TemplateParameterKind {
    Type,
    Value(TypeId),
    Template(List<TemplateParameterId>),
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct TemplateParameter {
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub place: ParameterRef,
    pub kind: TemplateParameterKind,
    pub default: Option<TemplateArgument>,
    /// What its type-constraint says of it: `C<T>` for `C T`.
    pub constraint: Option<ExprId>,
    /// The requires-clause that follows it, if it ends a written list.
    pub clause: Option<ExprId>,
}

/// A concept, with the arguments that follow the type that it constrains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub struct TypeConstraint {
    pub concept: TemplateId,
    pub arguments: ArgumentsId,
}

/// One item of a requires-expression. All but `Type` have one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Requirement {
    Simple,
    Type(TypeId),
    Compound { is_noexcept: bool, constraint: Option<TypeConstraint> },
    Nested,
}

/// Which specialisation an entity is. There is one argument for each parameter, so a pack's are a `Pack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub struct Specialization {
    pub template: TemplateId,
    pub arguments: ArgumentsId,
}

/// An expression inside a type. Of those that are equivalent ([temp.over.link]) it is always the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub struct TypeExpr {
    pub expr: ExprId,
    pub flags: TypeFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum TemplateName {
    Template(TemplateId),
    Parameter(ParameterRef),
    /// `T::template name`.
    Member {
        qualifier: TypeId,
        name: Symbol,
    },
}

/// Types here are canonical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum TemplateArgument {
    /// It may be an expansion, as may an `Expr`.
    Type(TypeId),
    /// Extended from its type's width as its signedness says.
    Integer {
        value: i128,
        ty: TypeId,
    },
    /// A pointer or reference to a variable or function, or a pointer to a member.
    Address {
        entity: Entity,
        ty: TypeId,
    },
    Null(TypeId),
    Template(TemplateName),
    TemplateExpansion(TemplateName),
    /// Dependent, or not yet converted to its parameter's type.
    Expr(TypeExpr),
    Pack(ArgumentsId),
    /// In the format of its type.
    Float {
        bits: u128,
        ty: TypeId,
    },
    /// The value of a class, or of an array in one: the direct bases and then the members but unnamed bit-fields,
    /// or the elements. A union has the `Address` of its active member and then its value, or nothing.
    Object {
        parts: ArgumentsId,
        ty: TypeId,
    },
    /// A pointer or reference into a variable. The way starts with the variable's `Address`, and goes on with the `Address` of
    /// each member, the `Type` of each base and the `Integer` index of each element. A `Null` at its end goes past the object.
    Subobject {
        way: ArgumentsId,
        ty: TypeId,
    },
}

impl TemplateArgument {
    /// The type of a value that is known.
    pub fn value_type(self) -> Option<TypeId> {
        match self {
            Self::Integer { ty, .. }
            | Self::Address { ty, .. }
            | Self::Null(ty)
            | Self::Float { ty, .. }
            | Self::Object { ty, .. }
            | Self::Subobject { ty, .. } => Some(ty),
            _ => None,
        }
    }
}

/// A type that waits for template arguments, or for an initialiser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Dependent {
    /// The type of a dependent expression.
    Unknown,
    /// The type of an `Overloads` expression.
    Overloads,
    /// `auto`, or `decltype(auto)`.
    Auto {
        is_decltype: bool,
        constraint: Option<TypeConstraint>,
    },
    /// The name of a class template whose arguments come from an initialiser.
    DeducedClass(TemplateName),
    Parameter(ParameterRef),
    /// Of a class template, or of an alias that drops some argument. Packs are not grouped here.
    Specialization {
        template: TemplateName,
        arguments: ArgumentsId,
    },
    /// `typename T::name`.
    Member {
        qualifier: TypeId,
        name: Symbol,
    },
    Decltype(TypeExpr),
    /// `__underlying_type(T)`.
    Underlying(TypeId),
    /// A record or enumeration inside a template, that is no template itself.
    Nested(Entity),
    /// `T...`.
    Expansion(TypeId),
    /// A pack whose elements are known, inside an expansion that also waits for another pack.
    KnownPack(ArgumentsId),
    Array {
        element: TypeId,
        length: TypeExpr,
    },
    /// `aligned` on a typedef, with an alignment that waits.
    Aligned {
        element: TypeId,
        align: TypeExpr,
    },
    /// `vector_size`, where the element or the size in bytes waits.
    Vector {
        element: TypeId,
        size: TypeExpr,
        /// It is `ext_vector_type`, whose size is in lanes.
        counts_lanes: bool,
    },
    /// A trait that gives a type, such as `__remove_cv(T)`; or `_BitInt(N)`, signed or unsigned.
    Transformed {
        name: Symbol,
        arguments: ArgumentsId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Qualifier {
    None,
    /// A namespace, or the global scope.
    Scope(ScopeId),
    Type(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Unqualified {
    Identifier(Symbol),
    Operator(Operator),
    Conversion(TypeId),
    Literal(Symbol),
    Destructor(TypeId),
    /// `~name`, where the name waits for the object's class.
    DestructorNamed(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub struct Name {
    pub qualifier: Qualifier,
    pub id: Unqualified,
    /// As written.
    pub arguments: Option<ArgumentsId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum CastStyle {
    C,
    /// `T(...)` or `T{...}`: the operand is `Parentheses` or `Braces`.
    Functional,
    Static,
    Dynamic,
    Const,
    Reinterpret,
    /// `__builtin_bit_cast`.
    Bit,
}

/// The syntax of an expression, whose operands are listed beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Form {
    /// With what lookup found where it was written; nothing if that waits for the qualifier.
    Name {
        name: Name,
        found: List<Entity>,
    },
    /// A template parameter that is a value.
    Parameter(ParameterRef),
    KnownPack(ArgumentsId),
    This,
    FunctionName(Symbol),
    Paren,
    Unary(UnaryOp),
    Step {
        is_increment: bool,
        is_postfix: bool,
    },
    /// With the operator functions that lookup found where it was written.
    Binary(BinaryOp, List<Entity>),
    Assign(Option<BinaryOp>, List<Entity>),
    /// Two operands for `a ?: b`.
    Conditional,
    Index,
    /// The callee, and then the arguments.
    Call,
    Member {
        name: Name,
        is_arrow: bool,
    },
    /// `.*` and `->*`.
    MemberPointer {
        is_arrow: bool,
    },
    Cast {
        style: CastStyle,
        ty: TypeId,
    },
    Braces,
    Parentheses,
    /// `.name = operand` in braces.
    Designated(Symbol),
    /// `[first] = second` in braces.
    DesignatedIndex,
    /// Of the type, or else of the operand.
    Measure(Measure, Option<TypeId>),
    /// `sizeof...`, of a list that holds the pack's expansion.
    PackSize(ArgumentsId),
    Noexcept,
    Typeid(Option<TypeId>),
    /// A type-trait builtin, by its keyword.
    Trait(Symbol, ArgumentsId),
    /// The operands are the placement's `Parentheses`, then any array length, then any initialiser.
    New {
        ty: TypeId,
        is_global: bool,
        is_array: bool,
    },
    Delete {
        is_global: bool,
        is_array: bool,
    },
    Throw,
    /// `operand...`.
    Expansion,
    /// One or two operands, in the order written.
    Fold {
        op: BinaryOp,
        is_assignment: bool,
        is_left: bool,
        found: List<Entity>,
    },
    /// By its closure type.
    Lambda(RecordId),
    Statements(StmtId),
    VaArg(TypeId),
    ConvertVector(TypeId),
    /// `&&label`.
    LabelAddress(Symbol),
    /// The operand is the member designator, applied to a null pointer to the type.
    Offsetof(TypeId),
    /// The operands are its requirements. `types` are those of its parameters.
    Requires {
        parameters: List<VariableId>,
        types: ArgumentsId,
    },
    Requirement(Requirement),
    /// `.name{...}` in braces, which initialises directly.
    DesignatedList(Symbol),
    /// `co_await` or `co_yield`, with each `operator co_await` that lookup found where it was written.
    Await {
        is_yield: bool,
        found: List<Entity>,
    },
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct Pattern {
    pub form: Form,
    pub operands: List<ExprId>,
    /// The expression checked as usual, if it depends on no template parameter.
    pub checked: Option<ExprId>,
}

impl Types {
    /// What the parts of a dependent type wait for.
    pub(crate) fn dependent_flags(&self, dependent: Dependent) -> TypeFlags {
        TypeFlags::DEPENDENT
            | match dependent {
                Dependent::Overloads => return TypeFlags::empty(),
                Dependent::Auto { constraint, .. } => {
                    return constraint.map(|it| self.list_flags(it.arguments)).unwrap_or_default()
                        | TypeFlags::PLACEHOLDER;
                }
                Dependent::DeducedClass(name) => return TypeFlags::PLACEHOLDER | self.name_flags(name),
                Dependent::Unknown | Dependent::Nested(_) => TypeFlags::empty(),
                Dependent::Parameter(place) => self.name_flags(TemplateName::Parameter(place)),
                Dependent::Specialization { template, arguments } => {
                    self.name_flags(template) | self.list_flags(arguments)
                }
                Dependent::Member { qualifier: inner, .. } | Dependent::Underlying(inner) => {
                    self.flags(inner)
                }
                Dependent::Decltype(operand) => operand.flags,
                Dependent::Transformed { arguments, .. } => self.list_flags(arguments),
                Dependent::Expansion(pattern) => self.flags(pattern) - TypeFlags::PACK,
                Dependent::KnownPack(_) => TypeFlags::PACK,
                Dependent::Array { element, length }
                | Dependent::Vector { element, size: length, .. }
                | Dependent::Aligned { element, align: length } => self.flags(element) | length.flags,
            }
    }

    pub fn name_flags(&self, name: TemplateName) -> TypeFlags {
        match name {
            TemplateName::Template(_) => TypeFlags::empty(),
            TemplateName::Parameter(place) if place.is_pack => TypeFlags::DEPENDENT | TypeFlags::PACK,
            TemplateName::Parameter(_) => TypeFlags::DEPENDENT,
            TemplateName::Member { qualifier, .. } => TypeFlags::DEPENDENT | self.flags(qualifier),
        }
    }

    pub fn argument_flags(&self, argument: TemplateArgument) -> TypeFlags {
        match argument {
            TemplateArgument::Type(ty) => self.flags(ty),
            TemplateArgument::Integer { .. }
            | TemplateArgument::Address { .. }
            | TemplateArgument::Float { .. }
            | TemplateArgument::Object { .. }
            | TemplateArgument::Subobject { .. }
            | TemplateArgument::Null(_) => TypeFlags::empty(),
            TemplateArgument::Template(name) => self.name_flags(name),
            TemplateArgument::TemplateExpansion(_) => TypeFlags::DEPENDENT,
            TemplateArgument::Expr(value) => value.flags,
            TemplateArgument::Pack(elements) => self.list_flags(elements),
        }
    }
}
