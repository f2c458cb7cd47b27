//! The state of one module's translation, its types, and its symbols.

use std::ffi::CString;
use std::ptr::null_mut;
use std::rc::Rc;

use inkwell::llvm_sys::comdat::{LLVMGetOrInsertComdat, LLVMSetComdat};
use inkwell::llvm_sys::prelude::LLVMModuleRef;
use inkwell::llvm_sys::{LLVMLinkage, LLVMVisibility};
use portico_base::Id;
use portico_lowered::{
    CodegenOptions, DebugLevel, FunctionFlags, GlobalId, GlobalKind, Linkage, LocationId, Module,
    Optimization, Relocation, SignatureId, TypeId, TypeKind, Visibility,
};
use portico_target::Architecture;
use rustc_hash::FxHashMap;

use crate::call::Abi;
use crate::constructors::add_entry;
use crate::debug::Debug;
use crate::function::Frame;
use crate::ir::*;
use crate::messages::{Message, Messages, assembler_marker};
use crate::tbaa::Tbaa;

pub struct Generator<'a> {
    pub module: &'a Module,
    pub options: &'a CodegenOptions,
    pub is_optimizing: bool,
    pub marks_lifetimes: bool,
    pub ir: Ir,
    /// For each type, that of its values and that of its storage. Aggregates are arrays of bytes.
    types: Vec<(Type, Type)>,
    globals: Vec<Value>,
    /// Addresses by local, and blocks by label; null until they are needed.
    pub locals: Vec<Value>,
    pub labels: Vec<Block>,
    /// By local: whether it may stay in memory, so that its lifetime matters.
    pub stays_in_memory: Vec<bool>,
    pub abis: FxHashMap<SignatureId, Rc<Abi>>,
    pub common_attributes: Vec<Attribute>,
    pub processor_attributes: Vec<Attribute>,
    pub tbaa: Tbaa,
    pub debug: Option<Debug>,
    pub frame: Frame,
    errors: Messages,
}

/// Gives the errors.
pub fn generate(module: &Module, options: &CodegenOptions, into: LLVMModuleRef) -> Messages {
    let is_optimizing = options.optimization != Optimization::O0;
    let marks_lifetimes = is_optimizing || options.sanitizes_addresses;
    let mut generator = Generator {
        module,
        options,
        is_optimizing,
        marks_lifetimes,
        ir: Ir::new(into, module.target.pointer_bits()),
        types: Vec::with_capacity(module.types().len()),
        globals: vec![null_mut(); module.globals.len()],
        locals: vec![null_mut(); module.locals.len()],
        labels: vec![null_mut(); module.labels.len()],
        stays_in_memory: if marks_lifetimes { crate::lifetime::locals_in_memory(module) } else { Vec::new() },
        abis: FxHashMap::default(),
        common_attributes: Vec::new(),
        processor_attributes: Vec::new(),
        tbaa: Tbaa::default(),
        debug: None,
        frame: Frame::default(),
        errors: Vec::new(),
    };
    generator.run();
    generator.errors
}

