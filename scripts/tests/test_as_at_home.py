"""A program that works on its author's computer works on ours, or gets no mark."""

import sys
from pathlib import Path

from classes import ClassTest, zipped
from support.classroom import data_files, platforms
from support.diagnosis import exceptions
from support.judging.assessment import Assessment, Outcome
from support.judging.records import Record
from support.judging.rules import Verdict
from support.problem.cases import Case
from support.run.process import Run
from support.sentences.message import write

C = """#include <stdio.h>
%s
int main(void) { int n, price = 0; %s; scanf("%%d", &n); printf("%%d\\n", price * n); }
"""
JAVA = """import java.util.Scanner;
public class Main {
    static int next() { return new Scanner(System.in).nextInt(); }
    public static void main(String[] a) throws Exception { %s }
}"""
READER = "new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine()"


class AsAtHome(ClassTest):
    def setUp(self):
        super().setUp()
        for number in (1, 2):
            self.write(f"cases/{number}.in", f"{number}\n12\n")
            self.write(f"cases/{number}.out", f"{12 * number}\n")

    def test_an_input_with_no_last_line_end_may_be_read_in_either_form(self):
        for name, text in {"1.in": "a\r\nbc", "1.out": "4", "2.in": "d", "2.out": "1"}.items():
            self.write(f"words/{name}", text)
        to_the_end = "print(len(open(0).read()))"
        students = {
            "to the end": ({"a.py": to_the_end}, "10", ""),
            "to the line end": ({"a.py": "print(open(0).read().rindex('\\n'))"}, "10", ""),
            "labels": ({"a.py": "print('Largo:', len(open(0).read()))"}, "5", "right values"),
            "wrong": ({"a.py": "print(len(open(0).read()) + 2)"}, "0", "no case"),
        }
        flags = ["--tests", "words", "--model", self.write("model.py", to_the_end)]
        self.mark("length", students, *flags, "--forgive", 50)
        self.script("judge.py", "length", "class/to the end", *flags, status=0)
        for answer in self.folder.glob("words/*.out"):
            answer.unlink()
        self.script("judge.py", "length", "class/to the end", *flags, status=0)
        self.write("model.py", "print(open(0).read().rindex('\\n'))")
        self.script("judge.py", "length", "class/to the end", *flags, status=1)

    def test_a_program_finds_its_own_files_fresh_on_each_run(self):
        def opens(name):
            return C % ("", f'fscanf(fopen("{name}", "r"), "%d", &price)')

        beside = """import pathlib, rule
file = pathlib.Path(__file__).parent / "data" / "price.txt"
print(rule.times(file.read_text(), input()))
file.write_text("0")
"""
        rule = "times = lambda a, b: int(a) * int(b)"
        resource = 'new Scanner(Main.class.getResourceAsStream("price.txt")).nextInt()'
        swaps = f"import os\nos.rename('d', 'e')\nos.symlink({str(self.folder)!r}, 'd')\n"
        programs = {
            "opens": {"a.c": opens("price.txt"), "price.txt": "12"},
            "windows": {"a.c": opens(r"..\\Data\\PRICE.txt"), "data/price.txt": "12"},
            "above": {"src/a.c": opens("../price.txt"), "price.txt": "12"},
            "beside": {"p/a.py": beside, "p/rule.py": rule, "p/data/price.txt": "12"},
            "resource": {
                "Main.java": JAVA % f"System.out.println({resource} * next());",
                "price.txt": "12",
            },
            "own case": {
                "a.py": "print(12 * int(open('fare.in').readline()), end='')",
                "fare.in": "7",
            },
            "own answer": {"a.py": "print(12 * int(input())); 'fare.out'", "fare.out": "7"},
            "link": {"a.py": swaps + "print(12 * int(input())); 'd/kept'", "d/kept": ""},
        }
        kept = self.write("kept", "")
        self.mark(
            "fare",
            {name: (files, "10", "") for name, files in programs.items()},
            "--tests",
            "cases",
        )
        self.assertEqual((self.folder / "class/beside/p/data/price.txt").read_text(), "12")
        self.assertTrue(kept.exists())

    def test_which_files_a_run_gets(self):
        for name in ["src/a.txt", "b/a.txt", "unnamed.txt", "src/part.py", "Fare.OUT"]:
            self.write(f"files/{name}", "")
        everywhere = {"a.txt": "src/a.txt", "src/a.txt": "src/a.txt", "b/a.txt": "b/a.txt"}
        for literal, wanted in [
            ("a.txt", everywhere),
            ("/home/a/a.txt", everywhere),
            ("../../a.txt", everywhere),
            ("../b/A.TXT", everywhere | {"../b/A.TXT": "b/a.txt"}),
            ("part.py", {}),
            ("Fare.OUT", {}),
            ("no a.txt", {}),
        ]:
            main, folder = self.write("files/src/a.py", repr(literal)), self.folder / "files"
            found = data_files.of_program(main, folder, ["fare"])
            places = {place: path.relative_to(folder).as_posix() for place, path in found.items()}
            self.assertEqual(places, wanted, literal)

    def test_java_reads_as_at_a_keyboard_and_opens_no_window(self):
        dialog = 'javax.swing.JOptionPane.showInputDialog("n");'
        number = f"Integer.parseInt({READER})"
        programs = {
            "scanners": ("System.out.println(next() * next());", "5", "2 cases .* second Scanner"),
            "readers": (f"System.out.println({number} * {number});", "5", "second Scanner"),
            "too much": ("System.out.println(next() * next() * next());", "0", "NoSuchElement"),
            "frame": ("new java.awt.Frame();", "", "^opens a window"),
            "caught": (f"try {{ {dialog} }} catch (Throwable e) {{}}", "", "^opens a window"),
            "late": (
                'System.out.println(12 * next()); throw new Error("a\\nb");',
                "5",
                "exit status other than 0; Main.java, line 4: java.lang.Error: a;",
            ),
        }
        students = {
            name: ({"Main.java": JAVA % it}, *rest) for name, (it, *rest) in programs.items()
        }
        self.mark("fare", students, "--tests", "cases", "--forgive", 50)

    def test_a_note_starts_at_the_exceptions_name(self):
        calls = "\tat java.base/a.B.f(B.java:9)\n\tat Main.main(Main.java:3)\n"
        for above, wanted in [
            ('Exception in thread "main" java.lang.Error: \nNo X11,\nit.\n', "java.lang.Error"),
            ('n: Exception in thread "main" Mine: a\nError: b\n', "Mine: a"),
            ("Oops\njava.io.IOException: a\nb\n", "java.io.IOException: a"),
            ("Oops\nMine\n", "Mine"),
        ]:
            record = Record(
                Case("", b"", b""), Run(1, b"", (above + calls).encode()), Verdict.RE, []
            )
            failure = Assessment(record, Outcome.WRONG, Verdict.RE, None)
            note = exceptions.finding([failure], [Path("Main.java")]).note
            self.assertEqual(write(note), f"Main.java, line 3: {wanted}")

    def test_a_source_that_a_header_includes_is_no_part(self):
        main = C % ('#include "price.h"', "price = get()")
        body = "int get(void) { return 12; }"
        more = {"b.c": "int other(void) { return 1; }", "price.c": body}
        header = 'int other(void);\n#include "price.c"'
        students = {
            "includes": (
                more | {"a.c": main.replace("get()", "get() * other()"), "price.h": header},
                "10",
                "",
            ),
            "may": (more | {"a.c": main, "price.h": f"#ifdef ONE\n{header}\n#endif"}, "10", ""),
        }
        self.mark("fare", students, "--tests", "cases")

    def test_a_number_that_canvas_may_have_added_is_cut_only_for_a_second_name(self):
        for names, wanted in [
            ("a-1.c b.h", {"a-1.c": "a.c"}),
            ("a-1.c a-2.c", {}),
            ("a-1.c a.c a-1.h", {"a-1.h": "a.h"}),
        ]:
            found = platforms.second_names([Path(name) for name in names.split()])
            self.assertEqual({str(old): str(new) for old, new in found.items()}, wanted)
        files = {
            "a_1_91_fare-1.c": C % ("", "price = 12"),
            "a_1_92_fare-2.c": C % ("", ""),
            "b_2_93_main.c": C % ('#include "lab-3.h"', "price = PRICE"),
            "b_2_94_lab-3.h": "#define PRICE 12",
            "c_3_95_main-1.py": "import rule\nprint(rule.price * int(input()))",
            "c_3_96_rule-2.py": "if True: price = int(open('price.txt').read())",
            "c_3_97_price-1.txt": "12",
            "d_4_98_fare-1-1.c": C % ("", "price = 12"),
            "d_4_99_fare-1-old.c": C % ("", ""),
        }
        hand_in = self.write("class.zip", zipped(files))
        self.script("grade.py", "fare-1", hand_in, "--tests", "cases", "--out", "marks", status=0)
        self.assertEqual([row["mark"] for row in self.marks().values()], ["10"] * 4)

    def test_what_only_a_newer_python_takes_gets_no_zero(self):
        newer = ("10", "") if sys.version_info >= (3, 12) else ("", "newer version")
        start = "a = [str(12 * int(input()))]\n"
        programs = {
            "quote": ('print(f"{" ".join(a)}")', *newer),
            "backslash": ("print(f'{'\\n'.join(a)}')", *newer),
            "lines": ('print(f"{\n    a[0]}")', *newer),
            "generic": ("def f[T](x: T): print(x)\nf(a[0])", *newer),
            "library": ("from itertools import batched\nprint(a[0])", *newer),
            "brace": ('print(f"{a[0]")', "0", "does not compile"),
            "bracket": ('print(f"{a[0}")', "0", "does not compile"),
            "comma": ('print(f"{a[0]}" a)', "0", "does not compile"),
        }
        students = {name: ({"a.py": start + it}, *rest) for name, (it, *rest) in programs.items()}
        self.mark("fare", students, "--tests", "cases")
