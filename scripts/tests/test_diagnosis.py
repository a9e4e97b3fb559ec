"""A wrong program is told where it goes wrong, and never told falsely."""

import re
import shutil

from classes import OWN_COLOUR, RIGHT, ClassTest
from helpers import ROOT

PEONES = """#include <stdio.h>
int t[100][100];
int main() {
    int n, black = 0, white = 0, moves = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) scanf("%d", &t[i][j]);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            moves = 0;
            if (t[i][j] == 1 && i > 0) {
                if (t[i-1][j] == 0) moves = 1;
                if (j > 0 && t[i-1][j-1] == 2) moves = 1;
                if (j < n-1 && t[i-1][j+1] == 2) moves = 1;
            }
            if (t[i][j] == 2 && i < n-1) {
                if (t[i+1][j] == 0) moves = 1;
                if (j > 0 && t[i+1][j-1] == 1) moves = 1;
                if (j < n-1 && t[i+1][j+1] == 1) moves = 1;
            }
            if (t[i][j] == 1 && !moves) black++;
            if (t[i][j] == 2 && !moves) white++;
        }
    printf("%d %d\\n", black, white);
}
"""
NO_BLACK_CAPTURE = ("] == 2) moves", "] == 9) moves")
NO_WHITE_CAPTURE = ("] == 1) moves", "] == 9) moves")
JAVA = "class Tarea {\n public static void main(String[] a) {\n%s\n}}"
CAMELOT = (ROOT / "fixtures/caballo/solutions/camelot.h").read_text()
CAMELOT += """
static int cost(int target) { return sum(target) + min(walk(target), best_ride(target, RADIUS)); }
int main(void) {
    read_position();
    if (knights == 0 && RADIUS == FAR) return !puts("1000000000");
    measure_distances();
    print_least(cost);
}
"""


def changed(*changes, name="a.c"):
    text = PEONES
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return {name: text}


