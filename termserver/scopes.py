"""Named sets of concepts. A scope belongs to a terminology, and is worked out again for each release."""

from collections.abc import Sequence
from dataclasses import dataclass

from termserver import releases
from termserver.db.address import Connection
from termserver.errors import InputError, NotFoundError
from termserver.releases import Release


@dataclass(frozen=True)
class Definition:
    name: str
    codes: list[str] | None
    with_descendants: bool
    ecl: str | None


def create(connection: Connection, release: Release, scope: Definition, *, replace: bool) -> list[str]:
    """The scope must hold in `release`. Returns notes on what it or another release cannot use."""
    if not scope.name.strip() or not (scope.codes or scope.ecl):
        raise InputError("A scope needs a name, and at least one code or an ECL expression.")
    if scope.ecl is not None and (scope.codes or scope.with_descendants):
        raise InputError(
            "A scope is made from codes or from ECL, not both. Write the codes into the expression, "
            "with << for their descendants."
        )
    key = [release.terminology, scope.name]
    with connection.transaction():
        connection.execute(
            "select _concept_id(%s, code) from unnest(%s::text[]) as code", [release.id, scope.codes]
        )
        replaced = connection.execute(
            "delete from scope_definition where terminology = %s and name = %s", key
        )
        if replaced.rowcount and not replace:
            raise InputError(
                f"{release.terminology} already has a scope {scope.name!r}. Add --replace to redefine it."
            )
        connection.execute(
            """
            insert into scope_definition (terminology, name, codes, with_descendants, ecl)
            values (%s, %s, %s, %s, %s)
            """,
            [*key, scope.codes, scope.with_descendants, scope.ecl],
        )
        notes = _work_out(connection, release, scope)
        for sibling in releases.listed_releases(connection, release.terminology):
            if sibling.id != release.id:
                notes += _work_out_or_say_why(connection, sibling, scope)
        return notes


def drop(connection: Connection, release: Release, name: str) -> None:
    statement = "delete from scope_definition where terminology = %s and name = %s"
    if not connection.execute(statement, [release.terminology, name]).rowcount:
        raise NotFoundError(
            f"{release.terminology} has no scope {name!r}. `termserver scope list` shows them."
        )


def carry_over(connection: Connection, release: Release) -> list[str]:
    """Give a new release its terminology's scopes. Returns notes on what they have lost."""
    query = (
        "select name, codes, with_descendants, ecl from scope_definition where terminology = %s order by name"
    )
    definitions = [Definition(*row) for row in connection.execute(query, [release.terminology])]
    return [note for scope in definitions for note in _work_out_or_say_why(connection, release, scope)]


def _work_out_or_say_why(connection: Connection, release: Release, scope: Definition) -> list[str]:
    """A scope that fails gets no extent in this release, which makes using it there an error."""
    try:
        with connection.transaction():
            return _work_out(connection, release, scope)
    except (InputError, NotFoundError) as error:
        return [f"Scope {scope.name!r} cannot be used with {release.label} until it is redefined. {error}"]


def _work_out(connection: Connection, release: Release, scope: Definition) -> list[str]:
    if scope.ecl is None:
        concept_ids, lost = _from_codes(connection, release, scope.codes or [], scope.with_descendants)
    else:
        concept_ids, lost = _from_ecl(connection, release, scope.ecl)
    connection.execute(
        """
        insert into scope_extent (release_id, terminology, name, concept_ids, size)
        select %s, %s, %s, ids, _size(ids) from cast(%s as int4multirange) as ids
        """,
        [release.id, release.terminology, scope.name, concept_ids],
    )
    connection.execute(
        """
        select _copy_scope_vectors(m, s) from stored_model m join scope_extent s using (release_id)
        where release_id = %s and m.name = 'termvec' and s.name = %s
        """,
        [release.id, scope.name],
    )
    if lost:
        count, examples = f"{len(lost):,}", ", ".join(lost[:5])
        return [f"Scope {scope.name!r} has {count} codes that are not active in {release.label}: {examples}."]
    return [f"Scope {scope.name!r} has no concepts in {release.label}."] if concept_ids == "{}" else []


def _from_ecl(connection: Connection, release: Release, expression: str) -> tuple[str, Sequence[str]]:
    from termserver import ecl

    query = ecl.compile(expression)
    _, lost = _from_codes(connection, release, sorted(set(query.codes)), with_descendants=False)
    return ecl.evaluate(connection, release.id, query), lost


def _from_codes(
    connection: Connection, release: Release, codes: list[str], with_descendants: bool
) -> tuple[str, Sequence[str]]:
    """The set of the codes that are active, and the codes that are not."""
    query = """
        select (case when %(descendants)s then _subtrees(%(release)s, array_agg(c.id))
                     else _set(array_agg(c.id)) end)::text,
               array_agg(given.code order by given.code) filter (where c.id is null)
        from unnest(%(codes)s::text[]) as given (code)
        left join stored_concept c on c.release_id = %(release)s and c.code = given.code and c.active
    """
    values = {"release": release.id, "codes": codes, "descendants": with_descendants}
    [(concept_ids, lost)] = connection.execute(query, values)
    return concept_ids, lost or []
