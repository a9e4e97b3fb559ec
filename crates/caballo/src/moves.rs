//! The king's steps and a knight's moves, to every square.

use std::collections::VecDeque;

use crate::board::{Board, Grid, Offset, Square};

/// Anticlockwise, so that the first four raise y and the last four lower it.
pub const KNIGHT_MOVES: [Offset; 8] =
    [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

/// The cost of a square that is out of reach. Adding any real cost to it still fits an `i16`.
pub(crate) const FAR: i16 = 20_000;

/// The king's steps to each square. One that is off the board gets 20,000, for "out of reach".
pub fn walks(board: Board, king: Square) -> Grid<i16> {
    let mut walks = Grid::new(board, FAR);
    for square in board.squares() {
        walks[square] = king.walk(square);
    }
    walks
}

/// A knight's moves between `start`, which must be on the board, and each square. One that he
/// cannot reach gets 20,000, for "out of reach".
pub fn alone(board: Board, start: Square) -> Grid<i16> {
    let mut costs = Grid::new(board, FAR);
    costs[start] = 0;
    spread(&mut costs);
    costs
}

/// Like `alone`, if the knight picks the king up on his way. The king's steps count too.
pub fn with_king(alone: &Grid<i16>, walks: &Grid<i16>) -> Grid<i16> {
    let mut costs = alone.clone();
    costs.merge(walks, |moves, steps| moves + steps);
    spread(&mut costs);
    costs
}

/// What picking the king up adds to each of the distances in `alone`.
pub(crate) fn detours(alone: &Grid<i16>, walks: &Grid<i16>) -> Grid<i16> {
    let mut detours = with_king(alone, walks);
    detours.merge(alone, |with_king, alone| with_king - alone);
    detours
}

/// A breadth-first search from all squares at once, each of which starts with its own cost. It
/// lowers a square's cost whenever a knight's move from another square is cheaper.
///
/// It takes the cheapest square first, as Dijkstra's algorithm does.
fn spread(costs: &mut Grid<i16>) {
    let board = costs.board;
    let with_costs = board.squares().map(|square| (costs[square], square));
    let mut starts: Queue = with_costs.filter(|&(cost, _)| cost < FAR).collect();
    starts.make_contiguous().sort_by_key(|&(cost, _)| cost);
    // The squares whose cost a move has lowered. This queue is sorted by cost too.
    let mut lowered = Queue::new();
    while let Some((cost, from)) = take_cheapest(&mut starts, &mut lowered) {
        for &step in &KNIGHT_MOVES {
            let to = from.plus(step);
            if board.holds(to) && cost + 1 < costs[to] {
                costs[to] = cost + 1;
                lowered.push_back((cost + 1, to));
            }
        }
    }
}

/// Squares with their costs, the cheapest first.
type Queue = VecDeque<(i16, Square)>;

fn take_cheapest(one: &mut Queue, other: &mut Queue) -> Option<(i16, Square)> {
    let first_cost = |queue: &Queue| queue.front().map_or(i16::MAX, |&(cost, _)| cost);
    if first_cost(one) < first_cost(other) { one.pop_front() } else { other.pop_front() }
}
