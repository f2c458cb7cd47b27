//! What was written in C++, where the rest of the IL keeps only what it means.
//!
//! Sema resolves names, makes template arguments canonical and turns operators into calls. These forms
//! hang beside its nodes, and keep the names, arguments and operators that the program used. They are
//! recorded for user code, and for system headers unless their bodies are deferred. C needs none of them.

use bitflags::bitflags;
use portico_base::{List, Pos, Stored, StoredFlags, Symbol, Token, define_ids};

use crate::*;

define_ids! {
    pub struct WrittenExprId;
}

/// The parts between each `::`. It is empty if there is no name, or if nothing is being recorded.
pub type WrittenName = List<NamePart>;

#[derive(Clone, Copy, Debug, Stored)]
pub struct NamePart {
    pub kind: NamePartKind,
    pub pos: Pos,
    pub has_template_keyword: bool,
    pub arguments: Option<List<WrittenArgument>>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum NamePartKind {
    /// What stands before a leading `::`, or between `::` and `*`.
    Nothing,
    Identifier(Symbol),
    Operator(Operator),
    Literal(Symbol),
    Conversion(TypeNameId),
    Destructor(Symbol),
    /// `decltype(auto)` has no operand.
    Decltype(Option<ExprId>),
    DestructorOfDecltype(ExprId),
}

/// A template argument, or a like item of another list.
#[derive(Clone, Copy, Debug, Stored)]
pub struct WrittenArgument {
    pub kind: ArgumentKind,
    pub is_expansion: bool,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum ArgumentKind {
    Type(TypeNameId),
    Expr(ExprId),
    Template(WrittenName),
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct WrittenExpr {
    pub syntax: Syntax,
    pub operands: List<WrittenExprId>,
    /// Of its operator, or else of its first token.
    pub pos: Pos,
    /// What sema made of it, before any conversion for its use.
    pub meaning: ExprId,
    /// An initialiser with no `=` before it.
    pub is_direct: bool,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum Syntax {
    /// `meaning` says it all: a keyword such as `true`, or the address of a label.
    Plain,
    /// A literal, or adjacent strings.
    Literal(List<Token>),
    Name(WrittenName),
    Member {
        name: WrittenName,
        is_arrow: bool,
    },
    /// A form that holds no name and no type.
    Operation(Form),
    /// A cast, `sizeof`, `typeid`, `va_arg` or `offsetof`, with its type.
    Typed(Form, TypeNameId),
    /// What the designator of `offsetof` starts from. Nothing is written for it.
    Origin,
    CompoundLiteral(TypeNameId),
    /// With the operands of [`Form::New`]. The type lacks the array length that is among them.
    New {
        ty: TypeNameId,
        is_global: bool,
        is_array: bool,
        is_parenthesized: bool,
    },
    Trait(Symbol, List<WrittenArgument>),
    PackSize(WrittenName),
    /// `declarator` is a `Function` and its tail.
    Lambda {
        closure: RecordId,
        captures: List<Mention>,
        declarator: List<Derivation>,
        template_parameters: List<TemplateParameterId>,
    },
    /// `__extension__`.
    Extension,
    /// The operands are its requirements.
    Requires {
        parameters: Option<List<DeclId>>,
    },
    /// `{ operand } noexcept -> constraint`.
    CompoundRequirement {
        is_noexcept: bool,
        constraint: WrittenName,
    },
}

/// An item in a list of bases, member initialisers, using-declarators or captures.
#[derive(Clone, Copy, Debug, Default, Stored)]
pub struct Mention {
    /// Empty for a capture of `this`, and for a capture default.
    pub name: WrittenName,
    pub flags: MentionFlags,
    pub access: Option<Access>,
    pub attributes: List<Attribute>,
    pub initializer: Option<ExprId>,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct MentionFlags: u8 {
        const VIRTUAL = 1;
        const TYPENAME = 1 << 1;
        const EXPANSION = 1 << 2;
        /// A capture by reference, as that of a plain `this` is.
        const REFERENCE = 1 << 3;
        const THIS = 1 << 4;
    }
}

/// A type specifier that is more than keywords.
#[derive(Clone, Copy, Debug, Stored)]
pub enum WrittenType {
    Named {
        name: WrittenName,
        has_typename: bool,
    },
    Tag(WrittenTag),
    Auto,
    Typeof(Operand),
    Underlying(TypeNameId),
    /// A trait that gives a type. That of a pack's element has its arguments in angle brackets.
    Transformed {
        name: Symbol,
        arguments: List<WrittenArgument>,
        has_angles: bool,
    },
    /// A `_BitInt` whose width is dependent.
    BitInt(ExprId),
    /// `C auto`, or `C decltype(auto)`.
    Constrained {
        concept: WrittenName,
        is_decltype: bool,
    },
}

/// A class or enumeration specifier. The `tag` of its [`Specifiers`] leads to any members.
#[derive(Clone, Copy, Debug, Stored)]
pub struct WrittenTag {
    pub key: TagKey,
    /// Those after the key.
    pub attributes: List<Attribute>,
    pub name: WrittenName,
    pub is_final: bool,
    pub bases: List<Mention>,
    pub underlying: Option<SpecifiersId>,
    pub has_body: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum TagKey {
    Struct,
    Class,
    Union,
    Enum,
    EnumStruct,
    EnumClass,
}

/// What a declarator has besides its [`Decl`].
#[derive(Clone, Copy, Debug, Default, Stored)]
pub struct WrittenDeclarator {
    pub name: WrittenName,
    /// The names of a structured binding, one part each.
    pub bindings: List<NamePart>,
    pub flags: DeclaratorFlags,
    pub width: Option<ExprId>,
    pub member_initializers: List<Mention>,
    /// The trailing requires-clause.
    pub constraint: Option<ExprId>,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StoredFlags)]
    pub struct DeclaratorFlags: u8 {
        const PACK = 1;
        const OVERRIDE = 1 << 1;
        const FINAL = 1 << 2;
        const PURE = 1 << 3;
        const DEFAULTED = 1 << 4;
        const DELETED = 1 << 5;
        const HAS_BODY = 1 << 6;
    }
}

/// What follows a list of parameters.
#[derive(Clone, Copy, Debug, Default, Stored)]
pub struct WrittenTail {
    pub qualifiers: Qualifiers,
    pub exceptions: WrittenExceptions,
    /// Also among those of the `Decl`, if there is one.
    pub attributes: List<Attribute>,
    pub result: Option<TypeNameId>,
    /// From here on, for a lambda.
    pub is_mutable: bool,
    pub is_constexpr: bool,
    pub is_consteval: bool,
    pub omits_parameters: bool,
}

#[derive(Clone, Copy, Debug, Default, Stored)]
pub enum WrittenExceptions {
    #[default]
    Nothing,
    Noexcept(Option<ExprId>),
    Throw(List<WrittenArgument>),
}

#[derive(Clone, Copy, Debug, Stored)]
pub struct WrittenTemplateParameter {
    /// The specifiers and declarator of a value.
    pub declared: Option<TypeNameId>,
    /// `class`, and not `typename`.
    pub has_class_key: bool,
    /// The type-constraint that stands in place of `class`.
    pub concept: WrittenName,
    pub default: Option<WrittenArgument>,
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum WrittenDeclaration {
    Namespace {
        name: WrittenName,
        is_inline: bool,
        /// Bit `n` is set if `inline` stands before part `n` of a nested name.
        inline_parts: u64,
        attributes: List<Attribute>,
    },
    NamespaceAlias {
        alias: WrittenName,
        target: WrittenName,
    },
    UsingNamespace(Mention),
    Using(List<Mention>),
    /// `using name = ty`.
    Alias {
        decl: DeclId,
        ty: TypeNameId,
    },
    /// A structured binding, or the explicit instantiation of a function or variable.
    Declarator(DeclId),
    ClassInstantiation(WrittenTag),
    Concept(DeclId),
    UsingEnum(WrittenName),
}

#[derive(Clone, Copy, Debug, Stored)]
pub enum WrittenStmt {
    RangeFor {
        decl: DeclId,
        range: ExprId,
        body: StmtId,
    },
    /// `if constexpr`, with the branch that is discarded too.
    ConstantIf {
        condition: ExprId,
        then: StmtId,
        otherwise: Option<StmtId>,
    },
}

/// A use of an entity that no node records.
#[derive(Clone, Copy, Debug, Stored)]
pub struct Use {
    pub entity: Entity,
    pub pos: Pos,
}

/// The written forms, by the nodes that they belong to.
#[derive(Debug, Default, Stored)]
pub struct WrittenForms {
    /// By its meaning, and also by what a statement or declaration has converted that to.
    pub exprs: SideTable<ExprId, WrittenExprId>,
    /// With the qualifiers written beside it.
    pub types: SideTable<SpecifiersId, (WrittenType, Qualifiers)>,
    pub declarators: SideTable<DeclId, WrittenDeclarator>,
    /// By the scope of the parameters.
    pub tails: SideTable<ScopeId, WrittenTail>,
    /// The `C::` of a pointer to member, by where its derivation starts.
    pub member_classes: SideTable<Pos, WrittenName>,
    /// Default arguments and default member initialisers.
    pub defaults: SideTable<Entity, ExprId>,
    pub template_parameters: SideTable<TemplateParameterId, WrittenTemplateParameter>,
    pub declarations: SideTable<DeclarationId, WrittenDeclaration>,
    pub statements: SideTable<StmtId, WrittenStmt>,
    /// What lookup found for a name that user code wrote in C++, or for a designator in C: `Error` if it found several.
    pub referents: SideTable<(Pos, Symbol), Entity>,
    /// At the name: typedef names, tags and members of `offsetof` in C; designators and using-declarations in C++.
    pub uses: Vec<Use>,
    /// At the name: all that a lookup found in C++, if it found several.
    pub overloaded_uses: Vec<(List<Entity>, Pos)>,
    /// What `T::name` turned out to be as a type or template. The place is that of a construct around the name.
    pub substituted_members: Vec<Use>,
    /// By its start, the token that the text of an edit stands before, if that came from a macro.
    pub edits: SideTable<Pos, Pos>,
    /// In C: the GNU `extern inline` bodies that a later definition replaced.
    pub replaced_bodies: SideTable<DeclId, Body>,
    /// The operand of `explicit(...)`. It is recorded for system headers too.
    pub explicit_conditions: SideTable<SpecifiersId, ExprId>,
}

impl WrittenForms {
    #[inline]
    pub(crate) fn append(&mut self, other: Self) {
        let Self {
            exprs,
            types,
            declarators,
            tails,
            member_classes,
            defaults,
            template_parameters,
            declarations,
            statements,
            referents,
            uses,
            overloaded_uses,
            substituted_members,
            edits,
            replaced_bodies,
            explicit_conditions,
        } = other;
        self.exprs.extend(exprs.0);
        self.types.extend(types.0);
        self.declarators.extend(declarators.0);
        self.tails.extend(tails.0);
        self.member_classes.extend(member_classes.0);
        self.defaults.extend(defaults.0);
        self.template_parameters.extend(template_parameters.0);
        self.declarations.extend(declarations.0);
        self.statements.extend(statements.0);
        self.referents.extend(referents.0);
        self.edits.extend(edits.0);
        self.replaced_bodies.extend(replaced_bodies.0);
        self.explicit_conditions.extend(explicit_conditions.0);
        self.uses.extend(uses);
        self.overloaded_uses.extend(overloaded_uses);
        self.substituted_members.extend(substituted_members);
    }
}

impl Unit {
    #[inline]
    pub fn note_use(&mut self, entity: Entity, pos: Pos) {
        self.written.uses.push(Use { entity, pos });
    }

    /// How a C++ expression was written, under any conversions.
    pub fn written_form(&self, mut expr: ExprId) -> Option<WrittenExprId> {
        loop {
            expr = match self[expr].kind {
                _ if let Some(&written) = self.written.exprs.get(&expr) => return Some(written),
                ExprKind::Convert { operand, .. } | ExprKind::Materialize { value: operand, .. } => operand,
                _ => return None,
            };
        }
    }
}
