"""bundle.py, and how its files behave on a judge."""

import shutil
import subprocess

from helpers import ScriptTest

OLDEST_AND_NEWEST = [
    *("--compiler", "rustc -D warnings"),
    *("--compiler", "rustc -D warnings --edition 2024"),
]
AWKWARD_MODULE = r"""
//! mod tests; in a comment
mod inner;
use inner::Deep;
use io_util::Reader;

/* a /* nested */ #[cfg(test)] mod tests { */
const TEXT: &str = "#[cfg(test)]
mod tests { crate::x io_util::y \" // ";
const RAW: &str = r#"mod gone; "}" "#;

/// Only for the tests.
#[cfg(test)]
const DROPPED: [u8; 1] = { [0] };

pub fn verify<'a>(_: &'a Reader<impl std::io::Read>) {
    let marks = ['"', '{', '\'', '\\'];
    assert_eq!((TEXT.len(), RAW.len(), marks.len()), (50, 14, 4));
    assert_eq!((Deep::NAME, io_util::twice!(2)), (crate::NAME, 4));
}

#[cfg(all(test, unix))]
mod tests {
    const DROPPED: &str = "}";
}
"""
MACRO = """
/// Doubles.
#[macro_export]
macro_rules! twice {
    ($value:expr) => { $crate::double($value) };
}

pub fn double(value: u32) -> u32 { 2 * value }
"""


class Bundle(ScriptTest):
    def setUp(self):
        super().setUp()
        self.use_a_copy()

    def ready(self, problem):
        return self.root / "target/submit" / f"{problem}.rs"

    def test_a_bundle_holds_the_solution_first_and_nothing_of_the_command(self):
        self.script("bundle.py", status=0)
        for problem in ["casilla", "peones", "caballo"]:
            text = self.ready(problem).read_text(encoding="ascii")
            self.assertTrue(text.startswith(f"//! {problem}: "))
            self.assertNotRegex(text, r"cfg\(|#\[test|anyhow|--explain|--check|--help|mod cli")

    def test_a_bundle_follows_the_judges_rules(self):
        self.script("bundle.py", "caballo", status=0)
        subprocess.run(["rustc", self.ready("caballo")], cwd=self.folder, check=True)

        def run(text):
            return subprocess.run("./caballo", input=text, cwd=self.folder, capture_output=True)

        for debris in [b"8 1 4 4 1 3 junk", b"8 8\nD 4\nA 3\n0 0\n", b"D4A3\njunk\0"]:
            self.assertEqual((run(debris).returncode, run(debris).stdout), (0, b"2\n"))
        shutil.copy(self.root / "fixtures/caballo/sample.in", self.folder / "caballo.in")
        self.assertEqual(run(b"").stdout, b"")
        self.assertEqual((self.folder / "caballo.out").read_text(), "10\n")

    def test_a_failure_leaves_no_file(self):
        for path, old, new, reason in [
            ("crates/casilla/src/lib.rs", "b'h'", "b'i'", "fails sample"),
            ("crates/casilla/src/lib.rs", "use std::fmt;", "use anyhow;", "anyhow"),
            ("crates/casilla/src/lib.rs", "use anyhow;", "mod gone;", "gone.rs"),
            ("crates/casilla/src/lib.rs", "mod gone;", "// " + "x" * 50_000, "under 50,000"),
        ]:
            self.write(self.ready("casilla"), "an earlier bundle")
            self.edit(path, old, new)
            self.assertIn(reason, self.script("bundle.py", "casilla", status=1))
            self.assertEqual(list(self.ready("casilla").parent.iterdir()), [])

    def test_it_survives_changes_to_the_source(self):
        source = self.root / "crates/casilla/src"
        self.write(source / "awkward/mod.rs", AWKWARD_MODULE)
        deep = "pub struct Deep;\nimpl Deep { pub const NAME: &'static str = crate::NAME; }"
        self.write(source / "awkward/inner.rs", deep)
        self.edit(source / "lib.rs", "use std::fmt;", "mod awkward;\n\nuse std::fmt;")
        start = "let mut is_first = true;"
        self.edit(source / "lib.rs", start, f"crate::awkward::verify(input);\n{start}")
        self.edit("crates/io-util/src/lib.rs", "mod token;", f"mod token;\n{MACRO}")
        for path in self.root.glob("crates/**/*.rs"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        self.script("bundle.py", "casilla", *OLDEST_AND_NEWEST, status=0)
        text = self.ready("casilla").read_text()
        self.assertIn("//! mod tests; in a comment", text)
        self.assertNotRegex(text, "DROPPED|Only for the tests")

    def test_a_long_file_is_indented_with_tabs_to_fit(self):
        self.edit("crates/caballo/src/lib.rs", "mod board;", "// A note.\n" * 900 + "\nmod board;")
        self.script("bundle.py", "caballo", status=0)
        self.assertIn("\n\tjudge_main();", self.ready("caballo").read_text())

    def test_a_fourth_problem_needs_no_change_to_a_script(self):
        for part in ["crates", "fixtures"]:
            shutil.copytree(self.root / part / "peones", self.root / part / "torres")
        for path in self.root.glob("*/torres/**/*"):
            if path.suffix in (".rs", ".toml", ".err"):
                path.write_text(path.read_text().replace("peones", "torres"))
        self.assertIn("torres.rs is ready", self.script("bundle.py", "torres", status=0))
        self.assertIn("torres/sample", self.script("judge.py", "torres", status=0))
