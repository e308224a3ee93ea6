"""A line on stderr for each request."""

import logging
from urllib.parse import quote

from starlette.types import ASGIApp, Message, Receive, Scope, Send


def logged(app: ASGIApp) -> ASGIApp:
    """Unlike uvicorn's log, it keeps no reply waiting, and has no query strings: they hold phrases."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log = logging.getLogger("uvicorn")  # Its errors go the same way.
    log.addHandler(handler)
    requests = log.getChild("requests")
    requests.setLevel(logging.INFO)

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        status = "-"

        async def send_noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await app(scope, receive, send_noting_status)
        finally:
            host, _ = scope["client"] or ("-", 0)  # Unknown once the connection has been reset.
            requests.info("%s %s %s %s", host, scope["method"], quote(scope["path"], "/$"), status)

    return answer
