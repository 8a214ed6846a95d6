"""Which of a pool's dice were kept: those that weren't thrown again, wherever they were put."""

from collections import Counter

from companion.engine import Die
from companion.sensing.smart_dice.handful import Handful
from companion.sensing.smart_dice.pairings import player_to_throw
from companion.table.view import View


class PoolFaces:
    def __init__(self) -> None:
        self._landed: dict[str, tuple[str, Die]] = {}  # by die, who threw it and how it landed

    def throw(self, handful: Handful, view: View) -> list[Die]:
        """Note a throw, and give the dice that it leaves as they were."""
        throwers = ("", handful.player or player_to_throw(view))
        pool = view.pool.dice if view.pool and len(handful.landed) < len(view.pool.dice) else ()
        if not pool:
            self._landed = {key: it for key, it in self._landed.items() if it[0] not in throwers}
        self._landed |= {it.id: (handful.player, it.die) for it in handful.landed}
        left = Counter(
            (die.kind, die.face)
            for key, (player, die) in self._landed.items()
            if player in throwers and key not in handful.ids
        )
        kept = left & Counter((it.kind, it.face) for it in pool)
        return [Die(face, kind=kind) for kind, face in kept.elements()]

    def forget(self) -> None:
        self._landed = {}
