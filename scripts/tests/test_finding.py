"""grade.py finds each student, and the right program among each student's files."""

from classes import JAVA_MAIN, MAIN, OWN_COLOUR, RIGHT, RULE, ClassTest, moodle, zipped
from helpers import ROOT

JAVA = """package app;
import model.Square;
public class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        for (int row; (row = in.nextInt()) != 0;)
            System.out.println(Square.name(row, in.nextInt()));
    }
}"""
SQUARE = """package model;
public class Square {
    public static String name(int row, int rank) { return Letters.of(row) + "" + rank; }
}"""
LETTERS = "package model;\nclass Letters { static char of(int row) { return (char) (105 - row); } }"
JUNIT = "package model;\nimport org.junit.Test;\npublic class SquareTest { Square square; }"
NAMES = "def name(row, rank):\n    return chr(105 - row) + str(rank)\n"
LOOP = "while (pair := input().split()) != ['0', '0']:\n    print(name(*map(int, pair)))\n"
GUARDED = NAMES + "if __name__ == '__main__':\n    " + LOOP.replace("\n ", "\n     ")
TESTER = "from {} import name\nprint(name(1, 1))\n"
C = 'int r, c; while (scanf("%d %d", &r, &c) == 2 && r) printf("%c%d\\n", 105 - r, c); return 0;'


class Finding(ClassTest):
    def test_projects_build_as_their_own_tools_build_them(self):
        maven = {
            "src/main/java/module-info.java": "module casilla { requires junit; }",
            "src/main/java/app/Main.java": JAVA,
            "src/main/java/model/Square.java": SQUARE,
            "src/main/java/model/Helpers.java": LETTERS,
            "src/main/java/model/Draft.java": "package model; class Draft { oops }",
            "src/test/java/model/SquareTest.java": JUNIT,
        }
        package = {"p/__init__.py": "", "p/names.py": NAMES}
        environment = {"mine/pyvenv.cfg": "", "mine/bin/casilla.py": "print(1)"}
        environment |= {f"mine/lib/{number}.txt": "" for number in range(1001)}
        self.mark(
            "casilla",
            {
                "maven": (maven, "10", ""),
                "relative": (
                    package | {"p/__main__.py": "from .names import *\n" + LOOP},
                    "10",
                    "",
                ),
                "absolute": (package | {"p/p.py": "from p.names import *\n" + LOOP}, "10", ""),
                "src": ({"src/a.py": "from src.b import *\n" + LOOP, "src/b.py": NAMES}, "10", ""),
                "venv": (environment | {"a.py": NAMES + LOOP}, "10", ""),
            },
        )

    def test_the_named_file_wins_unless_that_may_be_a_mistake(self):
        tester = {"prueba.py": TESTER.format("tarea")}
        wrong = GUARDED.replace("105", "106")
        user = "from tarea import name\n" + LOOP
        self.mark(
            "tarea",
            {
                "tested": (tester | {"tarea.py": GUARDED}, "10", "^not marked: prueba.py$"),
                "wrong": (tester | {"tarea.py": wrong}, "1.43", "not marked: prueba.py$"),
                "library": ({"tarea.py": NAMES, "main.py": user}, "10", ""),
                "draft": ({"tarea.py": wrong, "tarea_2.py": GUARDED}, "", "tarea.py.*_2.py"),
                "stub": ({"tarea.py": "print(1)", "b.py": GUARDED}, "", "no case, but b.py does"),
                "unnamed": (
                    {"a.py": GUARDED, "b.py": TESTER.format("a")}, "", "no case, but a.py does"
                ),
            },
            *("--tests", ROOT / "fixtures/casilla"),
        )  # fmt: skip

    def test_each_platform_gives_one_row_a_student(self):
        attempt = "Tarea_1_{}_attempt_2026-03-02-10-00-00{}"
        with_header = '#include "rule.h"\n' + MAIN
        for names, files in {
            ("studenta", "studentb"): {
                "studenta_11_901_peones.c": RIGHT,
                "studentb_LATE_12_902_main.c": with_header,
                "studentb_LATE_12_903_rule-1.h": RULE,
            },
            ("student_a", "b"): {
                attempt.format("student_a", ".txt"): "",
                attempt.format("student_a", "_main.c"): with_header,
                attempt.format("student_a", "_rule.h"): RULE,
                attempt.format("b", "_a.c"): RIGHT,
            },
            ("Team 1", "Default group"): {
                moodle("Team 1", 1, "_a.c"): RIGHT,
                "Default group_assignsubmission_file_a.c": MAIN,
                "Default group_assignsubmission_file_b.c": RULE,
            },
        }.items():
            rows = self.grade(self.write("class.zip", zipped(files)))
            self.assert_rows(rows, dict.fromkeys(names, ("10", "")))

    def test_a_second_attempt_does_not_replace_the_first(self):
        attempt = "T_a_attempt_2026-03-0{}-10-00-00_a.c"
        files = {attempt.format(1): RIGHT, attempt.format(2): OWN_COLOUR}
        rows = self.grade(self.write("class.zip", zipped(files)))
        self.assert_rows(rows, {"a": ("", "cannot tell which program")})

    def test_loose_parts_get_no_mark_and_one_file_is_a_hand_in(self):
        for name, text in {"a.c": MAIN, "b.c": RULE, "c.java": "class B {}", "d.c": RIGHT}.items():
            self.write(f"class/{name}", text)
        self.write("class/e.java", JAVA_MAIN)
        part, lacking = ("", "has no main"), ("", "lacks a part")
        expected = {"a": lacking, "b": part, "c": part, "d": ("10", ""), "e": lacking}
        self.assert_rows(self.grade("class"), expected)
        self.assert_rows(self.grade("class/d.c"), {"d": ("10", "")})

    def test_what_we_cannot_read_or_find_gets_no_mark(self):
        self.mark(
            "peones",
            {
                "utf16": ({"a.c": RIGHT.encode("utf-16")}, "", "a.c: saved as UTF-16"),
                "python": (
                    {"a.py": "import no_such_library\ninput()"},
                    "",
                    "needs no_such_library",
                ),
                "java": ({"A.java": "import org.gone.B;\n" + JAVA_MAIN}, "", "needs org.gone"),
                "header": ({"a.c": "#include <gone.h>\n" + RIGHT}, "", "needs gone.h"),
                "typo": ({"A.java": JAVA_MAIN.replace("B.f", "system.out.f")}, "0", "not compile"),
            },
        )

    def test_clang_builds_what_gcc_builds(self):
        """It stands in for a Mac: with no `cc` on the PATH, and with libc++."""
        tools = self.folder / "bin"
        self.shell(f"mkdir {tools}; ln -s $(command -v clang) $(command -v ld) {tools}")
        clang = self.shell("command -v clang++").strip()
        self.environment |= {"PATH": str(tools), "CXX": f"{clang} -stdlib=libc++"}
        sources = {
            "bits.cpp": "#include <bits/stdc++.h>\nint main() { double d = 1; int a[] = {d}; %s }",
            "return.c": "#include <stdio.h>\nint f() { return; } int main() { %s }",
            "conversion.c": "#include <stdio.h>\nint main() { char x = NULL; %s }",
            "pointer.c": "#include <stdio.h>\nf(int **a) {} main() { int a[2][2]; f(a); %s }",
        }
        self.mark("casilla", {name: ({name: text % C}, "10", "") for name, text in sources.items()})
