"""What a letter says of made-up records. No program is run."""

import unittest
from dataclasses import replace

import helpers  # noqa: F401 (it puts the scripts on the path)
from support.classroom.letters import letter
from support.classroom.marks import Report, Scale
from support.classroom.notes import notes_on
from support.classroom.results import Result
from support.classroom.students import Student
from support.judging.assessing import assess
from support.judging.assessment import Help, Loss
from support.judging.comparison import Comparison
from support.judging.records import Record
from support.judging.rules import Verdict
from support.judging.values.answer_text import AnswerText
from support.judging.values.program_text import ProgramText
from support.problem.cases import Case
from support.run.process import Run

LINES = "".join(f"{number}\n" for number in range(100, 130))


def wrong(answer, output, given="7\n", name="uno"):
    case = Case(name, given.encode(), answer.encode())
    faults = Comparison().faults(case, output.encode())
    record = Record(case, Run(0, output.encode(), b""), Verdict.WA, faults)
    return assess(record, ProgramText([], AnswerText([case]), []), Comparison())


def ending_in(assessment, verdict, detail):
    return replace(assessment, record=replace(assessment.record, verdict=verdict, detail=detail))


def letter_on(records, percent=0, lang="en"):
    result, scale = Result("a.c", assessments=records), Scale(len(records), 10, percent, False)
    report = Report(
        Student("A", "A", False, None), result, scale.mark_for(result), notes_on(result, scale)
    )
    return letter(report, "suma", scale, lambda case: "", lang)


class Letters(unittest.TestCase):
    def test_what_went_wrong_is_only_for_what_the_answers_do_not_show(self):
        crash = ending_in(wrong("1\n", ""), Verdict.RE, ["exit status 3"])
        for record, is_said in [
            (wrong("1 2\n", "1 3\n"), False),
            (wrong("1\n", ""), False),
            (wrong("1 2\n", "1  2\n"), True),
            (wrong(LINES + "6\n", LINES + "7\n"), False),
            (wrong("1 2\n" + LINES, "1  2\n" + LINES), True),
            (crash, True),
        ]:
            self.assertEqual("What went wrong" in letter_on([record]), is_said, record)

    def test_a_long_output_is_shown_where_its_values_differ_or_else_at_its_end(self):
        many = "1\n" * 99_999
        for answer, output, first, last in [
            (LINES, LINES.replace("100", "9"), "9", "..."),
            (LINES, LINES.replace("115", "9"), "... 114 9 116", "..."),
            (LINES, LINES + "9\n", "... 123", "9"),
            (LINES + "9\n", LINES, "... 122", "129"),
            (many + "2\n", many + "3\n", "... 1", "3"),
        ]:
            shown = letter_on([wrong(answer, output)]).split("Your answer:")[1].split()
            self.assertTrue(" ".join(shown).startswith(first), shown)
            self.assertEqual(shown[-1], last)

    def test_failed_cases_are_counted_and_not_named(self):
        first, other = wrong("1", "2"), wrong("1", "2", "77\n", name="dos")
        slow = ending_in(other, Verdict.TLE, [])
        text = letter_on([first, other, slow])
        self.assertIn(
            "failed:\n    wrong answer: 2 cases\n    does not end in time: 1 case\n", text
        )
        self.assertNotIn("dos", text)

    def test_a_large_input_is_not_called_small(self):
        for given, is_small in [("1\n", True), ("1\n" * 99, False)]:
            text = letter_on([wrong("1", "2", given, name="")])
            self.assertEqual(("small" in text, "too large" in text), (is_small, not is_small))

    def test_the_marks_sentence_says_what_was_forgiven(self):
        case = Case("uno", b"7\n", b"1")
        record = Record(case, Run(0, b"1", b""), Verdict.AC, [])
        program_text = ProgramText([], AnswerText([case]), [])
        waits = assess(record, program_text, Comparison(), Help(Loss.WAITING, Verdict.TLE))
        text = letter_on([waits], 50, "es")
        self.assertIn("5 de 10. a.c superó 0 de 1 caso, y recibe el 50% por 1 caso en que", text)
        self.assertEqual(text.count("50%"), 1)
        self.assertNotRegex(letter_on([waits]), "in time|slow|%")
