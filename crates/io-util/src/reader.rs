//! Cuts a byte stream into tokens, and keeps count of lines and columns.

use std::io::{self, Read};

use crate::output::about;
use crate::token::{Position, Token};

/// One byte is always kept, so reads fall out of step with a file's pages. In step, the copying
/// takes three times as long on some AMD processors.
const BUFFER_SIZE: usize = 1 << 17;
/// The most characters in a number. It lets the reader give up on an endless token.
pub const MAX_DIGITS: usize = 64;
const START: Position = Position { line: 1, column: 1 };

/// White space, the punctuation of spreadsheets and of `(2,5)`, and DOS's end mark Ctrl-Z.
pub fn is_separator(byte: u8) -> bool {
    // A `match` would branch, and keep the bulk read from testing 16 bytes at once.
    b" \t\n\r\x0B\x0C,;()\"\x1A".iter().fold(false, |found, &other| found | (byte == other))
}

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Reads tokens in bounded memory, and never asks its source for more than it needs to.
///
/// The whole path of a number is inlined, which reads a long input in half the time.
pub struct Reader<R> {
    file: String,
    /// `None` once it has ended, because a terminal gives its end only once.
    source: Option<R>,
    /// The bytes that are read but not yet taken are `buffer[next..filled]`. The byte before them
    /// is always kept, to tell the LF of a CRLF.
    pub(crate) buffer: Vec<u8>,
    pub(crate) next: usize,
    filled: usize,
    /// Where `buffer[next]` stands.
    pub(crate) position: Position,
    pub(crate) last_token_end: Position,
    /// For how many more calls the bulk read stands back.
    pub(crate) pause: u8,
    #[cfg(feature = "cli")]
    pub(crate) line_watch: crate::ragged_lines::LineWatch,
}

impl<R: Read> Reader<R> {
    /// A reader whose errors call the source `file`.
    pub fn new(file: &str, source: R) -> Self {
        Reader {
            file: file.to_string(),
            source: Some(source),
            buffer: vec![0; BUFFER_SIZE],
            next: 1,
            filled: 1,
            position: START,
            last_token_end: START,
            pause: 0,
            #[cfg(feature = "cli")]
            line_watch: Default::default(),
        }
    }

    /// What errors call the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Takes the next token. One that is too long for a number is cut off.
    #[inline(always)]
    pub fn token(&mut self) -> io::Result<Token<'_>> {
        self.token_until(|_| false)
    }

    /// Takes the next token, which also ends before any later byte for which `ends` holds.
    #[inline(always)]
    pub fn token_until(&mut self, ends: impl Fn(u8) -> bool) -> io::Result<Token<'_>> {
        self.peek()?;
        self.cut(MAX_DIGITS, |byte| is_separator(byte) || ends(byte))
    }

    /// The first byte of the next token, if there is one.
    #[inline(always)]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        self.skip(is_separator)
    }

    /// Whether taking the next token may have to wait for the source.
    pub fn may_wait(&self) -> bool {
        !self.ready().iter().copied().skip_while(|&byte| is_separator(byte)).any(is_separator)
    }

    /// The bytes that are read but not yet taken.
    pub(crate) fn ready(&self) -> &[u8] {
        &self.buffer[self.next..self.filled]
    }

    /// Passes over the `skipped` bytes and a byte order mark, and shows the byte after them.
    #[inline(always)]
    pub(crate) fn skip(&mut self, skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.look(0)? {
                Some(byte) if skipped(byte) => self.pass(),
                Some(0xEF) if self.position == START && self.at_mark()? => self.next += 3,
                other => return Ok(other),
            }
        }
    }

    fn at_mark(&mut self) -> io::Result<bool> {
        Ok(self.look(1)? == Some(0xBB) && self.look(2)? == Some(0xBF))
    }

    /// Steps over one separator. CR, LF and CRLF each end one line.
    pub(crate) fn pass(&mut self) {
        match self.buffer[self.next] {
            b'\n' if self.buffer[self.next - 1] == b'\r' => {}
            b'\n' | b'\r' => self.position = Position { line: self.position.line + 1, column: 1 },
            _ => self.position.column += 1,
        }
        self.next += 1;
    }

    /// Takes the token that starts here. It gives up on one of more than `longest` bytes.
    #[inline(always)]
    pub(crate) fn cut(
        &mut self,
        longest: usize,
        ends: impl Fn(u8) -> bool,
    ) -> io::Result<Token<'_>> {
        if self.look(0)?.is_none() {
            self.position = self.last_token_end;
            return Ok(self.take(0, 0));
        }
        // All the bytes, joined by `|`. That is the quickest way to learn that each is ASCII.
        let (mut length, mut bits) = (1, self.buffer[self.next]);
        loop {
            let rest = self.ready()[length..].iter().take(longest + 1 - length);
            for &byte in rest.take_while(|&&byte| !ends(byte)) {
                length += 1;
                bits |= byte;
            }
            if length < self.ready().len() || length > longest || !self.refill()? {
                let columns = if bits.is_ascii() { length } else { self.characters(length) };
                return Ok(self.take(length, columns));
            }
        }
    }

    /// How many characters the next `length` bytes hold.
    #[cold]
    fn characters(&self, length: usize) -> usize {
        String::from_utf8_lossy(&self.ready()[..length]).chars().count()
    }

    /// Takes the next `length` bytes, which are in the buffer, as a token of so many `columns`.
    #[inline(always)]
    pub(crate) fn take(&mut self, length: usize, columns: usize) -> Token<'_> {
        let text = &self.buffer[self.next..][..length];
        let token = Token { file: &self.file, position: self.position, text };
        #[cfg(feature = "cli")]
        self.line_watch.see_token(&token);
        self.position.column += columns as u64;
        self.last_token_end = self.position;
        self.next += length;
        token
    }

    /// The byte that is `ahead` places after the next one, unless the input ends first.
    #[inline(always)]
    pub(crate) fn look(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        while self.next + ahead >= self.filled {
            if !self.refill()? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.next + ahead]))
    }

    /// Reads once, unless the source has ended. An unfinished token moves to the front first, and
    /// gets more room if it fills the buffer.
    #[cold]
    fn refill(&mut self) -> io::Result<bool> {
        let Reader { source, buffer, next, filled, .. } = self;
        buffer.copy_within(*next - 1..*filled, 0);
        *filled -= *next - 1;
        *next = 1;
        if *filled == buffer.len() {
            buffer.resize(2 * *filled, 0);
        }
        match source.as_mut().map_or(Ok(0), |source| source.read(&mut buffer[*filled..])) {
            Ok(0) => *source = None,
            Ok(count) => *filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(about(&self.file, error)),
        }
        Ok(source.is_some())
    }
}
