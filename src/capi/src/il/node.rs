//! One handle for every part of the IL, and what all parts have.

use std::ffi::c_char;

use portico_base::{Id, Pos, Span, Symbol, Token};
use portico_il::*;
use portico_preprocess::{MacroId, spelling};

use super::cxx::{self, bases};
use super::kinds::PorticoNodeKind;
use super::types::PorticoType;
use crate::boundary::{Outcome, PorticoStatus};
use crate::unit::{PorticoHandle, PorticoPos, PorticoUnit, ask};

/// Any part of a unit's IL but a type: something written, an entity, a scope or a macro. Two handles
/// name the same node when their bytes are equal.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct PorticoNode {
    handle: PorticoHandle,
    table: u32,
    item: u32,
}

/// A `usize` is a place in the pool of that kind of item, or else in the macro's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Unit,
    Scope(ScopeId),
    Entity(Entity),
    Label(LabelId),
    Declaration(DeclarationId),
    Decl(DeclId),
    Specifiers(SpecifiersId),
    TypeName(TypeNameId),
    Derivation(usize),
    Attribute(usize),
    QueriedAttribute(AttributeQueryId),
    /// An identifier or a token; other arguments are nodes in their own right.
    AttributeWord(usize),
    Stmt(StmtId),
    AsmOperand(usize),
    Expr(ExprId),
    Association(usize),
    Designator(usize),
    InitItem(usize),
    Element(usize),
    Token(usize),
    Macro(MacroId),
    MacroParameter(MacroId, usize),
    MacroToken(MacroId, usize),
    Base(RecordId, usize),
    MemberInit(usize),
    Handler(usize),
    Argument(ArgumentsId, usize),
    DefaultArgument(TemplateParameterId),
}

/// Numbers the tables, for handles: `number: pattern => its index, how many there are, the node at i`.
macro_rules! tables {
    ($unit:ident, $il:ident, $i:ident, $item:ident;
     $($number:literal: $pattern:pat => $index:expr, $count:expr, $node:expr;)*) => {
        impl PorticoUnit {
            pub(crate) fn node(&self, node: Node) -> PorticoNode {
                let (table, index): (u32, usize) = match node { $($pattern => ($number, $index),)* };
                let item = match node {
                    Node::MacroParameter(_, item) | Node::MacroToken(_, item) | Node::Base(_, item) | Node::Argument(_, item) => item as u32,
                    _ => 0,
                };
                PorticoNode { handle: self.handle(index as u32), table, item }
            }

            pub(crate) fn node_of(&self, node: PorticoNode) -> Outcome<Node> {
                let ($unit, $il) = (self, self.il());
                let ($i, $item) = (self.value_of(node.handle)? as usize, node.item as usize);
                match node.table {
                    $($number if $i < $count => Some($node),)*
                    _ => None,
                }
                .filter(|&found| match found {
                    Node::MacroParameter(id, item) => item < self.macros().parameters(id).len(),
                    Node::MacroToken(id, item) => item < self.macros().body(id).len(),
                    Node::Base(id, item) => item < bases($il, id).len(),
                    Node::Argument(id, item) => item < $il.types.arguments(id).len(),
                    Node::DefaultArgument(id) => $item == 0 && $il[id].default.is_some(),
                    _ => $item == 0,
                })
                .ok_or(PorticoStatus::InvalidHandle)
            }
        }
    };
}

fn id<I: Id>(index: usize) -> I {
    I::from_index(index)
}

