"""Gives a release's concepts their ids, and works out the hierarchy between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from termserver.content import Content
from termserver.errors import InputError
from termserver.graph import hierarchy


@dataclass(frozen=True)
class Numbered:
    """A release whose concepts are numbered depth first, in the same way whatever order its rows came in."""

    content: Content
    concepts: pl.DataFrame  # Row i is the concept with id i.
    relationships: pl.DataFrame  # With source_id and destination_id.
    parents: csr_array

    def with_ids(self, rows: pl.DataFrame, code_column: str, id_column: str) -> pl.DataFrame:
        """Adds the id of the concept that a column names, or null where it names none."""
        return _with_ids(rows, self.concepts, code_column, id_column)

    @cached_property
    def ancestors(self) -> csr_array:
        return hierarchy.closure(self.parents)

    @cached_property
    def top_levels(self) -> hierarchy.Ids:
        """In the order of their codes."""
        root = (
            self.concepts["code"].cast(pl.String).index_of(self.content.root) if self.content.root else None
        )
        tops = self.concepts[hierarchy.top_levels(self.parents, root)]
        return tops.sort("code")["id"].to_numpy()

    @property
    def is_leaf(self) -> np.ndarray:
        has_children = np.bincount(self.parents.indices, minlength=len(self.concepts)) > 0
        return np.asarray(self.concepts["active"].to_numpy() & ~has_children)


def number(content: Content) -> Numbered:
    if not content.concepts["active"].any():
        raise InputError("The files hold no active concept.")
    concepts = _indexed(content.concepts.sort(~pl.col("active"), "code"))
    relationships = _with_ids(content.relationships, concepts, "source_code", "source_id")
    relationships = _with_ids(relationships, concepts, "destination_code", "destination_id")
    relationships = relationships.drop("source_code", "destination_code").drop_nulls(
        ["source_id", "destination_id"]
    )

    is_a = pl.lit(content.is_a).cast(relationships.schema["type_code"])
    edges = relationships.filter("active", pl.col("type_code") == is_a)
    children, parents = edges["source_id"].to_numpy(), edges["destination_id"].to_numpy()
    order = hierarchy.depth_first_order(hierarchy.links(children, parents, len(concepts)))
    new_id = np.argsort(order).astype(np.int32)

    renumbered = {name: new_id[relationships[name].to_numpy()] for name in ("source_id", "destination_id")}
    return Numbered(
        content,
        _indexed(concepts.drop("id")[order]),
        relationships.with_columns(**renumbered),
        hierarchy.links(new_id[children], new_id[parents], len(concepts)),
    )


def _indexed(concepts: pl.DataFrame) -> pl.DataFrame:
    return concepts.with_columns(id=pl.int_range(pl.len(), dtype=pl.Int32))


def _with_ids(rows: pl.DataFrame, concepts: pl.DataFrame, code_column: str, id_column: str) -> pl.DataFrame:
    ids = concepts.select(pl.col("code").alias(code_column), pl.col("id").alias(id_column))
    codes = rows.select(pl.col(code_column).cast(concepts.schema["code"]))
    return rows.with_columns(codes.join(ids, on=code_column, how="left", maintain_order="left")[id_column])
