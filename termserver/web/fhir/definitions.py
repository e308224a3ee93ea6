"""A ValueSet resource, as far as it decides the members or is sent back with them."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from termserver.web.fhir.inputs import Element, Text
from termserver.web.limits import MAX_VALUE_SET_RULES


class _Strict(Element, extra="forbid"):
    """Refuses unknown elements: passing over a misspelt `exclude` or `filter` would widen the set."""

    @model_validator(mode="before")
    @classmethod
    def _without_notes(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {k: v for k, v in given.items() if k not in ("id", "extension", "copyright") and k[:1] != "_"}


class Filter(_Strict):
    property: Text
    op: Text
    value: Text


class Listed(Element):
    code: Text


class Rule(_Strict):
    """An include or an exclude."""

    system: Text | None = None
    version: Text | None = None
    concept: list[Listed] = Field(default=[], min_length=1)
    filter: list[Filter] = Field(default=[], min_length=1)
    value_set: list[Text] = Field(default=[], min_length=1)

    @model_validator(mode="after")
    def _names_its_source(self) -> Self:
        if not self.system and (self.concept or self.filter or not self.value_set):
            raise ValueError("it needs a system, or else only valueSet")
        return self


class Compose(_Strict):
    locked_date: str | None = None
    inactive: bool | None = None
    include: list[Rule] = Field(min_length=1)
    exclude: list[Rule] = Field(default=[])
    property: list[Text] = Field(default=[])  # A hint, which a server is free to pass over.


class ValueSet(Element):
    resource_type: Literal["ValueSet"] = "ValueSet"
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9.-]{1,64}$")] | None = None
    url: str | None = None
    version: str | None = None
    name: str | None = None
    title: str | None = None
    status: Literal["draft", "active", "retired", "unknown"] = "active"
    experimental: bool | None = None
    date: str | None = None
    compose: Compose | None = None
    contained: list[dict[str, Any]] = Field(default=[], max_length=MAX_VALUE_SET_RULES)

    @property
    def canonical(self) -> str:
        return "|".join(part for part in (self.url, self.version) if part) or "the posted value set"


VALUE_SET = TypeAdapter(ValueSet)
RESOURCE = TypeAdapter(dict[str, Any])
