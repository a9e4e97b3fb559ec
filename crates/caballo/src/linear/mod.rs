//! The method for boards whose sides are both 5 or more: O(V + K) for V squares and K knights.
//!
//! `sum` is found for all squares at once, and so is an estimate of `extra`. The estimate is exact
//! except beside a knight, where it may be 2 too high. A search settles those few squares.

mod cone;
mod extra;
mod sum;

use crate::Meeting;
use crate::board::{Grid, Square};
use crate::moves;
use crate::problem::Problem;

/// On a narrower board the edges get in a knight's way, and the cones misjudge his distances.
pub const MIN_SIDE: i16 = 5;

pub fn solve(problem: &Problem) -> Meeting {
    let crowd = problem.crowd();
    let walks = moves::walks(problem.board, problem.king);
    let exceptions = cone::exceptions(&crowd);
    let mut sums = sum::by_cones(&crowd);
    sums.merge(&exceptions, |sum, knights| sum + 2 * knights);

    // No square can be reached in fewer moves than its floor.
    let mut floors = sums.clone();
    floors.merge(&extra::estimate(&crowd, &walks), |sum, extra| {
        sum + i32::from(extra)
    });
    floors.merge(&exceptions, |total, knights| total - 2 * knights.min(1));
    loop {
        let square = floors.least();
        let moves = sums[square] + i32::from(exact_extra(square, &crowd, &walks));
        if moves == floors[square] {
            return Meeting { square, moves };
        }
        floors[square] = moves;
    }
}

/// A journey is as long backward as forward, so searches from `target` serve every knight.
fn exact_extra(target: Square, crowd: &Grid<i32>, walks: &Grid<i16>) -> i16 {
    let alone = moves::alone(crowd.board, target);
    let mut extras = moves::laden(&alone, walks);
    extras.merge(&alone, |laden, alone| laden - alone);
    extras.merge(
        crowd,
        |extra, knights| if knights > 0 { extra } else { walks[target] },
    );
    extras[extras.least()].min(walks[target])
}
