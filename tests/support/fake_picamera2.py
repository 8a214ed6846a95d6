"""picamera2 as a Module 3 would show it, traps included. A test holds its signatures to the real ones."""

import os
from types import SimpleNamespace

import numpy as np

MODULE_2 = {"FrameDurationLimits", "AeEnable", "AwbEnable", "ExposureTime", "AnalogueGain", "ColourGains"}
MODULE_2 |= {"AeFlickerMode", "AeFlickerPeriod"}
MODULE_3 = MODULE_2 | {"AfMode", "AfRange", "LensPosition"}


def new_bench():
    """What is plugged in, what it sees, and what has been done to it."""
    return SimpleNamespace(
        cameras=[{"Id": "/base/soc/i2c0mux/imx708@1a", "Model": "imx708_wide"}],
        controls=MODULE_3,
        busy=False,
        stalled=False,
        level=110,
        now=0.0,
        metadata={
            "ExposureTime": 27_000,
            "AnalogueGain": 2.0,
            "ColourGains": (1.8, 1.6),
            "AfState": 2,
            "LensPosition": 3.9,
        },
        calls=[],
        controls_set=[],
        lent=0,
        opened=None,
    )


class CompletedRequest:
    def __init__(self, camera):
        self.camera, self.bench = camera, camera.bench
        self.bench.lent += 1

    def make_array(self, name):
        self.bench.calls.append(name)
        width, height = self.camera.config[name]["size"]
        if name == "main":
            return np.zeros((height, width, 3), np.uint8)
        padded = np.full((height * 3 // 2, -(-width // 128) * 128), 255, np.uint8)
        padded[:height, :width] = self.bench.level
        return padded

    def get_metadata(self):
        return dict(self.bench.metadata)

    def release(self):
        self.bench.lent -= 1


class Picamera2:
    bench = new_bench()
    sensor_resolution = (4056, 3040)

    @staticmethod
    def global_camera_info():
        return Picamera2.bench.cameras

    def __init__(self, camera_num=0):
        reader, self.notifyme_w = os.pipe()
        self.notifymeread = os.fdopen(reader, "rb")
        self.is_open = self.capturing = False
        if self.bench.busy:
            cause = RuntimeError("Failed to acquire camera: Device or resource busy")
            raise RuntimeError("Camera __init__ sequence did not complete.") from cause
        self.is_open, self.number, self.bench.opened = True, camera_num, self

    @property
    def camera_controls(self):
        return dict.fromkeys(self.bench.controls)

    def create_preview_configuration(self, main, lores, buffer_count, display, queue, sensor):
        assert lores["format"] == "YUV420"
        return {"main": main, "lores": lores, "sensor": sensor, "buffer_count": buffer_count}

    def configure(self, camera_config=None):
        self.config = camera_config

    def camera_configuration(self):
        return self.config

    def set_controls(self, controls):
        for name in controls.keys() - self.bench.controls:
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.bench.controls_set.append(controls)

    def start(self):
        pass

    def capture_request(self, wait=None):
        if self.bench.stalled or self.bench.lent >= self.config["buffer_count"]:
            assert isinstance(wait, float), "this capture would block for ever"
            self.capturing = True
            raise TimeoutError
        self.bench.now += 0.1
        return CompletedRequest(self)

    def cancel_all_and_flush(self):
        self.capturing = False

    def close(self):
        assert not self.capturing, "closing would queue behind the capture"
        self.is_open = False
        self.notifymeread.close()
        os.close(self.notifyme_w)
