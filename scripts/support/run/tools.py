import re
import shutil
from pathlib import Path

from support.errors import MissingTool


def require(tool: str) -> str:
    """The path of `tool`, which stays right in any working directory."""
    path = shutil.which(tool)
    if path is None:
        raise MissingTool(f"cannot find {tool}; install it, or add its folder to PATH")
    return str(Path(path).absolute())


def split_command(command: str) -> list[str]:
    """Splits at spaces outside quotes. A backslash escapes only a space or a quote, so that
    Windows paths keep theirs."""
    words = re.findall(r"""(?:"[^"]*"|'[^']*'|\\[ "']|\S)+""", command) or [""]
    marks = r"""'([^']*)'|"([^"]*)"|\\([ "'])"""
    tool, *flags = (re.sub(marks, lambda it: "".join(it.groups("")), word) for word in words)
    return [require(tool), *flags]
