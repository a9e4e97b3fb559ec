"""judge.py on other people's solutions, however badly they behave."""

import csv
import os
import signal
import subprocess
import time

from helpers import ScriptTest

ANSWERS = """
def answers(text):
    numbers = list(map(int, text.split()))[:-2]
    return ["hgfedcba"[row - 1] + str(rank) for row, rank in zip(numbers[::2], numbers[1::2])]
"""
RIGHT = ANSWERS + "for answer in answers(open(0).read()): print(answer)\n"
WITH_FILES = (
    ANSWERS + "print(*answers(open('{0}.in').read()), sep='\\n', file=open('{0}.out', 'w'))"
)
# Starts one child in its own process group and one in a new session, and lists them in a file.
PARENT = """
import os, subprocess
for apart in (False, True):
    child = subprocess.Popen(["sleep", "300"], start_new_session=apart)
    print(child.pid, os.getpid(), file=open({!r}, "a"), flush=True)
"""


class Grading(ScriptTest):
    def assert_ended(self, list_of_processes):
        processes = list_of_processes.read_text().split()
        self.assertTrue(processes)
        for process in processes:
            self.assertRaises(ProcessLookupError, os.kill, int(process), 0)

    def test_each_solution_gets_its_own_verdict(self):
        solutions = {
            "right.py": (RIGHT, "AC"),
            "random.py": ("import random\nrandom.seed()\n" + RIGHT, "AC"),
            "ana/nested.py": (RIGHT, "AC"),
            "spaces.py": (RIGHT.replace("(answer)", "(answer, end=' \\r\\n')") + "print()", "AC"),
            "files.py": (WITH_FILES.format("casilla"), "AC"),
            "indents.py": (RIGHT.replace("(answer)", "('', answer)"), "WA"),
            "not-text.py": ("import os\nos.write(1, b'\\xff\\x1b[2J\\0')", "WA"),
            "floods.c": ('#include <stdio.h>\nint main() { for (;;) printf("%9999d", 1); }', "WA"),
            "floods-a-file.py": (
                "f = open('casilla.out', 'w')\nwhile 1: f.write('x' * 9999)",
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
            "no-program": ("not a program", "RE"),
        }
        for name, (source, _) in solutions.items():
            self.write(f"class/{name}", source).chmod(0o644 if "." in name else 0o755)
        expected = {name: verdict for name, (_, verdict) in solutions.items()}
        self.assertEqual(self.verdicts("casilla", "class", "--time-limit", 1.5), expected)

    def test_a_failure_shows_its_cause_as_plain_text(self):
        self.write("class/\x1b[2J.py", "print('\\x1b[2J')")
        self.write("class/broken.c", "int main() { return oops; }")
        self.write("class/Main.java", "")
        output = self.script("judge.py", "casilla", "class", status=1)
        self.assertNotIn("\x1b", output)
        for part in [
            "WA on sample",
            "expected h1\\n",
            "found \\x1b[2J",
            "oops",
            "skipped Main.java",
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
        self.assert_ended(started)

    def test_children_are_ended_on_ctrl_c(self):
        started = self.write("started", "")
        solution = self.write("parent.py", PARENT.format(str(started)) + "while True: pass")
        with subprocess.Popen(
            self.command("judge.py", "casilla", solution, "--time-limit", 60),
            stderr=subprocess.PIPE,
            # A job that a shell runs in the background would ignore the signal.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as judge:
            while len(started.read_text().splitlines()) < 2 and judge.poll() is None:
                time.sleep(0.05)
            judge.send_signal(signal.SIGINT)
            self.assertEqual(judge.communicate(timeout=30)[1], b"judge.py: stopped\n")
        self.assertEqual(judge.returncode, 130)
        self.assert_ended(started)

    def test_names_stay_text_in_a_spreadsheet(self):
        for name in ["=1+1.py", "@sum.py", 'Núñez, "Ana".py']:
            self.write(f"class/{name}", RIGHT)
        self.script("judge.py", "casilla", "class", "--csv", "grades.csv", status=0)
        with open(self.folder / "grades.csv", encoding="utf-8-sig", newline="") as file:
            rows = [row[:2] for row in csv.reader(file)]
        names = ["'=1+1.py", "'@sum.py", 'Núñez, "Ana".py']
        self.assertEqual(rows, [["solution", "verdict"], *([name, "AC"] for name in names)])

    def test_the_spreadsheet_never_replaces_a_solution(self):
        solution = self.write("right.py", RIGHT)
        self.script("judge.py", "casilla", solution, "--csv", solution, status=2)
        self.assertEqual(solution.read_text(), RIGHT)
