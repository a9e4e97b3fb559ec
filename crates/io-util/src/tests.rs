//! Properties of the reader, and of the adapters in front of it.

#[path = "../tests/shared/seeded.rs"]
mod seeded;

use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::Reader;

/// A source that hands out its bytes in reads of the given sizes, over and over.
struct Cut {
    bytes: io::Cursor<Vec<u8>>,
    sizes: Vec<usize>,
}

impl Read for Cut {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.sizes.rotate_left(1);
        let size = self.sizes[0].min(buffer.len());
        self.bytes.read(&mut buffer[..size])
    }
}

fn cut(bytes: &[u8], sizes: &[usize]) -> Cut {
    Cut { bytes: io::Cursor::new(bytes.to_vec()), sizes: sizes.to_vec() }
}

/// Every token's value or refusal with its place, and last the place of the end.
fn transcript(reader: &mut Reader<impl Read>) -> Vec<String> {
    let mut lines = Vec::new();
    loop {
        let token = reader.token().unwrap();
        let meaning = token.int("it", 0..=99).map_err(|error| error.to_string());
        lines.push(token.error(format!("{meaning:?}")).to_string());
        if token.text.is_empty() {
            return lines;
        }
    }
}

fn texts() -> impl Strategy<Value = String> {
    let pieces = "1|7|42|0|+|-|x|.| | |\t|,|\n|\r|\r\n|\x1a|\u{feff}|\u{a0}|\u{2212}|\u{200b}|ñ|🐴|Title\n|000000000000000000000000000000000";
    vec(select(pieces.split('|').collect::<Vec<_>>()), 0..40).prop_map(|pieces| pieces.concat())
}

/// Texts in each encoding, some with a byte overwritten.
fn files() -> impl Strategy<Value = Vec<u8>> {
    (texts(), 0..4, 0..200usize, any::<u8>()).prop_map(|(text, encoding, place, damage)| {
        let marked = format!("\u{feff}{text}");
        let mut bytes = match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        if let Some(byte) = bytes.get_mut(place) {
            *byte = damage;
        }
        bytes
    })
}

/// Long runs of digits from 1 to 8 with a spacing that repeats, and a few other pieces in them.
fn runs_of_digits() -> impl Strategy<Value = Vec<u8>> {
    let gaps = [" ", " ", " ", "\n", "\r", "\r\n", "\t", ", ", " \n", "\";\"", "\n\n\r\n"];
    let others = ["0", "9", "1", "12", "05", "+", "-", "x", "/", ":", "\0", "\r", "\n", " ", "é"];
    let spacing = vec(select(gaps.to_vec()), 1..4);
    let changes = vec((0..4000usize, 0..3usize, select(others.to_vec())), 0..5);
    (vec(b'1'..=b'8', 0..1500), spacing, changes).prop_map(|(digits, spacing, changes)| {
        let spaced = digits.iter().zip(spacing.iter().cycle());
        let mut bytes: Vec<u8> =
            spaced.flat_map(|(&digit, gap)| [digit].into_iter().chain(gap.bytes())).collect();
        for (place, removed, piece) in changes {
            if place + removed <= bytes.len() {
                bytes.splice(place..place + removed, piece.bytes());
            }
        }
        bytes
    })
}

/// Every number from 1 to 8 and every refusal, with a bulk read of up to `batch` after each token.
/// If it `peeks` first, the bulk read starts on a number rather than on a separator.
fn read_digits(source: Cut, batch: usize, peeks: bool) -> Vec<Result<u8, String>> {
    let (mut reader, mut results) = (Reader::new("test", source), Vec::new());
    let mut values = vec![0; batch];
    loop {
        if peeks {
            reader.peek().unwrap();
        }
        let count = reader.ready_digits(1..=8, &mut values);
        results.extend(values[..count].iter().copied().map(Ok));
        let token = reader.token().unwrap();
        results.push(
            token.int("it", 1..=8).map(|value| value as u8).map_err(|error| error.to_string()),
        );
        if token.text.is_empty() {
            return results;
        }
    }
}

