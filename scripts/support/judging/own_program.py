"""What a problem's own program must give: stdout, stderr and the exit status."""

from support.judging.comparison import Comparison
from support.judging.diff import LINE, differences, split_lines
from support.problem.cases import Case
from support.run.process import Run
from support.sentences.english import Sentence
from support.sentences.message import Text, write, write_lines
from support.text import excerpt


def fault(case: Case, run: Run, comparison: Comparison | None = None) -> str:
    """What is wrong with `run`. The text is empty if it is right.

    A problem with an `.err` file must be exact, unless its answers are not unique.
    """
    comparison = comparison or Comparison()
    if run.broke_a_limit:
        return write_lines([run.ending, *case.remarks])
    faults: list[Text] = []
    if run.status != case.status:
        faults.append(f"{write(run.ending)}, expected {case.status}")
    if comparison.takes_other_answers and case.status == 0:
        faults += comparison.faults(case, run.output)
    elif case.stderr is None:
        faults += Comparison().faults(case, run.output)
    else:
        faults += _differences("stdout", case.answer, run.output)
    if case.stderr is not None:
        faults += _differences("stderr", case.stderr, run.stderr)
    elif faults and run.stderr:  # It may be a panic's message.
        faults += [Sentence.ON_STDERR, excerpt(run.stderr.strip())]
    return write_lines([*faults, *case.remarks]) if faults else ""


def _differences(stream: str, expected: bytes, found: bytes) -> list[Text]:
    if expected == found:
        return []
    return [f"{stream} differs", *differences(split_lines(expected), split_lines(found), LINE)]
