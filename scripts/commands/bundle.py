"""Writes each problem as one source file that a judge accepts: target/submit/PROBLEM.rs."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from commands.options import add_options, rules_from
from support import workspace
from support.bundle import bundler
from support.bundle.bundler import Bundle
from support.bundle.checking import judges, rustc
from support.bundle.checking.submitted_file import DEFAULT_COMPILER, CaseFailed, Checks, Needs
from support.bundle.reading import crates
from support.bundle.reading.crates import Dependency
from support.errors import ScriptError
from support.files import replace_file, scratch_folder, shown
from support.judging.checker import CheckerFailed
from support.judging.rules import Rules
from support.problem import fixtures
from support.run.tools import require
from support.terminal import say, tell
from support.text import a_few, count, listed, printable


def ready_file(problem: str) -> Path:
    return workspace.TARGET / "submit" / f"{problem}.rs"


def failed_file(problem: str) -> Path:
    """Where a file that fails a case is kept. The case may be wrong, and the file right."""
    return workspace.TARGET / "failed" / f"{problem}.rs"


def publish(problem: str, rules: Rules, compilers: Sequence[str]) -> None:
    """Writes the file to submit only if it passes every check."""
    ready = ready_file(problem)
    binary, cases = crates.of_problem(problem), fixtures.for_judges(problem)
    bundle = bundler.bundle(binary)
    source = bundle.text.encode()
    with scratch_folder() as scratch:
        checks = Checks(binary, scratch / ready.name, cases, rules, bundle.origins)
        checks.draft.write_bytes(source)
        try:
            if compilers:
                checks.with_compilers(compilers)
            needs = Needs() if compilers else checks.in_each_edition(bundle.judges_crates)
        except (CaseFailed, CheckerFailed):
            replace_file(failed_file(problem), source)
            raise
    replace_file(ready, source)

    versions = map(rustc.version_of, compilers or [DEFAULT_COMPILER])
    size, checked = f"{len(source):,} bytes", printable(listed(list(dict.fromkeys(versions))))
    if cases:
        say(f"{shown(ready)} is ready: {size}, passed {count(len(cases), 'case')} with {checked}")
    else:
        say(f"{shown(ready)} is written: {size}, built with {checked}")
        say(f"It is untested: no case was run, because fixtures/{problem} has none.")
    for_judges = [
        about_its_crates(needs.crates),
        about_its_editions(needs),
        about_its_meaning(needs),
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


def about_its_editions(needs: Needs) -> str:
    names = [judge.name for judge in judges.without_any_of(needs.editions)]
    if not names:
        return ""
    text = f"It needs edition {' or '.join(needs.editions)}, which {listed(names)} lack."
    if failing := [edition for edition in needs.doubts if edition not in needs.editions]:
        text += f" It fails a case in {about_doubts(failing, needs)}."
    return text


def about_its_meaning(needs: Needs) -> str:
    """Names the editions in which it passes the cases, but may not be the crate's program."""
    doubtful = [edition for edition in needs.editions if edition in needs.doubts]
    if not doubtful:
        return ""
    text = f"It may answer differently in {about_doubts(doubtful, needs)}."
    without_a_safe_one = judges.without_any_of(set(needs.editions) - set(doubtful))
    names = [judge.name for judge in without_a_safe_one if set(judge.editions) & set(doubtful)]
    return f"{text} {listed(names)} have no other edition for it." if names else text


def about_doubts(editions: Sequence[str], needs: Needs) -> str:
    places = dict.fromkeys(place for edition in editions for place in needs.doubts[edition])
    where = printable(a_few(list(places)))
    return f"edition {' or '.join(editions)}, because of {where}"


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


def bundle_one(problem: str, flags: argparse.Namespace, scratch: Path) -> int:
    """Writes the problem's bundle, or says why it cannot. Gives the exit status for it."""
    ready_file(problem).unlink(missing_ok=True)
    failed_file(problem).unlink(missing_ok=True)
    rules = rules_from(problem, flags, scratch)
    try:
        for program in crates.other_programs(problem):
            tell(f"{shown(program)} is left out; give it a crate of its own to submit it")
        publish(problem, rules, flags.compiler)
    except CheckerFailed as error:  # A checker's own failure does not show that the file is wrong.
        kept = f"the untested file is kept as {shown(failed_file(problem))}"
        raise ScriptError(f"{error}; {kept}", error.details) from error
    except CaseFailed as error:
        kept = f"If you trust it all the same, the file is kept as {shown(failed_file(problem))}."
        say(f"{problem} cannot be submitted: {error} {kept}")
        return 1
    except (ScriptError, OSError, ValueError) as error:
        say(f"{problem} cannot be submitted: {error}")
        return 1
    return 0


def bundle_all(names: Sequence[str], flags: argparse.Namespace, scratch: Path) -> int:
    """One crate's trouble stops no other. Gives the worst exit status."""
    status, only_src_bin = 0, workspace.crates_with_only_src_bin()
    others = [name for name in names if (workspace.crate_at(name) or name) not in only_src_bin]
    if not names:
        for crate in only_src_bin:
            tell(workspace.about_src_bin(crate))
    elif others:
        for name in sorted(set(names) - set(others)):
            status = 1
            tell(workspace.about_src_bin(workspace.crate_at(name) or name))
    problems = workspace.choose(others or names)
    require("cargo")
    for problem in problems:
        try:
            status = max(status, bundle_one(problem, flags, scratch))
        except ScriptError as error:  # Its options are wrong, or its checker is.
            tell(str(error), error)
            status = 2
    return status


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
    with scratch_folder() as scratch:
        return bundle_all(flags.problems, flags, scratch)
