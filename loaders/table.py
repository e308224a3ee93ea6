"""A user's own taxonomy, from a table with a row for each code."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from termserver.content import Content, DescriptionType, Loader
from termserver.errors import InputError
from termserver.files.reading import Name, Table, read_table
from termserver.progress import Progress

_USUAL_NAMES: dict[str, Name] = {
    "code": ("code", "concept_code", "id", "concept_id"),
    "name": ("name", "concept_name", "term", "label", "display", "title", "description"),
    "parents": ("parents", "parent", "parent_codes", "parent_code", "parent_id"),
    "synonyms": ("synonyms", "synonym", "aliases"),
    "definition": "definition",
    "active": "active",
}
_FLAGS = dict.fromkeys(["1", "true", "yes", "y"], True) | dict.fromkeys(["0", "false", "no", "n"], False)

_code = pl.col("code")


def read(
    paths: Sequence[Path],
    progress: Progress,
    encoding: str | None = None,
    sheet: str | None = None,
    code_column: str | None = None,
    name_column: str | None = None,
    parent_column: str | None = None,
    synonym_column: str | None = None,
    active_column: str | None = None,
) -> Content:
    """Read tables as one taxonomy. Rows that share a code are merged, and the first name is the concept's."""
    given = {
        "code": code_column,
        "name": name_column,
        "parents": parent_column,
        "synonyms": synonym_column,
        "active": active_column,
    }
    names = {role: given.get(role) or usual for role, usual in _USUAL_NAMES.items()}
    required = [names[role] for role in names if role in ("code", "name") or given.get(role)]
    notes: list[str] = []
    with progress.step("Reading the table"):
        tables = [read_table(path, required, list(names.values()), encoding, sheet) for path in paths]
        rows = pl.concat(_rows(table, names).with_columns(table=index) for index, table in enumerate(tables))
        notes += [note for table in tables if (note := _unused_columns(table, names))]
        concepts = _concepts(rows, tables, notes)
        descriptions = _descriptions(rows, notes)
        relationships = _relationships(rows, concepts, tables, notes)
    return Content(concepts, descriptions, relationships, notes=tuple(notes))


def _rows(table: Table, names: dict[str, Name]) -> pl.DataFrame:
    """A column for each role, trimmed, and the index of each `row`."""
    if table.frame.is_empty():
        raise InputError(f"{table.source} has a header and no rows.")
    columns = {role: _text(table, name) for role, name in names.items()}
    trimmed = pl.all().str.replace_all("\N{NO-BREAK SPACE}", " ").str.strip_chars().replace("", None)
    rows = pl.DataFrame(columns).select(trimmed).with_row_index("row")
    for row in rows["code"].is_null().arg_true().head(1):
        raise InputError(f"{table.where(row)}: the code is empty.")
    flags = rows["active"].fill_null("1").str.to_lowercase().str.strip_suffix(".0")
    flags = flags.replace_strict(_FLAGS, default=None)
    for row in flags.is_null().arg_true().head(1):
        raise InputError(f"{table.where(row)}: active is {rows['active'][row]!r}. Use 1 or 0, or yes or no.")
    return rows.with_columns(flags)


def _unused_columns(table: Table, names: dict[str, Name]) -> str | None:
    """One of them may hold the parents, or say that a code is retired, under a name that is not known."""
    used = {table.find(name) for name in names.values()}
    if unused := [heading for heading in table.frame.columns if heading not in used]:
        return (
            f"Columns that were not read: {', '.join(unused)}. "
            "To use one, give --parent-column, --synonym-column or --active-column."
        )
    return None


def _text(table: Table, name: Name) -> pl.Series:
    if (heading := table.find(name)) is None:
        return pl.repeat(None, table.frame.height, dtype=pl.String, eager=True)
    if table.frame[heading].dtype == pl.List:
        return table.frame[heading].cast(pl.List(pl.String)).list.join("|")
    return table.text(name)


def _first_place(rows: pl.DataFrame, tables: list[Table]) -> str:
    table, row = rows.select("table", "row").row(0)
    return tables[int(table)].where(row)


def _concepts(rows: pl.DataFrame, tables: list[Table], notes: list[str]) -> pl.DataFrame:
    named = rows.drop_nulls("name").unique(["code", "name"], keep="first", maintain_order=True)
    nameless = rows.join(named, on="code", how="anti", maintain_order="left")
    if nameless.height:
        raise InputError(f"{_first_place(nameless, tables)}: code {nameless['code'][0]!r} has no name.")
    renamed = named.filter(~_code.is_first_distinct())
    if renamed.height:
        notes.append(
            f"Rows that give a code another name, kept as a synonym: {renamed.height:,}. "
            f"The first is {_first_place(renamed, tables)}."
        )
    return rows.group_by("code", maintain_order=True).agg(
        pl.col("name").drop_nulls().first(), pl.col("active").all()
    )


def _descriptions(rows: pl.DataFrame, notes: list[str]) -> pl.DataFrame:
    synonyms = rows["synonyms"]
    if synonyms.str.contains(";").any() and not synonyms.str.contains(r"[|\n]").any():
        notes.append("Synonyms were split at ';', since no cell separates them with '|'.")
        synonyms = synonyms.str.replace_all(";", "|")
    synonym, definition = pl.lit(DescriptionType.SYNONYM.value), pl.lit(DescriptionType.DEFINITION.value)
    parts = [
        rows.select("code", term="name", type=synonym),
        rows.select("code", term=synonyms.str.extract_all(r"[^|\n]+"), type=synonym).explode("term"),
        rows.select("code", term="definition", type=definition),
    ]
    return (
        pl.concat(parts)
        .select(concept_code="code", term=pl.col("term").str.strip_chars(), type="type", active=True)
        .filter(pl.col("term") != "")
        .unique(maintain_order=True)
    )


def _relationships(
    rows: pl.DataFrame, concepts: pl.DataFrame, tables: list[Table], notes: list[str]
) -> pl.DataFrame:
    parents = pl.col("parents")
    is_code = parents.is_in(concepts["code"].implode())
    links = (
        rows.with_columns(
            # A code may itself hold a comma or a semicolon.
            pl.when(is_code).then(parents.str.split("\0")).otherwise(parents.str.extract_all(r"[^|;,\n]+"))
        )
        .explode("parents")
        .with_columns(parents.str.strip_chars())
        .filter(parents != "", parents != _code)  # Some tables mark a root as its own parent.
    )
    unknown = links.filter(~is_code)
    if unknown.height:
        example = f"{_first_place(unknown, tables)}: parent {unknown['parents'][0]!r} is not among the codes"
        if unknown.height == links.height and unknown["parents"].n_unique() > 1:
            raise InputError(f"{example}, nor is any other. Parents are given by code; add a row for each.")
        notes.append(f"{example}.")
    return (
        links.select("code", destination_code="parents")
        .unique(maintain_order=True)
        .join(concepts.select("code", "active"), on="code", maintain_order="left")
        .rename({"code": "source_code"})
        .with_columns(type_code=pl.lit("is_a"), group_number=pl.lit(0, pl.Int32))
    )


LOADER = Loader(read)
