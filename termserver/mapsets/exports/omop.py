"""The OMOP CDM's table source_to_concept_map, as CSV."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import polars as pl

from termserver.code_systems import SNOMED_CT
from termserver.errors import InputError
from termserver.files.writing import write_delimited
from termserver.mapsets.exports.athena import Athena, read_athena
from termserver.mapsets.exports.common import Export
from termserver.mapsets.results import MapRow

CODE_CHARACTERS, VOCABULARY_CHARACTERS, DESCRIPTION_CHARACTERS = 50, 20, 255  # The CDM's column widths.
NO_MATCHING_CONCEPT = (0, "None")
UNSAID = ("narrower", "inexact")  # The table has no column for the relation.
ALWAYS = ("1970-01-01", "2099-12-31")
COLUMNS = [
    *("source_code", "source_concept_id", "source_vocabulary_id", "source_code_description"),
    *("target_concept_id", "target_vocabulary_id", "valid_start_date", "valid_end_date", "invalid_reason"),
]


@dataclass(frozen=True)
class Omop:
    athena: Path | None
    vocabulary: str | None  # OMOP's name for the terminology.
    source_vocabulary: str | None

    def write(self, export: Export, file: BinaryIO) -> int:
        source_vocabulary = self.source_vocabulary or export.header.name
        if len(source_vocabulary) > VOCABULARY_CHARACTERS:
            raise InputError(
                f"OMOP allows {VOCABULARY_CHARACTERS} characters in a vocabulary's id. "
                f"Give a shorter one than {source_vocabulary!r} with --source-vocabulary."
            )
        athena, table = self._read_athena(export), {}
        ambiguous = _ambiguous(export.rows)
        for rows in export.settled():
            if reason := _obstacle(rows, athena, ambiguous):
                export.left_out[reason] += 1
                continue
            code, text = rows[0].source_code, rows[0].source_text[:DESCRIPTION_CHARACTERS] or None
            targets = [t for row in rows if row.concept_code for t in athena.standard[row.concept_code]]
            for target in targets or [NO_MATCHING_CONCEPT]:  # A repeated row would double the ETL's records.
                table[code, target] = (code, 0, source_vocabulary, text, *target, *ALWAYS, None)
        write_delimited(
            pl.DataFrame(list(table.values()), COLUMNS, orient="row", infer_schema_length=None), file
        )
        return len(table)

    def _read_athena(self, export: Export) -> Athena:
        if self.athena is None:
            raise InputError(
                "OMOP's target_concept_id is OMOP's own number, which only its vocabulary files can give.\n"
                "Download them from athena.ohdsi.org, and name their folder with --athena."
            )
        vocabulary = self.vocabulary or ("SNOMED" if export.header.target_uri == SNOMED_CT else None)
        if vocabulary is None:
            raise InputError(f"Give OMOP's vocabulary_id for {export.header.terminology} with --vocabulary.")
        return read_athena(
            self.athena, vocabulary, {row.concept_code for row in export.rows if row.concept_code}
        )


def _ambiguous(rows: Sequence[MapRow]) -> set[str]:
    """An ETL joins on the code alone, so it would give the targets of one text to the records of another."""
    meanings: dict[str, dict[object, set[object]]] = defaultdict(lambda: defaultdict(set))
    for row in rows:
        meanings[row.source_code][row.source_text, row.scope].add((row.concept_code, row.relation in UNSAID))
    return {code for code, by_text in meanings.items() if len(set(map(frozenset, by_text.values()))) > 1}


def _obstacle(rows: Sequence[MapRow], athena: Athena, ambiguous: set[str]) -> str | None:
    """Targets that apply together go in together or not at all."""
    codes = [row.concept_code for row in rows if row.concept_code]
    if rows[0].relation in UNSAID:
        return f"{rows[0].relation}, which OMOP cannot say"
    if rows[0].source_code in ambiguous:
        return "a code with several meanings, which OMOP cannot tell apart"
    if len(rows[0].source_code) > CODE_CHARACTERS:
        return f"a code of over {CODE_CHARACTERS} characters"
    if not all(code in athena.standard for code in codes):
        return "no standard concept in the Athena files"
    if athena.with_value.intersection(codes):
        return 'needs "Maps to value", which this table cannot hold'
    return None
