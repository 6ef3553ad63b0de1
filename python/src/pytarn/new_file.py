"""A file that is being written."""

import io
from contextlib import suppress
from typing import Any

from fsspec.spec import AbstractBufferedFile

from pytarn.paths import VirtualPath
from pytarn.resolver import Resolver, Table


class NewFile(io.IOBase):
    """Storage's own file, except that it is given up if its table has gone meanwhile, or its `with` block fails."""

    def __init__(self, file: Any, path: VirtualPath, table: Table, resolver: Resolver, *, may_replace: bool) -> None:
        """Without `may_replace`, the file is from `Store.open_new`, and the catalog was not asked for it."""
        self._file = file
        self.write = file.write  # type: ignore[method-assign]
        self._path = path
        self._table = table
        self._resolver = resolver
        self._may_replace = may_replace

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)

    def close(self) -> None:
        if self._file.closed:
            return
        try:
            if (seen := self._resolver.table_just_seen(self._path)) is not self._table:
                self._confirm(seen)
            if not self._may_replace and not self._table.store.complete_new(self._path.file, self._file):
                self._confirm(None)
        except BaseException:
            self.abandon()
            raise
        self._file.close()

    def commit(self) -> None:
        """A transaction may end long after the file was closed."""
        try:
            self._confirm(self._resolver.table_just_seen(self._path))
        except BaseException:
            self._file.discard()
            raise
        self._file.commit()

    def _confirm(self, seen: Table | None) -> None:
        """Fails unless its table is the one that was seen, or else the one that the catalog names now."""
        with suppress(FileNotFoundError):
            if (seen or self._resolver.current_table(self._path)).entry.is_same_table(self._table.entry):
                return
        raise FileNotFoundError(f"{self._path} was not written: its table was dropped, renamed or replaced meanwhile.")

    def abandon(self) -> None:
        """Closes it, and leaves what had its name before. A local file that is changed in place keeps the changes."""
        if self.closed:
            return
        if isinstance(self._file, AbstractBufferedFile):
            # Closing would complete the upload.
            self._file.closed = True
        self._file.discard()

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure:
            self.abandon()
        else:
            self.close()

    # IOBase has its own of these, so they would not reach __getattr__.

    @property
    def closed(self) -> bool:
        return bool(self._file.closed)

    def readable(self) -> bool:
        return "+" in self._file.mode

    def writable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return bool(self._file.seekable())

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return int(self._file.seek(offset, whence))

    def tell(self) -> int:
        return int(self._file.tell())

    def truncate(self, size: int | None = None) -> int:
        return int(self._file.truncate(size))

    def flush(self, force: bool = False) -> None:
        if force and isinstance(self._file, AbstractBufferedFile):
            # This completes the upload, whatever has the name.
            self._confirm(None)
            self._may_replace = True
            self._file.flush(force=True)
        else:
            self._file.flush()


class NewText(io.TextIOWrapper):
    """Text that goes into a `NewFile`, and is given up with it."""

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        if failure and isinstance(self.buffer, NewFile):
            self.buffer.abandon()
        self.close()
