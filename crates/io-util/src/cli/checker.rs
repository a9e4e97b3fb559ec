//! The strict reader behind `--check`: every byte must be just where the statement puts it.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

use anyhow::Result;

use super::{Command, Input, Source};
use crate::Reader;
use crate::reader::is_separator;

/// Enough for a title and the first few tokens.
const PREVIEW: usize = 1 << 14;

/// Reads an input that must keep its statement's exact layout.
pub struct Checker {
    reader: Reader<Box<dyn Read>>,
    head: Vec<u8>,
}

/// Checks the whole of `source`, and gives the line that says that it is valid.
pub fn run(command: &Command, source: Source) -> Result<String> {
    let mut reader = Reader::new(&source.file, source.bytes);
    reader.look(PREVIEW)?;
    let mut checker = Checker { head: reader.ready().to_vec(), reader };
    let summary = (command.check)(&mut checker)?;
    match checker.reader.look(0)? {
        Some(_) => checker.refuse(describe(&[])),
        None => Ok(format!("{}: valid, {summary}", source.file)),
    }
}

impl Checker {
    /// The start of the input, for the ordinary reader. It serves to find the file's format.
    pub fn preview(&self) -> Result<Input> {
        Input::new(Source::new(self.reader.file(), false, Cursor::new(self.head.clone())))
    }

    /// Takes a number in `range` that has no sign and no leading zero. Then takes the byte `then`,
    /// which must follow it.
    pub fn int(&mut self, what: impl Display, range: RangeInclusive<u32>, then: u8) -> Result<u32> {
        let is_foreign = |byte: u8| is_separator(byte) || !byte.is_ascii_graphic();
        if self.reader.look(0)?.is_some_and(is_foreign) {
            return self.refuse(what);
        }
        let token = self.reader.token_until(is_foreign)?;
        let value = token.int(&what, range)?;
        if token.text != value.to_string().as_bytes() {
            let message = format!("{what} must be written {value}, found {}", token.quoted());
            return Err(token.error(message).into());
        }
        if self.reader.look(0)? != Some(then) {
            return self.refuse(format_args!("{} after {what}", describe(&[then])));
        }
        self.reader.pass();
        Ok(value)
    }

    fn refuse<T>(&mut self, wanted: impl Display) -> Result<T> {
        self.reader.look(2)?;
        let message = format!("expected {wanted}, found {}", describe(self.reader.ready()));
        Err(self.reader.take(0, 0).error(message).into())
    }
}

/// Describes the start of `bytes` in words, because most faults of layout are invisible.
fn describe(bytes: &[u8]) -> String {
    match bytes {
        [] => "the end of the input".into(),
        [b' ', ..] => "a space".into(),
        [b'\t', ..] => "a tab".into(),
        [b'\n', ..] => "a line end (LF)".into(),
        [b'\r', ..] => "a carriage return (CR)".into(),
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "a byte order mark".into(),
        [byte, ..] if byte.is_ascii() => format!("\"{}\"", byte.escape_ascii()),
        [byte, ..] => format!("a byte that is not ASCII ({byte:#04X})"),
    }
}
