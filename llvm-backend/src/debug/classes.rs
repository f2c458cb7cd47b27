//! DWARF: member functions and template arguments.
//!
//! LLVM's C API cannot make these nodes, so each is read from text, and then given the operands that text cannot name.

use std::ptr::null_mut;

use inkwell::llvm_sys::core::*;
use inkwell::llvm_sys::debuginfo::*;
use portico_base::{List, Symbol};
use portico_lowered::{DebugArgument, DebugMethod, DebugType};

use crate::generator::Generator;
use crate::ir::*;

/// The places of operands in a `DISubprogram`.
pub(super) mod function {
    pub const FILE: u32 = 0;
    pub const SCOPE: u32 = 1;
    pub const NAME: u32 = 2;
    pub const LINK_NAME: u32 = 3;
    pub const TYPE: u32 = 4;
    pub const UNIT: u32 = 5;
    pub const DECLARATION: u32 = 6;
    pub const CONTAINING_TYPE: u32 = 8;
    pub const TEMPLATE_ARGUMENTS: u32 = 9;
}

impl Generator<'_> {
    /// A distinct node for each text. `!0` is an empty node, which can hold the place of a trailing operand.
    pub(super) fn nodes_from_text(&self, texts: &[String]) -> Vec<Metadata> {
        if texts.is_empty() {
            return Vec::new();
        }
        let names: Vec<_> = (1..=texts.len()).map(|number| format!("!{number}")).collect();
        let nodes: String =
            names.iter().zip(texts).map(|(name, text)| format!("{name} = distinct {text}\n")).collect();
        let source = format!("!nodes = !{{{}}}\n!0 = !{{}}\n{nodes}", names.join(", "));
        let (context, mut module, mut values) = (self.ir.context, null_mut(), vec![null_mut(); texts.len()]);
        unsafe {
            // The reader refuses a context that drops names.
            let drops_names = LLVMContextShouldDiscardValueNames(context);
            LLVMContextSetDiscardValueNames(context, 0);
            let buffer =
                LLVMCreateMemoryBufferWithMemoryRangeCopy(source.as_ptr().cast(), source.len(), UNNAMED);
            #[allow(deprecated, reason = "LLVM 19 lacks its successor")]
            let failed =
                inkwell::llvm_sys::ir_reader::LLVMParseIRInContext(context, buffer, &mut module, null_mut());
            assert!(failed == 0, "LLVM cannot read {source}");
            LLVMContextSetDiscardValueNames(context, drops_names);
            LLVMGetNamedMetadataOperands(module, c"nodes".as_ptr(), values.as_mut_ptr());
            LLVMDisposeModule(module);
            values.into_iter().map(|value| LLVMValueAsMetadata(value)).collect()
        }
    }

    pub(super) fn set_operand(&self, node: Metadata, index: u32, operand: Metadata) {
        let node = self.ir.as_value(node);
        unsafe {
            assert!(index < LLVMGetMDNodeNumOperands(node));
            LLVMReplaceMDNodeOperandWith(node, index, operand);
        }
    }

    fn operands(&self, node: Metadata) -> Vec<Value> {
        let node = self.ir.as_value(node);
        let mut operands = vec![null_mut(); unsafe { LLVMGetMDNodeNumOperands(node) } as usize];
        unsafe { LLVMGetMDNodeOperands(node, operands.as_mut_ptr()) };
        operands
    }

    /// Their place varies with LLVM's version, but is two after the members, which a new record has last.
    pub(super) fn set_record_arguments(&self, record: Metadata, arguments: Metadata) {
        let members = self.operands(record).iter().rposition(|operand| !operand.is_null());
        self.set_operand(record, members.expect("a record lists its members") as u32 + 2, arguments);
    }

    /// Null for the empty name.
    pub(super) fn debug_string(&self, name: Symbol) -> Metadata {
        match self.module.names.bytes(name) {
            [] => null_mut(),
            bytes => unsafe { LLVMMDStringInContext2(self.ir.context, bytes.as_ptr().cast(), bytes.len()) },
        }
    }

    /// Null if there are none.
    pub(super) fn template_arguments(&mut self, arguments: List<DebugArgument>) -> Metadata {
        let arguments = &self.module[arguments];
        let text = |argument: &DebugArgument| match argument.value {
            _ if argument.is_type => "!DITemplateTypeParameter(type: null)".into(),
            Some(value) if value == (value as i64).into() || value == (value as u64).into() => {
                format!("!DITemplateValueParameter(value: i64 {})", value as i64)
            }
            Some(value) => format!("!DITemplateValueParameter(value: i128 {value})"),
            None if argument.ty.is_some() => "!DITemplateValueParameter(value: null)".into(),
            None => "!DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, value: null)".into(),
        };
        let mut nodes = self.nodes_from_text(&arguments.iter().map(text).collect::<Vec<_>>());
        for (argument, &node) in arguments.iter().zip(&nodes) {
            let ty = self.debug_type(argument.ty);
            self.set_operand(node, 0, self.debug_string(argument.name));
            self.set_operand(node, 1, ty);
        }
        if nodes.is_empty() {
            return null_mut();
        }
        unsafe { LLVMMDNodeInContext2(self.ir.context, nodes.as_mut_ptr(), nodes.len()) }
    }

    /// The type of a method, in which `this` is marked as such.
    pub(super) fn method_type(&mut self, method: &DebugMethod) -> Metadata {
        let (module, builder) = (self.module, self.debug().builder);
        let (DebugType::Function { result, parameters, is_variadic, .. }, true) =
            (module[method.ty], method.has_this)
        else {
            return self.debug_type(Some(method.ty));
        };
        let parameters = module[parameters].iter().copied().map(Some);
        let all = [result].into_iter().chain(parameters).chain(is_variadic.then_some(None));
        let mut types: Vec<_> = all.map(|ty| self.debug_type(ty)).collect();
        unsafe {
            types[1] = LLVMDIBuilderCreateArtificialType(builder, types[1]);
            LLVMDIBuilderCreateSubroutineType(builder, null_mut(), types.as_mut_ptr(), types.len() as u32, 0)
        }
    }

    pub(super) fn declare_methods(&mut self, methods: &[DebugMethod], record: Metadata) -> Vec<Metadata> {
        let text = |method: &DebugMethod| {
            let line = method.location.map_or(0, |location| self.module[location].line);
            let flags = match (method.is_implicit, method.has_this) {
                (true, _) => " | DIFlagArtificial",
                (false, true) => "",
                (false, false) => " | DIFlagStaticMember",
            };
            let virtuality = method.slot.map_or("0".into(), |slot| {
                format!("DISPFlagVirtual, virtualIndex: {slot}, containingType: !0")
            });
            format!("!DISubprogram(line: {line}, flags: DIFlagPrototyped{flags}, spFlags: {virtuality})")
        };
        let nodes = self.nodes_from_text(&methods.iter().map(text).collect::<Vec<_>>());
        for (method, &node) in methods.iter().zip(&nodes) {
            let (file, ty) = (self.file_and_line(method.location).0, self.method_type(method));
            self.set_operand(node, function::FILE, file);
            self.set_operand(node, function::SCOPE, record);
            self.set_operand(node, function::NAME, self.debug_string(method.name));
            self.set_operand(node, function::LINK_NAME, self.debug_string(method.link_name));
            self.set_operand(node, function::TYPE, ty);
            if method.slot.is_some() {
                self.set_operand(node, function::CONTAINING_TYPE, record);
            }
        }
        nodes
    }

    /// The same definition, with room for the template arguments that it now has.
    pub(super) fn with_template_arguments(
        &mut self,
        definition: Metadata,
        line: u32,
        is_local: bool,
        arguments: List<DebugArgument>,
    ) -> Metadata {
        let flags = [
            (true, "DISPFlagDefinition"),
            (is_local, "DISPFlagLocalToUnit"),
            (self.is_optimizing, "DISPFlagOptimized"),
        ];
        let flags: Vec<_> = flags.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect();
        let text = format!(
            "!DISubprogram(line: {line}, scopeLine: {line}, flags: DIFlagPrototyped, spFlags: {}, templateParams: !0)",
            flags.join(" | ")
        );
        let (node, operands) = (self.nodes_from_text(&[text])[0], self.operands(definition));
        for (index, operand) in (0..=function::UNIT).zip(operands).filter(|(_, operand)| !operand.is_null()) {
            self.set_operand(node, index, unsafe { LLVMValueAsMetadata(operand) });
        }
        let arguments = self.template_arguments(arguments);
        self.set_operand(node, function::TEMPLATE_ARGUMENTS, arguments);
        node
    }
}
