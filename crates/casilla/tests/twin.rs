//! The solver against a twin that looks each square up in the camera's picture.

#[path = "../../io-util/tests/shared/seeded.rs"]
mod seeded;

use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// The top line is row 8.
const PICTURE: [&str; 8] = [
    "a1 a2 a3 a4 a5 a6 a7 a8",
    "b1 b2 b3 b4 b5 b6 b7 b8",
    "c1 c2 c3 c4 c5 c6 c7 c8",
    "d1 d2 d3 d4 d5 d6 d7 d8",
    "e1 e2 e3 e4 e5 e6 e7 e8",
    "f1 f2 f3 f4 f5 f6 f7 f8",
    "g1 g2 g3 g4 g5 g6 g7 g8",
    "h1 h2 h3 h4 h5 h6 h7 h8",
];

proptest! {
    #![proptest_config(seeded::seeded(100))]

    #[test]
    fn names_match_the_picture(
        reports in vec((1..=8usize, 1..=8usize, 0..200), 0..3000),
        line_end in select(&["\n", "\r\n", " ", " \n"][..]),
    ) {
        let (mut input, mut expected) = (String::new(), String::new());
        for (row, column, luck) in reports {
            let gap = [" 0", ",", " +"].get(luck as usize).unwrap_or(&" ");
            input += &format!("{row}{gap}{column}{line_end}");
            expected += PICTURE[8 - row].split(' ').nth(column - 1).unwrap();
            expected += "\n";
        }
        input += "0 0\n";
        let mut output = Vec::new();
        casilla::solve(&mut Reader::new("test", input.as_bytes()), &mut output)?;
        prop_assert_eq!(String::from_utf8(output)?, expected);
    }
}
