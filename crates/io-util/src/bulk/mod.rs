//! The bulk read, for long runs of one-digit numbers.
//!
//! Whatever a file's spacing is, it nearly always repeats. So one block of bytes is studied, and
//! the next blocks are only compared with it: the same separators in the same places, and any
//! allowed digit where it had one. A block that differs is studied in its turn. The loops over a
//! block have no branches, so the compiler runs most of them 16 bytes at a time.
//!
//! The bulk read refuses nothing. It stops short of anything but separators and allowed digits,
//! and leaves that, and the next few hundred numbers, to the token-by-token read.

mod blocks;
mod layout;
#[cfg(feature = "cli")]
mod watch_blocks;

use std::io::Read;
use std::ops::RangeInclusive;

use self::layout::{Layout, WINDOW};
use crate::reader::Reader;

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
