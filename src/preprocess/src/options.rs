//! What a preprocessor is told before it starts. Paths are bytes.

use std::sync::Arc;

use portico_base::Dialect;
use portico_target::Target;
use rustc_hash::FxHashMap;

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectoryKind {
    /// Searched for `"name"` only.
    Quote,
    User,
    System,
    /// Holds [`Options::builtin_headers`], and is not on disk.
    Builtin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directory {
    pub path: Vec<u8>,
    pub kind: DirectoryKind,
}

/// The encoding of source files that have no byte order mark.
#[derive(Clone, Copy, Debug)]
pub struct Charset(pub(crate) &'static encoding_rs::Encoding);

impl Charset {
    pub fn named(name: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(name).map(Self)
    }

    pub fn encoding(self) -> &'static encoding_rs::Encoding {
        self.0
    }
}

/// The answers to `__has_builtin` and its kin, which the preprocessor cannot know.
#[derive(Clone, Copy, Debug)]
pub struct FeatureQueries {
    pub has_builtin: fn(name: &str, dialect: &Dialect, target: &Target) -> bool,
    pub has_attribute: fn(scope: Option<&str>, name: &str, standard_syntax: bool, is_cxx: bool) -> u32,
    pub has_feature: fn(name: &str, counts_extensions: bool, dialect: &Dialect) -> bool,
    pub has_warning: fn(name: &str) -> bool,
    pub is_keyword: fn(name: &str, dialect: &Dialect) -> bool,
}

#[derive(Clone, Debug)]
pub struct Options {
    /// In the order searched.
    pub directories: Vec<Directory>,
    pub embed_directories: Vec<Vec<u8>>,
    /// Names and contents.
    pub builtin_headers: &'static [(&'static str, &'static [u8])],
    /// Contents that stand in for whatever is on disk at these paths.
    pub memory_files: FxHashMap<Vec<u8>, Arc<[u8]>>,
    pub file_cache: Option<crate::FileCache>,
    pub charset: Option<Charset>,
    /// The input is a preprocessor's output: nothing is expanded again.
    pub is_preprocessed: bool,
    /// A missing header is a dependency that a build will make (`-MG`), not an error.
    pub allows_missing_headers: bool,
    pub max_include_depth: usize,
    /// Prefixes of `__FILE__` and their replacements; the last that matches applies.
    pub macro_prefix_map: Vec<(Vec<u8>, Vec<u8>)>,
    /// Seconds since 1970 for `__DATE__` and `__TIME__`, in place of the clock.
    pub source_date: Option<i64>,
    /// For printed output to name, so that debug information made from it elsewhere has the right folder.
    pub working_directory: Option<Vec<u8>>,
    /// More names that `__has_builtin` knows.
    pub host_builtins: Vec<String>,
    /// The leading words of more pragmas whose operands have their macros expanded.
    pub expanded_pragmas: Vec<Vec<Vec<u8>>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            directories: Vec::new(),
            embed_directories: Vec::new(),
            builtin_headers: &[],
            memory_files: FxHashMap::default(),
            file_cache: None,
            charset: None,
            is_preprocessed: false,
            allows_missing_headers: false,
            max_include_depth: limits::INCLUDE_DEPTH,
            macro_prefix_map: Vec::new(),
            source_date: None,
            working_directory: None,
            host_builtins: Vec::new(),
            expanded_pragmas: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    File(Vec<u8>),
    Buffer { name: Vec<u8>, bytes: Vec<u8> },
}

#[derive(Clone, Debug)]
pub enum MacroOption {
    /// The argument of `-D`.
    Define(Vec<u8>),
    Undefine(Vec<u8>),
}

/// What is read before the main file, in this order.
#[derive(Clone, Debug, Default)]
pub struct Prelude {
    /// `#define` lines.
    pub predefined: Vec<u8>,
    pub command_line: Vec<MacroOption>,
    /// Files read only for their macros (`-imacros`).
    pub macro_files: Vec<Vec<u8>>,
    /// A system header that is included if it exists.
    pub implicit_header: Option<&'static str>,
    /// `-include`.
    pub includes: Vec<Vec<u8>>,
}
