"""Pairing smart dice, and throwing the simulated ones."""

from typing import TYPE_CHECKING

from flask import Blueprint, Response
from msgspec import Struct

from companion.sensing.smart_dice.requests import ThrowRequest
from web.errors import ApiError
from web.http import answer, read_json

if TYPE_CHECKING:
    from companion.sensing.smart_dice.source import SmartDice

_OFF = 'Smart dice are switched off. Set source = "bluetooth" under [smart_dice] in the config file.'


class _Owner(Struct):
    owner: str = ""


def routes(dice: "SmartDice | None") -> Blueprint:
    api = Blueprint("smart_dice", __name__, url_prefix="/api/smart-dice")

    def present(status: int = 404) -> "SmartDice":
        if dice is None:
            raise ApiError(status, _OFF)
        return dice

    @api.post("/search")
    def search() -> Response:
        present().search(True)
        return answer({})

    @api.delete("/search")
    def stop_searching() -> Response:
        present().search(False)
        return answer({})

    @api.put("/dice/<die>")
    def pair(die: str) -> Response:
        present().pair(die, read_json(_Owner).owner)
        return answer({})

    @api.delete("/dice/<die>")
    def forget(die: str) -> Response:
        present().forget(die)
        return answer({})

    @api.post("/dice/<die>/blink")
    def blink(die: str) -> Response:
        present().blink(die)
        return answer({}, 202)

    @api.post("/throw")
    def throw() -> Response:
        present(422).throw(read_json(ThrowRequest))
        return answer({}, 202)

    return api
