"""Descriptions, text definitions, and the language refset rows that go with them."""

import polars as pl

from termserver import snomed
from termserver.sctid import Component

from . import shape
from .chance import Chance

_BRITISH = {"hem": "haem", "emia": "aemia", "edema": "oedema", "esophag": "oesophag", "tumor": "tumour"}
_ACRONYM_SHARE = 0.03
_NAME = pl.col("name")


def make_descriptions(concepts: pl.DataFrame, scale: float, chance: Chance) -> pl.DataFrame:
    """RF2's columns, and whether each is `preferred` and is used in `us` and `gb` English."""
    british = _NAME.str.replace_many(_BRITISH)
    current = pl.concat(
        [
            _terms(concepts, pl.format("{} ({})", _NAME, "tag"), snomed.FSN, preferred=True),
            _terms(concepts, _NAME, preferred=True, gb=british == _NAME),
            _terms(concepts.filter(british != _NAME), british, preferred=True, us=False),
            _synonyms(concepts, chance),
        ]
    ).unique(["conceptId", "term"], keep="first", maintain_order=True)
    old_wording = _NAME + pl.lit(chance.pick([", NOS", " (& [other])", " -RETIRED-", ""], _inactive(scale)))
    inactive = _terms(chance.rows(concepts, _inactive(scale)), old_wording).with_columns(active=False)
    descriptions = pl.concat([current, inactive, _definitions(concepts, scale, chance)])
    term = pl.col("term")
    return descriptions.with_columns(
        id=chance.sctids(Component.DESCRIPTION, len(descriptions)),
        term=term.str.head(1).str.to_uppercase() + term.str.slice(1),
    )


def language_members(descriptions: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(
        descriptions.filter(dialect).select(
            "active",
            refsetId=refset,
            referencedComponentId="id",
            acceptabilityId=pl.when("preferred").then(snomed.PREFERRED).otherwise(snomed.ACCEPTABLE),
        )
        for dialect, refset in (("us", snomed.US_ENGLISH), ("gb", snomed.GB_ENGLISH))
    )


def _inactive(scale: float) -> int:
    return round(shape.INACTIVE_DESCRIPTIONS * scale)


def _terms(
    concepts: pl.DataFrame,
    term: pl.Expr,
    type_id: int = snomed.SYNONYM,
    *,
    preferred: bool = False,
    us: bool = True,
    gb: bool | pl.Expr = True,
) -> pl.DataFrame:
    return concepts.select(
        conceptId="id", term=term, typeId=type_id, active=True, preferred=preferred, us=us, gb=gb
    ).drop_nulls()


def _synonyms(concepts: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    """Most concepts have none and some have several, as in real releases."""
    rich = chance.share_of(concepts, shape.SHARE_WITH_SYNONYMS)
    initials = _NAME.str.replace_all(r"\b(of|to|by|in) ", "").str.replace_all(r"\W*(\w)\S*\s*", "$1")
    acronyms = _terms(
        chance.share_of(concepts.filter(pl.col("active"), _NAME.str.contains(" .* ")), _ACRONYM_SHARE),
        pl.format("{} - {}", initials.str.to_uppercase(), _NAME),
    )
    rewordings = [
        _terms(chance.share_of(rich, 0.7), pl.col(kind))
        for kind in ("reordered", "substituted", "paraphrased")
    ]
    return pl.concat([*rewordings, acronyms])


def _definitions(concepts: pl.DataFrame, scale: float, chance: Chance) -> pl.DataFrame:
    named = concepts.filter(pl.col("active"), pl.col("paraphrased").is_not_null())
    defined = chance.share_of(named, shape.TEXT_DEFINITIONS * scale / len(named))
    others = [pl.lit(chance.pick(named["name"], len(defined))) for _ in range(3)]
    text = pl.format('A form of {} marked by {} and {}. It is not the same as "{}".', "paraphrased", *others)
    return _terms(defined, text, snomed.DEFINITION, preferred=True)