tables! {
    unit, il, i, item;
    1: Node::Unit => 0, 1, Node::Unit;
    2: Node::Scope(it) => it.index(), il.scopes.len(), Node::Scope(id(i));
    3: Node::Entity(Entity::Error) => 0, 1, Node::Entity(Entity::Error);
    4: Node::Entity(Entity::Variable(it)) => it.index(), il.variables.len(), Node::Entity(Entity::Variable(id(i)));
    5: Node::Entity(Entity::Function(it)) => it.index(), il.functions.len(), Node::Entity(Entity::Function(id(i)));
    6: Node::Entity(Entity::Typedef(it)) => it.index(), il.typedefs.len(), Node::Entity(Entity::Typedef(id(i)));
    7: Node::Entity(Entity::Record(it)) => it.index(), il.records.len(), Node::Entity(Entity::Record(id(i)));
    8: Node::Entity(Entity::Field(it)) => it.index(), il.fields.len(), Node::Entity(Entity::Field(id(i)));
    9: Node::Entity(Entity::Enum(it)) => it.index(), il.enums.len(), Node::Entity(Entity::Enum(id(i)));
    10: Node::Entity(Entity::Enumerator(it)) =>
        it.index(), il.enumerators.len(), Node::Entity(Entity::Enumerator(id(i)));
    11: Node::Label(it) => it.index(), il.labels.len(), Node::Label(id(i));
    12: Node::Declaration(it) => it.index(), il.declarations.len(), Node::Declaration(id(i));
    13: Node::Decl(it) => it.index(), il.decls.len(), Node::Decl(id(i));
    14: Node::Specifiers(it) => it.index(), il.specifiers.len(), Node::Specifiers(id(i));
    15: Node::TypeName(it) => it.index(), il.type_names.len(), Node::TypeName(id(i));
    16: Node::Derivation(at) => at, il.derivations.as_slice().len(), Node::Derivation(i);
    17: Node::Attribute(at) => at, il.attributes.as_slice().len(), Node::Attribute(i);
    18: Node::QueriedAttribute(it) => it.index(), il.attribute_queries.len(), Node::QueriedAttribute(id(i));
    19: Node::AttributeWord(at) => at, il.attribute_arguments.as_slice().len(), attribute_argument(il, i);
    20: Node::Stmt(it) => it.index(), il.stmts.len(), Node::Stmt(id(i));
    21: Node::AsmOperand(at) => at, il.asm_operands.as_slice().len(), Node::AsmOperand(i);
    22: Node::Expr(it) => it.index(), il.exprs.len(), Node::Expr(id(i));
    23: Node::Association(at) => at, il.associations.as_slice().len(), Node::Association(i);
    24: Node::Designator(at) => at, il.designators.as_slice().len(), Node::Designator(i);
    25: Node::InitItem(at) => at, il.init_items.as_slice().len(), Node::InitItem(i);
    26: Node::Element(at) => at, il.elements.as_slice().len(), Node::Element(i);
    27: Node::Token(at) => at, il.tokens.as_slice().len(), Node::Token(i);
    28: Node::Macro(it) => it.index(), unit.macros().all().len(), Node::Macro(id(i));
    29: Node::MacroParameter(it, _) => it.index(), unit.macros().all().len(), Node::MacroParameter(id(i), item);
    30: Node::MacroToken(it, _) => it.index(), unit.macros().all().len(), Node::MacroToken(id(i), item);
    31: Node::Entity(Entity::Namespace(it)) => it.index(), il.namespaces.len(), Node::Entity(Entity::Namespace(id(i)));
    32: Node::Entity(Entity::Template(it)) => it.index(), il.templates.len(), Node::Entity(Entity::Template(id(i)));
    33: Node::Entity(Entity::TemplateParameter(it)) =>
        it.index(), il.template_parameters.len(), Node::Entity(Entity::TemplateParameter(id(i)));
    34: Node::Base(it, _) => it.index(), il.records.len(), Node::Base(id(i), item);
    35: Node::MemberInit(at) => at, il.member_inits.as_slice().len(), Node::MemberInit(i);
    36: Node::Handler(at) => at, il.handlers.as_slice().len(), Node::Handler(i);
    37: Node::Argument(it, _) => it.index(), il.types.argument_list_count(), Node::Argument(id(i), item);
    38: Node::DefaultArgument(it) => it.index(), il.template_parameters.len(), Node::DefaultArgument(id(i));
}

pub(super) fn attribute_argument(il: &Unit, at: usize) -> Node {
    match il.attribute_arguments.as_slice()[at] {
        AttributeArgument::Expr(expr) => Node::Expr(expr),
        AttributeArgument::Type(name) => Node::TypeName(name),
        AttributeArgument::Identifier(_) | AttributeArgument::Token(_) => Node::AttributeWord(at),
    }
}

impl From<Operand> for Node {
    fn from(operand: Operand) -> Self {
        match operand {
            Operand::Expr(expr) => Self::Expr(expr),
            Operand::Type(name) => Self::TypeName(name),
        }
    }
}

