"""ValueSet $expand."""

import uuid
from datetime import UTC, datetime

from termserver.code_systems import SNOMED_CT
from termserver.web.entries import Entry, entries
from termserver.web.fhir.call import Call
from termserver.web.fhir.code_systems import designations
from termserver.web.fhir.inputs import FLAG, NUMBER, TEXT
from termserver.web.fhir.outcomes import Resource, element, parameter, resource, too_costly
from termserver.web.fhir.systems import CodeSystem
from termserver.web.fhir.value_sets import Part, Resolver
from termserver.web.limits import MAX_FILTER_HITS, MAX_PAGE_CONCEPTS

_SNOMED_COPYRIGHT = "This value set includes SNOMED CT content, which SNOMED International owns and licenses."
_INCOMPLETE = {"url": "http://hl7.org/fhir/StructureDefinition/valueset-toocostly", "valueBoolean": True}


def expand(call: Call) -> Resource:
    inputs = call.inputs
    definition, parts = Resolver(call).requested()
    offset, count = inputs.one(NUMBER, "offset"), inputs.one(NUMBER, "count", "_count")
    most = min(inputs.one(NUMBER, "limit") or MAX_PAGE_CONCEPTS, MAX_PAGE_CONCEPTS)
    # One more than a page may hold shows that it would be too large.
    wanted = most + 1 if count is None else min(count, most + 1)

    total, is_complete = 0, True
    page: list[tuple[CodeSystem, list[int]]] = []
    for part in parts:
        skipped, room = max(0, (offset or 0) - total), wanted - sum(len(ids) for _, ids in page)
        size, ids, is_whole = _page(call, part, skipped, room)
        page.append((part.system, ids))
        total, is_complete = total + size, is_complete and is_whole
    if sum(len(ids) for _, ids in page) > most:
        raise too_costly(
            f"The expansion has {total:,} codes, and a page holds {most:,}. Use `count` and `offset`."
        )

    hidden = {"contained"} if inputs.flag("includeDefinition") else {"contained", "compose"}
    header = definition.model_dump(by_alias=True, exclude_defaults=True, exclude=hidden)
    return resource(
        "ValueSet",
        **header | {"status": definition.status},
        copyright=_SNOMED_COPYRIGHT if any(part.system.uri == SNOMED_CT for part in parts) else None,
        expansion=element(
            extension=None if is_complete else [_INCOMPLETE],
            identifier=uuid.uuid4().urn,
            timestamp=datetime.now(UTC).isoformat(timespec="seconds"),
            total=total if is_complete else None,
            offset=None if count is None and offset is None else offset or 0,
            parameter=_parameters_used(call, parts),
            contains=[item for system, ids in page for item in _items(call, system, ids, parts)],
        ),
    )


def _page(call: Call, part: Part, offset: int, count: int) -> tuple[int, list[int], bool]:
    """A part's size, the ids of a page of it, and whether that size is all of it."""
    pool, release = call.ts.pool, part.system.release.id
    codes, is_whole = part.listed, True
    if text := call.inputs.text("filter"):
        # Always as many, so that every page is cut from the same ranking.
        hits = part.concepts.search(pool, release, text, MAX_FILTER_HITS)
        codes, is_whole = [text, *hits], len(hits) < MAX_FILTER_HITS
        if not is_whole and offset + count > MAX_FILTER_HITS:
            raise too_costly(
                f"A filter gives only its best {MAX_FILTER_HITS:,} matches. Type more, or give a `count`."
            )
    if codes is None:
        return *part.concepts.page(pool, offset, count), True
    ids = part.concepts.among(pool, release, codes)
    return len(ids), ids[offset : offset + count], is_whole


def _items(call: Call, system: CodeSystem, ids: list[int], parts: list[Part]) -> list[Resource]:
    wanted = {value.rpartition("|")[2] for value in call.inputs.all(TEXT, "designation")}
    described = call.inputs.one(FLAG, "includeDesignations")
    described = bool(wanted) if described is None else described
    has_rival = sum(part.system.uri == system.uri for part in parts) > 1

    def item(found: Entry) -> Resource:
        names = [
            name
            for name in designations(system, found)
            if not wanted or wanted & {name.get("language"), name.get("use", {}).get("code")}
        ]
        return element(
            system=system.uri,
            version=system.version if has_rival else None,
            inactive=None if found.active else True,
            code=found.code,
            display=found.name,
            designation=names,
        )

    found = entries(call.ts.pool, system.release.id, ids, call.language(system), described=described)
    return [item(entry) for entry in found]


def _parameters_used(call: Call, parts: list[Part]) -> list[Resource]:
    inputs = call.inputs
    used = [
        parameter("filter", valueString=inputs.text("filter")),
        parameter("displayLanguage", valueCode=inputs.text("displayLanguage")),
        *(parameter(name, valueInteger=inputs.one(NUMBER, name)) for name in ("offset", "count")),
        *(
            parameter(name, valueBoolean=inputs.one(FLAG, name))
            for name in ("activeOnly", "includeDesignations")
        ),
        *(parameter("system-version", valueUri=value) for value in inputs.all(TEXT, "system-version")),
        *(parameter("used-codesystem", valueUri=part.system.canonical) for part in parts),
    ]
    return [given for given in used if given]
