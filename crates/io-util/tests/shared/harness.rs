//! The tests that every `io_util::cli::Command` must pass. A crate gets them by including this file
//! by `#[path]`. They find its binary and its fixtures by the crate's name.

#[path = "cases.rs"]
pub mod cases;
#[path = "each_fixture.rs"]
mod each_fixture;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

use self::cases::{NAME, expected};

pub const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
/// How long to wait before calling a program stuck.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn command() -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(fixture("")).timeout(PATIENCE);
    command
}

/// A path inside this problem's folder of fixtures.
pub fn fixture(path: &str) -> PathBuf {
    cases::fixture(path)
}

/// The inputs of the cases that are `chosen`. There must be some.
fn inputs(chosen: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let cases = cases::all().into_iter().filter(|case| chosen(case));
    let inputs: Vec<_> = cases.map(cases::fixture).collect();
    assert!(!inputs.is_empty(), "fixtures/{} has no case for this test", cases::problem());
    inputs
}

/// The inputs at any depth under a folder of this name. A problem may do without the folder, but
/// may not leave it empty.
fn inputs_under(folder: &str) -> Vec<PathBuf> {
    let is_under = |case: &Path| cases::is_under(folder, case);
    let is_used = fixture(folder).exists() || cases::all().iter().any(|case| is_under(case));
    if is_used { inputs(is_under) } else { Vec::new() }
}

fn run(arguments: &[&str], input: &Path) -> Assert {
    let assert = command().args(arguments).pipe_stdin(input).unwrap().assert();
    assert.append_context("fixture", input.display().to_string())
}

/// Asserts all that a run wrote on stderr, if that counts for this problem.
fn assert_stderr(assert: Assert, text: &str) {
    if cases::is_exact() {
        assert.stderr(text.to_string());
    }
}

/// Where only the scripts can judge an answer, it is what the program prints with no flag. The
/// first test shows that to be right.
fn answer_to(input: &Path) -> String {
    if cases::needs_the_scripts() {
        return String::from_utf8_lossy(&run(&[], input).get_output().stdout).into_owned();
    }
    expected(input, "out")
}

fn is_one_line(text: &str) -> bool {
    text.ends_with('\n') && text.lines().count() == 1
}

/// Whether `message` starts as `NAME: stdin:LINE:COLUMN: ` does.
fn names_a_place(message: &str) -> bool {
    let Some(rest) = message.strip_prefix(&format!("{NAME}: stdin:")) else { return false };
    let place = rest.split_once(": ").and_then(|(place, _)| place.split_once(':'));
    place.is_some_and(|(line, column)| line.parse::<u64>().is_ok() && column.parse::<u64>().is_ok())
}

#[test]
fn every_fixture_gets_its_answer_or_its_refusal() {
    each_fixture::check(|input, folder| {
        command().current_dir(folder).pipe_stdin(input).unwrap().output().unwrap()
    });
}

/// A case in a folder is in another format, or is one that no judge sends.
#[test]
fn check_passes_every_fixture_that_the_judge_may_send() {
    for input in inputs(|case| case.parent() == Some(Path::new(""))) {
        let is_valid = starts_with("stdin: valid, ").and(predicate::function(is_one_line));
        assert_stderr(run(&["--check"], &input).success().stdout(is_valid), "");
    }
}

#[test]
fn check_refuses_every_lenient_and_invalid_fixture() {
    for input in [inputs_under("lenient"), inputs_under("invalid")].concat() {
        let refusal = predicate::function(names_a_place).and(predicate::function(is_one_line));
        run(&["--check"], &input).code(1).stdout("").stderr(refusal);
    }
}

#[test]
fn check_points_at_the_first_stray_byte() {
    let sample = fs::read_to_string(fixture("sample.in")).unwrap();
    for place in 0..=sample.len() {
        let (before, after) = sample.split_at(place);
        let line = before.split('\n').count();
        let column = 1 + before.rsplit('\n').next().unwrap().len();
        let strays: &[&str] = match before.chars().last() {
            None | Some(' ' | '\n') => &[" ", "\n", "0", "+", "\u{feff}"],
            _ => &["\r", "\t", ","],
        };
        for stray in strays {
            // The x is a later fault, which must not be the one that is reported.
            let text = format!("{before}{stray}{after}x");
            let assert = command().arg("--check").write_stdin(text.clone()).assert();
            let fault = starts_with(format!("{NAME}: stdin:{line}:{column}: "));
            assert.append_context("input", text).code(1).stderr(fault);
        }
    }
}

#[test]
fn explain_gives_the_answer_first_and_no_colour_to_a_pipe() {
    for input in inputs(|case| !cases::is_under("invalid", case)) {
        let answer = answer_to(&input);
        let first_line = answer.split_inclusive('\n').next().unwrap_or("");
        let assert = run(&["--explain"], &input).success().stdout(contains("\x1b").not());
        if cases::is_exact() {
            assert.stdout(starts_with(first_line));
        } else {
            assert.stdout(starts_with(first_line.trim_start_matches('\u{feff}').trim_end()));
        }
    }
}

