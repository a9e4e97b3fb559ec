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
)
from commands.options import number, rules_from, whole
from support import spreadsheet
from support.classroom import marks, output_folder, students, whole_class
from support.classroom.best_build import Homework
from support.classroom.letters import letter
from support.classroom.marks import Report, Scale
from support.classroom.moodle import matching, upload, worksheet
from support.classroom.moodle.upload import Upload
from support.classroom.moodle.worksheet import Worksheet
from support.classroom.notes import notes_on
from support.classroom.output_folder import LETTERS, MARKS
from support.classroom.students import Student
from support.errors import ScriptError
from support.files import check_utf8, scratch_folder, shown
from support.judging.explanation import explainer, explanation
from support.judging.model import Model
from support.judging.rules import Rules
from support.judging.values.answer_text import AnswerText
from support.problem.cases import Case
from support.run import confinement, environment, parallel, usage
from support.run.languages.c_family import ANSI_FLAG, is_in_ansi
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import write
from support.terminal import say, tell
from support.text import a_few, count, excerpt, indented, printable, sections, table

DEFAULT_TOP_MARK = 10.0


def top_mark(text: str) -> float:
    if not 0 < number(text, "a number, such as 10 or 2.5") < math.inf:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def percent(text: str) -> float:
    share = number(text.removesuffix("%"), "a number from 0 to 100")
    if not 0 <= share <= 100:
        raise argparse.ArgumentTypeError("must be from 0 to 100")
    return share


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problem", metavar="PROBLEM")
    add("hand_in", type=Path, metavar="HAND_IN", help="a folder, a zip or one source file")
    add("--out", type=Path, required=True, metavar="DIR", help="for marks.csv and feedback/")
    add("--out-of", type=top_mark, metavar="MARK", help="default: 10, or the worksheet's")
    add("--worksheet", type=Path, metavar="FILE", help="Moodle's, for the two files to upload")
    add("--forgive", type=percent, default=0, metavar="PERCENT", help="of a case lost only to form")
    add("--separator", choices=[",", ";"], default=",", help="; also gives decimal commas")
    add("--jobs", type=whole, help="students at a time (default: one for each core)")
    add("--unconfined", action="store_true", help="run the students' code with your own rights")
    add_lang_flag(parser)
    add_judging_flags(parser)
    return parser.parse_args()


def model_as_its_editor_meant(
    flags: argparse.Namespace, rules: Rules, scratch: Path
) -> Model | None:
    source = flags.model
    if not (source and source.is_file() and language_of(source) in (C, CPP) and is_in_ansi(source)):
        return model_from(flags, rules, scratch)
    try:
        return model_from(flags, rules, scratch, [ANSI_FLAG])
    except ScriptError as error:
        message = f"{source} is saved as ANSI; save it as UTF-8 ({error})"
        raise ScriptError(message, error.details) from error


def homework_from(flags: argparse.Namespace, scratch: Path) -> Homework:
    problem = problem_from(flags.problem, flags)
    usage.fix_the_addresses()
    rules = replace(rules_from(problem, flags, scratch), variables=environment.the_same_for_all())
    cases = cases_from(problem, flags, model_as_its_editor_meant(flags, rules, scratch))
    if not any(case.answer.strip() for case in cases):
        raise ScriptError(
            "every case's answer is empty; write the answers, or delete them and name a --model"
        )
    for case in cases:
        # In any other encoding, an answer with an accent would match no right program.
        if isinstance(case.answer_source, Path):
            check_utf8(case.answer_source)
    return Homework(problem, cases, AnswerText(cases), rules, flags.forgive)


def say_what_is_written(out: Path, files: dict[str, bytes], earlier: Path | None) -> None:
    say(f"\nWrote {shown(out / MARKS)}, and the feedback in {shown(out / LETTERS)}.")
    if earlier:
        say(f"What this run replaced has moved to {shown(earlier)}.")
    letters = sorted(path.name for path in (out / LETTERS).glob("*.txt"))
    if stale := [name for name in letters if f"{LETTERS}/{name}" not in files]:
        tell(f"these letters are from an earlier run: {', '.join(stale)}")
    if upload.GRADES not in files and (out / upload.GRADES).exists():
        tell(f"{shown(out / upload.GRADES)} is from an earlier run; --worksheet writes it anew")


def say_what_forgiving_does(reports: Sequence[Report], scale: Scale) -> None:
    marked = [report.result for report in reports if report.mark is not None]
    helped = count(sum(1 for result in marked if result.lost_to_form), "student")
    if scale.forgiven_percent:
        say(f"--forgive helped {helped}, with right values that were lost to form.")
    else:
        say(f"--forgive would help {helped}, with right values that were lost to form.")


def say_what_the_values_are(cases: Sequence[Case], answers: AnswerText) -> None:
    """Shows one answer and the values that we see in it, so that the teacher can check them."""
    case = next((case for case in cases if case.answer.strip()), cases[0])
    values = answers.values_of(case.answer)
    parts = {
        printable(f"The answer to {case.label}"): excerpt(case.answer),
        "The values that --forgive asks for in it": excerpt(" ".join(values).encode()),
    }
    say(sections(parts) + "\n")


