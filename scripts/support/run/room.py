"""The folder in which a program runs, which we call its room, and the check for a full disk."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from support.errors import ScriptError
from support.files import scratch_folder

LEAST_FREE_BYTES = 1 << 20


class Room:
    """Its paths are strings, which are faster than `Path`. Marking a class makes many rooms."""

    def __init__(self, outside: str) -> None:
        # The program works in a folder inside this one, so that its `..` is its own too.
        self.outside = outside
        self.folder = os.path.join(outside, "run")
        # The size of each file that we put there.
        self._offered: dict[str, int] = {}
        if not os.path.isdir(self.folder):
            os.makedirs(self.folder)
        self._mode = os.lstat(self.folder).st_mode

    def offer(self, name: str, content: bytes) -> None:
        path = os.path.join(self.folder, name)
        if os.path.dirname(name):
            os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            self._offered[name] = file.write(content)

    def read(self, name: str, most: int) -> bytes:
        """What the program has saved under that name, if anything.

        We follow no link that it has made, because the link could lead to the teacher's files.
        """
        path = os.path.join(self.folder, name)
        with contextlib.suppress(OSError):
            if os.path.isfile(path) and not os.path.islink(path) and self._is_in_place():
                with open(path, "rb") as file:
                    return file.read(min(os.path.getsize(path), most))
        return b""

    def bytes_written(self) -> int:
        total = -sum(self._offered.values())
        for parent, _, names in os.walk(self.outside):
            for name in names:
                with contextlib.suppress(OSError):  # The program has removed it since.
                    total += os.lstat(os.path.join(parent, name)).st_size
        return total

    def clear(self) -> None:
        """Making and removing folders takes longer than most runs, so empty ones stay."""
        with contextlib.suppress(OSError):
            # A folder that we have made may be a link by now, too.
            if self._is_in_place() and not any(map(os.path.dirname, self._offered)):
                for name in self._offered:
                    os.unlink(os.path.join(self.folder, name))
                if os.listdir(self.outside) == ["run"] and not os.listdir(self.folder):
                    return
        # We move the folder away first, so the next run never sees a file that we cannot remove.
        with scratch_folder() as rubbish, contextlib.suppress(FileNotFoundError):
            os.rename(self.outside, rubbish / "room")

    def _is_in_place(self) -> bool:
        """Whether the folder is unchanged. A program may have locked it, or put a link there."""
        return os.lstat(self.folder).st_mode == self._mode


@contextlib.contextmanager
def empty_room(scratch: Path | None) -> Iterator[Room]:
    """A temporary room or, with `scratch`, a room there that is emptied after each run."""
    if scratch is None:
        with scratch_folder() as outside:
            yield Room(str(outside))
        return
    # Several of our processes may run one program at once.
    room = Room(os.path.join(scratch, f"room{os.getpid()}"))
    try:
        yield room
    finally:
        room.clear()


def check_the_disk() -> None:
    """A full disk makes right programs fail, so no verdict is given while it is."""
    if shutil.disk_usage(tempfile.gettempdir()).free < LEAST_FREE_BYTES:
        raise full_disk()


def full_disk() -> ScriptError:
    return ScriptError(
        f"the disk of {tempfile.gettempdir()} is full, so no result can be trusted; "
        "free some space, or set TMPDIR to a folder on a larger disk"
    )
