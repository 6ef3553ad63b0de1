"""Adds objects with a PUT that S3 refuses if the name is taken."""

import math
import uuid
from contextlib import suppress

from s3fs import S3FileSystem

MAX_BYTES = 1 << 20
"""A refused object is sent twice, which for a larger one costs more than asking the catalog."""
PAUSE_WRITES = 16
"""How many writes go without it at first, and after a refusal. The probe and each refused PUT must pay off."""


def is_taken(error: OSError) -> bool:
    """Amazon names the condition that failed, which s3fs understands. Other stores do not."""
    return bool(getattr(error.__cause__, "response", {}).get("Error", {}).get("Code") == "PreconditionFailed")


class ExclusiveCreation:
    """Thread-safe: a race can only change how soon it is tried."""

    def __init__(self, fs: S3FileSystem, root: str) -> None:
        self._fs = fs
        self._root = root
        self._pause: float = PAUSE_WRITES
        self._is_proven = False

    def is_worth_trying(self) -> bool:
        """Asked once for each write. It is never true of a store that ignores the condition, as some do."""
        if self._pause > 0:
            self._pause -= 1
            return False
        if not self._is_proven and not self._probe():
            self._pause = math.inf
            return False
        self._is_proven = True
        return True

    def create(self, path: str, content: bytes) -> bool:
        """After any failure, the ordinary write either succeeds or explains it."""
        if len(content) > MAX_BYTES:
            return False
        try:
            self._fs.pipe_file(path, content, mode="create")
        except OSError:
            self._pause = PAUSE_WRITES
            return False
        return True

    def _probe(self) -> bool:
        path = f"{self._root}/.pvfs-{uuid.uuid4()}.tmp"
        if not self.create(path, b""):
            return False
        try:
            self._fs.pipe_file(path, b"", mode="create")
        except OSError as error:
            return is_taken(error)
        finally:
            with suppress(OSError):
                self._fs.rm_file(path)
        return False
