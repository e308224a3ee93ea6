"""Prints the tables of docs/performance.md. Run it on a database of its own, which it fills.

python -m benchmarks.speed --synthetic international.zip --peer-python peers/bin/python
"""

import compileall
from collections.abc import Sequence
from pathlib import Path

import click

import termserver
from benchmarks.accuracy.sets import SETS, loaded
from benchmarks.speed import files, index, loading, queries
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.timing import Ratio
from benchmarks.tables import table
from termserver import Client

# What is measured on each terminology.
PARTS = {
    "hl7-subset": {"queries"},
    "hp": {"files", "rows"},
    "mesh": {"queries", "files", "distance", "index"},
    "synthetic": {"load", "queries", "distance", "ecl"},
}
ALL_PARTS = sorted(set().union(*PARTS.values()))
INDEX_PHRASES = 1_000


@click.command()
@click.option("--data", type=Path, envvar="TERMSERVER_TEST_DATA", required=True)
@click.option("--synthetic", type=Path, help="What `python -m benchmarks.synthetic` wrote.")
@click.option("--peer-python", type=Path, help="The Python that accuracy/peer_runner.py describes.")
@click.option("-t", "names", multiple=True, type=click.Choice(list(PARTS)), default=list(PARTS))
@click.option("--part", "chosen", multiple=True, type=click.Choice(ALL_PARTS), default=ALL_PARTS)
@click.option("--only", default="*", help="Only the queries whose names fit this, such as 'search*'.")
@click.option("--calls", default=300, help="Of each query, through each interface.")
@click.option("--warm-up", default=5_000, help="Phrases that read the vector index into memory first.")
@click.option("--seed", default=1)
def main(
    data: Path,
    synthetic: Path | None,
    peer_python: Path | None,
    names: Sequence[str],
    chosen: Sequence[str],
    only: str,
    calls: int,
    warm_up: int,
    seed: int,
) -> None:
    compileall.compile_dir(termserver.__path__[0], quiet=1)  # As pip does, but not for a checkout.
    ratios: list[Ratio] = []
    with termserver.connect() as database:
        database.load_demo()  # Creates the database where there is none.
        for name in names:
            click.echo(f"\n## {name}")
            parts = PARTS[name].intersection(chosen)
            if "load" in parts and synthetic:
                ratios += loading.compare(database, synthetic)
            ts = _synthetic(database, synthetic) if name == "synthetic" else loaded(database, data, name)
            inputs = Inputs(ts, seed)
            for _ in ts.map_many(inputs.distinct_phrases(warm_up)):
                pass
            if "queries" in parts:
                queries.through_each_interface(ts, inputs, only, calls)
            if "ecl" in parts:
                queries.ecl_by_kind(ts, inputs, calls)
            if "distance" in parts:
                ratios += queries.distance_beside_networkx(ts, inputs, calls)
            if "files" in parts:
                ratios += files.beside_text2term(ts, inputs, peer_python)
            if "rows" in parts:
                files.many_rows(ts, inputs)
            if "index" in parts:
                sets = {
                    gold.name: gold.single_concept_cases(data) for gold in SETS if gold.terminology == name
                }
                sets["damaged names"] = [inputs.case() for _ in range(INDEX_PHRASES)]
                index.against_exact_search(ts, sets)
    click.echo("\n## Beside the peers")
    table(["job", "termserver", "peer", "its time", "times as fast"], (ratio.row() for ratio in ratios))


def _synthetic(database: Client, path: Path | None) -> Client:
    if "synthetic" not in {release.terminology for release in database.releases()}:
        if not path:
            raise click.UsageError("The synthetic release is not loaded. Give --synthetic.")
        table(["load rf2", "time, peak memory"], [["default models", loading.timed_load(path, "synthetic")]])
    return database.on("synthetic")


if __name__ == "__main__":
    main()
