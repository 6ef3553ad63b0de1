"""What the user has allowed. A server's configuration has no say in it."""

from dataclasses import dataclass

from pytarn.options import Options, flag
from pytarn.paths import VirtualPath
from pytarn.rest.catalog import TableEntry


@dataclass(frozen=True)
class Permissions:
    may_create: bool
    may_drop: bool
    may_write_tables: bool

    @staticmethod
    def of(options: Options) -> "Permissions":
        return Permissions(
            flag(options, "tarn.allow-create"),
            flag(options, "tarn.allow-drop"),
            flag(options, "tarn.allow-table-writes"),
        )

    def check_create(self, path: VirtualPath) -> None:
        missing = path._replace(file="")
        if ".Trash" in path.file.split("/"):
            raise PermissionError(f"There is no {missing}, and none is created for a trash folder. Delete directly.")
        if not self.may_create:
            raise PermissionError(
                f"There is no {missing}. Check the name, or set 'tarn.allow-create' to create databases and tables."
            )

    def check_drop(self, path: VirtualPath) -> None:
        if not path.database:
            raise PermissionError(f"{path} is a catalog, which cannot be deleted or moved.")
        if not self.may_drop:
            kind = "table" if path.table else "database"
            raise PermissionError(f"{path} is a {kind}. Set 'tarn.allow-drop' to drop or rename one.")

    def may_write(self, table: TableEntry) -> bool:
        return self.may_write_tables or table.is_plain

    def check_write(self, path: VirtualPath, table: TableEntry) -> None:
        if not self.may_write(table):
            raise PermissionError(
                f"Cannot change {path}: the files of a Paimon table are read-only, since a change can corrupt it."
                " Write rows with SQL, or set 'tarn.allow-table-writes'."
            )
