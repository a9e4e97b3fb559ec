"""The environment variables that other people's programs get."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from support.workspace import ROOT

# One language and one encoding, for compilers and programs alike.
LOCALE = {"LC_ALL": "C.UTF-8", "LANG": "C.UTF-8"}
FIXED = {**LOCALE, "TZ": "UTC", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"}
# Without these, a program may not find its libraries.
NEEDED_TO_START = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "COMSPEC")
# Where the user keeps more libraries and headers, such as a course's own.
SEARCH_PATHS = ("LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH")
SYSTEMS_PATH = "/usr/bin:/bin"
# These change what Python or Java accepts, or the language of a compiler's messages.
STEERING = ("PYTHON", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVAC_OPTIONS", "LANGUAGE")


def the_same_for_all() -> dict[str, str]:
    """For marking, where nothing may depend on who runs the script."""
    if sys.platform == "win32":  # There, libraries are found by the PATH.
        return FIXED | only(*NEEDED_TO_START, "PATH")
    return FIXED | only(*NEEDED_TO_START) | {"PATH": SYSTEMS_PATH}


def for_compilers() -> dict[str, str]:
    """A compiler may need any of the user's variables to find its parts."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(STEERING)}
    return kept | only(*NEEDED_TO_START) | LOCALE


def without_the_users(variables: Mapping[str, str]) -> dict[str, str]:
    """The variables for a confined program: those that we have set, and those that all get."""
    ours = {name: value for name, value in variables.items() if os.environ.get(name) != value}
    return the_same_for_all() | ours


def for_a_confined_compiler(tools: Sequence[Path], output: Path) -> dict[str, str]:
    """It finds its assembler and its linker by the PATH, and ccache needs a home."""
    open_folders = {Path("/usr/local/bin"), *(tool.parent for tool in tools)}
    users = [folder for folder in os.get_exec_path() if Path(folder) in open_folders]
    path = os.pathsep.join([*users, SYSTEMS_PATH])
    return only(*SEARCH_PATHS) | {"PATH": path, "HOME": str(output), "TMPDIR": str(output)}


def library_folders() -> list[Path]:
    names = os.pathsep.join(only(*SEARCH_PATHS).values()).split(os.pathsep)
    return [Path(name) for name in names if os.path.isabs(name)]


def only(*names: str) -> dict[str, str]:
    return {name: os.environ[name] for name in names if name in os.environ}


def users_own() -> dict[str, str]:
    """The user's variables, without any that would show a solution where the answers are."""
    variables = {}
    for name, value in os.environ.items():
        points_here = Path(value).is_relative_to(ROOT) and not name.endswith("PATH")
        if not points_here and name not in ("PWD", "OLDPWD", "_"):
            variables[name] = value
    return variables
