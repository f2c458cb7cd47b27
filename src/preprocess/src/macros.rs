//! Every macro definition of a unit, and what each name means now.

use portico_base::{
    Encoded, Id, Lexicon, List, MacroSource, Pool, Pos, Symbol, Table, Token, TokenKind, define_ids,
};

use crate::builtin::Builtin;
use crate::scan;

define_ids! {
    pub struct MacroId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub enum MacroKind {
    Object,
    Function,
    /// The last parameter takes the remaining arguments.
    Variadic,
    /// Computed by the preprocessor, as `__LINE__` is.
    Builtin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encoded)]
pub(crate) enum Role {
    Plain,
    Parameter(u16),
    /// The `#` operator.
    Stringify,
    VaOpt,
}

#[derive(Clone, Copy, Debug, Encoded)]
pub(crate) struct BodyToken {
    pub token: Token,
    pub role: Role,
}

impl BodyToken {
    /// Whether an expansion has it as it is.
    #[inline]
    pub fn is_verbatim(&self) -> bool {
        (self.role == Role::Plain) & (self.token.kind != TokenKind::HashHash)
    }
}

#[derive(Clone, Copy, Debug, Encoded)]
pub struct Macro {
    pub name: Symbol,
    /// Its name in the `#define`.
    pub pos: Pos,
    pub kind: MacroKind,
    /// The first `#undef` or `#define` that ended it.
    pub ended_at: Option<Pos>,
    pub(crate) parameters: List<Symbol>,
    pub(crate) body: List<BodyToken>,
    pub(crate) builtin: Option<Builtin>,
    /// The body has no parameter or operator, so an expansion is a copy of it.
    pub(crate) is_verbatim: bool,
    /// Given to the source map when first expanded; most macros never are.
    pub(crate) source: Option<MacroSource>,
}

#[derive(Clone, Copy, Debug, Default, Encoded)]
pub(crate) struct Name {
    pub definition: Option<MacroId>,
    /// Its replacement is being rescanned (C23 6.10.5.4p2).
    pub is_disabled: bool,
    /// Poisoned, allowed only in a variadic macro, or an operator of C++.
    pub is_restricted: bool,
    /// While a definition is read: one more than the index of the parameter of this name, or 0.
    pub parameter: u16,
}

/// A change in what a name means.
#[derive(Clone, Copy, Debug, Encoded)]
pub struct Binding {
    pub name: Symbol,
    pub definition: Option<MacroId>,
    pub pos: Pos,
}

#[derive(Debug, Default, Encoded)]
pub struct Macros {
    pub(crate) bindings: Vec<Binding>,
    pub(crate) uses: Vec<(Symbol, Pos)>,
    pub(crate) definitions: Table<MacroId, Macro>,
    pub(crate) parameters: Pool<Symbol>,
    pub(crate) bodies: Pool<BodyToken>,
    /// By symbol.
    names: Vec<Name>,
}

impl Macros {
    /// Every definition, in the order read, those that have ended too.
    pub fn all(&self) -> &Table<MacroId, Macro> {
        &self.definitions
    }

    /// Every `#define`, `#undef` and `pop_macro`, in the order read.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// Each name that was expanded, or tested for being defined, in the order read.
    pub fn uses(&self) -> &[(Symbol, Pos)] {
        &self.uses
    }

    pub(crate) fn test(&mut self, name: Token) -> bool {
        self.uses.push((name.symbol, name.pos));
        self.lookup(name.symbol).is_some()
    }

    /// The definition that `name` has now.
    #[inline]
    pub fn lookup(&self, name: Symbol) -> Option<MacroId> {
        self.name(name).definition
    }

    pub fn parameters(&self, id: MacroId) -> &[Symbol] {
        &self.parameters[self.definitions[id].parameters]
    }

    /// The replacement list as written.
    pub fn body(&self, id: MacroId) -> impl ExactSizeIterator<Item = Token> {
        self.bodies[self.definitions[id].body].iter().map(|item| item.token)
    }

    /// Appends the `#define` line, without its newline.
    pub fn spell(&self, id: MacroId, lexicon: &Lexicon, text: &mut Vec<u8>) {
        let definition = &self.definitions[id];
        text.extend_from_slice(b"#define ");
        text.extend_from_slice(lexicon.bytes(definition.name));
        if definition.kind != MacroKind::Object {
            let names = self.parameters(id).iter().map(|&name| lexicon.bytes(name));
            let list = names.collect::<Vec<_>>().join(&b',');
            text.push(b'(');
            text.extend_from_slice(list.strip_suffix(b"__VA_ARGS__").unwrap_or(&list));
            text.extend_from_slice(if definition.kind == MacroKind::Variadic { b"...)" } else { b")" });
        }
        text.push(b' ');
        scan::spell_all(self.body(id), lexicon, text);
    }

    #[inline]
    pub(crate) fn name(&self, symbol: Symbol) -> Name {
        self.names.get(symbol.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn name_mut(&mut self, symbol: Symbol) -> &mut Name {
        if symbol.index() >= self.names.len() {
            self.names.resize(symbol.index() + 512, Name::default());
        }
        &mut self.names[symbol.index()]
    }

    /// Makes `definition` the meaning of `name` from `pos` on.
    pub(crate) fn bind(&mut self, name: Symbol, definition: Option<MacroId>, pos: Pos) {
        self.bindings.push(Binding { name, definition, pos });
        if let Some(old) = std::mem::replace(&mut self.name_mut(name).definition, definition) {
            self.definitions[old].ended_at.get_or_insert(pos);
        }
    }
}
