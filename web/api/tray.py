"""The dice tray: photos, the live view, the set-up, kept readings, and the simulated tray."""

from typing import IO, Annotated, BinaryIO, Literal, Protocol

from flask import Blueprint, Response, send_file
from msgspec import Meta, Struct

from web.http import PHOTO_LIMIT, answer, body_limit, read_json, uploaded_file, who
from web.services import Json

Share = Annotated[float, Meta(ge=0, le=1)]


class Guide(Protocol):
    def describe(self) -> Json: ...
    def mark(self, area: tuple[float, float, float, float] | None) -> Json: ...
    def learn_empty(self) -> Json: ...
    def learn_dice(self) -> Json: ...
    def forget(self) -> Json: ...
    def advice(self) -> list[Json]: ...


class Tray(Protocol):
    @property
    def guide(self) -> Guide: ...
    def read_photo(self, file: BinaryIO, who: str) -> Json: ...
    def throw(self, count: int | None, faces: list[int] | None) -> None: ...
    def disturb(self, how: str) -> None: ...
    def live_picture(self) -> bytes: ...
    def kept_readings(self) -> Json: ...
    def export_readings(self) -> IO[bytes]: ...
    def forget_readings(self) -> None: ...


class _Throw(Struct):
    count: Annotated[int, Meta(ge=1)] | None = None
    faces: list[int] | None = None


class _Disturbance(Struct):
    how: Literal["hand", "shadow", "nudge", "knock", "clear"]


class _Area(Struct):
    area: tuple[Share, Share, Share, Share] | None


def routes(tray: Tray) -> list[Blueprint]:
    return [_dice_routes(tray), _setup_routes(tray), _reading_routes(tray)]


def _dice_routes(tray: Tray) -> Blueprint:
    api = Blueprint("tray", __name__, url_prefix="/api")

    @api.post("/photo")
    @body_limit(PHOTO_LIMIT)
    def photo() -> Response:
        return answer(tray.read_photo(uploaded_file(), who()))

    @api.get("/tray/live")
    def live() -> Response:
        return Response(tray.live_picture(), mimetype="image/jpeg")

    @api.post("/tray/throw")
    def throw() -> Response:
        asked = read_json(_Throw)
        tray.throw(asked.count, asked.faces)
        return answer({}, 202)

    @api.post("/tray/disturb")
    def disturb() -> Response:
        tray.disturb(read_json(_Disturbance).how)
        return answer({}, 202)

    return api


def _setup_routes(tray: Tray) -> Blueprint:
    api = Blueprint("tray_setup", __name__, url_prefix="/api/tray")

    @api.get("/setup")
    def setup() -> Response:
        return answer(tray.guide.describe())

    @api.put("/setup/area")
    def mark() -> Response:
        return answer(tray.guide.mark(read_json(_Area).area))

    @api.post("/setup/empty")
    def learn_empty() -> Response:
        return answer(tray.guide.learn_empty())

    @api.post("/setup/dice")
    def learn_dice() -> Response:
        return answer(tray.guide.learn_dice())

    @api.delete("/setup")
    def forget() -> Response:
        return answer(tray.guide.forget())

    @api.get("/advice")
    def advice() -> Response:
        return answer({"advice": tray.guide.advice()})

    return api


def _reading_routes(tray: Tray) -> Blueprint:
    api = Blueprint("tray_readings", __name__, url_prefix="/api/tray")

    @api.get("/readings")
    def readings() -> Response:
        return answer(tray.kept_readings())

    @api.get("/readings.zip")
    def export() -> Response:
        return send_file(tray.export_readings(), as_attachment=True, download_name="dice-readings.zip")

    @api.delete("/readings")
    def forget() -> Response:
        tray.forget_readings()
        return answer(tray.kept_readings())

    return api
