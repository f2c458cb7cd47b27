//! `__builtin_tgmath(functions..., arguments...)`, on which glibc builds `<tgmath.h>` (C23 7.27).

use super::check::Call;
use crate::prelude::*;

struct Candidate {
    function: ExprId,
    result: TypeId,
    parameters: Vec<TypeId>,
}

impl Sema {
    /// The call of the function that suits the arguments.
    pub(super) fn type_generic_call(&mut self, call: &mut Call, close: Pos) -> Option<ExprId> {
        self.expect_count(call, 3, usize::MAX)?;
        let arity = self.candidate(call, 0)?.parameters.len();
        self.expect_count(call, arity + 2, usize::MAX)?;
        let first_argument = call.arguments.len() - arity;
        let candidates =
            (0..first_argument).map(|index| self.candidate(call, index)).collect::<Option<Vec<_>>>()?;
        if let Some(odd) = candidates.iter().position(|other| other.parameters.len() != arity) {
            return self.reject_operand(call, odd, "a function with as many parameters as the first");
        }
        let varies = |&index: &usize| {
            let first = candidates[0].parameters[index];
            candidates.iter().any(|other| !self.same_unqualified(other.parameters[index], first))
        };
        let generic: Vec<_> = (0..arity).filter(varies).collect();
        if generic.is_empty() {
            return self.reject_operand(call, 1, "a function whose parameters differ from the first's");
        }
        let mut is_complex = true;
        let mut types = Vec::new();
        for (index, candidate) in candidates.iter().enumerate() {
            let parameters = generic.iter().map(|&index| candidate.parameters[index]);
            if parameters.clone().any(|ty| self.unit.float_format(self.real_type(ty)).is_none()) {
                return self.reject_operand(call, index, "a function whose generic parameters are floating");
            }
            let ty = parameters.reduce(|a, b| self.common_type(a, b))?;
            is_complex &= self.is_complex(ty);
            types.push(ty);
        }

        // Functions that all round to one type are a narrowing family, such as `fadd`.
        let result = candidates[0].result;
        let narrows_to = match self.kind(result) {
            TypeKind::Float(kind) if candidates.iter().all(|it| self.same_unqualified(it.result, result)) => {
                Some(kind)
            }
            _ => None,
        };
        let for_integers = TypeId::float(match narrows_to {
            None | Some(FloatKind::Float | FloatKind::Double | FloatKind::LongDouble) => FloatKind::Double,
            Some(_) => FloatKind::Float64,
        });
        let mut real = None;
        for &index in &generic {
            let ty = self.operand(call, first_argument + index, "a number", |_, kind| {
                kind.is_real() || matches!(kind, TypeKind::Complex(_))
            })?;
            is_complex |= self.is_complex(ty);
            let part = self.real_type(ty);
            let part = if self.kind(part).is_integer() { for_integers } else { part };
            real = Some(real.map_or(part, |real| self.common_type(real, part)));
        }
        let real = real?;
        let in_domain =
            || types.iter().zip(&candidates).filter(|(ty, _)| self.is_complex(**ty) == is_complex);
        let exact = in_domain().find(|(ty, _)| self.same_unqualified(self.real_type(**ty), real));
        let is_wide_enough = |ty| self.unit.float_format(self.real_type(ty)) >= self.unit.float_format(real);
        let wider = || in_domain().find(|(ty, _)| narrows_to.is_some() && is_wide_enough(**ty));
        let Some((_, chosen)) = exact.or_else(wider) else {
            return self.reject_operand(call, first_argument, "of a type that one of the functions takes");
        };
        let meaning = self.call(chosen.function, &mut call.arguments[first_argument..].to_vec(), close);
        (!self.is_error(meaning)).then_some(meaning)
    }

    fn candidate(&mut self, call: &Call, index: usize) -> Option<Candidate> {
        let function = call.arguments[index];
        let (types, ty) = (&self.unit.types, self.unit[function].ty);
        match types.function_signature(types.pointee(ty).unwrap_or(ty)) {
            Some(signature) if !signature.parameters.is_empty() && !signature.form.is_variadic => {
                let parameters = types.parameters(signature).to_vec();
                Some(Candidate { function, result: signature.result, parameters })
            }
            _ => self.reject_operand(call, index, "a function with a fixed list of parameters"),
        }
    }
}
