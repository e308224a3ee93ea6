"""`serve`: the HTTP server."""

import ipaddress
import socket
from importlib.util import find_spec

import click

from termserver.cli.app import main
from termserver.cli.options import client, database_options
from termserver.errors import SetupError
from termserver.web import limits


@main.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0: any free one."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A name that clients reach it by, or *. May be repeated.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0.001, 86_400),
    default=limits.DEFAULT_TIMEOUT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="For all of a request's queries.",
)
@click.option(
    "--connections",
    type=click.IntRange(1),
    default=limits.DEFAULT_CONNECTIONS,
    show_default=True,
    help="To the database, at most.",
)
@database_options
def serve(port: int, host: str, allow_host: tuple[str, ...], timeout: float, connections: int) -> None:
    """Serve a page for coders, a JSON API and FHIR terminology operations, read-only."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise SetupError("The server needs an extra. Run `pip install 'termserver[serve]'`.")
    from termserver.web import server
    from termserver.web.access_log import logged
    from termserver.web.app import create_app

    ts = client(connections)
    ts.pool.restart_seconds = 0  # While the database is away, a request gets its 503 at once.
    # A missing database or terminology fails now, not at the first request.
    if ts.terminology:
        ts.release_id()
    else:
        ts.releases()
    app = create_app(ts, timeout=timeout, host_names=[host, socket.gethostname(), *allow_host])
    with server.listen(host, port) as listener:
        url = server.url_of(listener)
        click.echo(
            f"Serving {url}/ (JSON under /api, FHIR under /fhir/r4 and /fhir/r5). Ctrl+C stops it.", err=True
        )
        if not ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
            click.echo(
                "There is no login: anyone who can reach this port can read every terminology.", err=True
            )
        try:
            server.server_for(logged(app)).run([listener])
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
