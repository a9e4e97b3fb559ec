"""Compilers and tracebacks name the teacher's folders, which are not for the student to see.

Only folders that we know are removed, because a student's own code may look like a path.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

from support.files import SCRATCH_PREFIX
from support.workspace import ROOT

SLASH = re.escape(os.sep)
# The folders inside a scratch folder where we put the student's files, a copy of one, or our own.
OURS = rf"files|run|room\d+{SLASH}run|aliases|stand_ins|include|built|java\d+"
SCRATCH = rf"{SLASH}{SCRATCH_PREFIX}\w+{SLASH}(?:try\d+{SLASH})?(?:(?:{OURS}){SLASH})?"
# Any folders below another.
SUBFOLDERS = rf"{SLASH}(?:[\w.+-]+{SLASH})*"


def without_folders(text: str) -> str:
    temporary = Path(tempfile.gettempdir())
    for folder in (temporary.resolve(), temporary):
        text = re.sub(re.escape(str(folder)) + SCRATCH, "", text)
    for known in (ROOT, Path(sys.base_prefix, "lib"), Path.home()):
        if known.name:
            text = re.sub(rf"(?<![\w)/]){re.escape(str(known))}{SUBFOLDERS}", _unless_real, text)
    return text


def _unless_real(folder: re.Match[str]) -> str:
    return "" if os.path.isdir(folder[0]) else folder[0]
