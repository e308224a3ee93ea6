"""Reading a release's files into the tables that are stored with it.

Beside the tables of `layouts`, two keep what no row says. `release` has one row: the date `released`, and the
`languages` that were asked for. `dialect` has the `tag` in the name of each language `refset_code`'s file.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path

import polars as pl

from termserver.errors import InputError
from termserver.progress import Progress

from .archives import Entry, Finder
from .deltas import check_follows
from .layouts import TABLES
from .packages import date_in_name, language_in_name, release_files, release_type
from .rows import no_rows, read_rows
from .versions import TIME, LatestRows

Source = Mapping[str, pl.DataFrame]

_RELEASE = pl.Schema({"released": pl.Date(), "languages": pl.List(pl.String)})
_DIALECT = pl.Schema({"refset_code": pl.Int64, "tag": pl.String})


def read_source(
    paths: Sequence[Path],
    progress: Progress,
    as_of: date | None,
    languages: Sequence[str],
    base: Source | None,
) -> tuple[Source, list[str]]:
    """The tables, and notes for the user."""
    if base is not None:
        _check_base(base, as_of)
    latest = {table: LatestRows(base[table] if base else no_rows(table)) for table in TABLES}
    tags: dict[int, str] = dict(base["dialect"].iter_rows()) if base else {}
    base_released = base["release"]["released"].item() if base else None
    skipped, notes = set(), []
    with Finder() as finder:
        files = release_files(paths, finder, history=as_of is not None)
        if base_released and any(release_type(file) == "delta" for file in files):
            notes.append(check_follows(finder.found, base_released))
        with progress.step("Reading RF2", total=sum(file.size for file in files)) as advance:
            for file in files:
                for table, rows in read_rows(file, advance):
                    if table is None:
                        skipped.add(file.name)
                        continue
                    latest[table].add(_up_to(as_of, rows, file) if as_of else rows)
                    if table == "language" and (tag := language_in_name(file)):
                        tags |= dict.fromkeys(rows["refset_code"].unique(), tag)
            finished = {table: rows.finish() for table, rows in latest.items()}

    source = {table: rows for table, (rows, _) in finished.items()}
    dates = [rows.select(pl.max("effective_time")).item() for rows in source.values()]
    dates += [*map(date_in_name, files), base_released]
    released = max((day for day in dates if day and day <= (as_of or day)), default=None)
    if base and not languages:
        languages = base["release"]["languages"].item().to_list()
    source["release"] = pl.DataFrame({"released": [released], "languages": [list(languages)]}, _RELEASE)
    source["dialect"] = pl.DataFrame(sorted(tags.items()), _DIALECT, orient="row")

    notes += [f"Skipped {name}: it holds no components or refset members." for name in sorted(skipped)]
    if ties := sum(ties for _, ties in finished.values()):
        notes.append(
            f"Ids with differing rows of one effectiveTime: {ties:,}. The row that was read last won."
        )
    return source, notes


def _check_base(base: Source, as_of: date | None) -> None:
    if not base.keys() >= TABLES.keys():
        raise InputError("RF2 files can only go onto a release that was itself loaded from RF2.")
    if as_of and any(base[table].select((as_of < TIME).any()).item() for table in TABLES):
        raise InputError(
            f"The loaded release has rows from after {as_of}. Load its Full files as of that date."
        )


def _up_to(as_of: date, rows: pl.DataFrame, file: Entry) -> pl.DataFrame:
    kept = rows.filter(as_of >= TIME)
    if kept.height < rows.height and release_type(file) not in ("full", "delta"):
        raise InputError(
            f"{file.path} has rows from after {as_of}, and not the ones that they replaced. "
            "Loading as of a date needs the Full files."
        )
    return kept
