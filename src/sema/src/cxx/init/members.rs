//! What a constructor initialises before its body ([class.base.init]).

use crate::cxx::prelude::*;

#[derive(Clone, Copy, Debug, Encoded)]
enum Named {
    Member(Symbol),
    /// A base or the class itself. It may be an expansion.
    Class(TypeId),
}

/// One initialiser as written.
#[derive(Clone, Copy, Debug, Encoded)]
pub struct MemberInitializer {
    named: Named,
    list: ExprId,
    is_expansion: bool,
    pos: Pos,
}

impl Sema {
    fn constructed_class(&self) -> Option<(RecordId, FunctionId)> {
        let id = self.function.as_ref()?.id;
        self.unit
            .owner_of(Entity::Function(id))
            .filter(|_| self.unit.function_kind(id) == FunctionKind::Constructor)
            .map(|class| (class, id))
    }

    /// `name` is looked up in the class, where no parameter hides it. `ty` is given for `decltype(...)`.
    pub fn member_initializer(
        &mut self,
        name: Result<Name, TypeId>,
        list: ExprId,
        is_expansion: bool,
        pos: Pos,
    ) -> Option<MemberInitializer> {
        let Some((class, _)) = self.constructed_class() else {
            self.report(d::INITIALIZERS_OUTSIDE_CONSTRUCTOR, pos, &[]);
            return None;
        };
        let named = match name {
            Ok(Name { qualifier: Qualifier::None, id: Unqualified::Identifier(symbol), arguments: None })
                if matches!(
                    self.declared_in(self.class(class).scope, symbol)[..],
                    [.., Entity::Field(_)]
                ) =>
            {
                self.record_lookup(&self.declared_in(self.class(class).scope, symbol), symbol, pos);
                Named::Member(symbol)
            }
            Ok(name) => Named::Class(self.type_named(name, pos)),
            Err(ty) => Named::Class(ty),
        };
        Some(MemberInitializer { named, list, is_expansion, pos })
    }

    /// Gives the constructor being defined its initialisers, written or not.
    pub fn set_member_initializers(&mut self, written: Vec<MemberInitializer>) {
        let Some((class, id)) = self.constructed_class() else { return };
        if self.is_templated() {
            self.cxx.functions.initializers.insert(id, written);
            return;
        }
        let initializers = self.constructor_initializers(class, id, written);
        self.method_mut(id).initializers = self.unit.member_inits.add(initializers);
    }

    pub(crate) fn substitute_member_initializers(&mut self, pattern: FunctionId) {
        let mut written = Vec::new();
        for init in self.cxx.functions.initializers.get(&pattern).cloned().unwrap_or_default() {
            let packs = self.packs_in(|packs| {
                if let (Named::Class(ty), true) = (init.named, init.is_expansion) {
                    packs.ty(ty)
                }
            });
            self.for_each_element(&packs, init.pos, |sema, _| {
                let named = if let Named::Class(ty) = init.named {
                    Named::Class(sema.substitute_type(ty, init.pos))
                } else {
                    init.named
                };
                written.push(MemberInitializer { named, list: sema.substitute_expr(init.list), ..init });
            });
        }
        self.set_member_initializers(written);
    }

    /// The bases that a constructor sees to, in order.
    pub(crate) fn constructed_bases(&self, id: RecordId) -> Vec<(InitTarget, RecordId)> {
        let class = self.class(id);
        // An abstract class is never the complete object.
        let shared = class
            .virtual_bases
            .iter()
            .filter(|_| !class.facts.contains(ClassFacts::ABSTRACT))
            .map(|&base| (InitTarget::VirtualBase(base), base));
        let direct =
            class.bases.iter().filter(|base| !base.is_virtual).filter_map(|base| self.record(base.ty));
        shared.chain(direct.map(|base| (InitTarget::Base(base), base))).collect()
    }

    /// A base has no object of its own, so even a prvalue of its type is moved from.
    pub(crate) fn initialize_base(
        &mut self,
        base: RecordId,
        written: Option<Written>,
        pos: Pos,
    ) -> Option<ExprId> {
        let ty = self.unit[base].ty;
        let Some(Written { expr, .. }) = written else { return self.default_initialize_part(ty, pos) };
        let value = self.initialize(ty, expr, true);
        let mut inner = self.unit.without_parens(value);
        while let ExprKind::NamedCast { operand, .. } = self.unit[inner].kind {
            inner = self.unit.without_parens(operand);
        }
        if matches!(
            self.unit[inner].kind,
            ExprKind::Construct { .. } | ExprKind::Aggregate(_) | ExprKind::Error
        ) {
            return Some(inner);
        }
        let temporary = self.materialized(value);
        Some(self.initialize(ty, temporary, true))
    }

