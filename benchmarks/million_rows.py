"""Times `termserver map --input` on a million rows, beside their 50,000 distinct phrases alone.

    python -m benchmarks.million_rows [-t NAME] [--model MODEL] [--suffix .csv]

The phrases are the loaded terminology's own terms, each with a word of another term added.
"""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import click
from psycopg.rows import scalar_row

import termserver

WARM_UP_PHRASES = 1_000


@click.command()
@click.option("-t", "--terminology")
@click.option("--model", default="termvec", show_default=True)
@click.option("--rows", default=1_000_000, show_default=True)
@click.option("--distinct", default=50_000, show_default=True)
@click.option("--suffix", default=".csv", show_default=True, help="The output's format.")
def main(terminology: str | None, model: str, rows: int, distinct: int, suffix: str) -> None:
    chance = random.Random(0)
    phrases = make_phrases(terminology, distinct, chance)
    repeated = phrases + chance.choices(phrases, k=rows - distinct)
    chance.shuffle(repeated)
    options = ["--model", model, *(["-t", terminology] if terminology else [])]
    with tempfile.TemporaryDirectory() as folder:
        seconds = []
        for chosen in (phrases[:WARM_UP_PHRASES], repeated, phrases):
            path = write_rows(Path(folder, "in.csv"), chosen)
            seconds.append(timed_map(path, Path(folder, f"out{suffix}"), len(chosen), options))
    print(f"All the rows take {seconds[1] / seconds[2]:.2f} of the time of the distinct phrases alone.")


def make_phrases(terminology: str | None, count: int, chance: random.Random) -> list[str]:
    query = "select term from termserver.stored_term where release_id = %s order by md5(term) limit %s"
    with termserver.connect(terminology=terminology) as ts:
        terms = ts.pool.rows(scalar_row, query, [ts.release_id(), count])
    words = sorted({word for term in terms for word in term.split()})
    if len(set(terms)) * len(words) < 2 * count:
        raise click.ClickException(f"This terminology is too small to make {count:,} phrases from.")
    phrases: dict[str, None] = {}
    while len(phrases) < count:
        phrases[f"{chance.choice(terms)} {chance.choice(words)}"] = None
    return list(phrases)


def write_rows(path: Path, phrases: Iterable[str]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["visit", "day", "ward", "code", "description"])
        for row, phrase in enumerate(phrases):
            writer.writerow(
                [f"V{row:09}", f"2025-01-{row % 28 + 1:02}", f"Ward {row % 40}", row % 9973, phrase]
            )
    return path


def timed_map(path: Path, output: Path, rows: int, options: list[str]) -> float:
    command = ["map", "--input", path, "--column", "description", "--output", output, *options]
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, "-m", "termserver", *command])
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise click.ClickException("The mapping failed.")
    print(
        f"{rows:,} rows: {seconds:.1f} s; own CPU time {usage.ru_utime + usage.ru_stime:.1f} s, "
        f"peak memory {usage.ru_maxrss / 2**10:.0f} MB",
        flush=True,
    )
    return seconds


if __name__ == "__main__":
    main()
