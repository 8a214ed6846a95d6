"""No one is let in."""

import re
import socket

import pytest

from tests.support.daemon import CODE, Client
from tests.support.toy import Clock
from web.errors import ApiError
from web.join_limiter import MAX_IN_ALL, WINDOW, JoinRateLimiter

PUBLIC = {
    "/",
    "/camera",  # a static page, which leads to the secure address
    "/overlay",  # a static page, which gets its token from its address
    "/api/join/resume",
    "/api/health",
    "/api/join",
    "/api/join/wait",
    "/static/1",
    "/static/manual/1.html",
    "/static/games/1/icons.svg",
}


def test_every_other_route_needs_a_token(daemon):
    rules = daemon.site.app.url_map.iter_rules()
    routes = [(method, re.sub("<.*?>", "1", it.rule)) for it in rules for method in it.methods - {"OPTIONS"}]
    for stranger in (Client(daemon.port), Client(daemon.port, "guess")):
        assert {path for method, path in routes if stranger.send(method, path).status != 401} == PUBLIC


def test_the_cookie_is_good_for_reading_only(daemon):
    stranger = Client(daemon.port)
    cookie = stranger.post("/api/join", {"code": CODE.lower()}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    headers = {"Cookie": cookie.partition(";")[0]}
    assert stranger.get("/api/play", headers=headers).status == 200
    assert stranger.post("/api/plays", {"game": "free-table"}, headers=headers).status == 401


def test_only_the_table_s_own_page_gets_the_token_back_from_the_cookie(daemon):
    browser = Client(daemon.port)
    joined = browser.post("/api/join", {"code": CODE})
    cookie, own = (
        {"Cookie": joined.headers["Set-Cookie"].partition(";")[0]},
        f"http://127.0.0.1:{daemon.port}",
    )

    def resume(**headers):
        return browser.post("/api/join/resume", headers=cookie | headers).json.get("token")

    assert resume(Origin=own) == joined.json["token"]
    assert [resume(), resume(Origin="http://127.0.0.1:1"), resume(Origin="null")] == [None] * 3
    daemon.auth.remove(daemon.auth.phones()[-1].id)
    assert resume(Origin=own) is None


def test_wrong_codes_are_limited_without_locking_out_joined_phones(daemon, phone):
    stranger = Client(daemon.port)
    statuses = [stranger.post("/api/join", {"code": code}).status for code in ["nöpe"] * 11 + [CODE]]
    assert statuses == [401] * 10 + [429] * 2
    assert phone.do("adjust", track="score", by=1)["step"] == 1


def test_changing_address_does_not_help_and_the_limit_lifts():
    limiter = JoinRateLimiter(clock := Clock())
    for number in range(MAX_IN_ALL):
        with pytest.raises(ApiError, match="isn't the join code"):
            limiter.attempt(f"address {number}", lambda: None)
    with pytest.raises(ApiError, match="Try again in 60 seconds"):
        limiter.attempt("new", lambda: "token")
    clock.now += WINDOW
    assert limiter.attempt("new", lambda: "token") == "token"


def test_only_the_table_s_own_names_are_answered(phone):
    ours = ["localhost", "10.1.2.3:80", "[::1]:8080", "Pi.local.", "table.example:1"]
    ours += [socket.gethostname(), "table.lan", "table.home.arpa:8080", "TABLE.internal"]
    others = [
        "table.lan.example",
        "table.arpa",
        "milan",
        "evil.example",
        "pi.local.evil.example",
        "127.0.0.1.evil.example",
        "[",
        "",
    ]
    statuses = {host: phone.get("/api/health", headers={"Host": host}).status for host in ours + others}
    assert statuses == dict.fromkeys(ours, 200) | dict.fromkeys(others, 400)


@pytest.mark.parametrize(
    "header", [{"Origin": "http://evil.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_another_site_can_change_nothing(phone, header):
    assert phone.post("/api/plays", {"game": "free-table"}, headers=header).status == 403
    assert phone.post("/api/join", {"code": CODE}, headers=header).status == 403


def test_pages_are_packed_cached_and_confined(phone):
    page = phone.get("/", headers={"Accept-Encoding": "gzip"})
    assert (page.status, page.headers["Content-Encoding"]) == (200, "gzip")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assert phone.get("/", headers={"If-None-Match": page.headers["Etag"]}).status == 304


@pytest.mark.parametrize(
    "path", ["/static/../app.py", "/static/%2e%2e/app.py", "/static/a%00.js", "/api/pictures/..%2ftable.db"]
)
def test_no_path_leads_to_other_files(phone, path):
    assert phone.get(path).status == 404


def test_a_body_over_its_limit_is_refused(phone):
    for body in (b"x" * 64_001, iter([b"x" * 50_000] * 3)):  # the second is sent in chunks
        answer = phone.post("/api/actions", body)
        assert (answer.status, "64 kB" in answer.json["error"]) == (413, True)
    assert "nested" in phone.post("/api/actions", b"[" * 30_000 + b"]" * 30_000).json["error"]


@pytest.mark.parametrize(
    ("joined", "path", "status"), [(False, "/api/restore", 401), (True, "/api/photo", 413)]
)
def test_a_huge_body_is_refused_before_it_is_sent(phone, joined, path, status):
    token = f"Authorization: Bearer {phone.token}\r\n" if joined else ""
    with socket.create_connection(("127.0.0.1", phone.port), timeout=20) as line:
        line.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{token}Content-Length: 900000000\r\n\r\n".encode()
        )
        assert line.recv(12) == f"HTTP/1.1 {status}".encode()
