"""Times node2vec beside PecanPy on one graph, and scores each on the same held-out edges.

python -m venv pecanpy && pecanpy/bin/pip install pecanpy
python -m benchmarks.node2vec RELEASE.zip --pecanpy pecanpy/bin/python
"""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from termserver.evaluation.links import LinkTest
from termserver.models import node2vec
from termserver.progress import Progress
from termserver_loaders.rf2 import LOADER


def read_graph(release: Path) -> sparse.csr_array:
    relationships = LOADER.read([release], Progress()).relationships
    ends = relationships.filter("active", pl.col("source_code") != pl.col("destination_code"))
    codes, ids = np.unique(ends.select("source_code", "destination_code").to_numpy(), return_inverse=True)
    directed = sparse.csr_array((np.ones(len(ids)), tuple(ids.T)), shape=(len(codes), len(codes)))
    return (directed + directed.T) > 0


def run_pecanpy(
    python: Path, graph: sparse.csr_array, settings: dict[str, float]
) -> tuple[float, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        graph_file, vectors_file = Path(folder, "graph.npz"), Path(folder, "vectors.npy")
        names = np.arange(graph.shape[0]).astype(str)
        np.savez(graph_file, IDs=names, data=graph.data, indptr=graph.indptr, indices=graph.indices)
        runner = Path(__file__).with_name("pecanpy_runner.py")
        seconds = subprocess.check_output([python, runner, graph_file, vectors_file, json.dumps(settings)])
        return float(seconds), np.load(vectors_file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("release", type=Path, help="an RF2 package")
    parser.add_argument("--pecanpy", type=Path, help="a Python that has PecanPy")
    parser.add_argument("--only", choices=["same", "default"], help="run PecanPy at just these settings")
    arguments = parser.parse_args()

    test = LinkTest.hold_out(read_graph(arguments.release))
    nodes = test.remaining.shape[0]
    print(f"{nodes:,} nodes, {test.remaining.nnz // 2:,} edges, and {test.edges.shape[1]:,} held out\n")
    print("| | seconds | link AUC | link AUC once centred |\n|---|---|---|---|")

    def report(name: str, seconds: float, vectors: np.ndarray) -> None:
        scores = test.auc(vectors), test.auc(vectors - vectors.mean(axis=0))
        print(f"| {name} | {seconds:.1f} | {scores[0]:.3f} | {scores[1]:.3f} |", flush=True)

    started = time.perf_counter()
    vectors = node2vec.learn_node_vectors(test.remaining, progress=Progress())
    report("termserver", time.perf_counter() - started, vectors)

    settings = {
        "same": {
            "window": node2vec.WINDOW,
            "negative": node2vec.NEGATIVES,
            "alpha": node2vec.FIRST_RATE,
            "sample": node2vec.HUB_SUBSAMPLING,
            "epochs": node2vec.epochs_for(nodes * node2vec.WALKS * (node2vec.STEPS + 1)),
        },
        "default": {"window": 10, "epochs": 1},
    }
    for name in settings:
        if arguments.pecanpy and arguments.only in (None, name):
            report(
                f"PecanPy, {name} settings", *run_pecanpy(arguments.pecanpy, test.remaining, settings[name])
            )


if __name__ == "__main__":
    main()
