"""Prints the query tables of docs/performance.md. Run it on a database of its own, which it fills.

python -m benchmarks.speed --synthetic international.zip --peer-python peers/bin/python
"""

from collections.abc import Sequence
from pathlib import Path

import click

import termserver
from benchmarks import ecl
from benchmarks.accuracy.sets import loaded
from benchmarks.speed import peers
from benchmarks.speed.features import features
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.interfaces import Timing, interfaces, timed
from termserver import Client

TERMINOLOGIES = ("hl7-subset", "hp", "mesh", "synthetic")
FILE_PHRASES = 20_000
WARM_UP_PHRASES = 5_000
CLI_CALLS = 5


@click.command()
@click.option("--data", type=Path, envvar="TERMSERVER_TEST_DATA", required=True)
@click.option(
    "--synthetic", type=Path, help="What `python -m benchmarks.synthetic` wrote, unless it is loaded."
)
@click.option("--peer-python", type=Path, help="The Python that accuracy/peer_runner.py describes.")
@click.option("-t", "names", multiple=True, type=click.Choice(TERMINOLOGIES), default=TERMINOLOGIES)
@click.option("--only", default="", help="Only the features whose names start so.")
@click.option("--calls", default=300)
@click.option("--seed", default=1)
def main(
    data: Path,
    synthetic: Path | None,
    peer_python: Path | None,
    names: Sequence[str],
    only: str,
    calls: int,
    seed: int,
) -> None:
    with termserver.connect() as database:
        if synthetic:
            database.load("rf2", synthetic, name="synthetic", train="termvec")
        for name in names:
            ts = loaded(database, data, name)
            inputs = Inputs(ts, seed)
            print(f"\n## {name}\n")
            if name != "hp":
                queries(ts, inputs, only, calls)
            if name == "synthetic" and "distance".startswith(only):
                print(f"\nnetworkx, distance: {cell(peers.networkx_distance(ts, inputs, calls))} ms")
            if name == "synthetic" and "ecl".startswith(only):
                print()
                ecl.main(["-t", name, "--seed", str(seed)], standalone_mode=False)
            if name in ("hp", "mesh") and "file".startswith(only):
                files(ts, inputs, peer_python)


def queries(ts: Client, inputs: Inputs, only: str, calls: int) -> None:
    print("| median / p99, ms | SQL | Python | HTTP | CLI (median) |\n|---|---|---|---|---|")
    for _ in ts.map_many(inputs.distinct_phrases(WARM_UP_PHRASES)):
        pass  # Reads the vector index into memory, which a few hundred calls do not.
    with interfaces(ts) as through:
        for feature in features(ts, inputs):
            if feature.name.startswith(only):
                *quick, cli = through.of(feature).values()
                cells = [cell(timed(call, feature.draw, calls)) if call else "" for call in quick]
                cells.append(f"{timed(cli, feature.draw, CLI_CALLS).median:.0f}" if cli else "")
                print(f"| {feature.name} | {' | '.join(cells)} |", flush=True)


def files(ts: Client, inputs: Inputs, peer_python: Path | None) -> None:
    phrases = inputs.distinct_phrases(FILE_PHRASES)
    own = peers.file_to_file(ts, phrases)
    print(f"\n{FILE_PHRASES:,} distinct phrases, file to file: {own:.1f} s", flush=True)
    if peer_python:
        other = peers.text2term(peer_python, ts, phrases)
        print(f"text2term: {other:.1f} s, {other / own:.2f} times as long")
        print(f"text2term, one phrase: {peers.text2term(peer_python, ts, phrases[:1]):.1f} s")


def cell(timing: Timing) -> str:
    return " / ".join(f"{ms:.{2 if ms < 1 else 1 if ms < 20 else 0}f}" for ms in (timing.median, timing.p99))


if __name__ == "__main__":
    main()
