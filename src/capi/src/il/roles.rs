//! How nodes lead to one another.

use std::ffi::c_char;

use portico_base::{Id, List};
use portico_il::*;
use strum::{FromRepr, IntoStaticStr};

use super::node::attribute_argument;
use super::{Node, PorticoNode};
use crate::boundary::{Outcome, PorticoStatus, enumerator_name};
use crate::unit::{PorticoUnit, ask};

/// What one node is to another; `PorticoNodeKind` says which kinds have which. Roles below 100 lead to
/// children, which form a tree. The others are links.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case", suffix = "\0")]
pub enum PorticoRole {
    /// Every child, whatever its role, in order.
    Child = 0,
    Item = 1,
    Specifiers = 2,
    Declarator = 3,
    Derivation = 4,
    Attribute = 5,
    TypeName = 6,
    Operand = 7,
    Value = 8,
    /// As written: a list is a `BRACES_EXPR`, and nothing is converted.
    Initializer = 9,
    Condition = 10,
    Then = 11,
    Else = 12,
    Init = 13,
    Step = 14,
    Body = 15,
    Callee = 16,
    Designator = 17,
    Message = 18,
    Token = 19,
    AsmLabel = 20,
    Template = 21,
    Output = 22,
    Input = 23,
    Clobber = 24,
    Constraint = 25,
    /// What is declared or named.
    Entity = 100,
    Scope = 101,
    InnerScope = 102,
    /// A scope's declarators, in source order.
    Declared = 103,
    /// Every definition in the order read, predefined ones and those that have ended included.
    Macro = 104,
    /// An entity's last declarator, from which PREVIOUS leads to all the others.
    Latest = 105,
    Previous = 106,
    Definition = 107,
    /// The specifiers that apply to a declarator.
    DeclaredWith = 108,
    /// What the INITIALIZER comes to: a converted value, a string for an array, or an `AGGREGATE_EXPR`.
    Resolved = 109,
    /// Fields or enumerators, as entities.
    Member = 110,
    Owner = 111,
    Argument = 112,
    Label = 113,
    /// A function's block.
    Code = 114,
    /// The function of a `cleanup` attribute.
    Cleanup = 115,
    Chosen = 116,
    /// The entities of a C++ class or namespace, kind by kind: implicit members and member templates too, but
    /// not the specialisations of templates. For the unit, those of the global namespace.
    Owned = 117,
    /// The direct bases.
    Base = 118,
    /// The classes of all virtual bases, in the order of their construction.
    VirtualBase = 119,
    /// The class whose virtual table pointer it shares.
    PrimaryBase = 120,
    /// All that a constructor initialises before its CODE, written or not, in order.
    MemberInitializer = 121,
    /// Virtual functions of bases, at any distance.
    Overridden = 122,
    /// The constructor of a base that an implicit one stands for.
    Inherited = 123,
    CallOperator = 124,
    Deallocator = 125,
    /// The entity as a template has it, with its parameters not yet replaced.
    Pattern = 126,
    /// The template that an entity is the pattern or a specialisation of.
    TemplateOf = 127,
    /// Instances, and explicit and partial specialisations.
    Specialization = 128,
    TemplateParameter = 129,
    TemplateArgument = 130,
    Default = 131,
    /// What lookup found for a name whose meaning waits.
    Candidate = 132,
    /// What a template parameter's type-constraint says of it, and the requires-clause after it; the trailing
    /// requires-clause of a function; or the definition of a concept. They are as written, also for an instance.
    Requires = 133,
    /// The variable that is a coroutine's promise. Other functions, and templates, have none.
    Promise = 154,
    /// The function that allocates a coroutine's frame. The coroutine also has a `DEALLOCATOR`.
    Allocator = 155,
    /// What a coroutine evaluates before its body, and after it.
    InitialSuspend = 156,
    FinalSuspend = 157,
}

/// The name of a `PorticoRole` in lower case; null if there is no such role. The string is static.
#[unsafe(no_mangle)]
pub extern "C" fn portico_role_name(role: u32) -> *const c_char {
    enumerator_name(PorticoRole::from_repr(role as usize))
}

