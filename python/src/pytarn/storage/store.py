"""What every kind of storage does in the same way."""

import errno
import os
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import wraps
from typing import IO, Any, Concatenate, Literal, NotRequired, ParamSpec, TypedDict, TypeVar

from fsspec import AbstractFileSystem
from fsspec.callbacks import Callback

from pytarn.concurrency import REMOTE_THREADS, run_all

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", bound="Store")

WriteMode = Literal["overwrite", "create"]

_COPY_BUFFER_BYTES = 8 << 20
_ERROR_CODES = {
    FileExistsError: errno.EEXIST,
    FileNotFoundError: errno.ENOENT,
    IsADirectoryError: errno.EISDIR,
    PermissionError: errno.EACCES,
}


class Info(TypedDict):
    name: str
    type: str
    """`file`, `directory`, or `other` for such things as a link to a directory."""
    size: int
    mtime: NotRequired[float]
    """In seconds since the epoch, where it is known."""
    ETag: NotRequired[str]


def directory(name: str) -> Info:
    return {"name": name, "type": "directory", "size": 0}


def naming_errors(method: Callable[Concatenate[S, str, P], R]) -> Callable[Concatenate[S, str, P], R]:
    """Makes a failure name the virtual path, where storage names a physical one or none."""

    @wraps(method)
    def named(store: S, file: str, /, *args: P.args, **kwargs: P.kwargs) -> R:
        try:
            return method(store, file, *args, **kwargs)
        except OSError as error:
            code = error.errno or _ERROR_CODES.get(type(error))
            physical = Store.locate(store, file)
            if code is None or error.filename not in (None, physical):
                raise
            reason = error.strerror or ("" if physical in str(error) else str(error).rstrip("."))
            raise OSError(code, reason or os.strerror(code), f"{store.label}/{file}") from error

    return named


class Store(ABC):
    """Files are named from the table's directory, which is `""` and always exists. No name is a pattern."""

    threads = REMOTE_THREADS

    def __init__(self, root: str, label: str) -> None:
        self.root = root.rstrip("/")
        self.label = label

    @property
    @abstractmethod
    def fs(self) -> AbstractFileSystem: ...

    @abstractmethod
    def make_directory(self, file: str, /) -> None:
        """It may exist. The directories above it are made too."""

    @abstractmethod
    def delete_directory(self, file: str, /) -> None:
        """Deletes it with all that it holds. The table's own directory is only emptied."""

    @abstractmethod
    def move(self, source: Info, target: str, /) -> None: ...

    # These four add a file, and never replace one. Each may decline, which leaves the file to an ordinary write.

    def is_surely_free(self, file: str) -> bool:
        """Whether nothing has this name, where finding that out costs no request."""
        return False

    def open_new(self, file: str) -> IO[bytes] | None:
        """Closing the file may still replace one, unless `complete_new` has accepted it."""
        return None

    def complete_new(self, file: str, opened: Any) -> bool:
        return False

    def write_new(self, file: str, content: bytes) -> bool:
        return False

    def locate(self, file: str) -> str:
        return f"{self.root}/{file}" if file else self.root

    @naming_errors
    def info(self, file: str) -> Info:
        try:
            return self._describe(self.fs.info(self.locate(file)), file)
        except NotADirectoryError:
            raise FileNotFoundError from None

    def find_info(self, file: str) -> Info | None:
        try:
            return self.info(file)
        except FileNotFoundError:
            return None

    @naming_errors
    def children(self, file: str) -> list[Info]:
        """Empty for a file, and where there is nothing."""
        try:
            listed = self.fs.ls(self.locate(file), detail=True)
        except (FileNotFoundError, NotADirectoryError):
            return []
        named = ((entry, entry["name"].strip("/")[len(self.root.lstrip("/")) + 1 :]) for entry in listed)
        return [self._describe(entry, name) for entry, name in named if name != file]

    def descendants(self, file: str) -> Iterator[Info]:
        pending = [file]
        while pending:
            children = self.children(pending.pop())
            pending += (child["name"] for child in children if child["type"] == "directory")
            yield from children

    @naming_errors
    def open(self, file: str, /, mode: str, **settings: Any) -> IO[bytes]:
        # The public `open` would enrol the file in a transaction of the wrong file system.
        opened: IO[bytes] = self.fs._open(self.locate(file), mode=mode, **settings)
        return opened

    @naming_errors
    def read(self, file: str, /, start: int | None, end: int | None) -> bytes:
        # An object store takes an empty range for none, and sends everything.
        if end is not None and 0 <= end <= (start or 0):
            self.info(file)
            return b""
        content: bytes = self.fs.cat_file(self.locate(file), start=start, end=end)
        return content

    @naming_errors
    def write(self, file: str, content: bytes, mode: WriteMode) -> None:
        self.fs.pipe_file(self.locate(file), content, mode=mode)

    def read_all(self, files: Sequence[str]) -> Sequence[bytes | Exception]:
        """The contents of whole files, or why each could not be read."""
        return run_all(self._read_or_fail, files, self.threads)

    def _read_or_fail(self, file: str) -> bytes | Exception:
        try:
            return self.read(file, None, None)
        except Exception as error:
            return error

    def write_all(self, contents: Mapping[str, bytes], mode: WriteMode) -> None:
        run_all(lambda file: self.write(file, contents[file], mode), list(contents), self.threads)

    @naming_errors
    def download(self, file: str, local: str, callback: Callback) -> None:
        self.fs.get_file(self.locate(file), local, callback=callback)

    @naming_errors
    def upload(self, file: str, local: str, callback: Callback) -> None:
        self.fs.put_file(local, self.locate(file), callback=callback)

    @naming_errors
    def copy(self, file: str, store: "Store", target: str) -> None:
        """A copy to another table passes through here, since no one set of credentials opens both."""
        if store is self:
            self._copy_within(file, target)
            return
        with self.open(file, "rb") as source:
            copy: Any = store.open(target, "wb", autocommit=False)
            try:
                shutil.copyfileobj(source, copy, _COPY_BUFFER_BYTES)
            except BaseException:
                copy.close()
                copy.discard()
                raise
            copy.close()
            copy.commit()

    @naming_errors
    def delete_file(self, file: str) -> None:
        self.fs.rm_file(self.locate(file))

    def _copy_within(self, file: str, target: str) -> None:
        self.fs.cp_file(self.locate(file), self.locate(target))

    def _describe(self, entry: dict[str, Any], name: str) -> Info:
        size = 0 if entry["type"] == "directory" else entry["size"]
        info: Info = {"name": name, "type": entry["type"], "size": size}
        if mtime := entry.get("mtime") or entry.get("LastModified"):
            info["mtime"] = mtime.timestamp() if isinstance(mtime, datetime) else mtime
        if etag := entry.get("ETag"):
            info["ETag"] = etag
        return info