#[test]
fn the_bulk_read_takes_nearly_all_of_any_spacing() {
    for line in ["1 2\n", "1 2\r\n", "1\t2 ", "(1, 2) \n", "1 2\n3  4\r\n5,6\r"] {
        let text = line.repeat(1000);
        let mut reader = Reader::new("test", text.as_bytes());
        reader.peek().unwrap();
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        assert!(reader.ready_digits(1..=8, &mut [0; 6000]) > digits * 9 / 10, "{line:?}");
    }
}

/// Trying after every token would make such a file many times slower than no bulk read at all.
#[test]
fn the_bulk_read_stands_back_after_a_failure_and_then_returns() {
    let text = format!("+1{}", " 1".repeat(2000));
    let mut reader = Reader::new("test", text.as_bytes());
    reader.peek().unwrap();
    let tokens = (0..1000).find(|_| {
        let count = reader.ready_digits(1..=8, &mut [0; 100]);
        reader.int("it", 1..=1).unwrap();
        count > 0
    });
    assert!(matches!(tokens, Some(200..=300)), "{tokens:?}");
}

#[test]
fn the_bulk_read_takes_only_digits_whatever_the_range() {
    for (text, range, expected) in [("9 ", 0..=255, 100), (": ", 0..=255, 0), ("1 ", 250..=255, 0)]
    {
        let text = text.repeat(1000);
        let mut reader = Reader::new("test", text.as_bytes());
        reader.peek().unwrap();
        assert_eq!(reader.ready_digits(range, &mut [0; 100]), expected);
    }
}

#[test]
fn parse_takes_any_type_and_splits_at_white_space_alone() {
    let text = "\u{feff}-9223372036854775808\t18446744073709551615\r\n-2.5e1 (() a,b ñ\x1a";
    let mut reader = Reader::new("test", cut(text.as_bytes(), &[1]));
    assert_eq!(reader.parse::<i64>("it").unwrap(), i64::MIN);
    assert_eq!(reader.parse::<u64>("it").unwrap(), u64::MAX);
    assert_eq!(reader.parse::<f64>("it").unwrap(), -25.0);
    assert_eq!(reader.parse::<String>("it").unwrap(), "(()");
    assert_eq!(reader.parse::<String>("it").unwrap(), "a,b");
    assert_eq!(reader.parse::<char>("it").unwrap(), 'ñ');
    let end = reader.parse::<String>("the name").unwrap_err();
    assert_eq!(end.to_string(), "test:2:17: input ends before the name");
}

#[test]
fn parse_names_a_bad_value_and_its_place_in_characters() {
    for (text, message) in [
        ("ñandú 256".as_bytes(), "test:1:7: x must be a valid u8, found 256"),
        (b"a\n \x1b[2J", "test:2:2: x must be a valid u8, found \"\\u{1b}[2J\""),
        (b"a \xF1u", "test:1:3: x must be UTF-8 text, found \"\u{fffd}u\""),
    ] {
        let mut reader = Reader::new("test", text);
        reader.parse::<String>("a word").unwrap();
        assert_eq!(reader.parse::<u8>("x").unwrap_err().to_string(), message);
    }
}

#[test]
fn every_read_counts_columns_in_characters_even_if_it_fails() {
    type EndsAsExpected = fn(&mut Reader<&[u8]>) -> bool;
    let reads: [EndsAsExpected; 5] = [
        |reader| reader.token().is_ok(),
        |reader| reader.token_until(|byte| byte == b'9').is_ok(),
        |reader| reader.int("it", 0..=9).is_err(),
        |reader| reader.parse::<u8>("it").is_err(),
        |reader| reader.integer::<u8>("it").is_err(),
    ];
    for read in reads {
        for text in ["ñandú 9".as_bytes(), b"\xF1and\xFA 9"] {
            let mut reader = Reader::new("test", text);
            assert!(read(&mut reader));
            let error = reader.int("x", 1..=8).unwrap_err();
            assert_eq!(error.to_string(), "test:1:7: x must be from 1 to 8, found 9");
        }
    }
}

