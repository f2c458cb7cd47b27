//! Questions that several users of the IL ask.

use std::borrow::Cow;

use portico_base::{Pos, Span, Symbol};
use portico_target::FloatFormat;

use crate::*;

/// The values of an integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntFormat {
    /// Without padding: 1 for `bool`.
    pub bits: u32,
    pub signed: bool,
}

impl Unit {
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        self.compilation.lexicon.text(symbol)
    }

    #[inline]
    pub fn kind_of(&self, expr: ExprId) -> TypeKind {
        self.types.kind(self[expr].ty)
    }

    /// `None` unless `ty` is an integer type.
    #[inline]
    pub fn int_format(&self, ty: TypeId) -> Option<IntFormat> {
        match self.types.kind(ty) {
            TypeKind::Bool => Some(IntFormat { bits: 1, signed: false }),
            TypeKind::Int(kind) => {
                Some(IntFormat { bits: self.target.int_bits(kind), signed: self.target.is_signed(kind) })
            }
            TypeKind::BitInt { bits, signed } => Some(IntFormat { bits, signed }),
            TypeKind::Enum(id) => self.int_format(self[id].underlying),
            TypeKind::Character(kind) => self.int_format(TypeId::int(self.character_underlying(kind))),
            _ => None,
        }
    }

    pub fn character_underlying(&self, kind: CharKind) -> portico_target::IntKind {
        match kind {
            CharKind::Wide => self.target.wchar_type,
            CharKind::Utf8 => portico_target::IntKind::UnsignedChar,
            CharKind::Utf16 => self.target.unsigned_at_least(16),
            CharKind::Utf32 => self.target.unsigned_at_least(32),
        }
    }

    /// The class that `entity` is a member of.
    pub fn owner_of(&self, entity: Entity) -> Option<RecordId> {
        if let ScopeKind::Record(id) = self[self.properties(entity)?.scope?].kind { Some(id) } else { None }
    }

    pub fn function_kind(&self, id: FunctionId) -> FunctionKind {
        self[id].method.as_ref().map_or(FunctionKind::Ordinary, |method| method.kind)
    }

    /// What must run to destroy an object of type `ty`, or each element of it.
    pub fn destructor_of(&self, ty: TypeId) -> Option<FunctionId> {
        let TypeKind::Record(id) = self.types.kind(self.types.innermost_element(ty)) else { return None };
        let class = self[id].class.as_ref()?;
        class.destructor.filter(|_| !class.facts.contains(ClassFacts::TRIVIAL_DESTRUCTOR))
    }

    /// `None` unless `ty` is a real floating type.
    pub fn float_format(&self, ty: TypeId) -> Option<FloatFormat> {
        let TypeKind::Float(kind) = self.types.kind(ty) else { return None };
        Some(self.target.float_type(kind)?.format)
    }

    /// Whether `ty` is an object type with a size, be it known only at run time.
    pub fn is_complete(&self, ty: TypeId) -> bool {
        match self.types.kind(ty) {
            TypeKind::Void | TypeKind::Function(_) => false,
            TypeKind::Array { length, .. } => length != ArrayLength::Unknown,
            TypeKind::Record(id) => self[id].completion == Completion::Complete,
            TypeKind::Enum(id) => self[id].completion == Completion::Complete || self[id].is_fixed,
            _ => true,
        }
    }

    /// Looks through parentheses, and through selections to what they chose.
    #[inline]
    pub fn without_parens(&self, mut expr: ExprId) -> ExprId {
        loop {
            expr = match self[expr].kind {
                ExprKind::Paren(inner)
                | ExprKind::Generic { chosen: inner, .. }
                | ExprKind::Answered { meaning: inner, .. }
                | ExprKind::Choose { first: inner, chose_first: true, .. }
                | ExprKind::Choose { second: inner, chose_first: false, .. } => inner,
                _ => return expr,
            };
        }
    }

    /// `expr` as checked; `None` if it waits for template arguments.
    #[inline]
    pub fn checked(&self, expr: ExprId) -> Option<ExprId> {
        if let ExprKind::Pattern(id) = self[expr].kind { self[id].checked } else { Some(expr) }
    }

    /// Looks through parentheses and implicit conversions.
    pub fn as_written(&self, mut expr: ExprId) -> ExprId {
        loop {
            expr = self.without_parens(expr);
            let ExprKind::Convert { operand, .. } = self[expr].kind else { return expr };
            expr = operand;
        }
    }

    /// The function that `callee` names directly, if it does.
    pub fn called_function(&self, callee: ExprId) -> Option<FunctionId> {
        if let ExprKind::Function(id) = self[self.as_written(callee)].kind { Some(id) } else { None }
    }

    /// The `consteval` function that `expr` calls, if it calls one by name.
    pub fn immediate_callee(&self, expr: ExprId) -> Option<FunctionId> {
        let function = match self[expr].kind {
            ExprKind::Call { callee, .. } => self.called_function(callee)?,
            ExprKind::MemberCall { function, .. } | ExprKind::Construct { constructor: function, .. } => {
                function
            }
            _ => return None,
        };
        let marks = self[function].properties.marks;
        (marks & (Marks::CONSTEVAL | Marks::TRIVIAL) == Marks::CONSTEVAL).then_some(function)
    }

    /// Whether `entity` is a member of `std`, or of a namespace or class inside it.
    pub fn is_in_std(&self, entity: Entity) -> bool {
        let scope = self.properties(entity).and_then(|properties| properties.scope);
        let outermost = std::iter::successors(scope, |&scope| self[scope].parent)
            .find(|&scope| self[scope].parent == Some(self.file_scope()));
        outermost.is_some_and(|scope| {
        matches!(self[scope].kind, ScopeKind::Namespace(id) if self[id].name.is_some_and(|name| self.text(name) == "std"))
    })
    }

    /// The bit-field that `expr` designates or has just read.
    pub fn bit_field(&self, expr: ExprId) -> Option<FieldId> {
        let mut expr = self.without_parens(expr);
        if let ExprKind::Convert { conversion: Conversion::Load, operand } = self[expr].kind {
            expr = self.without_parens(operand);
        }
        let ExprKind::Member { field, .. } = self[expr].kind else { return None };
        self[field].bit_width.map(|_| field)
    }

    pub fn span_of(&self, expr: ExprId) -> Span {
        Span::new(self.start_of(expr), self[expr].last)
    }

    pub fn start_of(&self, mut expr: ExprId) -> Pos {
        loop {
            expr = match self[expr].kind {
                ExprKind::Convert { operand: first, .. }
                | ExprKind::Step { target: first, is_postfix: true, .. }
                | ExprKind::Binary { left: first, .. }
                | ExprKind::Assign { target: first, .. }
                | ExprKind::CompoundAssign { target: first, .. }
                | ExprKind::Conditional { condition: first, .. }
                | ExprKind::OrElse { first, .. }
                | ExprKind::Call { callee: first, .. }
                | ExprKind::Answered { call: first, .. }
                | ExprKind::Index { left: first, .. }
                | ExprKind::Member { base: first, .. } => first,
                _ => return self[expr].pos,
            };
        }
    }

    pub fn operand_type(&self, operand: Operand) -> TypeId {
        match operand {
            Operand::Expr(expr) => self[expr].ty,
            Operand::Type(name) => self[name].ty,
        }
    }

    /// The code units of a string, without its terminator.
    pub fn string_units(&self, string: StringId) -> impl Iterator<Item = u32> {
        let (narrow, wide): (&[u8], &[u32]) = match self[string].units {
            StringUnits::Narrow(units) => (&self[units], &[]),
            StringUnits::Wide(units) => (&[], &self[units]),
        };
        narrow.iter().map(|&unit| unit.into()).chain(wide.iter().copied())
    }

    pub fn string_length(&self, string: StringId) -> usize {
        match self[string].units {
            StringUnits::Narrow(units) => units.len(),
            StringUnits::Wide(units) => units.len(),
        }
    }

    /// The bytes of a narrow string literal, under any parentheses and conversions.
    pub fn narrow_string(&self, expr: ExprId) -> Option<&[u8]> {
        let ExprKind::String(string) = self[self.as_written(expr)].kind else { return None };
        if let StringUnits::Narrow(units) = self[string].units { Some(&self[units]) } else { None }
    }

    pub fn properties(&self, entity: Entity) -> Option<&Properties> {
        Some(match entity {
            Entity::Error | Entity::TemplateParameter(_) => return None,
            Entity::Variable(id) => &self[id].properties,
            Entity::Function(id) => &self[id].properties,
            Entity::Typedef(id) => &self[id].properties,
            Entity::Record(id) => &self[id].properties,
            Entity::Field(id) => &self[id].properties,
            Entity::Enum(id) => &self[id].properties,
            Entity::Enumerator(id) => &self[id].properties,
            Entity::Namespace(id) => &self[id].properties,
            Entity::Template(id) => &self[id].properties,
        })
    }

    pub fn properties_mut(&mut self, entity: Entity) -> Option<&mut Properties> {
        Some(match entity {
            Entity::Error | Entity::TemplateParameter(_) => return None,
            Entity::Variable(id) => &mut self[id].properties,
            Entity::Function(id) => &mut self[id].properties,
            Entity::Typedef(id) => &mut self[id].properties,
            Entity::Record(id) => &mut self[id].properties,
            Entity::Field(id) => &mut self[id].properties,
            Entity::Enum(id) => &mut self[id].properties,
            Entity::Enumerator(id) => &mut self[id].properties,
            Entity::Namespace(id) => &mut self[id].properties,
            Entity::Template(id) => &mut self[id].properties,
        })
    }

    /// The name of an entity, and where it is defined or else first declared.
    pub fn name_and_pos(&self, entity: Entity) -> (Option<Symbol>, Pos) {
        match entity {
            Entity::Error => (None, Pos::NONE),
            Entity::Variable(id) => (self[id].name, self[id].pos),
            Entity::Function(id) => (Some(self[id].name), self[id].pos),
            Entity::Typedef(id) => (Some(self[id].name), self[id].pos),
            Entity::Record(id) => (self[id].name, self[id].pos),
            Entity::Field(id) => (self[id].name, self[id].pos),
            Entity::Enum(id) => (self[id].name, self[id].pos),
            Entity::Enumerator(id) => (Some(self[id].name), self[id].pos),
            Entity::Namespace(id) => (self[id].name, self[id].pos),
            Entity::Template(id) => (Some(self[id].name), self[id].pos),
            Entity::TemplateParameter(id) => (self[id].name, self[id].pos),
        }
    }

    /// The name that the linker sees for a variable or function with linkage.
    pub fn link_name(&self, entity: Entity) -> Option<Symbol> {
        self.properties(entity)?.details().asm_label.or(self.name_and_pos(entity).0)
    }
}
