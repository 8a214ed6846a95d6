"""Follows every die in range, chooses which to connect to, and tells a throw from other handling."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from hardware.dice import pixels
from hardware.dice.make import Blink, Identity, Make, Motion, Status
from hardware.dice.radio import Advert, Link, Message, Radio

MAKES: tuple[Make, ...] = (pixels,)
CHANNELS = tuple(channel for make in MAKES for channel in make.CHANNELS)
AWAY_S = 15.0  # of silence from a die that isn't connected
GAP_S = 2.0  # between adverts, beyond which a change may be old
RETRY_S = (1.0, 5.0, 30.0)  # after each failure in a row to connect
CALL_S = 15.0  # for which a die is given a connection so that it can blink
MAX_STRANGERS = 64

# `unclear` is a landing that may have been a throw, of which part wasn't heard.
Happening = Literal["rolling", "handled", "rolled", "crooked", "unclear", "put down"]
Reach = Literal["connected", "listening", "away"]


class Movement(NamedTuple):
    die: Identity
    what: Happening
    face: int | None
    at: float


@dataclass
class Tracked:
    make: Make
    identity: Identity
    address: str
    link: Literal["down", "connecting", "up", "closing"] = "down"
    motion: Motion | None = None
    face: int | None = None
    battery: int | None = None
    charging: bool = False
    advertised: Status | None = None
    heard_at: float = -math.inf
    moved_at: float = -math.inf
    was_cut_off: bool = False  # since its last motion
    failures: int = 0
    retry_at: float = -math.inf
    called_until: float = -math.inf
    blink: Blink | None = None  # waiting for the connection

    def reach(self, now: float) -> Reach:
        return "connected" if self.link == "up" else "listening" if now - self.heard_at < AWAY_S else "away"


class Receiver:
    """One thread uses it."""

    def __init__(self, radio: Radio, connections: int) -> None:
        self._radio, self._connections = radio, connections
        self.dice: dict[str, Tracked] = {}

    def hear(self, signal: Advert | Link | Message, now: float) -> Iterator[Movement]:
        if isinstance(signal, Advert):
            yield from self._hear_advert(signal, now)
        elif die := next((it for it in self.dice.values() if it.address == signal.address), None):
            if isinstance(signal, Link):
                self._hear_link(die, signal.is_up, now)
            else:
                yield from _update(die, die.make.read_message(die.identity, signal.data), now)

    def tend(self, paired: Collection[str], is_searching: bool, now: float) -> None:
        """Connect to as many of the paired dice as the radio holds, and listen for the rest."""
        near = [it for it in self.dice.values() if it.reach(now) != "away"]
        wanted = [it for it in near if it.identity.id in paired or now < it.called_until]
        wanted = [it for it in wanted if it.link != "down" or now >= it.retry_at]
        wanted.sort(key=lambda it: (-it.called_until if now < it.called_until else 0, it.link == "down"))
        chosen = {it.identity.id for it in wanted[: self._connections]}
        for key, die in self.dice.items():
            self._steer(die, key in chosen, now)
        connected = {key for key, it in self.dice.items() if it.link == "up"}
        self._radio.scan(is_searching or not connected.issuperset(paired))
        strangers = [key for key, it in self.dice.items() if key not in paired and it.link == "down"]
        for key in sorted(strangers, key=lambda it: self.dice[it].heard_at)[:-MAX_STRANGERS]:
            del self.dice[key]

    def light(self, key: str, blink: Blink) -> bool:
        """Only a connected die can be lit."""
        if (die := self.dice.get(key)) is None or die.link != "up":
            return False
        self._radio.send(die.address, die.make.blink(blink))
        return True

    def call(self, key: str, blink: Blink, now: float) -> None:
        """Light it, even if it must borrow another die's connection."""
        if not self.light(key, blink) and (die := self.dice.get(key)):
            die.blink, die.called_until, die.retry_at = blink, now + CALL_S, now

    def _steer(self, die: Tracked, is_chosen: bool, now: float) -> None:
        # A die is silent while a connection is made or ended, so neither begins in mid-throw.
        if die.motion in ("rolling", "handled") and now - die.moved_at < GAP_S:
            return
        if is_chosen and die.link == "down" and self._links() < self._connections:
            die.link = "connecting"
            self._radio.connect(die.address)
        elif not is_chosen and die.link == "up":
            die.link = "closing"
            self._radio.disconnect(die.address)

    def _links(self) -> int:
        return sum(it.link != "down" for it in self.dice.values())

    def _hear_advert(self, advert: Advert, now: float) -> Iterator[Movement]:
        for make in MAKES:
            if found := make.read_advert(advert):
                identity, status = found
                die = self.dice.setdefault(identity.id, Tracked(make, identity, advert.address))
                die.identity, die.address = identity, advert.address
                # BlueZ repeats the last advert that it heard, however old, so only a change is news.
                is_news, die.advertised = status != die.advertised, status
                if is_news and die.link in ("down", "connecting"):
                    yield from _update(die, status, now)
                die.heard_at = now

    def _hear_link(self, die: Tracked, is_up: bool, now: float) -> None:
        was, die.link, die.was_cut_off = die.link, "up" if is_up else "down", True
        if is_up:
            die.failures = 0
            self._radio.send(die.address, die.make.GREETING)
            if die.blink and now < die.called_until:
                self.light(die.identity.id, die.blink)
            die.blink = None
        elif was == "connecting":
            die.retry_at = now + RETRY_S[min(die.failures, len(RETRY_S) - 1)]
            die.failures += 1
        else:
            die.heard_at = now if was == "closing" else -math.inf


def _update(die: Tracked, status: Status, now: float) -> Iterator[Movement]:
    if status.battery is not None:
        die.battery, die.charging = status.battery, status.charging
    if status.motion is None:
        return
    what = _happening(die, status, now)
    die.motion, die.face, die.moved_at, die.was_cut_off = status.motion, status.face, now, False
    if what:
        yield Movement(die.identity, what, status.face, now)


def _happening(die: Tracked, status: Status, now: float) -> Happening | None:
    """Early firmware says `rolled` of any die at rest, so a throw is one that was heard rolling."""
    if status.motion == "rolling" or status.motion == "handled":
        return status.motion
    if die.motion == "rolling":
        if die.was_cut_off or status.motion == "resting":
            return "unclear"
        return "rolled" if status.motion == "rolled" else "crooked"
    if die.motion is None or (die.motion != "handled" and status.face == die.face):
        return None
    may_have_missed = die.link != "up" and not die.was_cut_off and now - die.heard_at < GAP_S
    return "unclear" if may_have_missed and status.motion == "rolled" else "put down"
