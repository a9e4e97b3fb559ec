//! The library against `short.rs`, and against a twin that plays the game: a breadth-first search
//! over whole positions. That knows no formula, and lets the king dismount and change knights.

use std::collections::{HashSet, VecDeque};
use std::fs;

use assert_cmd::Command;
use caballo::{Board, Problem, Square};
use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{seeded, short};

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

/// A position in each of the formats, at the judges' sizes.
fn inputs() -> impl Strategy<Value = String> {
    let boards =
        prop_oneof![Just((8, 8)), (5..=20i8).prop_map(|side| (side, side)), (1..=26i8, 1..=40i8)];
    (boards, prop_oneof![1..=5usize, 1..=40usize]).prop_flat_map(|((width, height), count)| {
        vec((1..=width, 1..=height), count).prop_map(move |pieces| match (width, height) {
            (8, 8) => lettered(&pieces).replace([' ', '\n'], ""),
            _ if width != height => format!("{height} {width}\n{}", lettered(&pieces)),
            _ => pieces
                .iter()
                .fold(format!("{width} {}", count - 1), |text, (x, y)| format!("{text}\n{x} {y}")),
        })
    })
}

fn lettered(pieces: &Position) -> String {
    pieces.iter().map(|&(x, y)| format!("{} {y}\n", (b'@' + x as u8) as char)).collect()
}

fn read(input: &str) -> Problem {
    Problem::read(&mut Reader::new("test", input.as_bytes())).unwrap()
}

fn solve(input: &str) -> Option<i32> {
    caballo::solve(&read(input)).ok().map(|meeting| meeting.moves)
}

proptest! {
    #![proptest_config(seeded::seeded(300))]

    #[test]
    fn answers_match_the_game((width, height, position) in games()) {
        let input = format!("{height} {width}\n{}", lettered(&position));
        prop_assert_eq!(solve(&input), fewest_moves(width, height, position));
    }

    #[test]
    fn answers_match_the_short_program(input in inputs()) {
        prop_assert_eq!(solve(&input).map(|moves| format!("{moves}\n")), short::answer(input));
    }
}

#[test]
fn the_short_program_is_short() {
    assert!(short::lines() <= 110);
}

#[test]
fn the_short_program_answers_caballo_in_in_caballo_out() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("caballo.in"), "D4A3A8H1H8").unwrap();
    let assert = Command::new(&*short::BINARY).current_dir(&folder).assert().success();
    assert.stdout("").stderr(predicates::str::contains("read caballo.in and wrote caballo.out"));
    assert_eq!(fs::read_to_string(folder.path().join("caballo.out")).unwrap(), "10\n");
}

#[test]
fn a_piece_off_the_board_is_an_error() {
    for side in [3, 8] {
        for (x, y) in [(side + 1, 1), (1, side + 1), (0, 1), (1, 0), (50, 50), (i16::MIN, i16::MAX)]
        {
            let mut problem = read(&format!("{side} 1  1 1  1 1"));
            let place = format!("is on ({x},{y}), off the {side}x{side} board");
            problem.knights.push(Square { x, y });
            assert_eq!(
                caballo::solve(&problem).unwrap_err().to_string(),
                format!("knight 2 {place}")
            );
            problem.king = Square { x, y };
            assert_eq!(
                caballo::solve(&problem).unwrap_err().to_string(),
                format!("the king {place}")
            );
        }
    }
}

#[test]
fn a_problem_is_solved_as_far_as_its_costs_fit() {
    let mut problem = read("1 1  1 1  1 1");
    for (width, height, knights, fits) in [
        (2000, 5, 1_073_741, true),
        (2000, 5, 1_073_742, false),
        (2001, 5, 1, false),
        (1, i16::MAX, 1, false),
        (0, -1, 1, false),
    ] {
        problem.board = Board { width, height };
        problem.knights = vec![problem.king; knights];
        assert_eq!(caballo::solve(&problem).ok().map(|meeting| meeting.moves), fits.then_some(0));
    }
}

#[test]
fn a_square_off_the_board_has_no_total_and_no_distance() {
    for position in ["5 0  1 1", "5 2  1 1  2 2  5 5"] {
        let mut input = io_util::Reader::new("test", position.as_bytes());
        let problem = caballo::Problem::read(&mut input).unwrap();
        let totals = caballo::totals(&problem).unwrap();
        let walks = caballo::moves::walks(problem.board, problem.king);
        let alone = caballo::moves::alone(problem.board, problem.king);
        let with_king = caballo::moves::with_king(&alone, &walks);
        for (x, y) in [(0, 1), (1, 0), (6, 5), (5, 6), (-1, -1)] {
            let square = caballo::Square { x, y };
            assert_eq!(totals[square], None);
            assert_eq!([walks[square], alone[square], with_king[square]], [20_000; 3]);
        }
    }
}
