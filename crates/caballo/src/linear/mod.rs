//! Finds the least of `totals` in O(V + K) time, for V squares and K knights, if both sides are 5
//! or more. The README beside this file explains why it works.
//!
//! We find `sum` for all squares at once, and an upper bound for `extra`. The bound is exact except
//! near a knight, where it may be 2 too high. There a search of 9x9 squares gives the exact value.

mod cone;
mod extra;
mod narrow;
mod rows;
mod slide;
mod sum;
mod sweep;
#[cfg(test)]
mod tests;

use self::rows::Rows;
use crate::Meeting;
use crate::board::{Board, Square};
use crate::moves::FAR;
use crate::problem::Problem;

/// A knight at an exceptional offset has a best pickup square this close to the meeting.
const WINDOW_RADIUS: i16 = 4;

/// On a narrower board, the formula of `cone.rs` gives wrong distances.
const LEAST_SIDE_FOR_CONES: i16 = 5;
/// On a narrow board of at most this length, the plain method is fast enough.
const SHORT_SIDE: i16 = 10;

pub fn pays_on(board: Board) -> bool {
    has_room_for_cones(board) || board.width.max(board.height) > SHORT_SIDE
}

fn has_room_for_cones(board: Board) -> bool {
    board.width.min(board.height) >= LEAST_SIDE_FOR_CONES
}

/// A best meeting, unless the pieces cannot gather.
pub fn solve(problem: &Problem) -> Option<Meeting> {
    if has_room_for_cones(problem.board) {
        return Some(solve_by_cones(problem));
    }
    narrow::solve(&crowd_of(problem), &sweep::walks(problem.board, problem.king))
}

fn solve_by_cones(problem: &Problem) -> Meeting {
    let (board, crowd) = (problem.board, crowd_of(problem));
    let sums = sum::knight_moves(&problem.knights, &crowd);
    let walks = sweep::walks(board, problem.king);
    if let Some(meeting) = clear_winner(sums.least(), &sums, &crowd, &walks) {
        return meeting;
    }

    let estimates = extra::estimate(&crowd, &walks);
    let mut upper_bounds = sums;
    upper_bounds.merge(&estimates, |sum, extra| sum + i32::from(extra));
    let lowest = upper_bounds[upper_bounds.least()];
    let settle = |square: Square| {
        let (estimate, upper_bound) = (estimates[square], upper_bounds[square]);
        let may_be_too_high = estimate > 0 && cone::is_doubtful(square, &crowd);
        let extra =
            if may_be_too_high { search_near(square, problem.king, &crowd) } else { estimate };
        Meeting { square, moves: upper_bound - i32::from(estimate - extra.min(estimate)) }
    };
    let candidates = (1..=board.height).flat_map(|y| {
        let row = upper_bounds.row(y).iter().zip(1..);
        row.filter(move |&(upper_bound, _)| upper_bound - 2 <= lowest)
            .map(move |(_, x)| Square { x, y })
    });
    let best = candidates.map(settle).min_by_key(|meeting| meeting.moves);
    best.expect("the lowest square is a candidate")
}

/// How many knights stand on each square.
fn crowd_of(problem: &Problem) -> Rows<i32> {
    let mut crowd = Rows::new(problem.board, 0);
    for &knight in &problem.knights {
        crowd[knight] += 1;
    }
    crowd
}

/// The meeting on `square`, which has the least sum, if no other square can be better. Moving the
/// meeting by one knight's move lowers `extra` by at most 2, which gives a lower bound for each
/// other square. With many knights this usually succeeds, and no estimate is needed.
fn clear_winner(
    square: Square,
    sums: &Rows<i32>,
    crowd: &Rows<i32>,
    walks: &Rows<i16>,
) -> Option<Meeting> {
    // A route is as long backward as forward, so searches from `square` serve every knight.
    let alone = sweep::alone(crowd.board, square);
    let mut detours = sweep::detours(&alone, walks);
    detours.merge(crowd, |detour, knights| if knights > 0 { detour } else { FAR });
    let extra = detours[detours.least()].min(walks[square]);
    let moves = sums[square] + i32::from(extra);
    let is_no_better =
        |(sum, away): (&i32, &i16)| sum + i32::from((extra - 2 * away).max(0)) >= moves;
    let is_best =
        (1..=crowd.board.height).all(|y| sums.row(y).iter().zip(alone.row(y)).all(is_no_better));
    Some(Meeting { square, moves }).filter(|_| is_best)
}

/// The least detour to `target`, over the knights and the routes inside the window around it.
fn search_near(target: Square, king: Square, crowd: &Rows<i32>) -> i16 {
    let before = |at: i16| (at - 1 - WINDOW_RADIUS).max(0);
    let shift = (before(target.x), before(target.y));
    let window = Board {
        width: crowd.board.width.min(target.x + WINDOW_RADIUS) - shift.0,
        height: crowd.board.height.min(target.y + WINDOW_RADIUS) - shift.1,
    };
    let alone = sweep::alone(window, target.minus(shift));
    let detours = sweep::detours(&alone, &sweep::walks(window, king.minus(shift)));
    let knights = window.squares().filter(|square| crowd[square.plus(shift)] > 0);
    knights.map(|knight| detours[knight]).fold(FAR, i16::min)
}
