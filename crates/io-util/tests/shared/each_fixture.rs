//! The loop over all of a problem's fixtures, for any way of running one.

use std::path::Path;
use std::{fs, process};

use super::cases;

/// What a run must give.
pub struct Expected {
    pub status: i32,
    pub stdout: String,
    /// `None` if anything will do.
    pub stderr: Option<String>,
}

/// No judge looks at stderr. So it counts only for a problem that has some `.err` file.
pub fn stderr_counts() -> bool {
    cases::all().iter().any(|case| cases::fixture(case).with_extension("err").exists())
}

/// Calls `run` with each input, an empty folder to run in, and what is expected. Every case that
/// fails is named before the test does.
pub fn check(run: impl Fn(&Path, &Path, Expected) -> Result<(), String>) {
    // The module is in the name because one test program may include this file twice.
    let name = format!("{}-{}", module_path!().replace("::", "-"), process::id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let stderr_counts = stderr_counts();
    let mut failures = 0;
    for case in cases::all() {
        let expected = Expected {
            status: if cases::is_under("invalid", &case) { 1 } else { 0 },
            stdout: cases::expected(&case, "out"),
            stderr: stderr_counts.then(|| cases::expected(&case, "err")),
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
