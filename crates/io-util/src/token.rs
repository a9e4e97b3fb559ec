//! A token, and the error for a token that is not the wanted value.

use std::fmt::Display;
use std::io;

const MAX_QUOTED: usize = 40;

/// A place in the input, counted from 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

/// A run of bytes between separators. The end of the input is an empty token.
pub struct Token<'a> {
    pub(crate) file: &'a str,
    pub(crate) position: Position,
    pub(crate) text: &'a [u8],
}

impl Token<'_> {
    /// An error that points at this token.
    pub fn error(&self, message: impl Display) -> io::Error {
        let Position { line, column } = self.position;
        let message = format!("{}:{}:{}: {}", self.file, line, column, message);
        io::Error::new(io::ErrorKind::InvalidData, message)
    }

    /// The token as a whole number, if it is one. A size above 2^40 becomes 2^40.
    #[inline(always)]
    pub(crate) fn value(&self) -> Option<i64> {
        let (sign, digits) = match self.text {
            [b'-', digits @ ..] => (-1, digits),
            [b'+', digits @ ..] | digits => (1, digits),
        };
        let mut value = 0;
        for &byte in digits {
            value = (10 * value + i64::from((byte as char).to_digit(10)?)).min(1 << 40);
        }
        Some(sign * value).filter(|_| !digits.is_empty())
    }

    pub(crate) fn must_be(&self, what: &dyn Display, wanted: &str) -> io::Error {
        self.error(match self.text {
            [] => format!("input ends before {}", what),
            _ => format!("{} must be {}, found {}", what, wanted, self.quoted()),
        })
    }

    /// The start of the token, safe to print on a terminal.
    pub(crate) fn quoted(&self) -> String {
        let mut shown = String::new();
        for character in String::from_utf8_lossy(self.text).chars() {
            if shown.len() >= MAX_QUOTED {
                shown += "...";
                break;
            }
            shown.extend(character.escape_debug());
        }
        if self.value().is_some() { shown } else { format!("\"{}\"", shown) }
    }
}
