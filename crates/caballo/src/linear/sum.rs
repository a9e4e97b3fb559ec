//! The knights' moves to every square, by prefix sums.
//!
//! Apart from the exceptions, a knight's distance at the offset v is
//!
//! ```text
//! mu(v) + 1,   less 1 if v = m a + n b in some cone (the README marks those offsets with O)
//! mu(v) = (h(u1) + h(u2) + h(u3) + h(u4)) / 2
//! ```
//!
//! where each u says how far v lies to the side of one of the four lines of knight's moves. So mu
//! needs only the number of knights on each parallel line, and for O we only count knights.

use super::cone::{self, Cone, cross};
use super::rows::{self, Rows};
use super::slide::Slide;
use crate::board::{Board, Offset, Square};
use crate::moves::KNIGHT_MOVES;

/// h(u) for u from 0 to 11. It is the same for -u, and grows by 2 with each 12 more.
const H: [u32; 12] = [0, 0, 0, 1, 1, 0, 1, 2, 1, 1, 2, 2];

/// For each square, the sum of the knights' distances to it.
pub fn knight_moves(knights: &[Square], crowd: &Rows<i32>) -> Rows<i32> {
    let mut sums = cone::exceptional_moves(crowd);
    let totals_of_h = total_h_of_every_line(knights, crowd.board);
    add_mu_plus_one(&mut sums, &totals_of_h, knights.len() as i32);
    subtract_knights_on_o(&mut sums, crowd);
    sums
}

/// The number of the line through (x, y), among those that are parallel to `step`.
fn line(board: Board, step: Offset, (x, y): Offset) -> usize {
    (middle_line(board) + cross(step, (x, y))) as usize
}

fn middle_line(board: Board) -> i16 {
    1 + 3 * board.width.max(board.height)
}

/// For each of the four directions, and each line along it, the sum of h over the knights.
fn total_h_of_every_line(knights: &[Square], board: Board) -> [Vec<u32>; 4] {
    let mut counts = [(); 4].map(|()| vec![0; 2 * middle_line(board) as usize + 1]);
    for knight in knights {
        for (counts, &step) in counts.iter_mut().zip(&KNIGHT_MOVES) {
            counts[line(board, step, (knight.x, knight.y))] += 1;
        }
    }
    counts.map(from_both_sides)
}

/// Each square looks up its four lines.
fn add_mu_plus_one(sums: &mut Rows<i32>, totals_of_h: &[Vec<u32>; 4], knights: i32) {
    let board = sums.board;
    for y in 1..=board.height {
        // From one square of a row to the next, the line's number falls by the move's dy.
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| {
            let step = KNIGHT_MOVES[index];
            let (lowest, highest) =
                (line(board, step, (board.width, y)), line(board, step, (1, y)));
            &totals_of_h[index][lowest - 1..=highest]
        });
        let singles = a.iter().rev().zip(d.iter().rev());
        let doubles = b.rchunks_exact(2).zip(c.rchunks_exact(2));
        for (sum, ((a, d), (b, c))) in sums.row_mut(y).iter_mut().zip(singles.zip(doubles)) {
            *sum += knights + ((a + b[1] + c[1] + d) / 2) as i32;
        }
    }
}

fn subtract_knights_on_o(sums: &mut Rows<i32>, crowd: &Rows<i32>) {
    // Knights on the square itself lie in every cone, so the wedges leave them out.
    sums.merge(crowd, |sum, here| sum - here);
    for wedge in Cone::all().flat_map(Cone::wedges) {
        let width = crowd.board.width as usize;
        let (mut along_a, mut along_b) = (Slide::new(wedge.a, width), Slide::new(wedge.b, width));
        for y in rows::in_order(crowd.board, wedge.a.1 + wedge.b.1) {
            along_a.next_row(crowd.row(y));
            along_b.next_row(along_a.moved());
            sums.row_mut(y).iter_mut().zip(along_b.all()).for_each(|(sum, count)| *sum -= count);
        }
    }
}

/// For each line, the sum of h over the knights, given how many stand on each line.
fn from_both_sides(mut counts: Vec<u32>) -> Vec<u32> {
    let from_below = from_one_side(&counts);
    counts.reverse();
    let from_above = from_one_side(&counts);
    from_below.iter().zip(from_above.iter().rev()).map(|(a, b)| a + b).collect()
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
