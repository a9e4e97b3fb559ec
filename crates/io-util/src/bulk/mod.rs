//! The bulk read: a fast path for long runs of one-digit numbers.
//!
//! A file's spacing nearly always repeats. So we find the layout of one block of bytes, and only
//! compare the next blocks with it. A block fits if it has the same separators in the same places,
//! and an allowed digit in each other place. If a block does not fit, we find its layout and go on.
//! The loops over a block have no branches, so the compiler turns most of them into SIMD code,
//! which handles 16 bytes at a time.
//!
//! The bulk read never gives an error. It stops before any byte that is not a separator or an
//! allowed digit. The token-by-token read then takes that number, and the next 255.

mod blocks;
mod layout;
#[cfg(feature = "cli")]
mod watch_blocks;

use std::io::Read;
use std::ops::RangeInclusive;

use self::layout::{Layout, WINDOW};
use crate::reader::Reader;

impl<R: Read> Reader<R> {
    /// Takes some of the next numbers into `values`, and returns how many, which is an even number.
    /// Each is one digit in `range`. It never waits for input, so it may take none.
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
                    // Without a pause, the same block would fail again after every token.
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
