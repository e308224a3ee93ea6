"""The concepts of a release, and the active relationships between them."""

import numpy as np
import polars as pl

from termserver import snomed
from termserver.demo.metadata import STRUCTURAL_CONCEPTS
from termserver.sctid import Component

from . import shape
from .chance import Chance, Integers
from .names import name_concepts
from .refsets import REFSET_CONCEPTS
from .tree import Tree, grow_tree
from .vocabulary import make_pools

_REFINED_SHARE = 0.4  # Of children, those that do not simply inherit an attribute.
_SECOND_GROUP_SHARE = 0.95  # Of further parents, those that bring a role group with them.
_RETIRED_WORDINGS = ["{} NOS", "Other {}", "[X]{}", "{}, unspecified", "{}", '"{}" NEC', "{} &/or sequela"]

_METADATA = {
    **STRUCTURAL_CONCEPTS,
    **REFSET_CONCEPTS,
    snomed.CORE_MODULE: "Core module",
    snomed.MODEL_MODULE: "Model component module",
    shape.STRENGTH: "Has strength",
    **{attribute.code: attribute.name for top in shape.HIERARCHIES for attribute in top.attributes},
}
_WELL_KNOWN = [snomed.ROOT, *_METADATA, *(top.code for top in shape.HIERARCHIES)]


def make_concepts(scale: float, chance: Chance) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The concepts (id, active, tag, twin and the columns of `name_concepts`) and their relationships."""
    pools = make_pools(scale, chance)
    trees = [grow_tree(hierarchy, scale, chance) for hierarchy in shape.HIERARCHIES]
    *ids, retired_ids = _new_ids([*map(len, trees), round(shape.RETIRED_CONCEPTS * scale)], chance)
    by_tag: dict[str, pl.DataFrame] = {}
    edges = [_edges(np.array(list(_METADATA)), snomed.MODEL_COMPONENT)]
    for hierarchy, tree, codes in zip(shape.HIERARCHIES, trees, ids, strict=True):
        codes[0] = hierarchy.code
        values = {
            attribute: _attribute_values(attribute, tree, by_tag[attribute.values], chance)
            for attribute in hierarchy.attributes
        }
        by_tag[hierarchy.tag] = name_concepts(hierarchy, tree, values, pools, chance).with_columns(
            id=codes, tag=pl.lit(hierarchy.tag), active=True
        )
        edges += _is_a_edges(tree, codes) + _attribute_edges(tree, codes, values, chance)
    generated = pl.concat(by_tag.values())
    concepts = pl.concat([generated, _fixed(), _retired(generated, retired_ids, chance)], how="diagonal")
    return concepts, pl.concat(edges)


def _new_ids(counts: list[int], chance: Chance) -> list[Integers]:
    ids = chance.sctids(Component.CONCEPT, sum(counts) + len(_WELL_KNOWN))
    return np.split(ids[~np.isin(ids, _WELL_KNOWN)], np.cumsum(counts))[:-1]


def _fixed() -> pl.DataFrame:
    names = {snomed.ROOT: "Synthetic concept, not SNOMED CT", **_METADATA}
    return pl.DataFrame({"id": list(names), "name": list(names.values()), "tag": "metadata", "active": True})


def _retired(active: pl.DataFrame, ids: Integers, chance: Chance) -> pl.DataFrame:
    """Each is a rewording of its `twin`, an active concept."""
    wording = chance.pick(_RETIRED_WORDINGS, len(ids), skew=0.7)
    before, after = (pl.lit(wording.str.split("{}").list.get(side)) for side in (0, 1))
    return chance.rows(active, len(ids)).with_columns(
        name=before + pl.col("name") + after, twin="id", id=ids, active=False
    )


def _attribute_values(
    attribute: shape.Attribute, tree: Tree, candidates: pl.DataFrame, chance: Chance
) -> pl.DataFrame:
    """For each concept of the tree, the row of its value, or a row of nulls."""
    # General concepts are the popular values; the noise gives each attribute its own hubs.
    generality = np.arange(1, len(candidates)) * chance.generator.lognormal(0, 2, len(candidates) - 1)
    drawn = 1 + np.argsort(generality)[chance.zipf(len(generality), len(tree), attribute.skew)]
    drawn *= chance.mask(attribute.share, len(tree))
    drawn[0] = 0
    rows = tree.inherit(drawn, chance.mask(_REFINED_SHARE, len(tree)))
    return candidates.select(pl.all().gather(pl.Series(rows).replace(0, None)))


def _edges(
    sources: Integers, destinations: Integers | pl.Series | int, type_id: int = snomed.IS_A, group: int = 0
) -> pl.DataFrame:
    columns = {"sourceId": sources, "destinationId": destinations, "typeId": type_id}
    return pl.DataFrame({**columns, "relationshipGroup": group}).cast(pl.Int64).drop_nulls()


def _is_a_edges(tree: Tree, codes: Integers) -> list[pl.DataFrame]:
    return [
        _edges(codes[:1], snomed.ROOT),
        _edges(codes[1:], codes[tree.parent[1:]]),
        _edges(codes[tree.extra_children], codes[tree.extra_parents]),
    ]


def _attribute_edges(
    tree: Tree, codes: Integers, values: dict[shape.Attribute, pl.DataFrame], chance: Chance
) -> list[pl.DataFrame]:
    """A concept's own values are role group 1, and those of a further parent are group 2."""
    children, edge = np.unique(tree.extra_children, return_index=True)
    grouped = chance.mask(_SECOND_GROUP_SHARE, len(children))
    children, donors = children[grouped], tree.extra_parents[edge[grouped]]
    edges = []
    for attribute, value in values.items():
        edges.append(_edges(codes, value["id"], attribute.code, group=1))
        edges.append(_edges(codes[children], value["id"].gather(donors), attribute.code, group=2))
    return edges
