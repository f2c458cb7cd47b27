//! How arguments and results travel.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CallingConvention {
    /// The target's own.
    #[default]
    C,
    /// `ms_abi` on x86-64.
    Microsoft,
}
