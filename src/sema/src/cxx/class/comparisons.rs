//! Defaulted comparison operators ([class.compare]).

use crate::cxx::expr::Ordering;
use crate::cxx::prelude::*;

impl Sema {
    pub(crate) fn comparison_of(&self, id: FunctionId) -> Option<BinaryOp> {
        let FunctionKind::Operator(Operator::Binary(op)) = self.unit.function_kind(id) else { return None };
        Some(op).filter(|&op| op.is_comparison() || op == BinaryOp::ThreeWay)
    }

    fn compared_class(&self, id: FunctionId) -> Option<RecordId> {
        self.record(self.unit.types.referee(*self.unit.types.parameters(self.signature(id)).last()?))
    }

    /// [class.compare.default]/1.
    pub(crate) fn comparison_fault(&mut self, id: FunctionId, op: BinaryOp) -> Option<&'static str> {
        let (signature, owner) = (self.signature(id), self.unit.owner_of(Entity::Function(id)));
        let class = self.compared_class(id);
        let reference = class
            .map(|class| self.reference_to(self.unit[class].ty.with(Qualifiers::CONST), false, Pos::NONE));
        let takes_own = match *self.unit.types.parameters(signature) {
            [only] => {
                Some(self.bare(only)) == reference
                    && owner == class
                    && signature.form.qualifiers == Qualifiers::CONST
                    && signature.form.ref_qualifier != RefQualifier::Rvalue
            }
            [a, b] => {
                self.same_unqualified(a, b) && (Some(self.bare(a)) == reference || self.record(a).is_some())
            }
            _ => false,
        };
        let (result, around) = (self.canonical(signature.result), self.record_of_scope(self.home_scope()));
        Some(match () {
            () if !self.has(Feature::Cxx20) => "a comparison can be defaulted only since C++20",
            () if !takes_own || around.is_some() && around != class => {
                "a defaulted comparison takes two constant references to its class, or two values of it"
            }
            () if op != BinaryOp::ThreeWay && result != TypeId::BOOL => {
                "this defaulted comparison must return 'bool'"
            }
            () if self.has_placeholder(result) && result != self.auto_type(false) => {
                "the result of a defaulted comparison can be deduced only with plain 'auto'"
            }
            () => return None,
        })
    }

    /// A defaulted `<=>` brings a defaulted `==` with it, unless the class declares one ([class.compare.default]/4).
    pub(super) fn declare_implicit_equality(&mut self, class: RecordId) {
        let [three_way, equal] =
            [BinaryOp::ThreeWay, BinaryOp::Equal].map(|op| self.operator_name(Operator::Binary(op)));
        let named = |name: Symbol| {
            let (scope, friends) = (self.class(class).scope, self.notes(class).friends.iter().copied());
            let members = self.bindings(scope, name).iter().map(|bound| bound.entity);
            members
                .chain(friends.filter(|&friend| self.unit.name_and_pos(friend).0 == Some(name)))
                .collect::<Found>()
        };
        let is_defaulted = |&model: &Entity| {
            self.marks(model) & (Marks::DEFAULTED | Marks::USER_PROVIDED) == Marks::DEFAULTED
        };
        let models: Found = named(three_way).into_iter().filter(is_defaulted).collect();
        if models.is_empty() || !named(equal).is_empty() {
            return;
        }
        for model in models {
            let Some(function) = self.function_of(model).filter(|&it| self.compared_class(it) == Some(class))
            else {
                continue;
            };
            let ty = self.with_signature(self.unit[function].ty, |signature| signature.result = TypeId::BOOL);
            let kind = FunctionKind::Operator(Operator::Binary(BinaryOp::Equal));
            let id = self.implicit_function(self.scope_of(model), equal, kind, ty, self.unit[function].pos);
            let (entity, Properties { marks, access, .. }) =
                (Entity::Function(id), self.unit[function].properties.clone());
            self.unit[id].properties.access = access;
            self.mark(
                entity,
                marks & (Marks::HAS_THIS | Marks::DEFAULTED | Marks::VIRTUAL | Marks::CONSTEXPR),
            );
            self.method_mut(id).constraint = self.method(function).constraint;
            let origin = self.cxx.templates.origins.get(&model).copied();
            self.cxx.templates.origins.extend(origin.map(|origin| (entity, origin)));
            if marks.contains(Marks::HAS_THIS) {
                self.introduce_member(class, entity, false);
            } else {
                let friend = self.introduce_friend(entity);
                self.notes_mut(class).friends.push(friend);
            }
        }
    }

    /// Decides, once, whether one that is defaulted in its class is deleted, what it gives, and what it may throw.
    pub(super) fn check_defaulted_comparison(&mut self, id: FunctionId, op: BinaryOp) {
        let Some(class) =
            self.compared_class(id).filter(|&class| self.unit[class].completion == Completion::Complete)
        else {
            return;
        };
        let Some(infers_exceptions) = self.cxx.functions.unchecked.remove(&id) else { return };
        let may_throw = self.elsewhere(self.class(class).scope, None, |sema| {
            sema.attempt(|sema| {
                sema.open_made_body(id);
                let statements = sema.comparison_statements(class, id, op);
                Some(sema.may_throw(&mut statements.into_iter().map(Code::Stmt).collect()))
            })
        });
        match may_throw {
            None => self.mark(Entity::Function(id), Marks::DELETED),
            Some(false) if infers_exceptions => self.make_noexcept(id),
            Some(_) => {}
        }
        self.mark(Entity::Function(id), Marks::CONSTEXPR);
    }

    pub(super) fn define_defaulted_comparison(&mut self, id: FunctionId, op: BinaryOp) {
        self.check_defaulted_comparison(id, op);
        let (pos, is_deleted) = (self.unit[id].pos, self.unit[id].properties.is(Marks::DELETED));
        let Some(class) = self
            .compared_class(id)
            .filter(|&class| !is_deleted && self.require_complete(self.unit[class].ty, pos))
        else {
            return;
        };
        if self.unit.owner_of(Entity::Function(id)).is_none()
            && !self.notes(class).friends.contains(&Entity::Function(id))
        {
            let fault = "a defaulted comparison must be a member or a friend of its class";
            return self.report(d::INVALID_FUNCTION, pos, &[&Entity::Function(id), &fault]);
        }
        self.elsewhere(self.class(class).scope, None, |sema| {
            sema.open_made_body(id);
            let statements = sema.comparison_statements(class, id, op);
            sema.close_body(&statements, Span::at(pos));
        });
    }

    /// Those of the binary operator whose body is open.
    pub(crate) fn both_operands(&mut self, id: FunctionId, pos: Pos) -> [ExprId; 2] {
        let parameters = self.unit[self.method(id).parameters].to_vec();
        let left = if parameters.len() == 2 {
            self.variable_expr(parameters[0], pos)
        } else {
            let this = self.build(Form::This, &[], Span::at(pos));
            self.dereferenced(this)
        };
        [left, self.variable_expr(parameters[parameters.len() - 1], pos)]
    }

    /// The direct bases and the members of both operands.
    fn compared_parts(
        &mut self,
        class: RecordId,
        operands: [ExprId; 2],
        pos: Pos,
        parts: &mut Vec<[ExprId; 2]>,
    ) {
        let operands =
            operands.map(|it| self.rebound(it, self.type_of(it).with(Qualifiers::CONST), Category::Lvalue));
        for Base { ty, is_virtual, .. } in self.class(class).bases.clone() {
            parts.extend(
                self.record(ty).map(|base| operands.map(|it| self.as_own_base(it, base, is_virtual))),
            );
        }
        for field in self.copied_fields(class) {
            let Field { name, ty, .. } = self.unit[field];
            if self.kind(ty).is_reference()
                || !self.unit.is_complete(ty)
                || self.unit[class].kind == TagKind::Union
            {
                return self.report(d::INCOMPARABLE_MEMBER, pos, &[]);
            }
            let members = operands.map(|it| self.field_of(it, field, pos));
            match self.record(ty).filter(|_| name.is_none()) {
                Some(anonymous) => self.compared_parts(anonymous, members, pos, parts),
                None => parts.push(members),
            }
        }
    }

    fn comparison_statements(&mut self, class: RecordId, id: FunctionId, op: BinaryOp) -> Vec<StmtId> {
        let (pos, mut parts) = (self.unit[id].pos, Vec::new());
        let (span, operands) = (Span::at(pos), self.both_operands(id, pos));
        if !matches!(op, BinaryOp::Equal | BinaryOp::ThreeWay) {
            let value = self.build(Form::Binary(op, List::EMPTY), &operands, span);
            if !self.is_error(value) && !self.unit[value].flags.contains(ExprFlags::REWRITTEN) {
                self.report(d::NOT_REWRITTEN, pos, &[&op.spelling()]);
            }
            return vec![self.return_statement(Some(value), span)];
        }
        self.compared_parts(class, operands, pos, &mut parts);
        let is_deduced = self.has_placeholder(self.signature(id).result);
        if is_deduced {
            let result = self.common_ordering(&parts, span);
            self.unit[id].ty = self.with_signature(self.unit[id].ty, |signature| signature.result = result);
            self.function.iter_mut().for_each(|function| function.result = result);
        }
        let result = self.signature(id).result;
        let mut statements: Vec<_> =
            parts.into_iter().map(|pair| self.return_if_unequal(op, result, pair, span)).collect();
        let equal = if op == BinaryOp::Equal {
            self.integer_node(1, TypeId::BOOL, pos)
        } else {
            let strong = self.ordering_type(Ordering::Strong, pos);
            let equal = self.qualified_value(strong, "equal", pos);
            self.build(Form::Cast { style: CastStyle::Static, ty: result }, &[equal], span)
        };
        statements.push(self.return_statement(Some(equal), span));
        statements
    }

    /// [class.spaceship]/4.
    fn common_ordering(&mut self, parts: &[[ExprId; 2]], span: Span) -> TypeId {
        let mut weakest = Ordering::Strong;
        for &pair in parts {
            let pair = pair.map(|part| self.innermost_loop_element(part));
            let value = self.build(Form::Binary(BinaryOp::ThreeWay, List::EMPTY), &pair, span);
            match self.ordering_of(self.type_of(value)) {
                Some(ordering) => weakest = weakest.min(ordering),
                None if self.is_error(value) => return TypeId::ERROR,
                None => {
                    let kind = d::NOT_AN_ORDERING;
                    return self.fail_type(kind, span.first, &[&self.type_of(value)]);
                }
            }
        }
        self.ordering_type(weakest, span.first)
    }

    /// The synthesised three-way comparison of type `result` ([class.spaceship]/1).
    fn synthesized_three_way(&mut self, result: TypeId, pair: [ExprId; 2], span: Span) -> ExprId {
        let compare =
            |sema: &mut Self| sema.build(Form::Binary(BinaryOp::ThreeWay, List::EMPTY), &pair, span);
        self.cxx.functions.had_no_operator = false;
        let value = match self.attempt(|sema| Some(compare(sema))) {
            Some(value) => value,
            None => match self.ordering_of(result).filter(|_| self.cxx.functions.had_no_operator) {
                Some(ordering) => self.ordering_from_relations(ordering, pair, span),
                None => compare(self),
            },
        };
        self.build(Form::Cast { style: CastStyle::Static, ty: result }, &[value], span)
    }

    /// Compares two parts; arrays, in a loop.
    fn return_if_unequal(&mut self, op: BinaryOp, result: TypeId, pair: [ExprId; 2], span: Span) -> StmtId {
        let pos = span.first;
        self.enter_block();
        let items = if let TypeKind::Array { length: ArrayLength::Fixed(length), .. } =
            self.unit.kind_of(pair[0])
        {
            let [zero, length] =
                [0, length].map(|value| self.integer_node(value.into(), self.size_type(), pos));
            let (variable, index) = self.made_variable("__index", self.size_type(), zero);
            let test = self.build(Form::Binary(BinaryOp::Less, List::EMPTY), &[index, length], span);
            let step = self.build(Form::Step { is_increment: true, is_postfix: false }, &[index], span);
            let elements = pair.map(|array| self.build(Form::Index, &[array, index], span));
            let body = with_stack(|| self.return_if_unequal(op, result, elements, span));
            let repeat =
                StmtKind::For { init: None, condition: Some(test), step: Some(self.discarded(step)), body };
            vec![self.variables_statement(&[variable], pos), self.statement(repeat, span)]
        } else {
            let (mut items, (test, value)) = (
                Vec::new(),
                if op == BinaryOp::Equal {
                    let equal = self.build(Form::Binary(op, List::EMPTY), &pair, span);
                    let equal = self.convert_to_bool(equal);
                    (
                        self.build(Form::Unary(UnaryOp::Not), &[equal], span),
                        self.integer_node(0, TypeId::BOOL, pos),
                    )
                } else {
                    let order = self.synthesized_three_way(result, pair, span);
                    let order = self.made_variable("__order", self.bare(result), order).1;
                    (self.compared_with_literal_zero(BinaryOp::NotEqual, order, false, span), order)
                },
            );
            if let ExprKind::Variable(variable) = self.unit[value].kind {
                items.push(self.variables_statement(&[variable], pos));
            }
            let (condition, then) = (self.convert_to_bool(test), self.return_statement(Some(value), span));
            items.push(self.statement(StmtKind::If { condition, then, otherwise: None }, span));
            items
        };
        let scope = self.leave_block();
        self.block(&items, scope, span)
    }
}
