"""A camera on the network, such as a webcam app or a security camera: MJPEG over HTTP, or RTSP."""

import base64
import threading
import time
import urllib.request
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError
from urllib.parse import unquote, urlsplit

import cv2
import numpy as np

from hardware.cameras import jpeg
from hardware.cameras.backlog import Backlog
from hardware.cameras.frame import Frame, Image
from hardware.errors import CameraError
from hardware.settings import without_secrets

Frames = Generator[Frame, None, None]

TIMEOUT_S = 4.0
MAX_JPEG_BYTES = 16_000_000
MAX_LAG_S = 1.5


class NetworkCamera:
    """No message holds more of the address than its host and port, so none can give away a password."""

    def __init__(self, address: str, fps: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.name = f"the stream at {without_secrets(address)}"
        self._address, self._period, self._clock = address.strip(), 1 / fps, clock

    def check(self) -> None:
        """Checks only the address's form, since the camera's app may be started later."""
        try:
            parts = urlsplit(self._address)
            is_valid = parts.scheme in ("http", "https", "rtsp") and parts.hostname and parts.port != 0
        except ValueError:
            is_valid = False
        if not is_valid:
            raise CameraError(
                "missing",
                "A stream's address looks like http://192.168.1.20:8080/video or rtsp://NAME:PASSWORD@HOST/live."
                " In a password, write / as %2F, ? as %3F and # as %23.",
            )

    def frames(self) -> Frames:
        self.check()
        is_rtsp = urlsplit(self._address).scheme == "rtsp"
        # RTSP's frames are decoded already, and too large to keep.
        source, backlog = (self._rtsp(), Backlog(0)) if is_rtsp else (self._mjpeg(), Backlog())
        closed = threading.Event()
        threading.Thread(
            target=_pump, args=(source, backlog, closed), name="camera-stream", daemon=True
        ).start()
        try:
            first = True
            while frame := backlog.take():
                frame.first, first = first, False
                yield frame
        finally:
            closed.set()

    def _mjpeg(self) -> Frames:
        with self._request() as response:
            boundary = response.headers.get_boundary()
            if response.headers.get_content_maintype() != "multipart" or not boundary:
                raise CameraError(
                    "missing",
                    f"What comes from {self.name} is not MJPEG video: use the address that the camera's app "
                    "gives for MJPEG, which often ends in /video.",
                )
            try:
                for data in _jpegs(response, boundary.strip("-").encode()):
                    yield Frame(self._clock(), partial(jpeg.full, data), partial(jpeg.small, data))
            except (OSError, HTTPException):
                pass
        raise self._lost()

    def _request(self) -> HTTPResponse:
        try:
            return _open(self._address)
        except HTTPError as error:
            error.close()
            denied = error.code in (401, 403)
            remedy = "give its login as http://NAME:PASSWORD@HOST/…" if denied else "check the whole address"
            raise CameraError("missing", f"Error {error.code} came from {self.name}: {remedy}.") from None
        except (OSError, HTTPException, ValueError):
            raise self._unreachable() from None  # the cause may quote the address

    def _rtsp(self) -> Frames:
        cv2.setLogLevel(0)
        timeout = round(TIMEOUT_S * 1000)
        # More decoding threads would each hold a frame back.
        options = [cv2.CAP_PROP_N_THREADS, 1]
        options += [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, timeout, cv2.CAP_PROP_READ_TIMEOUT_MSEC, timeout]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, options)
        try:
            if not capture.isOpened():
                raise self._unreachable()
            yield from self._decoded(capture)
        finally:
            capture.release()
        raise self._lost()

    def _decoded(self, capture: cv2.VideoCapture) -> Frames:
        """Every frame of H.264 must be decoded. A machine too slow for that reconnects, and says why."""
        least_delay, due, before = float("inf"), 0.0, self._clock()
        while capture.grab():
            now, position = self._clock(), capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            # The allowance of 0.1% is for the drift between the two clocks.
            least_delay, before = min(least_delay + (now - before) / 1000, now - position), now
            if position > 0 and now - position - least_delay > MAX_LAG_S:
                remedy = "lower its resolution or frame rate, or use MJPEG"
                raise CameraError("stalled", f"The pictures of {self.name} come too late: {remedy}.")
            if now >= due:
                ok, picture = capture.retrieve()
                if ok:
                    due = now + 0.8 * self._period
                    yield Frame(now, partial(_same, np.asarray(picture, np.uint8)))

    def _unreachable(self) -> CameraError:
        remedy = "start the camera's app, and check the address, its login and the Wi-Fi"
        return CameraError("missing", f"Can't open {self.name}: {remedy}.")

    def _lost(self) -> CameraError:
        return CameraError("unplugged", f"No more pictures come from {self.name}: check its app and Wi-Fi.")


def _pump(frames: Frames, backlog: Backlog, closed: threading.Event) -> None:
    """Reads a stream as fast as it comes, so that a slow consumer leaves nothing waiting in the network."""
    try:
        with closing(frames):
            for frame in frames:
                if closed.is_set():
                    return
                backlog.put(frame)
    except Exception as error:
        backlog.end(error)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """An address typed on a phone is checked, and must not lead on to one that wasn't."""

    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


def _open(address: str) -> HTTPResponse:
    parts = urlsplit(address)
    request = urllib.request.Request(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl())
    passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
    if parts.username is not None:
        name, password = unquote(parts.username), unquote(parts.password or "")
        passwords.add_password(None, request.full_url, name, password)
        basic = base64.b64encode(f"{name}:{password}".encode()).decode()
        request.add_unredirected_header("Authorization", f"Basic {basic}")
    no_proxy = urllib.request.ProxyHandler({})  # the camera is on the local network
    opener = urllib.request.build_opener(
        no_proxy, _NoRedirects, urllib.request.HTTPDigestAuthHandler(passwords)
    )
    response: HTTPResponse = opener.open(request, timeout=TIMEOUT_S)
    return response


def _jpegs(response: HTTPResponse, boundary: bytes) -> Generator[bytes, None, None]:
    """The JPEG in each part. Not every camera sends Content-Length, so parts are split at the boundary."""
    pending = bytearray()
    while len(pending) < MAX_JPEG_BYTES and (chunk := response.read1(1 << 16)):
        searched = max(0, len(pending) - len(boundary) - 2)
        pending += chunk
        while (end := pending.find(b"--" + boundary, searched)) >= 0:
            if (start := pending.find(b"\xff\xd8", 0, end)) >= 0:
                yield bytes(pending[start:end])
            del pending[: end + 2 + len(boundary)]
            searched = 0


def _same(picture: Image) -> Image:
    return picture