#[test]
fn parse_calls_a_generic_type_by_its_own_name() {
    struct Prime;
    struct Modular<T>(std::marker::PhantomData<T>);
    impl<T> std::str::FromStr for Modular<T> {
        type Err = ();
        fn from_str(_: &str) -> Result<Self, ()> {
            Err(())
        }
    }
    fn refusal<T>() -> String {
        let refused = Reader::new("test", "x".as_bytes()).parse::<Modular<T>>("it");
        refused.err().unwrap().to_string()
    }
    for (message, name) in [
        (refusal::<Prime>(), "Modular<Prime>"),
        (refusal::<(Prime, [Vec<u8>; 2])>(), "Modular<(Prime, [Vec<u8>; 2])>"),
    ] {
        assert_eq!(message, format!("test:1:1: it must be a valid {name}, found \"x\""));
    }
}

#[test]
fn a_word_may_have_64_mib_but_no_more() {
    let longest = 64 << 20;
    let source = io::repeat(b'7').take(longest).chain(&b" "[..]).chain(io::repeat(b'a'));
    let mut reader = Reader::new("test", source);
    assert_eq!(reader.parse::<String>("it").unwrap().len() as u64, longest);
    let error = reader.parse::<String>("it").unwrap_err().to_string();
    assert!(
        error.starts_with("test:1:67108866: it must be at most 67108864 bytes long"),
        "{error}"
    );
}

#[test]
fn a_word_may_be_longer_than_the_buffer_and_come_in_pieces() {
    let word = "1234567890".repeat(200_000);
    let mut reader = Reader::new("test", cut(format!(" {word} ").as_bytes(), &[1, 5000]));
    assert!(reader.parse::<String>("it").unwrap() == word);
}

fn all_lines(reader: &mut Reader<impl Read>) -> Vec<String> {
    std::iter::from_fn(|| reader.line().unwrap()).collect()
}

#[test]
fn a_line_after_a_value_is_the_rest_of_its_line_or_else_the_next() {
    for (text, expected) in [
        ("3\na b\n c\n\nd", &["a b", " c", "", "d"][..]),
        ("3 \t\r\na\r\n\r\n", &["a", ""]),
        ("3\n\na", &["", "a"]),
        ("3\n \n", &[" "]),
        ("3 a,b \nc", &[" a,b ", "c"]),
        ("3\ra\r\n\x1a", &["a"]),
        ("3\na\x1a", &["a"]),
        ("3 ", &[]),
        ("3", &[]),
    ] {
        let mut reader = Reader::new("test", cut(text.as_bytes(), &[1]));
        reader.integer::<u8>("it").unwrap();
        assert_eq!(all_lines(&mut reader), expected, "{text:?}");
    }
}

#[test]
fn errors_in_and_after_a_line_have_their_place() {
    let long_enough_for_the_quick_read = format!("a\r\n7 b\r\n x{}", " ".repeat(40));
    for (text, message) in [
        (long_enough_for_the_quick_read.as_bytes(), "test:3:2: x must be a valid u8, found \"x\""),
        ("\u{feff}ñandú\n".as_bytes(), "test:1:6: input ends before x"),
        (b"\n1  \n", "test:2:2: input ends before x"),
        (b"a\n1\nb\xF1\n", "test:3:1: a line must be UTF-8 text, found \"b\u{fffd}\""),
    ] {
        let mut reader = Reader::new("test", text);
        let mut read = || -> io::Result<()> {
            reader.line()?;
            reader.integer::<u8>("x")?;
            reader.line()?;
            reader.integer::<u8>("x").map(drop)
        };
        assert_eq!(read().unwrap_err().to_string(), message);
    }
    let error = Reader::new("test", io::repeat(b' ')).line().unwrap_err().to_string();
    assert!(error.starts_with("test:1:1: a line must be at most 67108864 bytes long"), "{error}");
}

#[test]
fn a_line_does_not_wait_for_the_next() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("it read on");
        }
    }
    for text in ["a\n", "a\r\n"] {
        let mut reader = Reader::new("test", text.as_bytes().chain(Stalled));
        assert_eq!(reader.line().unwrap().as_deref(), Some("a"));
    }
}

#[test]
fn only_white_space_is_the_end() {
    for (text, expected) in [("", true), ("\u{feff} \t\r\n\x1a", true), (" (", false), (",", false)]
    {
        assert_eq!(Reader::new("test", text.as_bytes()).at_end().unwrap(), expected, "{text:?}");
    }
}

