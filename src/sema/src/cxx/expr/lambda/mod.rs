//! Lambdas and their captures ([expr.prim.lambda]).

mod instance;

use crate::cxx::TemplateHead;
use crate::cxx::prelude::*;
use crate::cxx::template::Mention;
use crate::stmt::OpenFunction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub enum CaptureDefault {
    None,
    Copy,
    Reference,
}

#[derive(Clone, Copy, Debug, Encoded)]
pub struct Capture {
    /// `None` for `this`; by copy, that is `*this`.
    pub name: Option<Symbol>,
    pub pos: Pos,
    pub is_reference: bool,
    pub is_expansion: bool,
    pub init: Option<Written>,
}

#[derive(Clone, Copy, Encoded)]
struct Captured {
    /// `None` for `this`.
    variable: Option<VariableId>,
    field: FieldId,
    init: ExprId,
}

#[derive(Encoded)]
pub(crate) struct Closure {
    default: CaptureDefault,
    /// Each with its variable; an init-capture has one of its own.
    written: Vec<(Capture, Option<VariableId>)>,
    captured: Vec<Captured>,
    /// The locals that a pattern's body names, and `None` if it uses `this`.
    named: Vec<Option<VariableId>>,
    packs: SmallVec<[Mention; 4]>,
    enclosing: Option<FunctionId>,
    pub this: Option<TypeId>,
    call: Entity,
    /// The instances of a generic call operator, each with the conversion that leads to it.
    conversions: Vec<(FunctionId, FunctionId)>,
    /// Where sema stood before the body.
    #[stored(skip)]
    outside: Option<(crate::cxx::Place, Option<OpenFunction>, u32)>,
}

impl Sema {
    fn closure(&self, id: RecordId) -> Option<&Closure> {
        self.notes(id).closure.as_deref()
    }

    fn closure_mut(&mut self, id: RecordId) -> Option<&mut Closure> {
        self.notes_mut(id).closure.as_deref_mut()
    }

    /// The closure type whose call operator `function` is.
    pub(crate) fn closure_of(&self, function: FunctionId) -> Option<RecordId> {
        self.unit.owner_of(Entity::Function(function)).filter(|&class| {
            self.closure(class).is_some()
                && self.unit.function_kind(function) == FunctionKind::Operator(Operator::Call)
        })
    }

    /// A closure type that cannot be made from nothing, nor assigned ([expr.prim.lambda.closure]/13).
    pub(crate) fn is_bound_closure(&self, id: RecordId) -> bool {
        self.closure(id).is_some_and(|closure| {
            !self.has(Feature::Cxx20)
                || closure.default != CaptureDefault::None
                || !closure.written.is_empty()
        })
    }

    pub(crate) fn packs_of_lambda(&self, id: RecordId) -> &[Mention] {
        self.closure(id).map_or(&[], |closure| &closure.packs)
    }

    /// Notes packs that a statement leaves for an expansion around its lambda; false if there is no lambda.
    pub(crate) fn leave_packs_to_lambda(&mut self, packs: SmallVec<[Mention; 4]>) -> bool {
        let closure = self.function.as_ref().and_then(|function| self.closure_of(function.id));
        closure.and_then(|id| self.closure_mut(id)).map(|closure| closure.packs.extend(packs)).is_some()
    }

    /// The type of the variable that a closure's member holds, for `decltype`.
    pub(crate) fn captured_type(&self, field: FieldId) -> Option<TypeId> {
        let captured = self
            .closure(self.unit[field].record)?
            .captured
            .iter()
            .find(|captured| captured.field == field)?;
        Some(self.unit[captured.variable?].ty)
    }

