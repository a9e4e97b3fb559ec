//! The real binary, as its users run it.

#[path = "../../io-util/tests/shared/harness.rs"]
mod harness;