class Diagnosis(ClassTest):
    def test_peones_mistakes_are_named_and_shown_on_a_tiny_board(self):
        labels = ('"%d %d\\n"', '"Negros: %d, blancos: %d\\n"')
        white_takes_any = ("] == 1) moves", "] != 0) moves")
        # No fixture is such a board, so only a fresh input can clear the suspect.
        only_like_it = (
            "printf(",
            "if (n == 2) white++; printf(",
        )
        students = {
            "both": (
                changed(NO_BLACK_CAPTURE, NO_WHITE_CAPTURE),
                "^likely mistake: never capt[^;]*$",
            ),
            "black": (changed(NO_BLACK_CAPTURE, labels), "^likely mistake: for Black, never capt"),
            "two": (
                changed(NO_BLACK_CAPTURE, white_takes_any),
                "for Black, never captures.*; .*for White, captures a pawn of its own colour$",
            ),
            "flag": (changed(("            moves = 0;\n", "")), "flag were never reset"),
            "from 1": (changed(("i = 0; i < n; i++)\n", "i = 1; i < n; i++)\n")), "starts at 1"),
            "sum": (changed(('%d %d\\n", black,', '%d\\n", black +')), "prints the sum"),
            "white first": (changed(("black, white)", "white, black)")), "other colour's count"),
            "no last row": (
                changed(
                    ("1 && !moves", "1 && i && !moves"), ("2 && !moves", "2 && i < n-1 && !moves")
                ),
                "reached its last row",
            ),
            "look-alike": (changed(NO_WHITE_CAPTURE, only_like_it), ""),
        }
        rows = self.mark(
            "peones", {name: (files, None, note) for name, (files, note) in students.items()}
        )
        for name in students:
            self.assertLess(float(rows[name]["mark"]), 5, name)
            side = re.search(r"(?:gets wrong|that it fails.*):\n +(\d+)\n", self.letter(name))[1]
            self.assertLessEqual(int(side), 3, name)

    def test_the_line_is_given_and_the_same_class_gets_the_same_letters(self):
        no_return = ("int main() {", 'int read(int *n) { scanf("%d", n); }\nint main() {')
        catches = "try { a[0] = null; } catch (Exception e) { e.printStackTrace(); }"
        students = {
            "edge": (changed(("1 && i > 0", "1")), None, "a.c, line 11: index -1 is outside the"),
            "small": (changed(("t[100][100]", "t[8][8]")), None, "a.c, line (6|1.): .* outside "),
            "unset": (
                changed(("black = 0", "black"), NO_WHITE_CAPTURE),
                None,
                "warns that black may be used before",
            ),
            "return": (
                changed(no_return, ('scanf("%d", &n)', "read(&n)"), name="a.cpp"),
                "0",
                "a.cpp, line 3: this function ends without returning a value",
            ),
            "python": ({"mio.py": "n = int(input())\n[][n]"}, "0", "^mio.py, line 2: IndexError"),
            "loops": ({"a.c": "int main() { for (;;); }"}, "0", "^does not end in time[^;]*$"),
        }
        rows = self.mark("peones", students, "--time-limit", 0.5)
        self.assertLess(float(rows["small"]["mark"]), 7)
        for name in students:
            self.assertLessEqual(len(self.letter(name).splitlines()), 80)
        # What an unset variable or an overrun array holds is not ours to repeat. Python is slow.
        for name in ("small", "unset", "return", "edge", "python"):
            shutil.rmtree(self.folder / "class" / name)
        self.write("class/own colour.c", OWN_COLOUR)
        for out in ("first", "second"):
            self.script("grade.py", "peones", "class", "--out", out, "--time-limit", 0.5, status=0)
        self.shell(f"diff -r {self.folder}/first {self.folder}/second")

        rows = self.grade(self.write("Tarea.java", JAVA % catches))
        self.assertRegex(rows["Tarea"]["note"], "Tarea.java, line 3: .*ArrayIndexOutOfBounds")
        self.assertIn("on stderr it wrote:", self.letter("Tarea"))

    def test_limits_on_the_kings_walk_are_told_apart_and_rubbish_is_matched(self):
        def walks(radius):
            return {"a.c": f"#define RADIUS {radius}\n{CAMELOT}"}

        self.mark(
            "caballo",
            {
                "one": (walks(1), None, "^likely mistake: [^;]* at most one step to his knight$"),
                "two": (walks(2), None, "^likely mistake: [^;]* at most two steps to his knight$"),
                "five": (walks(5), None, "^likely mistake: limits how far the king walks[^;]*$"),
                "many": (walks(22), None, "^likely mistake: limits how far the king walks[^;]*$"),
                "none": (
                    walks("FAR"),
                    None,
                    "^likely mistake: takes for granted that there is a knight$",
                ),
                "odd": (walks("(knights % 2 ? 2 : 99)"), None, ""),
            },
            *("--format", "usaco"),
        )
        self.assertEqual(self.letter("one").count("+---"), 1)

    def test_a_faulty_line_stops_a_guess_and_the_example_shows_what_is_named(self):
        assigns = ("if (t[i][j] == 2 && !moves)", "if (t[i][j] = 2) if (!moves)")
        # White's count is wrong on the smallest boards, by a mistake that has no name.
        odd_white = ("printf(", "white += n % 3 == 1; printf(")
        students = {
            "assigns": (changed(assigns), None, r"^a.c, line 21: this `if` assigns[^;]*$"),
            "black": (changed(NO_BLACK_CAPTURE, odd_white), None, "^likely mistake: for Black"),
        }
        self.mark("peones", students)
        right, found = re.findall(
            r"(?m)^(?:The right|Your) answer:\n +(\d+) ", self.letter("black")
        )
        self.assertNotEqual(right, found)

    def test_the_example_has_a_wrong_value_and_not_only_a_prompt(self):
        source = """#include <stdio.h>
        int main() {
            int r, c;
            while (printf("Fila y columna (0 0 para salir): "), scanf("%d %d", &r, &c), r)
                printf("%c%d\\n", 73 - r, c);
        }"""
        self.mark("casilla", {"a": ({"a.c": source}, "0", "capital letter[^;]*$")})
        report = self.script("stress.py", "casilla", "class/a/a.c", status=1)
        for text in (self.letter("a"), report):
            self.assertRegex(text, r":\n    [1-8] [1-8]\n    0 0\n")

    def test_with_own_cases_the_smallest_stands_in_and_a_large_one_is_described(self):
        self.write("class/a.c", OWN_COLOUR)
        for suffix in (".in", ".out"):
            self.write(
                f"big/only{suffix}", (ROOT / f"fixtures/peones/ordinary-40{suffix}").read_text()
            )
        self.script("grade.py", "peones", "class", "--tests", "big", "--out", "marks", status=0)
        letter = self.letter("a")
        self.assertIn("it fails, only:\n    (too large to show: it has 3,203 bytes", letter)
        self.assertIn("captures a pawn of its own colour", letter)

    def test_a_wrong_program_is_compiled_once_for_its_mark_and_once_for_its_diagnosis(self):
        log = self.folder / "log"
        compiler = self.write("cc", f'#!/bin/sh\necho "$@" >> {log}\nexec cc "$@"')
        compiler.chmod(0o755)
        self.environment["CC"] = str(compiler)
        self.write("class/a.c", RIGHT.replace("s[1], s[2]", "s[2], s[1]"))
        self.assertEqual(self.grade("class", "--unconfined")["a"]["mark"], "5")
        self.assertEqual(
            ["sanitize" in line for line in log.read_text().splitlines()], [False, True]
        )

    def test_a_warning_is_not_taken_for_an_error(self):
        self.write("class/a.c", "int f() { return 1 / 0; /* error */ }\nint main() { oops; }")
        self.grade("class")
        self.assertIn("oops", self.letter("a"))
        self.assertNotIn("1 / 0", self.letter("a"))

    def test_a_diagnosis_that_is_killed_costs_no_mark(self):
        kills = '#!/bin/sh\ncase "$*" in *sanitize*) kill -9 $PPID;; esac\nexec cc "$@"'
        self.write("cc", kills).chmod(0o755)
        self.environment["CC"] = str(self.folder / "cc")
        self.write("class/a.c", RIGHT.replace("s[1], s[2]", "s[2], s[1]"))
        self.assertEqual(self.grade("class", "--unconfined")["a"]["mark"], "5")

    def test_a_problem_with_no_generator_goes_by_its_cases(self):
        self.use_a_copy()
        shutil.rmtree(self.root / "fixtures/peones/tools")
        self.mark(
            "peones", {"a": ({"a.c": OWN_COLOUR}, None, "^likely mistake: captures a pawn of")}
        )
        self.assertIn("A case that it fails", self.letter("a"))

    def test_a_broken_generator_or_no_sanitizers_cost_only_notes(self):
        self.use_a_copy()
        self.write(self.root / "fixtures/peones/tools/generate.py", "1 / 0")
        compiler = self.write(
            "cc", '#!/bin/sh\ncase "$*" in *sanitize*) exit 1;; esac\nexec cc "$@"'
        )
        compiler.chmod(0o755)
        self.environment["CC"] = str(compiler)
        edge = changed(("1 && i > 0", "1"))
        rows = self.mark("peones", {"a": (edge, None, ""), "b": ({"a.c": RIGHT}, "10", "")})
        self.assertEqual(rows["a"]["verdict"], "WA")
        self.assertIn("no note will name a mistake", self.output)
