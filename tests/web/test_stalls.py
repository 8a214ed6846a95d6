"""What one connection does holds up no other. tests/benchmarks/stalls.py has the timings."""

import socket
import time
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.daemon import Client, past_the_warning, start_daemon
from web import connections, server
from web.slots import MAX_DOWNLOADS

HALF_A_HANDSHAKE = b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc"


@pytest.fixture
def dial():
    with ExitStack() as lines:

        def dial(port, sent, secure=False):
            line = lines.enter_context(socket.create_connection(("127.0.0.1", port), timeout=20))
            if secure:
                line = lines.enter_context(past_the_warning().wrap_socket(line))
            line.sendall(sent)
            return line

        yield dial


@pytest.fixture(params=["http", "https"])
def phone(request, daemon):
    is_secure = request.param == "https"
    return Client(daemon.secure_port if is_secure else daemon.port, secure=is_secure).join()


@pytest.fixture
def connect(dial, phone):
    return lambda sent: dial(phone.port, sent, phone.secure)


def post(path, *headers):
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def test_https_at_the_plain_port_is_closed_at_once(daemon, dial):
    assert dial(daemon.port, HALF_A_HANDSHAKE).recv(1) == b""


def test_stalled_handshakes_hold_up_no_one_and_make_way(daemon, phone, dial, monkeypatch):
    monkeypatch.setattr(server, "CROWDED", 100)
    stalled = [dial(daemon.secure_port, sent) for sent in [b"", HALF_A_HANDSHAKE] * 60]
    assert Client(daemon.secure_port, secure=True).get("/api/health").status == 200
    assert phone.do("adjust", track="score", by=1)["step"] == 1
    assert stalled[0].recv(1) == b""


def test_whatever_stalls_is_closed_but_a_stream_is_not(daemon, phone, dial, connect, monkeypatch):
    monkeypatch.setattr(connections, "PATIENCE", 0.5)
    with phone.listen() as stream:
        stalled = [dial(phone.port, b""), dial(daemon.secure_port, HALF_A_HANDSHAKE)]
        stalled += [connect(b"GET / HT"), connect(post("/api/join", "Content-Length: 9") + b"{")]
        assert [line.recv(1) for line in stalled] == [b""] * 4
        monkeypatch.undo()
        phone.do("adjust", track="score", by=1)
        stream.until(lambda view: view["step"] == 1)


@pytest.mark.parametrize("secure", [False, True])
def test_a_page_that_is_not_read_holds_no_thread(tmp_path, dial, monkeypatch, secure):
    monkeypatch.setattr(server, "_THREADS", 1)
    monkeypatch.setattr(server, "_SEND_TIMEOUT_MS", 0)
    monkeypatch.setattr("web.pages._lightened", lambda _: bytes(12_000_000))  # more than the kernel takes
    with start_daemon(tmp_path) as daemon:
        port = daemon.secure_port if secure else daemon.port
        unread = dial(port, b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n" * 3, secure)
        assert unread.recv(12) == b"HTTP/1.1 200"
        assert Client(port, secure=secure).get("/api/health").status == 200


def test_a_stream_whose_phone_hangs_up_frees_its_place(daemon, phone):
    with phone.listen() as stream:
        next(iter(stream))
        assert daemon.site.streams.online()
    deadline = time.monotonic() + 20
    while daemon.site.streams.online():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (post("/api/join", "Content-Length: 90000000"), 413),
        (post("/api/join", "Content-Length: 70000", "Expect: 100-continue"), 413),
        (post("/api/join", "Transfer-Encoding: chunked") + b"11170\r\n%b\r\n0\r\n\r\n" % bytes(70_000), 413),
        (post("/api/restore", "Content-Length: 1000000000"), 401),
        (post("/api/join", f"Cookie: {'a' * 17_000}"), 431),
        (post("/api/join", "Transfer-Encoding: gzip"), 400),
        (post("/api/join", "Content-Length: -1"), 400),
    ],
    ids=["announced", "asked", "chunked", "a stranger's backup", "head", "encoding", "length"],
)
def test_what_is_too_large_or_malformed_is_refused(connect, sent, status):
    assert connect(sent).recv(12) == b"HTTP/1.1 %d" % status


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


def test_a_large_backup_goes_out_and_comes_back_in_pieces(daemon, phone):
    (kept := daemon.store.folder.games / "large.bin").parent.mkdir(exist_ok=True)
    kept.write_bytes(content := Random(1).randbytes(3_000_000))
    backup = phone.get("/api/backup").body
    kept.unlink()
    assert phone.post("/api/restore", iter([backup[:99], backup[99:]])).status == 200
    assert kept.read_bytes() == content
