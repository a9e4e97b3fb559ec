"""Made-up hand-ins, and what the tests of grade.py share."""

import csv
import io
import re
import zipfile

from helpers import ROOT, ScriptTest

RULE = """int is_stuck(int (*b)[102], int r, int c) {
    int me = b[r][c], *ahead = b[r + (me == 1 ? -1 : 1)], enemy = 3 - me;
    return ahead[c] != 0 && ahead[c - 1] != enemy && ahead[c + 1] != enemy;
}
"""
MAIN = """#include <stdio.h>
int is_stuck(int (*b)[102], int r, int c);
int b[102][102], n, s[3];
int main() {
    scanf("%d", &n);
    for (int r = 0; r <= n + 1; r++) for (int c = 0; c <= n + 1; c++)
        if (r % (n + 1) && c % (n + 1)) scanf("%d", &b[r][c]); else b[r][c] = -1;
    for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++)
        if (b[r][c]) s[b[r][c]] += is_stuck(b, r, c);
    printf("%d %d\\n", s[1], s[2]);
    return 0;
}
"""
RIGHT = MAIN + RULE
OWN_COLOUR = RIGHT.replace("!= enemy", "<= 0")
PROMPTS = RIGHT.replace('scanf("%d", &n)', 'printf("Dame n: "), scanf("%d", &n)')
VOID_MAIN = RIGHT.replace("int main", "void main").replace("return 0;", "")
JAVA_MAIN = "class A { public static void main(String[] a) { B.f(); } }"
JAVA_PART = 'public class B { static void f() { System.out.println("1 0"); } }'
ENGLISH = r"(?i)\b(the|and|of|is|it|its|to|with|row|column|line|answer|wrong|cases?|pawn|fault)\b"


def moodle(name, number, rest=""):
    return f"{name}_{number}_assignsubmission_file{rest}"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


SPANISH_HEADER = (
    'Identificador,"Nombre completo",Estado,Calificación,"Calificación máxima",'
    '"Última modificación (calificación)","Comentarios de retroalimentación"'
)
# What scripts/docs/calificar.md has the teacher download.
DOWNLOADS = {
    "entregas.zip": zipped(
        {moodle("Alumna A", 1, "/peones.c"): RIGHT, moodle("Alumno B", 2, "/peones.c"): OWN_COLOUR}
    ),
    "hoja.csv": f"\ufeff{SPANISH_HEADER}\n"
    'Participante1,"Alumna A",Enviado,,"100,00",-,\n'
    'Participante2,"Alumno B",Enviado,,"100,00",-,\n',
}


class ClassTest(ScriptTest):
    def marks(self, path="marks/marks.csv", separator=","):
        with open(self.folder / path, encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter=separator))
        self.assertEqual(" ".join(rows[0]), "student mark passed cases verdict file note")
        self.assertEqual(len(rows), len({row["student"] for row in rows}))
        return {row["student"]: row for row in rows}

    def grade(self, hand_in, *flags, problem="pawns"):
        """Marks on two small cases of peones. By another name, it has no mistakes to gather."""
        for name, text in {
            "1.in": "1\n1\n",
            "1.out": "1 0\n",
            "2.in": "1\n0\n",
            "2.out": "0 0\n",
        }.items():
            self.write(f"cases/{name}", text)
        self.output = self.script(
            "grade.py", problem, hand_in, "--out", "marks", "--tests", "cases", *flags, status=0
        )
        return self.marks(separator=";" if ";" in flags else ",")

    def mark(self, problem, students, *flags):
        """Each student is a name, the files, and the mark and the note that they must get."""
        for name, (files, _, _) in students.items():
            for path, content in files.items():
                self.write(f"class/{name}/{path}", content)
        self.write("class/nobody.txt", "")
        self.output = self.script("grade.py", problem, "class", "--out", "marks", *flags, status=0)
        rows = self.marks()
        expected = {name: (mark, note) for name, (_, mark, note) in students.items()}
        self.assert_rows(rows, expected | {"nobody": ("", "no program")})
        return rows

    def letter(self, student):
        return (self.folder / f"marks/feedback/{student}.txt").read_text()

    def assert_no_english(self, text):
        """But for the names of the cases."""
        names = sorted((path.stem for path in ROOT.glob("fixtures/*/*.in")), key=len, reverse=True)
        self.assertNotRegex(re.sub("|".join(names), "", text), ENGLISH)

    def assert_rows(self, rows, expected):
        self.assertEqual(sorted(rows), sorted(expected))
        for name, (mark, note) in expected.items():
            with self.subTest(name):
                if mark is not None:
                    self.assertEqual(rows[name]["mark"], mark, rows[name])
                self.assertRegex(rows[name]["note"], note or "^$")
