//! Declarations and function definitions.

use portico_base::Token;

use crate::prelude::*;

impl Printer<'_> {
    /// Those of the file, of a namespace or of a linkage specification, where a header may be included.
    pub(crate) fn outer_declarations(&mut self, declarations: &[DeclarationId]) {
        for &id in declarations {
            let span = self.unit[id].span;
            let header = self.directives.include_around(span.first);
            let count = header.map_or_else(|| self.directives.includes_before(span.first), |index| index + 1);
            self.directives.include_up_to(count, &mut self.out);
            if header.is_none() {
                self.directives.hide_macros(&mut self.out);
                self.member(id);
            } else if header != self.directives.include_around(span.last) {
                self.refuse("the '#include' of a header that ends inside a declaration", span.first);
            }
        }
    }

    /// A declaration that no statement follows.
    pub(crate) fn member(&mut self, id: DeclarationId) {
        if !self.is_loop_hint(id) {
            self.declaration(id, true);
        }
    }

    /// Whether this is a pragma that GCC takes only before a loop. An edit may have parted the two.
    pub(crate) fn is_loop_hint(&self, id: DeclarationId) -> bool {
        let DeclarationKind::Pragma(tokens) = self.unit[id].kind else { return false };
        let word = |token: &Token| self.unit.compilation.lexicon.bytes(token.symbol);
        matches!(&self.unit[tokens], [space, name, ..] if word(space) == b"GCC" && matches!(word(name), b"unroll" | b"ivdep" | b"novector"))
    }

    pub(crate) fn declaration(&mut self, id: DeclarationId, shows_extern: bool) {
        self.out.start(self.unit[id].span.first);
        self.declaration_here(id, shows_extern);
    }

    /// A declaration that goes on where the text stands.
    pub(crate) fn declaration_here(&mut self, id: DeclarationId, shows_extern: bool) {
        let Declaration { kind, span } = self.unit[id];
        self.nested(|p| match kind {
            _ if let Some(&written) = p.unit.written.declarations.get(&id) => {
                p.written_declaration(written, id)
            }
            DeclarationKind::Simple { specifiers, declarators } => {
                if !p.simple_declaration(specifiers, declarators, shows_extern) {
                    p.out.put_tight(";");
                }
            }
            DeclarationKind::StaticAssert { condition, message } => {
                let keyword = if p.has(Feature::Cxx11) { "static_assert" } else { "_Static_assert" };
                let operands = [condition].into_iter().chain(message);
                p.applied(keyword, |p| {
                    p.separated(operands, |p, operand| p.expr(operand, Precedence::Conditional))
                });
                p.out.put(";");
            }
            DeclarationKind::Asm(text) => {
                p.applied("__asm__", |p| p.expr(text, Precedence::Postfix));
                p.out.put(";");
            }
            DeclarationKind::Pragma(tokens) => p.out.pragma(span.first, &p.unit[tokens]),
            DeclarationKind::Empty(attributes) => {
                p.attributes(attributes);
                p.out.put(";");
            }
            DeclarationKind::Linkage { is_c, members } => p.linkage_specification(is_c, members, span.last),
            DeclarationKind::Template { parameters, declaration } => {
                p.template_head(parameters);
                p.declaration(declaration, true);
            }
            DeclarationKind::Access(access) => p.outdented(|p| {
                p.access(access);
                p.out.put_tight(":");
            }),
            DeclarationKind::Namespace { .. }
            | DeclarationKind::Instantiation { .. }
            | DeclarationKind::Using(_)
            | DeclarationKind::UsingNamespace(_)
            | DeclarationKind::UsingEnum(_)
            | DeclarationKind::NamespaceAlias { .. }
            | DeclarationKind::Variables(_) => p.refuse_unrecorded(span.first),
        });
    }

    pub(crate) fn outdented(&mut self, print: impl FnOnce(&mut Self)) {
        let depth = self.out.depth;
        self.out.depth = depth.saturating_sub(1);
        print(self);
        self.out.depth = depth;
    }

    /// Leaves out the `;`, and says whether a function's body takes its place.
    pub(crate) fn simple_declaration(
        &mut self,
        specifiers: SpecifiersId,
        declarators: List<DeclId>,
        shows_extern: bool,
    ) -> bool {
        let unit = self.unit;
        let body = unit[declarators].last().and_then(|&decl| self.body_of(decl));
        // GCC takes no attributes after the declarator of a definition.
        let hoisted = match unit[declarators] {
            [decl] if body.is_some() || self.has_no_room_for_attributes(decl) => {
                Some(&unit[unit[decl].attributes])
            }
            _ => None,
        };
        self.extension(specifiers);
        self.specifiers_with(specifiers, hoisted.unwrap_or_default(), shows_extern);
        self.out.space();
        self.separated(&unit[declarators], |p, &decl| p.init_declarator(decl, hoisted.is_none()));
        body.map(|body| self.function_body(body)).is_some()
    }

    fn body_of(&mut self, decl: DeclId) -> Option<Body> {
        let unit = self.unit;
        let Entity::Function(id) = unit[decl].entity else { return None };
        let body = unit[id].body.filter(|body| body.decl == decl).or(unit
            .written
            .replaced_bodies
            .get(&decl)
            .copied());
        if !self.is_cxx {
            return body;
        }
        let has_body = unit.written.declarators.get(&decl)?.flags.contains(DeclaratorFlags::HAS_BODY);
        if has_body && body.is_none() {
            self.refuse_unrecorded(unit[decl].pos);
        }
        body.filter(|_| has_body)
    }

    fn function_body(&mut self, body: Body) {
        self.out.depth += 1;
        self.unit[body.old_style_declarations].iter().for_each(|&declaration| self.member(declaration));
        self.out.depth -= 1;
        if self.is_cxx {
            return self.cxx_function_body(body);
        }
        let outer = std::mem::replace(&mut self.parameters, body.parameters);
        self.stmt(body.block);
        self.parameters = outer;
    }
}
