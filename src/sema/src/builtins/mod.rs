//! Builtin functions and types. A function is declared when its name is first used.

mod atomic;
mod c11_atomic;
mod check;
mod library;
mod signature;
mod table;
mod type_generic;
mod va_list;

use portico_base::Dialect;
use portico_target::Target;
use table::{Answer, Meaning};

use crate::prelude::*;

#[derive(Default, Encoded)]
pub(crate) struct Builtins {
    functions: IdMap<Symbol, FunctionId>,
    answers: IdMap<FunctionId, Answer>,
    pub va_list: Option<TypeId>,
    /// The shapes that `ext_vector_type` has named.
    pub extended_vectors: IdSet<TypeId>,
    /// Each with its number of lanes.
    pub bool_vectors: Vec<(TypeId, u32)>,
}

/// What `__has_builtin` says.
pub fn has_builtin(name: &str, dialect: &Dialect, target: &Target) -> bool {
    if matches!(
        name.strip_prefix("__builtin_"),
        Some(
            "addressof"
                | "launder"
                | "is_constant_evaluated"
                | "operator_new"
                | "operator_delete"
                | "source_location"
                | "is_corresponding_member"
                | "is_pointer_interconvertible_with_class"
        )
    ) || crate::trait_keywords(dialect).any(|(known, _)| known == name)
    {
        return dialect.has(Feature::Cxx);
    }
    if name.starts_with("__builtin_coro_") && !dialect.has(Feature::Cxx) {
        return false;
    }
    table::find(name, target).is_some()
        || name.starts_with("__builtin_")
            && portico_base::Keyword::all_in(dialect).any(|(keyword, _)| keyword == name)
        || dialect.has(Feature::LibraryBuiltins)
            && library::find(name, target).is_some_and(|row| row.is_known_in(dialect))
}

impl Sema {
    /// Whether no program can mean an undeclared function of its own by `name`.
    pub(crate) fn is_reserved_for_builtins(&self, name: Symbol) -> bool {
        self.unit.compilation.lexicon.bytes(name).starts_with(b"__builtin_")
    }

    /// An implicit declaration of such a name would tell a configure probe that the intrinsic is there.
    pub(crate) fn is_reserved_for_intrinsics(&self, name: Symbol) -> bool {
        self.unit.target.is_reserved_for_intrinsics(self.unit.compilation.lexicon.bytes(name))
    }

    pub(crate) fn find_builtin(&mut self, name: Symbol) -> Option<FunctionId> {
        if let Some(&id) = self.builtins.functions.get(&name) {
            return Some(id);
        }
        let text = self.unit.text(name).into_owned();
        let row = table::find(&text, &self.unit.target)
            .filter(|_| has_builtin(&text, &self.unit.compilation.dialect, &self.unit.target))?;
        let ty = self.signature_type(&row)?;
        let id = self.new_function(name, Pos::NONE, ty, Linkage::External);
        let runs_coroutine = matches!(
            row.meaning,
            Meaning::Builtin(Builtin::Coroutine(CoroutineOp::Resume | CoroutineOp::Destroy))
        );
        self.unit[id].properties.traits =
            if runs_coroutine { row.traits } else { row.traits | Traits::NO_THROW };
        self.unit[id].builtin = Some(match row.meaning {
            Meaning::Builtin(builtin) => builtin,
            Meaning::Answer(answer) => {
                self.builtins.answers.insert(id, answer);
                Builtin::Identity
            }
        });
        if row.is_in_library {
            let plain = self.intern(text.trim_start_matches("__builtin_"));
            // A program may have renamed the function, as glibc does with `scanf`.
            let link_name =
                self.linked.get(&plain).and_then(|&entity| self.unit.link_name(entity)).unwrap_or(plain);
            self.unit[id].is_in_library = true;
            self.unit[id].properties.details_mut().asm_label = Some(link_name);
        }
        self.builtins.functions.insert(name, id);
        Some(id)
    }

    fn library_row(&self, name: Symbol) -> Option<table::Row> {
        let name = std::str::from_utf8(self.unit.compilation.lexicon.bytes(name)).ok()?;
        library::find(name, &self.unit.target).filter(|row| {
            self.has(Feature::LibraryBuiltins)
                && row.is_known_in(&self.unit.compilation.dialect)
                && !self.options.disabled_builtins.iter().any(|disabled| disabled == name)
        })
    }

    /// The type that an undeclared library function is given.
    pub(crate) fn library_function_type(&mut self, name: Symbol) -> Option<TypeId> {
        let row = self.library_row(name)?;
        self.signature_type(&row)
    }

    /// Gives a function that the program declares what is known of its name, if its type agrees.
    pub(crate) fn recognize_library_function(&mut self, id: FunctionId) {
        let Function { name, ty, .. } = self.unit[id];
        if library::returns_twice(self.unit.compilation.lexicon.bytes(name)) {
            self.unit[id].properties.traits |= Traits::RETURNS_TWICE;
        }
        let Some(row) = self.library_row(name) else { return };
        let Meaning::Builtin(builtin) = row.meaning else { return };
        if builtin == Builtin::Library && row.traits.is_empty() {
            return;
        }
        let Some(known) = self.signature_type(&row).filter(|&known| self.compatible(known, ty)) else {
            return;
        };
        let composite = self.composite(ty, known);
        let function = &mut self.unit[id];
        (function.builtin, function.is_in_library, function.ty) = (Some(builtin), true, composite);
        function.properties.traits |= row.traits;
    }
}
