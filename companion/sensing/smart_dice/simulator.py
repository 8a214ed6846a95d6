"""Lets a phone throw the simulated smart dice."""

from collections.abc import Callable
from random import Random

from companion.engine import Refused
from companion.engine.dice import KINDS
from companion.engine.errors import quote
from companion.sensing.smart_dice.lights import dice_at_hand
from companion.sensing.smart_dice.pairings import Pairing
from companion.sensing.smart_dice.requests import ThrowRequest
from companion.table.view import View
from hardware.dice.emulated import EmulatedPixel, EmulatedRadio, Gesture

_SET = (
    ("d20", "Comet"), ("d6", "Amber"), ("d6", "Birch"), ("d6", "Coral"), ("d6", "Dune"), ("d6", "Ember"),
    ("d6", "Fern"), ("d20", "Nova"), ("d4", "Spike"), ("d8", "Kite"), ("d10", "Units"), ("d100", "Tens"),
    ("d12", "Dozen"), ("d20", "Stray"),
)  # fmt: skip
BETWEEN_S = 1.0  # from one throw's end to the start of one that was asked for meanwhile
MAX_BACKLOG_S = 10.0


class DiceSimulator:
    def __init__(self, monotonic: Callable[[], float], seed: int) -> None:
        made = [EmulatedPixel(n, kind, name, 100 - 5 * n) for n, (kind, name) in enumerate(_SET, 1)]
        self.dice = {it.identity.id: it for it in made}
        self.radio = EmulatedRadio(made, monotonic)
        self._monotonic, self._chance, self._free_at = monotonic, Random(seed), 0.0

    @property
    def pairings(self) -> dict[str, Pairing]:
        """All but the last, which is there to try pairing with."""
        return {key: Pairing(it.name, it.identity.kind) for key, it in list(self.dice.items())[:-1]}

    def throw(self, asked: ThrowRequest, view: View, paired: dict[str, Pairing]) -> None:
        if not asked.unpaired:
            count = asked.count or len(asked.faces or ()) or None
            self._perform(
                asked.dice or self._choose(view, paired, count, asked.kinds), asked.faces, asked.how
            )
        elif loose := [key for key in self.dice if key not in paired]:
            self._perform(loose[:1], asked.faces, asked.how)
        else:
            raise Refused("Every simulated die is paired. Forget one first.")

    def _perform(self, keys: list[str], faces: list[int] | None, how: Gesture) -> None:
        if unknown := [it for it in keys if it not in self.dice]:
            raise Refused(f"There is no simulated die {quote(unknown[0])}. Take its id from the view.")
        if len(set(keys)) < len(keys) or (faces and len(faces) != len(keys)):
            raise Refused("Name each die once, and give a face for every die or for none.")
        kinds = [KINDS[self.dice[key].identity.kind] for key in keys]
        faces = faces or [self._chance.choice(it.faces) for it in kinds]
        faces = [kind.showing(face).face for kind, face in zip(kinds, faces, strict=True)]
        start = max(now := self._monotonic(), self._free_at)
        if start - now > MAX_BACKLOG_S:
            raise Refused("The dice are still busy with earlier throws. Wait for them to land.")
        for at, (key, face) in enumerate(zip(keys, faces, strict=True)):
            gesture = "throw" if how == "crooked" and at else how
            end = self.radio.perform(self.dice[key], gesture, face, start, self._chance)
            self._free_at = max(self._free_at, end + BETWEEN_S)

    def _choose(
        self, view: View, paired: dict[str, Pairing], count: int | None, kinds: list[str] | None
    ) -> list[str]:
        """By default the dice that the game awaits. Those that show a pool's kept dice stay put."""
        awaited = [it.name for it in view.wanted.kinds] if view.wanted else ["d6"] * 2
        kinds = kinds or (awaited if count in (None, len(awaited)) else ["d6"] * (count or 0))
        free = [key for key in dice_at_hand(view, paired, set(kinds)) if key in self.dice]
        pool = view.pool if view.pool and len(kinds) < len(view.pool.dice) else None
        for die in [pool.dice[at] for at in (*pool.locked, *pool.kept)] if pool else []:
            if showing := [
                it for it in free if (paired[it].kind, self.dice[it].face) == (die.kind, die.face)
            ]:
                free.remove(showing[0])
        chosen: list[str] = []
        for kind in kinds:
            if not (fitting := [it for it in free if paired[it].kind == kind and it not in chosen]):
                raise Refused(f"The simulated smart dice have too few of {quote(kind)}. Type this roll.")
            chosen.append(fitting[0])
        return chosen