/// Numbers of every length, those at the ends of the types, and words that only look like numbers.
fn integers_and_others() -> impl Strategy<Value = String> {
    let limits = [i64::MAX.into(), i64::MIN.into(), u64::MAX.into(), 255, -128, 0i128];
    let near_a_limit = (select(limits.to_vec()), -1..=1i128).prop_map(|(limit, off)| limit + off);
    let words = prop_oneof![
        4 => "-?[0-9]{1,21}",
        2 => near_a_limit.prop_map(|number| number.to_string()),
        1 => "[-+0-9/:,.xñ]{0,4}",
        1 => "[-+]0{1,3}",
    ];
    let gaps = select(&[" ", " ", "\t", "\n", "\r", "\r\n", " \n", "\x0B", "\x1a"][..]);
    vec((words, gaps), 0..30)
        .prop_map(|pairs| pairs.into_iter().map(|(word, gap)| word + gap).collect())
}

/// `integer` and `parse` give the same values and errors, as far as the end of the input.
fn assert_integer_matches_parse<T>(text: &str, sizes: &[usize])
where
    T: std::str::FromStr + TryFrom<i64> + std::fmt::Debug,
{
    let mut quick = Reader::new("test", cut(text.as_bytes(), sizes));
    let mut plain = Reader::new("test", text.as_bytes());
    for _ in 0..=30 {
        let found = quick.integer::<T>("it").map_err(|error| error.to_string());
        let expected = plain.parse::<T>("it").map_err(|error| error.to_string());
        assert_eq!(format!("{found:?}"), format!("{expected:?}"));
    }
}

#[test]
fn a_list_has_its_count_of_numbers_or_names_the_one_at_fault() {
    for (text, count, wanted) in [
        ("", 0, Ok(vec![])),
        ("1 2\n3 4", 3, Ok(vec![1, 2, 3])),
        ("1 256", 2, Err("f:1:3: number 2 of A must be a valid u8, found 256")),
        ("1 2\n", usize::MAX, Err("f:1:4: input ends before number 3 of A")),
    ] {
        let list = Reader::new("f", text.as_bytes()).integers::<u8>(count, "A");
        assert_eq!(list.map_err(|error| error.to_string()), wanted.map_err(String::from));
    }
}

#[test]
fn a_refusal_says_what_kind_of_value_was_wanted() {
    let refusal = |text: &str, range| {
        Reader::new("test", text.as_bytes()).int("it", range).unwrap_err().to_string()
    };
    assert_eq!(refusal("x", 0..=0), "test:1:1: it must be 0, found \"x\"");
    assert!(refusal(&"9".repeat(64), 0..=1).contains("must be from 0 to 1, found 999"));
    // These start as a byte order mark does.
    assert!(refusal("\u{fec0}1", 0..=1).ends_with("found \"\u{fec0}1\""));
    assert!(refusal("\u{ff7f}1", 0..=1).ends_with("found \"\u{ff7f}1\""));
}

#[test]
fn a_letter_is_one_of_the_first_so_many() {
    for (text, letters, expected) in
        [("c", 3, Some(3)), ("D", 3, None), ("AA", 3, None), ("z", 255, Some(26)), ("[", 255, None)]
    {
        let mut reader = Reader::new("test", text.as_bytes());
        assert_eq!(reader.token().unwrap().letter("it", letters).ok(), expected);
    }
}

#[test]
fn an_interrupted_read_is_tried_again_and_any_other_failure_is_named() {
    struct Failing(Vec<io::ErrorKind>);
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.pop().map_or(Ok(0), |kind| Err(kind.into()))
        }
    }
    let source = Failing(vec![io::ErrorKind::TimedOut, io::ErrorKind::Interrupted]);
    assert_eq!(Reader::new("test", source).peek().unwrap_err().to_string(), "test: timed out");
}

#[cfg(feature = "cli")]
fn adapted(bytes: &[u8], sizes: &[usize]) -> Vec<String> {
    let source = crate::cli::input::Source::new("test", false, cut(bytes, sizes));
    transcript(&mut crate::cli::Input::new(source).unwrap().reader)
}

#[test]
#[cfg(feature = "cli")]
fn the_watch_on_lines_sees_what_integer_takes() {
    let text = format!("1 2\n3 4 5\n{}", "6 7\n".repeat(20));
    let mut reader = Reader::new("test", text.as_bytes());
    let (sender, misfits) = std::sync::mpsc::channel();
    let report = Box::new(move |line| sender.send(line).unwrap());
    reader.line_watch = crate::ragged_lines::LineWatch::new(crate::cli::Lines::Pairs, report);
    while reader.integer::<i32>("it").is_ok() {}
    assert_eq!(misfits.try_recv(), Ok(2));
}