    fn new_closure(
        &mut self,
        default: CaptureDefault,
        written: Vec<(Capture, Option<VariableId>)>,
        pos: Pos,
    ) -> RecordId {
        let home = self.scopes_from(self.scope()).find(|&scope| {
            !matches!(self.unit[scope].kind, ScopeKind::TemplateParameters | ScopeKind::Parameters)
        });
        let id = self.new_record(TagKind::Struct, None, pos);
        self.adopt(Entity::Record(id), home.unwrap_or(self.scope()));
        if self.is_templated() {
            self.unit[id].ty = self.unit.types.dependent(Dependent::Nested(Entity::Record(id)));
        }
        let enclosing = self.function.as_ref().map(|function| function.id);
        self.unit[id].properties.details_mut().context =
            self.cxx.place.initialized.filter(|_| enclosing.is_none());
        // In a class that is complete, its number depends on what else the unit has instantiated.
        let class = home.and_then(|home| self.record_of_scope(home));
        if self.cxx.place.initialized.is_none()
            && enclosing.is_none()
            && class.is_some_and(|class| self.unit[class].completion == Completion::Complete)
            && self.cxx.place.env.is_some()
        {
            self.mark(Entity::Record(id), Marks::UNIT_LOCAL);
        }
        self.unit[id].completion = Completion::BeingDefined;
        let closure = Closure {
            default,
            written: written.clone(),
            captured: Vec::new(),
            named: Vec::new(),
            packs: SmallVec::new(),
            enclosing,
            this: self.cxx.place.this,
            call: Entity::Error,
            conversions: Vec::new(),
            outside: None,
        };
        self.notes_mut(id).closure = Some(Box::new(closure));
        for (capture, variable) in written {
            match (capture.init, variable) {
                (Some(init), Some(variable)) => self.capture_initialized(id, variable, init),
                _ if self.is_templated() => self.note_in_patterns(variable, capture.pos),
                _ => _ = self.capture(id, variable, capture.is_reference, capture.pos),
            }
        }
        id
    }

    /// Declares the variable of an init-capture.
    fn capture_variable(&mut self, capture: &Capture) -> VariableId {
        let auto = self.auto_type(false);
        let ty = if capture.is_reference { self.reference_to(auto, false, capture.pos) } else { auto };
        let id =
            self.new_variable(capture.name, capture.pos, ty, VariableKind::Ordinary, Duration::Automatic);
        self.adopt(Entity::Variable(id), self.scope());
        id
    }

    fn capture_initialized(&mut self, closure: RecordId, variable: VariableId, init: Written) {
        if self.is_templated() {
            self.unit[variable].ty = TypeId::UNKNOWN;
            return;
        }
        let ty = self.deduce_placeholder(self.unit[variable].ty, init);
        self.unit[variable].ty = ty;
        let value = self.initialize(ty, init.expr, init.is_direct);
        self.add_capture(closure, Some(variable), ty, value);
    }

    fn add_capture(
        &mut self,
        record: RecordId,
        variable: Option<VariableId>,
        ty: TypeId,
        init: ExprId,
    ) -> FieldId {
        let (index, pos) = (self.notes(record).fields.len() as u32, self.pos_of(init));
        let name = Some(
            variable.and_then(|variable| self.unit[variable].name).unwrap_or_else(|| self.intern("this")),
        );
        self.try_complete(ty, pos);
        let field = self.unit.fields.push(Field {
            name,
            pos,
            ty,
            record,
            index,
            bit_width: None,
            init: None,
            offset: 0,
            bit_offset: 0,
            properties: Properties::default(),
        });
        self.unit[field].properties.scope = Some(self.class(record).scope);
        self.notes_mut(record).fields.push(field);
        if let Some(closure) = self.closure_mut(record) {
            closure.captured.push(Captured { variable, field, init });
        }
        field
    }

    fn capture(
        &mut self,
        id: RecordId,
        variable: Option<VariableId>,
        is_reference: bool,
        pos: Pos,
    ) -> Option<FieldId> {
        let enclosing = self.closure(id)?.enclosing;
        let depth = std::mem::take(&mut self.unevaluated_depth);
        let was_capturing = std::mem::replace(&mut self.cxx.place.is_capturing, true);
        let outer = match variable {
            Some(variable) => self.captured_in(enclosing, variable, pos),
            None => self.this_in(enclosing, pos),
        };
        let (ty, init) = match (variable, is_reference) {
            (None, true) => (self.type_of(outer), outer),
            (Some(_), true) => (self.reference_to(self.type_of(outer), false, pos), outer),
            (_, false) => {
                let source = if variable.is_none() { self.dereferenced(outer) } else { outer };
                let ty = variable
                    .map_or(self.type_of(source), |variable| self.unit.types.referee(self.unit[variable].ty));
                if self.kind(ty).is_function() {
                    (self.reference_to(ty, false, pos), source)
                } else {
                    (ty, self.copy_elements(ty, source, true))
                }
            }
        };
        (self.unevaluated_depth, self.cxx.place.is_capturing) = (depth, was_capturing);
        Some(self.add_capture(id, variable, ty, init))
    }

