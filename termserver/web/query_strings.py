"""A request's model, read from its URL.

FastAPI's own reader takes the last of a repeated field in silence, and inspects the model's types again
on every request, which takes longer than most queries.
"""

from typing import Any, TypeVar

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.requests import Request

from termserver.errors import InputError

Model = TypeVar("Model", bound=BaseModel)

REPEATABLE = "within"


def read_url(request: Request, model: type[Model]) -> Model:
    fields: dict[str, Any] = {}
    for name, value in request.query_params.multi_items():
        if name == REPEATABLE:
            fields.setdefault(name, []).append(value)
        elif name in fields:
            raise InputError(f"{name} may be given only once.")
        else:
            fields[name] = value
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None


def in_url(model: type[BaseModel]) -> dict[str, Any]:
    """The OpenAPI description of what `read_url` takes."""
    schema = model.model_json_schema()
    required = schema.get("required", [])
    return {
        "parameters": [
            {"name": name, "in": "query", "required": name in required, "schema": field}
            for name, field in schema["properties"].items()
        ]
    }
