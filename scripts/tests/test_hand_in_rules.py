"""Tables for the rules that lead from a hand-in to a student's program. None needs a compiler."""

import contextlib
import io
import os
import re
import struct
import unicodedata
import zipfile
import zlib
from pathlib import Path
from unittest import mock

from classes import moodle, zipped
from helpers import ScriptTest
from support import spreadsheet
from support.classroom import archives, choose_program, platforms, students, unpack
from support.classroom.results import Unmarkable
from support.classroom.sources import SourceFile, all_files_in
from support.problem import user_cases
from support.run import parallel
from support.sentences.message import write

MAIN = "int main() {}"


def with_header_byte(content, place, byte):
    """A zip of one file, with that byte changed in the file's header and in the list of files."""
    headers = rb"(PK\x03\x04.{%d}|PK\x01\x02.{%d})." % (place, place + 2)
    return re.sub(headers, lambda header: header[1] + bytes([byte]), content, flags=re.DOTALL)


class Archives(ScriptTest):
    def unpacked(self, files):
        """The paths that a student's files get, or else why there is no mark."""
        self.attempts = getattr(self, "attempts", 0) + 1
        top = self.folder / str(self.attempts)
        for name, content in files.items():
            self.write(top / "sent" / name, content)
        try:
            unpack.unpack(archives.entries(top / "sent"), top / "files", top)
        except Unmarkable as unmarkable:
            return write(unmarkable.reason)
        return " ".join(
            str(path.relative_to(top / "files")) for path in all_files_in(top / "files")
        )

    def test_what_is_unpacked_and_what_is_refused(self):
        plain = zipped({"a.c": MAIN})
        outside = "a file in the archive would land outside its folder"
        too_large = "too large: over 1,000 files or 50 MiB unpacked"
        for files, wanted in [
            ({"p.zip": plain}, "p.zip/a.c"),
            ({"p.ZIP": zipped({"src\\a.c": MAIN})}, "p.ZIP/src/a.c"),
            ({"p.zip": zipped({"in.zip": plain})}, "p.zip/in.zip"),
            ({"a.c": "", ".b.c": "", "__MACOSX/c.c": "", "target/d.rs": ""}, "a.c"),
            ({"e/pyvenv.cfg": "", "e/lib/b.py": "", "e/a.py": ""}, "e/a.py e/pyvenv.cfg"),
            ({"p.zip": with_header_byte(plain, 2, 1)}, "cannot open p.zip/a.c: it has a password"),
            ({"p.zip": "no zip"}, "cannot open p.zip: it is damaged"),
            (
                {"p.zip": with_header_byte(plain, 4, 9)},
                "cannot open p.zip/a.c: it is packed by the method Deflate64; unpack it by hand",
            ),
            ({"p.zip": zipped({"../a.c": ""})}, outside),
            ({"p.zip": zipped({"/a.c": ""})}, outside),
            ({"p.zip": zipped({"C:\\a.c": ""})}, outside),
            ({"p.zip": zipped({"a": bytes(51 << 20)})}, too_large),
            ({"p.zip": zipped(dict.fromkeys(map(str, range(1001)), ""))}, too_large),
        ]:
            with self.subTest(wanted):
                self.assertEqual(self.unpacked(files), wanted)

    def test_no_link_is_followed(self):
        secret = self.write("teacher/answers.c", "secret")
        self.write("sent/a.c", MAIN)
        (self.folder / "sent/file.c").symlink_to(secret)
        (self.folder / "sent/folder").symlink_to(secret.parent)
        with zipfile.ZipFile(self.folder / "sent/p.zip", "w") as archive:
            link = zipfile.ZipInfo("link.c")
            link.external_attr = 0o120777 << 16
            archive.writestr(link, str(secret))
        unpack.unpack(archives.entries(self.folder / "sent"), self.folder / "files", self.folder)
        texts = [path.read_text() for path in all_files_in(self.folder / "files")]
        self.assertEqual(texts, [MAIN, str(secret)])

    def test_an_accented_name_survives_any_systems_zip(self):
        decomposed = unicodedata.normalize("NFD", "ñ").encode()
        member = zipfile.ZipInfo("a_o.c")
        field = struct.pack("<BL", 1, zlib.crc32(b"a_o.c")) + "año.c".encode()
        member.extra = struct.pack("<HH", 0x7075, len(field)) + field
        for system, content in {
            "flagged UTF-8": zipped({"año.c": ""}),
            "Windows": zipped({"a@o.c": ""}).replace(b"a@o", "año".encode("cp850")),
            "an extra field": zipped({member: ""}),
            "a Mac": zipped({"a@@@o.c": ""}).replace(b"@@@", decomposed),
        }.items():
            [entry] = archives.entries(self.write("a.zip", content))
            self.assertEqual(entry.parts, ("año.c",), system)


