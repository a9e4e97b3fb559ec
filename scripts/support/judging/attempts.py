from collections.abc import Sequence

from support.judging import answers
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem import fixtures
from support.run import process
from support.text import excerpt, printable


def judge(command: Sequence[str], case: fixtures.Case, rules: Rules) -> Verdict:
    expected = case.stdout
    most = max(process.OUTPUT_LIMIT, 2 * len(expected))
    try:
        run = process.run(command, case.given, rules.time_limit, rules.files, rules.memory, most)
    except OSError as error:
        return Verdict("RE", detail=printable(f"cannot run it: {error}"))
    code, detail = _rule_on(run, expected, rules)
    return Verdict(code, run.seconds, detail, run.output, run.status)


def _rule_on(run: process.Run, expected: bytes, rules: Rules) -> tuple[str, str]:
    if run.broke_a_limit:
        return "WA" if run.flooded else "MLE" if run.out_of_memory else "TLE", run.ending
    if run.status != 0:
        # Java keeps itself within the limit, and stops there.
        code = "MLE" if b"java.lang.OutOfMemoryError" in run.stderr else "RE"
        return code, f"{run.ending}\n{excerpt(run.stderr)}".strip()
    difference = answers.difference(expected, run.output, rules.by_tokens)
    return "WA" if difference else "AC", difference
