//! What a token means, and what to say when it is not what was wanted.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;

/// The most characters in a number. It lets the reader give up on an endless token.
pub const MAX_DIGITS: usize = 64;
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
    /// The token as a whole number in `range`. An error calls the value `what`.
    #[inline(always)]
    pub fn int(&self, what: impl Display, range: RangeInclusive<u32>) -> io::Result<u32> {
        let all = i64::from(*range.start())..=i64::from(*range.end());
        match self.value() {
            Some(value) if all.contains(&value) && self.text.len() <= MAX_DIGITS => {
                Ok(value as u32)
            }
            _ => Err(self.refuse_int(&what, range)),
        }
    }

    /// The token as one of the first `letters` letters, in either case: A is 1.
    pub fn letter(&self, what: impl Display, letters: u8) -> io::Result<u8> {
        let last = b'A' - 1 + letters.min(26);
        match self.text.first().map(u8::to_ascii_uppercase).filter(|_| self.text.len() == 1) {
            Some(letter) if (b'A'..=last).contains(&letter) => Ok(letter - b'A' + 1),
            _ => Err(self.must_be(&what, &format!("a letter from A to {}", last as char))),
        }
    }

    /// An error that points at this token.
    pub fn error(&self, message: impl Display) -> io::Error {
        let Position { line, column } = self.position;
        let message = format!("{}:{}:{}: {}", self.file, line, column, message);
        io::Error::new(io::ErrorKind::InvalidData, message)
    }

    /// The whole number that the token spells, if any. A huge one stays huge, but not exact.
    #[inline(always)]
    fn value(&self) -> Option<i64> {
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

    #[cold]
    fn refuse_int(&self, what: &dyn Display, range: RangeInclusive<u32>) -> io::Error {
        let (low, high) = range.into_inner();
        let range = if low == high { low.to_string() } else { format!("from {} to {}", low, high) };
        let wanted = match (self.value(), self.text.len() > MAX_DIGITS) {
            (None, _) if low != high => format!("a whole number {}", range),
            (Some(_), true) => format!("{}, in at most {} characters", range, MAX_DIGITS),
            _ => range,
        };
        self.must_be(what, &wanted)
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
