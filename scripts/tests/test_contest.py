"""A contestant starts a contest, and a failed run shows its cause."""

import re
import unittest

from helpers import ROOT, ScriptTest, files_in
from support.judging.comparison import Comparison
from support.problem.cases import Case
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
STOPS_AT_THE_LAST_MOVE = """
import shutil
move = shutil.move
def stopping(path, new):
    move(path, new)
    if "fixtures/b" in str(new):
        raise KeyboardInterrupt
shutil.move = stopping
"""


class ContestTest(ScriptTest):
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

    def saved_in(self, output):
        """The content of each input whose file the output names."""
        names = dict.fromkeys(re.findall(r"[Ss]aved as (\S+\.in)", output))
        return [(self.folder / name).read_text() for name in names]


class Contest(ContestTest):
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
        self.assertIn("It copied the options `--tokens` in tools/options.txt.", output)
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
        self.assertEqual((verdicts["src/bin/brute.rs"], verdicts["src/main.rs"]), ("AC", "AC"))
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
        self.assertEqual(list(self.root.glob("target/stress/mine/*.out")), [])
        failing = self.write(
            self.folder_of_bins / "check.rs", "use io_util as _; fn main() { todo!() }"
        )
        output = self.stress("--checker", failing, status=2)
        self.assertRegex(output, r"(?s)checker failed.*Input:\n +20000 40000\n.*input is saved as")
        self.assertIn("its answer file was empty", output)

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


class Verdicts(ContestTest):
    def test_only_the_release_build_gets_tle(self):
        # Only the release build aborts on a panic, so only it ends.
        self.start('fn main() { while cfg!(panic = "unwind") {} print!("6") }')
        self.write(self.root / "fixtures/mine/tools/options.txt", "--time-limit 0.2")
        self.script("judge.py", "mine", status=0)
        self.assertEqual(self.verdicts("mine", "--tokens", status=0), {"mine": "AC"})
        self.stress("--model", self.write("six.py", "print(6)"), "--seconds", 0.1, status=0)

    def test_a_package_may_have_another_name_than_its_folder(self):
        self.start(PRODUCT)
        self.edit("crates/mine/Cargo.toml", '"mine"', '"abc300-a"')
        self.script("judge.py", "mine", status=0)
        self.script("judge.py", "mine", self.root / "crates/mine/src/main.rs", status=0)
        self.script("bundle.py", "mine", status=0)
        self.shell("cargo test -p abc300-a")
        self.script("new.py", "--like", "mine", "b", status=0)
        self.assertEqual(self.shell("echo 2 4 | cargo run -q --profile quick -p b"), "8\n")

    def test_a_note_names_the_contestants_own_line(self):
        reads = "let text = std::io::read_to_string(std::io::stdin()).unwrap();"
        number = "let n: i32 = text.trim().parse().unwrap();"
        in_a_map = "let map = std::collections::HashMap::from([(1, n), (2, n)]);"
        local = "let text = if cfg!(debug_assertions) {{ {} }} else {{ text }};".format
        missing = local('std::fs::read_to_string("input.txt").unwrap()')
        another = '#[cfg(debug_assertions)] let text = "7"; #[cfg(not(debug_assertions))] ' + reads
        overflow = "With overflow checks, it stops at crates/mine/src/main.rs:2: attempt to add"
        assertion = "With debug assertions, it stops at crates/mine/src/main.rs:2: too large"
        self.start("", given="2000000000\n")
        for first, second, note in [
            (reads + number + in_a_map, "let n: i32 = map.values().sum();", overflow),
            (reads + number, 'debug_assert!(n < 9, "too large");', assertion),
            ("let n = 9;", 'debug_assert!(n < 9, "too large");', assertion),
            (reads + number, 'assert!(n < 9, "too large");', None),
            (reads + missing + number, "", None),
            (reads + missing + number, "let n = n + n;", overflow),
            (another + number, "debug_assert!(n != 7);", None),
        ]:
            with self.subTest(first=first, second=second):
                main = f'fn main() {{ {first}\n{second}\nprintln!("{{n}}") }}'
                self.write(self.root / "crates/mine/src/main.rs", main)
                output = self.script("judge.py", "mine", status=1)
                self.assertRegex(output, r"input:\n +2000000000\n")
                self.assertEqual("it stops at" in output, bool(note), output)
                self.assertIn(note or "", output)

    def test_which_differences_get_advice_on_a_tolerance(self):
        for answer, output, is_advised in [
            (b"0.33333333", b"0.3333333", True),
            (b"Yes 2.000000 7", b"Yes 2 7", True),
            (b"0.5", b"0.6", False),
            (b"1000000007", b"1000000008", False),
            (b"0.33333333 No", b"0.3333333 Yes", False),
            (b"0.33333333 1", b"0.3333333", False),
            (b"0.5 1", b"0.5\n1", False),
        ]:
            advice = Comparison().advice(Case("", b"", answer), output)
            self.assertEqual(bool(advice), is_advised, output)
        self.start('fn main() { print!("0.3333333") }', answer="0.33333333\n")
        for output in [
            self.script("judge.py", "mine", status=1),
            self.script("judge.py", "mine", "--tokens", status=1),
            self.stress("--model", self.write("third.py", "print(0.33333333)"), status=1),
        ]:
            self.assertIn("give it with --tolerance", output)


