//! A list of whole numbers.

use std::convert::TryFrom;
use std::fmt::Display;
use std::io::{self, Read};
use std::str::FromStr;

use crate::reader::Reader;

/// A count comes from the input and may be wrong, so a longer list grows as its numbers arrive.
const MOST_RESERVED: usize = 1 << 20;

impl<R: Read> Reader<R> {
    /// Takes `count` whole numbers, as `integer` takes one. An error calls the list `what`.
    ///
    /// ```
    /// let mut input = io_util::Reader::new("stdin", "4 -5\n6 x".as_bytes());
    /// assert_eq!(input.integers::<i32>(2, "A").unwrap(), [4, -5]);
    /// let error = input.integers::<i32>(usize::MAX, "B").unwrap_err();
    /// assert_eq!(error.to_string(), "stdin:2:3: number 2 of B must be a valid i32, found \"x\"");
    /// ```
    pub fn integers<T>(&mut self, count: usize, what: impl Display) -> io::Result<Vec<T>>
    where
        T: FromStr + TryFrom<i64>,
    {
        let mut values = Vec::with_capacity(count.min(MOST_RESERVED));
        for index in 0..count {
            values.push(self.integer(format_args!("number {} of {}", index + 1, what))?);
        }
        Ok(values)
    }
}
