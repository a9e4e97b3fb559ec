//! The bulk read, for long runs of one-digit numbers.
//!
//! Whatever a file's spacing is, it nearly always repeats. So one block of bytes is studied, and
//! the next blocks are only compared with it: the same separators in the same places, and any
//! allowed digit where it had one. A block that differs is studied in its turn. The loops over a
//! block have no branches, so the compiler runs most of them 16 bytes at a time.
//!
//! The bulk read refuses nothing. It stops short of anything but separators and allowed digits,
//! and leaves that, and the next few hundred numbers, to the token-by-token read.

use std::io::Read;
use std::ops::RangeInclusive;

use crate::reader::{Reader, is_line_end, is_separator};

/// The most bytes in a block, so that a place in it is a `u8`.
const BLOCK: usize = 256;
/// A block, and the byte after it, which shows that its last number has ended.
const WINDOW: usize = BLOCK + 1;

impl<R: Read> Reader<R> {
    /// Takes an even count of the next numbers into `values`, and returns the count. They are
    /// digits in `range`. It never waits, and so it may take none.
    #[inline(always)]
    pub fn ready_digits(&mut self, range: RangeInclusive<u8>, values: &mut [u8]) -> usize {
        if self.pause > 0 {
            self.pause -= 1;
            return 0;
        }
        self.read_blocks(range, values)
    }

    #[inline(never)]
    fn read_blocks(&mut self, range: RangeInclusive<u8>, values: &mut [u8]) -> usize {
        let mut count = 0;
        while self.ready().len() > WINDOW && values.len() - count >= 2 {
            let layout = match Layout::study(self.ready(), &range, values.len() - count) {
                Some(layout) => layout,
                None => {
                    // Trying again at once would pay for the same failure after every token.
                    self.pause = u8::MAX;
                    break;
                }
            };
            let windows = self.ready().windows(WINDOW).step_by(layout.length);
            let mut blocks = 0;
            for (window, values) in windows.zip(values[count..].chunks_exact_mut(layout.numbers)) {
                if !layout.fits(window) {
                    break;
                }
                layout.gather(window, values);
                blocks += 1;
            }
            count += blocks * layout.numbers;
            self.take_blocks(blocks, layout.length, layout.lines);
        }
        count
    }
}

/// A CRLF is counted at its LF.
pub fn ends_line(byte: u8, next: u8) -> bool {
    is_line_end(byte) & !((byte == b'\r') & (next == b'\n'))
}

/// The spacing of one block, which ends with its last number.
struct Layout {
    length: usize,
    lines: usize,
    numbers: usize,
    /// Where the numbers stand.
    places: [u8; BLOCK],
    /// Each byte of a window may be from `lowest` to `lowest + slack`.
    lowest: [u8; WINDOW],
    slack: [u8; WINDOW],
}

impl Layout {
    /// The layout of two or more numbers, and at most `most`, at the start of `bytes`.
    fn study(bytes: &[u8], range: &RangeInclusive<u8>, most: usize) -> Option<Layout> {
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

        // Digits never touch, so two bytes hold one at most. If none, the next two overwrite.
        let (mut places, mut numbers) = ([0; BLOCK], 0u8);
        for (index, two) in digits.chunks_exact(2).enumerate() {
            places[usize::from(numbers)] = 2 * index as u8 + two[1];
            numbers += two[0] + two[1];
        }
        // An even count keeps the blocks in step with a file of pairs.
        let numbers = most.min(numbers.into()) / 2 * 2;
        let length = usize::from(*places[..numbers].last()?) + 1;
        slack[length + 1..].fill(u8::MAX);

        let neighbours = bytes[..length].iter().zip(&bytes[1..]);
        let lines =
            neighbours.map(|(&byte, &next)| u8::from(ends_line(byte, next))).sum::<u8>().into();
        Some(Layout { length, lines, numbers, places, lowest, slack })
    }

    #[inline(always)]
    fn fits(&self, window: &[u8]) -> bool {
        let mut excess = 0;
        for ((byte, &lowest), &slack) in window.iter().zip(&self.lowest).zip(&self.slack) {
            excess |= byte.wrapping_sub(lowest).saturating_sub(slack);
        }
        excess == 0
    }

    #[inline(always)]
    fn gather(&self, window: &[u8], values: &mut [u8]) {
        if self.length == 2 * self.numbers && self.places[0] == 1 {
            // Every second byte. Arithmetic on the whole `u16` is what makes the compiler load
            // vectors here: `two[1] - b'0'` means the same, and takes eight times as long.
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