class Students(ScriptTest):
    def names_in(self, *files):
        hand_in = self.write("class.zip", zipped(dict.fromkeys(files, MAIN)))
        return [student.name for student in students.find(hand_in, self.folder / "marks")]

    def test_a_name_becomes_a_safe_name_for_a_file(self):
        for name, wanted in [
            ("Alumna Ñ", "Alumna Ñ"),
            ("../a", "_._a"),
            ("-rf", "_rf"),
            ('a\\b:c*d?"<>|', "a_b_c_d_____"),
            ("a\x1b[2J\n\x9b", "a_[2J__"),
            ("a" + "ñ" * 200, "a" + "ñ" * 99),
        ]:
            self.assertEqual(students.Student(name, "", False, None).file_name, wanted)

    def test_whose_an_entry_is(self):
        for name, owner, file in [
            (moodle("Student A", 12, "_main.c"), ("Student A", "12"), "main.c"),
            ("Default group_assignsubmission_file_a.c", ("Default group",) * 2, "a.c"),
            ("studenta_LATE_12_903_rule-1.h", ("studenta", "12"), "rule-1.h"),
            ("LATE_anon_aB3xZ_903_main.c", ("anon_aB3xZ",) * 2, "main.c"),
            ("anon_12345_903_main.c", ("anon_12345",) * 2, "main.c"),
            ("studenta_12_text.html", ("studenta", "12"), "text.html"),
            ("T_a_b_attempt_2026-03-02-10-00-00_main.c", ("a_b", "a_b"), "main.c"),
            ("T_a_attempt_2026-03-02-10-00-00.txt", ("a", "a"), "receipt.txt"),
            ("Student A.c", ("Student A", "Student A.c"), "Student A.c"),
        ]:
            found = platforms.owners_of(
                {name: False, "T_z_attempt_2026-03-02-10-00-00.txt": False}
            )[name]
            self.assertEqual(((found.name, found.key), found.file), (owner, file))

    def test_each_student_is_found_once(self):
        for files, wanted in [
            (["all/a/x.c", "all/a/y.c", "all/b.c"], ["a", "b"]),
            (["all/only/x.c"], ["only"]),
            (["a.c", "A.py"], ["A (A.py)", "a (a.c)"]),
            ([moodle("A", 1, "/x.c"), moodle("A", 2, "/x.c")], ["A (1)", "A (2)"]),
            (["a/.hidden.c", "b.c", ".DS_Store"], ["a", "b"]),
            (["t_3_20231001_a.py", "t_3_20231001_b.py"], ["t_3_20231001_a", "t_3_20231001_b"]),
            (["a_1_91_x.c", "b_2_text.html", "late.c"], ["a", "b", "late"]),
            (["anon_aB3xZ_91_x.c", "anon_Qr5tu_92_x.c"], ["anon_aB3xZ", "anon_Qr5tu"]),
        ]:
            self.assertEqual(self.names_in(*files), wanted)

    def test_files_that_canvas_joins_are_named_once(self):
        for files, times in [
            (["a_1_91_x.c", "b_2_92_x.c"], 0),
            (["a_1_91_x.c", "a_1_93_x.h", "b_2_92_x.c", "b_2_text.html"], 1),
        ]:
            with contextlib.redirect_stderr(io.StringIO()) as stderr:
                self.assertEqual(self.names_in(*files), ["a", "b"])
            self.assertEqual(stderr.getvalue().count("one student's, for: a, b\n"), times)


class Programs(ScriptTest):
    def test_what_has_a_main(self):
        for name, text, wanted in [
            ("a.c", MAIN, True),
            ("a.c", "int _tmain (void)", True),
            ("a.c", "// main()\n/* main()\n*/", False),
            ("a.c", 'char *s = "a \\" main()";', False),
            ("a.c", 'char *s = "//"; int main()', True),
            ("a.c", """char q = '"'; int main() { puts(""); }""", True),
            ("a.c", 'char *open = "oops;\nint main() { puts(""); }', True),
            ("a.rs", "fn f<'a>(x: &'a str) {} fn main() {} // it's", True),
            ("a.py", "def main(): pass", False),
            ("a.py", "print(1)", True),
        ]:
            self.assertEqual(SourceFile(Path(name), text).has_main, wanted, text)

    def test_which_program_is_marked(self):
        for number, (names, wanted) in enumerate(
            [
                (["a.c"], "a.c"),
                (["a.c", "Suma.c", "suma_old.c"], "Suma.c"),
                (["a.c", "mi_suma.c", "suma/b.c"], "mi_suma.c"),
                (["a.c", "suma/b.c"], "suma/b.c"),
                (["a.c", "copy/a.c"], "a.c"),
                (["a.c", "b.c"], "cannot tell which program to mark: a.c, b.c"),
                (["a.pdf"], "no program among the files: a.pdf"),
            ]
        ):
            folder = self.folder / str(number)
            for name in names:
                self.write(folder / name, MAIN)
            try:
                found = choose_program.choose(folder, "suma", False).chosen.main.relative_to(folder)
            except Unmarkable as unmarkable:
                found = write(unmarkable.reason)
            self.assertEqual(str(found), wanted)


class Work(ScriptTest):
    def test_there_are_never_more_jobs_than_cores(self):
        with mock.patch.object(os, "sched_getaffinity", return_value={0, 1, 2}):
            self.assertEqual([parallel.jobs(each) for each in (None, 1, 3, 99)], [3, 1, 3, 3])

    def test_no_cell_is_a_formula(self):
        cells = ["=1", "+1", "-1", "@a", " =1", "a=1"]
        wanted = """"'=1","'+1","'-1","'@a","' =1","a=1"\r\n"""
        self.assertEqual(spreadsheet.as_csv([cells]).decode("utf-8-sig"), wanted)

    def test_a_case_finds_its_answer_in_any_letter_case(self):
        for name in ["a.in", "a.ans", "a.out", "B.IN", "b.Ans", "c.in"]:
            self.write(name, name)
        cases = user_cases.load(self.folder, needs_answers=False)
        answers = {case.name: case.answer_source and case.answer_source.name for case in cases}
        self.assertEqual(answers, {"a": "a.out", "B": "b.Ans", "c": None})
