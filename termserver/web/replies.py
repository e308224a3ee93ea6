"""The body of a reply."""

from typing import Any

from pydantic_core import to_json
from starlette.responses import Response


class Json(Response):
    """Takes dataclasses as they are, which FastAPI would first copy and check."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return to_json(content, inf_nan_mode="null")
