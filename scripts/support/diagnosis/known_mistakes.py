"""What we know of a problem's mistakes. It is gathered once, and serves a whole class."""

import functools
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from support import generators
from support.errors import ScriptError
from support.judging import model
from support.judging.assessment import Values
from support.judging.model import Model
from support.judging.observer import Observer
from support.judging.records import run_on
from support.judging.rules import Rules, Verdict
from support.judging.values.answer_text import AnswerText
from support.problem import known_solutions, mutants
from support.problem.cases import Case
from support.problem.known_solutions import KnownSolution
from support.run import compilers, parallel
from support.run.compilers import Executable
from support.sentences.message import Text, Translated
from support.terminal import tell

# What a mutant's `?` becomes. It stands for any value and, if it is alone, for any failure.
RUBBISH = "RUBBISH"
MOST_PROBES = 400
MOST_PROBE_BYTES = 300
# A generator gives its small inputs first, so we take a few from each of many starts.
STARTS = 60
INPUTS_A_START = 40


@dataclass
class Suspect:
    """A mutant, whose answers are all known, or a known-wrong solution, which is run when asked."""

    sentence: Text
    answers: dict[Case, Values] = field(default_factory=dict)
    program: Executable | None = None
    # The index of the only value that its mistake can change, if answers have several.
    only_place: int | None = None

    def can_answer(self, case: Case) -> bool:
        return self.program is not None or case in self.answers

    def answer_to(self, case: Case, observer: Observer) -> Values:
        """The suspect's values. It is run with the same rules as the student's program."""
        if self.program and case not in self.answers:
            record = run_on(self.program, case, observer.rules)
            values = observer.answers.values_of(record.run.output)
            self.answers[case] = values if record.has_ended else None
        return self.answers.get(case)


@dataclass(frozen=True)
class KnownMistakes:
    problem: str
    format: str
    model: Model | None = None
    # Probes are small inputs from the generator, with their answers. None is one of the cases.
    probes: Sequence[Case] = ()
    mutants: Sequence[Suspect] = ()
    known_wrong: Sequence[Suspect] = ()


def _has_suspects(problem: str, format: str) -> bool:
    """Whether the problem has mutants or known-wrong solutions to compare a program with."""
    return mutants.source_of(problem).exists() or bool(_known_wrong_solutions(problem, format))


def gather(
    problem: str,
    format: str,
    cases: Sequence[Case],
    *,
    answers: AnswerText,
    rules: Rules,
    scratch: Path,
    jobs: int,
    wants_an_example: bool,
    trusted: Model | None = None,
) -> KnownMistakes:
    """The probes and the suspects. There are none if the cases are not this problem's."""
    known = KnownMistakes(problem, format)
    # This runs the model hundreds of times, which serves only to name a mistake or find an example.
    if not (wants_an_example or _has_suspects(problem, format)):
        return known
    try:
        ours = trusted or model.of_problem(problem, rules, scratch)
        # A user's own cases may be of another problem, though it has our name.
        if ours is None or not ours.agrees_with(cases):
            return known
        probes = _probes(problem, format, cases, ours, jobs)
        return replace(
            known,
            model=ours,
            probes=probes,
            mutants=_mutants(problem, [*cases, *probes], answers, scratch, jobs),
            known_wrong=_known_wrong(problem, format, scratch, jobs),
        )
    except Exception as error:  # If a user's tools fail, only the notes are lost.
        tell(f"no note will name a mistake: {error}", error)
        return known


def _probes(problem: str, format: str, cases: Sequence[Case], ours: Model, jobs: int) -> list[Case]:
    if not generators.path_of(problem).exists():
        return []
    generator = generators.load(problem, "inputs")
    seen = {case.given for case in cases if case.size <= MOST_PROBE_BYTES}
    questions = []
    for seed in range(STARTS):
        for text in itertools.islice(generator.inputs(Random(seed), format), INPUTS_A_START):
            given = text.encode()
            if len(given) <= MOST_PROBE_BYTES and given not in seen:
                seen.add(given)
                questions.append(Case("", given, None))
        if len(questions) >= MOST_PROBES:
            break
    return parallel.map_quick(ours.answered, questions[:MOST_PROBES], jobs, "small inputs")


def _mutants(
    problem: str, cases: Sequence[Case], text: AnswerText, scratch: Path, jobs: int
) -> list[Suspect]:
    source = mutants.source_of(problem)
    if not source.exists():
        return []
    program = compilers.build_trusted(source, scratch)
    all_answers = parallel.map_quick(functools.partial(_answers, program), cases, jobs, "mutants")
    answered = {case: each for case, each in zip(cases, all_answers, strict=True) if each}
    if not answered:
        return []
    right = {case: text.values_of(case.answer) for case in cases}

    @functools.cache  # Most answers come many times.
    def values_of(answer: str) -> list[str]:
        return text.values_of(re.sub(r"(?<!\S)\?(?!\S)", RUBBISH, answer).encode())

    suspects = []
    _, *wrong = mutants.ask(program, min(answered, key=lambda case: case.size).given)
    for mutant in wrong:
        if mutant.english:
            suspect = Suspect(Translated(mutant.english, mutant.spanish))
            for case, answers in answered.items():
                suspect.answers[case] = values_of(answers[mutant.name])
            suspect.only_place = _only_place(suspect, right)
            suspects.append(suspect)
    return suspects


def _answers(program: Executable, case: Case) -> dict[str, str]:
    """Each mutant's answer, under its name. There are none if the case is too large for them."""
    try:
        right, *wrong = mutants.ask(program, case.given)
    except ScriptError:
        return {}
    if right.answer.encode().split() != case.answer.split():
        return {}
    return {mutant.name: mutant.answer for mutant in wrong}


def _only_place(suspect: Suspect, right: dict[Case, list[str]]) -> int | None:
    lengths = {len(values) for values in right.values()}
    if len(lengths) > 1 or min(lengths) < 2:
        return None
    changed = set()
    for case, values in suspect.answers.items():
        if values == right[case]:
            continue
        if values is None or len(values) != len(right[case]):
            return None
        changed |= {place for place, value in enumerate(values) if value != right[case][place]}
    return changed.pop() if len(changed) == 1 else None


def _known_wrong_solutions(problem: str, format: str) -> list[KnownSolution]:
    # A program that is too slow is not compared with anything.
    return [
        solution
        for solution in known_solutions.of_problem(problem)
        if not solution.is_right and solution.verdict(format) != Verdict.TLE.name
    ]


def _known_wrong(problem: str, format: str, scratch: Path, jobs: int) -> list[Suspect]:
    solutions = _known_wrong_solutions(problem, format)
    suspects = parallel.run_all(functools.partial(_built, scratch), solutions, jobs, "building")
    pairs = zip(solutions, suspects, strict=True)
    if unbuilt := [solution.path.name for solution, suspect in pairs if not suspect]:
        tell(f"cannot build {', '.join(unbuilt)}, so no note names those mistakes")
    return [suspect for suspect in suspects if suspect]


def _built(scratch: Path, solution: KnownSolution) -> Suspect | None:
    try:
        program = compilers.build_trusted(solution.path, scratch)
    except ScriptError:
        return None
    return Suspect(Translated(solution.mistake, solution.mistake_in_spanish), program=program)