    /// The member that holds a variable or `this`, capturing it now if that is allowed.
    fn capture_field(
        &mut self,
        function: FunctionId,
        variable: Option<VariableId>,
        pos: Pos,
    ) -> Option<ExprId> {
        let id = self.closure_of(function)?;
        let closure = self.closure(id)?;
        let field = match closure.captured.iter().find(|captured| captured.variable == variable) {
            Some(captured) => captured.field,
            None if closure.default == CaptureDefault::None
                || self.unit[id].completion == Completion::Complete =>
            {
                return None;
            }
            None => {
                let is_by_copy = closure.default == CaptureDefault::Copy;
                if is_by_copy && variable.is_none() && self.has(Feature::Cxx20) {
                    self.report(d::IMPLICIT_THIS_CAPTURE, pos, &[]);
                }
                self.capture(id, variable, variable.is_none() || !is_by_copy, pos)?
            }
        };
        let pointer =
            self.unit.types.pointer(self.unit[id].ty.with(self.signature(function).form.qualifiers));
        let this = self.rvalue(ExprKind::This, pointer, pos, pos);
        self.unit[this].flags |= ExprFlags::IMPLICIT;
        let object = self.dereferenced(this);
        Some(self.field_of(object, field, pos))
    }

    fn is_held_by(&self, function: FunctionId, variable: VariableId) -> bool {
        self.closure_of(function).and_then(|id| self.closure(id)).is_some_and(|closure| {
            closure.captured.iter().any(|captured| captured.variable == Some(variable))
        })
    }

    /// A constant's value is used without capturing it ([basic.def.odr]/3).
    pub(crate) fn is_usable_uncaptured(&mut self, id: VariableId) -> bool {
        let Variable { ty, flags, init, kind, .. } = self.unit[id];
        let is_constant = flags.contains(VariableFlags::CONSTEXPR)
            || self.qualifiers(ty) == Qualifiers::CONST && self.kind(ty).is_integer();
        is_constant
            && kind != VariableKind::Parameter
            && init.is_some()
            && self.constant_initializer(id).is_ok()
    }

    /// How `function` names an automatic variable, its own or an enclosing function's.
    pub(super) fn local_in(&mut self, function: Option<FunctionId>, id: VariableId, pos: Pos) -> ExprId {
        let is_foreign = self.unit[id].owner != function
            && !function.is_some_and(|function| self.is_held_by(function, id));
        let is_scalar_of_other = self.unit[id].owner != function && self.kind(self.unit[id].ty).is_scalar();
        if is_foreign && self.unevaluated_depth > 0
            || (is_foreign || is_scalar_of_other) && self.is_usable_uncaptured(id)
        {
            return self.lvalue(ExprKind::Variable(id), self.unit.types.referee(self.unit[id].ty), pos, pos);
        }
        self.captured_in(function, id, pos)
    }

    /// A constant is captured after all once its address is wanted, if it can be.
    pub(crate) fn with_identity(&mut self, expr: ExprId) -> ExprId {
        let (ExprKind::Variable(id), Some(function)) = (
            self.unit[self.unit.without_parens(expr)].kind,
            self.function.as_ref().map(|function| function.id),
        ) else {
            return expr;
        };
        let is_foreign =
            self.unit[id].duration == Duration::Automatic && self.unit[id].owner != Some(function);
        if !is_foreign || self.cxx.place.is_capturing || self.unevaluated_depth > 0 || self.is_templated() {
            return expr;
        }
        self.attempt(|sema| sema.capture_field(function, Some(id), sema.pos_of(expr))).unwrap_or(expr)
    }

    fn captured_in(&mut self, function: Option<FunctionId>, id: VariableId, pos: Pos) -> ExprId {
        let Some(function) = function
            .filter(|&function| self.unit[id].owner != Some(function) || self.is_held_by(function, id))
        else {
            return self.lvalue(ExprKind::Variable(id), self.unit.types.referee(self.unit[id].ty), pos, pos);
        };
        self.capture_field(function, Some(id), pos)
            .unwrap_or_else(|| self.fail(d::NOT_CAPTURED, pos, &[&Entity::Variable(id)]))
    }

    pub(super) fn this_expr(&mut self, pos: Pos) -> ExprId {
        self.this_in(
            self.function.as_ref().map(|function| function.id).filter(|_| self.unevaluated_depth == 0),
            pos,
        )
    }

