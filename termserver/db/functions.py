"""Installs the functions and views of termserver/sql, each from its one current file."""

import json
import re
from graphlib import TopologicalSorter
from typing import NamedTuple

from psycopg import errors, sql

from termserver.db.address import Connection
from termserver.db.schema import sql_files, stamp
from termserver.errors import SetupError

# Given to each function that does not set them itself. Its queries follow indexes from a few rows, so one
# plan suits every call, and planning or compiling it again would cost more than running it.
FUNCTION_SETTINGS = {
    "search_path": "from current",
    "plan_cache_mode": "= force_generic_plan",
    "enable_hashjoin": "= off",
    "enable_mergejoin": "= off",
    "max_parallel_workers_per_gather": "= 0",
    "jit": "= off",
}
# Ends the comment of each function and view, which tells it from one that a user has put in the schema.
SIGNATURE = "Installed by termserver."


class Installed(NamedTuple):
    name: str
    identity: str  # As statements name it: "view concept", "function lookup(text,text)".
    is_current: bool
    own_settings: list[str] | None  # None for a view, and for a function that is to be inlined.


def install(connection: Connection) -> None:
    """Replace in place, so that grants and users' own views survive, and drop what has no file any more."""
    files = sql_files()
    connection.execute("set local check_function_bodies = off")
    for name in _in_dependency_order(files):
        _create(connection, name, files[name])
    stale = []
    for installed in _installed(connection, list(files)):
        if installed.is_current:
            _finish(connection, installed, files[installed.name])
        else:
            stale.append(installed)
    _drop(connection, stale)
    connection.execute(sql.SQL("comment on view release is {}").format(json.dumps(stamp())))


def _finish(connection: Connection, installed: Installed, source: str) -> None:
    heading = re.findall(r"^-- ?(.*)", source.partition("\ncreate ")[0], flags=re.MULTILINE)
    comment = sql.SQL("comment on {} is {}")
    connection.execute(comment.format(sql.SQL(installed.identity), "\n".join([*heading, SIGNATURE])))
    if installed.own_settings is not None:
        missing = [name for name in FUNCTION_SETTINGS if name not in installed.own_settings]
        clauses = " ".join(f"set {name} {FUNCTION_SETTINGS[name]}" for name in missing)
        connection.execute(f"alter {installed.identity} {clauses}")


def _drop(connection: Connection, stale: list[Installed]) -> None:
    """In rounds, as they may depend on each other. `cascade` would take users' own views along."""
    while stale:
        refusals = {installed.identity: _refusal_to_drop(connection, installed) for installed in stale}
        if all(refusals.values()):
            raise SetupError(
                f"The upgrade removes what an object of yours uses: {'; '.join(refusals.values())}. "
                "Change or drop yours, and upgrade again."
            )
        stale = [installed for installed in stale if refusals[installed.identity]]


def _refusal_to_drop(connection: Connection, installed: Installed) -> str:
    """Empty where it has been dropped."""
    try:
        with connection.transaction():
            connection.execute(f"drop {installed.identity}")
    except errors.DependentObjectsStillExist as error:
        return str(error.diag.message_detail).partition("\n")[0]
    return ""


def _in_dependency_order(files: dict[str, str]) -> list[str]:
    """Finds calls and row types by name, except in PL/pgSQL bodies, which need neither until they run."""
    needs = {}
    for name, source in files.items():
        checked_at_once = re.sub(r"--[^\n]*|\$\$.*\$\$", "", source, flags=re.DOTALL)
        needs[name] = set(re.findall(r"\w+(?=\()|\b_\w+", checked_at_once)) & files.keys() - {name}
    return list(TopologicalSorter(needs).static_order())


def _create(connection: Connection, name: str, source: str) -> None:
    try:
        with connection.transaction():
            connection.execute(source)
    except errors.InvalidFunctionDefinition:  # Its result or a parameter's name has changed.
        connection.execute(sql.SQL("drop function if exists {}").format(sql.Identifier(name)))
        connection.execute(source)


def _installed(connection: Connection, names: list[str]) -> list[Installed]:
    query = """
        select proname,
               'function ' || oid::regprocedure,
               age(xmin) <= 0,  -- Rows that this transaction or its savepoints wrote are no older than it is.
               case when prosqlbody is null
                    then array(select split_part(setting, '=', 1) from unnest(proconfig) as setting) end
        from pg_proc
        where pronamespace = 'termserver'::regnamespace
          and (proname = any (%(names)s) or obj_description(oid, 'pg_proc') like %(signed)s)
        union all
        select relname, 'view ' || oid::regclass, relname = any (%(names)s), null
        from pg_class
        where relkind = 'v' and relnamespace::regnamespace::text in ('termserver', 'termserver_mapsets')
          and (relname = any (%(names)s) or obj_description(oid, 'pg_class') like %(signed)s)
    """
    return [Installed(*row) for row in connection.execute(query, {"names": names, "signed": f"%{SIGNATURE}"})]
