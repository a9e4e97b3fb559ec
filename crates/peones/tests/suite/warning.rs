//! Lines that do not fit the problem get one warning, and no others do.

use proptest::prelude::*;

use crate::{lines, seeded};

proptest! {
    #![proptest_config(seeded::seeded(300))]

    #[test]
    fn the_first_split_row_is_named(
        (side, spacing) in prop_oneof![4 => 1..5usize, 2 => 5..60usize, 1 => 250..420usize]
            .prop_flat_map(|side| (Just(side), lines::spacings(side))),
        gap in "[ \n]",
    ) {
        lines::assert_warning(&format!("{side}{gap}"), &vec![1; side * side], side, &spacing);
    }
}
