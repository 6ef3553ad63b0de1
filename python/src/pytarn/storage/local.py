"""Local disk, where no credentials keep a path within its table."""

import errno
import io
import os
import shutil
from pathlib import Path
from typing import IO, Any

from fsspec.callbacks import Callback
from fsspec.implementations.local import LocalFileSystem

from pytarn.storage.local_file import AddedFile, LocalFile
from pytarn.storage.staged_file import StagedFile
from pytarn.storage.store import Info, Store, WriteMode, naming_errors


class LocalStore(Store):
    threads = 1
    fs = LocalFileSystem(auto_mkdir=True)

    def locate(self, file: str) -> str:
        """Refuses a name that lies behind a link out of the table. The name itself may be a link to anywhere."""
        above = file
        while "/" in above:
            above = above.rpartition("/")[0]
            self._check_inside(above, file)
        return f"{self.root}/{file}" if file else self.root

    def _follow(self, file: str) -> str:
        """The path for reaching what a name stands for."""
        if file:
            self._check_inside(file, file)
        return self.locate(file)

    def _check_inside(self, name: str, file: str) -> None:
        path = f"{self.root}/{name}"
        if not os.path.islink(path):
            return
        if not (os.path.exists(path) and Path(path).resolve().is_relative_to(Path(self.root).resolve())):
            raise PermissionError(
                errno.EACCES,
                f"{name!r} is a symbolic link that leads out of the table, or nowhere."
                " Replace it with a copy or a hard link",
                f"{self.label}/{file}",
            )

    def is_surely_free(self, file: str) -> bool:
        return not os.access(f"{self.root}/{file}", os.F_OK)

    def open_new(self, file: str) -> IO[bytes] | None:
        try:
            return AddedFile(io.FileIO(self.locate(file), "xb"))
        except OSError:
            return None

    def complete_new(self, file: str, opened: Any) -> bool:
        return True

    def children(self, file: str) -> list[Info]:
        self._follow(file)
        return super().children(file)

    @naming_errors
    def open(self, file: str, /, mode: str, autocommit: bool = True, **settings: Any) -> IO[bytes]:
        opened: IO[bytes]
        # Trying first saves a look at each name. Neither attempt follows a link.
        if mode == "wb" and autocommit and (added := self.open_new(file)):
            return added
        try:
            if mode == "rb":
                opened = LocalFile(self.locate(file), mode, self.fs)
                return opened
        except OSError:
            pass
        path = self._follow(file)
        if mode == "wb" and (not autocommit or os.path.isfile(path)):
            opened = StagedFile(path, autocommit)
        else:
            if not mode.startswith("r") and not os.access(directory := path.rpartition("/")[0], os.F_OK):
                self.fs.makedirs(directory, exist_ok=True)
                return self.open(file, mode)
            opened = LocalFile(os.path.realpath(path) if os.path.islink(path) else path, mode, self.fs)
        return opened

    def read(self, file: str, /, start: int | None, end: int | None) -> bytes:
        if start is not None or end is not None:
            self._follow(file)
            return super().read(file, start, end)
        with self.open(file, "rb") as source:
            return source.read()

    def download(self, file: str, /, local: str, callback: Callback) -> None:
        if os.path.isdir(self._follow(file)):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), f"{self.label}/{file}")
        super().download(file, local, callback)

    @naming_errors
    def write(self, file: str, content: bytes, mode: WriteMode) -> None:
        # fsspec would look first and create later, which two writers can both pass.
        target: Any = self.open(file, "xb" if mode == "create" else "wb")
        try:
            target.write(content)
            target.flush()
        except BaseException:
            target.discard()
            raise
        target.close()

    @naming_errors
    def upload(self, file: str, local: str, callback: Callback) -> None:
        with StagedFile(self._follow(file)) as staged:
            shutil.copyfile(local, staged.path)

    @naming_errors
    def make_directory(self, file: str) -> None:
        self.fs.makedirs(self.locate(file), exist_ok=True)

    @naming_errors
    def delete_directory(self, file: str) -> None:
        doomed = [file] if file else [child["name"] for child in self.children("")]
        self.fs.rm([self.locate(name) for name in doomed], recursive=True)

    def move(self, source: Info, target: str) -> None:
        self.fs.mv(self.locate(source["name"]), self.locate(target))

    def _copy_within(self, file: str, target: str) -> None:
        with StagedFile(self._follow(target)) as staged:
            shutil.copyfile(self._follow(file), staged.path)

    def _describe(self, entry: dict[str, Any], name: str) -> Info:
        is_link_to_file = entry["type"] == "other" and os.path.isfile(entry["name"])
        return super()._describe(self.fs.info(entry["name"]) if is_link_to_file else entry, name)
