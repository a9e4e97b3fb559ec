"""judge.py on our own programs."""

import shutil

from helpers import ScriptTest


class OurPrograms(ScriptTest):
    def test_every_fixture_passes(self):
        cases = len(list(self.root.glob("fixtures/**/*.in")))
        self.assertIn(f"\n{cases} passed, 0 failed\n", self.script("judge.py", status=0))

    def test_a_wrong_program_fails_by_name_with_its_white_space_shown(self):
        self.use_a_copy()
        self.edit("crates/peones/src/lib.rs", '"{} {}"', '"{} {} "')
        output = self.script("judge.py", "peones", status=1)
        self.assertIn("failed: peones/graded-01\n", output)
        self.assertRegex(output, r"expected 3·2\\n\n +found 3·2·\\n")

    def test_a_wrong_refusal_fails(self):
        self.use_a_copy()
        self.edit("fixtures/casilla/invalid/row-9.err", "2:1", "2:2")
        self.assertIn(
            "failed: casilla/invalid/row-9\n", self.script("judge.py", "casilla", status=1)
        )

    def test_no_fixtures_is_no_success(self):
        self.use_a_copy()
        shutil.rmtree(self.root / "fixtures/peones")
        self.assertIn("no fixtures", self.script("judge.py", "peones", status=2))

    def test_a_mistake_gets_one_line(self):
        for arguments, reason in [
            (["torre"], "unknown problem 'torre'"),
            (["casilla", "torre"], "torre: no such problem"),
            (["casilla", ".", "--format", "usaco"], "casilla has no format 'usaco'"),
            (["casilla", "."], "or a folder of them"),
        ]:
            [line] = self.script("judge.py", *arguments, status=2).splitlines()
            self.assertIn(reason, line)

    def test_a_missing_cargo_gets_one_line(self):
        self.environment["PATH"] = str(self.folder)
        [line] = self.script("judge.py", status=2).splitlines()
        self.assertIn("cannot find cargo", line)
