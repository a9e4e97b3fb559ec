"""What a result means: the row for the teacher, and the letter to the student."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from support.classroom.marking import Attempt, Result
from support.problem.fixtures import MOST_LINES, explanation
from support.text import count, excerpt, printable, sections

HEADER = ("student", "mark", "passed", "cases", "verdict", "file", "note")
OTHER_TEXT = "the form of the output, such as a prompt"
BAD_STATUS = "an exit status other than 0, as from a void main"
VERDICTS = {
    "WA": "wrong answer",
    "TLE": "too slow",
    "MLE": "too much memory",
    "RE": "crash, or exit status other than 0",
}
CAUSES = {
    r"conio\.h": "includes conio.h, which only Windows and DOS compilers have",
    r"parentheses in call to '(print|exec)'|name '(raw_input|xrange)' is not defined": (
        "is written in Python 2, and was run with Python 3"
    ),
}


@dataclass(frozen=True)
class Scale:
    problem: str
    cases: int
    out_of: float
    has_decimal_commas: bool

    def write(self, passed: int) -> str:
        mark = f"{self.out_of * passed / self.cases:.2f}".rstrip("0").rstrip(".")
        return mark.replace(".", ",") if self.has_decimal_commas else mark


@dataclass(frozen=True)
class Report:
    student: str
    result: Result
    scale: Scale
    # What each known-wrong solution did, under its mistake.
    mistakes: Mapping[str, Sequence[Attempt]]

    def row(self) -> list[str]:
        result = self.result
        codes = ["CE"] if result.compile_error else [it.code for it in result.failures] or ["AC"]
        marked = self.scale.write(result.passed), str(result.passed), codes[0]
        mark, passed, verdict = ("", "", "") if result.obstacle else marked
        note = "; ".join(self.notes())
        return [self.student, mark, passed, str(self.scale.cases), verdict, result.file, note]

    def notes(self) -> list[str]:
        result, ran = self.result, len(self.result.attempts)
        errors = "\n".join([result.compile_error, *(it.detail for it in result.failures)])
        found = [result.obstacle, "does not compile" * bool(result.compile_error)]
        found += [cause for sign, cause in CAUSES.items() if re.search(sign, errors)]
        if 0 < ran < self.scale.cases:
            found.append(f"too slow on its first {ran} cases, so not run further")
        values = [it.values for it in result.attempts]
        alike = [it for it, runs in self.mistakes.items() if [run.values for run in runs] == values]
        if alike and any(it.values and not it.has_right_values for it in result.failures):
            found.append(f"likely mistake: {'; or '.join(alike)}")
        lost = [it for it in result.failures if it.has_right_values]
        # Even a program that crashes at once is right where the answer is to print nothing.
        is_telling = any(it.case.stdout.strip() for it in lost)
        for by_status, cases in Counter(bool(it.status) for it in lost if is_telling).items():
            reason = BAD_STATUS if by_status else OTHER_TEXT
            found.append(f"{count(cases, 'case')} had the right values, but lost to {reason}")
        found.append(f"built with {result.standard}" * bool(result.standard))
        return [printable(note) for note in found if note]

    def letter(self, ours: str) -> str:
        """`ours` is the program that explains an answer, if there is one."""
        result, scale = self.result, self.scale
        _, mark, passed, cases, *_ = self.row()
        summary = f"Mark: {mark} out of {scale.write(scale.cases)}. "
        summary += f"{result.file} passed {passed} of {cases} cases."
        heading = [f"{self.student}: {scale.problem}", summary if mark else "No mark yet."]
        failed = (f"{printable(it.case.name)}: {VERDICTS[it.code]}" for it in result.failures)
        texts = {
            "Notes": "\n".join(self.notes()),
            "The compiler said": result.compile_error,
            "Cases failed": "\n".join(failed),
        }
        if smallest := min(result.failures, key=lambda it: it.case.size, default=None):
            case = smallest.case
            texts |= {
                f"The smallest of those, {printable(case.name)}": excerpt(case.given, MOST_LINES),
                "The right answer": excerpt(case.stdout) or "(nothing)",
                "Your answer": smallest.output or "(nothing)",
                "What went wrong": smallest.detail,
                "Why that is the right answer": ours and explanation(ours, case),
            }
        return "\n".join([*map(printable, heading), sections(texts)]).rstrip() + "\n"
