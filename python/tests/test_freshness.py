"""Credentials that expire, and names that pass to another table."""

import os

import pytest

from conftest import connect
from pytarn import CatalogError

MINUTE = 60
BLOCK = 1024


def vend(relay, clock, token, minutes):
    relay.answer("GET", "/token", {"token": token, "expiresAtMillis": int((clock.now + minutes * MINUTE) * 1000)})


@pytest.fixture
def long_file(fs, s3_database):
    path, content = s3_database.create_table("t") + "/long", os.urandom(4 * BLOCK)
    fs.pipe(path, content)
    return path, content


def test_many_files_cost_a_few_calls(relay, clock, fs, catalog, table):
    files = [f"{table}/{number}" for number in range(40)]
    fs.pipe(dict.fromkeys(files, b"1"))
    reader = connect(relay.options)
    assert list(reader.cat(files).values()) == [reader.open(file).read() for file in files] == [b"1"] * 40
    assert [path.rpartition("/")[2] for _, path in relay.calls] == ["config", "t"] + ["token"] * (catalog != "main")


def test_an_open_file_moves_on_to_new_credentials(relay, clock, s3_database, long_file):
    path, content = long_file
    s3_database.create_table("other")
    right, wrong = (s3_database.token(name)["token"] for name in ("t", "other"))
    vend(relay, clock, right, minutes=120)
    with connect(relay.options).open(path, cache_type="none") as file:
        clock.advance(59 * MINUTE)
        read = file.read(BLOCK)
        assert relay.count("GET", "/token") == 1

        # Only credentials that the store refuses can show which ones sign the request.
        clock.advance(2 * MINUTE)
        vend(relay, clock, wrong, minutes=10)
        with pytest.raises(PermissionError):
            file.read(BLOCK)

        clock.advance(6 * MINUTE)
        vend(relay, clock, right, minutes=120)
        assert read + file.read() == content
    assert relay.count("GET", "/token") == 3


def test_an_upload_moves_on_to_new_credentials(relay, clock, fs, s3_database):
    path, part = s3_database.create_table("t") + "/long", bytes(5 << 20)
    with connect(relay.options).open(path, "wb", block_size=len(part)) as file:
        file.write(part)
        clock.advance(61 * MINUTE)
        file.write(b"end")
    assert relay.count("GET", "/token") == 2
    assert fs.cat_file(path, len(part)) == b"end"


def test_an_outage_stops_a_read_only_once_its_credentials_expire(relay, clock, long_file):
    path, content = long_file
    with connect(relay.options, **{"tarn.rest.max-retries": 0}).open(path, cache_type="none") as file:
        relay.answer("GET", "/token", {"code": 500, "message": "Down."}, status=500, times=2)
        clock.advance(90 * MINUTE)
        assert file.read(BLOCK) + file.read(BLOCK) == content[: 2 * BLOCK]
        clock.advance(90 * MINUTE)
        with pytest.raises(CatalogError, match="Down"):
            file.read()


def test_an_open_file_takes_no_credentials_of_a_successor(fs, clock, s3_database, long_file):
    with fs.open(long_file[0], cache_type="none") as file:
        s3_database.drop_table("t")
        s3_database.create_table("t")
        clock.advance(61 * MINUTE)
        with pytest.raises(FileNotFoundError, match="dropped, renamed or replaced"):
            file.read()


def test_a_dropped_table_is_noticed_within_seconds(fs, clock, database, table):
    fs.pipe(f"{table}/a", b"1")
    database.drop_table("t")
    clock.advance(5)
    assert not fs.exists(table)
    with pytest.raises(FileNotFoundError):
        fs.cat(f"{table}/a")


def test_a_replaced_table_is_noticed_at_once_when_a_file_is_missing(fs, server, clock, database, table):
    fs.pipe(f"{table}/old", b"1")
    database.drop_table("t")
    connect(server.options).pipe(database.create_table("t") + "/new", b"2")
    assert fs.cat(f"{table}/new") == b"2"
    assert fs.ls(table) == [f"{table}/new"]


@pytest.mark.parametrize("options", [{"cache-enabled": False}, {"cache.expire-after-write": "0 s"}, {}])
def test_the_cache_can_be_off_or_cleared(server, clock, disk_database, options):
    fs, table = connect(server.options, **options), disk_database.create_table("t")
    assert fs.exists(table)
    disk_database.drop_table("t")
    if not options:
        assert fs.exists(table)
        fs.invalidate_cache(disk_database.path)
    assert not fs.exists(table)


@pytest.mark.parametrize(
    "change", [lambda fs, table: fs.rm(table, recursive=True), lambda fs, table: fs.write_text(f"{table}/a", "new")]
)
def test_a_change_never_hits_a_table_that_was_just_renamed_away(fs, clock, disk_database, change):
    table = disk_database.create_table("t")
    fs.pipe(f"{table}/a", b"old")
    disk_database.rename_table("t", "backup")
    disk_database.create_table("t")
    change(fs, table)
    assert fs.cat(f"{disk_database.path}/backup/a") == b"old"
