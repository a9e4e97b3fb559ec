"""Marks a class case by case, and writes a spreadsheet and a feedback file for each student."""

import argparse
import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from commands.flags import (
    add_judging_flags,
    cases_from,
    model_from,
    problem_from,
    rules_from,
    whole,
)
from support import spreadsheet
from support.classroom import doubts, marks, output_folder, students
from support.classroom.letters import letter
from support.classroom.marking import Marker
from support.classroom.marks import Report, Scale
from support.classroom.notes import KnownMistakes, notes_on
from support.classroom.output_folder import LETTERS, MARKS
from support.classroom.results import Result
from support.classroom.students import Student
from support.files import check_utf8, scratch_folder, shown
from support.judging import contest
from support.judging.explanation import explainer, explanation
from support.judging.verdicts import Verdict
from support.problem import known_solutions
from support.run import environment, parallel
from support.sentences.english import Sentence
from support.sentences.message import write
from support.terminal import say, tell
from support.text import count, table


def top_mark(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def percent(text: str) -> float:
    number = float(text.removesuffix("%"))
    if not 0 <= number <= 100:
        raise argparse.ArgumentTypeError("must be from 0 to 100")
    return number


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problem", metavar="PROBLEM")
    add("hand_in", type=Path, metavar="HAND_IN", help="a folder, a zip or one source file")
    add("--out", type=Path, required=True, metavar="DIR", help="for marks.csv and feedback/")
    add("--out-of", type=top_mark, default=10, metavar="MARK", help="default: 10")
    add("--forgive", type=percent, default=0, metavar="PERCENT", help="of a case lost only to form")
    add("--separator", choices=[",", ";"], default=",", help="; also gives decimal commas")
    add("--jobs", type=whole, help="students at a time (default: one for each core)")
    add_judging_flags(parser)
    return parser.parse_args()


def is_our_problem(marker: Marker) -> bool:
    """A teacher's own cases may be of another problem, though it has our name."""
    right = known_solutions.right_one(marker.problem)
    return right is None or contest.judge(right, marker.cases, marker.rules).verdict == Verdict.AC


def known_mistakes(marker: Marker, jobs: int) -> KnownMistakes:
    if not is_our_problem(marker):
        return {}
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


def doubts_about_loose_files(everyone: Sequence[Student], results: list[Result]) -> list[Result]:
    """If the class has a loose file with no main, a loose program may fail for the lack of it."""
    if not any(result.obstacle == Sentence.LOOSE_PART for result in results):
        return results
    checked = []
    for student, result in zip(everyone, results, strict=True):
        if student.is_loose and doubts.lacks_a_name(write(result.compile_error or "")):
            result = Result(result.file, obstacle=Sentence.LACKS_A_LOOSE_PART)
        checked.append(result)
    return checked


def mark_class(
    everyone: Sequence[Student], marker: Marker, scale: Scale, jobs: int
) -> list[Report]:
    outcomes = parallel.run_all(marker.mark, everyone, jobs, "marking")
    results = [outcome or Result(obstacle=Sentence.MARKING_KILLED) for outcome in outcomes]
    results = doubts_about_loose_files(everyone, results)
    known = known_mistakes(marker, jobs) if any(result.failures for result in results) else {}
    return [
        Report(student, result, scale.mark_for(result), notes_on(result, scale, known))
        for student, result in zip(everyone, results, strict=True)
    ]


def marker_from(flags: argparse.Namespace, scratch: Path) -> Marker:
    problem = problem_from(flags.problem, flags)
    rules = replace(rules_from(problem, flags, scratch), variables=environment.the_same_for_all())
    cases = cases_from(problem, flags, model_from(flags, rules, scratch))
    for case in cases:
        # In any other encoding, an answer with an accent would match no right program.
        if isinstance(case.answer_source, Path):
            check_utf8(case.answer_source)
    return Marker(problem, cases, rules, is_forgiving=flags.forgive > 0)


def write_files(out: Path, files: dict[str, bytes]) -> None:
    earlier = output_folder.write(out, files)
    say(f"\nWrote {shown(out / MARKS)}, and the feedback in {shown(out / LETTERS)}.")
    if earlier:
        say(f"What this run replaced has moved to {shown(earlier)}.")
    letters = sorted(path.name for path in (out / LETTERS).glob("*.txt"))
    if stale := [name for name in letters if f"{LETTERS}/{name}" not in files]:
        tell(f"these letters are from an earlier run: {', '.join(stale)}")


def say_what_forgiving_does(reports: Sequence[Report], scale: Scale) -> None:
    helped = count(sum(1 for report in reports if report.result.lost_to_form), "student")
    if scale.forgiven_percent:
        say(f"--forgive helped {helped}, with right values that were lost to form.")
    else:
        say(f"--forgive would help {helped}, with right values that were lost to form.")


def grade(flags: argparse.Namespace, marker: Marker) -> None:
    problem = marker.problem
    scale = Scale(len(marker.cases), flags.out_of, flags.forgive, flags.separator == ";")
    # With more jobs than cores, a right program could wait so long that the clock stops it.
    jobs = min(flags.jobs or parallel.cores(), parallel.cores())
    out = flags.out.resolve()
    everyone = students.find(flags.hand_in.resolve(), out)
    (out / LETTERS).mkdir(parents=True, exist_ok=True)
    spreadsheet.check_path(out / MARKS)

    reports = mark_class(everyone, marker, scale, jobs)
    ours = explainer(problem) if any(report.result.failures for report in reports) else None
    explain = functools.partial(explanation, ours, rules=marker.rules)
    files = {}
    for report in reports:
        name = f"{LETTERS}/{report.student.file_name}.txt"
        files[name] = letter(report, problem, scale, explain).encode()
    rows: list[Sequence[str]] = [marks.HEADER, *(marks.row(report, scale) for report in reports)]
    files[MARKS] = spreadsheet.as_csv(rows, flags.separator)
    say(table(rows))
    write_files(out, files)
    say_what_forgiving_does(reports, scale)


def main() -> int:
    flags = parse_flags()
    with scratch_folder() as scratch:
        grade(flags, marker_from(flags, scratch))
    return 0
