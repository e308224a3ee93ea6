"""What every request passes first: a check of its host name and size. Every reply gains safe headers."""

import re
from collections.abc import Iterable
from itertools import chain

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from termserver.web.failures import failure
from termserver.web.limits import MAX_BODY_BYTES, MAX_HEAD_BYTES

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),  # Phrases may be clinical text.
]
_IP_ADDRESS = re.compile(r"\d+\.\d+\.\d+\.\d+|\[[0-9a-f:.]+\]")


class Guard:
    def __init__(self, app: ASGIApp, host_names: Iterable[str]) -> None:
        self.app = app
        self.host_names = {"localhost", *(name.lower() for name in host_names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        async def refuse(status: int, message: str) -> None:
            await failure(scope["path"], status, message)(scope, receive, send_with_headers)

        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        host = re.sub(r":\d*$", "", headers.get("host", "localhost").lower())
        if not self._answers_to(host):
            return await refuse(
                421, f"This server does not answer to {host!r}. Start it with --allow-host NAME."
            )
        if sum(map(len, [scope["path"], scope["query_string"], *chain(*headers.raw)])) > MAX_HEAD_BYTES:
            return await refuse(431, f"The URL and headers are over the limit of {MAX_HEAD_BYTES >> 10} KB.")
        body = None if int(headers.get("content-length", 0)) > MAX_BODY_BYTES else await _read_body(receive)
        if body is None:
            return await refuse(413, f"The body is larger than the limit of {MAX_BODY_BYTES >> 20} MB.")
        unread = [body]

        async def receive_again() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        return await self.app(scope, receive_again, send_with_headers)

    def _answers_to(self, host: str) -> bool:
        """A web site could point its own name here and read the replies, but not an IP address."""
        return host in self.host_names or "*" in self.host_names or bool(_IP_ADDRESS.fullmatch(host))


async def _read_body(receive: Receive) -> bytes | None:
    """None as soon as it passes the limit, which a chunked body does not announce."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            return None
        if not message.get("more_body"):
            return bytes(body)
