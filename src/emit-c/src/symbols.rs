//! The declarations and definitions of the module's globals. Only those that something needs are written.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::rc::Rc;

use portico_lowered::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Emitter;
use crate::data::Contents;
use crate::names::{Names, attributes, string_literal};
use crate::signature::ResultAddress;
use crate::types::joined;
use crate::value::Value;

#[derive(Default)]
pub struct Symbols {
    /// The one that is being written.
    pub current: Option<GlobalId>,
    identifiers: FxHashMap<GlobalId, String>,
    /// Those whose address matters. A shared function that is only called needs no more than its static copy.
    addressed: BTreeSet<GlobalId>,
    wanted: BTreeSet<GlobalId>,
    pending: Vec<GlobalId>,
    contents: FxHashMap<GlobalId, Rc<Contents>>,
    /// The variables that must be defined inside a function, since their data leads to its labels. Each comes after
    /// those that it refers to.
    pub static_locals: FxHashMap<GlobalId, Vec<GlobalId>>,
    homes: FxHashMap<GlobalId, GlobalId>,
    pub registers: FxHashMap<portico_base::Symbol, (String, TypeId)>,
}

const HINTS: [(FunctionFlags, &str); 15] = [
    (FunctionFlags::NO_RETURN, "noreturn"),
    (FunctionFlags::NO_THROW, "nothrow"),
    (FunctionFlags::PURE, "pure"),
    (FunctionFlags::CONST, "const"),
    (FunctionFlags::MALLOC, "malloc"),
    (FunctionFlags::RETURNS_TWICE, "returns_twice"),
    (FunctionFlags::RETURNS_NON_NULL, "returns_nonnull"),
    (FunctionFlags::NO_INLINE, "noinline"),
    (FunctionFlags::FLATTEN, "flatten"),
    (FunctionFlags::COLD, "cold"),
    (FunctionFlags::HOT, "hot"),
    (FunctionFlags::NO_OPTIMIZE, "optimize(\"O0\")"),
    (FunctionFlags::NO_SANITIZE_ADDRESS, "no_sanitize_address"),
    (FunctionFlags::NO_STACK_PROTECTOR, "no_stack_protector"),
    (FunctionFlags::STACK_PROTECT, "stack_protect"),
];

