//! Lines that do not fit the problem get one warning, and no others do.

#[path = "../../io-util/tests/shared/lines.rs"]
mod lines;
#[path = "../../io-util/tests/shared/seeded.rs"]
mod seeded;

use proptest::prelude::*;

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
