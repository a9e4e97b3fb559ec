//! A prefix sum along one step: how many knights reach each square by making only that step.

use crate::board::Offset;

/// The longest step sideways. Each row has this many cells more at either end.
const MARGIN: usize = 4;

/// It takes the board's rows in the step's direction, and keeps only as many as the step spans.
pub struct Slide {
    dx: i16,
    /// The latest row first. The last is the one that the step starts from.
    rows: Vec<Vec<i32>>,
}

impl Slide {
    pub fn new((dx, dy): Offset, width: usize) -> Slide {
        Slide { dx, rows: vec![vec![0; width + 2 * MARGIN]; 1 + dy.unsigned_abs() as usize] }
    }

    /// Moves on to a row on which these knights start.
    pub fn next_row(&mut self, starting: &[i32]) {
        self.rows.rotate_right(1);
        let (latest, earlier) = self.rows.split_at_mut(1);
        let row = &mut latest[0];
        if let Some(source) = earlier.last() {
            let counts = starting.iter().zip(shifted(source, self.dx));
            row[MARGIN..].iter_mut().zip(counts).for_each(|(cell, (new, old))| *cell = new + old);
            return;
        }
        // The step stays in the row, and is a whole margin long.
        row.fill(0);
        row[MARGIN..][..starting.len()].copy_from_slice(starting);
        if self.dx > 0 {
            accumulate(row.chunks_exact_mut(MARGIN));
        } else {
            accumulate(row.rchunks_exact_mut(MARGIN));
        }
    }

    /// The knights on each square of the latest row.
    pub fn all(&self) -> &[i32] {
        shifted(&self.rows[0], 0)
    }

    /// Like `all`, but only the knights that have made the step at least once.
    pub fn moved(&self) -> &[i32] {
        shifted(&self.rows[self.rows.len() - 1], self.dx)
    }
}

/// For each square, the cell of `row` that is `dx` before it.
fn shifted(row: &[i32], dx: i16) -> &[i32] {
    &row[(MARGIN as i16 - dx) as usize..][..row.len() - 2 * MARGIN]
}

fn accumulate<'a>(steps: impl Iterator<Item = &'a mut [i32]>) {
    let mut totals = [0; MARGIN];
    for cells in steps {
        totals.iter_mut().zip(&*cells).for_each(|(total, cell)| *total += cell);
        cells.copy_from_slice(&totals);
    }
}
