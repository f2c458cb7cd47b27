//! Replacing an expression. The code around it has been checked for its type, so the new one gets that type.

use super::index::Part;
use super::{EditIndex, Grammar, Inserted, Outcome, Site, Target, TextReader};
use crate::prelude::*;

impl Sema {
    pub(super) fn expression_site(&self, mut expr: ExprId, index: &EditIndex) -> Outcome<Site> {
        let unit = &self.unit;
        while let ExprKind::Convert { operand: inner, .. } | ExprKind::Materialize { value: inner, .. } =
            unit[expr].kind
        {
            expr = inner;
        }
        let site = Site {
            pos: unit.start_of(expr),
            path: index.path(Part::Expr(expr))?,
            target: Target::Expr(expr),
        };
        let is_written = if self.is_cxx() {
            self.written_node(expr).is_some()
        } else {
            !unit[expr].flags.contains(ExprFlags::IMPLICIT)
        };
        if !is_written
            || matches!(unit[expr].kind, ExprKind::Aggregate(_))
            || unit.compilation.sources.is_in_system_header(site.pos)
        {
            return Err(
                "only an expression that the program wrote can be replaced, and no list in braces".into()
            );
        }
        let used = self.use_of(&site);
        let is_constant = || self.folded(used).is_some();
        for &part in site.path.iter().skip_while(|&&part| part != Part::Expr(used)).skip(1) {
            return Err(match part {
                Part::Function(id) if unit[id].properties.is(Marks::TEMPLATED) => "an expression in a template cannot be replaced",
                Part::Variable(id) if self.may_be_folded(id) => "the value of this constant may have been used elsewhere",
                Part::Stmt(id) if matches!(unit.written.statements.get(&id), Some(&WrittenStmt::ConstantIf { condition, .. }) if site.path.contains(&Part::Expr(condition))) => {
                    "the condition of 'if constexpr' has chosen a branch already"
                }
                Part::Stmt(id) if matches!(unit[id].kind, StmtKind::Asm(_)) && is_constant() => "an 'asm' may need this constant",
                Part::Expr(id) => match unit[id].kind {
                    ExprKind::Convert { conversion: Conversion::Null, .. } | ExprKind::Cast { conversion: Conversion::Null, .. } => {
                        "this is part of a null pointer constant"
                    }
                    ExprKind::Call { callee, .. }
                        if unit.called_function(callee).is_some_and(|id| unit[id].builtin.is_some() && (callee == used || !unit[id].is_in_library && is_constant())) => {
                        "a builtin function has been checked for this operand"
                    }
                    _ => continue,
                },
                _ => continue,
            }
            .into());
        }
        Ok(site)
    }

    fn may_be_folded(&self, id: VariableId) -> bool {
        let Variable { ty, flags, .. } = self.unit[id];
        let is_constant_integer =
            self.is_cxx() && self.kind(ty).is_integer() && self.qualifiers(ty).contains(Qualifiers::CONST);
        flags.contains(VariableFlags::CONSTEXPR) || is_constant_integer
    }

    /// The node for the value that the target's surroundings take: the target, with those conversions that
    /// depend on more than its type.
    fn use_of(&self, site: &Site) -> ExprId {
        use Conversion::*;
        let unit = &self.unit;
        let mut exprs =
            site.path.iter().map_while(|&part| if let Part::Expr(id) = part { Some(id) } else { None });
        let mut used = exprs.next().expect("a replaced expression starts its path");
        for outer in exprs {
            match unit[outer].kind {
                ExprKind::Paren(_) => {}
                ExprKind::Convert {
                    conversion: Load | ArrayToPointer | FunctionToPointer | Null, ..
                } => used = outer,
                ExprKind::Convert { conversion: Arithmetic, .. } if unit.bit_field(used).is_some() => {
                    return outer;
                }
                _ => break,
            }
        }
        used
    }

