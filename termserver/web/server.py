"""Runs the app under uvicorn."""

import socket

import uvicorn
from starlette.types import ASGIApp

from termserver.errors import InputError
from termserver.web.limits import MAX_HEAD_BYTES


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot listen on {host} port {port}: {error}. Check --host and --port.") from None
    # Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: ASGIApp) -> uvicorn.Server:
    """Start it with `run([listener])`."""
    config = uvicorn.Config(
        app,
        # httptools is quicker, but takes headers of any size, and loses a body that offers HTTP/2.
        http="h11",
        h11_max_incomplete_event_size=2 * MAX_HEAD_BYTES,  # Leaves the guard room to explain.
        ws="none",
        lifespan="off",
        server_header=False,
        log_config=None,
        access_log=False,
    )
    return uvicorn.Server(config)
