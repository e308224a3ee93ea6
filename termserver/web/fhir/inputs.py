"""An operation's parameters, from the URL or a posted Parameters resource."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from termserver.errors import InputError
from termserver.web.fhir.outcomes import not_supported
from termserver.web.limits import MAX_CODINGS

MAX_CHECKED_NAMES = 100  # For misspellings, which are slow to look for.

Value = TypeVar("Value")
Text = Annotated[str, Field(min_length=1)]


class Element(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, str_strip_whitespace=True)


class Coding(Element):
    system: Text | None = None
    version: Text | None = None
    code: Text
    display: str | None = None


class CodeableConcept(Element):
    coding: list[Coding] = Field(min_length=1, max_length=MAX_CODINGS)
    text: str | None = None


class _Parameter(Element, extra="allow"):
    name: str


class _Body(Element, extra="allow"):
    resource_type: Literal["Parameters", "ValueSet"]
    parameter: list[_Parameter] = Field(default=[])


TEXT = TypeAdapter[str](str, config=ConfigDict(str_strip_whitespace=True))
ANYTHING = TypeAdapter[Any](Any)
FLAG = TypeAdapter(bool)
NUMBER = TypeAdapter[int](Annotated[int, Field(ge=0, lt=2**31)])
CODING = TypeAdapter(Coding)
CODEABLE_CONCEPT = TypeAdapter(CodeableConcept)


class Inputs:
    """Methods that take several names take synonyms: R4 and R5 differ, and either is understood."""

    def __init__(self, pairs: Iterable[tuple[str, Any]]) -> None:
        self._values: dict[str, list[Any]] = defaultdict(list)
        self._looked_for: set[str] = set()
        for name, value in pairs:
            if value not in ("", None):
                self._values[name].append(value)

    @classmethod
    def read(cls, query: Iterable[tuple[str, str]], body: bytes) -> Self:
        if not body:
            return cls(query)
        posted = _Body.model_validate_json(body.removeprefix(BOM_UTF8))
        if posted.resource_type == "ValueSet":
            return cls([*query, ("valueSet", posted.model_extra)])
        values = [
            (given.name, value)
            for given in posted.parameter
            for key, value in (given.model_extra or {}).items()
            if key.startswith("value") or key in ("resource", "part")
        ]
        return cls([*query, *values])

    def all(self, kind: TypeAdapter[Value], *names: str) -> list[Value]:
        self._looked_for.update(names)
        try:
            return [kind.validate_python(value) for name in names for value in self._values.get(name, [])]
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, [names[0], *first["loc"]]))
            raise InputError(f"The parameter {where} is wrong: {first['msg']}.") from None

    def one(self, kind: TypeAdapter[Value], *names: str) -> Value | None:
        values = self.all(kind, *names)
        if any(value != values[0] for value in values):
            raise InputError(f"The parameter {names[0]} may have only one value.")
        return values[0] if values else None

    def text(self, *names: str) -> str | None:
        return self.one(TEXT, *names) or None

    def flag(self, name: str) -> bool:
        return bool(self.one(FLAG, name))

    def refuse(self, *names: str) -> None:
        """For parameters that would change the answer, and so cannot be passed over."""
        if given := [name for name in names if name in self._values]:
            raise not_supported(f"The parameter {given[0]} is not supported.")

    def refuse_misspelt(self) -> None:
        """Call it last. Clients send parameters of their own, so only near misses of ours can be refused."""
        for name in sorted(self._values.keys() - self._looked_for)[:MAX_CHECKED_NAMES]:
            known = {own.lower(): own for own in self._looked_for}
            if close := get_close_matches(name[:50].lower(), known, cutoff=0.85):
                raise InputError(f"The parameter {name} is not known here. Did you mean {known[close[0]]}?")

    def coding(self, name: str) -> Coding | None:
        """In a URL, a Coding is written SYSTEM|CODE."""
        values = self.all(ANYTHING, name)
        if len(values) == 1 and isinstance(values[0], str) and "|" in values[0]:
            system, _, code = values[0].partition("|")
            return Inputs([(name, {"system": system or None, "code": code})]).one(CODING, name)
        return self.one(CODING, name)

    def codings(
        self, role: str = "", *, system: str | None = None, version: str | None = None
    ) -> list[Coding]:
        """The concept that is asked about: a code, a Coding or a CodeableConcept, such as sourceCode.

        `system` and `version` fill in what it leaves out.
        """
        names = [role + name[0].upper() + name[1:] if role else name for name in _FORMS]
        code, coding = self.text(names[0]), self.coding(names[1])
        concept = self.one(CODEABLE_CONCEPT, names[2])
        if sum(form is not None for form in (code, coding, concept)) > 1:
            raise InputError(f"Give only one of {', '.join(names)}.")
        display = self.text("display")
        if display and (coding or concept):
            raise InputError(f"`display` goes with `{names[0]}`. A Coding holds its own display.")
        if code:
            coding = Coding(code=code, display=display)
        found = concept.coding if concept else [coding] if coding else []
        return [with_defaults(given, system, version) for given in found]


_FORMS = ("code", "coding", "codeableConcept")


def with_defaults(coding: Coding, system: str | None, version: str | None) -> Coding:
    if system and coding.system not in (None, system):
        return coding
    return coding.model_copy(update={"system": coding.system or system, "version": coding.version or version})
