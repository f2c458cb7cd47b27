//! The language being read, asked by feature.

use crate::stored::Decoder;
use crate::{Encoded, Stored};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Language {
    C,
    Cxx,
    /// Preprocessed only (`.S` files).
    Assembly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Stored)]
pub enum Standard {
    C89,
    C95,
    C99,
    C11,
    C17,
    C23,
    Cxx98,
    Cxx11,
    Cxx14,
    Cxx17,
    Cxx20,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Stored)]
pub struct Version {
    pub major: u32,
    pub minor: u32,
    pub patch: u32,
}

/// A rule that a standard or an option turns on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Stored)]
pub enum Feature {
    /// The additions of C99, C11 and C23 that earlier modes accept only as extensions.
    C99,
    C11,
    C23,
    Cxx,
    /// The additions of each later C++ standard.
    Cxx11,
    Cxx14,
    Cxx17,
    /// `typeid` and `dynamic_cast` (`-frtti`).
    Rtti,
    /// A `gnu` standard was chosen rather than a strict one.
    Gnu,
    /// `asm` and `typeof` are keywords (`-fasm`).
    GnuKeywords,
    InlineKeyword,
    LineComments,
    Digraphs,
    Trigraphs,
    DollarsInIdentifiers,
    /// `u""`, `U""` and `u8""`.
    UnicodeLiterals,
    RawStrings,
    DigitSeparators,
    /// `::` is one token.
    ScopeToken,
    /// `int f();` declares no prototype, and identifier lists define parameters.
    UnprototypedFunctions,
    /// `extern inline` and `inline` have their GNU C89 meanings (`-fgnu89-inline`).
    Gnu89Inline,
    /// A hosted implementation (not `-ffreestanding`).
    Hosted,
    /// Library functions are known by their plain names (`-fbuiltin`).
    LibraryBuiltins,
    /// Tentative definitions are common symbols (`-fcommon`).
    CommonSymbols,
    /// Signed overflow wraps (`-fwrapv`).
    WrappingOverflow,
    /// Signed overflow traps (`-ftrapv`).
    TrappingOverflow,
    /// Pointer arithmetic wraps (`-fwrapv-pointer`).
    WrappingPointers,
    StrictAliasing,
    ShortEnums,
    /// A bit-field of plain `int` type is unsigned (`-funsigned-bitfields`).
    UnsignedBitFields,
    /// A tagged or typedef'd structure can be an anonymous member (`-fms-extensions`).
    MicrosoftAnonymousMembers,
    /// Mathematical functions set `errno` (`-fmath-errno`).
    MathErrno,
    /// Cleanups run when an exception unwinds the stack (`-fexceptions`).
    Exceptions,
    /// Portico presents itself as Clang (`--emulate=clang-N`), whose release is [`Dialect::clang_version`].
    Clang,
    /// `-fsanitize=address`.
    AddressSanitizer,
    /// `-O1` or higher.
    Optimize,
    Cxx20,
    /// `char8_t` (`-fchar8_t`).
    Char8,
    /// `co_await`, `co_yield` and `co_return` (`-fcoroutines`).
    Coroutines,
    /// `-fno-access-control`.
    NoAccessControl,
    /// `and`, `or` and the like are identifiers (`-fno-operator-names`).
    NoOperatorNames,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub language: Language,
    pub standard: Standard,
    /// The GCC release whose behaviour Portico presents.
    pub gcc_version: Version,
    pub clang_version: Option<Version>,
    features: u64,
}

