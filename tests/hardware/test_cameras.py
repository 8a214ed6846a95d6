import sys
import threading
from contextlib import closing
from itertools import count, islice
from queue import SimpleQueue

import cv2
import numpy as np
import pytest

from hardware.cameras import (
    CameraError,
    CameraThread,
    Frame,
    SimulatedCamera,
    VideoCamera,
    choose_camera,
    video_frames,
)
from hardware.cameras.choose import AnyCamera
from hardware.cameras.webcam import MJPG, Webcam, usb_webcams
from hardware.errors import FrameExpiredError
from hardware.settings import CameraSettings

BLUE = np.full((480, 640, 3), (200, 30, 30), np.uint8)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's device files")


class Clock:
    now = 100.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clip(tmp_path):
    """Two seconds that grow brighter."""
    path = tmp_path / "a clip.avi"
    writer = cv2.VideoWriter(str(path), MJPG, 20, (64, 48))
    for n in range(40):
        writer.write(np.full((48, 64, 3), n * 6, np.uint8))
    writer.release()
    return path


@pytest.fixture
def run():
    threads = []

    def start(camera, on_frame=lambda frame: None, **options):
        statuses = SimpleQueue()
        threads.append(CameraThread(camera, on_frame, statuses.put, **{"retry": 0.005} | options))
        threads[-1].start()
        assert statuses.get(timeout=10).state == "starting"
        return threads[-1], lambda: statuses.get(timeout=10).state

    yield start
    for thread in threads:
        thread.stop()


def test_a_file_runs_on_its_own_timestamps(clip):
    frames = list(video_frames(clip))
    assert [frame.time for frame in frames] == pytest.approx([n / 20 for n in range(40)])
    assert [frame.first for frame in frames] == [True] + [False] * 39
    assert [frame.small.mean() for frame in frames] == pytest.approx([n * 6 for n in range(40)], abs=3)


def test_a_video_plays_in_real_time_and_says_when_it_loops(clip):
    clock = Clock()
    with closing(VideoCamera(clip, clock, clock.sleep).frames()) as frames:
        seen = [(frame.time, clock.now, frame.first) for frame in islice(frames, 81)]
    assert [time for time, _, _ in seen] == pytest.approx([now for _, now, _ in seen])
    assert [time for time, _, first in seen if first] == pytest.approx([100, 102.05, 104.1])


def test_a_busy_machine_thins_a_video_without_skipping_a_throw(clip):
    clock = Clock()
    with closing(VideoCamera(clip, clock, clock.sleep).frames()) as frames:
        times = [next(frames).time]
        clock.sleep(1.5)
        times += [frame.time for frame in islice(frames, 20)]
    assert 0.09 < max(np.diff(times)) < 0.16
    assert times[-1] > 101.5


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no video file"), (b"", "not a video"), (b"hi", "not a video")]
)
def test_a_bad_video_gets_one_sentence(tmp_path, capfd, content, cause):
    path = tmp_path / "dice.mp4"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CameraError, match=cause):
        choose_camera(CameraSettings(source=str(path))).check()
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("PI", "the Pi camera"),
        ("2", "webcam 2"),
        (0, "webcam 0"),
        ("/dev/video4", "webcam 4"),
        ("7.mp4", "the video 7.mp4"),
    ],
)
def test_choosing(source, name):
    assert choose_camera(CameraSettings(source=source)).name == name


def test_none_is_no_camera():
    assert choose_camera(CameraSettings(source="none")) is None


def test_a_still_drawing_is_shrunk_once_and_an_unused_frame_never_drawn():
    clock, drawn = Clock(), []
    frames = SimulatedCamera(lambda t: drawn.append(t) or BLUE, 10, clock, clock.sleep).frames()
    first, _, third = islice(frames, 3)
    assert first.small is third.small
    assert (first.small.shape, third.full() is BLUE, drawn) == ((240, 320), True, pytest.approx([100, 100.2]))


class Script:
    """A camera that plays a generator, then waits."""

    name = "the camera"

    def __init__(self, frames):
        self.script = frames

    def frames(self):
        yield from self.script
        raise CameraError("missing", "The end.")


def test_a_consumer_gets_fewer_frames_until_it_is_woken(run):
    def frames():
        for n in range(30):
            if n == 24:
                started.wait(10)
                thread.wake()
            yield Frame(n / 10 + 0.001, lambda: BLUE, first=n == 15)

    started, seen = threading.Event(), []
    thread, status = run(Script(frames()), lambda frame: seen.append(frame) or 0.5)
    started.set()
    assert [status(), status()] == ["ok", "missing"]
    assert [round(frame.time, 1) for frame in seen] == [0, 0.5, 1.0, 1.5, 2.0, 2.4, 2.9]
    assert [round(frame.time, 1) for frame in seen if frame.first] == [0, 1.5]


