"""Times each program and its submitted file against baselines, and prints the ratios."""

import argparse
import statistics
from collections.abc import Sequence
from pathlib import Path

from commands.options import seconds
from support import generators, text, workspace
from support.benchmark import reading, table
from support.benchmark.bench import Bench, Timing
from support.bundle import bundler
from support.bundle.reading import crates
from support.files import scratch_folder
from support.generators import Row
from support.run import cargo
from support.terminal import say

HEADER = ("work", "baseline", "ms", "target", "binary", "bundle", "peak MiB", "")
# The benchmarks that belong to no problem.
NO_PROBLEMS = (reading.CRATE, table.NAME)


def cells(name: str, row: Row, timings: Sequence[Timing]) -> list[str]:
    ratios = [timing.ratio for timing in timings]
    peak = max(timing.ours.peak_mib for timing in timings)
    target = f"{row.target:g}x"
    is_met = max(ratios) <= row.target
    if row.max_mib:
        target += f", {row.max_mib:g} MiB"
        is_met = is_met and peak <= row.max_mib
    return [
        name,
        "the clean file" if row.respacing else row.baseline.name,
        f"{statistics.median(timings[0].baseline.seconds) * 1000:.2f}",
        target,
        *(f"{ratio:.2f}x" for ratio in ratios),
        f"{peak:.1f}",
        "" if is_met else "MISSED",
    ]


def bench_for(crate: str, scratch: Path) -> tuple[Bench, Sequence[Row]]:
    if crate == reading.CRATE:
        binary = cargo.build_example(crate, reading.EXAMPLE)
        bundle = bundler.bundle(crates.of_example(crate, reading.EXAMPLE)).text
        return Bench(crate, binary, bundle, reading.REFERENCE, scratch), reading.rows()
    if crate == table.NAME and crate not in workspace.problems():
        program = crates.in_folder(table.make_crate(scratch))
        binary = cargo.build_with(program.program, "--profile=quick")
        bundle = bundler.bundle(program).text
        return Bench(crate, binary, bundle, table.REFERENCE, scratch), table.ROWS
    generator = generators.load(crate, "REFERENCE", "BENCHMARKS")
    binary = cargo.build_with(cargo.main_of(crate), "--release")
    bundle = bundler.bundle(crates.of_problem(crate)).text
    return Bench(crate, binary, bundle, generator.REFERENCE, scratch), generator.BENCHMARKS


def choose_crates(names: Sequence[str]) -> list[str]:
    if not names:
        return list(dict.fromkeys([*workspace.problems(), *NO_PROBLEMS]))
    problems = [name for name in names if name not in NO_PROBLEMS]
    chosen = workspace.choose(problems) if problems else []
    return chosen + [name for name in NO_PROBLEMS if name in names]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help="or io-util, or table; default: all")
    add("--seconds", type=seconds, default=2.0, help="time for each row (default: 2)")
    flags = parser.parse_args()
    lines: list[Sequence[str]] = [HEADER]
    for crate in choose_crates(flags.problems):
        with scratch_folder() as scratch:
            bench, rows = bench_for(crate, scratch)
            for row in rows:
                name = f"{crate}: {row.work.name}"
                if row.note:
                    name += f", {row.note}"
                lines.append(cells(name, row, bench.compare(name, row, flags.seconds)))
    say(text.table(lines))
    return 0
