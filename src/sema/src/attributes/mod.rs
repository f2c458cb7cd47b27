//! Attributes: which are known, how their arguments are read, and what they do.

mod entity;
mod extended_vectors;
mod names;
mod storage_order;
mod types;

use names::Effect;
pub(crate) use names::Known;
pub use names::{ArgumentForm, has_attribute};

use crate::prelude::*;

/// The strictest alignment that an object file can ask for.
const MAX_ALIGN: u32 = 1 << 28;

impl Sema {
    /// `None` for an attribute that Portico does not know.
    #[inline(always)]
    fn known_attribute(
        &mut self,
        syntax: AttributeSyntax,
        scope: Option<Symbol>,
        name: Symbol,
    ) -> Option<Known> {
        match self.attribute_names.get(&name) {
            Some(&known) if syntax == AttributeSyntax::Gnu && scope.is_none() => known,
            _ => self.look_up_attribute(syntax, scope, name),
        }
    }

    #[inline(never)]
    fn look_up_attribute(
        &mut self,
        syntax: AttributeSyntax,
        scope: Option<Symbol>,
        name: Symbol,
    ) -> Option<Known> {
        let lexicon = &self.unit.compilation.lexicon;
        match (syntax, scope) {
            (AttributeSyntax::Alignas, _) => Some(names::ALIGNAS),
            (AttributeSyntax::Standard, None) => names::standard(&lexicon.text(name)).map(|(known, _)| known),
            (_, Some(scope)) if !names::is_gnu_scope(&lexicon.text(scope)) => None,
            _ => *self.attribute_names.entry(name).or_insert_with(|| names::gnu(&lexicon.text(name))),
        }
    }

    #[inline(always)]
    fn effect_of(&mut self, attribute: &Attribute) -> Option<Effect> {
        let known = self.known_attribute(attribute.syntax, attribute.scope, attribute.name)?;
        known.takes(attribute.arguments.len()).then_some(known.effect)
    }

    pub fn attribute_form(
        &mut self,
        syntax: AttributeSyntax,
        scope: Option<Symbol>,
        name: Symbol,
    ) -> ArgumentForm {
        self.known_attribute(syntax, scope, name).map_or(ArgumentForm::Tokens, |known| known.form)
    }

    /// Checks what does not depend on where the attribute stands.
    pub fn attribute(
        &mut self,
        syntax: AttributeSyntax,
        scope: Option<Symbol>,
        name: Symbol,
        arguments: &mut [AttributeArgument],
        span: Span,
    ) -> Attribute {
        match self.known_attribute(syntax, scope, name) {
            None => self.report(d::UNKNOWN_ATTRIBUTE, span.first, &[&name]),
            Some(known) if !known.takes(arguments.len()) => {
                self.report(d::ATTRIBUTE_ARGUMENT_COUNT, span.first, &[&name]);
            }
            Some(Known { effect: Effect::Refused, .. }) => {
                self.report(d::UNSUPPORTED_ATTRIBUTE, span.first, &[&name]);
            }
            Some(Known { effect: Effect::Convention32, .. })
                if self.unit.target.architecture == portico_target::Architecture::X86 =>
            {
                self.report(d::UNSUPPORTED_ATTRIBUTE, span.first, &[&name]);
            }
            Some(_) => {}
        }
        for argument in arguments.iter_mut() {
            if let AttributeArgument::Expr(expr) = argument
                && self.unit.kind_of(*expr).is_integer()
                && self.checked(*expr) == Some(*expr)
            {
                *expr = self.value(*expr);
            }
        }
        let arguments = self.unit.attribute_arguments.add(arguments.iter().copied());
        Attribute { syntax, scope, name, arguments, span }
    }

    fn report_argument(&mut self, attribute: &Attribute, expected: &str) {
        self.report(d::ATTRIBUTE_ARGUMENT, attribute.span.first, &[&attribute.name, &expected]);
    }

    fn report_misplaced(&mut self, attribute: &Attribute) {
        let kind = if attribute.syntax == AttributeSyntax::Standard && attribute.scope.is_none() {
            d::MISPLACED_STANDARD_ATTRIBUTE
        } else {
            d::MISPLACED_ATTRIBUTE
        };
        self.report(kind, attribute.span.first, &[&attribute.name]);
    }

    fn integer_argument(&mut self, attribute: &Attribute, index: usize) -> Option<i128> {
        match *self.unit[attribute.arguments].get(index)? {
            AttributeArgument::Expr(value) if self.checked(value).is_none() => {
                self.report(d::DEPENDENT_ATTRIBUTE, attribute.span.first, &[&attribute.name]);
                None
            }
            AttributeArgument::Expr(value) => self.integer_constant(value, "the argument of an attribute"),
            _ => {
                self.report_argument(attribute, "an integer constant");
                None
            }
        }
    }

    fn string_argument(&mut self, attribute: &Attribute, index: usize) -> Option<StringId> {
        if let AttributeArgument::Expr(value) = *self.unit[attribute.arguments].get(index)? {
            if let ExprKind::String(string) = self.unit[self.unit.as_written(value)].kind {
                return Some(string);
            } else if self.is_error(value) {
                return None;
            }
        }
        self.report_argument(attribute, "a string literal");
        None
    }

    /// A string argument up to its first null, interned.
    fn symbol_argument(&mut self, attribute: &Attribute, index: usize) -> Option<Symbol> {
        let string = self.string_argument(attribute, index)?;
        Some(self.string_symbol(string))
    }

    fn string_symbol(&mut self, string: StringId) -> Symbol {
        let bytes: SmallVec<[u8; 64]> =
            self.unit.string_units(string).take_while(|&unit| unit != 0).map(|unit| unit as u8).collect();
        self.unit.compilation.lexicon.intern(&bytes)
    }

