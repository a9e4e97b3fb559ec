"""Marks a class case by case, and writes a spreadsheet and a feedback file for each student."""

import argparse
import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from commands.flags import (
    add_judging_flags,
    add_lang_flag,
    cases_from,
    format_from,
    model_from,
    problem_from,
    rules_from,
    whole,
)
from support import spreadsheet
from support.classroom import marks, output_folder, students, whole_class
from support.classroom.letters import letter
from support.classroom.marking import Marker
from support.classroom.marks import Report, Scale
from support.classroom.notes import notes_on
from support.classroom.output_folder import LETTERS, MARKS
from support.files import check_utf8, scratch_folder, shown
from support.judging.explanation import explainer, explanation
from support.run import environment, parallel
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
    add_lang_flag(parser)
    add_judging_flags(parser)
    return parser.parse_args()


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
    out = flags.out.resolve()
    everyone = students.find(flags.hand_in.resolve(), out)
    (out / LETTERS).mkdir(parents=True, exist_ok=True)
    spreadsheet.check_path(out / MARKS)

    # With more jobs than cores, a right program could wait so long that the clock stops it.
    jobs = min(flags.jobs or parallel.cores(), parallel.cores())
    format = format_from(problem, flags)
    results = whole_class.mark(everyone, marker, format, bool(flags.tests), jobs)
    reports = [
        Report(student, result, scale.mark_for(result), notes_on(result, scale))
        for student, result in zip(everyone, results, strict=True)
    ]
    ours = explainer(problem) if any(report.result.failures for report in reports) else None
    explain = functools.partial(explanation, ours, rules=marker.rules, lang=flags.lang)
    files = {}
    for report in reports:
        name = f"{LETTERS}/{report.student.file_name}.txt"
        files[name] = letter(report, problem, scale, explain, flags.lang).encode()
    rows: list[Sequence[str]] = [
        marks.HEADER,
        *(marks.row(report, scale, flags.lang) for report in reports),
    ]
    files[MARKS] = spreadsheet.as_csv(rows, flags.separator)
    say(table(rows))
    write_files(out, files)
    say_what_forgiving_does(reports, scale)


def main() -> int:
    flags = parse_flags()
    with scratch_folder() as scratch:
        grade(flags, marker_from(flags, scratch))
    return 0
