//! DWARF: locations, scopes and variables.

mod classes;
mod types;

use std::ptr::null_mut;

use inkwell::llvm_sys::debuginfo::*;
use inkwell::llvm_sys::prelude::LLVMDIBuilderRef;
use portico_base::{Id, Symbol};
use portico_lowered::{DebugLevel, DebugTypeId, ExprId, GlobalId, Language, Linkage, LocalId, LocationId};
use rustc_hash::FxHashMap;

use crate::generator::{Generator, PRODUCER};
use crate::ir::*;

const DW_OP_DEREF: u64 = 0x06;

pub struct Debug {
    builder: LLVMDIBuilderRef,
    unit: Metadata,
    is_full: bool,
    files: FxHashMap<Symbol, Metadata>,
    /// By debug type; null until it is built.
    types: Vec<Metadata>,
    /// The placeholder that stands for each record, and its definition.
    records: Vec<(Metadata, Metadata)>,
    functions: FxHashMap<GlobalId, Metadata>,
    /// The declarations of the member functions of each class.
    methods: FxHashMap<DebugTypeId, Vec<Metadata>>,
    /// The function and the blocks within it that are open, each with its file.
    scopes: Vec<(Metadata, Symbol)>,
    /// The variables that hold the lengths of arrays.
    lengths: FxHashMap<LocalId, Metadata>,
    /// The type being built names a length that no function is open to hold.
    lacks_length: bool,
}

impl Drop for Debug {
    fn drop(&mut self) {
        unsafe { LLVMDisposeDIBuilder(self.builder) };
    }
}

