"""The on-screen panel. What it shows arrives in the view, as `devices.panel`."""

import io
from typing import TYPE_CHECKING, Annotated, Literal

from flask import Blueprint, Response
from msgspec import Meta, Struct

from web.errors import ApiError
from web.http import answer, read_json

if TYPE_CHECKING:  # gpiozero is slow to import
    from companion.panel import PanelLink


class _Touch(Struct, forbid_unknown_fields=True):
    button: str
    how: Literal["tap", "hold", "release"] = "tap"


class _Adjustment(Struct, forbid_unknown_fields=True):
    muted: bool | None = None
    light: Annotated[int, Meta(ge=0, le=100)] | None = None


def routes(panel: "PanelLink | None") -> Blueprint:
    api = Blueprint("panel", __name__, url_prefix="/api/panel")

    def fitted() -> "PanelLink":
        if panel is None:
            raise ApiError(404, "This table has no panel. To try an emulated one, start it with --pins mock.")
        return panel

    @api.post("")
    def touch() -> Response:
        asked = read_json(_Touch)
        fitted().touch(asked.button, asked.how)
        return answer({"ok": True})

    @api.get("/display.png")
    def display() -> Response:
        """It may hold the join code, so it is not for viewers."""
        if (screen := fitted().screen) is None:
            raise ApiError(
                404, 'The panel has no display. Set kind = "ssd1306" under [display] in the config.'
            )
        png = io.BytesIO()
        screen.display.picture.convert("L").save(png, "PNG")
        return Response(png.getvalue(), mimetype="image/png", headers={"Cache-Control": "no-store"})

    @api.post("/settings")
    def adjust() -> Response:
        asked = read_json(_Adjustment)
        fitted().adjust(asked.muted, asked.light)
        return answer({"ok": True})

    return api
