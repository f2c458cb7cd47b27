//! Writing the body of a small inline function in place of a call.

use portico_lowered::*;

use crate::Emitter;
use crate::frame::Activation;
use crate::value::Value;

/// In nodes of the IL: the largest body that is expanded unasked, and the most that one function gains.
const LARGEST_BODY: usize = 80;
const MOST_GROWTH: usize = 20_000;

impl Emitter<'_> {
    pub fn expands(&self, id: GlobalId, call: &Call) -> bool {
        let (module, facts) = (self.module, self.survey.of(id));
        let Some(function) = module.function(id).filter(|_| self.options.expands_inline_functions) else {
            return false;
        };
        let is_asked = function.flags.contains(FunctionFlags::ALWAYS_INLINE)
            || function.flags.contains(FunctionFlags::INLINE_HINT) && facts.size <= LARGEST_BODY;
        let is_recursive = self.frame.function == Some(id) || self.frame.expanding.contains(&id);
        is_asked
            && !(is_recursive
                || facts.needs_own_frame
                || function.flags.intersects(FunctionFlags::NO_INLINE | FunctionFlags::NAKED))
            && function.body.is_some()
            && function.target.is_none()
            && module[id].linkage != Linkage::Weak
            && function.signature == call.signature
            && module[call.signature].arity == Arity::Fixed
            && self.frame.expanded_size + facts.size <= MOST_GROWTH
    }

    pub fn expand(&mut self, id: GlobalId, arguments: &[(Value, TypeId)], ty: TypeId) -> Value {
        let (module, function) = (self.module, self.module.function(id).expect("it is a function"));
        let result = if module[ty].kind == TypeKind::Void { Value::default() } else { self.temporary(ty) };
        let (exit, location) = (self.new_spot("returned"), self.frame.location);
        let caller = std::mem::replace(
            &mut self.frame.activation,
            Activation { exit: Some((result.clone(), exit)), ..Activation::default() },
        );
        self.frame.expanding.push(id);
        self.frame.expanded_size += self.survey.of(id).size;
        self.braces("{", |this| {
            for &parameter in &module[function.parameters] {
                let declaration = this.declare_local(parameter);
                this.line(declaration);
            }
            for (&parameter, (value, ty)) in module[function.parameters].iter().zip(arguments) {
                let local = this.local(parameter);
                this.assign(&local, value, *ty);
            }
            this.stmt(function.body.expect("it is defined"));
        });
        self.frame.expanding.pop();
        (self.frame.activation, self.frame.location) = (caller, location);
        self.mark(exit);
        result
    }
}
