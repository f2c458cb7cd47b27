//! Template arguments of class and floating types, and template parameter objects ([temp.param]/7, 8).

use portico_eval::{Constant, Part, Structure};

use crate::cxx::prelude::*;

impl Sema {
    /// Whether a template parameter can be a value of this type, or may yet be.
    pub(super) fn is_structural(&mut self, ty: TypeId, pos: Pos) -> bool {
        let class = match self.kind(self.unit.types.innermost_element(ty)) {
            TypeKind::Void | TypeKind::Complex(_) | TypeKind::Vector { .. } => return false,
            TypeKind::Reference { is_rvalue, .. } => return !is_rvalue,
            TypeKind::Float(_) | TypeKind::Record(_) if !self.has(Feature::Cxx20) => return false,
            TypeKind::Record(class) => class,
            _ => return true,
        };
        let is_open = |sema: &Self, &field: &FieldId| {
            let properties = &sema.unit[field].properties;
            sema.is_padding(field) || properties.access == Access::Public && !properties.is(Marks::MUTABLE)
        };
        self.try_complete(ty, pos)
            && self.is_literal(ty)
            && self.class(class).bases.iter().all(|base| base.access == Access::Public)
            && self.notes(class).fields.iter().all(|field| is_open(self, field))
            && self
                .subobject_types(class)
                .into_iter()
                .all(|part| with_stack(|| self.is_structural(part, pos)))
    }

    /// The argument that has this value; `None` after an error.
    pub(super) fn structured_argument(
        &mut self,
        value: Structure,
        ty: TypeId,
        pos: Pos,
    ) -> Option<TemplateArgument> {
        let ty = self.bare(ty);
        let (active, parts) = match value {
            Structure::Scalar(Constant::Integer(value)) => {
                return Some(TemplateArgument::Integer { value, ty });
            }
            Structure::Scalar(Constant::Null) => return Some(TemplateArgument::Null(ty)),
            Structure::Scalar(Constant::Address(entity)) => {
                return Some(TemplateArgument::Address { entity, ty });
            }
            Structure::Subobject(variable, parts) if self.has(Feature::Cxx20) => {
                return Some(self.subobject_argument(variable, &parts, ty));
            }
            Structure::Scalar(Constant::Other) | Structure::Subobject(..) => {
                self.report(d::INVALID_VALUE_ARGUMENT, pos, &[&ty]);
                return None;
            }
            Structure::Float(bits) => return Some(TemplateArgument::Float { bits, ty }),
            Structure::Parts(active, parts) => (active, parts),
        };
        let mut list: Arguments = active
            .map(|field| TemplateArgument::Address { entity: Entity::Field(field), ty })
            .into_iter()
            .collect();
        for (ty, part) in parts {
            list.push(with_stack(|| self.structured_argument(part, ty, pos))?);
        }
        Some(TemplateArgument::Object { parts: self.unit.types.intern_arguments(&list), ty })
    }

    fn subobject_argument(&mut self, variable: VariableId, parts: &[Part], ty: TypeId) -> TemplateArgument {
        let index = TypeId::int(self.unit.target.ptrdiff_type);
        let steps = parts.iter().map(|&part| match part {
            Part::Base(base) => self.type_argument(base),
            Part::Field(field) => TemplateArgument::Address { entity: Entity::Field(field), ty },
            Part::Element(value) => TemplateArgument::Integer { value: value.into(), ty: index },
            Part::Past => TemplateArgument::Null(ty),
        });
        let way: Arguments = [TemplateArgument::Address { entity: Entity::Variable(variable), ty }]
            .into_iter()
            .chain(steps)
            .collect();
        TemplateArgument::Subobject { way: self.unit.types.intern_arguments(&way), ty }
    }

