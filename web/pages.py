"""The dashboard's own files, and each game's icons."""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, Response, abort, request
from werkzeug.security import safe_join

from web import manual
from web.http import public

_STATIC = Path(__file__).with_name("static")
# Not `mimetypes`: on Windows it takes JavaScript's type from a registry that is often wrong.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_IMPORT = re.compile(rb'^@import "([\w-]+\.css)";', re.MULTILINE)
_COMMENT_LINES = re.compile(rb"^ *(//.*|/\*(?:[^*]|\*(?!/))*\*/ *)$", re.MULTILINE)


def routes(icons_of: Callable[[str], bytes]) -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    @pages.get("/static/<path:name>")
    @public
    def static(name: str = "index.html") -> Response:
        path = Path(safe_join(str(_STATIC), name) or "")
        try:
            return _send(_lightened(path), _TYPES[path.suffix])
        except (OSError, KeyError, ValueError):
            abort(404)

    @pages.get("/overlay")
    @public
    def overlay() -> Response:
        return static("overlay.html")

    @pages.get("/camera")
    @public
    def camera() -> Response:
        return static("camera.html")

    @pages.get("/static/manual/<page>.html")
    @public
    def manual_page(page: str) -> Response:
        return _send(manual.as_html(page), _TYPES[".html"]) if page in manual.PAGES else abort(404)

    @pages.get("/static/games/<game>/icons.svg")
    @public
    def icons(game: str) -> Response:
        return _send(icons_of(game), _TYPES[".svg"])

    return pages


def _lightened(path: Path) -> bytes:
    """A style sheet comes with its imports, and code without its lines of comment, which are a fifth of it.

    A script's lines keep their numbers, so that an error in the browser can be found in the source.
    """
    content = path.read_bytes()
    if path.suffix == ".css":
        content = _IMPORT.sub(lambda it: path.with_name(it[1].decode()).read_bytes(), content)
    if path.suffix in (".css", ".js"):
        content = _COMMENT_LINES.sub(lambda it: b"\n" * it[0].count(b"\n"), content)
    return content


def _send(content: bytes, mimetype: str) -> Response:
    tag, packed = _pack(content)
    response = Response(content, mimetype=mimetype)
    if request.accept_encodings["gzip"] and len(packed) < len(content):
        response.set_data(packed)
        response.content_encoding = "gzip"
    # Checked on every load, so that a phone never runs an old page against an upgraded daemon.
    response.headers.update({"Cache-Control": "no-cache", "Vary": "Accept-Encoding"})
    response.set_etag(tag, weak=True)
    response.make_conditional(request)
    return response


@lru_cache(maxsize=128)
def _pack(content: bytes) -> tuple[str, bytes]:
    return hashlib.sha256(content).hexdigest()[:16], gzip.compress(content, mtime=0)