/// What every node has.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PorticoNodeInfo {
    pub kind: PorticoNodeKind,
    /// Whether `type` is one: for entities but labels and namespaces, declarators, specifiers, type names, and
    /// expressions but `BRACES`; also for bases, typed handlers, and template parameters and arguments that are or have one.
    pub has_type: bool,
    /// As written, or for an expression as computed. An entity's combines all its declarations.
    pub r#type: PorticoType,
    /// What it declares or refers to; the spelling of a token or of a constant other than a string; an
    /// attribute's name as written, with any `scope::`; the unit's main file. Otherwise "".
    pub name: *const c_char,
    /// Where a message about it would point: its name, its operator or its first token.
    pub pos: PorticoPos,
    /// Its first token and its last.
    pub first: PorticoPos,
    pub last: PorticoPos,
}

impl PorticoUnit {
    pub(super) fn attribute(&self, node: Node) -> Option<Attribute> {
        match node {
            Node::Attribute(at) => Some(self.il().attributes.as_slice()[at]),
            Node::QueriedAttribute(query) => Some(self.il()[query].attribute),
            _ => None,
        }
    }

    pub(super) fn token(&self, node: Node) -> Option<Token> {
        match node {
            Node::Token(at) => Some(self.il().tokens.as_slice()[at]),
            Node::MacroToken(id, at) => self.macros().body(id).nth(at),
            Node::AttributeWord(at) => match self.il().attribute_arguments.as_slice()[at] {
                AttributeArgument::Token(token) => Some(token),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn type_of_node(&self, node: Node) -> Option<TypeId> {
        let il = self.il();
        Some(match node {
            Node::Entity(Entity::Error) => TypeId::ERROR,
            Node::Entity(Entity::Variable(id)) => il[id].ty,
            Node::Entity(Entity::Function(id)) => il[id].ty,
            Node::Entity(Entity::Typedef(id)) => il[id].ty,
            Node::Entity(Entity::Record(id)) => il[id].ty,
            Node::Entity(Entity::Field(id)) => il[id].ty,
            Node::Entity(Entity::Enum(id)) => il[id].ty,
            Node::Entity(Entity::Enumerator(id)) => il[id].ty,
            Node::Decl(id) => il[id].ty,
            Node::Specifiers(id) => il[id].ty,
            Node::TypeName(id) => il[id].ty,
            Node::Expr(id) if !matches!(il[id].kind, ExprKind::Braces(_)) => il[id].ty,
            _ => return cxx::type_of(il, node),
        })
    }

    fn symbol_of(&self, node: Node) -> Option<Symbol> {
        use ExprKind as E;
        let il = self.il();
        match node {
            Node::Entity(entity) => il.name_and_pos(entity).0,
            Node::Label(id) => Some(il[id].name),
            Node::Decl(id) => il[id].name,
            Node::Macro(id) => Some(self.macros().all()[id].name),
            Node::MacroParameter(id, at) => Some(self.macros().parameters(id)[at]),
            Node::AsmOperand(at) => il.asm_operands.as_slice()[at].name,
            Node::AttributeWord(at) => match il.attribute_arguments.as_slice()[at] {
                AttributeArgument::Identifier(name) => Some(name),
                _ => None,
            },
            Node::Designator(at) => match il.designators.as_slice()[at] {
                Designator::Name(name, _) => Some(name),
                Designator::Field(field) => il[field].name,
                _ => None,
            },
            Node::Stmt(id) => match il[id].kind {
                StmtKind::Label { label, .. } | StmtKind::Goto(label) => Some(il[label].name),
                _ => None,
            },
            Node::Expr(id) => match il[id].kind {
                E::Integer { spelling, .. }
                | E::BigInteger { spelling, .. }
                | E::Character { spelling, .. }
                | E::Float { spelling, .. }
                | E::FunctionName { spelling, .. } => Some(spelling),
                E::Variable(id) => il[id].name,
                E::Function(id) => Some(il[id].name),
                E::Enumerator(id) => Some(il[id].name),
                E::LabelAddress(id) => Some(il[id].name),
                E::Member { field, .. } => il[field].name,
                _ => None,
            },
            _ => None,
        }
    }

    fn name_of(&self, node: Node) -> *const c_char {
        let lexicon = &self.il().compilation.lexicon;
        if let Some(token) = self.token(node) {
            self.string(spelling(token, lexicon))
        } else if let Some(Attribute { scope, name, .. }) = self.attribute(node) {
            let parts: Vec<_> = scope.into_iter().chain([name]).map(|part| lexicon.bytes(part)).collect();
            self.string(parts.join(&b"::"[..]))
        } else if let Some(name) = cxx::name_of(self.il(), node) {
            self.string(name)
        } else if node == Node::Unit {
            self.string(&self.parsed.name)
        } else {
            self.symbol_of(node).map_or(c"".as_ptr(), |symbol| self.string(lexicon.bytes(symbol)))
        }
    }

    pub(crate) fn place_of(&self, node: Node) -> (Pos, Span) {
        let il = self.il();
        let whole = |span: Span| (span.first, span);
        let point = |pos| (pos, Span::at(pos));
        let between = |first, last: ExprId| whole(Span::new(first, il[last].last));
        match node {
            Node::Entity(entity) => point(il.name_and_pos(entity).1),
            Node::Label(id) => point(il[id].pos),
            Node::Declaration(id) => whole(il[id].span),
            Node::Decl(id) => (il[id].pos, il[id].span),
            Node::Specifiers(id) => whole(il[id].span),
            Node::TypeName(id) => whole(il[id].span),
            Node::Derivation(at) => whole(il.derivations.as_slice()[at].span),
            Node::Attribute(at) => whole(il.attributes.as_slice()[at].span),
            Node::QueriedAttribute(id) => whole(il[id].attribute.span),
            Node::Stmt(id) => whole(il[id].span),
            Node::Expr(id) => (il[id].pos, Span::new(self.index.start_of(id), il[id].last)),
            Node::AsmOperand(at) => {
                let operand = il.asm_operands.as_slice()[at];
                between(il[operand.constraint].pos, operand.value)
            }
            Node::Association(at) => {
                let association = il.associations.as_slice()[at];
                between(association.pos, association.value)
            }
            Node::Designator(at) => match il.designators.as_slice()[at] {
                Designator::Name(_, pos) => point(pos),
                Designator::Field(_) => point(Pos::NONE),
                Designator::Index(index) => between(self.index.start_of(index), index),
                Designator::Range(first, last) => between(self.index.start_of(first), last),
            },
            Node::InitItem(at) => {
                let InitItem { designators, value } = il.init_items.as_slice()[at];
                let first = designators.range().next().map_or(Node::Expr(value), Node::Designator);
                between(self.place_of(first).1.first, value)
            }
            Node::Element(at) => self.place_of(Node::Expr(il.elements.as_slice()[at].value)),
            Node::Macro(id) => {
                let pos = self.macros().all()[id].pos;
                whole(Span::new(pos, self.macros().body(id).last().map_or(pos, |token| token.pos)))
            }
            Node::Token(_) | Node::MacroToken(..) | Node::AttributeWord(_) => {
                point(self.token(node).map_or(Pos::NONE, |token| token.pos))
            }
            Node::Base(class, at) => point(bases(il, class)[at].pos),
            Node::MemberInit(at) => self.place_of(Node::Expr(il.member_inits.as_slice()[at].value)),
            Node::Handler(at) => {
                let Handler { variable, body, .. } = il.handlers.as_slice()[at];
                whole(Span::new(variable.map_or(il[body].span.first, |id| il[id].pos), il[body].span.last))
            }
            Node::Unit
            | Node::Scope(_)
            | Node::MacroParameter(..)
            | Node::Argument(..)
            | Node::DefaultArgument(_) => point(Pos::NONE),
        }
    }
}

/// The node from which all the rest is reached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_unit_root(
    unit: *const PorticoUnit,
    root: *mut PorticoNode,
) -> PorticoStatus {
    unsafe { ask(unit, root, |unit| Ok(unit.node(Node::Unit))) }
}

/// Describes a node of any kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_info(
    unit: *const PorticoUnit,
    node: PorticoNode,
    info: *mut PorticoNodeInfo,
) -> PorticoStatus {
    let describe = |unit: &PorticoUnit| {
        let node = unit.node_of(node)?;
        let (ty, (pos, span)) = (unit.type_of_node(node), unit.place_of(node));
        Ok(PorticoNodeInfo {
            kind: unit.node_kind(node),
            has_type: ty.is_some(),
            r#type: ty.map_or_else(PorticoType::default, |ty| unit.il_type(ty)),
            name: unit.name_of(node),
            pos: unit.pos(pos),
            first: unit.pos(span.first),
            last: unit.pos(span.last),
        })
    };
    unsafe { ask(unit, info, describe) }
}
