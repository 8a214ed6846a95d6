"""A slow network in front of a port on loopback."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue

PACKET = 4096


class SlowLine:
    """All connections share its rate, as a phone's do. `delay` is each way. `sent` counts bytes sent up."""

    def __init__(self, port, bits_a_second=1e9, delay=0.0):
        self._to, self._rate, self._delay = port, bits_a_second / 8, delay
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.sent = self._listener.getsockname()[1], 0
        self._free_at, self._lock = {True: 0.0, False: 0.0}, threading.Lock()
        _start(self._accept)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._to))
                for source, sink in (near, far), (far, near):
                    sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    _start(self._read, source, on_the_way := SimpleQueue(), source is near)
                    _start(_deliver, on_the_way, sink)

    def _read(self, source, on_the_way, is_up):
        time.sleep(2 * self._delay * is_up)  # TCP's handshake
        with suppress(OSError):
            while data := source.recv(PACKET):
                with self._lock:
                    self.sent += len(data) * is_up
                    done = max(self._free_at[is_up], time.monotonic()) + len(data) / self._rate
                    self._free_at[is_up] = done
                on_the_way.put((done + self._delay, data))
                time.sleep(max(0.0, done - time.monotonic() - 0.005))
        on_the_way.put(None)


def _deliver(on_the_way, sink):
    with suppress(OSError), sink:
        for due, data in iter(on_the_way.get, None):
            time.sleep(max(0.0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)


def _start(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()
