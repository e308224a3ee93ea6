"""OMOP's standard concepts for a vocabulary's codes, from the user's own Athena download."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from termserver.errors import InputError

CONCEPT = ("concept_id", "vocabulary_id", "standard_concept", "concept_code", "invalid_reason")
RELATIONSHIP = ("concept_id_1", "concept_id_2", "relationship_id", "invalid_reason")


@dataclass(frozen=True)
class Athena:
    standard: dict[str, list[tuple[int, str]]]  # By code: the id and vocabulary of each standard concept.
    with_value: set[str]  # Codes of whose meaning OMOP keeps a part in "Maps to value".


def read_athena(folder: Path, vocabulary: str, codes: Collection[str]) -> Athena:
    """The files run to gigabytes, so they are streamed through filters."""
    try:
        concepts, links = (
            _scan(folder, "CONCEPT", CONCEPT),
            _scan(folder, "CONCEPT_RELATIONSHIP", RELATIONSHIP),
        )
        own = concepts.filter(vocabulary_id=vocabulary)
        if not _rows(own.head(1)):
            raise InputError(
                f"{folder} has no concepts of the vocabulary {vocabulary!r}. Name it with --vocabulary."
            )
        code_of = dict(
            _rows(own.filter(pl.col("concept_code").is_in(list(codes))).select("concept_id", "concept_code"))
        )
        valid = pl.col("invalid_reason").is_null()
        kinds = pl.col("relationship_id").is_in(["Maps to", "Maps to value"])
        maps = _rows(links.filter(valid, kinds, pl.col("concept_id_1").is_in(list(code_of))))
        reached = concepts.filter(
            valid, pl.col("concept_id").is_in([row[1] for row in maps]), standard_concept="S"
        )
        found = reached.select("concept_id", pl.col("concept_id").cast(pl.Int32).alias("id"), "vocabulary_id")
        standard = {key: (int(number), str(name)) for key, number, name in _rows(found)}
    except pl.exceptions.PolarsError as error:
        raise InputError(f"Cannot read the Athena files in {folder}: {str(error).splitlines()[0]}.") from None
    athena = Athena(defaultdict(list), set())
    for source, target, kind, _ in maps:
        if kind == "Maps to value":
            athena.with_value.add(code_of[source])
        elif target in standard:
            athena.standard[code_of[source]].append(standard[target])
    return athena


def _scan(folder: Path, table: str, columns: Sequence[str]) -> pl.LazyFrame:
    path = next((path for path in folder.glob("*") if path.name.upper() == f"{table}.CSV"), None)
    if path is None:
        raise InputError(
            f"{folder} has no {table}.csv. Give --athena the folder of an unzipped Athena download."
        )
    rows = pl.scan_csv(
        path, separator="\t", quote_char=None, infer_schema=False, encoding="utf8-lossy", glob=False
    )
    rows = rows.rename(str.lower)
    if missing := set(columns) - set(rows.collect_schema()):
        raise InputError(
            f"{path} has no column {min(missing)}. It must be tab-separated, as Athena gives it."
        )
    return rows.select(columns)


def _rows(query: pl.LazyFrame) -> list[Any]:
    return query.collect(engine="streaming").rows()
