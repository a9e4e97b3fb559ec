//! The solver against a twin that tries each pawn's three moves on the whole board.

#[path = "../../io-util/tests/shared/seeded.rs"]
mod seeded;

use assert_cmd::cargo::cargo_bin_cmd;
use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;

/// The stuck pawns of one colour, each as `row R, column C`.
fn stuck(board: &[Vec<u8>], colour: u8, forward: isize, enemy: u8) -> Vec<String> {
    let cell = |row: isize, column: isize| {
        let row = board.get(usize::try_from(row).ok()?)?;
        row.get(usize::try_from(column).ok()?).copied()
    };
    let mut found = Vec::new();
    for row in 0..board.len() as isize {
        for column in 0..board.len() as isize {
            let can_move = cell(row + forward, column) == Some(0)
                || cell(row + forward, column - 1) == Some(enemy)
                || cell(row + forward, column + 1) == Some(enemy);
            if cell(row, column) == Some(colour) && !can_move {
                found.push(format!("row {}, column {}", row + 1, column + 1));
            }
        }
    }
    found
}

fn write(board: &[Vec<u8>]) -> String {
    let cells = format!("{board:?}").replace("], ", "\n").replace(['[', ']', ','], "");
    format!("{}\n{cells}\n", board.len())
}

fn boards() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let sides = prop_oneof![20 => 1..=12usize, 1 => 13..=270usize];
    sides.prop_flat_map(|side| vec(vec(0..=2u8, side), side))
}

proptest! {
    #![proptest_config(seeded::seeded(400))]

    #[test]
    fn counts_match_the_twin(board in boards()) {
        let input = write(&board);
        let answer = peones::solve(&mut Reader::new("test", input.as_bytes()), |_| Ok(()))?;
        let (black, white) = (stuck(&board, 1, -1, 2).len(), stuck(&board, 2, 1, 1).len());
        prop_assert_eq!(answer.to_string(), format!("{black} {white}"));
    }

    #[test]
    fn explain_lists_the_twins_pawns(board in boards()) {
        let run = cargo_bin_cmd!().arg("--explain").write_stdin(write(&board)).output()?;
        let text = String::from_utf8(run.stdout)?;
        let places = text.lines().filter_map(|line| Some(line.strip_prefix("  ")?.split_once(':')?.0));
        let expected = [stuck(&board, 1, -1, 2), stuck(&board, 2, 1, 1)].concat();
        prop_assert_eq!(places.collect::<Vec<_>>(), expected);
    }
}
