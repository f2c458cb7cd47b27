//! List-initialisation and aggregates ([dcl.init.list], [dcl.init.aggr]).

use crate::cxx::convert::{Best, Request};
use crate::cxx::prelude::*;

/// The items of a list that are still to be used.
struct Items<'a> {
    rest: &'a [ExprId],
    checks_narrowing: bool,
    /// No braces are left out, and what has no item is value-initialised ([dcl.init.general]/16.6.2.2).
    is_parenthesized: bool,
    pos: Pos,
}

impl Sema {
    /// The `E` of `std::initializer_list<E>`.
    pub(crate) fn initializer_list_element(&mut self, ty: TypeId) -> Option<TypeId> {
        let (template, arguments) = match self.kind(ty) {
            TypeKind::Record(id) => self.unit[id]
                .properties
                .specialization
                .map(|specialization| (specialization.template, specialization.arguments))?,
            TypeKind::Dependent(Dependent::Specialization {
                template: TemplateName::Template(template),
                arguments,
            }) => (template, arguments),
            _ => return None,
        };
        let &[TemplateArgument::Type(element)] = self.unit.types.arguments(arguments) else { return None };
        (self.unit.compilation.lexicon.bytes(self.unit[template].name) == b"initializer_list"
            && self.library_name("initializer_list") == Some(Entity::Template(template)))
        .then_some(element)
    }

    pub(crate) fn initializer_list_of(&mut self, element: TypeId, pos: Pos) -> TypeId {
        let Some(Entity::Template(template)) = self.library_name("initializer_list") else {
            return self.fail_type(
                d::MISSING_HEADER,
                pos,
                &[&"deducing from a list in braces", &"initializer_list"],
            );
        };
        let arguments = self.unit.types.intern_arguments(&[self.type_argument(element)]);
        self.specialize(TemplateName::Template(template), arguments, pos)
    }

    pub(super) fn initialize_from_list(
        &mut self,
        ty: TypeId,
        list: ExprId,
        items: &[ExprId],
        is_direct: bool,
    ) -> ExprId {
        let pos = self.pos_of(list);
        let only = if let [only] = *items {
            Some(only).filter(|&only| {
                !matches!(self.unit[only].kind, ExprKind::Unresolved(_))
                    || self.type_of(only) == TypeId::OVERLOADS
            })
        } else {
            None
        };
        match self.kind(ty) {
            TypeKind::Reference { referee, is_rvalue } => {
                match only.filter(|&only| self.reference_relation(referee, self.type_of(only)).0) {
                    Some(only) => self.initialize(ty, only, is_direct),
                    None => {
                        let value = self.initialize_from_list(referee, list, items, is_direct);
                        if self.is_error(value) {
                            value
                        } else {
                            self.bind_reference(referee, is_rvalue, value, is_direct)
                        }
                    }
                }
            }
            TypeKind::Array { .. } if let Some(only) = only.filter(|&only| self.is_string_for(ty, only)) => {
                self.initialize(ty, only, false)
            }
            TypeKind::Array { .. } | TypeKind::Vector { .. }
                if only
                    .is_none_or(|only| !self.unit.kind_of(only).is_vector() || self.kind(ty).is_array()) =>
            {
                self.initialize_aggregate_list(ty, list, true)
            }
            TypeKind::Record(_) if !self.require_complete(ty, pos) => self.error_expr(pos),
            TypeKind::Record(class) if self.class(class).facts.contains(ClassFacts::AGGREGATE) => {
                match only.filter(|&only| self.reference_relation(ty, self.type_of(only)).0) {
                    Some(only) => self.initialize(ty, only, is_direct),
                    None => self.initialize_aggregate_list(ty, list, true),
                }
            }
            TypeKind::Record(_) if items.iter().any(|&item| self.designation(item).is_some()) => {
                self.fail(d::DESIGNATED_NON_AGGREGATE, pos, &[&ty])
            }
            TypeKind::Record(_) if let Some(element) = self.initializer_list_element(ty) => {
                self.make_initializer_list(ty, element, list, items.len())
            }
            TypeKind::Record(class) => self.construct_from_list(class, list, items, is_direct),
            _ if items.is_empty() => self.value_initialize(ty, true, pos),
            TypeKind::Enum(id)
                if let Some(only) = only.filter(|&only| {
                    is_direct
                        && self.unit[id].is_fixed
                        && !self.same_unqualified(self.type_of(only), ty)
                        && self.has(Feature::Cxx17)
                }) =>
            {
                let value = self.initialize_item(self.unit[id].underlying, only, true, true);
                self.convert_arithmetic(value, self.bare(ty))
            }
            TypeKind::Complex(_) if items.len() == 2 => self.initialize_aggregate_list(ty, list, true),
            _ if let Some(only) = only => self.initialize_item(ty, only, is_direct, true),
            _ => self.fail(d::EXCESS_ELEMENTS, pos, &[&ty]),
        }
    }

