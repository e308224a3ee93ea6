"""The concepts that one filter of a value set selects."""

from functools import reduce
from operator import or_

from termserver.db.pool import Pool
from termserver.errors import InputError, NotFoundError
from termserver.web.concept_sets import ConceptSet
from termserver.web.fhir.outcomes import FhirError, not_supported, too_costly
from termserver.web.fhir.systems import CodeSystem
from termserver.web.limits import MAX_VALUE_SET_RULES

_OPPOSITES = {"is-not-a": "is-a", "not-in": "in"}


def coded(system: CodeSystem, *codes: str) -> ConceptSet:
    return ConceptSet.call("_coded_concepts", system.release.id, [system.checked(code) for code in codes])


def selected(pool: Pool, system: CodeSystem, property: str, op: str, value: str) -> ConceptSet:
    release = system.release.id
    everything = ConceptSet.everything(release)
    match "concept" if property == "code" else property, op:
        case "concept", "is-not-a" | "not-in":
            return everything - selected(pool, system, property, _OPPOSITES[op], value)
        case "concept", "=":
            return coded(system, value)
        case "concept", "is-a":
            return ConceptSet.call("_restriction", release, [system.checked(value)], False, None)
        case "concept", "descendent-of":
            return coded(system, value).relatives(release, "descendants")
        case "concept", "descendent-leaf":
            return ConceptSet.call("_restriction", release, [value], True, None) - coded(system, value)
        case "concept", "generalizes":
            return coded(system, value) | coded(system, value).relatives(release, "ancestors")
        case ("concept", "child-of") | ("parent", "="):
            return coded(system, value).relatives(release, "children")
        case "child", "=":
            return coded(system, value).relatives(release, "parents")
        case "concept", "in":
            codes = [code.strip() for code in value.split(",")]
            # SNOMED CT gives `concept in` a meaning of its own.
            return (
                _members(release, codes) if system.is_rf2 and property == "concept" else coded(system, *codes)
            )
        case "inactive", "=" if value in ("true", "false"):
            return everything - ConceptSet.active(release) if value == "true" else ConceptSet.active(release)
        case "constraint" | "expression", "=":
            return _of_ecl(pool, release, value)
        case "expressions", "=" if value in ("true", "false"):
            return everything  # Expressions are refused where they are met.
        case _, "=" if system.is_rf2 and property.isdigit() and value.isdigit():
            return _of_ecl(pool, release, f"* : {property} = {value}")
    raise not_supported(f"The filter `{property} {op} {value}` is not supported.")


def _members(release: int, refsets: list[str]) -> ConceptSet:
    if len(refsets) > MAX_VALUE_SET_RULES:
        raise too_costly(f"A filter may name at most {MAX_VALUE_SET_RULES} refsets.")
    return reduce(or_, (ConceptSet.call("_refset_concepts", release, refset) for refset in refsets))


def _of_ecl(pool: Pool, release: int, expression: str) -> ConceptSet:
    try:
        return ConceptSet.of_ecl(pool, release, expression)
    except (InputError, NotFoundError) as error:
        message = f"The ECL '{expression[:500]}' cannot be used. {error}"
        raise FhirError(400, "invalid", message, "vs-invalid") from error
