import json
import subprocess
from pathlib import Path

from support.errors import ScriptError
from support.run.tools import require
from support.terminal import progress
from support.workspace import ROOT


def build(problem: str, *more_flags: str) -> str:
    """Builds the release binary, and gives its path."""
    flags = ["--release", "--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, *more_flags, "--package", problem]
    progress(f"building {problem}")
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if cargo.returncode != 0:
        raise ScriptError(f"cargo could not build {problem}")
    built = (json.loads(line).get("executable") for line in cargo.stdout.splitlines())
    return str(next(path for path in built if path and Path(path).stem == problem))