    fn check_narrowing(&mut self, item: ExprId, ty: TypeId) {
        let to = self.unit.types.referee(ty);
        if self.kind(to).is_real() && self.narrows(item, to) {
            // As in GCC, only a constant that does not fit stops the compilation.
            let value = self.value(item);
            let kind = if self.cxx.place.trap.is_some() || self.constant(value).is_ok() {
                d::NARROWING
            } else {
                d::POSSIBLE_NARROWING
            };
            self.report(kind, self.pos_of(item), &[&self.type_of(item), &to]);
        }
    }

    fn initialize_item(
        &mut self,
        ty: TypeId,
        item: ExprId,
        is_direct: bool,
        checks_narrowing: bool,
    ) -> ExprId {
        if checks_narrowing {
            self.check_narrowing(item, ty);
        }
        self.initialize(ty, item, is_direct)
    }

    /// [over.match.list].
    fn construct_from_list(
        &mut self,
        class: RecordId,
        list: ExprId,
        items: &[ExprId],
        is_direct: bool,
    ) -> ExprId {
        let (ty, pos) = (self.unit[class].ty, self.pos_of(list));
        let (constructor, takes_whole) = match self.best_list_constructor(class, list, items) {
            (Best::One(candidate), takes_whole) if let Some(constructor) = candidate.function() => {
                (constructor, takes_whole)
            }
            // An explicit conversion function may still give the class itself.
            (Best::None, _)
                if let [only] = *items
                    && is_direct
                    && self.record(self.type_of(only)).is_some() =>
            {
                return self.initialize(ty, only, true);
            }
            (best, _) => {
                let constructors = self.constructors(class);
                return self.report_no_match(
                    best,
                    &ty,
                    &constructors,
                    &Request { arguments: items, ..Request::at(pos) },
                );
            }
        };
        if !is_direct && self.is_explicit(constructor) {
            return self.fail(d::EXPLICIT_IN_COPY_LIST, pos, &[&ty]);
        }
        if takes_whole {
            return self.construct_with(class, constructor, &[list], pos);
        }
        match *items {
            [] => return self.value_initialize(ty, true, pos),
            [only]
                if self.unit[only].category == Category::Rvalue
                    && self.same_unqualified(self.type_of(only), ty) =>
            {
                return only;
            }
            _ => {}
        }
        for (&item, parameter) in items.iter().zip(self.parameter_types(self.signature(constructor))) {
            self.check_narrowing(item, parameter);
        }
        self.construct_with(class, constructor, items, pos)
    }

    /// The library's class holds a pointer and then a length.
    fn make_initializer_list(&mut self, ty: TypeId, element: TypeId, list: ExprId, length: usize) -> ExprId {
        let (pos, element) = (self.pos_of(list), element.with(Qualifiers::CONST));
        let pointer = if length == 0 {
            let pointer = self.unit.types.pointer(element);
            self.rvalue(ExprKind::Zero, pointer, pos, pos)
        } else {
            self.require_complete(element, pos);
            let array = self.array_of(element, ArrayLength::Fixed(length as u64), pos);
            let values = self.initialize_aggregate_list(array, list, true);
            let values = self.retyped(values, array);
            self.value(values)
        };
        let values = [pointer, self.integer_node(length as i128, self.size_type(), pos)];
        self.aggregate(
            ty,
            &[],
            (0..).zip(values).map(|(index, value)| Element { index, count: 1, value }).collect(),
            pos,
        )
    }

    pub(crate) fn aggregate(
        &mut self,
        ty: TypeId,
        bases: &[ExprId],
        elements: Vec<Element>,
        pos: Pos,
    ) -> ExprId {
        if bases
            .iter()
            .copied()
            .chain(elements.iter().map(|element| element.value))
            .any(|value| self.is_error(value))
        {
            return self.error_expr(pos);
        }
        let aggregate = Aggregate {
            bases: self.unit.expr_lists.add(bases.iter().copied()),
            base: None,
            elements: self.unit.elements.add(elements),
        };
        let (id, ty) = (self.unit.aggregates.push(aggregate), self.unit.types.unqualified(ty));
        self.rvalue(ExprKind::Aggregate(id), ty, pos, pos)
    }

    pub(crate) fn initialize_aggregate_list(
        &mut self,
        ty: TypeId,
        list: ExprId,
        checks_narrowing: bool,
    ) -> ExprId {
        let all = self.list_items(list).unwrap_or_default();
        self.take_all(
            ty,
            Items { rest: &all, checks_narrowing, is_parenthesized: false, pos: self.pos_of(list) },
        )
    }

