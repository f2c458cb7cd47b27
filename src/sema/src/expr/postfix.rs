//! Subscripts, members and compound literals (C23 6.5.3).

use crate::prelude::*;

impl Sema {
    pub fn index(&mut self, left: ExprId, right: ExprId, brackets: Span) -> ExprId {
        let Span { first: pos, last } = brackets;
        let left = if self.unit.kind_of(left).is_vector() { left } else { self.value(left) };
        let right = self.value(right);
        let kind = ExprKind::Index { left, right };
        let (element, subscript) = match (self.unit.kind_of(left), self.unit.kind_of(right)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return self.error_expr(pos),
            (TypeKind::Vector { element, .. }, _) => {
                if !self.require_integer(right, "the subscript") {
                    return self.error_expr(pos);
                }
                let ty = element.with(self.qualifiers(self.unit[left].ty));
                let lane = self.like(left, kind, pos, last);
                self.unit[lane].ty = ty;
                return lane;
            }
            (TypeKind::Pointer(element), _) => (element, right),
            (_, TypeKind::Pointer(element)) => (element, left),
            _ => {
                let ty = self.unit[left].ty;
                return self.fail(d::NOT_SUBSCRIPTABLE, pos, &[&ty]);
            }
        };
        if self.kind(element).is_function() {
            return self.fail(d::NOT_SUBSCRIPTABLE, pos, &[&element]);
        }
        if !self.require_integer(subscript, "the subscript") || !self.check_pointer_step(element, pos) {
            return self.error_expr(pos);
        }
        self.lvalue(kind, element, pos, last)
    }

    /// The fields that lead to the member `name` of `ty`; `None` after an error.
    pub(crate) fn find_member(
        &mut self,
        ty: TypeId,
        name: Symbol,
        pos: Pos,
    ) -> Option<SmallVec<[FieldId; 4]>> {
        match self.kind(ty) {
            TypeKind::Error => {}
            TypeKind::Record(_) if !self.unit.is_complete(ty) => {
                self.report(d::INCOMPLETE_VALUE, pos, &[&ty])
            }
            TypeKind::Record(id) => match self.member_path(id, name) {
                None => _ = self.no_such_member(ty, name, pos),
                found => return found,
            },
            TypeKind::Pointer(pointee) if matches!(self.kind(pointee), TypeKind::Record(_)) => {
                self.report(d::MEMBER_OF_POINTER, pos, &[&ty, &name]);
            }
            _ => self.report(d::MEMBER_OF_NON_RECORD, pos, &[&ty, &name]),
        }
        None
    }

    pub fn member(
        &mut self,
        mut base: ExprId,
        mut is_arrow: bool,
        name: Symbol,
        operator: Pos,
        pos: Pos,
    ) -> ExprId {
        let mut ty = self.unit[base].ty;
        if is_arrow {
            base = self.value(base);
            ty = match self.unit.kind_of(base) {
                TypeKind::Pointer(pointee) => pointee,
                TypeKind::Error => return base,
                _ => return self.fail(d::ARROW_NON_POINTER, operator, &[&ty]),
            };
        }
        let Some(path) = self.find_member(ty, name, pos) else { return self.error_expr(pos) };
        if self.qualifiers(ty).contains(Qualifiers::ATOMIC) {
            self.report(d::MEMBER_OF_ATOMIC, operator, &[&name]);
        }
        let category = if is_arrow { Category::Lvalue } else { self.unit[base].category };
        for field in path {
            let inherited = self.qualifiers(ty) & (Qualifiers::CONST | Qualifiers::VOLATILE);
            ty = self.unit[field].ty.with(inherited);
            if category == Category::Rvalue && !self.kind(ty).is_array() {
                ty = self.unit.types.unqualified(ty);
            }
            let flags =
                if self.unit[field].name.is_some() { ExprFlags::empty() } else { ExprFlags::IMPLICIT };
            let kind = ExprKind::Member { base, field, is_arrow: std::mem::take(&mut is_arrow) };
            base = self.unit.exprs.push(Expr { kind, ty, pos, last: pos, category, flags });
            self.check_availability(Entity::Field(field), pos);
        }
        base
    }

    pub fn compound_literal(&mut self, type_name: TypeNameId, braces: ExprId, pos: Pos) -> ExprId {
        self.needs(Feature::C99, pos, "compound literals");
        let TypeName { mut ty, specifiers, .. } = self.unit[type_name];
        let Specifiers { storage, flags, attributes, .. } = self.unit[specifiers];
        if self.unit.types.is_variable_length(ty) || !self.unit.is_complete(ty) && !self.kind(ty).is_array() {
            return self.fail(d::INVALID_COMPOUND_LITERAL, pos, &[&ty]);
        }
        if matches!(storage, StorageClass::Auto | StorageClass::Extern | StorageClass::Typedef)
            || storage == StorageClass::Register && self.is_at_file_scope()
        {
            return self.fail(d::COMPOUND_LITERAL_STORAGE, pos, &[&storage.spelling()]);
        }
        let is_constexpr = flags.contains(SpecifierFlags::CONSTEXPR);
        if is_constexpr {
            ty = self.constexpr_type(ty, pos);
        }
        let duration = self.duration(storage, flags, pos);
        let variable = self.new_variable(None, pos, ty, VariableKind::CompoundLiteral, duration);
        self.unit[variable].flags.set(VariableFlags::REGISTER, storage == StorageClass::Register);
        self.unit[variable].flags.set(VariableFlags::CONSTEXPR, is_constexpr);
        self.apply_alignas(Entity::Variable(variable), attributes);
        self.initialize_variable(variable, braces);
        let kind = ExprKind::CompoundLiteral { variable, type_name, braces };
        self.lvalue(kind, self.unit[variable].ty, pos, self.unit[braces].last)
    }

    /// Checks a type name that starts no compound literal.
    pub fn check_plain_type_name(&mut self, type_name: TypeNameId) {
        let Specifiers { storage, flags, span, attributes, .. } = self.unit[self.unit[type_name].specifiers];
        if storage != StorageClass::None
            || flags.intersects(SpecifierFlags::THREAD_LOCAL | SpecifierFlags::CONSTEXPR)
        {
            self.report(d::STORAGE_CLASS_IN_TYPE_NAME, span.first, &[]);
        }
        if self.unit[attributes].iter().any(|attribute| attribute.syntax == AttributeSyntax::Alignas) {
            self.report(d::MISPLACED_ALIGNAS, span.first, &[&"a type name"]);
        }
    }
}
