//! Variables of static storage, and their initial data.

use inkwell::llvm_sys::{LLVMThreadLocalMode, LLVMUnnamedAddr};
use portico_lowered::{GlobalId, Piece, PieceKind, Relocation, TlsModel, TypeKind, Variable};
use portico_target::{Architecture, ByteOrder};

use crate::generator::Generator;
use crate::ir::*;

/// A shorter run of zeros is spelt out, which keeps a string literal one array.
const SHORTEST_GAP: u64 = 64;

/// A member of the packed struct that LLVM sees.
enum Run<'a> {
    Zeros(u64),
    Bytes { offset: u64, size: u64, pieces: &'a [Piece] },
    Relocated(PieceKind),
}

impl<'a> Generator<'a> {
    fn runs(&self, mut pieces: &'a [Piece], size: u64) -> Vec<Run<'a>> {
        let mut runs = Vec::new();
        let mut offset = 0;
        while offset < size {
            let mut end = offset;
            let is_near_bytes = |piece: &&Piece| {
                let is_near = matches!(piece.kind, PieceKind::Bytes(_)) && piece.offset - end < SHORTEST_GAP;
                if is_near {
                    end = piece.offset + self.module.piece_size(piece.kind);
                }
                is_near
            };
            let near;
            (near, pieces) = pieces.split_at(pieces.iter().take_while(is_near_bytes).count());
            let next = pieces.first().map_or(size, |piece| piece.offset);
            if !near.is_empty() {
                let end = if next - end < SHORTEST_GAP { next } else { end };
                runs.push(Run::Bytes { offset, size: end - offset, pieces: near });
                offset = end;
            } else if next > offset {
                runs.push(Run::Zeros(next - offset));
                offset = next;
            } else {
                runs.push(Run::Relocated(pieces[0].kind));
                offset += self.module.piece_size(pieces[0].kind);
                pieces = &pieces[1..];
            }
        }
        runs
    }

    /// The optimiser does more with a variable whose type is that of its loads and stores.
    fn is_plain_scalar(&self, variable: &Variable, runs: &[Run]) -> bool {
        let ty = self.module[variable.ty];
        let is_scalar =
            matches!(ty.kind, TypeKind::Bool | TypeKind::Int { .. } | TypeKind::Float(_) | TypeKind::Pointer);
        is_scalar
            && ty.size == variable.size
            && ty.size <= 8
            && matches!(runs, [Run::Zeros(_) | Run::Bytes { .. }])
    }

    fn data_type(&self, variable: &Variable, runs: &[Run]) -> Type {
        let ir = &self.ir;
        let type_of_run = |run: &Run| match *run {
            Run::Zeros(size) | Run::Bytes { size, .. } => ir.bytes_type(size),
            Run::Relocated(PieceKind::LabelDifference { size, .. }) => ir.int_type(size * 8),
            Run::Relocated(_) => ir.pointer,
        };
        match runs {
            _ if self.is_plain_scalar(variable, runs) => self.storage_type(variable.ty),
            [run] => type_of_run(run),
            _ => ir.struct_type(&runs.iter().map(type_of_run).collect::<Vec<_>>(), true),
        }
    }

    pub fn declare_variable(&self, variable: &'a Variable) -> Value {
        let ty = match &variable.data {
            Some(pieces) => self.data_type(variable, &self.runs(pieces, variable.size)),
            // The definition may be larger: a flexible array member can be initialised.
            None if self.module[variable.ty].kind.is_aggregate() || variable.size == 0 => {
                let is_open = matches!(self.module[variable.ty].kind, TypeKind::Record(r) if self.module[r].has_flexible_array);
                self.ir.bytes_type(if is_open { 0 } else { variable.size })
            }
            None => self.storage_type(variable.ty),
        };
        unsafe {
            let global = LLVMAddGlobal(self.ir.module, ty, UNNAMED);
            // On s390x other objects take every symbol to be even, as their instructions can name no odd one.
            let is_even = self.module.target.architecture == Architecture::SystemZ && variable.data.is_some();
            LLVMSetAlignment(global, variable.align.max(if is_even { 2 } else { 1 }));
            LLVMSetGlobalConstant(global, variable.is_constant.into());
            if variable.is_mergeable {
                LLVMSetUnnamedAddress(global, LLVMUnnamedAddr::LLVMGlobalUnnamedAddr);
            }
            if variable.is_thread_local {
                let mode = match variable.tls_model.unwrap_or(self.options.tls_model) {
                    TlsModel::GlobalDynamic => LLVMThreadLocalMode::LLVMGeneralDynamicTLSModel,
                    TlsModel::LocalDynamic => LLVMThreadLocalMode::LLVMLocalDynamicTLSModel,
                    TlsModel::InitialExec => LLVMThreadLocalMode::LLVMInitialExecTLSModel,
                    TlsModel::LocalExec => LLVMThreadLocalMode::LLVMLocalExecTLSModel,
                };
                LLVMSetThreadLocalMode(global, mode);
            }
            global
        }
    }

    pub fn define_variable(&mut self, id: GlobalId, variable: &'a Variable) {
        let Some(pieces) = &variable.data else { return };
        let runs = self.runs(pieces, variable.size);
        let data = match runs[..] {
            [Run::Zeros(_)] => zero(self.data_type(variable, &runs)),
            [Run::Bytes { size, pieces, .. }] if self.is_plain_scalar(variable, &runs) => {
                let mut bytes = self.gather(0, size, pieces);
                if self.module.target.byte_order == ByteOrder::Little {
                    bytes.reverse();
                }
                let bits = bytes.iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                let (bits, ty) =
                    (int(self.ir.int_type(size as u32 * 8), bits), self.storage_type(variable.ty));
                unsafe {
                    if ty == self.ir.pointer {
                        LLVMConstIntToPtr(bits, ty)
                    } else {
                        LLVMConstBitCast(bits, ty)
                    }
                }
            }
            [ref run] => self.run_value(run),
            _ => {
                let mut values: Vec<_> = runs.iter().map(|run| self.run_value(run)).collect();
                unsafe {
                    LLVMConstStructInContext(self.ir.context, values.as_mut_ptr(), values.len() as u32, 1)
                }
            }
        };
        unsafe { LLVMSetInitializer(self.global(id), data) };
        self.describe_variable(id);
    }

    fn gather(&self, offset: u64, size: u64, pieces: &[Piece]) -> Vec<u8> {
        let mut bytes = vec![0; size as usize];
        for piece in pieces {
            if let PieceKind::Bytes(list) = piece.kind {
                bytes[(piece.offset - offset) as usize..][..list.len()].copy_from_slice(&self.module[list]);
            }
        }
        bytes
    }

    fn run_value(&mut self, run: &Run) -> Value {
        let (base, addend) = match *run {
            Run::Zeros(size) => return zero(self.ir.bytes_type(size)),
            Run::Bytes { offset, size, pieces } => {
                let bytes = self.gather(offset, size, pieces);
                return unsafe {
                    LLVMConstStringInContext2(self.ir.context, bytes.as_ptr().cast(), bytes.len(), 1)
                };
            }
            Run::Relocated(PieceKind::Address { global, addend }) => (self.global(global), addend),
            Run::Relocated(PieceKind::LabelAddress { label, addend }) => (self.label_address(label), addend),
            Run::Relocated(PieceKind::LabelDifference { left, right, addend, size }) => unsafe {
                let [left, right] =
                    [left, right].map(|label| LLVMConstPtrToInt(self.label_address(label), self.ir.size));
                let difference = LLVMConstAdd(LLVMConstSub(left, right), signed_int(self.ir.size, addend));
                return LLVMConstTruncOrBitCast(difference, self.ir.int_type(size * 8));
            },
            Run::Relocated(PieceKind::Bytes(_)) => unreachable!("bytes need no relocation"),
        };
        if addend == 0 {
            base
        } else {
            unsafe { LLVMConstGEP2(self.ir.i8, base, &mut signed_int(self.ir.size, addend), 1) }
        }
    }

    /// The kind of section that a defined variable belongs in.
    pub fn data_section(&self, variable: &Variable) -> &'static str {
        let kinds = || variable.data.iter().flatten().map(|piece| piece.kind);
        let is_zero = !self.options.no_zero_initialized_in_bss
            && kinds().all(|kind| matches!(kind, PieceKind::Bytes(list) if self.module[list].iter().all(|&byte| byte == 0)));
        let is_relocated = self.options.relocation != Relocation::Static
            && kinds().any(|kind| !matches!(kind, PieceKind::Bytes(_)));
        match (variable.is_thread_local, variable.is_constant) {
            (true, _) if is_zero => ".tbss",
            (true, _) => ".tdata",
            (_, true) if is_relocated => ".data.rel.ro",
            (_, true) => ".rodata",
            _ if is_zero => ".bss",
            _ => ".data",
        }
    }
}
