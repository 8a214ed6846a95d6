"""An I²C bus with an OLED's controller on it. luma's own drivers write to it, byte for byte."""

import errno
from collections.abc import Iterator, Sequence

from PIL import Image

from hardware.settings import DisplaySettings

_DATA = 0x40  # the control byte that marks what follows as pixels
_PAGES, _WIDTH = 8, 128
# How many bytes follow each command that has any.
_SHARED = {0x81: 1, 0xA8: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}
_SSD1306 = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_SH1106 = _SHARED | {0xAD: 1}


class EmulatedBus:
    """The part of smbus2's `SMBus` that luma uses.

    An SH1106 has 132 columns, of which the middle 128 show, and is written a page at a time. The others can
    also be written in one run.
    """

    def __init__(self, settings: DisplaySettings) -> None:
        self._address = settings.address
        self._arguments, self._margin = (_SH1106, 2) if settings.kind == "sh1106" else (_SSD1306, 0)
        self.plug_in()

    def plug_in(self) -> None:
        """As at power-up: dark, with noise in its memory."""
        self.is_plugged_in, self.is_on, self.contrast = True, False, 0x7F
        self._memory = [bytearray([0x55] * (_WIDTH + 2 * self._margin)) for _ in range(_PAGES)]
        self._page = self._column = 0
        self._columns, self._pages = range(_WIDTH), range(_PAGES)
        self._runs_on = self._is_mirrored = self._is_flipped = False

    def unplug(self) -> None:
        self.is_plugged_in = self.is_on = False

    def write_i2c_block_data(self, address: int, control: int, block: Sequence[int]) -> None:
        if address != self._address or not self.is_plugged_in:
            raise OSError(errno.EIO, "Input/output error")
        stream = iter(block)
        for byte in stream:
            if control == _DATA:
                self._store(byte)
            else:
                self._obey(byte, stream)

    def close(self) -> None:
        pass

    def glass(self) -> Image.Image:
        """What is lit. These modules are built so that a picture is upright when mirrored and flipped."""
        picture = Image.new("1", (_WIDTH, _PAGES * 8))
        if self.is_on:
            rows = range(picture.height)[:: 1 if self._is_flipped else -1]
            columns = range(self._margin, self._margin + _WIDTH)[:: 1 if self._is_mirrored else -1]
            picture.putdata([255 * (self._memory[y // 8][x] >> y % 8 & 1) for y in rows for x in columns])
        return picture

    def _obey(self, command: int, stream: Iterator[int]) -> None:
        match [command, *(next(stream) for _ in range(self._arguments.get(command, 0)))]:
            case [0x81, contrast]:
                self.contrast = contrast
            case [0x20, mode]:
                self._runs_on = mode == 0
            case [0x21, first, last]:
                self._columns, self._column = range(first, last + 1), first
            case [0x22, first, last]:
                self._pages, self._page = range(first, last + 1), first
            case [0xAE | 0xAF]:
                self.is_on = command == 0xAF
            case [0xA0 | 0xA1]:
                self._is_mirrored = command == 0xA1
            case [0xC0 | 0xC8]:
                self._is_flipped = command == 0xC8
            case [_] if not self._runs_on:
                self._move(command)

    def _move(self, command: int) -> None:
        if command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command < 0xB0 + _PAGES:
            self._page = command - 0xB0

    def _store(self, byte: int) -> None:
        page = self._memory[self._page]
        page[self._column % len(page)] = byte
        self._column += 1
        if self._runs_on and self._column not in self._columns:
            self._column = self._columns[0]
            self._page = self._page + 1 if self._page + 1 in self._pages else self._pages[0]
