//! Expressions whose values are wrong, lost or dropped.

use crate::prelude::*;

/// How far down an expression is searched for what is known of it, so that long chains take linear time.
const DEPTH: u32 = 8;

fn is_plainly_constant(unit: &Unit, expr: ExprId, depth: u32) -> bool {
    use ExprKind::*;
    let below = |operand| depth > 0 && is_plainly_constant(unit, operand, depth - 1);
    match unit[unit.as_written(expr)].kind {
        Integer { .. }
        | Character { .. }
        | Enumerator(_)
        | Measure { .. }
        | Offsetof { .. }
        | Query { .. } => true,
        Variable(id) => {
            unit.types.qualifiers(unit[id].ty) == Qualifiers::CONST
                && unit[id].kind != VariableKind::Parameter
                && unit[id].init.is_some()
        }
        Cast { operand, .. } | NamedCast { operand, .. } | Unary { operand, .. } => below(operand),
        Binary { left, right, .. } => below(right) && below(left),
        _ => false,
    }
}

fn folded(unit: &Unit, expr: ExprId) -> Option<portico_eval::Folded> {
    unit.int_format(unit[expr].ty)
        .filter(|format| format.bits < 128 && is_plainly_constant(unit, expr, DEPTH))?;
    portico_eval::fold_integer(unit, expr).ok()
}

pub fn constant(unit: &Unit, expr: ExprId) -> Option<i128> {
    folded(unit, expr).filter(|folded| !folded.overflowed).map(|folded| folded.value)
}

fn may_be_negative(unit: &Unit, expr: ExprId, depth: u32) -> bool {
    use BinaryOp::*;
    let expr = unit.without_parens(expr);
    let Some(format) = unit.int_format(unit[expr].ty) else { return true };
    if !format.signed || depth == 0 {
        return false;
    } else if let Some(value) = constant(unit, expr) {
        return value < 0;
    }
    let below = |operand| may_be_negative(unit, operand, depth - 1);
    match unit[expr].kind {
        _ if let TypeKind::Enum(id) = unit.kind_of(expr) => {
            unit[unit[id].enumerators].iter().any(|&id| unit[id].value < 0)
        }
        ExprKind::Convert { operand, .. }
        | ExprKind::Cast { operand, .. }
        | ExprKind::NamedCast { operand, .. } => {
            let width = unit.bit_field(operand).and_then(|field| unit[field].bit_width);
            let keeps_value = |from: IntFormat| from.signed || width.unwrap_or(from.bits) < format.bits;
            !unit.int_format(unit[operand].ty).is_some_and(keeps_value) || below(operand)
        }
        ExprKind::Unary { op, .. } => op != UnaryOp::Not,
        ExprKind::Binary { op: BitAnd, left, right } => below(left) && below(right),
        ExprKind::Binary { op: ShiftRight | Remainder, left, .. } => below(left),
        ExprKind::Binary { op: Add | Multiply | Divide | BitOr | BitXor, left, right }
        | ExprKind::Conditional { then: left, otherwise: right, .. } => below(left) || below(right),
        ExprKind::Binary { op: Comma, right, .. } | ExprKind::Assign { value: right, .. } => below(right),
        ExprKind::Binary { op, .. } => matches!(op, Subtract | ShiftLeft),
        _ => true,
    }
}

/// An operand before the usual arithmetic conversions made it unsigned.
fn unconverted(unit: &Unit, mut expr: ExprId) -> ExprId {
    while let ExprKind::Convert { conversion: Conversion::Arithmetic | Conversion::Identity, operand } =
        unit[expr].kind
    {
        expr = operand;
    }
    expr
}

