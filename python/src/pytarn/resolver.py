"""Finds the storage behind a path."""

import threading
from typing import NamedTuple

from pytarn import clock
from pytarn.lease import Lease
from pytarn.options import Options, flag, seconds
from pytarn.paths import VirtualPath
from pytarn.rest.catalog import Catalog, TableEntry
from pytarn.rest.transport import Transport
from pytarn.storage import open_store
from pytarn.storage.store import Store

_MAX_TABLES = 64
_JUST_NOW_SECONDS = 0.1


class Table(NamedTuple):
    entry: TableEntry
    store: Store
    seen_at: float


class Resolver:
    """Thread-safe. It remembers where tables lie for a moment, and never that one is missing."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._transport = Transport(options)
        is_caching = flag(options, "cache-enabled", default=True)
        self._trust_seconds = seconds(options, "cache.expire-after-write", "5 s") if is_caching else 0
        self._just_now_seconds = min(self._trust_seconds, _JUST_NOW_SECONDS)
        self._catalogs: dict[str, Catalog] = {}
        self._tables: dict[tuple[str, ...], Table] = {}
        self._lock = threading.RLock()

    def catalog(self, path: VirtualPath) -> Catalog:
        if path.catalog not in self._catalogs:
            self._catalogs[path.catalog] = Catalog(self._transport, path.catalog, self._options)
        return self._catalogs[path.catalog]

    def table(self, path: VirtualPath) -> Table:
        """The table that had this name a moment ago, which is good enough for reading."""
        known = self._tables.get(path[:3])
        if known and clock.monotonic() - known.seen_at < self._trust_seconds:
            return known
        # One thread asks for all that are waiting.
        with self._lock:
            newer = self._tables.get(path[:3])
            return newer if newer and newer is not known else self.current_table(path)

    def table_just_seen(self, path: VirtualPath) -> Table | None:
        """The table that had this name an instant ago, if that is known without asking."""
        known = self._tables.get(path[:3])
        return known if known and clock.monotonic() - known.seen_at < self._just_now_seconds else None

    def current_table(self, path: VirtualPath) -> Table:
        """The table that has this name now. A change needs it, or it could hit one that was just renamed away."""
        catalog = self.catalog(path)
        seen_at = clock.monotonic()
        try:
            entry = catalog.table(path.database, path.table)
        except (FileNotFoundError, PermissionError):
            self.forget(path)
            raise
        with self._lock:
            known = self._tables.pop(path[:3], None)
            if known and known.entry.is_same_table(entry):
                store = known.store
            else:
                store = open_store(entry.location, str(path._replace(file="")), Lease(catalog, entry))
            table = self._tables[path[:3]] = Table(entry, store, seen_at)
            if len(self._tables) > _MAX_TABLES:
                del self._tables[next(iter(self._tables))]
            return table

    def forget(self, path: VirtualPath | None) -> None:
        """Has the tables at or below a path, or all of them, looked up again."""
        names = tuple(filter(None, path[:3])) if path else ()
        with self._lock:
            for key, table in list(self._tables.items()):
                if key[: len(names)] == names:
                    self._tables[key] = table._replace(seen_at=float("-inf"))
