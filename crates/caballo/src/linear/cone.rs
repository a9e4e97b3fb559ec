//! A knight's distance without a search.
//!
//! Two neighbouring moves a and b span a cone. Write an offset as v = alpha a + beta b, and call
//! alpha + beta its progress. No move makes more progress than 1, so v takes at least alpha + beta
//! moves. Each move also changes the square's colour, so we round that up to the parity of v. This
//! lower bound is phi(v). With few exceptions, the distance is the greatest phi of the eight cones,
//! which is the phi of the cone that holds v.

use super::rows::Rows;
use crate::board::{Board, Offset, Square};
use crate::moves::KNIGHT_MOVES;

/// Progress is counted in sixths of a move, which makes it a whole number in every cone.
pub const SIXTHS: i16 = 6;
/// These offsets take 2 moves more than phi, anywhere on the board.
const EXCEPTIONS: [Offset; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (2, 2), (-2, 2), (-2, -2), (2, -2)];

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
    pub fn progress(self, v: Offset) -> i16 {
        SIXTHS * (cross(v, self.b) + cross(self.a, v)) / cross(self.a, self.b)
    }

    /// The cone itself or, if an axis runs through it, its two halves. They meet at a + b. Each
    /// lies in one quadrant, so a route of its steps never leaves the board and comes back.
    pub fn wedges(self) -> Vec<Cone> {
        let Cone { a, b } = self;
        match (a.0 + b.0, a.1 + b.1) {
            axis @ ((0, _) | (_, 0)) => vec![Cone { a, b: axis }, Cone { a: axis, b }],
            _ => vec![self],
        }
    }
}

/// From a corner, both two-move routes to the diagonal neighbour leave the board. So these pairs
/// are exceptions too.
fn corner_exceptions(Board { width, height }: Board) -> [(Square, Square); 4] {
    let corners = [(1, 1, 1, 1), (width, 1, -1, 1), (1, height, 1, -1), (width, height, -1, -1)];
    corners.map(|(x, y, dx, dy)| (Square { x, y }, Square { x: x + dx, y: y + dy }))
}

/// For each square, the moves that the exceptions add to the knights' phi.
pub fn exceptional_moves(crowd: &Rows<i32>) -> Rows<i32> {
    let mut missed = Rows::new(crowd.board, 0);
    for y in 1..=crowd.board.height {
        for offset in EXCEPTIONS {
            let knights = crowd.onward(Square { x: 1, y }.plus(offset));
            for (moves, knights) in missed.row_mut(y).iter_mut().zip(knights) {
                *moves += 2 * knights;
            }
        }
    }
    for (corner, neighbour) in corner_exceptions(crowd.board) {
        missed[corner] += 2 * crowd[neighbour];
        missed[neighbour] += 2 * crowd[corner];
    }
    missed
}

/// Whether some knight's distance to `square` is an exception.
pub fn is_doubtful(square: Square, crowd: &Rows<i32>) -> bool {
    let joins = |one, other| one == square && crowd[other] > 0;
    EXCEPTIONS.iter().any(|&offset| crowd[square.plus(offset)] > 0)
        || corner_exceptions(crowd.board).iter().any(|&(a, b)| joins(a, b) || joins(b, a))
}

/// How far `v` lies to the left of the line along `u`.
pub fn cross(u: Offset, v: Offset) -> i16 {
    u.0 * v.1 - u.1 * v.0
}
