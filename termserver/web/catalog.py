"""The releases that can be served, read afresh for each request so that a load shows at once."""

from dataclasses import dataclass
from datetime import date

from psycopg.rows import args_row

from termserver.client import Client

_QUERY = """
    select id, terminology, version, is_current, format, uri, edition, released,
           array(select jsonb_array_elements(dialects) ->> 'tag') || languages
    from termserver.stored_release
    where is_listed
    order by terminology, id
"""


@dataclass(frozen=True)
class ServedRelease:
    id: int
    terminology: str
    version: str
    is_current: bool
    format: str
    uri: str | None
    edition: str | None
    released: date | None
    languages: list[str]  # Dialects in order of preference, then languages.

    @property
    def label(self) -> str:
        return f"{self.terminology}@{self.version}"

    def is_named(self, name: str | None) -> bool:
        return name == self.label or (name == self.terminology and self.is_current)


def served_releases(ts: Client) -> list[ServedRelease]:
    return ts.pool.rows(args_row(ServedRelease), _QUERY)
