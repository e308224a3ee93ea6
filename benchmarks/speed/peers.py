"""The jobs that other tools do too, side by side."""

import csv
import json
import subprocess
import tempfile
import time
from pathlib import Path

import networkx as nx
from psycopg.rows import tuple_row

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.interfaces import TERMSERVER, Timing, timed
from termserver import Client

PEER_RUNNER = Path(__file__).parents[1] / "accuracy" / "peer_runner.py"


def file_to_file(ts: Client, phrases: list[str]) -> float:
    """Seconds for the whole process."""
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "phrases.csv"), Path(folder, "mapped.csv")
        with source.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([["phrase"], *([phrase] for phrase in phrases)])
        arguments = ["map", "-t", ts.terminology, "--input", source, "--column", "phrase", "--output", result]
        return seconds([*TERMSERVER, *arguments])


def text2term(python: Path, ts: Client, phrases: list[str]) -> float:
    """Seconds for the whole process, which is handed the terms and so parses no ontology."""
    query = """
        select c.code, t.term
        from termserver.stored_term t
        join termserver.stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
        where t.release_id = %s
    """
    task = {"terms": ts.pool.rows(tuple_row, query, [ts.release_id()]), "phrases": phrases}
    return seconds([python, PEER_RUNNER, "text2term"], json.dumps(task).encode())


def networkx_distance(ts: Client, inputs: Inputs, calls: int) -> Timing:
    """Its bidirectional search, on a graph that is in memory already."""
    query = (
        "select source_code, destination_code from termserver.relationship where active and terminology = %s"
    )
    graph = nx.Graph(ts.pool.rows(tuple_row, query, [ts.terminology]))
    graph.add_nodes_from(inputs.codes)
    return timed(lambda a, b: nx.has_path(graph, a, b), lambda: (inputs.code(), inputs.code()), calls)


def seconds(command: list[object], stdin: bytes = b"") -> float:
    started = time.perf_counter()
    subprocess.run(command, input=stdin, check=True, capture_output=True)
    return time.perf_counter() - started