class Inputs(ContestTest):
    def test_an_input_that_breaks_the_model_is_saved(self):
        self.start(PRODUCT)
        output = self.stress("--model", self.write("model.py", "exit(3)"), status=2)
        self.assertEqual(self.saved_in(output), ["20000 40000\n"])

    def test_so_is_one_that_breaks_it_while_the_mistake_is_sought(self):
        self.start(PRODUCT)
        self.write(self.root / "fixtures/mine/solutions/wrong.py", "print(0)")
        self.write(self.root / "fixtures/mine/tools/generate.py", "def inputs(*_): yield '1'")
        model = self.write("model.py", "a, b = map(int, input().split())\nprint(a * b)")
        output = self.stress("--model", model, status=1)
        self.assertEqual(self.saved_in(output), ["60000 40000\n", "1"])

    def test_a_failure_while_shrinking_loses_nothing(self):
        self.start(PRODUCT)
        model = "a, b = map(int, input().split())\nprint(a * b)"
        for generator, cause, others in [
            ("def smaller(text, format): yield '1 1'; [][0]", "`smaller` .*IndexError", []),
            ("def smaller(text, format): yield '1'", "the model failed", ["1"]),
            ("import absent\ndef smaller(text, format): pass", r"cannot import .*absent'.\)\n", []),
        ]:
            self.write(self.root / "fixtures/mine/tools/generate.py", generator)
            output = self.stress("--model", self.write("model.py", model), status=1)
            self.assertRegex(output, f"was not shrunk, because {cause}")
            self.assertEqual(self.saved_in(output), ["60000 40000\n", *others])

    def test_the_report_counts_different_inputs_and_names_the_line_that_differs(self):
        self.start('fn main() { for n in 1..=300 { println!("{}", n % 217) } }')
        same = ["--generator", self.write("same.py", "print(1)"), "--seconds", 0.5]
        model = self.write("model.py", "for n in range(1, 301): print(n % 217)")
        output = self.script("stress.py", "mine", "--model", model, *same, status=0)
        self.assertIn("Different inputs among them: 1.", output)
        model = self.write("model.py", "for n in range(1, 301): print(n % 217 or 5)")
        output = self.stress("--model", model, status=1)
        self.assertRegex(output, r"line 217: expected 5.*\n +found 0")

    def test_a_python_tool_imports_the_files_beside_it(self):
        self.start(PRODUCT)
        tools = self.root / "fixtures/mine/tools"
        self.write(tools / "shared.py", "def pair(n): return f'{n} 2'")
        self.write(tools / "generate.py", "import shared\ndef inputs(*_): yield shared.pair(1)")
        self.write("mine/product.py", "def of(line): return eval(line.replace(' ', '*'))")
        self.write("mine/random.py", "exit('a file of a student has run')")
        model = self.write("mine/model.py", "import product, random\nprint(product.of(input()))")
        generator = self.write("mine/gen.py", "import product\nprint(product.of('2 3'), 1)")
        for flags in [[], ["--generator", generator, "--seconds", 0.1]]:
            self.script("stress.py", "mine", "--model", model, *flags, status=0)
        self.assertFalse((self.folder / "mine/__pycache__").exists())


class Starting(ContestTest):
    def test_a_copy_uses_the_library_in_its_templates_folder(self):
        self.start('fn main() { print!("{}", inner::add(2, 4)) }')
        self.shell("cargo new -q --vcs none --lib crates/mine/libs/inner")
        self.shell("cargo add -q -p mine --path crates/mine/libs/inner")
        self.write(self.root / "fixtures/mine/tools/checker.py", "")
        output = self.script("new.py", "--like", "mine", "copy", status=0)
        self.assertIn("It copied the checker tools/checker.py.", output)
        self.assertEqual(self.shell("cargo run -q --profile quick -p copy"), "6")
        self.assertIn("has a package inner already", self.script("new.py", "inner", status=2))

    def test_a_problem_is_made_whole_or_not_at_all(self):
        self.start(PRODUCT)
        self.write(self.root / "fixtures/mine/tools/options.txt", "--tokens")
        self.write(self.root / "fixtures/b/sample.in", "")
        before = set(self.root.rglob("*"))
        link = self.root / "crates/mine/src/link.rs"
        link.symlink_to("absent.rs")
        output = self.script("new.py", "--like", "mine", "a", "b", status=2)
        self.assertIn("link.rs is a link that leads nowhere", output)
        link.unlink()
        self.hook(STOPS_AT_THE_LAST_MOVE)
        self.script("new.py", "--like", "mine", "a", "b", status=130)
        self.assertEqual(
            {p for p in self.root.rglob("*") if "__pycache__" not in p.parts} - before, set()
        )

    def test_each_problem_runs_its_own_brute_force(self):
        self.script("new.py", "a", status=0)
        # A template need not have `default-run` itself.
        self.edit("crates/a/Cargo.toml", 'default-run = "a"', "")
        self.script("new.py", "--like", "a", "b", status=0)
        self.script("new.py", "c", status=0)
        for name in "bc":
            prints = f'fn main() {{ print!("{name}") }}'
            self.write(self.root / f"crates/{name}/src/main.rs", prints)
            self.write(self.root / f"crates/{name}/src/bin/brute.rs", prints)
        flags = ["--generator", self.write("gen.py", GENERATOR), "--seconds", 0.01]
        for name in "bcb":
            self.assertEqual(self.shell(f"cargo run -q --profile quick -p {name}"), name)
            brute = self.root / f"crates/{name}/src/bin/brute.rs"
            self.script("stress.py", name, "--model", brute, *flags, status=0)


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
