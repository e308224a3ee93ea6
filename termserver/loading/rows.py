"""The rows of each stored table, in the order that they are stored in."""

import numpy as np
import polars as pl
from scipy.sparse import eye_array

from termserver.content import SEMANTIC_TAG, DescriptionType
from termserver.db import literals
from termserver.graph import hierarchy
from termserver.graph.hubs import hub_distances
from termserver.loading.numbering import Numbered


def concepts(release: Numbered) -> pl.DataFrame:
    top = pl.Series(hierarchy.first_top_level(release.ancestors, release.top_levels)).replace(-1, None)
    return release.concepts.with_columns(hierarchy=release.concepts["name"].gather(top))


def nodes(release: Numbered) -> pl.DataFrame:
    size = len(release.concepts)
    active = release.relationships.filter("active", pl.col("source_id") != pl.col("destination_id"))
    edges = hierarchy.links(active["source_id"].to_numpy(), active["destination_id"].to_numpy(), size)
    neighbours = edges + edges.T
    itself = eye_array(size, dtype=bool, format="csr")
    parents = release.parents > itself
    return pl.DataFrame(
        {
            "id": np.arange(size, dtype=np.int32),
            "parents": literals.arrays(parents),
            "children": literals.arrays(parents.T.tocsr()),
            "neighbours": literals.arrays(neighbours),
            "hub_distances": literals.byteas(hub_distances(neighbours)),
            "ancestors": literals.arrays(release.ancestors),
            "subtree": literals.multiranges(release.ancestors.T.tocsr() + itself),
        }
    )


def descriptions(release: Numbered) -> pl.DataFrame:
    return _of_concepts(release, release.content.descriptions, "concept_code", "concept_id")


def terms(release: Numbered) -> pl.DataFrame:
    """Each name of each active concept once, under its most exact type."""
    is_fsn = pl.col("type") == DescriptionType.FSN
    exactness = pl.Enum(["synonym", "fsn", "narrow", "broad", "related"])
    described = release.with_ids(
        release.content.descriptions.filter("active", pl.col("type") != DescriptionType.DEFINITION),
        "concept_code",
        "concept_id",
    ).select(
        "concept_id",
        pl.when(is_fsn).then(pl.col("term").str.replace(SEMANTIC_TAG, "")).otherwise("term").alias("term"),
        pl.col("type").cast(pl.String).cast(exactness),
        pl.col("^language$").cast(pl.String),
    )
    active = release.concepts.filter("active").select(concept_id="id", term="name")
    undescribed = active.join(described, on="concept_id", how="anti").with_columns(
        type=pl.lit("synonym", exactness)
    )
    return (
        pl.concat([described.join(active, on="concept_id", how="semi"), undescribed], how="diagonal")
        # By the term's hash, which breaks ties as surely as its text and sorts sooner.
        .with_columns(text=pl.col("term").hash())
        .sort(pl.col("term").str.len_chars(), "concept_id", "text", "type", pl.col("^language$"))
        .filter(
            ((pl.col("text") != pl.col("text").shift()) | (pl.col("concept_id").diff() != 0)).fill_null(True)
        )
        .drop("text")
        .with_row_index("id")
    )


def semantic_tags(release: Numbered) -> list[str]:
    """What `terms` cuts from the end of fully specified names."""
    names = release.content.descriptions.filter("active", pl.col("type") == DescriptionType.FSN)["term"]
    return sorted(names.str.extract(SEMANTIC_TAG, 0).unique().drop_nulls())


def has_definition(release: Numbered) -> np.ndarray:
    definitions = release.content.descriptions.filter("active", pl.col("type") == DescriptionType.DEFINITION)
    return release.concepts["code"].is_in(definitions["concept_code"].implode()).to_numpy()


def relationships(release: Numbered) -> pl.DataFrame:
    return release.relationships.sort("source_id")


def concrete_values(release: Numbered) -> pl.DataFrame:
    return _of_concepts(release, release.content.concrete_values, "source_code", "source_id")


def members(release: Numbered) -> pl.DataFrame:
    return release.with_ids(release.content.members, "component_code", "concept_id")


def _of_concepts(release: Numbered, rows: pl.DataFrame, code_column: str, id_column: str) -> pl.DataFrame:
    return (
        release.with_ids(rows, code_column, id_column).drop(code_column).drop_nulls(id_column).sort(id_column)
    )
