"""What is odd in a release that still loads. Official releases have each of these."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from termserver.graph import hierarchy
from termserver.loading.numbering import Numbered

MOST_NAMED = 5


def oddities(release: Numbered) -> Iterator[str]:
    content, codes = release.content, release.concepts["code"]

    def naming_no_concept(column: pl.Series) -> int:
        return int((~column.cast(codes.dtype).is_in(codes.implode())).sum())

    dangling = {
        "descriptions": naming_no_concept(content.descriptions["concept_code"]),
        "relationships": len(content.relationships) - len(release.relationships),
        "concrete values": naming_no_concept(content.concrete_values["source_code"]),
    }
    if counts := ", ".join(f"{kind}: {count:,}" for kind, count in dangling.items() if count):
        yield f"Rows that refer to a missing concept were left out ({counts})."

    if content.root is not None:
        has_no_parent = pl.Series(np.diff(release.parents.indptr) == 0)
        orphans = codes.filter(has_no_parent & release.concepts["active"]).cast(pl.String)
        if len(orphans := orphans.filter(orphans != content.root)):
            yield f"Active concepts with no parent: {len(orphans):,} ({_some(orphans.to_list())})."

    if cycles := hierarchy.cycles(release.parents):
        named = [f"[{_some(codes[members].cast(pl.String).sort().to_list())}]" for members in cycles]
        yield f"Is-a cycles, whose members are each other's ancestors: {len(cycles):,} ({_some(named)})."


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (", ..." if len(names) > MOST_NAMED else "")
