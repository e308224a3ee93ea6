"""Times `termserver load rf2` beside a load written by hand, on the same server."""

import os
import re
import tempfile
import zipfile
from pathlib import Path

from benchmarks.speed.timing import TERMSERVER, Process, Ratio, measured
from benchmarks.tables import table
from termserver import Client

UNTRAINED = "untrained"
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


def compare(ts: Client, release: Path) -> list[Ratio]:
    """Both read the same unzipped files, and termserver then reads the zip too."""
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(release) as archive:
            archive.extractall(folder)
        stages = by_hand(sorted(Path(folder).rglob("*.txt")))
        loads = {}
        for label, path in {"unzipped": Path(folder), "from the zip": release}.items():
            loads[label] = timed_load(path, UNTRAINED, "--no-train")
            ts.drop(UNTRAINED)
    table(["load by hand", *stages], [["seconds", *(f"{seconds:.0f}" for seconds in stages.values())]])
    table(["load rf2 --no-train", "time, peak memory"], loads.items())
    return [
        Ratio(f"load, {label}", load.seconds, "by hand", sum(stages.values()), "s")
        for label, load in loads.items()
    ]


def timed_load(path: Path, name: str, *options: str) -> Process:
    settle()
    return measured([*TERMSERVER, "load", "rf2", path, "--name", name, *options])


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
    return measured([*TERMSERVER, "psql", "-q", "-v", "ON_ERROR_STOP=1"], setup + script).seconds


def settle() -> None:
    """So that no run pays for writing out the one before."""
    psql("checkpoint;")
    os.sync()
