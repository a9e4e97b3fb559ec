"""The notes that come from a compiler's warnings, by gcc and by clang."""

import os
import tempfile
from pathlib import Path
from unittest import mock

from helpers import ScriptTest
from support.diagnosis.diagnose import diagnose
from support.diagnosis.known_mistakes import KnownMistakes
from support.judging.observer import observe
from support.judging.rules import Rules
from support.judging.values.answer_text import AnswerText
from support.problem.cases import Case
from support.run import compilers
from support.run.languages.recipe import Project
from support.run.process import GENEROUS
from support.sentences.message import write

# No program here gives these answers.
CASES = [Case("1", b"2 -3 -8\n", b"x\n"), Case("2", b"3 1 5 2\n", b"x\n")]
START = '#include <stdio.h>\nint main(void) { int n, x, y = 0, best, least; scanf("%d", &n);\n'
LOOP = 'for (int i = 0; i < n; i++) {{ scanf("%d", &x); {} }}\n'
PRINT = 'printf("%d", best);'
UNSET = LOOP.format("if (x > best) best = x;") + PRINT
SOUND = LOOP.format("if (i == 0) best = x; else if (x < best) best = x;") + PRINT


class CompilerNotes(ScriptTest):
    def notes(self, body, compiler="gcc"):
        """`body` starts on line 3."""
        source = self.write("a.c", f'{START}{body}\nprintf("%d", y); }}')
        # The sanitizers have tests of their own, and are slow to build.
        with (
            mock.patch.dict(os.environ, CC=compiler),
            mock.patch("support.diagnosis.sanitizers.finding", return_value=None),
        ):
            program = compilers.build(Project(source, Path(tempfile.mkdtemp(dir=self.folder))))
            observer = observe(
                program, [source], CASES, answers=AnswerText(CASES), rules=Rules("a", GENEROUS)
            )
            diagnosis = diagnose(observer, KnownMistakes("a", "statement"), may_shrink=False)
        return "; ".join(map(write, diagnosis.notes))

    def test_a_slip_is_named_with_its_line(self):
        assigns, runs_on = "this `if` assigns", "where no `break` stops it"
        inner = "switch (y) {\ncase 7: y--; break; }"
        for body, wanted in [
            ("/* a\nb */ if (n = 2) y++;", f"line 4: {assigns}"),
            ("if (n == 2) y = 1; else if (y = n - 1) y++;", f"line 3: {assigns}"),
            ("if ((n = 2)) y++;", "^$"),
            ('char a[9], *q = a, *p = "ab"; while (*q++ = *p++) if (n == 1) y = 2;', "^$"),
            ("switch (n) {\ncase 1:\ny++;\ny++;\ncase 2: y--; }", f"line 4: {runs_on}"),
            ("switch (n) {\ncase 1: { y++; }\ncase 2: case 3: y--; }", f"line 4: {runs_on}"),
            (f"switch (n) {{\ncase 1: {inner} y++;\ndefault: y--; }}", f"line 4: {runs_on}"),
            ("switch (n) { case 1: y++; case 2: y--; }", f"line 3: {runs_on}"),
            ("switch (n) {\ncase 1:\ncase 2: y++; break;\ncase 3: y--; }", "^$"),
        ]:
            for compiler in ("gcc", "clang"):
                with self.subTest(body, compiler=compiler):
                    self.assertRegex(self.notes(body, compiler), wanted)

    def test_an_unset_variable_is_named_only_if_the_output_depends_on_it(self):
        both = LOOP.format("if (x > best) best = x; if (x < least) least = x;")
        chance = 'int getpid(void); printf("%d", getpid());'
        for body, wanted in [
            (UNSET, "best may be used before"),
            (SOUND, "^$"),
            (SOUND + chance, "^$"),
            (both + 'printf("%d %d", best, least);', "suspects (best, least|least, best)$"),
        ]:
            self.assertRegex(self.notes(body), wanted, body)

    def test_a_compiler_that_cannot_check_gives_only_the_certain_warning(self):
        old = self.write("cc", '#!/bin/sh\ncase "$*" in *auto-var*) exit 1;; esac\nexec gcc "$@"')
        old.chmod(0o755)
        self.assertEqual(self.notes(UNSET, str(old)), "")
        self.assertIn("line 3: the compiler warns that best is used", self.notes(PRINT, str(old)))
