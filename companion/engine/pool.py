"""A pool: thrown dice read as a whole, of which some may be kept for the next throw."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from companion.engine.dice import DiceRequest, Die
from companion.engine.words import listed


class Pool(Struct, frozen=True, omit_defaults=True):
    """`kept` and `locked` are positions in `dice`."""

    dice: tuple[Die, ...] = ()
    kept: tuple[int, ...] = ()  # marked to stay out of the next throw
    locked: tuple[int, ...] = ()  # set aside for the rest of the turn
    throws: int = 0
    limit: int | None = None  # of throws

    @classmethod
    def showing(cls, faces: Iterable[int]) -> Self:
        """A pool of d6."""
        return cls(tuple(Die(face) for face in faces))

    # Reading it.

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def values(self) -> list[int]:
        """What the dice are worth. A d100 and a d10 make one percentile: 00 with 0 is 100."""
        units = [die.face for die in self.dice if die.kind == "d10"]
        tens = [die.face for die in self.dice if die.kind == "d100"]
        paired = [(ten + unit % 10) or 100 for ten, unit in zip(tens, units, strict=False)]
        others = [die.face for die in self.dice if die.kind not in ("d10", "d100") and not die.symbol]
        symbols = [die.value for die in self.dice if die.value is not None]
        return others + symbols + paired + tens[len(paired) :] + units[len(paired) :]

    @property
    def total(self) -> int:
        return sum(self.values)

    @property
    def tally(self) -> Counter[str]:
        """How many dice show each number or symbol."""
        return Counter(die.shows for die in self.dice)

    @property
    def most_alike(self) -> int:
        return max(self.tally.values(), default=0)

    @property
    def longest_run(self) -> int:
        values, longest, run = set(self.values), 0, 0
        for value in sorted(values):
            run = run + 1 if value - 1 in values else 1
            longest = max(longest, run)
        return longest

    def at_least(self, number: int) -> int:
        return sum(value >= number for value in self.values)

    def highest(self, nth: int = 1) -> int:
        """0 if there aren't so many dice."""
        ranked = sorted(self.values, reverse=True)
        return ranked[nth - 1] if 1 <= nth <= len(ranked) else 0

    def of_colour(self, colour: str) -> "Pool":
        return Pool(tuple(die for die in self.dice if die.colour == colour))

    def only(self, positions: Iterable[int]) -> "Pool":
        return Pool(tuple(self.dice[at] for at in positions))

    def describe(self) -> str:
        return listed(die.shows for die in self.dice)

    # Keeping and throwing again.

    @property
    def is_open(self) -> bool:
        """Whether it may be thrown again."""
        return self.limit is None or self.throws < self.limit

    @property
    def unlocked(self) -> list[int]:
        return [at for at in range(len(self.dice)) if at not in self.locked]

    @property
    def loose(self) -> list[int]:
        """The positions of the dice that the next throw replaces."""
        return [at for at in self.unlocked if at not in self.kept]

    def to_throw(self, request: DiceRequest) -> DiceRequest:
        """What is left to throw of the pool's whole `request`."""
        return request.only(self.loose) if self.dice else request

    def after(self, thrown: Sequence[Die], *, lock: bool) -> "Pool":
        """The pool with its loose dice replaced. With `lock`, those kept can't be picked up again."""
        new = dict(zip(self.loose, thrown, strict=False))
        dice = tuple(new.get(at, die) for at, die in enumerate(self.dice)) or tuple(thrown)
        kept, locked = ((), tuple(sorted(self.locked + self.kept))) if lock else (self.kept, self.locked)
        return replace(self, dice=dice, kept=kept, locked=locked, throws=self.throws + 1)

    def kept_given(self, thrown: int, lying: Sequence[Die]) -> tuple[int, ...] | None:
        """Which dice were kept, if so many were thrown while these stayed in the tray. `None` if unclear."""
        in_tray = self._find(lying, [*self.locked, *self.kept, *self.loose])
        readings = [
            None if in_tray is None else in_tray - set(self.locked),
            set(self.kept),  # taken out of the tray, and marked on a phone
            None if in_tray is None else (in_tray | set(self.kept)) - set(self.locked),
            self._find(lying, [*self.kept, *self.loose]),  # the locked ones were taken out
            set(),
        ]
        count = len(self.unlocked) - thrown
        return next((tuple(sorted(it)) for it in readings if it is not None and len(it) == count), None)

    def _find(self, lying: Sequence[Die], among: list[int]) -> set[int] | None:
        """A position for each lying die, preferring one of its colour, and then the earlier in `among`."""
        found: set[int] = set()
        for die in lying:
            alike = [at for at in among if at not in found and _shows_the_same(self.dice[at], die)]
            if not alike:
                return None
            found.add(next((at for at in alike if self.dice[at].colour == die.colour), alike[0]))
        return found


def _shows_the_same(one: Die, other: Die) -> bool:
    return (one.kind.casefold(), one.shows.casefold()) == (other.kind.casefold(), other.shows.casefold())
