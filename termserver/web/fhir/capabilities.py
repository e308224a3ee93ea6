"""What the server says about itself."""

from datetime import UTC, datetime

from termserver.version import VERSION
from termserver.web.fhir.call import Call
from termserver.web.fhir.outcomes import Resource, element, parameter, parameters, resource

_STARTED = datetime.now(UTC).isoformat(timespec="seconds")
_OPERATIONS = {
    "CodeSystem": ["lookup", "validate-code", "subsumes"],
    "ValueSet": ["expand", "validate-code"],
    "ConceptMap": ["translate"],
}
_SEARCH = [{"name": "url", "type": "uri"}, {"name": "version", "type": "token"}]
_INTERACTIONS = {
    "CodeSystem": {"interaction": [{"code": "read"}, {"code": "search-type"}], "searchParam": _SEARCH},
    "ValueSet": {"interaction": [{"code": "search-type"}], "searchParam": _SEARCH},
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
            **_INTERACTIONS.get(kind, {}),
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
