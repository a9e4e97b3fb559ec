//! The loop over all of a problem's fixtures, for any way of running one.

use std::fs;
use std::path::Path;
use std::process::{self, Output};

use super::cases;

/// Calls `run` with each input, and an empty folder to run in. Every case that fails is named
/// before the test does.
pub fn check(run: impl Fn(&Path, &Path) -> Output) {
    if cases::needs_the_scripts() {
        return cases::assert_the_scripts_accept(None);
    }
    // The module is in the name because one test program may include this file twice.
    let name = format!("{}-{}", module_path!().replace("::", "-"), process::id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let mut failures = 0;
    for case in cases::all() {
        fs::create_dir_all(&folder).unwrap();
        let output = run(&cases::fixture(&case), &folder);
        fs::remove_dir_all(&folder).unwrap();
        if !passes(&case, &output) {
            failures += 1;
            report(&case, &output);
        }
    }
    assert!(failures == 0, "{failures} of the fixtures failed");
}

fn status_of(case: &Path) -> i32 {
    if cases::is_under("invalid", case) { 1 } else { 0 }
}

fn passes(case: &Path, output: &Output) -> bool {
    output.status.code() == Some(status_of(case))
        && cases::is_right(case, &output.stdout)
        && (!cases::is_exact() || output.stderr == cases::expected(case, "err").as_bytes())
}

fn report(case: &Path, output: &Output) {
    let name = format!("{}/{}", cases::problem(), case.with_extension("").display());
    println!("failed: {name}");
    println!("  expected exit status {}, found {}", status_of(case), output.status);
    println!("  expected stdout {:?}", cases::expected(case, "out"));
    println!("     found stdout {:?}", String::from_utf8_lossy(&output.stdout));
    if cases::is_exact() {
        println!("  expected stderr {:?}", cases::expected(case, "err"));
    }
    println!("     found stderr {:?}", String::from_utf8_lossy(&output.stderr));
    if !cases::answer_file(case).exists() {
        println!("  there is no fixtures/{name}.out, so the answer is to print nothing");
    }
}
