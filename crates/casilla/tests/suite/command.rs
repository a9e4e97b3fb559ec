//! The real binary, as its users run it.

use predicates::str::contains;

use crate::{harness, spanish, statement};

#[test]
fn check_counts_the_squares_and_keeps_the_statements_limits() {
    let check = |input: &str| harness::command().arg("--check").write_stdin(input).assert();
    check("0 0\n").success().stdout("stdin: valid, 0 squares\n");
    check("8 8\n0 0\n").success().stdout("stdin: valid, 1 square\n");
    check("1 1\n1 8\n8 1\n0 0\n").success().stdout("stdin: valid, 3 squares\n");
    for (input, fault) in [
        ("1 0\n0 0\n", "1:3: the column must be from 1 to 8, found 0"),
        ("1 9\n0 0\n", "1:3: the column must be from 1 to 8, found 9"),
        ("9 1\n0 0\n", "1:1: the row or the closing 0 must be from 0 to 8, found 9"),
        ("0 1\n", "1:3: the closing pair's column must be 0, found 1"),
    ] {
        check(input).code(1).stderr(contains(fault));
    }
}

#[test]
fn check_says_in_words_what_it_found() {
    for (input, fault) in [
        (
            &b"0 0"[..],
            "1:4: expected a line end (LF) after the closing pair's column, found the end",
        ),
        (b"0 0\n\n", "2:1: expected the end of the input, found a line end (LF)"),
        (b"0  0\n", "found a space"),
        (b"0\t0\n", "found a tab"),
        (b"0 0\r\n", "found a carriage return (CR)"),
        (b"0,0\n", "found \",\""),
        (b"0\xA00\n", "found a byte that is not ASCII (0xA0)"),
        (b"\xEF\xBB\xBF0 0\n", "found a byte order mark"),
        (b"00 0\n", "must be written 0, found 00"),
    ] {
        harness::command()
            .arg("--check")
            .write_stdin(input)
            .assert()
            .code(1)
            .stderr(contains(fault));
    }
}

/// The harness lets a problem do without these folders.
#[test]
fn there_are_lenient_and_invalid_fixtures() {
    assert!(harness::fixture("lenient").is_dir() && harness::fixture("invalid").is_dir());
}

#[test]
fn explain_speaks_spanish_only_when_asked() {
    spanish::assert_spoken_only_when_asked(
        "5 1 0 0",
        &["la fila 5 es la letra d", "\nfila\n", "columna\nLa imagen"],
    );
}

#[test]
fn the_statements_are_true() {
    statement::assert_true(&["9 1\n", "1 9\n"]);
}
