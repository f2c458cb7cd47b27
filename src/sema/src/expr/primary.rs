//! Names, parentheses and selections (C23 6.5.2).

use crate::prelude::*;
use crate::scope::Namespace;

/// The most associations in one `_Generic`; each is compared with all before it.
const MAX_ASSOCIATIONS: usize = 4096;

impl Sema {
    pub fn name(&mut self, name: Symbol, pos: Pos, is_called: bool) -> ExprId {
        let (entity, ty) = match self.scopes.find(Namespace::Ordinary, name) {
            Some(binding) => (binding.entity, binding.ty),
            None => match self.find_builtin(name) {
                Some(id) => (Entity::Function(id), self.unit[id].ty),
                None if self.is_reserved_for_builtins(name) => {
                    return self.fail(d::UNKNOWN_BUILTIN, pos, &[&name]);
                }
                None if is_called && !self.has(Feature::C23) && !self.is_reserved_for_intrinsics(name) => {
                    let (id, ty) = self.declare_implicitly(name, pos);
                    (Entity::Function(id), ty)
                }
                None if self.undeclared.insert(name) => return self.undeclared_name(name, pos),
                None => return self.error_expr(pos),
            },
        };
        self.check_availability(entity, pos);
        match entity {
            Entity::Variable(id) => {
                self.unit[id].flags |= VariableFlags::REFERENCED;
                self.note_capture(id);
                if self.unit[id].linkage == Linkage::Internal {
                    self.note_static_in_inline(name, pos);
                }
                self.lvalue(ExprKind::Variable(id), ty, pos, pos)
            }
            Entity::Function(id) => {
                self.unit[id].is_referenced = true;
                if self.unit[id].linkage == Linkage::Internal {
                    self.note_static_in_inline(name, pos);
                    if self.unit[id].body.is_none() {
                        self.note_use_without_definition(id);
                    }
                }
                self.lvalue(ExprKind::Function(id), ty, pos, pos)
            }
            Entity::Enumerator(id) => self.rvalue(ExprKind::Enumerator(id), self.unit[id].ty, pos, pos),
            Entity::Typedef(_) => self.fail(d::TYPE_AS_EXPRESSION, pos, &[&name]),
            _ => self.error_expr(pos),
        }
    }

    /// A name cannot be used in the initialiser that gives it its type (C23 6.7.1p12).
    pub fn report_underspecified(&mut self, name: Symbol, pos: Pos) -> ExprId {
        self.fail(d::USED_IN_OWN_DEDUCTION, pos, &[&name])
    }

    pub(crate) fn current_function_name(&self) -> Vec<u8> {
        match &self.function {
            Some(function) if self.is_cxx() => self.unit.function_name(function.id).into_bytes(),
            Some(function) => self.unit.compilation.lexicon.bytes(self.unit[function.id].name).to_vec(),
            None => Vec::new(),
        }
    }

    /// `__func__`, which is one object throughout a function.
    pub fn function_name(&mut self, spelling: Symbol, pos: Pos) -> ExprId {
        if self.is_cxx() && self.unit.compilation.lexicon.bytes(spelling) == b"__PRETTY_FUNCTION__" {
            let (string, ty) = {
                let function = self.function.as_ref().map(|function| function.id);
                let heading = function.map_or("top level".into(), |id| self.pretty_function(id));
                self.made_string(heading.as_bytes())
            };
            return self.lvalue(ExprKind::FunctionName { string, spelling }, ty, pos, pos);
        }
        let (string, ty) = match self.function.as_ref().and_then(|function| function.name_string) {
            Some(made) => made,
            None => self.made_string(&self.current_function_name()),
        };
        match &mut self.function {
            Some(function) => function.name_string = Some((string, ty)),
            None => self.report(d::FUNCTION_NAME_OUTSIDE_FUNCTION, pos, &[&spelling]),
        }
        self.lvalue(ExprKind::FunctionName { string, spelling }, ty, pos, pos)
    }

