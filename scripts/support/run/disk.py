"""A full disk makes right programs fail, so no verdict is given while it is."""

import shutil
import tempfile

from support.errors import ScriptError

LEAST_FREE_BYTES = 1 << 20


def check_room() -> None:
    if shutil.disk_usage(tempfile.gettempdir()).free < LEAST_FREE_BYTES:
        raise full()


def full() -> ScriptError:
    return ScriptError(
        f"the disk of {tempfile.gettempdir()} is full, so no result can be trusted; "
        "free some space, or set TMPDIR to a folder on a larger disk"
    )
