//! Identifiers and string literals. Nothing of the input reaches the output but through these.

use std::fmt::Write;

use portico_lowered::Module;
use rustc_hash::{FxHashMap, FxHashSet};

/// The keywords of C89, and what the two headers of a C89 file define.
const RESERVED: &str = "\
    auto break case char const continue default do double else enum extern float for goto if int long register return \
    short signed sizeof static struct switch typedef union unsigned void volatile while \
    NULL offsetof ptrdiff_t size_t wchar_t va_arg va_copy va_end va_list va_start";

/// In C89, a link name may be one of these.
const LATER_KEYWORDS: &str = "\
    alignas alignof asm bool constexpr false inline nullptr restrict static_assert thread_local true typeof \
    typeof_unqual _Alignas _Alignof _Atomic _BitInt _Bool _Complex _Generic _Imaginary _Noreturn _Pragma \
    _Static_assert _Thread_local";

/// GNU C predefines these, though programs may use the names.
pub const PREDEFINED_MACROS: [&str; 3] = ["i386", "linux", "unix"];

/// The identifiers of one name space.
#[derive(Default)]
pub struct Scope {
    taken: FxHashSet<String>,
    /// The last number that each stem was given.
    counts: FxHashMap<String, u32>,
}

impl Scope {
    /// An identifier that neither this scope nor `outer` has.
    pub fn fresh(&mut self, stem: &str, outer: &Scope) -> String {
        let count = self.counts.entry(stem.into()).or_default();
        let mut name = stem.to_owned();
        while self.taken.contains(&name) || outer.taken.contains(&name) {
            *count += 1;
            name = format!("{stem}{}{count}", if stem.len() == 1 { "" } else { "_" });
        }
        self.taken.insert(name.clone());
        name
    }
}

pub struct Names {
    /// No name of the program starts with it.
    pub prefix: String,
    pub reserved: Scope,
    /// The reserved words, and all that is named at file scope.
    pub file: Scope,
    pub tags: Scope,
    count: u32,
}

impl Names {
    pub fn new(module: &Module) -> Self {
        let link_names = || module.globals.iter().map(|(_, global)| module.names.bytes(global.name));
        let mut prefix = String::from("portico_");
        while link_names().any(|name| name.starts_with(prefix.as_bytes())) {
            prefix.insert(0, 'p');
        }
        let reserved = || Scope {
            taken: RESERVED
                .split_whitespace()
                .chain(LATER_KEYWORDS.split_whitespace())
                .map(String::from)
                .collect(),
            ..Scope::default()
        };
        let mut file = reserved();
        file.taken.extend(link_names().filter_map(|name| Some(str::from_utf8(name).ok()?.to_owned())));
        Self { prefix, reserved: reserved(), file, tags: Scope::default(), count: 0 }
    }

    /// For something that the output needs at file scope, and that the program lacks.
    pub fn generated(&mut self, kind: &str) -> String {
        self.count += 1;
        format!("{}{kind}{}", self.prefix, self.count)
    }

    /// Whether a link name can be the identifier too.
    pub fn is_identifier(&self, name: &[u8]) -> bool {
        name.first().is_some_and(|first| !first.is_ascii_digit())
            && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !["__builtin_", "__atomic_", "__sync_"].iter().any(|kept| name.starts_with(kept.as_bytes()))
            && str::from_utf8(name).is_ok_and(|name| !self.reserved.taken.contains(name))
    }

    pub fn is_later_keyword(name: &[u8]) -> bool {
        !name.starts_with(b"_") && LATER_KEYWORDS.split_whitespace().any(|keyword| keyword.as_bytes() == name)
    }

    /// An identifier like `name`. Leading underscores go, as the compiler keeps such names for itself.
    pub fn stem(&self, name: &[u8], otherwise: &str) -> String {
        const LONGEST: usize = 60;
        let letters = name.iter().skip_while(|byte| !byte.is_ascii_alphabetic()).take(LONGEST);
        let stem: String =
            letters.map(|&byte| if byte.is_ascii_alphanumeric() { byte.into() } else { '_' }).collect();
        if stem.is_empty() || format!("{stem}_").starts_with(&self.prefix) { otherwise.into() } else { stem }
    }
}

pub fn string_literal(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for (index, &byte) in bytes.iter().enumerate() {
        let next = bytes.get(index + 1).copied().unwrap_or(b' ');
        _ = match byte {
            b'"' | b'\\' => write!(text, "\\{}", byte as char),
            // Two of them could start a trigraph.
            b'?' if index > 0 && bytes[index - 1] == b'?' => write!(text, "\\?"),
            b'\n' => write!(text, "\\n"),
            b'\t' => write!(text, "\\t"),
            b' '..=b'~' => write!(text, "{}", byte as char),
            _ if next.is_ascii_digit() => write!(text, "\\{byte:03o}"),
            _ => write!(text, "\\{byte:o}"),
        };
    }
    text + "\""
}

/// Nothing if there are none.
pub fn attributes(list: &[String]) -> String {
    if list.is_empty() { String::new() } else { format!(" __attribute__(({}))", list.join(", ")) }
}
