//! The strict reader behind `--check`: every byte must be just where the statement puts it.

use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::input::{Input, Source};
use crate::Reader;
use crate::reader::is_separator;

/// Enough for a title and the first few tokens.
const PREVIEW: u64 = 1 << 14;

pub struct Checker {
    reader: Reader<Box<dyn Read>>,
    head: Vec<u8>,
}

impl Checker {
    pub(super) fn new(mut source: Source) -> Result<Self> {
        let mut head = Vec::new();
        let mut start = source.bytes.by_ref().take(PREVIEW);
        start.read_to_end(&mut head).context(source.file.clone())?;
        // A terminal gives its end only once, so do not ask again.
        let rest = source.bytes.take(if head.len() < PREVIEW as usize { 0 } else { u64::MAX });
        let bytes = Box::new(Cursor::new(head.clone()).chain(rest));
        Ok(Self { reader: Reader::new(&source.file, bytes), head })
    }

    /// The start of the input as the forgiving reader sees it, to tell what kind of file it is.
    pub fn preview(&self) -> Result<Input> {
        Input::new(self.reader.file(), Box::new(Cursor::new(self.head.clone())))
    }

    /// Takes a plainly written number in `range`, and the one byte that must follow it.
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
        self.reader.pass(then);
        Ok(value)
    }

    pub(super) fn expect_end(&mut self) -> Result<()> {
        match self.reader.look(0)? {
            Some(_) => self.refuse(describe(&[])),
            None => Ok(()),
        }
    }

    fn refuse<T>(&mut self, wanted: impl Display) -> Result<T> {
        self.reader.look(2)?;
        let message = format!("expected {wanted}, found {}", describe(self.reader.ready()));
        Err(self.reader.take(0).error(message).into())
    }
}

/// What `bytes` start with, in words, since most faults of layout are invisible.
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