impl Generator<'_> {
    fn debug(&mut self) -> &mut Debug {
        self.debug.as_mut().expect("debug information is on")
    }

    pub fn remap(&self, path: &[u8]) -> Vec<u8> {
        portico_base::map_prefix(&self.options.debug_prefix_map, path)
    }

    fn file(&mut self, name: Symbol) -> Metadata {
        if let Some(&file) = self.debug().files.get(&name) {
            return file;
        }
        let (path, directory) =
            (self.remap(self.module.names.bytes(name)), self.remap(&self.options.compilation_directory));
        let debug = self.debug();
        let file = unsafe {
            LLVMDIBuilderCreateFile(
                debug.builder,
                path.as_ptr().cast(),
                path.len(),
                directory.as_ptr().cast(),
                directory.len(),
            )
        };
        debug.files.insert(name, file);
        file
    }

    fn file_and_line(&mut self, location: Option<LocationId>) -> (Metadata, u32) {
        match location.map(|location| self.module[location]) {
            Some(location) => (self.file(location.file), location.line),
            None => (self.file(self.module.source_name), 0),
        }
    }

    pub fn begin_debug_info(&mut self) {
        let is_full = self.options.debug == DebugLevel::Full;
        let builder = unsafe { LLVMCreateDIBuilder(self.ir.module) };
        self.debug = Some(Debug {
            builder,
            unit: null_mut(),
            is_full,
            files: FxHashMap::default(),
            types: vec![null_mut(); self.module.debug_types.len()],
            records: Vec::new(),
            functions: FxHashMap::default(),
            methods: FxHashMap::default(),
            scopes: Vec::new(),
            lengths: FxHashMap::default(),
            lacks_length: false,
        });
        let file = self.file(self.module.source_name);
        let kind = match is_full {
            true => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull,
            false => LLVMDWARFEmissionKind::LLVMDWARFEmissionKindLineTablesOnly,
        };
        let language = match self.module.language {
            Language::C => LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC11,
            Language::Cxx => LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC_plus_plus_14,
        };
        let (producer, is_optimized, none) = (PRODUCER.as_ptr().cast(), self.is_optimizing.into(), UNNAMED);
        self.debug().unit = unsafe {
            LLVMDIBuilderCreateCompileUnit(
                builder,
                language,
                file,
                producer,
                PRODUCER.len(),
                is_optimized,
                none,
                0,
                0,
                none,
                0,
                kind,
                0,
                0,
                0,
                none,
                0,
                none,
                0,
            )
        };
        let ir = &self.ir;
        ir.module_flag(
            Merge::Greatest,
            "Dwarf Version",
            ir.number(ir.i32, self.options.dwarf_version.unwrap_or(5).into()),
        );
        ir.module_flag(
            Merge::Same,
            "Debug Info Version",
            ir.number(ir.i32, unsafe { LLVMDebugMetadataVersion() }.into()),
        );
    }

    pub fn finish_debug_info(&mut self) {
        if let Some(debug) = self.debug.take() {
            // Replacing a placeholder frees nodes that become equal to others, so it waits until we hold none.
            // A record is not among them: its members name its own placeholder as their scope, and
            // one without members is done before the class around it.
            for &(placeholder, record) in debug.records.iter().rev() {
                unsafe { LLVMMetadataReplaceAllUsesWith(placeholder, record) };
            }
            unsafe { LLVMDIBuilderFinalize(debug.builder) };
        }
    }

    /// The source's name and, if it is another, the linker's.
    fn debug_names(&self, id: GlobalId) -> (Symbol, Symbol) {
        let global = &self.module[id];
        let name = global.debug.map_or(global.name, |debug| debug.name);
        (
            name,
            if name == global.name
                || global.linkage == Linkage::Internal && self.module.language == Language::C
            {
                Symbol::EMPTY
            } else {
                global.name
            },
        )
    }

    pub fn begin_function_debug_info(&mut self, id: GlobalId) {
        let Some(&Debug { builder, is_full, .. }) = self.debug.as_ref() else { return };
        let (module, global) = (self.module, &self.module[id]);
        let (file, line) = self.file_and_line(global.location);
        let (ty, flags) = self.function_debug_type(global.debug.filter(|_| is_full).map(|debug| debug.ty));
        let (name, link_name) = self.debug_names(id);
        let (name, link_name) = (module.names.bytes(name), module.names.bytes(link_name));
        let (is_local, is_optimized) =
            ((global.linkage == Linkage::Internal).into(), self.is_optimizing.into());
        let scope = global.debug.and_then(|debug| debug.scope).map_or(file, |it| self.debug_type(Some(it)));
        let mut function = unsafe {
            let (text, link_text) = (name.as_ptr().cast(), link_name.as_ptr().cast());
            LLVMDIBuilderCreateFunction(
                builder,
                scope,
                text,
                name.len(),
                link_text,
                link_name.len(),
                file,
                line,
                ty,
                is_local,
                1,
                line,
                flags,
                is_optimized,
            )
        };
        if let Some(debug) = global.debug.filter(|_| is_full) {
            if !debug.template_arguments.is_empty() {
                function =
                    self.with_template_arguments(function, line, is_local != 0, debug.template_arguments);
            }
            if let Some((class, index)) = debug.scope.zip(debug.method) {
                let declaration = self.debug().methods[&class][index as usize];
                self.set_operand(function, classes::function::DECLARATION, declaration);
            }
        }
        unsafe { LLVMSetSubprogram(self.frame.function, function) };
        let debug = self.debug();
        debug.functions.insert(id, function);
        debug
            .scopes
            .push((function, global.location.map_or(module.source_name, |location| module[location].file)));
    }

    pub fn finish_function_debug_info(&mut self) {
        if let Some(debug) = &mut self.debug {
            debug.scopes.clear();
            unsafe { LLVMSetCurrentDebugLocation2(self.ir.builder, null_mut()) };
        }
    }

    fn debug_location(&mut self, location: Option<LocationId>) -> Metadata {
        let &(mut scope, file) = self.debug().scopes.last().expect("a function is open");
        let (line, column) = match location.map(|location| self.module[location]) {
            None => (0, 0),
            Some(location) => {
                if location.file != file {
                    let file = self.file(location.file);
                    scope =
                        unsafe { LLVMDIBuilderCreateLexicalBlockFile(self.debug().builder, scope, file, 0) };
                }
                (location.line, if self.options.debug_columns { location.column } else { 0 })
            }
        };
        unsafe { LLVMDIBuilderCreateDebugLocation(self.ir.context, line, column, scope, null_mut()) }
    }

    /// What is built from now on comes from here.
    #[inline]
    pub fn locate(&mut self, location: Option<LocationId>) {
        self.frame.location = location.or(self.frame.location);
        if self.debug.is_some() {
            unsafe {
                LLVMSetCurrentDebugLocation2(self.ir.builder, self.debug_location(self.frame.location))
            };
        }
    }

    /// Gives the location to go back to once the expression is done.
    #[inline]
    pub fn locate_expr(&mut self, id: ExprId) -> Option<LocationId> {
        let (outer, location) = (self.frame.location, self.module[id].location?);
        self.locate(Some(location));
        outer
    }

    #[inline]
    pub fn restore_location(&mut self, outer: Option<LocationId>) {
        if outer.is_some() {
            self.locate(outer);
        }
    }

    /// Gives whether a scope was opened, which [`Self::close_debug_scope`] must then close.
    pub fn open_debug_scope(&mut self, locals: &[LocalId], location: Option<LocationId>) -> bool {
        let module = self.module;
        if !self.debug.as_ref().is_some_and(|debug| debug.is_full)
            || locals.iter().all(|&local| module[local].debug.is_none())
        {
            return false;
        }
        let location = location.or(self.frame.location);
        let (file, line) = self.file_and_line(location);
        let (name, column) = location
            .map_or((module.source_name, 0), |location| (module[location].file, module[location].column));
        let column = if self.options.debug_columns { column } else { 0 };
        let debug = self.debug();
        let outer = debug.scopes.last().expect("a function is open").0;
        debug.scopes.push((
            unsafe { LLVMDIBuilderCreateLexicalBlock(debug.builder, outer, file, line, column) },
            name,
        ));
        self.locate(location);
        locals.iter().for_each(|&local| self.describe_local(local, None));
        true
    }

    pub fn close_debug_scope(&mut self) {
        self.debug().scopes.pop();
    }

    /// `parameter` counts from 1.
    pub fn describe_local(&mut self, id: LocalId, parameter: Option<u32>) {
        let local = &self.module[id];
        let (Some(&Debug { builder, is_full: true, .. }), Some(variable)) =
            (self.debug.as_ref(), local.debug)
        else {
            return;
        };
        let (name, ty) = (self.module.names.bytes(local.name), self.debug_type(Some(variable.ty)));
        let (file, line) = self.file_and_line(variable.location);
        let (scope, is_kept) =
            (self.debug().scopes.last().expect("a function is open").0, self.is_optimizing.into());
        let (text, length) = (name.as_ptr().cast(), name.len());
        // No other parameter can have this name in C++.
        let is_this = self.module.language == Language::Cxx && name == b"this";
        let flags = if is_this { LLVMDIFlagArtificial | LLVMDIFlagObjectPointer } else { 0 };
        let described = unsafe {
            match parameter {
                Some(number) => LLVMDIBuilderCreateParameterVariable(
                    builder, scope, text, length, number, file, line, ty, is_kept, flags,
                ),
                None => LLVMDIBuilderCreateAutoVariable(
                    builder, scope, text, length, file, line, ty, is_kept, 0, 0,
                ),
            }
        };
        let location = self.debug_location(variable.location);
        self.declare_local(id, described, variable.is_indirect, location);
    }

    /// Declarations go in the entry block: a jump may skip the place where the variable is written.
    fn declare_local(&mut self, id: LocalId, described: Metadata, is_indirect: bool, location: Metadata) {
        let (slot, builder) = (self.local(id).pointer, self.debug().builder);
        unsafe {
            let path = LLVMDIBuilderCreateExpression(builder, [DW_OP_DEREF].as_mut_ptr(), is_indirect.into());
            LLVMDIBuilderInsertDeclareRecordBefore(
                builder,
                slot,
                described,
                path,
                location,
                self.frame.end_of_slots,
            );
        }
    }

    /// A hidden variable for the length of an array.
    fn length_variable(&mut self, id: LocalId) -> Option<Metadata> {
        let debug = self.debug();
        let Some(&(function, _)) = debug.scopes.first() else {
            debug.lacks_length = true;
            return None;
        };
        if let Some(&variable) = debug.lengths.get(&id) {
            return Some(variable);
        }
        let (builder, name) = (debug.builder, format!("__length{}", id.index()));
        let ty = self.base_type(
            b"size_t",
            portico_lowered::Encoding::Unsigned,
            self.module[self.module[id].ty].size,
        );
        let (variable, location) = unsafe {
            let (text, flags) = (name.as_ptr().cast(), LLVMDIFlagArtificial);
            let variable = LLVMDIBuilderCreateAutoVariable(
                builder,
                function,
                text,
                name.len(),
                null_mut(),
                0,
                ty,
                1,
                flags,
                0,
            );
            (variable, LLVMDIBuilderCreateDebugLocation(self.ir.context, 0, 0, function, null_mut()))
        };
        self.declare_local(id, variable, false, location);
        self.debug().lengths.insert(id, variable);
        Some(variable)
    }

    pub fn describe_variable(&mut self, id: GlobalId) {
        let (module, global) = (self.module, &self.module[id]);
        let (Some(&Debug { builder, unit, is_full: true, .. }), Some(variable)) =
            (self.debug.as_ref(), global.debug)
        else {
            return;
        };
        let scope = variable
            .function
            .and_then(|function| self.debug().functions.get(&function).copied())
            .or_else(|| variable.scope.map(|scope| self.debug_type(Some(scope))))
            .unwrap_or(unit);
        let (name, link_name) = self.debug_names(id);
        let (name, link_name) = (module.names.bytes(name), module.names.bytes(link_name));
        let ((file, line), ty) = (self.file_and_line(global.location), self.debug_type(Some(variable.ty)));
        let is_local = matches!(global.linkage, Linkage::Internal | Linkage::Private).into();
        unsafe {
            let (text, link_text) = (name.as_ptr().cast(), link_name.as_ptr().cast());
            let path = LLVMDIBuilderCreateExpression(builder, null_mut(), 0);
            let described = LLVMDIBuilderCreateGlobalVariableExpression(
                builder,
                scope,
                text,
                name.len(),
                link_text,
                link_name.len(),
                file,
                line,
                ty,
                is_local,
                path,
                null_mut(),
                0,
            );
            LLVMGlobalSetMetadata(
                self.global(id),
                LLVMGetMDKindIDInContext(self.ir.context, c"dbg".as_ptr(), 3),
                described,
            );
        }
    }
}
