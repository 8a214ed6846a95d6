"""Joining the table, the phones that have joined, and inviting more."""

import io
import ipaddress
from collections.abc import Callable

import segno
from flask import Blueprint, Response, g, request
from msgspec import Struct

from web.guard import cookie_name, host_name, is_address
from web.guesses import Guesses
from web.http import answer, public, read_json, this_phone
from web.services import Door, Json, Phone
from web.streams import Streams

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class _Join(Struct):
    code: str | int
    name: str = ""


class _Wait(Struct):
    ticket: str | None = None


class _PhoneChange(Struct):
    name: str | None = None
    seats: dict[str, str] = {}


class _NewCode(Struct):
    code: str | None = None


def routes(door: Door, guesses: Guesses) -> Blueprint:
    api = Blueprint("joining", __name__, url_prefix="/api")

    @api.get("/health")
    @public
    def health() -> Response:
        return answer({"ok": True})

    @api.post("/join")
    @public
    def join() -> Response:
        asked = read_json(_Join)
        token = guesses.attempt(request.remote_addr or "", lambda: door.join(str(asked.code), asked.name))
        return _with_cookie({"token": token}, token)

    @api.post("/join/wait")
    @public
    def wait() -> Response:
        news = door.wait(read_json(_Wait).ticket, request.remote_addr or "")
        return _with_cookie(news, news["token"]) if "token" in news else answer(news)

    return api


def phone_routes(door: Door, streams: Streams) -> Blueprint:
    api = Blueprint("phones", __name__, url_prefix="/api")

    @api.get("/phone")
    def phone() -> Response:
        return _with_cookie(_describe(this_phone()), g.token)

    @api.post("/phone")
    def change_phone() -> Response:
        change = read_json(_PhoneChange)
        return answer(_describe(door.update(this_phone().id, change.name, change.seats)))

    @api.get("/phones")
    def phones() -> Response:
        online, you = streams.online(), this_phone().id
        listed = [_describe(it) | {"online": it.id in online, "you": it.id == you} for it in door.phones()]
        return answer({"phones": listed})

    @api.delete("/phones/<id:phone>")
    def remove_phone(phone: int) -> Response:
        door.remove(phone)
        streams.prune()
        return answer({})

    return api


def invitation_routes(door: Door, own_address: Callable[[], str]) -> Blueprint:
    api = Blueprint("invitation", __name__, url_prefix="/api")

    def invite() -> Json:
        # An address that reached us from one phone will from the next; localhost and .local may not.
        name = host_name(request.host)
        is_shared = is_address(name) and not ipaddress.ip_address(name).is_loopback
        address = f"http://{request.host}/" if is_shared else own_address()
        return {"address": address, "code": door.code, "url": joining_url(address, door.code)}

    @api.get("/invitation")
    def invitation() -> Response:
        return answer(invite())

    @api.get("/invitation.svg")
    def qr_code() -> Response:
        svg = io.BytesIO()
        segno.make_qr(invite()["url"]).save(svg, kind="svg", light="#fff", omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    @api.post("/invitation")
    def change_code() -> Response:
        door.change_code(read_json(_NewCode).code)
        return answer(invite())

    return api


def joining_url(address: str, code: str) -> str:
    # After the #, so that the code is in no request line and so in no log.
    return f"{address}#code={code}"


def _describe(phone: Phone) -> Json:
    return {"id": phone.id, "name": phone.name, "seats": phone.seats, "joined_at": phone.joined_at}


def _with_cookie(body: Json, token: str) -> Response:
    response = answer(body)
    response.set_cookie(cookie_name(), token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Strict")
    return response
