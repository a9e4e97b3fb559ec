//! Cuts a byte stream into tokens, and keeps count of lines and columns.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use crate::output::about;
use crate::token::{MAX_DIGITS, Position, Token};

const BUFFER_SIZE: usize = 1 << 17;
const START: Position = Position { line: 1, column: 1 };

/// White space, the punctuation of spreadsheets and of `(2,5)`, and DOS's end mark Ctrl-Z.
pub fn is_separator(byte: u8) -> bool {
    // A `match` would branch, and keep the bulk read from testing 16 bytes at once.
    let is_one_of = |found, other: &u8| found | (byte == *other);
    b" \t\n\r\x0B\x0C,;()\"\x1A".iter().fold(false, is_one_of)
}

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Reads tokens in constant memory, and never asks its source for more than it needs to.
///
/// The whole path of a number is inlined, which reads a long input in half the time.
pub struct Reader<R> {
    file: String,
    source: R,
    source_ended: bool,
    /// The bytes that are read but not yet taken are `buffer[next..filled]`.
    buffer: Vec<u8>,
    pub(crate) next: usize,
    filled: usize,
    /// Where `buffer[next]` stands. Bytes count as columns, since a good token is all ASCII.
    pub(crate) position: Position,
    last_token_end: Position,
    after_carriage_return: bool,
}

impl<R: Read> Reader<R> {
    /// A reader whose errors call the source `file`.
    pub fn new(file: &str, source: R) -> Self {
        Reader {
            file: file.to_string(),
            source,
            source_ended: false,
            buffer: vec![0; BUFFER_SIZE],
            next: 0,
            filled: 0,
            position: START,
            last_token_end: START,
            after_carriage_return: false,
        }
    }

    /// What errors call the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Takes a whole number in `range`. An error calls the value `what`.
    #[inline(always)]
    pub fn int(&mut self, what: impl Display, range: RangeInclusive<u32>) -> io::Result<u32> {
        self.token()?.int(what, range)
    }

    /// Takes the next token.
    #[inline(always)]
    pub fn token(&mut self) -> io::Result<Token<'_>> {
        self.token_until(|_| false)
    }

    /// Takes the next token, which also ends before any later byte for which `ends` holds.
    #[inline(always)]
    pub fn token_until(&mut self, ends: impl Fn(u8) -> bool) -> io::Result<Token<'_>> {
        if self.peek()?.is_none() {
            self.position = self.last_token_end;
            return Ok(self.take(0));
        }
        loop {
            let ready = self.ready();
            let longest = ready.len().min(MAX_DIGITS + 1);
            let is_end = |&byte: &u8| is_separator(byte) || ends(byte);
            match ready[1..longest].iter().position(is_end) {
                Some(rest) => return Ok(self.take(1 + rest)),
                None if longest > MAX_DIGITS || self.source_ended => return Ok(self.take(longest)),
                None => self.refill()?,
            }
        }
    }

    /// The first byte of the next token, if there is one.
    #[inline(always)]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        self.skip(is_separator)
    }

    /// Like `peek`, but gives the line's end if that comes first.
    pub fn peek_on_line(&mut self) -> io::Result<Option<u8>> {
        self.skip(|byte| is_separator(byte) && !is_line_end(byte))
    }

    /// Whether taking the next token may have to wait for the source.
    pub fn may_wait(&self) -> bool {
        let ready = self.ready().iter();
        let mut from_token = ready.skip_while(|&&byte| is_separator(byte));
        !from_token.any(|&byte| is_separator(byte))
    }

    /// The bytes that are read but not yet taken.
    pub(crate) fn ready(&self) -> &[u8] {
        &self.buffer[self.next..self.filled]
    }

    /// Passes over the `skipped` bytes and a byte order mark, and shows the byte after them.
    #[inline(always)]
    fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.look(0)? {
                Some(byte) if skipped(byte) => self.pass(byte),
                Some(0xEF) if self.position == START && self.at_byte_order_mark()? => {
                    self.next += 3;
                }
                other => return Ok(other),
            }
        }
    }

    fn at_byte_order_mark(&mut self) -> io::Result<bool> {
        Ok(self.look(1)? == Some(0xBB) && self.look(2)? == Some(0xBF))
    }

    /// Steps over the next byte, which is `separator`. CR, LF and CRLF each end one line.
    pub(crate) fn pass(&mut self, separator: u8) {
        if !is_line_end(separator) {
            self.position.column += 1;
        } else if !(separator == b'\n' && self.after_carriage_return) {
            self.position.line += 1;
            self.position.column = 1;
        }
        self.after_carriage_return = separator == b'\r';
        self.next += 1;
    }

    /// Takes the next `length` bytes, which are in the buffer, as a token.
    pub(crate) fn take(&mut self, length: usize) -> Token<'_> {
        let position = self.position;
        self.position.column += length as u64;
        self.last_token_end = self.position;
        self.after_carriage_return = false;
        self.next += length;
        Token { file: &self.file, position, text: &self.buffer[self.next - length..self.next] }
    }

    /// The byte that is `ahead` places after the next one, unless the input ends first.
    pub(crate) fn look(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.next + ahead >= self.filled {
            if self.source_ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.buffer[self.next + ahead]))
    }

    /// Reads once. An unfinished token moves to the front first, so that it stays in one piece.
    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.next..self.filled, 0);
        self.filled -= self.next;
        self.next = 0;
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.source_ended = true,
            Ok(count) => self.filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(about(&self.file, error)),
        }
        Ok(())
    }
}
