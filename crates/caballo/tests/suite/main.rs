//! All the tests of the binary and the library. They are one program, because that builds fastest.

// Each shared file stands alone, so two of them include cases.rs.
#![allow(clippy::duplicate_mod)]

#[path = "../../../io-util/tests/shared/harness.rs"]
mod harness;
#[path = "../../../io-util/tests/shared/seeded.rs"]
mod seeded;
#[path = "../../../io-util/tests/shared/short.rs"]
mod short;
#[path = "../../../io-util/tests/shared/spanish.rs"]
mod spanish;
#[path = "../../../io-util/tests/shared/statement.rs"]
mod statement;

mod command;
mod explain;
mod twin;
