//! peones: count the stuck pawns.
//!
//! Whether a pawn can move depends only on the row ahead of it, so two rows in memory are
//! enough. A wall around the board stops a step and offers no capture, which makes the last row
//! and the edges like every other square. O(n^2) time, O(n) memory.

use std::fmt;
use std::io::{self, Read, Write};
use std::mem;

use io_util::Reader;

pub const NAME: &str = "peones";
const MAX_SIDE: u32 = 50_000;
/// Cells counted at a time: few enough for a `u8`, which lets the compiler count 16 at once.
const STRETCH: usize = 224;

pub const EMPTY: u8 = 0;
/// Black moves toward the first row.
pub const BLACK: u8 = 1;
/// White moves toward the last row.
pub const WHITE: u8 = 2;
pub const WALL: u8 = 3;

/// How many pawns of each colour have no move. It prints as the answer.
#[derive(Default)]
pub struct Stuck {
    pub black: u64,
    pub white: u64,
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

/// Reads a board and counts its stuck pawns. `on_row` sees each row, with a wall at either end.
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

/// Whether `cell` holds a pawn of `colour` that has no move, given the three cells ahead of it.
pub fn is_stuck(colour: u8, cell: u8, [left, front, right]: [u8; 3]) -> bool {
    let enemy = BLACK + WHITE - colour;
    // `&&` would branch, and keep the compiler from testing 16 cells at once.
    (cell == colour) & (front != EMPTY) & (left != enemy) & (right != enemy)
}

/// Inlined, so that `colour` is a constant in the loop.
#[inline(always)]
fn count_stuck(colour: u8, row: &[u8], ahead: &[u8]) -> u64 {
    let mut total = 0;
    for (index, cells) in row[1..row.len() - 1].chunks(STRETCH).enumerate() {
        let ahead = &ahead[index * STRETCH..];
        let views = ahead.iter().zip(&ahead[1..]).zip(&ahead[2..]);
        let stuck = cells.iter().zip(views).map(|(&cell, ((&left, &front), &right))| {
            u8::from(is_stuck(colour, cell, [left, front, right]))
        });
        total += u64::from(stuck.sum::<u8>());
    }
    total
}

/// Reads in bulk what it can, and cell by cell the rest, which is where any error is found.
fn read_row(input: &mut Reader<impl Read>, row: usize, cells: &mut [u8]) -> io::Result<()> {
    let side = cells.len();
    let mut done = 0;
    while done < side {
        cells[done] = input
            .int(format_args!("the cell in row {}, column {} of {}", row, done + 1, side), 0..=2)?
            as u8;
        done += 1;
        done += input.ready_digits(0..=2, &mut cells[done..]);
    }
    Ok(())
}
