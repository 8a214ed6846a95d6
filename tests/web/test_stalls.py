"""What one connection does holds up no other. tests/benchmarks/stalls.py has the timings."""

import socket
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.support.daemon import Client
from web import server
from web.slots import MAX_DOWNLOADS


@pytest.fixture
def connect(daemon):
    with ExitStack() as lines:

        def connect(sent):
            line = lines.enter_context(socket.create_connection(("127.0.0.1", daemon.port), timeout=20))
            line.sendall(sent)
            return line

        yield connect


def test_https_is_closed_at_once(connect):
    assert connect(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc").recv(1) == b""


def test_half_sent_requests_make_way_and_a_joined_phone_s_does_not(phone, connect, monkeypatch):
    monkeypatch.setattr(server, "CROWDED", 5)
    head = f"POST /api/phone HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {phone.token}\r\n"
    joined = connect(f"{head}Expect: 100-continue\r\nContent-Length: 2\r\n\r\n".encode())
    assert joined.recv(100) == b"HTTP/1.1 100 (Continue)\r\n\r\n"
    strangers = [connect(b"") for _ in range(10)]
    assert phone.do("adjust", track="score", by=1)["step"] == 1
    assert strangers[0].recv(1) == b""
    joined.sendall(b"{}")
    assert joined.recv(12) == b"HTTP/1.1 200"


def test_downloads_are_capped_and_each_frees_its_place(daemon):
    client, token = daemon.site.app.test_client(), Client(daemon.port).join().token

    def download(path="/api/plays/1/export"):
        return client.get(path, headers={"Authorization": f"Bearer {token}"})

    assert download("/api/plays/99/export").status_code == 404
    for _ in range(2):
        with ExitStack() as unread:
            statuses = [unread.enter_context(download()).status_code for _ in range(MAX_DOWNLOADS + 1)]
            assert statuses == [200] * MAX_DOWNLOADS + [429]


def test_an_upload_that_would_fill_the_disk_is_refused_before_it_is_stored(phone, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2_500_000))
    answer = phone.post("/api/restore", bytes(1_000_000))
    assert (answer.status, "no room" in answer.json["error"]) == (507, True)
