//! What C++ adds, printed from the IL's written forms.

mod constraint;
mod declaration;
mod declarator;
mod expr;
mod name;
mod parentheses;

pub(crate) use parentheses::Place;

use crate::prelude::*;

impl Printer<'_> {
    pub(crate) fn refuse_unrecorded(&mut self, pos: Pos) {
        let what = if self.is_cxx && self.unit.compilation.sources.is_in_system_header(pos) {
            "a C++ system header that was read without '-fno-defer-bodies'"
        } else {
            "a construct whose written form the IL does not have"
        };
        self.refuse(what, pos);
    }
}
