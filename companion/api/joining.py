"""Joining the table, the phones that have joined, and inviting more."""

import io
import ipaddress
import time
from collections.abc import Callable
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, g, request
from msgspec import Struct
from msgspec.structs import asdict

from companion.machine.address import joining_url, table_address
from companion.services.phone_auth import PhoneAuth
from companion.store.phones import PhoneRecord
from web.guard import COOKIE_PREFIX, cookie_name, host_name, is_address
from web.http import answer, public, read_json, this_phone
from web.join_limiter import JoinRateLimiter
from web.streams import Streams

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class PhoneView(Struct, frozen=True):
    id: int
    name: str
    seats: dict[str, str]  # game: seat
    joined_at: int


class ListedPhone(PhoneView, frozen=True):
    online: bool
    you: bool


class PhoneList(Struct, frozen=True):
    phones: list[ListedPhone]


class Invitation(Struct, frozen=True):
    address: str
    code: str
    url: str
    secure_url: str | None
    why_not_secure: str


class _Join(Struct):
    code: str | int
    name: str = ""


class _Resume(Struct):
    moved: bool = False


class _Wait(Struct):
    ticket: str | None = None


class _PhoneChange(Struct):
    name: str | None = None
    seats: dict[str, str] = {}
    play: int | None = None


class _NewCode(Struct):
    code: str | None = None


def routes(auth: PhoneAuth) -> Blueprint:
    limiter = JoinRateLimiter(time.monotonic)
    api = Blueprint("joining", __name__, url_prefix="/api")

    @api.get("/health")
    @public
    def health() -> Response:
        return answer({"ok": True})

    @api.post("/join")
    @public
    def join() -> Response:
        asked = read_json(_Join)
        token = limiter.attempt(request.remote_addr or "", lambda: auth.join(str(asked.code), asked.name))
        return _with_cookie({"token": token}, token)

    @api.post("/join/resume")
    @public
    def resume() -> Response:
        # Browsers name the Origin of every POST, and the guard has refused any but our own.
        cookies = request.cookies.to_dict() if "Origin" in request.headers else {}
        # The plain port's cookie comes to the secure port too, so a phone that moves there keeps its place.
        own = cookie_name()
        others = [it for it in cookies if it.startswith(COOKIE_PREFIX) and it != own]
        for name in [*others, own] if read_json(_Resume).moved else [own, *others]:
            if auth.phone_with(token := cookies.get(name, "")):
                return _with_cookie({"token": token}, token)
        return answer({})

    @api.post("/join/wait")
    @public
    def wait() -> Response:
        news = auth.wait(read_json(_Wait).ticket, request.remote_addr or "")
        return _with_cookie(news, news["token"]) if "token" in news else answer(news)

    return api


def phone_routes(auth: PhoneAuth, streams: Streams, on_removed: Callable[[int], None]) -> Blueprint:
    api = Blueprint("phones", __name__, url_prefix="/api")

    @api.get("/phone")
    def phone() -> Response:
        return _with_cookie(_describe(auth, g.phone), g.token)

    @api.post("/phone")
    def change_phone() -> Response:
        change = read_json(_PhoneChange)
        return answer(_describe(auth, auth.update(this_phone().id, change.name, change.seats, change.play)))

    @api.get("/phones")
    def phones() -> Response:
        online, you = streams.online(), this_phone().id
        listed = [
            ListedPhone(**asdict(_describe(auth, it)), online=it.id in online, you=it.id == you)
            for it in auth.phones()
        ]
        return answer(PhoneList(listed))

    @api.delete("/phones/<id:phone>")
    def remove_phone(phone: int) -> Response:
        auth.remove(phone)
        on_removed(phone)
        streams.prune()
        return answer({})

    return api


def invitation_routes(
    auth: PhoneAuth, own_address: Callable[[], str], secure_port: int | None, why_not_secure: str
) -> Blueprint:
    api = Blueprint("invitation", __name__, url_prefix="/api")

    def invite() -> Invitation:
        address = shared_address(own_address)
        secure_url = secure_address(own_address, secure_port)
        return Invitation(address, auth.code, joining_url(address, auth.code), secure_url, why_not_secure)

    @api.get("/invitation")
    def invitation() -> Response:
        return answer(invite())

    @api.get("/invitation.svg")
    def qr_code() -> Response:
        svg = io.BytesIO()
        segno.make_qr(invite().url).save(svg, kind="svg", light="#fff", omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    @api.post("/invitation")
    def change_code() -> Response:
        auth.change_code(read_json(_NewCode).code)
        return answer(invite())

    return api


def shared_address(own_address: Callable[[], str]) -> str:
    """The plain one. A number that reached us from one device will from the next; a name may not."""
    name = host_name(request.host)
    if not is_address(name) or ipaddress.ip_address(name).is_loopback:
        return own_address()
    if request.is_secure:
        return table_address(name, urlsplit(own_address()).port or 80)
    return f"http://{request.host}/"


def secure_address(own_address: Callable[[], str], port: int | None) -> str | None:
    return (
        table_address(urlsplit(shared_address(own_address)).hostname or "", port, "https") if port else None
    )


def _describe(auth: PhoneAuth, phone: PhoneRecord) -> PhoneView:
    return PhoneView(phone.id, phone.name, auth.seats_of(phone.id), phone.joined_at)


def _with_cookie(body: object, token: str) -> Response:
    response = answer(body)
    response.set_cookie(
        cookie_name(),
        token,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="Strict",
        secure=request.is_secure,
    )
    return response
