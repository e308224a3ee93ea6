"""SSSOM/TSV: a YAML header in comments, then a row for each mapping."""

import json
import re
from collections.abc import Sequence
from datetime import date
from typing import BinaryIO
from urllib.parse import quote

import polars as pl

from termserver.code_systems import SNOMED_CT
from termserver.files.writing import write_delimited
from termserver.mapsets.exports.common import Export, relation_of_each, remarks
from termserver.mapsets.results import MapRow

# A predicate says what the object is to the subject.
PREDICATES = {
    "equivalent": "skos:exactMatch",
    "broader": "skos:broadMatch",
    "narrower": "skos:narrowMatch",
    "inexact": "skos:relatedMatch",
}
COLUMNS = [
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label", "mapping_justification"),
    *("author_label", "object_source", "mapping_date", "confidence", "comment"),
]
UNPUBLISHED = "https://w3id.org/sssom/mappings/"  # The SSSOM toolkit's own, for a set with no address.
OBO_URI = "http://purl.obolibrary.org/obo/"


class Prefixes(dict[str, str]):
    """The curie_map, which grows as identifiers are made."""

    def curie(self, prefix: str, base: str, local: str) -> str:
        """Escaped: readers drop a row whose identifier has a space in it."""
        self[prefix] = base
        return f"{prefix}:{quote(local, safe='')}"

    def in_system(self, prefix: str, system: str, code: str) -> str:
        if system == SNOMED_CT:
            return self.curie("SCTID", "http://snomed.info/id/", code)
        if system.startswith(OBO_URI) and (parts := re.fullmatch(r"([A-Za-z]\w*):(.+)", code)):
            return self.curie(parts[1], f"{OBO_URI}{parts[1]}_", parts[2])
        ending = "" if system[-1] in "/#:_=" else "/" if "://" in system else ":"
        return self.curie(prefix, system + ending, code)

    def system(self, uri: str) -> str:
        base, local = re.findall(r"(.*[/#:])(.+)", uri.rstrip("/#:"))[0]
        return self.curie("obo" if base == OBO_URI else "system", base, local)


def write(export: Export, file: BinaryIO) -> int:
    source, target = export.uris("SSSOM")
    prefixes = Prefixes()
    mappings = [_mapping(row, rows, prefixes, source, target) for rows in export.settled() for row in rows]
    metadata = {
        "mapping_set_id": f"{UNPUBLISHED}{export.identity}",
        "mapping_set_title": export.header.name,
        "license": "https://w3id.org/sssom/license/unspecified",
        "publication_date": date.today().isoformat(),
        "object_source_version": export.header.target_version,
        "mapping_tool": "termserver",
    }
    # A JSON string is a YAML string.
    lines = ["curie_map:" if prefixes else "curie_map: {}"]
    lines += [f"  {json.dumps(prefix)}: {json.dumps(base)}" for prefix, base in sorted(prefixes.items())]
    lines += [f"{name}: {json.dumps(value)}" for name, value in metadata.items()]
    file.write("".join(f"#{line}\n" for line in lines).encode())
    write_delimited(pl.DataFrame(mappings, dict.fromkeys(COLUMNS, pl.String), orient="row"), file, "\t")
    return len(mappings)


def _mapping(
    row: MapRow, rows: Sequence[MapRow], prefixes: Prefixes, source: str, target: str
) -> list[object]:
    cells = [
        prefixes.in_system("source", source, row.source_code),
        row.source_text,
        PREDICATES[relation_of_each(rows) or "equivalent"],
        prefixes.in_system("target", target, row.concept_code) if row.concept_code else "sssom:NoTermFound",
        row.concept_name,
        "semapv:CompositeMatching" if row.status == "auto" else "semapv:ManualMappingCuration",
        row.reviewer,
        prefixes.system(target),
        row.decided_at and row.decided_at.date(),
        row.confidence,
        remarks(row, rows),
    ]
    # The format allows quoted line breaks, but its readers go line by line.
    return [None if cell is None else " ".join(str(cell).split()) or None for cell in cells]
