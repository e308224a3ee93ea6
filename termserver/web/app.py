"""Puts the server's parts together."""

from collections.abc import Iterable
from pathlib import Path

from fastapi import FastAPI
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles

from termserver.client import Client
from termserver.version import VERSION
from termserver.web import api
from termserver.web.failures import handle_failures
from termserver.web.fhir import routes as fhir
from termserver.web.guard import Guard
from termserver.web.limits import DEFAULT_TIMEOUT_SECONDS

STATIC = Path(__file__).with_name("static")


def create_app(
    client: Client, *, timeout: float = DEFAULT_TIMEOUT_SECONDS, host_names: Iterable[str] = ()
) -> FastAPI:
    """An ASGI app on a client's connections. Its terminology is for requests that name none."""
    app = FastAPI(
        title="termserver",
        summary="Maps free text to concepts. The FHIR operations are described at /fhir/r4/metadata.",
        version=VERSION,
        docs_url=None,  # Both viewers load scripts from other hosts.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Traces would hold phrases.
    )
    app.state.client, app.state.timeout = client, timeout
    # `include_router` would put a further layer of matching before each request.
    app.router.routes.extend([*api.router.routes, *fhir.ROUTES])
    app.add_route("/", _page, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_middleware(Guard, host_names=host_names)
    handle_failures(app)
    return app


async def _page(request: Request) -> FileResponse:
    return FileResponse(STATIC / "index.html")
