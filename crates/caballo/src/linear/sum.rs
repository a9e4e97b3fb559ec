//! The knights' moves to every square, by running sums.
//!
//! A knight at offset r + m a + n b from a square is phi(r) + m + n moves away. Slide every knight
//! along a, and then all of those copies along b. Each square then knows how many knights reach it
//! by m a + n b, and the total of their m + n.

use super::cone::Cone;
use crate::board::{Board, Grid, Offset, Square};

/// For each square, the sum of the knights' distances to it.
pub fn knight_moves(crowd: &Grid<i32>, exceptions: &Grid<i32>) -> Grid<i32> {
    let Board { width, height } = crowd.board;
    let mut sums = Grid::new(crowd.board, 0);
    let (mut knights, mut moves) = (sums.clone(), sums.clone());
    for cone in Cone::all() {
        // Where b undoes a's sideways drift, a slide may leave the board and come back.
        let room = |a: i16, b: i16, along: i16| if a * b < 0 { along / 4 + 2 } else { 1 };
        let margin = (room(cone.a.0, cone.b.0, height), room(cone.a.1, cone.b.1, width));
        let padded = Board { width: width + 2 * margin.0, height: height + 2 * margin.1 };
        let row_start = |y| Square { x: 1, y }.plus(margin);
        knights.reset(padded, 0);
        moves.reset(padded, 0);
        for y in 1..=height {
            knights.onward_mut(row_start(y))[..width as usize].copy_from_slice(crowd.row(y));
        }

        slide(&mut knights, &mut moves, cone.a);
        slide(&mut knights, &mut moves, cone.b);

        let residues: Vec<_> = cone.residues().map(|r| (r, i32::from(cone.phi(r)))).collect();
        for y in 1..=height {
            for &(residue, phi) in &residues {
                let from = row_start(y).minus(residue);
                let arrivals = knights.onward(from).iter().zip(moves.onward(from));
                for (sum, (knights, moves)) in sums.row_mut(y).iter_mut().zip(arrivals) {
                    *sum += moves + phi * knights;
                }
            }
        }
    }
    sums.merge(exceptions, |sum, knights| sum + 2 * knights);
    sums
}

/// Lets every knight also make `step` any number of times, and counts those moves.
fn slide(knights: &mut Grid<i32>, moves: &mut Grid<i32>, step: Offset) {
    for y in knights.board.rows(step.1) {
        let (knights, [knights_behind]) = knights.row_and_behind(y, [step]);
        let (moves, [moves_behind]) = moves.row_and_behind(y, [step]);
        for x in 0..knights.len() {
            knights[x] += knights_behind[x];
            moves[x] += moves_behind[x] + knights_behind[x];
        }
    }
}
