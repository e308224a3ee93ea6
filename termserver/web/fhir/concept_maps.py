"""ConceptMap $translate, over map refsets and historical associations."""

from dataclasses import dataclass

from psycopg.rows import tuple_row

from termserver import snomed
from termserver.code_systems import SNOMED_CT
from termserver.errors import InputError
from termserver.results import Translation
from termserver.web.fhir.call import Call
from termserver.web.fhir.inputs import Coding
from termserver.web.fhir.outcomes import (
    Resource,
    element,
    group,
    not_found,
    not_supported,
    parameter,
    parameters,
)
from termserver.web.fhir.systems import CodeSystem, split_edition

# RF2 does not say which system a map leads to. The targets of other maps come without one.
TARGET_SYSTEMS = {
    "447562003": "http://hl7.org/fhir/sid/icd-10",
    "999002271000000101": "http://hl7.org/fhir/sid/icd-10",
    "6011000124106": "http://hl7.org/fhir/sid/icd-10-cm",
    "447563008": "http://hl7.org/fhir/sid/icd-9-cm",
    "446608001": "http://terminology.hl7.org/CodeSystem/icd-o-3",
    "900000000000497000": "http://read.info/ctv3",
}
_R4_RELATION_OF_KIND = {"replacement": "equivalent", "alternative": "inexact", "association": "relatedto"}
_R5_RELATIONS = {"equal": "equivalent", "equivalent": "equivalent", "unmatched": "not-related-to"}
_UNCONDITIONAL = (None, "", "TRUE")


@dataclass(frozen=True)
class Link:
    origin: CodeSystem
    refset: str
    relation: str  # As R4 names it.
    concept: Resource | None
    row: Translation | None = None


def translate(call: Call) -> Resource:
    inputs = call.inputs
    inputs.refuse("conceptMap", "dependency")
    uri, own_version = split_edition(inputs.text("system", "sourceSystem") or "")
    system, version = uri or None, inputs.text("version") or own_version
    scope = _whole_system(call, "source", "sourceScope")
    other = inputs.text("targetSystem", "targetsystem") or _whole_system(call, "target", "targetScope")
    codings = inputs.codings(system=system, version=version) or inputs.codings(
        "source", system=system, version=version
    )
    backwards = inputs.flag("reverse")
    if not codings:
        # R5 asks backwards by naming the target. `system` may then be that of either side.
        names_source = other or (system and inputs.text("url") and call.serves(system))
        codings, backwards = inputs.codings("target", system=other if names_source else system), True
        other = system if names_source else None
    if not codings:
        raise InputError("$translate needs a code with its system, a Coding or a CodeableConcept.")
    if scope and scope not in {other if backwards else None, *(coding.system for coding in codings)}:
        raise not_supported(
            f"The source {scope!r} is not the code's own system, which is all that it may be."
        )

    named = _named_map(call, codings[0])
    usable = [c for c in codings if backwards or not c.system or call.serves(c.system)] or codings
    links = [
        link
        for coding in usable
        for link in (_backwards(call, coding, named, other) if backwards else _forwards(call, coding, named))
    ]
    failure = "No map gives a target."
    if other and not backwards:
        # Whoever names a map knows where it leads. Otherwise a map to an unknown system is only a hint.
        unsure = sorted({link.refset for link in links if link.concept and not _target_system(link)})
        links = [link for link in links if (_target_system(link) or (named and other)) == other]
        if unsure:
            failure = (
                f"No map is known to lead to {other}. Name one of these with `url`: {', '.join(unsure)}."
            )
    found = any(link.concept for link in links)
    return parameters(
        parameter("result", valueBoolean=found),
        parameter("message", valueString=_caution(links, backwards) if found else failure),
        *(_match(call, link) for link in links),
    )


def _whole_system(call: Call, *names: str) -> str | None:
    """The code system whose every code a scope stands for. Narrower scopes are refused."""
    uri = (call.inputs.text(*names) or "").removesuffix("?fhir_vs")
    if uri and not call.serves(uri) and uri not in TARGET_SYSTEMS.values():
        raise not_supported(f"The parameter {names[0]} may only name a whole code system, not {uri!r}.")
    return uri or None


