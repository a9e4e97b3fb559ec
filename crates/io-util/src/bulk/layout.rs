//! The layout of one block: how we find it, test another block against it, and read the digits.

use std::ops::RangeInclusive;

use crate::reader::{is_line_end, is_separator};

/// The most bytes in a block, so that a place in it is a `u8`.
const BLOCK: usize = 256;
/// A block and one more byte. That byte shows that the block's last number has ended.
pub const WINDOW: usize = BLOCK + 1;

/// A CRLF is counted at its LF.
pub fn ends_line(byte: u8, next: u8) -> bool {
    is_line_end(byte) & !((byte == b'\r') & (next == b'\n'))
}

/// The spacing of one block, which ends with its last number.
pub struct Layout {
    pub length: usize,
    pub lines: usize,
    pub numbers: usize,
    /// The index of each number in the block.
    places: [u8; BLOCK],
    /// Each byte of a window may be from `lowest` to `lowest + slack`.
    lowest: [u8; WINDOW],
    slack: [u8; WINDOW],
}

impl Layout {
    /// The layout of two or more numbers, and at most `most`, at the start of `bytes`.
    pub fn study(bytes: &[u8], range: &RangeInclusive<u8>, most: usize) -> Option<Layout> {
        let bytes = &bytes[..WINDOW + 1];
        let span = range.end().min(&9).checked_sub(*range.start())?;
        let first = b'0' + range.start();
        let is_digit = |byte: u8| byte.wrapping_sub(first) <= span;
        let (mut lowest, mut slack, mut digits) = ([0; WINDOW], [0; WINDOW], [0; WINDOW]);
        let mut is_plain = true;
        for place in 0..WINDOW {
            let (byte, next) = (bytes[place], bytes[place + 1]);
            is_plain &= is_separator(byte) | (is_digit(byte) & !is_digit(next));
            lowest[place] = if is_digit(byte) { first } else { byte };
            slack[place] = if is_digit(byte) { span } else { 0 };
            digits[place] = u8::from(is_digit(byte));
        }
        if !is_plain {
            return None;
        }

        // No two digits are neighbours, so each pair of bytes holds at most one digit. To avoid a
        // branch, we write an index for every pair. If the pair has no digit, `numbers` does not
        // grow, and the next pair overwrites that index.
        let (mut places, mut numbers) = ([0; BLOCK], 0u8);
        for (index, two) in digits.chunks_exact(2).enumerate() {
            places[usize::from(numbers)] = 2 * index as u8 + two[1];
            numbers += two[0] + two[1];
        }
        // With an even count, no block ends in the middle of a pair of numbers.
        let numbers = most.min(numbers.into()) / 2 * 2;
        let length = usize::from(*places[..numbers].last()?) + 1;
        slack[length + 1..].fill(u8::MAX);

        let neighbours = bytes[..length].iter().zip(&bytes[1..]);
        let lines =
            neighbours.map(|(&byte, &next)| u8::from(ends_line(byte, next))).sum::<u8>().into();
        Some(Layout { length, lines, numbers, places, lowest, slack })
    }

    #[inline(always)]
    pub fn fits(&self, window: &[u8]) -> bool {
        let mut excess = 0;
        for ((byte, &lowest), &slack) in window.iter().zip(&self.lowest).zip(&self.slack) {
            excess |= byte.wrapping_sub(lowest).saturating_sub(slack);
        }
        excess == 0
    }

    #[inline(always)]
    pub fn gather(&self, window: &[u8], values: &mut [u8]) {
        if self.length == 2 * self.numbers && self.places[0] == 1 {
            // Every second byte is a digit. The compiler uses SIMD here only if we do arithmetic on
            // the whole `u16`. `two[1] - b'0'` means the same, but takes eight times as long.
            for (value, two) in values.iter_mut().zip(window.chunks_exact(2)) {
                let (both, zero) = (u16::from_le_bytes([two[0], two[1]]), u16::from(b'0') << 8);
                *value = (both.saturating_sub(zero) >> 8) as u8;
            }
        } else {
            for (value, &place) in values.iter_mut().zip(&self.places) {
                *value = window[usize::from(place)];
            }
            values.iter_mut().for_each(|value| *value -= b'0');
        }
    }
}
