//! What a debugger is told of classes and namespaces.

use portico_il as il;
use portico_lowered::*;

use crate::Lowerer;

impl Lowerer<'_> {
    pub(super) fn describe_this(&mut self, function: il::FunctionId) -> Option<DebugVariable> {
        if self.options.debug != DebugLevel::Full {
            return None;
        }
        let class = self.describe(self.unit[self.owner(function)].ty);
        let ty = self.out.debug_types.push(DebugType::Pointer(class));
        Some(DebugVariable { ty, location: self.location(self.unit[function].pos), is_indirect: false })
    }
}