    pub(super) fn subobject_expr(&mut self, way: ArgumentsId, ty: TypeId, pos: Pos) -> ExprId {
        let (mut object, span) = (self.error_expr(pos), Span::at(pos));
        for step in self.argument_list(way) {
            object = match step {
                TemplateArgument::Address { entity: Entity::Variable(id), .. } => self.variable_expr(id, pos),
                TemplateArgument::Address { entity: Entity::Field(id), .. } => self.field_of(object, id, pos),
                TemplateArgument::Type(base) if let Some(base) = self.record(base) => {
                    let is_direct = self.record(self.type_of(object)).is_some_and(|class| {
                        self.class(class)
                            .bases
                            .iter()
                            .any(|it| !it.is_virtual && self.record(it.ty) == Some(base))
                    });
                    self.as_own_base(object, base, !is_direct)
                }
                TemplateArgument::Integer { value, ty } => {
                    let index = self.integer_node(value, ty, pos);
                    self.build(Form::Index, &[object, index], span)
                }
                _ => {
                    let operands = [self.address_of(object, pos), self.integer_node(1, TypeId::INT, pos)];
                    let past = self.build(Form::Binary(BinaryOp::Add, List::EMPTY), &operands, span);
                    return self.initialize(ty, past, false);
                }
            };
        }
        let value = if self.kind(ty).is_reference() { object } else { self.address_of(object, pos) };
        self.initialize(ty, value, false)
    }

    /// The one constant object that has the value of an `Object` argument.
    pub(super) fn parameter_object(&mut self, argument: TemplateArgument, ty: TypeId, pos: Pos) -> ExprId {
        let known = self.cxx.templates.objects.get(&argument).copied();
        let id = known.unwrap_or_else(|| {
            self.elsewhere(self.unit.file_scope(), None, |sema| {
                let (constant, scope) = (ty.with(Qualifiers::CONST), sema.scope());
                let id = sema.new_variable(None, pos, constant, VariableKind::Ordinary, Duration::Static);
                sema.adopt(Entity::Variable(id), scope);
                let (init, value) =
                    (sema.argument_initializer(argument, pos), sema.unit.types.intern_arguments(&[argument]));
                let variable = &mut sema.unit[id];
                (variable.linkage, variable.definition, variable.init) =
                    (Linkage::External, Definition::Here, Some(init));
                variable.flags |= VariableFlags::CONSTEXPR;
                variable.properties.marks |=
                    Marks::INLINE | Marks::IMPLICIT | Marks::INSTANTIATED | Marks::DEFINED;
                variable.properties.details_mut().argument = Some(value);
                sema.cxx.binding_types.insert(id, ty);
                sema.cxx.templates.objects.insert(argument, id);
                id
            })
        });
        self.variable_expr(id, pos)
    }

    fn argument_initializer(&mut self, argument: TemplateArgument, pos: Pos) -> ExprId {
        let TemplateArgument::Object { parts, ty } = argument else {
            return self.argument_as_expr(argument, pos);
        };
        let mut parts = self.argument_list(parts);
        let (bases, indexes): (usize, Vec<u64>) = match (self.record(ty), parts.first()) {
            (None, _) => (0, (0..parts.len() as u64).collect()),
            (Some(_), Some(&TemplateArgument::Address { entity: Entity::Field(active), .. }))
                if self.is_union(ty) =>
            {
                parts.remove(0);
                (0, vec![self.unit[active].index.into()])
            }
            (Some(class), _) => {
                let members = self.notes(class).fields.iter().filter(|&&field| !self.is_padding(field));
                (self.class(class).bases.len(), members.map(|&field| self.unit[field].index.into()).collect())
            }
        };
        let values: Vec<_> =
            parts.into_iter().map(|part| with_stack(|| self.argument_initializer(part, pos))).collect();
        let elements = indexes.into_iter().zip(&values[bases..]).map(|(index, &value)| Element {
            index,
            count: 1,
            value,
        });
        self.aggregate(ty, &values[..bases], elements.collect(), pos)
    }
}
