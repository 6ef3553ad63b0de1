"""Times pytarn beside direct access and beside pypaimon, and prints Markdown. Run it as `./scripts/bench python`."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
import zlib
from functools import partial
from pathlib import Path

import urllib3
from fsspec.implementations.local import LocalFileSystem
from s3fs import S3FileSystem

import servers
from pytarn import VirtualFileSystem

CHUNK = os.urandom(1 << 20)
SMALL = CHUNK[:1024]
MIN_ROUNDS = 5
TARGET_SHARE = 0.95
TARGET_SPEEDUP = 2


def write_large(fs, directory, chunks):
    with fs.open(f"{directory}/large", "wb") as file:
        for _ in chunks:
            file.write(CHUNK)


def read_large(fs, directory, chunks):
    with fs.open(f"{directory}/large", "rb") as file:
        ends = [chunk[-64:] for chunk in iter(partial(file.read, len(CHUNK)), b"")]
    check(ends == [CHUNK[-64:]] * len(chunks))


def write_small(fs, directory, numbers):
    for number in numbers:
        with fs.open(f"{directory}/{number}", "wb") as file:
            file.write(SMALL)


def read_small(fs, directory, numbers):
    for number in numbers:
        with fs.open(f"{directory}/{number}", "rb") as file:
            check(file.read() == SMALL)


def pipe_small(fs, directory, numbers):
    fs.pipe({f"{directory}/{number}": SMALL for number in numbers})


def cat_small(fs, directory, numbers):
    check(list(fs.cat([f"{directory}/{number}" for number in numbers]).values()) == [SMALL] * len(numbers))


def check(is_right):
    if not is_right:
        raise SystemExit("A read gave the wrong bytes.")


def empty(fs, directory):
    fs.invalidate_cache()
    if files := fs.find(directory):
        fs.rm(files)
    fs.invalidate_cache()


def time_round(job, sides, size, turns):
    """Each side's total time over its turns, which come in the order A B B A so that neither always follows the other.

    Totals, because pytarn calls the catalog in only some of its turns. Every file that is written is new, and the
    direct side deletes the old ones, so pytarn makes no call outside its own time.
    """
    totals = [0.0, 0.0]
    for turn in range(2 * turns):
        if job is write_large or (turn == 0 and job in (write_small, pipe_small)):
            empty(*sides[0])
        side = int(turn % 4 in (1, 2))
        start = time.perf_counter()
        job(*sides[side], range(turn * size, (turn + 1) * size))
        totals[side] += time.perf_counter() - start
    return totals


def race(one_round, seconds):
    """The rounds in order of pytarn's share of the direct speed, after one that does not count."""
    one_round()
    rounds = []
    deadline = time.monotonic() + seconds
    while len(rounds) < MIN_ROUNDS or len(rounds) % 2 == 0 or time.monotonic() < deadline:
        rounds.append(one_round())
    return sorted(rounds, key=lambda totals: totals[0] / totals[1])


def direct_access(database, table):
    """fsspec's own file system, with the same credentials."""
    location, token = database.location(table), database.token(table)["token"]
    if not token:
        return LocalFileSystem(), location.removeprefix("file://")
    keys = {"key": token["s3.access-key"], "secret": token["s3.secret-key"], "token": token["s3.session.token"]}
    return S3FileSystem(endpoint_url=token["s3.endpoint"], **keys), location


