"""Choosing the tray's camera and its turn, and a phone as that camera."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import segno
from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.api.joining import shared_address
from companion.sensing.tray.camera_choice import CameraChooser
from companion.services.phone_auth import PhoneAuth
from web.errors import ApiError
from web.http import answer, body_limit, query_number, read_json, this_phone, uploaded_file, who

if TYPE_CHECKING:  # these load OpenCV, which a table with no camera does without
    from companion.sensing.tray.camera_phone import CameraPhone
    from hardware.cameras.shots import Stamp

Rotation = Literal[0, 90, 180, 270]
T = TypeVar("T")
FRAME_LIMIT = 2_000_000


class CameraInvitation(Struct, frozen=True):
    url: str


class _Choice(Struct):
    source: Annotated[str, Meta(max_length=500)] | None = None
    rotate: Rotation | None = None


class _Start(Struct):
    take_over: bool = False


class _Stop(Struct):
    hidden: bool = False


def routes(chooser: CameraChooser | None, phone: "CameraPhone | None") -> Blueprint:
    api = Blueprint("camera", __name__, url_prefix="/api/tray")

    @api.get("/camera")
    def camera() -> Response:
        return answer(_present(chooser).describe())

    @api.put("/camera")
    def choose() -> Response:
        asked = read_json(_Choice)
        return answer(_present(chooser).choose(asked.source, asked.rotate))

    @api.put("/phone")
    def start() -> Response:
        _present(phone).start(this_phone().id, who(), take_over=read_json(_Start).take_over)
        return answer({})

    @api.delete("/phone")
    def stop() -> Response:
        _present(phone).stop(this_phone().id, is_hidden=read_json(_Stop).hidden)
        return answer({})

    @api.post("/frames")
    @body_limit(FRAME_LIMIT)
    def frame() -> Response:
        camera, data = _present(phone), uploaded_file().read()
        if not camera.has_room_for(this_phone().id, len(data)):
            raise ApiError(429, "Pictures are coming too fast. Send at most 60, and 12 MB, a second.", 1)
        return answer({"wants_detail": camera.receive(this_phone().id, who(), data, _stamp())})

    return api


def invitation_routes(
    auth: PhoneAuth, own_address: Callable[[], str], secure_port: int | None, why_not_secure: str
) -> Blueprint:
    api = Blueprint("camera_invitation", __name__, url_prefix="/api/tray")

    def url() -> str:
        """A plain page, which shows what to tap at the browser's warning before it leads there."""
        if secure_port is None:
            raise ApiError(404, f"A browser gives its camera only to a secure address. {why_not_secure}")
        return f"{shared_address(own_address)}camera#code={auth.code}&port={secure_port}"

    @api.get("/invitation")
    def invitation() -> Response:
        return answer(CameraInvitation(url()))

    @api.get("/invitation.svg")
    def qr_code() -> Response:
        svg = io.BytesIO()
        segno.make_qr(url()).save(svg, kind="svg", light="#fff", omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    return api


def _stamp() -> "Stamp":
    from hardware.cameras.shots import Stamp

    times = (query_number(name) for name in ("taken", "after", "still"))
    taken, after, still = (None if ms is None else ms / 1000 for ms in times)
    match request.args.get("part", "whole"):
        case "whole" | "small" | "detail" as part:
            return Stamp(part, taken, after, still)
    raise ApiError(400, "'part' in the address must be whole, small or detail.")


def _present(part: T | None) -> T:
    if part is None:
        raise ApiError(
            404, "The camera is switched off. Start the companion with --camera auto to choose one."
        )
    return part
