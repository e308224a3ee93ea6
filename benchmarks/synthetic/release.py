"""Puts the parts of a synthetic release together, one RF2 file at a time."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path

import polars as pl

from termserver import snomed
from termserver.demo import rf2
from termserver.sctid import Component

from . import shape
from .chance import Chance
from .concepts import make_concepts
from .descriptions import language_members, make_descriptions
from .refsets import make_refsets, module_dependencies

PACKAGE = rf2.Package("Synthetic_InternationalRF2_PRODUCTION", "INT", snomed.CORE_MODULE, date(2026, 1, 1))

# The first release still holds the most rows.
_EFFECTIVE_TIMES = [year * 10_000 + day for year in range(2002, 2026) for day in (131, 731)] + [20260101]


def write_release(target: Path, scale: float = 1.0, seed: int = 0) -> None:
    """Write an RF2 Snapshot zip, `scale` times the size of the International Edition."""
    chance = Chance(seed)
    PACKAGE.write(target, ((file, _as_shipped(file, rows, chance)) for file, rows in _tables(scale, chance)))


def _as_shipped(file: rf2.File, rows: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    """Dated and in no order, as a sorted file would flatter a loader. Refset members get their ids."""
    if "effectiveTime" not in rows.columns:
        rows = rows.with_columns(effectiveTime=chance.pick(_EFFECTIVE_TIMES, len(rows), skew=1.0))
    rows = chance.shuffled(rows)
    return rows.with_columns(id=chance.uuids(len(rows))) if "refsetId" in file.columns else rows


def _tables(scale: float, chance: Chance) -> Iterator[rf2.Table]:
    concepts, edges = make_concepts(scale, chance)
    modelled = pl.col("id").is_in(edges.filter(pl.col("relationshipGroup") > 0)["sourceId"].implode())
    status = (
        pl.when(modelled, chance.sometimes(0.65, len(concepts)))
        .then(snomed.DEFINED)
        .otherwise(snomed.PRIMITIVE)
    )
    yield rf2.CONCEPT, concepts.select("id", "active", definitionStatusId=status)

    descriptions = make_descriptions(concepts, scale, chance)
    yield rf2.DESCRIPTION, descriptions.filter(pl.col("typeId") != snomed.DEFINITION)
    yield rf2.TEXT_DEFINITION, descriptions.filter(typeId=snomed.DEFINITION)
    yield rf2.LANGUAGE, language_members(descriptions)

    relationships = pl.concat(
        [edges.with_columns(active=True), _inactive_edges(concepts, edges, scale, chance)]
    )
    strengths = _strengths(concepts, chance)
    ids = chance.sctids(Component.RELATIONSHIP, len(relationships) + len(strengths))
    yield rf2.RELATIONSHIP, relationships.with_columns(id=ids[: len(relationships)])
    yield rf2.CONCRETE_VALUE, strengths.with_columns(id=ids[len(relationships) :])

    yield from make_refsets(concepts, descriptions, edges, chance)
    yield rf2.MODULE_DEPENDENCY, module_dependencies(PACKAGE.effective_time)


def _inactive_edges(
    concepts: pl.DataFrame, edges: pl.DataFrame, scale: float, chance: Chance
) -> pl.DataFrame:
    """Former edges: from retired concepts, to other destinations, or active ones under an earlier id."""
    former = chance.rows(edges, shape.INACTIVE_RELATIONSHIPS * scale)
    retired = concepts.filter(~pl.col("active"))["id"]

    def changed(column: str, share: float, others: pl.Series) -> pl.Expr:
        other = chance.pick(others, len(former))
        return pl.when(chance.sometimes(share, len(former))).then(other).otherwise(column).alias(column)

    return former.with_columns(
        changed("sourceId", 0.3, retired), changed("destinationId", 0.7, concepts["id"]), active=False
    )


def _strengths(concepts: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    products = chance.share_of(concepts.filter("active", tag="product"), 0.9)
    amounts = ["#1", "#10", "#5", "#100", "#50", "#500", "#2.5", "#250", "#0.5", "#0.125"]
    return products.select(
        sourceId="id",
        value=chance.pick(amounts, len(products), skew=1.0),
        relationshipGroup=1,
        typeId=shape.STRENGTH,
    )
