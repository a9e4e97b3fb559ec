//! Turns text as Windows and web pages save it into the plain bytes that the reader knows.
//! Each character stays one character, so columns keep their numbers.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::mem;

const LATIN_1_NO_BREAK_SPACE: &[u8] = &[0xA0];

/// A source, read through a decoder.
pub struct Decoded<R>(pub R, pub Decoder);

#[derive(Default)]
pub struct Decoder {
    has_begun: bool,
    has_ended: bool,
    /// How two bytes make a unit, if a byte order mark said that the text is UTF-16.
    utf16: Option<fn([u8; 2]) -> u16>,
    /// The start of a character whose end is still to come.
    unfinished: Vec<u8>,
    plain: VecDeque<u8>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(source, decoder) = self;
        while decoder.plain.is_empty() && !decoder.has_ended {
            let count = source.read(buffer)?;
            decoder.has_ended = count == 0;
            let is_utf8 = decoder.has_begun && decoder.utf16.is_none();
            if is_utf8 && decoder.unfinished.is_empty() && buffer[..count].is_ascii() {
                return Ok(count);
            }
            decoder.decode(&[&decoder.unfinished, &buffer[..count]].concat());
        }
        decoder.plain.read(buffer)
    }
}

impl Decoder {
    fn decode(&mut self, bytes: &[u8]) {
        match bytes {
            [0xFF, 0xFE, ..] if !self.has_begun => self.utf16 = Some(u16::from_le_bytes),
            [0xFE, 0xFF, ..] if !self.has_begun => self.utf16 = Some(u16::from_be_bytes),
            _ => {}
        }
        self.unfinished = Vec::from(match self.utf16 {
            Some(unit) => self.decode_utf16(bytes, unit),
            None => self.decode_utf8(bytes),
        });
    }

    /// Gives back the last bytes, if the next read may make a character of them.
    fn decode_utf8<'a>(&mut self, mut bytes: &'a [u8]) -> &'a [u8] {
        for chunk in bytes.utf8_chunks() {
            chunk.valid().chars().for_each(|it| self.push(it));
            bytes = &bytes[chunk.valid().len() + chunk.invalid().len()..];
            match chunk.invalid() {
                LATIN_1_NO_BREAK_SPACE => self.push(' '),
                last if bytes.is_empty() && !self.has_ended => return last,
                other => self.plain.extend(other),
            }
            self.has_begun = true;
        }
        bytes
    }

    fn decode_utf16<'a>(&mut self, mut bytes: &'a [u8], unit: fn([u8; 2]) -> u16) -> &'a [u8] {
        let units = bytes.chunks_exact(2).map(|two| unit([two[0], two[1]]));
        let odd_byte = (bytes.len() % 2 == 1).then_some(None);
        for character in char::decode_utf16(units).map(Result::ok).chain(odd_byte) {
            if character.is_none() && bytes.len() < 4 && !self.has_ended {
                break;
            }
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            bytes = bytes.get(2 * character.len_utf16()..).unwrap_or_default();
            self.push(character);
        }
        bytes
    }

    fn push(&mut self, character: char) {
        let is_first = !mem::replace(&mut self.has_begun, true);
        match character {
            '\0'..='\x7F' => self.plain.push_back(character as u8),
            // The byte order mark.
            '\u{FEFF}' if is_first => {}
            // The minus sign.
            '\u{2212}' => self.plain.push_back(b'-'),
            // Spaces and joiners of no width.
            '\u{200B}'..='\u{200D}' | '\u{2060}' | '\u{FEFF}' => self.plain.push_back(b' '),
            _ if character.is_whitespace() => self.plain.push_back(b' '),
            _ => self.plain.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
}
