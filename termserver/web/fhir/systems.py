"""Which release a code system's URI and version stand for."""

import re
from dataclasses import dataclass
from datetime import date

from termserver.code_systems import SNOMED_CT, ListedRelease
from termserver.web.fhir.outcomes import FhirError, not_found, not_supported

# "xsct" marks an unpublished release, which its files do not tell from a published one.
_EDITION = re.compile(r"http://snomed\.info/x?sct/(?P<module>\d+)(?:/version/(?P<day>\d{8}))?")
_EXPRESSION = re.compile(r"\s*(===|<<<|\d{6,18}\s*(\|[^|]*\|\s*)?[:+])")


@dataclass(frozen=True)
class CodeSystem:
    release: ListedRelease
    version: str  # As the request spells it: with "sct" or "xsct".

    @property
    def uri(self) -> str:
        return self.release.uri

    @property
    def canonical(self) -> str:
        return f"{self.uri}|{self.version}"

    def has_version(self, version: str) -> bool:
        release = self.release
        if self.uri == SNOMED_CT and (edition := _EDITION.fullmatch(version)):
            day = release.released and f"{release.released:%Y%m%d}"
            return edition["module"] == release.edition and edition["day"] in (None, day)
        return version == release.version or release.is_named(version)

    def checked(self, code: str) -> str:
        if self.release.is_rf2 and _EXPRESSION.match(code):
            raise not_supported(
                f"Post-coordinated expressions are not supported, only single concepts: {code}"
            )
        return code


def split_edition(uri: str) -> tuple[str, str | None]:
    """A system and a version, from SYSTEM|VERSION or from a SNOMED CT edition's URI, which holds both."""
    if _EDITION.fullmatch(uri):
        return SNOMED_CT, uri
    system, _, version = uri.partition("|")
    return system, version or None


def choose(systems: list[CodeSystem], uri: str, version: str | None, preferred: str | None) -> CodeSystem:
    """The one release that fits. Between terminologies only `preferred`, the server's own, may decide."""
    loaded = [system for system in systems if system.uri == uri]
    if not loaded:
        choices = ", ".join(sorted({system.uri for system in systems})) or "none"
        raise not_found(f"The code system {uri!r} is not loaded. This server has: {choices}.")
    if version:
        fitting = [system for system in loaded if system.has_version(version)]
    else:
        fitting = [s for s in loaded if s.release.is_current or s.release.is_named(preferred)]
    if not fitting:
        raise not_found(
            f"The version {version!r} of {uri} is not loaded. This server has: {_listed(loaded)}."
        )
    fitting = [system for system in fitting if system.release.is_named(preferred)] or fitting
    if len({system.release.terminology for system in fitting}) > 1:
        raise FhirError(
            422,
            "multiple-matches",
            f"Several terminologies are loaded as {uri}. Give one's version or name: {_listed(fitting)}.",
        )
    best = max(fitting, key=lambda s: (s.release.is_current, s.release.released or date.min, s.release.id))
    if version and "/xsct/" in version:
        return CodeSystem(best.release, best.version.replace("/sct/", "/xsct/"))
    return best


def _listed(systems: list[CodeSystem]) -> str:
    return ", ".join(f"{system.version} ({system.release.label})" for system in systems)
