"""Why an answer is right, in the words of the problem's own program."""

from support.problem.cases import Case
from support.run import process
from support.text import excerpt

# How much of an input or of an explanation a report shows.
MOST_LINES = 120


def explanation(ours: str, case: Case) -> str:
    """Our `--explain`, or nothing for a program that has none."""
    run = process.run([ours, "--explain"], case.given)
    if run.status != 0 or run.output == case.answer:
        return ""
    return excerpt(run.output, MOST_LINES)
