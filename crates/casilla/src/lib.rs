//! casilla: name the square that a camera saw.
//!
//! The camera stands at the side of the board, so its rows are the files, from h up to a, and
//! its columns are the ranks. O(1) time for each square, in constant memory.

use std::fmt;
use std::io::{self, Read, Write};

use io_util::Reader;

pub const NAME: &str = "casilla";
/// The number of rows, and of columns.
pub const SIDE: u32 = 8;
/// The most squares named at a time.
const BATCH: usize = 1 << 13;

/// A square as the camera reports it, from `1 1` to `8 8`. It prints in algebraic notation.
#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

impl Square {
    fn name(self) -> [u8; 2] {
        // This is `[b'i' - row, b'0' + column]`, but twice as fast with both bytes in one number.
        // Flipping the row's eight bits makes it 255 - row.
        let both = u16::from_le_bytes([self.row, self.column]);
        ((both ^ 255) - 255 + u16::from_le_bytes(*b"i0")).to_le_bytes()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(&self.name()))
    }
}

/// The whole program, as a judge runs it.
pub fn judge_main() {
    io_util::run(NAME, |output| solve(&mut Reader::new("stdin", io::stdin()), output));
}

/// Names every square up to `0 0`.
pub fn solve(input: &mut Reader<impl Read>, output: &mut impl Write) -> io::Result<()> {
    let mut is_first = true;
    let mut numbers = [0; 2 * BATCH];
    let mut lines = [b'\n'; 3 * BATCH];
    while let Some(square) = read_square(input, output, is_first)? {
        is_first = false;
        // The squares that have come in behind this one are answered along with it.
        numbers[..2].copy_from_slice(&[square.row, square.column]);
        let count = 1 + input.ready_digits(1..=SIDE as u8, &mut numbers[2..]) / 2;
        let pairs = numbers[..2 * count].chunks_exact(2);
        for (pair, line) in pairs.zip(lines.chunks_exact_mut(3)) {
            let (row, column) = (pair[0], pair[1]);
            line[..2].copy_from_slice(&Square { row, column }.name());
        }
        output.write_all(&lines[..3 * count])?;
    }
    Ok(())
}

/// Reads a square, or `None` at the end; an input that ends before its first pair is refused.
/// Whenever it may have to wait for the camera, it first sends on the answers that `output` holds.
pub fn read_square(
    input: &mut Reader<impl Read>,
    output: &mut impl Write,
    is_first: bool,
) -> io::Result<Option<Square>> {
    if input.may_wait() {
        output.flush()?;
    }
    if input.peek()?.is_none() && !is_first {
        let warning = input.token()?.error("warning: input ends without 0 0");
        io_util::tell(NAME, warning);
        return Ok(None);
    }
    let token = input.token()?;
    // Row 0 is allowed, as the end mark, but a refusal names only the real rows.
    let row = token.int("the row", 0..=SIDE).or_else(|_| token.int("the row", 1..=SIDE))? as u8;
    if input.may_wait() {
        output.flush()?;
    }
    if row == 0 {
        return input.int("the column after row 0", 0..=0).map(|_| None);
    }
    let column = input.int("the column", 1..=SIDE)? as u8;
    Ok(Some(Square { row, column }))
}