    pub(super) fn initialize_aggregate_from(&mut self, ty: TypeId, arguments: &[ExprId], pos: Pos) -> ExprId {
        let value = self
            .take_all(ty, Items { rest: arguments, checks_narrowing: false, is_parenthesized: true, pos });
        self.unit[value].flags |= ExprFlags::PARENTHESIZED;
        value
    }

    fn take_omitted(&mut self, ty: TypeId, items: &Items) -> ExprId {
        if items.is_parenthesized && !self.kind(ty).is_reference() {
            self.value_initialize(ty, true, items.pos)
        } else {
            self.initialize_omitted(ty, items.pos)
        }
    }

    fn take_all(&mut self, ty: TypeId, mut items: Items) -> ExprId {
        let value = self.take_aggregate(ty, &mut items);
        match items.rest.first() {
            Some(&extra)
                if !self.is_error(value)
                    && let Some((name, _)) = self.designation(extra) =>
            {
                self.fail(d::STRAY_DESIGNATOR, self.pos_of(extra), &[&name, &ty])
            }
            Some(&extra) if !self.is_error(value) => {
                self.fail(d::TOO_MANY_INITIALIZERS, self.pos_of(extra), &[&ty])
            }
            _ => value,
        }
    }

    /// An element that a list leaves out is initialised from an empty list.
    pub(crate) fn initialize_omitted(&mut self, ty: TypeId, pos: Pos) -> ExprId {
        let empty = self.build(Form::Braces, &[], Span::at(pos));
        if self.kind(ty).is_reference() {
            self.fail(d::UNINITIALIZED_REFERENCE, pos, &[&ty])
        } else {
            self.initialize(ty, empty, false)
        }
    }

    fn is_zero_when_omitted(&self, ty: TypeId) -> bool {
        let kind = self.kind(self.unit.types.innermost_element(ty));
        kind.is_arithmetic() || kind.is_pointer()
    }

    /// Uses as many items as the aggregate has room for.
    fn take_aggregate(&mut self, ty: TypeId, items: &mut Items) -> ExprId {
        let (element, room) = match self.kind(ty) {
            TypeKind::Record(class) => return self.take_class(class, items),
            TypeKind::Array { element, length: ArrayLength::Fixed(length) } => (element, Some(length)),
            TypeKind::Array { element, .. } => (element, None),
            TypeKind::Vector { element, lanes } => (element, Some(lanes.into())),
            _ => (self.real_type(ty), Some(2)),
        };
        if self.unit.types.is_variable_length(ty)
            && (self.unit.types.is_variable_length(element) || !self.is_zero_when_omitted(element))
        {
            items.rest = &[];
            return self.fail(
                d::UNSUPPORTED,
                items.pos,
                &[&"a list for a variable length array of classes or of such arrays"],
            );
        }
        if !self.require_complete(element, items.pos) {
            return self.error_expr(items.pos);
        }
        self.check_destructible(element, items.pos);
        let mut elements = Vec::new();
        while !items.rest.is_empty() && room.is_none_or(|room| (elements.len() as u64) < room) {
            elements.push(Element {
                index: elements.len() as u64,
                count: 1,
                value: self.take_indexed(element, elements.len(), items),
            });
        }
        let given = elements.len() as u64;
        if let Some(count) =
            room.map(|room| room - given).filter(|&count| count > 0 && !self.is_zero_when_omitted(element))
        {
            let value = self.take_omitted(element, items);
            self.unit[value].flags |= ExprFlags::EACH;
            elements.push(Element { index: given, count, value });
        }
        let is_unknown = matches!(self.kind(ty), TypeKind::Array { length: ArrayLength::Unknown, .. });
        let ty = if is_unknown { self.array_of(element, ArrayLength::Fixed(given), items.pos) } else { ty };
        self.aggregate(ty, &[], elements, items.pos)
    }

    /// As in GCC, `[index] = value` can only confirm the position.
    fn take_indexed(&mut self, ty: TypeId, position: usize, items: &mut Items) -> ExprId {
        let ExprKind::Unresolved(id) = self.unit[items.rest[0]].kind else {
            return self.take_element(ty, items);
        };
        let (Form::DesignatedIndex, &[index, value]) =
            (self.unit[id].form, &self.unit[self.unit[id].operands])
        else {
            return self.take_element(ty, items);
        };
        items.rest = &items.rest[1..];
        let index = self.integer_value(index, "an array designator");
        if self.constant_integer(index, "an array designator").is_some_and(|index| index != position as i128)
        {
            return self.fail(
                d::UNSUPPORTED,
                self.pos_of(index),
                &[&"array designators out of order in C++"],
            );
        }
        self.initialize_item(ty, value, false, items.checks_narrowing)
    }

