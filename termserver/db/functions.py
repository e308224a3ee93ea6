"""Installs the functions and views of termserver/sql, each from its one current file."""

import json
import re
from graphlib import TopologicalSorter
from typing import NamedTuple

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
# Ends the comment of each function, which tells it from one that a user has put in the schema.
SIGNATURE = "Installed by termserver."


class Function(NamedTuple):
    name: str
    signature: str
    is_fresh: bool
    is_inlined: bool
    own_settings: list[str]


def install(connection: Connection) -> None:
    """Replace in place, so that grants and users' own views survive, and drop what has no file any more."""
    files = sql_files()
    connection.execute("set local check_function_bodies = off")
    for name in _in_dependency_order(files):
        _create(connection, name, files[name])
    for function in _installed(connection, list(files)):
        if function.is_fresh:
            _finish(connection, function, files[function.name])
        else:
            connection.execute(f"drop function {function.signature}")
    connection.execute(sql.SQL("comment on view release is {}").format(json.dumps(stamp())))


def _finish(connection: Connection, function: Function, source: str) -> None:
    heading = re.findall(r"^-- ?(.*)", source.partition("\ncreate ")[0], flags=re.MULTILINE)
    comment = sql.SQL("comment on function {} is {}")
    connection.execute(comment.format(sql.SQL(function.signature), "\n".join([*heading, SIGNATURE])))
    if not function.is_inlined:
        missing = [name for name in FUNCTION_SETTINGS if name not in function.own_settings]
        clauses = " ".join(f"set {name} {FUNCTION_SETTINGS[name]}" for name in missing)
        connection.execute(f"alter function {function.signature} {clauses}")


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


def _installed(connection: Connection, names: list[str]) -> list[Function]:
    query = """
        select proname,
               oid::regprocedure::text,
               age(xmin) <= 0,  -- Rows that this transaction or its savepoints wrote are no older than it is.
               prosqlbody is not null,
               array(select split_part(setting, '=', 1) from unnest(proconfig) as setting)
        from pg_proc
        where pronamespace = 'termserver'::regnamespace
          and (proname = any (%s) or obj_description(oid, 'pg_proc') like %s)
    """
    return [Function(*row) for row in connection.execute(query, [names, f"%{SIGNATURE}"])]
