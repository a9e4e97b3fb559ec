"""An output that looks like the answer, and is not."""

from classes import ClassTest
from support.judging.comparison import Comparison
from support.problem.cases import Case
from support.sentences.message import write_lines

TILDE, CYRILLIC_O = "\u0303", "\u043e"


class Lookalikes(ClassTest):
    def test_the_codes_are_given_where_the_difference_may_be_invisible(self):
        for answer, output, codes in [
            ("año", f"an{TILDE}o", "must be U+00F1, but is U+006E U+0303"),
            (f"an{TILDE}o", "año", "must be U+006E U+0303, but is U+00F1"),
            ("ñ" * 99 + "o", "ñ" * 99 + CYRILLIC_O, "must be U+006F, but is U+043E"),
            ("-5", "\N{MINUS SIGN}5", "must be U+002D, but is U+2212"),
            ("5°", "5º", "must be U+00B0, but is U+00BA"),
            ("año", "ano", ""),
            ("5", "¿Número?5", ""),
            ("5", "\N{RIGHTWARDS ARROW}5", ""),
        ]:
            for comparison in (Comparison(), Comparison(by_tokens=True)):
                faults = comparison.faults(Case("", b"", answer.encode()), output.encode())
                report = write_lines(faults)
                self.assertEqual("".join(report.split("that differs ")[1:]), codes)
                self.assertNotIn("\\x", report)

    def test_a_letter_gives_the_codes_and_blames_no_prompt(self):
        for number in (1, 2):
            self.write(f"cases/{number}.in", str(number))
            self.write(f"cases/{number}.out", f"año {number}")
        prints = "print('{}', input())".format
        students = {
            "tilde": ({"a.py": prints(f"an{TILDE}o")}, "0", "lost to a character"),
            "cyrillic": ({"a.py": prints(f"añ{CYRILLIC_O}")}, "0", "lost to a character"),
            "label": ({"a.py": prints("el año")}, "0", "the form of the output$"),
        }
        self.mark("year", students, "--tests", "cases")
        for name, code in [("tilde", "U+006E U+0303"), ("cyrillic", "U+043E")]:
            self.assertIn(f"but is {code}", self.letter(name))
            self.assertNotIn("prompt", self.letter(name))
