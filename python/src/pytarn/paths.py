"""The one place where a spelling becomes a path. `path-cases.json` holds Java and Python to the same rules."""

import os
import re
from functools import lru_cache
from typing import NamedTuple

SCHEME = "pvfs://"

Spelling = str | os.PathLike[str]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_CATALOG = re.compile(r"[^.:@\[\]?#\\/][^:@\[\]?#\\/]*")
_NAME = re.compile(r"[^.$\\/][^$\\/]*")


class VirtualPath(NamedTuple):
    """A part that the path does not reach is empty."""

    catalog: str
    database: str
    table: str
    file: str
    """Below the table's directory, which it cannot leave."""

    @property
    def bare(self) -> str:
        """Without the scheme, as fsspec spells paths."""
        return "/".join(filter(None, self))

    @property
    def name(self) -> str:
        return self.bare.rpartition("/")[2]

    @property
    def parent(self) -> "VirtualPath":
        return parse(self.bare.rpartition("/")[0])

    def child(self, name: str) -> "VirtualPath":
        return parse(f"{self.bare}/{name}")

    def __str__(self) -> str:
        return SCHEME + self.bare


def scheme_of(spelling: Spelling) -> str:
    """What results start with, so that they are spelled as the argument was."""
    return SCHEME if os.fspath(spelling)[: len(SCHEME)].lower() == SCHEME else ""


def normalize(spelling: Spelling) -> str:
    """Drops the scheme, empty parts and `.`, and refuses another scheme."""
    text = os.fspath(spelling)
    scheme = scheme_of(text)
    text = text[len(scheme) :]
    if "//" not in text and "/." not in text:
        return text.rstrip("/")
    catalog, *parts = text.split("/")
    if not scheme and catalog.endswith(":"):
        raise ValueError(f"The scheme of a path must be pvfs, as in {SCHEME}catalog/database/table/file.")
    return "/".join([catalog, *(part for part in parts if part not in ("", "."))])


def parse(spelling: Spelling) -> VirtualPath:
    # Checking a directory once for all its files saves a twentieth of a small write to local disk.
    directory, _, name = os.fspath(spelling).rpartition("/")
    if name and name.isprintable() and name != "." and ".." not in name and (above := _parse_above(directory)):
        return tuple.__new__(VirtualPath, (above[0], above[1], above[2], above[3] + name))
    return _parse(spelling)


@lru_cache(maxsize=1024)
def _parse_above(directory: str) -> tuple[str, str, str, str] | None:
    """The parts of a file in this directory, but for its name. None unless the directory is in a table, or is one."""
    try:
        path = _parse(directory)
    except ValueError:
        return None
    return (*path[:3], path.file and path.file + "/") if path.table else None


def _parse(spelling: Spelling) -> VirtualPath:
    text = normalize(spelling)
    catalog, database, table, file = (*text.split("/", 3), "", "", "")[:4]
    _check_names(catalog, database, table)
    _check_literal(file)
    return VirtualPath(catalog, database, table, file)


def is_name(name: str) -> bool:
    """Whether a path can name a database or table that is called so."""
    return bool(_NAME.fullmatch(name) and name.strip() and not _CONTROL.search(name))


@lru_cache(maxsize=1024)
def _check_names(catalog: str, database: str, table: str) -> None:
    # The catalog is not quoted, since someone who takes it for a host may have put a password there.
    if not _CATALOG.fullmatch(catalog):
        raise ValueError(
            f"A path starts with the name of a catalog, as in {SCHEME}main/database/table."
            " The server's address goes in the option 'uri'."
        )
    for name in (catalog, database, table):
        _check_literal(name)
    for name in filter(None, (database, table)):
        if not is_name(name):
            raise ValueError(
                f"{name!r} cannot be the name of a database or table in a path."
                " Such a name is not blank, does not start with a dot, and holds no $ or backslash."
            )


def _check_literal(text: str) -> None:
    if not text.isprintable() and _CONTROL.search(text):
        raise ValueError(f"The path holds a control character, in {text!r}. Remove it.")
    if ".." in text and ".." in re.split(r"[/\\]", text):
        raise ValueError(f"The path leads to a parent directory, in {text!r}. Spell it without '..'.")
