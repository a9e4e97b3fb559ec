"""Each failure that may not be the student's own gives no mark, and names its cause."""

from dataclasses import replace

from classes import ClassTest
from support.classroom import outside_causes
from support.classroom.results import Unmarkable
from support.judging.assessment import Assessment, Outcome
from support.judging.records import Record
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run.languages.table import PYTHON
from support.run.process import Limits, Run
from support.sentences.message import write

OWN = "^$"


def cause(check, *arguments):
    try:
        check(*arguments)
    except Unmarkable as unmarkable:
        return write(unmarkable.reason)
    return ""


def lacks(method, location):
    return f"error: cannot find symbol\n  symbol:   method {method}\n  location: {location}\n"


class OutsideCauses(ClassTest):
    def test_a_rust_programs_own_library_is_named(self):
        def crate(used, manifest=None):
            files = {"src/main.rs": f"fn main() {{ {used}::f() }}", "src/lib.rs": "pub fn f() {}"}
            return files | ({"Cargo.toml": f'[package]\nname = "{manifest}"'} if manifest else {})

        students = {
            "own": (crate("my_sum", "my-sum"), "", "uses my_sum, .* its own src/lib.rs"),
            "bare": (crate("suma"), "", "uses suma, .* its own src/lib.rs"),
            "other": (crate("rand", "suma"), "", "needs rand, which is neither"),
        }
        self.mark("casilla", students)

    def test_what_a_compiler_says(self):
        for message, wanted in [
            ("a.c:1:10: fatal error: gmp.h: No such file or directory", "needs gmp.h,"),
            ("a.c:1:10: fatal error: 'gmp.h' file not found", "needs gmp.h,"),
            ("error: package org.gone does not exist\nimport org.gone.B;", "needs org.gone,"),
            ("error: package java.utill does not exist\nimport java.utill.*;", OWN),
            ("error: package system does not exist\n  system.out.f();", OWN),
            ("error[E0463]: can't find crate for `rand`", "needs rand,"),
            ("use of unresolved module or unlinked crate `rand`", "needs rand,"),
            ("ModuleNotFoundError: No module named 'numpy'", "needs numpy,"),
            ("error: patterns in switch statements are a preview feature", "newer version"),
            ("error: records are not supported in -source 11", "newer version"),
            ("error: cannot find symbol\n  symbol:   variable IO\n", "newer version"),
            ("error: unnamed classes are a preview feature and are disabled by default.", OWN),
            (lacks("getFirst()", "variable a of type ArrayList<Integer>"), "newer version"),
            (lacks("reversed()", "interface List<E>"), "newer version"),
            (lacks("clamp(int,int,int)", "class Math"), "newer version"),
            (lacks("reversed()", "variable a of type String"), OWN),
            (lacks("getFrist()", "variable a of type List<String>"), OWN),
            ("AttributeError: module 'math' has no attribute 'cbrt'", "newer version"),
            ("AttributeError: module 'math' has no attribute 'raiz'", OWN),
            ("ImportError: attempted relative import with no known parent", "how to start"),
            ("a.c:3:5: error: expected ';' before 'return'", OWN),
        ]:
            self.assertRegex(cause(outside_causes.check_nothing_is_missing, message), wanted)

    def test_how_a_run_ends(self):
        missing = b"ModuleNotFoundError: No module named 'numpy'"
        for verdict, status, stderr, wanted in [
            (Verdict.RE, 1, missing, "needs numpy"),
            (Verdict.RE, 1, b"Error: Main method is not static in class A", "needs Java 25"),
            (Verdict.WA, 0, missing, OWN),
            (Verdict.RE, 1, b"_tkinter.TclError: no display name and no $DISPLAY", "a window"),
            (Verdict.RE, -9, b"", "could not run it: killed by signal 9"),
            (Verdict.RE, -25, b"", "could not run it: killed by signal 25"),
            (Verdict.TLE, -9, b"", OWN),
            (Verdict.RE, -11, b"", OWN),
            (Verdict.RE, 9, b"", OWN),
        ]:
            record = Record(Case("1", b"", b""), Run(status, b"", stderr), verdict, [])
            failure = Assessment(record, Outcome.WRONG, verdict, None)
            self.assertRegex(cause(outside_causes.check_runs, [failure]), wanted)

    def test_a_main_of_java_25(self):
        old = "error: class, interface, enum, or record expected"
        for source, message, wanted in [
            ("void main() {}", old, "too old"),
            ("record P() {}\nvoid main() {}", old, "too old"),
            ("void main() {}", "error: class, interface, or enum expected", "too old"),
            ("void main() {}", "error: unnamed classes are a preview feature", "too old"),
            ("class A { void main() {} } int a; }", "unnamed classes are a preview feature", OWN),
            ("void main() { oops }", "error: not a statement", OWN),
            ("class A { } public static void main(String[] a) {} }", old, OWN),
            ("class A { public static void main(String[] a) {} } }", old, OWN),
        ]:
            main = self.write("Main.java", source)
            self.assertRegex(cause(outside_causes.check_javas_main, main, message), wanted)

    def test_how_a_source_is_saved(self):
        for name, content, wanted in [
            ("a.txt", "x".encode("utf-16"), OWN),
            ("a.c", "ñ".encode("utf-8-sig"), OWN),
            ("a.h", b"\xfe\xff\0x", "^a.h: saved as UTF-16"),
            ("a.c", "x".encode("utf-16"), "^a.c, a.h: saved as UTF-16"),
        ]:
            self.write(name, content)
            self.assertRegex(cause(outside_causes.check_encodings, self.folder), wanted)

    def test_a_machine_that_runs_no_program(self):
        rules = Rules("a", Limits(5))
        self.assertRegex(cause(outside_causes.check_machine, PYTHON, rules), OWN)
        broken = replace(PYTHON, prints_one="exit(1)")
        self.assertIn(
            "smallest Python program gets RE", cause(outside_causes.check_machine, broken, rules)
        )

    def test_a_name_that_another_file_may_define(self):
        for message, wanted in [
            ("undefined reference to `f'", True),
            ("Undefined symbols for architecture arm64", True),
            ("error: cannot find symbol", True),
            ("error: 'f' was not declared in this scope", True),
            ("error: expected ';'", False),
        ]:
            self.assertEqual(outside_causes.lacks_a_name(message), wanted, message)