    fn this_in(&mut self, function: Option<FunctionId>, pos: Pos) -> ExprId {
        let Some(ty) = self.cxx.place.this else { return self.fail(d::THIS_OUTSIDE_MEMBER, pos, &[]) };
        let Some(function) = function.filter(|&function| self.closure_of(function).is_some()) else {
            let pointer = self.unit.types.pointer(ty);
            return self.rvalue(ExprKind::This, pointer, pos, pos);
        };
        match self.capture_field(function, None, pos) {
            Some(member) if self.unit.kind_of(member).is_pointer() => self.value(member),
            Some(copy) => self.address_of(copy, pos),
            None => self.fail(d::NOT_CAPTURED, pos, &[&"'this'"]),
        }
    }

    pub(super) fn note_local_in_pattern(&mut self, id: VariableId, pos: Pos) {
        self.note_in_patterns(Some(id), pos);
    }

    pub(super) fn note_this_in_pattern(&mut self, pos: Pos) {
        self.note_in_patterns(None, pos);
    }

    /// A generic lambda captures all that its body names, since its instances come too late to.
    fn note_in_patterns(&mut self, variable: Option<VariableId>, pos: Pos) {
        let mut function = self.function.as_ref().map(|function| function.id);
        while let Some(id) = function
            .filter(|&function| variable.is_none_or(|variable| self.unit[variable].owner != Some(function)))
            .and_then(|function| self.closure_of(function))
        {
            if !self.unit[id].properties.is(Marks::TEMPLATED) {
                return self.capture_if_possible(id, variable, pos);
            }
            let Some(closure) = self.closure_mut(id) else { return };
            if !closure.named.contains(&variable) {
                closure.named.push(variable);
            }
            function = closure.enclosing;
        }
    }

    fn capture_if_possible(&mut self, id: RecordId, variable: Option<VariableId>, pos: Pos) {
        let Some(closure) = self.closure(id).filter(|closure| {
            closure.default != CaptureDefault::None
                && closure.captured.iter().all(|captured| captured.variable != variable)
        }) else {
            return;
        };
        let is_reference = variable.is_none() || closure.default == CaptureDefault::Reference;
        if variable.map_or(closure.this.is_some(), |variable| !self.is_usable_uncaptured(variable)) {
            self.elsewhere(self.scope_of(Entity::Record(id)), None, |sema| {
                sema.cxx.place.this = sema.closure(id).and_then(|closure| closure.this);
                sema.attempt(|sema| sema.capture(id, variable, is_reference, pos));
            });
        }
    }

    /// Enters the closure type, in which the lambda's declarator is read.
    pub fn begin_lambda(&mut self, default: CaptureDefault, captures: &[Capture], pos: Pos) -> RecordId {
        if self.unevaluated_depth > 0 && !self.has(Feature::Cxx20) {
            self.report(d::UNEVALUATED_LAMBDA, pos, &[]);
        }
        let mut written = Vec::new();
        for capture in captures {
            let variable = match (capture.name, capture.init) {
                (None, _) => None,
                (Some(_), Some(_)) => Some(self.capture_variable(capture)),
                (Some(name), None) => match self.lookup(name, Want::Any, capture.pos)[..] {
                    [Entity::Variable(id)] if self.unit[id].duration == Duration::Automatic => Some(id),
                    _ => {
                        self.report(d::CANNOT_CAPTURE, capture.pos, &[&name]);
                        continue;
                    }
                },
            };
            if let (Some(init), Some(id), true) = (capture.init, variable, capture.is_expansion)
                && self.expr_flags(init.expr).contains(TypeFlags::PACK)
            {
                self.mark(Entity::Variable(id), Marks::PACK);
            }
            if capture.is_expansion
                && !variable.is_some_and(|id| self.is_marked(Entity::Variable(id), Marks::PACK))
            {
                self.report(d::NOTHING_TO_EXPAND, capture.pos, &[]);
            }
            if captures
                .iter()
                .find(|other| other.name == capture.name)
                .is_some_and(|first| first.pos != capture.pos)
            {
                self.report(d::CAPTURED_TWICE, capture.pos, &[]);
                continue;
            }
            written.push((*capture, variable));
        }
        let id = self.new_closure(default, written.clone(), pos);
        let scope = self.class(id).scope;
        self.set_scope(scope);
        for (capture, variable) in written {
            if let (Some(name), Some(variable), Some(_)) = (capture.name, variable, capture.init) {
                self.bind_new(scope, name, Entity::Variable(variable), capture.pos);
            }
        }

        id
    }

