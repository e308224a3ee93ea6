"""Every failure as a reply: an OperationOutcome under /fhir, and {"detail": message} elsewhere."""

from collections.abc import Sequence
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from termserver.errors import InputError, NotFoundError, SetupError, TermserverError, UnavailableError
from termserver.web.fhir.outcomes import FhirError, FhirJson, Issue, not_found, outcome
from termserver.web.replies import Json

MAX_MESSAGE_CHARACTERS = 2000  # A message may quote its request.

_ISSUE_OF_STATUS = {
    404: "not-found",
    405: "not-supported",
    413: "too-long",
    431: "too-long",
    500: "exception",
    503: "transient",
}


def failure(path: str, status: int, message: str, cause: FhirError | None = None) -> Response:
    message = message[:MAX_MESSAGE_CHARACTERS].encode(errors="replace").decode()
    if not path.startswith("/fhir"):
        return Json({"detail": message}, status)
    code = cause.code if cause else _ISSUE_OF_STATUS.get(status, "invalid")
    return FhirJson(outcome([Issue("error", code, message, cause.kind if cause else None)]), status)


def handle_failures(app: FastAPI) -> None:
    for kind in (TermserverError, HTTPException, RequestValidationError, ValidationError, Exception):
        app.add_exception_handler(kind, _reply)


async def _reply(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    match error:
        case FhirError():
            return failure(path, error.status, str(error), error)
        case NotFoundError():
            return failure(path, 404, str(error), not_found(str(error)))
        case InputError():
            return failure(path, 400, str(error))
        case UnavailableError() | SetupError():
            return failure(path, 503, str(error))
        case TermserverError():
            return failure(path, 500, str(error))
        case RequestValidationError():
            return failure(path, 422, _described(error.errors()))
        case ValidationError():
            return failure(path, 400, _described(error.errors()))
        case HTTPException():
            reply = failure(path, error.status_code, f"{error.detail}: {request.method} {path}")
            reply.headers.update(error.headers or {})
            return reply
        case _:
            return failure(path, 500, "The server failed. Its log has the cause.")


def _described(errors: Sequence[Any]) -> str:
    return "; ".join(f"{'.'.join(map(str, e['loc'])) or 'body'}: {e['msg']}" for e in errors[:5])
