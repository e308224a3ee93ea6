"""Times `termserver load rf2` beside a load written by hand, on the same server.

    python -m benchmarks.load RELEASE.zip [--train MODEL,...]

Both read the same unzipped files, and termserver then reads the zip too. It uses the terminology
`synthetic` and the schema `by_hand`, and removes both: run it on a database of its own.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import click

import termserver

NAME = "synthetic"
TERMSERVER = [sys.executable, "-m", "termserver"]
INDEXED = {"conceptId", "sourceId", "destinationId", "referencedComponentId", "refsetId"}
CLOSURE = """
    create table closure as
    with recursive is_a as (
        select sourceId as child, destinationId as parent from sct2_Relationship
        where active and typeId = 116680003
    ), pairs as (
        select child, parent from is_a
        union
        select pairs.child, is_a.parent from pairs join is_a on is_a.child = pairs.parent
    )
    select * from pairs;
    alter table closure add primary key (parent, child);
    create index on closure (child);
"""


@click.command()
@click.argument("release", type=click.Path(exists=True, path_type=Path))
@click.option("--train", metavar="MODEL,...", help="Time one load of the zip with these models, and keep it.")
def main(release: Path, train: str | None) -> None:
    subprocess.run([*TERMSERVER, "db", "start"], capture_output=True)
    if train:
        print(f"termserver, with {train}: {timed_load(release, '--train', train)}")
        return
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(release) as archive:
            archive.extractall(folder)
        stages = by_hand(sorted(Path(folder).rglob("*.txt")))
        baseline = sum(stages.values())
        print(f"by hand: {baseline:.1f} s ({', '.join(f'{name} {s:.1f}' for name, s in stages.items())})")
        for label, path in {"unzipped": Path(folder), "from the zip": release}.items():
            print(f"termserver, {label}: {timed_load(path, '--no-train', baseline=baseline)}")
            termserver.connect().drop(NAME)


def timed_load(path: Path, *options: str, baseline: float | None = None) -> str:
    settle()
    started = time.perf_counter()
    process = subprocess.Popen([*TERMSERVER, "load", "rf2", path, "--name", NAME, *options])
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise click.ClickException("The load failed.")
    ratio = f", {seconds / baseline:.2f} of the time by hand" if baseline else ""
    return f"{seconds:.1f} s{ratio}, peak memory {usage.ru_maxrss / 2**20:.2f} GB"


def by_hand(files: list[Path]) -> dict[str, float]:
    """What a user would write: `\\copy` of each file, keys and indexes, and a recursive query."""
    copies, indexes = [], []
    for file in files:
        table = re.sub(r"_?Snapshot.*", "", file.stem)
        with file.open(encoding="utf-8") as lines:
            columns = lines.readline().split()
        copies += [
            f"create table {table} ({', '.join(f'{c} {column_type(c, table)}' for c in columns)});",
            f"\\copy {table} from '{file}' (format csv, header, delimiter E'\\t', quote E'\\b')",
        ]
        indexes += [f"alter table {table} add primary key (id);"]
        indexes += [f"create index on {table} ({column});" for column in columns if column in INDEXED]
    psql("drop schema if exists by_hand cascade; create schema by_hand;")
    settle()
    scripts = {"copy": "\n".join(copies), "indexes": "\n".join([*indexes, "analyze sct2_Relationship;"])}
    stages = {name: psql(script) for name, script in {**scripts, "closure": CLOSURE}.items()}
    psql("drop schema by_hand cascade;")
    return stages


def column_type(column: str, table: str) -> str:
    if column == "id":
        return "uuid" if "Refset" in table else "bigint"
    known = {"effectiveTime": "date", "active": "boolean", "relationshipGroup": "integer"}
    return known.get(column, "bigint" if column.endswith("Id") else "text")


def psql(script: str) -> float:
    tuning = "set work_mem = '1GB'; set maintenance_work_mem = '1GB';"
    setup = f"set client_min_messages = warning; set search_path = by_hand; {tuning}\n"
    started = time.perf_counter()
    subprocess.run(
        [*TERMSERVER, "psql", "-q", "-v", "ON_ERROR_STOP=1"], input=setup + script, text=True, check=True
    )
    return time.perf_counter() - started


def settle() -> None:
    """So that no run pays for writing out the one before."""
    psql("checkpoint;")
    os.sync()


if __name__ == "__main__":
    main()
