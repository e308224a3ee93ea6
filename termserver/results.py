"""What the client returns. The fields are the columns of the SQL functions, in their order."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

Decision = Literal["auto", "review", "no_match"]


@dataclass(frozen=True, slots=True)
class Match:
    """One concept that a phrase may mean. With the decision `no_match` it has no concept."""

    rank: int
    concept_code: str | None
    concept_name: str | None
    hierarchy: str | None
    matched_term: str | None
    score: float | None  # Similarity.
    confidence: float | None  # The chance of being right.
    decision: Decision
    flags: list[str]  # Why it is not `auto`.
    release: str


@dataclass(frozen=True, slots=True)
class HierarchyMatch(Match):
    hierarchy_count: int  # How many of the 1,000 nearest terms are in this match's hierarchy.


@dataclass(frozen=True, slots=True)
class Reason:
    topic: str
    detail: str


@dataclass(frozen=True, slots=True)
class Abbreviation:
    abbreviation: str
    meanings: list[str]
    source: Literal["site", "model"]  # A model has the built-in ones, and those it learned from the terms.


@dataclass(frozen=True, slots=True)
class ConceptRow:
    concept_code: str
    concept_name: str
    semantic_tag: str | None
    hierarchy: str | None
    active: bool


@dataclass(frozen=True, slots=True)
class Name:
    term: str
    type: str
    language: str | None
    preferred_in: list[str]
    acceptable_in: list[str]


@dataclass(frozen=True, slots=True)
class Attribute:
    """Its value is a concept or a concrete `value`."""

    group_number: int
    type_code: str
    type_name: str
    concept_code: str | None
    concept_name: str | None
    value: float | str | bool | None


@dataclass(frozen=True, slots=True)
class Membership:
    kind: str
    refset_code: str
    refset_name: str | None
    target: str | None
    target_name: str | None
    fields: dict[str, Any] | None


@dataclass(frozen=True, slots=True)
class Replacement:
    concept_code: str
    concept_name: str
    association: str
    is_equivalent: bool  # False: a person must choose.


@dataclass(frozen=True, slots=True)
class Translation:
    concept_code: str
    concept_name: str
    target_code: str | None
    refset_code: str
    refset_name: str | None
    map_group: int | None
    map_priority: int | None
    map_rule: str | None
    map_advice: str | None
    relation: str


@dataclass(frozen=True, slots=True)
class Concept(ConceptRow):
    names: list[Name]
    parents: list[ConceptRow]
    children: list[ConceptRow]
    attributes: list[Attribute]
    memberships: list[Membership]
    maps: list[Translation]
    replacements: list[Replacement]

    @property
    def retirement_reason(self) -> str | None:
        reasons = (m.target_name or m.target for m in self.memberships if m.kind == "reason")
        return None if self.active else next(reasons, None)


@dataclass(frozen=True, slots=True)
class SearchHit:
    rank: int
    concept_code: str
    concept_name: str
    semantic_tag: str | None
    hierarchy: str | None
    matched_term: str


@dataclass(frozen=True, slots=True)
class SimilarConcept:
    rank: int
    concept_code: str
    concept_name: str
    hierarchy: str | None
    score: float


@dataclass(frozen=True, slots=True)
class SimilarWord:
    rank: int
    word: str
    score: float


@dataclass(frozen=True, slots=True)
class PathStep:
    """A concept on a path, and the relationship that leads to it from the step before."""

    step: int
    concept_code: str
    concept_name: str
    type_code: str | None
    type_name: str | None
    direction: Literal["forward", "backward"] | None


@dataclass(frozen=True, slots=True)
class Change:
    change: Literal["added", "retired", "renamed", "moved"]
    concept_code: str
    concept_name: str
    before: str | None
    after: str | None


@dataclass(frozen=True, slots=True)
class ReleaseRow:
    release_id: int
    terminology: str
    version: str
    is_current: bool
    format: str
    edition: str | None
    concepts: int
    models: list[str]
    loaded_at: datetime


@dataclass(frozen=True, slots=True)
class ScopeRow:
    name: str
    concepts: int | None  # None: its ECL cannot be evaluated on this release.
    with_descendants: bool
    ecl: str | None


@dataclass(frozen=True, slots=True)
class LoadReport:
    release: str
    is_new: bool  # False: these files were loaded already.
    is_current: bool
    concepts: int
    active_concepts: int
    descriptions: int
    relationships: int
    refset_members: int
    models: list[str]
    notes: list[str]
