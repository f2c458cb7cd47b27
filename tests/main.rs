//! The one integration-test binary. `README.md` describes the C files that it runs.

mod cases;
mod support;
