"""One connection, plain or secure, from its first byte until it closes or stalls."""

import asyncio
import socket
from concurrent.futures import Executor
from contextlib import closing, suppress

from tornado.http1connection import HTTP1Connection, HTTP1ConnectionParameters
from tornado.iostream import IOStream, SSLIOStream

from web.app import Site
from web.certificate import Certificate
from web.exchange import Exchange
from web.guard import AT_SECURE_PORT

PATIENCE = 30.0  # seconds for a handshake and a request's head, and then for each piece of its body
_LIMITS = HTTP1ConnectionParameters(max_body_size=2**40)  # each route has its own: see `body_limit.py`
_TLS_HANDSHAKE = b"\x16"


class Connection:
    """Cancelling `task` closes it."""

    def __init__(
        self, site: Site, pool: Executor, line: socket.socket, address: str, certificate: Certificate | None
    ) -> None:
        self.site, self.pool = site, pool
        self.has_joined = self.is_answering = False
        self.loop = asyncio.get_running_loop()
        self.environ = {
            "REMOTE_ADDR": address,
            "SERVER_PORT": str(line.getsockname()[1]),
            AT_SECURE_PORT: bool(certificate),
        }
        self.task = self.loop.create_task(self._serve(line, certificate))
        self.task.add_done_callback(lambda _: line.close())

    def wait_for_more(self, is_more_due: bool = True) -> None:
        if not self._deadline.expired():
            self._deadline.reschedule(self.loop.time() + PATIENCE if is_more_due else None)

    async def _serve(self, line: socket.socket, certificate: Certificate | None) -> None:
        with suppress(OSError):  # it hung up, stalled, or didn't accept the certificate
            async with asyncio.timeout(PATIENCE) as self._deadline:
                with closing(await self._open(line, certificate)) as stream:
                    while not stream.closed():
                        stream.set_nodelay(True)  # Tornado clears this after each answer
                        http = HTTP1Connection(stream, False, _LIMITS)
                        await http.read_response(Exchange(self, http))
                        self.wait_for_more()

    async def _open(self, line: socket.socket, certificate: Certificate | None) -> IOStream:
        has_spoken = asyncio.Event()
        self.loop.add_reader(line, has_spoken.set)
        try:
            await has_spoken.wait()
        finally:
            self.loop.remove_reader(line)
        line.setblocking(False)
        if line.recv(1, socket.MSG_PEEK) != _TLS_HANDSHAKE:
            return IOStream(line)
        if not certificate:
            line.recv(16_384)  # so that it sees an end, not a reset
            raise ConnectionRefusedError  # Safari tries https first, and turns to http as soon as that fails
        tls = certificate.context()
        return SSLIOStream(tls.wrap_socket(line, True, do_handshake_on_connect=False), ssl_options=tls)
