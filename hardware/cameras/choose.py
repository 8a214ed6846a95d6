"""From a setting to a camera."""

import time
from collections.abc import Callable, Generator
from contextlib import suppress
from pathlib import Path

from hardware.board import pi_model
from hardware.cameras.frame import Camera, Frame, Image
from hardware.cameras.network import NetworkCamera
from hardware.cameras.phone import PhoneCamera
from hardware.cameras.pi import PiCamera
from hardware.cameras.rotated import RotatedCamera
from hardware.cameras.simulated import Clock, SimulatedCamera
from hardware.cameras.video import VideoCamera
from hardware.cameras.webcam import Webcam, stable_path, usb_webcams, webcam_title
from hardware.errors import CameraError
from hardware.settings import CameraSettings, is_address


def choose_camera(
    settings: CameraSettings,
    draw: Callable[[float], Image] | None = None,
    clock: Clock = time,
    phone: PhoneCamera | None = None,
) -> Camera | None:
    """The camera that `settings.source` names, not yet opened. `draw` is the scene of a simulated one."""
    camera = _unrotated_camera(settings, draw, clock, phone)
    return RotatedCamera(camera, settings.rotate) if camera and settings.rotate else camera


def attached_cameras(root: Path = Path("/")) -> dict[str, str]:
    """The name of each camera that is plugged in, by the `source` that chooses it."""
    found = {}
    if pi_model(root):
        with suppress(CameraError):
            PiCamera(CameraSettings()).check()
            found["pi"] = "Pi camera"
    return found | {stable_path(index, root): webcam_title(index, root) for index in usb_webcams(root)}


def _unrotated_camera(
    settings: CameraSettings, draw: Callable[[float], Image] | None, clock: Clock, phone: PhoneCamera | None
) -> Camera | None:
    source = str(settings.source)
    match source.lower():
        case "none":
            return None
        case "auto":
            return AnyCamera(settings)
        case "pi":
            return PiCamera(settings)
        case "phone":
            return phone or PhoneCamera()
        case "simulated" if draw:
            return SimulatedCamera(draw, settings.fps, clock)
        case "simulated":
            raise CameraError(
                "missing", "The simulated tray exists only in the daemon: run `companion demo`."
            )
    number = source.removeprefix("/dev/video")
    if number.isdecimal() and len(number) < 4:
        return Webcam(int(number), settings)
    if source.startswith("/dev/") and not Path(source).is_file():
        return Webcam(Path(source), settings)
    if is_address(source):
        return NetworkCamera(source, settings.fps)
    return VideoCamera(Path(source).expanduser())


class AnyCamera:
    """The Pi camera, or else a USB webcam. It searches on each try, so one can be plugged in later."""

    def __init__(self, settings: CameraSettings, root: Path = Path("/")) -> None:
        self.name = "the camera"
        self._settings, self._root = settings, root

    def check(self) -> None:
        """Never fails, since a camera may be plugged in later."""

    def frames(self) -> Generator[Frame, None, None]:
        camera = self.find()
        self.name = camera.name
        yield from camera.frames()

    def find(self) -> Camera:
        error = CameraError(
            "missing",
            "No camera was found: use a spare phone, plug in a webcam, or name one with --camera 0.",
        )
        if pi_model(self._root):
            try:
                (camera := PiCamera(self._settings)).check()
            except CameraError as absent:
                error = absent
            else:
                return camera
        for index in usb_webcams(self._root):
            return Webcam(index, self._settings, root=self._root)
        raise error
