"""Tries a solution on random inputs, and shrinks the first one that it fails."""

import argparse
import hashlib
import itertools
from collections.abc import Iterator, Sequence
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
from support.judging import model, solutions
from support.judging.assessment import Assessment
from support.judging.checker import CheckerFailed
from support.judging.explanation import MOST_LINES, explainer, explanation
from support.judging.model import Model
from support.judging.observer import Observer, observe
from support.judging.overflow import OverflowCheck
from support.judging.records import Record
from support.judging.rules import Rules
from support.judging.values.answer_text import AnswerText
from support.problem import fixtures, generator_program
from support.problem.cases import Case
from support.run import cargo, compilers, parallel
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write, write_lines, write_sections
from support.stress.search import for_seconds, search
from support.terminal import progress, say, tell
from support.text import excerpt, printable


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help=f"{solutions.KINDS}; with --model or a checker, the crate by default",
    )
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    parser.add_argument(
        "--generator",
        type=Path,
        metavar="FILE",
        help="a program that gets a seed and prints one input (default: the problem's generate.py)",
    )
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


def has_only_a_checker(flags: argparse.Namespace) -> bool:
    """Whether the crate is tested with no model, so that nothing gives the right answers."""
    return not flags.solution and not flags.model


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
    if has_only_a_checker(flags) and not case.name:
        del parts[whose_answer(flags)]
    say(write_sections(parts, lang))


def report_an_overflow(problem: str, case: Case, note: Text, lang: str) -> None:
    """A brute force that was copied from the solution may overflow in the same way."""
    say("\n" + write_lines([Sentence.OVERFLOWS_ON, note], lang))
    say(write_sections({Sentence.INPUT: excerpt(case.given, MOST_LINES)}, lang))
    say_where_it_is_saved(problem, case, lang)


def outcome(failure: Record | None, tried: int, seed: int) -> Text:
    inputs = Sentence.ONE_INPUT if tried == 1 else Message(Sentence.INPUTS, count=tried)
    if failure is None:
        return Message(Sentence.NO_DIFFERENCE, inputs=inputs, seed=seed)
    return Message(Sentence.FAILED_AFTER, verdict=failure.verdict.name, inputs=inputs, seed=seed)


def saved_input(problem: str, case: Case) -> Path:
    """The file's name is a hash, so no earlier input is replaced."""
    name = hashlib.sha256(case.given).hexdigest()[:8]
    path = workspace.TARGET / "stress" / problem / f"{name}.in"
    replace_file(path, case.given)
    return path


def say_where_it_is_saved(problem: str, case: Case, lang: str) -> None:
    """For an input that has no answer to trust."""
    path = shown(saved_input(problem, case))
    say("\n" + write(Message(Sentence.INPUT_SAVED_AS, path=path), lang))


def random_inputs(
    problem: str, format: str, flags: argparse.Namespace, scratch: Path
) -> Iterator[bytes]:
    if flags.generator:
        program = compilers.build_trusted(flags.generator, scratch)
        return generator_program.inputs(program, str(flags.generator), flags.seed)
    generator = generators.load(problem, "inputs")
    return (text.encode() for text in generator.inputs(Random(flags.seed), format))


def trusted_model(problem: str, flags: argparse.Namespace, rules: Rules, scratch: Path) -> Model:
    """The model that answers the inputs, if the user has named none."""
    if has_only_a_checker(flags):
        return Model("no model", None, rules)
    if ours := model.of_problem(problem, rules, scratch):
        return ours
    raise MissingTool("cargo")


