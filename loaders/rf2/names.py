"""Descriptions with their acceptability, and the name and semantic tag that they give each concept."""

import polars as pl

from termserver import snomed
from termserver.content import SEMANTIC_TAG, DescriptionType, Dialect
from termserver.errors import InputError

from .languages import Preference
from .source import Source

_TYPES = {
    snomed.FSN: DescriptionType.FSN.value,
    snomed.SYNONYM: DescriptionType.SYNONYM.value,
    snomed.DEFINITION: DescriptionType.DEFINITION.value,
}
MAX_DIALECTS = 64  # Each is a bit of an integer: millions of small lists would be slow to gather.

_type, _term, _code = pl.col("type"), pl.col("term"), pl.col("code")


def described(source: Source, order: list[Preference]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The concepts and the descriptions of the row model."""
    refsets = [int(dialect.refset_code) for dialect in order if isinstance(dialect, Dialect)]
    descriptions = source["description"]
    bits = _acceptability_bits(descriptions["code"], source["language"], refsets)
    descriptions = descriptions.with_columns(
        preferred_in=_refset_lists(bits["preferred"], refsets),
        acceptable_in=_refset_lists(bits["acceptable"], refsets),
        type=pl.col("type_code").replace_strict(
            _TYPES, default=DescriptionType.RELATED.value, return_dtype=pl.Enum(DescriptionType)
        ),
    ).drop("type_code")

    places = [place for place, dialect in enumerate(order) if isinstance(dialect, Dialect)]
    first_to_prefer = bits["preferred"].bitwise_trailing_zeros()
    placed = descriptions.select("code", "concept_code", "active", "type", "language", "term").with_columns(
        place=first_to_prefer.replace_strict(
            dict(enumerate(places)), default=len(order), return_dtype=pl.Int64
        )
    )
    concepts = (
        source["concept"]
        .sort("code")
        .join(_names(placed, order), on="code", how="left", maintain_order="left")
        .join(_semantic_tags(placed), on="code", how="left", maintain_order="left")
        .with_columns(pl.col("name").fill_null(_code.cast(pl.String)))
    )
    return concepts, descriptions


def _acceptability_bits(codes: pl.Series, members: pl.DataFrame, refsets: list[int]) -> pl.DataFrame:
    """For each description, the sets of `refsets` in which it is `preferred` and `acceptable`."""
    if len(refsets) > MAX_DIALECTS:
        raise InputError(f"The files have {len(refsets)} language refsets, over the limit of {MAX_DIALECTS}.")
    bit_of = {refset: 1 << position for position, refset in enumerate(refsets)}
    bit, preferred = (
        pl.col("refset_code").replace_strict(bit_of, default=0, return_dtype=pl.UInt64),
        pl.col("preferred"),
    )
    bits = (
        members.lazy()
        .filter("active")
        .select(code="component_code", preferred=bit * preferred, acceptable=bit * ~preferred)
        .group_by("code")
        .agg(pl.all().bitwise_or())
        .collect()
    )
    return codes.to_frame().join(bits, on="code", how="left", maintain_order="left").fill_null(0)


def _refset_lists(bits: pl.Series, refsets: list[int]) -> pl.Series:
    sets = bits.unique().sort()
    lists = [sorted(refset for position, refset in enumerate(refsets) if one >> position & 1) for one in sets]
    return pl.Series(lists, dtype=pl.List(pl.Int64)).gather(sets.search_sorted(bits))


def _names(descriptions: pl.DataFrame, order: list[Preference]) -> pl.DataFrame:
    """The synonym that the first dialect prefers. Without one, the FSN less its tag is the best guess."""
    places = {language: place for place, language in enumerate(order) if isinstance(language, str)}
    language_place = pl.col("language").replace_strict(places, return_dtype=pl.Int64)
    preferred_place = pl.when(_type == DescriptionType.SYNONYM).then("place")
    best = _first_of_each_concept(
        descriptions.filter(_type != DescriptionType.DEFINITION),
        pl.min_horizontal(preferred_place, language_place),
        _type != DescriptionType.FSN,
        pl.col("place"),
    )
    name = pl.when(_type == DescriptionType.FSN).then(_term.str.replace(SEMANTIC_TAG, "")).otherwise(_term)
    return best.select(code="concept_code", name=name)


def _semantic_tags(descriptions: pl.DataFrame) -> pl.DataFrame:
    """From the English FSN where there is one, so that a tag is the same in every edition."""
    fsns = descriptions.filter(_type == DescriptionType.FSN)
    best = _first_of_each_concept(fsns, pl.col("language") != "en", pl.col("place"))
    return best.select(code="concept_code", semantic_tag=_term.str.extract(SEMANTIC_TAG))


def _first_of_each_concept(descriptions: pl.DataFrame, *keys: pl.Expr) -> pl.DataFrame:
    """The lowest by small keys, packed into one number since sorting by several is slow.

    Active descriptions always come first. The id settles a tie, so that the files' order never does.
    """
    rank = (~pl.col("active")).cast(pl.Int64)
    for key in keys:
        rank = rank * 2**20 + key.cast(pl.Int64)
    ranked = descriptions.with_columns(rank=rank)
    best = ranked.filter(pl.col("rank") == pl.min("rank").over("concept_code"))
    return best.filter(_code == _code.min().over("concept_code"))
