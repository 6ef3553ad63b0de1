"""PyArrow, pandas, Ray and Paimon's own client."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest

import manual
from servers import PATIENCE_SECONDS, PROJECT, SERVICES

ROWS = pa.table({"n": [1, 2, 3], "day": ["x", "x", "y"]})
OFFLINE = Path(__file__).parent / "offline"


def run(*command, **environment):
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 0, done.stderr.decode()


@pytest.fixture
def parquet_table(database):
    return database.create_table("t", "format-table", **{"file.format": "parquet"})


def test_the_examples_of_the_manual_run(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pq.write_table(ROWS, "a.parquet")
    names = {"token": server.options["token"], "pyarrow": pa, "pandas": pd}
    assert "http://localhost:10000" in manual.WITHOUT_RAY
    exec(manual.WITHOUT_RAY.replace("http://localhost:10000", server.uri), names)
    assert names["start"] == Path("a.parquet").read_bytes()
    assert names["table"].equals(ROWS)
    assert names["frame"].equals(ROWS.to_pandas())


def test_pyarrow_reads_and_writes_a_file_of_either_kind_of_table(fs, database, parquet_table):
    for table in (parquet_table, database.create_table("objects", "object-table")):
        path = f"{table}/a.parquet"
        pq.write_table(ROWS, path, filesystem=fs)
        assert pq.ParquetDataset(path, filesystem=fs).read().to_pandas().equals(ROWS.to_pandas())


def test_pyarrow_overwrites_partitions_and_reads_a_table_in_either_spelling(fs, parquet_table):
    layout = {"format": "parquet", "filesystem": fs, "partitioning": ["day"], "partitioning_flavor": "hive"}
    ds.write_dataset(ROWS, parquet_table, basename_template="old-{i}.parquet", **layout)
    ds.write_dataset(ROWS, parquet_table, existing_data_behavior="delete_matching", **layout)
    for path in (parquet_table, parquet_table + "/", parquet_table.removeprefix("pvfs://")):
        assert pq.ParquetDataset(path, filesystem=fs).read().sort_by("n").to_pydict() == ROWS.to_pydict()


def test_pandas_reads_and_writes_by_url(server, table):
    frame = ROWS.to_pandas()
    frame.to_csv(f"{table}/a.csv", index=False, storage_options=server.options)
    frame.to_parquet(f"{table}/d/a.parquet", storage_options=server.options)
    assert pd.read_csv(f"{table}/a.csv", storage_options=server.options).equals(frame)
    assert pd.read_parquet(f"{table}/d", storage_options=server.options).equals(frame)


@pytest.mark.parametrize("kind", ["format-table", "object-table"])
def test_the_workers_of_ray_read_and_write_with_vended_credentials(fs, server, s3_database, tmp_path, kind):
    table = s3_database.create_table("t", kind, **{"file.format": "parquet"})
    pq.write_table(ROWS, f"{table}/a.parquet", filesystem=fs)
    # Without this file, Ray asks the metadata services which cloud it is in, even with usage statistics off.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    refused = tmp_path / "refused"
    refused.touch()
    # The paths of its sockets must be short.
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as scratch:
        run(
            *(sys.executable, OFFLINE / "ray_job.py", json.dumps(server.options), scratch, table),
            manual.WITH_RAY.replace("pvfs://main/web/visits", table),
            HOME=str(tmp_path),
            PYTHONPATH=f"{OFFLINE}:{PROJECT / 'python/src'}",
            TARN_TEST_REFUSED_HOSTS=str(refused),
            RAY_USAGE_STATS_ENABLED="0",
            # On any system, this keeps Ray on loopback, so that it probes no outside address to learn its own.
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
            # A machine that is busy with other things is no reason to kill a worker.
            RAY_memory_monitor_refresh_ms="0",
        )
    assert refused.read_text() == ""
    assert pq.read_table(f"{table}/out", filesystem=fs).sort_by("n").equals(ROWS)


def test_the_file_system_of_pypaimon_works_against_the_server(fs, server, disk_database):
    table = disk_database.create_table("t", "format-table", **{"file.format": "parquet"})
    pq.write_table(ROWS, f"{table}/a.parquet", filesystem=fs)
    script = PROJECT / "compat/src/test/python/pypaimon_pvfs.py"
    run(SERVICES / "pypaimon/bin/python", "-B", script, json.dumps(server.options), disk_database.path)
    assert fs.cat(f"{disk_database.path}/made/moved.txt") == b"from pypaimon"
