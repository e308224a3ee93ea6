"""Which URL calls which operation."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from termserver.web.database import client_for
from termserver.web.fhir import capabilities, code_systems, concept_maps, expansion, searches, validation
from termserver.web.fhir.call import Call
from termserver.web.fhir.inputs import Inputs
from termserver.web.fhir.outcomes import FhirError, FhirJson, Resource
from termserver.web.threads import in_thread

Operation = Callable[[Call], Resource]

_OPERATIONS: dict[str, Operation] = {
    "CodeSystem/$lookup": code_systems.lookup,
    "CodeSystem/$validate-code": validation.in_code_system,
    "CodeSystem/$subsumes": code_systems.subsumes,
    "ValueSet/$expand": expansion.expand,
    "ValueSet/$validate-code": validation.in_value_set,
    "ConceptMap/$translate": concept_maps.translate,
    "$versions": capabilities.versions,
    "metadata": capabilities.metadata,
    "CodeSystem": searches.search_code_systems,
    "CodeSystem/{id}": searches.read_code_system,
    "ValueSet": searches.search_value_sets,
}


def _route(release: str, path: str, operation: Operation) -> Route:
    @in_thread
    def answer(request: Request, body: bytes) -> Response:
        _require_json(request)
        inputs = Inputs.read([*request.query_params.multi_items(), *request.path_params.items()], body)
        base_url = f"{request.base_url}fhir/{release}"
        language = request.headers.get("accept-language", "")
        reply = operation(Call(client_for(request), inputs, release == "r5", base_url, language))
        inputs.refuse_misspelt()
        return FhirJson(reply)

    async def endpoint(request: Request) -> Response:
        return await answer(request, await request.body())

    methods = ["GET", "POST"] if "$" in path else ["GET"]
    return Route(f"/fhir/{release}/{path}", endpoint, methods=methods, include_in_schema=False)


def _require_json(request: Request) -> None:
    wanted = request.query_params.get("_format") or request.headers.get("accept") or "json"
    if "json" not in wanted and "*" not in wanted:
        raise FhirError(406, "not-supported", "This server answers only in JSON: application/fhir+json.")
    if request.method == "POST" and "xml" in request.headers.get("content-type", ""):
        raise FhirError(415, "not-supported", "This server reads only JSON: application/fhir+json.")


ROUTES = [_route(release, path, run) for release in ("r4", "r5") for path, run in _OPERATIONS.items()]
