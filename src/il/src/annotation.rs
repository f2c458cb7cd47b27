//! What hosts attach to the IL. Portico keeps and shows it, and gives it no meaning.

use portico_base::{List, Pos, Stored, Symbol, Token};

use crate::*;

/// A named list of values. A subject has at most one of each name.
#[derive(Clone, Debug, Stored)]
pub struct Annotation {
    pub subject: Subject,
    pub name: Symbol,
    pub values: Vec<AnnotationValue>,
}

/// Any part of a unit. An item of a pool is named by the list of that item alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum Subject {
    Unit,
    Scope(ScopeId),
    Entity(Entity),
    Label(LabelId),
    Declaration(DeclarationId),
    Decl(DeclId),
    Specifiers(SpecifiersId),
    TypeName(TypeNameId),
    Stmt(StmtId),
    Expr(ExprId),
    Derivation(List<Derivation>),
    Attribute(List<Attribute>),
    AttributeArgument(List<AttributeArgument>),
    QueriedAttribute(AttributeQueryId),
    AsmOperand(List<AsmOperand>),
    Association(List<Association>),
    Designator(List<Designator>),
    InitItem(List<InitItem>),
    Element(List<Element>),
    Token(List<Token>),
    MemberInit(List<MemberInit>),
    Handler(List<Handler>),
    /// By its place among [`Class::bases`].
    Base(RecordId, u32),
    /// By its place in a list of template arguments.
    Argument(ArgumentsId, u32),
    DefaultArgument(TemplateParameterId),
    /// A definition, by the position of its name; one that is built in has only the name.
    Macro {
        name: Symbol,
        pos: Pos,
        part: MacroPart,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum MacroPart {
    Whole,
    Parameter(u32),
    Token(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Stored)]
pub enum AnnotationValue {
    Integer(i64),
    /// The bits of a binary64 number.
    Float(u64),
    String(Vec<u8>),
    Type(TypeId),
    Symbol {
        entity: Entity,
        offset: i64,
    },
    Expr(ExprId),
}
