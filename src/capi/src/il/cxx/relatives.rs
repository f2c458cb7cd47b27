//! How the nodes of C++ lead to one another.

use portico_il::*;

use super::links::specialization;
use super::{argument, bases, owner};
use crate::il::roles::Relatives;
use crate::il::{Node, PorticoRole as R};

fn parameter(id: TemplateParameterId) -> Node {
    Node::Entity(Entity::TemplateParameter(id))
}

fn class_of(il: &Unit, ty: TypeId) -> Option<RecordId> {
    if let TypeKind::Record(id) = il.types.kind(ty) { Some(id) } else { None }
}

impl Relatives<'_> {
    pub fn owned(&mut self, owner: Option<Entity>) {
        self.each(R::Owned, self.unit.index.cxx.owned.get(&owner).map_or(&[], |owned| owned), Node::Entity);
    }

    pub fn bases(&mut self, role: R, class: RecordId) {
        (self.visit)(role, bases(self.il, class).len(), &|at| Node::Base(class, at));
    }

    pub fn member_initializers(&mut self, role: R, function: FunctionId) {
        if let Some(method) = &self.il[function].method {
            self.pooled(role, method.initializers, Node::MemberInit);
        }
    }

    fn arguments(&mut self, list: ArgumentsId) {
        (self.visit)(R::TemplateArgument, self.il.types.arguments(list).len(), &|at| {
            Node::Argument(list, at)
        });
    }

    fn function(&mut self, role: R, function: impl Into<Option<FunctionId>>) {
        self.entity(role, function.into().map(Entity::Function));
    }

    fn name(&mut self, name: Name) {
        name.arguments.into_iter().for_each(|list| self.arguments(list));
        if let Qualifier::Scope(scope) = name.qualifier {
            self.one(R::Scope, Node::Scope(scope));
        }
    }

    pub fn of_cxx_entity(&mut self, entity: Entity) {
        let (il, links) = (self.il, &self.unit.index.cxx);
        let has_owner = match entity {
            Entity::Variable(id) => il[id].owner.is_some(),
            _ => matches!(entity, Entity::Field(_) | Entity::Enumerator(_)),
        };
        self.entity(R::Owner, owner(il, entity).filter(|_| !has_owner));
        self.entity(R::TemplateOf, links.templates.get(&entity).map(|&id| Entity::Template(id)));
        specialization(il, entity).into_iter().for_each(|it| self.arguments(it.arguments));
        match entity {
            Entity::Function(id) if let Some(method) = &il[id].method => {
                if il[id].body.is_none() {
                    self.each(R::Argument, &il[method.parameters], |id| Node::Entity(Entity::Variable(id)));
                }
                self.member_initializers(R::MemberInitializer, id);
                self.each(R::Overridden, &method.overrides, |id| Node::Entity(Entity::Function(id)));
                self.function(R::Inherited, method.inherits);
                if let Some(coroutine) = il.coroutine_of(id) {
                    self.entity(R::Promise, Entity::Variable(coroutine.promise));
                    self.function(R::Allocator, coroutine.allocator);
                    self.function(R::Deallocator, coroutine.deallocator);
                    self.expr(R::InitialSuspend, coroutine.initial_suspend);
                    self.expr(R::FinalSuspend, coroutine.final_suspend);
                }
                self.expr(R::Requires, method.constraint);
                self.entity(
                    R::Pattern,
                    il[id].body.map(|body| il[body.decl].entity).filter(|&it| it != entity),
                );
            }
            Entity::Record(id) if let Some(class) = &il[id].class => {
                self.owned(Some(entity));
                self.bases(R::Base, id);
                self.each(R::VirtualBase, &class.virtual_bases, |id| Node::Entity(Entity::Record(id)));
                self.entity(R::PrimaryBase, class.layout.primary_base.map(|(id, _)| Entity::Record(id)));
                self.function(R::CallOperator, class.lambda);
            }
            Entity::Namespace(id) => {
                self.owned(Some(entity));
                self.one(R::Scope, Node::Scope(il[id].scope));
            }
            Entity::Template(id) => {
                self.each(R::TemplateParameter, &il[il[id].parameters], parameter);
                self.entity(R::Pattern, il[id].pattern);
                if let Entity::Variable(pattern) = il[id].pattern
                    && il[pattern].properties.is(Marks::CONCEPT)
                {
                    self.expr(R::Requires, il[pattern].latest.and_then(|decl| il[decl].value));
                }
                self.each(
                    R::Specialization,
                    links.specializations.get(&id).map_or(&[], |all| all),
                    Node::Entity,
                );
            }
            Entity::TemplateParameter(id) => {
                self.one(R::Default, il[id].default.map(|_| Node::DefaultArgument(id)));
                let constraints: Vec<_> = il[id].constraint.into_iter().chain(il[id].clause).collect();
                self.each(R::Requires, &constraints, Node::Expr);
                if let TemplateParameterKind::Template(own) = il[id].kind {
                    self.each(R::TemplateParameter, &il[own], parameter);
                }
            }
            _ => {}
        }
    }

    pub fn of_cxx_declaration(&mut self, kind: DeclarationKind) {
        use DeclarationKind as D;
        let il = self.il;
        match kind {
            D::Namespace { namespace, members } => {
                self.each(R::Item, &il[members], Node::Declaration);
                self.entity(R::Entity, Entity::Namespace(namespace));
            }
            D::Linkage { members, .. } => self.each(R::Item, &il[members], Node::Declaration),
            D::Template { parameters, declaration } => {
                self.each(R::Operand, &il[parameters], parameter);
                self.one(R::Item, Node::Declaration(declaration));
            }
            D::Instantiation { entity, .. } => self.entity(R::Entity, entity),
            D::Using(name) => self.name(name),
            D::UsingEnum(id) => self.entity(R::Entity, Entity::Enum(id)),
            D::UsingNamespace(namespace) | D::NamespaceAlias { namespace, .. } => {
                self.entity(R::Entity, Entity::Namespace(namespace))
            }
            D::Variables(variables) => {
                for &variable in &il[variables] {
                    self.entity(R::Item, Entity::Variable(variable));
                    self.expr(R::Value, il[variable].init);
                }
            }
            _ => {}
        }
    }

    pub fn of_cxx_part(&mut self, node: Node) {
        let il = self.il;
        match node {
            Node::Base(class, at) => {
                self.entity(R::Entity, class_of(il, bases(il, class)[at].ty).map(Entity::Record));
                self.entity(R::Owner, Entity::Record(class));
            }
            Node::MemberInit(at) => {
                let MemberInit { target, value, .. } = il.member_inits.as_slice()[at];
                self.expr(R::Value, value);
                match target {
                    InitTarget::Base(base) | InitTarget::VirtualBase(base) => {
                        self.entity(R::Entity, Entity::Record(base))
                    }
                    InitTarget::Field(way) => {
                        self.each(R::Entity, &il[way], |id| Node::Entity(Entity::Field(id)))
                    }
                    InitTarget::Delegate => {}
                }
            }
            Node::Handler(at) => {
                let Handler { variable, body, .. } = il.handlers.as_slice()[at];
                self.expr(R::Value, variable.and_then(|id| il[id].init));
                self.stmt(R::Body, body);
                self.entity(R::Entity, variable.map(Entity::Variable));
            }
            _ => match argument(il, node) {
                Some(TemplateArgument::Address { entity, .. }) => self.entity(R::Entity, entity),
                Some(TemplateArgument::Template(TemplateName::Template(id))) => {
                    self.entity(R::Entity, Entity::Template(id))
                }
                Some(TemplateArgument::Expr(value)) => self.expr(R::Resolved, value.expr),
                Some(
                    TemplateArgument::Pack(elements)
                    | TemplateArgument::Object { parts: elements, .. }
                    | TemplateArgument::Subobject { way: elements, .. },
                ) => self.arguments(elements),
                _ => {}
            },
        }
    }

    pub fn of_cxx_stmt(&mut self, kind: StmtKind) {
        match kind {
            StmtKind::Headed { init, declared, statement } => {
                self.stmt(R::Init, init);
                self.stmt(R::Condition, declared);
                self.stmt(R::Body, statement);
            }
            StmtKind::CoReturn { operand, call: None, .. } => self.expr(R::Operand, operand),
            StmtKind::CoReturn { effect, call, .. } => {
                self.expr(R::Init, effect);
                self.expr(R::Value, call);
            }
            StmtKind::RangeFor { meaning } => self.stmt(R::Body, meaning),
            StmtKind::RangeForPattern { declared, range, body } => {
                self.stmt(R::Init, declared);
                self.expr(R::Value, range);
                self.stmt(R::Body, body);
            }
            StmtKind::Try { body, handlers, .. } => {
                self.stmt(R::Body, body);
                self.pooled(R::Item, handlers, Node::Handler);
            }
            _ => {}
        }
    }

    fn closure(&mut self, class: RecordId) {
        let il = self.il;
        let call = il[class].class.as_ref().and_then(|class| class.lambda);
        self.stmt(R::Body, call.and_then(|call| il[call].body).map(|body| body.block));
        self.entity(R::Entity, Entity::Record(class));
        self.function(R::CallOperator, call);
    }

    pub fn of_cxx_expr(&mut self, kind: ExprKind) {
        use ExprKind as E;
        let il = self.il;
        match kind {
            E::MemberCall { function, arguments } | E::Construct { constructor: function, arguments } => {
                self.each(R::Operand, &il[arguments], Node::Expr);
                self.function(R::Entity, function);
            }
            E::MemberPointerCall { pointer, arguments } => {
                self.expr(R::Callee, pointer);
                self.each(R::Operand, &il[arguments], Node::Expr);
            }
            E::MemberPointerAccess { object, pointer } => {
                self.each(R::Operand, &[object, pointer], Node::Expr)
            }
            E::MemberAddress(member) => self.entity(R::Entity, member),
            E::InheritedConstruct(constructor) => self.function(R::Entity, constructor),
            E::Materialize { value, extended_by } => {
                self.expr(R::Value, value);
                self.entity(R::Owner, extended_by.map(Entity::Variable));
            }
            E::NamedCast { operand, .. } => self.expr(R::Operand, operand),
            E::Throw(operand) | E::Typeid { operand, .. } => self.expr(R::Operand, operand),
            E::DefaultMemberInit(field) => {
                self.entity(R::Entity, Entity::Field(field));
                self.expr(R::Resolved, il[field].init);
            }
            E::ArrayLoop { each, .. } => self.expr(R::Value, each),
            E::New(id) => {
                self.each(R::Operand, &il[il[id].placement], Node::Expr);
                self.expr(R::Value, il[id].count);
                self.expr(R::Initializer, il[id].init);
                self.expr(R::Step, il[id].filler);
                self.function(R::Entity, il[id].allocator);
                self.function(R::Deallocator, il[id].deallocator);
            }
            E::Delete(id) => {
                self.expr(R::Operand, il[id].pointer);
                self.function(R::Deallocator, il[id].deallocator);
            }
            E::Await(id) => {
                self.expr(R::Operand, il[id].awaiter);
                self.expr(R::Condition, il[id].ready);
                self.expr(R::Else, il[id].suspend);
                self.expr(R::Value, il[id].resume);
            }
            E::Lambda { init } => {
                self.expr(R::Value, init);
                class_of(il, il[init].ty).into_iter().for_each(|class| self.closure(class));
            }
            E::Query { written: id, .. } | E::Pattern(id) | E::Unresolved(id) => self.of_pattern(il[id]),
            _ => {}
        }
    }

    fn of_pattern(&mut self, Pattern { form, operands, checked }: Pattern) {
        let il = self.il;
        match (form, &il[operands]) {
            (Form::Call, [callee, arguments @ ..]) => {
                self.expr(R::Callee, *callee);
                self.each(R::Operand, arguments, Node::Expr);
            }
            (Form::Conditional, &[condition, then, otherwise]) => {
                self.branches(condition, Some(then), otherwise)
            }
            (Form::Conditional, &[first, otherwise]) => self.branches(first, None, otherwise),
            (_, operands) => self.each(R::Operand, operands, Node::Expr),
        }
        match form {
            Form::Name { name, found } => {
                self.name(name);
                self.each(R::Candidate, &il[found], Node::Entity);
            }
            Form::Member { name, .. } => self.name(name),
            Form::Binary(_, found)
            | Form::Assign(_, found)
            | Form::Fold { found, .. }
            | Form::Await { found, .. } => self.each(R::Candidate, &il[found], Node::Entity),
            Form::KnownPack(list) | Form::PackSize(list) | Form::Trait(_, list) => self.arguments(list),
            Form::Lambda(class) => self.closure(class),
            Form::Requires { parameters, .. } => {
                self.each(R::Argument, &il[parameters], |id| Node::Entity(Entity::Variable(id)))
            }
            Form::Requirement(Requirement::Compound { constraint: Some(constraint), .. }) => {
                self.entity(R::Entity, Entity::Template(constraint.concept));
                self.arguments(constraint.arguments);
            }
            Form::Statements(block) => self.stmt(R::Body, block),
            _ => {}
        }
        self.expr(R::Resolved, checked);
    }
}
