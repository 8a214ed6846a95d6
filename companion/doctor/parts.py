"""Checks of the pins, the dice reader, the camera, and the light and focus of its picture."""

import subprocess
import sys
import time
from queue import Empty, SimpleQueue

import cv2
import numpy as np

from companion.doctor.finding import Finding
from hardware.cameras import CameraError, CameraStatus, CameraThread, Frame, choose_camera
from hardware.cameras.frame import Image
from hardware.errors import PinsError
from hardware.panel import Panel, open_pins
from hardware.settings import CameraSettings, PanelSettings

CAMERA_WAIT = 40.0
DARK, BURNT_OUT = 60, 0.1  # the brightest hundredth's grey level; the share of pure white
BLURRED = 1 / 250  # an edge's width over the picture's, about a quarter of a pip in a 20 cm tray
EDGE_CONTRAST = 60
_TRY_READER = "import vision; vision.DiceReader(); import onnxruntime; print(onnxruntime.__version__)"


def check_pins(settings: PanelSettings) -> tuple[Finding, Panel | None]:
    """The panel comes back open, so that the tray light is on while the camera is checked."""
    try:
        factory = open_pins(settings.pins)
    except PinsError as error:
        return Finding("pins", "fail", str(error)), None
    if factory is None:
        why = (
            "The pins are switched off in the config"
            if settings.pins == "none"
            else "This machine has no pins"
        )
        return Finding("pins", "skip", f"{why}, so there is no panel."), None
    panel = Panel(settings, factory, lambda name, when: None)
    for _ in range(50):  # long enough for a loose wire to show
        panel.step()
        time.sleep(0 if panel.is_emulated else 0.01)
    if panel.faults:
        return Finding("pins", "fail", " ".join(panel.faults)), panel
    kind = "emulated pins" if panel.is_emulated else type(factory).__name__.removesuffix("Factory").lower()
    count = len(settings.wiring())
    return Finding("pins", "ok", f"{count} pins open through {kind}. Try each part with --panel."), panel


def check_reader() -> Finding:
    """In a process of its own, which a build for another processor ends without an exception."""
    done = subprocess.run([sys.executable, "-c", _TRY_READER], capture_output=True, text=True)
    if done.returncode == 0:
        return Finding("reader", "ok", f"The dice reader loads, on ONNX Runtime {done.stdout.strip()}.")
    why = (done.stderr.strip().splitlines() or [f"it stopped with status {done.returncode}"])[-1]
    remedy = "install the program again, on a 64-bit system"
    return Finding("reader", "fail", f"ONNX Runtime can't load the dice reader ({why}): {remedy}.")


def check_camera(settings: CameraSettings) -> list[Finding]:
    """The camera, the light and the focus."""
    finding, picture = _take_picture(settings)
    if picture is None:
        return [finding, *(Finding(check, "skip", "There is no picture.") for check in ("light", "focus"))]
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
    return [finding, check_light(grey), check_focus(grey)]


def _take_picture(settings: CameraSettings) -> tuple[Finding, Image | None]:
    try:
        camera = choose_camera(settings)
    except CameraError as error:
        return Finding("camera", "skip", str(error)), None
    if camera is None:
        return Finding(
            "camera", "skip", "The camera is switched off, so rolls are typed or photographed."
        ), None
    if str(settings.source).lower() == "phone":
        return Finding(
            "camera", "skip", "A phone is the camera. Check its picture on the Dice tray page."
        ), None
    news: SimpleQueue[Image | CameraStatus] = SimpleQueue()

    def on_frame(frame: Frame) -> float:
        news.put(frame.full())
        return CAMERA_WAIT

    thread = CameraThread(camera, on_frame, lambda status: news.put(status) if status.message else None)
    thread.start()
    try:
        first = news.get(timeout=CAMERA_WAIT)
    except Empty:
        first = CameraStatus("stalled", f"No picture came from {camera.name}: check its cable.")
    finally:
        thread.stop()
    if isinstance(first, CameraStatus):
        is_optional = settings.source == "auto" and first.state == "missing"
        return Finding("camera", "warn" if is_optional else "fail", first.message), None
    height, width = first.shape[:2]
    if min(width, height) < 480:
        remedy = "use a sharper camera, or bring it closer"
        return Finding("camera", "warn", f"Only {width}×{height} from {camera.name}: {remedy}."), first
    return Finding("camera", "ok", f"{width}×{height} from {camera.name}."), first


def check_light(grey: Image) -> Finding:
    # Not the mean: black felt is fine, as long as the dice on it are lit.
    if np.percentile(grey[::2, ::2], 99.9) < DARK:
        remedy = "switch on a lamp or the tray light, and take any film off the lens"
        return Finding("light", "warn", f"The picture is too dark: {remedy}.")
    if (white := float((grey >= 250).mean())) > BURNT_OUT:
        remedy = "dim the light, or move it to one side"
        return Finding("light", "warn", f"Glare burns out {white:.0%} of the picture: {remedy}.")
    return Finding("light", "ok", "Bright enough, with no large glare.")


def check_focus(grey: Image) -> Finding:
    if (width := edge_width(grey)) is None:
        return Finding("focus", "skip", "There is nothing to focus on: put a die in the tray, and try again.")
    if width > max(4, BLURRED * max(grey.shape)):
        remedy = "turn the lens of a Module 2, or set focus_cm under [camera] to the distance to the dice"
        return Finding("focus", "warn", f"Edges are blurred over {width:.0f} pixels: {remedy}.")
    return Finding("focus", "ok", f"Edges are sharp to {width:.0f} pixels.")


def edge_width(grey: Image) -> float | None:
    """How many pixels the strongest edges take to rise: their height over their steepest slope."""
    smooth = cv2.GaussianBlur(grey, (3, 3), 0).astype(np.float32)
    slope = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1)) / 8
    reach = np.ones((max(9, max(grey.shape) // 60),) * 2, np.uint8)
    height = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, reach)
    strong = height > max(EDGE_CONTRAST, 0.6 * float(height.max()))
    if not strong.any():
        return None
    return float(np.median(height[strong] / cv2.dilate(slope, reach)[strong]))
