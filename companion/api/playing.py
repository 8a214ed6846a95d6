"""The play on the table: its view, its stream and its moves. And the whole table as a backup."""

from typing import Annotated

from flask import Blueprint, Response, g, request
from msgspec import Meta, Struct

from companion.engine.fields import Args
from companion.services.backups import BackupService
from companion.services.disclosures import Disclosures
from companion.services.phone_auth import PhoneAuth
from companion.table.inputs import Move
from companion.table.table import Table
from companion.table.view import View
from companion.table.viewers import SharedView
from web.errors import ApiError
from web.http import (
    ARCHIVE_LIMIT,
    HAS_HUNG_UP,
    answer,
    body_limit,
    download,
    for_viewers,
    is_public,
    read_json,
    this_phone,
    uploaded_file,
    who,
)
from web.streams import Streams

_Name = Annotated[str, Meta(min_length=1, max_length=100)]
_Count = Annotated[int, Meta(ge=-(2**53), le=2**53)]


class _NewPlay(Struct):
    game: _Name
    sample_box: bool = False
    again: _Count | None = None


class _MoveRequest(Struct):
    id: _Name | _Count
    action: _Name
    version: _Count | None = None
    args: Args | None = None
    play: _Count | str | None = None


def routes(table: Table, auth: PhoneAuth, streams: Streams) -> Blueprint:
    api = Blueprint("playing", __name__, url_prefix="/api")

    @api.get("/play")
    @for_viewers
    def view() -> Response:
        return answer_view(table.view)

    @api.post("/plays")
    def start() -> Response:
        asked = read_json(_NewPlay)
        return answer_view(
            table.start(asked.game, who(), sample_box=asked.sample_box, again=asked.again), 201
        )

    @api.post("/plays/<id:play>/resume")
    def resume(play: int) -> Response:
        return answer_view(table.resume(play))

    @api.post("/actions")
    def act() -> Response:
        move = read_json(_MoveRequest)
        if move.version is None and move.action != "adjust":
            raise ApiError(
                400, "The move has no 'version'. Send the version of the view that it was made on."
            )
        play, phone = _play_id(move.play), this_phone().id
        made = Move(move.action, move.args or {}, who(), str(move.id), move.version or 0, play, phone)
        return answer_view(table.act(made).result())

    @api.get("/events")
    @for_viewers
    def events() -> Response:
        return open_stream(streams, auth)

    @api.delete("/notices/<notice>")
    def clear_notice(notice: str) -> Response:
        table.clear_notice(notice)
        return answer({})

    return api


def answer_view(view: View, status: int = 200) -> Response:
    """The view as this phone may see it."""
    return Response(SharedView(view).json_for(this_phone(), is_public()), status, mimetype="application/json")


def open_stream(streams: Streams, auth: PhoneAuth, *, feed: bool = False) -> Response:
    phone, token = this_phone(), g.token
    has_hung_up = request.environ.get(HAS_HUNG_UP, lambda: False)
    stream, leave = streams.open(
        phone.id,
        lambda: None if has_hung_up() else auth.phone_with(token),
        feed=feed,
        read_only=phone.read_only,
        public=is_public(),
    )
    response = Response(stream, mimetype="text/event-stream")
    response.call_on_close(leave)
    return response


def backup_routes(backups: BackupService, table: Table, disclosures: Disclosures) -> Blueprint:
    api = Blueprint("backups", __name__, url_prefix="/api")

    @api.get("/backup")
    def back_up() -> Response:
        disclosures.backup_taken(who())
        return download(backups.back_up(), "table-companion-backup.zip", "application/zip")

    @api.post("/restore")
    @body_limit(ARCHIVE_LIMIT)
    def restore() -> Response:
        backups.restore(uploaded_file(), who())
        return answer_view(table.view)

    return api


def _play_id(given: int | str | None) -> int | None:
    """Text that is no play's id is simply not the play on the table."""
    if isinstance(given, str):
        return int(given) if given.isascii() and given.isdigit() and len(given) < 16 else 0
    return given
