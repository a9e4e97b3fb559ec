"""Times each program and its submitted file against baselines, and prints the ratios."""

import argparse
import statistics
from collections.abc import Sequence

from commands.flags import seconds
from support import generators, workspace
from support.benchmark.bench import Bench, Comparison
from support.files import scratch_folder
from support.generators import Row
from support.terminal import say
from support.text import table

HEADER = ("work", "baseline", "ms", "target", "binary", "bundle", "peak MiB", "")


def cells(name: str, row: Row, comparisons: Sequence[Comparison]) -> list[str]:
    ratios = [comparison.ratio for comparison in comparisons]
    peak = max(comparison.ours.peak_mib for comparison in comparisons)
    target = f"{row.target:g}x"
    is_met = max(ratios) <= row.target
    if row.max_mib:
        target += f", {row.max_mib:g} MiB"
        is_met = is_met and peak <= row.max_mib
    return [
        name,
        "the clean file" if row.respacing else row.baseline.name,
        f"{statistics.median(comparisons[0].baseline.seconds) * 1000:.2f}",
        target,
        *(f"{ratio:.2f}x" for ratio in ratios),
        f"{peak:.1f}",
        "" if is_met else "MISSED",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help="default: all")
    add("--seconds", type=seconds, default=2.0, help="time for each row (default: 2)")
    flags = parser.parse_args()
    lines: list[Sequence[str]] = [HEADER]
    for problem in workspace.choose(flags.problems):
        generator = generators.load(problem, "REFERENCE", "BENCHMARKS")
        with scratch_folder() as scratch:
            bench = Bench(problem, generator.REFERENCE, scratch)
            for row in generator.BENCHMARKS:
                name = f"{problem}: {row.work.name}"
                if row.note:
                    name += f", {row.note}"
                lines.append(cells(name, row, bench.compare(name, row, flags.seconds)))
    say(table(lines))
    return 0
