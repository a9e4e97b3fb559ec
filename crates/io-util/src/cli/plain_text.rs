//! Turns text as Windows and web pages save it into the plain bytes that the reader expects. Each
//! character stays one character, so columns keep their numbers.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;

const LATIN_1_NO_BREAK_SPACE: &[u8] = &[0xA0];
const BYTE_ORDER_MARK: char = '\u{FEFF}';
const MINUS_SIGN: char = '\u{2212}';

/// `source` as UTF-8, with an ASCII space for each kind of space.
pub fn plain_text(source: Box<dyn Read>) -> io::Result<impl Read> {
    let mut source = BufReader::new(source);
    // The decoder waits for three bytes, and a live pipe's first line may have two. So we use the
    // decoder only if the first byte could start a byte order mark of UTF-16.
    let utf8: Box<dyn Read> = match source.fill_buf()? {
        // A terminal reports the end of its input only once.
        [] => Box::new(io::empty()),
        [0xFE | 0xFF, ..] => {
            Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(source))
        }
        _ => Box::new(source),
    };
    Ok(PlainSpaces {
        utf8,
        has_begun: false,
        has_ended: false,
        unfinished: Vec::new(),
        plain: VecDeque::new(),
    })
}

fn plain_form(character: char) -> char {
    match character {
        _ if character.is_ascii() => character,
        _ if character.is_whitespace() => ' ',
        // Spaces and joiners of no width.
        '\u{200B}'..='\u{200D}' | '\u{2060}' | BYTE_ORDER_MARK => ' ',
        MINUS_SIGN => '-',
        _ => character,
    }
}

struct PlainSpaces {
    utf8: Box<dyn Read>,
    has_begun: bool,
    has_ended: bool,
    /// The start of a character whose end is still to come.
    unfinished: Vec<u8>,
    /// What is ready to be read.
    plain: VecDeque<u8>,
}

impl Read for PlainSpaces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.plain.is_empty() && !self.has_ended {
            let count = self.utf8.read(buffer)?;
            self.has_ended = count == 0;
            // Nearly all input is plain already.
            if self.unfinished.is_empty() && buffer[..count].is_ascii() {
                self.has_begun = true;
                return Ok(count);
            }
            let mut bytes = mem::take(&mut self.unfinished);
            bytes.extend_from_slice(&buffer[..count]);
            self.convert(&bytes);
        }
        self.plain.read(buffer)
    }
}

impl PlainSpaces {
    fn convert(&mut self, bytes: &[u8]) {
        let mut chunks = bytes.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            chunk.valid().chars().for_each(|character| self.push(character));
            let may_go_on = chunks.peek().is_none() && !self.has_ended;
            match chunk.invalid() {
                LATIN_1_NO_BREAK_SPACE => self.push(' '),
                start if may_go_on => self.unfinished = start.to_vec(),
                no_text => {
                    self.plain.extend(no_text);
                    self.has_begun = true;
                }
            }
        }
    }

    fn push(&mut self, character: char) {
        // A byte order mark at the very start is not a character, and takes no column.
        if self.has_begun || character != BYTE_ORDER_MARK {
            self.plain.extend(plain_form(character).encode_utf8(&mut [0; 4]).as_bytes());
        }
        self.has_begun = true;
    }
}
