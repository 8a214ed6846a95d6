"""The display: one thread that draws and writes, so that a slow or dead bus holds up nothing else."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from luma.oled import device as drivers
from PIL import Image

from hardware.display.emulated import EmulatedBus
from hardware.settings import DisplaySettings

log = logging.getLogger(__name__)

SIZE = (128, 64)
CHECK_EVERY_S = 1.0  # only a write can tell that the display has gone, or come back
_NO_OPERATION = 0xE3
Drawing = Callable[[], Image.Image]


class Brightness(IntEnum):
    """The controller's contrast."""

    BLANK = 0
    DIM = 8
    FULL = 207


def _dark() -> Image.Image:
    return Image.new("1", SIZE)


class Display:
    """Any thread may call `show`, and read `picture` and `fault`."""

    def __init__(self, settings: DisplaySettings, *, emulated: bool) -> None:
        self.settings = settings
        self.emulated_bus = EmulatedBus(settings) if emulated else None
        self.picture = _dark()
        """What is lit, the right way up."""
        self.fault: str | None = None
        self._wanted: tuple[Drawing, Brightness] = (_dark, Brightness.BLANK)
        self._drawn: tuple[Drawing, Image.Image] = (_dark, self.picture)
        self._sent: Image.Image | None = None
        self._bus: Any = None
        self._device: Any = object.__new__(getattr(drivers, settings.kind))
        self._wake, self._closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(3)
        else:
            self._switch_off()

    def show(self, drawing: Drawing, brightness: Brightness = Brightness.FULL) -> None:
        """Returns at once. Of the drawings that come while one is being written, only the last is made."""
        self._wanted = (drawing, brightness)
        self._wake.set()

    def step(self) -> None:
        """Bring the glass up to date."""
        drawing, brightness = self._wanted
        if drawing is not self._drawn[0]:
            self._drawn = (drawing, drawing())
        picture = self._drawn[1] if brightness else _dark()
        try:
            self._write(picture, brightness)
        except (OSError, DeviceNotFoundError) as error:
            self._disconnect()
            if (fault := self._explain(error)) != self.fault:
                log.warning("%s", fault)
            self.picture, self.fault = _dark(), fault
        else:
            self.fault = None

    def _run(self) -> None:
        while not self._closing:
            try:
                self.step()
            except Exception:
                log.exception("The display could not be drawn.")
                self._wanted = (_dark, Brightness.BLANK)
            self._wake.wait(CHECK_EVERY_S)
            self._wake.clear()
        self._switch_off()

    def _write(self, picture: Image.Image, brightness: Brightness) -> None:
        if self._bus is None:
            self._connect()
        is_new = picture != self._sent
        if is_new:
            self._device.display(picture)
        self._device.contrast(brightness)
        (self._device.show if brightness else self._device.hide)()
        if is_new:
            bus, self._sent = self.emulated_bus, picture
            self.picture = bus.glass().rotate(self.settings.rotate) if bus else picture

    def _connect(self) -> None:
        self._bus = self.emulated_bus or self._open_bus()
        link = i2c(self._bus, address=self.settings.address)
        link.command(_NO_OPERATION)
        # luma keeps every device that it has made until the program ends, so a loose wire would fill the
        # memory with them. The one device is set up afresh instead.
        self._device.__init__(link, rotate=self.settings.rotate // 90)

    def _open_bus(self) -> Any:
        from smbus2 import SMBus  # it needs fcntl, which Windows lacks

        return SMBus(self.settings.bus)

    def _disconnect(self) -> None:
        if self._bus is not None:
            with suppress(OSError):
                self._bus.close()
        self._bus = self._sent = None

    def _switch_off(self) -> None:
        if self._bus is not None:
            with suppress(OSError, DeviceNotFoundError):
                self._device.hide()
        self._disconnect()

    def _explain(self, error: Exception) -> str:
        bus, address = self.settings.bus, self.settings.address
        if isinstance(error, FileNotFoundError):
            return (
                f"The display can't be reached, since I²C bus {bus} is off: run the installer with "
                f"--display {self.settings.kind}, and restart the Pi."
            )
        if isinstance(error, PermissionError):
            return "This user may not use the display: add it to the i2c group, then log in again."
        return (
            f"No display answers at 0x{address:02X} on I²C bus {bus}: check its four wires, or set "
            f"address = 0x{address ^ 1:02X} under [display]."
        )
