//! Values of any type: signed and 64-bit numbers, fractions, and words.

use std::fmt::Display;
use std::io::{self, Read};
use std::{any, str};

use crate::reader::Reader;

/// The most bytes in a word or a line. With this limit, the reader can refuse an endless one.
pub const LONGEST: usize = 64 << 20;

/// ASCII white space, and Ctrl-Z, the end-of-file mark of DOS.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1A)
}

impl<R: Read> Reader<R> {
    /// Takes the next word as a `T`. An error calls the value `what`.
    ///
    /// A word has up to 64 MiB, and ends only at ASCII white space or Ctrl-Z. So `(()` and `a,b`
    /// are words here, though `peek` and `token` would skip their punctuation.
    ///
    /// ```
    /// let mut input = io_util::Reader::new("stdin", "-1 a,b".as_bytes());
    /// assert_eq!(input.parse::<i64>("x").unwrap(), -1);
    /// assert_eq!(input.parse::<String>("the name").unwrap(), "a,b");
    /// ```
    pub fn parse<T: str::FromStr>(&mut self, what: impl Display) -> io::Result<T> {
        self.skip(is_space)?;
        let word = self.cut(LONGEST, is_space)?;
        let wanted = match str::from_utf8(word.text) {
            _ if word.text.len() > LONGEST => format!("at most {} bytes long", LONGEST),
            Ok("") | Err(_) => "UTF-8 text".to_string(),
            Ok(text) => match text.parse() {
                Ok(value) => return Ok(value),
                Err(_) => format!("a valid {}", without_paths(any::type_name::<T>())),
            },
        };
        Err(word.must_be(&what, &wanted))
    }
}

/// `a::Modular<a::Prime>` becomes `Modular<Prime>`.
fn without_paths(type_name: &str) -> String {
    let parts = type_name.split_inclusive(|mark| "<>()[], &".contains(mark));
    parts.filter_map(|part| part.rsplit("::").next()).collect()
}
