//! A knight's distance without a search.
//!
//! Two neighbouring moves a and b span a cone, and inside it no other moves make better headway.
//! An offset v = alpha a + beta b takes at least alpha + beta moves. Each move also changes the
//! square's colour, so round that up to the parity of v, and call it phi(v). The distance is the
//! greatest phi of the eight cones, which is that of the cone that holds v, with few exceptions.

use crate::board::{Board, Grid, Offset, Square};
use crate::moves::KNIGHT_MOVES;

/// Headway is counted in sixths of a move, which makes it a whole number in every cone.
pub const SIXTHS: i16 = 6;

#[derive(Clone, Copy)]
pub struct Cone {
    pub a: Offset,
    pub b: Offset,
}

impl Cone {
    pub fn all() -> impl Iterator<Item = Cone> {
        (0..8).map(|index| Cone { a: KNIGHT_MOVES[index], b: KNIGHT_MOVES[(index + 1) % 8] })
    }

    /// alpha + beta, in sixths.
    pub fn headway(self, v: Offset) -> i16 {
        SIXTHS * (cross(v, self.b) + cross(self.a, v)) / cross(self.a, self.b)
    }

    pub fn phi(self, v: Offset) -> i16 {
        let moves = (self.headway(v) + SIXTHS - 1).div_euclid(SIXTHS);
        moves + (moves + v.0 + v.1).rem_euclid(2)
    }

    /// The 3 or 4 offsets r with 0 < alpha <= 1 and 0 <= beta < 1. Every offset but (0, 0) is
    /// r + m a + n b, with whole m, n >= 0, for exactly one cone and one of its residues r.
    pub fn residues(self) -> impl Iterator<Item = Offset> {
        let area = cross(self.a, self.b);
        let near = (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y)));
        near.filter(move |&v| {
            (1..=area).contains(&cross(v, self.b)) && (0..area).contains(&cross(self.a, v))
        })
    }
}

/// How many knights are 2 moves farther from each square than the cones say.
pub fn exceptions(crowd: &Grid<i32>) -> Grid<i32> {
    let Board { width, height } = crowd.board;
    let mut counts = Grid::new(crowd.board, 0);
    for y in 1..=height {
        for offset in [(1, 0), (0, 1), (-1, 0), (0, -1), (2, 2), (-2, 2), (-2, -2), (2, -2)] {
            let knights = crowd.onward(Square { x: 1, y }.plus(offset));
            for (count, knights) in counts.row_mut(y).iter_mut().zip(knights) {
                *count += knights;
            }
        }
    }
    // From a corner, both two-move routes to the diagonal neighbour leave the board.
    for (x, dx) in [(1, 1), (width, -1)] {
        for (y, dy) in [(1, 1), (height, -1)] {
            let corner = Square { x, y };
            let neighbour = corner.plus((dx, dy));
            counts[corner] += crowd[neighbour];
            counts[neighbour] += crowd[corner];
        }
    }
    counts
}

fn cross(u: Offset, v: Offset) -> i16 {
    u.0 * v.1 - u.1 * v.0
}