    pub(crate) fn constructor_initializers(
        &mut self,
        class: RecordId,
        id: FunctionId,
        mut written: Vec<MemberInitializer>,
    ) -> Vec<MemberInit> {
        let pos = self.unit[id].pos;
        let names = |sema: &Self, init: &MemberInitializer, target: RecordId| matches!(init.named, Named::Class(ty) if sema.record(ty) == Some(target));
        if let Some(init) = written.iter().find(|init| names(self, init, class)).copied() {
            if written.len() > 1 {
                self.report(d::DELEGATION_NOT_ALONE, init.pos, &[]);
            }
            let value =
                self.initialize_base(class, Some(Written { expr: init.list, is_direct: true }), init.pos);
            return value
                .map(|value| MemberInit { target: InitTarget::Delegate, value, is_written: true })
                .into_iter()
                .collect();
        }
        let mut initializers = Vec::new();
        // The constructor may come, through other classes, from a virtual base ([class.inhctor.init]/1).
        let inherited: SmallVec<[_; 2]> =
            std::iter::successors(self.method(id).inherits, |&next| self.method(next).inherits).collect();
        for (target, base) in self.constructed_bases(class) {
            let init =
                written.iter().position(|init| names(self, init, base)).map(|index| written.remove(index));
            let value = match inherited
                .iter()
                .copied()
                .find(|&inherited| self.unit.owner_of(Entity::Function(inherited)) == Some(base))
            {
                Some(inherited) if self.use_function(inherited, pos) => {
                    Some(self.rvalue(ExprKind::InheritedConstruct(inherited), self.unit[base].ty, pos, pos))
                }
                _ => self.initialize_base(
                    base,
                    init.map(|init| Written { expr: init.list, is_direct: true }),
                    init.map_or(pos, |init| init.pos),
                ),
            };
            initializers.extend(value.map(|value| MemberInit { target, value, is_written: init.is_some() }));
        }
        let mut by_name = IdMap::default();
        let mut strays = Vec::new();
        for (index, &init) in written.iter().enumerate() {
            match init.named {
                Named::Member(name) if !by_name.contains_key(&name) => {
                    _ = by_name.insert(name, (index, init))
                }
                _ => strays.push((index, init)),
            }
        }
        self.initialize_fields(class, &mut Vec::new(), &mut by_name, &mut initializers, pos);
        strays.extend(by_name.into_values());
        strays.sort_by_key(|stray| stray.0);
        for (_, init) in strays {
            if !matches!(init.named, Named::Class(ty) if self.is_error_type(ty) || self.record(ty).is_some_and(|base| self.class(class).virtual_bases.contains(&base)))
            {
                self.report(d::STRAY_MEMBER_INITIALIZER, init.pos, &[&Entity::Record(class)]);
            }
        }
        initializers
    }

    /// The class of an anonymous member.
    fn anonymous_class(&self, field: FieldId) -> Option<RecordId> {
        self.record(self.unit[field].ty).filter(|_| self.unit[field].name.is_none())
    }

    /// Whether `holds` is true of the field, or of one inside it if it is anonymous.
    pub(crate) fn reaches(&self, field: FieldId, holds: &dyn Fn(&Field) -> bool) -> bool {
        holds(&self.unit[field])
            || self
                .anonymous_class(field)
                .is_some_and(|inner| self.notes(inner).fields.iter().any(|&field| self.reaches(field, holds)))
    }

    fn initialize_fields(
        &mut self,
        record: RecordId,
        path: &mut Vec<FieldId>,
        written: &mut IdMap<Symbol, (usize, MemberInitializer)>,
        initializers: &mut Vec<MemberInit>,
        pos: Pos,
    ) {
        let mut fields = self.notes(record).fields.clone();

        if self.unit[record].kind == TagKind::Union {
            let find = |holds: &dyn Fn(&Field) -> bool| {
                fields.iter().copied().find(|&field| self.reaches(field, holds))
            };
            fields = find(&|field| field.name.is_some_and(|name| written.contains_key(&name)))
                .or_else(|| find(&|field| field.properties.is(Marks::DEFINED)))
                .into_iter()
                .collect();
        }
        for field in fields {
            path.push(field);
            let init = self.unit[field].name.and_then(|name| written.remove(&name)).map(|(_, init)| init);
            let ty = self.unit[field].ty;
            let value = match (init, self.anonymous_class(field)) {
                (_, Some(inner)) => {
                    self.initialize_fields(inner, path, written, initializers, pos);
                    None
                }
                (Some(init), _) => Some(self.initialize(ty, init.list, true)),
                _ if self.unit[field].properties.is(Marks::DEFINED) => {
                    Some(self.use_default_member_initializer(field, pos))
                }
                _ if self.unit[field].name.is_none()
                    || !self.unit.is_complete(ty)
                    || self.size_of(ty) == Some(0) && self.kind(ty).is_array() =>
                {
                    None
                }
                _ => self.default_initialize_part(ty, pos),
            };
            initializers.extend(value.map(|value| MemberInit {
                target: InitTarget::Field(self.unit.field_lists.add(path.iter().copied())),
                value,
                is_written: init.is_some(),
            }));
            path.pop();
        }
    }

    pub(super) fn use_default_member_initializer(&mut self, field: FieldId, pos: Pos) -> ExprId {
        match self.default_member_initializer(field, pos) {
            Some(value) if self.is_error(value) || self.is_string_for(self.unit[field].ty, value) => value,
            Some(value) if let Some(here) = self.member_default_at_site(field, value, pos) => here,
            Some(value) => self.like(value, ExprKind::DefaultMemberInit(field), pos, pos),
            None => self.fail(d::INITIALIZER_NEEDED_TOO_SOON, pos, &[&Entity::Field(field)]),
        }
    }
}
