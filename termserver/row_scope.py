"""The scope that one row of a user's data asks for, within that of the whole job."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from psycopg.rows import scalar_row

from termserver.db.pool import Pool
from termserver.errors import NotFoundError
from termserver.restriction import ALLOWED, RELEASE


@dataclass(frozen=True)
class RowScope:
    within: tuple[str, ...] = ()
    scope: str | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        return {"row_within": list(self.within) or None, "row_scope": self.scope}


ANYWHERE = RowScope()
ALLOWED_FOR_ROW = f"termserver._restriction({RELEASE}, %(row_within)s, false, %(row_scope)s, {ALLOWED})"


def read_scopes(
    pool: Pool, release_id: int, cells: Mapping[str, int], where: Callable[[int], str]
) -> dict[str, RowScope]:
    """What each cell means: codes, with their descendants, or else a scope's name.

    `cells` gives the first row that has each, and `where` a row's place for a message.
    """
    codes = {cell: sorted(set(re.findall(r"[^\s|;,]+", cell))) for cell in cells}
    query = """
        select code from termserver.stored_concept where release_id = %s and code = any (%s) and active
    """
    wanted = {code for cell, parts in codes.items() for code in [cell.strip(), *parts]}
    active = set(pool.rows(scalar_row, query, [release_id, list(wanted)]))
    names = pool.rows(scalar_row, "select name from termserver.scope where release_id = %s", [release_id])

    def read(cell: str) -> RowScope:
        text = cell.strip()
        if text in active:
            return RowScope((text,))
        if active.issuperset(codes[cell]):
            return RowScope(tuple(codes[cell]))
        named = [text] if text in names else [name for name in names if name.casefold() == text.casefold()]
        if len(named) != 1:
            raise NotFoundError(
                f"{where(cells[cell])}: {text[:100]!r} is neither the code of an active concept "
                "(or several, joined by |) nor the name of a scope."
            )
        return RowScope(scope=named[0])

    return {cell: read(cell) for cell in cells}
