"""bench.py's report and its check of the answers. No test here depends on a time."""

from helpers import ScriptTest

SMALL_ROWS = """
SMALL = lines(50)
BENCHMARKS = [Row(SMALL, COUNT_LINES, 1e9), Row(SMALL, EMPTY_PROGRAM, 0), respaced_rows(SMALL)[0]]
BENCHMARKS += respelled_rows(SMALL)[:1]
"""


class Bench(ScriptTest):
    def setUp(self):
        super().setUp()
        self.use_a_copy()
        with open(self.root / "fixtures/casilla/tools/generate.py", "a") as generator:
            generator.write(SMALL_ROWS)

    def test_each_row_has_its_ratios_and_says_if_it_missed(self):
        _, met, missed, respaced, respelled = self.script(
            "bench.py", "casilla", "--seconds", 0.01, status=0
        ).splitlines()
        self.assertRegex(met, r"^casilla: 50 lines +wc -l .* [\d.]+x +[\d.]+x +[\d.]+$")
        self.assertRegex(missed, "empty program .* MISSED$")
        self.assertRegex(respaced, "CRLF +the clean file")
        self.assertRegex(respelled, "on 1 in 100 +no bulk read")

    def test_io_util_is_timed_against_rust_and_cpp(self):
        self.edit("scripts/support/benchmark/reading.py", "4_000_000", "50")
        output = self.script("bench.py", "io-util", "--seconds", 0.01, status=0)
        self.assertEqual((output.count("Rust's split"), output.count("C++ byte loop")), (3, 3))

    def test_the_quick_build_is_timed_against_one_file(self):
        self.edit("scripts/support/benchmark/table.py", "10_000", "50")
        output = self.script("bench.py", "table", "--seconds", 0.01, status=0)
        self.assertRegex(output, r"table: N = 50 +one file, by rustc -O .* 1.25x +[\d.]+x")

    def test_a_wrong_program_is_not_timed(self):
        self.edit("crates/casilla/src/lib.rs", "b'h'", "b'i'")
        self.assertIn("wrong answer", self.script("bench.py", "casilla", status=2))
