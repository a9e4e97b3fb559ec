//! For a board with a side under 5, where the formula of `cone.rs` gives wrong distances. This is
//! the plain method, with sweeps in place of the queue.

use super::rows::Rows;
use super::sweep;
use crate::Meeting;
use crate::moves::FAR;

/// A best meeting, unless the knights have no square in common.
pub fn solve(crowd: &Rows<i32>, walks: &Rows<i16>) -> Option<Meeting> {
    let board = crowd.board;
    let (mut sums, mut extras) = (Rows::new(board, Some(0)), walks.clone());
    for start in board.squares().filter(|&square| crowd[square] > 0) {
        let (knights, alone) = (crowd[start], sweep::alone(board, start));
        sums.merge(&alone, |sum, moves| {
            sum.filter(|_| moves < FAR).map(|sum| sum + knights * i32::from(moves))
        });
        extras.merge(&sweep::detours(&alone, walks), i16::min);
    }
    let meet_on =
        |square| sums[square].map(|sum| Meeting { square, moves: sum + i32::from(extras[square]) });
    board.squares().filter_map(meet_on).min_by_key(|meeting| meeting.moves)
}
