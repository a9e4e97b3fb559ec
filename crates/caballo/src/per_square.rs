//! The direct method, exact on every board: two searches from each square that holds a knight.
//! O(V) for each such square, on a board of V squares.

use crate::Meeting;
use crate::board::Grid;
use crate::moves::{self, FAR};
use crate::problem::Problem;

const UNREACHABLE: i32 = i32::MAX;

pub fn solve(problem: &Problem) -> Option<Meeting> {
    let totals = totals(problem);
    let square = totals.least();
    let moves = totals[square];
    Some(Meeting { square, moves }).filter(|_| moves != UNREACHABLE)
}

/// The fewest moves to meet on each square.
pub fn totals(problem: &Problem) -> Grid<i32> {
    let board = problem.board;
    let crowd = problem.crowd();
    let walks = moves::walks(board, problem.king);
    let mut sums = Grid::new(board, 0i32);
    let mut extras = walks.clone();
    for start in board.squares().filter(|&square| crowd[square] > 0) {
        let knights = crowd[start];
        let alone = moves::alone(board, start);
        sums.merge(&alone, |sum, moves| match moves {
            FAR => UNREACHABLE,
            _ => sum.saturating_add(knights * i32::from(moves)),
        });
        let mut laden = moves::laden(&alone, &walks);
        laden.merge(&alone, |laden, alone| laden - alone);
        extras.merge(&laden, i16::min);
    }
    sums.merge(&extras, |sum, extra| sum.saturating_add(extra.into()));
    sums
}
