//! Writes a lowered module as one C file, for the module's target.
//!
//! Effects become statements, in the order that the IL gives, and the text of an expression is only what is left to
//! compute. So nothing depends on the C compiler's order of evaluation.

mod asm;
mod atomics;
mod call;
mod constants;
mod data;
mod exceptions;
mod expr;
mod file;
mod frame;
mod inline;
mod intrinsics;
mod landing;
mod names;
mod operators;
mod place;
mod portable;
mod records;
mod signature;
mod stmt;
mod survey;
mod symbols;
mod types;
mod value;

use portico_lowered::{CodegenOptions, LocationId, Module};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Gnu,
    /// ISO C90, and `long long` where the program has it.
    C89,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub dialect: Dialect,
    /// Writes the bodies of small inline functions in place of their calls.
    pub expands_inline_functions: bool,
}

/// Something that the dialect cannot say.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub what: String,
    /// Its own place if that is known, or else that of the function or variable that has it.
    pub location: Option<LocationId>,
}

pub fn emit(module: &Module, codegen: &CodegenOptions, options: Options) -> Result<String, Refusal> {
    let mut emitter = Emitter::new(module, codegen, options);
    let text = emitter.whole_file();
    emitter.refusal.map_or(Ok(text), Err)
}

struct Emitter<'a> {
    module: &'a Module,
    codegen: &'a CodegenOptions,
    options: Options,
    /// The first. Work goes on after it, but its text is dropped.
    refusal: Option<Refusal>,
    survey: survey::Survey,
    names: names::Names,
    file: file::Sections,
    types: types::Types,
    signatures: signature::Signatures,
    symbols: symbols::Symbols,
    landings: exceptions::Landings,
    frame: frame::Frame,
}

impl<'a> Emitter<'a> {
    fn new(module: &'a Module, codegen: &'a CodegenOptions, options: Options) -> Self {
        Self {
            module,
            codegen,
            options,
            refusal: None,
            survey: survey::Survey::new(module, codegen.exceptions),
            names: names::Names::new(module),
            file: file::Sections::default(),
            types: types::Types::default(),
            signatures: signature::Signatures::default(),
            symbols: symbols::Symbols::default(),
            landings: exceptions::Landings::default(),
            frame: frame::Frame::default(),
        }
    }

    fn is_c89(&self) -> bool {
        self.options.dialect == Dialect::C89
    }

    #[cold]
    fn refuse(&mut self, what: impl Into<String>) {
        let within = self.symbols.current;
        let location = self.frame.location.or(within.and_then(|id| self.module[id].location));
        self.refusal.get_or_insert_with(|| Refusal { what: what.into(), location });
    }

    /// For what only GNU C can say.
    fn require_gnu(&mut self, what: &str) {
        if self.is_c89() {
            self.refuse(what);
        }
    }
}
