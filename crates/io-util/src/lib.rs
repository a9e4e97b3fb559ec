//! Input and output for contest programs: values from a byte stream, and errors that name the line,
//! the column and the value that was wanted.
//!
//! This library is submitted, so it must build as edition 2015 on Rust 1.56.1, although
//! `Cargo.toml` says 2024. Only `cli/` and `ragged_lines.rs` need not. To check that, run
//! `python3 scripts/bundle.py --compiler "rustc +1.56.1 -O"`.
//!
//! ```
//! let mut input = io_util::Reader::new("stdin", "2\n9".as_bytes());
//! assert_eq!(input.int("n", 1..=8)?, 2);
//! let error = input.int("x", 1..=8).unwrap_err();
//! assert_eq!(error.to_string(), "stdin:2:1: x must be from 1 to 8, found 9");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Each kind of read has a module of its own, so that a submitted file holds only the reads that it
//! uses.
#![warn(missing_docs)]

mod bulk;
#[cfg(feature = "cli")]
pub mod cli;
mod files;
mod int;
mod integer;
mod integers;
mod kept;
mod letters;
mod line;
mod output;
mod parse;
#[cfg(feature = "cli")]
mod ragged_lines;
mod reader;
#[cfg(test)]
mod tests;
mod token;

pub use self::files::open_if_there;
pub use self::kept::KeptToken;
pub use self::output::{Output, about, run, tell};
pub use self::reader::Reader;
pub use self::token::Token;
