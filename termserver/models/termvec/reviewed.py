"""Reviewed decisions as examples for training."""

from collections.abc import Sequence

from termserver.db.address import Connection
from termserver.errors import NotFoundError


def reviewed_examples(
    connection: Connection, terminology: str, names: Sequence[str]
) -> list[tuple[str, str]]:
    """The text and the code of each decision in force that has one equivalent target."""
    # A map set with a decision can never be dropped, so a name that passes once passes for every later load.
    query = (
        "select distinct mapset from termserver_mapsets.decision_log where split_part(release, '@', 1) = %s"
    )
    known = {name for (name,) in connection.execute(query, [terminology])}
    if unknown := set(names) - known:
        raise NotFoundError(
            f"{terminology} has no map set {min(unknown)!r} with decisions. See `termserver mapset list`."
        )
    query = """
        select distinct source_text, concept_code
        from termserver_mapsets.current_map
        where mapset = any (%s) and status = 'reviewed' and relation = 'equivalent' and target_count = 1
          and source_text ~ '\\S'
        order by source_text, concept_code
    """
    return connection.execute(query, [list(names)]).fetchall()
