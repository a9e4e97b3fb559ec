//! The knights' moves to every square, by running sums.
//!
//! Apart from the exceptions, a knight's distance at the offset v is
//!
//! ```text
//! 1 + (h(u1) + h(u2) + h(u3) + h(u4)) / 2,   less 1 if v = m a + n b in some cone
//! ```
//!
//! where each u says how far v lies to the side of one of the four lines of knight's moves. So the
//! first part needs only the number of knights on each parallel line, and the second is a count.

use super::cone::{self, Cone, cross};
use super::rows::{self, Rows};
use super::slide::Slide;
use crate::board::{Offset, Square};
use crate::moves::KNIGHT_MOVES;

/// h(u) for u from 0 to 11. It is the same for -u, and grows by 2 with each 12 more.
const H: [u32; 12] = [0, 0, 0, 1, 1, 0, 1, 2, 1, 1, 2, 2];

/// For each square, the sum of the knights' distances to it.
pub fn knight_moves(knights: &[Square], crowd: &Rows<i32>) -> Rows<i32> {
    let mut sums = cone::exceptional_moves(crowd);
    let lines = 1 + 3 * crowd.board.width.max(crowd.board.height);
    let line = |step: Offset, x, y| (lines + cross(step, (x, y))) as usize;
    let mut counts = [(); 4].map(|()| vec![0; 2 * lines as usize + 1]);
    for knight in knights {
        for (counts, &step) in counts.iter_mut().zip(&KNIGHT_MOVES) {
            counts[line(step, knight.x, knight.y)] += 1;
        }
    }
    let sideways = counts.map(from_both_sides);
    for y in 1..=crowd.board.height {
        // Along a row, the line falls by the move's dy with each square.
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| {
            let step = KNIGHT_MOVES[index];
            &sideways[index][line(step, crowd.board.width, y) - 1..=line(step, 1, y)]
        });
        let singles = a.iter().rev().zip(d.iter().rev());
        let doubles = b.rchunks_exact(2).zip(c.rchunks_exact(2));
        let cells = sums.row_mut(y).iter_mut().zip(crowd.row(y));
        for ((sum, here), ((a, d), (b, c))) in cells.zip(singles.zip(doubles)) {
            *sum += knights.len() as i32 + ((a + b[1] + c[1] + d) / 2) as i32 - here;
        }
    }
    // The count, but for v = 0, which is `here` above.
    for wedge in Cone::all().flat_map(Cone::wedges) {
        let width = crowd.board.width as usize;
        let (mut along_a, mut along_b) = (Slide::new(wedge.a, width), Slide::new(wedge.b, width));
        for y in rows::in_order(crowd.board, wedge.a.1 + wedge.b.1) {
            along_a.next_row(crowd.row(y));
            along_b.next_row(along_a.moved());
            sums.row_mut(y).iter_mut().zip(along_b.all()).for_each(|(sum, count)| *sum -= count);
        }
    }
    sums
}

/// For each line, the sum of h over the knights, given how many stand on each line.
fn from_both_sides(mut counts: Vec<u32>) -> Vec<u32> {
    let from_below = from_one_side(&counts);
    counts.reverse();
    from_below.iter().zip(from_one_side(&counts).iter().rev()).map(|(a, b)| a + b).collect()
}

fn from_one_side(counts: &[u32]) -> Vec<u32> {
    let (mut sums, mut far_knights) = (Vec::<u32>::new(), 0);
    for line in 0..counts.len() {
        let mut sum = counts[..=line].iter().rev().zip(H).map(|(count, h)| count * h).sum();
        if let Some(far) = line.checked_sub(H.len()) {
            far_knights += counts[far];
            sum += sums[far] + 2 * far_knights;
        }
        sums.push(sum);
    }
    sums
}
