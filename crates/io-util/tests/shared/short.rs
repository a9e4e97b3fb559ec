//! Builds a problem's `short.rs` as a judge would, and runs it on what a judge may send.

#[path = "cases.rs"]
mod cases;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs, process};

use assert_cmd::Command;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/short.rs");

pub static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    // Built apart and then moved, because another test process may be running the last build.
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-short.exe", cases::NAME));
    let draft = binary.with_file_name(format!("short-{}.exe", process::id()));
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["-O", "-Coverflow-checks", SOURCE, "-o"]).arg(&draft).assert().success();
    fs::rename(draft, &binary).unwrap();
    binary
});

pub fn lines() -> usize {
    fs::read_to_string(SOURCE).unwrap().lines().count()
}

/// What it prints, if it succeeds.
pub fn answer(input: impl Into<Vec<u8>>) -> Option<String> {
    let mut program = Command::new(&*BINARY);
    let run = program.timeout(Duration::from_secs(60)).write_stdin(input).output().unwrap();
    run.status.success().then(|| String::from_utf8(run.stdout).unwrap())
}

#[test]
fn the_short_program_takes_every_fixture_as_any_judge_may_send_it() {
    if cases::needs_the_scripts() {
        return cases::assert_the_scripts_accept(Some(SOURCE));
    }
    let mut cases = cases::all();
    cases.retain(|case| !cases::is_under("lenient", case) && !cases::is_under("invalid", case));
    assert!(!cases.is_empty(), "fixtures/{} has no case that a judge may send", cases::problem());
    for case in cases {
        let text = fs::read_to_string(cases::fixture(&case)).unwrap();
        let (whole, bare) = (text.as_bytes(), text.trim_end().as_bytes());
        for (form, input) in [
            ("as it is", whole.to_vec()),
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("one line", text.replace('\n', " ").into()),
            ("no final newline", bare.to_vec()),
            ("byte order mark", ["\u{feff}".as_bytes(), whole].concat()),
            ("Ctrl-Z", [bare, b"\x1a"].concat()),
            ("numbers as debris", [whole, b"0 0\n1 1\n"].concat()),
            ("text as debris", [whole, b"# A 1 \xff\0"].concat()),
        ] {
            let found = answer(input);
            let is_right =
                found.as_ref().is_some_and(|text| cases::is_right(&case, text.as_bytes()));
            let expected = cases::expected(&case, "out");
            assert!(is_right, "{case:?}, {form}: expected {expected:?}, found {found:?}");
        }
    }
}
