"""The two files that a teacher uploads to Moodle, and what is left for the teacher to do."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from support import spreadsheet
from support.classroom.marks import Report, with_a_point
from support.classroom.moodle.matching import members_of
from support.classroom.moodle.worksheet import Participant, Worksheet
from support.files import zip_of
from support.sentences.english import Sentence
from support.sentences.message import Message, Text

GRADES = "moodle/grades.csv"
FEEDBACK = "moodle/feedback.zip"
# Moodle silently ignores a 0 in the worksheet. It accepts this value, and stores it as 0.
ZERO = "0.000001"


def kept_grade(grade: str) -> Text:
    return Message(Sentence.GRADE_IS_KEPT, grade=grade) if grade else Sentence.GRADE_IS_LOCKED


@dataclass
class Upload:
    sheet: Worksheet
    # What each letter is called inside Moodle.
    letter_name: str
    grades: dict[Participant, float] = field(default_factory=dict)
    letters: dict[str, bytes] = field(default_factory=dict)
    # Who needs the teacher, and why.
    left_over: list[tuple[str, str]] = field(default_factory=list)
    # Students who have no grade and no hand-in. They need the teacher too.
    absent: list[Participant] = field(default_factory=list)
    # Those who keep a grade that is not the mark that we would give now.
    differing: list[tuple[Participant, Report]] = field(default_factory=list)

    def fill(self, reports: Sequence[Report], letters: Sequence[bytes]) -> None:
        everyone = [report.student for report in reports]
        with_a_hand_in = []
        for report, letter in zip(reports, letters, strict=True):
            members = members_of(report.student, everyone, self.sheet)
            with_a_hand_in += members
            self._add(report, letter, members)
        rows = [row for row in self.sheet.participants if row not in with_a_hand_in]
        self.absent = [row for row in rows if not row.keeps_grade]

    def _add(self, report: Report, letter: bytes, members: Sequence[Participant]) -> None:
        student = report.student
        if not members:
            self.left_over.append((student.name, "the worksheet has no row that is surely theirs"))
            return
        if student.moodle_number is None:
            self._leave(members, "in no group, so Moodle does not say whose work it is")
            return
        if report.mark is None:
            self._leave(members, "no mark; the note says why")
        else:
            self.grades |= {member: report.mark for member in members if not member.keeps_grade}
            mark = with_a_point(report.mark)
            kept = [member for member in members if member.keeps_grade]
            self.differing += [(member, report) for member in kept if not member.shows(mark)]
        # A group's letter reaches every member, and would contradict a grade that one has.
        if not any(member.keeps_grade for member in members):
            # Moodle takes the number from after the first underscore.
            name = student.file_name.replace("_", " ").strip()
            folder = f"{name}_{student.moodle_number}_assignsubmission_file_"
            self.letters[f"{folder}/{self.letter_name}"] = letter

    def _leave(self, rows: Sequence[Participant], reason: str) -> None:
        for row in rows:
            if not row.keeps_grade:
                self.left_over.append((row.label, reason))

    def with_kept_grades(self, report: Report) -> Report:
        """With a note for each grade that Moodle keeps in place of its mark."""
        grades = {row.grade for row, its_report in self.differing if its_report is report}
        return replace(report, notes=[*report.notes, *map(kept_grade, sorted(grades))])

    def files(self) -> dict[str, bytes]:
        titles = self.sheet.titles
        # A column of comments would erase those that are there.
        columns = [each for each in ("identifier", "name", "grade", "modified") if each in titles]
        rows = [[titles[column] for column in columns]]
        for row in self.sheet.participants:
            if row in self.grades:
                # Some sites read 7,5 as 7, and all read 7.5 rightly.
                grade = with_a_point(self.grades[row])
                cells = {
                    "identifier": row.identifier,
                    # Before a closing quote, a backslash makes Moodle lose the next student.
                    "name": row.name.replace("\\", ""),
                    "grade": ZERO if grade == "0" else grade,
                    # Moodle skips a student who has been graded since.
                    "modified": f"{self.sheet.saved_at:%Y-%m-%d %H:%M:%S %z}",
                }
                rows.append([cells[column] for column in columns])
        return {GRADES: spreadsheet.as_csv(rows), FEEDBACK: zip_of(self.letters)}
