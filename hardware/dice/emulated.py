"""Emulated Pixels, which speak the real bytes, and a radio with nothing else in range."""

import heapq
import itertools
import struct
from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import Literal

from hardware.dice import pixels
from hardware.dice.make import Blink, Motion
from hardware.dice.radio import Advert, Health, Link, Message, Signal

Gesture = Literal["throw", "crooked", "turn"]
BUILT = 1_735_000_000  # the firmware's date
ADVERT_S = 1.0  # between repeats; a change is sent at once
_STATES = {motion: number for number, motion in pixels.MOTIONS.items()}
_ENDINGS: dict[Gesture, Motion] = {"throw": "rolled", "crooked": "crooked", "turn": "resting"}


class EmulatedPixel:
    def __init__(self, number: int, kind: str, name: str, battery: int = 80) -> None:
        self.number, self.name, self.battery = number, name, battery
        self.address = f"D1:CE:00:00:00:{number:02X}"
        self._shape = next(shape for shape, it in pixels.KINDS.items() if it == kind)
        self._state, self._index = _STATES["resting"], 0
        self.blinks: list[Blink] = []  # the latest few
        found = pixels.read_advert(self.advert())
        assert found
        self.identity = found[0]

    @property
    def face(self) -> int | None:
        return self.identity.faces[self._index]

    def advert(self) -> Advert:
        state = bytes([20, self._shape << 4 | 1, self._state, self._index, self.battery])
        about = struct.pack("<II", self.number, BUILT)
        return Advert(self.address, self.name, {pixels.COMPANIES[0]: state}, {pixels.INFORMATION: about})

    def move(self, motion: Motion, face: int | None = None) -> bytes:
        """Gives the message that a connected die would send."""
        self._state = _STATES[motion]
        self._index = self._index if face is None else self.identity.faces.index(face)
        return bytes([pixels.ROLL_STATE, self._state, self._index])

    def answer(self, data: bytes) -> bytes:
        if data[0] == pixels.BLINK:
            _, count, milliseconds, rgb, *_ = pixels.BLINK_LAYOUT.unpack(data)
            self.blinks = [*self.blinks[-9:], Blink(rgb, count, milliseconds / 1000)]
            return bytes([pixels.BLINK + 1])
        chunks = (
            struct.pack("<HI4H", 0x100, BUILT, 1, 1, 1, 1),
            struct.pack("<I5B", self.number, 1, self._shape, 20, 1, 0),
            b"\0",
            self.name.encode() + b"\0",
            bytes(12),
            bytes([self.battery, 0, self._state, self._index]),
        )
        return bytes([pixels.I_AM_A_DIE]) + b"".join(bytes([len(it) + 1]) + it for it in chunks)


class EmulatedRadio:
    """One thread uses it. What the dice are told to do happens as `tick` finds its time has come."""

    def __init__(self, dice: Iterable[EmulatedPixel], monotonic: Callable[[], float]) -> None:
        self.dice = {it.address: it for it in dice}
        self.connected: set[str] = set()
        self.away: set[str] = set()  # asleep, or out of range
        self._monotonic, self._is_scanning, self._advertised_at = monotonic, True, -ADVERT_S
        self._plan: list[tuple[float, int, Callable[[], None]]] = []
        self._order = itertools.count()

    def open(self, hear: Callable[[Signal], None]) -> None:
        self._hear = hear
        hear(Health(""))

    def tick(self) -> bool:
        now = self._monotonic()
        if now - self._advertised_at >= ADVERT_S:
            self._advertised_at = now
            for die in self.dice.values():
                self._advertise(die)
        while self._plan and self._plan[0][0] <= now:
            heapq.heappop(self._plan)[2]()
        return bool(self._plan)

    def scan(self, is_wanted: bool) -> None:
        self._is_scanning = is_wanted

    def connect(self, address: str) -> None:
        if address not in self.away:
            self.connected.add(address)
        self._hear(Link(address, address in self.connected))

    def disconnect(self, address: str) -> None:
        if address in self.connected:
            self.connected.remove(address)
            self._hear(Link(address, False))

    def send(self, address: str, data: bytes) -> None:
        if address in self.connected:
            self._hear(Message(address, self.dice[address].answer(data)))

    def close(self) -> None:
        self._plan.clear()

    def take_away(self, die: EmulatedPixel) -> None:
        self.away.add(die.address)
        self.disconnect(die.address)

    def move(self, die: EmulatedPixel, motion: Motion, face: int | None = None) -> None:
        message = die.move(motion, face)
        if die.address in self.connected:
            self._hear(Message(die.address, message))
        self._advertise(die)

    def perform(self, die: EmulatedPixel, how: Gesture, face: int, start: float, chance: Random) -> float:
        """Plan a whole gesture, and give the time at which it ends."""
        tumbles: list[tuple[float, Motion, int | None]] = [
            (start + after, "rolling", chance.choice(die.identity.faces)) for after in (0.1, 0.3)
        ]
        end = start + chance.uniform(0.5, 0.9)
        steps: list[tuple[float, Motion, int | None]] = [(start, "handled", None), (end, _ENDINGS[how], face)]
        for at, motion, shown in steps + ([] if how == "turn" else tumbles):
            step: Callable[[], None] = partial(self.move, die, motion, shown)
            heapq.heappush(self._plan, (at, next(self._order), step))
        return end

    def _advertise(self, die: EmulatedPixel) -> None:
        if self._is_scanning and die.address not in self.connected | self.away:
            self._hear(die.advert())