def beside_direct_access(server, arguments):
    print("| Workload | Storage | Direct | pytarn | Speed | Range | Rounds | 95% |\n|---|---|---|---|---|---|---|---|")
    for storage, catalog, megabytes, count in (("disk", "main", 512, 1000), ("MinIO", "cloud", 64, 100)):
        database = server.create_database(catalog, "direct")
        sides = [(VirtualFileSystem(server.options), database.create_table("t"))]
        sides.insert(0, direct_access(database, "t"))
        # In a round, each side does each workload twice.
        for title, job, size, turns in (
            (f"Write {megabytes} MB", write_large, megabytes, 2),
            (f"Read {megabytes} MB", read_large, megabytes, 2),
            (f"Write {count:,} files of 1 KB, one by one", write_small, count // 25, 50),
            ("Read them one by one", read_small, count // 25, 50),
            ("Write them with one `pipe`", pipe_small, count, 2),
            ("Read them with one `cat`", cat_small, count, 2),
        ):
            rounds = race(partial(time_round, job, sides, size, turns), arguments.seconds)
            direct, virtual = (f"{total / 2 * 1000:.1f} ms" for total in rounds[len(rounds) // 2])
            shares = [own / through for own, through in rounds]
            share = statistics.median(shares)
            speed = f"{share:.0%} | {shares[0]:.0%} to {shares[-1]:.0%} | {len(rounds)}"
            verdict = "met" if share >= TARGET_SHARE else "**missed**"
            print(f"| {title} | {storage} | {direct} | {virtual} | {speed} | {verdict} |", flush=True)


def time_listings(sides, count):
    totals = [0.0, 0.0]
    for side in (0, 1, 1, 0):
        fs, directory = sides[side]
        sides[0][0].invalidate_cache()
        start = time.perf_counter()
        names = fs.find(directory)
        totals[side] += time.perf_counter() - start
        # s3fs also lists the object that marks the table's directory.
        check(sum(not name.endswith("/") for name in names) == count)
    return totals


def listings(server, arguments):
    print("| List the files of | Storage | Direct | pytarn | Speed |\n|---|---|---|---|---|")
    for storage, catalog, counts in (("disk", "main", (1000, 10_000)), ("MinIO", "cloud", (100, 1000))):
        database = server.create_database(catalog, "listed")
        for count in counts:
            fs, table = VirtualFileSystem(server.options), database.create_table(f"t{count}")
            fs.pipe({f"{table}/p={number}/f": SMALL for number in range(count)})
            sides = [direct_access(database, f"t{count}"), (fs, table)]
            rounds = race(partial(time_listings, sides, count), arguments.seconds)
            direct, virtual = (total / 2 * 1000 for total in rounds[len(rounds) // 2])
            times = f"{direct:.1f} ms | {virtual:.1f} ms | {direct / virtual:.0%}"
            print(f"| {count:,} partitions | {storage} | {times} |", flush=True)


def catalog_calls(server):
    """As the server counts them."""
    metrics = urllib3.request(
        "GET", server.uri + "/metrics", headers={"authorization": f"Bearer {servers.ADMIN_TOKEN}"}
    )
    counts = re.findall(r"^tarn_requests_seconds_count\{.*/v1/.*\} (\S+)$", metrics.data.decode(), re.MULTILINE)
    return round(sum(map(float, counts)))


def beside_pypaimon(server, arguments):
    database = server.create_database("main", "small")
    table = database.create_table("t")
    write_small(*direct_access(database, "t"), range(arguments.files))
    print(f"| Open and read {arguments.files:,} files | Time | Catalog calls |\n|---|---|---|")
    seconds = {}
    for system in ("pypaimon", "pytarn"):
        before = catalog_calls(server)
        script = [servers.SERVICES / "pypaimon/bin/python", "-B", Path(__file__).with_name("open_files.py")]
        output = subprocess.check_output([*script, system, json.dumps(server.options), table, str(arguments.files)])
        result = json.loads(output)
        check(result["checksum"] == zlib.crc32(SMALL * arguments.files))
        seconds[system] = result["seconds"]
        print(f"| {system} | {seconds[system]:.2f} s | {catalog_calls(server) - before:,} |", flush=True)
    speedup = seconds["pypaimon"] / seconds["pytarn"]
    print(f"\n{speedup:.1f}x, for a target of {TARGET_SPEEDUP}x: {'met' if speedup >= TARGET_SPEEDUP else 'missed'}.")


def main():
    parser = argparse.ArgumentParser(prog="./scripts/bench python", description=__doc__)
    parser.add_argument("--only", choices=["direct", "pypaimon", "listings"], help="make only one of the comparisons")
    parser.add_argument("--seconds", type=float, default=3, help="how long each workload repeats (default: 3)")
    parser.add_argument("--files", type=int, default=10_000, help="how many to open beside pypaimon (default: 10000)")
    parser.add_argument("--dir", help="where the files go (default: the temporary directory)")
    arguments = parser.parse_args()
    servers.isolate_from_clouds()
    with tempfile.TemporaryDirectory(dir=arguments.dir) as scratch:
        directory = Path(scratch).resolve()
        with servers.tarn_serve(directory) as server, servers.minio(directory) as endpoint:
            server.add_s3_catalog("cloud", endpoint)
            # First, because its many calls also warm the server.
            comparisons = {"pypaimon": beside_pypaimon, "direct": beside_direct_access, "listings": listings}
            for name, compare in comparisons.items():
                if arguments.only in (None, name):
                    print()
                    compare(server, arguments)


if __name__ == "__main__":
    main()
