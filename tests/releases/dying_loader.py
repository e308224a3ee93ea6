"""Loads a release and drops the one before, but sends SIGKILL just before a given statement.

Arguments: the statement's text, the process to kill (0 for this one), the release, and the release to drop.
"""

import os
import sys
from contextlib import suppress

import psutil
import psycopg

import termserver

trigger, victim, path, old = sys.argv[1:]
execute = psycopg.Connection.execute


def execute_or_kill(connection, query, *arguments):
    global trigger
    if trigger and trigger in (query if isinstance(query, str) else query.as_string()):
        trigger = None
        process = psutil.Process(int(victim) or os.getpid())
        for doomed in [*process.children(), process]:
            with suppress(psutil.NoSuchProcess):
                doomed.kill()
    return execute(connection, query, *arguments)


psycopg.Connection.execute = execute_or_kill
with termserver.connect() as ts:
    ts.load("rf2", path, train=["node2vec"])
    ts.drop(old)
