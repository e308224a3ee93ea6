"""Writes tables as an RF2 Snapshot package, laid out like the International Edition."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import polars as pl

from termserver import snomed


@dataclass(frozen=True)
class File:
    stem: str  # The path under Snapshot/, up to the edition and the date.
    own_columns: str

    @property
    def columns(self) -> list[str]:
        return ["id", "effectiveTime", "active", "moduleId", *self.own_columns.split()]


def _refset(stem: str, own_columns: str = "") -> File:
    return File(stem, f"refsetId referencedComponentId {own_columns}")


_TERM = "conceptId languageCode typeId term caseSignificanceId"
_ROLE = "relationshipGroup typeId characteristicTypeId modifierId"

CONCEPT = File("Terminology/sct2_Concept_Snapshot", "definitionStatusId")
DESCRIPTION = File("Terminology/sct2_Description_Snapshot-en", _TERM)
TEXT_DEFINITION = File("Terminology/sct2_TextDefinition_Snapshot-en", _TERM)
RELATIONSHIP = File("Terminology/sct2_Relationship_Snapshot", f"sourceId destinationId {_ROLE}")
CONCRETE_VALUE = File("Terminology/sct2_RelationshipConcreteValues_Snapshot", f"sourceId value {_ROLE}")
OWL_EXPRESSION = _refset("Terminology/sct2_sRefset_OWLExpressionSnapshot", "owlExpression")
LANGUAGE = _refset("Refset/Language/der2_cRefset_LanguageSnapshot-en", "acceptabilityId")
SIMPLE = _refset("Refset/Content/der2_Refset_SimpleSnapshot")
ASSOCIATION = _refset("Refset/Content/der2_cRefset_AssociationSnapshot", "targetComponentId")
ATTRIBUTE_VALUE = _refset("Refset/Content/der2_cRefset_AttributeValueSnapshot", "valueId")
SIMPLE_MAP = _refset("Refset/Map/der2_sRefset_SimpleMapSnapshot", "mapTarget")
EXTENDED_MAP = _refset(
    "Refset/Map/der2_iisssccRefset_ExtendedMapSnapshot",
    "mapGroup mapPriority mapRule mapAdvice mapTarget correlationId mapCategoryId",
)
MODULE_DEPENDENCY = _refset(
    "Refset/Metadata/der2_ssRefset_ModuleDependencySnapshot", "sourceEffectiveTime targetEffectiveTime"
)

Table = tuple[File, pl.DataFrame]

_USUAL_VALUES: dict[str, int | pl.Expr] = {
    "active": True,
    "definitionStatusId": snomed.PRIMITIVE,
    "languageCode": pl.lit("en"),
    "caseSignificanceId": pl.when(pl.col("term").str.contains(".[A-Z]"))
    .then(snomed.CASE_SENSITIVE)
    .otherwise(snomed.CASE_INSENSITIVE),
    "characteristicTypeId": snomed.INFERRED,
    "modifierId": snomed.EXISTENTIAL,
}


@dataclass(frozen=True)
class Package:
    name: str
    edition: str  # As in file names, such as INT.
    module: int
    released: date

    @property
    def effective_time(self) -> str:
        return f"{self.released:%Y%m%d}"

    def write(self, target: Path, tables: Iterable[Table]) -> None:
        """Zip the tables, one at a time. A column that a table lacks is filled with its usual value."""
        folder = f"{self.name}_{self.effective_time}T120000Z/Snapshot"
        with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for file, rows in tables:
                path = f"{folder}/{file.stem}_{self.edition}_{self.effective_time}.txt"
                with archive.open(path, "w", force_zip64=True) as entry:
                    self._complete(file, rows).write_csv(
                        entry, separator="\t", line_terminator="\r\n", quote_style="never"
                    )

    def _complete(self, file: File, rows: pl.DataFrame) -> pl.DataFrame:
        usual = {**_USUAL_VALUES, "moduleId": self.module, "effectiveTime": int(self.effective_time)}
        missing = {name: usual[name] for name in file.columns if name not in rows.columns}
        return rows.with_columns(**missing).select(file.columns).cast({"active": pl.UInt8})
