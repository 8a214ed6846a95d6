import base64
import logging
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from queue import SimpleQueue

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, Frame, choose_camera
from hardware.cameras.backlog import Backlog
from hardware.cameras.network import NetworkCamera
from hardware.settings import CameraSettings
from tests.support.sensor import Clock

LOGIN = "me:s3cr%2Ft"


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


class App(BaseHTTPRequestHandler):
    """A phone's webcam app. It sends each grey level that is put in `levels`, and hangs up at None."""

    def do_GET(self):
        if self.headers["Authorization"] != f"Basic {base64.b64encode(b'me:s3cr/t').decode()}":
            self.answer(401, {"WWW-Authenticate": 'Basic realm="camera"'})
        elif self.path == "/moved":
            self.answer(302, {"Location": "/video"})
        elif self.path == "/":
            self.answer(200, {"Content-Type": "text/html"})
        elif self.path.startswith("/video"):
            self.answer(200, {"Content-Type": f"multipart/x-mixed-replace; boundary={self.server.boundary}"})
            with suppress(OSError):
                self.stream()
        else:
            self.answer(404, {})

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def stream(self):
        self.wfile.write(b"--frame\r\n")
        for level in iter(self.server.levels.get, None):
            jpeg = cv2.imencode(".jpg", grey(level))[1].tobytes()
            self.wfile.write(b"Content-Type: image/jpeg\r\n\r\n" + jpeg + b"\r\n--fra")
            self.wfile.write(b"me\r\n")

    def log_message(self, *_):
        pass


@pytest.fixture
def app():
    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        server.levels, server.boundary = SimpleQueue(), "frame"
        server.at = f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.levels.put(None)
        server.shutdown()


def camera(address):
    return choose_camera(CameraSettings(source=address))


@pytest.mark.parametrize("boundary", ["frame", "--frame", '"frame"'])
def test_mjpeg_arrives_frame_by_frame(app, boundary):
    app.boundary = boundary
    with closing(camera(f"http://{LOGIN}@{app.at}/video").frames()) as frames:
        for level in (50, 100, 150):
            app.levels.put(level)
            frame = next(frames)
            assert (frame.first, frame.small[0, 0], frame.full().shape) == (level == 50, level, (48, 64, 3))


def test_a_stream_that_ends_is_picked_up_again_and_its_password_is_never_logged(app, run, caplog):
    caplog.set_level(logging.DEBUG)
    _, status = run(camera(f"http://{LOGIN}@{app.at}/video?key=s3cr"))
    for level, state in [(50, "ok"), (None, "unplugged"), (60, "ok")]:
        app.levels.put(level)
        assert status() == state
    assert (app.at in caplog.text, "s3cr" in caplog.text) == (True, False)
    app.levels.put(None)


@pytest.mark.parametrize(
    ("address", "remedy"),
    [
        ("http://{at}/video", "give its login"),
        ("http://me:s3crap@{at}/video", "give its login"),
        ("http://{login}@{at}/", "is not MJPEG"),
        ("http://{login}@{at}/moved", "Error 302"),
        ("http://{login}@{at}/vidoe", "Error 404"),
        ("http://{login}@{at}/s3cr et", "check the address"),
        ("http://me:s3cr/t@{at}/video", "write / as %2F"),
        ("htp://{login}@{at}/video", "looks like http://"),
        ("rtsp://{login}@{at}/live", "start the camera's app"),
    ],
)
def test_a_wrong_address_gets_a_remedy_without_the_password(app, capfd, address, remedy):
    with pytest.raises(CameraError, match=remedy) as refusal:
        next(camera(address.format(at=app.at, login=LOGIN)).frames())
    assert "s3cr" not in f"{refusal.value} {refusal.value.__cause__} {capfd.readouterr()}"


def test_a_slow_consumer_gets_the_last_second_thinned_and_catches_up():
    backlog = Backlog()
    for number in range(101):
        backlog.put(Frame(number / 20, lambda: grey(0), first=number == 0))
    frames = list(iter(lambda: backlog.take(0), None))
    assert [round(it.time * 20) for it in frames] == [*range(80, 97, 2), 97, 98, 99, 100]
    assert [it.is_late for it in frames] == [True] * 9 + [False] * 4
    assert [it.first for it in frames] == [True] + [False] * 12


@pytest.mark.parametrize(("decoding_s", "ending"), [(1 / 30, "No more pictures"), (1 / 20, "come too late")])
def test_rtsp_that_cannot_be_decoded_in_time_is_dropped(monkeypatch, decoding_s, ending):
    class Capture:
        def __init__(self, address, api, options):
            self.count = 0

        def grab(self):
            self.count += 1
            clock.sleep(decoding_s)
            return self.count < 300

        def get(self, name):
            return {cv2.CAP_PROP_POS_MSEC: self.count * 1000 / 30}[name]

        def retrieve(self):
            return True, grey(0)

        def isOpened(self):
            return True

        def release(self):
            pass

    clock = Clock()
    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    with pytest.raises(CameraError, match=ending):
        list(islice(NetworkCamera("rtsp://127.0.0.1/live", 15, clock).frames(), 1000))
