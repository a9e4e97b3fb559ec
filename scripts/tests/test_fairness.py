"""Neither the marking machine nor a second run decides a mark, or loses one."""

from classes import OWN_COLOUR, RIGHT, ClassTest
from helpers import ROOT

# Makes the temporary disk look full once the file `full` exists.
FULL_DISK = """
import os, shutil
real = shutil.disk_usage
shutil.disk_usage = lambda path: real(path)._replace(free=0) if os.path.exists({!r}) else real(path)
"""


class Fairness(ClassTest):
    def test_a_program_gets_the_same_environment_from_every_teacher(self):
        self.environment |= {"TERM": "xterm", "MINE": "1", "PYTHONWARNINGS": "error"}
        self.write("class/clears.c", RIGHT.replace("int main() {", 'int main() { system("clear");'))
        looks = "import os\nassert not {'TERM', 'MINE', 'HOME'} & set(os.environ), '\\d'\n"
        looks += "assert os.listdir('..') == ['run']\nprint(open(0).read().split()[1], 0)"
        self.write("class/looks.py", looks)
        self.assert_rows(self.grade("class"), {"clears": ("10", ""), "looks": ("10", "")})

    def test_a_full_disk_stops_the_run(self):
        sign = str(self.folder / "full")
        self.write("hooks/sitecustomize.py", FULL_DISK.format(sign))
        self.environment["PYTHONPATH"] = str(self.folder / "hooks")
        self.write("class/a.py", f"open({sign!r}, 'w')")
        self.write("class/b.c", RIGHT)
        output = self.script(
            "grade.py", "peones", "class", "--out", "marks", "--unconfined", status=2
        )
        self.assertIn("is full", output)
        self.assertFalse((self.folder / "marks/marks.csv").exists())

    def test_a_broken_compiler_gives_no_zero(self):
        self.write("class/a.c", RIGHT)
        self.environment["CC"] = "false"
        self.assert_rows(self.grade("class"), {"a": ("", "even the smallest C program gets CE")})
        self.environment["CC"] = "true"
        self.assert_rows(self.grade("class"), {"a": ("", "marking computer could not run it")})

    def test_cases_may_be_saved_by_notepad(self):
        self.write("class/a.py", "import os\nassert os.read(0, 9) == b'1\\n2\\n'\nprint(0, 1)")
        self.write("saved/G1.IN", "\ufeff1\r\n2")
        self.write("saved/g1.Out", "\ufeff0 1\r\n")
        arguments = ["grade.py", "peones", "class", "--out", "marks", "--tests", "saved"]
        self.script(*arguments, status=0)
        self.assertEqual(self.marks()["a"]["mark"], "10")
        for name, content, cause in [
            ("g1.Out", "0 1".encode("utf-16"), "g1.Out is saved as UTF-16"),
            ("g1.Out", "sí".encode("latin-1"), "g1.Out is not UTF-8"),
            ("2.in.txt", "", "remove the .txt"),
        ]:
            self.write(f"saved/{name}", content)
            self.assertIn(cause, self.script(*arguments, status=2))

    def test_what_a_run_replaces_is_kept(self):
        self.write("class/a.c", RIGHT)
        self.write("class/b.c", OWN_COLOUR)
        self.grade("class")
        self.grade("class")
        self.assertFalse((self.folder / "marks/earlier").exists())
        marks = self.folder / "marks/marks.csv"
        by_hand = marks.read_bytes().replace(b'"10"', b'"9"')
        marks.write_bytes(by_hand)
        self.write("marks/feedback/a.txt", "Well done")
        self.grade("class")
        self.assertIn("moved to marks/earlier/1.", self.output)
        self.assertEqual((self.folder / "marks/earlier/1/marks.csv").read_bytes(), by_hand)
        self.assertEqual((self.folder / "marks/earlier/1/feedback/a.txt").read_text(), "Well done")
        self.assertEqual(list(self.grade(self.write("late.c", RIGHT))), ["late"])
        self.assertEqual(list(self.marks("marks/earlier/2/marks.csv")), ["a", "b"])

    def test_an_output_folder_in_the_hand_in_is_no_student_and_hides_none(self):
        for name in ("a", "feedback", "earlier"):
            self.write(
                f"class/{name}/a.c", (ROOT / "fixtures/casilla/solutions/right.c").read_text()
            )
        for out in ("class/out/2026", "class/a", "class", "class/other"):
            for top in (10, 20):
                self.script("grade.py", "casilla", "class", "--out", out, "--out-of", top, status=0)
            expected = dict.fromkeys(["a", "feedback", "earlier"], ("20", ""))
            self.assert_rows(self.marks(f"{out}/marks.csv"), expected)

    def test_a_letter_quotes_the_student_faithfully(self):
        line = 'printf("\\n/tmp/x/\\nR:\\n%d\\n", (4+y)/2/3);'
        self.write("class/a/src/a.c", f"int main() {{\n{line}\n}}")
        self.write("class/b.py", "import json\njson.loads('/2/')")
        self.grade("class")
        self.assertIn(line, self.letter("a"))
        self.assertNotIn("-Wno", self.letter("a"))
        self.assertIn("    src/a.c:2:", self.letter("a"))
        for part in ["json.loads('/2/')", 'File "b.py", line 2', 'File "decoder.py"']:
            self.assertIn(part, self.letter("b"))
