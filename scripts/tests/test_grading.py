"""judge.py on other people's solutions, however badly they behave."""

import csv
import signal

from helpers import PARENT, ScriptTest

ANSWERS = """
def answers(text):
    numbers = list(map(int, text.split()))[:-2]
    return ["hgfedcba"[row - 1] + str(rank) for row, rank in zip(numbers[::2], numbers[1::2])]
"""
RIGHT = ANSWERS + "for answer in answers(open(0).read()): print(answer)\n"
WITH_FILES = (
    ANSWERS + "print(*answers(open('{0}.in').read()), sep='\\n', file=open('{0}.out', 'w'))"
)


class Grading(ScriptTest):
    def test_each_solution_gets_its_own_verdict(self):
        solutions = {
            "right.py": (RIGHT, "AC"),
            "random.py": ("import random\nrandom.seed()\n" + RIGHT, "AC"),
            "a/nested.py": (RIGHT, "AC"),
            "spaces.py": (RIGHT.replace("(answer)", "(answer, end=' \\r\\n')") + "print()", "AC"),
            "files.py": (WITH_FILES.format("casilla"), "AC"),
            "indents.py": (RIGHT.replace("(answer)", "('', answer)"), "WA"),
            "not-text.py": ("import os\nos.write(1, b'\\xff\\x1b[2J\\0')", "WA"),
            "floods.c": ('#include <stdio.h>\nint main() { for (;;) printf("%9999d", 1); }', "WA"),
            "floods-a-file.py": (
                "f = open('casilla.out', 'w')\nwhile 1: f.write('x' * 9999)",
                "WA",
            ),
            "floods-a-folder.py": (
                "import os\nos.mkdir('a')\nf = open('a/b', 'w')\nwhile 1: f.write('x' * 9999)",
                "WA",
            ),
            "removes-its-folder.py": ("import os, shutil\nshutil.rmtree(os.getcwd())", "WA"),
            "loops.c": ("int main() { for (;;); }", "TLE"),
            "crashes.c": ("#include <stdlib.h>\nint main() { abort(); }", "RE"),
            "exits.py": (RIGHT + "exit(3)", "RE"),
            "broken.cpp": ("int main() { oops }", "CE"),
            "broken.py": ("def", "CE"),
            "broken.rs": ("fn main() { oops }", "CE"),
            "script": ("#!/bin/sh\necho h1", "WA"),
            "no-program": ("#!/no/such/program", "RE"),
        }
        for name, (source, _) in solutions.items():
            self.write(f"class/{name}", source).chmod(0o644 if "." in name else 0o755)
        expected = {name: verdict for name, (_, verdict) in solutions.items()}
        self.assertEqual(self.verdicts("casilla", "class", "--time-limit", 1.5), expected)

    def test_a_failure_shows_its_cause_as_plain_text(self):
        self.write("class/\x1b[2J.py", "print('\\x1b[2J')")
        self.write("class/broken.c", "int main() { return oops; }")
        self.write("class/essay.pdf", "")
        output = self.script("judge.py", "casilla", "class", status=1)
        self.assertNotIn("\x1b", output)
        for part in [
            "WA on sample",
            "expected h1\\n",
            "found \\x1b[2J",
            "oops",
            "skipped essay.pdf",
        ]:
            self.assertIn(part, output)

    def test_files_may_have_another_name(self):
        solution = self.write("files.py", WITH_FILES.format("camera"))
        self.script("judge.py", "casilla", solution, "--files", "camera", status=0)
        self.assertEqual(self.verdicts("casilla", solution), {"files.py": "RE"})

    def test_children_are_ended(self):
        started = self.folder / "started"
        solution = self.write("parent.py", PARENT.format(str(started)) + RIGHT)
        self.script("judge.py", "casilla", solution, status=0)
        self.assert_ended(started.read_text())

    def test_a_signal_ends_the_children_and_leaves_the_spreadsheet_whole(self):
        earlier = self.write("grades.csv", "earlier")
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTERM):
            started = self.write("started", "")
            solution = self.write("parent.py", PARENT.format(str(started)) + "while True: pass")
            flags = ["--time-limit", 60, "--csv", earlier]
            self.interrupt(["judge.py", "casilla", solution, *flags], number)
            self.assertEqual(earlier.read_text(), "earlier")

    def test_many_short_lines_take_little_memory(self):
        self.write("class/lines.py", "print('h1\\n' * 10_000_000)")
        self.write("cases/big.in", "")
        self.write("cases/big.out", "h1\n" * 5 + "h2\n" * 9_000_000)
        report = "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
        self.write(
            "hooks/sitecustomize.py", f"import atexit, resource\natexit.register(lambda: {report})"
        )
        self.environment["PYTHONPATH"] = str(self.folder / "hooks")
        for flags in ([], ["--tokens"], ["--tests", "cases"]):
            output = self.script("judge.py", "casilla", "class", *flags, status=1)
            self.assertIn("lines.py: WA", output)
            self.assertLess(int(output.split()[-1]), 200 << 10)

    def test_a_text_file_is_no_program_and_no_program_is_passed_over(self):
        self.write("class/notes.txt", "Dear teacher").chmod(0o755)
        self.write("class/__main__.py", RIGHT)
        self.write("class/__old/right.py", RIGHT)
        expected = {"__main__.py": "AC", "__old/right.py": "AC"}
        self.assertEqual(self.verdicts("casilla", "class", status=0), expected)

    def test_a_folder_may_be_named_for_its_problem_but_for_no_other(self):
        self.write("casilla/wrong.py", "print(1)")
        self.write("peones/wrong.py", "print(1)")
        self.assertEqual(self.verdicts("casilla", "casilla"), {"wrong.py": "WA"})
        self.assertIn("peones/sample", self.script("judge.py", "casilla", "peones", status=0))

    def test_a_solution_is_not_told_where_we_are(self):
        self.environment |= dict.fromkeys(["PWD", "OLDPWD", "_", "PYENV_DIR"], str(self.root))
        peek = f"import os\nassert {str(self.root)!r} not in os.environ.values()\n"
        self.script("judge.py", "casilla", self.write("peek.py", peek + RIGHT), status=0)

    def test_tokens_forgives_the_layout_alone(self):
        self.write("class/one-line.py", RIGHT.replace("(answer)", "('', answer, end='\\t')"))
        self.write("class/upper.py", RIGHT.replace("(answer)", "(answer.upper())"))
        self.write("class/more.py", RIGHT + "print('end')")
        expected = {"more.py": "WA", "one-line.py": "AC", "upper.py": "WA"}
        self.assertEqual(self.verdicts("casilla", "class", "--tokens"), expected)

    def test_a_users_own_cases(self):
        solution = self.write("right.py", RIGHT)
        for name, text in {
            "1.in": "8 8\n0 0\n",
            "1.ans": "a8\n",
            "more/2.in": "1 2\n0 0\n",
        }.items():
            self.write(f"cases/{name}", text)
        arguments = ["judge.py", "casilla", solution, "--tests", "cases"]
        self.assertIn("cases/more/2.in has no answer", self.script(*arguments, status=2))
        self.write("cases/more/2.out", "h3\n")
        self.assertRegex(
            self.script(*arguments, status=1), r"WA on more/2\n(.*\n)+ +input:\n +1 2\n"
        )
        self.assertIn("WA after 2 inputs", self.script("stress.py", *arguments[1:], status=1))
        self.write("cases/more/2.out", "h2\n")
        self.script(*arguments, status=0)
        self.script("judge.py", "casilla", "--tests", "cases", status=0)

    def test_names_stay_text_in_a_spreadsheet(self):
        for name in ["=1+1.py", "@sum.py", 'Año 1, "A".py']:
            self.write(f"class/{name}", RIGHT)
        self.script("judge.py", "casilla", "class", "--csv", "grades.csv", status=0)
        with open(self.folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
        names = ["'=1+1.py", "'@sum.py", 'Año 1, "A".py']
        self.assertEqual(header, ["solution", "verdict", "seconds", "first failing case"])
        self.assertEqual([row[:2] for row in rows], [[name, "AC"] for name in names])

    def test_the_spreadsheet_never_replaces_a_solution(self):
        solution = self.write("right.py", RIGHT)
        self.script("judge.py", "casilla", solution, "--csv", solution, status=2)
        self.assertEqual(solution.read_text(), RIGHT)
