"""--worksheet: from Moodle's two downloads to the two files that it takes back."""

import os
import re
import zipfile
from datetime import datetime, timezone

from classes import DOWNLOADS, RIGHT, SPANISH_HEADER, ClassTest, moodle, zipped
from helpers import ROOT
from support.classroom.moodle.matching import members_of
from support.classroom.moodle.worksheet import Participant, Worksheet, read
from support.classroom.students import Student

HEADER = 'Identifier,"Full name",Group,Grade,"Maximum grade","Last modified (grade)"'
SAVED_AT = datetime(2026, 3, 2, 16, 5, tzinfo=timezone.utc).timestamp()
HALF = "print(0, 0)"


def sheet(rows, header=HEADER):
    return "\ufeff" + "\r\n".join([header, *rows]) + "\r\n"


class Moodle(ClassTest):
    def run_with(self, files, worksheet, *flags, status=0, saved_at=SAVED_AT):
        self.write("cases/1.in", "1\n1\n")
        self.write("cases/1.out", "1 0\n")
        self.write("cases/2.in", "1\n0\n")
        self.write("cases/2.out", "0 0\n")
        self.write("class.zip", zipped(files))
        os.utime(self.write("sheet.csv", worksheet), (0, saved_at))
        self.environment["TZ"] = "CST6"
        arguments = [
            "pawns",
            "class.zip",
            "--tests",
            "cases",
            "--worksheet",
            "sheet.csv",
            "--out",
            "marks",
        ]
        return self.script("grade.py", *arguments, *flags, status=status)

    def uploads(self, out="marks"):
        with zipfile.ZipFile(self.folder / out / "moodle/feedback.zip") as archive:
            letters = {name: archive.read(name).decode() for name in archive.namelist()}
        grades = (self.folder / out / "moodle/grades.csv").read_text(encoding="utf-8-sig")
        return grades.splitlines(), letters

    def test_the_spanish_pages_command_gives_both_files_in_spanish(self):
        for name, content in DOWNLOADS.items():
            os.utime(self.write(name, content), (0, SAVED_AT))
        page = (ROOT / "scripts/docs/calificar.md").read_text()
        self.environment["TZ"] = "CST6"
        output = self.script(*re.search(r"\$ python3 scripts/(.*)", page)[1].split(), status=0)
        self.assertIn("2026-03-02 10:05:00 CST. Moodle keeps only the grades given after", output)
        grades, letters = self.uploads("notas")
        self.assertEqual(
            grades[:2],
            [
                '"Identificador","Nombre completo","Calificación",'
                '"Última modificación (calificación)"',
                '"Participante1","Alumna A","100","2026-03-02 16:05:00 +0000"',
            ],
        )
        letter = letters["Alumno B_2_assignsubmission_file_/comentarios.txt"]
        self.assertIn("error probable", letter)
        self.assert_no_english(letter)

    def test_only_students_with_a_mark_and_no_grade_are_filled_in(self):
        files = {
            moodle("=Student A", 1, "/a.py"): HALF,
            moodle("Student B", 2, "/a.c"): RIGHT,
            moodle("Student C", 3, "/a.pdf"): "",
            moodle("Student D E", 4, "/a.c"): RIGHT,
            moodle("Student Z", 9, "/a.c"): RIGHT,
        }
        rows = [
            "Participante1;=Student A;;;15,00;-;",
            'Participante2;Student B;;0,00;15,00;ayer;"dos\nlíneas"',
            ";;;;;;",
            "Participante3;Student C;;;15,00;-;",
            "Participante4;Student D_E\\;;;15;-;",
            "Participante5;Student F;;;15,00;-",
        ]
        output = self.run_with(
            files, sheet(rows, SPANISH_HEADER.replace(",", ";")), "--separator", ";"
        )
        grades, letters = self.uploads()
        self.assertEqual(
            grades[1:],
            [
                '"Participante1","\'=Student A","7.5","2026-03-02 16:05:00 +0000"',
                '"Participante4","Student D_E","15","2026-03-02 16:05:00 +0000"',
            ],
        )
        self.assertEqual([name.split("_")[1] for name in letters], ["1", "3", "4"])
        self.assertIn("7,5 out of 15", letters["=Student A_1_assignsubmission_file_/feedback.txt"])
        self.assertEqual(self.marks(separator=";")["Student B"]["mark"], "15")
        ending = output.split("Filled in: 2. Kept their grade: 1. Need the teacher: 3.\n")[1]
        self.assertEqual(re.findall("Student (.)", ending), ["C", "Z", "F", "B"])

    def test_a_zero_arrives_and_a_kept_grade_that_differs_is_named(self):
        header = (
            "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (grade)"
        )
        cells = {"A": ",10,Yes", "B": ",10,No", "C": "7.00,10,Yes", "D": "5.00,10,No"}
        rows = [f"Participant {ord(name)},Student {name},{cells[name]},-" for name in cells]
        files = {moodle(f"Student {name}", ord(name), "/a.py"): HALF for name in cells}
        files[moodle("Student A", 65, "/a.py")] = "print(9)"
        output = self.run_with(files, sheet(rows, header))
        grades, letters = self.uploads()
        self.assertEqual(
            grades[1:], ['"Participant 65","Student A","0.000001","2026-03-02 16:05:00 +0000"']
        )
        self.assertEqual([name.split("_")[0] for name in letters], ["Student A"])
        expected = {
            "A": ("0", "no case"),
            "B": ("5", "locked"),
            "C": ("5", "of 7.00"),
            "D": ("5", ""),
        }
        self.assert_rows(self.marks(), {f"Student {name}": row for name, row in expected.items()})
        self.assertIn("Filled in: 1. Kept their grade: 3.", output)
        self.assertRegex(
            output, r"now:\n.*B .*locked.* get 5\n.*C .*keeps 7.00, and would get 5\n$"
        )

    def test_a_worksheet_from_the_future_counts_as_saved_now(self):
        start = datetime.now(timezone.utc).replace(microsecond=0)
        files, rows = {moodle("A", 1, "/a.py"): HALF}, ["Participant 1,A,10,,-"]
        header = "Identifier,Full name,Maximum Grade,Grade,Last modified (grade)"
        self.run_with(files, sheet(rows, header), saved_at=start.timestamp() + 3600)
        written = datetime.strptime(self.uploads()[0][1].split('"')[-2], "%Y-%m-%d %H:%M:%S %z")
        self.assertTrue(start <= written <= datetime.now(timezone.utc), written)

    def test_those_who_sent_nothing_take_one_line(self):
        rows = [f"Participant {number},Student {number},10,,-" for number in range(1, 31)]
        header = "Identifier,Full name,Maximum Grade,Grade,Last modified (grade)"
        output = self.run_with({moodle("Student 30", 30, "/a.pdf"): ""}, sheet(rows, header))
        no_mark, absent = output.split("Need the teacher: 30.\n")[1].splitlines()
        self.assertIn("Student 30 (Participant 30): no mark", no_mark)
        self.assertRegex(absent, r"29 students with no hand-in: Student 1 .*Participant 5\), ...$")

    def test_a_grade_is_compared_to_the_decimals_that_it_shows(self):
        for grade, mark, wanted in [
            ("66,67", "66.67", True),
            ("66.66", "66.67", False),
            ("66.7", "66.67", True),
            ("73", "72.5", True),
            ("72", "72.5", False),
            ("0.00000", "0", True),
            ("", "0", False),
            ("-", "0", False),
        ]:
            self.assertEqual(Participant("", "", "", "", grade, False).shows(mark), wanted, grade)

    def test_a_maximum_may_have_any_number_of_decimals(self):
        for cell in ["10", "10.0", "10,00", "10.000", "10,000", "10.00000"]:
            path = self.write("sheet.csv", sheet([f'Participant 1,Student A,,,"{cell}",-']))
            self.assertEqual(read(path).maximum, 10, cell)

    def test_a_groups_name_is_found_as_the_zip_spells_it(self):
        groups = {"Ñu & Co": "Ñu amp; Co", "Ñu Co": "Ñu Co", "a<b_'c'": "alt;b c"}
        rows = [Participant("", "", "", group, "", False) for group in groups]
        everyone = [Student(name, "1", False, name) for name in groups.values()]
        worksheet = Worksheet(None, {"group": "Group"}, 10, rows, None)
        for student, row in zip(everyone, rows, strict=True):
            self.assertEqual(members_of(student, everyone, worksheet), [row])

    def test_each_member_gets_the_groups_mark(self):
        files = {
            moodle("Team 1", 7, "_a.py"): HALF,
            moodle("Team 2", 1, "_a.c"): RIGHT,
            moodle("Team 3", 2, "_a.c"): RIGHT,
            "Default group_assignsubmission_file_a.c": RIGHT,
        }
        members = [
            ("Team_1", ""),
            ("Team_1", ""),
            ("Team 2", "80.00"),
            ("Team 2", ""),
            ("Default group", ""),
            ("Team 3", ""),
            ("Team_3", ""),
        ]
        rows = [
            f"Participant {number},Student {number},{group},{grade},100.00,-"
            for number, (group, grade) in enumerate(members, 1)
        ]
        output = self.run_with(files, sheet(rows))
        grades, letters = self.uploads()
        filled = [re.findall(r"\d+", line)[1:3] for line in grades[1:]]
        self.assertEqual(filled, [["1", "50"], ["2", "50"], ["4", "100"]])
        self.assertEqual(list(letters), ["Team 1_7_assignsubmission_file_/feedback.txt"])
        self.assertIn("Student 5 (Participant 5): in no group", output)

    def test_blind_marking_needs_no_names(self):
        header = "Identifier,Grade,Maximum Grade,Last modified (grade)"
        self.run_with(
            {moodle("Participant", 17, "/a.c"): RIGHT}, sheet(["Participant 17,,10,-"], header)
        )
        expected = [
            '"Identifier","Grade","Last modified (grade)"',
            '"Participant 17","10","2026-03-02 16:05:00 +0000"',
        ]
        self.assertEqual(self.uploads()[0], expected)

    def test_a_wrong_worksheet_is_refused_before_any_marking(self):
        files = {moodle("Alumna Ñ", 1, "/a.c"): RIGHT}
        right = sheet(['Participante1,Alumna Ñ,,,"100,00",-,'], SPANISH_HEADER)
        for worksheet, flags, cause in [
            (right.replace("ante1", "ante2"), [], "another assignment"),
            (right.replace("Alumna Ñ", "Team 1"), [], "another assignment"),
            (sheet(["Participant 1,Alumna Ñ,Team,,100,-"]), [], "another assignment"),
            (right.replace("Calificación máxima", "Escala"), [], "a scale"),
            (right.replace("Identificador", "Identifiant"), [], "another language"),
            (right.replace("100,00", "1.000,00"), [], "expected a maximum"),
            (right[1:].encode("cp1252"), [], "not UTF-8"),
            (right[1:].encode("utf-16"), [], "UTF-16"),
            (right, ["--out-of", 10], "maximum is 100"),
        ]:
            [line] = self.run_with(files, worksheet, *flags, status=2).splitlines()
            self.assertIn(cause, line)
            self.assertFalse((self.folder / "marks").exists())
        self.run_with(files, right, "--out-of", 100)
