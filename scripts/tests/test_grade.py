"""grade.py, from a course's zip to the marks and the feedback."""

import re
import signal

from classes import (
    JAVA_MAIN,
    JAVA_PART,
    MAIN,
    OWN_COLOUR,
    PROMPTS,
    RIGHT,
    RULE,
    VOID_MAIN,
    ClassTest,
    moodle,
    zipped,
)
from helpers import PARENT, ROOT


class Grade(ClassTest):
    def test_the_readmes_command_marks_a_class(self):
        files = {
            moodle("Student A", 1, "_/peones.c"): RIGHT,
            moodle("Student B", 2, "_/tarea.c"): OWN_COLOUR,
            moodle("Student C", 3, "_main.c"): MAIN,
            moodle("Student C", 3, "_rule.c"): RULE,
            moodle("Student D", 4, "/peones.pdf"): "%PDF",
            moodle("Student E", 5, "/a.c"): PROMPTS,
            moodle("Student F", 6, "/a.c"): VOID_MAIN,
            moodle("Student G", 7, "/a.c"): "#include <conio.h>\n" + RIGHT,
            moodle("Student H", 8, "/a.py"): "print 'a'",
            moodle("Student I", 9, "/a.py"): "raw_input()",
            moodle("Student J", 10, "/a.c"): "int main() { for (;;); }",
            moodle("Student K", 11, "/a.py"): "import json\njson.loads('')",
        }  # fmt: skip
        self.write("class.zip", zipped(files))
        [command] = re.findall(
            r"(?m)^python3 scripts/(grade.py [^#\n]*)", (ROOT / "README.md").read_text()
        )
        output = self.script(*command.split(), "--time-limit", 0.5, status=0)
        rows = self.marks()
        passed, cases = (
            int(rows["Student B"]["passed"]),
            len(list(ROOT.glob("fixtures/peones/*.in"))),
        )
        self.assertTrue(0 < passed < cases)
        share = f"{round(10 * passed / cases, 2):g}"
        self.assert_rows(
            rows,
            {
                "Student A": ("10", ""),
                "Student B": (share, "^likely mistake: captures a pawn of its own colour$"),
                "Student C": ("10", ""),
                "Student D": ("", "no program .*peones.pdf"),
                "Student E": ("0", f"^{cases} cases had the right values.*prompt$"),
                "Student F": ("0", f"^{cases} cases had the right values.*void main$"),
                "Student G": ("0", "conio.h"),
                "Student H": ("0", "Python 2"),
                "Student I": ("0", "Python 2"),
                "Student J": ("0", "first 3 cases"),
                "Student K": ("0", "^a.py, line 2: json.decoder.JSONDecodeError"),
            },
        )  # fmt: skip
        self.assertEqual(
            [row["verdict"] for row in rows.values()],
            ["AC", "WA", "AC", "", "WA", "RE", "CE", "CE", "RE", "TLE", "RE"],
        )
        self.assertRegex(output, r"Student A +10 ")
        for name in rows:
            letter = (self.folder / f"marks/feedback/{name}.txt").read_text()
            self.assertEqual(re.findall("Student .", letter), [name])
            self.assertNotRegex(letter, r"\w/\w")
        letter = (self.folder / "marks/feedback/Student B.txt").read_text()
        for part in [
            "own colour",
            "Cases failed:",
            "The right answer:",
            "Your answer:",
            "Stuck black",
        ]:
            self.assertIn(part, letter)

    def test_each_student_has_one_row_whatever_was_sent(self):
        project = {
            "p/src/main.c": MAIN,
            "p/lib/rule.c": '#include "rule.h"\n' + RULE,
            "p/include/rule.h": "",
        }
        project |= {
            "p/CMakeFiles/id.c": "int main() {}",
            "p/a.out": b"\x7fELF",
            "__MACOSX/p/._main.c": "",
        }
        python = "import rule\nprint(rule.answer(open(0).read()))"
        files = {
            "loose.c": (RIGHT, "loose", "10", ""),
            "=1+1.c": (RIGHT, "'=1+1", "10", ""),
            "project.zip": (zipped(project), "project", "10", ""),
            "nested.zip": (zipped({"in.zip": zipped({"a.c": RIGHT})}), "nested", "", "zip inside"),
            "damaged.zip": ("not a zip", "damaged", "", "cannot open damaged.zip"),
            "named/Peones.c": (RIGHT, "named", "10", "not marked: peones_old.c"),
            "named/peones_old.c": ("int main() {}", "named", "10", "not marked: peones_old.c"),
            "two/a.c": (RIGHT, "two", "", "cannot tell which program"),
            "two/b.c": (OWN_COLOUR, "two", "", "cannot tell which program"),
            "twice/a.c": (MAIN, "twice", "10", ""),
            "twice/b.c": (RULE, "twice", "10", ""),
            "twice/a.zip": (zipped({"a.c": MAIN, "b.c": RULE}), "twice", "10", ""),
            "draft/a.c": (RIGHT, "draft", "10", ""),
            "draft/notes.c": ("to do", "draft", "10", ""),
            "includes/a.c": (MAIN + '#include "rule.c"', "includes", "10", ""),
            "includes/rule.c": (RULE, "includes", "10", ""),
            "versions/a.c": (MAIN, "versions", "", "belong together"),
            "versions/rule.c": (RULE, "versions", "", "belong together"),
            "versions/rule2.c": (RULE, "versions", "", "belong together"),
            "python/main.py": (python, "python", "10", ""),
            "python/rule.py": ("answer = lambda it: it.split()[1] + ' 0'", "python", "10", ""),
            "python/test_main.py": ("import main", "python", "10", ""),
            "java/A.java": (JAVA_MAIN, "java", "5", ""),
            "java/B.java": (JAVA_PART, "java", "5", ""),
            "no-compiler.cpp": (RIGHT, "no-compiler", "", "cannot find no-such-compiler"),
            "broken.c": ("int main() { oops }", "broken", "0", "does not compile"),
            "kills.py": ("import os\nos.kill(os.getppid(), 9)", "kills", "0", "PermissionError"),
            moodle("Student A", 1, "_a.c"): (RIGHT, "Student A (1)", "10", ""),
            moodle("Student A", 2, "_/a.txt"): ("", "Student A (2)", "", "no program"),
        }  # fmt: skip
        for name, (content, *_) in files.items():
            self.write(f"class/group/{name}", content)
        self.write("class/.DS_Store", "")
        self.write("class/__MACOSX/a.c", "")
        (self.folder / "class/group/empty").mkdir()
        self.environment["CXX"] = "no-such-compiler"
        expected = {name: (mark, note) for _, name, mark, note in files.values()}
        rows = self.grade("class", problem="peones")
        self.assert_rows(rows, expected | {"empty": ("", "no program")})
        self.assertEqual(len(list((self.folder / "marks/feedback").iterdir())), len(rows))

    def test_a_marking_that_is_killed_costs_one_row(self):
        self.write("class/kills.py", "import os\nos.kill(os.getppid(), 9)")
        self.write("class/right.c", RIGHT)
        rows = self.grade("class", "--unconfined")
        self.assert_rows(rows, {"kills": ("", "was killed"), "right": ("10", "")})

    def test_a_bad_entry_of_the_class_costs_one_row(self):
        files = {
            "all/" + moodle("Student A", 1, "/../../../a.c"): RIGHT,
            "all/Student B/a.c": RIGHT,
        }
        rows = self.grade(self.write("class.zip", zipped(files | {"all/Student C/.a.c": RIGHT})))
        expected = {"Student A": ("", "outside"), "Student B": ("10", "")}
        self.assert_rows(rows, expected | {"Student C": ("", "no program")})

    def test_a_bad_path_gets_one_line_that_names_the_cause(self):
        whole = zipped({"a.c": RIGHT})
        for name, content in {"a.zip": whole, "cut.zip": whole[:-30], "a.txt": ""}.items():
            self.write(name, content)
        self.write("used/earlier", "")
        for hand_in, out, cause in [
            ("cut.zip", "marks", "cut.zip: it is damaged"),
            ("a.txt", "marks", "expected a folder, a zip or a source file"),
            ("a.zip", "a.txt", ": a.txt is a file, where --out needs a folder"),
            ("a.zip", "a.txt/marks", ": a.txt is a file"),
            ("a.zip", "used", ": used/earlier is a file"),
        ]:
            [line] = self.script("grade.py", "peones", hand_in, "--out", out, status=2).splitlines()
            self.assertIn(cause, line)

    def test_a_spanish_spreadsheet_gets_decimal_commas(self):
        self.write("class/half.py", "print('0 0')")
        for jobs in (1, 2):
            row = self.grade("class", "--separator", ";", "--out-of", 5, "--jobs", jobs)["half"]
            self.assertEqual((row["mark"], row["passed"], row["cases"]), ("2,5", "1", "2"))

    def test_ctrl_c_leaves_no_process_and_the_earlier_marks(self):
        earlier = self.write("marks/marks.csv", "earlier")
        self.write("class/a.py", PARENT.format("started") + "while True: pass")
        self.environment["TMPDIR"] = str(self.folder)
        arguments = ["grade.py", "peones", "class", "--out", "marks", "--time-limit", 60]
        self.interrupt(arguments, signal.SIGINT)
        self.assertEqual(earlier.read_text(), "earlier")
