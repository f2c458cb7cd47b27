//! The invariants that C++ adds, or has in place of C's.

use portico_il::*;

use super::{Checked, Context, Verifier, require};

impl Verifier<'_> {
    /// Whether the entity is part of a template, itself or through the function that it is local to.
    pub(super) fn is_pattern(&self, entity: Entity) -> bool {
        let owner = if let Entity::Variable(id) = entity { self.unit[id].owner } else { None };
        let is_marked = |entity| self.unit.properties(entity).is_some_and(|it| it.is(Marks::TEMPLATED));
        is_marked(entity) || owner.is_some_and(|owner| is_marked(Entity::Function(owner)))
    }

    /// Automatic variables are checked where they are declared.
    pub(super) fn cxx_variable(&mut self, id: VariableId) -> Checked {
        let variable = &self.unit[id];
        let Some(init) = variable.init.filter(|_| variable.duration != Duration::Automatic) else {
            return Ok(());
        };
        self.pending.push((Code::Expr(init), Context { function: variable.owner, ..Context::default() }));
        self.initializer(variable.ty, init)
    }

    pub(super) fn local_variables(&self, declaration: DeclarationId) -> Checked {
        self.unit.declared_variables(declaration).try_for_each(|id| {
            let Variable { ty, init, pos, .. } = self.unit[id];
            require(self.is_concrete(ty), pos, "a variable outside templates has a type that is known")?;
            init.map_or(Ok(()), |init| self.initializer(ty, init))
        })
    }

    pub(super) fn class(&self, id: RecordId) -> Checked {
        let unit = self.unit;
        let Record { class: Some(class), pos, .. } = &unit[id] else { return Ok(()) };
        for base in &class.bases {
            let is_complete = self.class_of(base.ty).is_some() && unit.is_complete(base.ty);
            require(is_complete, base.pos, "a base is a complete class")?;
        }
        let layout = &class.layout;
        let is_placed = layout.base_offsets.len() == class.bases.len()
            && layout.virtual_base_offsets.len() == class.virtual_bases.len();
        require(is_placed, *pos, "each base has an offset")?;
        let is_own = |&function: &FunctionId| {
            unit[function].properties.is(Marks::VIRTUAL)
                && unit.owner_of(Entity::Function(function)) == Some(id)
        };
        require(class.virtual_functions.iter().all(is_own), *pos, "a class lists its own virtual functions")
    }

    pub(super) fn method(&mut self, id: FunctionId) -> Checked {
        let unit = self.unit;
        let Function { method: Some(method), pos, properties, .. } = &unit[id] else { return Ok(()) };
        require(!properties.is(Marks::DELETED), *pos, "a deleted function has no body")?;
        self.coroutine(id)?;
        let class = unit.owner_of(Entity::Function(id));
        for member in &unit[method.initializers] {
            let ty =
                class.filter(|_| method.kind == FunctionKind::Constructor).and_then(|class| {
                    match member.target {
                        InitTarget::Base(base) => self.is_direct_base(class, base).then_some(unit[base].ty),
                        InitTarget::VirtualBase(base) => {
                            self.is_virtual_base(class, base).then_some(unit[base].ty)
                        }
                        InitTarget::Delegate => Some(unit[class].ty),
                        InitTarget::Field(way) => {
                            unit[way].iter().try_fold(unit[class].ty, |whole, &field| {
                                (self.class_of(whole) == Some(unit[field].record)).then_some(unit[field].ty)
                            })
                        }
                    }
                });
            let Some(ty) = ty else {
                return require(
                    false,
                    unit[member.value].pos,
                    "a constructor initialises the parts of its class",
                );
            };
            self.initializer(ty, member.value)?;
            self.pending
                .push((Code::Expr(member.value), Context { function: Some(id), ..Context::default() }));
        }
        Ok(())
    }

    fn coroutine(&mut self, id: FunctionId) -> Checked {
        let unit = self.unit;
        let Function { body: Some(body), ty, pos, .. } = unit[id] else { return Ok(()) };
        let (Some(it), Some(signature)) = (unit.coroutine_of(id), unit.types.function_signature(ty)) else {
            return Ok(());
        };
        let context = Context { function: Some(id), ..Context::default() };
        self.pending.extend(unit.coroutine_exprs(id).into_iter().map(|part| (Code::Expr(part), context)));
        require(it.copies.len() == body.parameters.len(), pos, "a coroutine copies each parameter")?;
        require(self.class_of(unit[it.promise].ty).is_some(), pos, "a promise is of class type")?;
        let copies = unit[body.parameters].iter().zip(&unit[it.copies]).map(|(&id, &copy)| (id, copy));
        let variables =
            [it.promise].into_iter().chain(it.return_object).filter_map(|id| Some((id, unit[id].init?)));
        copies.chain(variables).try_for_each(|(id, init)| self.initializer(unit[id].ty, init))?;
        [it.result].into_iter().chain(it.on_allocation_failure).try_for_each(|value| {
            if unit.types.kind(signature.result) == TypeKind::Void {
                self.discarded(value)
            } else {
                self.passed(value, signature.result)
            }
        })
    }

    pub(super) fn in_coroutine(&self, context: Context, pos: portico_base::Pos) -> Checked {
        let holds = context.function.is_some_and(|id| self.unit.coroutine_of(id).is_some());
        require(holds, pos, "only a coroutine is suspended")
    }

    fn suspension(&self, id: ExprId, Await { awaiter, ready, suspend, resume, .. }: Await) -> Checked {
        self.glvalue_of(awaiter, self.unit[awaiter].ty)?;
        self.value_that(ready, |kind| kind == TypeKind::Bool)?;
        self.value_that(suspend, |kind| {
            matches!(kind, TypeKind::Void | TypeKind::Bool | TypeKind::Pointer(_))
        })?;
        self.alike(id, resume)
    }

    pub(super) fn handler(&mut self, handler: Handler, context: Context) -> Checked {
        let unit = self.unit;
        let Some(Variable { ty, init, pos, .. }) = handler.variable.map(|id| &unit[id]) else {
            return Ok(());
        };
        let Some(init) = init.filter(|_| handler.ty.is_some()) else {
            return require(false, *pos, "a handler's variable is initialised from what is caught");
        };
        self.pending.push((Code::Expr(init), context));
        self.initializer(*ty, init)
    }

    fn is_concrete(&self, ty: TypeId) -> bool {
        let types = &self.unit.types;
        types.flags(ty).is_empty() && !matches!(types.kind(ty), TypeKind::Error | TypeKind::Dependent(_))
    }

    fn class_of(&self, ty: TypeId) -> Option<RecordId> {
        if let TypeKind::Record(id) = self.unit.types.kind(ty) { Some(id) } else { None }
    }

    fn is_direct_base(&self, derived: RecordId, base: RecordId) -> bool {
        let mut bases = self.unit[derived].class.iter().flat_map(|class| &class.bases);
        bases.any(|it| !it.is_virtual && self.class_of(it.ty) == Some(base))
    }

    fn is_virtual_base(&self, derived: RecordId, base: RecordId) -> bool {
        self.unit[derived].class.as_ref().is_some_and(|class| class.virtual_bases.contains(&base))
    }

    pub(super) fn glvalue_of(&self, expr: ExprId, ty: TypeId) -> Checked {
        let Expr { category, pos, ty: found, .. } = self.unit[expr];
        require(category != Category::Rvalue, pos, "an operand must be a glvalue")?;
        require(self.agree(found, ty), pos, "a glvalue has the type that is due")
    }

    /// An operand that stands for the whole expression.
    fn alike(&self, whole: ExprId, operand: ExprId) -> Checked {
        let (whole, part) = (self.unit[whole], self.unit[operand]);
        let throws = matches!(self.unit[self.unit.without_parens(operand)].kind, ExprKind::Throw(_));
        let is_alike = (whole.category == Category::Rvalue) == (part.category == Category::Rvalue)
            && self.agree(whole.ty, part.ty);
        require(throws || is_alike, part.pos, "an operand has the type and category of its whole")
    }

    /// `None` where the rules are those of C.
    pub(super) fn cxx_expr(&self, id: ExprId, context: Context) -> Option<Checked> {
        use ExprKind::*;
        let unit = self.unit;
        let Expr { kind, ty, pos, category, .. } = unit[id];
        let is_value = category == Category::Rvalue;
        if !self.is_concrete(ty) || unit.types.kind(ty).is_reference() {
            return Some(require(false, pos, "an expression has a type that is known, and no reference"));
        }
        Some(match kind {
            Variable(variable) => {
                let variable = &unit[variable];
                let is_constant = unit.types.qualifiers(variable.ty).contains(Qualifiers::CONST)
                    || unit.types.kind(variable.ty).is_reference();
                let is_in_reach = variable.duration != Duration::Automatic
                    || variable.owner.is_none_or(|owner| Some(owner) == context.function)
                    || is_constant && variable.kind != VariableKind::Parameter;
                require(is_in_reach, pos, "an automatic variable is used in its own function")
                    .and(self.glvalue_of(id, unit.types.referee(variable.ty)))
            }
            Member { base, field, is_arrow } if is_arrow || unit[base].category != Category::Rvalue => {
                let class = if is_arrow { unit.types.pointee(unit[base].ty) } else { Some(unit[base].ty) };
                let is_own = class.and_then(|class| self.class_of(class)) == Some(unit[field].record);
                require(is_own, pos, "a member belongs to its base")
                    .and(self.glvalue_of(id, unit.types.referee(unit[field].ty)))
            }
            Step { target, is_postfix: false, .. } => self.lvalue(target).and(self.alike(id, target)),
            Assign { target, value } => {
                self.lvalue(target).and(self.value_of(value, unit[target].ty)).and(self.alike(id, target))
            }
            CompoundAssign { op, target, value, computation } => self
                .lvalue(target)
                .and(self.alike(id, target))
                .and(self.compound_operand(op, value, computation)),
            Conditional { condition, then, otherwise } => self
                .value_that(condition, |kind| kind.is_scalar() || kind.is_vector())
                .and(self.alike(id, then))
                .and(self.alike(id, otherwise)),
            OrElse { otherwise: last, .. }
            | Binary { op: BinaryOp::Comma, right: last, .. }
            | NamedCast { operand: last, .. }
            | Lambda { init: last } => self.alike(id, last),
            Convert { conversion, operand } | Cast { conversion, operand, .. } => require(
                self.cxx_converts(id, conversion, operand)?,
                pos,
                "a conversion suits its operand and result",
            ),
            This => self.value_that(id, TypeKind::is_pointer),
            MemberCall { function, arguments } => {
                let class = unit
                    .owner_of(Entity::Function(function))
                    .filter(|_| unit[function].properties.is(Marks::HAS_THIS));
                self.method_call(id, class.map(|class| unit[class].ty), unit[function].ty, &unit[arguments])
            }
            MemberPointerCall { pointer, arguments } => match unit.kind_of(pointer) {
                TypeKind::MemberPointer { class, member } => {
                    self.value(pointer).and(self.method_call(id, Some(class), member, &unit[arguments]))
                }
                _ => require(false, pos, "a pointer to member is called"),
            },
            MemberPointerAccess { object, pointer } => match unit.kind_of(pointer) {
                TypeKind::MemberPointer { class, member } => {
                    self.value(pointer).and(self.glvalue_of(object, class)).and(self.glvalue_of(id, member))
                }
                _ => require(false, pos, "a pointer to member is applied"),
            },
            MemberAddress(entity) => {
                self.value_that(id, |kind| matches!(kind, TypeKind::MemberPointer { .. })).and(require(
                    matches!(entity, Entity::Field(_) | Entity::Function(_)),
                    pos,
                    "a member is pointed to",
                ))
            }
            Construct { constructor, arguments } => self.construction(id, constructor).and_then(|()| {
                let signature = unit.types.function_signature(unit[constructor].ty);
                signature.map_or(Ok(()), |signature| self.arguments(id, signature, &unit[arguments]))
            }),
            InheritedConstruct(constructor) => self.construction(id, constructor),
            Materialize { value, .. } => self.glvalue_of(id, ty).and(self.initializer(ty, value)),
            DefaultMemberInit(field) => match unit[field].init {
                Some(init) => self.initializer(unit[field].ty, init),
                None => require(false, pos, "a default member initialiser that is used is known"),
            },
            ArrayLoop { each, .. } => {
                unit.types.element(ty).map_or(Ok(()), |element| self.initializer(element, each))
            }
            LoopIndex(_) | Query { .. } => self.value_that(id, TypeKind::is_integer),
            New(new) => self.value_that(id, TypeKind::is_pointer).and(self.new_object(unit[new])),
            Delete(delete) => self.value_that(unit[delete].pointer, TypeKind::is_pointer),
            Throw(operand) => operand.map_or(Ok(()), |operand| self.value(operand)),
            Caught | Awaiter => self.lvalue(id),
            Await(parts) => self.in_coroutine(context, pos).and(self.suspension(id, unit[parts])),
            Typeid { operand, .. } => self
                .lvalue(id)
                .and(operand.map_or(Ok(()), |operand| self.glvalue_of(operand, unit[operand].ty))),
            Aggregate(aggregate) if is_value => {
                self.bases(id, &unit[unit[aggregate].bases]).and(self.aggregate(id, unit[aggregate]))
            }
            _ => return None,
        })
    }

    fn bases(&self, id: ExprId, initializers: &[ExprId]) -> Checked {
        let unit = self.unit;
        let class = self.class_of(unit[id].ty).and_then(|class| unit[class].class.as_ref());
        let bases = class.map_or(&[][..], |class| &class.bases);
        require(initializers.len() <= bases.len(), unit[id].pos, "an aggregate initialises its own bases")?;
        bases.iter().zip(initializers).try_for_each(|(base, &init)| self.initializer(base.ty, init))
    }

    fn method_call(
        &self,
        id: ExprId,
        class: Option<TypeId>,
        function: TypeId,
        arguments: &[ExprId],
    ) -> Checked {
        let (Some(class), Some(signature), [object, arguments @ ..]) =
            (class, self.unit.types.function_signature(function), arguments)
        else {
            return require(false, self.unit[id].pos, "a member function is called on an object");
        };
        self.glvalue_of(*object, class)?;
        self.passed(id, signature.result).and(self.arguments(id, signature, arguments))
    }

    fn construction(&self, id: ExprId, constructor: FunctionId) -> Checked {
        let unit = self.unit;
        let is_own = unit.function_kind(constructor) == FunctionKind::Constructor
            && unit.owner_of(Entity::Function(constructor))
                == self.class_of(unit.types.innermost_element(unit[id].ty));
        self.value(id).and(require(is_own, unit[id].pos, "an object is made by a constructor of its class"))
    }

    fn new_object(&self, new: New) -> Checked {
        let Some(count) = new.count else {
            return new.init.map_or(Ok(()), |init| self.initializer(new.ty, init));
        };
        self.value_that(count, TypeKind::is_integer)?;
        new.filler.map_or(Ok(()), |filler| self.initializer(new.ty, filler))
    }

    fn cxx_converts(&self, id: ExprId, conversion: Conversion, operand: ExprId) -> Option<bool> {
        let unit = self.unit;
        let (from, to) = (unit.kind_of(operand), unit.kind_of(id));
        let (from_value, to_value) =
            (unit[operand].category == Category::Rvalue, unit[id].category == Category::Rvalue);
        let objects = match (from, to) {
            _ if !from_value && !to_value => Some((unit[operand].ty, unit[id].ty)),
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) if from_value && to_value => Some((from, to)),
            _ => None,
        };
        let members = match (from, to) {
            (TypeKind::MemberPointer { class: from, .. }, TypeKind::MemberPointer { class: to, .. })
                if from_value =>
            {
                Some((from, to))
            }
            _ => None,
        };
        let classes = |pair: Option<(TypeId, TypeId)>| {
            pair.and_then(|(from, to)| self.class_of(from).zip(self.class_of(to)))
        };
        Some(match conversion {
            Conversion::Load => !from_value && to_value && self.agree(unit[operand].ty, unit[id].ty),
            Conversion::ToVoid => to == TypeKind::Void,
            Conversion::Null => from_value && to.is_scalar() && !to.is_arithmetic(),
            Conversion::PointerToInteger if from == TypeKind::NullPtr => to.is_integer(),
            Conversion::ToBase => classes(objects).is_some_and(|(from, to)| self.is_direct_base(from, to)),
            Conversion::ToVirtualBase => {
                classes(objects).is_some_and(|(from, to)| self.is_virtual_base(from, to))
            }
            Conversion::ToDerived => classes(objects).is_some_and(|(from, to)| self.is_direct_base(to, from)),
            Conversion::Dynamic => objects.is_some_and(|(from, _)| self.class_of(from).is_some()),
            Conversion::MemberToDerived => {
                classes(members).is_some_and(|(from, to)| self.is_direct_base(to, from))
            }
            Conversion::MemberToBase => {
                classes(members).is_some_and(|(from, to)| self.is_direct_base(from, to))
            }
            Conversion::MemberReinterpret => members.is_some(),
            Conversion::Rebind => !from_value && !to_value,
            Conversion::BitCast => {
                let size = |expr: ExprId| portico_layout::size_of(unit, unit[expr].ty);
                !from_value && to_value && size(id).is_some() && size(id) == size(operand)
            }
            _ => return None,
        })
    }
}