impl Generator<'_> {
    fn run(&mut self) {
        let module = self.module;
        self.translate_types();
        self.describe_module();
        self.common_attributes = self.attributes_of_every_definition();
        self.processor_attributes = self.processor_attributes(&module.target);
        if self.options.debug != DebugLevel::None {
            self.begin_debug_info();
        }
        for id in module.globals.ids() {
            self.declare(id);
        }
        for (id, global) in module.globals.iter() {
            if let GlobalKind::Function(function) = &global.kind {
                self.define_function(id, function);
            }
        }
        // After the functions, whose labels static data may refer to.
        for (id, global) in module.globals.iter() {
            if let GlobalKind::Variable(variable) = &global.kind {
                self.define_variable(id, variable);
            }
        }
        if module.globals.ids().any(|id| self.has_flag(id, FunctionFlags::STATIC_CHAIN)) {
            self.ask_for_executable_stack();
        }
        self.list_kept_symbols();
        self.finish_debug_info();
    }

    fn has_flag(&self, id: GlobalId, flag: FunctionFlags) -> bool {
        self.module.function(id).is_some_and(|function| function.flags.contains(flag))
    }

    pub fn error(&mut self, text: String, location: Option<LocationId>) {
        let location = location.or(self.frame.location).map(|location| self.module[location]);
        self.errors.push(Message::error(text, location));
    }

    /// A type's parts are interned before it, so one pass is enough.
    fn translate_types(&mut self) {
        let ir = &self.ir;
        for ty in self.module.types().as_slice() {
            let both = |ty| (ty, ty);
            let pair = match ty.kind {
                TypeKind::Void => (ir.void, ir.i8),
                TypeKind::Bool => (ir.i1, ir.int_type(ty.size as u32 * 8)),
                TypeKind::Int { bits, .. } => (ir.int_type(bits), ir.int_type(ty.size as u32 * 8)),
                TypeKind::Float(format) => both(ir.float_type(format)),
                TypeKind::Pointer => both(ir.pointer),
                TypeKind::Complex(part) => {
                    (ir.struct_type(&[self.value_type(part); 2], false), ir.bytes_type(ty.size))
                }
                TypeKind::Vector { element, count } => both(vector_type(self.value_type(element), count)),
                TypeKind::Array { .. } | TypeKind::Record(_) => both(ir.bytes_type(ty.size)),
            };
            self.types.push(pair);
        }
    }

    pub fn value_type(&self, ty: TypeId) -> Type {
        self.types[ty.index()].0
    }

    pub fn storage_type(&self, ty: TypeId) -> Type {
        self.types[ty.index()].1
    }

    pub fn is_signed(&self, ty: TypeId) -> bool {
        matches!(self.module.lane_kind(ty), TypeKind::Int { signed: true, .. })
    }

    pub fn global(&self, id: GlobalId) -> Value {
        self.globals[id.index()]
    }

    fn describe_module(&mut self) {
        let (ir, module, options) = (&self.ir, self.module, self.options);
        let name = self.remap(module.names.bytes(module.source_name));
        unsafe { LLVMSetSourceFileName(ir.module, name.as_ptr().cast(), name.len()) };
        let flags = [
            (Merge::Required, "wchar_size", module.target.int_storage(module.target.wchar_type).size),
            (Merge::Least, "PIC Level", if options.relocation == Relocation::Static { 0 } else { 2 }),
            (Merge::Greatest, "PIE Level", if options.relocation == Relocation::Pie { 2 } else { 0 }),
            (Merge::Greatest, "uwtable", if options.no_unwind_tables { 0 } else { 2 }),
            (Merge::Greatest, "RtLibUseGOT", options.no_plt.into()),
            (Merge::Least, "cf-protection-branch", options.protect_branches.into()),
            (Merge::Least, "cf-protection-return", options.protect_returns.into()),
        ];
        for (merge, key, value) in flags.into_iter().filter(|flag| flag.2 != 0) {
            ir.module_flag(merge, key, ir.number(ir.i32, value.into()));
        }
        if module.target.architecture == Architecture::RiscV64 {
            ir.module_flag(Merge::Required, "target-abi", ir.string(b"lp64d"));
        }
        let producer = ir.as_value(ir.node(&[ir.string(PRODUCER.as_bytes())]));
        unsafe { LLVMAddNamedMetadataOperand(ir.module, c"llvm.ident".as_ptr(), producer) };
        for asm in &module.top_level_asm {
            let mut text = asm.location.map(assembler_marker).unwrap_or_default().into_bytes();
            if options.intel_asm {
                text.splice(..0, *b".intel_syntax noprefix\n");
            }
            text.extend_from_slice(module.names.bytes(asm.text));
            unsafe { LLVMAppendModuleInlineAsm(ir.module, text.as_ptr().cast(), text.len()) };
        }
    }

    /// Declares a symbol, after those that an alias or `ifunc` stands on.
    fn declare(&mut self, id: GlobalId) -> Value {
        if !self.global(id).is_null() {
            return self.global(id);
        }
        let global = &self.module[id];
        let value = match global.kind {
            GlobalKind::Function(ref function) => self.declare_function(id, function),
            GlobalKind::Variable(ref variable) => self.declare_variable(variable),
            GlobalKind::Alias(other) => {
                let other = portico_base::with_stack(|| self.declare(other));
                unsafe { LLVMAddAlias2(self.ir.module, LLVMGlobalGetValueType(other), 0, other, UNNAMED) }
            }
            GlobalKind::IndirectFunction { resolver, signature } => {
                let (resolver, ty) = (self.declare(resolver), self.abi(signature).ty);
                unsafe { LLVMAddGlobalIFunc(self.ir.module, UNNAMED, 0, ty, 0, resolver) }
            }
        };
        self.globals[id.index()] = value;
        let name = self.module.names.bytes(global.name);
        if name.starts_with(b"llvm.") || name.contains(&0) {
            self.error(format!("'{}' cannot be a symbol's name", name.escape_ascii()), global.location);
            return value;
        }
        set_name(value, name);
        self.set_linkage(id, value);
        if let Some(section) = self.section(id) {
            match CString::new(section) {
                Ok(section) => unsafe { LLVMSetSection(value, section.as_ptr()) },
                Err(_) => self.error("a section's name cannot hold a null character".into(), global.location),
            }
        }
        value
    }

    fn set_linkage(&self, id: GlobalId, value: Value) {
        let global = &self.module[id];
        let is_definition = global.is_definition() && global.linkage != Linkage::AvailableExternally;
        let linkage = match global.linkage {
            Linkage::Weak if !global.is_definition() => LLVMLinkage::LLVMExternalWeakLinkage,
            _ if !global.is_definition() => LLVMLinkage::LLVMExternalLinkage,
            Linkage::External => LLVMLinkage::LLVMExternalLinkage,
            Linkage::Internal => LLVMLinkage::LLVMInternalLinkage,
            Linkage::Private => LLVMLinkage::LLVMPrivateLinkage,
            Linkage::Weak => LLVMLinkage::LLVMWeakAnyLinkage,
            Linkage::Common => LLVMLinkage::LLVMCommonLinkage,
            Linkage::AvailableExternally => LLVMLinkage::LLVMAvailableExternallyLinkage,
            Linkage::LinkOnce => LLVMLinkage::LLVMLinkOnceODRLinkage,
        };
        unsafe { LLVMSetLinkage(value, linkage) };
        if is_definition && matches!(global.linkage, Linkage::Internal | Linkage::Private) {
            return;
        }
        let is_thread_local =
            matches!(&global.kind, GlobalKind::Variable(variable) if variable.is_thread_local);
        let is_in_this_image = !matches!(global.kind, GlobalKind::IndirectFunction { .. })
            && match self.options.relocation {
                Relocation::Static => {
                    is_definition
                        || (!is_thread_local && global.linkage != Linkage::Weak && !self.options.no_plt)
                }
                Relocation::Pie => is_definition,
                Relocation::Pic => {
                    let is_function = matches!(global.kind, GlobalKind::Function(_));
                    is_function
                        && is_definition
                        && global.linkage == Linkage::External
                        && self.options.no_semantic_interposition
                }
            };
        let visibility = match global.visibility {
            Visibility::Default => LLVMVisibility::LLVMDefaultVisibility,
            Visibility::Hidden | Visibility::Internal => LLVMVisibility::LLVMHiddenVisibility,
            Visibility::Protected => LLVMVisibility::LLVMProtectedVisibility,
        };
        unsafe {
            // The C API cannot set `dso_local`, but hiding a symbol does, and showing it again leaves that.
            if is_in_this_image {
                LLVMSetVisibility(value, LLVMVisibility::LLVMHiddenVisibility);
            }
            LLVMSetVisibility(value, visibility);
            if global.linkage == Linkage::LinkOnce && !matches!(global.kind, GlobalKind::Alias(_)) {
                let name = CString::new(self.module.names.bytes(global.name)).expect("names were checked");
                LLVMSetComdat(value, LLVMGetOrInsertComdat(self.ir.module, name.as_ptr()));
            }
        }
    }

    /// The C API has no switch for `-ffunction-sections` and its kin, so they name each section.
    fn section(&self, id: GlobalId) -> Option<Vec<u8>> {
        let (global, names) = (&self.module[id], &self.module.names);
        let (prefix, is_own) = match &global.kind {
            GlobalKind::Alias(_) | GlobalKind::IndirectFunction { .. } => return None,
            _ if let Some(section) = global.section => return Some(names.bytes(section).into()),
            _ if !global.is_definition() || matches!(global.linkage, Linkage::Private | Linkage::Common) => {
                return None;
            }
            GlobalKind::Function(_) => (".text", self.options.function_sections),
            GlobalKind::Variable(variable) => {
                if !self.options.data_sections && !self.options.no_zero_initialized_in_bss {
                    return None;
                }
                (self.data_section(variable), self.options.data_sections)
            }
        };
        match is_own {
            true => Some([prefix.as_bytes(), b".", names.bytes(global.name)].concat()),
            false => (prefix == ".data").then(|| prefix.into()),
        }
    }

    /// Constructors go straight into `.init_array`: through the C API, `llvm.global_ctors` comes out as
    /// `.ctors`, which some linkers never run.
    fn list_kept_symbols(&mut self) {
        let ir = &self.ir;
        let (mut kept, mut retained) = (Vec::new(), Vec::new());
        for (id, global) in self.module.globals.iter().filter(|(_, global)| global.is_definition()) {
            // The optimiser changes how a function is called only if it sees every call.
            let is_used = global.is_used || self.has_flag(id, FunctionFlags::SAVES_ARGUMENTS);
            if is_used && global.linkage != Linkage::AvailableExternally {
                if global.is_retained { &mut retained } else { &mut kept }.push(self.global(id));
            }
            let Some(function) = self.module.function(id) else { continue };
            for (array, priority) in
                [(".init_array", function.constructor), (".fini_array", function.destructor)]
            {
                kept.extend(
                    priority
                        .map(|priority| add_entry(ir, self.global(id), array, priority, &self.module.target)),
                );
            }
        }
        for (name, mut kept) in [(c"llvm.compiler.used", kept), (c"llvm.used", retained)] {
            if kept.is_empty() {
                continue;
            }
            unsafe {
                let list = LLVMConstArray2(ir.pointer, kept.as_mut_ptr(), kept.len() as u64);
                let global = LLVMAddGlobal(ir.module, type_of(list), name.as_ptr());
                LLVMSetLinkage(global, LLVMLinkage::LLVMAppendingLinkage);
                LLVMSetInitializer(global, list);
                LLVMSetSection(global, c"llvm.metadata".as_ptr());
            }
        }
    }
}

pub const PRODUCER: &str = concat!("Portico ", env!("CARGO_PKG_VERSION"));