def say_what_goes_to_moodle(filled: Upload, scale: Scale, out: Path) -> None:
    kept = sum(1 for participant in filled.sheet.participants if participant.keeps_grade)
    say(f"\nUpload {shown(out / upload.GRADES)} and {shown(out / upload.FEEDBACK)} to Moodle.")
    saved_at = f"{filled.sheet.saved_at.astimezone():%Y-%m-%d %H:%M:%S %Z}"
    say(f"The worksheet's file is from {saved_at}. Moodle keeps only the grades given after that.")
    say("If you downloaded it earlier than that, download it again, and do not copy the file.")
    counts = f"Filled in: {len(filled.grades)}. Kept their grade: {kept}."
    say(f"{counts} Need the teacher: {len(filled.left_over) + len(filled.absent)}.")
    for name, reason in filled.left_over:
        say(indented(printable(f"{name}: {reason}")))
    if filled.absent:
        absent, names = count(len(filled.absent), "student"), [row.label for row in filled.absent]
        say(indented(printable(f"{absent} with no hand-in: {a_few(names)}")))
    if filled.differing:
        say("These keep a grade that is not the mark that we would give now:")
    for row, report in filled.differing:
        grade = row.grade or "a locked or overridden grade"
        mark = scale.write(report.mark or 0)
        say(indented(printable(f"{row.label}: keeps {grade}, and would get {mark}")))


def top_mark_from(flags: argparse.Namespace, sheet: Worksheet | None) -> float:
    if sheet is None:
        return flags.out_of or DEFAULT_TOP_MARK
    if flags.out_of not in (None, sheet.maximum):
        raise ScriptError(
            f"--out-of is {flags.out_of:g}, but the worksheet's maximum is {sheet.maximum:g}"
        )
    return sheet.maximum


def reports_on(
    everyone: Sequence[Student], homework: Homework, scale: Scale, flags: argparse.Namespace
) -> list[Report]:
    jobs = parallel.jobs(flags.jobs)
    format = format_from(homework.problem, flags)
    # The shrinker can read only the generator's layout, which a user's cases may not have.
    results = whole_class.mark(everyone, homework, format, not flags.tests, jobs)
    return [
        Report(student, result, scale.mark_for(result), notes_on(result, scale))
        for student, result in zip(everyone, results, strict=True)
    ]


def letters_to(
    reports: Sequence[Report], homework: Homework, scale: Scale, lang: str
) -> list[bytes]:
    anyone_failed = any(report.result.failures for report in reports)
    ours = explainer(homework.problem) if anyone_failed else None
    explain = functools.partial(explanation, ours, rules=homework.rules, lang=lang)
    return [letter(report, homework.problem, scale, explain, lang).encode() for report in reports]


def grade(flags: argparse.Namespace, homework: Homework) -> None:
    # We check all the options and files first, because the marking takes long.
    out = flags.out.resolve()
    sheet = worksheet.read(flags.worksheet) if flags.worksheet else None
    top = top_mark_from(flags, sheet)
    scale = Scale(
        len(homework.cases), top, flags.forgive, has_decimal_commas=flags.separator == ";"
    )
    everyone = students.find(flags.hand_in.resolve(), out)
    if sheet:
        matching.check_same_assignment(everyone, sheet)
    output_folder.prepare(out)

    reports = reports_on(everyone, homework, scale, flags)
    letters = letters_to(reports, homework, scale, flags.lang)
    files = {}
    for student, content in zip(everyone, letters, strict=True):
        files[f"{LETTERS}/{student.file_name}.txt"] = content
    filled = Upload(sheet, write(Sentence.LETTER_FILE, flags.lang)) if sheet else None
    if filled:
        filled.fill(reports, letters)
        files |= filled.files()
        # The letters' texts are made already, so these notes go only into the table.
        reports = [filled.with_kept_grades(report) for report in reports]
    rows: list[Sequence[str]] = [marks.HEADER]
    rows += [marks.row(report, scale, flags.lang) for report in reports]
    files[MARKS] = spreadsheet.as_csv(rows, flags.separator)

    # The files come first, because a reader such as `head` may close our output at any line.
    earlier = output_folder.write(out, files)
    say(table(rows))
    say_what_is_written(out, files, earlier)
    if homework.forgiven_percent and not homework.rules.comparison.checker:
        say_what_the_values_are(homework.cases, homework.answers)
    say_what_forgiving_does(reports, scale)
    if filled:
        say_what_goes_to_moodle(filled, scale, out)


def main() -> int:
    flags = parse_flags()
    if not flags.unconfined:
        named = [flags.hand_in, flags.out, flags.tests, flags.model, flags.checker, flags.worksheet]
        confinement.turn_on(private=filter(None, named))
    with scratch_folder() as scratch:
        grade(flags, homework_from(flags, scratch))
    return 0
