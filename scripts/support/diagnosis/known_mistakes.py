"""What we know of a problem's mistakes. It is gathered once, and serves a whole class."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from support import generators
from support.diagnosis.suspects import Suspect
from support.errors import ScriptError
from support.judging.fixed_text import FixedText
from support.judging.model import Model
from support.judging.records import attempts
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem import known_solutions, mutants
from support.problem.cases import Case
from support.run import compilers, parallel
from support.run.compilers import Executable
from support.sentences.message import Translated
from support.terminal import tell

MOST_PROBES = 400
MOST_PROBE_BYTES = 300
# A generator gives its small inputs first, so we take a few from each of many starts.
STARTS = 60
INPUTS_A_START = 40


@dataclass(frozen=True)
class KnownMistakes:
    problem: str
    format: str
    rules: Rules
    cases: Sequence[Case]
    model: Model | None = None
    # Small inputs from the generator, with their answers. No case is among them.
    probes: Sequence[Case] = ()
    mutants: Sequence[Suspect] = field(default_factory=list)
    known_wrong: Sequence[Suspect] = field(default_factory=list)


def is_answered_by(model: Model | None, cases: Sequence[Case]) -> bool:
    """A user's own cases may be of another problem, though it has our name."""
    if model is None:
        return False
    tried = attempts(model.program, cases, model.rules)
    return all(attempt.verdict == Verdict.AC for attempt in tried)


def gather(bare: KnownMistakes, scratch: Path, jobs: int) -> KnownMistakes:
    """Adds the probes and the suspects to `bare`."""
    probes = _probes(bare, jobs)
    return replace(
        bare,
        probes=probes,
        mutants=_mutants(bare.problem, [*bare.cases, *probes], scratch, jobs),
        known_wrong=_known_wrong(bare, scratch),
    )


def _probes(bare: KnownMistakes, jobs: int) -> list[Case]:
    if not generators.path_of(bare.problem).exists():
        return []
    if bare.model is None:
        raise ScriptError(f"{bare.problem} has no right solution here to answer fresh inputs")
    generator = generators.load(bare.problem, "inputs")
    seen = {case.given for case in bare.cases if case.size <= MOST_PROBE_BYTES}
    questions = []
    for seed in range(STARTS):
        for text in itertools.islice(generator.inputs(Random(seed), bare.format), INPUTS_A_START):
            given = text.encode()
            if len(given) <= MOST_PROBE_BYTES and given not in seen:
                seen.add(given)
                questions.append(Case("", given, None))
        if len(questions) >= MOST_PROBES:
            break
    return parallel.map_quick(bare.model.answered, questions[:MOST_PROBES], jobs, "small inputs")


def _mutants(problem: str, cases: Sequence[Case], scratch: Path, jobs: int) -> list[Suspect]:
    source = mutants.source_of(problem)
    if not source.exists():
        return []
    program = compilers.build_trusted(source, scratch)
    all_answers = parallel.map_quick(functools.partial(_answers, program), cases, jobs, "mutants")
    answered = {case.given: each for case, each in zip(cases, all_answers, strict=True) if each}
    if not answered:
        return []
    right = {case.given: FixedText.values_of_answer(case.answer) for case in cases}
    # Most answers come many times, so each is split into values only once.
    values_of = functools.cache(lambda answer: FixedText.values_of_answer(answer.encode()))
    suspects = []
    _, *wrong = mutants.ask(program, min(answered, key=len))
    for mutant in wrong:
        if mutant.english:
            suspect = Suspect(Translated(mutant.english, mutant.spanish))
            for given, answers in answered.items():
                suspect.answers[given] = values_of(answers[mutant.name])
            suspect.only_place = _only_place(suspect, right)
            suspects.append(suspect)
    return suspects


def _answers(program: Executable, case: Case) -> dict[str, str]:
    """Under each mutant's name. There are none if the case is past what the mutants can hold."""
    try:
        right, *wrong = mutants.ask(program, case.given)
    except ScriptError:
        return {}
    if right.answer.encode().split() != case.answer.split():
        return {}
    return {mutant.name: mutant.answer for mutant in wrong}


def _only_place(suspect: Suspect, right: dict[bytes, list[str]]) -> int | None:
    lengths = {len(values) for values in right.values()}
    if len(lengths) > 1 or min(lengths) < 2:
        return None
    changed = set()
    for given, values in suspect.answers.items():
        if values == right[given]:
            continue
        if values is None or len(values) != len(right[given]):
            return None
        changed |= {place for place, value in enumerate(values) if value != right[given][place]}
    return changed.pop() if len(changed) == 1 else None


def _known_wrong(bare: KnownMistakes, scratch: Path) -> list[Suspect]:
    suspects, unbuilt = [], []
    for solution in known_solutions.of_problem(bare.problem):
        # A program that is too slow is not compared with anything.
        if solution.is_right or solution.verdict(bare.format) == Verdict.TLE.name:
            continue
        try:
            program = compilers.build_trusted(solution.path, scratch)
        except ScriptError:
            unbuilt.append(solution.path.name)
        else:
            sentence = Translated(solution.mistake, solution.mistake_in_spanish)
            suspects.append(Suspect(sentence, program=program))
    if unbuilt:
        tell(f"cannot build {', '.join(unbuilt)}, so no note names those mistakes")
    return suspects
