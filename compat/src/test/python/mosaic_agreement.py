"""For each NAME.parquet in a directory, checks Tarn's NAME.tarn-* against it, and writes NAME.python-*."""

import sys
from pathlib import Path

import mosaic
import pyarrow as pa
import pyarrow.parquet as pq


def open_reader(content):
    return mosaic.MosaicReader.from_input_file(lambda at, length: content[at : at + length], len(content))


def comparable(column):
    """As text, so that a NaN equals itself and the two zeros differ."""
    if pa.types.is_timestamp(column.type):
        column = column.cast(pa.int64())
    return repr(column.to_pylist())


def expected_table(path, schema):
    """Parquet's timestamps of nine digits have no zone, so those take the zone that Mosaic gives."""
    table = pq.read_table(path)
    zoned = [
        field.with_type(schema.field(field.name).type) if field.type == pa.timestamp("ns") else field
        for field in table.schema
    ]
    return table.cast(pa.schema(zoned))


def write(path, table, batch_rows, **options):
    with (
        path.open("wb") as stream,
        mosaic.MosaicWriter(stream, table.schema, mosaic.WriterOptions(**options)) as writer,
    ):
        for batch in table.to_batches(batch_rows):
            writer.write(batch)


def check_statistics(reader, columns, scratch):
    """Each row group's statistics must be those that the makers' writer finds for its rows."""
    exact = [name for name in columns if not pa.types.is_floating(reader.schema.field(name).type)]
    for group in range(reader.num_row_groups):
        write(scratch, pa.Table.from_batches([reader.read_row_group(group)]), None, stats_columns=exact)
        theirs = open_reader(scratch.read_bytes()).get_row_group_statistics(0)
        ours = reader.get_row_group_statistics(group)
        for name in exact:
            a, b = ours[name], theirs[name]
            assert (a.null_count, a.min, a.max) == (b.null_count, b.min, b.max), name


def starts_paged(content):
    """A bucket that is compressed whole starts with zstd's magic number."""
    return content[-8] == 1 and content[-12:-8] != bytes(4) and content[:4] != bytes.fromhex("28b52ffd")


def check(path, expected, stats_columns):
    content = path.read_bytes()
    reader = open_reader(content)
    actual = reader.read_all()
    assert actual.column_names == expected.column_names, path
    for field in expected.schema:
        assert actual.schema.field(field.name).equals(field), (path, field, actual.schema.field(field.name))
        assert comparable(actual[field.name]) == comparable(expected[field.name]), (path, field)
    if path.suffix == ".tarn-groups":
        check_statistics(reader, stats_columns, path.with_name("scratch"))
    print(path.name, "(paged)" if starts_paged(content) else "(whole)", "agrees")


for source in Path(sys.argv[1]).glob("*.parquet"):
    table = expected_table(source, open_reader(source.with_suffix(".tarn-default").read_bytes()).schema)
    stats = source.with_suffix(".stats").read_text().split(",")
    for written in source.parent.glob(source.stem + ".tarn-*"):
        check(written, table, stats)
    write(source.with_suffix(".python-default"), table, None)
    write(source.with_suffix(".python-paged"), table, None, num_buckets=5, page_size_threshold=1)
    small_groups = {"compression": 0, "num_buckets": 3, "row_group_max_size": 1, "stats_columns": stats}
    write(source.with_suffix(".python-groups"), table, 100, **small_groups)
