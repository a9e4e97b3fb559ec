//! Splits a byte stream into tokens, and counts lines and columns.

use std::io::{self, Read};

use crate::output::about;
use crate::token::{Position, Token};

/// The buffer keeps one old byte, so our reads are not aligned with the file's pages. That is good:
/// on some AMD processors, an aligned read takes three times as long to copy.
const BUFFER_SIZE: usize = 1 << 17;
/// The most characters in a number. With this limit, the reader can refuse an endless token.
pub const MAX_DIGITS: usize = 64;
const START: Position = Position { line: 1, column: 1 };

/// White space, the punctuation of spreadsheets and of `(2,5)`, and Ctrl-Z, the end-of-file mark of
/// DOS.
pub fn is_separator(byte: u8) -> bool {
    // A `match` would branch, and then the bulk read could not test 16 bytes at once with SIMD.
    b" \t\n\r\x0B\x0C,;()\"\x1A".iter().fold(false, |found, &other| found | (byte == other))
}

pub fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Reads tokens in bounded memory. It asks its source for up to 128 KiB at a time, but never waits
/// for more input than it needs.
///
/// Every function on the way to a number is inlined. That halves the time for a long input.
pub struct Reader<R> {
    file: String,
    /// `None` once the input has ended. A terminal reports the end only once, and would then wait
    /// again.
    source: Option<R>,
    /// The bytes that are read but not yet taken are `buffer[next..filled]`. The byte before them
    /// is always kept, so that we can see whether an LF follows a CR.
    pub(crate) buffer: Vec<u8>,
    pub(crate) next: usize,
    filled: usize,
    /// The line and the column of `buffer[next]`.
    pub(crate) position: Position,
    pub(crate) last_token_end: Position,
    /// How many more calls skip the fast path, after it has failed on a block.
    pub(crate) pause: u8,
    #[cfg(feature = "cli")]
    pub(crate) line_watch: crate::ragged_lines::LineWatch,
}

impl<R: Read> Reader<R> {
    /// A reader of `source`. Its errors give the source the name `file`.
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

    /// The name that errors give the source.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Takes the next token. A token that is too long for a number is cut off.
    #[inline(always)]
    pub fn token(&mut self) -> io::Result<Token<'_>> {
        self.token_until(|_| false)
    }

    /// Takes the next token. After its first byte, it also ends at any byte for which `ends` is
    /// true.
    #[inline(always)]
    pub fn token_until(&mut self, ends: impl Fn(u8) -> bool) -> io::Result<Token<'_>> {
        self.peek()?;
        self.cut(MAX_DIGITS, |byte| is_separator(byte) || ends(byte))
    }

    /// The first byte of the next token, if there is one. The separators before it are used up.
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

    /// Skips a byte order mark, and the bytes for which `skipped` is true. Gives the next byte,
    /// without taking it.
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

    /// Takes the token that starts here. It stops reading once the token has more than `longest`
    /// bytes.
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
        // `bits` is the bitwise OR of all the bytes. It is the fastest test that each is ASCII.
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

    /// Reads once, unless the source has ended. First it moves an unfinished token to the front of
    /// the buffer, and doubles the buffer if that token fills it.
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
