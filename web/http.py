"""What every route shares: reading a request and writing an answer."""

import gzip
import itertools
import re
import threading
from collections.abc import Callable, Generator, Iterator
from functools import wraps
from typing import Any, BinaryIO, Protocol, TypeVar, cast
from urllib.parse import quote

import msgspec
from flask import Response, current_app, g, request

from web.errors import ApiError
from web.slots import Slots

T = TypeVar("T")
RouteT = TypeVar("RouteT", bound=Callable[..., Any])

JSON_LIMIT = 64_000
FILE_LIMIT = 256_000
PHOTO_LIMIT = 40_000_000
_COMPRESS_ABOVE = 1400  # bytes; less fits in one packet anyway
ARCHIVE_LIMIT = 2_000_000_000  # a backup or an exported play; both are read in pieces
HAS_HUNG_UP = "companion.has_hung_up"  # in a request's environ: a function that any thread may call
_MAX_DEPTH = 8
_MAKING_A_PIECE = threading.Lock()


class JoinedPhone(Protocol):
    """As much as the guard and the streams need to know of whoever holds a token."""

    @property
    def id(self) -> int: ...
    @property
    def who(self) -> str:
        """The name under which its moves are logged."""

    @property
    def read_only(self) -> bool:
        """A viewer: it may watch the play, and do nothing else."""


PhoneWithToken = Callable[[str], JoinedPhone | None]


def public(route: RouteT) -> RouteT:
    """Marks a route that needs no token."""
    route.is_public = True  # type: ignore[attr-defined]
    return route


def for_viewers(route: RouteT) -> RouteT:
    """Marks a route that a read-only token may use."""
    route.is_for_viewers = True  # type: ignore[attr-defined]
    return route


def body_limit(max_bytes: int) -> Callable[[RouteT], RouteT]:
    """Marks a route that takes more than `JSON_LIMIT`, and so may take long."""

    def mark(route: RouteT) -> RouteT:
        @wraps(route)
        def capped(**arguments: object) -> object:
            with current_app.extensions["uploads"].taken():
                return route(**arguments)

        capped.body_limit = max_bytes  # type: ignore[attr-defined]
        return cast(RouteT, capped)

    return mark


def this_phone() -> JoinedPhone:
    phone: JoinedPhone = g.phone
    return phone


def who() -> str:
    return this_phone().who


def is_public() -> bool:
    """Whether the view is for a screen that the whole table looks at."""
    return bool(query_number("public"))


def read_json(shape: type[T]) -> T:
    """The body, whatever its Content-Type; an empty one counts as `{}`."""
    try:
        plain = msgspec.json.decode(request.get_data().removeprefix(b"\xef\xbb\xbf") or b"{}")
        if _depth(plain) <= _MAX_DEPTH:
            return msgspec.convert(plain, shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        cause = str(error)[:200].replace("`", "")
        raise ApiError(
            400, f"The request isn't the JSON that this route takes ({cause}). See docs/api.md."
        ) from None
    except RecursionError:
        pass
    raise ApiError(400, f"The request is nested too deeply. Keep it to {_MAX_DEPTH} levels.")


def uploaded_file() -> BinaryIO:
    """The body, which the server has checked against its limit and stored, on disk if it is large."""
    body: BinaryIO = request.environ["wsgi.input"]
    return body


def query_number(name: str) -> int | None:
    text = request.args.get(name)
    if text is not None and not re.fullmatch("[0-9]{1,15}", text):
        raise ApiError(400, f"'{name}' in the address must be a whole number.")
    return None if text is None else int(text)


def file_name(otherwise: str) -> str:
    """An upload's name, which is only ever used in messages."""
    return "".join(filter(str.isprintable, request.args.get("name", "")))[:80] or otherwise


def answer(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


def compress_json(response: Response) -> Response:
    is_whole = not (response.is_streamed or response.content_encoding)
    if is_whole and response.is_json and request.accept_encodings["gzip"]:
        response.vary.add("Accept-Encoding")
        if len(data := response.get_data()) > _COMPRESS_ABOVE:
            response.set_data(gzip.compress(data, compresslevel=3))
            response.content_encoding = "gzip"
    return response


def download(body: str | Iterator[bytes], name: str, mimetype: str) -> Response:
    """Pieces are sent as they are made. A failure before the first that isn't empty becomes an error."""
    if isinstance(body, str):
        response = Response(body, mimetype=mimetype)
    else:
        pieces = _in_turn(body, current_app.extensions["downloads"])
        response = Response(itertools.chain([next(pieces)], pieces), mimetype=mimetype)
        response.call_on_close(pieces.close)
    plain_name = re.sub("[^A-Za-z0-9.]+", "-", name)
    if plain_name == name:
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    else:  # the plain name is for programs that don't know the encoded one
        plain_name = re.sub(r"^-*(?=\.)", "download", plain_name)
        response.headers["Content-Disposition"] = (
            f"attachment; filename=\"{plain_name}\"; filename*=UTF-8''{quote(name, safe='')}"
        )
    return response


def _in_turn(pieces: Iterator[bytes], slots: Slots) -> Generator[bytes, None, None]:
    """Many threads that compute at once would each take the interpreter's lock ahead of a move."""
    with slots.taken():
        while True:
            with _MAKING_A_PIECE:
                piece = next(pieces, None)
            if piece is None:
                return
            if piece:
                yield piece


def _depth(value: object) -> int:
    inner = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_depth, inner), default=0) if isinstance(inner, list) else 0
