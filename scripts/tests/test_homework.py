"""Ordinary homework: a model that prompts, programs from Windows, and faults that cost one row."""

import subprocess

from classes import ClassTest

AGE = """#include <stdio.h>
int main(void) {
    int age;
    char name[99] = "";
    scanf("%d", &age);
    getchar();
    scanf("%98[^\\n]", name);
    printf("%s tiene %d años\\n", name, age);
}
"""
FLUSHES = AGE.replace("getchar()", "fflush(stdin); fflush(stdin)")
READS_IN_TWO = 'scanf("%c", name); if (age > 30) fflush(stdin); scanf("%97[^\\n]", name + 1)'


def ansi(source):
    return source.encode("cp1252")


class Homework(ClassTest):
    def setUp(self):
        super().setUp()
        self.write("ages/1.in", "20\nAlumno A\n")
        self.write("ages/2.in", "31\nAlumna B\n")
        self.flags = ["--tests", "ages", "--model", self.write("model.c", ansi(AGE))]

    def test_a_program_from_windows_gets_the_better_of_its_builds(self):
        in_cpp = "#include <iostream>\n" + FLUSHES.replace("fflush(stdin);", "std::fflush(stdin);")
        # With the stand-in, it drops the name that it has begun to read.
        harmless = AGE.replace("name, age", "name, age == 20 ? 21 : age")
        harmless = harmless.replace('scanf("%98[^\\n]", name)', READS_IN_TWO)
        students = {
            "utf-8": ({"a.c": AGE}, "10", ""),
            "ansi": ({"a.c": ansi(AGE)}, "10", ""),
            "ansi name": ({"a.c": ansi(AGE.replace("age", "año"))}, "10", ""),
            "ansi, wrong": ({"a.c": ansi(AGE.replace("name, age", "name, 20"))}, "5", ""),
            "flushes": ({"a.c": FLUSHES}, "5", r"^2 cases .*fflush\(stdin\)"),
            "all three": ({"a.cpp": ansi("#include <conio.h>\n" + in_cpp)}, "5", "Windows"),
            "c++": ({"a.cpp": ansi(in_cpp)}, "5", "fflush"),
            "harmless": ({"a.c": harmless}, "5", ""),
            "typo": ({"a.c": AGE.replace("tiene", "tine")}, "5", "right values"),
            "java": ({"Main.java": "void main() { IO.println(1); }"}, None, "."),
        }
        rows = self.mark("edad", students, *self.flags, "--forgive", 50)
        self.assertEqual((rows["flushes"]["passed"], rows["flushes"]["verdict"]), ("0", "WA"))
        self.assertIn("asks for in it:\n    Alumno A 20\n", self.output)
        # On Java 25 it runs, and is wrong.
        self.assertTrue("too old" in rows["java"]["note"] or rows["java"]["verdict"] == "WA")

    def test_a_compiler_that_cannot_convert_ansi_gives_no_zero(self):
        self.environment["CC"] = "clang"
        output = self.script("grade.py", "edad", "model.c", "--out", "marks", *self.flags, status=2)
        self.assertIn("model.c is saved as ANSI", output)
        self.write("model.c", AGE)
        students = {
            "text": ({"a.c": ansi(AGE)}, "", "saved as ANSI"),
            "comment": ({"a.c": ansi("// año\n" + AGE.replace("ñ", "n"))}, "0", "."),
        }
        self.mark("edad", students, *self.flags)

    def test_addresses_are_the_same_on_every_run_or_the_run_says_so(self):
        self.write("class/a.c", '#include <stdio.h>\nint main() { int a; printf("%p", &a); }')
        letters = set()
        for _ in range(2):
            self.grade("class")
            letters.add(self.letter("a"))
        self.assertEqual(len(letters), 1 + self.output.count("keeps addresses random"))

    def test_a_checker_that_fails_costs_one_mark_unless_it_fails_for_all(self):
        checker = self.write("check.py", "import sys\nint(open(sys.argv[2]).read())")
        self.write("class/prompts.py", "print('Number: 1')")
        self.write("class/broken.c", "oops main()")
        flags = ["class", "--out", "marks", *self.flags, "--checker", checker]
        run = subprocess.run(
            self.command("grade.py", "edad", *flags), cwd=self.folder, capture_output=True
        )
        self.assertEqual(run.returncode, 2)
        self.assertFalse((self.folder / "marks/marks.csv").exists())
        self.write("class/right.py", "print(1)")
        subprocess.run(
            self.command("grade.py", "edad", *flags),
            cwd=self.folder,
            capture_output=True,
            check=True,
        )
        expected = {"prompts": ("", "check.py failed on case 1"), "right": ("10", "")}
        self.assert_rows(self.marks(), expected | {"broken": ("0", "does not compile")})

    def test_a_model_that_prints_nothing_is_refused(self):
        self.write("model.c", "int main() {}")
        output = self.script("grade.py", "edad", "model.c", "--out", "marks", *self.flags, status=2)
        self.assertIn("model.c prints nothing", output)
        self.write("ages/1.out", "")
        self.write("ages/2.out", "\n")
        flags = ["--out", "marks", "--tests", "ages"]
        self.assertIn(
            "answer is empty", self.script("grade.py", "edad", "model.c", *flags, status=2)
        )

    def test_the_files_are_written_though_nobody_reads_the_output(self):
        command = self.command("grade.py", "edad", "model.c", "--out", "marks", *self.flags)
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as script:
            script.stdout.close()
        self.assertEqual(self.marks()["model"]["mark"], "10")
        self.assertIn("10 out of 10", self.letter("model"))
