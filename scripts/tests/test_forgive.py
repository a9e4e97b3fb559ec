"""--forgive: right values earn their share whatever their form, and wrong ones never do."""

from classes import OWN_COLOUR, PROMPTS, RIGHT, VOID_MAIN, ClassTest
from helpers import ROOT

PRINT = 'printf("%d %d\\n", s[1], s[2]);'
READ_CELL = 'scanf("%d", &b[r][c])'
LABELS = 'printf("Negros: %d\\nBlancos: %d\\n", s[1], s[2]);'
PYTHON = """n = int(input(PROMPT))
b = [list(map(int, input(ROW).split())) for i in range(n)]
at = lambda r, c: b[r][c] if 0 <= r < n and 0 <= c < n else -1
def stuck(me, way):
    return sum(at(r, c) == me and at(r + way, c) != 0
               and 3 - me not in (at(r + way, c - 1), at(r + way, c + 1))
               for r in range(n) for c in range(n))
x, y = stuck(1, -1), stuck(2, 1)
"""
CASES = {
    "a": ("1\n0\n", "0 0\n"),
    "b": ("2\n1 1\n1 2\n", "3 1\n"),
    "c": ("3\n0 0 0\n0 2 0\n2 2 2\n", "0 4\n"),
    "d": ("2\n1 0\n2 2\n", "1 2\n"),
}
FORM = "4 cases had the right values"


def c(old, new, source=RIGHT):
    assert old in source
    return {"a.c": source.replace(old, new)}


def python(end, prompt="''", row="''"):
    return {"a.py": PYTHON.replace("PROMPT", prompt).replace("ROW", row) + end}


