//! Each library does real work, and Rust works out the right answers for itself.
#![cfg(test)]

mod compression;
mod lua;
mod sqlite;
