//! The linear method against the plain one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Format;

#[derive(Clone, Copy, Debug)]
enum Shape {
    Spread,
    Clustered,
    TwoCamps,
    Line,
    Corners,
}

/// Moves a random square, and a random `choice`, into `shape`.
fn arrange(shape: Shape, board: Board, (x, y, choice): (i16, i16, u8)) -> Square {
    let near = |at: i16, side: i16, is_far: bool| if is_far { side - at % 3 } else { 1 + at % 3 };
    let corner = |right, top| (near(x, board.width, right), near(y, board.height, top));
    let (x, y) = match shape {
        Shape::Spread => (x, y),
        Shape::Clustered => (board.width - x % 5, board.height - y % 5),
        Shape::TwoCamps => corner(choice & 1 == 0, choice & 1 == 1),
        Shape::Line => (x, board.height),
        Shape::Corners => corner(choice & 1 == 0, choice & 2 == 0),
    };
    Square { x, y }
}

fn problems() -> impl Strategy<Value = Problem> {
    use Shape::*;
    let boards = prop_oneof![
        (5..=40i16).prop_map(|side| (side, side)),
        (5..=9i16, 5..=9i16),
        (5..=26i16, 5..=100i16),
        (27..=100i16, 5..=8i16),
    ];
    let shapes = select(&[Spread, Clustered, TwoCamps, Line, Corners][..]);
    let counts = prop_oneof![0..=4usize, 5..=60usize];
    (boards, shapes, counts).prop_flat_map(|((width, height), shape, count)| {
        let board = Board { width, height };
        let squares = move |shape| {
            (1..=width, 1..=height, any::<u8>()).prop_map(move |it| arrange(shape, board, it))
        };
        // No shape but `Corners` and `Spread` comes near (1, 1).
        let kings = prop_oneof![Just(Square { x: 1, y: 1 }).boxed(), squares(Spread).boxed()];
        (kings, vec(squares(shape), count)).prop_map(move |(king, knights)| Problem {
            format: Format::Statement,
            board,
            king,
            knights,
        })
    })
}

fn assert_estimate_is_close(problem: &Problem) {
    let (crowd, totals) = (problem.crowd(), crate::totals(problem).unwrap());
    let exceptions = cone::exceptions(&crowd);
    let sums = sum::knight_moves(&crowd, &exceptions);
    let extras = extra::estimate(&crowd, &moves::walks(problem.board, problem.king));
    for square in problem.board.squares() {
        let excess = sums[square] + i32::from(extras[square]) - totals[square].unwrap();
        let allowed = if exceptions[square] > 0 { 0..=2 } else { 0..=0 };
        assert!(allowed.contains(&excess), "{excess} too high on {square:?}");
    }
}

fn on_largest_board(pieces: &[(i16, i16)]) -> Problem {
    let mut knights: Vec<_> = pieces.iter().map(|&(x, y)| Square { x, y }).collect();
    Problem {
        format: Format::Statement,
        board: Board { width: 1000, height: 1000 },
        king: knights.remove(0),
        knights,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1998),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_meeting_is_a_best_one(problem in problems()) {
        let totals = crate::totals(&problem)?;
        let meeting = solve(&problem);
        prop_assert_eq!(Some(meeting.moves), problem.board.squares().filter_map(|it| totals[it]).min());
        prop_assert_eq!(Some(meeting.moves), totals[meeting.square]);
    }

    #[test]
    fn the_estimate_is_exact_away_from_the_exceptions(problem in problems()) {
        assert_estimate_is_close(&problem);
    }
}

/// The largest costs arise with the king and a million knights in opposite corners.
#[test]
fn costs_fit_their_types_at_the_limits() {
    let mut pieces = vec![(1000, 1000); 1_000_001];
    pieces[0] = (1, 1);
    assert_estimate_is_close(&on_largest_board(&pieces));
}
