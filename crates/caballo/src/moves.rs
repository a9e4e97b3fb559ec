//! Knight distances, found by sweeping whole rows instead of by a queue.

use crate::board::{Board, Grid, Square};

/// The cost of a square that is out of reach. Adding any real cost to it still fits an `i16`.
pub const FAR: i16 = 20_000;

/// The king's steps to each square.
pub fn walks(board: Board, king: Square) -> Grid<i16> {
    Grid::from_fn(board, 0, |square| king.walk(square))
}

/// A knight's moves between `start` and each square.
pub fn alone(board: Board, start: Square) -> Grid<i16> {
    let mut costs = Grid::new(board, FAR);
    costs[start] = 0;
    spread(&mut costs, |_| 1);
    costs
}

/// The same journeys as `alone` when the knight picks the king up, with the king's steps.
pub fn laden(alone: &Grid<i16>, walks: &Grid<i16>) -> Grid<i16> {
    let mut costs = alone.clone();
    costs.merge(walks, |moves, steps| moves + steps);
    spread(&mut costs, |_| 1);
    costs
}

/// Lowers each square to the least cost of starting anywhere and making knight's moves from
/// there, at `price(move)` each.
///
/// A sweep toward the last row follows any run of moves that go that way, and the sweep back
/// follows the rest. Moves can be made in any order where no edge is in the way, so a few sweeps
/// are enough: O(V) for V squares.
pub fn spread(costs: &mut Grid<i16>, price: impl Fn((i16, i16)) -> i16) {
    sweep(costs, 1, &price);
    let mut direction = -1;
    while sweep(costs, direction, &price) {
        direction = -direction;
    }
}

/// Lowers each row from the two rows behind it, and says if anything changed.
fn sweep(costs: &mut Grid<i16>, direction: i16, price: impl Fn((i16, i16)) -> i16) -> bool {
    let Board { width, height } = costs.board;
    let moves = [(-2, 1), (2, 1), (-1, 2), (1, 2)].map(|(dx, dy)| (dx, dy * direction));
    let prices = moves.map(price);
    let mut changes = 0;
    for step in 1..=height {
        let y = if direction > 0 {
            step
        } else {
            height + 1 - step
        };
        let first = Square { x: 1, y };
        let (start, width) = (costs.place(first), width as usize);
        let sources = moves.map(|(dx, dy)| costs.place(first.plus((-dx, -dy))));
        let (before, rest) = costs.cells.split_at_mut(start);
        let (row, after) = rest.split_at_mut(width);
        let [a, b, c, d] = sources.map(|source| match source.checked_sub(start + width) {
            Some(offset) => &after[offset..][..width],
            None => &before[source..][..width],
        });
        for x in 0..width {
            let near = (a[x] + prices[0]).min(b[x] + prices[1]);
            let far = (c[x] + prices[2]).min(d[x] + prices[3]);
            let least = row[x].min(near).min(far);
            changes |= row[x] ^ least;
            row[x] = least;
        }
    }
    changes != 0
}
