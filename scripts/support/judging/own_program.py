"""What a problem's own program must give: stdout, stderr and the exit status."""

from support.judging.comparison import Comparison
from support.judging.diff import LINE, differences, split_lines
from support.judging.rules import Rules, verdict_on_limits
from support.problem.cases import Case
from support.run.compilers import Executable
from support.run.process import Run
from support.sentences.english import Sentence
from support.sentences.message import Text, write, write_lines


def run_within_limits(program: Executable, case: Case, rules: Rules) -> Run:
    """Runs it within the limits that any solution gets. The input is only on stdin."""
    return program.run(case.given, rules.limits_for(case), variables=rules.variables)


def fault(case: Case, run: Run, comparison: Comparison | None = None) -> str:
    """What is wrong with `run`. The text is empty if it is right.

    If the problem has an `.err` file, the output must match byte for byte, unless the problem has
    a tolerance, a checker or `--tokens`.
    """
    comparison = comparison or Comparison()
    if verdict := verdict_on_limits(run):
        return write_lines([f"{verdict.name}: {write(run.ending)}", *case.remarks])
    faults: list[Text] = []
    if run.status != case.status:
        faults.append(f"{write(run.ending)}, expected {case.status}")
    if not comparison.is_line_by_line and case.status == 0:
        faults += comparison.faults(case, run.output)
    elif case.stderr is None:
        faults += Comparison().faults(case, run.output)
    else:
        faults += _differences("stdout", case.answer, run.output)
    if faults:
        faults += comparison.advice(case, run.output)
    if case.stderr is not None:
        faults += _differences("stderr", case.stderr, run.stderr)
    # stderr may hold the message of a panic.
    if faults and run.stderr.strip() and (case.stderr is None or run.status != case.status):
        faults += [Sentence.ON_STDERR, run.shown_stderr.strip()]
    return write_lines([*faults, *case.remarks]) if faults else ""


def _differences(stream: str, expected: bytes, found: bytes) -> list[Text]:
    if expected == found:
        return []
    return [f"{stream} differs", *differences(split_lines(expected), split_lines(found), LINE)]