def _named_map(call: Call, coding: Coding) -> tuple[CodeSystem, str] | None:
    url = call.inputs.text("url")
    if not url:
        return None
    base, _, refset = url.partition("?fhir_cm=")
    if not refset:
        raise not_found(
            f"The concept map {url!r} is not known. Use SYSTEM?fhir_cm=REFSET, or leave `url` out."
        )
    uri, version = split_edition(base)
    version = (
        version or call.inputs.text("conceptMapVersion") or (coding.version if coding.system == uri else None)
    )
    system = call.system(uri, version)
    call.ts.pool.call(tuple_row, "_require_map", system.release.id, refset)
    return system, refset


def _forwards(call: Call, coding: Coding, named: tuple[CodeSystem, str] | None) -> list[Link]:
    system, refset = named or (call.system(coding.system, coding.version), None)
    if split_edition(coding.system or system.uri)[0] != system.uri:
        return []
    if coding.version and call.system(system.uri, coding.version).release != system.release:
        raise InputError(f"The code is of version {coding.version}, but the map is of {system.version}.")
    links = _associations(call, system, coding.code, backwards=False)
    for row in call.on(system).translate(coding.code):
        target = row.target_code and element(
            system=_system_of_map(system, row.refset_code), code=row.target_code
        )
        links.append(
            Link(system, row.refset_code, "relatedto" if target else "unmatched", target or None, row)
        )
    return [link for link in links if refset in (None, link.refset)]


def _backwards(
    call: Call, coding: Coding, named: tuple[CodeSystem, str] | None, source: str | None
) -> list[Link]:
    is_own = bool(coding.system and call.serves(coding.system) and source in (None, coding.system))
    if not (named or coding.system):
        raise InputError("Say which code system the code is of, or name a concept map with `url`.")
    system, refset = named or (
        call.system(coding.system, coding.version) if is_own else call.system(source or SNOMED_CT),
        None,
    )
    links = []
    if coding.system == system.uri or (not coding.system and call.find(system, coding.code)):
        links = _associations(call, system, coding.code, backwards=True)
    if coding.system != system.uri:
        for row in call.on(system).translate(coding.code, reverse=True):
            target_system = _system_of_map(system, row.refset_code)
            if coding.system in (None, target_system) or (named and not target_system):
                concept = _coding(system, row.concept_code, row.concept_name)
                links.append(Link(system, row.refset_code, "relatedto", concept, row))
    return [link for link in links if refset in (None, link.refset)]


def _associations(call: Call, system: CodeSystem, code: str, *, backwards: bool) -> list[Link]:
    rows = call.ts.pool.call(tuple_row, "_associations", system.release.id, system.checked(code), backwards)
    return [
        Link(
            system,
            refset,
            "equal" if refset == str(snomed.SAME_AS) else _R4_RELATION_OF_KIND[kind],
            _coding(system, other, name),
        )
        for refset, kind, other, name in rows
    ]


def _coding(system: CodeSystem, code: str, name: str | None) -> Resource:
    return element(system=system.uri, code=code, display=name)


def _system_of_map(system: CodeSystem, refset: str) -> str | None:
    return TARGET_SYSTEMS.get(refset) if system.release.is_rf2 else None


def _target_system(link: Link) -> str | None:
    return _system_of_map(link.origin, link.refset) if link.row else link.origin.uri


def _caution(links: list[Link], backwards: bool) -> str | None:
    rows = [link.row for link in links if link.row]
    if rows and backwards:
        return "Maps are one-way. These concepts map to the code, but are not its equivalents."
    if any((row.map_rule or "").upper() not in _UNCONDITIONAL for row in rows):
        return "Some targets depend on the patient. In each mapGroup, take the first whose mapRule holds."
    if any((row.map_group or 1) > 1 for row in rows):
        return "The concept needs several codes together: one from each mapGroup."
    return None


def _match(call: Call, link: Link) -> Resource | None:
    url, row = f"{link.origin.uri}?fhir_cm={link.refset}", link.row
    return group(
        "match",
        parameter("relationship", valueCode=_R5_RELATIONS.get(link.relation, "related-to"))
        if call.is_r5
        else parameter("equivalence", valueCode=link.relation),
        parameter("concept", valueCoding=link.concept),
        parameter("originMap" if call.is_r5 else "source", valueUri=url),
        parameter("mapGroup", valueInteger=row and row.map_group),
        parameter("mapPriority", valueInteger=row and row.map_priority),
        parameter("mapRule", valueString=row and row.map_rule),
        parameter("mapAdvice", valueString=row and row.map_advice),
    )
