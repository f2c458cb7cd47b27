//! What C++ adds to declarators and function bodies.

use super::Place;
use crate::prelude::*;

impl Printer<'_> {
    pub(crate) fn declarator_name(&mut self, decl: DeclId, written: WrittenDeclarator) {
        let unit = self.unit;
        let Decl { entity, name, pos, .. } = unit[decl];
        // After a type that names no pack, `...` only makes the function variadic.
        if written.flags.contains(DeclaratorFlags::PACK)
            && unit.properties(entity).is_some_and(|it| it.is(Marks::PACK))
        {
            self.out.put("...");
        }
        if !written.bindings.is_empty() {
            self.enclosed("[", "]", |p| {
                p.separated(&unit[written.bindings], |p, part| {
                    if let NamePartKind::Identifier(name) = part.kind {
                        p.out.symbol(name);
                    }
                })
            });
        } else if name.is_some() && written.name.is_empty() {
            self.refuse_unrecorded(pos);
        }
        self.name(written.name);
    }

    fn tail_of(&self, parameter_scope: Option<ScopeId>) -> Option<WrittenTail> {
        self.unit.written.tails.get(&parameter_scope?).copied()
    }

    /// A `Decl` prints the tail's attributes with its own.
    pub(crate) fn function_tail(
        &mut self,
        scope: Option<ScopeId>,
        reference: RefQualifier,
        has_attributes: bool,
        pos: Pos,
    ) {
        let Some(tail) = self.tail_of(scope) else { return self.refuse_unrecorded(pos) };
        if !tail.qualifiers.is_empty() {
            self.out.space();
            self.qualifiers(tail.qualifiers);
        }
        for (holds, word) in [
            (tail.is_mutable, "mutable"),
            (tail.is_constexpr, "constexpr"),
            (tail.is_consteval, "consteval"),
            (reference == RefQualifier::Lvalue, "&"),
            (reference == RefQualifier::Rvalue, "&&"),
        ] {
            if holds {
                self.out.put_spaced(word);
            }
        }
        match tail.exceptions {
            WrittenExceptions::Nothing => {}
            WrittenExceptions::Noexcept(condition) => {
                self.out.space();
                self.out.put("noexcept");
                if let Some(condition) = condition {
                    self.parenthesized(|p| p.expr(condition, Precedence::Conditional));
                }
            }
            WrittenExceptions::Throw(types) => {
                self.out.space();
                self.applied("throw", |p| p.arguments(types));
            }
        }
        if has_attributes {
            self.attributes(tail.attributes);
        }
        if let Some(result) = tail.result {
            self.out.put_spaced("->");
            self.type_name(result);
        }
    }

    /// Whether attributes after the declarator would belong to a type, or stand in a definition.
    pub(crate) fn has_no_room_for_attributes(&self, decl: DeclId) -> bool {
        let flags = self.unit.written.declarators.get(&decl).map(|written| written.flags).unwrap_or_default();
        let has_result = |derivation: &Derivation| {
            matches!(derivation.kind, DerivationKind::FunctionTail { result: Some(_), .. })
        };
        flags.intersects(DeclaratorFlags::DEFAULTED | DeclaratorFlags::DELETED)
            || self.unit.written.declarators.get(&decl).is_some_and(|written| written.constraint.is_some())
            || self.unit[self.unit[decl].derivations].iter().any(has_result)
    }

    pub(crate) fn virtual_specifiers(&mut self, flags: DeclaratorFlags) {
        if flags.contains(DeclaratorFlags::OVERRIDE) {
            self.out.put_spaced("override");
        }
        if flags.contains(DeclaratorFlags::FINAL) {
            self.out.put_spaced(if self.has(Feature::Cxx11) { "final" } else { "__final" });
        }
    }

    pub(crate) fn declarator_ending(
        &mut self,
        entity: Entity,
        initializer: Option<ExprId>,
        flags: DeclaratorFlags,
    ) {
        for (flag, word) in [
            (DeclaratorFlags::PURE, "0"),
            (DeclaratorFlags::DEFAULTED, "default"),
            (DeclaratorFlags::DELETED, "delete"),
        ] {
            if flags.contains(flag) {
                self.out.put_spaced("=");
                self.out.put(word);
            }
        }
        let place = Place::at(Precedence::Assignment);
        if let Some(&default) = self.unit.written.defaults.get(&entity) {
            // In a class, its end is found before its names are looked up.
            self.initializer(default, place.among_angles());
        } else if let Some(initializer) = initializer {
            self.initializer(initializer, place);
        }
    }

    pub(super) fn initializer(&mut self, value: ExprId, place: Place) {
        if self.unit.written_form(value).is_some_and(|written| !self.unit[written].is_direct) {
            self.out.put_spaced("=");
        }
        self.placed_expr(value, place.exact());
    }

    pub(crate) fn cxx_function_body(&mut self, body: Body) {
        let Stmt { kind, span } = self.unit[body.block];
        let initializers =
            self.unit.written.declarators.get(&body.decl).map(|written| written.member_initializers);
        self.out.start(span.first);
        if matches!(kind, StmtKind::Try { .. }) {
            self.out.put("try");
        }
        if let Some(initializers) = initializers.filter(|list| !list.is_empty()) {
            self.out.put_spaced(":");
            self.mentions(initializers);
        }
        match kind {
            StmtKind::Try { body, handlers, .. } => self.guarded(body, handlers),
            StmtKind::Block { items, .. } => self.block(items, span.last),
            _ => self.refuse_unrecorded(span.first),
        }
    }

    pub(super) fn lambda(
        &mut self,
        closure: RecordId,
        captures: List<Mention>,
        template_parameters: List<TemplateParameterId>,
        declarator: List<Derivation>,
        pos: Pos,
    ) {
        let unit = self.unit;
        self.enclosed("[", "]", |p| p.separated(&unit[captures], |p, &capture| p.capture(capture)));
        let is_written = |derivation: &Derivation| {
            matches!(derivation.kind, DerivationKind::Function { scope, .. } if self.tail_of(scope).is_none_or(|tail| {
                !tail.omits_parameters || tail.is_mutable || tail.is_constexpr || tail.is_consteval
                    || tail.result.is_some()
                    || !tail.attributes.is_empty() || !matches!(tail.exceptions, WrittenExceptions::Nothing)
            }))
        };
        let has_declarator = unit[declarator].iter().any(is_written);
        if !template_parameters.is_empty() {
            self.template_parameters(template_parameters);
        }
        if has_declarator {
            self.declarator(declarator, true, |_| {});
        }
        self.requires_clause(
            unit[closure].class.as_ref().and_then(|class| unit[class.lambda?].method.as_ref()?.constraint),
        );
        match unit[closure].class.as_ref().and_then(|class| unit[class.lambda?].body) {
            Some(body) => self.stmt(body.block),
            None => self.refuse_unrecorded(pos),
        }
    }

    fn capture(&mut self, capture: Mention) {
        let is_reference = capture.flags.contains(MentionFlags::REFERENCE);
        if capture.flags.contains(MentionFlags::THIS) {
            if !is_reference {
                self.out.put("*");
            }
            self.out.put("this");
        } else if is_reference {
            self.out.put("&");
        } else if capture.name.is_empty() {
            self.out.put("=");
        }
        let mut capture = capture;
        if capture.initializer.is_some() && capture.flags.contains(MentionFlags::EXPANSION) {
            self.out.put("...");
            capture.flags -= MentionFlags::EXPANSION;
        }
        self.mention(capture);
    }
}
