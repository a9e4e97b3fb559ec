//! The solver against a twin that plays the game: a breadth-first search over whole positions,
//! one move at a time. It knows no formula, and lets the king dismount and change knights.

#[path = "../../io-util/tests/shared/seeded.rs"]
mod seeded;

use std::collections::{HashSet, VecDeque};

use caballo::Problem;
use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;

/// The king's square, then the knights'.
type Position = Vec<(i8, i8)>;

fn fewest_moves(width: i8, height: i8, start: Position) -> Option<i32> {
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((position, moves)) = queue.pop_front() {
        if position.iter().all(|&square| square == position[0]) {
            return Some(moves);
        }
        for mut next in after_one_move(&position) {
            next[1..].sort_unstable();
            let fits = |(x, y): &(i8, i8)| (1..=width).contains(x) && (1..=height).contains(y);
            if next.iter().all(fits) && seen.insert(next.clone()) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

fn after_one_move(position: &Position) -> Vec<Position> {
    let mut results = Vec::new();
    for (piece, &(x, y)) in position.iter().enumerate() {
        for (dx, dy) in (-2..=2i8).flat_map(|dx| (-2..=2i8).map(move |dy| (dx, dy))) {
            let is_legal = match piece {
                0 => dx.abs().max(dy.abs()) == 1,
                _ => (dx * dy).abs() == 2,
            };
            if is_legal {
                let mut next = position.clone();
                next[piece] = (x + dx, y + dy);
                results.push(next.clone());
                if position[0] == (x, y) {
                    next[0] = next[piece];
                    results.push(next);
                }
            }
        }
    }
    results
}

/// The more knights, the smaller the board, so that the search stays quick.
fn games() -> impl Strategy<Value = (i8, i8, Position)> {
    let sizes = prop_oneof![
        (1..=12i8, 1..=12i8, 0..=1usize),
        (1..=7i8, 1..=7i8, Just(2)),
        (2..=5i8, 2..=5i8, Just(3)),
        (5..=6i8, Just(5), Just(3)),
    ];
    sizes.prop_flat_map(|(width, height, knights)| {
        (Just(width), Just(height), vec((1..=width, 1..=height), knights + 1))
    })
}

proptest! {
    #![proptest_config(seeded::seeded(300))]

    #[test]
    fn answers_match_the_game((width, height, position) in games()) {
        let squares = position.iter().map(|&(x, y)| format!("{} {y}\n", (b'@' + x as u8) as char));
        let input = format!("{height} {width}\n{}", squares.collect::<String>());
        let problem = Problem::read(&mut Reader::new("test", input.as_bytes()))?;
        let answer = caballo::solve(&problem).ok().map(|meeting| meeting.moves);
        prop_assert_eq!(answer, fewest_moves(width, height, position));
    }
}
