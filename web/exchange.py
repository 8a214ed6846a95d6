"""Takes one request from Tornado to Flask, and its answer back.

Tornado's own `WSGIContainer` keeps each body and each answer whole in memory, so it could neither take a
backup nor send a stream.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import closing
from typing import Any, Protocol
from urllib.parse import unquote

from tornado.http1connection import HTTP1Connection
from tornado.httputil import HTTPHeaders, HTTPMessageDelegate, ResponseStartLine
from tornado.iostream import SSLIOStream, StreamClosedError
from werkzeug.http import http_date

from web.app import Site, explain
from web.body_limit import Body
from web.errors import ApiError
from web.http import HAS_HUNG_UP

log = logging.getLogger(__name__)

_MAX_HEAD = 16_384  # bytes; at 64 kB Tornado closes the connection itself


class Carrier(Protocol):
    """The connection on which the request comes."""

    site: Site
    pool: Executor
    loop: asyncio.AbstractEventLoop
    environ: dict[str, object]
    has_joined: bool
    is_answering: bool

    def wait_for_more(self, is_more_due: bool = True) -> None: ...


class Exchange(HTTPMessageDelegate):
    """`_answer` runs on a thread of the pool, and all else on the server's loop."""

    def __init__(self, connection: Carrier, http: HTTP1Connection) -> None:
        self._connection, self._http, self._stream = connection, http, http.stream

    def headers_received(self, start_line: Any, headers: HTTPHeaders) -> None:
        self._environ = self._describe(start_line, headers)
        authorization, guard = headers.get("Authorization", ""), self._connection.site.guard
        self._connection.has_joined |= guard.has_joined(authorization)
        self._body = Body(headers, *guard.allowance(start_line[0], self._environ["PATH_INFO"], authorization))
        if len(start_line[1]) + len(str(headers)) > _MAX_HEAD:
            self._body.refusal = ApiError(431, "The address and headers are too long. Keep them under 16 kB.")
        self.data_received(b"")

    def data_received(self, chunk: bytes) -> None:
        self._connection.wait_for_more()
        self._body.add(chunk)
        if self._body.is_cut_off:
            self.finish()

    def on_connection_close(self) -> None:
        self._body.close()

    def finish(self) -> None:
        if self._body.refusal:
            refusal = explain(self._body.refusal)
            self._write_head(refusal.status, refusal.get_wsgi_headers(self._environ).to_wsgi_list())
            self._http.write(b"".join(refusal.get_app_iter(self._environ)))
            self._http.finish()
        else:
            self._connection.wait_for_more(False)
            self._connection.is_answering = True
            self._connection.pool.submit(self._answer)

    def _describe(self, start_line: Any, headers: HTTPHeaders) -> dict[str, Any]:
        method, target, version = start_line
        path, _, query = target.partition("?")
        if not path.startswith("/"):  # a whole address, as is sent to a proxy
            path = path.partition("//")[2].partition("/")[2]
        return {
            **{f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()},
            **self._connection.environ,
            "REQUEST_METHOD": method,
            "PATH_INFO": "/" + unquote(path, "latin-1").lstrip("/"),
            "QUERY_STRING": query,
            "CONTENT_TYPE": headers.get("Content-Type", ""),
            "HTTP_TRANSFER_ENCODING": "",  # Tornado has undone it
            "SERVER_NAME": "localhost",
            "SERVER_PROTOCOL": version,
            "wsgi.url_scheme": "https" if isinstance(self._stream, SSLIOStream) else "http",
            HAS_HUNG_UP: self._stream.closed,
        }

    def _answer(self) -> None:
        if self._stream.closed():  # while it waited for a thread
            return self._body.close()
        head: list[Any] = []
        app: Any = self._connection.site.app
        try:
            with (
                closing(self._body),
                closing(app(self._environ | self._body.for_wsgi(), _into(head))) as body,
            ):
                pieces = iter(body)
                sent = self._send(self._write_head, *head, next(pieces, b""))
                for piece in pieces:
                    sent.result()  # only before a further piece, so that an unread page holds no thread
                    sent = self._send(self._http.write, piece)
        except Exception as error:
            if not isinstance(error, StreamClosedError):
                log.exception("An answer broke off.")
            self._send(self._end, self._stream.close)
        else:
            self._send(self._end, self._http.finish)

    def _send(self, write: Callable[..., object], *what: object) -> Future[None]:
        async def send() -> None:
            write(*what)
            await self._stream.write(b"")  # until all has gone; raises if the connection closes first

        return asyncio.run_coroutine_threadsafe(send(), self._connection.loop)

    def _write_head(self, status: str, fields: list[tuple[str, str]], first: bytes = b"") -> None:
        headers = HTTPHeaders(Date=http_date())
        for field in fields:
            headers.add(*field)
        self._http.write_headers(ResponseStartLine("HTTP/1.1", int(status[:3]), status[4:]), headers, first)

    def _end(self, how: Callable[[], None]) -> None:
        self._connection.is_answering = False
        how()


def _into(head: list[Any]) -> Callable[..., None]:
    return lambda status, fields: head.extend([status, fields])