    /// An identifier argument, without the underscores that may surround it.
    fn word_argument(&mut self, attribute: &Attribute) -> Option<String> {
        if let AttributeArgument::Identifier(word) = *self.unit[attribute.arguments].first()? {
            return Some(names::plain(&self.unit.text(word)).into());
        }
        self.report_argument(attribute, "an identifier");
        None
    }

    /// What `aligned` or `_Alignas` asks for; `None` for zero, which has no effect, or after an error.
    fn requested_alignment(&mut self, attribute: &Attribute) -> Option<u32> {
        let pos = attribute.span.first;
        let align = match self.unit[attribute.arguments].first() {
            None => return Some(self.unit.target.biggest_align),
            Some(&AttributeArgument::Type(name)) => {
                let ty = self.unit.types.referee(self.unit[name].ty);
                if self.is_cxx() {
                    self.try_complete(ty, pos);
                }
                if !self.unit.is_complete(ty) {
                    self.report(d::MEASURE_OF_INCOMPLETE, pos, &[&"_Alignas", &ty]);
                    return None;
                }
                return Some(portico_layout::align_of(&self.unit, ty));
            }
            Some(_) => self.integer_argument(attribute, 0).filter(|&align| align != 0)?,
        };
        let valid = u32::try_from(align).ok().filter(|align| align.is_power_of_two() && *align <= MAX_ALIGN);
        if valid.is_none() {
            self.report(d::INVALID_ALIGNMENT, pos, &[&align, &MAX_ALIGN]);
        }
        valid
    }

    /// Checks the attributes before a statement or a lone `;`, or after a label.
    pub fn check_statement_attributes(&mut self, attributes: &[Attribute], is_empty: bool, is_label: bool) {
        for attribute in attributes {
            match self.effect_of(attribute) {
                Some(Effect::Fallthrough) if is_empty && self.is_in_switch() => {}
                Some(Effect::Fallthrough) if is_empty => {
                    self.report(d::FALLTHROUGH_OUTSIDE_SWITCH, attribute.span.first, &[]);
                }
                Some(Effect::Hint) => {}
                Some(Effect::Trait(Traits::UNUSED | Traits::HOT | Traits::COLD, _)) if is_label => {}
                Some(_) => self.report_misplaced(attribute),
                None => {}
            }
        }
    }

    /// `__builtin_has_attribute`.
    pub fn query_attribute(&mut self, operand: Operand, attribute: Attribute, span: Span) -> ExprId {
        let ty = self.unit.operand_type(operand);
        let named = match operand {
            Operand::Expr(expr) => match self.unit[self.unit.without_parens(expr)].kind {
                ExprKind::Variable(id) => Some(Entity::Variable(id)),
                ExprKind::Function(id) => Some(Entity::Function(id)),
                ExprKind::Member { field, .. } => Some(Entity::Field(field)),
                _ => None,
            },
            Operand::Type(_) => None,
        };
        let mut decls = vec![match named {
            Some(Entity::Variable(id)) => self.unit[id].latest,
            Some(Entity::Function(id)) => self.unit[id].latest,
            Some(Entity::Field(id)) => {
                self.unit.decls.ids().rfind(|&decl| self.unit[decl].entity == Entity::Field(id))
            }
            _ => None,
        }];
        if let Some((Sugar::Typedef(id), _)) = self.unit.types.sugar(ty) {
            decls.push(self.unit[id].latest);
        }
        match self.kind(ty) {
            TypeKind::Record(id) => decls.push(self.unit[id].latest),
            TypeKind::Enum(id) => decls.push(self.unit[id].latest),
            _ => {}
        }
        let chains = decls
            .into_iter()
            .flat_map(|latest| std::iter::successors(latest, |&decl| self.unit[decl].previous));
        let value =
            chains.flat_map(|decl| self.attributes_of(decl)).any(|other| self.answers(&attribute, &other));
        let query = self.unit.attribute_queries.push(AttributeQuery { operand, attribute });
        self.rvalue(ExprKind::HasAttribute { query, value }, TypeId::BOOL, span.first, span.last)
    }

    /// Whether `present` is the attribute `asked`, with the arguments asked for.
    fn answers(&self, asked: &Attribute, present: &Attribute) -> bool {
        let same = |(a, b): (&AttributeArgument, &AttributeArgument)| match (*a, *b) {
            (AttributeArgument::Identifier(a), AttributeArgument::Identifier(b)) => {
                names::plain(&self.unit.text(a)) == names::plain(&self.unit.text(b))
            }
            (AttributeArgument::Expr(a), AttributeArgument::Expr(b)) => {
                (self.folded(a), self.unit.narrow_string(a)) == (self.folded(b), self.unit.narrow_string(b))
            }
            _ => false,
        };
        names::plain(&self.unit.text(asked.name)) == names::plain(&self.unit.text(present.name))
            && asked.arguments.len() <= present.arguments.len()
            && self.unit[asked.arguments].iter().zip(&self.unit[present.arguments]).all(same)
    }

    /// Those of a declaration's specifiers and of its declarator.
    pub(crate) fn attributes_of(&self, decl: DeclId) -> SmallVec<[Attribute; 6]> {
        let decl = &self.unit[decl];
        let shared = decl.specifiers.map_or(List::EMPTY, |specifiers| self.unit[specifiers].attributes);
        let derived =
            self.unit[decl.derivations].iter().flat_map(|derivation| &self.unit[derivation.attributes]);
        self.unit[shared].iter().chain(derived).chain(&self.unit[decl.attributes]).copied().collect()
    }
}
