//! What depends on the processor's features: its builtins, the functions that wrap them, and questions at run time.

use portico_base::Pos;
use portico_il::{self as il, Builtin, Traits};
use portico_lowered::*;
use portico_target::CpuTest;

use crate::{Lowerer, messages};

impl Lowerer<'_> {
    fn missing_feature(&self, options: &str) -> Option<String> {
        self.frame.target.as_ref().unwrap_or(&self.unit.target).missing_feature(options)
    }

    pub fn target_builtin(
        &mut self,
        index: u16,
        function: il::FunctionId,
        call: il::ExprId,
        arguments: &[il::ExprId],
    ) -> ExprId {
        let row = self.unit.target.builtins()[usize::from(index)];
        let lower = |(&argument, parameter): (&il::ExprId, &str)| {
            if !parameter.starts_with('#') {
                return self.value(argument);
            }
            let (value, ty) = (self.required_constant(function, argument), self.type_of(argument));
            self.number(value, ty)
        };
        let operands: Vec<_> = arguments.iter().zip(row.signature.split(' ').skip(1)).map(lower).collect();
        if let Some(feature) = self.missing_feature(row.feature) {
            self.error(messages::BUILTIN_NEEDS_FEATURE, self.unit[call].pos, feature);
        }
        let (operands, ty) = (self.out.expr_lists.add(operands), self.type_of(call));
        self.node(ExprKind::TargetBuiltin(index.into(), operands), ty)
    }

    /// Inlining would put instructions into a function whose processor lacks them.
    pub fn check_inlined_features(&mut self, callee: il::FunctionId, pos: Pos) {
        let unit = self.unit;
        let properties = &unit[callee].properties;
        if properties.has(Traits::ALWAYS_INLINE)
            && let Some(options) = properties.details().target
            && let Some(feature) = self.missing_feature(&unit.text(options))
        {
            let need = format!("'{}' needs the target option '{feature}'", unit.function_name(callee));
            self.error(messages::INLINE_NEEDS_FEATURE, pos, need);
        }
    }

    pub fn cpu_builtin(&mut self, builtin: Builtin, arguments: &[il::ExprId]) -> Option<ExprId> {
        let word = self.int_type(32, false);
        let name = || self.unit.narrow_string(*arguments.first()?);
        let test = match builtin {
            Builtin::CpuIs => CpuTest::for_model(name()?)?,
            Builtin::CpuSupports => CpuTest::for_feature(name()?)?,
            _ => return Some(self.call_runtime("__cpu_indicator_init", &[], self.types.int)),
        };
        let (words, index) = (self.array_type(word, 0), self.size_constant(test.word.into()));
        let declaration = Variable::new(words, 0, self.out[words].align);
        let variable = self.runtime_symbol(test.variable, GlobalKind::Variable(declaration));
        let address = self.node(ExprKind::GlobalAddress(variable), self.types.pointer);
        let base = self.plain_place(PlaceKind::Deref(address), words);
        let place = self.plain_place(PlaceKind::Element { base, index }, word);
        let (bits, mask, value) =
            (self.load(place), self.number(test.mask, word), self.number(test.value, word));
        let bits = self.binary(BinaryOp::And, bits, mask);
        Some(self.compare(Comparison::Equal, bits, value))
    }
}
