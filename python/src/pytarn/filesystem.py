"""Binds fsspec's interface to listings, changes and transfers."""

import errno
import io
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from glob import has_magic
from itertools import groupby
from typing import IO, Any, Literal, TypeVar, overload

from fsspec import AbstractFileSystem
from fsspec.callbacks import DEFAULT_CALLBACK, Callback
from fsspec.utils import isfilelike

from pytarn import transfers
from pytarn.changes import Change
from pytarn.concurrency import run_all
from pytarn.listing import Listing
from pytarn.new_file import NewFile, NewText
from pytarn.options import as_text
from pytarn.paths import Spelling, VirtualPath, normalize, parse, scheme_of
from pytarn.permissions import Permissions
from pytarn.resolver import Resolver
from pytarn.storage.store import Info, Store, WriteMode

T = TypeVar("T")

Spellings = Spelling | list[str]


class VirtualFileSystem(AbstractFileSystem):  # type: ignore[misc]
    """The files of a REST catalog's tables, as `pvfs://catalog/database/table/path`.

    Options come as a mapping, as keywords, or both. It is thread-safe, survives a fork, and pickles as its options,
    credentials included.
    """

    protocol = "pvfs"

    def __init__(self, options: Mapping[str, object] | None = None, **more_options: object) -> None:
        super().__init__()
        # fsspec passes its configuration as keywords, which must not beat what the caller gave.
        self._options = as_text({**more_options, **(options or {})})
        self._permissions = Permissions.of(self._options)
        self._connected = (os.getpid(), Resolver(self._options))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._options,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, VirtualFileSystem) and self._options == other._options

    def __hash__(self) -> int:
        return hash(frozenset(self._options.items()))

    @classmethod
    def _strip_protocol(cls, path: Spellings) -> Any:
        return [normalize(each) for each in path] if isinstance(path, list) else normalize(path)

    def invalidate_cache(self, path: Spelling | None = None) -> None:
        """Has the tables at or below a path looked up again."""
        self._resolver.forget(parse(path) if path else None)

    # Listing. Names come back with the scheme if the argument has it, since PyArrow compares the two.

    def info(self, path: Spelling, **kwargs: Any) -> Info:
        return _spelled_like(path, [self._listing.info(parse(path))])[0]

    def exists(self, path: Spelling, **kwargs: Any) -> bool:
        """Unlike fsspec's own, this and the next two do not take a refusal or an outage for absence."""
        return self._type_of(path) is not None

    def isdir(self, path: Spelling) -> bool:
        return self._type_of(path) == "directory"

    def isfile(self, path: Spelling) -> bool:
        return self._type_of(path) == "file"

    def modified(self, path: Spelling) -> datetime:
        return datetime.fromtimestamp(self.info(path).get("mtime", 0), UTC)

    @overload
    def ls(self, path: Spelling, detail: Literal[False] = False, **kwargs: Any) -> list[str]: ...
    @overload
    def ls(self, path: Spelling, detail: Literal[True], **kwargs: Any) -> list[Info]: ...
    def ls(self, path: Spelling, detail: bool = False, **kwargs: Any) -> list[str] | list[Info]:
        listed = parse(path)
        infos = self._listing.children(listed)
        if not infos and (itself := self._listing.info(listed))["type"] != "directory":
            infos = [itself]
        infos = _spelled_like(path, infos)
        return infos if detail else [info["name"] for info in infos]

    def find(
        self, path: Spelling, maxdepth: int | None = None, withdirs: bool = False, detail: bool = False, **kwargs: Any
    ) -> Any:
        """The names at and below a path, or with `detail` a dictionary from each to its `Info`."""
        if maxdepth is not None and maxdepth < 1:
            raise ValueError("maxdepth must be at least 1")
        top = parse(path)
        itself = self._listing.find_info(top)
        infos = [itself] if itself else []
        if itself and itself["type"] == "directory":
            infos += self._listing.descendants(top, maxdepth)
        found = {info["name"]: info for info in _spelled_like(path, infos) if withdirs or info["type"] != "directory"}
        return found if detail else list(found)

    def glob(self, path: str, maxdepth: int | None = None, **kwargs: Any) -> Any:
        """The names that match, or with `detail` a dictionary from each to its `Info`."""
        infos = _spelled_like(path, list(super().glob(path, maxdepth, **kwargs | {"detail": True}).values()))
        return {info["name"]: info for info in infos} if kwargs.get("detail") else [info["name"] for info in infos]

    # Reading and writing

    def open(self, path: Spelling, mode: str = "rb", *args: Any, **kwargs: Any) -> Any:
        """Takes the arguments of fsspec's `open`. A file that is being read is storage's own."""
        if mode == "rb" and not args and not kwargs:
            return self._open(path)
        if mode == "wb" and not args and not kwargs and not self._intrans:
            return self._change().open(parse(path), mode)
        opened = super().open(path, mode, *args, **kwargs)
        if isinstance(opened, io.TextIOWrapper) and isinstance(opened.buffer, NewFile):
            encoding, errors = opened.encoding, opened.errors
            return NewText(opened.detach(), encoding, errors, kwargs.get("newline"))
        return opened

    def _open(self, path: Spelling, mode: str = "rb", **settings: Any) -> IO[bytes] | NewFile:
        file = parse(path)
        if mode == "rb":
            return self._read(file, lambda store: store.open(file.file, mode, **settings))
        return self._change().open(file, mode, **settings)

    def cat_file(self, path: Spelling, start: int | None = None, end: int | None = None, **kwargs: Any) -> bytes:
        file = parse(path)
        return self._read(file, lambda store: store.read(file.file, start, end))

    def cat_ranges(
        self,
        paths: list[str],
        starts: list[int | None] | int | None,
        ends: list[int | None] | int | None,
        max_gap: None = None,
        on_error: str = "return",
        **kwargs: Any,
    ) -> list[bytes | Exception]:
        def read(span: tuple[str, int | None, int | None]) -> bytes | Exception:
            try:
                file = parse(span[0])
                return self._read(file, lambda store: store.read(file.file, *span[1:]))
            except Exception as error:
                if on_error == "raise":
                    raise
                return error

        starts, ends = (bounds if isinstance(bounds, list) else [bounds] * len(paths) for bounds in (starts, ends))
        return run_all(read, list(zip(paths, starts, ends, strict=True)), self._threads_for(paths))

    def cat(self, path: Spellings, recursive: bool = False, on_error: str = "raise", **kwargs: Any) -> Any:
        """A file's bytes, or for a list, a pattern or a directory a dictionary from each file to its bytes."""
        start, end = kwargs.get("start"), kwargs.get("end")
        paths = self.expand_path(path)
        if recursive:
            paths = sorted({file for each in paths for file in self.find(each)}) or paths
        if not isinstance(path, list) and paths == [normalize(path)]:
            return self.cat_file(path, start, end)
        contents = self._read_whole(paths) if start is None and end is None else {}
        rest = [name for name in paths if name not in contents]
        found = contents | dict(zip(rest, self.cat_ranges(rest, start, end, on_error=on_error), strict=True))
        return {name: found[name] for name in paths if on_error == "return" or not isinstance(found[name], Exception)}

    def _read_whole(self, paths: list[str]) -> dict[str, bytes]:
        """Reads a table's files in one go. What fails is left out, to be read and explained on its own."""
        contents: dict[str, bytes] = {}
        with suppress(OSError, ValueError):
            for _, group in groupby(map(parse, paths), lambda path: path[:3]):
                files = [path for path in group if path.file]
                read = self._resolver.table(files[0]).store.read_all([path.file for path in files]) if files else []
                contents |= {path.bare: each for path, each in zip(files, read, strict=True) if isinstance(each, bytes)}
        return contents

    def pipe_file(self, path: Spelling, value: bytes, mode: WriteMode = "overwrite", **kwargs: Any) -> None:
        self.pipe({os.fspath(path): value}, mode=mode)

    def pipe(
        self, path: Spelling | Mapping[str, bytes], value: bytes = b"", mode: WriteMode = "overwrite", **kwargs: Any
    ) -> None:
        given = path.items() if isinstance(path, Mapping) else [(os.fspath(path), value)]
        self._change().write({parse(name): content for name, content in given}, mode)

    # Copying

    def get_file(
        self, rpath: Spelling, lpath: Any = None, callback: Callback = DEFAULT_CALLBACK, **kwargs: Any
    ) -> None:
        if lpath is None or isfilelike(lpath):
            super().get_file(rpath, lpath, callback, **kwargs)
        else:
            transfers.download(self._resolver, parse(rpath), os.fspath(lpath), callback)

    def get(
        self,
        rpath: Spellings,
        lpath: Spellings,
        recursive: bool = False,
        callback: Callback = DEFAULT_CALLBACK,
        maxdepth: int | None = None,
        **kwargs: Any,
    ) -> None:
        pairs = self._plan(AbstractFileSystem.get, rpath, lpath, recursive, maxdepth)
        transfers.run_pairs(self.get_file, pairs, self._threads_for([source for source, _ in pairs]), callback)

    def put_file(
        self,
        lpath: Spelling,
        rpath: Spelling,
        callback: Callback = DEFAULT_CALLBACK,
        mode: WriteMode = "overwrite",
        **kwargs: Any,
    ) -> None:
        transfers.upload(self._change(), os.fspath(lpath), parse(rpath), callback, mode)

    def put(
        self,
        lpath: Spellings,
        rpath: Spellings,
        recursive: bool = False,
        callback: Callback = DEFAULT_CALLBACK,
        maxdepth: int | None = None,
        mode: WriteMode = "overwrite",
        **kwargs: Any,
    ) -> None:
        def upload(local: str, target: str, progress: Callback) -> None:
            transfers.upload(change, local, parse(target), progress, mode)

        change = self._change()
        pairs = self._plan(AbstractFileSystem.put, lpath, rpath, recursive, maxdepth)
        transfers.check_targets(change, pairs)
        transfers.run_pairs(upload, pairs, change.threads, callback)

    def cp_file(self, path1: Spelling, path2: Spelling, **kwargs: Any) -> None:
        transfers.copy(self._resolver, self._change(), parse(path1), parse(path2))

    def copy(
        self,
        path1: Spellings,
        path2: Spellings,
        recursive: bool = False,
        maxdepth: int | None = None,
        on_error: str | None = None,
        **kwargs: Any,
    ) -> None:
        """A source that is missing is an error, also in a recursive copy, unless `on_error` is `ignore`."""

        def copy_one(pair: tuple[str, str]) -> None:
            if on_error != "ignore" or self.exists(pair[0]):
                transfers.copy(self._resolver, change, parse(pair[0]), parse(pair[1]))

        change = self._change()
        pairs = self._plan(AbstractFileSystem.copy, path1, path2, recursive, maxdepth)
        transfers.check_targets(change, pairs)
        run_all(copy_one, pairs, change.threads)

    # Directories, deletes and moves

    def mkdir(self, path: Spelling, create_parents: bool = True, **kwargs: Any) -> None:
        self._change().make_directory(parse(path), parents=create_parents, exist_ok=False)

    def makedirs(self, path: Spelling, exist_ok: bool = False) -> None:
        self._change().make_directory(parse(path), parents=True, exist_ok=exist_ok)

    def rmdir(self, path: Spelling) -> None:
        if self.isfile(path):
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(parse(path)))
        self.rm_file(path)

    def rm_file(self, path: Spelling) -> None:
        self._change().delete([parse(path)], recursive=False)

    def rm(self, path: Spellings, recursive: bool = False, maxdepth: int | None = None) -> None:
        """With `maxdepth`, it deletes the files down to that depth and leaves the directories."""
        change = self._change()
        paths = self._expand(change, path)
        if recursive and maxdepth is not None:
            paths, recursive = [parse(file) for top in paths for file in self.find(top.bare, maxdepth)], False
        change.delete(paths, recursive=recursive)

    def mv(
        self, path1: Spellings, path2: Spellings, recursive: bool = True, maxdepth: int | None = None, **kwargs: Any
    ) -> None:
        """Moves files and whole directories within their table, as the shell's `mv` does, or renames a table."""
        if maxdepth is not None:
            raise ValueError("A directory is moved as a whole. Leave out maxdepth.")
        change = self._change()
        if isinstance(path2, list):
            change.move(list(zip(map(parse, _listed(path1)), map(parse, path2), strict=True)), into_directory=False)
            return
        sources = self._expand(change, path1)
        is_many = isinstance(path1, list) or sources != [parse(path1)]
        pairs = [(source, parse(path2)) for source in sources]
        change.move(pairs, into_directory=is_many or os.fspath(path2).endswith("/"))

    @property
    def _resolver(self) -> Resolver:
        # A forked process must not share its parent's connections.
        if self._connected[0] != os.getpid():
            self._connected = (os.getpid(), Resolver(self._options))
        return self._connected[1]

    @property
    def _listing(self) -> Listing:
        return Listing(self._resolver)

    def _change(self) -> Change:
        return Change(self._resolver, self._permissions)

    def _type_of(self, path: Spelling) -> str | None:
        info = self._listing.find_info(parse(path))
        return info["type"] if info else None

    def _read(self, path: VirtualPath, read: Callable[[Store], T]) -> T:
        if not path.file:
            self._listing.info(path)
            raise IsADirectoryError(errno.EISDIR, "Only a path inside a table can be a file", str(path))
        remembered = self._resolver.table(path).store
        try:
            return read(remembered)
        except FileNotFoundError:
            # The file may be in a table that has just taken the name.
            current = self._resolver.current_table(path).store
            if current is remembered:
                raise
        return read(current)

    def _threads_for(self, paths: Sequence[str]) -> int:
        try:
            return self._read(parse(paths[-1]), lambda store: store.threads) if len(paths) > 1 else 1
        except (OSError, ValueError):
            # Reading the path reports this, in the way that the caller has chosen.
            return 1

    def _plan(
        self, bulk: Any, source: Spellings, target: Spellings, recursive: bool, maxdepth: int | None
    ) -> transfers.Pairs:
        planner = transfers.Planner(self)
        source, target = (each if isinstance(each, list) else os.fspath(each) for each in (source, target))
        bulk(planner, source, target, recursive, maxdepth=maxdepth)
        return planner.pairs

    def _expand(self, change: Change, spellings: Spellings) -> list[VirtualPath]:
        """A name that exists is no pattern, or deleting `a[1]` would delete `a1`."""
        paths = []
        for spelling in (os.fspath(each) for each in _listed(spellings)):
            path = parse(spelling)
            if not has_magic(spelling) or change.type_of(path):
                paths.append(path)
            elif matches := self.glob(spelling):
                paths += map(parse, matches)
            else:
                raise FileNotFoundError(errno.ENOENT, "Nothing matches", str(path))
        return paths


def _listed(spellings: Spellings) -> Sequence[Spelling]:
    return [spellings] if isinstance(spellings, str | os.PathLike) else spellings


def _spelled_like(path: Spelling, infos: list[Info]) -> list[Info]:
    """In order of name."""
    if scheme := scheme_of(path):
        for info in infos:
            info["name"] = scheme + info["name"]
    return sorted(infos, key=lambda info: info["name"])
