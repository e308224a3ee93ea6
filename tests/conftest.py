"""Every test runs on a real PostgreSQL, in a database of its own or one that is loaded once and only read."""

import json
import os
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
from click.testing import CliRunner
from psycopg.conninfo import make_conninfo

import termserver
from termserver.cli import main
from termserver.db.embedded import server
from termserver.db.embedded.home import Home
from termserver.progress import Progress

CONTAINER_IMAGE = "pgvector/pgvector:pg18"


def pytest_addoption(parser):
    parser.addoption(
        "--postgres",
        default="embedded",
        help="embedded, container (needs Docker), or the URL of a role that may create databases",
    )


@pytest.fixture(scope="session", autouse=True)
def _never_the_users_own_database(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("TERMSERVER_URL", raising=False)
        patch.delenv("TERMSERVER_TERMINOLOGY", raising=False)
        patch.setenv("TERMSERVER_HOME", str(tmp_path_factory.mktemp("unused-home")))
        yield


@pytest.fixture(scope="session")
def shared_data():
    """The folder of third-party test data, which cannot be shipped with the project."""
    folder = os.environ.get("TERMSERVER_TEST_DATA")
    if not folder:
        pytest.skip("needs third-party data: set TERMSERVER_TEST_DATA")
    return Path(folder)


@pytest.fixture(scope="session")
def server_url(request, tmp_path_factory):
    choice = request.config.getoption("--postgres")
    if choice == "embedded":
        home = Home(tmp_path_factory.mktemp("server"))
        server.start(home, Progress())
        with psycopg.connect(home.url, autocommit=True) as connection:
            connection.execute("alter system set fsync = off")
            connection.execute("select pg_reload_conf()")
        yield home.url
        server.stop(home, Progress())
    elif choice == "container":
        from testcontainers.community.postgres import PostgresContainer

        with PostgresContainer(CONTAINER_IMAGE, driver=None).with_kwargs(shm_size="1g") as container:
            yield container.get_connection_url()
    else:
        yield choice


@pytest.fixture(scope="session")
def new_database(server_url):
    """`with new_database() as url`: an empty database."""

    @contextmanager
    def create(options=""):
        name = f"termserver_test_{uuid.uuid4().hex[:12]}"
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"create database {name} {options}")
        try:
            yield make_conninfo(server_url, dbname=name)
        finally:
            with psycopg.connect(server_url, autocommit=True) as connection:
                try:
                    connection.execute(f"drop database {name} with (force)")
                except psycopg.errors.InsufficientPrivilege:  # Only a plain drop may stop autovacuum for us.
                    connection.execute(f"drop database {name}")

    return create


@pytest.fixture(scope="session")
def lasting_client(new_database):
    """Makes a client on an empty database that lasts for the whole run."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(termserver.connect(stack.enter_context(new_database())))


@pytest.fixture
def ts(new_database):
    """A client on an empty database."""
    with new_database() as url, termserver.connect(url) as client:
        yield client


@pytest.fixture(scope="session")
def demo(lasting_client):
    """The demo sample with the default models. Tests must not change it."""
    client = lasting_client()
    client.load_demo()
    return client


@pytest.fixture(scope="session")
def hl7(lasting_client, shared_data):
    """HL7's subset of SNOMED CT with the default models. Tests must not change it."""
    client = lasting_client()
    client.load("rf2", shared_data / "rf2/hl7-subset-20250909.zip")
    return client


@pytest.fixture(scope="session")
def sql():
    """`sql(client, query, parameters)`: rows as dicts, as a psql user gets them."""

    def run(client, query, parameters=None):
        with psycopg.connect(client.pool.address.url, row_factory=psycopg.rows.dict_row) as connection:
            cursor = connection.execute(query, parameters)
            return cursor.fetchall() if cursor.description else None

    return run


@pytest.fixture(scope="session")
def cli():
    """`cli(client, *arguments)`: click's result. `cli.rows(...)`: the rows of a command that must succeed."""

    def run(client, *arguments, input=None):
        arguments = ["--url", client.pool.address.url, *map(str, arguments)]
        return CliRunner().invoke(main, arguments, input=input, catch_exceptions=False)

    def rows(client, *arguments):
        result = run(client, *arguments, "--format", "json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    run.rows = rows
    return run
