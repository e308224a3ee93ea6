"""The things that a map set is made of."""

import hashlib
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from termserver.mapsets.results import Status
from termserver.restriction import Restriction
from termserver.results import Match
from termserver.row_scope import ANYWHERE, RowScope

CANDIDATES = 5
RELATIONS = ("equivalent", "broader", "narrower", "inexact")  # What the target is to the source.
VERDICTS = (*RELATIONS, "no_map", "unsure")

Targets = tuple[str, ...]


def wording(text: str) -> str:
    """What two texts share if they are the same. Punctuation counts: "?angina" is not angina."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


@dataclass(frozen=True)
class Scope:
    """Where an entry's targets must lie. Its parts intersect."""

    within: Targets = ()
    named: str | None = None
    leaves: bool = False
    ecl: str | None = None
    own: RowScope = ANYWHERE

    @classmethod
    def of(cls, shared: Restriction, own: RowScope) -> Self:
        within = tuple(sorted(set(shared.within or ())))
        return cls(within, shared.scope, shared.leaves, shared.ecl, own)

    @classmethod
    def from_json(cls, parts: dict[str, Any]) -> Self:
        own = RowScope(tuple(parts["own"]["within"]), parts["own"]["scope"])
        return cls(tuple(parts["within"]), parts["named"], parts["leaves"], parts["ecl"], own)

    @property
    def shared(self) -> Self:
        return replace(self, own=ANYWHERE)

    @property
    def restriction(self) -> Restriction:
        return Restriction(list(self.within) or None, self.leaves, self.named, self.ecl)

    @cached_property
    def label(self) -> str:
        """Identifies it, whether it came from options or from a column."""
        parts = {f"within {'|'.join(codes)}" for codes in (self.within, self.own.within) if codes}
        parts |= {f"scope {name}" for name in (self.named, self.own.scope) if name}
        parts |= {"leaves"} if self.leaves else set()
        parts |= {f"ecl {' '.join(self.ecl.split())}"} if self.ecl else set()
        return "; ".join(sorted(parts))


@dataclass(frozen=True, slots=True)
class Header:
    """A map set's own row."""

    id: int
    name: str
    terminology: str
    release: str
    model: str | None
    source_uri: str | None
    target_uri: str | None
    target_version: str | None


@dataclass(frozen=True, slots=True)
class Suggestion:
    """What the mapper says of a text."""

    candidates: Targets
    decision: Status
    flags: tuple[str, ...]
    confidence: float | None

    @classmethod
    def of(cls, matches: Sequence[Match]) -> Self:
        codes = tuple(match.concept_code for match in matches[:CANDIDATES] if match.concept_code)
        return cls(codes, matches[0].decision, tuple(matches[0].flags), matches[0].confidence)


@dataclass(frozen=True, slots=True)
class Outcome:
    """Where an entry stands. Only `auto` and `reviewed` have targets."""

    status: Status
    flags: tuple[str, ...] = ()
    decision_id: int | None = None
    targets: Targets = ()
    target_names: tuple[str, ...] = ()
    previous: Targets = ()  # The targets that it had before it went back to review.
    proposal: Targets = ()


@dataclass(frozen=True, slots=True)
class Entry:
    """A local code with one text, in one scope."""

    key: str
    code: str
    text: str
    scope: Scope
    frequency: int
    suggestion: Suggestion
    is_superseded: bool = False
    auto_target: str | None = None
    outcome: Outcome = Outcome("review")


@dataclass(frozen=True, slots=True)
class Decision:
    id: int
    code: str
    text: str
    scope: str
    verdict: str
    targets: Targets
    comment: str | None
    reviewer: str
    workbook: str | None

    @property
    def answer(self) -> tuple[str, frozenset[str]]:
        return self.verdict, frozenset(self.targets)


def entry_key(mapset: str, code: str, text: str, scope: Scope) -> str:
    return hashlib.sha256(json.dumps([mapset, code, wording(text), scope.label]).encode()).hexdigest()[:24]
