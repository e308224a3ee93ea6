"""One call of an operation: its inputs, and what they say about versions and languages."""

from dataclasses import dataclass
from functools import cached_property

from termserver.client import Client
from termserver.code_systems import all_releases
from termserver.errors import InputError
from termserver.web.entries import Entry, entry
from termserver.web.fhir import systems
from termserver.web.fhir.inputs import TEXT, Inputs
from termserver.web.fhir.outcomes import FhirError, not_found
from termserver.web.fhir.systems import CodeSystem


@dataclass
class Call:
    ts: Client
    inputs: Inputs
    is_r5: bool
    base_url: str
    accept_language: str

    @cached_property
    def systems(self) -> list[CodeSystem]:
        """Read afresh for each call, so that a load shows at once."""
        return [CodeSystem(release, release.published_version) for release in all_releases(self.ts.pool)]

    def serves(self, uri: str) -> bool:
        return any(system.uri == uri for system in self.systems)

    def system(self, uri: str | None, version: str | None = None) -> CodeSystem:
        if not uri:
            raise InputError("Say which code system is meant, with the parameter `system` or in the Coding.")
        uri, own_version = systems.split_edition(uri)
        required = self._version("check-system-version", uri)
        default = self._version("system-version", uri) or required
        version = self._version("force-system-version", uri) or version or own_version or default
        chosen = systems.choose(self.systems, uri, version, self.ts.terminology)
        if (
            required
            and systems.choose(self.systems, uri, required, self.ts.terminology).release != chosen.release
        ):
            raise FhirError(422, "exception", f"{chosen.canonical} is not the required version, {required}.")
        return chosen

    def _version(self, parameter: str, uri: str) -> str | None:
        given = [systems.split_edition(value) for value in self.inputs.all(TEXT, parameter)]
        if not all(version for _, version in given):
            raise InputError(f"The parameter {parameter} must be written SYSTEM|VERSION.")
        versions = {version for system, version in given if system == uri}
        if len(versions) > 1:
            raise InputError(f"The parameter {parameter} gives several versions of {uri}.")
        return next(iter(versions), None)

    def on(self, system: CodeSystem) -> Client:
        return self.ts.on(system.release.label)

    def language(self, system: CodeSystem) -> str | None:
        """The first language asked for that the release has. None stands for its usual names."""
        asked = self.inputs.text("displayLanguage") or self.accept_language
        loaded = {tag.lower() for tag in system.release.languages}
        for tag in _by_preference(asked):
            # SNOMED CT's own tags name a language refset: en-x-sctlang-90000000-00005080-04.
            refset = tag.partition("-x-sctlang-")[2].replace("-", "")
            if refset and system.release.is_rf2:
                return refset
            if known := next((form for form in (tag, tag.partition("-")[0]) if form in loaded), None):
                return known
        return None

    def find(self, system: CodeSystem, code: str, *, described: bool = False) -> Entry | None:
        return entry(
            self.ts.pool, system.release.id, system.checked(code), self.language(system), described=described
        )

    def get(self, system: CodeSystem, code: str) -> Entry:
        if found := self.find(system, code, described=True):
            return found
        raise not_found(unknown_code(system, code))


def unknown_code(system: CodeSystem, code: str) -> str:
    return f"The code {code!r} is not in {system.uri}, version {system.version}."


def _by_preference(languages: str) -> list[str]:
    """The tags of a list such as "es, en-GB;q=0.8". Weights from 0 to 1 sort as text does."""
    choices = [choice.partition(";q=") for choice in languages.lower().replace(" ", "").split(",")]
    weighted = [(tag, (weight or "1.").rstrip("0").rstrip(".")) for tag, _, weight in choices]
    ranked = sorted(weighted, key=lambda choice: choice[1], reverse=True)
    return [tag for tag, weight in ranked if weight not in ("", "0")]
