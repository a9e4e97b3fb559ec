//! A saved copy of a token. It is for input in which a later token says what an earlier one means.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;

use crate::token::{Position, Token};

/// A copy of a token. The token itself lasts only until the reader takes the next one.
pub struct KeptToken {
    file: String,
    position: Position,
    text: Vec<u8>,
}

impl Token<'_> {
    /// A copy that is still valid after the next read.
    pub fn keep(&self) -> KeptToken {
        KeptToken { file: self.file.to_string(), position: self.position, text: self.text.to_vec() }
    }
}

impl KeptToken {
    /// The token as a whole number in `range`. An error calls the value `what`.
    pub fn int(&self, what: impl Display, range: RangeInclusive<u32>) -> io::Result<u32> {
        Token { file: &self.file, position: self.position, text: &self.text }.int(what, range)
    }
}
