"""Installs the functions and views of termserver/sql, each from its one current file."""

import json
import re
from graphlib import TopologicalSorter

from psycopg import errors, sql

from termserver.db.address import Connection
from termserver.db.schema import sql_files, stamp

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


def install(connection: Connection) -> None:
    """Replace in place, so that grants and users' own views survive, and drop what has no file any more."""
    files = sql_files()
    connection.execute("set local check_function_bodies = off")
    for name in _in_dependency_order(files):
        _create(connection, name, files[name])
    for signature, is_current, is_inlined, own_settings in _installed(connection):
        if not is_current:
            connection.execute(f"drop function {signature}")
        elif not is_inlined:
            clauses = [
                f"set {name} {to}" for name, to in FUNCTION_SETTINGS.items() if name not in own_settings
            ]
            connection.execute(f"alter function {signature} {' '.join(clauses)}")
    connection.execute(sql.SQL("comment on view release is {}").format(json.dumps(stamp())))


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


def _installed(connection: Connection) -> list[tuple[str, bool, bool, list[str]]]:
    # Rows that this transaction or its savepoints wrote are no older than it is.
    query = """
        select oid::regprocedure::text,
               age(xmin) <= 0,
               prosqlbody is not null,
               array(select split_part(setting, '=', 1) from unnest(proconfig) as setting)
        from pg_proc
        where pronamespace = 'termserver'::regnamespace
          and prokind = 'f'
          and not exists (select from pg_depend where objid = pg_proc.oid and deptype in ('e', 'i'))
    """
    return connection.execute(query).fetchall()
