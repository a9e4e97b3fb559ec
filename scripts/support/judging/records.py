"""Runs a program on a case, and records what it did, with the verdict by a judge's rules."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from support.judging.rules import Rules, Verdict, verdict_on_limits
from support.problem.cases import Case
from support.run.compilers import Executable
from support.run.process import STDERR_KEPT, Run
from support.sentences.english import Sentence
from support.sentences.message import Text
from support.text import printable

# A function that gives a case's input in one form, such as without its last line end. It gives None
# if the case has no such form.
InputForm = Callable[[Case], bytes | None]


def as_it_is(case: Case) -> bytes:
    return case.given


@dataclass(frozen=True)
class Record:
    """What a program did in one run."""

    case: Case
    run: Run
    # The verdict on that run, and what went wrong in it, if anything did.
    verdict: Verdict
    detail: list[Text]
    # The form of the case's input that the program got.
    form: InputForm = as_it_is

    @property
    def has_ended(self) -> bool:
        """Whether the program ended by itself, so that its output is all there."""
        return self.run.status >= 0 and not self.run.broke_a_limit and self.verdict != Verdict.MLE

    def advice(self, rules: Rules) -> list[Text]:
        """For the user who chooses the options, and so not for a student."""
        is_wrong = self.verdict == Verdict.WA
        return rules.comparison.advice(self.case, self.run.output) if is_wrong else []

    def shortened(self, output_bytes: int, stderr_bytes: int = STDERR_KEPT) -> "Record":
        """This record, with only the start of the output and the end of stderr, to save memory."""
        output, stderr = self.run.output[:output_bytes], self.run.stderr[-stderr_bytes:]
        return replace(self, run=replace(self.run, output=output, stderr=stderr))


def run_on(program: Executable, case: Case, rules: Rules, form: InputForm = as_it_is) -> Record:
    given = form(case) or case.given
    try:
        run = program.run(given, rules.limits_for(case), rules.file_stem, rules.variables)
    except OSError as error:
        # An executable that the user has named may be no program. If a program that we have built
        # does not start, the fault is ours, and must not become its verdict.
        if not (program.is_prebuilt and error.filename == program.command[0]):
            raise
        failure = printable(f"cannot run it: {error}")
        return Record(case, Run(0, b"", b""), Verdict.RE, [failure], form)
    verdict, detail = _rule_on(run, case, rules)
    return Record(case, run, verdict, detail, form)


def _rule_on(run: Run, case: Case, rules: Rules) -> tuple[Verdict, list[Text]]:
    if verdict := verdict_on_limits(run):
        return verdict, [run.ending]
    if run.status != 0:
        detail = [run.ending, *_stderr(run)]
        # Java never passes our memory limit: its heap is smaller, and it throws this error.
        if b"java.lang.OutOfMemoryError" in run.stderr:
            return Verdict.MLE, detail
        return Verdict.RE, detail
    if faults := rules.comparison.faults(case, run.output):
        # The program may have caught an exception, and printed it on stderr.
        on_stderr = [Sentence.ON_STDERR, *_stderr(run)] if run.stderr.strip() else []
        return Verdict.WA, [*faults, *on_stderr]
    return Verdict.AC, []


def _stderr(run: Run) -> list[Text]:
    return [run.shown_stderr] if run.stderr.strip() else []
