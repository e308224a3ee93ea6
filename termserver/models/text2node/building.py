"""Trains Text2Node on a release, and stores it."""

import numpy as np
import polars as pl
from torch import nn

from termserver.db.tables.text2node import text2node_input, text2node_weight
from termserver.errors import InputError
from termserver.models import node2vec
from termserver.models.job import Job
from termserver.models.matrices import Matrix
from termserver.models.names import RECIPES
from termserver.models.pairs import Pair
from termserver.models.settings import check_choice, check_count
from termserver.models.text2node.networks import ARCHITECTURES
from termserver.models.text2node.training import fit_mapping
from termserver.models.words.sources import WordSource
from termserver.models.words.vectors import WordVectors

WORD_DIMENSIONS = 200


def build(job: Job, source: WordSource, arch: str, recipe: str, epochs: int, seed: int) -> None:
    check_choice("arch", arch, ARCHITECTURES)
    check_choice("recipe", recipe, RECIPES)
    check_count("epochs", epochs)
    nodes = _node_vectors(job, job.build_on("node2vec"))
    has_place = np.asarray(nodes.any(axis=1))
    pairs = [
        Pair(*row) for row in job.terms.select("concept_id", "normalised").iter_rows() if has_place[row[0]]
    ]
    if not pairs:
        raise InputError(f"text2node learns from the graph, and {job.release.label} has no relationships.")
    network, vectors = fit_mapping(
        pairs,
        source.vectors(job, "fasttext", WORD_DIMENSIONS, seed),
        nodes,
        arch=arch,
        as_in_paper=recipe == "paper",
        max_epochs=epochs,
        seed=seed,
        progress=job.progress,
    )
    with job.progress.step("Storing text2node"):
        job.keep_parameters({"arch": arch, "inputs": vectors.rows.shape[1], "outputs": nodes.shape[1]})
        _store(job, network, vectors)


def _node_vectors(job: Job, model_id: int) -> Matrix:
    """By concept id, exactly as they are stored; zeros for a concept that has none."""
    nodes = np.zeros((len(job.is_active), node2vec.DIMENSIONS), dtype=np.float32)
    query = """
        select concept_ids, embedding::real[] from node2vec_embedding where release_id = %s and model_id = %s
    """
    for concept_ids, vector in job.connection.execute(query, [job.release.id, model_id], binary=True):
        nodes[concept_ids] = vector
    return nodes


def _store(job: Job, network: nn.Module, vectors: WordVectors) -> None:
    weights = network.state_dict()
    numbers = [tensor.numpy().astype("<f4").tobytes() for tensor in weights.values()]
    job.store(text2node_weight, pl.DataFrame({"name": list(weights), "numbers": numbers}))
    numbers = [row.tobytes() for row in vectors.rows.astype("<f2")]
    job.store(text2node_input, pl.DataFrame({"key": vectors.keys, "numbers": numbers}))
    job.store_words(vectors.words, vectors.of(vectors.words))  # For `similar_words`.
