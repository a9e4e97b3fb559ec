//! A quick way to read whole numbers. It takes the usual ones, and leaves all others to `parse`.

use std::convert::TryFrom;
use std::fmt::Display;
use std::io::{self, Read};
use std::str::FromStr;

use crate::reader::Reader;
use crate::token::Position;
use crate::words::is_space;

/// Any number of so many digits fits a `u64`.
const MOST_DIGITS: usize = 19;
/// Room for a CRLF, a sign, the digits, and the space that shows that they have ended.
const WINDOW: usize = 2 + 1 + MOST_DIGITS + 1;

impl<R: Read> Reader<R> {
    /// Gives what `parse` gives for a type of whole number, errors too, in much less time.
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

    /// Takes a number that lies whole in the buffer, behind one space or one line end.
    #[inline(always)]
    fn usual_integer<T: TryFrom<i64>>(&mut self) -> Option<T> {
        let window = self.buffer[..self.filled].get(self.next..self.next + WINDOW)?;
        let Position { line, column } = self.position;
        let (gap, start) = match window {
            [b' ' | b'\t', ..] => (1, Position { line, column: column + 1 }),
            [b'\n', ..] => (1, Position { line: line + 1, column: 1 }),
            [b'\r', b'\n', ..] => (2, Position { line: line + 1, column: 1 }),
            _ => return None,
        };
        let (number, length) = number_at_start(&window[gap..])?;
        let value = T::try_from(number).ok()?;
        self.next += gap;
        self.position = start;
        self.take(length);
        Some(value)
    }

    /// Inlined, `parse` would take the registers that the caller's loop needs.
    #[cold]
    #[inline(never)]
    fn parse_apart<T: FromStr>(&mut self, what: &dyn Display) -> io::Result<T> {
        self.parse(what)
    }
}

/// The number that `window` starts with, and its length in bytes.
#[inline(always)]
fn number_at_start(window: &[u8]) -> Option<(i64, usize)> {
    let is_negative = window[0] == b'-';
    let sign = usize::from(is_negative);
    let text = &window[sign..][..MOST_DIGITS + 1];
    let (mut size, mut digits) = (0, 0);
    for &byte in &text[..MOST_DIGITS] {
        let digit = u64::from(byte).wrapping_sub(u64::from(b'0'));
        if digit > 9 {
            break;
        }
        size = 10 * size + digit;
        digits += 1;
    }
    // `-0` is left to `parse`, because an unsigned type refuses it.
    if digits == 0 || !is_space(text[digits]) || (size == 0 && is_negative) {
        return None;
    }
    let size = i64::try_from(size).ok()?;
    Some((if is_negative { -size } else { size }, sign + digits))
}
