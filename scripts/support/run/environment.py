"""The environment variables that other people's programs get."""

import os
from pathlib import Path

from support.workspace import ROOT


def users_own() -> dict[str, str]:
    """Without those that tell where the script is, and so where the answers are."""
    variables = {}
    for name, value in os.environ.items():
        points_here = Path(value).is_relative_to(ROOT) and not name.endswith("PATH")
        if not points_here and name not in ("PWD", "OLDPWD", "_"):
            variables[name] = value
    return variables
