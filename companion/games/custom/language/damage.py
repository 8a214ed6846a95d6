"""What the dice that get through an attack do to a unit's models, and the exact odds of it."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from msgspec import Struct

from companion.games.custom.language.steps import Step, ways_through

MOST_DICE = 3  # for one wound
_MAX_WORK = 120_000  # additions for one spread


class Damage(Struct, frozen=True):
    """A roll's damage, as its sums stand for one attack."""

    health: int
    fixed: int = 0
    dice: int = 0
    halved: bool = False
    lost: int = 0  # by the model that is wounded already

    def of(self, faces: Iterable[int]) -> int:
        """What one wound does."""
        return max(0, self.fixed + sum((face + 1) // 2 if self.halved else face for face in faces))

    def after(self, taken: int, amount: int) -> int:
        """`taken` is all that the unit has lost. What is more than one model has left is wasted."""
        return taken + min(amount, self.health - taken % self.health)

    @property
    def amounts(self) -> Counter[int]:
        """In how many ways one wound does each amount."""
        return Counter(min(self.health, self.of(it)) for it in product(range(1, 7), repeat=self.dice))

    @property
    def is_thrown(self) -> bool:
        """Not if the least that it can be kills a model."""
        return len(self.amounts) > 1


@lru_cache(maxsize=8)
def ways_to_take(dice: int, steps: tuple[Step, ...], damage: Damage) -> Counter[int] | None:
    """In how many ways the unit ends up having lost each amount. `None` if that would be slow."""
    if not (through := ways_through(dice, steps)):
        return None
    amounts, most, work = damage.amounts, max(through), 0
    taken, ways = Counter({damage.lost: 1}), Counter[int]()
    for wounds in range(most + 1):
        if (work := work + len(taken) * (len(amounts) + 2)) > _MAX_WORK:
            return None
        weight = through[wounds] * amounts.total() ** (most - wounds)
        before, taken = taken, Counter()
        for total, count in before.items():
            ways[total] += count * weight
            for amount, times in amounts.items():
                taken[damage.after(total, amount)] += count * times
    return +ways
