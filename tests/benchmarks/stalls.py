"""What stalled connections, large files and a large database cost the daemon. Linux only.

python -m tests.benchmarks.stalls [half_sent handshakes unread exports https wear long_play large_files]
"""

import io
import json
import socket
import ssl
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

from companion.files.box_photos import write_photos
from companion.store.snapshots import BYTES_PER_CHANGE
from tests.benchmarks.daemon import arrival, crowded_demo, photo_of_dice, usage
from tests.benchmarks.filling import fill_store
from tests.support.process import DaemonProcess


def tap(phone, number=0):
    track = phone.track = getattr(phone, "track", None) or phone.view["tracks"][0]["id"]
    began = time.monotonic()
    assert phone.attempt("adjust", {"track": track, "by": 1 if number % 2 else -1}, version=0).status == 200
    return time.monotonic() - began


def slowest_tap(daemon, request, count, port=None):
    """While `count` connections have each sent `request(phone)`, and read nothing."""
    phone = daemon.client()
    tap(phone)
    with ExitStack() as lines:
        for _ in range(count):
            line = lines.enter_context(socket.create_connection(("127.0.0.1", port or daemon.port)))
            line.sendall(request(phone).encode())
        times = [(tap(phone, number), time.sleep(0.1))[0] for number in range(1, 41)]
    return f"slowest of 40 taps {max(times):.2f} s"


def half_sent(data):
    """400 half-sent requests from a device that hasn't joined"""
    with DaemonProcess(data) as daemon:
        return slowest_tap(daemon, lambda _: "POST /api/join HTTP/1.1\r\nHost: localhost\r\n", 400)


def handshakes(data):
    """400 TLS handshakes that stall"""
    with DaemonProcess(data) as daemon:
        port = urlsplit(daemon.client().get("/api/invitation").json["secure_url"]).port
        return slowest_tap(daemon, lambda _: "\x16\x03\x01\x02\x00\x01", 400, port)


def unread(data):
    """100 connections that each ask for 1,000 pages, and read none"""
    request = "GET /static/icons.svg HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with DaemonProcess(data) as daemon:
        return slowest_tap(daemon, lambda _: request * 1000, 100)


def exports(data):
    """12 stalled exports of a long play"""
    fill_store(data, plays=1, steps=8000, rolls=0)
    request = "GET /api/plays/1/export HTTP/1.1\r\nHost: [::1]\r\nAuthorization: Bearer {0.token}\r\n\r\n"
    with DaemonProcess(data) as daemon:
        return slowest_tap(daemon, request.format, 12)


def https(data):
    """An https attempt at the plain port"""
    with DaemonProcess(data) as daemon, socket.create_connection(("127.0.0.1", daemon.port)) as line:
        context, began = ssl.create_default_context(), time.monotonic()
        with suppress(OSError):
            context.wrap_socket(line, server_hostname="localhost")
        return f"closed after {time.monotonic() - began:.3f} s"


def wear(data):
    """Bytes written for a tap: the mean of 2,000, and its share of one automatic backup"""
    fill_store(data, plays=1000, steps=100, rolls=100)
    size = (data / "table.db").stat().st_size
    with DaemonProcess(data) as daemon:
        phone = daemon.client()
        while not any(data.glob("backups/auto-*.db")):  # one follows the first change
            time.sleep(1)
        backup = usage(daemon)["written"]
        for number in range(1, 2001):
            tap(phone, number)
        own, share = (usage(daemon)["written"] - backup) / 2000, backup / (size // BYTES_PER_CHANGE)
    return f"{own / 1000:.1f} + {share / 1000:.1f} kB, on a {size / 1e6:.0f} MB database"


def long_play(data):
    """Peak memory while a long play's export is imported four times at once, camera running and 12 phones"""
    fill_store(data, plays=1, steps=12_500, rolls=100)
    with crowded_demo(data) as (daemon, _), ThreadPoolExecutor(4) as senders:
        phone = daemon.client()
        play = phone.get("/api/plays/1/export").body
        assert (
            list(senders.map(lambda _: phone.post("/api/plays/import", play).status, range(4))) == [201] * 4
        )
        return f"{usage(daemon)['peak']:.0f} MB, for {len(play) / 1e6:.0f} MB each"


def photo(size, kind, **options):
    picture = Image.open(io.BytesIO(photo_of_dice())).resize(size, Image.Resampling.NEAREST)
    picture.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def full_box():
    jpeg = photo((320, 320), "JPEG").ljust(39_000, b"\0")
    photos = write_photos((f"card?card=Card{number}", jpeg) for number in range(600))
    return "".join(['game = "pets-on-mars"\n', *photos]).encode()


def large_files(data):
    """Peak memory after each large file in turn, camera running and 12 phones"""
    (data / "games").mkdir()
    with (data / "games/large.bin").open("wb") as file:
        file.truncate(200_000_000)
    with crowded_demo(data) as (daemon, queues):
        phone = daemon.client()
        phone.post("/api/tray/throw", {"count": 5})
        arrival(queues[0], lambda view: view["last_roll"])
        swollen = json.loads(phone.get("/api/plays/1/export").body) | {"facts": {"a": {"b": "HERE"}}}
        swollen = json.dumps(swollen).encode().replace(b'"HERE"', b"[" + b"[]," * 13_000_000 + b"[]]")
        said = [f"none {usage(daemon)['peak']:.0f} MB"]
        for name, route, body in (
            ("a fact full of []", "plays/import", lambda: swollen),
            ("a restore over a 200 MB file", "restore", lambda: phone.get("/api/backup").body),
            ("a box of 31 MB", "boxes", full_box),
            ("a PNG of 2,000,000 by 6", "photo", lambda: photo((2_000_000, 6), "PNG", compress_level=1)),
        ):
            status = phone.post(f"/api/{route}", body()).status
            said.append(f"{name} ({status}) {usage(daemon)['peak']:.0f} MB")
    return "; ".join(said)


def main(names):
    benchmarks = {
        it.__name__: it
        for it in (half_sent, handshakes, unread, exports, https, wear, long_play, large_files)
    }
    for name in names or benchmarks:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{benchmarks[name].__doc__}: {benchmarks[name](Path(folder))}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