    /// Declares the call operator from the `Function` and `FunctionTail` in `derivations`, and opens its body.
    pub fn begin_lambda_body(
        &mut self,
        id: RecordId,
        derivations: List<Derivation>,
        is_mutable: bool,
        head: Option<TemplateHead>,
        clause: Option<ExprId>,
    ) {
        let (scope, pos) = (self.class(id).scope, self.unit[id].pos);

        let (function, decl) = self.lambda_operator(derivations, is_mutable, pos);
        let call =
            head.map_or(Entity::Function(function), |head| self.generic_operator(function, &head, scope));
        if let Some(clause) = clause.filter(|_| head.is_none() && !self.is_templated()) {
            self.report(d::CONSTRAINT_WITHOUT_TEMPLATE, self.pos_of(clause), &[]);
        }
        self.constrain_function(function, clause);
        self.enter_call_operator(id, call);
        let outside = (self.cxx.place, self.function.take(), std::mem::take(&mut self.unevaluated_depth));
        if let Some(closure) = self.closure_mut(id) {
            closure.outside = Some(outside);
        }
        self.begin_cxx_body(decl);
    }

    fn generic_operator(&mut self, function: FunctionId, head: &TemplateHead, scope: ScopeId) -> Entity {
        let parameters = self.unit[self.method(function).parameters].to_vec();
        for parameter in parameters {
            self.mark(Entity::Variable(parameter), Marks::TEMPLATED);
        }
        Entity::Template(self.new_template(
            self.cxx.known.call,
            self.unit[function].pos,
            head,
            Entity::Function(function),
            scope,
        ))
    }

    fn enter_call_operator(&mut self, id: RecordId, call: Entity) {
        self.bind(self.class(id).scope, self.cxx.known.call, call);
        self.class_mut(id).lambda = self.function_of(call);
        if let Some(closure) = self.closure_mut(id) {
            closure.call = call;
        }
        // GCC 12 counts all the lambdas of a scope together, whatever their parameters.
        self.discriminate(Entity::Record(id), Symbol::EMPTY, TypeId::OVERLOADS);
    }

    /// After [`Sema::close_body`].
    pub fn finish_lambda(&mut self, id: RecordId, span: Span) -> ExprId {
        if let Some((place, function, unevaluated)) =
            self.closure_mut(id).and_then(|closure| closure.outside.take())
        {
            (self.cxx.place, self.function, self.unevaluated_depth) = (place, function, unevaluated);
        }
        self.set_scope(self.unit[self.class(id).scope].parent.unwrap_or(self.scope()));
        if self.is_templated() {
            self.note_packs_of_head(id);
            self.complete_class(id);
            return self.build(Form::Lambda(id), &[], span);
        }
        self.closure_object(id, span)
    }

    /// A lambda's captures and declarator may also name packs for an expansion around it.
    fn note_packs_of_head(&mut self, id: RecordId) {
        let Some(closure) = self.closure(id) else { return };
        let packs = self.packs_in(|packs| {
            self.function_of(closure.call).into_iter().for_each(|call| packs.ty(self.unit[call].ty));
            closure
                .written
                .iter()
                .filter_map(|(capture, _)| capture.init.filter(|_| !capture.is_expansion))
                .for_each(|init| packs.expr(init.expr));
        });
        let is_single = |&&(capture, _): &&(Capture, Option<VariableId>)| !capture.is_expansion;
        let singles = closure.written.iter().filter(is_single).filter_map(|written| written.1);
        let singles: Vec<_> = singles
            .filter(|&id| self.is_marked(Entity::Variable(id), Marks::PACK))
            .map(Mention::Variable)
            .collect();
        if let Some(closure) = self.closure_mut(id) {
            closure.packs.extend(packs.into_iter().chain(singles));
        }
    }

