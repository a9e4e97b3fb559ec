"""Runs a generator that is a program: it gets a seed as its one argument, and prints one input."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from support.errors import ScriptError
from support.run.compilers import Executable
from support.run.process import GENEROUS
from support.sentences.message import write
from support.text import about_a_run

LIMITS = replace(GENEROUS, output=256 << 20)
# Each --seed has a range of this many seeds. All fit in an `int` of C.
SEEDS_A_SEARCH = 1_000_000
SEARCHES = 2_000


def inputs(program: Executable, name: str, search: int) -> Iterator[bytes]:
    """An endless series of inputs. Search 1 has the seeds 1, 2, 3 and so on."""
    for seed in itertools.count((search - 1) % SEARCHES * SEEDS_A_SEARCH + 1):
        run = program.run(b"", LIMITS, arguments=[str(seed)])
        has_failed = run.status != 0 or run.broke_a_limit
        if has_failed or not run.output:
            cause = write(run.ending) if has_failed else "it printed nothing"
            message = f"the generator {name} failed with the seed {seed}: {cause}"
            raise ScriptError(message, about_a_run(b"", run.kept_stderr))
        yield run.output
