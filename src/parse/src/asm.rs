//! GNU `asm`, as a statement and at file scope.

use portico_sema::AsmParts;

use crate::prelude::*;

impl Parser<'_> {
    pub(crate) fn file_scope_asm(&mut self) -> Parse<DeclarationId> {
        let first = self.advance().pos;
        if self.sema.is_in_function() {
            return Err(self.expected("a declaration"));
        }
        let text = self.parenthesized(Self::narrow_string_literal)?;
        self.expect_semicolon()?;
        Ok(self.sema.declaration(DeclarationKind::Asm(text), self.span_from(first)))
    }

    pub(crate) fn asm_statement(&mut self) -> Parse<StmtId> {
        let first = self.advance().pos;
        let mut parts = AsmParts::default();
        loop {
            let flag = match self.token.kind {
                T::Keyword(K::Volatile) => AsmFlags::VOLATILE,
                T::Keyword(K::Inline) => AsmFlags::INLINE,
                T::Keyword(K::Goto) => AsmFlags::GOTO,
                _ => break,
            };
            let keyword = self.advance();
            if parts.flags.contains(flag) {
                self.sema.report(d::DUPLICATE_ASM_QUALIFIER, keyword.pos, &[&keyword.symbol]);
            }
            parts.flags |= flag;
        }
        let template = self.parenthesized(|p| {
            let template = p.string_literal()?;
            p.asm_sections(&mut parts).map(|()| template)
        })?;
        self.expect_semicolon()?;
        let values: Vec<_> = parts.outputs.iter().chain(&parts.inputs).map(|operand| operand.value).collect();
        let statement = self.sema.asm_statement(template, parts, self.span_from(first));
        Ok(self.keep_forms(values, statement))
    }

    /// Outputs, inputs, clobbers and labels, each after its colon.
    fn asm_sections(&mut self, parts: &mut AsmParts) -> Parse<()> {
        let is_goto = parts.flags.contains(AsmFlags::GOTO);
        let mut section = 0;
        loop {
            let colons = match self.token.kind {
                T::Colon => 1,
                T::ColonColon => 2,
                _ if is_goto && section < 4 => return Err(self.missing(T::Colon)),
                _ => return Ok(()),
            };
            section += colons;
            if section > 3 + usize::from(is_goto) {
                return Ok(());
            }
            self.advance();
            parts.flags |= AsmFlags::EXTENDED;
            match section {
                4 => {
                    let names = self.comma_list(Self::identifier)?;
                    parts
                        .labels
                        .extend(names.into_iter().filter_map(|(name, pos)| self.sema.jump_target(name, pos)));
                }
                _ if matches!(self.token.kind, T::Colon | T::ColonColon | T::RightParen) => {}
                1 => parts.outputs.extend(self.comma_list(Self::asm_operand)?),
                2 => parts.inputs.extend(self.comma_list(Self::asm_operand)?),
                _ => parts.clobbers.extend(self.comma_list(Self::string_literal)?),
            }
        }
    }

    fn asm_operand(&mut self) -> Parse<AsmOperand> {
        let name =
            self.at(T::LeftBracket).then(|| self.enclosed(T::LeftBracket, Self::identifier)).transpose()?;
        let constraint = self.string_literal()?;
        let value = self.parenthesized(Self::expression)?;
        Ok(AsmOperand { name: name.map(|(name, _)| name), constraint, value })
    }
}
