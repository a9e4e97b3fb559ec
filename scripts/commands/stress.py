"""Tries a solution on random inputs, and shrinks the first one that it fails."""

import argparse
import hashlib
import itertools
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from commands.flags import add_judging_flags, add_lang_flag, cases_from, format_from, model_from
from commands.options import rules_from, seconds
from support import generators, workspace
from support.diagnosis import failure_text, known_mistakes
from support.diagnosis.diagnose import diagnose
from support.diagnosis.example import MOST_BYTES_SHRUNK, ExampleSearch
from support.diagnosis.known_mistakes import KnownMistakes
from support.errors import MissingTool, ScriptError
from support.files import replace_file, scratch_folder, shown
from support.judging import model, solutions, tries
from support.judging.assessment import Assessment
from support.judging.explanation import MOST_LINES, explainer, explanation
from support.judging.observer import Observer, observe
from support.judging.records import Record
from support.judging.rules import Rules, Verdict
from support.judging.values.answer_text import AnswerText
from support.problem import fixtures
from support.problem.cases import Case
from support.run import cargo, compilers, parallel
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write, write_sections
from support.terminal import progress, say
from support.text import excerpt, printable


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help=f"{solutions.KINDS}; with --model, the crate by default",
    )
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    add_lang_flag(parser)
    add_judging_flags(parser)
    return parser.parse_intermixed_args()


def build_solution(name: str, scratch: Path, memory: int) -> Executable:
    source, *others = solutions.find([name])
    if others:
        raise ScriptError(f"{name} holds several solutions; name one")
    try:
        return compilers.build_unconfined(Project(source, scratch, memory=memory))
    except compilers.CompileError as error:
        say(str(error))
        raise ScriptError(f"CE: {name} does not compile") from error


def for_seconds(seconds: float) -> Iterator[None]:
    """Yields at least once, and then again and again until the time is up."""
    deadline = time.monotonic() + seconds
    yield
    while time.monotonic() <= deadline:
        yield


def search(program: Executable, cases: Iterable[Case], rules: Rules) -> tuple[Record | None, int]:
    """The first failure, if there is one, and how many cases were tried."""
    tried = 0
    for tried, case in enumerate(cases, 1):
        progress(f"searching: {tried} tried")
        record = tries.judged(program, case, rules)
        if record.verdict != Verdict.AC:
            return record, tried
    return None, tried


def whose_answer(flags: argparse.Namespace) -> Sentence:
    if flags.model:
        return Sentence.MODELS_ANSWER
    return Sentence.RIGHT_ANSWER if flags.tests else Sentence.OUR_ANSWER


def report(failure: Assessment, why: str, flags: argparse.Namespace) -> None:
    case, lang = failure.case, flags.lang
    verdict = Message(
        Sentence.VERDICT, code=failure.record.verdict.name, in_words=failure.verdict_in_words
    )
    parts: dict[Text, Text] = {
        Sentence.INPUT: excerpt(case.given, MOST_LINES),
        **failure_text.shown(failure, lang, whose_answer(flags), verdict, is_for_a_letter=False),
        Sentence.WHY_RIGHT: why,
    }
    say(write_sections(parts, lang))


def outcome(failure: Record | None, tried: int, seed: int) -> Text:
    inputs = Sentence.ONE_INPUT if tried == 1 else Message(Sentence.INPUTS, count=tried)
    if failure is None:
        return Message(Sentence.NO_DIFFERENCE, inputs=inputs, seed=seed)
    return Message(Sentence.FAILED_AFTER, verdict=failure.verdict.name, inputs=inputs, seed=seed)


def save(problem: str, case: Case) -> Path:
    """Saves the input and its answer. The name is a hash, so no earlier failure is replaced."""
    name = hashlib.sha256(case.given).hexdigest()[:8]
    path = workspace.TARGET / "stress" / problem / f"{name}.in"
    replace_file(path.with_suffix(".out"), case.answer)
    replace_file(path, case.given)
    return path


