"""Reads and writes Parquet with Ray. Usage: ray_job.py OPTIONS_JSON SCRATCH TABLE CODE_THAT_SETS_DATASET"""

import json
import sys

import ray

import pytarn

options, scratch, table, code = sys.argv[1:]
fs = pytarn.VirtualFileSystem(json.loads(options))
ray.init(
    address="local",
    num_cpus=1,
    num_gpus=0,
    # Ray would ask a cloud's metadata service about a TPU.
    resources={"TPU": 0},
    include_dashboard=False,
    object_store_memory=100 << 20,
    _node_ip_address="127.0.0.1",
    _temp_dir=scratch,
)
try:
    names = {"ray": ray, "fs": fs}
    exec(code, names)
    names["dataset"].write_parquet(f"{table}/out", filesystem=fs)
    rows = ray.data.read_parquet(f"{table}/out", filesystem=fs).take_all()
finally:
    ray.shutdown()
assert sorted(row["n"] for row in rows) == [1, 2, 3], rows
