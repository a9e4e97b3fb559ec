"""Runs Rust's compiler on a joined file, several times at once."""

from collections.abc import Sequence
from typing import NamedTuple

from support.errors import ScriptError
from support.run import parallel, process
from support.run.process import Limits, Run

# The compiler's own output is far larger than a solution's.
COMPILE_LIMITS = Limits(120.0, output=1 << 30, has_large_stack=False)


class Compile(NamedTuple):
    command: Sequence[str]
    # For a command that reads its source from stdin.
    source: str = ""


def run(job: Compile) -> Run:
    return process.run(job.command, job.source.encode(), COMPILE_LIMITS)


def run_together(jobs: Sequence[Compile]) -> list[Run]:
    # With one more than the cores, a short compile does not wait until two long ones have ended.
    runs = parallel.run_all(run, jobs, parallel.jobs() + 1, "compiling")
    if None in runs:
        raise ScriptError("the compiler was killed")
    return [each for each in runs if each]
