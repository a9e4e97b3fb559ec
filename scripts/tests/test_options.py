"""A problem's tools/options.txt, and the limits of its own crate."""

import shutil
import zipfile
from pathlib import Path

from helpers import ScriptTest


class OwnOptions(ScriptTest):
    def setUp(self):
        super().setUp()
        self.use_a_copy()

    def problem(self, name, main, answer):
        self.write(
            self.root / f"crates/{name}/Cargo.toml", f'[package]\nname = "{name}"\nedition = "2024"'
        )
        self.write(self.root / f"crates/{name}/src/main.rs", f"fn main() {{ {main} }}")
        self.write(self.root / f"fixtures/{name}/sample.in", "")
        self.write(self.root / f"fixtures/{name}/sample.out", answer)

    def options(self, name, text):
        self.write(self.root / f"fixtures/{name}/tools/options.txt", text)

    def test_they_hold_in_every_script_unless_the_command_line_says_otherwise(self):
        self.problem("third", 'println!("{}", 1.0 / 3.0)', "0.333\n")
        self.options("third", "\ufeff# Fractions.\r\n--tolerance 1e-3\r\n\r\n--time-limit=2\r\n")
        self.write(self.root / "fixtures/third/tools/generate.py", "def inputs(*_):\n    yield '1'")
        solution = self.write("class/a.py", "print(0.3334)")
        for arguments in [
            ["judge.py", "third"],
            ["judge.py", "third", solution],
            ["bundle.py", "third"],
            ["stress.py", "third", solution],
        ]:
            self.script(*arguments, status=0)
            self.script(*arguments, "--within", 0, status=1)
        self.script("grade.py", "third", "class", "--out", "marks", status=0)
        self.assertIn('"10"', (self.folder / "marks/marks.csv").read_text())

    def test_cargo_test_asks_the_scripts(self):
        self.problem("third", 'println!("{}", 1.0 / 3.0)', "0.333\n")
        test = '#[path = "../../io-util/tests/shared/fixtures.rs"]\nmod fixtures;\n'
        self.write(self.root / "crates/third/tests/fixtures.rs", test)
        tools = self.root / "fixtures/third/tools"
        checker = "import sys\nexit({!r} not in open(sys.argv[2]).read())".format
        for name, right, wrong in [
            ("options.txt", "--tolerance 1e-3", "--tolerance 1e-5"),
            ("checker.py", checker(".3"), checker(".4")),
        ]:
            self.write(tools / name, right)
            self.shell("cargo test --package third")
            self.write(tools / name, wrong)
            self.assertIn("failed: third/sample", self.shell("cargo test --package third", 101))
            (tools / name).unlink()

    def test_a_wrong_option_is_named_with_its_file(self):
        for text, cause in [
            ("--fast", "unrecognized arguments: --fast"),
            ("--checker c.py", "unrecognized"),
            ("--tolerance 2", "less than 1"),
            (
                "--memory-limit 256MB",
                "whole number of MiB with no unit, such as 256, but is '256MB'",
            ),
            ("--memory-limit 0.5", "a whole number"),
            ("--time-limit 1,5", "of seconds, such as 2 or 1.5, but is '1,5'"),
            ("--tolerance 1%", "such as 0.001"),
            ("--time-limit", "expected one argument"),
            ("--tolerance 0.1 --within 1", "not allowed with"),
            ("--within '1", "quotation"),
            ("--tokens".encode("utf-16"), "not UTF-8"),
        ]:
            self.options("casilla", text)
            for script in ("judge.py", "bundle.py", "package.py"):
                [line] = self.script(script, "casilla", status=2).splitlines()
                self.assertRegex(line, f"fixtures/casilla/tools/options.txt.*{cause}")

    def test_a_package_has_the_comparison_or_is_refused(self):
        for known_wrong in self.root.glob("fixtures/casilla/solutions/*-*"):
            known_wrong.unlink()
        for text, written in [
            ("--within 0.1", []),
            ("--tokens", ["kattis", "omegaup"]),
            ("--tolerance 1e-6 --time-limit 1.5 --memory-limit 64", ["kattis"]),
        ]:
            self.options("casilla", text)
            self.assertIn(
                f"it has {text.split()[0]}", self.script("package.py", "casilla", status=1)
            )
            zips = sorted(self.root.glob("target/package/*/casilla.zip"))
            self.assertEqual([path.parent.name for path in zips], written)
        with zipfile.ZipFile(zips[0]) as archive:
            self.assertEqual(archive.read("domjudge-problem.ini"), b"timelimit = 1.5\n")
            settings = "case_sensitive float_tolerance 0.000001000001\nlimits:\n  memory: 64\n"
            self.assertIn(settings, archive.read("problem.yaml").decode())
            archive.extractall(self.folder / "casilla")
        self.assertIn(" 0 errors", self.shell(f"verifyproblem '{self.folder}/casilla' -p config"))

        # Kattis's own validator exits with 42 for a right answer, and with 43 for a wrong one.
        tools = Path(shutil.which("verifyproblem")).parents[1]
        [validator] = tools.glob("lib/*/site-packages/problemtools/support/default_validator")
        answer = self.write("answer", "0.333333\n")
        check = f"{validator} {answer} {answer} {self.folder} {settings.splitlines()[0]}"
        for output, status in [("0.333334", 42), ("0.333332", 42), ("0.3333341", 43)]:
            self.shell(f"echo {output} | {check}", status)

    def test_kattis_accepts_a_package_with_a_shorter_limit_than_its_own(self):
        solutions = self.root / "fixtures/casilla/solutions"
        for known_wrong in solutions.glob("*-*"):
            known_wrong.unlink()
        waits = """#include <time.h>
            __attribute__((constructor))
            void wait(void) {{ while (clock() < {} * CLOCKS_PER_SEC); }}
        """.format
        for name, seconds in [("slow.c", 0.4), ("endless.c", 99)]:
            self.write(solutions / name, waits(seconds) + (solutions / "right.c").read_text())
        self.options("casilla", "--time-limit 0.2")
        output = self.script("package.py", "casilla", "--for", "kattis", status=0)
        self.assertRegex(output, r"(?s)left out slow.c.*Kattis sets the limit itself")
        with zipfile.ZipFile(self.root / "target/package/kattis/casilla.zip") as archive:
            self.assertIn("submissions/time_limit_exceeded/endless.c", archive.namelist())
            archive.extractall(self.folder / "casilla")
        report = self.shell(f"verifyproblem '{self.folder}/casilla' -p submissions")
        self.assertIn(" 0 errors", report)

    def test_a_crate_has_the_limits_of_any_solution(self):
        self.problem("slow", "loop { std::hint::black_box(()); }", "")
        self.options("slow", "--time-limit 0.1")
        self.assertRegex(self.script("judge.py", "slow", status=1), r"TLE: .* 0\.\d+ s")
        self.assertRegex(self.script("bundle.py", "slow", status=1), r"TLE: .* 0\.\d+ s")
        self.problem("long", 'print!("{}", "x".repeat(40_000_000))', "x" * 40_000_000)
        self.script("judge.py", "long", status=0)
        self.script("bundle.py", "long", status=0)

    def test_a_crate_that_does_not_compile_stops_no_other(self):
        for name, main in [("a", ""), ("b", "1 +"), ("c", "")]:
            self.problem(name, main, "")
        output = self.script("judge.py", "a", "b", "c", status=1)
        self.assertIn("c/sample\n\nfailed: b, which does not compile\n2 passed, 1 failed\n", output)
        output = self.script("judge.py", "a", "b", "c", "--tokens", status=1)
        self.assertEqual((output.count("1 of 1 accepted"), output.count("b: CE")), (2, 1))
