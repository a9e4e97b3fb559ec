//! The real binary, as its users run it.

use assert_cmd::assert::Assert;
use predicates::prelude::*;
use predicates::str::contains;

use crate::{harness, spanish, statement};

fn run(flag: &str, input: String) -> Assert {
    harness::command().arg(flag).write_stdin(input).assert()
}

fn empty_board(side: usize) -> String {
    format!("{side}\n{}", format!("{}0\n", "0 ".repeat(side - 1)).repeat(side))
}

#[test]
fn check_keeps_the_statements_limits() {
    run("--check", empty_board(1)).success().stdout("stdin: valid, n = 1\n");
    run("--check", empty_board(100)).success().stdout("stdin: valid, n = 100\n");
    run("--check", empty_board(101)).code(1).stderr(contains("n must be from 1 to 100, found 101"));
    run("--check", "1\n3\n".into()).code(1).stderr(contains("must be from 0 to 2, found 3"));
}

#[test]
fn the_help_gives_the_limit_that_a_refusal_gives() {
    run("--help", String::new()).stdout(contains("up to 50000)"));
    run("-", "0".into()).stderr(contains("to 50000,"));
}

#[test]
fn a_board_is_drawn_up_to_30_columns() {
    let row = format!("\n 30 | {}.\n", ".  ".repeat(29));
    run("--explain", empty_board(30)).stdout(contains(row).and(contains("too wide").not()));
    run("--explain", empty_board(31)).stdout(contains("too wide to draw: 31 columns, and 30 fit."));
}

/// The harness lets a problem do without these folders.
#[test]
fn there_are_lenient_and_invalid_fixtures() {
    assert!(harness::fixture("lenient").is_dir() && harness::fixture("invalid").is_dir());
}

#[test]
fn explain_speaks_spanish_only_when_asked() {
    spanish::assert_spoken_only_when_asked(
        "2  1 2  1 2",
        &[
            "1 | N* B\n",
            "Peones negros atorados: 1",
            "fila 1, columna 1: está en su última fila",
            "negros van hacia la fila 1",
        ],
    );
    let wide =
        harness::command().args(["--explain", "--lang=es"]).write_stdin(empty_board(31)).assert();
    wide.stdout(contains("demasiado ancho"));
}

#[test]
fn the_statements_are_true() {
    statement::assert_true(&["999\n", "1\n9\n"]);
}
