//! Whole numbers in a range.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use crate::reader::{MAX_DIGITS, Reader};
use crate::token::Token;

impl<R: Read> Reader<R> {
    /// Takes a whole number in `range`. An error calls the value `what`.
    #[inline(always)]
    pub fn int(&mut self, what: impl Display, range: RangeInclusive<u32>) -> io::Result<u32> {
        self.token()?.int(what, range)
    }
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
}
