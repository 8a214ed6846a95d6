"""The secure address. test_certificate.py has the certificate, and test_stalls.py the guards."""

import socket
from urllib.parse import urlsplit

import pytest

from companion.config import ServerSettings
from tests.support.daemon import CODE, Client, start_daemon


@pytest.fixture
def secure(daemon, phone):
    return Client(daemon.secure_port, phone.token, secure=True)


def test_both_ports_serve_one_table(phone, secure):
    with secure.listen() as stream:
        phone.do("adjust", track="score", by=1)
        stream.until(lambda view: view["step"] == 1)
    assert secure.do("adjust", track="score", by=1)["step"] == phone.view["step"] == 2


def test_guests_are_invited_to_the_plain_address_from_either(daemon, phone, secure):
    for client, host in ((phone, "192.168.1.9"), (secure, "192.168.1.9"), (secure, "[fd00::9]")):
        told = client.get("/api/invitation", headers={"Host": f"{host}:{client.port}"}).json
        assert told["url"] == f"http://{host}:{daemon.port}/#code={CODE}"
        assert told["secure_url"] == f"https://{host}:{daemon.secure_port}/"
    assert urlsplit(secure.get("/api/invitation").json["address"]).port == daemon.port


def test_a_phone_keeps_its_place_and_gets_a_cookie_that_stays_off_plain_http(daemon, phone):
    plain = phone.get("/api/phone").headers["Set-Cookie"]
    assert "Secure" not in plain
    stranger = Client(daemon.secure_port, secure=True)
    cookie, origin = {"Cookie": plain.partition(";")[0]}, f"https://127.0.0.1:{daemon.secure_port}"
    moved = stranger.post("/api/join/resume", headers=cookie | {"Origin": origin})
    assert moved.json == {"token": phone.token}
    assert "; Secure" in moved.headers["Set-Cookie"]
    assert stranger.post("/api/join/resume", headers=cookie).json == {}
    assert stranger.post("/api/join/resume", headers=cookie | {"Origin": "https://a.example"}).status == 403


def test_plain_http_at_the_secure_port_is_shown_the_way(daemon, phone):
    lost = Client(daemon.secure_port, phone.token)
    page = lost.get("/overlay?a=1")
    there = f"https://127.0.0.1:{daemon.secure_port}/overlay?a=1"
    assert (page.status, page.headers["Location"]) == (307, there)
    assert "https://" in lost.get("/api/play").json["error"]
    assert lost.get("/", headers={"Host": "a.example"}).status == 400


def test_one_connection_carries_many_uploads_and_outlives_a_refused_one(secure):
    connection, lines = secure.connect(), set()
    for size, status in [(60_000, 400), (200_000, 413)] * 3:
        connection.request("POST", "/api/phone", bytes(size), {"Authorization": f"Bearer {secure.token}"})
        lines.add(connection.sock.getsockname())
        with connection.getresponse() as answer:
            assert (answer.status, b"error" in answer.read()) == (status, True)
    connection.close()
    assert len(lines) == 1


def test_play_goes_on_when_the_secure_port_is_taken(tmp_path, caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with start_daemon(tmp_path, secure_port=port) as daemon:
            told = Client(daemon.port).join().get("/api/invitation").json
    assert told["secure_url"] is None
    for said in (told["why_not_secure"], caplog.text):
        assert f"Port {port} is already in use" in said
        assert "--secure-port" in said


def test_switched_off_it_makes_no_key(tmp_path):
    with start_daemon(tmp_path, secure_port="none") as daemon:
        assert Client(daemon.port).join().get("/api/invitation").json["secure_url"] is None
        assert not daemon.store.folder.certificate.exists()


def test_the_secure_port_follows_the_plain_one_unless_it_is_set():
    following = [ServerSettings(port=it).https_port for it in (8080, 80, 8081, 0, 65535)]
    assert following == [8443, 443, 8444, 0, 0]
    assert ServerSettings(secure_port=9000).https_port == 9000


def test_a_phone_that_moves_is_the_one_from_the_plain_port_though_it_was_here_before(daemon, phone):
    earlier = Client(daemon.secure_port, secure=True).join()
    cookies = f"companion-{earlier.port}={earlier.token}; companion-{phone.port}={phone.token}"
    headers = {"Cookie": cookies, "Origin": f"https://127.0.0.1:{earlier.port}"}
    for moved, token in ((True, phone.token), (False, earlier.token)):
        assert earlier.post("/api/join/resume", {"moved": moved}, headers=headers).json == {"token": token}


def test_answers_with_no_body_leave_the_connection_in_step(secure):
    tag, connection = secure.get("/").headers["Etag"], secure.connect()
    for method, headers, status in (("HEAD", {}, 200), ("GET", {"If-None-Match": tag}, 304)) * 2:
        connection.request(method, "/", headers=headers)
        with connection.getresponse() as answer:
            assert (answer.status, answer.read()) == (status, b"")
    connection.close()
