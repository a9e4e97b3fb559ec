"""Writes each problem as one source file that a judge accepts: target/submit/PROBLEM.rs."""

import argparse
from pathlib import Path

from commands.flags import add_comparison_flags, comparison_from
from support import workspace
from support.errors import ScriptError
from support.export import submitted_file
from support.export.bundler import MAX_BYTES, SMALL_BYTES, Bundle
from support.export.submitted_file import DEFAULT_COMPILER
from support.files import replace_file, scratch_folder, shown
from support.judging.checker import CheckerFailed
from support.problem import fixtures
from support.run import cargo
from support.terminal import say, tell
from support.text import count


def publish(problem: str, ready: Path, flags: argparse.Namespace) -> None:
    """Writes `ready` only if it passes every check."""
    compilers = flags.compiler or [DEFAULT_COMPILER]
    bundle = submitted_file.bundle(problem, compilers[0])
    source = bundle.text.encode()
    if len(source) >= MAX_BYTES:
        raise ScriptError(f"it has {len(source):,} bytes, and must stay under {MAX_BYTES:,}")
    cases = fixtures.for_judges(problem)
    with scratch_folder() as scratch:
        draft = scratch / ready.name
        draft.write_bytes(source)
        comparison = comparison_from(problem, flags, scratch)
        for compiler in compilers:
            submitted_file.check(draft, compiler, cases, comparison)
    replace_file(ready, source)

    size, checked = f"{len(source):,} bytes", count(len(compilers), "compiler")
    if cases:
        say(f"{shown(ready)} is ready: {size}, passed {count(len(cases), 'case')} with {checked}")
    else:
        say(f"{shown(ready)} is written: {size}, built with {checked}")
        say(f"It is untested: no case was run, because fixtures/{problem} has none.")
    if len(source) > SMALL_BYTES:
        say(why_not_for_omegaup(problem, bundle))


def why_not_for_omegaup(problem: str, bundle: Bundle) -> str:
    text = f"It is over omegaUp's default limit of {SMALL_BYTES:,} bytes"
    short = workspace.crate_of(problem) / "short.rs"
    if short.exists() and short.stat().st_size <= SMALL_BYTES:
        return f"{text}; there, submit {shown(short)}."
    if bundle.least_bytes < len(bundle.text.encode()):
        return f"{text}, and would have {bundle.least_bytes:,} even with io-util squeezed."
    return f"{text}."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument(
        "--compiler",
        action="append",
        metavar="COMMAND",
        help=f"check with this instead of `{DEFAULT_COMPILER}`; may be repeated",
    )
    add_comparison_flags(parser)
    flags = parser.parse_args()
    problems = workspace.choose(flags.problems)
    if not flags.problems:
        for crate in workspace.crates_with_only_src_bin():
            tell(workspace.about_src_bin(crate))
    status = 0
    for problem in problems:
        ready = workspace.TARGET / "submit" / f"{problem}.rs"
        ready.unlink(missing_ok=True)
        for program in cargo.describe(problem).other_programs:
            tell(f"{shown(program)} is left out; give it a crate of its own to submit it")
        try:
            publish(problem, ready, flags)
        except CheckerFailed:
            raise  # That says nothing about the file.
        except (ScriptError, OSError, ValueError) as error:
            say(f"{problem} cannot be submitted: {error}")
            status = 1
    return status
