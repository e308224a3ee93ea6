"""The row model: what every loader returns, whatever the format of its files.

`CODE` columns hold text. A format whose codes are all integers may use `pl.Int64` for all of them, which
joins faster. Other text columns may be categorical. A column that a format has no value for may be left out.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import Any

import polars as pl

CODE = pl.String
SEMANTIC_TAG = r"\s\(([^()]+)\)\s*$"  # As it ends an FSN.


class DescriptionType(StrEnum):
    FSN = "fsn"  # The name with its semantic tag: "Asthma (disorder)".
    SYNONYM = "synonym"  # Means exactly the concept. The preferred name is one of these.
    NARROW = "narrow"
    BROAD = "broad"
    RELATED = "related"
    DEFINITION = "definition"


class MemberKind(StrEnum):
    """What a refset member says about its component, so that queries need know no refset by its code."""

    SIMPLE = "simple"
    REASON = "reason"  # Why it was retired; the target is the reason.
    REPLACEMENT = "replacement"  # The target can stand in for it: SAME AS, REPLACED BY.
    ALTERNATIVE = "alternative"  # The target might: POSSIBLY EQUIVALENT TO, WAS A, OBO's `consider`.
    ASSOCIATION = "association"  # Any other link to a component.
    MAP = "map"  # The target is a code in another system.
    OTHER = "other"


_PROVENANCE: dict[str, Any] = {"active": pl.Boolean, "module": CODE, "effective_time": pl.Date}

CONCEPTS = pl.Schema(
    {"code": CODE, "name": pl.String, "semantic_tag": pl.String, "primitive": pl.Boolean, **_PROVENANCE}
)
_REFSETS: Any = pl.List(CODE)
DESCRIPTIONS = pl.Schema(
    {
        "code": CODE,
        "concept_code": CODE,
        "term": pl.String,
        "language": pl.String,
        "type": pl.String,  # A DescriptionType.
        "case_significance": CODE,
        "preferred_in": _REFSETS,  # Language refsets, from their active members.
        "acceptable_in": _REFSETS,
        **_PROVENANCE,
    }
)
_ATTRIBUTE: dict[str, Any] = {
    "source_code": CODE,
    "type_code": CODE,
    "group_number": pl.Int32,
    "active": pl.Boolean,
}
RELATIONSHIPS = pl.Schema({**_ATTRIBUTE, "destination_code": CODE})
CONCRETE_VALUES = pl.Schema({**_ATTRIBUTE, "value": pl.String})  # JSON: 500, "text" or true.
MEMBERS = pl.Schema(
    {
        "code": pl.String,
        "refset_code": CODE,
        "component_code": CODE,
        "kind": pl.String,  # A MemberKind.
        "target": pl.String,
        "fields": pl.String,  # A JSON object of the refset's own columns; codes in it are strings.
        **_PROVENANCE,
    }
)


@dataclass(frozen=True)
class Dialect:
    tag: str  # Such as "en-GB" or "es".
    refset_code: str


@dataclass(frozen=True)
class Content:
    """One whole release.

    Concept codes are unique and every concept has a name. Rows that refer to a missing concept may stay:
    the load leaves them out and counts them. It also reports is-a cycles and parentless concepts.
    """

    concepts: pl.DataFrame
    descriptions: pl.DataFrame
    relationships: pl.DataFrame
    concrete_values: pl.DataFrame = field(default_factory=CONCRETE_VALUES.to_frame)
    members: pl.DataFrame = field(default_factory=MEMBERS.to_frame)
    is_a: str = "is_a"  # The type code of the relationships that form the hierarchy.
    root: str | None = None  # Its children are the top levels. None: worked out from the hierarchy.
    released: date | None = None
    edition: str | None = None  # A release of another edition does not become current by itself.
    uri: str | None = None  # The code system's URI.
    dialects: tuple[Dialect, ...] = ()  # In order of preference.
    notes: tuple[str, ...] = ()  # What the user should know about how the files were read.
    # Stored as Parquet and handed back as `base` when later files are loaded onto this release.
    source: Mapping[str, pl.DataFrame] = field(default_factory=dict)


@dataclass(frozen=True)
class Loader:
    """A format, published under the entry point group `termserver.loaders`.

    `read(paths, progress, **options)` takes a sequence of `Path` and a `Progress`, and raises `InputError`
    for files it cannot use. A format that can extend a loaded release takes the option `base`.
    """

    read: Callable[..., Content]
    default_name: str | None = None  # None: the first file's stem.
    date_format: str = "%Y-%m-%d"  # How the format writes the date that becomes a release's version.
