"""Turns results into marks, and into the rows of marks.csv."""

from dataclasses import dataclass

from support.classroom.privacy import without_folders
from support.classroom.results import Result
from support.classroom.students import Student
from support.sentences.message import Text, write
from support.text import printable

HEADER = ("student", "mark", "passed", "cases", "verdict", "file", "note")


def with_a_point(mark: float) -> str:
    return f"{mark:.2f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Scale:
    cases: int
    out_of: float
    # How much a case is worth if it is lost only to form.
    forgiven_percent: float
    has_decimal_commas: bool

    def mark_for(self, result: Result) -> float | None:
        if result.obstacle or result.is_in_doubt:
            return None
        return self.worth_of(result.earned(self.forgiven_percent))

    def worth_of(self, cases: float) -> float:
        return self.out_of * cases / self.cases

    def write(self, mark: float) -> str:
        text = with_a_point(mark)
        return text.replace(".", ",") if self.has_decimal_commas else text


@dataclass(frozen=True)
class Report:
    """All that we have to say about one student."""

    student: Student
    result: Result
    mark: float | None
    notes: list[Text]


def row(report: Report, scale: Scale, lang: str) -> list[str]:
    result = report.result
    if report.mark is None:
        mark, passed, verdict = "", "", ""
    else:
        mark, passed, verdict = scale.write(report.mark), str(result.passed), result.verdict.name
    note = "; ".join(printable(write(note, lang)) for note in report.notes)
    cases = str(scale.cases)
    return [report.student.name, mark, passed, cases, verdict, result.file, without_folders(note)]
