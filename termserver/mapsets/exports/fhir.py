"""A FHIR R4 ConceptMap."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import BinaryIO

from termserver.mapsets.exports.common import Export, relation_of_each, remarks
from termserver.mapsets.results import MapRow

# R4 reads these from target to source too: "wider" is a target that is wider than the source.
EQUIVALENCE = {"equivalent": "equivalent", "broader": "wider", "narrower": "narrower", "inexact": "inexact"}
# Invariant cmd-1 wants a comment on these two.
DEFAULT_COMMENTS = {
    "narrower": "The reviewer found the target narrower than the source.",
    "inexact": "The reviewer found that the target and the source overlap in part.",
}
CODE = re.compile(r"\S+( \S+)*")


def write(export: Export, file: BinaryIO) -> int:
    source, target = export.uris("FHIR")
    header, elements, written = export.header, [], 0
    for rows in export.settled():
        if CODE.fullmatch(rows[0].source_code):
            targets = [_target(row, rows) for row in rows]
            written += len(targets)
            elements.append(
                _filled(
                    {"code": rows[0].source_code, "display": _line(rows[0].source_text), "target": targets}
                )
            )
        else:
            export.left_out["a code with spacing that FHIR forbids"] += 1
    group = {"source": source, "target": target, "targetVersion": header.target_version, "element": elements}
    resource = {
        "resourceType": "ConceptMap",
        "id": str(export.identity),
        "url": export.identity.urn,
        "name": "Map_" + re.sub(r"[^A-Za-z0-9]", "_", header.name),
        "title": header.name,
        "status": "active",
        "date": datetime.now(UTC).isoformat(timespec="seconds"),
        "description": f"Local codes mapped to {header.release}.",
        "group": [_filled(group)] if elements else None,
    }
    file.write(json.dumps(_filled(resource), ensure_ascii=False, indent=2).encode() + b"\n")
    return written


def _target(row: MapRow, rows: Sequence[MapRow]) -> dict[str, object]:
    relation = relation_of_each(rows) or ""
    by_default = "Mapped automatically." if row.status == "auto" else DEFAULT_COMMENTS.get(relation)
    return _filled(
        {
            "code": row.concept_code,
            "display": _line(row.concept_name),
            "equivalence": EQUIVALENCE.get(relation, "unmatched"),
            "comment": _line(remarks(row, rows)) or by_default,
        }
    )


def _line(text: str | None) -> str:
    """FHIR's strings have no control characters."""
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text or "").split())


def _filled(element: Mapping[str, object]) -> dict[str, object]:
    """FHIR has no empty values."""
    return {name: value for name, value in element.items() if value}
