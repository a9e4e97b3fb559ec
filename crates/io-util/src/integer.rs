//! A fast path for whole numbers. It reads the usual ones, and leaves all others to `parse`.

use std::convert::TryFrom;
use std::fmt::Display;
use std::io::{self, Read};
use std::str::FromStr;

use crate::parse::is_space;
use crate::reader::Reader;
use crate::token::Position;

/// Any number with this many digits fits a `u64`.
const MOST_DIGITS: usize = 19;
/// Room for a CRLF, a sign, the digits, and the space after the last digit.
const WINDOW: usize = 2 + 1 + MOST_DIGITS + 1;

impl<R: Read> Reader<R> {
    /// Takes a whole number. It gives the same values and errors as `parse`, but is much faster.
    ///
    /// ```
    /// let mut input = io_util::Reader::new("stdin", "-9000000000 256".as_bytes());
    /// assert_eq!(input.integer::<i64>("x").unwrap(), -9_000_000_000);
    /// let error = input.integer::<u8>("y").unwrap_err();
    /// assert_eq!(error.to_string(), "stdin:1:13: y must be a valid u8, found 256");
    /// ```
    #[inline(always)]
    pub fn integer<T: FromStr + TryFrom<i64>>(&mut self, what: impl Display) -> io::Result<T> {
        match self.usual_integer() {
            Some(value) => Ok(value),
            None => self.parse_apart(&what),
        }
    }

    /// Takes a number if all of it is in the buffer, and it follows one space or one line end.
    #[inline(always)]
    fn usual_integer<T: TryFrom<i64>>(&mut self) -> Option<T> {
        let window = self.ready().get(..WINDOW)?;
        // A `match` would become a jump table, which is slower here.
        let gap = if window[0] == b' ' || window[0] == b'\n' {
            1
        } else if window.starts_with(b"\r\n") {
            2
        } else {
            return None;
        };
        let (number, length) = number_at_start(&window[gap..])?;
        let value = T::try_from(number).ok()?;
        if window[0] == b' ' {
            self.position.column += 1 + length as u64;
        } else {
            self.position = Position { line: self.position.line + 1, column: 1 + length as u64 };
        }
        self.last_token_end = self.position;
        self.next += gap + length;
        #[cfg(feature = "cli")]
        self.watch_last_token(length);
        Some(value)
    }

    /// If `parse` were inlined, it would use the registers that the caller's loop needs.
    #[cold]
    #[inline(never)]
    fn parse_apart<T: FromStr>(&mut self, what: &dyn Display) -> io::Result<T> {
        self.parse(what)
    }
}

/// The number that `text` starts with, and its length in bytes.
#[inline(always)]
fn number_at_start(text: &[u8]) -> Option<(i64, usize)> {
    if text[0] != b'-' {
        return digits_at_start(text);
    }
    match digits_at_start(&text[1..])? {
        // `-0` is left to `parse`, because an unsigned type refuses it.
        (0, _) => None,
        (size, digits) => Some((-size, 1 + digits)),
    }
}

/// Like `number_at_start`, with no sign. The loop has a fixed length, so the compiler unrolls it.
#[inline(always)]
fn digits_at_start(text: &[u8]) -> Option<(i64, usize)> {
    let mut size = 0u64;
    for (digits, &byte) in text[..=MOST_DIGITS].iter().enumerate() {
        let digit = u64::from(byte).wrapping_sub(u64::from(b'0'));
        if digit > 9 {
            // A space is the usual end, so we test for it before we call `is_space`.
            let has_ended = digits > 0 && (byte == b' ' || is_space(byte));
            return if has_ended { Some((i64::try_from(size).ok()?, digits)) } else { None };
        }
        size = size.wrapping_mul(10).wrapping_add(digit);
    }
    None
}
