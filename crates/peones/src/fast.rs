//! Fast paths, which change no answer. Each function does as much of a row as it can do quickly,
//! and the plain code does the rest.

use std::io::Read;

use io_util::Reader;

use crate::{BLACK, EMPTY, WHITE};

/// How many cells one SIMD instruction tests.
const LANES: usize = 16;
/// How many cells we count at a time. Their count fits a `u8`, so the compiler can use all 16
/// lanes.
const STRETCH: usize = 14 * LANES;

/// Fills the start of `cells` by the bulk read, and gives how many cells it has filled.
#[inline(always)]
pub fn read_waiting_cells(input: &mut Reader<impl Read>, cells: &mut [u8]) -> usize {
    input.ready_digits(EMPTY..=WHITE, cells)
}

/// How many of the row's first cells it has looked at, and how many of those hold a stuck pawn.
pub fn count_first_cells(colour: u8, row: &[u8], ahead: &[u8]) -> (usize, u64) {
    let done = (row.len() - 2) / LANES * LANES;
    let count = if colour == BLACK { count::<BLACK, WHITE> } else { count::<WHITE, BLACK> };
    (done, count(&row[1..1 + done], ahead))
}

/// `ahead` starts one cell further left than `cells`.
#[inline(never)]
fn count<const COLOUR: u8, const ENEMY: u8>(cells: &[u8], ahead: &[u8]) -> u64 {
    let mut total = 0;
    for (index, cells) in cells.chunks(STRETCH).enumerate() {
        let ahead = &ahead[index * STRETCH..];
        let views = ahead.iter().zip(&ahead[1..]).zip(&ahead[2..]);
        // This is `is_stuck`, but its `&&` would branch.
        let stuck = cells.iter().zip(views).map(|(&cell, ((&left, &front), &right))| {
            u8::from((cell == COLOUR) & (front != EMPTY) & (left != ENEMY) & (right != ENEMY))
        });
        total += u64::from(stuck.sum::<u8>());
    }
    total
}
