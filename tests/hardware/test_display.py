"""luma's real drivers, on an emulated bus."""

import atexit
import errno
from random import Random
from typing import get_args

import pytest
import smbus2
from PIL import Image

from hardware.display import SIZE, Brightness, Display
from hardware.display.emulated import EmulatedBus
from hardware.settings import DisplayKind, DisplaySettings

NOISE = Image.frombytes("1", SIZE, Random(1).randbytes(1024))


def showing_noise(emulated=True, **settings):
    display = Display(DisplaySettings(**{"kind": "ssd1306"} | settings), emulated=emulated)
    display.show(lambda: NOISE)
    display.step()
    return display


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("kind", get_args(DisplayKind)[1:])
def test_every_pixel_reaches_the_glass(kind, rotate):
    display = showing_noise(kind=kind, rotate=rotate, address=0x3D)
    assert display.emulated_bus.glass().tobytes() == NOISE.rotate(rotate).tobytes()
    assert display.picture.tobytes() == NOISE.tobytes()
    display.close()
    assert display.emulated_bus.glass().getbbox() is None


def test_the_wrong_kind_garbles_the_picture(monkeypatch):
    bus = EmulatedBus(DisplaySettings(kind="sh1106"))
    monkeypatch.setattr(smbus2, "SMBus", lambda number: bus)
    showing_noise(emulated=False)
    assert bus.is_on and bus.glass().tobytes() != NOISE.tobytes()


def test_a_loose_wire_is_mended_each_time_with_no_new_device_for_luma_to_keep(monkeypatch):
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    display = showing_noise()
    for _ in range(3):
        display.emulated_bus.unplug()
        display.step()
        assert "0x3C" in display.fault
        display.emulated_bus.plug_in()
        display.step()
        assert (display.fault, display.emulated_bus.glass().tobytes()) == (None, NOISE.tobytes())
    assert len({id(hook.__closure__[0].cell_contents) for hook in hooks}) == 1


@pytest.mark.parametrize(
    ("number", "remedy"),
    [(errno.ENOENT, "--display ssd1306"), (errno.EACCES, "i2c group"), (errno.ETIMEDOUT, "four wires")],
)
def test_a_bus_that_cannot_be_used_names_the_remedy(monkeypatch, number, remedy):
    def refuse(bus):
        raise OSError(number, "No")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    assert remedy in showing_noise(emulated=False).fault


def test_only_the_newest_drawing_is_made():
    display, made = showing_noise(), []
    for n in range(3):
        display.show(lambda n=n: made.append(n) or NOISE, Brightness.DIM)
    display.step()
    display.step()
    assert (made, display.emulated_bus.contrast) == ([2], Brightness.DIM)
