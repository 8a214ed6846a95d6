import ast
import inspect
import os
import sys
from contextlib import closing
from importlib.machinery import PathFinder
from itertools import islice
from pathlib import Path
from queue import SimpleQueue

import pytest

from hardware.cameras import CameraError, CameraThread
from hardware.cameras.exposure import flicker_period
from hardware.cameras.pi import PiCamera
from hardware.settings import CameraSettings
from tests.support import fake_picamera2 as fake


@pytest.fixture
def bench(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", fake)
    monkeypatch.setattr(fake.Picamera2, "bench", fake.new_bench())
    return fake.Picamera2.bench


def stream(bench, **settings):
    return closing(PiCamera(CameraSettings(**{"flicker": 50} | settings), lambda: bench.now).frames())


def watch(frames, seconds):
    return [frame.time for frame in islice(frames, round(seconds * 10))]


@pytest.mark.parametrize(
    ("file", "ours"), [("picamera2.py", fake.Picamera2), ("request.py", fake.CompletedRequest)]
)
def test_the_fake_takes_only_what_the_real_library_takes(file, ours):
    spec = PathFinder.find_spec("picamera2")
    if spec is None:
        pytest.skip("needs the library's source: pip install --no-deps picamera2")
    tree = ast.parse(Path(spec.origin).with_name(file).read_text())  # importing it would need libcamera
    (theirs,) = (node for node in tree.body if getattr(node, "name", "") == ours.__name__)
    real = {
        it.name: [arg.arg for arg in it.args.args] for it in theirs.body if isinstance(it, ast.FunctionDef)
    }
    methods = dict(inspect.getmembers(ours, inspect.isfunction))
    if ours is fake.CompletedRequest:
        del methods["__init__"]  # only the library makes these
    assert len(methods) >= 3
    for name, method in methods.items():
        taken = list(inspect.signature(method).parameters)
        assert taken == [arg for arg in real[name] if arg in taken], name


@pytest.mark.parametrize(
    ("model", "sensor", "main", "small"),
    [
        ("imx708_wide", (2304, 1296), (2304, 1296), (180, 320)),
        ("imx219", (1640, 1232), (1640, 1232), (240, 320)),
        ("something-new", (4056, 3040), (2304, 1726), (240, 320)),
    ],
)
def test_it_sees_the_whole_view_and_drops_the_padding(bench, model, sensor, main, small):
    bench.cameras = [{"Id": "/base/usb@1", "Model": "webcam"}, {"Id": "/base/i2c", "Model": model}]
    with stream(bench) as frames:
        frame = next(frames)
        assert (frame.first, frame.small.shape, frame.small.max()) == (True, small, 110)
        assert frame.full().shape == (main[1], main[0], 3)
    assert (bench.opened.number, bench.opened.config["sensor"]) == (1, {"output_size": sensor})


def test_the_full_picture_is_copied_only_when_asked_for_and_buffers_go_back(bench):
    with stream(bench) as frames:
        watch(frames, 3)
    assert ("main" in bench.calls, bench.lent, bench.opened.is_open) == (False, 0, False)


def test_the_picture_settles_then_locks_at_whole_flickers(bench):
    with stream(bench) as frames:
        assert next(frames).time >= 1.5
    opening, lock = bench.controls_set
    assert (opening["AeFlickerMode"], opening["AeFlickerPeriod"], opening["AfMode"]) == (1, 10_000, 2)
    assert lock == {
        "ExposureTime": 20_000,
        "AnalogueGain": pytest.approx(2.7),
        "AwbEnable": False,
        "ColourGains": (1.8, 1.6),
        "AfMode": 0,
        "LensPosition": 3.9,
    }


def test_a_module_2_is_not_asked_to_focus(bench):
    bench.controls = fake.MODULE_2
    with stream(bench, flicker=60) as frames:
        next(frames)
    assert bench.controls_set[-1]["ExposureTime"] == 3 * 8333
    assert "LensPosition" not in bench.controls_set[-1]


@pytest.mark.parametrize(("settings", "dioptres"), [({}, 100 / 29), ({"focus_cm": 20}, 5)])
def test_a_lens_that_finds_nothing_goes_by_the_distance(bench, settings, dioptres):
    bench.metadata |= {"AfState": 3, "LensPosition": 0.0}
    with stream(bench, **settings) as frames:
        next(frames)
    assert bench.controls_set[-1]["LensPosition"] == dioptres


def test_a_hand_keeps_the_lock_and_a_lamp_renews_it(bench):
    with stream(bench) as frames:
        watch(frames, 1)
        for bench.level, seconds in [(40, 2), (110, 5)]:
            watch(frames, seconds)
        assert len(bench.controls_set) == 2
        bench.level, bench.metadata["AnalogueGain"] = 40, 6.0
        times = watch(frames, 8)
    assert times[-1] - times[0] == pytest.approx(7.9)  # no frame was held back meanwhile
    unlock, lock = bench.controls_set[2:]
    assert unlock == {"AeEnable": True, "AwbEnable": True, "ExposureTime": 0, "AnalogueGain": 0}
    assert lock["AnalogueGain"] == pytest.approx(8.1)


@pytest.mark.parametrize(
    ("setting", "zone", "period"),
    [
        ("auto", "America/Chicago", 8333),
        ("auto", "America/Santiago", 10_000),
        ("auto", "Europe/London", 10_000),
        (50, "America/Chicago", 10_000),
        ("off", "Europe/London", None),
    ],
)
def test_flicker(tmp_path, setting, zone, period):
    (tmp_path / "localtime").symlink_to(tmp_path / "zoneinfo" / zone)
    assert flicker_period(setting, tmp_path / "localtime") == period


@pytest.mark.parametrize(
    ("part", "broken", "fault", "remedy"),
    [
        ("cameras", [], "missing", "ribbon"),
        ("busy", True, "busy", "close"),
        ("stalled", True, "stalled", "ribbon"),
    ],
)
def test_a_fault_is_reported_and_the_camera_picked_up_again(bench, part, broken, fault, remedy):
    working = getattr(bench, part)
    setattr(bench, part, broken)
    statuses = SimpleQueue()
    thread = CameraThread(
        PiCamera(CameraSettings(), lambda: bench.now), lambda _: 9.0, statuses.put, retry=0.005
    )
    thread.start()
    try:
        assert statuses.get(timeout=10).state == "starting"
        status = statuses.get(timeout=10)
        assert (status.state, remedy in status.message) == (fault, True)
        setattr(bench, part, working)
        assert statuses.get(timeout=10).state == "ok"
    finally:
        thread.stop()


def test_trying_a_busy_camera_leaves_no_file_open(bench):
    def next_free_files():
        files = os.pipe()
        for file in files:
            os.close(file)
        return files

    bench.busy = True
    before = next_free_files()
    for _ in range(5):
        with pytest.raises(CameraError), stream(bench) as frames:
            next(frames)
    assert next_free_files() <= before


def test_without_the_library_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(CameraError, match="python3-picamera2"):
        PiCamera(CameraSettings()).check()
