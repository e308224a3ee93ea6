"""Times `termserver map --input` as a whole process, beside text2term."""

import csv
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.timing import TERMSERVER, Process, Ratio, measured, timed
from benchmarks.tables import table
from termserver import Client

PEER_RUNNER = Path(__file__).parents[1] / "accuracy" / "peer_runner.py"
PHRASES = 20_000
MANY_ROWS, DISTINCT_IN_MANY = 1_000_000, 50_000


def beside_text2term(ts: Client, inputs: Inputs, python: Path | None) -> list[Ratio]:
    phrases = inputs.distinct_phrases(PHRASES)
    job, own = f"{PHRASES:,} distinct phrases", _file_to_file(ts, phrases)
    table(["file to file", "time, peak memory"], [[job, own]])
    if not python:
        return []

    def text2term(phrases: list[str]) -> float:
        """It is handed the terms, and so parses no ontology."""
        task = json.dumps({"terms": inputs.terms, "phrases": phrases})
        return measured([python, PEER_RUNNER, "text2term"], task).seconds

    (one,) = timed([ts.map], lambda: (inputs.phrase(),), 300)
    return [
        Ratio(f"{ts.terminology}: {job}", own.seconds, "text2term", text2term(phrases), "s"),
        Ratio(f"{ts.terminology}: one phrase", one.median, "text2term", 1000 * text2term(phrases[:1]), "ms"),
    ]


def many_rows(ts: Client, inputs: Inputs) -> None:
    phrases = inputs.distinct_phrases(DISTINCT_IN_MANY)
    repeated = phrases + inputs.random.choices(phrases, k=MANY_ROWS - DISTINCT_IN_MANY)
    inputs.random.shuffle(repeated)
    table(
        [f"{DISTINCT_IN_MANY:,} distinct phrases", "time, peak memory"],
        ([f"in {len(rows):,} rows", _file_to_file(ts, rows)] for rows in (phrases, repeated)),
    )


def _file_to_file(ts: Client, phrases: Iterable[str]) -> Process:
    with tempfile.TemporaryDirectory() as folder:
        source, result = Path(folder, "visits.csv"), Path(folder, "mapped.csv")
        with source.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["visit", "day", "ward", "code", "phrase"])
            writer.writerows(
                [f"V{row:09}", f"2025-01-{row % 28 + 1:02}", f"Ward {row % 40}", row % 9973, phrase]
                for row, phrase in enumerate(phrases)
            )
        options = ["--input", source, "--column", "phrase", "--output", result]
        return measured([*TERMSERVER, "map", "-t", ts.terminology, *options])
