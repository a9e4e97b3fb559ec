"""Marks a class case by case, and writes a spreadsheet and a feedback file for each student."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from commands.flags import add_judging_flags, cases_from, rules_from, whole
from support import spreadsheet, workspace
from support.classroom import marks, students
from support.classroom.letters import letter
from support.classroom.marking import Marker
from support.classroom.marks import Report, Scale
from support.classroom.notes import KnownMistakes, notes_on
from support.classroom.results import Result
from support.classroom.students import Student
from support.errors import ScriptError
from support.files import replace_file, shown
from support.problem import known_solutions
from support.run import cargo, parallel
from support.sentences.english import Sentence
from support.terminal import say, tell
from support.text import table


def top_mark(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problem", metavar="PROBLEM")
    add("hand_in", type=Path, metavar="HAND_IN", help="a folder or a zip, such as Moodle's")
    add("--out", type=Path, required=True, metavar="DIR", help="for marks.csv and feedback/")
    add("--out-of", type=top_mark, default=10, metavar="MARK", help="default: 10")
    add("--separator", choices=[",", ";"], default=",", help="; also gives decimal commas")
    add("--jobs", type=whole, help="students at a time (default: one for each core)")
    add_judging_flags(parser)
    return parser.parse_args()


def known_mistakes(marker: Marker, jobs: int) -> KnownMistakes:
    known = known_solutions.of_problem(marker.problem)
    wrong = [solution for solution in known if not solution.is_right]
    all_results = parallel.run_all(marker.run_known, wrong, jobs, "known mistakes")
    mistakes, unbuilt = {}, []
    for solution, results in zip(wrong, all_results, strict=True):
        if results:
            mistakes[solution.mistake] = results
        else:
            unbuilt.append(solution.path.name)
    if unbuilt:
        tell(f"cannot build {', '.join(unbuilt)}, so no note names those mistakes")
    return mistakes


def explainer(problem: str) -> str | None:
    """A teacher who has no Rust still gets the marks."""
    try:
        return cargo.build(problem)
    except ScriptError as error:
        tell(f"the feedback will explain no answer: {error}")
        return None


def mark_class(
    everyone: Sequence[Student], marker: Marker, scale: Scale, jobs: int
) -> list[Report]:
    outcomes = parallel.run_all(marker.mark, everyone, jobs, "marking")
    results = [outcome or Result(obstacle=Sentence.MARKING_KILLED) for outcome in outcomes]
    known = known_mistakes(marker, jobs) if any(result.failures for result in results) else {}
    return [
        Report(student, result, scale.mark_for(result), notes_on(result, scale.cases, known))
        for student, result in zip(everyone, results, strict=True)
    ]


def main() -> int:
    flags = parse_flags()
    [problem] = workspace.choose([flags.problem])
    marker = Marker(problem, cases_from(problem, flags), rules_from(problem, flags))
    scale = Scale(len(marker.cases), flags.out_of, has_decimal_commas=flags.separator == ";")
    # With more jobs than cores, a right program could wait so long that the clock stops it.
    jobs = min(flags.jobs or parallel.cores(), parallel.cores())

    hand_in, out = flags.hand_in.resolve(), flags.out.resolve()
    marks_file, letters = out / "marks.csv", out / "feedback"
    ignored = [marks_file, letters] if hand_in.is_relative_to(out) else [out]
    everyone = students.find(hand_in, ignored)
    letters.mkdir(parents=True, exist_ok=True)
    spreadsheet.check_path(marks_file)

    reports = mark_class(everyone, marker, scale, jobs)
    ours = explainer(problem) if any(report.result.failures for report in reports) else None
    for report in reports:
        path = letters / f"{report.student.file_name}.txt"
        replace_file(path, letter(report, problem, scale, ours).encode())
    rows: list[Sequence[str]] = [marks.HEADER, *(marks.row(report, scale) for report in reports)]
    replace_file(marks_file, spreadsheet.as_csv(rows, flags.separator))
    say(table(rows))
    say(f"\nWrote {shown(marks_file)}, and the feedback in {shown(letters)}.")
    current = {student.file_name for student in everyone}
    if stale := sorted(path.name for path in letters.glob("*.txt") if path.stem not in current):
        tell(f"these files there are from an earlier run: {', '.join(stale)}")
    return 0
