"""Finding and reading CodeSystem and ValueSet resources. They hold no concepts: operations give those."""

import uuid
from urllib.parse import urlencode

from termserver.errors import NotFoundError
from termserver.web.fhir.call import Call
from termserver.web.fhir.outcomes import FhirError, Resource, element, not_found, resource
from termserver.web.fhir.systems import CodeSystem, split_edition
from termserver.web.fhir.value_sets import Resolver


def search_code_systems(call: Call) -> Resource:
    url, own_version = split_edition(call.inputs.text("url", "system") or "")
    version = call.inputs.text("version") or own_version
    found = {
        f"{call.base_url}/CodeSystem/{system.release.id}": _code_system(system)
        for system in call.systems
        if url in ("", system.uri) and (not version or system.has_version(version))
    }
    return _bundle(call, "CodeSystem", found, url, version)


def search_value_sets(call: Call) -> Resource:
    """None is stored, so only the URL of an implicit one finds anything."""
    url, version = call.inputs.text("url"), call.inputs.text("version")
    found = {}
    if url and (value_set := _implicit_value_set(call, url, version)):
        found[uuid.uuid5(uuid.NAMESPACE_URL, f"{value_set['url']}|{value_set['version']}").urn] = value_set
    return _bundle(call, "ValueSet", found, url, version)


def _implicit_value_set(call: Call, url: str, version: str | None) -> Resource | None:
    try:
        definition, members = Resolver(call).named(url, version)
        (part,) = members.values()
        part.concepts.page(call.ts.pool, 0, 0)  # Only now is an unknown code or scope noticed.
    except NotFoundError:
        return None
    except FhirError as error:
        if error.status == 404:
            return None
        raise
    return resource("ValueSet", url=definition.url, version=part.system.version, status="active")


def _bundle(
    call: Call, kind: str, found: dict[str, Resource], url: str | None, version: str | None
) -> Resource:
    """`found` has each resource under its full URL."""
    entries = [{"fullUrl": at, "resource": each, "search": {"mode": "match"}} for at, each in found.items()]
    # FHIR has a search pass over unknown parameters, and name here those that it used.
    used = urlencode(element(url=url, version=version))
    link = [{"relation": "self", "url": f"{call.base_url}/{kind}?{used}".removesuffix("?")}]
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
