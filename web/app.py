"""Builds the Flask app."""

import logging
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass

from flask import Blueprint, Flask, Response, request
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter, Rule

from web.errors import ApiError
from web.guard import Guard
from web.http import PhoneWithToken, answer, compress_json
from web.slots import MAX_DOWNLOADS, MAX_UPLOADS, Slots
from web.streams import Streams

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    app: Flask
    guard: Guard
    streams: Streams


class _Id(IntegerConverter):
    regex = "[0-9]{1,15}"  # so that it fits a database's integer


class _Rule(Rule):
    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        """Only on use. Nothing here calls `url_for`, and compiling for it was most of a daemon's set-up."""
        compile_now = super()._compile_builder
        return lambda *args, **values: compile_now(append_unknown)(*args, **values)


def create_site(
    routes: Iterable[Blueprint],
    streams: Streams,
    phone_with: PhoneWithToken,
    statuses: Mapping[type[Exception], int],
    names: Collection[str],
) -> Site:
    """`statuses` names the routes' errors whose text is fit for players. `names` are more of the host's."""
    app = Flask(__name__, static_folder=None)
    app.url_rule_class = _Rule
    app.url_map.converters["id"] = _Id
    app.extensions.update(downloads=Slots(MAX_DOWNLOADS, "downloads"), uploads=Slots(MAX_UPLOADS, "uploads"))
    site = Site(app, Guard(app, phone_with, names), streams)
    for blueprint in routes:
        app.register_blueprint(blueprint)
    app.after_request(compress_json)
    app.after_request(_with_time)
    app.register_error_handler(Exception, lambda error: explain(_as_api_error(error, statuses)))
    return site


def _with_time(response: Response) -> Response:
    """Phones count a play's clock down from this."""
    response.headers["Table-Time"] = f"{time.monotonic():.3f}"
    return response


def _as_api_error(error: Exception, statuses: Mapping[type[Exception], int]) -> ApiError:
    if isinstance(error, ApiError):
        return error
    if isinstance(error, HTTPException):
        return ApiError(error.code or 400, f"{error.name}. See docs/api.md for the routes.")
    for kind in type(error).__mro__:
        if kind in statuses:
            return ApiError(statuses[kind], str(error), confirm=getattr(error, "confirm", False))
    log.error("%s failed.", request.endpoint, exc_info=error)
    return ApiError(
        500, "The companion hit a fault of its own. Please report it with `companion doctor --report`."
    )


def explain(error: ApiError) -> Response:
    body = {"error": str(error).encode(errors="replace").decode()}
    response = answer({**body, "confirm": True} if error.confirm else body, error.status)
    if error.retry_after:
        response.headers["Retry-After"] = str(error.retry_after)
    return response
