"""What the exchange formats share."""

import itertools
import uuid
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from termserver.errors import InputError
from termserver.mapsets.records import Header
from termserver.mapsets.results import MapRow

UNSETTLED = {"review": "awaiting review", "no_match": "nothing found, and not reviewed"}


@dataclass(frozen=True)
class Export:
    header: Header
    rows: Sequence[MapRow]  # Those of one entry are together.
    left_out: Counter[str] = field(default_factory=Counter)

    def settled(self) -> Iterator[list[MapRow]]:
        """The rows of each entry that has targets or is a confirmed no-map. The rest are counted."""
        for _, group in itertools.groupby(
            self.rows, key=lambda row: (row.source_code, row.source_text, row.scope)
        ):
            rows = list(group)
            if reason := UNSETTLED.get(rows[0].status):
                self.left_out[reason] += 1
            else:
                yield rows

    def uris(self, format: str) -> tuple[str, str]:
        """Of the source's and the target's code systems."""
        source, target = self.header.source_uri, self.header.target_uri
        if not (source and target):
            raise InputError(
                f"{format} needs the URI of your own codes. Give it with --source-uri, and it is kept."
            )
        return source, target

    @property
    def identity(self) -> uuid.UUID:
        """The same for every export of this map set."""
        return uuid.uuid5(uuid.NAMESPACE_URL, f"{self.header.source_uri} {self.header.name}")


def relation_of_each(rows: Sequence[MapRow]) -> str | None:
    """What one target alone is to the source, for formats that cannot say "together".

    Each of several that cover the source between them says less than it does.
    """
    if len(rows) == 1:
        return rows[0].relation
    return "broader" if rows[0].relation in ("equivalent", "broader") else "inexact"


def remarks(row: MapRow, rows: Sequence[MapRow]) -> str | None:
    parts = [row.comment]
    if others := [str(other.concept_code) for other in rows if other is not row]:
        parts.append(f"Applies together with {', '.join(others)}; between them they are {row.relation}.")
    return " ".join(filter(None, parts)) or None