    /// The name and value of `.name = value`.
    pub(crate) fn designation(&self, item: ExprId) -> Option<(Symbol, ExprId)> {
        let ExprKind::Unresolved(id) = self.unit[item].kind else { return None };
        if let Form::Designated(name) | Form::DesignatedList(name) = self.unit[id].form {
            Some((name, self.unit[self.unit[id].operands][0]))
        } else {
            None
        }
    }

    fn take_class(&mut self, class: RecordId, items: &mut Items) -> ExprId {
        let (ty, pos) = (self.unit[class].ty, items.pos);
        let bases: Exprs = self
            .direct_bases(class)
            .into_iter()
            .map(|base| {
                let is_given = items.rest.first().is_some_and(|&item| self.designation(item).is_none());
                if is_given {
                    self.take_element(self.unit[base].ty, items)
                } else {
                    self.take_omitted(self.unit[base].ty, items)
                }
            })
            .collect();
        let mut fields = self.notes(class).fields.clone();
        fields.retain(|&field| !self.is_padding(field));
        if self.is_union(ty) {
            let designated = items.rest.first().and_then(|&item| self.designation(item));
            let is_chosen = |field: &FieldId| {
                designated.map_or(
                    items.rest.is_empty() && self.unit[*field].properties.is(Marks::DEFINED),
                    |(name, _)| self.reaches(*field, &|field| field.name == Some(name)),
                )
            };
            fields = fields.iter().copied().find(is_chosen).or(fields.first().copied()).into_iter().collect();
        }
        let mut elements = Vec::new();
        for field in fields {
            let Field { name, ty, index, .. } = self.unit[field];
            let value = match items.rest.first().map(|&item| self.designation(item)) {
                Some(None) => self.take_element(ty, items),
                Some(Some((designated, value))) if Some(designated) == name => {
                    self.unit.note_use(Entity::Field(field), self.pos_of(items.rest[0]));
                    let is_direct = matches!(self.unit[items.rest[0]].kind, ExprKind::Unresolved(id) if matches!(self.unit[id].form, Form::DesignatedList(_)));
                    items.rest = &items.rest[1..];
                    if is_direct {
                        self.initialize_item(ty, value, true, items.checks_narrowing)
                    } else {
                        self.take_element(ty, &mut Items { rest: &[value], ..*items })
                    }
                }
                Some(Some((designated, _)))
                    if name.is_none()
                        && self.record(ty).is_some_and(|inner| {
                            !self.declared_in(self.class(inner).scope, designated).is_empty()
                        }) =>
                {
                    self.take_aggregate(ty, items)
                }
                _ if self.unit[field].properties.is(Marks::DEFINED) => {
                    self.use_default_member_initializer(field, pos)
                }
                _ if self.is_zero_when_omitted(ty) || !self.unit.is_complete(ty) => continue,
                _ => self.take_omitted(ty, items),
            };
            self.check_destructible(ty, pos);
            if !self.unit.is_complete(ty) {
                self.check_room_for_flexible(class, value);
            }
            elements.push(Element { index: index.into(), count: 1, value });
        }
        self.aggregate(ty, &bases, elements, pos)
    }

    /// Braces may be left out around a part that the next item cannot initialise whole.
    fn take_element(&mut self, ty: TypeId, items: &mut Items) -> ExprId {
        let item = items.rest[0];
        let is_aggregate = self.kind(ty).is_array() || self.class_facts(ty).contains(ClassFacts::AGGREGATE);
        if is_aggregate
            && !items.is_parenthesized
            && self.list_items(item).is_none()
            && !self.is_string_for(ty, item)
            && (self.kind(ty).is_array() || self.implicit_sequence(item, ty, true).is_none())
        {
            let before = items.rest.len();
            let value = with_stack(|| self.take_aggregate(ty, items));
            if items.rest.len() < before {
                return value;
            }
        }
        items.rest = &items.rest[1..];
        self.initialize_item(ty, item, false, items.checks_narrowing)
    }

    /// Only a variable with static storage grows to hold the elements of its flexible array member.
    fn check_room_for_flexible(&mut self, class: RecordId, elements: ExprId) {
        let has_room = matches!(self.cxx.place.initialized, Some(Entity::Variable(id))
            if self.unit[id].duration != Duration::Automatic && self.record(self.unit[id].ty) == Some(class));
        if !has_room && self.size_of(self.type_of(elements)).is_some_and(|size| size > 0) {
            self.report(
                d::FLEXIBLE_ARRAY_INITIALIZED,
                self.pos_of(elements),
                &[&"outside a static variable of its class"],
            );
        }
    }
}
