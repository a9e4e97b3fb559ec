//! The loop over all of a problem's fixtures, for any way of running one.

use std::path::Path;
use std::{fs, process};

use super::cases;

/// What a run must give.
pub struct Expected {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Calls `run` with each input, an empty folder to run in, and what is expected. Every case that
/// fails is named before the test does.
pub fn check(run: impl Fn(&Path, &Path, Expected) -> Result<(), String>) {
    // The module is in the name because one test program may include this file twice.
    let name = format!("{}-{}", module_path!().replace("::", "-"), process::id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut failures = 0;
    for case in cases::all() {
        let expected = Expected {
            status: if cases::is_under("invalid", &case) { 1 } else { 0 },
            stdout: cases::expected(&case, "out"),
            stderr: cases::expected(&case, "err"),
        };
        fs::create_dir_all(&folder).unwrap();
        if let Err(fault) = run(&cases::fixture(&case), &folder, expected) {
            failures += 1;
            println!("failed: {}/{}\n{fault}", cases::NAME, case.with_extension("").display());
        }
        fs::remove_dir_all(&folder).unwrap();
    }
    assert!(failures == 0, "{failures} of the fixtures failed");
}
