"""Descriptions with their acceptability, and the name and semantic tag that they give each concept."""

import polars as pl

from termserver import snomed
from termserver.content import DescriptionType, Dialect

from .languages import Preference
from .source import Source

_TYPES = {
    snomed.FSN: DescriptionType.FSN.value,
    snomed.SYNONYM: DescriptionType.SYNONYM.value,
    snomed.DEFINITION: DescriptionType.DEFINITION.value,
}
_TAG = r"\s\(([^()]+)\)\s*$"

_type, _term = pl.col("type"), pl.col("term")


def described(source: Source, order: list[Preference]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The concepts and the descriptions of the row model."""
    descriptions = (
        source["description"]
        .filter(_term.is_not_null())
        .join(_acceptability(source["language"], order), on="code", how="left", maintain_order="left")
        .with_columns(
            pl.col("preferred_in", "acceptable_in").fill_null([]),
            type=pl.col("type_code").replace_strict(
                _TYPES, default=DescriptionType.RELATED.value, return_dtype=pl.Enum(DescriptionType)
            ),
        )
    )
    concepts = (
        source["concept"]
        .sort("code")
        .join(_names(descriptions, order), on="code", how="left", maintain_order="left")
        .join(_semantic_tags(descriptions), on="code", how="left", maintain_order="left")
        .with_columns(pl.col("name").fill_null(pl.col("code").cast(pl.String)))
    )
    return concepts, descriptions.drop("type_code", "place")


def _acceptability(members: pl.DataFrame, order: list[Preference]) -> pl.DataFrame:
    """For each description, its refsets and the `place` in the order of the first that prefers it."""
    places = {
        int(dialect.refset_code): place for place, dialect in enumerate(order) if isinstance(dialect, Dialect)
    }
    refset, preferred = pl.col("refset_code"), pl.col("preferred")
    return (
        members.lazy()
        .filter("active")
        .select("refset_code", "preferred", code="component_code")
        .unique()
        .sort("refset_code")
        .with_columns(place=pl.when(preferred).then(refset.replace_strict(places, return_dtype=pl.UInt32)))
        .group_by("code")
        .agg(pl.min("place"), preferred_in=refset.filter(preferred), acceptable_in=refset.filter(~preferred))
        .collect()
    )


def _names(descriptions: pl.DataFrame, order: list[Preference]) -> pl.DataFrame:
    """The synonym that the first dialect prefers. Without one, the FSN less its tag is the best guess."""
    places = {language: place for place, language in enumerate(order) if isinstance(language, str)}
    language_place = pl.col("language").cast(pl.String).replace_strict(places, return_dtype=pl.UInt32)
    preferred_place = pl.when(_type == DescriptionType.SYNONYM).then("place")
    best = _first_of_each_concept(
        descriptions.filter(_type != DescriptionType.DEFINITION),
        pl.min_horizontal(preferred_place, language_place),
        _type != DescriptionType.FSN,
        pl.col("place"),
    )
    name = pl.when(_type == DescriptionType.FSN).then(_term.str.replace(_TAG, "")).otherwise(_term)
    return best.select(code="concept_code", name=name)


def _semantic_tags(descriptions: pl.DataFrame) -> pl.DataFrame:
    """From the English FSN where there is one, so that a tag is the same in every edition."""
    fsns = descriptions.filter(_type == DescriptionType.FSN)
    best = _first_of_each_concept(fsns, pl.col("language") != "en", pl.col("place"))
    return best.select(code="concept_code", semantic_tag=_term.str.extract(_TAG))


def _first_of_each_concept(descriptions: pl.DataFrame, *keys: pl.Expr) -> pl.DataFrame:
    """Active descriptions always come first. The id settles a tie, so that the files' order never does."""
    ordered = descriptions.sort(~pl.col("active"), *keys, "code", nulls_last=True)
    return ordered.unique("concept_code", keep="first")
