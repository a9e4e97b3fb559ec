//! Runs a problem's binary on all its fixtures. A crate gets this test by including this file by
//! `#[path]`, and needs no dependency for it.

#[path = "cases.rs"]
pub mod cases;

use std::fs::{self, File};
use std::path::Path;
use std::process::{self, Command};
use std::thread;
use std::time::{Duration, Instant};

pub const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
/// How long to wait before calling a program stuck.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The exit status, stdout and stderr of a run in a new folder. A stuck program has no status.
fn run(case: &Path) -> (Option<i32>, String, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("run-{}", process::id()));
    fs::create_dir_all(&folder).unwrap();
    let [stdout, stderr] = ["stdout", "stderr"].map(|it| File::create(folder.join(it)).unwrap());
    let mut program = Command::new(BINARY);
    program.current_dir(&folder).stdin(File::open(cases::fixture(case)).unwrap());
    let (mut child, start) =
        (program.stdout(stdout).stderr(stderr).spawn().unwrap(), Instant::now());
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    let read = |name| String::from_utf8_lossy(&fs::read(folder.join(name)).unwrap()).into_owned();
    let outcome = (child.wait().unwrap().code(), read("stdout"), read("stderr"));
    fs::remove_dir_all(&folder).unwrap();
    outcome
}

#[test]
fn every_fixture_gets_its_answer_or_its_refusal() {
    let mut failures = 0;
    for case in cases::all() {
        let status = i32::from(cases::is_under("invalid", &case));
        let expected = (Some(status), cases::expected(&case, "out"), cases::expected(&case, "err"));
        let found = run(&case);
        if found != expected {
            failures += 1;
            println!("failed: {}/{}", cases::NAME, case.with_extension("").display());
            println!("  expected (status, stdout, stderr) {expected:?}\n     found {found:?}");
        }
    }
    assert!(failures == 0, "{failures} of the fixtures failed");
}