#[test]
fn explain_refuses_what_the_solver_refuses() {
    for input in inputs_under("invalid") {
        assert_stderr(run(&["--explain"], &input).code(1), &expected(&input, "err"));
    }
}

/// An example is a line `$ cargo run -q -p NAME -- ARGUMENTS`, and what it prints below it.
#[test]
fn the_examples_in_the_readmes_are_true() {
    let root = fixture("../..");
    let readmes = ["README.md".to_string(), format!("crates/{NAME}/README.md")];
    let text = readmes.map(|page| fs::read_to_string(root.join(page)).unwrap_or_default()).concat();
    let prompt = format!("$ cargo run -q -p {NAME} -- ");
    assert!(text.contains(&prompt), "crates/{NAME}/README.md needs an example: {prompt}...");
    for example in text.split(&prompt).skip(1) {
        let (arguments, rest) = example.split_once('\n').unwrap();
        let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
        let shown: String = rest.split_inclusive('\n').take_while(is_output).collect();
        let mut program = command();
        let run = program.current_dir(&root).args(arguments.split(' ')).output().unwrap();
        let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
        assert_eq!(printed, shown, "{NAME} {arguments}");
    }
}

#[test]
fn a_path_or_a_dash_chooses_the_input() {
    let sample = fixture("sample.in");
    let answer = answer_to(&sample);
    let is_right = |stdout: &[u8]| stdout == answer.as_bytes() || cases::is_right(&sample, stdout);
    run(&["-"], &sample).success().stdout(predicate::function(is_right));
    for arguments in [&["sample.in"][..], &["--", "sample.in"]] {
        let assert = command().args(arguments).assert();
        assert_stderr(assert.success().stdout(predicate::function(is_right)), "");
    }
}

#[test]
fn the_example_in_the_help_is_true() {
    let assert = command().arg("--help").assert().success();
    let help = String::from_utf8_lossy(&assert.get_output().stdout);
    command().arg("-h").assert().success().stdout(help.to_string());
    let (_, example) =
        help.split_once("  $ echo ").expect("the help needs an example: `  $ echo INPUT | ...`");
    let (input, rest) = example.split_once('|').unwrap();
    let answer = rest.lines().skip(1).map(|line| format!("{}\n", line.trim()));
    let assert = command().write_stdin(input).assert();
    assert.success().stdout(answer.collect::<String>());
}

#[test]
fn the_version_is_the_crates() {
    let version = format!("{NAME} {}\n", env!("CARGO_PKG_VERSION"));
    for flag in ["-V", "--version"] {
        command().arg(flag).assert().success().stdout(version.clone());
    }
}

#[test]
fn a_wrong_argument_gets_the_usage() {
    for (arguments, mistake) in [
        ("--fast", "unknown flag --fast"),
        ("one.in two.in", "two.in is a second"),
        ("--explain --check", "do not go together"),
        ("--check --explain", "do not go together"),
        ("--lang fr", "en or es"),
        ("--explain --lang", "en or es"),
    ] {
        let assert = command().args(arguments.split(' ')).assert();
        assert.code(2).stdout("").stderr(contains(mistake).and(contains("Usage:")));
    }
}

#[test]
fn an_unreadable_input_is_named_safely() {
    for (path, shown) in [("it's", "it's"), (".", "."), ("-h", "-h"), ("\x1b[2J", "\\u{1b}[2J")] {
        let assert = command().args(["--", path]).assert();
        assert.code(1).stdout("").stderr(starts_with(format!("{NAME}: {shown}: ")));
    }
}

#[test]
fn an_endless_token_is_refused_at_once() {
    for byte in [b'1', b'0', b'x', 0] {
        let mut program = process::Command::new(BINARY);
        program.arg("-").stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut child = program.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let hung_up = (0..1024).any(|_| stdin.write_all(&[byte; 1 << 14]).is_err());
        drop(stdin);
        let assert = child.wait_with_output().unwrap().assert();
        assert.code(1).stderr(starts_with(format!("{NAME}: stdin:1:1: ")));
        assert!(hung_up, "read 16 MiB of byte {byte}");
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut program = process::Command::new(BINARY);
    program.arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(&fs::read(fixture("sample.in")).unwrap()).unwrap();
    assert_stderr(child.wait_with_output().unwrap().assert().success(), "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let message = format!("{NAME}: stdout: No space left on device");
    let mut program = process::Command::new(BINARY);
    program.arg(fixture("sample.in")).stdout(fs::File::create("/dev/full").unwrap());
    program.output().unwrap().assert().code(1).stderr(starts_with(message));
}
