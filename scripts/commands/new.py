"""Starts problems. Each gets a crate, the test of its fixtures, and a folder for its cases."""

import argparse
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from support import workspace
from support.errors import ScriptError
from support.files import read_text, replace_file, scratch_folder, shown
from support.problem import adding, cases, copying
from support.run.manifests import members
from support.run.tools import require
from support.terminal import say
from support.text import indented, listed, printable, table
from support.workspace import ROOT, crate_of, fixtures_of

# The program that a new problem starts with. It sums N numbers.
EXAMPLE = crate_of("io-util") / "examples/sum.rs"
MANIFEST = """\
[package]
name = "{name}"
default-run = "{name}"
version.workspace = true
edition.workspace = true
rust-version.workspace = true

[dependencies]
io-util.workspace = true

# These forbid `unsafe`. To allow it, delete this section.
[lints]
workspace = true
"""
TEST = '#[path = "../../io-util/tests/shared/fixtures.rs"]\nmod fixtures;\n'
SAMPLE = {"sample.in": "3\n-5 9000000000 2\n", "sample.out": "8999999997\n"}


def cargo_refusal(name: str) -> str:
    """Why cargo refuses a program of that name. It is empty if cargo takes the name."""
    with scratch_folder() as scratch:
        command = [require("cargo"), "new", "--quiet", "--color=never", "--vcs=none"]
        # Without this manifest, cargo might add the trial crate to a workspace in a parent folder.
        (scratch / "Cargo.toml").write_text("[workspace]\n")
        run = subprocess.run([*command, f"--name={name}", scratch / "trial"], capture_output=True)
    first_line = run.stderr.decode(errors="replace").partition("\n")[0]
    return first_line.removeprefix("error: ") if run.returncode != 0 else ""


def name_that_would_do(name: str) -> str:
    plain = re.sub(r"[^A-Za-z0-9_-]+", "_", name).strip("_-")
    candidate = f"p{plain}" if cargo_refusal(plain) else plain
    while cargo_refusal(candidate) or crate_of(candidate).exists():
        candidate += "_2"
    return candidate


def has_samples(name: str) -> bool:
    suffixes = (".in", *cases.ANSWER_SUFFIXES)
    return any(path.suffix.lower() in suffixes for path in cases.files_in(fixtures_of(name)))


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        replace_file(folder / name, text.encode())


def names_of_packages() -> set[str]:
    """Those of the workspace's own packages, and of the libraries that they name by `path`."""
    packages = members().values()
    libraries = [each for one in packages for each in one["dependencies"] if "path" in each]
    return {each["name"] for each in [*packages, *libraries]}


def check_names(names: Sequence[str]) -> None:
    """Raises the reason why one of the problems cannot be made, if there is one."""
    for name in names:
        if refusal := cargo_refusal(name):
            advice = f"{name_that_would_do(name)} would do"
            raise ScriptError(f"cargo refuses the name {name!r} ({refusal}); {advice}")
        if crate_of(name).exists():
            raise ScriptError(f"{shown(crate_of(name))} exists already; choose another name")
        if name in names_of_packages():
            raise ScriptError(f"the workspace has a package {name} already; choose another name")
        if fixtures_of(name).is_file():
            raise ScriptError(f"{shown(fixtures_of(name))} is a file; choose another name")
        # Some systems do not tell two folders apart by letter case.
        if [each.casefold() for each in names].count(name.casefold()) > 1:
            raise ScriptError(f"the name {name} is there twice")


def start_from_the_example(name: str, crate: Path, fixtures: Path) -> None:
    write(fixtures, {} if has_samples(name) else SAMPLE)
    _, program = read_text(EXAMPLE).split("\n\n", 1)
    files = {
        "Cargo.toml": MANIFEST.format(name=name),
        "src/main.rs": program.replace('"suma"', f'"{name}"'),
        "tests/fixtures.rs": TEST,
    }
    write(crate, files)


def how_it_is_judged(name: str, fixtures: Path) -> list[str]:
    """The options and the checker in the draft `fixtures` that the problem does not have yet."""
    tools = [path for path in sorted(fixtures.glob("tools/*")) if path.is_file()]
    found = []
    for path in tools:
        if (fixtures_of(name) / "tools" / path.name).exists():
            continue
        if path.name == "options.txt":
            words = re.sub("#.*", "", read_text(path)).split()
            found += [f"the options `{' '.join(words)}` in tools/options.txt"] if words else []
        elif path.stem == "checker":
            found.append(f"the checker tools/{path.name}")
    return found


def say_what_to_edit(
    names: Sequence[str], with_samples: Sequence[str], template: str | None, copied: Sequence[str]
) -> None:
    name = names[0] if len(names) == 1 else "NAME"
    folder = shown(fixtures_of(name))
    say(f"Made {listed([shown(crate_of(each)) for each in names])}.")
    if folders := [shown(fixtures_of(each)) for each in with_samples]:
        say(f"It kept the samples in {listed(folders)}.")
    if copied:
        say(printable(f"It copied {listed(copied)}. Check that against each statement."))
    now = f"now it is a copy of {template}'s" if template else "now it sums N numbers"
    to_edit = [[f"{shown(crate_of(name))}/src/main.rs", f"your solution; {now}"]]
    if len(with_samples) < len(names):
        to_edit.append([f"{folder}/sample.in", "the statement's sample input"])
        to_edit.append([f"{folder}/sample.out", "its answer"])
    say("Write these files:" if len(names) == 1 else "For each NAME, write these files:")
    say(indented(table(to_edit)))

    python = "python" if sys.platform == "win32" else "python3"
    to_run = [
        [f"{python} {shlex.quote(shown(ROOT / 'scripts' / script))} {name}", purpose]
        for script, purpose in [
            ("judge.py", "# test it on the fixtures"),
            ("bundle.py", "# write the file to submit"),
        ]
    ]
    say("Then run:\n" + indented(table(to_run)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="+", metavar="NAME", help="of a crate, and of its folder of fixtures")
    add("--like", metavar="PROBLEM", help="start each as a copy of this one, without its cases")
    flags = parser.parse_intermixed_args()
    template = workspace.choose([flags.like])[0] if flags.like is not None else None
    check_names(flags.names)

    with_samples = [name for name in flags.names if has_samples(name)]
    copied: list[str] = []
    with scratch_folder() as draft:
        for name in flags.names:
            crate, fixtures = draft / "crates" / name, draft / "fixtures" / name
            fixtures.mkdir(parents=True)
            if template:
                copying.copy_crate(template, crate)
                copying.copy_tools(template, fixtures)
                copied += [each for each in how_it_is_judged(name, fixtures) if each not in copied]
            else:
                start_from_the_example(name, crate, fixtures)
        adding.add_to_the_workspace(draft)
    say_what_to_edit(flags.names, with_samples, template, copied)
    return 0
