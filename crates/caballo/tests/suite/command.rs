//! The real binary, as its users run it.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::TempDir;

use crate::{harness, spanish, statement};

const OLD_ANSWER: &str = "an older and longer answer\n";

/// A folder with `input` in `caballo.in`, and an old `caballo.out`.
fn folder_with(input: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(harness::fixture(input), folder.path().join("caballo.in")).unwrap();
    fs::write(folder.path().join("caballo.out"), OLD_ANSWER).unwrap();
    folder
}

/// Runs in `folder`, with a position on stdin whose answer is 1.
fn run_in(folder: &TempDir, arguments: &[&str]) -> Assert {
    let mut command = harness::command();
    command.current_dir(folder).args(arguments);
    command.write_stdin("5 1  1 1  1 2").assert()
}

fn saved(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("caballo.out")).unwrap()
}

#[test]
fn caballo_in_is_answered_in_caballo_out() {
    let folder = folder_with("sample.in");
    let assert = run_in(&folder, &[]).success();
    assert.stdout("").stderr(contains("`caballo -` reads stdin"));
    assert_eq!(saved(&folder), "10\n");
}

#[test]
fn an_argument_sends_the_answer_to_stdout() {
    let folder = folder_with("sample.in");
    run_in(&folder, &["-"]).success().stdout("1\n").stderr("");
    run_in(&folder, &["caballo.in"]).success().stdout("10\n");
    assert_eq!(saved(&folder), OLD_ANSWER);
}

#[test]
fn a_failed_run_leaves_caballo_out_as_it_was() {
    for input in ["invalid/knight-left-over.in", "invalid/cannot-gather.in"] {
        let folder = folder_with(input);
        run_in(&folder, &[]).code(1).stderr(contains("caballo.in:"));
        assert_eq!(saved(&folder), OLD_ANSWER);
    }
}

/// The shell limits a file's size, so opening works and writing does not. It also ignores the
/// signal that would kill the program at that write.
#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_leaves_the_old_caballo_out_or_none() {
    let folder = folder_with("sample.in");
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\"";
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(&folder).args(["-c", script, harness::BINARY]);
    shell.assert().code(1);
    assert_eq!(saved(&folder), OLD_ANSWER);

    let output_file = folder.path().join("caballo.out");
    fs::remove_file(&output_file).unwrap();
    shell.assert().code(1).stderr(contains("caballo.out: "));
    assert!(!output_file.exists());
}

/// Nobody may open a socket, not even root. A link to itself cannot be opened either, but leads
/// to no file.
#[test]
#[cfg(unix)]
fn a_caballo_in_that_cannot_be_opened_is_named_if_it_exists() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("caballo.in");
    std::os::unix::fs::symlink(&path, &path).unwrap();
    run_in(&folder, &[]).success().stdout("1\n");
    fs::remove_file(&path).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(&path).unwrap();
    run_in(&folder, &[]).code(1).stderr(contains("caballo.in: "));
}

#[test]
fn the_help_gives_the_limits_that_the_refusals_give() {
    let run = |argument, input| harness::command().arg(argument).write_stdin(input).assert();
    run("--help", "").stdout(contains("N up to 1000, K up to 1000000)"));
    run("-", "0 1").stderr(contains("N must be from 1 to 1000,"));
    run("-", "5 -1").stderr(contains("K must be from 0 to 1000000,"));
}

#[test]
fn an_unwritable_caballo_out_is_named() {
    let folder = folder_with("sample.in");
    fs::remove_file(folder.path().join("caballo.out")).unwrap();
    fs::create_dir(folder.path().join("caballo.out")).unwrap();
    run_in(&folder, &[]).code(1).stderr(contains("caballo.out: "));
}

#[test]
fn explain_and_check_read_caballo_in_but_print_to_stdout() {
    let folder = folder_with("sample.in");
    run_in(&folder, &["--explain"]).success().stdout(contains("10\nMeet on (2,5)."));
    run_in(&folder, &["--check"]).success().stdout("caballo.in: valid, N = 8, K = 4\n");
    assert_eq!(saved(&folder), OLD_ANSWER);
}

#[test]
fn check_names_another_format() {
    for (file, format) in [
        ("usaco/sample.in", "USACO"),
        ("usaco/largest-full-board.in", "USACO"),
        ("invalid/usaco-row-missing.in", "USACO"),
        ("ioi/sample.in", "IOI"),
        ("lenient/ioi-with-title.in", "IOI"),
    ] {
        let assert = harness::command().args(["--check", file]).assert();
        assert.code(1).stderr(contains(format!("the {format} format")));
    }
    let assert = harness::command().args(["--check", "lenient/title-in-latin-1.in"]).assert();
    assert.code(1).stderr(contains("format").not());
}

#[test]
fn check_names_a_format_that_arrives_in_pieces() {
    let mut program = Command::new(harness::BINARY);
    program.args(["--check", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().unwrap();
    for piece in ["8 8\n", "D 4\n"] {
        child.stdin.as_mut().unwrap().write_all(piece.as_bytes()).unwrap();
        thread::sleep(Duration::from_millis(100));
    }
    child.wait_with_output().unwrap().assert().code(1).stderr(contains("the USACO format"));
}

#[test]
fn check_keeps_the_statements_limits() {
    for (input, fault) in [
        ("4 1\n", "1:1: N must be from 5 to 20, found 4"),
        ("21 1\n", "1:1: N must be from 5 to 20, found 21"),
        ("20 0\n", "1:4: K must be from 1 to 400, found 0"),
        ("5 1\n0 1\n", "2:1: the king's x must be from 1 to 5, found 0"),
        ("5 1\n1 1\n5 6\n", "3:3: knight 1's y must be from 1 to 5, found 6"),
        ("20 401\n", "1:4: K must be from 1 to 400, found 401"),
    ] {
        let assert = harness::command().arg("--check").write_stdin(input).assert();
        assert.code(1).stderr(contains(fault));
    }
}

#[test]
fn more_than_a_million_knights_are_refused_in_a_format_with_no_count() {
    let input = format!("8 8\n{}", "A 1\n".repeat(1_000_002));
    let assert = harness::command().write_stdin(input).assert();
    assert.code(1).stderr("caballo: stdin:1000003:1: more than 1000000 knights\n");
}

/// The harness lets a problem do without these folders.
#[test]
fn there_are_lenient_and_invalid_fixtures() {
    assert!(harness::fixture("lenient").is_dir() && harness::fixture("invalid").is_dir());
}

#[test]
fn explain_speaks_spanish_only_when_asked() {
    spanish::assert_spoken_only_when_asked(
        "D4A3A8H1H8",
        &["Se reúnen en B5.", "el rey monta el caballo", "4 | .  .  .  R", "8 | C"],
    );
    let wide = harness::command().args(["--explain", "--lang=es"]).write_stdin("31 0 1 1").assert();
    wide.stdout(contains("demasiado ancho"));
}

#[test]
fn the_statements_are_true() {
    statement::assert_true(&["99 1\n", "8 999\n", "7 1\n9 1\n"]);
}