def test_a_frame_kept_too_long_says_so(run):
    seen = []
    _, status = run(Script([Frame(0, lambda: BLUE, lambda: BLUE[:, :, 0])]), seen.append)
    assert [status(), status()] == ["ok", "missing"]
    with pytest.raises(FrameExpiredError):
        seen[0].full()


def test_a_consumer_that_fails_is_logged_once_and_frames_go_on(run, caplog):
    calls = count()
    _, status = run(Script(Frame(n, lambda: BLUE) for n in range(5)), lambda frame: next(calls) / 0)
    assert [status(), status(), next(calls)] == ["ok", "missing", 5]
    assert caplog.text.count("could not be handled") == 1


def test_a_driver_that_hangs_shows_as_stalled(run):
    def frames():
        yield Frame(0, lambda: BLUE)
        freed.wait(10)
        yield Frame(1, lambda: BLUE)

    freed, seen = threading.Event(), []
    _, status = run(Script(frames()), seen.append, patience=0.1)
    assert [status(), status()] == ["ok", "stalled"]
    freed.set()
    assert [status(), status()] == ["ok", "missing"]
    assert [frame.first for frame in seen] == [True, True]  # dice may have been put down meanwhile


def plug_in(root, number, driver="uvcvideo", index=0, removable="removable"):
    port = root / f"sys/devices/port{number}"
    (port / "interface").mkdir(parents=True)
    (port / "removable").write_text(removable)
    (port / "interface/driver").symlink_to(root / driver)
    node = root / f"sys/class/video4linux/video{number}"
    node.mkdir(parents=True)
    (node / "device").symlink_to(port / "interface")
    (node / "index").write_text(f"{index}\n")
    (root / "dev").mkdir(exist_ok=True)
    (root / f"dev/video{number}").touch()


@pytest.fixture
def usb(monkeypatch, tmp_path):
    """cv2.VideoCapture as V4L2 behaves, for webcam 0."""

    class Capture:
        node, clock, busy, stalled = tmp_path / "dev/video0", Clock(), False, False
        jpegs = [cv2.imencode(".jpg", BLUE)[1].reshape(1, -1)]

        def __init__(self, index, api):
            self.properties = {}
            self.set, self.get = self.properties.__setitem__, self.properties.get

        def isOpened(self):
            return self.node.exists() and not self.busy

        def grab(self):
            self.clock.sleep(0.1)
            return self.node.exists() and not self.stalled

        def retrieve(self):
            assert self.properties[cv2.CAP_PROP_CONVERT_RGB] == 0
            return True, self.jpegs.pop(0) if len(self.jpegs) > 1 else self.jpegs[0]

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    plug_in(tmp_path, 0)
    Capture.camera = Webcam(0, CameraSettings(webcam_size=(640, 480)), Capture.clock, tmp_path)
    return Capture


@on_linux
def test_a_webcam_skips_a_damaged_picture(usb, run):
    usb.jpegs.insert(0, np.zeros((1, 99), np.uint8))
    seen = SimpleQueue()
    run(usb.camera, lambda frame: seen.put((frame.first, frame.small.shape, frame.full()[0, 0])) or 1e9)
    first, shape, pixel = seen.get(timeout=10)
    assert (first, shape, pixel.tolist()) == (True, (240, 320), pytest.approx([200, 30, 30], abs=3))


@on_linux
def test_a_webcam_that_is_busy_then_unplugged_comes_back_each_time(usb, run):
    usb.busy = True
    _, status = run(usb.camera, lambda frame: 1e9)
    assert status() == "busy"
    usb.busy = False
    assert status() == "ok"
    usb.node.unlink()
    assert status() == "unplugged"
    usb.node.touch()
    assert status() == "ok"
    usb.stalled = True
    assert status() == "stalled"


@on_linux
def test_a_missing_webcam_names_those_that_are_there(tmp_path):
    plug_in(tmp_path, 2)
    with pytest.raises(CameraError, match="There is no webcam 0: plug it in, or choose webcam 2"):
        Webcam(0, CameraSettings(), root=tmp_path).check()


@on_linux
def test_auto_takes_only_a_webcam_that_someone_plugged_in(tmp_path):
    plug_in(tmp_path, 0, removable="fixed")
    plug_in(tmp_path, 10, driver="bcm2835-codec")
    camera = AnyCamera(CameraSettings(), tmp_path)
    with pytest.raises(CameraError, match="No camera was found"):
        camera.find()
    plug_in(tmp_path, 2)
    plug_in(tmp_path, 3, index=1)
    assert (usb_webcams(tmp_path), camera.find().name) == ([2], "webcam 2")
