"""The concepts that one filter of a value set selects."""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from termserver.db.pool import Pool
from termserver.errors import InputError, NotFoundError
from termserver.web.concept_sets import ConceptSet
from termserver.web.fhir.outcomes import FhirError, not_supported, too_costly
from termserver.web.fhir.systems import CodeSystem
from termserver.web.limits import MAX_VALUE_SET_RULES

_OPPOSITES = {"is-not-a": "is-a", "not-in": "in"}


@dataclass(frozen=True)
class Selector:
    pool: Pool
    system: CodeSystem
    asked: list[str] | None  # Where only these codes matter, a set need not be right about any other.

    @property
    def release(self) -> int:
        return self.system.release.id

    def filtered(self, property: str, op: str, value: str) -> ConceptSet:
        release = self.release
        everything = ConceptSet.everything(release)
        match "concept" if property == "code" else property, op:
            case "concept", "is-not-a" | "not-in":
                return everything - self.filtered(property, _OPPOSITES[op], value)
            case "concept", "=":
                return self.coded(value)
            case "concept", "is-a":
                return self.within(value)
            case "concept", "descendent-of":
                return self.coded(value).relatives(release, "descendants")
            case "concept", "descendent-leaf":
                return self.within(value, leaves=True) - self.coded(value)
            case "concept", "generalizes":
                return self.coded(value) | self.coded(value).relatives(release, "ancestors")
            case ("concept", "child-of") | ("parent", "="):
                return self.coded(value).relatives(release, "children")
            case "child", "=":
                return self.coded(value).relatives(release, "parents")
            case "concept", "in":
                codes = [code.strip() for code in value.split(",")]
                # SNOMED CT gives this filter a meaning of its own.
                names_refsets = self.system.release.is_rf2 and property == "concept"
                return self.members(*codes) if names_refsets else self.coded(*codes)
            case "inactive", "=" if value in ("true", "false"):
                active = ConceptSet.active(release)
                return everything - active if value == "true" else active
            case "constraint" | "expression", "=":
                return self.ecl(value)
            case "expressions", "=" if value in ("true", "false"):
                return everything  # Expressions are refused where they are met.
            case _, "=" if self.system.release.is_rf2 and property.isdigit() and value.isdigit():
                return self.ecl(f"* : {property} = {value}")
        raise not_supported(f"The filter `{property} {op} {value}` is not supported.")

    def coded(self, *codes: str) -> ConceptSet:
        return ConceptSet.call("_coded_concepts", self.release, [self.system.checked(code) for code in codes])

    def within(self, code: str, *, leaves: bool = False) -> ConceptSet:
        return ConceptSet.call("_restriction", self.release, [self.system.checked(code)], leaves, None)

    def scope(self, name: str) -> ConceptSet:
        return ConceptSet.call("_restriction", self.release, None, False, name)

    def members(self, *refsets: str) -> ConceptSet:
        if len(refsets) > MAX_VALUE_SET_RULES:
            raise too_costly(f"A filter may name at most {MAX_VALUE_SET_RULES} refsets.")
        return reduce(
            or_, (ConceptSet.call("_refset_concepts", self.release, code, self.asked) for code in refsets)
        )

    def ecl(self, expression: str) -> ConceptSet:
        try:
            return ConceptSet.of_ecl(self.pool, self.release, expression)
        except (InputError, NotFoundError) as error:
            message = f"The ECL '{expression[:500]}' cannot be used. {error}"
            raise FhirError(400, "invalid", message, "vs-invalid") from error
