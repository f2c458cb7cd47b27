//! The lines for what only C++ has: members, templates and their patterns.

use portico_il::*;

use super::{Node, Printer};

impl Printer<'_> {
    pub fn entity_name(&mut self, entity: Entity) {
        self.word(self.unit.qualified_name(entity));
    }

    pub fn written_name(&mut self, name: Name) {
        let unit = self.unit;
        let qualifier = match name.qualifier {
            Qualifier::None => None,
            Qualifier::Type(ty) => Some(unit.type_text(ty)),
            Qualifier::Scope(scope) => Some(match unit[scope].kind {
                ScopeKind::Namespace(id) => unit.qualified_name(Entity::Namespace(id)),
                _ => String::new(),
            }),
        };
        let id = match name.id {
            Unqualified::Identifier(name) => unit.text(name).into_owned(),
            Unqualified::Operator(operator) => operator.name(),
            Unqualified::Conversion(ty) => format!("operator {}", unit.type_text(ty)),
            Unqualified::Literal(suffix) => format!("operator\"\"{}", unit.text(suffix)),
            Unqualified::Destructor(ty) => format!("~{}", unit.type_text(ty)),
            Unqualified::DestructorNamed(name) => format!("~{}", unit.text(name)),
        };
        let arguments =
            name.arguments.map_or(String::new(), |list| format!("<{}>", unit.arguments_text(list)));
        self.word(format_args!("{}{id}{arguments}", qualifier.map_or(String::new(), |text| text + "::")));
    }

    pub fn marks(&mut self, properties: &Properties) {
        if properties.access != Access::Public {
            self.keyword(properties.access);
        }
        (properties.marks - Marks::USED - Marks::DEFINED)
            .iter_names()
            .for_each(|(name, _)| self.keyword(name));
        if let Some(specialization) = properties.specialization {
            self.word(format_args!("for <{}>", self.unit.arguments_text(specialization.arguments)));
        }
    }

    pub fn template_parameter(&mut self, id: TemplateParameterId) {
        let parameter = self.unit[id];
        self.word(format_args!(
            "template-parameter {}.{}",
            parameter.place.depth + 1,
            parameter.place.index + 1
        ));
        self.name(parameter.name);
        self.word_if(parameter.place.is_pack, "pack");
        match parameter.kind {
            TemplateParameterKind::Type => self.word("type"),
            TemplateParameterKind::Value(ty) => self.ty(ty),
            TemplateParameterKind::Template(own) => self.all("", own, Node::TemplateParameter),
        }
        match parameter.default {
            Some(TemplateArgument::Expr(value)) => self.child("default", Node::Expr(value.expr)),
            Some(TemplateArgument::Integer { value, .. }) => self.word(format_args!("= {value}")),
            Some(TemplateArgument::Type(ty)) => {
                self.word("=");
                self.ty(ty);
            }
            default => self.word_if(default.is_some(), "with-default"),
        }
        self.child("constraint", parameter.constraint.map(Node::Expr));
        self.child("requires", parameter.clause.map(Node::Expr));
        self.pos(parameter.pos);
    }

    pub fn class(&mut self, id: RecordId) {
        let Some(class) = &self.unit[id].class else { return };
        class.facts.iter_names().for_each(|(name, _)| self.keyword(name));
        (0..class.bases.len()).for_each(|index| self.child("", Node::Base(id, index)));
    }

    pub fn base(&mut self, derived: RecordId, index: usize) {
        let Some(class) = &self.unit[derived].class else { return };
        let base = class.bases[index];
        self.word("base");
        self.keyword(base.access);
        self.word_if(base.is_virtual, "virtual");
        self.ty(base.ty);
        if let Some(offset) = class.layout.base_offsets.get(index) {
            self.word(format_args!("offset={offset}"));
        }
        self.pos(base.pos);
    }

    pub fn function_body(&mut self, id: FunctionId, body: Body) {
        let unit = self.unit;
        self.bodies.insert(id);
        self.child("requires", unit[id].method.as_ref().and_then(|method| method.constraint).map(Node::Expr));
        for member in unit[id].method.iter().flat_map(|method| &unit[method.initializers]) {
            let name =
                |field: &FieldId| unit[*field].name.map_or("(anonymous)".into(), |name| unit.text(name));
            let role = match member.target {
                InitTarget::Base(base) => format!("base '{}'", unit.type_text(unit[base].ty)),
                InitTarget::VirtualBase(base) => format!("virtual base '{}'", unit.type_text(unit[base].ty)),
                InitTarget::Field(way) => {
                    unit[way].iter().flat_map(|field| [".".into(), name(field)]).collect()
                }
                InitTarget::Delegate => "delegate".into(),
            };
            self.child(if member.is_written { role } else { role + " (implicit)" }, Node::Expr(member.value));
        }
        self.all("", body.old_style_declarations, Node::Declaration);
        unit.coroutine_of(id).into_iter().for_each(|coroutine| self.coroutine(coroutine));
        self.child("", Node::Stmt(body.block));
    }

    fn coroutine(&mut self, it: Coroutine) {
        let unit = self.unit;
        self.word("coroutine");
        self.all("placement", it.placement, Node::Expr);
        self.all("copy", it.copies, Node::Expr);
        let parts = [
            ("on allocation failure", it.on_allocation_failure),
            ("promise", unit[it.promise].init),
            ("return object", it.return_object.and_then(|id| unit[id].init)),
            ("result", Some(it.result)),
            ("initial suspend", Some(it.initial_suspend)),
            ("on fallthrough", it.on_fallthrough),
            ("on exception", it.on_exception),
            ("final suspend", Some(it.final_suspend)),
        ];
        parts.into_iter().for_each(|(role, part)| self.child(role, part.map(Node::Expr)));
    }

    pub fn suspension(&mut self, Await { kind, awaiter, ready, suspend, resume }: Await) {
        self.word(if kind == AwaitKind::Yield { "co-yield" } else { "co-await" });
        for (role, part) in [("awaiter", awaiter), ("ready", ready), ("suspend", suspend), ("resume", resume)]
        {
            self.child(role, Node::Expr(part));
        }
    }

    /// A function that no declaration in the source holds: instantiated, implicit, or a lambda's.
    pub fn made_function(&mut self, id: FunctionId) {
        let function = &self.unit[id];
        self.word("function");
        self.entity_name(Entity::Function(id));
        self.ty(function.ty);
        self.marks(&function.properties);
        self.pos(function.pos);
        function.body.into_iter().for_each(|body| self.function_body(id, body));
    }

    pub fn made_variable(&mut self, id: VariableId) {
        let variable = &self.unit[id];
        self.word("variable");
        self.entity_name(Entity::Variable(id));
        self.ty(variable.ty);
        self.marks(&variable.properties);
        self.pos(variable.pos);
        self.child("init", variable.init.map(Node::Expr));
    }

    pub fn made_class(&mut self, id: RecordId) {
        let record = &self.unit[id];
        self.word(record.kind.spelling());
        self.ty(record.ty);
        self.word(format_args!("size={} align={}", record.size, record.align));
        self.class(id);
        self.all("", record.fields, Node::Field);
        self.pos(record.pos);
    }

    pub fn made_field(&mut self, id: FieldId) {
        let field = &self.unit[id];
        self.word("field");
        self.name(field.name);
        self.ty(field.ty);
        self.field_place(id);
    }

    pub fn handler(&mut self, handler: Handler) {
        self.word("catch");
        match handler.ty {
            Some(ty) => self.ty(ty),
            None => self.word("..."),
        }
        self.child("", handler.variable.map(Node::Variable));
        self.child("", Node::Stmt(handler.body));
    }

    pub fn called(&mut self, kind: &str, function: FunctionId, arguments: &[ExprId]) {
        self.operands(kind, arguments);
        self.entity_name(Entity::Function(function));
    }

    pub fn new_object(&mut self, new: New) {
        self.word("new");
        self.ty(new.ty);
        self.word_if(new.is_aligned, "aligned");
        self.word_if(new.has_cookie, "with-cookie");
        self.called("by", new.allocator, &[]);
        self.all("placement", new.placement, Node::Expr);
        for (role, operand) in [("count", new.count), ("init", new.init), ("filler", new.filler)] {
            self.child(role, operand.map(Node::Expr));
        }
    }

    pub fn delete(&mut self, delete: Delete) {
        self.word(if delete.is_array { "delete[]" } else { "delete" });
        self.word_if(delete.is_global, "global");
        self.word_if(delete.has_cookie, "with-cookie");
        self.called("by", delete.deallocator, &[delete.pointer]);
    }

    pub fn pattern(&mut self, kind: impl std::fmt::Display, id: PatternId) {
        let pattern = self.unit[id];
        self.word(kind);
        self.form(pattern.form);
        self.all("", pattern.operands, Node::Expr);
        self.child("checked", pattern.checked.map(Node::Expr));
    }

    fn typed(&mut self, kind: &str, ty: impl Into<Option<TypeId>>) {
        self.word(kind);
        ty.into().into_iter().for_each(|ty| self.ty(ty));
    }

    fn form(&mut self, form: Form) {
        let unit = self.unit;
        match form {
            Form::Name { name, .. } => {
                self.word("name");
                self.written_name(name);
            }
            Form::Parameter(place) => {
                self.word(format_args!("parameter {}.{}", place.depth + 1, place.index + 1))
            }
            Form::KnownPack(elements) => self.word(format_args!("pack <{}>", unit.arguments_text(elements))),
            Form::PackSize(pack) => self.word(format_args!("sizeof... <{}>", unit.arguments_text(pack))),
            Form::Trait(name, list) => {
                self.word(format_args!("{} <{}>", unit.text(name), unit.arguments_text(list)))
            }
            Form::FunctionName(name) => self.name(name),
            Form::Designated(name) => self.word(format_args!("designated .{}", unit.text(name))),
            Form::DesignatedList(name) => self.word(format_args!("designated .{} direct", unit.text(name))),
            Form::Requires { types, .. } => {
                self.word(format_args!("requires ({})", unit.arguments_text(types)))
            }
            Form::Requirement(Requirement::Simple) => self.word("requirement"),
            Form::Requirement(Requirement::Nested) => self.word("nested-requirement"),
            Form::Requirement(Requirement::Type(ty)) => self.typed("type-requirement", ty),
            Form::Requirement(Requirement::Compound { is_noexcept, constraint }) => {
                self.word("compound-requirement");
                self.word_if(is_noexcept, "noexcept");
                if let Some(TypeConstraint { concept, arguments }) = constraint {
                    self.word(format_args!(
                        "-> {} <{}>",
                        unit.qualified_name(Entity::Template(concept)),
                        unit.arguments_text(arguments)
                    ));
                }
            }
            Form::DesignatedIndex => self.word(format_args!("designated []")),
            Form::Unary(op) => self.word(format_args!("unary {}", op.spelling())),
            Form::Step { is_increment, is_postfix } => {
                self.word(if is_postfix { "postfix" } else { "prefix" });
                self.word(if is_increment { "++" } else { "--" });
            }
            Form::Binary(op, _) => self.word(format_args!("binary {}", op.spelling())),
            Form::Assign(op, _) => self.word(format_args!("assign {}=", op.map_or("", BinaryOp::spelling))),
            Form::Member { name, is_arrow } => {
                self.word(if is_arrow { "member ->" } else { "member ." });
                self.written_name(name);
            }
            Form::MemberPointer { is_arrow } => self.word(if is_arrow { "->*" } else { ".*" }),
            Form::Cast { style, ty } => {
                self.keyword(style);
                self.typed("cast to", ty);
            }
            Form::Measure(what, ty) => {
                self.keyword(what);
                self.typed("of", ty);
            }
            Form::Typeid(ty) => self.typed("typeid", ty),
            Form::New { ty, is_global, is_array } => {
                self.word_if(is_global, "global");
                self.typed(if is_array { "new[]" } else { "new" }, ty);
            }
            Form::Delete { is_global, is_array } => {
                self.word_if(is_global, "global");
                self.word(if is_array { "delete[]" } else { "delete" });
            }
            Form::Fold { op, is_assignment, is_left, .. } => {
                self.word(if is_left { "left-fold" } else { "right-fold" });
                self.word(format_args!("{}{}", op.spelling(), if is_assignment { "=" } else { "" }));
            }
            Form::Lambda(closure) => {
                self.word("lambda");
                self.child(
                    "",
                    unit[closure].class.as_ref().and_then(|class| class.lambda).map(Node::Function),
                );
            }
            Form::Statements(block) => {
                self.word("statements");
                self.child("", Node::Stmt(block));
            }
            Form::LabelAddress(name) => self.word(format_args!("label-address {}", unit.text(name))),
            Form::Await { is_yield, .. } => self.word(if is_yield { "co-yield" } else { "co-await" }),
            Form::VaArg(ty) => self.typed("va-arg", ty),
            Form::ConvertVector(ty) => self.typed("convert-vector", ty),
            Form::Offsetof(ty) => self.typed("offsetof", ty),
            Form::This
            | Form::Paren
            | Form::Conditional
            | Form::Index
            | Form::Call
            | Form::Braces
            | Form::Parentheses
            | Form::Noexcept
            | Form::Throw
            | Form::Expansion => self.keyword(form),
        }
    }
}
