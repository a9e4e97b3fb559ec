//! A fast path. The answers are the same without it.
//!
//! `lib.rs` reads and names one square at a time. Here we take all the digits that have already
//! arrived, as one array of bytes. A name has two bytes, as its two digits have, so one loop turns
//! the array into names where it lies. The compiler runs such a loop on 16 bytes at a time.

use std::io::{self, Read, Write};

use io_util::Reader;

use crate::SIDE;

/// As many squares as the reader's buffer holds, so that the bulk read finds their layout only
/// once.
const SQUARES: usize = 1 << 15;

pub struct Batch {
    numbers: Vec<u8>,
    lines: Vec<u8>,
}

impl Batch {
    pub fn new() -> Self {
        Batch { numbers: vec![0; 2 * SQUARES], lines: Vec::new() }
    }

    /// Answers the squares that the bulk read can take. There may be none.
    #[inline(always)]
    pub fn answer_waiting_squares(
        &mut self,
        input: &mut Reader<impl Read>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        match input.ready_digits(1..=SIDE as u8, &mut self.numbers) / 2 {
            0 => Ok(()),
            count => output.write_all(self.name(count)),
        }
    }

    /// There are two loops so that the compiler can use SIMD for the first, 16 bytes at a time.
    #[inline(never)]
    fn name(&mut self, count: usize) -> &[u8] {
        let names = &mut self.numbers[..2 * count];
        for pair in names.chunks_exact_mut(2) {
            // This is `[b'i' - row, b'0' + column]` with both bytes in one number. Flipping the
            // row's eight bits makes it 255 - row.
            let both = u16::from_le_bytes([pair[0], pair[1]]);
            pair.copy_from_slice(&((both ^ 255) - 255 + u16::from_le_bytes(*b"i0")).to_le_bytes());
        }
        self.lines.resize(self.lines.len().max(3 * count), b'\n');
        for (name, line) in names.chunks_exact(2).zip(self.lines.chunks_exact_mut(3)) {
            line[..2].copy_from_slice(name);
        }
        &self.lines[..3 * count]
    }
}
