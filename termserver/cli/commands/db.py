"""`db` and `psql`: the database itself."""

import os
import shutil
from collections.abc import Sequence

import click
from psycopg.conninfo import conninfo_to_dict

from termserver.cli.app import main
from termserver.cli.options import client, url_option
from termserver.db import schema
from termserver.db.address import Address
from termserver.db.embedded.home import Home
from termserver.db.embedded.programs import program
from termserver.db.failures import translated
from termserver.errors import InputError, UnavailableError


@main.group()
def db() -> None:
    """Manage the database."""


@db.command()
@url_option
def url() -> None:
    """Print the database's URL, without any password."""
    pool = client().pool
    pool.address.start(pool.progress)
    click.echo(pool.address.without_password)


@db.command()
@url_option
def start() -> None:
    """Start the embedded server, creating it if need be."""
    pool = client().pool
    _embedded_home(pool.address)
    pool.address.start(pool.progress, create=True)


@db.command()
@url_option
def stop() -> None:
    """Stop the embedded server."""
    from termserver.db.embedded import server

    pool = client().pool
    was_running = server.stop(_embedded_home(pool.address), pool.progress)
    click.echo(
        "Stopped the embedded server." if was_running else "The embedded server is not running.", err=True
    )


@db.command()
@url_option
def status() -> None:
    """Say whether the database answers, and what it runs. Starts nothing."""
    from termserver.db.embedded import server

    pool = client().pool
    home = pool.address.home
    if home and home.exists and not server.is_running(home):
        raise UnavailableError(f"The embedded server in {home.folder} is stopped. Any query starts it.")
    with translated(), pool.address.connect(pool.progress) as connection:
        vector = connection.execute("select extversion from pg_extension where extname = 'vector'").fetchone()
        stamp = schema.installed_stamp(connection)
        where = f"embedded, running in {home.folder}" if home else pool.address.without_password
        click.echo(f"database    {where}")
        click.echo(f"postgresql  {connection.info.parameter_status('server_version')}")
        click.echo(f"pgvector    {vector[0] if vector else 'not created'}")
    if stamp is None:
        click.echo("schema      not created; the first load does that")
    else:
        state = "up to date" if stamp == schema.stamp() else "run `termserver db upgrade`"
        click.echo(f"schema      revision {stamp['revision']}, {state}")


@db.command()
@url_option
def upgrade() -> None:
    """Bring the tables and functions up to date."""
    from termserver.db.writer import writing

    pool = client().pool
    with writing(pool.address, pool.progress, reinstall=True):
        click.echo(f"The schema is at revision {schema.REVISION}.", err=True)


@main.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--terminology", "own_terminology", metavar="NAME", help="The default for termserver's functions."
)
@url_option
def psql(arguments: Sequence[str], own_terminology: str | None) -> None:
    """Run psql on the database. Other options, -t too, are psql's own."""
    ts = client()
    address = ts.pool.address
    address.start(ts.pool.progress)
    environment = dict(os.environ)
    # In the environment, because other users can read a command line.
    if password := conninfo_to_dict(address.url).get("password"):
        environment["PGPASSWORD"] = str(password)
    if terminology := own_terminology or ts.terminology:
        escaped = terminology.replace("\\", "\\\\").replace(" ", "\\ ")
        environment["PGOPTIONS"] = f"{environment.get('PGOPTIONS', '')} -c termserver.terminology={escaped}"
    executable = (not address.home and shutil.which("psql")) or str(program("psql", ts.pool.progress))
    os.execve(executable, ["psql", f"--dbname={address.without_password}", *arguments], environment)


def _embedded_home(address: Address) -> Home:
    if address.home:
        return address.home
    raise InputError("This command is for the embedded server, but --url or TERMSERVER_URL names another.")