def stress(problem: str, flags: argparse.Namespace, scratch: Path) -> Assessment | None:
    """Reports the failure, if it finds one."""
    format, rules = format_from(problem, flags), rules_from(problem, flags, scratch)
    if has_only_a_checker(flags) and not rules.comparison.checker:
        raise ScriptError("name a SOLUTION to test, or a --model or a --checker for the crate")
    inputs = random_inputs(problem, format, flags, scratch)
    users_model = model_from(flags, rules, scratch)
    own_cases = cases_from(problem, flags, users_model) if flags.tests else []
    if flags.solution:
        program = build_solution(flags.solution, scratch, rules.limits.memory)
    else:
        program = compilers.of_crate(cargo.CrateBuild(cargo.main_of(problem), scratch))
    if program.standard:
        say(write(Message(Sentence.IS_BUILT_WITH, standard=program.standard), flags.lang))
    truth = users_model or trusted_model(problem, flags, rules, scratch)
    overflow_check = OverflowCheck(program.crate.program, rules, scratch) if program.crate else None

    timed = zip(for_seconds(flags.seconds), inputs, strict=False)
    fresh_cases = (truth.case_of(given) for _, given in timed)
    result = search(program, itertools.chain(own_cases, fresh_cases), rules, overflow_check)
    if result.tried == 0:
        raise ScriptError(f"{problem}'s generator gave no input")
    say(write(outcome(result.failure, result.tried, flags.seed), flags.lang))
    if (failure := result.failure) is None:
        if result.overflow:
            report_an_overflow(problem, *result.overflow, flags.lang)
        return None

    # The rest of the report is what grade.py would tell a student who sent this program.
    cases = [case for case in fixtures.for_judges(problem) if case.format == format]
    sources = [program.project.main] if program.project else []
    if failure.run.broke_a_limit:
        cases = []
    answers = AnswerText([failure.case, *cases])
    observer = observe(program, sources, cases, answers=answers, rules=rules, found=[failure])
    known = KnownMistakes(problem, format, truth)
    return report_on(observer, known, own_cases, overflow_check, flags, scratch)


def report_on(
    observer: Observer,
    known: KnownMistakes,
    own_cases: Sequence[Case],
    overflow_check: OverflowCheck | None,
    flags: argparse.Namespace,
    scratch: Path,
) -> Assessment:
    """Shrinks a failure, and prints it with its diagnosis. Gives that failure."""
    problem, rules, lang = known.problem, observer.rules, flags.lang
    # A wrong value is more useful to see than a right value with an extra prompt.
    wrong = [each for each in observer.assessments if each.is_wrong]
    failure = (wrong or observer.assessments)[0]
    # The shrinker can read only inputs in the generator's layout, and is slow on a huge one.
    is_a_huge_fixture = failure.case.name and failure.case.size > MOST_BYTES_SHRUNK
    may_shrink = failure.case not in own_cases and not is_a_huge_fixture
    has_a_shrinker = generators.has_a_shrinker(problem)
    if may_shrink and has_a_shrinker:
        progress("shrinking")
        failure = ExampleSearch(observer, known).shrunk(failure, for_seconds(flags.seconds))
    ours = explainer(problem)
    report(failure, explanation(ours, failure.case, rules, lang), flags)
    if overflow_check and (overflow := overflow_check.note_on(failure.case)):
        say("\n" + write(overflow, lang))
    if may_shrink and not has_a_shrinker:
        path = shown(generators.path_of(problem))
        say("\n" + write(Message(Sentence.NOT_SHRUNK, path=path), lang))

    # The diagnosis takes some seconds, so we have printed the failure first.
    if failure.is_wrong and not observer.is_slow and not has_only_a_checker(flags):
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
    with scratch_folder() as scratch:
        try:
            failure = stress(problem, flags, scratch)
        except CheckerFailed as error:
            # Its report shows only the start of a long input.
            tell(str(error), error)
            say_where_it_is_saved(problem, error.case, flags.lang)
            return 2
    if failure is None:
        return 0
    path = saved_input(problem, failure.case)
    replace_file(path.with_suffix(".out"), failure.case.answer)
    say("\n" + write(Message(Sentence.SAVED_AS, path=shown(path)), flags.lang))
    return 1
