"""SNOMED CT's RF2: Snapshot, Full and Delta files, from folders and zips."""

from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path

import polars as pl

from termserver import snomed
from termserver.content import CONCRETE_VALUES, RELATIONSHIPS, Content, Dialect, Loader
from termserver.errors import InputError
from termserver.progress import Progress

from .edition import check_whole, edition_modules
from .languages import preferences
from .names import described
from .source import Source, read_source


def read(
    paths: Sequence[Path],
    progress: Progress,
    as_of: date | str | None = None,
    languages: Sequence[str] = (),
    base: Source | None = None,
) -> Content:
    """Read packages as one edition, on top of `base` if that is given.

    `as_of` leaves out later rows. `languages` are tags or refset ids, in the order that names follow.
    """
    as_of = _day(as_of) if as_of else None
    languages = [languages] if isinstance(languages, str) else [str(language) for language in languages]
    source, notes = read_source(paths, progress, as_of, languages, base)
    release = source["release"].row(0, named=True)
    with progress.step("Choosing names"):
        characteristic = _choose_characteristic(source, notes)
        relationships = source["relationship"].filter(characteristic=characteristic)
        check_whole(source, relationships, as_of)
        edition = edition_modules(source)
        order = preferences(source, edition, release["languages"])
        concepts, descriptions = described(source, order)
    if nameless := concepts.filter(pl.col("name") == pl.col("code").cast(pl.String)).height:
        notes.append(f"Concepts with no description, named by their codes: {nameless:,}.")
    return Content(
        concepts=concepts,
        descriptions=descriptions,
        relationships=relationships.select(RELATIONSHIPS.names()),
        concrete_values=source["concrete_value"]
        .filter(characteristic=characteristic)
        .select(CONCRETE_VALUES.names()),
        members=source["member"],
        is_a=str(snomed.IS_A),
        root=str(snomed.ROOT),
        released=release["released"],
        edition="+".join(map(str, edition)),
        uri=snomed.URI,
        dialects=tuple(dialect for dialect in order if isinstance(dialect, Dialect)),
        notes=tuple(notes),
        source=source,
    )


def _day(as_of: date | str) -> date:
    try:
        return datetime.fromisoformat(str(as_of)).date()
    except ValueError:
        raise InputError(f"{as_of!r} is not a date such as 2025-01-31.") from None


def _choose_characteristic(source: Source, notes: list[str]) -> int:
    """Inferred, unless the release is a stated one: a few inferred rows on top do not change that."""
    is_a = source["relationship"].lazy().filter("active", type_code=snomed.IS_A)
    children = is_a.select("characteristic", "source_code").collect()
    inferred = children.filter(characteristic=snomed.INFERRED)["source_code"].unique()
    stated = children.filter(characteristic=snomed.STATED)["source_code"].unique()
    unclassified = int((~stated.is_in(inferred.implode())).sum())
    if unclassified > len(inferred):
        extent = f" for {unclassified:,} concepts" if len(inferred) else ""
        notes.append(f"The release has no inferred relationships{extent}, so the stated ones are used.")
        return snomed.STATED
    if unclassified:
        notes.append(f"Concepts with only stated parents, which are not used: {unclassified:,}.")
    return snomed.INFERRED


LOADER = Loader(read, default_name="snomed", date_format="%Y%m%d")