    fn closure_object(&mut self, id: RecordId, span: Span) -> ExprId {
        let Some(closure) = self.closure(id) else { return self.error_expr(span.first) };
        let elements: Vec<_> = (0..)
            .zip(&closure.captured)
            .map(|(index, captured)| Element { index, count: 1, value: captured.init })
            .collect();
        if let Entity::Function(call) = closure.call
            && closure.default == CaptureDefault::None
            && closure.written.is_empty()
        {
            let conversion = self.lambda_conversion(id, call);
            self.bind(self.class(id).scope, self.cxx.known.conversion, Entity::Function(conversion));
        }
        self.complete_class(id);
        if elements.iter().any(|element| self.is_error(element.value)) {
            return self.error_expr(span.first);
        }
        let elements = self.unit.elements.add(elements);
        let aggregate = self.unit.aggregates.push(Aggregate { bases: List::EMPTY, base: None, elements });
        let init = self.rvalue(ExprKind::Aggregate(aggregate), self.unit[id].ty, span.first, span.last);
        self.rvalue(ExprKind::Lambda { init }, self.unit[id].ty, span.first, span.last)
    }

    /// Without captures, a closure converts to a pointer to a function that does the same.
    fn lambda_conversion(&mut self, id: RecordId, call: FunctionId) -> FunctionId {
        self.resolve_exceptions(call);
        let plain = self
            .with_signature(self.unit[call].ty, |signature| signature.form.qualifiers = Qualifiers::empty());
        let name = self.intern("_FUN");
        let marks = Marks::CONSTEXPR | self.unit[call].properties.marks & Marks::CONSTEVAL;
        let invoker = self.implicit_member(id, name, FunctionKind::Ordinary, plain, marks);
        let form = SignatureForm {
            qualifiers: Qualifiers::CONST,
            exceptions: Exceptions::None,
            ..SignatureForm::default()
        };
        let pointer = self.unit.types.pointer(plain);
        let ty = self.function_of_parts(pointer, &[], form, Pos::NONE);
        let conversion = self.implicit_member(
            id,
            self.cxx.known.conversion,
            FunctionKind::Conversion,
            ty,
            Marks::HAS_THIS | marks,
        );
        self.cxx.functions.forwards.extend([(invoker, call), (conversion, invoker)]);
        conversion
    }

    /// The conversion of a generic lambda without captures to the function pointer `target` ([expr.prim.lambda.closure]/7).
    pub(crate) fn generic_lambda_conversion(
        &mut self,
        ty: TypeId,
        target: TypeId,
        pos: Pos,
    ) -> Option<Entity> {
        let id = self.record(ty)?;
        let closure = self
            .closure(id)
            .filter(|closure| closure.default == CaptureDefault::None && closure.written.is_empty())?;
        let Entity::Template(template) = closure.call else { return None };
        let wanted = self
            .unit
            .types
            .pointee(self.unit.types.referee(target))
            .filter(|&ty| self.kind(ty).is_function())?;
        let qualifiers = self.signature(self.function_of(closure.call)?).form.qualifiers;
        let wanted = self.with_signature(wanted, |signature| signature.form.qualifiers = qualifiers);
        let call = self.deduce_address(template, None, Some(wanted), pos)?;
        self.deduce_result(call, pos);
        let known = self.closure(id)?.conversions.iter().find(|known| known.0 == call).map(|known| known.1);
        let conversion = known.unwrap_or_else(|| self.lambda_conversion(id, call));
        self.closure_mut(id)?.conversions.extend(known.is_none().then_some((call, conversion)));
        Some(Entity::Function(conversion))
    }

    /// The body of a closure's conversion function, which gives `target`, or of the function that calls `target`.
    pub(crate) fn define_forwarder(&mut self, id: FunctionId, target: FunctionId) {
        let (pos, scope) = (self.unit[id].pos, self.scope_of(Entity::Function(id)));
        self.elsewhere(scope, None, |sema| {
            sema.open_made_body(id);
            let value = match sema.closure_of(target) {
                None => sema.function_expr(target, Span::at(pos)),
                Some(closure) => {
                    let object = sema.rvalue(ExprKind::Zero, sema.unit[closure].ty, pos, pos);
                    let parameters = sema.unit[sema.method(id).parameters].to_vec();
                    let arguments: Exprs = parameters
                        .into_iter()
                        .map(|parameter| {
                            let named = sema.variable_expr(parameter, pos);
                            if matches!(
                                sema.kind(sema.unit[parameter].ty),
                                TypeKind::Reference { is_rvalue: false, .. }
                            ) {
                                named
                            } else {
                                sema.as_xvalue(named)
                            }
                        })
                        .collect();
                    sema.call_function(target, Some(object), &arguments, Span::at(pos))
                }
            };
            let statement = sema.return_statement(Some(value), Span::at(pos));
            sema.close_body(&[statement], Span::at(pos));
        });
    }
}
