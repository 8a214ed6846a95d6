"""The ways to pay for a module: discounts first, then resources, Rovers and one shared resource."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from companion.games.micro_martians import colony
from companion.games.micro_martians.state import Colony, on_turn, seats
from companion.games.micro_martians.tiles import Module, Tiles


class Spent(NamedTuple):
    seat: str
    resource: str


Payment = tuple[Spent, ...]


class Purse:
    """All that the player on turn can put towards a module."""

    def __init__(self, play: Colony, tiles: Tiles) -> None:
        self.seat = on_turn(play)
        self.infinities = colony.infinities(play, tiles)
        self.arm = colony.arm(play, tiles, self.seat)
        others = [seat for seat in seats(play) if seat != self.seat and play.state.sharing]
        self.within_reach = {
            Spent(seat, resource): count
            for seat in (self.seat, *others)
            for resource, count in colony.held(play, tiles, seat).items()
        }
        self._pays_as = {it: tiles.pays_as(it.resource) for it in self.within_reach}

    @property
    def is_empty(self) -> bool:
        return not (self.within_reach or self.infinities or self.arm)

    def owed(self, module: Module, attached_to: str | None) -> Counter[str]:
        return Counter(module.cost) - self.infinities - Counter(filter(None, [attached_to]))

    def attachments(self, module: Module) -> list[str | None]:
        """Where it can be attached and paid for: by a useful symbol in the arm, or `None` for elsewhere."""
        useful = [symbol for symbol in self.owed(module, None) if symbol in self.arm]
        return [at for at in (*useful, None) if next(self._payments(module, at), None) is not None]

    def payments(self, module: Module, attached_to: str | None) -> list[Payment]:
        """Those that need no sharing come first."""
        return sorted(
            dict.fromkeys(self._payments(module, attached_to)), key=lambda way: len(self.shared(way))
        )

    def shared(self, payment: Payment) -> list[Spent]:
        return [it for it in payment if it.seat != self.seat]

    def _payments(self, module: Module, attached_to: str | None) -> Iterator[Payment]:
        owed = self.owed(module, attached_to).elements()
        able = [[it for it, symbols in self._pays_as.items() if symbol in symbols] for symbol in owed]
        for way in product(*able):
            if len(self.shared(way)) <= 1 and all(way.count(it) <= self.within_reach[it] for it in way):
                yield tuple(sorted(way))
