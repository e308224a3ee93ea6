"""A parsed expression. The brief and long syntaxes give the same tree."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

Joiner = Literal["and", "or", "minus"]


@dataclass(frozen=True)
class Concept:
    code: str


@dataclass(frozen=True)
class AlternateId:
    scheme: str
    code: str


@dataclass(frozen=True)
class Anything:
    """`*`."""


@dataclass(frozen=True)
class Related:
    operator: str  # As the brief syntax writes it, such as `<<`.
    focus: "Constraint"


@dataclass(frozen=True)
class MemberOf:
    refsets: "Constraint"
    fields: tuple[str, ...] = ()  # What `^ [...]` asks for.
    filters: tuple["Filter", ...] = ()


@dataclass(frozen=True)
class Compound:
    joiner: Joiner
    parts: tuple["Constraint", ...]


@dataclass(frozen=True)
class Dotted:
    focus: "Constraint"
    attributes: tuple["Constraint", ...]


@dataclass(frozen=True)
class Refined:
    focus: "Constraint"
    refinement: "Refinement"


@dataclass(frozen=True)
class Filtered:
    focus: "Constraint"
    blocks: tuple["FilterBlock", ...]


@dataclass(frozen=True)
class WithHistory:
    focus: "Constraint"
    associations: "Constraint | str"  # Refsets, or a profile: min, mod or max.


Constraint = (
    Concept
    | AlternateId
    | Anything
    | Related
    | MemberOf
    | Compound
    | Dotted
    | Refined
    | Filtered
    | WithHistory
)


@dataclass(frozen=True)
class Text:
    technique: str | None  # match or wild, where it is written.
    escaped: str  # What stands between the quotes.


@dataclass(frozen=True)
class Texts:
    alternatives: tuple[Text, ...]


@dataclass(frozen=True)
class Times:
    alternatives: tuple[str, ...]  # YYYYMMDD, or empty for what is unpublished.


@dataclass(frozen=True)
class Words:
    alternatives: tuple[str, ...]  # Keywords in their long form, language codes or description ids.


@dataclass(frozen=True)
class Dialect:
    refsets: Constraint | str  # Or an alias.
    acceptabilities: tuple[str, ...]  # preferred, acceptable. Empty allows both.


@dataclass(frozen=True)
class Dialects:
    alternatives: tuple[Dialect, ...]


@dataclass(frozen=True)
class Comparison:
    operator: str  # = != < <= > >=
    value: Constraint | Decimal | bool | Texts | Times | Words | Dialects


@dataclass(frozen=True)
class Filter:
    name: str  # A keyword or a refset's field, in lower case.
    comparison: Comparison


@dataclass(frozen=True)
class FilterBlock:
    """Filters that one row must pass together."""

    rows: Literal["description", "concept", "member"]
    filters: tuple[Filter, ...]

    @property
    def sets_activity(self) -> bool:
        return any(each.name == "active" for each in self.filters)


@dataclass(frozen=True)
class Cardinality:
    least: int = 1
    most: int | None = None


@dataclass(frozen=True)
class Attribute:
    cardinality: Cardinality
    is_reversed: bool
    name: Constraint
    comparison: Comparison


@dataclass(frozen=True)
class Group:
    cardinality: Cardinality
    refinement: "Refinement"


@dataclass(frozen=True)
class Conditions:
    joiner: Joiner
    parts: tuple["Refinement", ...]


Refinement = Attribute | Group | Conditions