    /// In C++, the written form of exactly this expression.
    fn written_node(&self, expr: ExprId) -> Option<WrittenExprId> {
        let unit = &self.unit;
        // The name of a function or member means nothing until its use settles it.
        let is_settled_by = |written: &WrittenExpr| {
            let meaning = unit[written.meaning];
            matches!(meaning.kind, ExprKind::Unresolved(_))
                && matches!(written.syntax, Syntax::Name(_) | Syntax::Member { .. })
                && meaning.pos == unit[expr].pos
        };
        match unit[expr].kind {
            _ if unit[expr].flags.contains(ExprFlags::IMPLICIT) => None,
            _ if let Some(&id) = unit.written.exprs.get(&expr).filter(|&&id| unit[id].meaning == expr) => {
                Some(id)
            }
            ExprKind::Member { .. } => {
                unit.written_exprs.iter().find(|(_, written)| is_settled_by(written)).map(|(id, _)| id)
            }
            _ => None,
        }
    }

    pub(super) fn read_replacement(
        &mut self,
        site: &Site,
        old: ExprId,
        read: TextReader,
    ) -> Option<Outcome<Inserted>> {
        let Inserted::Expr(written) = read(self, Grammar::Expression)? else { return None };
        let form = self.unit.written.exprs.get(&written).copied();
        let new = if self.is_cxx() { self.settle(written) } else { written };
        let used = self.use_of(site);
        let fitted = match self.unit[used].category {
            _ if self.is_error(new) => return None,
            Category::Rvalue if self.unit.kind_of(used).is_scalar() || !self.is_cxx() => {
                self.fitted_value(used, new, form)
            }
            _ => self.fitted_object(site, old, new).map(|()| (new, form)),
        };
        Some(fitted.and_then(|(new, form)| {
            self.unit.written.exprs.extend(form.map(|form| (new, form)));
            let is_static = |&part: &Part| matches!(part, Part::Variable(id) if self.unit[id].duration != Duration::Automatic);
            let is_constant = || match self.unit[new].category {
                Category::Rvalue => portico_eval::check_initializer(&self.unit, new).is_ok(),
                _ => matches!(self.unit[self.unit.without_parens(new)].kind, ExprKind::String(_) | ExprKind::Function(_))
                    || matches!(self.unit[new].kind, ExprKind::Variable(id) if self.unit[id].duration == Duration::Static),
            };
            if !self.is_cxx() && site.path.iter().any(is_static) && !is_constant() {
                return Err("the initializer of a static variable must be constant".into());
            }
            Ok(Inserted::Expr(new))
        }))
    }

    fn type_mismatch(&self, old: ExprId, new: ExprId) -> String {
        let [old, new] = [old, new].map(|expr| self.unit.type_text(self.unit[expr].ty));
        format!("the new expression has type '{new}' where '{old}' is needed")
    }

    fn fitted_value(
        &mut self,
        used: ExprId,
        new: ExprId,
        form: Option<WrittenExprId>,
    ) -> Outcome<(ExprId, Option<WrittenExprId>)> {
        let (ty, is_bit_field, value) =
            (self.unit[used].ty, self.unit.bit_field(new).is_some(), self.value(new));
        let is_number =
            |kind: TypeKind| kind.is_arithmetic() && !(self.is_cxx() && matches!(kind, TypeKind::Enum(_)));
        if self.same_unqualified(ty, self.unit[value].ty) && !is_bit_field {
            return Ok((value, form));
        } else if !is_number(self.kind(ty)) || !self.unit.kind_of(value).is_arithmetic() {
            return Err(self.type_mismatch(used, value));
        }
        // Printed as source, it must have that type too, so the conversion is a cast.
        let named =
            self.bare(if let TypeKind::Enum(id) = self.kind(ty) { self.unit[id].underlying } else { ty });
        let span = Span::at(self.unit.start_of(new));
        let (storage, flags) = (StorageClass::None, SpecifierFlags::empty());
        let specifiers = self.unit.specifiers.push(Specifiers {
            span,
            storage,
            flags,
            ty: named,
            tag: None,
            attributes: List::EMPTY,
        });
        let name =
            self.unit.type_names.push(TypeName { ty: named, specifiers, derivations: List::EMPTY, span });
        let Some(operand) = form else {
            let cast = self.cast(name, value, span.first);
            return Ok((self.convert_arithmetic(cast, ty), None));
        };
        let form = Form::Cast { style: CastStyle::Static, ty: named };
        let (meaning, operands) =
            (self.build(form, &[value], span), self.unit.written_expr_lists.add([operand]));
        let written = WrittenExpr {
            syntax: Syntax::Typed(form, name),
            operands,
            pos: span.first,
            meaning,
            is_direct: false,
        };
        Ok((meaning, Some(self.unit.written_exprs.push(written))))
    }

