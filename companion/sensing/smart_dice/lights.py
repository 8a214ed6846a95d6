"""When a die lights up, and in what colour."""

import math
from collections.abc import Sequence
from typing import Literal

from companion.engine import Die
from companion.engine.dice import KINDS
from companion.engine.pool import Pool
from companion.sensing.smart_dice.handful import Handful
from companion.sensing.smart_dice.pairings import Pairing, player_to_throw
from companion.table.inputs import Throw
from companion.table.view import View
from hardware.dice.make import Blink
from hardware.dice.receiver import Receiver

Glow = Literal["picked", "wanted", "best", "worst"]
BLINKS: dict[Glow, Blink] = {
    "picked": Blink(0x2060FF, 5, 3.0),
    "wanted": Blink(0x808080, 2, 1.5),
    "best": Blink(0x00FF30, 4, 2.0),
    "worst": Blink(0xFF0000, 2, 2.0),
}
AFTER_THROW_S = 2.0  # in which the last roll has the lights to itself


class Lights:
    def __init__(self, receiver: Receiver) -> None:
        self._receiver = receiver
        self.lit: dict[str, tuple[Glow, float]] = {}  # and until when
        self._invited: object = None
        self._thrown_at = -math.inf

    def point_out(self, key: str, now: float) -> None:
        self._receiver.call(key, BLINKS["picked"], now)
        self.lit[key] = "picked", now + BLINKS["picked"].seconds

    def cheer(self, handful: Handful, throw: Throw) -> None:
        """The roll as a whole, or else a d20 by itself."""
        self._thrown_at = now = handful.landed_at
        for it in handful.landed if throw.sure else ():
            if glow := extreme(throw.dice) or (extreme([it.die]) if it.die.kind == "d20" else None):
                self._light(it.id, glow, now)

    def follow(self, view: View, paired: dict[str, Pairing], now: float) -> None:
        """Light the dice that the game wants, once each time that it asks."""
        self.lit = {key: it for key, it in self.lit.items() if now < it[1]}
        is_asking = view.awaiting_dice or not (view.pool and view.pool.is_open)
        if not (view.wanted and is_asking) or view.waiting_roll:
            self._invited = None
            return
        asking = view.play, view.round, view.turn, view.prompt.id, view.step if view.awaiting_dice else 0
        if asking != self._invited and now - self._thrown_at >= AFTER_THROW_S:
            kinds = {it.name for it in view.wanted.kinds}
            lit = [self._light(key, "wanted", now) for key in dice_at_hand(view, paired, kinds)]
            self._invited = asking if any(lit) else None

    def _light(self, key: str, glow: Glow, now: float) -> bool:
        if is_lit := self._receiver.light(key, BLINKS[glow]):
            self.lit[key] = glow, now + BLINKS[glow].seconds
        return is_lit


def dice_at_hand(view: View, paired: dict[str, Pairing], kinds: set[str]) -> list[str]:
    """Those of these kinds that belong to the player who is to throw, or to nobody."""
    player = player_to_throw(view)
    return [
        key
        for key, it in paired.items()
        if it.kind in kinds and (not player or it.player_in(view) in ("", player))
    ]


def extreme(dice: Sequence[Die]) -> Glow | None:
    """Highest is taken to be best."""
    if any(it.kind not in KINDS for it in dice):
        return None
    total = Pool(tuple(dice)).total
    if sorted(it.kind for it in dice) == ["d10", "d100"]:
        lowest, highest = 1, 100
    else:
        lowest, highest = (sum(KINDS[it.kind].faces[end] for it in dice) for end in (0, -1))
    return "best" if total == highest else "worst" if total == lowest else None
