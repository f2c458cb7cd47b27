//! The LLVM attributes of functions and calls.

use portico_lowered::{Function, FunctionFlags as Flags, Optimization, StackProtector};
use portico_target::{Architecture, Target};

use crate::call::Abi;
use crate::generator::Generator;
use crate::ir::*;

pub const RESULT: u32 = inkwell::llvm_sys::LLVMAttributeReturnIndex;
pub const FUNCTION: u32 = inkwell::llvm_sys::LLVMAttributeFunctionIndex;

/// The `memory` attribute has two bits, read and write, for each kind of memory, starting with the arguments'.
const READS_ALL: u64 = match crate::LLVM_VERSION {
    ..=20 => 0x15,
    21 => 0x55,
    _ => 0x555,
};
const USES_ARGUMENTS: u64 = 3;

impl Generator<'_> {
    pub fn may_unwind(&self, flags: Flags) -> bool {
        self.options.exceptions && !flags.intersects(Flags::NO_THROW | Flags::PURE | Flags::CONST)
    }

    /// The promises that a function, or one call, makes to its caller.
    pub fn promises(&self, flags: Flags, abi: &Abi, mut add: impl FnMut(u32, Attribute)) {
        let ir = &self.ir;
        let simple = [
            (Flags::NO_RETURN, FUNCTION, "noreturn"),
            (Flags::RETURNS_TWICE, FUNCTION, "returns_twice"),
            (Flags::COLD, FUNCTION, "cold"),
            (Flags::LEAF, FUNCTION, "nocallback"),
            (Flags::NO_BUILTIN, FUNCTION, "nobuiltin"),
            (Flags::OMISSIBLE, FUNCTION, "builtin"),
            (Flags::MALLOC, RESULT, "noalias"),
            (Flags::RETURNS_NON_NULL, RESULT, "nonnull"),
        ];
        for (flag, index, name) in simple {
            if flags.contains(flag)
                && (index == FUNCTION || unsafe { LLVMGetReturnType(abi.ty) } == ir.pointer)
            {
                add(index, ir.flag(name));
            }
        }
        if flags.intersects(Flags::PURE | Flags::CONST) && !flags.contains(Flags::NO_RETURN) {
            let reads = if flags.contains(Flags::CONST) { 0 } else { READS_ALL };
            add(
                FUNCTION,
                ir.number_attribute("memory", reads | if abi.uses_memory { USES_ARGUMENTS } else { 0 }),
            );
            add(FUNCTION, ir.flag("willreturn"));
        }
    }

    pub fn declaration_attributes(
        &self,
        function: &Function,
        abi: &Abi,
        mut add: impl FnMut(u32, Attribute),
    ) {
        let (ir, names) = (&self.ir, &self.module.names);
        self.promises(function.flags, abi, &mut add);
        if !self.may_unwind(function.flags) {
            add(FUNCTION, ir.flag("nounwind"));
        }
        if self.options.no_plt && function.body.is_none() {
            add(FUNCTION, ir.flag("nonlazybind"));
        }
        for (key, text) in [("dontcall-error", function.error), ("dontcall-warn", function.warning)] {
            if let Some(text) = text {
                add(FUNCTION, ir.text_attribute(key, names.bytes(text)));
            }
        }
        if let Some((size, count)) = function.alloc_size
            && let Some(size) = abi.direct_integer(size as usize)
            && let Some(count) = count.map_or(Some(u32::MAX), |count| abi.direct_integer(count as usize))
        {
            add(FUNCTION, ir.number_attribute("allocsize", u64::from(size) << 32 | u64::from(count)));
        }
    }

    pub fn attributes_of_every_definition(&self) -> Vec<Attribute> {
        let (ir, options) = (&self.ir, self.options);
        let keeps_frame_pointer = !options.omit_frame_pointer.unwrap_or(self.is_optimizing);
        let texts = [
            (keeps_frame_pointer, "frame-pointer", "all"),
            (self.is_optimizing, "no-trapping-math", "true"),
            (options.stack_clash_protection, "probe-stack", "inline-asm"),
            (options.no_builtin, "no-builtins", ""),
            (options.no_sibling_calls, "disable-tail-calls", "true"),
            (options.no_jump_tables, "no-jump-tables", "true"),
        ];
        let flags =
            [(options.no_red_zone, "noredzone"), (options.null_pointer_is_valid, "null_pointer_is_valid")];
        let texts = texts.iter().filter(|row| row.0).map(|row| ir.text_attribute(row.1, row.2));
        let flags = flags.iter().filter(|row| row.0).map(|row| ir.flag(row.1));
        let not_builtin = options
            .no_builtin_functions
            .iter()
            .map(|name| ir.text_attribute(&format!("no-builtin-{name}"), ""));
        let tables = (!options.no_unwind_tables).then(|| ir.number_attribute("uwtable", 2));
        let buffer = options
            .protected_buffer_size
            .map(|size| ir.text_attribute("stack-protector-buffer-size", size.to_string()));
        texts.chain(flags).chain(not_builtin).chain(tables).chain(buffer).collect()
    }

    pub fn processor_attributes(&self, target: &Target) -> Vec<Attribute> {
        let ir = &self.ir;
        let processor = &target.processor;
        let is_generic = target.architecture == Architecture::X86_64 && processor.name.starts_with("x86-64");
        let tune = processor.tune.as_deref().or(is_generic.then_some("generic"));
        let mut attributes = vec![
            ir.text_attribute("target-cpu", &processor.name),
            ir.text_attribute("target-features", target.llvm_features()),
        ];
        attributes.extend(tune.map(|tune| ir.text_attribute("tune-cpu", tune)));
        attributes
    }

    pub fn definition_attributes(&self, flags: Flags) -> impl Iterator<Item = Attribute> {
        let options = self.options;
        let is_unoptimized =
            self.is_optimizing && flags.contains(Flags::NO_OPTIMIZE) && !flags.contains(Flags::ALWAYS_INLINE);
        let never_inline = is_unoptimized || flags.intersects(Flags::NO_INLINE | Flags::NAKED);
        let always_inline = flags.contains(Flags::ALWAYS_INLINE) && !never_inline;
        let is_small = !is_unoptimized && matches!(options.optimization, Optimization::Os | Optimization::Oz);
        let protector = match options.stack_protector {
            _ if flags.intersects(Flags::NO_STACK_PROTECTOR | Flags::NAKED) => StackProtector::None,
            StackProtector::Basic | StackProtector::Strong if flags.contains(Flags::STACK_PROTECT) => {
                StackProtector::All
            }
            protector => protector,
        };
        let rows = [
            (is_unoptimized, "optnone"),
            (never_inline || (options.no_inline && !always_inline), "noinline"),
            (always_inline, "alwaysinline"),
            (self.is_optimizing && flags.contains(Flags::INLINE_HINT), "inlinehint"),
            (is_small || (self.is_optimizing && !is_unoptimized && flags.contains(Flags::COLD)), "optsize"),
            (is_small && options.optimization == Optimization::Oz, "minsize"),
            (flags.contains(Flags::HOT) && !flags.contains(Flags::COLD), "hot"),
            (flags.contains(Flags::NAKED), "naked"),
            (
                options.sanitizes_addresses && !flags.intersects(Flags::NO_SANITIZE_ADDRESS | Flags::NAKED),
                "sanitize_address",
            ),
            (protector == StackProtector::Basic, "ssp"),
            (protector == StackProtector::Strong, "sspstrong"),
            (protector == StackProtector::All, "sspreq"),
        ];
        let realigns =
            flags.contains(Flags::REALIGN_STACK).then(|| self.ir.text_attribute("stackrealign", ""));
        rows.into_iter().filter(|row| row.0).map(|row| self.ir.flag(row.1)).chain(realigns)
    }

    /// For an `asm` that is not volatile and has no operand in memory.
    pub fn pure_asm_attributes(&self, reads_memory: bool) -> [Attribute; 2] {
        [
            self.ir.number_attribute("memory", if reads_memory { READS_ALL } else { 0 }),
            self.ir.flag("willreturn"),
        ]
    }
}
