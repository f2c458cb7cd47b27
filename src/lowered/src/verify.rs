//! Checks the rules that back ends rely on: globals and statements here, expressions in `expr`.

mod expr;

use portico_base::{Id, Symbol, with_stack};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Arity, Asm, AsmValue, ExprId, ExprKind, Function, GlobalId, GlobalKind, LabelId, Linkage, LocalId,
    Module, PieceKind, PlaceId, StmtId, StmtKind, TypeId, TypeKind, Variable,
};

type Verdict = Result<(), String>;

fn require(holds: bool, rule: &str) -> Verdict {
    if holds { Ok(()) } else { Err(rule.into()) }
}

/// Gives the first broken rule, with the symbol that breaks it.
pub fn verify(module: &Module) -> Verdict {
    check_types(module)?;
    let mut verifier = Verifier {
        module,
        owners: vec![None; module.locals.len()],
        is_marked: vec![false; module.labels.len()],
        frame: Frame::default(),
    };
    let mut names = FxHashSet::default();
    let in_symbol = |id: GlobalId| move |rule| format!("in '{}': {rule}", module.names.text(module[id].name));
    for (id, global) in module.globals.iter() {
        let is_well_named = if global.name == Symbol::EMPTY {
            global.linkage == Linkage::Private
        } else {
            names.insert(global.name)
        };
        require(is_well_named, "a symbol has a name of its own")
            .and_then(|()| verifier.global(id))
            .map_err(in_symbol(id))?;
    }
    for (id, global) in module.globals.iter() {
        if let GlobalKind::Variable(variable) = &global.kind {
            verifier.variable(variable).map_err(in_symbol(id))?;
        }
    }
    Ok(())
}

fn check_types(module: &Module) -> Verdict {
    for (id, ty) in module.types().iter() {
        let is_number = |part: TypeId| {
            part < id && matches!(module[part].kind, TypeKind::Int { .. } | TypeKind::Float(_))
        };
        let bits = ty.size.saturating_mul(module.target.char_bits.into());
        let is_sound = match ty.kind {
            TypeKind::Void => true,
            TypeKind::Complex(part) => is_number(part) && ty.size == 2 * module[part].size,
            TypeKind::Vector { element, count } => {
                is_number(element) && count > 0 && ty.size >= u64::from(count) * module[element].size
            }
            TypeKind::Array { element, count } => {
                element < id && count.checked_mul(module[element].size).is_some_and(|all| all <= ty.size)
            }
            TypeKind::Record(_) => module.fields_of(id).iter().all(|field| match field.bits {
                Some(bits) => {
                    field.offset + u64::from((bits.start + bits.width).div_ceil(module.target.char_bits))
                        <= ty.size
                }
                None => field.offset + module[field.ty].size <= ty.size,
            }),
            _ => module.scalar_bits(id).is_some_and(|width| (1..=bits).contains(&width.into())),
        };
        require(is_sound && ty.align.is_power_of_two(), "a type holds its parts")
            .map_err(|rule| format!("{ty:?}: {rule}"))?;
    }
    Ok(())
}

struct Verifier<'a> {
    module: &'a Module,
    /// The function that uses each local.
    owners: Vec<Option<GlobalId>>,
    is_marked: Vec<bool>,
    frame: Frame,
}

#[derive(Default)]
struct Frame {
    function: Option<GlobalId>,
    used_labels: Vec<LabelId>,
    declared: FxHashSet<LocalId>,
    /// How many enclosing `Let`s bind each value.
    bound: FxHashMap<ExprId, u32>,
    updated: Vec<PlaceId>,
    can_break: bool,
    can_continue: bool,
}

