//! What counts as a fixture. `scripts/support/problem/cases.py` has the same rule, and a test of
//! the scripts checks that the two agree.

#[path = "comparison.rs"]
mod comparison;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The package whose tests include this file.
#[allow(dead_code)] // Only some of the shared tests use it.
pub const NAME: &str = env!("CARGO_PKG_NAME");
const FOLDERS_OF_CODE: [&str; 3] = ["solutions", "tools", "bench"];

/// The name of the crate's folder, and of its folder of fixtures. The package may have another.
pub fn problem() -> &'static str {
    Path::new(env!("CARGO_MANIFEST_DIR")).file_name().unwrap().to_str().unwrap()
}

/// A path inside this problem's folder of fixtures.
pub fn fixture(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(problem()).join(path)
}

/// Every `NAME.in` at any depth, unless it is hidden or in a folder of code. The paths are
/// relative.
pub fn all() -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(fixture(&folder));
        for entry in entries.unwrap_or_else(|error| panic!("fixtures/{}: {error}", problem())) {
            let name = entry.unwrap().file_name();
            let path = folder.join(&name);
            let is_code = FOLDERS_OF_CODE.iter().any(|folder| path == Path::new(folder));
            if is_code || name.to_string_lossy().starts_with('.') {
                continue;
            }
            if fixture(&path).is_dir() {
                folders.push(path);
            } else if path.extension() == Some("in".as_ref()) {
                found.push(path);
            }
        }
    }
    assert!(!found.is_empty(), "no NAME.in in fixtures/{}", problem());
    found.sort();
    found
}

pub fn is_under(folder: &str, case: &Path) -> bool {
    case.iter().any(|part| part == folder)
}

/// A problem that has some `.err` file must print its files exactly. Any other is compared as on a
/// judge, which does not look at stderr.
pub fn is_exact() -> bool {
    static HAS_ONE: LazyLock<bool> =
        LazyLock::new(|| all().iter().any(|case| fixture(case).with_extension("err").exists()));
    *HAS_ONE
}

/// Whether the problem has `tools/options.txt` or a checker. Only the scripts can judge it then.
pub fn needs_the_scripts() -> bool {
    let Ok(tools) = fs::read_dir(fixture("tools")) else { return false };
    tools
        .map(|entry| entry.unwrap().path())
        .any(|path| path.ends_with("options.txt") || path.file_stem() == Some("checker".as_ref()))
}

/// Runs `judge.py` on the crate or, if one is named, on that solution. It must pass.
pub fn assert_the_scripts_accept(solution: Option<&str>) {
    let python = if cfg!(windows) { "python" } else { "python3" };
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/judge.py");
    let why = format!("fixtures/{}/tools has options or a checker, so this test needs", problem());
    assert!(script.exists(), "{why} scripts/judge.py");
    let run = Command::new(python).arg(script).arg(problem()).args(solution).output();
    let run = run.unwrap_or_else(|error| panic!("{why} {python}: {error}"));
    print!("{}{}", String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
    assert!(run.status.success(), "judge.py ended with {}", run.status);
}

/// The file of the answer to `case`, which may be missing.
pub fn answer_file(case: &Path) -> PathBuf {
    let [out, ans] = ["out", "ans"].map(|extension| fixture(case).with_extension(extension));
    if ans.exists() && !out.exists() { ans } else { out }
}

/// What `case` must print on the stream that `extension` names.
pub fn expected(case: &Path, extension: &str) -> String {
    let file = match extension {
        "out" => answer_file(case),
        _ => fixture(case).with_extension(extension),
    };
    String::from_utf8_lossy(&content(&file)).into_owned()
}

pub fn is_right(case: &Path, stdout: &[u8]) -> bool {
    let answer = content(&answer_file(case));
    if is_exact() { answer == stdout } else { comparison::is_accepted(&answer, stdout) }
}

/// A missing file counts as empty.
fn content(file: &Path) -> Vec<u8> {
    if file.exists() { fs::read(file).unwrap() } else { Vec::new() }
}
