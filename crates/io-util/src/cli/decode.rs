//! Turns text as Windows and web pages save it into the plain bytes that the reader knows.
//! Each character stays one character, so columns keep their numbers.

use std::collections::VecDeque;
use std::io::{self, Read};

const LATIN_1_NO_BREAK_SPACE: u8 = 0xA0;

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Decoder<R> {
    source: R,
    source_ended: bool,
    encoding: Encoding,
    /// The start of a character, or of a byte order mark, whose end is still to come.
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() && !self.source_ended {
            let count = self.source.read(buffer)?;
            self.source_ended = count == 0;
            let fresh = &buffer[..count];
            let between_characters = self.undecoded.is_empty();
            if matches!(self.encoding, Encoding::Utf8) && between_characters && fresh.is_ascii() {
                return Ok(count);
            }
            self.undecoded.extend_from_slice(fresh);
            self.decode();
        }
        self.decoded.read(buffer)
    }
}

impl<R> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            source_ended: false,
            encoding: Encoding::Unknown,
            undecoded: Vec::new(),
            decoded: VecDeque::new(),
        }
    }

    fn decode(&mut self) {
        if matches!(self.encoding, Encoding::Unknown) {
            let (encoding, mark) = match self.undecoded[..] {
                [0xFF, 0xFE, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
                [0xFE, 0xFF, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
                [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
                [0xFF | 0xFE | 0xEF] | [0xEF, 0xBB] if !self.source_ended => return,
                _ => (Encoding::Utf8, 0),
            };
            self.encoding = encoding;
            self.undecoded.drain(..mark);
        }
        let whole = self.undecoded.len() - if self.source_ended { 0 } else { self.unfinished() };
        let bytes = &self.undecoded[..whole];
        match self.encoding {
            Encoding::Utf16(unit) => decode_utf16(bytes, unit, &mut self.decoded),
            _ => decode_utf8(bytes, &mut self.decoded),
        }
        self.undecoded.drain(..whole);
    }

    /// How many of the last bytes may belong to a character that the next read will finish.
    fn unfinished(&self) -> usize {
        let bytes = &self.undecoded[..];
        if let Encoding::Utf16(unit) = self.encoding {
            let (units, odd) = bytes.as_chunks();
            let is_high_surrogate = |pair: &[u8; 2]| unit(*pair) & 0xFC00 == 0xD800;
            return odd.len() + 2 * usize::from(units.last().is_some_and(is_high_surrogate));
        }
        let tail = bytes.utf8_chunks().last().map(|chunk| chunk.invalid());
        let is_start =
            |tail: &&[u8]| str::from_utf8(tail).is_err_and(|it| it.error_len().is_none());
        tail.filter(is_start).map_or(0, <[u8]>::len)
    }
}

fn decode_utf8(bytes: &[u8], decoded: &mut VecDeque<u8>) {
    for chunk in bytes.utf8_chunks() {
        match chunk.valid() {
            ascii if ascii.is_ascii() => decoded.extend(ascii.as_bytes()),
            text => text.chars().for_each(|it| push_plain(it, decoded)),
        }
        match chunk.invalid() {
            [LATIN_1_NO_BREAK_SPACE] => decoded.push_back(b' '),
            other => decoded.extend(other),
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, decoded: &mut VecDeque<u8>) {
    let (units, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().map(|&pair| unit(pair))).map(Result::ok);
    for character in characters.chain(odd.iter().map(|_| None)) {
        push_plain(character.unwrap_or(char::REPLACEMENT_CHARACTER), decoded);
    }
}

fn push_plain(character: char, decoded: &mut VecDeque<u8>) {
    match character {
        '\0'..='\x7F' => decoded.push_back(character as u8),
        // The minus sign.
        '\u{2212}' => decoded.push_back(b'-'),
        // Spaces and joiners of no width.
        '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}' => decoded.push_back(b' '),
        _ if character.is_whitespace() => decoded.push_back(b' '),
        _ => decoded.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
    }
}
