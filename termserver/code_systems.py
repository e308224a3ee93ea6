"""How FHIR and SSSOM name a release."""

from datetime import date
from urllib.parse import quote

SNOMED_CT = "http://snomed.info/sct"


def system_uri(terminology: str, own_uri: str | None) -> str:
    return own_uri or f"urn:termserver:{quote(terminology)}"


def system_version(
    uri: str, terminology: str, version: str, edition: str | None, released: date | None
) -> str:
    if uri != SNOMED_CT:
        return version
    if released and edition and edition.isdigit():
        return f"{uri}/{edition}/version/{released:%Y%m%d}"
    return f"{terminology}@{version}"  # A mix of editions has no version URI.