impl Verifier<'_> {
    fn global(&mut self, id: GlobalId) -> Verdict {
        let module = self.module;
        let global = &module[id];
        let may_be_undefined = matches!(global.linkage, Linkage::External | Linkage::Weak);
        require(global.is_definition() || may_be_undefined, "a declaration is external or weak")?;
        match global.kind {
            GlobalKind::Function(ref function) => self.function(id, function),
            GlobalKind::Variable(_) => Ok(()),
            GlobalKind::Alias(_) => {
                let next = |&id: &GlobalId| {
                    if let GlobalKind::Alias(next) = module[id].kind { Some(next) } else { None }
                };
                let last =
                    std::iter::successors(Some(id), next).take(module.globals.len() + 1).last().unwrap_or(id);
                let is_defined =
                    module[last].is_definition() && module[last].linkage != Linkage::AvailableExternally;
                require(next(&last).is_none() && is_defined, "an alias leads to a definition")
            }
            GlobalKind::IndirectFunction { resolver, .. } => {
                require(module[resolver].is_definition(), "a resolver is defined")
            }
        }
    }

    fn variable(&self, variable: &Variable) -> Verdict {
        require(variable.align.is_power_of_two(), "an alignment is a power of two")?;
        let is_usable = |label: LabelId| self.is_marked[label.index()] && self.module[label].is_address_taken;
        let mut end = 0;
        for piece in variable.data.iter().flatten() {
            require(piece.offset >= end, "pieces of data ascend")?;
            end = piece.offset + self.module.piece_size(piece.kind);
            let labels_are_usable = match piece.kind {
                PieceKind::LabelAddress { label, .. } => is_usable(label),
                PieceKind::LabelDifference { left, right, .. } => is_usable(left) && is_usable(right),
                PieceKind::Bytes(_) | PieceKind::Address { .. } => true,
            };
            require(labels_are_usable, "a label in data is marked, and has its address taken")?;
        }
        require(end <= variable.size, "data fits its variable")
    }

    fn function(&mut self, id: GlobalId, function: &Function) -> Verdict {
        let module = self.module;
        let Some(body) = function.body else { return Ok(()) };
        let signature = module[function.signature];
        let types = module[function.parameters].iter().map(|&local| module[local].ty);
        require(signature.arity != Arity::Unprototyped, "a definition has a prototype")?;
        require(
            types.eq(module[signature.parameters].iter().copied()),
            "parameters have the signature's types",
        )?;
        self.frame = Frame { function: Some(id), ..Frame::default() };
        module[function.parameters].iter().try_for_each(|&local| self.declare(local))?;
        self.stmt(body)?;
        let is_here = |label: &LabelId| self.is_marked[label.index()] && module[*label].function == id;
        require(
            self.frame.used_labels.iter().all(is_here),
            "a label that is used is marked in the same function",
        )
    }

    fn declare(&mut self, local: LocalId) -> Verdict {
        require(self.frame.declared.insert(local), "a local is declared once")?;
        self.local(local)
    }

    fn local(&mut self, local: LocalId) -> Verdict {
        require(self.module[local].align.is_power_of_two(), "an alignment is a power of two")?;
        let owner = std::mem::replace(&mut self.owners[local.index()], self.frame.function);
        require(owner.is_none() || owner == self.frame.function, "a local belongs to one function")
    }

    fn condition(&mut self, id: ExprId) -> Verdict {
        self.expr(id)?;
        require(self.module.kind_of(id) == TypeKind::Bool, "a condition is a bool")
    }

    fn body(&mut self, body: StmtId, is_loop: bool) -> Verdict {
        let outer = (self.frame.can_break, self.frame.can_continue);
        (self.frame.can_break, self.frame.can_continue) = (true, outer.1 || is_loop);
        let verdict = self.stmt(body);
        (self.frame.can_break, self.frame.can_continue) = outer;
        verdict
    }

    fn stmt(&mut self, id: StmtId) -> Verdict {
        with_stack(|| self.stmt_here(id))
    }

    fn stmt_here(&mut self, id: StmtId) -> Verdict {
        let module = self.module;
        match module[id].kind {
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Block { locals, body, .. } => {
                module[locals].iter().try_for_each(|&local| self.declare(local))?;
                module[body].iter().try_for_each(|&stmt| self.stmt(stmt))
            }
            StmtKind::If { condition, then, otherwise } => {
                self.condition(condition)?;
                [then].into_iter().chain(otherwise).try_for_each(|stmt| self.stmt(stmt))
            }
            StmtKind::Loop { condition, body, step, .. } => {
                condition.map_or(Ok(()), |condition| self.condition(condition))?;
                step.map_or(Ok(()), |step| self.expr(step))?;
                self.body(body, true)
            }
            StmtKind::Switch { value, cases, default, body } => {
                self.expr(value)?;
                require(matches!(module.kind_of(value), TypeKind::Int { .. }), "a switch is on an integer")?;
                let is_case = |bound: ExprId| {
                    module[bound].ty == module[value].ty
                        && matches!(module[bound].kind, ExprKind::Constant(_) | ExprKind::WideConstant(_))
                };
                require(
                    module[cases].iter().all(|case| is_case(case.low) && is_case(case.high)),
                    "cases are constants of the switch's type",
                )?;
                self.frame.used_labels.extend(module[cases].iter().map(|case| case.label).chain(default));
                self.body(body, false)
            }
            StmtKind::Break => require(self.frame.can_break, "a break is in a loop or switch"),
            StmtKind::Continue => require(self.frame.can_continue, "a continue is in a loop"),
            StmtKind::Label(label) => {
                self.frame.used_labels.push(label);
                require(
                    !std::mem::replace(&mut self.is_marked[label.index()], true),
                    "a label is marked once",
                )
            }
            StmtKind::Goto(label) => {
                self.frame.used_labels.push(label);
                Ok(())
            }
            StmtKind::ComputedGoto(address) => {
                self.expr(address)?;
                require(module.kind_of(address) == TypeKind::Pointer, "a computed goto takes a pointer")
            }
            StmtKind::Return(None) => Ok(()),
            StmtKind::Return(Some(value)) => {
                self.expr(value)?;
                let function = self
                    .frame
                    .function
                    .and_then(|id| module.function(id))
                    .expect("statements are in functions");
                require(
                    module[value].ty == module[function.signature].result,
                    "a return has the result's type",
                )
            }
            StmtKind::Asm(asm) => self.asm(&module[asm]),
            StmtKind::Cleanup { body, on_unwind } => self.stmt(body).and_then(|()| self.stmt(on_unwind)),
            StmtKind::Try { body, handlers } => {
                self.stmt(body)?;
                module[handlers].iter().try_for_each(|handler| self.stmt(handler.body))
            }
        }
    }

    fn asm(&mut self, asm: &Asm) -> Verdict {
        let module = self.module;
        let are_places = module[asm.outputs].iter().all(|output| matches!(output.value, AsmValue::Place(_)));
        require(are_places, "the outputs of an asm are places")?;
        self.frame.used_labels.extend(module[asm.labels].iter().map(|label| label.label));
        module[asm.outputs].iter().chain(&module[asm.inputs]).try_for_each(|operand| match operand.value {
            AsmValue::Place(place) => self.place(place),
            AsmValue::Value(value) => self.expr(value),
        })
    }
}

