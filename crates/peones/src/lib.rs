//! peones: count the stuck pawns.
//!
//! Whether a pawn can move depends only on the row ahead of it, so two rows in memory are enough. A
//! wall around the board stops a step and offers no capture, which makes the last row and the edges
//! like every other square. O(n^2) time, O(n) memory.
//!
//! This library is submitted, so it must build as edition 2015 on Rust 1.56.1, although
//! `Cargo.toml` says 2024. To check that, run
//! `python3 scripts/bundle.py peones --compiler "rustc +1.56.1 -O"`.
//!
//! ```
//! let mut input = io_util::Reader::new("board", "3  0 1 2  1 2 0  1 2 0".as_bytes());
//! let stuck = peones::solve(&mut input, |_| Ok(())).unwrap();
//! assert_eq!((stuck.black, stuck.white), (1, 1));
//! ```
#![warn(missing_docs)]

mod fast;

use std::fmt;
use std::io::{self, Read, Write};
use std::mem;

use io_util::Reader;

/// Whether `cell` holds a stuck pawn of `colour`, given the three cells ahead of it: the one in
/// front is not empty, and neither diagonal holds an enemy.
pub fn is_stuck(colour: u8, cell: u8, [left, front, right]: [u8; 3]) -> bool {
    let enemy = if colour == BLACK { WHITE } else { BLACK };
    cell == colour && front != EMPTY && left != enemy && right != enemy
}

/// A cell with no pawn.
pub const EMPTY: u8 = 0;
/// Black moves toward the first row.
pub const BLACK: u8 = 1;
/// White moves toward the last row.
pub const WHITE: u8 = 2;
/// A cell just off the board.
pub const WALL: u8 = 3;

/// The program's name, which starts its messages.
pub const NAME: &str = "peones";
const MAX_SIDE: u32 = 50_000;

/// How many pawns of each colour have no move. It prints as the answer.
#[derive(Default)]
pub struct Stuck {
    /// The answer's first number.
    pub black: u64,
    /// The answer's second number.
    pub white: u64,
}

fn read_row(input: &mut Reader<impl Read>, row: usize, cells: &mut [u8]) -> io::Result<()> {
    let side = cells.len();
    let mut done = 0;
    while done < side {
        cells[done] = input
            .int(format_args!("the cell in row {}, column {} of {}", row, done + 1, side), 0..=2)?
            as u8;
        done += 1;
        done += fast::read_waiting_cells(input, &mut cells[done..]);
    }
    Ok(())
}

/// Reads a board and counts its stuck pawns. `on_row` is called with each row, with a wall at
/// either end.
pub fn solve(
    input: &mut Reader<impl Read>,
    mut on_row: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<Stuck> {
    let side = input.int("n", 1..=MAX_SIDE)? as usize;
    let mut above = vec![WALL; side + 2];
    let mut below = above.clone();
    let mut stuck = Stuck::default();
    for row in 1..=side + 1 {
        if row <= side {
            read_row(input, row, &mut below[1..=side])?;
            on_row(&below)?;
        } else {
            below.fill(WALL);
        }
        stuck.black += count_stuck(BLACK, &below, &above);
        stuck.white += count_stuck(WHITE, &above, &below);
        mem::swap(&mut above, &mut below);
    }
    Ok(stuck)
}

/// The stuck pawns of `colour` in `row`, which move into the row `ahead`.
fn count_stuck(colour: u8, row: &[u8], ahead: &[u8]) -> u64 {
    let (done, mut stuck) = fast::count_first_cells(colour, row, ahead);
    for column in done + 1..row.len() - 1 {
        let view = [ahead[column - 1], ahead[column], ahead[column + 1]];
        stuck += u64::from(is_stuck(colour, row[column], view));
    }
    stuck
}

impl fmt::Display for Stuck {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.black, self.white)
    }
}

/// The whole program, as a judge runs it.
pub fn judge_main() {
    io_util::run(NAME, |output| {
        let stuck = solve(&mut Reader::new("stdin", io::stdin()), |_| Ok(()))?;
        writeln!(output, "{}", stuck)
    });
}