    fn fitted_object(&mut self, site: &Site, old: ExprId, new: ExprId) -> Outcome {
        let (ours, theirs) = (self.unit[old], self.unit[new]);
        let is_string = |expr| matches!(self.unit[self.unit.without_parens(expr)].kind, ExprKind::String(_));
        let leaves_function =
            |id: StmtId| matches!(self.unit[id].kind, StmtKind::Return(_) | StmtKind::CoReturn { .. });
        let is_thrown =
            |&part: &Part| matches!(part, Part::Expr(id) if matches!(self.unit[id].kind, ExprKind::Throw(_)));
        let is_accessed = matches!(site.path[1], Part::Expr(id) if matches!(self.unit[id].kind, ExprKind::Member { .. } | ExprKind::MemberCall { .. }));
        let may_be_moved = self.record(ours.ty).is_some()
            && ours.category == Category::Lvalue
            && !is_accessed
            && (site.statements().any(leaves_function) || site.path.iter().any(is_thrown));
        if self.canonical(ours.ty) != self.canonical(theirs.ty) {
            return Err(self.type_mismatch(old, new));
        } else if ours.category != theirs.category {
            return Err(format!(
                "the new expression must {}be an lvalue",
                if ours.category == Category::Lvalue { "" } else { "not " }
            ));
        } else if ours.category == Category::Xvalue || self.is_cxx() && may_be_moved {
            return Err("an object that may be moved from cannot be replaced alone".into());
        } else if self.unit.bit_field(old).or(self.unit.bit_field(new)).is_some() {
            return Err("a bit-field can only be exchanged where its value is read".into());
        } else if is_string(old) {
            return Err("a string that initializes an array cannot be replaced".into());
        } else if ours.category == Category::Lvalue && !self.is_cxx() {
            // It refuses a `register` variable.
            self.address_of(new, theirs.pos);
        }
        Ok(())
    }

    /// Lists in braces and declarators hold the old node itself, and the code around it the converted one.
    pub(super) fn put_replacement(&mut self, site: &Site, old: ExprId, new: ExprId, index: &mut EditIndex) {
        let used = self.use_of(site);
        if let Some((written, inner)) = self.written_node(old).zip(self.unit.written_form(new)) {
            let operands = self.unit.written_expr_lists.add([inner]);
            self.unit[written] = WrittenExpr {
                syntax: Syntax::Operation(Form::Paren),
                operands,
                meaning: old,
                ..self.unit[written]
            };
            self.unit.written.exprs.insert(old, written);
        }
        index.forget_within(&self.unit, Part::Expr(used));
        let Expr { ty, category, .. } = self.unit[new];
        for id in [old, used] {
            let flags = self.unit[id].flags & (ExprFlags::SHARED | ExprFlags::EACH);
            self.unit[id] = Expr { kind: ExprKind::Paren(new), ty, category, flags, ..self.unit[id] };
        }
        index.adopt(&self.unit, Part::Expr(new), Part::Expr(used));
    }
}
