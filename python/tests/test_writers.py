"""New files share an answer of the catalog for an instant. No write replaces a file on such an answer."""

from contextlib import suppress

import pytest
from s3fs import S3FileSystem

from conftest import connect
from pytarn.paths import parse
from pytarn.storage.s3_creation import MAX_BYTES, PAUSE_WRITES

INSTANT = 0.11


def by_open(fs, path, content, **settings):
    with fs.open(path, "wb", **settings) as file:
        file.write(content)


def by_text(fs, path, content):
    fs.write_text(path, content.decode())


def by_pipe(fs, path, content):
    fs.pipe_file(path, content)


each_way = pytest.mark.parametrize("write", [by_open, by_text, by_pipe])


def start_run(fs, table):
    """Writes files until the next would share an answer on S3 too, and returns them."""
    files = {f"{table}/{number}": b"old" for number in range(PAUSE_WRITES + 2)}
    for path, content in files.items():
        by_open(fs, path, content)
    return files


def contents(server, table):
    fs = connect(server.options)
    return {path: fs.cat_file(path) for path in fs.find(table)}


def replace_table(database):
    database.rename_table("t", "backup")
    database.create_table("t")
    return f"{database.path}/backup"


@each_way
def test_new_files_share_a_call_for_only_an_instant(relay, server, clock, database, table, write):
    fs = connect(relay.options)
    files = start_run(fs, table)
    calls = relay.count("GET", "/tables/t")
    for path, content in (new := {f"{table}/a": b"1", f"{table}/b": b"", f"{table}/d/c": b"3"}).items():
        write(fs, path, content)
    assert relay.count("GET", "/tables/t") == calls
    assert contents(server, table) == files | new

    database.drop_table("t")
    clock.advance(INSTANT)
    with pytest.raises(FileNotFoundError):
        write(fs, f"{table}/e", b"4")
    database.create_table("t")
    write(fs, f"{table}/e", b"4")
    assert contents(server, table) == {f"{table}/e": b"4"}


@each_way
def test_each_overwrite_in_a_run_asks_the_catalog_once(relay, server, clock, table, write):
    fs = connect(relay.options)
    files = start_run(fs, table)
    calls = relay.count("GET", "/tables/t")
    for path in files:
        write(fs, path, b"new")
    assert relay.count("GET", "/tables/t") == calls + len(files)
    assert contents(server, table) == dict.fromkeys(files, b"new")


@pytest.mark.parametrize(("write", "size"), [(by_open, 0), (by_open, MAX_BYTES + 1), (by_text, 1), (by_pipe, 1)])
def test_a_run_replaces_no_file_of_a_table_that_was_just_renamed_away(fs, server, clock, database, table, write, size):
    start_run(fs, table)
    backup = replace_table(database)
    expected = {}
    # An open file on S3 learns only when it is closed that its name is taken, and then fails.
    with suppress(FileNotFoundError):
        write(fs, f"{table}/0", b"x" * size)
        expected = {f"{table}/0": b"x" * size}
    assert set(contents(server, backup).values()) == {b"old"}
    assert contents(server, table) == expected


def test_a_store_that_ignores_the_condition_is_not_relied_on(fs, server, clock, s3_database, monkeypatch):
    async def unconditionally(*arguments, **request):
        request.pop("IfNoneMatch", None)
        return await call(*arguments, **request)

    call = S3FileSystem._call_s3
    monkeypatch.setattr(S3FileSystem, "_call_s3", unconditionally)
    table = s3_database.create_table("t")
    files = start_run(fs, table)
    backup = replace_table(s3_database)
    by_open(fs, f"{table}/0", b"new")
    assert list(contents(server, backup).values()) == [b"old"] * len(files)
    assert contents(server, table) == {f"{table}/0": b"new"}


def test_only_a_large_body_waits_for_the_go_ahead_of_s3(fs, s3_database):
    path, waits = s3_database.create_table("t") + "/a", []
    events = fs._resolver.table(parse(path)).store.fs.s3.meta.events
    events.register("before-send.s3.PutObject", lambda request, **unused: waits.append("Expect" in request.headers))
    for size in (1 << 10, 1 << 20):
        by_open(fs, path, bytes(size))
    assert waits == [False, True]


def test_a_file_in_a_run_keeps_its_settings_and_all_of_its_parts(fs, clock, s3_database):
    table = s3_database.create_table("t")
    start_run(fs, table)
    by_open(fs, f"{table}/typed", b"1", ContentType="text/csv")
    with fs.open(f"{table}/typed") as file:
        assert file.details["ContentType"] == "text/csv"
    with fs.open(f"{table}/long", "wb") as file:
        file._file.blocksize = 5 << 20
        file.write(bytes(5 << 20))
        file.write(b"end")
    assert fs.size(f"{table}/long") == (5 << 20) + 3


def test_a_forced_flush_in_a_run_is_as_safe_as_closing(fs, server, clock, s3_database):
    def by_force(path):
        with fs.open(path, "wb") as file:
            file.write(b"new")
            file.flush(force=True)

    table = s3_database.create_table("t")
    start_run(fs, table)
    by_force(f"{table}/a")
    backup = replace_table(s3_database)
    with pytest.raises(FileNotFoundError, match="was not written"):
        by_force(f"{table}/0")
    assert contents(server, backup).items() >= {f"{backup}/0": b"old", f"{backup}/a": b"new"}.items()


@pytest.mark.parametrize("name", ["0", "new"])
def test_closing_a_file_fails_if_its_table_was_replaced(fs, server, clock, database, table, name):
    files = start_run(fs, table)
    file = fs.open(f"{table}/{name}", "wb")
    file.write(b"new")
    backup = replace_table(database)
    clock.advance(INSTANT)
    with pytest.raises(FileNotFoundError, match="was not written"):
        file.close()
    assert file.closed and fs.ls(table) == []
    assert list(contents(server, backup).values()) == [b"old"] * len(files)


def test_a_transaction_fails_if_its_table_was_replaced(fs, server, clock, database, table):
    fs.pipe(f"{table}/a", b"old")
    with pytest.raises(FileNotFoundError, match="was not written"), fs.transaction:
        by_open(fs, f"{table}/a", b"new")
        backup = replace_table(database)
        clock.advance(INSTANT)
    assert contents(server, backup) == {f"{backup}/a": b"old"}
