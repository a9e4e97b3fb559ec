"""Puts together all that we can tell the author of a wrong program."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.diagnosis import exceptions, likely_mistakes, sanitizers, tiny_input
from support.diagnosis.known_mistakes import KnownMistakes
from support.diagnosis.observer import Observer, TooSlow
from support.judging.records import Record
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output

# How many of the cases that it fails are run under the sanitizers.
MOST_SANITIZED = 8


@dataclass(frozen=True)
class WrongProgram:
    project: Project
    executable: Executable
    # All its author's sources and headers.
    sources: Sequence[Path]
    # The failures that we know of already, and that are not only of form.
    failures: Sequence[Record]
    # Whether it has broken a limit. If so, it is spared all but a few runs.
    is_slow: bool


@dataclass(frozen=True)
class Diagnosis:
    notes: list[Text]
    # A failure on a tiny input, if we looked for one.
    example: Record | None = None


def diagnose(wrong: WrongProgram, knowledge: KnownMistakes, wants_example: bool) -> Diagnosis:
    """A count of runs bounds each step, so the same program always gets the same diagnosis."""
    failures = sorted(wrong.failures, key=lambda failure: failure.case.size)
    mistakes: list[Text] = []
    example = None
    if failures and not wrong.is_slow:
        with contextlib.suppress(TooSlow):
            observer = Observer(wrong.executable, wrong.sources, knowledge.cases, knowledge.rules)
            if wants_example:
                example = tiny_input.find(observer, knowledge, failures[0])
            mistakes = likely_mistakes.mistakes_of(observer, knowledge)

    notes: list[Text] = [Message(Sentence.LIKELY_MISTAKE, mistake=mistake) for mistake in mistakes]
    notes += _faulty_lines(wrong, [example, *failures] if example else failures, knowledge)
    return Diagnosis(notes, example)


def _faulty_lines(
    wrong: WrongProgram, failures: Sequence[Record], knowledge: KnownMistakes
) -> list[Text]:
    if language_of(wrong.project.main) in (C, CPP):
        cases = [failure.case for failure in failures if not failure.run.broke_a_limit]
        # The largest is the likeliest to overrun an array.
        if len(cases) > MOST_SANITIZED:
            cases = [*cases[: MOST_SANITIZED - 1], cases[-1]]
        return sanitizers.findings(wrong.project, wrong.sources, cases, knowledge.rules)
    for failure in failures:
        if finding := exceptions.finding(from_output(failure.run.stderr), wrong.sources):
            return [finding]
    return []
