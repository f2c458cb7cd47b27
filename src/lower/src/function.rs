//! Function definitions.

use portico_base::{Feature, Pos, Symbol};
use portico_il::{self as il, Traits};
use portico_lowered::*;
use portico_target::Target;
use rustc_hash::FxHashMap;

use crate::Lowerer;
use crate::bounds::Bounds;
use crate::jumps::Jumps;
use crate::operator::Overflow;
use crate::scope::{Chain, Exit};
use crate::stmt::Entries;

/// What the unit's automatic variables, labels and cases became when their function was last lowered.
pub(crate) struct Entities {
    pub locals: Vec<Option<PlaceId>>,
    pub labels: Vec<Option<LabelId>>,
    pub cases: Vec<Option<LabelId>>,
}

impl Entities {
    pub fn new(unit: &il::Unit) -> Self {
        Self {
            locals: vec![None; unit.variables.len()],
            labels: vec![None; unit.labels.len()],
            cases: vec![None; unit.cases.len()],
        }
    }
}

/// The state of the function that is being lowered.
#[derive(Default)]
pub(crate) struct Frame {
    pub global: Option<GlobalId>,
    pub pos: Pos,
    pub has_result: bool,
    pub is_optimized: bool,
    pub overflow: Overflow,
    /// What a `target` attribute makes of the unit's.
    pub target: Option<Target>,
    /// Of the current statement.
    pub location: Option<LocationId>,
    /// The statements and locals of all open blocks.
    pub statements: Vec<StmtId>,
    pub locals: Vec<LocalId>,
    pub exits: Vec<Exit>,
    pub exits_written: usize,
    /// The exits that are due here, and where `break` and `continue` go.
    pub chain: Chain,
    pub break_chain: Chain,
    pub continue_chain: Chain,
    pub label_chains: FxHashMap<LabelId, usize>,
    pub jumps: Jumps,
    /// For each cleanup under `-fexceptions`: the flag that says it is due, what clears that, and the call.
    pub unwinding: Vec<(PlaceId, ExprId, ExprId)>,
    pub computed_gotos: Vec<(portico_base::Pos, Chain)>,
    pub addressed_labels: Vec<LabelId>,
    /// The labels in scope that nested functions jump to, and their buffers.
    pub nonlocal_labels: Vec<(LabelId, LocalId)>,
    pub bounds: Bounds,
    /// How many calls of `alloca` there have been, and how many objects of variable size wait to be freed.
    pub allocas: u32,
    pub stack_temporaries: u32,
    /// Where a result of variable size goes.
    pub result_address: Option<PlaceId>,
    pub shared_values: FxHashMap<il::ExprId, PlaceId>,
    pub entries: FxHashMap<il::StmtId, Entries>,
    /// The parameters that `__builtin_va_arg_pack` stands for.
    pub pack: Option<Vec<PlaceId>>,
    /// The functions whose copies led to this copy, and its own.
    pub copied_for: Vec<il::FunctionId>,
    pub cxx: crate::cxx::FrameState,
}

const FLAGS: [(Traits, FunctionFlags); 21] = [
    (Traits::NO_RETURN, FunctionFlags::NO_RETURN),
    (Traits::NO_THROW, FunctionFlags::NO_THROW),
    (Traits::PURE, FunctionFlags::PURE),
    (Traits::CONST, FunctionFlags::CONST),
    (Traits::MALLOC, FunctionFlags::MALLOC),
    (Traits::RETURNS_TWICE, FunctionFlags::RETURNS_TWICE),
    (Traits::RETURNS_NONNULL, FunctionFlags::RETURNS_NON_NULL),
    (Traits::NO_INLINE, FunctionFlags::NO_INLINE),
    (Traits::NO_IPA, FunctionFlags::NO_INLINE),
    (Traits::ALWAYS_INLINE, FunctionFlags::ALWAYS_INLINE),
    (Traits::FLATTEN, FunctionFlags::FLATTEN),
    (Traits::COLD, FunctionFlags::COLD),
    (Traits::HOT, FunctionFlags::HOT),
    (Traits::NAKED, FunctionFlags::NAKED),
    (Traits::NAKED, FunctionFlags::NO_INLINE),
    (Traits::LEAF, FunctionFlags::LEAF),
    (Traits::NO_OPTIMIZE, FunctionFlags::NO_OPTIMIZE),
    (Traits::NO_SANITIZE_ADDRESS, FunctionFlags::NO_SANITIZE_ADDRESS),
    (Traits::NO_STACK_PROTECTOR, FunctionFlags::NO_STACK_PROTECTOR),
    (Traits::STACK_PROTECT, FunctionFlags::STACK_PROTECT),
    (Traits::FORCE_ALIGN_ARG_POINTER, FunctionFlags::REALIGN_STACK),
];

