"""What a model reads and writes while it is being trained."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from psycopg import sql
from psycopg.types.json import Jsonb
from scipy.sparse import csr_array
from sqlalchemy import Table

from termserver.db import bulk
from termserver.db.address import Connection
from termserver.db.partitions import Owner
from termserver.db.tables.vectors import word_vector
from termserver.db.writer import INDEX_MEGABYTES, Writer
from termserver.files.lines import read_lines
from termserver.graph import hierarchy
from termserver.progress import Progress
from termserver.releases import Release

LINES_PER_QUERY = 2_000
HNSW_BYTES_PER_VECTOR = 750  # Its links and bookkeeping while the index is built, beside the vector itself.


@dataclass(frozen=True)
class Job:
    """Whatever is stored can be queried on `connection` at once; users see it when `train` has returned."""

    writer: Writer
    release: Release
    name: str
    model_id: int
    withheld: frozenset[str] = frozenset()  # Normalised phrases that an evaluation keeps out of training.

    @property
    def connection(self) -> Connection:
        return self.writer.connection

    @property
    def progress(self) -> Progress:
        return self.writer.progress

    @cached_property
    def terms(self) -> pl.DataFrame:
        """Each normalised name of each active concept once, in concept order."""
        text = dict.fromkeys(["normalised", "term", "type", "language"], pl.String)
        columns = {"id": pl.Int32, "concept_id": pl.Int32, **text}
        rows = self.read(
            f"select {', '.join(columns)} from stored_term where release_id = {{release}}", columns
        )
        return (
            rows.filter(pl.col("normalised") != "")
            .sort("concept_id", ~pl.col("type").is_in(["synonym", "fsn"]), "id")
            .unique(["concept_id", "normalised"], keep="first", maintain_order=True)
        )

    @cached_property
    def is_active(self) -> NDArray[np.bool_]:
        """By concept id."""
        query = "select id, active::int from stored_concept where release_id = {release}"
        return self.read(query, {"id": pl.Int32, "active": pl.Int8}).sort("id")["active"].to_numpy() > 0

    def links(self, kind: str = "neighbours") -> csr_array:
        """Row i marks concept i's `parents`, `children` or `neighbours` (by any active relationship)."""
        query = f"select id, unnest({kind}) from stored_node where release_id = {{release}}"
        pairs = self.read(query, {"source": pl.Int32, "destination": pl.Int32})
        return hierarchy.links(
            pairs["source"].to_numpy(), pairs["destination"].to_numpy(), len(self.is_active)
        )

    def read(self, query: str, columns: Mapping[str, Any]) -> pl.DataFrame:
        """Run a query in which `{release}` stands for the release's id."""
        return bulk.copy_out(self.connection, sql.SQL(query).format(release=self.release.id), columns)

    def normalise(self, texts: Iterable[str]) -> Iterator[str]:
        remaining = (text.replace("\0", " ") for text in texts)
        query = "select normalise(text) from unnest(%b::text[]) as text"
        while batch := list(itertools.islice(remaining, LINES_PER_QUERY)):
            yield from (text for (text,) in self.connection.execute(query, [batch]))

    def documents(self, corpus: Path | None) -> Iterator[str]:
        """The normalised lines of a user's corpus, streamed."""
        lines = self.normalise(read_lines(corpus)) if corpus else ()
        return (line for line in lines if line not in self.withheld)

    def store(self, table: Table, rows: pl.DataFrame, megabytes: int = INDEX_MEGABYTES) -> None:
        self.writer.store(table, Owner(self.release.id, self.model_id), rows, megabytes)

    def store_words(self, words: Sequence[str], vectors: NDArray[np.floating]) -> None:
        self.store(
            word_vector, pl.DataFrame({"word": pl.Series(words, dtype=pl.String), "embedding": vectors})
        )

    def store_embeddings(self, table: Table, vectors: NDArray[np.floating], owners: pl.DataFrame) -> None:
        """`owners` has a row per vector: its `concept_id` and, for the vector of a term, the term's `id`."""
        vectors = vectors.astype(np.float16, copy=False)
        ids = {"concept_ids": "concept_id"} | ({"term_ids": "id"} if "id" in owners.columns else {})
        rows = (
            owners.select(**ids, digest=pl.Series([hash(row.tobytes()) for row in vectors], dtype=pl.Int64))
            .with_row_index("row")
            .filter(pl.Series(np.asarray(vectors.any(axis=1))))  # A zero vector has no direction.
            .group_by("digest", maintain_order=True)
            .agg(*ids, pl.col("row").first())
        )
        is_shared = pl.col("concept_ids").list.n_unique() > 1
        rows = rows.select(*ids, is_shared=is_shared, embedding=pl.Series(vectors)[rows["row"]])
        megabytes = len(rows) * (2 * vectors.shape[1] + HNSW_BYTES_PER_VECTOR) // 2**20
        with self.progress.step(f"Indexing {len(rows):,} {self.name} vectors"):
            self.store(table, rows, INDEX_MEGABYTES + megabytes)

    def keep_parameters(self, parameters: Mapping[str, Any]) -> None:
        """Small learned values, which SQL functions find in `stored_model.parameters`."""
        statement = "update stored_model set parameters = %s where id = %s"
        self.connection.execute(statement, [Jsonb(parameters), self.model_id])

    def build_on(self, name: str) -> int:
        """Tie this model to the release's live model `name`, and return that one's id."""
        statement = (
            "update stored_model set built_on = (_model(release_id, %s)).id where id = %s returning built_on"
        )
        return int(self.connection.execute(statement, [name, self.model_id]).fetchall()[0][0])
