//! Input and output for contest programs: whole numbers from a byte stream, and errors that
//! name the line, the column and the value that was wanted.

#[cfg(feature = "cli")]
pub mod cli;
mod digits;
mod output;
mod reader;
#[cfg(test)]
mod tests;
mod token;

pub use self::output::{Output, about, run, tell};
pub use self::reader::Reader;
pub use self::token::Token;
