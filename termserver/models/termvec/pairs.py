"""The pairs of texts that training draws together."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from termserver.models.termvec.texts import Source

Rows = NDArray[np.int64]

BATCH_PAIRS = 1024
NEIGHBOURS_PER_RUN = 8
PARENT_PAIRS_PER_CONCEPT = 1.0
MAX_PAIRS_PER_GROUP = 30  # A chemical with hundreds of trade names would fill a batch by itself.
REPEATS = {Source.TERM: 1, Source.EXAMPLE: 3, Source.DEFINITION: 1, Source.EQUIVALENT: 2, Source.JARGON: 2}


class Pairs:
    """Each text with another of its group, and some concepts' terms with their parents'."""

    def __init__(self, texts: pl.DataFrame, parents: csr_array, random: np.random.Generator) -> None:
        """`texts` are those to train on, with their `row` numbers."""
        self._random = random
        self._concepts = parents.shape[0]
        partners = texts.filter(pl.col("source") != Source.DEFINITION).sort("group", "row")
        self._partners = partners["row"].to_numpy().astype(np.int64)
        self._sizes = np.bincount(partners["group"].to_numpy(), minlength=self._concepts)
        self._starts = np.cumsum(self._sizes) - self._sizes

        anchors = texts.select("row", "group", pl.col("source").replace_strict(REPEATS).alias("repeats"))
        groups = anchors["group"].to_numpy()
        is_definition = (texts["source"] == Source.DEFINITION).to_numpy()
        repeats = anchors["repeats"].to_numpy() * (self._sizes[groups] > np.where(is_definition, 0, 1))
        self._anchors = np.repeat(anchors["row"].to_numpy().astype(np.int64), repeats)
        self._groups = np.repeat(groups, repeats)

        children, above = parents.nonzero()
        has_terms = (self._sizes[children] > 0) & (self._sizes[above] > 0)
        self._children, self._parents = children[has_terms], above[has_terms]

    def epoch(self) -> list[tuple[Rows, Rows]]:
        """Batches made of runs of graph neighbours, so that a pair must be told from its nearest rivals."""
        random = self._random
        kept = random.random(len(self._groups)) * self._sizes[self._groups] < MAX_PAIRS_PER_GROUP
        anchors, groups = self._anchors[kept], self._groups[kept]
        places = random.integers(self._sizes[groups])
        places += self._partners[self._starts[groups] + places] == anchors  # Not itself, but the next.
        partners = self._partners[self._starts[groups] + places % self._sizes[groups]]

        edges = random.permutation(len(self._children))
        edges = edges[: int(PARENT_PAIRS_PER_CONCEPT * len(np.unique(self._children)))]
        left = np.concatenate([anchors, self._any_of(self._children[edges])])
        right = np.concatenate([partners, self._any_of(self._parents[edges])])

        # Concept ids run depth first. Groups of words have no place among them, and are scattered.
        places = np.concatenate([groups, self._children[edges]])
        places = np.where(places < self._concepts, places, random.integers(self._concepts, size=len(places)))
        order = np.argsort(places + random.random(len(places)))
        runs = (np.arange(len(order)) + random.integers(NEIGHBOURS_PER_RUN)) // NEIGHBOURS_PER_RUN
        order = order[np.argsort(random.permutation(len(order) + NEIGHBOURS_PER_RUN)[runs], kind="stable")]
        batches = np.array_split(order, len(order) // BATCH_PAIRS + 1)
        return [(left[batch], right[batch]) for batch in batches if len(batch)]

    def _any_of(self, groups: NDArray[np.integer]) -> Rows:
        chosen: Rows = self._partners[self._starts[groups] + self._random.integers(self._sizes[groups])]
        return chosen
