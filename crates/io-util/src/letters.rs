//! Reads for formats that name a square's column by a letter, as in the line `D4A3`.

use std::fmt::Display;
use std::io::{self, Read};

use crate::reader::{Reader, is_line_end, is_separator};
use crate::token::Token;

impl<R: Read> Reader<R> {
    /// Like `peek`, but stops at the end of the line, and then gives the CR or the LF.
    pub fn peek_on_line(&mut self) -> io::Result<Option<u8>> {
        self.skip(|byte| is_separator(byte) && !is_line_end(byte))
    }
}

impl Token<'_> {
    /// The token as one of the first `letters` letters, in either case: A is 1.
    pub fn letter(&self, what: impl Display, letters: u8) -> io::Result<u8> {
        let last = b'A' - 1 + letters.min(26);
        match self.text.first().map(u8::to_ascii_uppercase).filter(|_| self.text.len() == 1) {
            Some(letter) if (b'A'..=last).contains(&letter) => Ok(letter - b'A' + 1),
            _ => Err(self.must_be(&what, &format!("a letter from A to {}", last as char))),
        }
    }
}
