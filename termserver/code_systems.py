"""The listed releases, and how FHIR and SSSOM name them."""

from dataclasses import dataclass
from datetime import date
from urllib.parse import quote

from psycopg.rows import args_row

from termserver import snomed
from termserver.db.pool import Pool

SNOMED_CT = snomed.URI


@dataclass(frozen=True)
class ListedRelease:
    id: int
    terminology: str
    version: str
    is_current: bool
    format: str
    own_uri: str | None
    edition: str | None
    released: date | None
    languages: list[str]  # Dialects in order of preference, then languages.

    @property
    def label(self) -> str:
        return f"{self.terminology}@{self.version}"

    @property
    def is_rf2(self) -> bool:
        return self.format == "rf2"

    @property
    def uri(self) -> str:
        return self.own_uri or f"urn:termserver:{quote(self.terminology)}"

    @property
    def published_version(self) -> str:
        if self.uri != SNOMED_CT:
            return self.version
        if self.released and self.edition and self.edition.isdigit():
            return f"{SNOMED_CT}/{self.edition}/version/{self.released:%Y%m%d}"
        return self.label  # A mix of editions has no version URI.

    def is_named(self, name: str | None) -> bool:
        return name == self.label or (name == self.terminology and self.is_current)


def all_releases(pool: Pool) -> list[ListedRelease]:
    return pool.call(args_row(ListedRelease), "_listed_releases")


def named_release(pool: Pool, name: str | None) -> ListedRelease:
    query = "select * from termserver._listed_releases() where id = (select termserver.release_id(%s))"
    return pool.rows(args_row(ListedRelease), query, [name], prepare=True)[0]
