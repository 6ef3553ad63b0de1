"""Changes to the tree, each checked against what the user has allowed."""

import errno
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pytarn.concurrency import run_all
from pytarn.new_file import NewFile
from pytarn.paths import VirtualPath
from pytarn.permissions import Permissions
from pytarn.resolver import Resolver, Table
from pytarn.storage.store import Store, WriteMode

Step = Callable[[], None]

_USUAL_SETTINGS = {"autocommit": True, "block_size": None, "cache_options": None}
"""What fsspec passes on for a file that is opened with none."""


class Change:
    """One call's worth of changes. Before it deletes, moves or overwrites, it asks the catalog, once for each table.

    A change of many paths is checked as a whole before any of it is done.
    """

    def __init__(self, resolver: Resolver, permissions: Permissions) -> None:
        self._resolver = resolver
        self._permissions = permissions
        self._tables: dict[tuple[str, ...], Table] = {}

    @property
    def threads(self) -> int:
        return max((table.store.threads for table in self._tables.values()), default=1)

    def writable(self, path: VirtualPath) -> Store:
        """The store in which a file may be written. It creates no table."""
        return self._table_to_write(path).store

    def open(self, path: VirtualPath, mode: str, **settings: Any) -> NewFile:
        is_usual = mode == "wb" and (not settings or settings.items() <= _USUAL_SETTINGS.items())
        if is_usual and (table := self._just_seen(path)) and (file := table.store.open_new(path.file)) is not None:
            return NewFile(file, path, table, self._resolver, may_replace=False)
        table = self._table_to_write(path)
        return NewFile(table.store.open(path.file, mode, **settings), path, table, self._resolver, may_replace=True)

    def write(self, contents: Mapping[VirtualPath, bytes], mode: WriteMode) -> None:
        if len(contents) == 1 and mode == "overwrite":
            [(path, content)] = contents.items()
            if (table := self._just_seen(path)) and table.store.write_new(path.file, content):
                return
        writes: dict[Store, dict[str, bytes]] = {}
        for path, content in contents.items():
            writes.setdefault(self.writable(path), {})[path.file] = content
        for store, files in writes.items():
            store.write_all(files, mode)

    def make_directory(self, path: VirtualPath, *, parents: bool, exist_ok: bool) -> None:
        if taken := self.type_of(path):
            if taken != "directory" or not exist_ok:
                raise FileExistsError(errno.EEXIST, f"The {taken} exists", str(path))
            return
        if not parents and self.type_of(path.parent) != "directory":
            raise FileNotFoundError(errno.ENOENT, "No such directory", str(path.parent))
        if path[:3] not in self._tables:
            self._create(path)
        if path.file:
            self._writable(path).make_directory(path.file)

    def type_of(self, path: VirtualPath) -> str | None:
        """None if there is nothing, in a catalog that exists."""
        catalog = self._resolver.catalog(path)
        try:
            if path.table:
                store = self._table(path).store
                return store.info(path.file)["type"] if path.file else "directory"
            if path.database:
                catalog.database_mtime(path.database)
        except FileNotFoundError:
            return None
        return "directory"

    def delete(self, paths: Sequence[VirtualPath], *, recursive: bool) -> None:
        """A path below another of them needs no step of its own."""
        for path in paths:
            self._check_delete(path, recursive)
        directories = {path.bare for path in paths} if recursive else set()
        topmost = [path for path in dict.fromkeys(paths) if not _lies_below(path.bare, directories)]
        plans = run_all(partial(self._plan_delete, recursive=recursive), topmost, self.threads)
        run_all(lambda step: step(), plans, self.threads)
        self._keep_parents(topmost)

    def move(self, pairs: Sequence[tuple[VirtualPath, VirtualPath]], *, into_directory: bool) -> None:
        """Each source takes its target's name, or goes into it if that is a directory or is meant to be one."""
        targets: set[VirtualPath] = set()
        steps = []
        for source, target in pairs:
            if source == target:
                continue
            # A table goes into a database, but never into another table.
            can_hold = bool(target.table) == bool(source.file)
            if can_hold and (into_directory or self.type_of(target) == "directory"):
                target = target.child(source.name)
            if target in targets:
                raise FileExistsError(errno.EEXIST, "Two of the moved paths would get this name", str(target))
            targets.add(target)
            if source != target:
                steps.append(self._plan_move(source, target) if source.file else self._plan_rename(source, target))
        for step in steps:
            step()
        self._keep_parents([source for source, _ in pairs] if steps else [])

    def _keep_parents(self, gone: Sequence[VirtualPath]) -> None:
        """On an object store, a directory would vanish with its last file."""
        for parent in {path.parent for path in gone if "/" in path.file}:
            self._writable(parent).make_directory(parent.file)

    def _table(self, path: VirtualPath) -> Table:
        if path[:3] not in self._tables:
            self._tables[path[:3]] = self._resolver.current_table(path)
        return self._tables[path[:3]]

    def _table_to_write(self, path: VirtualPath) -> Table:
        if not path.file:
            raise IsADirectoryError(errno.EISDIR, "Only a path inside a table can be a file", str(path))
        if path[:3] not in self._tables and (seen := self._just_seen(path)) and seen.store.is_surely_free(path.file):
            return seen
        table = self._table(path)
        self._permissions.check_write(path, table.entry)
        return table

    def _just_seen(self, path: VirtualPath) -> Table | None:
        """Good enough for a new file, which destroys nothing. A call may take many times as long as writing it."""
        table = self._resolver.table_just_seen(path)
        return table if table and path.file and self._permissions.may_write(table.entry) else None

    def _writable(self, path: VirtualPath) -> Store:
        table = self._table(path)
        self._permissions.check_write(path, table.entry)
        return table.store

    def _create(self, path: VirtualPath) -> None:
        self._permissions.check_create(path)
        catalog = self._resolver.catalog(path)
        # Another process may be making the same directory.
        if not self.type_of(path._replace(table="", file="")):
            with suppress(FileExistsError):
                catalog.create_database(path.database)
        if path.table:
            with suppress(FileExistsError):
                catalog.create_object_table(path.database, path.table)
            self._table(path)

    def _check_delete(self, path: VirtualPath, recursive: bool) -> None:
        is_plain_table = bool(path.table) and self._table(path).entry.is_plain
        if path.file:
            self._writable(path)
        elif not (is_plain_table and recursive):
            self._permissions.check_drop(path)

    def _plan_delete(self, path: VirtualPath, recursive: bool) -> Step:
        if not path.table:
            if self._resolver.catalog(path).list_tables(path.database) and not recursive:
                raise _not_empty(path)
            return partial(self._drop, path)
        store = self._table(path).store
        if path.file and store.info(path.file)["type"] != "directory":
            return partial(store.delete_file, path.file)
        if not recursive and store.children(path.file):
            raise _not_empty(path)
        if not path.file and self._permissions.may_drop:
            return partial(self._drop, path)
        return partial(store.delete_directory, path.file)

    def _drop(self, path: VirtualPath) -> None:
        catalog = self._resolver.catalog(path)
        try:
            if path.table:
                catalog.drop_table(path.database, path.table)
            else:
                catalog.drop_database(path.database)
        finally:
            self._resolver.forget(path)

    def _plan_move(self, source: VirtualPath, target: VirtualPath) -> Step:
        if source[:3] != target[:3]:
            raise OSError(errno.EXDEV, f"Cannot move {source} out of its table, to {target}. Copy it, then delete it")
        store = self._writable(source)
        moved = store.info(source.file)
        if target.file.startswith(source.file + "/"):
            raise OSError(errno.EINVAL, f"Cannot move {source} into itself")
        taken = self.type_of(target)
        if taken and "directory" in (taken, moved["type"]):
            raise FileExistsError(errno.EEXIST, "Only a file can replace a file", str(target))
        return partial(store.move, moved, target.file)

    def _plan_rename(self, source: VirtualPath, target: VirtualPath) -> Step:
        self._permissions.check_drop(source)
        if not source.table or not target.table or target.file or source.catalog != target.catalog:
            raise OSError(errno.EINVAL, f"Cannot move {source} to {target}. A table can be renamed within its catalog")

        def rename() -> None:
            try:
                self._resolver.catalog(source).rename_table(*source[1:3], *target[1:3])
            finally:
                self._resolver.forget(source)
                self._resolver.forget(target)

        return rename


def _lies_below(name: str, directories: set[str]) -> bool:
    while name := name.rpartition("/")[0]:
        if name in directories:
            return True
    return False


def _not_empty(path: VirtualPath) -> OSError:
    return OSError(errno.ENOTEMPTY, "The directory is not empty. Delete it with recursive=True", str(path))
