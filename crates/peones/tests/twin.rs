//! The solver against a twin that tries each pawn's three moves on the whole board.

#[path = "../../io-util/tests/shared/seeded.rs"]
mod seeded;

use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;

fn count_stuck(board: &[Vec<u8>], colour: u8, forward: isize, enemy: u8) -> usize {
    let cell = |row: isize, column: isize| {
        let row = board.get(usize::try_from(row).ok()?)?;
        row.get(usize::try_from(column).ok()?).copied()
    };
    let mut count = 0;
    for row in 0..board.len() as isize {
        for column in 0..board.len() as isize {
            let can_move = cell(row + forward, column) == Some(0)
                || cell(row + forward, column - 1) == Some(enemy)
                || cell(row + forward, column + 1) == Some(enemy);
            count += usize::from(cell(row, column) == Some(colour) && !can_move);
        }
    }
    count
}

fn boards() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let sides = prop_oneof![20 => 1..=12usize, 1 => 13..=270usize];
    sides.prop_flat_map(|side| vec(vec(0..=2u8, side), side))
}

proptest! {
    #![proptest_config(seeded::seeded(400))]

    #[test]
    fn counts_match_the_twin(board in boards()) {
        let cells = format!("{board:?}").replace("], ", "\n").replace(['[', ']', ','], "");
        let input = format!("{}\n{cells}\n", board.len());
        let stuck = peones::solve(&mut Reader::new("test", input.as_bytes()), |_| Ok(()))?;
        let (black, white) = (count_stuck(&board, 1, -1, 2), count_stuck(&board, 2, 1, 1));
        prop_assert_eq!(stuck.to_string(), format!("{black} {white}"));
    }
}
