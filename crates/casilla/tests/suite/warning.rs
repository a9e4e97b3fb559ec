//! Lines that do not fit the problem get one warning, and no others do.

use proptest::prelude::*;

use crate::{lines, seeded};

proptest! {
    #![proptest_config(seeded::seeded(300))]

    #[test]
    fn the_first_split_pair_is_named(
        pairs in prop_oneof![0..5usize, 0..6000usize],
        spacing in lines::spacings(2),
    ) {
        lines::assert_warning("", &[[5, 1].repeat(pairs), vec![0, 0]].concat(), 2, &spacing);
    }
}

/// With one number to a line, every pair is split. The test puts the mistake at each place of a
/// bulk read's block.
#[test]
fn a_line_with_two_numbers_is_found_wherever_a_block_ends() {
    let numbers = [vec![1; 1200], vec![0, 0]].concat();
    for place in 600..730 {
        let spacing = lines::Spacing { pattern: vec!["\n"], slips: vec![(place, " ")] };
        lines::assert_warning("", &numbers, 2, &spacing);
    }
}
