//! The arithmetic types of C that a target gives sizes to.

use portico_base::Stored;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Stored)]
pub enum IntKind {
    #[serde(rename = "char")]
    Char,
    #[serde(rename = "signed char")]
    SignedChar,
    #[serde(rename = "unsigned char")]
    UnsignedChar,
    #[serde(rename = "short")]
    Short,
    #[serde(rename = "unsigned short")]
    UnsignedShort,
    #[serde(rename = "int")]
    Int,
    #[serde(rename = "unsigned int")]
    UnsignedInt,
    #[serde(rename = "long")]
    Long,
    #[serde(rename = "unsigned long")]
    UnsignedLong,
    #[serde(rename = "long long")]
    LongLong,
    #[serde(rename = "unsigned long long")]
    UnsignedLongLong,
    #[serde(rename = "__int128")]
    Int128,
    #[serde(rename = "unsigned __int128")]
    UnsignedInt128,
}

impl IntKind {
    pub const ALL: [Self; 13] = [
        Self::Char,
        Self::SignedChar,
        Self::UnsignedChar,
        Self::Short,
        Self::UnsignedShort,
        Self::Int,
        Self::UnsignedInt,
        Self::Long,
        Self::UnsignedLong,
        Self::LongLong,
        Self::UnsignedLongLong,
        Self::Int128,
        Self::UnsignedInt128,
    ];

    /// The integer conversion rank (C23 6.3.1.1), from 1 for the character types.
    pub fn rank(self) -> u8 {
        (self as u8).div_ceil(2).max(1)
    }

    pub fn to_signed(self) -> Self {
        Self::ALL[usize::from(self.rank()) * 2 - 1]
    }

    pub fn to_unsigned(self) -> Self {
        Self::ALL[usize::from(self.rank()) * 2]
    }

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::UnsignedInt => "unsigned int",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
            Self::Int128 => "__int128",
            Self::UnsignedInt128 => "unsigned __int128",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Stored)]
pub enum FloatKind {
    Float,
    Double,
    LongDouble,
    Float16,
    Float32,
    Float64,
    Float128,
    Float32x,
    Float64x,
}

impl FloatKind {
    pub const ALL: [Self; 9] = [
        Self::Float,
        Self::Double,
        Self::LongDouble,
        Self::Float16,
        Self::Float32,
        Self::Float64,
        Self::Float128,
        Self::Float32x,
        Self::Float64x,
    ];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Double => "double",
            Self::LongDouble => "long double",
            Self::Float16 => "_Float16",
            Self::Float32 => "_Float32",
            Self::Float64 => "_Float64",
            Self::Float128 => "_Float128",
            Self::Float32x => "_Float32x",
            Self::Float64x => "_Float64x",
        }
    }
}

/// Ordered by precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FloatFormat {
    Binary16,
    Binary32,
    Binary64,
    X87Extended,
    Binary128,
}

impl FloatFormat {
    /// The bits of the encoding, without padding.
    pub fn bits(self) -> u32 {
        match self {
            Self::Binary16 => 16,
            Self::Binary32 => 32,
            Self::Binary64 => 64,
            Self::X87Extended => 80,
            Self::Binary128 => 128,
        }
    }
}
