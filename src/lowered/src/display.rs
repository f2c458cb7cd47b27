//! The lowered IL as text for people. Locations and debug descriptions are left out.

use std::fmt::{Debug, Write};

use portico_base::{Id, Symbol, with_stack};

use crate::{
    Arity, Asm, AsmOperand, AsmValue, CallingConvention, ExprId, ExprKind, Function, GlobalId, GlobalKind,
    LabelId, Linkage, LocalId, Module, Operand, PieceKind, PlaceId, PlaceKind, SignatureId, StmtId, StmtKind,
    TypeId, TypeKind, Variable, Visibility,
};

/// Indentation stops growing here, which keeps the text linear in size.
const DEEPEST_INDENT: usize = 40;

pub fn display(module: &Module) -> String {
    let mut printer = Printer { module, text: String::new(), depth: 0 };
    printer.records();
    for asm in &module.top_level_asm {
        printer.text += &format!("asm {}\n", printer.quoted(asm.text));
    }
    module.globals.ids().for_each(|id| printer.global(id));
    printer.text
}

struct Printer<'a> {
    module: &'a Module,
    text: String,
    depth: usize,
}

macro_rules! put {
    ($printer:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $printer.text.push_str(&text);
    }};
}

/// `AddNoWrap` as `add_no_wrap`.
fn word(name: impl Debug) -> String {
    let mut word = String::new();
    for letter in format!("{name:?}").chars() {
        if letter.is_ascii_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(letter.to_ascii_lowercase());
    }
    word
}

fn flag_words(flags: impl bitflags::Flags) -> String {
    flags.iter_names().fold(String::new(), |words, (name, _)| words + " " + &name.to_lowercase())
}

fn when(holds: bool, text: &str) -> &str {
    if holds { text } else { "" }
}

