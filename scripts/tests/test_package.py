"""package.py. `verifyproblem` and `pyctd` must be on the PATH: they come with problemtools."""

import re
import subprocess
import zipfile

from helpers import ROOT, ScriptTest
from support.export import latex
from support.problem import fixtures
from support.run import cargo

PROBLEMS = ["casilla", "peones", "caballo"]
# Each breaks one limit, or the layout.
BROKEN = {
    "casilla": [
        "9 1\n0 0\n",
        "1 9\n0 0\n",
        "1 0\n0 0\n",
        "0 1\n",
        "1 1\n",
        "01 1\n0 0\n",
        "0 0\n\n",
    ],
    "peones": ["0\n", "101\n" + ("1 " * 100 + "1\n") * 101, "1\n3\n", "1\n-1\n", "1\n1 \n", "1\n1"],
    "caballo": [
        *(f"{side} 1\n1 1\n1 1\n" for side in (4, 21)),
        *(f"5 {count}\n" + "1 1\n" * (count + 1) for count in (0, 401)),
        *(f"5 1\n{it}\n1 1\n" for it in ("0 1", "6 1", "1 0", "1 6")),
        *(f"5 1\n1 1\n{it}\n" for it in ("0 1", "6 1", "1 0", "1 6", "1 1\n1 1")),
    ],
}


class Package(ScriptTest):
    def package(self, judge, problem):
        return self.root / "target/package" / judge / f"{problem}.zip"

    def test_kattis_own_tool_finds_no_error(self):
        self.script("package.py", *PROBLEMS, "--for", "kattis", status=0)
        for problem in PROBLEMS:
            with zipfile.ZipFile(self.package("kattis", problem)) as archive:
                archive.extractall(self.folder / problem)
                wrong = [it for it in archive.namelist() if it.startswith("submissions/wrong")]
            self.assertGreater(len(wrong), 1)
            parts = "config validators data submissions"
            self.assertIn(
                " 0 errors", self.shell(f"verifyproblem '{self.folder / problem}' -p {parts}")
            )

    def test_the_validator_and_check_agree(self):
        for problem in PROBLEMS:
            cases = fixtures.everything(problem)
            given = [(it.given, it.format == "statement") for it in cases if it.size < 30_000]
            validator = ["pyctd", ROOT / "fixtures" / problem / "tools/validate.ctd"]
            commands = [validator, [cargo.build(problem), "--check"]]
            for text, is_valid in [*given, *((it.encode(), False) for it in BROKEN[problem])]:
                runs = (subprocess.run(it, input=text, capture_output=True) for it in commands)
                self.assertEqual([run.returncode == 0 for run in runs], [is_valid] * 2, text[:80])

    def test_omegaup_gets_its_layout_with_each_new_case(self):
        self.use_a_copy()
        self.write(self.root / "fixtures/peones/new.v2.in", "1\n0\n")
        self.write(self.root / "fixtures/peones/new.v2.out", "0 0\n")
        self.script("package.py", "peones", "--for", "omegaup", status=0)
        with zipfile.ZipFile(self.package("omegaup", "peones")) as archive:
            names = archive.namelist()
            self.assertEqual(archive.read("cases/new_v2.out"), b"0 0\n")
        cases = {it[1] for name in names if (it := re.fullmatch(r"cases/([\w-]+)\.in", name))}
        self.assertEqual(len(cases), len(list(self.root.glob("fixtures/peones/*.in"))))
        stems = ["examples/sample", *(f"cases/{it}" for it in cases)]
        expected = [stem + suffix for stem in stems for suffix in (".in", ".out")]
        self.assertCountEqual(
            names, [*expected, "statements/es.markdown", "statements/en.markdown"]
        )

    def test_the_same_sources_give_the_same_bytes(self):
        self.script("package.py", "casilla", status=0)
        first = [self.package(it, "casilla").read_bytes() for it in ("kattis", "omegaup")]
        self.use_a_copy()
        self.script("package.py", "casilla", status=0)
        self.assertEqual(
            [self.package(it, "casilla").read_bytes() for it in ("kattis", "omegaup")], first
        )

    def test_a_missing_part_gets_one_line_and_no_zip(self):
        self.use_a_copy()
        for part in ["fixtures/casilla/tools/validate.ctd", "crates/casilla/statement/es.md"]:
            self.write(self.package("kattis", "casilla"), "an earlier package")
            (self.root / part).unlink()
            [line] = self.script("package.py", "casilla", "--for", "kattis", status=1).splitlines()
            self.assertIn(f"{part} is missing", line)
            self.assertFalse(self.package("kattis", "casilla").exists())

    def test_a_statement_becomes_latex(self):
        markdown = "# A & B\n\n50% of `a_b`\n\n- 1 ≤ n\n  more\n\n"
        markdown += "```\n# x\n```\n\n## Sample\n\n```\n1\n```\n"
        expected = [
            r"\problemname{A \& B}",
            r"50\% of \texttt{a\_b}",
            "\\begin{itemize}\n\\item{} 1 $\\le$ n\n  more\n\\end{itemize}",
            "\\begin{verbatim}\n# x\n\\end{verbatim}\n",
        ]
        self.assertEqual(latex.latex(markdown, ["1\n"]), "\n\n".join(expected))
