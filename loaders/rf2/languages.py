"""The order of dialects that names follow."""

from collections.abc import Sequence

import polars as pl

from termserver.content import Dialect
from termserver.dialects import TAG_OF_REFSET
from termserver.errors import InputError

from .edition import namespace
from .source import Source

# A dialect, or a bare language code, which stands for its descriptions whatever any refset says of them.
Preference = Dialect | str

_SPECIAL_PURPOSE = {"en-int-gmdn", "en-NZ-x-pat"}
_BRITISH_SPELLING = ("en-AU", "en-IE", "en-NZ", "en-nhs", "en-uk")
_UK_NAMESPACES = {"1000000", "1000001"}


def preferences(source: Source, edition: list[int], requested: Sequence[str]) -> list[Preference]:
    """What was requested, then other dialects of the same languages, then the edition's own order."""
    dialects = _default_order(source, edition)
    by_size = source["description"]["language"].value_counts().sort("count", "language", descending=True)
    languages = list(dict.fromkeys([*map(_language, dialects), *by_size["language"]]))
    chosen = [found for request in requested for found in _resolve(request, dialects, languages)]
    related = [dialect for first in chosen for dialect in dialects if _language(dialect) == _language(first)]
    return list(dict.fromkeys([*chosen, *related, *dialects, *map(_language, chosen), *languages]))


def _language(preference: Preference) -> str:
    tag = preference.tag if isinstance(preference, Dialect) else preference
    return tag.partition("-")[0].lower()


def _resolve(request: str, dialects: list[Dialect], languages: list[str]) -> list[Preference]:
    wanted = request.strip().lower().replace("_", "-")
    language = _language(wanted)
    exact = [dialect for dialect in dialects if wanted in (dialect.tag.lower(), dialect.refset_code)]
    if exact and wanted not in languages:
        return [*exact]
    if language not in languages:
        choices = ", ".join(dict.fromkeys([*(dialect.tag for dialect in dialects), *languages]))
        raise InputError(f"The release has no language {request!r}. It has {choices}.")
    return [*(dialect for dialect in dialects if _language(dialect) == language), language]


def _default_order(source: Source, edition: list[int]) -> list[Dialect]:
    """An extension's dialects come before International English; among equals, the one that names most."""
    sizes = (
        source["language"].lazy().filter("active").group_by("refset_code").agg(pl.sum("preferred")).collect()
    )
    size_of = {Dialect(_tag(source, refset), str(refset)): size for refset, size in sizes.iter_rows()}
    british = any(dialect.tag.startswith(_BRITISH_SPELLING) for dialect in size_of) or any(
        namespace(module) in _UK_NAMESPACES for module in edition
    )
    english = ["en-GB", "en-US"] if british else ["en-US", "en-GB"]

    def place(dialect: Dialect) -> tuple[bool, int, bool, bool, int, int]:
        code = dialect.refset_code
        return (
            dialect.tag in _SPECIAL_PURPOSE,
            english.index(dialect.tag) if dialect.tag in english and code in TAG_OF_REFSET else -1,
            code not in TAG_OF_REFSET,
            "-" not in dialect.tag,  # A country's dialect refines the shared language.
            -size_of[dialect],
            int(code),
        )

    return sorted(size_of, key=place)


def _tag(source: Source, refset: int) -> str:
    if known := TAG_OF_REFSET.get(str(refset)):
        return known
    members = source["language"].filter(refset_code=refset)["component_code"].implode()
    used = source["description"].filter(pl.col("code").is_in(members))["language"].cast(pl.String)
    language: str = min(used.mode(), default="und")
    named: str = dict(source["dialect"].iter_rows()).get(refset, language)
    return named if language in ("und", _language(named)) else language
