"""The checks that every request passes before its route sees it."""

import ipaddress
import socket
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException
from werkzeug.urls import iri_to_uri

from web.errors import ApiError, not_joined, read_only, too_large
from web.http import JSON_LIMIT, PhoneWithToken

AT_SECURE_PORT = "companion.at_secure_port"  # in a request's environ
COOKIE_PREFIX = "companion-"
_READING = ("GET", "HEAD")
# Nobody can register a name under these, so only the home network can point one at us.
_PRIVATE_DOMAINS = (".local", ".lan", ".home.arpa", ".internal")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: Flask, phone_with: PhoneWithToken, names: Collection[str]) -> None:
        self._app = app
        self._phone_with = phone_with
        own = socket.gethostname()
        self._names = {"localhost", *map(host_name, [own, own.partition(".")[0], *names])} - {""}
        app.before_request(self._check)
        app.after_request(_add_headers)

    def allowance(self, method: str, path: str, authorization: str) -> tuple[int, ApiError]:
        """How much body to take in, and what to say to more. Asked before any of it is read."""
        try:
            endpoint, _ = self._app.url_map.bind("").match(path, method)
        except HTTPException:
            endpoint = ""
        limit = self._limit(endpoint)
        phone = self._phone_with(_bearer(authorization))
        if limit > JSON_LIMIT and (phone is None or phone.read_only):
            return JSON_LIMIT, read_only() if phone else not_joined()
        return limit, too_large(limit)

    def has_joined(self, authorization: str) -> bool:
        return bool(authorization and self._phone_with(_bearer(authorization)))

    def _limit(self, endpoint: str) -> int:
        return getattr(self._app.view_functions.get(endpoint), "body_limit", JSON_LIMIT)

    def _check(self) -> Response | None:
        self._check_host()
        if request.environ.get(AT_SECURE_PORT) and not request.is_secure:
            return _send_to_https()
        _check_origin()
        route = self._app.view_functions.get(request.endpoint or "")
        if (route or request.path.startswith("/api/")) and not getattr(route, "is_public", False):
            self._check_token()
            if route and g.phone.read_only and not getattr(route, "is_for_viewers", False):
                raise read_only()
        request.max_content_length = limit = self._limit(request.endpoint or "")
        if (request.content_length or 0) > limit:
            raise too_large(limit)
        return None

    def _check_host(self) -> None:
        """A name that anyone could point at us would let their page read the table (DNS rebinding)."""
        name = host_name(request.headers.get("Host", ""))
        if not (name in self._names or name.endswith(_PRIVATE_DOMAINS) or is_address(name)):
            remedy = (
                "Use the table's address or its .local name, or add the name to server.names in the config."
            )
            raise ApiError(400, f"The table doesn't answer to that host name. {remedy}")

    def _check_token(self) -> None:
        token = _bearer(request.headers.get("Authorization", ""))
        if not token and request.method in _READING:
            token = request.cookies.get(cookie_name(), "")
        if (phone := self._phone_with(token)) is None:
            raise not_joined()
        g.phone, g.token = phone, token


def cookie_name() -> str:
    # Cookies ignore ports, and the demo may run beside the daemon.
    return f"{COOKIE_PREFIX}{request.environ.get('SERVER_PORT')}"


def host_name(host: str) -> str:
    try:
        return (urlsplit(f"//{host}").hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _send_to_https() -> Response:
    """A script is told rather than sent on, or it would keep sending its token in the clear."""
    if request.path.startswith("/api/"):
        raise ApiError(400, "This port speaks HTTPS. Begin the address with https://, not http://.")
    there = iri_to_uri(request.url.replace("http", "https", 1))
    return Response(f"This port speaks HTTPS. Open {there}", 307, {"Location": there}, "text/plain")


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin.partition("://")[2].lower() != request.headers["Host"].lower()
    if request.method not in _READING and (foreign or request.headers.get("Sec-Fetch-Site") == "cross-site"):
        raise ApiError(403, "Another site's page can't change the table. Open the dashboard itself.")


def _bearer(authorization: str) -> str:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
