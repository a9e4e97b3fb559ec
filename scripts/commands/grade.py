"""Marks a class case by case, and writes a spreadsheet and a feedback file for each student."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from support import spreadsheet, workspace
from support.classroom.feedback import HEADER, Report, Scale
from support.classroom.marking import Attempt, Marker, Result
from support.classroom.students import Student, students
from support.errors import ScriptError
from support.files import replace_file, shown
from support.judging.rules import Rules, whole
from support.problem import known_solutions
from support.run import cargo, parallel
from support.terminal import say, tell
from support.text import table

KILLED = Result(obstacle="the marking of this program was killed; run it by hand")


def top_mark(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def known_mistakes(marker: Marker, jobs: int) -> dict[str, list[Attempt]]:
    wrong = [it for it in known_solutions.samples(marker.problem) if not it.is_right]
    runs = parallel.run_all(marker.run_sample, wrong, jobs, "known mistakes")
    if failed := [it.path.name for it, run in zip(wrong, runs, strict=True) if not run]:
        tell(f"cannot build {', '.join(failed)}, so no note names those mistakes")
    return {it.mistake: run for it, run in zip(wrong, runs, strict=True) if run}


def explainer(problem: str) -> str:
    """A teacher who has no Rust still gets the marks."""
    try:
        return cargo.build(problem)
    except ScriptError as error:
        tell(f"the feedback will explain no answer: {error}")
        return ""


def mark_class(students: Sequence[Student], marker: Marker, flags: argparse.Namespace) -> None:
    results = parallel.run_all(marker.mark, students, flags.jobs, "marking")
    anyone_failed = any(result and result.failures for result in results)
    known = known_mistakes(marker, flags.jobs) if anyone_failed else {}
    ours = explainer(marker.problem) if anyone_failed else ""
    scale = Scale(marker.problem, len(marker.cases), flags.out_of, flags.separator == ";")
    rows: list[Sequence[str]] = [HEADER]
    for student, result in zip(students, results, strict=True):
        report = Report(student.name, result or KILLED, scale, known)
        rows.append(report.row())
        path = flags.out / "feedback" / f"{student.file_name}.txt"
        replace_file(path, report.letter(ours).encode())
    spreadsheet.write(rows, flags.out / "marks.csv", flags.separator)
    say(table(rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problem", metavar="PROBLEM")
    add("hand_in", type=Path, metavar="HAND_IN", help="a folder or a zip, such as Moodle's")
    add("--out", type=Path, required=True, metavar="DIR", help="for marks.csv and feedback/")
    add("--out-of", type=top_mark, default=10, metavar="MARK", help="default: 10")
    add("--separator", choices=[",", ";"], default=",", help="; also gives decimal commas")
    add("--jobs", type=whole, help="students at a time (default: one for each core)")
    Rules.add_flags(parser)
    flags = parser.parse_args()
    # With more jobs than cores, a right program could wait so long that the clock stops it.
    flags.jobs = min(flags.jobs or parallel.cores(), parallel.cores())
    [problem] = workspace.choose([flags.problem])
    rules = Rules.from_flags(problem, flags)
    marker = Marker(problem, rules.cases(problem), rules)
    source, out = flags.hand_in.resolve(), flags.out.resolve()
    marks, letters = out / "marks.csv", out / "feedback"
    everyone = students(source, [marks, letters] if source.is_relative_to(out) else [out])
    letters.mkdir(parents=True, exist_ok=True)
    spreadsheet.check_path(marks)

    mark_class(everyone, marker, flags)
    say(f"\nWrote {shown(marks)}, and the feedback in {shown(letters)}.")
    current = {student.file_name for student in everyone}
    if stale := sorted(it.name for it in letters.glob("*.txt") if it.stem not in current):
        tell(f"these files there are from an earlier run: {', '.join(stale)}")
    return 0
