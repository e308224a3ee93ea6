"""Everything about one concept, in one query."""

from psycopg.rows import dict_row

from termserver.db.pool import Pool
from termserver.results import Attribute, Concept, ConceptRow, Membership, Name, Replacement, Translation

_ARGUMENTS = "(%(code)s, %(language)s, %(terminology)s)"
# Each field of Concept that is a list, with the SQL call that gives its rows.
_PARTS: dict[str, tuple[type, str]] = {
    "names": (Name, f"names{_ARGUMENTS}"),
    "parents": (ConceptRow, f"parents{_ARGUMENTS}"),
    "children": (ConceptRow, f"children{_ARGUMENTS}"),
    "attributes": (Attribute, f"attributes{_ARGUMENTS}"),
    "memberships": (Membership, f"memberships{_ARGUMENTS} as found where kind <> 'map'"),
    "maps": (Translation, "translate(%(code)s, null, %(terminology)s)"),
    "replacements": (Replacement, f"replacements{_ARGUMENTS}"),
}
_LISTS = ", ".join(
    f"(select coalesce(json_agg(part), '[]') from (select * from termserver.{call}) as part) as {field}"
    for field, (_, call) in _PARTS.items()
)
_QUERY = f"""
    select concept.*, {_LISTS}
    from termserver.release_id(%(terminology)s) as release,
         termserver._concept_id(release, %(code)s) as id,
         termserver._concepts(release, array[id], %(language)s) as concept
"""


def describe(pool: Pool, code: str, language: str | None, terminology: str | None) -> Concept:
    values = {"code": code, "language": language, "terminology": terminology}
    (found,) = pool.rows(dict_row, _QUERY, values, prepare=True)
    for field, (row_type, _) in _PARTS.items():
        found[field] = [row_type(**row) for row in found[field]]
    return Concept(**found)
