"""Bodies of replies, and the status that goes with each error."""

from typing import Any

from pydantic_core import to_json
from starlette.responses import Response

from termserver.errors import InputError, SetupError, TermserverError, UnavailableError

_STATUS_OF_ERROR = {InputError: 400, UnavailableError: 503, SetupError: 503}


class Json(Response):
    """Takes dataclasses as they are, which FastAPI would first copy and check."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content, inf_nan_mode="null")


def status_of(error: TermserverError) -> int:
    return next((status for kind, status in _STATUS_OF_ERROR.items() if isinstance(error, kind)), 500)
