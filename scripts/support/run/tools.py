"""Finds the programs that we call, such as compilers."""

import re
import shlex
import shutil
from collections.abc import Iterable
from pathlib import Path

from support.errors import MissingTool, ScriptError

# Such a backslash is part of a Windows path. One before a space or a quote is an escape.
PATH_BACKSLASH = re.compile(r"""\\(?![ "'])""")


def require(tool: str) -> str:
    """The path of `tool`, which stays right in any working directory."""
    path = shutil.which(tool)
    if path is None:
        raise MissingTool(tool)
    return str(Path(path).absolute())


def found(names: Iterable[str]) -> list[Path]:
    """The paths of those that are installed programs."""
    return [Path(path).absolute() for path in map(shutil.which, names) if path]


def split_command(command: str) -> list[str]:
    """Splits as a shell does, but a Windows path keeps its backslashes."""
    # No command can hold a zero byte, so we put one in place of each such backslash while shlex
    # works.
    try:
        words = shlex.split(PATH_BACKSLASH.sub("\0", command))
    except ValueError as error:
        raise ScriptError(f"cannot read the command `{command}`: {error}") from error
    if not words:
        raise ScriptError("a command is empty")
    tool, *flags = [word.replace("\0", "\\") for word in words]
    return [require(tool), *flags]
