"""Runs a program on a case, and records what it did, with the verdict by a judge's rules."""

import enum
from collections.abc import Callable
from dataclasses import dataclass

from support.judging.rules import IN_WORDS, Rules, Verdict, verdict_on_limits
from support.problem.cases import Case
from support.run.compilers import Executable
from support.run.process import Run
from support.sentences.english import Sentence
from support.sentences.message import Text
from support.text import excerpt, printable

# What is answered to one case, without prompts and labels. A run that was cut off has none.
Values = list[str] | None


class Loss(enum.Enum):
    """What fails a case even if its values are right."""

    TEXT = enum.auto()
    CHARACTER = enum.auto()
    EXIT_STATUS = enum.auto()
    WAITING = enum.auto()
    WINDOWS = enum.auto()
    FFLUSH = enum.auto()
    SECOND_READER = enum.auto()


@dataclass(frozen=True)
class Record:
    """What a program did on one case."""

    case: Case
    run: Run
    # The verdict on that run, and what went wrong in it, if anything did.
    verdict: Verdict
    detail: list[Text]
    # A judge's verdict. It differs if that run had help: Enter, or a stand-in.
    # It is SKIP if the case was never run without that help.
    strict_verdict: Verdict
    # What the program got, if that was not the case's own input.
    other_input: Callable[[Case], bytes | None] | None = None
    # assessment.py fills in the rest, and keeps a loss that is known already.
    values: Values = None
    has_right_values: bool = False
    # Whether a wrong one may be right after all, in a form that we do not know.
    is_doubtful: bool = False
    loss: Loss | None = None
    # Of a failure: the lines that a report quotes.
    shown_answer: str = ""
    shown_output: str = ""

    @property
    def is_accepted(self) -> bool:
        return self.strict_verdict == Verdict.AC

    @property
    def is_wrong(self) -> bool:
        """A case that is lost only to form is not wrong."""
        return not self.is_accepted and not self.has_right_values

    @property
    def verdict_in_words(self) -> Text:
        """For a wrong one. If its run was accepted, that was for printing nothing."""
        return IN_WORDS.get(self.verdict, Sentence.WRONG_ANSWER)

    @property
    def given(self) -> bytes:
        """For another build of the program to get the very same input."""
        return (self.other_input and self.other_input(self.case)) or self.case.given

    @property
    def has_ended(self) -> bool:
        """Whether it came to an end by itself, so that its output is all there."""
        return self.run.status >= 0 and not self.run.broke_a_limit and self.verdict != Verdict.MLE


def run_on(program: Executable, case: Case, rules: Rules, given: bytes | None = None) -> Record:
    """`given` is another form of the case's input."""
    limits = rules.limits_for(case)
    try:
        run = program.run(given or case.given, limits, rules.file_stem, rules.variables)
    except OSError as error:
        # Any other failure to start a program is ours, and no verdict on it.
        if not (program.is_prebuilt and error.filename == program.command[0]):
            raise
        failure = printable(f"cannot run it: {error}")
        return Record(case, Run(0, b"", b""), Verdict.RE, [failure], Verdict.RE)
    verdict, detail = _rule_on(run, case, rules)
    return Record(case, run, verdict, detail, strict_verdict=verdict)


def _rule_on(run: Run, case: Case, rules: Rules) -> tuple[Verdict, list[Text]]:
    if verdict := verdict_on_limits(run):
        return verdict, [run.ending]
    if run.status != 0:
        detail = [run.ending, *_stderr(run)]
        # Java keeps itself within the limit, and stops there.
        if b"java.lang.OutOfMemoryError" in run.stderr:
            return Verdict.MLE, detail
        return Verdict.RE, detail
    if faults := rules.comparison.faults(case, run.output):
        # It may have caught an exception, and printed that.
        on_stderr = [Sentence.ON_STDERR, *_stderr(run)] if run.stderr.strip() else []
        return Verdict.WA, [*faults, *on_stderr]
    return Verdict.AC, []


def _stderr(run: Run) -> list[Text]:
    return [excerpt(run.stderr).rstrip()] if run.stderr.strip() else []