impl Lowerer<'_> {
    pub fn function_flags(&self, id: il::FunctionId) -> FunctionFlags {
        let function = &self.unit[id];
        let mut flags = self.exception_flags(function.ty);
        if !function.properties.traits.is_empty() {
            flags.extend(
                FLAGS.iter().filter(|&&(traits, _)| function.properties.has(traits)).map(|&(_, flag)| flag),
            );
        }
        // A back end takes these to rule out exceptions, which in C++ they do not.
        if self.is_cxx && self.has(Feature::Exceptions) && !flags.contains(FunctionFlags::NO_THROW) {
            flags -= FunctionFlags::PURE | FunctionFlags::CONST;
        }
        flags.set(FunctionFlags::INLINE_HINT, function.is_inline);
        let returns_twice = matches!(
            self.unit.compilation.lexicon.bytes(function.name),
            b"setjmp"
                | b"_setjmp"
                | b"__setjmp"
                | b"sigsetjmp"
                | b"_sigsetjmp"
                | b"__sigsetjmp"
                | b"savectx"
                | b"vfork"
                | b"getcontext"
        );
        if returns_twice && function.linkage == il::Linkage::External {
            flags |= FunctionFlags::RETURNS_TWICE;
        }
        if flags.contains(FunctionFlags::NO_INLINE) {
            flags -= FunctionFlags::ALWAYS_INLINE;
        }
        flags
    }

    /// A declaration of the function, with its properties.
    pub fn declare_function(&mut self, id: il::FunctionId) -> Function {
        let unit = self.unit;
        let function = &unit[id];
        let details = function.properties.details();
        let signature = self.signature(function.body.map_or(function.ty, |body| body.passed_as));
        let mut message = |text: Option<il::StringId>| {
            text.map(|text| {
                self.out.names.intern(&unit.string_units(text).map(|code| code as u8).collect::<Vec<_>>())
            })
        };
        Function {
            error: message(details.call_error),
            warning: message(details.call_warning),
            flags: self.function_flags(id),
            // The low bit of a pointer to a member function says that it is virtual (Itanium ABI 2.3).
            align: function.properties.align.max(function.properties.is(il::Marks::HAS_THIS).then_some(2)),
            constructor: details.constructor.filter(|_| function.body.is_some() && !function.is_inline_only),
            destructor: details.destructor.filter(|_| function.body.is_some() && !function.is_inline_only),
            target: details.target.map(|text| self.name(text)),
            alloc_size: details.alloc_size,
            ..Function::new(signature)
        }
    }

    pub fn default_overflow(&self) -> Overflow {
        if self.has(Feature::WrappingOverflow) {
            Overflow::Wraps
        } else if self.has(Feature::TrappingOverflow) {
            Overflow::Traps
        } else {
            Overflow::Undefined
        }
    }

    /// `copied_for` is empty unless this is a copy that takes the variable arguments as parameters.
    pub fn define_function(&mut self, id: il::FunctionId, global: GlobalId, copied_for: Vec<il::FunctionId>) {
        let unit = self.unit;
        let function = &unit[id];
        let (Some(body), Some(declared)) = (function.body, self.out.function(global)) else { return };
        let signature = self.out[declared.signature];
        let wraps = function.properties.has(Traits::WRAPPING_OVERFLOW);
        let overflow = if wraps { Overflow::Wraps } else { self.default_overflow() };
        let target = function.properties.details().target;
        self.frame = Frame {
            global: Some(global),
            pos: function.pos,
            has_result: signature.result != self.types.void,
            is_optimized: self.options.optimize && !function.properties.has(Traits::NO_OPTIMIZE),
            overflow,
            target: target.and_then(|text| unit.target.with_attribute(&unit.text(text)).ok()),
            location: self.location(function.pos),
            statements: std::mem::take(&mut self.frame.statements),
            locals: std::mem::take(&mut self.frame.locals),
            copied_for,
            bounds: if self.is_nested() { std::mem::take(&mut self.frame.bounds) } else { Bounds::default() },
            ..Frame::default()
        };
        self.make_labels(&unit[body.labels]);
        if self.is_cxx {
            return self.define_cxx_function(id, body, global);
        }

        let scope = self.open_scope();
        let parameters = self.parameters(id, &unit[body.parameters], signature);
        let il::Stmt { kind, span } = unit[body.block];
        match kind {
            il::StmtKind::Block { items, .. } => unit[items].iter().for_each(|&item| self.stmt(item)),
            _ => self.stmt(body.block),
        }
        self.frame.location = self.location(span.last);
        // Reaching the end of `main` returns 0 (C23 5.1.2.3.4).
        if signature.result == self.types.int
            && !self.is_nested()
            && unit.compilation.lexicon.bytes(function.name) == b"main"
        {
            self.end_exits(None);
            let zero = self.zero(signature.result);
            self.emit(StmtKind::Return(Some(zero)));
        }
        let start = self.location(span.first);
        let block = self.close_scope(scope, start, self.frame.location);
        self.finish_jumps();
        let block = self.with_unwinding(block);
        let parameters = self.out.local_lists.add(parameters);
        if let GlobalKind::Function(lowered) = &mut self.out[global].kind {
            (lowered.parameters, lowered.body) = (parameters, Some(block));
        }
    }

    fn parameters(
        &mut self,
        function: il::FunctionId,
        variables: &[il::VariableId],
        signature: Signature,
    ) -> Vec<LocalId> {
        let unit = self.unit;
        let properties = &unit[function].properties;
        let mut types = self.out[signature.parameters].to_vec();
        let mut parameters = Vec::with_capacity(types.len());
        let chain = self.receive_chain(function);
        let result = unit.types.function_signature(unit[function].ty).map(|signature| signature.result);
        let result_address = result.filter(|&ty| unit.types.is_variable_record(ty)).map(|_| {
            let ty = types.remove(0);
            let local = self.new_local(Symbol::EMPTY, ty, self.out[ty].align);
            self.frame.result_address = Some(self.plain_place(PlaceKind::Local(local), ty));
            local
        });
        for (index, (&id, &passed)) in variables.iter().zip(&types).enumerate() {
            let written = unit[id].ty;
            let (mut local, object) = self.variable_local(id);
            if self.out[local].ty != passed {
                // A promoted argument of an old-style definition, or the first member of a transparent union.
                self.frame.locals.push(local);
                local = self.new_local(Symbol::EMPTY, passed, self.out[passed].align);
                let argument = self.plain_place(PlaceKind::Local(local), passed);
                let (value, ty) = (self.load(argument), self.out[object].ty);
                let value = if self.out[ty].kind.is_aggregate() {
                    self.through_memory(value, ty)
                } else {
                    self.convert(value, ty)
                };
                let receive = self.initialize(object, value);
                self.emit_expr(receive);
            } else if passed == self.types.pointer {
                let is_listed = index < 32 && properties.nonnull >> index & 1 == 1;
                let flags = &mut self.out[local].flags;
                flags.set(
                    ParameterFlags::RESTRICT,
                    unit.types.qualifiers(written).contains(il::Qualifiers::RESTRICT),
                );
                flags.set(ParameterFlags::NON_NULL, is_listed || properties.has(Traits::ALL_NONNULL));
            }
            parameters.push(local);
        }
        // In an old-style definition a bound may name a later parameter, so all of them exist by now.
        for (&id, &local) in variables.iter().zip(&parameters) {
            if let Some(bounds) = self.evaluate_parameter_bounds(unit[id].ty) {
                self.emit_expr(bounds);
                self.out[local].debug = self.describe_local(id, unit.types.is_variable_length(unit[id].ty));
            }
        }
        if !self.frame.copied_for.is_empty() {
            let mut pack = Vec::new();
            for &ty in &types[variables.len()..] {
                let local = self.new_local(Symbol::EMPTY, ty, self.out[ty].align);
                parameters.push(local);
                pack.push(self.plain_place(PlaceKind::Local(local), ty));
            }
            self.frame.pack = Some(pack);
        }
        parameters.extend(chain);
        parameters.splice(..0, result_address);
        parameters
    }
}
