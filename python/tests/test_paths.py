"""The table of path cases that Java passes too."""

import itertools
import json
import os

import pytest

from conftest import connect
from pytarn.paths import _parse, parse
from servers import PROJECT

CASES = json.loads((PROJECT / "pvfs/src/test/resources/path-cases.json").read_text("utf-8"))
VALID = [case for case in CASES if "error" not in case]
INVALID = [case for case in CASES if "error" in case]
REASONS = {
    "parent": "parent directory",
    "control": "control character",
    "name": "name of a database or table",
    "catalog": "name of a catalog",
    "scheme": "scheme",
}


@pytest.mark.parametrize("case", VALID, ids=lambda case: case["path"])
def test_a_path_has_the_same_parts_with_and_without_its_scheme(case):
    parts = tuple(case[part] or "" for part in ("catalog", "database", "table", "file"))
    assert parse(case["path"]) == parts
    assert parse(parse(case["path"]).bare) == parts


def test_remembering_a_directory_changes_no_outcome():
    def outcome(parser, path):
        try:
            return parser(path)
        except ValueError as refusal:
            return str(refusal)

    parts = ["", ".", "..", "a", ".b", "c:", "a\\..", "\n", "$"]
    for start, names in itertools.product(["", "pvfs://", "pvfs://c/db/"], itertools.product(parts, repeat=4)):
        path = start + "/".join(names)
        assert outcome(parse, path) == outcome(_parse, path), path


def test_every_operation_refuses_a_bad_path_before_it_calls_the_server(relay):
    fs = connect(relay.options)
    operations = [fs.info, fs.ls, fs.find, fs.open, fs.cat_file, fs.touch, fs.makedirs, fs.rm]
    operations += [lambda path: fs.pipe(path, b""), lambda path: fs.mv(path, "main/db/t/x")]
    for case in INVALID:
        for operation in operations:
            with pytest.raises(ValueError, match=REASONS[case["error"]]) as refusal:
                operation(case["path"])
            assert "secret" not in str(refusal.value)
    assert relay.calls == []


def test_an_odd_name_is_a_file_of_that_name_in_the_table(fs, database, table):
    names = {case["file"]: case["path"] for case in VALID if case["path"].startswith("pvfs://c/db/t/") and case["file"]}
    # It would be both a file and a directory.
    del names["a/b"]
    names["x?versionId=1"] = "pvfs://c/db/t/x?versionId=1"
    spellings = {name: table + path.removeprefix("pvfs://c/db/t") for name, path in names.items()}

    fs.pipe({spelling: name.encode() for name, spelling in spellings.items()})

    assert fs.find(table) == sorted(f"{table}/{name}" for name in names)
    assert all(fs.cat_file(spelling) == name.encode() for name, spelling in spellings.items())
    if (location := database.location("t")).startswith("file://"):
        assert all(os.path.isfile(f"{location.removeprefix('file://')}/{name}") for name in names)


def test_odd_names_of_databases_and_tables_reach_the_server(fs, server):
    database = server.create_database("main", "my db+数据%41")
    table = database.create_table("a+b é%2E")
    fs.pipe(f"{table}/x", b"1")
    assert fs.find(database.path) == [f"{table}/x"]
