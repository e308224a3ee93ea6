"""What the client returns about map sets."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, get_args

Status = Literal["auto", "reviewed", "no_map", "review", "no_match"]
STATUSES: tuple[Status, ...] = get_args(Status)
EXPORT_FORMATS = ("csv", "tsv", "xlsx", "parquet", "sssom", "fhir", "omop")


@dataclass(frozen=True, slots=True)
class MapSetRow:
    name: str
    release: str
    auto: int
    reviewed: int
    no_map: int
    review: int
    no_match: int
    source_uri: str | None
    target_uri: str | None


@dataclass(frozen=True, slots=True)
class MapRow:
    """A row of the view `current_map`."""

    source_code: str
    source_text: str
    scope: str | None
    frequency: int
    status: Status
    relation: str | None  # What the target is to the source.
    concept_code: str | None
    concept_name: str | None
    target_count: int  # Above 1, this row's concept applies together with those of its neighbours.
    confidence: float | None
    flags: list[str]
    reviewer: str | None
    decided_at: datetime | None
    comment: str | None
    reused_from: str | None  # The code with the same text that the decision was made for.
    release: str
    previous_codes: list[str]
    proposed_codes: list[str]


@dataclass(frozen=True, slots=True)
class LoggedDecision:
    """A row of the view `decision_log`."""

    decision_id: int
    source_code: str
    source_text: str
    scope: str | None
    decision: str
    concept_codes: list[str]
    concept_names: list[str]
    comment: str | None
    reviewer: str
    decided_at: datetime
    release: str
    recorded_by: str  # The database role.


@dataclass(frozen=True, slots=True)
class MapChange:
    """What an upgrade does to one local code."""

    source_code: str
    source_text: str
    was: Status
    status: Status
    flags: list[str]
    previous_codes: list[str]
    proposed_codes: list[str]
    concept_codes: list[str]


@dataclass(frozen=True, slots=True)
class UpgradeReport:
    old_release: str
    new_release: str
    changes: list[MapChange]


@dataclass(frozen=True, slots=True)
class ImportReport:
    recorded: int
    unchanged: int  # Decisions that the log had already.
    undecided: int
    bad_rows: list[str]  # Each with its place and its cause. Nothing of them is recorded.


@dataclass(frozen=True, slots=True)
class ExportReport:
    rows: int
    left_out: Counter[str]  # Local codes, by reason.
