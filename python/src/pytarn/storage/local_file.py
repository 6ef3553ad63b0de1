"""Local files, opened without following a symbolic link."""

import io
import os
from contextlib import suppress
from typing import IO, Any

from fsspec.implementations.local import LocalFileOpener, LocalFileSystem

_NO_FOLLOW = getattr(os, "O_NOFOLLOW", 0)


def _without_following(path: str, flags: int) -> int:
    return os.open(path, flags | _NO_FOLLOW, 0o666)


class LocalFile(LocalFileOpener):  # type: ignore[misc]
    """It asks for its size only on demand, which makes up for the time that finding its table takes."""

    autocommit = True
    compression = None
    blocksize = io.DEFAULT_BUFFER_SIZE

    def __init__(self, path: str, mode: str, fs: LocalFileSystem) -> None:
        self.path = path
        self.mode = mode
        self.fs = fs
        self.f: IO[Any] | None = None
        self._open()

    def _open(self) -> None:
        if self.f is None or self.f.closed:
            self.f = open(self.path, self.mode, opener=_without_following)  # noqa: SIM115

    @property
    def size(self) -> int:
        return os.fstat(self.fileno()).st_size

    def discard(self) -> None:
        """Closes it, and removes it if it is new."""
        with suppress(OSError):
            self.close()
        if "x" in self.mode:
            with suppress(FileNotFoundError):
                os.remove(self.path)


class AddedFile(io.BufferedWriter):
    """A file that was created exclusively. fsspec's wrapper round it would add a tenth to the time of a small write."""

    # PyArrow refuses a file whose mode is `xb`.
    mode = "wb"

    @property
    def path(self) -> str:
        return str(self.name)

    @property
    def size(self) -> int:
        return os.fstat(self.fileno()).st_size

    def discard(self) -> None:
        with suppress(OSError):
            self.close()
        with suppress(FileNotFoundError):
            os.remove(self.path)
