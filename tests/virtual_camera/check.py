"""The Pi camera adapter on the real picamera2 and libcamera. `run`, beside this file, starts it."""

import mmap
import os
import sys
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from queue import SimpleQueue
from unittest.mock import MagicMock

import cv2
import numpy as np

from hardware.cameras import CameraError, CameraThread
from hardware.cameras.pi import PiCamera
from hardware.settings import CameraSettings

WIDTH, HEIGHT = 2304, 1296
RED = (40, 40, 200)


def describe_virtual_camera():
    """It poses as a Module 3, and looks at a red table with a white square near its right edge."""
    scene = np.full((HEIGHT, WIDTH, 3), RED, np.uint8)
    scene[500:800, 1900:2200] = 255
    Path("/frames").mkdir(exist_ok=True)
    cv2.imwrite("/frames/0.jpg", scene)
    config = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(
        f"""%YAML 1.1
---
"Virtual0":
  supported_formats:
  - {{width: {WIDTH}, height: {HEIGHT}, frame_rates: [15]}}
  - {{width: 320, height: 180, frame_rates: [15]}}
  model: "imx708"
  frames:
    path: /frames/
"""
    )


def fit_picamera2_to_a_pc():
    """There is no screen, raw sensor or DMA heap here. All else is the library's own."""
    for unused in ("kms", "pidng", "pidng.camdefs", "pidng.core"):
        sys.modules[unused] = MagicMock()
    import libcamera
    import picamera2.picamera2 as library
    from picamera2.allocators import Allocator

    class WholeFile:
        def __init__(self, allocator, buffer, write):
            self.map = allocator.maps[buffer]

        def __enter__(self):
            return self.map

        def __exit__(self, *_):
            pass

    class InMemory(Allocator):
        def __init__(self):
            self.sync, self.maps, self.by_stream = WholeFile, {}, {}

        def allocate(self, config, use_case):
            self.maps = {}
            self.by_stream = {s.stream: [self.buffer(s) for _ in range(s.buffer_count)] for s in config}

        def buffer(self, stream):
            luma = stream.stride * stream.size.height
            planar = {"YUV420": [luma, luma // 4, luma // 4], "NV12": [luma, luma // 2]}
            lengths = planar.get(str(stream.pixel_format), [luma])
            fd = os.memfd_create("frame")
            os.ftruncate(fd, sum(lengths))
            planes = [libcamera.FrameBuffer.Plane() for _ in lengths]
            for n, plane in enumerate(planes):
                plane.fd, plane.offset, plane.length = fd, sum(lengths[:n]), lengths[n]
            buffer = libcamera.FrameBuffer(planes)
            self.maps[buffer] = mmap.mmap(fd, sum(lengths))
            os.close(fd)
            return buffer

        def buffers(self, stream):
            return self.by_stream[stream]

    library.DmaAllocator = InMemory
    library.Picamera2._get_raw_modes = lambda self: [{"format": "NV12", "size": (WIDTH, HEIGHT)}]
    return library.Picamera2


def check_pictures(camera):
    with closing(camera.frames()) as frames:
        first = next(frames)
        small, full = first.small, first.full()
        times = [next(frames).time for _ in range(30)]  # far more than there are buffers
    assert first.first
    assert (small.shape, full.shape) == ((180, 320), (HEIGHT, WIDTH, 3))
    assert np.abs(full[100, 100].astype(int) - RED).max() < 30, f"not B,G,R: {full[100, 100]}"
    assert small[90, 285] > 220 > 130 > small[90, 160]
    print(f"pictures: both streams are right, at {29 / (times[-1] - times[0]):.0f} frames a second")


def check_busy(camera, picamera2):
    def fault():
        try:
            next(camera.frames())
        except CameraError as error:
            return error.fault

    with picamera2():
        files = len(list(Path("/proc/self/fd").iterdir()))
        assert [fault() for _ in range(20)] == ["busy"] * 20
        assert len(list(Path("/proc/self/fd").iterdir())) <= files
    print("busy: reported, and 20 tries left no file open")


def check_stall_and_return(camera, picamera2):
    statuses = SimpleQueue()
    thread = CameraThread(camera, lambda frame: 0.15, lambda status: statuses.put(status.state), retry=0.1)
    thread.start()
    assert [statuses.get(timeout=60) for _ in range(2)] == ["starting", "ok"]
    next(iter(picamera2._cm.cameras.values())).stop()  # frames end, as with a loose ribbon
    assert [statuses.get(timeout=60) for _ in range(2)] == ["stalled", "ok"]
    start = time.monotonic()
    thread.stop()
    assert not picamera2._cm.cameras
    print(f"stall: reported, picked up again, and closed in {time.monotonic() - start:.1f} s")


if __name__ == "__main__":
    os.environ["LIBCAMERA_LOG_LEVELS"] = "*:FATAL"
    describe_virtual_camera()
    picamera2 = fit_picamera2_to_a_pc()
    print(f"picamera2 {version('picamera2')}")
    camera = PiCamera(CameraSettings())
    check_pictures(camera)
    check_busy(camera, picamera2)
    check_stall_and_return(camera, picamera2)
