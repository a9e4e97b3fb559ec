"""Starts a problem: its crate, a short main.rs, the test of its fixtures, and a sample."""

import argparse
import re
import shlex
import subprocess
import sys
from pathlib import Path

from support.errors import ScriptError
from support.files import read_text, scratch_folder, shown
from support.problem import cases
from support.run.tools import require
from support.terminal import say
from support.text import indented, table
from support.workspace import ROOT, crate_of, fixtures_of

# The program that a new problem starts with. It sums N numbers.
EXAMPLE = crate_of("io-util") / "examples/sum.rs"
MANIFEST = """\
[package]
name = "{name}"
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
        # A manifest of its own keeps cargo from adding the trial to a workspace further up.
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
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:  # The x refuses to replace a file.
            file.write(text.encode())


def say_what_comes_next(name: str, kept_samples: bool) -> None:
    crate, folder = shown(crate_of(name)), shown(fixtures_of(name))
    to_edit = [[f"{crate}/src/main.rs", "your solution; now it sums N numbers"]]
    if kept_samples:
        say(f"Made {crate}, and kept the samples in {folder}. Edit:")
    else:
        say(f"Made {crate} and {folder}. Edit:")
        to_edit.append([f"{folder}/sample.in", "the statement's sample input"])
        to_edit.append([f"{folder}/sample.out", "its answer"])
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
    parser.add_argument("name", metavar="NAME", help="of the crate, and of its folder of fixtures")
    name = parser.parse_args().name
    if refusal := cargo_refusal(name):
        raise ScriptError(
            f"cargo refuses this name ({refusal}); {name_that_would_do(name)} would do"
        )
    if crate_of(name).exists():
        raise ScriptError(f"{shown(crate_of(name))} exists already; choose another name")

    kept_samples = has_samples(name)
    # The sample comes first, because half a crate would break the whole workspace.
    write(fixtures_of(name), {} if kept_samples else SAMPLE)
    _, program = read_text(EXAMPLE).split("\n\n", 1)
    crate = {
        "Cargo.toml": MANIFEST.format(name=name),
        "src/main.rs": program.replace('"suma"', f'"{name}"'),
        "tests/fixtures.rs": TEST,
    }
    write(crate_of(name), crate)
    say_what_comes_next(name, kept_samples)
    return 0
