"""The programs at a terminal, which Rust's standard library cannot give to a test."""

import contextlib
import os
import pty
import subprocess
import unittest

import helpers  # noqa: F401 (it puts the scripts on the path)
from support.run import cargo


def type_into(problem, typed, *flags, **variables):
    """The screen, once the program has ended by itself with the terminal still open."""
    screen, terminal = pty.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    os.write(screen, typed.encode())
    subprocess.run([cargo.build(problem), *flags], env=variables, timeout=30, **streams)
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as stream, contextlib.suppress(OSError):
        while piece := stream.read(4096):
            shown += piece
    return shown.decode().replace("\r", "")


class Terminal(unittest.TestCase):
    def test_a_prompt_and_then_the_answer_after_the_last_number(self):
        for problem, typed, answer in [
            ("casilla", "5 1\n0 0\n", "d1"),
            ("peones", "1\n2\n", "0 1"),
            ("caballo", "5 1\n1 1\n1 2\n", "1"),
            ("caballo", "D4A3A8H1H8\n", "10"),
            ("caballo", "8 8\nA 1\nA 2\n\x04", "1"),
        ]:
            shown = type_into(problem, typed)
            self.assertEqual(shown.count(f"{problem}: type "), 1)
            self.assertIn(answer, shown.splitlines())

    def test_check_says_how_to_end_the_input(self):
        for problem, typed in [
            ("casilla", "0 0"),
            ("peones", "1\n2"),
            ("caballo", "5 1\n1 1\n1 2"),
        ]:
            shown = type_into(problem, f"{typed}\n\x04", "--check")
            self.assertRegex(shown, f"{problem}: type .*Ctrl-D.*\nstdin: valid")

    def test_a_token_left_on_the_last_line_is_refused(self):
        self.assertIn("stdin:2:3: the input must end here", type_into("peones", "1\n2 2\n"))

    def test_colour_honours_no_color(self):
        self.assertIn("\x1b[", type_into("peones", "1 1\n", "--explain"))
        self.assertNotIn("\x1b[", type_into("peones", "1 1\n", "--explain", NO_COLOR="1"))
        self.assertNotIn("\x1b[", type_into("peones", "1 1\n", "--explain", TERM="dumb"))
