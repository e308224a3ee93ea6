"""A user's table, and how its header is told from the rows above it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from termserver.errors import InputError

MAX_FILE_BYTES = 2 << 30
MAX_COLUMNS = 2_000
MAX_TITLE_ROWS = 50

Name = str | tuple[str, ...]  # A column's name, or its aliases in order of preference.
Cells = Sequence[str | None]


@dataclass(frozen=True)
class Table:
    """The rows of a file. Cells are text as it was typed, or null where empty; Parquet keeps its types."""

    source: str
    frame: pl.DataFrame
    header: Cells  # As in the file. The frame's own names differ where these are empty or repeated.
    numbers: pl.Series  # Where each row of the frame starts in the file.
    unit: str = "row"
    typed: pl.DataFrame | None = None  # Of a workbook: the frame with its numbers and dates as such.

    def find(self, name: Name) -> str | None:
        """The frame's column of this name. Case, spaces and underscores matter only to tell two apart."""
        found = positions(self.header, name)
        if len(found) > 1:
            raise InputError(
                f"{self.source} has {len(found)} columns named {self.header[found[0]]!r}. Rename one."
            )
        return self.frame.columns[found[0]] if found else None

    def heading(self, name: Name) -> str:
        """Like `find`, for a column that must be there."""
        if (found := self.find(name)) is None:
            raise missing_columns(self.source, self.header, [name])
        return found

    def text(self, name: Name) -> pl.Series:
        """A column as text, whatever type it has in a Parquet file."""
        return as_text(self.frame[self.heading(name)], self.source)

    def where(self, row: int) -> str:
        """The place of one of the frame's rows, for a message."""
        return f"{self.source}, {self.unit} {self.numbers[row]}"


def as_text(column: pl.Series, source: str) -> pl.Series:
    if column.dtype.is_float():  # What pandas makes of a column of numeric codes with a gap in it.
        column = column.fill_nan(None)
        if (column.abs() >= 2 ** (24 if column.dtype == pl.Float32 else 53)).any():
            raise InputError(f"{source}: {column.name!r} holds codes that floating point has rounded.")
        return column.cast(pl.String).str.strip_suffix(".0")
    if column.dtype.is_nested() or column.dtype == pl.Binary:
        raise InputError(f"{source}: {column.name!r} holds {column.dtype}, not text.")
    return column.cast(pl.String)


def positions(header: Cells, name: Name) -> list[int]:
    """Where the header has the first of a name's aliases that it has at all."""
    for alias in aliases(name):
        for form in (str, _plain):
            if found := [place for place, cell in enumerate(header) if cell and form(cell) == form(alias)]:
                return found
    return []


def is_header(cells: Cells, required: Sequence[Name]) -> bool:
    return filled(cells) > 0 and all(positions(cells, name) for name in required)


def filled(cells: Cells) -> int:
    return sum(1 for cell in cells if cell and cell.strip())


def likeliest_header(rows: Iterable[Cells], required: Sequence[Name]) -> Cells:
    """The row to quote where none has every required name."""
    return max(
        rows, key=lambda row: (sum(bool(positions(row, name)) for name in required), filled(row)), default=[]
    )


def missing_columns(source: str, header: Cells, required: Sequence[Name]) -> InputError:
    if not filled(header):
        return InputError(f"{source} is empty.")
    missing = [" or ".join(map(repr, aliases(name))) for name in required if not positions(header, name)]
    present = [repr(cell[:40]) for cell in header if cell]
    listed = ", ".join(present[:20]) + (", ..." if present[20:] else "")
    return InputError(f"{source} has no column {', nor '.join(missing)}. Its columns are {listed}.")


def check_width(source: str, width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError(f"{source} has {width:,} columns, over the limit of {MAX_COLUMNS:,}.")


def tidy(
    source: str, header: Cells, body: pl.DataFrame, numbers: pl.Series, unit: str, *, keep_blank: bool
) -> Table:
    """Name the columns, and drop blank rows and columns with neither a name nor a value."""
    body = body.with_columns(pl.col(pl.String).replace("", None))
    kept = [place for place, column in enumerate(body) if filled([header[place]]) or column.count()]
    header, body = [header[place] for place in kept], body[:, kept]
    if not keep_blank:
        has_text = body.select(pl.any_horizontal(pl.all().cast(pl.String).str.contains(r"\S"))).to_series()
        body, numbers = body.filter(has_text), numbers.filter(has_text)
    return Table(
        source, body.rename(dict(zip(body.columns, _distinct(header), strict=True))), header, numbers, unit
    )


def _distinct(header: Cells) -> list[str]:
    given = [(cell or "").strip() for cell in header]
    taken, names = set(given), []
    for place, name in enumerate(given, start=1):
        if not name or name in names:
            name = f"{name or 'column'}_{place}"
            while name in taken:
                name += "_"
        names.append(name)
    return names


def aliases(name: Name) -> tuple[str, ...]:
    return (name,) if isinstance(name, str) else name


def _plain(heading: str) -> str:
    return "".join(heading.casefold().replace("_", " ").replace("-", " ").split())
