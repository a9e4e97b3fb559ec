"""Leaves out what a program does not need, and has the compiler confirm that it is the same.

That the rest compiles would not be enough. Without an `impl Drop`, or without a method that hides a
trait's method, a program compiles and does something else. So we compare the code that rustc makes
of the whole file with the code that it makes of the smaller one.
"""

import bisect
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from support.bundle.checking import compiled_code, rustc
from support.bundle.checking.compiled_code import CompiledCode
from support.bundle.checking.judges_crates import JudgesCrates
from support.bundle.checking.rustc import Compile
from support.bundle.edits import Edit, Edited
from support.bundle.joining.writing import Joined
from support.bundle.pruning import Part, Pruning
from support.bundle.reading.syntax import Scope
from support.bundle.reading.tokens import Source, Span
from support.run.process import Run
from support.terminal import progress
from support.text import a_few, from_output

FLAGS = [*compiled_code.FLAGS, "--cap-lints=allow", "--error-format=short"]
ERROR_PLACE = re.compile(r"^<anon>:(?P<line>\d+):(?P<column>\d+): error", re.MULTILINE)
# Each search for a part that the guess has missed takes about ten compiles.
MOST_SEARCHES = 6


class Confirmed(NamedTuple):
    file: Joined
    # What the user should know about it, in whole sentences.
    remarks: list[str]


def smallest(
    whole: Joined, pruning: Pruning, editions: Sequence[str], crates: JudgesCrates
) -> Confirmed:
    """`editions` are those in which the file may build, with the likeliest first."""
    guess = pruning.left_out()
    if not guess and not any(pruning.imports_from(each.name, []) for each in crates.files):
        return Confirmed(whole, [])
    comparison = _Comparison(whole.text, pruning, guess, editions, crates)
    broken = comparison.broken_modules
    if not comparison.builds:
        # Most likely the program has an error, which the checks that come next will show.
        remark = "The compiler could not check what is left out: `rustc` rejects the whole file."
        return Confirmed(whole.without(pruning.spans_of(guess)), [remark])

    remarks = []
    if broken:
        remarks.append(
            "The compiler could not check these modules, which are left out, because they do not "
            f"build in one file with the program: {_named(broken)}."
        )
    kept = [] if comparison.is_same_without(guess) else _missed_parts(pruning, guess, comparison)
    if kept:
        remarks.append(
            f"A smaller file was not the same program, so this one also has {_named(kept)}."
        )
    gone = [*pruning.left_out(kept), *broken]
    # We cannot see which methods a judge's crate offers, so we try the file without its imports.
    for crate in crates.files:
        imports = pruning.imports_from(crate.name, gone)
        if imports and comparison.is_same_without([*gone, *imports]):
            gone += imports
    return Confirmed(whole.without(pruning.spans_of(gone)), remarks)


def _missed_parts(pruning: Pruning, guess: list[Part], comparison: "_Comparison") -> list[Part]:
    """The parts that must stay besides those of the guess. Each is found by a binary search."""

    def is_enough(kept: list[Part]) -> bool:
        return comparison.is_same_without(pruning.left_out(kept))

    def modules_needed_by(part: Part) -> int:
        return len(pruning.needed([part])) if isinstance(part, Scope) else 0

    doubtful = [part for part in guess if part not in comparison.broken_modules]
    # Each module comes before those that use it, so the search keeps no more than it must.
    doubtful.sort(key=modules_needed_by)
    missed: list[Part] = []
    # `missed` and `doubtful` together are always enough.
    while not is_enough(missed):
        if len(missed) == MOST_SEARCHES:
            return missed + doubtful
        counts = range(len(doubtful))
        count = bisect.bisect_left(counts, True, key=lambda n: is_enough(missed + doubtful[:n]))
        missed.append(doubtful[count - 1])
        del doubtful[count - 1 :]
    return missed


def _named(parts: Collection[Part]) -> str:
    names = [
        "::".join(reversed([each.item.name for each in part.with_ancestors() if each.item][:-1]))
        if isinstance(part, Scope)
        else "some code behind a cfg"
        for part in parts
    ]
    return a_few(list(dict.fromkeys(names)))


class _Comparison:
    """Compares the code of the whole file with that of smaller ones."""

    def __init__(
        self,
        source: str,
        pruning: Pruning,
        guess: list[Part],
        editions: Sequence[str],
        crates: JudgesCrates,
    ) -> None:
        self._command = (rustc.of_cargo(), "-", *FLAGS, *crates.flags)
        # rustc reuses code from each crate that it has loaded, so each file must load them all.
        self._last_lines = "".join(f"\nextern crate {each.name} as _;" for each in crates.files)
        self._source = source
        self._pruning = pruning
        self._runs: dict[Compile, Run] = {}
        # Unused modules that do not build, such as one that needs another edition than the program.
        self.broken_modules: list[Part] = []

        first_jobs = [self._job(editions[0], parts) for parts in ([], guess)]
        self._runs.update(zip(first_jobs, rustc.run_together(first_jobs), strict=True))
        self._edition = self._edition_for([], editions) or self._edition_for(guess, editions)
        self._edition = self._edition or editions[0]
        whole = self._run([])
        while more := self._modules_with_errors(whole) & set(guess) - set(self.broken_modules):
            self.broken_modules += sorted(more, key=lambda module: module.end)
            whole = self._run([])
        self.builds = whole.status == 0
        self._wanted = CompiledCode(whole.output)

    def is_same_without(self, parts: Sequence[Part]) -> bool:
        progress("looking for what the program needs")
        smaller = self._run(parts)
        return smaller.status == 0 and self._wanted.is_same_as(CompiledCode(smaller.output))

    def _edition_for(self, parts: Sequence[Part], editions: Sequence[str]) -> str:
        """The first edition in which the file builds without `parts`. It is empty if none does."""
        return next((each for each in editions if self._run(parts, each).status == 0), "")

    def _modules_with_errors(self, run: Run) -> set[Scope]:
        source = self._source + self._last_lines
        line_starts = [start.end() for start in re.finditer("^", source, re.MULTILINE)]
        errors = ERROR_PLACE.findall(from_output(run.stderr))
        places = [line_starts[int(line) - 1] + int(column) - 1 for line, column in errors]
        return set(map(self._pruning.module_at, places))

    def _run(self, parts: Sequence[Part], edition: str = "") -> Run:
        job = self._job(edition or self._edition, parts)
        if job not in self._runs:
            self._runs[job] = rustc.run(job)
        return self._runs[job]

    def _job(self, edition: str, parts: Sequence[Part]) -> Compile:
        # A panic's message has its line and column, so spaces take the place of the parts.
        source = _blanked(self._source, self._pruning.spans_of([*parts, *self.broken_modules]))
        return Compile((*self._command, f"--edition={edition}"), source + self._last_lines)


def _blanked(text: str, spans: Collection[Span]) -> str:
    """`text` with spaces in those spans. All other text stays on its line and in its column."""
    source, edits = Source(text), []
    for start, end in spans:
        lines = text[start:end].split("\n")
        edits.append(Edit(source, start, end, "\n".join(" " * len(line) for line in lines)))
    return Edited(source, edits).between()
