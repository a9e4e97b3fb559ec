"""Runs a program over cases, and gives a verdict on each by a judge's rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run import process
from support.run.compilers import Executable
from support.run.process import Run
from support.sentences.english import Sentence
from support.sentences.message import Text
from support.text import excerpt, printable


@dataclass(frozen=True)
class Record:
    """What a program did on one case."""

    case: Case
    run: Run
    verdict: Verdict
    # What went wrong, if anything did.
    detail: list[Text]

    @property
    def has_ended(self) -> bool:
        """Whether it came to an end by itself, so that its output is all there."""
        return self.run.status >= 0 and not self.run.broke_a_limit and self.verdict != Verdict.MLE


def attempts(program: Executable, cases: Iterable[Case], rules: Rules) -> Iterator[Record]:
    """Each case is run only when its attempt is asked for, so a caller may stop at any."""
    variables = {**rules.variables, **program.variables}
    for case in cases:
        limits = replace(rules.limits, output=max(rules.limits.output, 2 * len(case.answer)))
        try:
            run = process.run(program.command, case.given, limits, rules.file_stem, variables)
        except OSError as error:
            # Any other failure to start a program is ours, and no verdict on it.
            if not (program.is_prebuilt and error.filename == program.command[0]):
                raise
            yield Record(case, Run(0, b"", b""), Verdict.RE, [printable(f"cannot run it: {error}")])
        else:
            yield Record(case, run, *_rule_on(run, case, rules))


def shortened(attempt: Record, most: int) -> Record:
    """For a caller that keeps many attempts, and cannot keep their whole outputs."""
    return replace(attempt, run=replace(attempt.run, output=attempt.run.output[:most]))


def _rule_on(run: Run, case: Case, rules: Rules) -> tuple[Verdict, list[Text]]:
    if run.flooded:
        return Verdict.WA, [run.ending]
    if run.out_of_memory:
        return Verdict.MLE, [run.ending]
    if run.timed_out:
        return Verdict.TLE, [run.ending]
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
