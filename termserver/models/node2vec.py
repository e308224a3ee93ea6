"""node2vec: a vector for each concept, learned from random walks on the graph of relationships."""

import math
import tempfile
from pathlib import Path

import numpy as np
import polars as pl
from gensim.models import Word2Vec
from scipy.sparse import csr_array

from termserver.db.tables.vectors import node2vec_embedding
from termserver.graph.twins import find_twins, link_to_words
from termserver.graph.walks import Walker
from termserver.models.job import Job
from termserver.models.matrices import Matrix
from termserver.models.settings import DEFAULT_SEED, check_count
from termserver.models.threads import threads_for
from termserver.progress import Progress

DIMENSIONS = 128
WALKS, STEPS = 10, 20
WINDOW = 5
NEGATIVES = 2
HUB_SUBSAMPLING = 1e-3
FIRST_RATE, LAST_RATE = 0.05, 0.0001
# Walks are made and trained on in batches of this many nodes, which bounds memory and temporary disk.
TOKENS_PER_BATCH = 16_000_000
# A small graph is cheap to go over again, and its vectors gain from it.
TOKENS_WANTED, MAX_EPOCHS = 6_000_000, 3


def train(
    job: Job,
    walks: int = WALKS,
    length: int = STEPS,
    p: float = 1.0,
    q: float = 1.0,
    separate_twins: bool = False,
    seed: int = DEFAULT_SEED,
) -> None:
    check_count("walks", walks)
    check_count("length", length)
    graph = job.links()
    twins = find_twins(graph)
    if twins:
        remedy = "words tell them apart" if separate_twins else "see `train node2vec --separate-twins`"
        job.progress.note(f"{sum(map(len, twins)):,} concepts have the same edges as another; {remedy}.")
    if separate_twins:
        graph = link_to_words(graph, twins, job.terms.select("concept_id", "normalised").iter_rows())
    vectors = learn_node_vectors(
        graph, walks=walks, length=length, p=p, q=q, seed=seed, progress=job.progress
    )
    active = np.flatnonzero(job.is_active).astype(np.int32)
    job.store_embeddings(node2vec_embedding, vectors[active], pl.DataFrame({"concept_id": active}))


def learn_node_vectors(
    adjacency: csr_array,
    *,
    walks: int = WALKS,
    length: int = STEPS,
    p: float = 1.0,
    q: float = 1.0,
    seed: int = DEFAULT_SEED,
    progress: Progress,
) -> Matrix:
    """A row for each node of a symmetric adjacency matrix. A node with no edge gets zeros."""
    random = np.random.default_rng(seed)
    walker = Walker(adjacency, p, q, random)
    degree = np.diff(adjacency.indptr)
    linked = np.flatnonzero(degree)
    vectors = np.zeros((len(degree), DIMENSIONS), dtype=np.float32)
    if not len(linked):
        return vectors

    tokens_per_epoch = len(linked) * walks * (length + 1)
    epochs = epochs_for(tokens_per_epoch)
    starts = np.concatenate([random.permutation(linked) for _ in range(walks * epochs)])
    batches = np.array_split(starts, math.ceil(tokens_per_epoch * epochs / TOKENS_PER_BATCH))
    rates = np.linspace(FIRST_RATE, LAST_RATE, len(batches) + 1)

    width = len(str(len(degree)))
    names = [f"{node:0{width}}" for node in range(len(degree))]
    spellings = np.array([f"{name} " for name in names], dtype=np.bytes_)
    model = Word2Vec(
        vector_size=DIMENSIONS,
        sg=1,
        window=WINDOW,
        negative=NEGATIVES,
        sample=HUB_SUBSAMPLING,
        min_count=1,
        alpha=FIRST_RATE,
        seed=seed,
        workers=threads_for(tokens_per_epoch * epochs),
    )
    # A walk visits a node in proportion to its degree, so no pass over the walks is needed to count them.
    model.build_vocab_from_freq({names[node]: int(degree[node]) for node in linked})

    with tempfile.TemporaryDirectory() as folder, progress.step("Training node2vec", len(starts)) as advance:
        # gensim reads a file without the interpreter lock, which it would hold for each token of a list.
        file = Path(folder, "walks.txt")
        for number, batch in enumerate(batches):
            text = np.ascontiguousarray(spellings[walker.walk(batch, length)]).view(np.uint8)
            text[:, -1] = ord("\n")
            file.write_bytes(text.data)
            model.train(
                corpus_file=str(file),
                total_words=len(batch) * (length + 1),
                epochs=1,
                start_alpha=rates[number],
                end_alpha=rates[number + 1],
            )
            advance(len(batch))

    # Negative sampling pushes all vectors one common way, which says nothing about the graph.
    model.wv.vectors -= model.wv.vectors.mean(axis=0, dtype=np.float64)
    vectors[[int(name) for name in model.wv.index_to_key]] = model.wv.vectors
    return vectors


def epochs_for(tokens_per_epoch: int) -> int:
    return min(math.ceil(TOKENS_WANTED / tokens_per_epoch), MAX_EPOCHS)