impl Printer<'_> {
    fn quoted(&self, text: Symbol) -> String {
        format!("\"{}\"", self.module.names.bytes(text).escape_ascii())
    }

    fn numbered(&self, name: Symbol, id: impl Id) -> String {
        format!("{}.{}", self.module.names.text(name), id.index())
    }

    fn local(&self, id: LocalId) -> String {
        format!("%{}", self.numbered(self.module[id].name, id))
    }

    fn label(&self, id: LabelId) -> String {
        format!("^{}", self.numbered(self.module[id].name, id))
    }

    fn symbol(&self, id: GlobalId) -> String {
        match self.module[id].name {
            Symbol::EMPTY => format!("@{}", id.index()),
            name => format!("@{}", self.module.names.text(name)),
        }
    }

    fn ty(&self, id: TypeId) -> String {
        with_stack(|| match self.module[id].kind {
            TypeKind::Void => "void".into(),
            TypeKind::Bool => "bool".into(),
            TypeKind::Int { bits, signed } => format!("{}{bits}", if signed { 'i' } else { 'u' }),
            TypeKind::Float(format) => format!("f{}", format.bits()),
            TypeKind::Pointer => "ptr".into(),
            TypeKind::Complex(part) => format!("complex<{}>", self.ty(part)),
            TypeKind::Vector { element, count } => format!("<{count} x {}>", self.ty(element)),
            TypeKind::Array { element, count } => format!("[{count} x {}]", self.ty(element)),
            TypeKind::Record(record) => format!("#{}", self.numbered(self.module[record].name, record)),
        })
    }

    fn line(&mut self) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", self.depth.min(DEEPEST_INDENT)));
    }

    fn records(&mut self) {
        let module = self.module;
        for (id, ty) in module.types().iter() {
            let TypeKind::Record(record) = ty.kind else { continue };
            let keyword = if module[record].is_union { "union" } else { "struct" };
            put!(self, "{keyword} {} size {} align {} {{\n", self.ty(id), ty.size, ty.align);
            for field in module.fields_of(id) {
                let bits = field
                    .bits
                    .map(|bits| format!(" bits {}..{}", bits.start, bits.start + bits.width))
                    .unwrap_or_default();
                put!(
                    self,
                    "  {}: {} at {}{bits}\n",
                    module.names.text(field.name),
                    self.ty(field.ty),
                    field.offset
                );
            }
            self.text += "}\n";
        }
    }

    fn global(&mut self, id: GlobalId) {
        let global = &self.module[id];
        if global.linkage != Linkage::External {
            put!(self, "{} ", word(global.linkage));
        }
        if global.visibility != Visibility::Default {
            put!(self, "visibility({}) ", word(global.visibility));
        }
        if let Some(section) = global.section {
            put!(self, "section({}) ", self.quoted(section));
        }
        self.text += when(global.is_used, "used ");
        self.text += when(global.is_retained, "retained ");
        let name = self.symbol(id);
        match global.kind {
            GlobalKind::Function(ref function) => self.function(&name, function),
            GlobalKind::Variable(ref variable) => self.variable(&name, variable),
            GlobalKind::Alias(other) => put!(self, "alias {name} = {}", self.symbol(other)),
            GlobalKind::IndirectFunction { resolver, signature } => {
                put!(self, "ifunc {name}{} = {}()", self.signature(signature, &[]), self.symbol(resolver));
            }
        }
        self.line();
    }

    fn variable(&mut self, name: &str, variable: &Variable) {
        let keyword = if variable.is_constant { "constant" } else { "variable" };
        let model = variable.tls_model.map(|model| word(model) + " ").unwrap_or_default();
        let qualities = [
            when(variable.is_mergeable, "mergeable "),
            when(variable.is_thread_local, "thread_local "),
            &model,
        ]
        .concat();
        put!(
            self,
            "{qualities}{keyword} {name}: {} size {} align {}",
            self.ty(variable.ty),
            variable.size,
            variable.align
        );
        let Some(pieces) = &variable.data else { return };
        self.text += " = {";
        for piece in pieces {
            let (text, addend) = match piece.kind {
                PieceKind::Bytes(bytes) => (format!("\"{}\"", self.module[bytes].escape_ascii()), 0),
                PieceKind::Address { global, addend } => (self.symbol(global), addend),
                PieceKind::LabelAddress { label, addend } => (self.label(label), addend),
                PieceKind::LabelDifference { left, right, addend, size } => {
                    (format!("size {size} {} - {}", self.label(left), self.label(right)), addend)
                }
            };
            put!(self, "\n  {}: {text}{}", piece.offset, when(addend != 0, &format!(" {addend:+}")));
        }
        put!(self, "{}}}", when(!pieces.is_empty(), "\n"));
    }

    fn declaration(&self, id: LocalId) -> String {
        let local = self.module[id];
        let align = format!(" align {}", local.align);
        let align = when(local.align != self.module[local.ty].align, &align);
        format!("{}: {}{align}{}", self.local(id), self.ty(local.ty), flag_words(local.flags))
    }

    fn signature(&self, id: SignatureId, locals: &[LocalId]) -> String {
        let signature = self.module[id];
        let parameter =
            |(index, &ty)| locals.get(index).map_or_else(|| self.ty(ty), |&local| self.declaration(local));
        let mut parameters: Vec<_> =
            self.module[signature.parameters].iter().enumerate().map(parameter).collect();
        parameters.extend((signature.arity == Arity::Variadic).then(|| "...".into()));
        let unprototyped = when(signature.arity == Arity::Unprototyped, " unprototyped");
        let convention = match signature.convention {
            CallingConvention::C => String::new(),
            CallingConvention::Microsoft => " ms_abi".into(),
            CallingConvention::Stdcall => " stdcall".into(),
            other => format!(" regparm({})", other.register_count()),
        };
        let result = if signature.has_result_address() { "first".into() } else { self.ty(signature.result) };
        format!("({}) -> {result}{unprototyped}{convention}", parameters.join(", "))
    }

    fn function(&mut self, name: &str, function: &Function) {
        let signature = self.signature(function.signature, &self.module[function.parameters]);
        put!(self, "function {name}{signature}{}", flag_words(function.flags));
        let sizes = |(size, count): (u32, Option<u32>)| {
            count.map_or(size.to_string(), |count| format!("{size}, {count}"))
        };
        let properties = [
            ("align", function.align.map(|align| align.to_string())),
            ("constructor", function.constructor.map(|priority| priority.to_string())),
            ("destructor", function.destructor.map(|priority| priority.to_string())),
            ("alloc_size", function.alloc_size.map(sizes)),
            ("target", function.target.map(|text| self.quoted(text))),
            ("error", function.error.map(|text| self.quoted(text))),
            ("warning", function.warning.map(|text| self.quoted(text))),
        ];
        for (name, value) in properties {
            self.text.extend(value.map(|value| format!(" {name}({value})")));
        }
        if let Some(body) = function.body {
            self.text.push(' ');
            self.stmt(body);
        }
    }

    fn stmt(&mut self, id: StmtId) {
        with_stack(|| self.stmt_here(id));
    }

    fn clause(&mut self, keyword: &str, expr: Option<ExprId>) {
        if let Some(expr) = expr {
            self.text += keyword;
            self.expr(expr);
            self.text.push(' ');
        }
    }

    fn stmt_here(&mut self, id: StmtId) {
        let module = self.module;
        match module[id].kind {
            StmtKind::Expr(expr) => self.expr(expr),
            StmtKind::Block { locals, body, .. } => {
                self.text.push('{');
                self.depth += 1;
                for &local in &module[locals] {
                    self.line();
                    put!(self, "local {}", self.declaration(local));
                }
                for &stmt in &module[body] {
                    self.line();
                    self.stmt(stmt);
                }
                self.depth -= 1;
                self.line();
                self.text.push('}');
            }
            StmtKind::If { condition, then, otherwise } => {
                self.clause("if ", Some(condition));
                self.stmt(then);
                if let Some(otherwise) = otherwise {
                    self.line();
                    self.text += "else ";
                    self.stmt(otherwise);
                }
            }
            StmtKind::Loop { condition, body, step, tests_first, must_progress } => {
                put!(self, "loop {}", when(must_progress, "progressing "));
                self.clause(if tests_first { "while " } else { "again while " }, condition);
                self.clause("step ", step);
                self.stmt(body);
            }
            StmtKind::Switch { value, cases, default, body } => {
                self.clause("switch ", Some(value));
                for case in &module[cases] {
                    self.line();
                    self.clause("  case ", Some(case.low));
                    self.clause("... ", Some(case.high).filter(|&high| high != case.low));
                    put!(self, "-> {}", self.label(case.label));
                }
                if let Some(label) = default {
                    self.line();
                    put!(self, "  default -> {}", self.label(label));
                }
                self.line();
                self.stmt(body);
            }
            StmtKind::Break => self.text += "break",
            StmtKind::Continue => self.text += "continue",
            StmtKind::Label(label) => put!(self, "{}:", self.label(label)),
            StmtKind::Goto(label) => put!(self, "goto {}", self.label(label)),
            StmtKind::Return(None) => self.text += "return",
            kind @ (StmtKind::ComputedGoto(value) | StmtKind::Return(Some(value))) => {
                self.text += if matches!(kind, StmtKind::Return(_)) { "return " } else { "goto *" };
                self.expr(value);
            }
            StmtKind::Asm(asm) => self.asm(&module[asm]),
            StmtKind::Cleanup { body, on_unwind } => {
                self.text += "try ";
                self.stmt(body);
                self.text += " on_unwind ";
                self.stmt(on_unwind);
            }
            StmtKind::Try { body, handlers } => {
                self.text += "try ";
                self.stmt(body);
                for handler in &module[handlers] {
                    put!(self, " catch {} ", handler.type_info.map_or("...".into(), |id| self.symbol(id)));
                    self.stmt(handler.body);
                }
            }
        }
    }

    fn asm(&mut self, asm: &Asm) {
        let module = self.module;
        put!(
            self,
            "asm {}{}{}",
            when(asm.is_basic, "basic "),
            when(asm.is_volatile, "volatile "),
            self.quoted(asm.template)
        );
        for &AsmOperand { name, constraint, value, register } in
            module[asm.outputs].iter().chain(&module[asm.inputs])
        {
            put!(
                self,
                ", {}{} ",
                when(name != Symbol::EMPTY, &format!("[{}] ", module.names.text(name))),
                self.quoted(constraint)
            );
            match value {
                AsmValue::Place(place) => self.access(place),
                AsmValue::Value(value) => self.expr(value),
            }
            put!(
                self,
                "{}",
                register.map(|register| format!(" in {}", self.quoted(register))).unwrap_or_default()
            );
        }
        module[asm.clobbers].iter().for_each(|&clobber| put!(self, ", clobber {}", self.quoted(clobber)));
        module[asm.labels].iter().for_each(|label| put!(self, ", goto {}", self.label(label.label)));
    }

    fn place(&mut self, id: PlaceId) {
        let module = self.module;
        match module[id].kind {
            PlaceKind::Local(local) => put!(self, "{}", self.local(local)),
            PlaceKind::Global(global) => put!(self, "{}", self.symbol(global)),
            PlaceKind::Register(name) => put!(self, "register({})", self.quoted(name)),
            PlaceKind::Deref(pointer) => {
                self.text += "(*";
                self.expr(pointer);
                self.text.push(')');
            }
            PlaceKind::Field { base, index } => {
                with_stack(|| self.place(base));
                match module
                    .fields_of(module[base].ty)
                    .get(index as usize)
                    .filter(|field| field.name != Symbol::EMPTY)
                {
                    Some(field) => put!(self, ".{}", module.names.text(field.name)),
                    None => put!(self, ".{index}"),
                }
            }
            PlaceKind::Element { base, index } => {
                with_stack(|| self.place(base));
                self.text.push('[');
                self.expr(index);
                self.text.push(']');
            }
        }
    }

    /// A place, with what is unusual about the way to it.
    fn access(&mut self, id: PlaceId) {
        let place = self.module[id];
        self.text += when(place.is_volatile, "volatile ");
        self.place(id);
        if place.align < self.module[place.ty].align {
            put!(self, " align {}", place.align);
        }
    }

    fn constant(&mut self, words: &[u64], ty: TypeId) {
        match (self.module[ty].kind, words) {
            (TypeKind::Int { bits: bits @ ..=64, signed: true }, &[word]) => {
                put!(self, "{}", (word << (64 - bits)) as i64 >> (64 - bits))
            }
            (TypeKind::Bool | TypeKind::Int { .. }, &[word]) => put!(self, "{word}"),
            _ => {
                put!(self, "{:#x}", words.last().copied().unwrap_or(0));
                words.iter().rev().skip(1).for_each(|word| _ = write!(self.text, "{word:016x}"));
            }
        }
        put!(self, ":{}", self.ty(ty));
    }

    fn expr(&mut self, id: ExprId) {
        let (module, ty) = (self.module, self.module[id].ty);
        match module[id].kind {
            ExprKind::Constant(word) => self.constant(&[word], ty),
            ExprKind::WideConstant(words) => self.constant(&module[words], ty),
            ExprKind::GlobalAddress(global) => put!(self, "&{}", self.symbol(global)),
            ExprKind::LabelAddress(label) => put!(self, "&{}", self.label(label)),
            ExprKind::Bound(value) => put!(self, "${}", value.index()),
            ExprKind::Address(place) => {
                self.text.push('&');
                with_stack(|| self.place(place));
            }
            kind => {
                put!(self, "{}:{}(", self.operation(kind), self.ty(ty));
                let mut separator = "";
                module.for_each_operand(id, |operand| {
                    self.text += std::mem::replace(&mut separator, ", ");
                    with_stack(|| match operand {
                        Operand::Expr(expr) => self.expr(expr),
                        Operand::Place(place) => self.access(place),
                        Operand::Stmt(stmt) => self.stmt(stmt),
                    });
                });
                self.text.push(')');
            }
        }
    }

    /// The name of a node, with whatever it holds that is no operand.
    fn operation(&self, kind: ExprKind) -> String {
        let module = self.module;
        match kind {
            ExprKind::Offset { element, in_bounds, .. } => {
                format!("offset[{}{}]", self.ty(element), when(in_bounds, " in_bounds"))
            }
            ExprKind::Update { gives_old, .. } => format!("update{}", when(gives_old, "[old]")),
            ExprKind::Let { value, .. } => format!("let[${}]", value.index()),
            ExprKind::Unary(op, _) => word(op),
            ExprKind::Binary(op, ..) => word(op),
            ExprKind::Compare(comparison, ..) => word(comparison),
            ExprKind::And(..) => "and_then".into(),
            ExprKind::Or(..) => "or_else".into(),
            ExprKind::Shuffle { lanes, .. } => format!("shuffle{:?}", &module[lanes]),
            ExprKind::Call(call) if !module[call].flags.is_empty() => {
                format!("call[{}]", flag_words(module[call].flags).trim())
            }
            ExprKind::Intrinsic(intrinsic, _) => word(intrinsic),
            ExprKind::TargetBuiltin(index, _) => module.target.builtins()[index as usize].name.into(),
            ExprKind::Overflow { op, .. } => format!("{}_overflow", word(op)),
            ExprKind::AtomicLoad { order, .. } => format!("atomic_load[{}]", word(order)),
            ExprKind::AtomicStore { order, .. } => format!("atomic_store[{}]", word(order)),
            ExprKind::AtomicModify { op, order, .. } => format!("atomic_{}[{}]", word(op), word(order)),
            ExprKind::CompareExchange { success, failure, is_weak, .. } => {
                format!("compare_exchange[{} {}{}]", word(success), word(failure), when(is_weak, " weak"))
            }
            ExprKind::Fence { order, signal_only } => {
                format!("fence[{}{}]", word(order), when(signal_only, " signal"))
            }
            _ => word(kind).split(['(', ' ']).next().unwrap_or_default().into(),
        }
    }
}