#[cfg(test)]
mod tests {
    use portico_base::List;
    use portico_target::{IntKind, Target};

    use crate::*;

    /// `int f(void)`, with the statement that `build` makes from the constants 1 of `int` and of `long`.
    fn function(build: impl FnOnce(&mut Module, ExprId, ExprId) -> StmtKind) -> Module {
        let mut module = Module::new(Target::x86_64_linux(), b"test.c");
        let [int, long] = [IntKind::Int, IntKind::Long].map(|kind| module.int_type(kind));
        let [one, long_one] = [int, long].map(|ty| module.add_constant(ty, 1));
        let kind = build(&mut module, one, long_one);
        let signature = Signature {
            result_object: None,
            result: int,
            parameters: List::EMPTY,
            arity: Arity::Fixed,
            convention: CallingConvention::C,
        };
        let function = Function {
            body: Some(module.add_stmt(kind, None)),
            ..Function::new(module.signatures.push(signature))
        };
        module.globals.push(Global::new(module.names.intern(b"f"), GlobalKind::Function(function)));
        module
    }

    fn add(module: &mut Module, left: ExprId, right: ExprId) -> ExprId {
        module.add_expr(ExprKind::Binary(BinaryOp::AddNoWrap, left, right), module[left].ty, None)
    }

    #[test]
    fn a_sound_function_passes_and_is_readable() {
        let module = function(|module, one, _| StmtKind::Return(Some(add(module, one, one))));
        assert_eq!(verify(&module), Ok(()));
        assert_eq!(display(&module), "function @f() -> i32 return add_no_wrap:i32(1:i32, 1:i32)\n");
    }

    #[test]
    fn a_deep_tree_needs_no_deep_stack() {
        let module =
            function(|module, one, _| StmtKind::Expr((0..100_000).fold(one, |sum, _| add(module, sum, one))));
        assert_eq!(verify(&module), Ok(()));
        assert_eq!(display(&module).matches("add").count(), 100_000);
    }

    #[test]
    fn broken_rules_are_named() {
        let cases = [
            (function(|_, _, long| StmtKind::Return(Some(long))), "a return has the result's type"),
            (function(|_, _, _| StmtKind::Break), "a break is in a loop"),
            (
                function(|module, int, long| StmtKind::Expr(add(module, int, long))),
                "ill-formed with operands",
            ),
            (
                function(|module, one, _| {
                    StmtKind::Expr(module.add_expr(ExprKind::Bound(one), module[one].ty, None))
                }),
                "inside its let",
            ),
        ];
        for (module, rule) in cases {
            let verdict = verify(&module).unwrap_err();
            assert!(verdict.starts_with("in 'f': ") && verdict.contains(rule), "{verdict}");
        }
    }
}
