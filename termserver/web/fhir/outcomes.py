"""The pieces that FHIR replies are made of."""

from dataclasses import dataclass
from typing import Any, Literal

from termserver.errors import TermserverError
from termserver.web.replies import Json

Resource = dict[str, Any]

_ISSUE_KINDS = "http://hl7.org/fhir/tools/CodeSystem/tx-issue-type"


class FhirJson(Json):
    media_type = "application/fhir+json"


class FhirError(TermserverError):
    """An error with FHIR's own issue code and, where one fits, HL7's finer terminology issue type."""

    def __init__(self, status: int, code: str, message: str, kind: str | None = None) -> None:
        super().__init__(message)
        self.status, self.code, self.kind = status, code, kind


def not_supported(message: str) -> FhirError:
    return FhirError(422, "not-supported", message)


def not_found(message: str) -> FhirError:
    return FhirError(404, "not-found", message, "not-found")


def too_costly(message: str) -> FhirError:
    return FhirError(422, "too-costly", message)


@dataclass(frozen=True)
class Issue:
    severity: Literal["error", "warning"]
    code: str
    text: str
    kind: str | None = None


def outcome(issues: list[Issue]) -> Resource:
    return resource(
        "OperationOutcome",
        issue=[
            element(
                severity=issue.severity,
                code=issue.code,
                details=element(
                    coding=issue.kind and [{"system": _ISSUE_KINDS, "code": issue.kind}], text=issue.text
                ),
            )
            for issue in issues
        ],
    )


def element(**fields: Any) -> Resource:
    """FHIR's JSON has no nulls, empty strings or empty lists."""
    return {name: value for name, value in fields.items() if value not in (None, "", [])}


def resource(resource_type: str, **fields: Any) -> Resource:
    return element(resourceType=resource_type, **fields)


def parameter(name: str, **content: Any) -> Resource | None:
    """`parameter("code", valueCode=code)`. None where there is no value."""
    content = element(**content)
    return {"name": name, **content} if content else None


def group(name: str, *parts: Resource | None) -> Resource | None:
    return parameter(name, part=[part for part in parts if part])


def parameters(*parts: Resource | None) -> Resource:
    return resource("Parameters", parameter=[part for part in parts if part])
