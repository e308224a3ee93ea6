"""CodeSystem $lookup and $subsumes."""

from collections.abc import Iterator

from psycopg.rows import tuple_row

from termserver import snomed
from termserver.code_systems import SNOMED_CT
from termserver.errors import InputError
from termserver.results import Attribute, Concept
from termserver.web.entries import Entry
from termserver.web.fhir.call import Call
from termserver.web.fhir.inputs import TEXT, Coding, with_defaults
from termserver.web.fhir.outcomes import Resource, element, group, parameter, parameters
from termserver.web.fhir.systems import CodeSystem

_SNOMED_USES = {
    "fsn": {"system": SNOMED_CT, "code": str(snomed.FSN), "display": "Fully specified name"},
    "synonym": {"system": SNOMED_CT, "code": str(snomed.SYNONYM), "display": "Synonym"},
}
_SUBSUMPTIONS = {  # By whether A subsumes B, and B subsumes A.
    (True, True): "equivalent",
    (True, False): "subsumes",
    (False, True): "subsumed-by",
    (False, False): "not-subsumed",
}


def lookup(call: Call) -> Resource:
    inputs = call.inputs
    inputs.refuse("date", "useSupplement", "codeableConcept")
    codings = inputs.codings(system=inputs.text("system"), version=inputs.text("version"))
    if not codings:
        raise InputError("$lookup needs `code` and `system`, or `coding`.")
    system = call.system(codings[0].system, codings[0].version)
    found = call.get(system, codings[0].code)
    concept = call.on(system).concept(found.code, call.language(system))
    wanted = set(inputs.all(TEXT, "property")) or {"*"}
    return parameters(
        parameter("name", valueString=system.canonical),
        parameter("system", valueUri=system.uri),
        parameter("version", valueString=system.version),
        parameter("code", valueCode=found.code),
        parameter("display", valueString=found.name),
        parameter(
            "definition", valueString=next((n.term for n in concept.names if n.type == "definition"), None)
        ),
        *(
            group(
                "designation",
                parameter("language", valueCode=name.get("language")),
                parameter("use", valueCoding=name.get("use")),
                parameter("value", valueString=name["value"]),
            )
            for name in designations(system, found)
            if wanted & {"*", "designation", f"lang.{name.get('language')}"}
        ),
        *(
            group("property", parameter("code", valueCode=code), *parts)
            for code, *parts in _properties(found, concept)
            if wanted & {"*", code} and parts[0]
        ),
    )


def designations(system: CodeSystem, found: Entry) -> list[Resource]:
    uses = _SNOMED_USES if system.uri == SNOMED_CT else {}
    return [
        element(language=name["language"], use=uses.get(name["type"]), value=name["term"])
        for name in found.names
        if name["active"]
    ]


def _properties(found: Entry, concept: Concept) -> Iterator[tuple[str, *tuple[Resource | None, ...]]]:
    """Each property's code, its value and any further parts."""
    yield "inactive", parameter("value", valueBoolean=not found.active)
    yield "effectiveTime", parameter("value", valueDateTime=found.effective_time)
    yield "moduleId", parameter("value", valueCode=found.module)
    yield "semanticTag", parameter("value", valueCode=found.semantic_tag)
    if found.primitive is not None:
        yield "sufficientlyDefined", parameter("value", valueBoolean=not found.primitive)
    for code, relatives in (("parent", concept.parents), ("child", concept.children)):
        for row in relatives:
            description = parameter("description", valueString=row.concept_name)
            yield code, parameter("value", valueCode=row.concept_code), description
    for link in {(a.type_code, a.concept_code, a.value): a for a in concept.attributes}.values():
        yield (
            link.type_code,
            _value(link),
            parameter("code-display", valueString=link.type_name),
            parameter("description", valueString=link.concept_name),
        )


def _value(link: Attribute) -> Resource | None:
    match link.value:
        case None:
            return parameter("value", valueCode=link.concept_code)
        case bool():
            return parameter("value", valueBoolean=link.value)
        case str():
            return parameter("value", valueString=link.value)
        case _:
            return parameter("value", valueDecimal=link.value)


def subsumes(call: Call) -> Resource:
    a, b = _side(call, "A"), _side(call, "B")
    system = call.system(a.system or b.system, a.version or b.version)
    if call.system(b.system or a.system, b.version or a.version).release != system.release:
        raise InputError("Both codes must be of one code system and version.")
    query = "select termserver.subsumes(%(a)s, %(b)s, %(on)s), termserver.subsumes(%(b)s, %(a)s, %(on)s)"
    values = {"a": system.checked(a.code), "b": system.checked(b.code), "on": system.release.label}
    (each_way,) = call.ts.pool.rows(tuple_row, query, values, prepare=True)
    return parameters(parameter("outcome", valueCode=_SUBSUMPTIONS[each_way]))


def _side(call: Call, side: str) -> Coding:
    code = call.inputs.text(f"code{side}")
    coding = Coding(code=code) if code else call.inputs.coding(f"coding{side}")
    if not coding:
        raise InputError(f"$subsumes needs `code{side}` or `coding{side}`.")
    return with_defaults(coding, call.inputs.text("system"), call.inputs.text("version"))
