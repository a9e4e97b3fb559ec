//! The linear method against the plain one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Format, moves};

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
            (1..=width, 1..=height, any::<u8>())
                .prop_map(move |choice| arrange(shape, board, choice))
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
    let (crowd, totals) = (crowd_of(problem), crate::totals(problem).unwrap());
    let sums = sum::knight_moves(&problem.knights, &crowd);
    let extras = extra::estimate(&crowd, &sweep::walks(problem.board, problem.king));
    let missed = cone::exceptional_moves(&crowd);
    for square in problem.board.squares() {
        assert_eq!(cone::is_doubtful(square, &crowd), missed[square] > 0);
        let excess = sums[square] + i32::from(extras[square]) - totals[square].unwrap();
        let allowed = if missed[square] > 0 { 0..=2 } else { 0..=0 };
        assert!(allowed.contains(&excess), "{excess} too high on {square:?}");
    }
}

/// Tries every meeting square, every knight at an exceptional offset from it, and every king.
fn assert_window_is_enough(board: Board) -> usize {
    let walks: Vec<_> = board.squares().map(|king| (king, moves::walks(board, king))).collect();
    let mut cases = 0;
    for knight in board.squares() {
        let (alone, mut crowd) = (moves::alone(board, knight), Rows::new(board, 0));
        crowd[knight] = 1;
        let targets: Vec<_> =
            board.squares().filter(|&square| cone::is_doubtful(square, &crowd)).collect();
        for (king, walks) in &walks {
            let with_king = moves::with_king(&alone, walks);
            for &target in &targets {
                assert_eq!(search_near(target, *king, &crowd), with_king[target] - alone[target]);
                cases += 1;
            }
        }
    }
    cases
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
        let meeting = solve_by_cones(&problem);
        prop_assert_eq!(Some(meeting.moves), problem.board.squares().filter_map(|square| totals[square]).min());
        prop_assert_eq!(Some(meeting.moves), totals[meeting.square]);
    }

    #[test]
    fn a_narrow_board_gets_the_plain_meeting(
        (width, height) in (1..=4i16, 1..=30i16),
        pieces in vec((0..4i16, 0..30i16), 1..=4),
    ) {
        let on_the_board = |&(x, y): &(i16, i16)| Square { x: 1 + x % width, y: 1 + y % height };
        let mut knights: Vec<_> = pieces.iter().map(on_the_board).collect();
        let board = Board { width, height };
        let problem = Problem { format: Format::Usaco, board, king: knights.remove(0), knights };
        let totals = crate::totals(&problem)?;
        let meetings = board.squares().filter_map(|square| totals[square].map(|moves| (moves, square)));
        let found = solve(&problem).map(|meeting| (meeting.moves, meeting.square));
        prop_assert_eq!(found, meetings.min_by_key(|&(moves, _)| moves));
    }

    #[test]
    fn the_estimate_is_exact_away_from_the_exceptions(problem in problems()) {
        assert_estimate_is_close(&problem);
    }
}

/// The largest costs arise with the king and all the knights in opposite corners.
#[test]
fn costs_fit_their_types_at_the_limits() {
    let (king, far) = (Square { x: 1, y: 1 }, Square { x: 2000, y: 2000 });
    let board = Board { width: far.x, height: far.y };
    let knights = vec![far; 1_073_741];
    assert_estimate_is_close(&Problem { format: Format::Statement, board, king, knights });
}

/// Set `ALL_WINDOWS`, and test with `--release`, for the long run that the README describes.
#[test]
fn a_doubtful_square_is_settled_inside_its_window() {
    let mut sizes = vec![(5, 5), (5, 6), (6, 6), (7, 12), (11, 11), (14, 5)];
    if std::env::var_os("ALL_WINDOWS").is_some() {
        sizes = (5..=14).flat_map(|width| (5..=14).map(move |height| (width, height))).collect();
        sizes.extend([(5, 40), (6, 40), (7, 40), (20, 20), (26, 30), (33, 33)]);
    }
    let mut cases = 0;
    for (width, height) in sizes {
        let tried = assert_window_is_enough(Board { width, height });
        assert_eq!(tried, exceptional_pairs(width, height) * (width * height) as usize);
        cases += tried;
    }
    println!("{cases} cases");
}

/// How many pairs of a knight and a meeting square are exceptions: those at the offsets (1, 0) and
/// (2, 2) in each direction, and two at each corner.
fn exceptional_pairs(width: i16, height: i16) -> usize {
    let beside = 2 * ((width - 1) * height + width * (height - 1));
    let diagonal = 4 * (width - 2) * (height - 2);
    (beside + diagonal + 8) as usize
}

/// The king walks five steps, since each move of the meeting would cost the knights 100.
#[test]
fn a_crowd_spares_the_estimate() {
    let (board, king, stack) =
        (Board { width: 9, height: 9 }, Square { x: 9, y: 9 }, Square { x: 4, y: 4 });
    let problem = Problem { format: Format::Statement, board, king, knights: vec![stack; 100] };
    let crowd = crowd_of(&problem);
    let sums = sum::knight_moves(&problem.knights, &crowd);
    let meeting = clear_winner(stack, &sums, &crowd, &sweep::walks(board, king));
    assert_eq!(meeting.map(|meeting| meeting.moves), Some(5));
}