impl<'a> Emitter<'a> {
    pub fn aliased(&self, mut id: GlobalId) -> &'a Global {
        while let GlobalKind::Alias(target) = self.module[id].kind {
            id = target;
        }
        &self.module[id]
    }

    /// A virtual table or type information. A unit may keep a copy of its own, as types compare by name.
    fn is_class_table(&self, global: &Global) -> bool {
        matches!(
            self.module.names.bytes(global.name),
            [b'_', b'Z', b'T', b'V' | b'C' | b'T' | b'I' | b'S', ..]
        )
    }

    fn is_internal(&self, global: &Global) -> bool {
        matches!(global.linkage, Linkage::Internal | Linkage::Private)
            || global.linkage == Linkage::LinkOnce && self.is_c89() && self.is_class_table(global)
    }

    fn has_static_copy(&self, id: GlobalId) -> bool {
        self.module[id].linkage == Linkage::LinkOnce && self.module.function(id).is_some()
    }

    fn identifier(&mut self, id: GlobalId) -> String {
        if let Some(known) = self.symbols.identifiers.get(&id) {
            return known.clone();
        }
        let (global, name) = (&self.module[id], self.module.names.bytes(self.module[id].name));
        // A compiler knows library functions by their identifiers.
        let hides_name = !self.is_c89()
            && self.module.function(id).is_some_and(|function| {
                let is_listed =
                    self.codegen.no_builtin_functions.iter().any(|listed| listed.as_bytes() == name);
                (is_listed
                    || self.codegen.no_builtin && name != b"main"
                    || function.flags.contains(FunctionFlags::NO_BUILTIN))
                    && !name.starts_with(b"_Z")
            });
        let must_keep_name = self.is_c89() && !self.is_internal(global) && Names::is_later_keyword(name);
        let identifier = if self.names.is_identifier(name) && !hides_name || must_keep_name {
            String::from_utf8_lossy(name).into_owned()
        } else {
            if !self.is_internal(global) {
                self.require_gnu(&format!("the link name '{}'", name.escape_ascii()));
            }
            let stem = self.names.stem(name, "data");
            self.names.generated(&format!("{stem}_"))
        };
        self.symbols.identifiers.insert(id, identifier.clone());
        identifier
    }

    fn want(&mut self, id: GlobalId) {
        if self.symbols.wanted.insert(id) {
            self.symbols.pending.push(id);
        }
    }

    /// The identifier of the symbol itself.
    pub fn symbol(&mut self, id: GlobalId) -> String {
        if self.is_c89()
            && self.symbols.current.is_some_and(|user| user != id && self.is_class_table(&self.module[user]))
        {
            return self.callee(id);
        }
        self.want(id);
        self.symbols.addressed.insert(id);
        let here = self.symbols.current.map(|user| self.symbols.homes.get(&user).copied().unwrap_or(user));
        if self.symbols.homes.get(&id).is_some_and(|&home| Some(home) != here) {
            self.refuse("a use of the addresses of labels outside their function");
        }
        self.identifier(id)
    }

    /// The identifier that a direct call uses, and that a body is written under.
    pub fn callee(&mut self, id: GlobalId) -> String {
        self.want(id);
        let identifier = self.identifier(id);
        if self.has_static_copy(id) { format!("{}{identifier}", self.names.prefix) } else { identifier }
    }

    pub fn global_address(&mut self, id: GlobalId) -> Value {
        let symbol = Value::stable(self.symbol(id));
        match self.aliased(id).kind {
            GlobalKind::Variable(_) => symbol.prefixed("&").cast("void *"),
            // ISO C converts between pointers to code and to data only by way of an integer.
            _ if self.is_c89() => symbol.cast(self.address_integer(false)).cast("void *"),
            _ => symbol.cast("void *"),
        }
    }

    pub fn contents(&mut self, id: GlobalId, variable: &Variable) -> Rc<Contents> {
        if let Some(known) = self.symbols.contents.get(&id) {
            return known.clone();
        }
        let user = self.symbols.current.replace(id);
        let contents = Rc::new(self.new_contents(variable));
        self.symbols.current = user;
        self.symbols.contents.insert(id, contents.clone());
        contents
    }

    /// The name that the assembler sees, where it is not the identifier.
    fn assembler_name(&mut self, id: GlobalId) -> Option<&'a [u8]> {
        let name = self.module.names.bytes(self.module[id].name);
        (!name.is_empty() && name != self.identifier(id).as_bytes() && !self.is_c89()).then_some(name)
    }

    fn label(&mut self, id: GlobalId) -> String {
        self.assembler_name(id).map_or(String::new(), |name| format!(" __asm__({})", string_literal(name)))
    }

    /// The attributes that say where a definition goes.
    fn placement(&mut self, global: &Global) -> Vec<String> {
        let mut asked = Vec::new();
        if let Some(section) = global.section.filter(|_| global.is_definition()) {
            self.require_gnu("the attribute 'section'");
            asked.push(format!("section({})", string_literal(self.module.names.bytes(section))));
        }
        let kept = [(global.is_used, "used"), (global.is_retained && global.is_definition(), "retain")];
        asked.extend(kept.into_iter().filter(|row| row.0 && !self.is_c89()).map(|row| row.1.into()));
        asked
    }

    /// The attributes that say how the linker treats a symbol.
    fn binding(&mut self, global: &Global) -> Vec<String> {
        let linkage = match global.linkage {
            Linkage::Weak => Some(("weak", "a weak symbol")),
            Linkage::LinkOnce if !self.is_internal(global) => {
                Some(("weak", "a definition that several units share"))
            }
            Linkage::Common if !self.is_c89() => Some(("common", "")),
            _ => None,
        };
        let visibility = match global.visibility {
            Visibility::Default => None,
            Visibility::Hidden => Some("visibility(\"hidden\")"),
            Visibility::Protected => Some("visibility(\"protected\")"),
            Visibility::Internal => Some("visibility(\"internal\")"),
        };
        let all = linkage
            .into_iter()
            .chain(visibility.filter(|_| !self.is_internal(global)).map(|it| (it, "a symbol's visibility")));
        all.inspect(|(_, what)| self.require_gnu(what)).map(|(attribute, _)| attribute.into()).collect()
    }

    fn function_attributes(&mut self, id: GlobalId, function: &Function) -> Vec<String> {
        let (module, is_defined) = (self.module, self.has_body(id));
        let mut needed = Vec::new();
        for (name, priority) in [("constructor", function.constructor), ("destructor", function.destructor)] {
            needed.extend(
                priority.map(|it| if it == DEFAULT_PRIORITY { name.into() } else { format!("{name}({it})") }),
            );
        }
        for (name, text) in [("target", function.target), ("error", function.error)] {
            needed.extend(text.map(|text| format!("{name}({})", string_literal(module.names.bytes(text)))));
        }
        for (flag, name) in
            [(FunctionFlags::NAKED, "naked"), (FunctionFlags::REALIGN_STACK, "force_align_arg_pointer")]
        {
            needed.extend(function.flags.contains(flag).then(|| name.into()));
        }
        needed.extend(function.align.filter(|_| is_defined).map(|align| format!("aligned({align})")));
        if self.is_c89() {
            // The least alignment of a member function matters only to a pointer to it.
            match needed.first().map(String::as_str) {
                Some("aligned(2)") if !self.symbols.addressed.contains(&id) => {}
                Some("aligned(2)") => self.refuse("a function that must have an even address"),
                Some(attribute) => self.refuse(format!("the attribute '{attribute}'")),
                None => {}
            }
            return Vec::new();
        }
        let (signature, mut flags) = (module[function.signature], function.flags);
        if module[signature.result].kind == TypeKind::Void || flags.contains(FunctionFlags::CONST) {
            flags -= FunctionFlags::PURE;
        }
        match module[signature.result].kind {
            TypeKind::Pointer => {}
            TypeKind::Void => {
                flags -= FunctionFlags::CONST | FunctionFlags::MALLOC | FunctionFlags::RETURNS_NON_NULL
            }
            _ => flags -= FunctionFlags::MALLOC | FunctionFlags::RETURNS_NON_NULL,
        }
        needed.extend(HINTS.iter().filter(|hint| flags.contains(hint.0)).map(|hint| hint.1.into()));
        needed.extend(
            function.warning.map(|text| format!("warning({})", string_literal(module.names.bytes(text)))),
        );
        if is_defined
            && self.result_address(function.signature).is_some_and(|it| it != ResultAddress::FirstParameter)
        {
            needed.push("noipa".into());
        } else if self.is_declared_inline(id) && flags.contains(FunctionFlags::ALWAYS_INLINE) {
            needed.push("always_inline".into());
        }
        needed
    }

    fn has_body(&self, id: GlobalId) -> bool {
        let is_optional = self.module[id].linkage == Linkage::AvailableExternally;
        self.module.function(id).is_some_and(|function| {
            let needs_own_symbol =
                self.result_address(function.signature).is_some_and(|it| it != ResultAddress::FirstParameter);
            function.body.is_some() && !(is_optional && (self.is_c89() || needs_own_symbol))
        })
    }

    fn is_declared_inline(&self, id: GlobalId) -> bool {
        let (linkage, Some(function)) = (self.module[id].linkage, self.module.function(id)) else {
            return false;
        };
        let is_asked = function.flags.intersects(FunctionFlags::INLINE_HINT | FunctionFlags::ALWAYS_INLINE)
            && !function.flags.contains(FunctionFlags::NO_INLINE)
            && self.result_address(function.signature).is_none_or(|it| it == ResultAddress::FirstParameter);
        self.has_body(id)
            && !self.is_c89()
            && (linkage == Linkage::AvailableExternally
                || is_asked && matches!(linkage, Linkage::Internal | Linkage::LinkOnce))
    }

    /// What stands before a function's result type.
    pub fn function_specifiers(&self, id: GlobalId) -> &'static str {
        let is_static = self.is_internal(&self.module[id]) || self.has_static_copy(id);
        match (is_static, self.is_declared_inline(id)) {
            (true, true) => "static __inline__ ",
            (true, false) => "static ",
            (false, true) => "extern __inline__ __attribute__((gnu_inline)) ",
            (false, false) => "",
        }
    }

    fn declare_function(&mut self, id: GlobalId, function: &Function) -> String {
        let global = &self.module[id];
        let (name, specifiers) = (self.callee(id), self.function_specifiers(id));
        let mut asked = [self.function_attributes(id, function), self.placement(global)].concat();
        let heading = self.heading_of(id, function.signature, &name, None);
        if !self.is_internal(global) {
            self.check_external_signature(function.signature);
        }
        if !self.has_static_copy(id) {
            asked.extend(self.binding(global));
            return format!("{specifiers}{heading}{}{};\n", self.label(id), attributes(&asked));
        }
        let mut text = format!("{specifiers}{heading}{};\n", attributes(&asked));
        if self.symbols.addressed.contains(&id) {
            let asked = [self.binding(global), vec![format!("alias(\"{name}\")")]].concat();
            _ = writeln!(
                text,
                "extern __typeof__({name}) {}{}{};",
                self.identifier(id),
                self.label(id),
                attributes(&asked)
            );
        }
        text
    }

    fn declare_alias(&mut self, id: GlobalId, attribute: &str, target: GlobalId) -> String {
        self.require_gnu(&format!("the attribute '{attribute}'"));
        let (global, name) = (&self.module[id], self.identifier(id));
        let declared = match self.aliased(id).kind {
            GlobalKind::Variable(ref variable) => self.variable_declarator(variable, None, &name),
            GlobalKind::Function(Function { signature, .. })
            | GlobalKind::IndirectFunction { signature, .. } => self.heading_of(id, signature, &name, None),
            GlobalKind::Alias(_) => unreachable!("aliases have been followed"),
        };
        let target =
            self.assembler_name(target).map_or_else(|| self.identifier(target).into_bytes(), <[u8]>::to_vec);
        let asked = [
            self.binding(global),
            self.placement(global),
            vec![format!("{attribute}({})", string_literal(&target))],
        ]
        .concat();
        format!(
            "{} {declared}{}{};\n",
            if self.is_internal(global) { "static" } else { "extern" },
            self.label(id),
            attributes(&asked)
        )
    }

    /// Whether a variable is declared as an array of unknown length, since its definition may be larger than its type.
    pub fn is_opaque(&self, variable: &Variable) -> bool {
        variable.size == 0 && (variable.data.is_none() || self.module[variable.ty].kind == TypeKind::Void)
    }

    fn variable_declarator(&mut self, variable: &Variable, image: Option<&str>, name: &str) -> String {
        if variable.is_thread_local {
            self.require_gnu("a thread-local variable");
        }
        let qualifier = if variable.is_constant { "const" } else { "" };
        let declared = match image {
            Some(image) => joined(image, joined(qualifier, name).trim_start()),
            None if self.is_opaque(variable) => {
                format!("char {name}[{}]", if variable.data.is_some() { "1" } else { "" })
            }
            None => self.declare_qualified(variable.ty, qualifier, name),
        };
        if variable.is_thread_local { format!("__thread {declared}") } else { declared }
    }

    /// The declaration of a variable, and its definition if it has one, each with the other's attributes.
    pub fn variable_texts(&mut self, id: GlobalId) -> (String, Option<String>) {
        let (global, name) = (&self.module[id], self.identifier(id));
        let GlobalKind::Variable(variable) = &global.kind else { unreachable!("it is a variable") };
        let contents = self.contents(id, variable);
        let declared = self.variable_declarator(variable, contents.image.as_deref(), &name);
        // Each unit's copy of a function has its own labels.
        let mut asked = if self.symbols.homes.contains_key(&id) { Vec::new() } else { self.binding(global) };
        asked.extend(self.placement(global));
        let is_typed = !self.is_opaque(variable);
        asked.extend(is_typed.then(|| self.alignment_attribute(variable.ty, variable.align)).flatten());
        asked.extend(variable.tls_model.map(|model| {
            format!(
                "tls_model(\"{}\")",
                ["global-dynamic", "local-dynamic", "initial-exec", "local-exec"][model as usize]
            )
        }));
        let (label, asked) = (self.label(id), attributes(&asked));
        let value = contents.initializer.as_ref().filter(|_| global.linkage != Linkage::Common);
        let value = value.map_or(String::new(), |value| format!(" = {value}"));
        if self.symbols.homes.contains_key(&id) {
            return (String::new(), Some(format!("static {declared}{asked}{value};")));
        }
        let (declaring, defining) =
            if self.is_internal(global) { ("static ", "static ") } else { ("extern ", "") };
        let is_defined = variable.data.is_some() && global.linkage != Linkage::AvailableExternally;
        (
            format!("{declaring}{declared}{label}{asked};\n"),
            is_defined.then(|| format!("{defining}{declared}{value};")),
        )
    }

    fn find_static_locals(&mut self) {
        let module = self.module;
        let (mut users, mut found) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for (id, global) in module.globals.iter() {
            let GlobalKind::Variable(Variable { data: Some(pieces), .. }) = &global.kind else { continue };
            for piece in pieces {
                match piece.kind {
                    PieceKind::LabelAddress { label, .. }
                    | PieceKind::LabelDifference { left: label, .. } => {
                        found.push((id, module[label].function))
                    }
                    PieceKind::Address { global, .. } => users.entry(global).or_default().push(id),
                    PieceKind::Bytes(_) => {}
                }
            }
        }
        // A user comes after what it uses in the reverse of this order.
        let (mut finished, mut seen) = (Vec::new(), FxHashSet::default());
        let mut stack: Vec<_> = found.into_iter().map(|(id, home)| (id, home, false)).collect();
        while let Some((id, home, is_done)) = stack.pop() {
            if is_done {
                finished.push((id, home));
            } else if seen.insert(id) {
                stack.push((id, home, true));
                stack.extend(users.get(&id).into_iter().flatten().map(|&user| (user, home, false)));
            }
        }
        for (id, home) in finished.into_iter().rev() {
            self.symbols.current = Some(id);
            if !self.is_internal(&module[id]) && module[id].linkage != Linkage::LinkOnce {
                self.refuse("a use of the addresses of labels outside their function");
            }
            self.symbols.homes.insert(id, home);
            self.symbols.static_locals.entry(home).or_default().push(id);
        }
    }

    pub fn write_symbols(&mut self) {
        let module = self.module;
        self.find_static_locals();
        for (id, global) in module.globals.iter().filter(|(_, global)| global.is_definition()) {
            let runs = module
                .function(id)
                .is_some_and(|function| function.constructor.or(function.destructor).is_some());
            if (global.is_used
                || runs
                || matches!(global.linkage, Linkage::External | Linkage::Weak | Linkage::Common))
                && !self.symbols.homes.contains_key(&id)
            {
                (self.symbols.current, self.frame.location) = (Some(id), None);
                self.symbol(id);
            }
        }
        let mut bodies = BTreeMap::new();
        while let Some(id) = self.symbols.pending.pop() {
            (self.symbols.current, self.frame.location) = (Some(id), None);
            match module[id].kind {
                GlobalKind::Function(ref function) if self.has_body(id) => {
                    _ = bodies.insert(id, self.define_function(id, function))
                }
                GlobalKind::Function(_) => {}
                GlobalKind::Variable(ref variable) => _ = self.contents(id, variable),
                GlobalKind::Alias(target) | GlobalKind::IndirectFunction { resolver: target, .. } => {
                    _ = self.symbol(target)
                }
            }
        }
        self.file.functions = bodies.into_values().collect::<Vec<_>>().join("\n");
        for id in self.symbols.wanted.clone() {
            (self.symbols.current, self.frame.location) = (Some(id), None);
            let declaration = match module[id].kind {
                GlobalKind::Function(ref function) => self.declare_function(id, function),
                GlobalKind::Alias(target) => self.declare_alias(id, "alias", target),
                GlobalKind::IndirectFunction { resolver, .. } => self.declare_alias(id, "ifunc", resolver),
                GlobalKind::Variable(_) if self.symbols.homes.contains_key(&id) => continue,
                GlobalKind::Variable(_) => {
                    let (declaration, definition) = self.variable_texts(id);
                    definition.into_iter().for_each(|text| _ = writeln!(self.file.variables, "{text}"));
                    declaration
                }
            };
            self.file.declarations += &declaration;
        }
        self.symbols.current = None;
    }
}
