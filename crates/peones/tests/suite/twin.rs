//! The library against `short.rs`, which shares no code with it.

use assert_cmd::cargo::cargo_bin_cmd;
use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{seeded, short};

fn write(board: &[Vec<u8>]) -> String {
    let cells = format!("{board:?}").replace("], ", "\n").replace(['[', ']', ','], "");
    format!("{}\n{cells}\n", board.len())
}

fn boards() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let sides = prop_oneof![20 => 1..=12usize, 4 => 13..=50usize, 1 => 51..=270usize];
    sides.prop_flat_map(|side| vec(vec(0..=2u8, side), side))
}

/// The places that `--explain` lists under the heading for `colour`, counted from 0.
fn listed(text: &str, colour: &str) -> Vec<(usize, usize)> {
    let list = text.split(&format!("Stuck {colour} pawns: ")).nth(1).unwrap().lines().skip(1);
    let places = list
        .map_while(|line| line.strip_prefix("  row ")?.split_once(':')?.0.split_once(", column "));
    let index = |number: &str| number.parse::<usize>().unwrap() - 1;
    places.map(|(row, column)| (index(row), index(column))).collect()
}

proptest! {
    #![proptest_config(seeded::seeded(400))]

    /// `fast.rs` takes 16 cells at a time, so these boards use the plain code, the fast, or both.
    #[test]
    fn the_plain_and_the_fast_code_match_the_short_program(board in boards()) {
        let input = write(&board);
        let answer = peones::solve(&mut Reader::new("test", input.as_bytes()), |_| Ok(()))?;
        prop_assert_eq!(Some(format!("{answer}\n")), short::answer(input));
    }

    #[test]
    fn explain_lists_each_stuck_pawn_once(board in boards()) {
        let run = cargo_bin_cmd!().arg("--explain").write_stdin(write(&board)).output()?;
        let text = String::from_utf8(run.stdout)?;
        let (black, white) = (listed(&text, "black"), listed(&text, "white"));
        let counts = format!("{} {}\n", black.len(), white.len());
        prop_assert_eq!(Some(counts), short::answer(write(&board)));
        for (places, colour, enemy, forward) in [(black, 1, 2, -1), (white, 2, 1, 1)] {
            prop_assert!(places.is_sorted_by(|a, b| a < b));
            for (row, column) in places {
                prop_assert_eq!(board[row][column], colour);
                let next_row = board.get(row.wrapping_add_signed(forward));
                let ahead = |side| next_row?.get(column.wrapping_add_signed(side));
                prop_assert_ne!(ahead(0), Some(&0));
                prop_assert!(![ahead(-1), ahead(1)].contains(&Some(&enemy)));
            }
        }
    }
}

#[test]
fn the_short_program_is_short() {
    assert!(short::lines() <= 50);
}

#[test]
fn every_pawn_of_a_wide_row_is_counted() {
    let input = write(&vec![vec![2; 600]; 600]);
    let answer = peones::solve(&mut Reader::new("test", input.as_bytes()), |_| Ok(())).unwrap();
    assert_eq!((answer.black, answer.white), (0, 600 * 600));
}

#[test]
fn each_stretch_of_a_wide_row_looks_at_its_own_cells_ahead() {
    let row = |y: usize| (0..500).map(|x| (x * x / 7 + x * y / 5) as u8 % 3).collect();
    let input = write(&(0..500).map(row).collect::<Vec<_>>());
    let answer = peones::solve(&mut Reader::new("test", input.as_bytes()), |_| Ok(())).unwrap();
    assert_eq!(Some(format!("{answer}\n")), short::answer(input));
}
