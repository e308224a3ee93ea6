"""Runs a Text2Node model that is stored in the database."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
import torch
from psycopg.rows import scalar_row, tuple_row
from torch import nn

from termserver.db.pool import Pool
from termserver.errors import NotFoundError
from termserver.models.live import LiveModel
from termserver.models.text2node.mapper import map_to_points
from termserver.models.text2node.networks import ARCHITECTURES, MAX_WORDS
from termserver.models.words.vectors import WordVectors, keys_for

# The network that each client used last.
_networks: WeakKeyDictionary[Pool, tuple[LiveModel, nn.Module]] = WeakKeyDictionary()


def encode(pool: Pool, model: LiveModel, phrases: Sequence[str | None]) -> list[str | None]:
    """Each phrase's point in pgvector's text form, or None where nothing is known about its words."""
    query = """
        select case when not termserver._is_too_long(phrase) then termserver.normalise(phrase) else '' end
        from unnest(%s::text[]) as phrase
    """
    normalised = pool.rows(scalar_row, query, [list(phrases)])
    vectors = _word_vectors(pool, model, {word for text in normalised for word in text.split()[:MAX_WORDS]})
    points = map_to_points(_network(pool, model), vectors, normalised)
    return [None if point is None else str(point.tolist()) for point in points]


def _word_vectors(pool: Pool, model: LiveModel, words: set[str]) -> WordVectors:
    """Only the rows that these words need: all of them can be hundreds of megabytes."""
    query = """
        select key, numbers from termserver.text2node_input
        where release_id = %s and model_id = %s and key in (select unnest(%s::text[]))
    """
    found: dict[str, bytes] = dict(
        pool.rows(tuple_row, query, [model.release_id, model.id, list(keys_for(words))])
    )
    rows = np.frombuffer(b"".join(found.values()), dtype="<f2").reshape(
        len(found), model.parameters["inputs"]
    )
    return WordVectors(list(found), rows.astype(np.float32))


def _network(pool: Pool, model: LiveModel) -> nn.Module:
    if (cached := _networks.get(pool)) and cached[0] == model:
        return cached[1]
    query = "select name, numbers from termserver.text2node_weight where release_id = %s and model_id = %s"
    stored: dict[str, bytes] = dict(pool.rows(tuple_row, query, [model.release_id, model.id]))
    if not stored:
        raise NotFoundError(f"Model {model.id} has just been replaced or dropped. Try again.")
    network = ARCHITECTURES[model.parameters["arch"]](model.parameters["inputs"], model.parameters["outputs"])
    network.load_state_dict(
        {
            name: torch.tensor(np.frombuffer(stored[name], dtype="<f4")).reshape(tensor.shape)
            for name, tensor in network.state_dict().items()
        }
    )
    _networks[pool] = model, network.double().eval()
    return network