class Forgive(ClassTest):
    def forgive(self, students, percent=100):
        for name, (given, answer) in CASES.items():
            self.write(f"cases/{name}.in", given)
            self.write(f"cases/{name}.out", answer)
        flags = ["--tests", "cases", "--forgive", percent, "--time-limit", 0.5]
        # Under another name it has no known mistakes, which are slow to gather.
        return self.mark("pawns", students, *flags)

    def test_prompts_labels_and_endings_are_forgiven(self):
        numbered = f'printf("t[%d][%d]: ", r, c), {READ_CELL}'
        in_latin_1 = PROMPTS.replace("Dame n", "Tamaño (1 a 100)").encode("latin-1")
        waits = "getchar(); while (getchar() != '\\n');"
        programs = {
            "prompt": ({"a.c": PROMPTS}, "prompt"),
            "labels": (c(PRINT, LABELS), "form of the output;"),
            "lines": (c("%d %d\\n", "%d\\n%d"), "form of the output;"),
            "numbered": (
                c(READ_CELL, numbered, RIGHT.replace(PRINT, LABELS)),
                "form of the output;",
            ),
            "latin-1": ({"a.c": in_latin_1}, "prompt"),
            "colour": (c("%d %d\\n", "\\033[1;32mR1 = %d, R2 = %d\\033[0m"), "form of the output;"),
            "void": ({"a.c": VOID_MAIN.replace(PRINT, PRINT + "exit(4);")}, "void main"),
            "waits": (c(PRINT, PRINT + waits), "waiting for a key"),
            "key": (python("print(x, y)\ninput('Pulsa Enter')"), "waiting for a key"),
            "status": (python("print(x, y)\nexit(1)"), "other than 0;"),
            "rows": (python("print((x, y))", "'n (0 0 no vale)'", "f'Fila {i + 1}: '"), "prompt"),
            "rule": (python("print('-' * 9)\nprint(f'Hay {x} y {y}.')"), "form of the output;"),
        }
        self.forgive(
            {name: (files, "10", f"{FORM}.*{cause}") for name, (files, cause) in programs.items()}
        )
        self.assertIn("--forgive helped 12 students", self.output)

    def test_what_only_windows_builds_is_forgiven(self):
        console = "Sleep(9); SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 2); getch();"
        own_goto = "\nint gotoxy(short x, short y) { return 0; }"
        safe = 'char m[9]; sscanf_s("ab 1", "%s %d", m, 9, &n); if (n == 1) scanf_s("%d", &n)'
        visual_studio = '#include "stdafx.h"\n' + VOID_MAIN.replace("scanf(", "scanf_s(")
        programs = {
            "conio": c(PRINT, PRINT + "getch();", "#include <conio.h>\n" + RIGHT + own_goto),
            "windows": c(PRINT, console + PRINT, "#include <Windows.h>\n" + RIGHT),
            "safe": c('scanf("%d", &n)', safe),
            "case": {"a.c": '#include "Mine.H"\n#include <Stdlib.h>\n' + RIGHT, "mine.h": ""},
            "c++": {
                "a.cpp": "#include <conio.h>\n" + visual_studio.replace(PRINT, PRINT + "_getch();")
            },
        }
        students = {name: (files, "5", f"{FORM}.*Windows.*50%") for name, files in programs.items()}
        beyond = c(PRINT, "PlaySound(0);", "#include <windows.h>\n" + RIGHT)
        students["beyond"] = (beyond, "", "more of Windows")
        students["gets"] = (c(PRINT, "char line[9]; gets_s(line, 9);"), "", "more of Windows")
        rows = self.forgive(students, 50)
        self.assertEqual((rows["conio"]["passed"], rows["conio"]["verdict"]), ("0", "CE"))
        output = self.script("judge.py", "peones", "class/conio", status=1)
        self.assertIn("a.c: CE", output)

    def test_a_wrong_value_earns_nothing(self):
        programs = {
            "only a prompt": python("", "'Tablero (0 0 para salir): '"),
            "only counters": python("", row="f'Fila {i}: '"),
            "one value": python("print('Total (0 si no hay):', x + y)"),
            "negative": python("print('R:', -x - 1, y)"),
            "decimals": python("print('R:', x + 0.5, y)"),
            "glued": python("print(f'R: {x}{y}')"),
            "crashes": c(PRINT, PRINT + "fflush(stdout); abort();"),
            "loops": c(PRINT, PRINT + "fflush(stdout); for (;;);"),
        }
        students = {name: (files, "0", "^(?!.*right values).+") for name, files in programs.items()}
        # These are right only on the cases that their mistakes cannot change.
        students["swapped"] = (
            c(PRINT, LABELS.replace("s[1], s[2]", "s[2], s[1]")),
            "2.5",
            "1 case",
        )
        students["own colour"] = (c(PRINT, LABELS, OWN_COLOUR), "5", "2 cases")
        students["one branch"] = (
            python("if n == 2: print('Respuesta: 9 9')\nprint('R:', x, y)"), "5", "2 cases"
        )  # fmt: skip
        self.forgive(students)

    def test_a_program_that_is_mostly_doubtful_is_left_to_the_teacher(self):
        programs = {
            "extra in front": python("print('Antes:', 7, 7)\nprint('Negros:', x, 'Blancos:', y)"),
            "zeros in front": python("print('0 0')\nprint('R:', x, y)"),
            "extra behind": python("print('R:', x, y, x + y)"),
            "echo": python("print('n =', n)\nprint(x, y)"),
        }
        both = "^the teacher must look: on 4 cases .* is 5 if .* form, and 0 if it is wrong$"
        students = {name: (files, "", both) for name, files in programs.items()}
        students["most"] = (python("print(x, y, *[9][:n - 1])"), "", "on 3 .* 6.25 if .* 2.5 if")
        students["half"] = (python("print(x, y, *[9][n % 2:])"), "5", "")
        self.forgive(students, 50)
        self.assertRegex(self.letter("echo"), r"(?s)No mark.*must look at, a:.*n = 1\n    0 0\n$")
        self.assertNotIn("wrong answer", self.letter("echo"))
        strict = {name: (files, "0", "^passes no case") for name, files in programs.items()}
        strict |= {"most": ({}, "2.5", ""), "half": ({}, "5", "")}
        self.forgive(strict, 0)

    def test_a_right_program_in_other_words_is_left_to_the_teacher(self):
        for n in [2, 3, 5, 7, 9]:
            self.write(f"cases/{n}.in", f"{n}\n")
            self.write(f"cases/{n}.out", "No es primo\n" if n == 9 else "Es primo\n")
        says = "print({!r} if input() == '9' else {!r})".format
        students = {
            "one case": (
                {"a.py": says("Es compuesto", "Es primo")},
                "",
                "on 1 case .* 10 if .* 8 if",
            ),
            "swaps": ({"a.py": says("Es primo", "No es primo")}, "0", "passes no case"),
            "always": ({"a.py": says("no es primo", "no es primo")}, "0", "passes no case"),
        }
        self.mark("primes", students, "--tests", "cases", "--forgive", 100)

    def test_a_letter_shows_a_case_whose_values_are_wrong(self):
        self.forgive({"echo": (python("print('n =', n)\nprint(x, y if n == 1 else 9)"), "0", ".")})
        self.assertIn("A case that it fails, b:", self.letter("echo"))

    def test_letter_case_and_words_are_values(self):
        loop = "while (p := input('Fila y columna (0 0 para salir)').split()) != ['0', '0']:\n"
        right = loop + "    print(chr(105 - int(p[0])) + p[1])\n"
        students = {
            "right": ({"a.py": right}, "10", "7 cases had"),
            "upper": ({"a.py": right.replace("105", "73")}, "", "is 10 if .* and 0 if"),
            "closing": ({"a.py": right + "print('i0')"}, "", "must look"),
            "other files": ({"a.py": right.replace("105 -", "96 +")}, "0", "passes no case"),
            "crashes at once": ({"a.py": "exit(1)"}, "0", "passes no case"),
        }
        self.mark("squares", students, "--tests", ROOT / "fixtures/casilla", "--forgive", 100)

    def test_by_default_nothing_is_forgiven_and_the_run_says_who_would_gain(self):
        self.write("class/a.c", PROMPTS)
        self.write("class/b.c", "#include <conio.h>\n" + RIGHT)
        self.write("class/c.c", RIGHT)
        rows = self.grade("class")
        self.assertEqual([row["mark"] for row in rows.values()], ["0", "0", "10"])
        self.assertIn("--forgive would help 2 students", self.output.splitlines()[-1])
