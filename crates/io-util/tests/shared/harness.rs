//! The tests that every problem's command must pass. A crate gets them by including this file
//! by `#[path]`. They find its binary and its fixtures by the crate's name.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::{contains, starts_with};

const NAME: &str = env!("CARGO_PKG_NAME");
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
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    root.join("fixtures").join(NAME).join(path)
}

/// The inputs in `folder` itself.
fn inputs(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entries(folder);
    paths.retain(|path| path.extension() == Some("in".as_ref()));
    assert!(!paths.is_empty(), "no fixtures in {}", folder.display());
    paths
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|it| panic!("{}: {it}", folder.display()));
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// What the fixture `input` must print on the stream that `extension` names.
fn expected(input: &Path, extension: &str) -> String {
    let path = input.with_extension(extension);
    match path.exists() {
        true => fs::read_to_string(path).unwrap(),
        false => String::new(),
    }
}

fn run(arguments: &[&str], input: &Path) -> Assert {
    let assert = command().args(arguments).pipe_stdin(input).unwrap().assert();
    assert.append_context("fixture", input.display().to_string())
}

/// Runs the sample with its answer going to `stdout`.
fn run_sample_into(stdout: impl Into<Stdio>) -> Assert {
    let mut program = process::Command::new(BINARY);
    program.arg(fixture("sample.in")).stdout(stdout);
    program.output().unwrap().assert()
}

#[test]
fn every_fixture_gets_its_answer_or_its_refusal() {
    let mut folders = entries(&fixture(""));
    let holds_code = |folder: &PathBuf| {
        ["solutions", "bench", "__pycache__"].iter().any(|it| folder.ends_with(it))
    };
    folders.retain(|path| path.is_dir() && !holds_code(path));
    folders.push(fixture(""));
    for folder in folders {
        for input in inputs(&folder) {
            run(&[], &input)
                .stderr(predicate::str::diff(expected(&input, "err")))
                .stdout(predicate::str::diff(expected(&input, "out")))
                .code(i32::from(folder.ends_with("invalid")));
        }
    }
}

#[test]
fn check_passes_every_fixture_that_the_judge_may_send() {
    for input in inputs(&fixture("")) {
        let one_line = predicate::str::is_match("^stdin: valid, .*\n$").unwrap();
        run(&["--check"], &input).success().stdout(one_line).stderr("");
    }
}

#[test]
fn check_refuses_every_lenient_and_invalid_fixture() {
    for input in [inputs(&fixture("lenient")), inputs(&fixture("invalid"))].concat() {
        let place = predicate::str::is_match(format!("^{NAME}: stdin:\\d+:\\d+: .*\n$")).unwrap();
        run(&["--check"], &input).code(1).stdout("").stderr(place);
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
    for input in [inputs(&fixture("")), inputs(&fixture("lenient"))].concat() {
        let answer = expected(&input, "out");
        let first_line = answer.split_inclusive('\n').next().unwrap_or("");
        run(&["--explain"], &input)
            .success()
            .stdout(starts_with(first_line).and(contains("\x1b").not()))
            .stdout(contains(" | ").or(contains("too wide to draw")));
    }
}

#[test]
fn explain_refuses_what_the_solver_refuses() {
    for input in inputs(&fixture("invalid")) {
        run(&["--explain"], &input).code(1).stderr(expected(&input, "err"));
    }
}

/// An example is a line `$ cargo run -q -p NAME -- ARGUMENTS`, and what it prints below it.
#[test]
fn the_examples_in_the_readmes_are_true() {
    let root = fixture("../..");
    let readmes = ["README.md".to_string(), format!("crates/{NAME}/README.md")];
    let text = readmes.map(|it| fs::read_to_string(root.join(it)).unwrap_or_default()).concat();
    let prompt = format!("$ cargo run -q -p {NAME} -- ");
    assert!(text.contains(&prompt), "no README shows {NAME} at work");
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
    let answer = expected(&sample, "out");
    run(&["-"], &sample).success().stdout(answer.clone());
    for arguments in [&["sample.in"][..], &["--", "sample.in"]] {
        let assert = command().args(arguments).assert();
        assert.success().stdout(answer.clone()).stderr("");
    }
}

#[test]
fn the_example_in_the_help_is_true() {
    let assert = command().arg("--help").assert().success();
    let help = String::from_utf8_lossy(&assert.get_output().stdout);
    let (_, example) = help.split_once("  $ echo ").expect("an example");
    let (input, rest) = example.split_once('|').unwrap();
    let answer = rest.lines().skip(1).map(|it| format!("{}\n", it.trim()));
    let assert = command().write_stdin(input).assert();
    assert.success().stdout(answer.collect::<String>());
}

#[test]
fn the_version_is_the_crates() {
    let version = format!("{NAME} {}\n", env!("CARGO_PKG_VERSION"));
    command().arg("--version").assert().success().stdout(version);
}

#[test]
fn a_wrong_argument_gets_the_usage() {
    for arguments in [&["--fast"][..], &["one.in", "two.in"], &["--explain", "--check"]] {
        let assert = command().args(arguments).assert();
        assert.code(2).stdout("").stderr(contains("Usage:"));
    }
}

#[test]
fn an_unreadable_input_is_named_safely() {
    for (path, shown) in [("gone.in", "gone.in"), ("invalid", "invalid"), ("\x1b[2J", "\\u{1b}[2J")]
    {
        let assert = command().arg(path).assert();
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
    let (_, writer) = io::pipe().unwrap();
    run_sample_into(writer).success().stderr("");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let message = format!("{NAME}: stdout: No space left on device");
    let full = fs::File::create("/dev/full").unwrap();
    run_sample_into(full).code(1).stderr(starts_with(message));
}