    pub fn parentheses(&mut self, inner: ExprId, span: Span) -> ExprId {
        self.like(inner, ExprKind::Paren(inner), span.first, span.last)
    }

    pub fn generic_selection(
        &mut self,
        control: Operand,
        associations: &[Association],
        span: Span,
    ) -> ExprId {
        self.needs(Feature::C11, span.first, "'_Generic'");
        if associations.len() > MAX_ASSOCIATIONS {
            return self.fail(d::TOO_MANY_ASSOCIATIONS, span.first, &[&MAX_ASSOCIATIONS]);
        }
        let wanted = match control {
            Operand::Expr(expr) if self.unit.kind_of(expr).is_void() => TypeId::VOID,
            Operand::Expr(expr) => {
                let value = self.value(expr);
                self.unit[value].ty
            }
            Operand::Type(name) => {
                self.extension(span.first, "a type as the controlling operand of '_Generic'");
                self.unit[name].ty
            }
        };
        let mut has_error = self.kind(wanted).is_error();
        let (mut matching, mut default) = (None, None);
        let mut seen = SmallVec::<[TypeId; 16]>::new();
        for &Association { type_name, value, pos } in associations {
            let Some(ty) = type_name.map(|name| self.unit[name].ty) else {
                if default.replace(value).is_some() {
                    self.report(d::DUPLICATE_GENERIC_DEFAULT, pos, &[]);
                }
                continue;
            };
            if self.kind(ty).is_error() {
                has_error = true;
                continue;
            }
            if self.unit.types.is_variably_modified(ty)
                || !self.unit.is_complete(ty) && matches!(control, Operand::Expr(_))
            {
                self.report(d::INVALID_ASSOCIATION, pos, &[&ty]);
            } else if seen.iter().any(|&other| self.compatible(ty, other)) {
                self.report(d::COMPATIBLE_ASSOCIATIONS, pos, &[&ty]);
            } else if !has_error && self.compatible(ty, wanted) && matching.replace(value).is_some() {
                self.report(d::COMPATIBLE_ASSOCIATIONS, pos, &[&wanted]);
            }
            seen.push(ty);
        }
        let chosen = match matching.or(default) {
            _ if has_error => return self.error_expr(span.first),
            Some(chosen) => chosen,
            None => return self.fail(d::NO_ASSOCIATION, span.first, &[&wanted]),
        };
        let associations = self.unit.associations.add(associations.iter().copied());
        let selection = self.unit.generics.push(GenericSelection { control, associations });
        self.like(chosen, ExprKind::Generic { selection, chosen }, span.first, span.last)
    }

    pub fn choose_expr(&mut self, condition: ExprId, first: ExprId, second: ExprId, span: Span) -> ExprId {
        let condition = self.value(condition);
        let Some(value) = self.integer_constant(condition, "the condition of '__builtin_choose_expr'") else {
            return self.error_expr(span.first);
        };
        let kind = ExprKind::Choose { condition, first, second, chose_first: value != 0 };
        self.like(if value != 0 { first } else { second }, kind, span.first, span.last)
    }

    pub fn va_arg(&mut self, list: ExprId, type_name: TypeNameId, span: Span) -> ExprId {
        let list = self.va_list_pointer(list);
        let ty = self.unit[type_name].ty;
        if self.is_error(list) {
            return list;
        }
        if !self.unit.is_complete(ty) {
            return self.fail(d::INCOMPLETE_VALUE, self.unit[type_name].span.first, &[&ty]);
        }
        if self.kind(ty).is_array() {
            return self.fail(d::VA_ARG_ARRAY, span.first, &[&ty]);
        }
        let promoted = self.argument_promotion(ty);
        if !self.compatible_unqualified(ty, promoted) {
            self.report(d::VA_ARG_PROMOTED, span.first, &[&ty, &promoted]);
        }
        let ty = self.unit.types.unqualified(ty);
        self.rvalue(ExprKind::VaArg { list, type_name }, ty, span.first, span.last)
    }
}
