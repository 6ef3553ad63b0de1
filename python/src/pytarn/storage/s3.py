"""S3, through s3fs. An empty directory is an empty object whose name ends in a slash, as for Tarn and Hadoop.

Directories are handled with s3fs's plain calls. Its own operations on them look above the table, where vended
credentials do not reach, take names for patterns, and pass over a delete that was refused.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import IO, Any

from s3fs import S3FileSystem

from pytarn.concurrency import run_all
from pytarn.lease import Lease
from pytarn.storage.s3_client import connect
from pytarn.storage.s3_creation import ExclusiveCreation, is_taken
from pytarn.storage.store import Info, Store, WriteMode, directory, naming_errors

_MAX_KEYS_IN_DELETE = 1000


class S3Store(Store):
    def __init__(self, root: str, label: str, lease: Lease) -> None:
        super().__init__(root, label)
        self._client = connect(lease)
        self._bucket, _, self._prefix = (self.root + "/").partition("/")
        self._creation = ExclusiveCreation(self._client, self.root)

    @property
    def fs(self) -> S3FileSystem:
        return self._client

    @naming_errors
    def children(self, file: str) -> list[Info]:
        listed = self._list(file, delimiter="/")
        return [_as_entry(info) for info in listed if info["name"].rstrip("/") != file]

    def descendants(self, file: str) -> Iterator[Info]:
        seen = {file, ""}
        for info in self._list(file):
            above = info["name"]
            while (above := above.rpartition("/")[0]) not in seen:
                seen.add(above)
                yield directory(above)
            if info["name"] and not info["name"].endswith("/"):
                yield info

    @naming_errors
    def open(self, file: str, /, mode: str, **settings: Any) -> IO[bytes]:
        # The upload is conditional too, but would fail only once all is written.
        if mode == "xb" and self.find_info(file):
            raise FileExistsError
        opened = super().open(file, mode, **settings)
        if mode == "rb" and _is_directory(opened):
            opened.close()
            raise IsADirectoryError
        return opened

    def open_new(self, file: str) -> IO[bytes] | None:
        return self.open(file, "wb") if self._creation.is_worth_trying() else None

    def complete_new(self, file: str, opened: Any) -> bool:
        is_all_buffered = opened.buffer.tell() == opened.tell()
        if is_all_buffered and self._creation.create(self.locate(file), opened.buffer.getvalue()):
            # Closing would upload it again.
            opened.closed = True
        return bool(opened.closed)

    def write_new(self, file: str, content: bytes) -> bool:
        return self._creation.is_worth_trying() and self._creation.create(self.locate(file), content)

    def read_all(self, files: Sequence[str]) -> Sequence[bytes | Exception]:
        # Without `max_concurrency`, s3fs first asks for each size, to fetch a large file in parts.
        paths = [self.locate(file) for file in files]
        return list(self.fs.cat_ranges(paths, None, None, batch_size=self.threads, max_concurrency=1))

    def write_all(self, contents: Mapping[str, bytes], mode: WriteMode) -> None:
        if mode == "create" or len(contents) == 1:
            super().write_all(contents, mode)
        else:
            self.fs.pipe({self.locate(file): content for file, content in contents.items()}, batch_size=self.threads)

    @naming_errors
    def write(self, file: str, content: bytes, mode: WriteMode) -> None:
        try:
            self.fs.pipe_file(self.locate(file), content, mode=mode)
        except OSError as error:
            if is_taken(error):
                raise FileExistsError from error
            raise

    @naming_errors
    def make_directory(self, file: str) -> None:
        self.fs.call_s3("put_object", Bucket=self._bucket, Key=f"{self._prefix}{file}/")

    def delete_directory(self, file: str) -> None:
        self._delete([info["name"] for info in self._list(file) if info["name"]])

    def move(self, source: Info, target: str) -> None:
        def copy(name: str) -> None:
            moved = target + name[len(source["name"]) :]
            if name.endswith("/"):
                self.make_directory(moved[:-1])
            else:
                self.copy(name, self, moved)

        names = [info["name"] for info in (self._list(source["name"]) if source["type"] == "directory" else [source])]
        run_all(copy, names, self.threads)
        self._delete(names)

    @naming_errors
    def _list(self, file: str, delimiter: str = "") -> list[Info]:
        """The objects below a directory, with the slash that ends the name of a marker or a common prefix."""
        request = {"Bucket": self._bucket, "Prefix": self._prefix + (file and file + "/"), "Delimiter": delimiter}
        listed = []
        while True:
            page = self.fs.call_s3("list_objects_v2", **request)
            listed += [directory(common["Prefix"][len(self._prefix) :]) for common in page.get("CommonPrefixes", [])]
            listed += [
                self._describe(entry | {"type": "file", "size": entry["Size"]}, entry["Key"][len(self._prefix) :])
                for entry in page.get("Contents", [])
            ]
            if not page.get("IsTruncated"):
                return listed
            request["ContinuationToken"] = page["NextContinuationToken"]

    def _delete(self, names: list[str]) -> None:
        for start in range(0, len(names), _MAX_KEYS_IN_DELETE):
            keys = [{"Key": self._prefix + name} for name in names[start : start + _MAX_KEYS_IN_DELETE]]
            answer = self.fs.call_s3("delete_objects", Bucket=self._bucket, Delete={"Objects": keys, "Quiet": True})
            for error in answer.get("Errors", []):
                kind = PermissionError if error["Code"] == "AccessDenied" else OSError
                raise kind(f"Cannot delete {self.label}/{error['Key'][len(self._prefix) :]}: {error['Message']}")


def _as_entry(info: Info) -> Info:
    return directory(info["name"][:-1]) if info["name"].endswith("/") else info


def _is_directory(opened: Any) -> bool:
    """s3fs opens one as an empty file."""
    return bool(opened.size == 0 and opened.details["type"] == "directory")
