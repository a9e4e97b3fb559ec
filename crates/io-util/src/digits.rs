//! The bulk read, for long runs of one-digit numbers.
//!
//! Whatever a file's spacing is, it nearly always repeats. So one block of bytes is examined with
//! care, and each later block is only compared with it: the same separators in the same places,
//! and any allowed digit where it had one. That comparison has no branch, so the compiler does it
//! 16 bytes at a time. A block that differs is examined with care in its turn.
//!
//! The bulk read refuses nothing. It stops before anything but a separator or an allowed digit,
//! and leaves that to the token-by-token read.

use std::io::Read;
use std::ops::RangeInclusive;

use crate::reader::{Reader, is_line_end, is_separator};

/// The most bytes in a block, so that a place in it is a `u8`.
const WINDOW: usize = 256;

impl<R: Read> Reader<R> {
    /// Takes an even count of the next numbers into `values`, and returns the count. They are
    /// digits in `range`, which ends at 9 or less. It never waits, and so it may take none.
    pub fn ready_digits(&mut self, range: RangeInclusive<u8>, values: &mut [u8]) -> usize {
        let mut count = 0;
        while let Some(layout) = Layout::of(self.ready(), &range, values.len() - count) {
            let mut blocks = 0;
            for (block, values) in self
                .ready()
                .windows(WINDOW)
                .step_by(layout.length)
                .zip(values[count..].chunks_exact_mut(layout.numbers))
            {
                if !layout.fits(block) {
                    break;
                }
                layout.gather(block, values);
                blocks += 1;
            }
            count += blocks * layout.numbers;
            self.pass_many(blocks * layout.length, blocks * layout.lines);
        }
        count
    }
}

/// The spacing of one block, which ends with its last number.
struct Layout {
    length: usize,
    lines: usize,
    numbers: usize,
    places: [u8; WINDOW],
    /// Each byte of the window may be from `lowest` to `lowest + slack`.
    lowest: [u8; WINDOW],
    slack: [u8; WINDOW],
}

impl Layout {
    /// The layout of up to `most` numbers at the start of `bytes`, if there are two or more.
    fn of(bytes: &[u8], range: &RangeInclusive<u8>, most: usize) -> Option<Layout> {
        let window = bytes.get(..WINDOW + 1).filter(|_| most >= 2)?;
        let (first, spread) = (b'0' + range.start(), range.end() - range.start());
        let is_digit = |byte: u8| byte.wrapping_sub(first) <= spread;
        let (mut lowest, mut slack) = ([0; WINDOW], [0; WINDOW]);
        let mut is_plain = true;
        for place in 0..WINDOW {
            let (byte, next) = (window[place], window[place + 1]);
            is_plain &= is_separator(byte) | (is_digit(byte) & !is_digit(next));
            lowest[place] = if is_digit(byte) { first } else { byte };
            slack[place] = if is_digit(byte) { spread } else { 0 };
        }
        if !is_plain {
            return None;
        }

        let (mut places, mut numbers) = ([0; WINDOW], 0u8);
        for place in 0..u8::MAX {
            places[usize::from(numbers)] = place;
            numbers += is_digit(window[usize::from(place)]) as u8;
        }
        // An even count keeps the blocks in step with a file of pairs.
        let numbers = most.min(numbers.into()) / 2 * 2;
        let length = usize::from(*places[..numbers].last()?) + 1;
        // The byte after the block is compared too: it shows that the last number has ended.
        slack[length + 1..].fill(u8::MAX);
        let pairs = window[..length].iter().zip(&window[1..]);
        let lines = pairs
            .map(|(&byte, &next)| (is_line_end(byte) & !((byte == b'\r') & (next == b'\n'))) as u8)
            .sum::<u8>()
            .into();
        Some(Layout {
            length,
            lines,
            numbers,
            places,
            lowest,
            slack,
        })
    }

    fn fits(&self, block: &[u8]) -> bool {
        let mut excess = 0;
        for place in 0..WINDOW {
            excess |= block[place]
                .wrapping_sub(self.lowest[place])
                .saturating_sub(self.slack[place]);
        }
        excess == 0
    }

    fn gather(&self, block: &[u8], values: &mut [u8]) {
        if self.length == 2 * self.numbers {
            for (value, pair) in values.iter_mut().zip(block.chunks_exact(2)) {
                let pair = u16::from_le_bytes([pair[0], pair[1]]);
                *value = (pair.saturating_sub(0x3000) >> 8) as u8;
            }
        } else {
            for (value, &place) in values.iter_mut().zip(&self.places) {
                *value = block[usize::from(place)] - b'0';
            }
        }
    }
}
