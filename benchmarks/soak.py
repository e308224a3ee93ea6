"""Maps from 32 clients while a release is reloaded, a model retrained and the embedded server restarted.

    python -m benchmarks.soak OLD.zip NEW.zip [--minutes 3]

Each client is a process that maps names which one concept has in both releases, so every answer can be
checked. Half get a filler word, which sends them through the vector index. It uses the terminology `soak`,
and exits with 1 on a wrong answer, an error or a leaked connection.
"""

import multiprocessing
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import psutil
from psycopg.rows import scalar_row, tuple_row

import termserver

CLIENTS = 32
PAUSE_SECONDS = 0.1  # Between a client's calls, which leaves the trainer some of a small machine.
# Without those that are all filler, such as "Due to".
UNIQUE_NAMES = """
    select min(t.term), min(c.code)
    from termserver.stored_term t
    join termserver.stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
    where t.release_id = %s
      and termserver._embed(termserver._model(t.release_id, null), t.term) is not null
    group by array(select word from unnest(termserver._termvec_tokens(t.term)) as word order by word)
    having count(distinct c.code) = 1
"""


def keep_mapping(cases: list[tuple[str, str]], stop_file: Path) -> tuple[Counter[str], list[int]]:
    """What came of each call, and the process's memory after each."""
    outcomes: Counter[str] = Counter()
    memory = []
    with termserver.connect(terminology="soak") as ts:
        while not stop_file.exists():
            phrase, code = random.choice(cases)
            phrase += random.choice(["", " NOS"])
            try:
                outcomes[verdict(phrase, ts.map(phrase), code)] += 1
            except termserver.TermserverError as error:
                outcomes[f"error: {error}"] += 1
            memory.append(psutil.Process().memory_info().rss)
            time.sleep(PAUSE_SECONDS)
    return outcomes, memory


def verdict(phrase: str, matches: list[termserver.Match], code: str) -> str:
    first = matches[0]
    if first.concept_code == code:
        return "right"
    # Names that differ only by a filler word read alike.
    is_tie = "shared_name" in first.flags and code in {match.concept_code for match in matches}
    return "tied" if is_tie else f"wrong: {phrase}"


def largest_backend(ts: termserver.Client) -> int:
    """Megabytes of its own, without the shared buffers."""
    pids = ts.pool.rows(scalar_row, "select pid from pg_stat_activity where backend_type = 'client backend'")
    memories = [psutil.Process(pid).memory_info() for pid in pids if psutil.pid_exists(pid)]
    return max(memory.rss - memory.shared for memory in memories) >> 20


@click.command()
@click.argument("paths", nargs=2, type=click.Path(exists=True, path_type=Path))
@click.option("--minutes", default=3.0)
def main(paths: tuple[Path, Path], minutes: float) -> None:
    ts = termserver.connect(terminology="soak")
    labels = [ts.load("rf2", path, train="termvec").release for path in paths]
    old, new = (set(ts.pool.rows(tuple_row, UNIQUE_NAMES, [ts.on(label).release_id()])) for label in labels)
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(CLIENTS, spawn) as processes:
        stop_file = Path(folder, "stop")
        clients = [processes.submit(keep_mapping, sorted(old & new), stop_file) for _ in range(CLIENTS)]
        deadline = time.monotonic() + 60 * minutes
        backends: list[int] = []  # One for each round.
        try:
            while time.monotonic() < deadline:
                side = len(backends) % 2
                ts.drop(labels[side])
                ts.use(ts.load("rf2", paths[side], train="termvec").release)
                ts.train("termvec")
                backends.append(largest_backend(ts))
                subprocess.run([sys.executable, "-m", "termserver", "db", "stop"], check=True)
                time.sleep(2)  # The clients start it again.
        finally:
            stop_file.touch()
        results = [client.result() for client in clients]
    ts.drop("soak")
    ts.close()
    others = "select count(*) - 1 from pg_stat_activity where backend_type = 'client backend'"
    (leaked,) = ts.pool.rows(scalar_row, others)
    outcomes = sum((counts for counts, _ in results), Counter())
    growth = statistics.median(memory[-1] - memory[len(memory) // 4] for _, memory in results) / 2**20
    print(f"{len(backends)} rounds of drop, load, retrain and restart: {dict(outcomes)}")
    print(f"{leaked} connections left; a client's memory grew {growth:.1f} MB over the last three quarters")
    print(f"The largest server process before each restart, in MB: {backends}")
    sys.exit(bool(leaked or outcomes.keys() - {"right", "tied"}))


if __name__ == "__main__":
    main()
