"""Serves the site over HTTP and HTTPS with Tornado.

One thread waits on every socket, so a connection that stalls holds nothing up. A whole request is then
answered on a thread of the pool.
"""

import asyncio
import errno
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from tornado.netutil import add_accept_handler

from web.app import Site
from web.certificate import Certificate
from web.connections import Connection
from web.errors import CannotListen
from web.slots import MAX_DOWNLOADS, MAX_UPLOADS
from web.streams import MAX_STREAMS

CROWDED = 200  # open connections; past this, each new one closes an old one
_THREADS = MAX_STREAMS + MAX_DOWNLOADS + MAX_UPLOADS + 8
_SEND_TIMEOUT_MS = 10_000


def listen(host: str, port: int, option: str = "--port") -> socket.socket:
    host = host.strip("[]")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, UnicodeError, TypeError) as error:
        raise CannotListen(_why_not(error, host, port, option)) from error
    listener.setblocking(False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Otherwise a phone that walks off, or stops reading, keeps its thread for a quarter of an hour.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SEND_TIMEOUT_MS)
    return listener


class Server:
    def __init__(self, site: Site, listeners: dict[socket.socket, Certificate | None]) -> None:
        """Serving once it is built. A listener that has a certificate speaks HTTPS."""
        self._site = site
        self._pool = ThreadPoolExecutor(_THREADS, "web")
        self._connections: list[Connection] = []
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listeners], name="web", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._site.streams.close()
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(4)

    def _run(self, listeners: dict[socket.socket, Certificate | None]) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listeners))

    async def _serve(self, listeners: dict[socket.socket, Certificate | None]) -> None:
        accepting = [add_accept_handler(it, partial(self._accept, listeners[it])) for it in listeners]
        await self._stopping.wait()
        for stop_accepting in accepting:
            stop_accepting()
        with suppress(TimeoutError):
            async with asyncio.timeout(2):
                while any(it.is_answering for it in self._connections):
                    await asyncio.sleep(0.01)
        for connection in self._connections:
            connection.task.cancel()
        await asyncio.to_thread(self._pool.shutdown)  # its threads need the loop in order to end

    def _accept(self, certificate: Certificate | None, line: socket.socket, address: tuple[str, int]) -> None:
        self._connections = [it for it in self._connections if not (it.task.done() or it.task.cancelling())]
        if len(self._connections) >= CROWDED:
            # The oldest that is not being answered, a stranger's if there is one: `min` takes the first.
            min(self._connections, key=lambda it: (it.is_answering, it.has_joined)).task.cancel()
        self._connections.append(Connection(self._site, self._pool, line, address[0], certificate))


def _why_not(error: Exception, host: str, port: int, option: str) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use; stop the program that has it, or choose another with {option}."
        )
    if code == errno.EACCES:
        return f"Only the administrator may use port {port}; choose one above 1023 with {option}."
    return f"{host} is not an address of this machine; give --host one that is, or 0.0.0.0 for all."
