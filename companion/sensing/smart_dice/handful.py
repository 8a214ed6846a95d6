"""The smart dice of one throw, from the first that rolls until the last has stopped."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine import Die
from companion.table.inputs import Throw
from hardware.dice.make import Identity
from hardware.dice.receiver import Movement

QUIET_S = 0.4  # after the last die stops; two adverts' time, in which a die that isn't connected is heard
REST_S = 2.5  # for the rest of the dice that the game needs, as with the camera
PATIENCE_S = 6.0  # for a die that is still rolling, or has fallen silent
_DOUBTS = {
    "crooked": "{} landed crooked. Throw it again, or check its face.",
    "unclear": "Part of the throw of {} wasn't heard. Check it against the die.",
    "put down": "{} was moved after it landed. Check it against the die.",
}


class Landing(NamedTuple):
    id: str
    die: Die
    at: float


@dataclass
class Handful:
    player: str
    landed: list[Landing] = field(default_factory=list)
    rolling: dict[str, Identity] = field(default_factory=dict)
    in_hand: set[str] = field(default_factory=set)  # landed, and picked up since
    faceless: dict[str, Identity] = field(default_factory=dict)  # stopped with no face up
    stirred_at: float = -math.inf

    @property
    def ids(self) -> set[str]:
        return {it.id for it in self.landed}

    @property
    def landed_at(self) -> float:
        return max((it.at for it in self.landed), default=self.stirred_at)

    @property
    def missing(self) -> str | None:
        names = [it.name for it in (self.rolling | self.faceless).values()]
        return f"No face came from {', '.join(names)}. Type the roll, or throw again." if names else None

    def holds(self, key: str) -> bool:
        return key in self.rolling or key in self.ids

    def follow(self, move: Movement, needed: int) -> None:
        key, self.stirred_at = move.die.id, move.at
        self.in_hand.discard(key)
        if move.what == "rolling":
            if key not in self.rolling and not self._is_thrown_for_another(move.at, needed):
                self.landed = [it for it in self.landed if it.id != key]  # knocked on by another die
            self.rolling[key] = move.die
            self.faceless.pop(key, None)
            return
        was_rolling = self.rolling.pop(key, None)
        if move.what == "handled":
            self.in_hand |= {key} & self.ids
        elif move.what == "put down" or (not was_rolling and key in self.ids):
            self.landed = [_after_moving(it, move) if it.id == key else it for it in self.landed]
        elif move.face is None:
            self.faceless[key] = move.die
        else:
            doubt = _DOUBTS[move.what].format(move.die.name) if move.what in _DOUBTS else None
            self.landed.append(Landing(key, Die(move.face, doubt=doubt, kind=move.die.kind), move.at))

    def absorb(self, other: "Handful") -> None:
        self.landed += other.landed
        self.rolling |= other.rolling
        self.faceless |= other.faceless
        self.stirred_at = max(self.stirred_at, other.stirred_at)

    def is_complete(self, now: float, needed: int) -> bool:
        is_short = len(self.landed) < needed
        if self.rolling or (is_short and self.in_hand):
            return now - self.landed_at >= PATIENCE_S
        return now - self.landed_at >= (REST_S if is_short and self.landed else QUIET_S)

    def as_throw(self, lying: list[Die]) -> Throw:
        dice = [it.die for it in self.landed]
        doubt = self.missing or next((it.doubt for it in dice if it.doubt), None)
        return Throw(dice, "bluetooth", not doubt, doubt, None, self.landed_at, self.player, lying)

    def _is_thrown_for_another(self, now: float, needed: int) -> bool:
        """Someone with one d20 throws it twice for two."""
        return len(self.landed) < needed and not self.rolling and now - self.landed_at >= QUIET_S


def _after_moving(landing: Landing, move: Movement) -> Landing:
    if move.face == landing.die.face:
        return landing
    return landing._replace(die=replace(landing.die, doubt=_DOUBTS["put down"].format(move.die.name)))
