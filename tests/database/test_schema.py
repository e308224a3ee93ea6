import os
import subprocess
import sys
from pathlib import Path

import pytest
from alembic import command
from alembic.script import ScriptDirectory

from termserver import SetupError, connect
from termserver.db import functions, schema
from termserver.db.migrate import alembic_config


@pytest.fixture
def upgraded(ts, cli):
    assert cli(ts, "db", "upgrade").exit_code == 0
    return ts


def test_the_migrations_make_the_declared_tables(demo):
    config = alembic_config(demo.pool.address)
    command.check(config)
    assert ScriptDirectory.from_config(config).get_current_head() == schema.REVISION


def test_plain_alembic_gives_a_working_database(ts):
    environment = {**os.environ, "TERMSERVER_URL": ts.pool.address.url}
    checkout = Path(__file__).parents[2]
    subprocess.run(
        [sys.executable, "-P", "-m", "alembic", "upgrade", "head"], cwd=checkout, env=environment, check=True
    )
    assert ts.releases() == []


def test_an_upgrade_drops_stale_functions_and_keeps_users_views(upgraded, sql, cli):
    sql(
        upgraded,
        """
        create function termserver.lookup(code bigint) returns int return 1;
        create function termserver.my_own() returns int return 1;
        create view mine as select m.* from termserver.concept c, termserver.map_phrase(c.concept_name) m;
        comment on view termserver.release is '{"revision": "0001", "version": "0.0.1", "sql": ""}'
    """,
    )
    with pytest.raises(SetupError, match="termserver db upgrade"):
        connect(upgraded.pool.address.url).releases()
    assert cli(upgraded, "db", "upgrade").exit_code == 0
    assert sql(upgraded, "select to_regprocedure('termserver.lookup(bigint)') as stale") == [{"stale": None}]
    assert sql(upgraded, "select *, termserver.my_own() from mine") == []
    assert upgraded.releases() == []


def test_an_upgrade_drops_what_has_lost_its_file_unless_a_user_needs_it(ts, sql, cli, monkeypatch):
    old = {
        "_old_row": "create or replace view _old_row as select 1 as one",
        "old_rows": "create or replace function old_rows() returns _old_row return null::_old_row",
        "old_view": "create or replace view old_view as select * from old_rows()",
    }
    with monkeypatch.context() as patch:
        patch.setattr(functions, "sql_files", lambda: schema.sql_files() | old)
        assert cli(ts, "db", "upgrade").exit_code == 0
    sql(ts, "create view mine as table termserver.old_view; create view termserver.my_own as select 1")
    assert "view mine depends on view old_view" in cli(ts, "db", "upgrade").stderr
    sql(ts, "drop view mine")
    assert cli(ts, "db", "upgrade").exit_code == 0
    left = sql(ts, "select viewname from pg_views where viewname ~ '^(_?old|my)_'")
    assert left == [{"viewname": "my_own"}]


@pytest.mark.parametrize("arguments", [["list"], ["db", "upgrade"], ["demo"]])
def test_a_newer_schema_is_refused(upgraded, sql, cli, arguments):
    sql(upgraded, "update termserver.alembic_version set version_num = '9999'")
    result = cli(upgraded, *arguments)
    assert result.exit_code == 1
    assert "is newer than this code" in result.stderr
