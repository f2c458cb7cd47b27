//! Recursion that cannot overflow the host's stack.

const RED_ZONE: usize = 128 * 1024;
const SEGMENT: usize = 2 * 1024 * 1024;

/// Runs `work`, on a new stack segment if little of the current one is left.
/// Every recursive walk over user input passes through here once a level.
#[inline]
pub fn with_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
