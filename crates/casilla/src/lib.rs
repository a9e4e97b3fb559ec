//! casilla: name the square that a camera saw.
//!
//! The camera stands at the side of the board, so its rows are the files, from h up to a, and its
//! columns are the ranks. O(1) time for each square, in constant memory.
//!
//! This library is submitted, so it must build as edition 2015 on Rust 1.56.1, although
//! `Cargo.toml` says 2024. To check that, run
//! `python3 scripts/bundle.py casilla --compiler "rustc +1.56.1 -O"`.
//!
//! ```
//! let mut input = io_util::Reader::new("sample", "1 1  5 1  0 0".as_bytes());
//! let mut answers = Vec::new();
//! casilla::solve(&mut input, &mut answers).unwrap();
//! assert_eq!(answers, b"h1\nd1\n");
//! ```
#![warn(missing_docs)]

mod fast;

use std::fmt;
use std::io::{self, Read, Write};

use io_util::{Reader, Token};

/// Row 1 is file h, row 8 is file a, and the column is the rank.
fn name(Square { row, column }: Square) -> [u8; 2] {
    let file = b'h' - (row - 1);
    let rank = b'0' + column;
    [file, rank]
}

/// The program's name, which starts its messages.
pub const NAME: &str = "casilla";
/// The number of rows, and of columns.
pub const SIDE: u32 = 8;

/// A square as the camera reports it. It prints in algebraic notation, or as `??` if it is off
/// the board.
#[derive(Clone, Copy, PartialEq)]
pub struct Square {
    /// From 1 at the bottom of the picture to 8.
    pub row: u8,
    /// From 1 on the left of the picture to 8.
    pub column: u8,
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.row, self.column) {
            (1..=8, 1..=8) => formatter.pad(&String::from_utf8_lossy(&name(*self))),
            _ => formatter.pad("??"),
        }
    }
}

/// Reads a square, or `None` at the end; an input that ends before its first pair is refused.
///
/// Whenever it may have to wait for input, it first flushes `output`. Otherwise someone who types
/// the squares would see no answer until the end, since the answers wait in a buffer.
pub fn read_square(
    input: &mut Reader<impl Read>,
    output: &mut impl Write,
    is_first: bool,
) -> io::Result<Option<Square>> {
    flush_before_waiting(input, output)?;
    if input.peek()?.is_none() && !is_first {
        io_util::tell(NAME, input.token()?.error("warning: input ends without 0 0"));
        return Ok(None);
    }
    let token = input.token()?;
    if starts_the_end_mark(&token) {
        flush_before_waiting(input, output)?;
        input.int("the column after row 0", 0..=0)?;
        return Ok(None);
    }
    let row = token.int("the row", 1..=SIDE)? as u8;
    flush_before_waiting(input, output)?;
    let column = input.int("the column", 1..=SIDE)? as u8;
    Ok(Some(Square { row, column }))
}

fn starts_the_end_mark(token: &Token) -> bool {
    // Only 0 is the end mark. But with the range `0..=0`, `int` would build an error message for
    // each row from 1 to 8, which is slow.
    matches!(token.int("the end mark", 0..=SIDE), Ok(0))
}

fn flush_before_waiting(input: &Reader<impl Read>, output: &mut impl Write) -> io::Result<()> {
    if input.may_wait() { output.flush() } else { Ok(()) }
}

/// Names every square up to `0 0`, one to a line.
pub fn solve(input: &mut Reader<impl Read>, output: &mut impl Write) -> io::Result<()> {
    let mut batch = fast::Batch::new();
    let mut is_first = true;
    loop {
        let square = match read_square(input, output, is_first)? {
            Some(square) => square,
            None => return Ok(()),
        };
        is_first = false;
        let [file, rank] = name(square);
        output.write_all(&[file, rank, b'\n'])?;
        batch.answer_waiting_squares(input, output)?;
    }
}

/// The whole program, as a judge runs it.
pub fn judge_main() {
    io_util::run(NAME, |output| solve(&mut Reader::new("stdin", io::stdin()), output));
}
