"""What the server says about itself and its code systems."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from termserver.version import VERSION
from termserver.web.fhir.call import Call
from termserver.web.fhir.outcomes import Resource, element, not_found, parameter, parameters, resource
from termserver.web.fhir.systems import CodeSystem, split_edition

_STARTED = datetime.now(UTC).isoformat(timespec="seconds")
_OPERATIONS = {
    "CodeSystem": ["lookup", "validate-code", "subsumes"],
    "ValueSet": ["expand", "validate-code"],
    "ConceptMap": ["translate"],
}
_READABLE = {
    "interaction": [{"code": "read"}, {"code": "search-type"}],
    "searchParam": [{"name": "url", "type": "uri"}, {"name": "version", "type": "token"}],
}
_EXPANSION_PARAMETERS = [
    "activeOnly",
    "check-system-version",
    "count",
    "designation",
    "displayLanguage",
    "filter",
    "force-system-version",
    "includeDefinition",
    "includeDesignations",
    "offset",
    "system-version",
    "tx-resource",
]


def metadata(call: Call) -> Resource:
    about = {
        "name": "Termserver",
        "status": "active",
        "date": _STARTED,
        "kind": "instance",
        "software": {"name": "termserver", "version": VERSION},
        "implementation": {"description": "A read-only terminology server", "url": call.base_url},
    }
    if call.inputs.text("mode") == "terminology":
        return resource("TerminologyCapabilities", **about, **_terminology(call))
    resources = [
        {
            "type": kind,
            **(_READABLE if kind == "CodeSystem" else {}),
            "operation": [
                {"name": name, "definition": f"http://hl7.org/fhir/OperationDefinition/{kind}-{name}"}
                for name in names
            ],
        }
        for kind, names in _OPERATIONS.items()
    ]
    return resource(
        "CapabilityStatement",
        **about,
        instantiates=["http://hl7.org/fhir/CapabilityStatement/terminology-server"],
        fhirVersion="5.0.0" if call.is_r5 else "4.0.1",
        format=["application/fhir+json"],
        rest=[{"mode": "server", "resource": resources}],
    )


def _terminology(call: Call) -> Resource:
    systems = [
        element(
            uri=uri,
            version=[{"code": s.version, "compositional": False} for s in call.systems if s.uri == uri],
            content="not-present" if call.is_r5 else None,
            subsumption=True,
        )
        for uri in sorted({system.uri for system in call.systems})
    ]
    return {
        "codeSystem": systems,
        "expansion": {
            "hierarchical": False,
            "paging": True,
            "parameter": [{"name": name} for name in _EXPANSION_PARAMETERS],
            "textFilter": "A code, or words that each start a word of a name, in any case or accents.",
        },
        "validateCode": {"translations": False},
        "translation": {"needsMap": False},
    }


def versions(call: Call) -> Resource:
    version = "5.0" if call.is_r5 else "4.0"
    return parameters(parameter("version", valueCode=version), parameter("default", valueCode=version))


def search_code_systems(call: Call) -> Resource:
    url, own_version = split_edition(call.inputs.text("url", "system") or "")
    version = call.inputs.text("version") or own_version
    found = [s for s in call.systems if url in ("", s.uri) and (not version or s.has_version(version))]
    entries = [
        {
            "fullUrl": f"{call.base_url}/CodeSystem/{s.release.id}",
            "resource": _code_system(s),
            "search": {"mode": "match"},
        }
        for s in found
    ]
    # FHIR has a search pass over unknown parameters, and name here those that it used.
    used = urlencode(element(url=url, version=version))
    link = [{"relation": "self", "url": f"{call.base_url}/CodeSystem?{used}".removesuffix("?")}]
    return resource("Bundle", type="searchset", total=len(found), link=link, entry=entries)


def read_code_system(call: Call) -> Resource:
    wanted = call.inputs.text("id")
    for system in call.systems:
        if str(system.release.id) == wanted:
            return _code_system(system)
    raise not_found(f"There is no CodeSystem with the id {wanted!r}.")


def _code_system(system: CodeSystem) -> Resource:
    return resource(
        "CodeSystem",
        id=str(system.release.id),
        url=system.uri,
        version=system.version,
        title=system.release.label,
        status="active",
        date=system.release.released,
        caseSensitive=True,
        valueSet=f"{system.uri}?fhir_vs",
        hierarchyMeaning="is-a",
        compositional=False,
        content="not-present",
    )
