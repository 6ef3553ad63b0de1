"""Takes Paimon's Python client through a table's life. Usage: pypaimon_tour.py DATABASE [read] KEY=VALUE...

With `read`, it only reads what an earlier run left.
"""

import sys

import pyarrow as pa
from pypaimon import CatalogFactory, Schema
from pypaimon.catalog import catalog_exception as errors
from pypaimon.schema.data_types import AtomicType
from pypaimon.schema.schema_change import SchemaChange
from pypaimon.table.instant import Instant

COLUMNS = [pa.field("k", pa.int32(), nullable=False), pa.field("v", pa.string())]
database = sys.argv[1]
catalog = CatalogFactory.create(dict(option.split("=", 1) for option in sys.argv[2:] if "=" in option))


def write(name, *rows, columns=COLUMNS):
    schema = pa.schema(columns)
    builder = catalog.get_table(name).new_batch_write_builder()
    writer, commit = builder.new_write(), builder.new_commit()
    writer.write_arrow(pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema))
    commit.commit(writer.prepare_commit())
    writer.close()
    commit.close()


def expect_rows(name, *rows, options=None):
    table = catalog.get_table(name)
    builder = (table.copy(options) if options else table).new_read_builder()
    found = builder.new_read().to_arrow(builder.new_scan().plan().splits()).to_pylist()
    expect(sorted(tuple(row.values()) for row in found), list(rows))


def expect(found, expected):
    assert found == expected, f"{found} is not {expected}"


def expect_error(kind, call, *arguments):
    try:
        call(*arguments)
    except kind:
        return
    raise AssertionError(f"{call.__name__}{arguments} did not raise {kind.__name__}")


orders, kept = f"{database}.orders", f"{database}.kept"
KEPT = [(1, "a", None), (2, "a", None), (4, "d", 7)]
if sys.argv[2] == "read":
    expect_rows(kept, *KEPT)
    sys.exit()

keyed = Schema.from_pyarrow_schema(pa.schema(COLUMNS), primary_keys=["k"], options={"bucket": "1"})
catalog.create_database(database, False)
expect_error(errors.DatabaseAlreadyExistException, catalog.create_database, database, False)
catalog.create_table(orders, keyed, False)
expect_error(errors.TableAlreadyExistException, catalog.create_table, orders, keyed, False)
expect_rows(orders)
write(orders, (1, "a"), (2, "a"))
catalog.create_tag(orders, "first")
expect_error(errors.TagAlreadyExistException, catalog.create_tag, orders, "first")
write(orders, (2, "b"))
expect_rows(orders, (1, "a"), (2, "b"))
expect_rows(orders, (1, "a"), (2, "a"), options={"scan.tag-name": "first"})
expect(catalog.list_tags_paged(orders).elements, ["first"])

catalog.create_branch(orders, "draft", "first")
catalog.rename_branch(orders, "draft", "audit")
expect(catalog.list_branches(orders), ["audit"])
write(f"{orders}$branch_audit", (3, "c"))
expect_rows(f"{orders}$branch_audit", (1, "a"), (2, "a"), (3, "c"))
expect_rows(orders, (1, "a"), (2, "b"))
catalog.fast_forward(orders, "audit")
catalog.drop_branch(orders, "audit")
expect_error(errors.BranchNotExistException, catalog.drop_branch, orders, "audit")
expect_rows(orders, (1, "a"), (2, "a"), (3, "c"))
catalog.rollback_to(orders, Instant.tag("first"))
catalog.delete_tag(orders, "first")

catalog.alter_table(orders, [SchemaChange.add_column("n", AtomicType("BIGINT"))])
write(orders, (4, "d", 7), columns=[*COLUMNS, pa.field("n", pa.int64())])
catalog.rename_table(orders, kept)
expect_rows(kept, *KEPT)

spaced = f"{database}.a b+c"
catalog.create_table(spaced, Schema.from_pyarrow_schema(pa.schema(COLUMNS), partition_keys=["v"]), False)
write(spaced, (1, "x"), (2, "y"))
expect([partition.spec for partition in catalog.list_partitions_paged(spaced).elements], [{"v": "y"}, {"v": "x"}])
expect(catalog.list_tables(database), ["a b+c", "kept"])
catalog.drop_table(spaced)
expect_error(errors.TableNotExistException, catalog.get_table, spaced)
