"""Puts together all that we can tell the author of a wrong program."""

from collections.abc import Sequence
from dataclasses import dataclass

from support.diagnosis import compiler_warnings, exceptions, likely_mistakes, sanitizers
from support.diagnosis.example import ExampleSearch
from support.diagnosis.findings import Finding
from support.diagnosis.known_mistakes import KnownMistakes
from support.judging.assessment import Assessment
from support.judging.observer import Observer
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, Text


@dataclass(frozen=True)
class Diagnosis:
    notes: Sequence[Text] = ()
    # A failure that shows what the first note names.
    example: Assessment | None = None


def diagnose(
    observer: Observer, known: KnownMistakes, may_shrink: bool, shown: Assessment | None = None
) -> Diagnosis:
    """A count of runs bounds each step, so the same program always gets the same diagnosis.

    A failure that the user has been `shown` stays the example, if it shows the mistake.
    """
    wrong = [assessment for assessment in observer.assessments if assessment.is_wrong]
    failures = sorted(wrong, key=lambda failure: failure.case.size)
    if shown and shown.is_wrong:
        failures.insert(0, shown)
    if not failures:
        return Diagnosis()
    findings = _faulty_lines(observer, failures)
    # A faulty line may change one value just as a wrong rule would.
    mistakes = likely_mistakes.mistakes_of(observer, known, must_be_whole=bool(findings))
    notes: list[Text] = [Message(Sentence.LIKELY_MISTAKE, mistake=each.name) for each in mistakes]
    notes += [finding.note for finding in findings]

    search = ExampleSearch(observer, known, mistakes[0].place if mistakes else None)
    seen_at_fault = [finding.failure for finding in findings if finding.failure and not mistakes]
    # The values of a doubtful case may be right, so such a case comes last.
    candidates = sorted([*seen_at_fault, *failures], key=lambda failure: failure.outcome)
    example = next(filter(search.has_the_mistake, candidates), candidates[0])
    if may_shrink and example is not shown:
        example = search.tiny(example)
    return Diagnosis(notes, example)


def _faulty_lines(observer: Observer, failures: Sequence[Assessment]) -> list[Finding]:
    project = observer.program.project
    if not (project and language_of(project.main) in (C, CPP)):
        exception = exceptions.finding(failures, observer.sources)
        return [exception] if exception else []
    warned = compiler_warnings.slips(observer.program.warnings, project.main, observer.sources)
    report = sanitizers.finding(observer, project, failures)
    # Both notice a missing return, at the two ends of the function.
    reported = report.note.blanks["fault"] if report else None
    findings = [Finding(note) for note in warned if note.blanks["fault"] != reported]
    unset = compiler_warnings.unset_variable(observer, project, failures)
    return findings + [finding for finding in (report, unset) if finding]