/// Each saved text reads as the plain one beside it.
#[test]
#[cfg(feature = "cli")]
fn the_adapters_give_plain_text() {
    for (saved, plain) in [
        (&b"\xFE\xFF\x001\x00 \xD8\x3D\xDC\x34"[..], "1 🐴".as_bytes()),
        (b"\xFF\xFE1\x00 \x002", "1 \u{fffd}".as_bytes()),
        (b"\xFF\xFE1\x00\x3D\xD8 \x00", "1\u{fffd} ".as_bytes()),
        (b"1 \xFF\xFE2 \xFE\xFF3", b"1 \xFF\xFE2 \xFE\xFF3"),
        ("\u{feff}1\u{feff}2\u{200b}3\u{2060}\u{2212}4".as_bytes(), b"1 2 3 -4"),
    ] {
        for size in [1, 2, 100] {
            assert_eq!(adapted(saved, &[size]), transcript(&mut Reader::new("test", plain)));
        }
    }
}

proptest! {
    #![proptest_config(seeded::seeded(2000))]

    #[test]
    fn numbers_and_places_match_a_plain_split(text in "[0-9+x \t,\r\n-]{0,60}") {
        let mut expected = Vec::new();
        for (line, words) in (1..).zip(text.replace("\r\n", "\n").split(['\r', '\n'])) {
            let mut column = 1;
            for word in words.split([' ', '\t', ',']) {
                let value = word.parse::<i128>().ok().filter(|value| (0..=99).contains(value));
                match value {
                    _ if word.is_empty() => {}
                    Some(value) => expected.push(format!("test:{line}:{column}: Ok({value})")),
                    None => expected.push(format!("test:{line}:{column}: Err(")),
                }
                column += word.len() + 1;
            }
        }
        let found = transcript(&mut Reader::new("test", text.as_bytes()));
        prop_assert_eq!(found.len(), expected.len() + 1);
        for (found, expected) in found.iter().zip(expected) {
            prop_assert!(found.starts_with(&expected), "{} is not {}", found, expected);
        }
    }

    #[test]
    fn lines_match_a_plain_split(text in "[añ, \r\n]{0,30}", sizes in vec(1..6usize, 1..8)) {
        let plain = text.replace("\r\n", "\n").replace('\r', "\n");
        let found = all_lines(&mut Reader::new("test", cut(text.as_bytes(), &sizes)));
        prop_assert_eq!(found, Vec::from_iter(plain.lines()));
    }

    #[test]
    fn the_quick_read_of_integers_matches_the_plain_one(
        text in integers_and_others(),
        sizes in vec(1..400usize, 1..4),
    ) {
        assert_integer_matches_parse::<i64>(&text, &sizes);
        assert_integer_matches_parse::<u64>(&text, &sizes);
        assert_integer_matches_parse::<i8>(&text, &sizes);
        assert_integer_matches_parse::<i128>(&text, &sizes);
    }

    #[test]
    fn cuts_do_not_matter_to_the_reader(bytes in files(), sizes in vec(1..6usize, 1..8)) {
        let read = |sizes| transcript(&mut Reader::new("test", cut(&bytes, sizes)));
        prop_assert_eq!(read(&sizes), read(&[usize::MAX]));
    }

    #[test]
    fn the_bulk_read_matches_the_token_read(
        bytes in runs_of_digits(),
        sizes in vec(1..5000usize, 1..4),
        batch in prop_oneof![0..10usize, 0..2000usize],
        peeks in any::<bool>(),
    ) {
        let read = |batch| read_digits(cut(&bytes, &sizes), batch, peeks);
        prop_assert_eq!(read(batch), read(0));
    }

    #[test]
    #[cfg(feature = "cli")]
    fn cuts_do_not_matter_to_the_adapters(bytes in files(), sizes in vec(1..6usize, 1..8)) {
        prop_assert_eq!(adapted(&bytes, &sizes), adapted(&bytes, &[usize::MAX]));
    }
}
