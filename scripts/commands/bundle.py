"""Writes each problem as one source file that a judge accepts: target/submit/PROBLEM.rs."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from commands.options import add_options, rules_from
from support import workspace
from support.bundle import bundler, judges
from support.bundle.bundler import Bundle
from support.bundle.rust import crates
from support.bundle.rust.crates import Dependency
from support.bundle.submitted_file import DEFAULT_COMPILER, Checks, Needs
from support.errors import ScriptError
from support.files import replace_file, scratch_folder, shown
from support.judging.checker import CheckerFailed
from support.judging.rules import Rules
from support.problem import fixtures
from support.terminal import say, tell
from support.text import count, listed


def publish(problem: str, ready: Path, rules: Rules, compilers: Sequence[str]) -> None:
    """Writes `ready` only if it passes every check."""
    binary, cases = crates.of_problem(problem), fixtures.for_judges(problem)
    bundle = bundler.bundle(binary)
    source = bundle.text.encode()
    with scratch_folder() as scratch:
        checks = Checks(binary, scratch / ready.name, cases, rules)
        checks.draft.write_bytes(source)
        if compilers:
            checks.with_compilers(compilers)
        needs = Needs() if compilers else checks.in_each_edition(bundle.judges_crates)
    replace_file(ready, source)

    size, checked = f"{len(source):,} bytes", count(len(compilers) or 1, "compiler")
    if cases:
        say(f"{shown(ready)} is ready: {size}, passed {count(len(cases), 'case')} with {checked}")
    else:
        say(f"{shown(ready)} is written: {size}, built with {checked}")
        say(f"It is untested: no case was run, because fixtures/{problem} has none.")
    for_judges = [
        about_its_crates(needs.crates),
        about_its_editions(needs.editions),
        about_its_size(problem, bundle),
    ]
    for line in filter(None, [*bundle.remarks, *for_judges]):
        say(line)


def about_its_crates(needed: Sequence[Dependency]) -> str:
    if not needed:
        return ""
    names = listed([f"{crate.package} {crate.version}" for crate in needed])
    return (
        f"It needs {names} from the judge. Most judges have no crates, and AtCoder has some; "
        "for the rest, copy each crate with `cargo vendor`."
    )


def about_its_editions(editions: Sequence[str]) -> str:
    names = [judge.name for judge in judges.without_any_of(editions)]
    if not names:
        return ""
    return f"It needs edition {' or '.join(editions)}, which {listed(names)} lack."


def about_its_size(problem: str, bundle: Bundle) -> str:
    size = len(bundle.text.encode())
    limits = judges.limits_below(size)
    if not limits:
        return ""
    # omegaUp has the smallest limit, and a problem's setter may raise it.
    (name, smallest), *larger = limits.items()
    text = f"It is over {name}'s default limit of {smallest:,} bytes"
    if larger:
        text += ", and too large for " + listed([f"{name} ({limit:,})" for name, limit in larger])
    short = workspace.crate_of(problem) / "short.rs"
    if short.exists() and short.stat().st_size <= smallest:
        return f"{text}; there, submit {shown(short)}."
    if bundle.least_bytes < size:
        return f"{text}, and would have {bundle.least_bytes:,} even with its libraries squeezed."
    return f"{text}."


def bundle_one(problem: str, flags: argparse.Namespace, scratch: Path) -> bool:
    """Writes the problem's bundle, or says why it cannot. Gives whether the file is written."""
    ready = workspace.TARGET / "submit" / f"{problem}.rs"
    ready.unlink(missing_ok=True)
    rules = rules_from(problem, flags, scratch)
    for program in crates.other_programs(problem):
        tell(f"{shown(program)} is left out; give it a crate of its own to submit it")
    try:
        publish(problem, ready, rules, flags.compiler)
    except CheckerFailed:
        raise  # A checker's own failure does not show that the file is wrong.
    except (ScriptError, OSError, ValueError) as error:
        say(f"{problem} cannot be submitted: {error}")
        return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument(
        "--compiler",
        action="append",
        default=[],
        metavar="COMMAND",
        help=f"check with this, and no crates, instead of `{DEFAULT_COMPILER}`; may be repeated",
    )
    add_options(parser)
    flags = parser.parse_args()
    problems = workspace.choose(flags.problems)
    if not flags.problems:
        for crate in workspace.crates_with_only_src_bin():
            tell(workspace.about_src_bin(crate))
    with scratch_folder() as scratch:
        written = [bundle_one(problem, flags, scratch) for problem in problems]
    return 0 if all(written) else 1