def stress(problem: str, flags: argparse.Namespace, scratch: Path) -> Assessment | None:
    """Reports the failure, if it finds one."""
    format, rules = format_from(problem, flags), rules_from(problem, flags, scratch)
    generator = generators.load(problem, "inputs")
    users_model = model_from(flags, rules, scratch)
    own_cases = cases_from(problem, flags, users_model) if flags.tests else []
    if flags.solution:
        program = build_solution(flags.solution, scratch, rules.limits.memory)
    else:
        program = Executable([cargo.build(problem)])
    if program.standard:
        say(write(Message(Sentence.IS_BUILT_WITH, standard=program.standard), flags.lang))
    truth = users_model or model.of_problem(problem, rules, scratch)
    if truth is None:
        raise MissingTool("cargo")

    texts = zip(
        for_seconds(flags.seconds), generator.inputs(Random(flags.seed), format), strict=False
    )
    fresh_cases = (truth.case_of(text) for _, text in texts)
    failure, tried = search(program, itertools.chain(own_cases, fresh_cases), rules)
    if tried == 0:
        raise ScriptError(f"{problem}'s generator gave no input")
    say(write(outcome(failure, tried, flags.seed), flags.lang))
    if failure is None:
        return None

    # The rest of the report is what grade.py would tell a student who sent this program.
    cases = [case for case in fixtures.for_judges(problem) if case.format == format]
    sources = [program.project.main] if program.project else []
    if failure.run.broke_a_limit:
        cases = []
    answers = AnswerText([failure.case, *cases])
    observer = observe(program, sources, cases, answers=answers, rules=rules, found=[failure])
    return report_on(observer, KnownMistakes(problem, format, truth), own_cases, flags, scratch)


def report_on(
    observer: Observer,
    known: KnownMistakes,
    own_cases: Sequence[Case],
    flags: argparse.Namespace,
    scratch: Path,
) -> Assessment:
    """Gives the failure that it shows first."""
    problem, rules, lang = known.problem, observer.rules, flags.lang
    # A wrong value teaches more than a wrong form.
    wrong = [each for each in observer.assessments if each.is_wrong]
    failure = (wrong or observer.assessments)[0]
    # The shrinker can read only inputs in the generator's layout, and is slow on a huge one.
    is_a_huge_fixture = failure.case.name and failure.case.size > MOST_BYTES_SHRUNK
    if failure.case not in own_cases and not is_a_huge_fixture:
        progress("shrinking")
        failure = ExampleSearch(observer, known).shrunk(failure, for_seconds(flags.seconds))
    ours = explainer(problem)
    report(failure, explanation(ours, failure.case, rules, lang), flags)

    # The diagnosis takes some seconds, so we have printed the failure first.
    if failure.is_wrong and not observer.is_slow:
        cases = [each.case for each in observer.assessments]
        known = known_mistakes.gather(
            problem,
            known.format,
            cases,
            answers=observer.answers,
            rules=rules,
            scratch=scratch,
            jobs=parallel.jobs(),
            wants_an_example=False,
            trusted=known.model,
        )
    diagnosis = diagnose(observer, known, may_shrink=not own_cases, shown=failure)
    notes = [*diagnosis.notes, *failure_text.faults_of_form(observer.assessments, already_said=[])]
    if notes:
        lines = [printable(write(note, lang)) for note in notes]
        say(write_sections({Sentence.NOTES: "\n".join(lines)}, lang))
    if diagnosis.notes and diagnosis.example and diagnosis.example.case != failure.case:
        say("\n" + write(Sentence.THE_NOTE_SHOWS_HERE, lang))
        report(diagnosis.example, "", flags)
    return failure


def main() -> int:
    flags = parse_flags()
    [problem] = workspace.choose([flags.problem])
    if not flags.solution and not flags.model:
        raise ScriptError("name a SOLUTION to test, or a --model to test the crate against")
    with scratch_folder() as scratch:
        failure = stress(problem, flags, scratch)
    if failure is None:
        return 0
    path = shown(save(problem, failure.case))
    say("\n" + write(Message(Sentence.SAVED_AS, path=path), flags.lang))
    return 1
