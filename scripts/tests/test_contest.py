"""A contestant starts a contest, and a failed run shows its cause."""

import re
import unittest

from helpers import ROOT, ScriptTest, files_in
from support.text import start_and_end

PRODUCT = """fn main() {
    let mut input = io_util::Reader::new("stdin", std::io::stdin());
    let (a, b): (i32, i32) = (input.integer("a").unwrap(), input.integer("b").unwrap());
    println!("{}", a * b);
}"""
# The product of its numbers first passes 2^31 with the seed 3.
GENERATOR = "import sys\nprint(int(sys.argv[1]) * 20_000, 40_000)"
OVERFLOW = "crates/mine/src/main.rs:4: attempt to multiply with overflow"
# What `oj download` writes for a problem's first sample.
OJ = '#!/bin/sh\necho 1 7 > "$3/sample-1.in"\necho 7 > "$3/sample-1.out"'


class Contest(ScriptTest):
    def setUp(self):
        super().setUp()
        self.use_a_copy()
        self.folder_of_bins = self.root / "crates/mine/src/bin"

    def start(self, main, given="2 3\n", answer="6\n"):
        self.script("new.py", "mine", status=0)
        self.write(self.root / "crates/mine/src/main.rs", main)
        self.write(self.root / "fixtures/mine/sample.in", given)
        self.write(self.root / "fixtures/mine/sample.out", answer)

    def stress(self, *flags, status):
        generator = self.write("gen.py", GENERATOR)
        return self.script("stress.py", "mine", "--generator", generator, *flags, status=status)

    def test_the_page_leads_through_a_contest(self):
        [commands] = re.findall(r"(?s)```bash\n(.*?)```", (ROOT / "fixtures/README.md").read_text())
        self.write("bin/oj", OJ).chmod(0o755)
        self.environment["PATH"] = f"{self.folder / 'bin'}:{self.environment['PATH']}"
        self.write(self.root / "gen.py", "import sys\nprint(1, sys.argv[1])")
        page = self.write("page.sh", commands.replace("gen.py", "gen.py --seconds 0.2"))
        # The last command fails, since five problems have no samples yet.
        output = self.shell(f"bash -e {page}", status=1)
        self.assertRegex(output, r"(?s)abc300_a.rs is ready.*No difference.*1 passed, 5 failed")
        self.assertIn("abc300_f, which has no case in fixtures/abc300_f", output)

    def test_a_copy_has_its_own_name_and_the_tools_but_no_cases(self):
        self.script("new.py", "sum", status=0)
        template = self.root / "crates/sum"
        self.write(template / "src/lib.rs", "pub fn one() -> u8 { 1 }")
        main = "use sum::one;\nfn main() { let sum = [one(), sum::one()].iter().sum::<u8>();\n"
        self.write(template / "src/main.rs", main + 'print!("{} {sum}", "sum") }')
        self.write(self.root / "fixtures/sum/tools/options.txt", "--tokens")
        kept = self.write(self.root / "fixtures/my-b/tools/options.txt", "--time-limit 1")
        output = self.script("new.py", "--like", template, "my_a", "my-b", status=0)
        self.assertIn("fixtures/NAME/sample.in", output)
        self.assertEqual(
            list(map(str, files_in(self.root / "fixtures/my_a"))), ["tools/options.txt"]
        )
        self.assertEqual(kept.read_text(), "--time-limit 1")
        self.assertEqual(self.shell("cargo run -q --profile quick -p my-b"), "sum 2")
        self.assertIn("unknown problem", self.script("new.py", "--like", "no", "my_c", status=2))

    def test_a_crates_folder_names_its_problem(self):
        crates = self.root / "crates"
        output = self.script("judge.py", crates / "casilla", crates / "io-util", status=0)
        self.assertRegex(output, r"(?s)io-util is left out.*casilla/sample")
        folder = self.root / "crates/mine"
        self.start(PRODUCT)
        self.write(self.folder_of_bins / "brute.rs", PRODUCT)
        verdicts = self.verdicts("mine", folder)
        self.assertEqual((verdicts["src/bin/brute.rs"], verdicts["src/main.rs"]), ("AC", "CE"))
        self.assertEqual(self.verdicts(folder, self.folder_of_bins, status=0), {"brute.rs": "AC"})

        # An unfinished program beside it does not count against the crate.
        self.write(self.folder_of_bins / "brute.rs", "fn main() { unfinished }")
        self.script("judge.py", folder, status=0)
        refusal = self.stress("--model", self.folder_of_bins / "brute.rs", status=2)
        self.assertRegex(refusal, r"cannot compile .*brute.rs\n +error.*`unfinished`")

    def test_a_panic_shows_after_any_amount_of_debug_output(self):
        self.start(
            """fn main() {
                let count = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
                for n in 0usize..count { eprintln!("debug {n} {}", "-".repeat(300)); }
                println!("{}", vec![0; 1][count]);
            }""",
            given="100",
        )
        self.write(self.root / "fixtures/mine/large.in", "20000")
        both_ends = r"debug 0 -+\n(.*\n)+ +\.\.\.\n(.*\n)*.*panicked at .*main.rs:4:.*\n +index out"
        self.assertEqual(
            len(re.findall(r"main.rs:4:", self.script("judge.py", "mine", status=1))), 2
        )
        self.environment["RUST_BACKTRACE"] = "full"
        self.assertRegex(self.script("judge.py", "mine", "--time-limit", 9, status=1), both_ends)
        flags = ["--model", self.write("model.py", "print(0)")]
        flags += ["--generator", self.write("hundred.py", "print(100, end='')")]
        self.assertRegex(self.script("stress.py", "mine", *flags, status=1), both_ends)

    def test_an_overflow_is_a_note_and_changes_no_verdict(self):
        self.start(PRODUCT, given="100000 100000\n", answer="10000000000\n")
        for flags in [[], ["--time-limit", 1]]:
            output = self.script("judge.py", "mine", *flags, status=1)
            self.assertRegex(
                output, rf"found 1410065408.*\n.*input:\n +100000 100000\n.*{OVERFLOW}"
            )
        self.write(self.root / "fixtures/mine/sample.out", "1410065408\n")
        self.assertNotIn("overflow", self.script("judge.py", "mine", status=0))

        brute = self.write(self.folder_of_bins / "brute.rs", PRODUCT)
        output = self.stress("--model", brute, "--seconds", 2, status=0)
        self.assertRegex(output, rf"(?s)No difference.*{OVERFLOW}\n\nInput:\n +60000 40000\n")
        exact = self.write("exact.py", "a, b = map(int, input().split())\nprint(a * b)")
        output = self.stress("--model", exact, status=1)
        self.assertRegex(output, rf"(?s)WA after 3 inputs.*{OVERFLOW}.*not shrunk.*`smaller`")

        # The line is the user's, although the multiplication is in std.
        self.edit("crates/mine/src/main.rs", "a * b", "[a, b].iter().product::<i32>()")
        smaller = "def smaller(text, format):\n    yield from ['50000 50000'][: '6' in text]"
        self.write(self.root / "fixtures/mine/tools/generate.py", smaller)
        output = self.stress("--model", exact, status=1)
        self.assertRegex(output, rf"(?s)Input:\n +50000 50000\n.*{OVERFLOW}")
        self.assertNotIn("not shrunk", output)

    def test_a_checker_needs_no_model(self):
        self.start(PRODUCT)
        self.assertIn("--checker", self.stress(status=2))
        checker = """import sys
given, output, answer = (open(path).read().split() for path in sys.argv[1:])
assert answer == [] or given == ["2", "3"]
sys.exit(int(output[0]) != int(given[0]) * int(given[1]))"""
        self.write(self.root / "fixtures/mine/tools/checker.py", checker)
        output = self.stress(status=1)
        self.assertRegex(output, r"WA after 3 inputs.*\n\nInput:\n +60000 40000\n\nYour answer:")
        failing = self.write(
            self.folder_of_bins / "check.rs", "use io_util as _; fn main() { todo!() }"
        )
        output = self.stress("--checker", failing, status=2)
        self.assertRegex(output, r"(?s)checker failed.*Input:\n +20000 40000\n.*input is saved as")

    def test_a_generator_gets_its_seeds_and_its_failure_stops_the_script(self):
        right = ROOT / "fixtures/casilla/solutions/right.c"
        echo = """#include <stdio.h>
            int main(int count, char **words) { return fprintf(stderr, "got %s", words[1]); }"""
        for name, source, seed, report in [
            ("gen.c", echo, 1, r"(?s)gen.c failed with the seed 1: exit status 5.*got 1\n"),
            ("gen.c", echo, 2, "got 1000001\n"),
            ("gen.py", "", 1, "gen.py failed with the seed 1: it printed nothing"),
        ]:
            flags = ["--generator", self.write(name, source), "--seed", seed]
            self.assertRegex(self.script("stress.py", "casilla", right, *flags, status=2), report)


class Stderr(unittest.TestCase):
    def test_which_lines_are_shown(self):
        numbers = [str(number) for number in range(100)]
        panic = "thread 'main' panicked at a.rs:1:1:"
        for lines, shown in [
            (numbers[:25], numbers[:25]),
            (numbers, [*numbers[:15], "...", *numbers[90:]]),
            ([*numbers, panic, *numbers], [*numbers[:15], "...", panic, *numbers[:9], "..."]),
            (["\x1b[2J" + "x" * 5000], ["\\x1b[2J" + "x" * 396]),
        ]:
            self.assertEqual(start_and_end("\n".join(lines).encode()).split("\n"), shown)
