//! What counts as a fixture. `scripts/support/problem/cases.py` has the same rule, and a test of the
//! scripts holds the two together.

use std::fs;
use std::path::{Path, PathBuf};

/// The problem is the crate whose tests include this file.
pub const NAME: &str = env!("CARGO_PKG_NAME");
const FOLDERS_OF_CODE: [&str; 3] = ["solutions", "tools", "bench"];

/// A path inside this problem's folder of fixtures.
pub fn fixture(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures").join(NAME).join(path)
}

/// Every `NAME.in` at any depth, unless it is hidden or lies among code. The paths are relative.
pub fn all() -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(fixture(&folder));
        for entry in entries.unwrap_or_else(|error| panic!("fixtures/{NAME}: {error}")) {
            let name = entry.unwrap().file_name();
            let path = folder.join(&name);
            let is_code = FOLDERS_OF_CODE.iter().any(|it| path == Path::new(it));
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
    assert!(!found.is_empty(), "no NAME.in in fixtures/{NAME}");
    found.sort();
    found
}

pub fn is_under(folder: &str, case: &Path) -> bool {
    case.iter().any(|part| part == folder)
}

/// What `case` must print on the stream that `extension` names. A missing file means nothing.
pub fn expected(case: &Path, extension: &str) -> String {
    let path = fixture(case).with_extension(extension);
    if path.exists() { fs::read_to_string(path).unwrap() } else { String::new() }
}
