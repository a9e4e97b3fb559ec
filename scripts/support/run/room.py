"""The folder in which a program runs."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from support.files import scratch_folder


class Room:
    """Its paths are plain strings, because a class's marking makes thousands of these."""

    def __init__(self, outside: str) -> None:
        # The program works in a folder inside this one, so that its `..` is its own too.
        self._outside = outside
        self.folder = os.path.join(outside, "run")
        # The size of each file that we put there.
        self._offered: dict[str, int] = {}
        if not os.path.isdir(self.folder):
            os.makedirs(self.folder)

    def offer(self, name: str, content: bytes) -> None:
        with open(os.path.join(self.folder, name), "wb") as file:
            self._offered[name] = file.write(content)

    def read(self, name: str, most: int) -> bytes:
        """What the program has saved under that name, if anything."""
        path = os.path.join(self.folder, name)
        with contextlib.suppress(OSError):
            if os.path.isfile(path):
                with open(path, "rb") as file:
                    return file.read(min(os.path.getsize(path), most))
        return b""

    def bytes_written(self) -> int:
        total = -sum(self._offered.values())
        for parent, _, names in os.walk(self._outside):
            for name in names:
                with contextlib.suppress(OSError):  # The program has removed it since.
                    total += os.lstat(os.path.join(parent, name)).st_size
        return total

    def clear(self) -> None:
        """Making and removing folders takes longer than most runs, so empty ones stay."""
        with contextlib.suppress(OSError):
            for name in self._offered:
                os.unlink(os.path.join(self.folder, name))
            if os.listdir(self._outside) == ["run"] and not os.listdir(self.folder):
                return
        shutil.rmtree(self._outside, ignore_errors=True)


@contextlib.contextmanager
def empty_room(scratch: Path | None) -> Iterator[Room]:
    """A room that goes when it is left, or else one in `scratch` that the next run finds empty."""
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
