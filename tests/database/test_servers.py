"""External servers: their roles, and what can be wrong with them."""

import socket
import subprocess
import traceback
import uuid
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import termserver
from termserver.db.embedded import server
from termserver.db.embedded.home import Home
from termserver.db.embedded.programs import program
from termserver.progress import Progress

PASSWORD = "s3cret-word"
CODES = Path(__file__).parents[2] / "docs/examples/codes.csv"
GRANTS = (
    "grant usage on schema termserver to reader; grant select on all tables in schema termserver to reader"
)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A server of these tests' own, where they are the superuser and every other role needs a password."""
    home = Home(tmp_path_factory.mktemp("external"))
    server.start(home, Progress())
    (home.data / "pg_hba.conf").write_text("local all termserver trust\nlocal all all scram-sha-256\n")
    run(home.url, "select pg_reload_conf()")
    for role in ("owner", "reader"):
        run(home.url, f"create role {role} login password '{PASSWORD}'")
    yield home
    server.stop(home, Progress())


def run(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def database(home, options=""):
    """The URLs of a new database, by role."""
    name = f"d{uuid.uuid4().hex}"
    run(home.url, f"create database {name} owner owner {options}")
    roles = ("termserver", "owner", "reader")
    return {role: make_conninfo(home.url, dbname=name, user=role, password=PASSWORD) for role in roles}


def failure(cli, url, *arguments):
    result = cli(termserver.connect(url), *arguments)
    assert result.exit_code == 1
    assert len(result.stderr.splitlines()) <= 2
    assert PASSWORD not in result.output
    return result.stderr


@pytest.fixture(scope="module")
def backed_up(home, tmp_path_factory):
    """Two databases of a managed host. The second is restored from the first, by the manual's steps."""
    first, second = (database(home, "template template0 locale_provider libc locale 'C'") for _ in range(2))
    for urls in (first, second):
        run(
            urls["termserver"],
            "create schema ext; create extension vector schema ext; grant usage on schema ext to public",
        )
    folder = tmp_path_factory.mktemp("backup")
    decisions, dump = folder / "decisions.csv", folder / "termserver.dump"
    decisions.write_text("source_code,decision,target\n0316,broader,187477619999999107\n0999,no map,\n")
    with termserver.connect(first["owner"]) as ts:
        ts.load_demo()
        ts.create_scope("findings", ecl="<< 220837129999999103")
        ts.mapset("local").map_file(CODES, "description", "code")
        ts.mapset("local").review_import(decisions, reviewer="Ada")
    run(first["owner"], GRANTS)

    backup = ["--schema=termserver*", "--format=custom", f"--file={dump}", first["owner"]]
    subprocess.run([program("pg_dump", Progress()), *backup], check=True)
    restore = ["--no-owner", "--no-privileges", "--single-transaction", f"--dbname={second['owner']}", dump]
    subprocess.run([program("pg_restore", Progress()), *restore], check=True)
    run(second["owner"], GRANTS)
    return first, second


def every_row(url):
    tables = run(url, "select schemaname || '.' || tablename from pg_tables where schemaname ~ '^termserver'")
    return {table: run(url, f"select t::text from {table} t order by 1") for (table,) in tables}


def test_a_backup_keeps_every_row_and_decision(backed_up):
    first, second = (urls["owner"] for urls in backed_up)
    assert every_row(second) == every_row(first)
    with termserver.connect(second) as ts:
        decided = {row.source_code: row.status for row in ts.mapset("local").rows() if row.reviewer == "Ada"}
    assert decided == {"0316": "reviewed", "0999": "no_map"}
    with pytest.raises(psycopg.Error, match="cannot be changed or removed"):
        run(second, "delete from termserver_mapsets.decision")


def test_a_read_only_role_gets_the_same_answers_after_a_backup(backed_up):
    answers = []
    for urls in backed_up:
        url = make_conninfo(urls["reader"], options="-c search_path= -c default_transaction_read_only=on")
        with termserver.connect(url) as ts:
            matches = ts.map("ÉDEMA of the ankle")
            assert ts.concept(matches[0].concept_code).parents
            assert ts.search("pain")
            answers.append(matches)
        with pytest.raises(termserver.SetupError, match="permission denied"):
            termserver.connect(urls["reader"]).drop("demo")
    assert answers[0] == answers[1]


def test_a_restored_database_can_be_changed(backed_up):
    """After the tests that only read it."""
    with termserver.connect(backed_up[1]["owner"]) as ts:
        assert ts.train("node2vec")
        assert ts.drop("demo")


def test_pgvector_that_the_role_may_not_create(home, cli):
    assert "superuser run `create extension vector`" in failure(cli, database(home)["owner"], "db", "upgrade")


def test_an_old_pgvector(home, cli):
    urls = database(home)
    run(
        urls["termserver"],
        "create extension vector; update pg_extension set extversion = '0.7.4' where extname = 'vector'",
    )
    assert "pgvector 0.7.4" in failure(cli, urls["owner"], "db", "upgrade")


def test_a_server_without_pgvector(home, cli):
    urls = database(home)
    url = make_conninfo(urls["termserver"], options="-c extension_control_path=/nowhere")
    assert "does not have pgvector" in failure(cli, url, "db", "upgrade")


def test_a_database_that_is_not_utf8(home, cli):
    urls = database(home, "template template0 encoding 'SQL_ASCII' locale_provider libc locale 'C'")
    assert "SQL_ASCII" in failure(cli, urls["termserver"], "db", "upgrade")


def test_a_wrong_password(home, cli):
    url = make_conninfo(home.url, user="owner", password=PASSWORD + "x")
    assert "refused the login" in failure(cli, url, "list")


def test_an_unreachable_server(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgresql://me:{PASSWORD}@127.0.0.1:{unused.getsockname()[1]}/db"
        assert "Cannot connect" in failure(cli, url, "map", "pain")
        assert PASSWORD not in cli(termserver.connect(url), "db", "url").output


@pytest.mark.parametrize(
    "url",
    [
        f"postgresql://me:a@{PASSWORD}@localhost/db",
        f"postgresql://me:{PASSWORD}/a@localhost/db",
        f"postgresql://me:{PASSWORD}%@localhost/db",
        f"postgresql+psycopg://me:{PASSWORD}@localhost/db",
    ],
)
def test_a_malformed_url_does_not_show_its_password(url):
    with pytest.raises(termserver.InputError, match="malformed") as raised:
        termserver.connect(url)
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))
