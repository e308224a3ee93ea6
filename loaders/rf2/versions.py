"""Reducing the versions of each component to its latest."""

from datetime import date

import polars as pl

_SLACK_ROWS = 4_000_000

TIME = pl.col("effective_time").fill_null(date.max)  # A row with no time is unpublished, so newest.
_code = pl.col("code")


class LatestRows:
    """Collects a table's rows. The latest time wins for each id, and then the row that was added last."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self._frames = [rows]
        self._ties = rows.clear().select("code", TIME)
        self._room = _SLACK_ROWS

    def add(self, rows: pl.DataFrame) -> None:
        self._frames.append(rows)
        self._room -= rows.height
        if self._room < 0:  # A long history must not pile up in memory.
            self._room = max(_SLACK_ROWS, self._reduce().height)

    def finish(self) -> tuple[pl.DataFrame, int]:
        """The winning rows, and how many of them beat a different row with the same time."""
        rows = self._reduce()
        if self._ties.is_empty():
            return rows, 0
        return rows, rows.select("code", TIME).join(self._ties, on=self._ties.columns, how="semi").height

    def _reduce(self) -> pl.DataFrame:
        rows = pl.concat(self._frames)
        self._frames.clear()
        if _has_repeats(rows):
            rows = rows.filter(TIME.max().over("code") == TIME)
            if _has_repeats(rows):
                ties = rows.filter(_code.is_duplicated()).unique().filter(_code.is_duplicated())
                self._ties = pl.concat([self._ties, ties.select("code", TIME)]).unique()
                rows = rows.filter(_code.is_last_distinct())
        self._frames.append(rows)
        return rows


def _has_repeats(rows: pl.DataFrame) -> bool:
    return rows["code"].n_unique() < rows.height
