"""Dice faces, cards and tokens that are taught by picture; showing a card, and counting tokens."""

from collections.abc import Callable
from typing import Annotated, BinaryIO, Literal

import msgspec
from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.api.tray import Share
from companion.sensing.teaching import Teaching
from web.errors import ApiError
from web.http import PHOTO_LIMIT, answer, body_limit, read_json, uploaded_file, who

Sort = Literal["die", "card", "token"]


class _FaceRequest(Struct):
    kind: str
    symbol: str
    at: tuple[Share, Share] | None = None


class _LessonRequest(Struct):
    deck: str
    names: Annotated[list[str], Meta(max_length=600)] = []


class _KindRequest(Struct):
    track: str
    at: tuple[Share, Share]


def example_routes(teaching: Teaching) -> Blueprint:
    api = Blueprint("examples", __name__, url_prefix="/api")

    @api.get("/tray/dice/pictures/<id:example>", defaults={"sort": "die"})
    @api.get("/cards/pictures/<id:example>", defaults={"sort": "card"})
    @api.get("/tokens/kinds/<id:example>", defaults={"sort": "token"})
    def picture(sort: Sort, example: int) -> Response:
        if jpeg := teaching.picture(sort, example):
            return _jpeg(jpeg)
        raise ApiError(404, "That piece was taught before their pictures were kept. Teach it again for one.")

    @api.delete("/tray/dice/pictures/<id:example>", defaults={"sort": "die"})
    @api.delete("/cards/pictures/<id:example>", defaults={"sort": "card"})
    @api.delete("/tokens/kinds/<id:example>", defaults={"sort": "token"})
    def remove(sort: Sort, example: int) -> Response:
        teaching.remove(sort, example)
        return answer({} if sort == "card" else teaching.dice() if sort == "die" else teaching.tokens())

    return api


def dice_routes(teaching: Teaching) -> Blueprint:
    api = Blueprint("taught_dice", __name__, url_prefix="/api/tray/dice")

    @api.get("")
    def dice() -> Response:
        return answer(teaching.dice())

    @api.post("/photo")
    @body_limit(PHOTO_LIMIT)
    def teach_from_photo() -> Response:
        kind, symbol = request.args.get("kind", ""), request.args.get("symbol", "")
        at = (_share("x"), _share("y")) if {"x", "y"} & request.args.keys() else None
        return answer(teaching.teach_face(kind, symbol, uploaded_file(), at), 201)

    @api.post("/camera")
    def teach_from_camera() -> Response:
        asked = read_json(_FaceRequest)
        return answer(teaching.teach_face(asked.kind, asked.symbol, None, asked.at), 201)

    @api.delete("")
    def remove_die() -> Response:
        teaching.remove_die(request.args.get("kind", ""))
        return answer(teaching.dice())

    return api


def card_routes(teaching: Teaching, photographed: Callable[[BinaryIO, str], Struct]) -> Blueprint:
    api = Blueprint("cards", __name__, url_prefix="/api/cards")

    @api.get("")
    def box() -> Response:
        return answer(teaching.cards(request.args.get("game"), request.args.get("sample") == "1"))

    @api.post("/photo")
    @body_limit(PHOTO_LIMIT)
    def photo() -> Response:
        return answer(photographed(uploaded_file(), who()))

    @api.get("/shown")
    def shown() -> Response:
        return _jpeg(teaching.shown_picture())

    @api.post("/lesson")
    def begin_lesson() -> Response:
        asked = read_json(_LessonRequest)
        teaching.teach_deck(asked.deck, asked.names)
        return answer({}, 201)

    @api.delete("/shown", defaults={"news": "ignored"})
    @api.post("/lesson/skip", defaults={"news": "skipped"})
    @api.delete("/lesson", defaults={"news": "lesson over"})
    def tell(news: Literal["ignored", "skipped", "lesson over"]) -> Response:
        teaching.tell(news)
        return answer({})

    return api


def token_routes(teaching: Teaching) -> Blueprint:
    api = Blueprint("tokens", __name__, url_prefix="/api/tokens")

    @api.get("")
    def tokens() -> Response:
        return answer(teaching.tokens())

    @api.post("/kinds")
    def teach_from_camera() -> Response:
        asked = read_json(_KindRequest)
        teaching.teach_token(asked.track, asked.at, None)
        return answer(teaching.tokens(), 201)

    @api.post("/kinds/photo")
    @body_limit(PHOTO_LIMIT)
    def teach_from_photo() -> Response:
        teaching.teach_token(request.args.get("track", ""), (_share("x"), _share("y")), uploaded_file())
        return answer(teaching.tokens(), 201)

    @api.post("/counts")
    def count_in_tray() -> Response:
        return answer(teaching.count(None))

    @api.post("/counts/photo")
    @body_limit(PHOTO_LIMIT)
    def count_in_photo() -> Response:
        return answer(teaching.count(uploaded_file()))

    @api.get("/counts/<id:number>")
    def counted_picture(number: int) -> Response:
        return _jpeg(teaching.counted_picture(number))

    return api


def _share(name: str) -> float:
    try:
        return msgspec.convert(request.args.get(name, 0.5), Share, strict=False)
    except msgspec.ValidationError:
        raise ApiError(400, f"'{name}' in the address must be a share of the picture, from 0 to 1.") from None


def _jpeg(data: bytes) -> Response:
    return Response(data, mimetype="image/jpeg")
