"""package.py. The PATH must have problemtools' `verifyproblem` and `pyctd`, and `dmoj-cli`."""

import re
import shutil
import subprocess
import zipfile

from helpers import ROOT, ScriptTest
from support.packages import latex
from support.packages.package import whole_source
from support.packages.web_page import web_page
from support.problem import fixtures, statement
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
        *(f"5 1\n{square}\n1 1\n" for square in ("0 1", "6 1", "1 0", "1 6")),
        *(f"5 1\n1 1\n{square}\n" for square in ("0 1", "6 1", "1 0", "1 6", "1 1\n1 1")),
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
                wrong = [
                    name for name in archive.namelist() if name.startswith("submissions/wrong")
                ]
            self.assertGreater(len(wrong), 1)
            parts = "config validators data submissions"
            self.assertIn(
                " 0 errors", self.shell(f"verifyproblem '{self.folder / problem}' -p {parts}")
            )

    def test_dmoj_s_own_judge_runs_every_case(self):
        self.script("package.py", "--for", "dmoj", status=0)
        wrong = {
            "casilla": ("CPP17", "files-not-mirrored.cpp"),
            "peones": ("C", "captures-across-edge.c"),
            "caballo": ("C", "king-walks-at-most-2.c"),
        }
        commands = []
        for problem in PROBLEMS:
            with zipfile.ZipFile(self.package("dmoj", problem)) as archive:
                archive.extractall(self.folder / "problems" / problem)
            for language, name in [("C", "right.c"), wrong[problem]]:
                source = whole_source(ROOT / "fixtures" / problem / "solutions" / name)
                path = self.write(f"{problem}/{name}", source)
                commands.append(f"submit {problem} {language} {path} --time-limit 10\n")
        runtime = f"{{gcc: {shutil.which('gcc')}, g++17: {shutil.which('g++')}}}"
        settings = f"problem_storage_globs: [{self.folder}/problems/*]\nruntime: {runtime}\n"
        judge = f"dmoj-cli -c {self.write('judge.yml', settings)} --no-ansi -e C,CPP17"
        self.environment["HOME"] = str(self.folder)
        output = self.shell(f"{judge} < {self.write('commands', ''.join(commands))}")

        _, *reports = output.split("Start grading")
        verdicts = [re.findall(r"Test case +\d+ +(\w+)", report) for report in reports]
        for problem, right, failing in zip(PROBLEMS, verdicts[::2], verdicts[1::2], strict=True):
            cases = list(ROOT.glob(f"fixtures/{problem}/*.in"))
            self.assertEqual(right, ["AC"] * len(cases), output)
            self.assertIn("WA", failing, output)

    def test_only_an_answer_too_long_for_omegaup_gets_advice(self):
        self.use_a_copy()
        self.assertNotIn("limit", self.script("package.py", "--for", "omegaup", status=0))
        self.write(self.root / "fixtures/casilla/long.in", "1 1\n" * 3414 + "0 0\n")
        self.write(self.root / "fixtures/casilla/long.out", "h1\n" * 3414)
        output = self.script("package.py", "casilla", "--for", "omegaup", status=0)
        self.assertRegex(output, "long has 10,242 bytes.*raise the output limit")

    def test_domjudge_and_students_get_whole_web_pages(self):
        self.use_a_copy()
        self.script("package.py", "peones", "--for", "kattis", status=0)
        with zipfile.ZipFile(self.package("kattis", "peones")) as archive:
            self.assertNotIn("problem.txt", archive.namelist())
            both = archive.read("problem.html").decode()
        for language, title in [("es", "Peones atorados"), ("en", "Stuck pawns")]:
            handout = (self.root / f"target/package/statement/peones.{language}.html").read_text()
            for page in (both, handout):
                self.assertIn(f"<h1>{title}</h1>", page)
                self.assertIn("<pre><code>3 4\n</code></pre>", page)
                self.assertNotRegex(page, "src=|href=|```")
        page = web_page({"en": "# <b>\n\nIf `a<b`:\n- x & y\n\n```\n<script>\n```\n"}, 1)
        self.assertIn("<p>If <code>a&lt;b</code>:</p>\n<ul><li>x &amp; y</li></ul>", page)
        self.assertNotRegex(page, "<b>|<script>")

    def test_an_unreadable_file_is_named(self):
        self.use_a_copy()
        self.write(self.root / "crates/casilla/statement/es.md", "# Cámara".encode("latin-1"))
        (self.root / "fixtures/peones/gone.in").symlink_to("nowhere")
        output = self.script("package.py", "--for", "omegaup", status=1)
        for part in ["statement/es.md is not UTF-8", "gone.in", "caballo.zip is ready"]:
            self.assertIn(part, output)

    def test_the_latex_loses_nothing_but_the_sections_of_the_sample(self):
        markdown = "# A\n\n## Example\n\n### In\n\n```\n1\n```\n\n### Out\n\n```\n2\n```\n\n"
        markdown += "## Why\n\n```\n1\n```\n\nIn\n1998. So:\n1. one\n2. two\n"
        expected = [
            r"\problemname{A}",
            r"\section*{Why}",
            "\\begin{verbatim}\n1\n\\end{verbatim}",
            "In\n1998. So:",
            "\\begin{enumerate}\n\\item{} one\n\\item{} two\n\\end{enumerate}\n",
        ]
        self.assertEqual(latex.latex(markdown, ["1\n", "2\n"]), "\n\n".join(expected))

    def test_the_validator_and_check_agree(self):
        for problem in PROBLEMS:
            cases = fixtures.everything(problem)
            given = [
                (case.given, case.format == "statement") for case in cases if case.size < 30_000
            ]
            validator = ["pyctd", ROOT / "fixtures" / problem / "tools/validate.ctd"]
            commands = [validator, [cargo.build(problem), "--check"]]
            for text, is_valid in [*given, *((text.encode(), False) for text in BROKEN[problem])]:
                runs = (
                    subprocess.run(command, input=text, capture_output=True) for command in commands
                )
                self.assertEqual([run.returncode == 0 for run in runs], [is_valid] * 2, text[:80])

    def test_omegaup_gets_its_layout_with_each_new_case(self):
        self.use_a_copy()
        self.write(self.root / "fixtures/peones/new.v2.in", "1\n0\n")
        self.write(self.root / "fixtures/peones/new.v2.out", "0 0\n")
        self.script("package.py", "peones", "--for", "omegaup", status=0)
        with zipfile.ZipFile(self.package("omegaup", "peones")) as archive:
            names = archive.namelist()
            self.assertEqual(archive.read("cases/new_v2.out"), b"0 0\n")
        cases = {match[1] for name in names if (match := re.fullmatch(r"cases/([\w-]+)\.in", name))}
        self.assertEqual(len(cases), len(list(self.root.glob("fixtures/peones/*.in"))))
        stems = ["examples/sample", *(f"cases/{case}" for case in cases)]
        expected = [stem + suffix for stem in stems for suffix in (".in", ".out")]
        self.assertCountEqual(
            names, [*expected, "statements/es.markdown", "statements/en.markdown"]
        )

    def test_the_same_sources_give_the_same_bytes(self):
        self.script("package.py", "casilla", status=0)
        first = [
            self.package(judge, "casilla").read_bytes() for judge in ("kattis", "omegaup", "dmoj")
        ]
        self.use_a_copy()
        self.script("package.py", "casilla", status=0)
        self.assertEqual(
            [
                self.package(judge, "casilla").read_bytes()
                for judge in ("kattis", "omegaup", "dmoj")
            ],
            first,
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


class Handouts(ScriptTest):
    def test_which_lines_are_not_supported(self):
        for text, wanted in [
            ("a\n**b** c\n_d_ e", [(2, "bold or italic text"), (3, "bold or italic text")]),
            (
                "| a | b |\n|---|---|\n| 1 | 2 |\n\na | b\n--- | ---",
                [(1, "a table"), (6, "a table")],
            ),
            ("See [this](a.html).\n> A.", [(1, "a link or an image"), (2, "a quotation")]),
            ("Print $n^2$.", [(1, "a formula")]),
            ("* a * b * c, 2*n*m, a_i and b_i, |x| ≤ 9, t[i](j), $5 or $6", []),
            ("`**a**`\n```\n| a |\n```", []),
        ]:
            self.assertEqual(list(statement.unsupported_lines(text)), wanted, text)

    def test_a_handout_has_the_rules_and_its_raw_markdown_is_named(self):
        self.use_a_copy()
        self.write(self.root / "fixtures/casilla/tools/options.txt", "--time-limit 1.5")
        self.edit("crates/casilla/statement/es.md", "\n\n", "\n\n**Ojo.**\n\n")
        output = self.script("package.py", "casilla", "--for", "dmoj", status=0)
        self.assertIn("statement/es.md:3: bold or italic text is not supported", output)
        self.assertNotIn("en.md", output)
        for language, prompt in [("es", "Dame n:"), ("en", "Enter n:")]:
            page = self.root / f"target/package/statement/casilla.{language}.html"
            self.assertRegex(page.read_text(), f"(?s)1.5 s.*{prompt}")
