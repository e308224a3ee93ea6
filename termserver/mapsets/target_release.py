"""What map sets ask of a release."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from psycopg.rows import args_row, scalar_row, tuple_row

from termserver.code_systems import ListedRelease, named_release
from termserver.db.pool import Pool
from termserver.errors import NotFoundError
from termserver.mapsets.records import Scope
from termserver.mapsets.rules import Facts
from termserver.results import Replacement
from termserver.row_scope import ALLOWED_FOR_ROW


@dataclass(frozen=True, slots=True)
class Target:
    code: str
    name: str
    active: bool
    hierarchy: str | None
    parents: list[str]


@dataclass(frozen=True)
class TargetRelease(ListedRelease):
    """The release that a map set's targets are of, and the connections to ask it on."""

    pool: Pool
    _parameters: dict[Scope, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def find(cls, pool: Pool, name: str | None) -> Self:
        return cls(**vars(named_release(pool, name)), pool=pool)

    def describe(self, codes: Iterable[str]) -> dict[str, Target]:
        """Those of the codes that the release has."""
        query = """
            select c.code, c.name, c.active, c.hierarchy,
                   array(select concept_name from termserver._concepts(%(release)s, n.parents))
            from termserver.stored_concept c
            left join termserver.stored_node n on n.release_id = %(release)s and n.id = c.id
            where c.release_id = %(release)s and c.code = any (%(codes)s)
        """
        found = self.pool.rows(args_row(Target), query, {"release": self.id, "codes": list(set(codes))})
        return {target.code: target for target in found}

    def replacements(self, codes: Collection[str]) -> dict[str, list[Replacement]]:
        """Of those of the codes that are retired."""
        query = """
            select c.code, r.*
            from termserver.stored_concept c
            cross join termserver.replacements(c.code, terminology => %s) r
            where c.release_id = %s and c.code = any (%s) and not c.active
        """
        found = defaultdict(list)
        for code, *replacement in self.pool.rows(tuple_row, query, [self.label, self.id, list(codes)]):
            found[code].append(Replacement(*replacement))
        return dict(found)

    def outside(self, scope: Scope, codes: Collection[str]) -> list[str] | None:
        """Those of the codes that lie outside a scope. None where the release lacks what it is defined by."""
        if not scope.label:
            return []
        query = f"""
            select array(select code from termserver.stored_concept
                         where release_id = %(release_id)s and code = any (%(codes)s) and not allowed @> id)
            from coalesce({ALLOWED_FOR_ROW}) as allowed
            where allowed is not null
        """
        try:
            if scope.shared not in self._parameters:
                self._parameters[scope.shared] = scope.restriction.parameters(self.pool, self.id)
            values = {**self._parameters[scope.shared], **scope.own.parameters, "codes": list(codes)}
            found: list[str] = self.pool.rows(scalar_row, query, values)[0]
        except NotFoundError:
            return None
        return found

    def facts(self, codes_by_scope: Mapping[Scope, set[str]]) -> Facts:
        codes = set().union(*codes_by_scope.values())
        successors = {
            code: equivalents[0]
            for code, found in self.replacements(codes).items()
            if len(equivalents := [r.concept_code for r in found if r.is_equivalent]) == 1
        }
        query = """
            select code, name from termserver.stored_concept
            where release_id = %s and code = any (%s) and active
        """
        names: dict[str, str] = dict(
            self.pool.rows(tuple_row, query, [self.id, [*codes, *successors.values()]])
        )
        outside = {
            (scope, code)
            for scope, own in codes_by_scope.items()
            if own
            for code in self.outside(scope, own | {successors[c] for c in own & successors.keys()}) or ()
        }
        return Facts(names, successors, outside)
