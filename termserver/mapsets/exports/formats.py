"""Chooses the writer for an export."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import polars as pl

from termserver.errors import InputError
from termserver.files.replacing import replacing
from termserver.files.writing import WRITERS
from termserver.mapsets.exports import fhir, sssom
from termserver.mapsets.exports.common import Export
from termserver.mapsets.exports.omop import Omop
from termserver.mapsets.results import EXPORT_FORMATS, ExportReport, MapRow

ENDINGS = {".sssom.tsv": "sssom", ".json": "fhir", **{f".{name}": name for name in EXPORT_FORMATS}}
TYPES: dict[str, Any] = {
    "frequency": pl.Int64,
    "target_count": pl.Int64,
    "confidence": pl.Float64,
    "flags": pl.List(pl.String),
    "decided_at": pl.Datetime(time_zone="UTC"),
}
# A previous or proposed code is not a mapping, and a loader must not be able to take it for one.
TABLE = {
    name: TYPES.get(name, pl.String) for name in MapRow.__dataclass_fields__ if not name.endswith("_codes")
}


def write_export(export: Export, path: Path | None, format: str | None, omop: Omop) -> ExportReport:
    """To standard output, without a path."""
    writers: dict[str, Callable[[Export, BinaryIO], int]] = {
        **{name: partial(_write_table, name) for name in EXPORT_FORMATS},
        "sssom": sssom.write,
        "fhir": fhir.write,
        "omop": omop.write,
    }
    name = path.name.lower() if path else ".csv"
    format = format or next((named for ending, named in ENDINGS.items() if name.endswith(ending)), None)
    if format not in writers:
        raise InputError(f"Choose the export's format with --format: {', '.join(EXPORT_FORMATS)}.")
    if name.endswith((".xlsx", ".parquet")) and not name.endswith(format):
        raise InputError(f"The format {format} does not fit the name {path}.")
    if omop != Omop(None, None, None) and format != "omop":
        raise InputError("--athena, --vocabulary and --source-vocabulary need --format omop.")
    with replacing(path) if path else nullcontext(sys.stdout.buffer) as file:
        return ExportReport(writers[format](export, file), export.left_out)


def _write_table(format: str, export: Export, file: BinaryIO) -> int:
    """Every code has a row. One in doubt has its status, and no concept."""
    columns = {name: [getattr(row, name) for row in export.rows] for name in TABLE}
    WRITERS[f".{format}"](pl.DataFrame(columns, TABLE), file)
    return len(export.rows)
