//! Tuning, which changes no answer: squares that have arrived already are named in batches.

use std::io::{self, Read, Write};

use io_util::Reader;

use crate::SIDE;

/// The most squares named at a time.
const SQUARES: usize = 1 << 13;

pub struct Batch {
    numbers: [u8; 2 * SQUARES],
    lines: [u8; 3 * SQUARES],
}

impl Batch {
    pub fn new() -> Self {
        Batch { numbers: [0; 2 * SQUARES], lines: [b'\n'; 3 * SQUARES] }
    }

    /// Takes what the bulk read can, which may be nothing.
    #[inline(always)]
    pub fn answer_waiting_squares(
        &mut self,
        input: &mut Reader<impl Read>,
        output: &mut impl Write,
    ) -> io::Result<()> {
        loop {
            match input.ready_digits(1..=SIDE as u8, &mut self.numbers) / 2 {
                0 => return Ok(()),
                count => output.write_all(self.name(count))?,
            }
        }
    }

    #[inline(never)]
    fn name(&mut self, count: usize) -> &[u8] {
        let pairs = self.numbers[..2 * count].chunks_exact(2);
        for (pair, line) in pairs.zip(self.lines.chunks_exact_mut(3)) {
            // This is `[b'i' - row, b'0' + column]`, but twice as fast with both bytes in one
            // number. Flipping the row's eight bits makes it 255 - row.
            let both = u16::from_le_bytes([pair[0], pair[1]]);
            let name = (both ^ 255) - 255 + u16::from_le_bytes(*b"i0");
            line[..2].copy_from_slice(&name.to_le_bytes());
        }
        &self.lines[..3 * count]
    }
}
