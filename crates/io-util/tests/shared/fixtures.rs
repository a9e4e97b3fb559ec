//! Runs a problem's binary on all its fixtures. A crate gets this test by including this file by
//! `#[path]`, and needs no dependency for it. `harness.rs` has the same test, by assert_cmd.

#[path = "cases.rs"]
pub mod cases;
#[path = "each_fixture.rs"]
mod each_fixture;

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

pub const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));
/// How long to wait before calling a program stuck.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A run in `folder`. A stuck program is killed.
fn run(input: &Path, folder: &Path) -> Output {
    let mut program = Command::new(BINARY);
    program.current_dir(folder).stdin(File::open(input).unwrap());
    program.stdout(File::create(folder.join("stdout")).unwrap());
    program.stderr(File::create(folder.join("stderr")).unwrap());
    let mut child = program.spawn().unwrap();
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    let read = |name| fs::read(folder.join(name)).unwrap();
    Output { status: child.wait().unwrap(), stdout: read("stdout"), stderr: read("stderr") }
}

#[test]
fn every_fixture_gets_its_answer_or_its_refusal() {
    each_fixture::check(run);
}
