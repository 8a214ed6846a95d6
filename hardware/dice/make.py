"""What a make of die must provide. A make is one module with these names, listed in `receiver.py`."""

from typing import Literal, NamedTuple, Protocol

from hardware.dice.radio import Advert, Channel

Motion = Literal["rolled", "handled", "rolling", "crooked", "resting"]


class Identity(NamedTuple):
    id: str  # the same on every computer
    name: str
    kind: str  # d4, d6, d8, d10, d12, d20, or d100 for the tens
    faces: tuple[int | None, ...]  # by the number that the die sends for each


class Status(NamedTuple):
    """`None` for whatever this message doesn't say."""

    motion: Motion | None = None
    face: int | None = None
    battery: int | None = None  # percent
    charging: bool = False


class Blink(NamedTuple):
    rgb: int
    times: int
    seconds: float  # for all of them


class Make(Protocol):
    @property
    def CHANNELS(self) -> tuple[Channel, ...]: ...

    @property
    def GREETING(self) -> bytes:
        """Sent on connecting, to have the die give its status."""

    def read_advert(self, advert: Advert, /) -> tuple[Identity, Status] | None:
        """`None` for anything but a die of this make."""

    def read_message(self, die: Identity, data: bytes, /) -> Status: ...

    def blink(self, blink: Blink, /) -> bytes: ...
