//! Recording what was written, beside what sema makes of it. The forms are those of `portico_il::WrittenForms`.

use super::prelude::*;

impl Parser<'_> {
    /// Records what starts at `pos`, unless it is in a system header that is read no further than needed.
    pub(crate) fn choose_recording(&mut self, pos: Pos) {
        self.cxx.records = !self.sema.may_stay_unread(pos);
        self.sema
            .record_lookups(self.cxx.records && !self.sema.unit.compilation.sources.is_in_system_header(pos));
    }

    /// Says that `meaning` was written as `syntax`, and gives it back.
    #[inline]
    pub(crate) fn wrote(&mut self, meaning: ExprId, syntax: Syntax, operands: &[ExprId], pos: Pos) -> ExprId {
        if self.cxx.records {
            self.record_expr(meaning, syntax, operands, pos);
        }
        meaning
    }

    fn record_expr(&mut self, meaning: ExprId, syntax: Syntax, operands: &[ExprId], pos: Pos) {
        let unit = &mut self.sema.unit;
        let operands: Option<SmallVec<[_; 8]>> =
            operands.iter().map(|operand| unit.written.exprs.get(operand).copied()).collect();
        let Some(operands) = operands else {
            unit.written.exprs.remove(&meaning);
            return;
        };
        let operands = unit.written_expr_lists.add(operands);
        let id = unit.written_exprs.push(WrittenExpr { syntax, operands, pos, meaning, is_direct: false });
        unit.written.exprs.insert(meaning, id);
    }

    /// Builds a form that holds a name or a type, whose written form `syntax` has.
    pub(super) fn make_as(&mut self, form: Form, syntax: Syntax, operands: &[ExprId], pos: Pos) -> ExprId {
        let meaning = self.sema.build(form, operands, self.span_from(pos));
        self.wrote(meaning, syntax, operands, pos)
    }

    pub(super) fn make_typed(
        &mut self,
        form: impl FnOnce(TypeId) -> Form,
        name: TypeNameId,
        operands: &[ExprId],
        pos: Pos,
    ) -> ExprId {
        let form = form(self.sema.unit[name].ty);
        self.make_as(form, Syntax::Typed(form, name), operands, pos)
    }

    /// Lets `converted`, which sema made of `original`, lead to the same written form. Gives it back.
    #[inline]
    pub(crate) fn keep_form(&mut self, original: ExprId, converted: ExprId) -> ExprId {
        let forms = &mut self.sema.unit.written.exprs;
        if self.cxx.records
            && let Some(&written) = forms.get(&original)
        {
            forms.insert(converted, written);
        }
        converted
    }

    /// Likewise for the expressions of a statement, which are `originals` in the order written.
    pub(crate) fn keep_forms(&mut self, originals: impl IntoIterator<Item = ExprId>, stmt: StmtId) -> StmtId {
        if !self.cxx.records {
            return stmt;
        }
        let unit = &self.sema.unit;
        let converted: Exprs = match unit[stmt].kind {
            StmtKind::Expr(value)
            | StmtKind::Return(Some(value))
            | StmtKind::ComputedGoto(value)
            | StmtKind::Switch { value, .. } => smallvec::smallvec![value],
            StmtKind::Case { case, .. } if let Case::Values { first, last, .. } = unit[case] => {
                [first].into_iter().chain(last).collect()
            }
            StmtKind::Asm(id) => unit[unit[id].outputs]
                .iter()
                .chain(&unit[unit[id].inputs])
                .map(|operand| operand.value)
                .collect(),
            _ => Exprs::new(),
        };
        for (original, converted) in originals.into_iter().zip(converted) {
            self.keep_form(original, converted);
        }
        stmt
    }

    pub(crate) fn converted_condition(&mut self, expr: ExprId) -> ExprId {
        let converted = self.sema.condition(expr);
        self.keep_form(expr, converted)
    }

    pub(super) fn mark_direct(&mut self, initializer: ExprId) {
        let unit = &mut self.sema.unit;
        if self.cxx.records
            && let Some(&id) = unit.written.exprs.get(&initializer)
        {
            unit[id].is_direct = true;
        }
    }

    pub(super) fn record_name(&mut self, parts: impl IntoIterator<Item = NamePart>) -> WrittenName {
        if self.cxx.records { self.sema.unit.name_parts.add(parts) } else { List::EMPTY }
    }

    pub(super) fn record_identifiers(&mut self, names: &[(Symbol, Pos)]) -> WrittenName {
        self.record_name(names.iter().map(|&(name, pos)| plain_part(NamePartKind::Identifier(name), pos)))
    }

    pub(super) fn record_arguments(
        &mut self,
        arguments: impl IntoIterator<Item = WrittenArgument>,
    ) -> List<WrittenArgument> {
        if self.cxx.records { self.sema.unit.written_arguments.add(arguments) } else { List::EMPTY }
    }

    pub(super) fn record_mentions(&mut self, mentions: impl IntoIterator<Item = Mention>) -> List<Mention> {
        if self.cxx.records { self.sema.unit.mentions.add(mentions) } else { List::EMPTY }
    }

    /// For a type that is read without [`Self::type_name`].
    pub(super) fn record_type_name(
        &mut self,
        ty: TypeId,
        specifiers: SpecifiersId,
        derivations: List<Derivation>,
    ) -> TypeNameId {
        let span = self.span_from(self.sema.unit[specifiers].span.first);
        self.sema.unit.type_names.push(TypeName { ty, specifiers, derivations, span })
    }

    pub(super) fn record_type(&mut self, list: &mut portico_sema::SpecifierList, written: WrittenType) {
        list.written = self.cxx.records.then_some(written);
    }

    pub(super) fn record_declarator(&mut self, decl: DeclId, change: impl FnOnce(&mut WrittenDeclarator)) {
        if self.cxx.records {
            change(self.sema.unit.written.declarators.entry(decl).or_default());
        }
    }

    /// For the declaration that has just been read, and is about to be made.
    pub(super) fn record_declaration(&mut self, written: WrittenDeclaration) {
        self.cxx.declaration = self.cxx.records.then_some(written);
    }

    pub(super) fn record_statement(&mut self, stmt: StmtId, written: WrittenStmt) -> StmtId {
        if self.cxx.records {
            self.sema.unit.written.statements.insert(stmt, written);
        }
        stmt
    }
}

pub(super) fn plain_part(kind: NamePartKind, pos: Pos) -> NamePart {
    NamePart { kind, pos, has_template_keyword: false, arguments: None }
}

/// `flag`, if it `holds`.
pub(super) fn flag_if(flag: MentionFlags, holds: bool) -> MentionFlags {
    if holds { flag } else { MentionFlags::empty() }
}
