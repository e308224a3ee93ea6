"""The JSON API's requests, and those of its replies that the client has no type for."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from termserver.results import ConceptRow, Match, ScopeRow
from termserver.web.limits import MAX_BATCH_PHRASES, MAX_MATCHES, MAX_PAGE_CONCEPTS

K = Annotated[int, Field(ge=1, le=MAX_MATCHES, description="How many results.")]


class OnTerminology(BaseModel):
    model_config = ConfigDict(extra="forbid")  # A misspelt restriction must not widen the results in silence.

    terminology: str | None = Field(
        None, description="NAME or NAME@VERSION. Needed where several are loaded."
    )


class Restricted(OnTerminology):
    within: list[str] | None = Field(None, description="Only these codes and their descendants.")
    leaves: bool = Field(False, description="Only concepts without children.")
    scope: str | None = Field(None, description="Only the concepts of a named scope.")
    ecl: str | None = Field(None, description="Only the concepts of an ECL expression.")

    @property
    def restriction(self) -> dict[str, Any]:
        return {"within": self.within, "leaves": self.leaves, "scope": self.scope, "ecl": self.ecl}


class OnePhrase(Restricted):
    phrase: str = Field(examples=["hart attack"])
    k: K = 5
    model: str | None = None


class ManyPhrases(Restricted):
    phrases: list[str | None] = Field(
        max_length=MAX_BATCH_PHRASES, examples=[["hart attack", "no pneumonia"]]
    )
    k: K = 1
    model: str | None = None


class TypedText(Restricted):
    text: str = Field(examples=["myo inf"])
    k: K = 10


class InLanguage(OnTerminology):
    language: str | None = Field(None, description="A language or dialect, such as es or en-GB.")


class Expression(InLanguage):
    expression: str = Field(examples=["*"])
    offset: int = Field(0, ge=0, lt=2**31)
    count: int = Field(100, ge=0, le=MAX_PAGE_CONCEPTS)


@dataclass(frozen=True)
class Mapped:
    phrase: str | None
    matches: list[Match]


@dataclass(frozen=True)
class ConceptPage:
    total: int
    offset: int
    concepts: list[ConceptRow]


@dataclass(frozen=True)
class Terminology:
    terminology: str
    version: str
    is_current: bool
    is_default: bool
    concepts: int
    models: list[str]
    scopes: list[ScopeRow]


@dataclass(frozen=True)
class Health:
    status: str


@dataclass(frozen=True)
class Problem:
    detail: str
