"""Compilers and tracebacks name the teacher's folders, which are not for the student to see."""

import os
import re
import sys
from pathlib import Path

FOLDERS = re.compile(r"""(?<![\w./\\:])(?:[A-Z]:)?[/\\](?:[^\s/\\"':*]+[/\\])+""")


def without_folders(text: str, scratch: Path) -> str:
    text = text.replace(f"{scratch / 'files'}{os.sep}", "")
    # These may have spaces in them, at which the pattern would stop.
    for known in (scratch.parent, Path(sys.base_prefix), Path.home()):
        if known.name:
            text = re.sub(rf"(?<![\w/]){re.escape(str(known))}\b", "/folder", text)
    return FOLDERS.sub("", text)
