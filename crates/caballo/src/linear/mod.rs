//! The tuning: O(V + K) for V squares and K knights, if both sides are 5 or more. It gives the
//! answers of `totals`. The README beside this file has the reasoning.
//!
//! `sum` is found for all squares at once, and so is an estimate of `extra`. The estimate is exact
//! except beside a knight, where it may be 2 too high. A search of 9x9 squares settles that.

mod cone;
mod extra;
mod slide;
mod sum;
#[cfg(test)]
mod tests;

use crate::Meeting;
use crate::board::{Board, Grid, Square};
use crate::moves::{self, FAR};
use crate::problem::Problem;

/// A knight at an exceptional offset has a best pickup square this close to the meeting.
const WINDOW_RADIUS: i16 = 4;

/// On a narrower board the edges get in a knight's way, and the cones misjudge his distances.
pub fn can_solve(board: Board) -> bool {
    board.width.min(board.height) >= 5
}

pub fn solve(problem: &Problem) -> Meeting {
    let (board, crowd) = (problem.board, problem.crowd());
    let sums = sum::knight_moves(&problem.knights, &crowd);
    let walks = moves::walks(board, problem.king);
    let favourites = sums.least(3);
    if let Some(meeting) = clear_winner(favourites[0], &sums, &crowd, &walks) {
        return meeting;
    }

    let estimates = extra::estimate(&crowd, &walks);
    let mut ceilings = sums;
    ceilings.merge(&estimates, |sum, extra| sum + i32::from(extra));
    let lowest = ceilings[ceilings.least(1)[0]];
    let settle = |square: Square| {
        let (estimate, ceiling) = (estimates[square], ceilings[square]);
        let doubt = if cone::is_doubtful(square, &crowd) { estimate.min(2) } else { 0 };
        let extra = if doubt > 0 { search_near(square, problem.king, &crowd) } else { estimate };
        let moves = ceiling - i32::from(estimate - extra.min(estimate));
        // Ties go to the knights' favourite squares, and then to the lowest floor.
        let rank = favourites.iter().take_while(|&&it| it != square).count();
        ((moves, rank, ceiling - i32::from(doubt)), Meeting { square, moves })
    };
    let contenders = (1..=board.height).flat_map(|y| {
        let row = ceilings.row(y).iter().zip(1..);
        row.filter(move |&(ceiling, _)| ceiling - 2 <= lowest).map(move |(_, x)| Square { x, y })
    });
    contenders.map(settle).min_by_key(|it| it.0).expect("the lowest square is a contender").1
}

/// A crowd of knights usually likes one square so much that the king cannot change the choice:
/// each knight's move away from it saves him 2 at most. That spares the estimate.
fn clear_winner(
    square: Square,
    sums: &Grid<i32>,
    crowd: &Grid<i32>,
    walks: &Grid<i16>,
) -> Option<Meeting> {
    // A journey is as long backward as forward, so searches from `square` serve every knight.
    let alone = moves::alone(crowd.board, square);
    let mut detours = moves::detours(&alone, walks);
    detours.merge(crowd, |detour, knights| if knights > 0 { detour } else { FAR });
    let extra = detours[detours.least(1)[0]].min(walks[square]);
    let moves = sums[square] + i32::from(extra);
    let is_no_better =
        |(sum, away): (&i32, &i16)| sum + i32::from((extra - 2 * away).max(0)) >= moves;
    let is_best =
        (1..=crowd.board.height).all(|y| sums.row(y).iter().zip(alone.row(y)).all(is_no_better));
    Some(Meeting { square, moves }).filter(|_| is_best)
}

/// The least detour to `target` of the knights who stay in the window around it.
fn search_near(target: Square, king: Square, crowd: &Grid<i32>) -> i16 {
    let before = |at: i16| (at - 1 - WINDOW_RADIUS).max(0);
    let shift = (before(target.x), before(target.y));
    let window = Board {
        width: crowd.board.width.min(target.x + WINDOW_RADIUS) - shift.0,
        height: crowd.board.height.min(target.y + WINDOW_RADIUS) - shift.1,
    };
    let alone = moves::alone(window, target.minus(shift));
    let detours = moves::detours(&alone, &moves::walks(window, king.minus(shift)));
    let knights = window.squares().filter(|square| crowd[square.plus(shift)] > 0);
    knights.map(|knight| detours[knight]).fold(FAR, i16::min)
}