use PorticoRole as R;

impl PorticoRole {
    pub(super) fn is_child(self) -> bool {
        (self as u32) < R::Entity as u32
    }
}

/// Receives a run of related nodes: their role, their number, and a way to any one of them.
pub(super) type Visit<'a> = &'a mut dyn FnMut(PorticoRole, usize, &dyn Fn(usize) -> Node);

pub(super) struct Relatives<'a> {
    pub unit: &'a PorticoUnit,
    pub il: &'a Unit,
    pub visit: Visit<'a>,
}

impl PorticoUnit {
    /// Visits the children of `node` in source order, and its links.
    pub(super) fn for_each_relative(&self, node: Node, visit: Visit) {
        Relatives { unit: self, il: self.il(), visit }.of(node);
    }

    fn for_each_in_role(&self, node: PorticoNode, role: u32, visit: Visit) -> Outcome {
        let node = self.node_of(node)?;
        let wanted = R::from_repr(role as usize).ok_or(PorticoStatus::OutOfRange)?;
        self.for_each_relative(node, &mut |role, count, at| {
            if role == wanted || wanted == R::Child && role.is_child() {
                visit(role, count, at);
            }
        });
        Ok(())
    }
}

impl Relatives<'_> {
    pub fn one(&mut self, role: R, node: impl Into<Option<Node>>) {
        if let Some(node) = node.into() {
            (self.visit)(role, 1, &|_| node);
        }
    }

    pub fn expr(&mut self, role: R, expr: impl Into<Option<ExprId>>) {
        self.one(role, expr.into().map(Node::Expr));
    }

    pub fn stmt(&mut self, role: R, stmt: impl Into<Option<StmtId>>) {
        self.one(role, stmt.into().map(Node::Stmt));
    }

    pub fn entity(&mut self, role: R, entity: impl Into<Option<Entity>>) {
        self.one(role, entity.into().map(Node::Entity));
    }

    pub fn each<T: Copy>(&mut self, role: R, items: &[T], node: impl Fn(T) -> Node) {
        (self.visit)(role, items.len(), &|index| node(items[index]));
    }

    /// For items that are known by their place in a pool.
    pub fn pooled<T>(&mut self, role: R, list: List<T>, node: impl Fn(usize) -> Node) {
        (self.visit)(role, list.len(), &|index| node(list.range().start + index));
    }

    fn attributes(&mut self, attributes: List<Attribute>) {
        self.pooled(R::Attribute, attributes, Node::Attribute);
    }

    fn attribute(&mut self, attribute: Attribute) {
        let il = self.il;
        self.pooled(R::Operand, attribute.arguments, |at| attribute_argument(il, at));
    }

    fn of(&mut self, node: Node) {
        let (il, macros) = (self.il, self.unit.macros());
        match node {
            Node::Unit => {
                self.each(R::Item, &il.top_level, Node::Declaration);
                self.one(R::Scope, Node::Scope(il.file_scope()));
                self.owned(None);
                (self.visit)(R::Macro, macros.all().len(), &|index| Node::Macro(Id::from_index(index)));
            }
            Node::Scope(id) => {
                let (declared, inner) = &self.unit.index.scopes[id.index()];
                self.each(R::Declared, declared, Node::Decl);
                self.each(R::InnerScope, inner, Node::Scope);
                self.one(R::Scope, il[id].parent.map(Node::Scope));
                self.entity(
                    R::Entity,
                    super::cxx::entity_of_scope(il, id).filter(|it| !matches!(it, Entity::Function(_))),
                );
            }
            Node::Entity(entity) => {
                self.of_entity(entity);
                self.of_cxx_entity(entity);
            }
            Node::Label(id) => self.entity(R::Owner, Entity::Function(il[id].function)),
            Node::Declaration(id) => self.of_declaration(il[id].kind),
            Node::Decl(id) => self.of_declarator(id),
            Node::Specifiers(id) => self.of_specifiers(il[id]),
            Node::TypeName(id) => {
                self.one(R::Specifiers, Node::Specifiers(il[id].specifiers));
                self.pooled(R::Derivation, il[id].derivations, Node::Derivation);
            }
            Node::Derivation(at) => {
                let derivation = il.derivations.as_slice()[at];
                match derivation.kind {
                    DerivationKind::Array { size, .. } => self.expr(R::Value, size),
                    DerivationKind::Function { parameters, scope, has_prototype, .. } => {
                        let earlier =
                            |&decl: &DeclId| std::iter::successors(il[decl].previous, |&it| il[it].previous);
                        let mut forward: Vec<_> =
                            il[parameters].iter().filter(|_| has_prototype).flat_map(earlier).collect();
                        forward.sort_unstable();
                        self.each(R::Item, &forward, Node::Decl);
                        self.each(R::Declarator, &il[parameters], Node::Decl);
                        self.one(R::Scope, scope.map(Node::Scope));
                    }
                    _ => {}
                }
                self.attributes(derivation.attributes);
            }
            Node::Attribute(at) => self.attribute(il.attributes.as_slice()[at]),
            Node::QueriedAttribute(id) => self.attribute(il[id].attribute),
            Node::Stmt(id) => self.of_stmt(il[id].kind),
            Node::AsmOperand(at) => {
                let operand = il.asm_operands.as_slice()[at];
                self.expr(R::Constraint, operand.constraint);
                self.expr(R::Value, operand.value);
            }
            Node::Expr(id) => self.of_expr(il[id].kind),
            Node::Association(at) => {
                let association = il.associations.as_slice()[at];
                self.one(R::TypeName, association.type_name.map(Node::TypeName));
                self.expr(R::Value, association.value);
            }
            Node::Designator(at) => match il.designators.as_slice()[at] {
                Designator::Name(..) => {}
                Designator::Field(field) => self.entity(R::Entity, Entity::Field(field)),
                Designator::Index(index) => self.expr(R::Value, index),
                Designator::Range(first, last) => self.each(R::Value, &[first, last], Node::Expr),
            },
            Node::InitItem(at) => {
                let item = il.init_items.as_slice()[at];
                self.pooled(R::Designator, item.designators, Node::Designator);
                self.expr(R::Value, item.value);
            }
            Node::Element(at) => self.expr(R::Value, il.elements.as_slice()[at].value),
            Node::Macro(id) => {
                (self.visit)(R::Operand, macros.parameters(id).len(), &|at| Node::MacroParameter(id, at));
                (self.visit)(R::Token, macros.body(id).len(), &|at| Node::MacroToken(id, at));
            }
            Node::Base(..)
            | Node::MemberInit(_)
            | Node::Handler(_)
            | Node::Argument(..)
            | Node::DefaultArgument(_) => self.of_cxx_part(node),
            Node::AttributeWord(_) | Node::Token(_) | Node::MacroParameter(..) | Node::MacroToken(..) => {}
        }
    }

    fn of_entity(&mut self, entity: Entity) {
        let (il, index) = (self.il, &self.unit.index);
        let definition = index.definitions.get(&entity).copied();
        let latest = match entity {
            Entity::Error => return,
            Entity::Variable(id) => {
                self.expr(R::Resolved, il[id].init);
                self.entity(R::Owner, il[id].owner.map(Entity::Function));
                self.entity(R::Cleanup, il[id].properties.details().cleanup.map(Entity::Function));
                il[id].latest
            }
            Entity::Function(id) => {
                if let Some(body) = il[id].body {
                    self.each(R::Argument, &il[body.parameters], |id| Node::Entity(Entity::Variable(id)));
                    self.each(R::Label, &il[body.labels], Node::Label);
                    self.stmt(R::Code, body.block);
                }
                self.entity(R::Owner, il.enclosing_function(id).map(Entity::Function));
                il[id].latest
            }
            Entity::Typedef(id) => il[id].latest,
            Entity::Record(id) => {
                self.each(R::Member, &il[il[id].fields], |id| Node::Entity(Entity::Field(id)));
                il[id].latest
            }
            Entity::Field(id) => {
                self.entity(R::Owner, Entity::Record(il[id].record));
                self.expr(R::Resolved, il[id].init);
                definition
            }
            Entity::Enum(id) => {
                self.each(R::Member, &il[il[id].enumerators], |id| Node::Entity(Entity::Enumerator(id)));
                il[id].latest
            }
            Entity::Enumerator(id) => {
                self.entity(R::Owner, Entity::Enum(il[id].owner));
                Some(il[id].decl)
            }
            Entity::Namespace(_) | Entity::Template(_) | Entity::TemplateParameter(_) => return,
        };
        self.one(R::Latest, latest.map(Node::Decl));
        self.one(R::Definition, definition.map(Node::Decl));
    }

    fn of_declaration(&mut self, kind: DeclarationKind) {
        match kind {
            DeclarationKind::Simple { specifiers, declarators } => {
                self.one(R::Specifiers, Node::Specifiers(specifiers));
                self.each(R::Declarator, &self.il[declarators], Node::Decl);
            }
            DeclarationKind::StaticAssert { condition, message } => {
                self.expr(R::Condition, condition);
                self.expr(R::Message, message);
            }
            DeclarationKind::Asm(template) => self.expr(R::Template, template),
            DeclarationKind::Pragma(tokens) => self.pooled(R::Token, tokens, Node::Token),
            DeclarationKind::Empty(attributes) => self.attributes(attributes),
            _ => self.of_cxx_declaration(kind),
        }
    }

    fn of_specifiers(&mut self, specifiers: Specifiers) {
        self.attributes(specifiers.attributes);
        self.one(R::Declarator, specifiers.tag.map(Node::Decl));
        let mut ty = specifiers.ty;
        let operand = loop {
            match self.il.types.sugar(ty) {
                Some((Sugar::Adorned(_), beneath)) => ty = beneath,
                Some((Sugar::TypeofExpr { operand, .. }, _)) => break Some(Node::Expr(operand)),
                Some((Sugar::TypeofType { operand, .. } | Sugar::Atomic(operand), _)) => {
                    break Some(Node::TypeName(operand));
                }
                _ => break None,
            }
        };
        self.one(R::Operand, operand);
    }

    fn of_declarator(&mut self, id: DeclId) {
        let (il, decl) = (self.il, self.il[id]);
        if self.unit.index.parameters.contains(&id) {
            self.one(R::Specifiers, decl.specifiers.map(Node::Specifiers));
        }
        self.pooled(R::Derivation, decl.derivations, Node::Derivation);
        self.expr(R::AsmLabel, decl.asm_label);
        self.attributes(decl.attributes);
        match decl.entity {
            Entity::Variable(variable) if decl.value.is_some() => {
                self.expr(R::Initializer, decl.value);
                self.expr(R::Resolved, il[variable].init);
            }
            // In C++: a default, or the construction of a variable that has no initialiser.
            Entity::Variable(variable)
                if decl.is_definition
                    && il[variable].init.is_some()
                    && il[variable].properties.scope.is_some()
                    || il[variable].kind == VariableKind::Parameter =>
            {
                self.expr(R::Initializer, il[variable].init)
            }
            Entity::Field(field) => {
                self.expr(R::Value, decl.value);
                self.expr(R::Initializer, il[field].init);
            }
            Entity::Function(function)
                if let Some(body) = il[function].body.filter(|body| body.decl == id) =>
            {
                self.each(R::Item, &il[body.old_style_declarations], Node::Declaration);
                self.member_initializers(R::Init, function);
                self.stmt(R::Body, body.block);
            }
            Entity::Record(record) if decl.is_definition => {
                self.bases(R::Item, record);
                self.each(R::Item, &il[il[record].members], Node::Declaration);
            }
            Entity::Enum(owner) if decl.is_definition => {
                self.each(R::Item, &il[il[owner].enumerators], |enumerator| Node::Decl(il[enumerator].decl));
            }
            _ => self.expr(R::Value, decl.value),
        }
        self.entity(R::Entity, decl.entity);
        self.one(R::Scope, Node::Scope(decl.scope));
        self.one(R::Previous, decl.previous.map(Node::Decl));
        self.one(R::DeclaredWith, decl.specifiers.map(Node::Specifiers));
    }

    fn of_stmt(&mut self, kind: StmtKind) {
        use StmtKind as S;
        let il = self.il;
        match kind {
            S::Error | S::Empty | S::Break | S::Continue => {}
            S::Expr(value) | S::ComputedGoto(value) => self.expr(R::Value, value),
            S::Return(value) => self.expr(R::Value, value),
            S::Declaration(id) => self.one(R::Item, Node::Declaration(id)),
            S::Block { items, scope } => {
                self.each(R::Item, &il[items], Node::Stmt);
                self.one(R::Scope, scope.map(Node::Scope));
            }
            S::If { condition, then, otherwise } | S::ConstantIf { condition, then, otherwise } => {
                self.expr(R::Condition, condition);
                self.stmt(R::Then, then);
                self.stmt(R::Else, otherwise);
            }
            S::While { condition, body } => {
                self.expr(R::Condition, condition);
                self.stmt(R::Body, body);
            }
            S::DoWhile { body, condition } => {
                self.stmt(R::Body, body);
                self.expr(R::Condition, condition);
            }
            S::For { init, condition, step, body } => {
                self.stmt(R::Init, init);
                self.expr(R::Condition, condition);
                self.expr(R::Step, step);
                self.stmt(R::Body, body);
            }
            S::Switch { value, body, .. } => {
                self.expr(R::Value, value);
                self.stmt(R::Body, body);
            }
            S::Case { case, body } => {
                if let Case::Values { first, last, .. } = il[case] {
                    self.expr(R::Value, first);
                    self.expr(R::Value, last);
                }
                self.stmt(R::Body, body);
            }
            S::Label { label, body } => {
                self.stmt(R::Body, body);
                self.one(R::Label, Node::Label(label));
            }
            S::LocalLabels(labels) => self.each(R::Label, &il[labels], Node::Label),
            S::Goto(label) => self.one(R::Label, Node::Label(label)),
            S::Asm(id) => {
                self.expr(R::Template, il[id].template);
                self.pooled(R::Output, il[id].outputs, Node::AsmOperand);
                self.pooled(R::Input, il[id].inputs, Node::AsmOperand);
                self.each(R::Clobber, &il[il[id].clobbers], Node::Expr);
                self.each(R::Label, &il[il[id].labels], Node::Label);
            }
            S::Attributed { attributes, body } => {
                self.attributes(attributes);
                self.stmt(R::Body, body);
            }
            _ => self.of_cxx_stmt(kind),
        }
    }

    fn of_expr(&mut self, kind: ExprKind) {
        use ExprKind as E;
        let il = self.il;
        match kind {
            E::Error | E::Integer { .. } | E::BigInteger { .. } | E::Character { .. } | E::Float { .. } => {}
            E::FunctionName { .. } | E::NullPtr | E::Zero => {}
            E::String(id) => self.pooled(R::Token, il[id].pieces, Node::Token),
            E::Variable(id) => self.entity(R::Entity, Entity::Variable(id)),
            E::Function(id) => self.entity(R::Entity, Entity::Function(id)),
            E::Enumerator(id) => self.entity(R::Entity, Entity::Enumerator(id)),
            E::LabelAddress(label) => self.one(R::Label, Node::Label(label)),
            E::Imaginary(operand)
            | E::Paren(operand)
            | E::Convert { operand, .. }
            | E::Unary { operand, .. }
            | E::Step { target: operand, .. } => self.expr(R::Operand, operand),
            E::Cast { operand, type_name, .. } => {
                self.one(R::TypeName, Node::TypeName(type_name));
                self.expr(R::Operand, operand);
            }
            E::Binary { left, right, .. }
            | E::Index { left, right }
            | E::Assign { target: left, value: right }
            | E::CompoundAssign { target: left, value: right, .. } => {
                self.each(R::Operand, &[left, right], Node::Expr);
            }
            E::Conditional { condition, then, otherwise } => self.branches(condition, Some(then), otherwise),
            E::OrElse { first, otherwise } => self.branches(first, None, otherwise),
            E::Choose { condition, first, second, chose_first } => {
                self.branches(condition, Some(first), second);
                self.expr(R::Chosen, if chose_first { first } else { second });
            }
            E::Call { callee, arguments } => {
                self.expr(R::Callee, callee);
                self.each(R::Operand, &il[arguments], Node::Expr);
            }
            E::Member { base, field, .. } => {
                self.expr(R::Operand, base);
                self.entity(R::Entity, Entity::Field(field));
            }
            E::Measure { operand, .. } => self.one(R::Operand, Node::from(operand)),
            E::Offsetof { type_name, path } => {
                self.one(R::TypeName, Node::TypeName(type_name));
                self.pooled(R::Designator, path, Node::Designator);
            }
            E::TypesCompatible { left, right, .. } => self.each(R::TypeName, &[left, right], Node::TypeName),
            E::HasAttribute { query, .. } => {
                self.one(R::Operand, Node::from(il[query].operand));
                self.one(R::Attribute, Node::QueriedAttribute(query));
            }
            E::Generic { selection, chosen } => {
                self.one(R::Operand, Node::from(il[selection].control));
                self.pooled(R::Item, il[selection].associations, Node::Association);
                self.expr(R::Chosen, chosen);
            }
            E::Answered { call, meaning } => {
                self.expr(R::Initializer, call);
                self.expr(R::Resolved, meaning);
            }
            E::CompoundLiteral { variable, type_name, braces } => {
                self.one(R::TypeName, Node::TypeName(type_name));
                self.expr(R::Initializer, braces);
                self.expr(R::Resolved, il[variable].init);
                self.entity(R::Entity, Entity::Variable(variable));
            }
            E::Statements(block) => self.stmt(R::Body, block),
            E::VaArg { list: operand, type_name } | E::ConvertVector { operand, type_name } => {
                self.expr(R::Operand, operand);
                self.one(R::TypeName, Node::TypeName(type_name));
            }
            E::Braces(items) => self.pooled(R::Item, items, Node::InitItem),
            E::Aggregate(id) => {
                self.expr(R::Value, il[id].base);
                self.each(R::Operand, &il[il[id].bases], Node::Expr);
                self.pooled(R::Item, il[id].elements, Node::Element);
            }
            _ => self.of_cxx_expr(kind),
        }
    }

    pub fn branches(&mut self, condition: ExprId, then: Option<ExprId>, otherwise: ExprId) {
        self.expr(R::Condition, condition);
        self.expr(R::Then, then);
        self.expr(R::Else, otherwise);
    }
}

/// How many nodes have this `PorticoRole` for `node`: 0 if it has no such part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_count(
    unit: *const PorticoUnit,
    node: PorticoNode,
    role: u32,
    count: *mut usize,
) -> PorticoStatus {
    let total = |unit: &PorticoUnit| {
        let mut total = 0;
        unit.for_each_in_role(node, role, &mut |_, count, _| total += count).map(|()| total)
    };
    unsafe { ask(unit, count, total) }
}

/// The node at `index` among those with this `PorticoRole`, in constant time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn portico_node_get(
    unit: *const PorticoUnit,
    node: PorticoNode,
    role: u32,
    index: usize,
    related: *mut PorticoNode,
) -> PorticoStatus {
    let find = |unit: &PorticoUnit| {
        let (mut rest, mut found) = (Some(index), None);
        unit.for_each_in_role(node, role, &mut |_, count, at| {
            found = found.or(rest.filter(|&rest| rest < count).map(at));
            rest = rest.and_then(|rest| rest.checked_sub(count));
        })?;
        found.map(|found| unit.node(found)).ok_or(PorticoStatus::OutOfRange)
    };
    unsafe { ask(unit, related, find) }
}
