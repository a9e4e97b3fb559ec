"""The environment variables that other people's programs get."""

import os
import sys
from pathlib import Path

from support.workspace import ROOT

# One language and one encoding, for compilers and programs alike.
LOCALE = {"LC_ALL": "C.UTF-8", "LANG": "C.UTF-8"}
FIXED = {**LOCALE, "TZ": "UTC", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
# Without these, a program may not find its libraries.
NEEDED_TO_START = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "COMSPEC")
# These change what Python or Java accepts, or the language of a compiler's messages.
STEERING = ("PYTHON", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "LANGUAGE")


def the_same_for_all() -> dict[str, str]:
    """For marking, where nothing may depend on who runs the script."""
    if sys.platform == "win32":  # There, libraries are found by the PATH.
        return FIXED | only(*NEEDED_TO_START, "PATH")
    return FIXED | only(*NEEDED_TO_START) | {"PATH": "/usr/bin:/bin"}


def for_compilers() -> dict[str, str]:
    """A compiler may need any of the user's variables to find its parts."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(STEERING)}
    return kept | only(*NEEDED_TO_START) | LOCALE


def only(*names: str) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


def users_own() -> dict[str, str]:
    """Without those that tell where the script is, and so where the answers are."""
    variables = {}
    for name, value in os.environ.items():
        points_here = Path(value).is_relative_to(ROOT) and not name.endswith("PATH")
        if not points_here and name not in ("PWD", "OLDPWD", "_"):
            variables[name] = value
    return variables
