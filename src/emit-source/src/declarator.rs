//! Declarators, parameters and type names.

use crate::prelude::*;

impl Printer<'_> {
    /// Prints `derivations` around what `core` prints.
    pub(crate) fn declarator(
        &mut self,
        derivations: List<Derivation>,
        is_type_name: bool,
        core: impl FnOnce(&mut Self),
    ) {
        let derivations = &self.unit[derivations];
        derivations.iter().rev().for_each(|derivation| self.derivation_prefix(derivation));
        core(self);
        let mut parameter_scope = None;
        for derivation in derivations {
            match derivation.kind {
                DerivationKind::Parentheses => self.out.put_tight(")"),
                DerivationKind::Array { size, qualifiers, is_static, is_star } => {
                    self.out.put_tight("[");
                    if is_static {
                        self.keyword("static");
                    }
                    self.qualifiers(qualifiers);
                    match size {
                        Some(size) => self.expr(size, Precedence::Assignment),
                        None if is_star => self.out.put("*"),
                        None => {}
                    }
                    self.out.put_tight("]");
                    self.attributes(derivation.attributes);
                }
                DerivationKind::Function { parameters, is_variadic, has_prototype, scope } => {
                    parameter_scope = scope;
                    self.parameter_list(parameters, is_variadic, has_prototype);
                    self.attributes(derivation.attributes);
                }
                DerivationKind::FunctionTail { form, .. } => self.function_tail(
                    parameter_scope,
                    form.ref_qualifier,
                    is_type_name,
                    derivation.span.first,
                ),
                DerivationKind::Pointer(_)
                | DerivationKind::Reference { .. }
                | DerivationKind::MemberPointer { .. } => {}
            }
        }
    }

    fn derivation_prefix(&mut self, derivation: &Derivation) {
        let (mark, qualifiers) = match derivation.kind {
            DerivationKind::Parentheses => ("(", Qualifiers::empty()),
            DerivationKind::Pointer(qualifiers) => ("*", qualifiers),
            DerivationKind::Reference { is_rvalue } => {
                (if is_rvalue { "&&" } else { "&" }, Qualifiers::empty())
            }
            DerivationKind::MemberPointer { qualifiers, .. } => {
                match self.unit.written.member_classes.get(&derivation.span.first) {
                    Some(&class) => self.name(class),
                    None => self.refuse_unrecorded(derivation.span.first),
                }
                ("*", qualifiers)
            }
            DerivationKind::Array { .. }
            | DerivationKind::Function { .. }
            | DerivationKind::FunctionTail { .. } => return,
        };
        self.out.put(mark);
        self.standard_attributes(&self.unit[derivation.attributes]);
        self.qualifiers(qualifiers);
        self.gnu_attributes(&self.unit[derivation.attributes]);
    }

    pub(crate) fn parameter_list(
        &mut self,
        parameters: List<DeclId>,
        is_variadic: bool,
        has_prototype: bool,
    ) {
        self.out.put_tight("(");
        if has_prototype && !self.is_cxx {
            let earlier = |&decl: &DeclId| {
                std::iter::successors(self.unit[decl].previous, |&it| self.unit[it].previous)
            };
            let mut forward: Vec<_> = self.unit[parameters].iter().flat_map(earlier).collect();
            forward.sort_unstable();
            self.separated(&forward, |p, &decl| p.nested(|p| p.lone_declaration(decl)));
            if !forward.is_empty() {
                self.out.put_tight(";");
                self.out.space();
            }
        }
        self.separated(&self.unit[parameters], |p, &decl| p.nested(|p| p.lone_declaration(decl)));
        if is_variadic && !parameters.is_empty() {
            self.comma();
        }
        if is_variadic {
            self.out.put("...");
        } else if parameters.is_empty() && has_prototype && !self.is_cxx {
            self.out.put("void");
        }
        self.out.put_tight(")");
    }

    /// A declarator that has its specifiers to itself, as a parameter does.
    pub(crate) fn lone_declaration(&mut self, decl: DeclId) {
        if let Some(specifiers) = self.unit[decl].specifiers {
            self.specifiers(specifiers);
            self.out.space();
        }
        self.init_declarator(decl, true);
    }

    pub(crate) fn type_name(&mut self, id: TypeNameId) {
        self.type_name_around(id, |_| {});
    }

    pub(crate) fn type_name_around(&mut self, id: TypeNameId, core: impl FnOnce(&mut Self)) {
        let TypeName { specifiers, derivations, .. } = self.unit[id];
        self.nested(|p| {
            p.specifiers(specifiers);
            if !derivations.is_empty() {
                p.out.space();
            }
            p.declarator(derivations, true, core);
        });
    }

    /// A declarator with all that follows it but a function's body.
    pub(crate) fn init_declarator(&mut self, id: DeclId, has_gnu_attributes: bool) {
        let unit = self.unit;
        let Decl { entity, name, pos, derivations, attributes, asm_label, value, .. } = unit[id];
        let written = unit.written.declarators.get(&id).copied().unwrap_or_default();
        self.declarator(derivations, false, |p| {
            if matches!(entity, Entity::Function(_)) {
                p.out.align();
            }
            if p.is_cxx {
                p.declarator_name(id, written);
            } else if let Some(name) = name {
                p.out.follow(pos);
                p.out.symbol(name);
            }
            p.standard_attributes(&unit[attributes]);
        });
        self.requires_clause(written.constraint);
        self.virtual_specifiers(written.flags);
        if let Some(label) = asm_label {
            self.out.space();
            self.applied("__asm__", |p| p.expr(label, Precedence::Postfix));
        }
        let (width, initializer) = match entity {
            Entity::Field(_) if !self.is_cxx => (value, None),
            _ => (written.width, value),
        };
        if let Some(width) = width {
            self.out.put_spaced(":");
            // In C++, the last operand of `?:` would take in an initialiser.
            self.expr(width, if self.is_cxx { Precedence::Or } else { Precedence::Conditional });
        }
        if has_gnu_attributes {
            self.gnu_attributes(&unit[attributes]);
        }
        if self.is_cxx {
            self.declarator_ending(entity, initializer, written.flags);
        } else if let Some(initializer) = initializer {
            self.out.put_spaced("=");
            self.expr(initializer, Precedence::Assignment);
        }
    }
}
