"""Puts together all that we can tell the author of a wrong program."""

from collections.abc import Sequence
from dataclasses import dataclass

from support.diagnosis import example, exceptions, likely_mistakes, sanitizers
from support.diagnosis.known_mistakes import KnownMistakes
from support.judging.observer import Observer
from support.judging.records import Record
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output


@dataclass(frozen=True)
class Diagnosis:
    notes: Sequence[Text] = ()
    # A failure on a tiny input, if we looked for one.
    example: Record | None = None


def diagnose(
    observer: Observer, failures: Sequence[Record], known: KnownMistakes, wants_example: bool
) -> Diagnosis:
    """A count of runs bounds each step, so the same program always gets the same diagnosis."""
    failures = sorted(failures, key=lambda failure: failure.case.size)
    tiny = None
    if wants_example and not observer.is_slow:
        tiny = example.tiny(failures[0], observer, known)
    mistakes = likely_mistakes.mistakes_of(observer, known)
    notes: list[Text] = [Message(Sentence.LIKELY_MISTAKE, mistake=mistake) for mistake in mistakes]
    notes += _faulty_lines(observer, [tiny, *failures] if tiny else failures)
    return Diagnosis(notes, tiny)


def _faulty_lines(observer: Observer, failures: Sequence[Record]) -> list[Text]:
    project = observer.program.project
    if project and language_of(project.main) in (C, CPP):
        return sanitizers.findings(observer, project, failures)
    for failure in failures:
        if finding := exceptions.finding(from_output(failure.run.stderr), observer.sources):
            return [finding]
    return []
