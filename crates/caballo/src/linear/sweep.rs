//! The searches of `moves.rs`, done by sweeping whole rows instead of by a queue.

use std::mem;

use super::rows::{self, Rows};
use crate::board::{Board, Offset, Square};
use crate::moves::{FAR, KNIGHT_MOVES};

/// The king's steps to each square.
pub fn walks(board: Board, king: Square) -> Rows<i16> {
    let mut walks = Rows::new(board, 0);
    for y in 1..=board.height {
        for (steps, x) in walks.row_mut(y).iter_mut().zip(1..) {
            *steps = king.walk(Square { x, y });
        }
    }
    walks
}

/// A knight's moves between `start`, which must be on the board, and each square.
pub fn alone(board: Board, start: Square) -> Rows<i16> {
    let mut costs = Rows::new(board, FAR);
    costs[start] = 0;
    spread(&mut costs, |_| 1);
    costs
}

/// Like `alone`, if the knight picks the king up on his way. The king's steps count too.
fn with_king(alone: &Rows<i16>, walks: &Rows<i16>) -> Rows<i16> {
    let mut costs = alone.clone();
    costs.merge(walks, |moves, steps| moves + steps);
    spread(&mut costs, |_| 1);
    costs
}

/// What picking the king up adds to each of the distances in `alone`.
pub fn detours(alone: &Rows<i16>, walks: &Rows<i16>) -> Rows<i16> {
    let mut detours = with_king(alone, walks);
    detours.merge(alone, |with_king, alone| with_king - alone);
    detours
}

/// Like `spread` in `moves.rs`, but each move costs `price(move)`.
///
/// A sweep toward the last row follows any run of moves that go that way, and the sweep back
/// follows the rest. Moves can be made in any order where no edge is in the way, so a few sweeps
/// are enough: O(V) for V squares.
pub fn spread(costs: &mut Rows<i16>, price: impl Fn(Offset) -> i16) {
    let [a, b, c, d, e, f, g, h] = KNIGHT_MOVES;
    let [mut forward, mut back] = [[a, b, c, d], [e, f, g, h]];
    sweep(costs, forward, forward.map(&price));
    while sweep(costs, back, back.map(&price)) {
        mem::swap(&mut forward, &mut back);
    }
}

/// Lowers each row's costs by moves from the two rows before it. Says if any cost changed.
fn sweep(costs: &mut Rows<i16>, moves: [Offset; 4], prices: [i16; 4]) -> bool {
    let mut changes = 0;
    for y in rows::in_order(costs.board, moves[0].1) {
        let (row, [a, b, c, d]) = costs.row_and_behind(y, moves);
        for x in 0..row.len() {
            let least = (a[x] + prices[0])
                .min(b[x] + prices[1])
                .min(c[x] + prices[2])
                .min(d[x] + prices[3])
                .min(row[x]);
            changes |= row[x] ^ least;
            row[x] = least;
        }
    }
    changes != 0
}