impl Dialect {
    pub fn new(language: Language, standard: Standard, gnu: bool, gcc_version: Version) -> Self {
        let is_cxx = standard >= Standard::Cxx98;
        let since = |first| standard >= first && is_cxx == (first >= Standard::Cxx98);
        let mut dialect = Self { language, standard, gcc_version, clang_version: None, features: 0 };
        for (feature, on) in [
            (Feature::C99, is_cxx || since(Standard::C99)),
            (Feature::C11, is_cxx || since(Standard::C11)),
            (Feature::C23, since(Standard::C23)),
            (Feature::Cxx, is_cxx),
            (Feature::Cxx11, since(Standard::Cxx11)),
            (Feature::Cxx14, since(Standard::Cxx14)),
            (Feature::Cxx17, since(Standard::Cxx17)),
            (Feature::Cxx20, since(Standard::Cxx20)),
            (Feature::Char8, since(Standard::Cxx20)),
            (Feature::Coroutines, since(Standard::Cxx20)),
            (Feature::Rtti, is_cxx),
            (Feature::Exceptions, is_cxx),
            (Feature::Gnu, gnu),
            (Feature::GnuKeywords, gnu),
            (Feature::InlineKeyword, gnu || is_cxx || since(Standard::C99)),
            (Feature::LineComments, gnu || is_cxx || since(Standard::C99)),
            (Feature::Digraphs, gnu || is_cxx || since(Standard::C95)),
            (Feature::Trigraphs, !gnu && !since(Standard::C23) && !since(Standard::Cxx17)),
            (Feature::DollarsInIdentifiers, language != Language::Assembly),
            (
                Feature::UnicodeLiterals,
                since(Standard::C11) || since(Standard::Cxx11) || gnu && since(Standard::C99),
            ),
            (Feature::RawStrings, since(Standard::Cxx11) || gnu && since(Standard::C99)),
            (Feature::DigitSeparators, since(Standard::C23) || since(Standard::Cxx14)),
            (Feature::ScopeToken, gnu || is_cxx || since(Standard::C23)),
            (Feature::UnprototypedFunctions, !is_cxx && !since(Standard::C23)),
            (Feature::Gnu89Inline, !is_cxx && !since(Standard::C99)),
            (Feature::Hosted, true),
            (Feature::LibraryBuiltins, true),
            (Feature::CommonSymbols, !is_cxx && gcc_version.major < 10),
            (Feature::StrictAliasing, true),
            (Feature::MathErrno, true),
        ] {
            dialect.set(feature, on);
        }
        dialect
    }

    pub fn emulate_clang(&mut self, version: Version) {
        self.clang_version = Some(version);
        self.set(Feature::Clang, true);
        self.set(Feature::CommonSymbols, !self.has(Feature::Cxx) && version.major < 11);
    }

    /// Whether the compiler that Portico presents is at least that release of GCC, or that one of Clang.
    pub fn is_at_least(&self, gcc: u32, clang: u32) -> bool {
        self.clang_version.map_or(self.gcc_version.major >= gcc, |version| version.major >= clang)
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features & 1 << feature as u32 != 0
    }

    pub fn set(&mut self, feature: Feature, on: bool) {
        self.features = self.features & !(1 << feature as u32) | u64::from(on) << feature as u32;
    }
}

/// A feature that a file does not list is newer than the file, and is as its standard has it.
#[derive(Stored)]
struct StoredDialect {
    language: Language,
    standard: Standard,
    gcc_version: Version,
    features: Vec<(Feature, bool)>,
    clang_version: Option<Version>,
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..u64::BITS as u8).map_while(|number| {
            let bytes = [number];
            let mut input = Decoder::new(&bytes);
            Some(Self::decode(&mut input)).filter(|_| input.is_sound())
        })
    }
}

impl StoredDialect {
    fn of(dialect: &Dialect) -> Self {
        let Dialect { language, standard, gcc_version, clang_version, features: _ } = *dialect;
        let features = Feature::all().map(|feature| (feature, dialect.has(feature))).collect();
        Self { language, standard, gcc_version, features, clang_version }
    }

    fn into_dialect(self) -> Option<Dialect> {
        let is_gnu = self.features.contains(&(Feature::Gnu, true));
        let mut dialect = Dialect::new(self.language, self.standard, is_gnu, self.gcc_version);
        dialect.clang_version = self.clang_version;
        let is_cxx = dialect.has(Feature::Cxx);
        self.features.into_iter().for_each(|(feature, is_on)| dialect.set(feature, is_on));
        (dialect.has(Feature::Cxx) == is_cxx && (self.language == Language::Cxx) == is_cxx).then_some(dialect)
    }
}

crate::stored_as!(Dialect, StoredDialect, StoredDialect::of, StoredDialect::into_dialect, || {
    Dialect::new(Language::C, Standard::C89, false, Version { major: 0, minor: 0, patch: 0 })
});