impl Linter<'_> {
    /// Sema has already looked for overflow in the initialisers of static objects.
    pub(crate) fn check_values(&mut self, graph: &Graph, is_function: bool) {
        let unit = self.unit;
        let wants_formats = self.wants(d::FORMAT_TYPE) || self.wants(d::FORMAT_FROM_DATA);
        let wants_signs = self.wants(d::SIGN_COMPARISON);
        for expr in graph.live(&graph.exprs) {
            match unit[expr].kind {
                ExprKind::Binary { op, left, right } if op.is_comparison() && wants_signs => {
                    self.check_signs(expr, op, [left, right]);
                }
                ExprKind::Binary { op, left, right } => {
                    self.check_right_operand(expr, op, unit[left].ty, right);
                    if is_function && matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply) {
                        self.check_overflow(expr, [left, right]);
                    }
                }
                ExprKind::CompoundAssign { op, value, computation, .. } => {
                    self.check_right_operand(expr, op, computation, value);
                }
                ExprKind::Convert { conversion: Conversion::Arithmetic, operand }
                    if !graph.casts.contains(&expr) =>
                {
                    self.check_conversion(operand, unit[expr].ty, None);
                }
                ExprKind::Assign { target, value } if let Some(field) = unit.bit_field(target) => {
                    self.check_bit_field(value, field);
                }
                ExprKind::Call { callee, arguments }
                    if wants_formats && let Some(id) = unit.called_function(callee) =>
                {
                    self.check_format(id, &unit[arguments], 1);
                }
                ExprKind::MemberCall { function, arguments } if wants_formats => {
                    self.check_format(function, &unit[arguments], 1);
                }
                ExprKind::Construct { constructor, arguments } if wants_formats => {
                    self.check_format(constructor, &unit[arguments], 2);
                }
                ExprKind::Aggregate(id) if let TypeKind::Record(record) = unit.kind_of(expr) => {
                    for element in &unit[unit[id].elements] {
                        self.check_bit_field(
                            element.value,
                            unit[unit[record].fields][element.index as usize],
                        );
                    }
                }
                ExprKind::Delete(id) => self.check_delete(unit[id], unit[expr].pos),
                _ => {}
            }
        }
        graph.discarded.iter().for_each(|&(_, expr)| self.note_assignment(expr));
        graph.live(&graph.discarded).for_each(|expr| self.check_discarded(expr));
        if unit.compilation.dialect.has(portico_base::Feature::Cxx20) {
            self.check_volatile_uses(graph);
        }
    }

    /// [depr.volatile.type].
    fn check_volatile_uses(&mut self, graph: &Graph) {
        let unit = self.unit;
        let is_volatile =
            |target: ExprId| unit.types.qualifiers(unit[target].ty).contains(Qualifiers::VOLATILE);
        for expr in graph.live(&graph.exprs) {
            match unit[expr].kind {
                ExprKind::Step { target, is_increment, .. } if is_volatile(target) => {
                    self.warn(
                        d::VOLATILE_STEP,
                        unit[expr].pos,
                        &[if is_increment { "++" } else { "--" }.into()],
                    );
                }
                ExprKind::Assign { target, .. }
                    if is_volatile(target) && graph.read_assignments.contains(&expr) =>
                {
                    self.warn(d::VOLATILE_ASSIGNMENT, unit[expr].pos, &[])
                }
                _ => {}
            }
        }
    }

    fn check_signs(&mut self, comparison: ExprId, op: BinaryOp, operands: [ExprId; 2]) {
        let unit = self.unit;
        let Some(IntFormat { signed: false, bits }) = unit.int_format(unit[operands[0]].ty) else { return };
        let written = operands.map(|operand| unconverted(unit, operand));
        let Some(signed) = written.iter().position(|&operand| may_be_negative(unit, operand, DEPTH)) else {
            return;
        };
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if let Some(other) = constant(unit, written[1 - signed]) {
            // No negative number becomes a small one; and who writes a mask in hexadecimal means its bits.
            let is_mask = matches!(unit[unit.as_written(written[1 - signed])].kind,
                ExprKind::Integer { spelling, .. } if unit.text(spelling).to_lowercase().starts_with("0x"));
            if is_equality && (other >> (bits - 1) == 0 || is_mask)
                || constant(unit, written[signed]).is_some()
            {
                return;
            }
        }
        self.warn(
            d::SIGN_COMPARISON,
            unit[comparison].pos,
            &written.map(|operand| self.type_name(unit[operand].ty)),
        );
    }

    fn check_right_operand(&mut self, expr: ExprId, op: BinaryOp, ty: TypeId, right: ExprId) {
        let is_division = matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
        let Some(format) = self.unit.int_format(ty).filter(|_| is_division || op.is_shift()) else { return };
        let pos = self.unit[expr].pos;
        match constant(self.unit, right) {
            Some(0) if is_division => self.warn(d::DIVISION_BY_ZERO, pos, &[]),
            Some(..0) if !is_division => self.warn(d::SHIFT_NEGATIVE, pos, &[]),
            Some(count) if !is_division && count >= format.bits.into() => {
                self.warn(d::SHIFT_TOO_FAR, pos, &[count.to_string(), self.type_name(ty)]);
            }
            _ => {}
        }
    }

    fn check_overflow(&mut self, expr: ExprId, operands: [ExprId; 2]) {
        let unit = self.unit;
        if folded(unit, expr).is_some_and(|folded| folded.overflowed)
            && operands.iter().all(|&operand| constant(unit, operand).is_some())
            && !unit.compilation.dialect.has(portico_base::Feature::WrappingOverflow)
        {
            self.warn(d::OVERFLOW, unit[expr].pos, &[self.type_name(unit[expr].ty)]);
        }
    }

    fn check_bit_field(&mut self, value: ExprId, field: FieldId) {
        let field = &self.unit[field];
        if field.bit_width.is_some_and(|width| width > 0) && self.unit.types.kind(field.ty) != TypeKind::Bool
        {
            self.check_conversion(unconverted(self.unit, value), field.ty, field.bit_width);
        }
    }

    /// A value that fits the bits of its target, signed or not, is taken to be meant.
    fn check_conversion(&mut self, value: ExprId, ty: TypeId, width: Option<u32>) {
        let unit = self.unit;
        let Some((from, to)) = unit.int_format(unit[value].ty).zip(unit.int_format(ty)) else { return };
        let bits = width.unwrap_or(to.bits);
        let Some(before) = (bits < from.bits).then(|| constant(unit, value)).flatten() else { return };
        let is_complement =
            matches!(unit[unit.as_written(value)].kind, ExprKind::Unary { op: UnaryOp::Complement, .. });
        if !(-1 << (bits - 1)..1 << bits).contains(&before) && !is_complement {
            let kept = before << (128 - bits);
            let after = if to.signed { kept >> (128 - bits) } else { (kept as u128 >> (128 - bits)) as i128 };
            let target = width.map_or(self.type_name(ty), |bits| format!("a bit-field of width {bits}"));
            let arguments = [self.type_name(unit[value].ty), target, before.to_string(), after.to_string()];
            self.warn(d::VALUE_CHANGED, unit.start_of(value), &arguments);
        }
    }

    fn check_result(&mut self, call: ExprId, function: FunctionId) {
        let unit = self.unit;
        let result = unit.types.function_signature(unit[function].ty).map(|signature| signature.result);
        let ty = match result.map(|result| unit.types.kind(result)) {
            Some(TypeKind::Void) if !matches!(unit[call].kind, ExprKind::Construct { .. }) => return,
            Some(TypeKind::Record(id)) => Some(Entity::Record(id)),
            Some(TypeKind::Enum(id)) => Some(Entity::Enum(id)),
            _ => None,
        };
        let mut candidates =
            [Entity::Function(function)].into_iter().chain(ty).filter_map(|it| unit.properties(it));
        if let Some(marked) = candidates.find(|it| it.has(Traits::NO_DISCARD)) {
            let reason = marked.details().reason_to_use.map_or(String::new(), |reason| {
                let bytes: Vec<u8> = unit.string_units(reason).map(|code| code as u8).collect();
                format!(": {}", String::from_utf8_lossy(&bytes).escape_debug())
            });
            self.warn(
                d::UNUSED_RESULT,
                unit.start_of(call),
                &[self.name(Entity::Function(function)), reason],
            );
            self.note(d::DECLARED_HERE, unit[function].pos);
        }
    }

    fn check_discarded(&mut self, mut expr: ExprId) {
        use ExprKind::*;
        let unit = self.unit;
        loop {
            expr = match unit[unit.as_written(expr)].kind {
                Materialize { value: inner, .. } | Binary { op: BinaryOp::Comma, right: inner, .. } => inner,
                NamedCast { operand, .. }
                    if matches!(unit[unit.as_written(operand)].kind, Construct { .. }) =>
                {
                    operand
                }
                Await(id) => unit[id].resume,
                _ => break,
            };
        }
        let expr = unit.as_written(expr);
        let is_volatile = unit.types.qualifiers(unit[expr].ty).contains(Qualifiers::VOLATILE);
        match unit[expr].kind {
            Call { callee, .. } => {
                unit.called_function(callee).into_iter().for_each(|id| self.check_result(expr, id))
            }
            MemberCall { function, .. } | Construct { constructor: function, .. } => {
                self.check_result(expr, function)
            }
            Binary { op: BinaryOp::And | BinaryOp::Or, .. } => {}
            Integer { .. }
            | Character { .. }
            | Float { .. }
            | String(_)
            | Enumerator(_)
            | Variable(_)
            | Function(_)
            | Member { .. }
            | Index { .. }
            | Unary { .. }
            | Binary { .. }
            | Cast { .. }
            | Measure { .. }
                if !unit.kind_of(expr).is_void()
                    && !is_volatile
                    && !unit[expr].flags.contains(ExprFlags::IMPLICIT)
                    && !unit[expr].pos.is_in_macro() =>
            {
                self.warn(d::UNUSED_VALUE, unit[expr].pos, &[]);
            }
            _ => {}
        }
    }
}
