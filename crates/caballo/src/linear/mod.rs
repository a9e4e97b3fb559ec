//! The method for boards whose sides are both 5 or more: O(V + K) for V squares and K knights.
//!
//! `sum` is found for all squares at once, and so is an estimate of `extra`. The estimate is exact
//! except beside a knight, where it may be 2 too high. A search settles those few squares.

mod cone;
mod extra;
mod sum;
#[cfg(test)]
mod tests;

use crate::Meeting;
use crate::board::{Board, Grid, Square};
use crate::moves::{self, FAR};
use crate::problem::Problem;

/// On a narrower board the edges get in a knight's way, and the cones misjudge his distances.
pub fn can_solve(board: Board) -> bool {
    board.width.min(board.height) >= 5
}

/// A crowd of knights usually leaves so few squares in the running that searching from each is
/// cheaper than the estimate. This many are tried first.
const VISITS_BEFORE_ESTIMATE: u32 = 3;

pub fn solve(problem: &Problem) -> Meeting {
    let crowd = problem.crowd();
    let walks = moves::walks(problem.board, problem.king);
    let exceptions = cone::exceptions(&crowd);
    let sums = sum::knight_moves(&crowd, &exceptions);

    // No meeting takes fewer moves than its square's floor, so the lowest floor is visited next.
    let mut floors = sums.clone();
    let mut square = floors.least();
    let mut best = Meeting { square, moves: i32::MAX };
    let mut visits = 0;
    while floors[square] < best.moves {
        let moves = sums[square] + i32::from(exact_extra(square, &crowd, &walks));
        if moves < best.moves {
            best = Meeting { square, moves };
        }
        floors[square] = best.moves; // This takes it out of the running.
        visits += 1;
        if visits == VISITS_BEFORE_ESTIMATE {
            let mut extras = extra::estimate(&crowd, &walks);
            extras.merge(&exceptions, |extra, knights| (extra - 2 * i16::from(knights > 0)).max(0));
            floors.merge(&extras, |floor, extra| floor + i32::from(extra));
        }
        square = floors.least();
    }
    best
}

/// A journey is as long backward as forward, so searches from `target` serve every knight.
fn exact_extra(target: Square, crowd: &Grid<i32>, walks: &Grid<i16>) -> i16 {
    let alone = moves::alone(crowd.board, target);
    let mut extras = moves::laden(&alone, walks);
    extras.merge(&alone, |laden, alone| laden - alone);
    extras.merge(crowd, |extra, knights| if knights > 0 { extra } else { FAR });
    extras[extras.least()].min(walks[target])
}
