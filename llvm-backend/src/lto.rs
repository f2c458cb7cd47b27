//! Which units may be optimised with others when they are linked. The rest are linked as machine code.

use portico_lowered::{CodeModel, CodegenOptions, Module, Optimization};
use rustc_hash::FxHashSet;

pub fn takes_part(module: &Module, options: &CodegenOptions) -> bool {
    // Code built at `-O0` is meant to stay as it is. The linker makes code for one model, and refuses
    // to merge modules that disagree about `wchar_t`.
    options.optimizes_at_link_time
        && options.optimization != Optimization::O0
        && options.code_model == CodeModel::Default
        && module.target.int_storage(module.target.wchar_type).size == 4
        && !has_symbols_in_assembly(module)
}

/// The optimiser cannot see what assembly uses, so it would drop or rename those symbols.
fn has_symbols_in_assembly(module: &Module) -> bool {
    let templates = module.asms.iter().map(|(_, asm)| module.names.bytes(asm.template));
    let is_separator = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_';
    let words: FxHashSet<_> =
        templates.flat_map(|text| text.split(is_separator)).filter(|word| !word.is_empty()).collect();
    !module.top_level_asm.is_empty()
        || module.globals.iter().any(|(_, global)| words.contains(module.names.bytes(global.name)))
}
