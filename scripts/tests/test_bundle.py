"""bundle.py, and how its files behave on a judge."""

import re
import shutil
import subprocess
import unittest

from helpers import ROOT, ScriptTest
from support.bundle.checking import judges

IO_UTIL = "io-util.workspace = true"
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
NAMES = """
// A comment of mine.
use io_util::{Reader, self, twice};
use io_util as util;
use {io_util::tell, std::io};

struct Holder { io_util: u32 }

fn io_util<T>(io_util: T) -> T { io_util }

fn main() {
    let mut input:io_util::Reader<_> = Reader::new("stdin", io::stdin());
    let io_util = input.int("it", 0..=9).unwrap();
    let (cast, field) = (io_util as u64, Holder { io_util }.io_util as u8);
    let _ = (self::io_util::<u8>(1), tell as fn(&str, u8), ::io_util::about);
    print!("{} {} {} ", twice!(io_util), util::twice!(3), mine::four());
    println!("{} {}", cast, field);
}
"""


class Bundle(ScriptTest):
    def setUp(self):
        super().setUp()
        self.use_a_copy()

    def ready(self, problem):
        return self.root / "target/submit" / f"{problem}.rs"

    def test_a_bundle_holds_the_solution_first_and_nothing_of_the_command(self):
        self.assertNotIn("edition", self.script("bundle.py", status=0))
        for problem in ["casilla", "peones", "caballo"]:
            text = self.ready(problem).read_text(encoding="ascii")
            self.assertTrue(text.startswith(f"//! {problem}: "))
            self.assertNotRegex(
                text, r"cfg\(|#\[test|anyhow|--explain|--check|--help|mod cli|line_watch"
            )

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
            ("crates/casilla/src/lib.rs", "use std::fmt;", "use std::gone;", "std::gone"),
            ("crates/casilla/src/lib.rs", "use std::gone;", "mod gone;", "gone.rs"),
        ]:
            self.write(self.ready("casilla"), "an earlier bundle")
            self.edit(path, old, new)
            self.assertIn(reason, self.script("bundle.py", "casilla", status=1))
            self.assertEqual(list(self.ready("casilla").parent.iterdir()), [])
            self.assertEqual((self.root / "target/failed/casilla.rs").exists(), "fails" in reason)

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
        self.edit("crates/caballo/src/lib.rs", "mod board;", "// A note.\n" * 10 + "\nmod board;")
        self.script("bundle.py", "caballo", status=0)
        text = self.ready("caballo").read_text()
        self.assertIn("\n\tjudge_main();", text)
        self.assertIn("\nmod board {\n//! Squares", text)

    def crate(self, files, dependencies=IO_UTIL):
        manifest = '[package]\nname = "mine"\nedition = "2024"\n[dependencies]\n' + dependencies
        shutil.rmtree(self.root / "crates/mine", ignore_errors=True)
        self.write(self.root / "crates/mine/Cargo.toml", manifest)
        for name, text in files.items():
            self.write(self.root / "crates/mine/src" / name, text)

    def test_a_crate_without_io_util_or_fixtures_gets_none_of_it(self):
        main = "// Mine.\nmod part;\nfn main() { let io_util = part::one(); dbg!(io_util as u64); }"
        self.crate({"main.rs": main, "part.rs": "pub fn one() -> u8 { 1 }"}, "")
        self.assertIn("no case was run", self.script("bundle.py", "mine", status=0))
        text = self.ready("mine").read_text()
        self.assertTrue("// Mine." in text and len(text) < 200, text)

    def test_io_util_may_be_named_in_any_way(self):
        self.edit("crates/io-util/src/lib.rs", "mod token;", f"mod token;\n{MACRO}")
        self.crate({"main.rs": NAMES, "lib.rs": "pub fn four() -> u32 { io_util::twice!(2) }"})
        self.write(self.root / "fixtures/mine/sample.in", "3")
        self.write(self.root / "fixtures/mine/sample.out", "6 6 4 3 3\n")
        self.shell("cargo check --package mine")
        self.assertIn(
            "passed 1 case", self.script("bundle.py", "mine", *OLDEST_AND_NEWEST, status=0)
        )
        text = self.ready("mine").read_text()
        self.assertLess(len(text), 10_240)
        self.assertIn("// A comment of mine.", text)
        self.assertNotRegex(text, "///|mod bulk|mod parse|\n    mod reader")

    def test_twenty_lines_with_every_kind_of_read_fit_omegaup(self):
        reads = 'input.int("n", 1..=9)?; input.parse::<i64>("x")?; input.token()?.letter("c", 8)?;'
        body = f'let mut input = io_util::Reader::new("stdin", std::io::stdin());\n{reads}\nOk(())'
        notes = "// A line of a usual length.\n" * 15
        self.crate({"main.rs": f'{notes}fn main() {{ io_util::run("mine", |_| {{\n{body} }}) }}'})
        self.script("bundle.py", "mine", status=0)
        self.assertLess(self.ready("mine").stat().st_size, 10_240)

    def test_a_longer_program_that_reads_integers_fits_omegaup(self):
        example = (self.root / "crates/io-util/examples/sum.rs").read_text()
        self.crate({"main.rs": "// A line of a usual length.\n" * 20 + example})
        self.script("bundle.py", "mine", *OLDEST_AND_NEWEST, status=0)
        self.assertLess(self.ready("mine").stat().st_size, 10_240)

    def test_included_files_are_put_in(self):
        main = 'include!("part/items.rs");\n// include!("no.rs")\nfn main() {\n'
        main += 'print!("{}{:?}{}", TEXT, include_bytes!("data"), 2 * include!("sum.rs")); }'
        files = {
            "main.rs": main,
            "part/items.rs": '/// Text.\nconst TEXT: &str = include_str!("../text");',
            "text": 'año "\\n"\r\n    }',
            "data": b'\xff"',
            "sum.rs": "1 + 2 // three",
        }
        self.crate(files, "")
        self.write(self.root / "fixtures/mine/sample.in", "")
        self.write(self.root / "fixtures/mine/sample.out", files["text"] + "[255, 34]6")
        self.script("bundle.py", "mine", *OLDEST_AND_NEWEST, status=0)
        self.crate({"main.rs": 'include!(concat!("a", ".rs"));'}, "")
        [line] = self.script("bundle.py", "mine", status=1).splitlines()
        self.assertIn("one plain string", line)

    def test_the_last_line_says_why_there_is_no_file(self):
        choice = '#[cfg_attr(unix, path = "other.rs")] mod sum;\nfn main() {}'
        for main, cause in [
            ("use io_util::cli::Input;\nfn main() {}", "io_util::cli is never submitted"),
            (choice, "module sum with cfg_attr"),
            ('include!(concat!(env!("OUT_DIR"), "/a.rs"));', "build.rs"),
            ("fn main() {} }", "the brackets in .*main.rs do not match"),
            ("use a as;\nfn main() {}", "Cargo does not build the crate either"),
            ("fn main() { 1 }", "Cargo does not build the crate either: .*E0308"),
            ('fn main() { env!("CARGO"); env!("CARGO_BIN_NAME"); }', "as one file: .*CARGO"),
            ('#[path = "main.rs"] mod again;', "includes itself"),
        ]:
            self.crate({"main.rs": main, "sum.rs": "", "other.rs": ""})
            self.assertRegex(self.script("bundle.py", "mine", status=1).splitlines()[-1], cause)

    def test_a_file_that_needs_a_newer_edition_is_written_and_names_it(self):
        borrows_again = """fn main() {
            let cell = std::cell::RefCell::new(None);
            if let Some(()) = *cell.borrow() {} else { *cell.borrow_mut() = Some(()); };
        }"""
        self.write(self.root / "fixtures/mine/sample.in", "")
        for main, line in [
            (
                "fn main() { let _ = i64::try_from(1u64); }",
                "It needs edition 2021 or 2024, which omegaUp, DOMjudge, CMS and Judge0 lack.",
            ),
            (
                borrows_again,
                "It needs edition 2024, which omegaUp, DOMjudge, CMS, Judge0, "
                "DMOJ, Kattis and Library Checker lack. "
                "It fails a case in edition 2015 or 2021, because of `main`.",
            ),
        ]:
            self.crate({"main.rs": main}, "")
            self.assertEqual(self.script("bundle.py", "mine", status=0).splitlines()[1:], [line])
            self.assertEqual(self.ready("mine").read_text(), main + "\n")
            self.script("bundle.py", "mine", "--compiler", "rustc -O", status=1)
            self.assertFalse(self.ready("mine").exists())

    def test_an_edition_in_which_it_means_something_else_is_named(self):
        drops = """struct D; impl Drop for D { fn drop(&mut self) { print!("d") } }
            struct Both { d: D, n: u8 }
            fn main() {
                let both = Both { d: D, n: 1 };
                Some(1).map(move |n| n + both.n);
                print!("e");
            }"""
        borrows_again = """fn again(cell: &std::cell::RefCell<Option<()>>) {
                if let Some(()) = *cell.borrow() {} else { cell.take(); };
            }
            fn main() { again(&Some(()).into()) }"""
        with_no_flag = "omegaUp, DOMjudge, CMS and Judge0"
        for edition, main, editions, place, names in [
            (2024, "fn main() {\n[1u8].into_iter().count(); }", 2015, "line 2", with_no_flag),
            (2021, drops, 2015, "line 5", with_no_flag),
            (2024, 'fn main() { let n = 1; panic!("{n}") }', 2015, "line 1", with_no_flag),
            (2018, drops, "2021 or 2024", "line 5", "DMOJ, .* Codeforces, AtCoder and Luogu"),
            (2024, borrows_again, "2015 or 2021", "`again`", "omegaUp, .* and Library Checker"),
            (2021, borrows_again, 2024, "`again`", "AtCoder and Luogu"),
        ]:
            with self.subTest(edition=edition, main=main):
                self.crate({"main.rs": main}, "")
                self.edit("crates/mine/Cargo.toml", "2024", str(edition))
                self.assertRegex(
                    self.script("bundle.py", "mine", status=0).splitlines()[-1],
                    f"^It may answer differently in edition {editions}, because of {place}. "
                    f"{names} have no other edition for it.$",
                )

    def test_no_read_of_io_util_depends_on_the_edition(self):
        reads = """input.line()?; input.at_end()?; input.integers::<u8>(1, "a")?;
            input.parse::<f64>("b")?; input.int("c", 1..=2)?; input.token()?.letter("d", 8)?;"""
        example = (self.root / "crates/io-util/examples/sum.rs").read_text()
        self.crate({"main.rs": example.replace("let count", f"{reads} let count")})
        self.assertNotIn("edition", self.script("bundle.py", "mine", status=0))

    def test_it_uses_and_names_the_compiler_that_cargo_uses(self):
        self.crate({"main.rs": "fn main() {}"}, "")
        sysroot = self.folder / "pinned"
        # It is the real compiler, but gives another version and another folder when asked for them.
        compiler = f"""#!/bin/sh
            case "$*" in
                *src/*|*crate-name\\ ___*) ;;
                *--print=sysroot*) echo {sysroot}; exit;;
                *--version) echo rustc 1.2.3; exit;;
            esac
            exec rustc "$@" """
        self.write(sysroot / "bin/rustc", compiler).chmod(0o755)
        self.write(self.root / ".cargo/config.toml", f'build.rustc = "{sysroot}/bin/rustc"')
        for flags in [[], ["--compiler", "rustc -O"]]:
            self.assertIn("with Rust 1.2.3", self.script("bundle.py", "mine", *flags, status=0))

    def test_a_copy_of_ours_submits_the_main_that_its_owner_wrote(self):
        self.script("new.py", "--like", "casilla", "twice", status=0)
        self.assertNotIn("short.rs", self.script("bundle.py", "twice", status=0))
        self.assertIn("judge_main();", self.ready("twice").read_text())
        main = 'fn main() { let twice = 2; println!("{}", twice) }\n'
        self.write(self.root / "crates/twice/src/main.rs", main)
        self.script("bundle.py", "twice", status=0)
        self.assertEqual(self.ready("twice").read_text(), main)

    def test_a_file_that_fails_a_case_is_kept_elsewhere(self):
        main = 'fn main() { println!("NO") }\n'
        self.crate({"main.rs": main}, "")
        self.write(self.root / "fixtures/mine/sample.in", "")
        self.write(self.root / "fixtures/mine/sample.out", "No")
        output = self.script("bundle.py", "mine", status=1)
        self.assertNotIn("ready", output)
        kept = re.search(r"fails the case sample.* kept as (.*)\.$", output.splitlines()[-1])[1]
        self.assertEqual((self.folder / kept).read_text(), main)

    def test_one_crates_trouble_stops_no_other(self):
        self.script("new.py", "other", status=0)
        two = '[[bin]]\nname = "a"\n[[bin]]\nname = "b"'
        for manifest, cause in [(two, "it needs one program"), ("", "src/bin/ are left out")]:
            self.crate({"bin/a.rs": "fn main() {}", "bin/b.rs": "fn main() {}"}, manifest)
            output = self.script("bundle.py", "mine", "other", status=1)
            self.assertRegex(output, f"(?s){cause}.*other.rs is ready")

    def test_a_bundle_is_the_crate_that_cargo_builds(self):
        prints = 'fn main() {{ println!("{{}}", {}); }}'.format
        seven = "pub fn seven() -> u8 { 7 }"
        macro = "macro_rules! n {{ () => {{ {} }} }}\n".format
        exported = "#[macro_export]\n" + macro(7)
        features = '[features]\ndefault = ["a"]\na = ["b"]\nb = []\nc = []'
        switched = """#[cfg(feature = "b")] mod ops;
            #[cfg(not(feature = "a"))] mod ops { pub fn seven() -> u8 { 0 } }
            #[cfg(feature = "c")] mod gone;
            const OFF: u8 = cfg!(any(feature = "c", not(feature = "default"))) as u8;
            fn more() -> u8 { let feature = "a"; feature.len() as u8 - 1 + OFF }
        """
        self.write(self.root / "fixtures/mine/sample.in", "")
        self.write(self.root / "fixtures/mine/sample.out", "7")
        for manifest, files in [
            (
                '[lib]\nname = "other"\npath = "src/x/y.rs"',
                {
                    "main.rs": prints("other::ops::seven()"),
                    "x/y.rs": "pub mod ops;",
                    "x/ops.rs": seven,
                },
            ),
            ('[[bin]]\nname = "a"\npath = "src/bin/a.rs"', {"bin/a.rs": prints(7)}),
            (
                "",
                {
                    "main.rs": macro(7) + "mod ops;\n" + macro(0) + prints("ops::seven() + n!()"),
                    "ops.rs": seven.replace("7", "n!()"),
                },
            ),
            (
                "",
                {
                    "main.rs": prints("mine::ops::n!() + mine::ops::m!() - mine::n!()"),
                    "lib.rs": "pub mod ops;",
                    "ops.rs": exported + "pub use {n};\npub use n as m;",
                },
            ),
            (
                "",
                {
                    "main.rs": "//! Mine.\n#![allow(unused)]\n/// No lines.\n"
                    + macro(0).replace("n {", "line {")
                    + prints("mine::seven()"),
                    "lib.rs": "pub fn seven() -> u32 { 6 + line!().min(1) }",
                },
            ),
            (features, {"main.rs": switched + prints("ops::seven() + more()"), "ops.rs": seven}),
        ]:
            with self.subTest(files):
                self.crate(files, manifest)
                self.script("judge.py", "mine", status=0)
                self.assertNotIn("left out", self.script("bundle.py", "mine", status=0))

    def test_the_last_line_says_if_it_is_too_large_for_omegaup(self):
        reads = 'input.integer::<u8>("n").unwrap(); input.line().unwrap();'
        start = 'fn main() { let mut input = io_util::Reader::new("stdin", std::io::stdin());'
        for main, ending in [
            ("fn main() {}", "has none.$"),
            ("// A note.\n" * 1000 + "fn main() {}", "limit of 10,240 bytes.$"),
            (
                "// A note.\n" * 6000 + "fn main() {}",
                r"too large for SPOJ \(50,000\), Codeforces \(65,535\) and DMOJ \(65,536\).$",
            ),
            (
                "// A note.\n" * 200 + f"{start} {reads} }}",
                r"10,240 bytes, and would have 1\d,\d+ ",
            ),
        ]:
            self.crate({"main.rs": main})
            self.assertRegex(self.script("bundle.py", "mine", status=0).splitlines()[-1], ending)

    def test_programs_in_src_bin_are_named(self):
        self.crate({"bin/a.rs": "fn main() {}"})
        self.assertRegex(self.script("bundle.py", "mine", status=2), "src/bin/.*move a program")
        self.crate({"bin/a.rs": "fn main() {}", "main.rs": "fn main() {}"})
        self.assertIn("src/bin/a.rs is left out", self.script("bundle.py", "mine", status=0))

    def test_a_bundle_holds_the_read_of_lines_only_if_it_is_used(self):
        start = 'fn main() { let mut input = io_util::Reader::new("stdin", std::io::stdin());'
        for read, is_held in [("line()", True), ("at_end()", True), ('parse::<u8>("x")', False)]:
            self.crate({"main.rs": f"{start} input.{read}.unwrap(); }}"})
            self.script("bundle.py", "mine", *OLDEST_AND_NEWEST, status=0)
            self.assertEqual("mod line" in self.ready("mine").read_text(), is_held)
            self.assertLess(self.ready("mine").stat().st_size, 10_240)

    def test_a_compilers_path_keeps_its_backslashes(self):
        self.crate({"main.rs": "fn main() {}"}, "")
        for name, quote in [(r"C:\rust\bin", ""), (r"C:\Program Files\new", '"')]:
            compiler = self.write(f"{name}/rustc", '#!/bin/sh\nexec rustc "$@"')
            compiler.chmod(0o755)
            self.script("bundle.py", "mine", "--compiler", f"{quote}{compiler}{quote} -O", status=0)


class Judges(unittest.TestCase):
    def test_the_manual_has_the_same_table(self):
        page = (ROOT / "scripts/docs/submitting.md").read_text()
        table = page.split("| judge | editions | largest file, in bytes |")[1].split("\n\n")[0]
        in_the_manual = []
        for row in table.splitlines()[2:]:
            name, editions, size = [cell.strip() for cell in row.split("|")[1:4]]
            limit = re.match(r"[\d,]+", size)
            most_bytes = int(limit[0].replace(",", "")) if limit else None
            in_the_manual.append((name, tuple(re.findall(r"20\d\d", editions)), most_bytes))
        self.assertEqual(in_the_manual, judges.JUDGES)

    def test_a_file_may_be_as_large_as_the_limit(self):
        for size, refusing in [
            (10_240, []),
            (10_241, ["omegaUp"]),
            (65_536, ["omegaUp", "SPOJ", "Codeforces"]),
            (69_076, ["omegaUp", "SPOJ", "Codeforces", "DMOJ"]),
        ]:
            self.assertEqual(list(judges.limits_below(size)), refusing)
