"""The exact odds of a roll's totals, wherever they are quick to work out.

They are counts of equally likely ways. Dice that explode are followed until less than one chance in
10^12 is left.
"""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import comb, prod

from companion.engine.notation.terms import SIGNS, Dice, Group, Keep, Term

Ways = Counter[int]  # by total
MAX_WORK = 40_000  # multiplications for one roll
_RARE = 10**12
_FEW = 3  # up to so many dice, adding them one at a time is less work


class _TooMuch(Exception):
    pass


@lru_cache(maxsize=128)
def ways_of(term: Term, budget: int = MAX_WORK) -> Ways | None:
    """`None` where it would take too long. Callers must not change the result."""
    try:
        return _Counting(budget).ways(term)
    except _TooMuch:
        return None


class _Counting:
    def __init__(self, budget: int) -> None:
        self._budget = budget

    def ways(self, term: Term) -> Ways:
        if isinstance(term, int):
            return Counter({term: 1})
        if isinstance(term, Dice):
            return self._dice(term)
        if isinstance(term, Group):
            return self._group(term)
        return self._combined(self.ways(term.left), self.ways(term.right), SIGNS[term.sign])

    def _dice(self, dice: Dice) -> Ways:
        values = _after_rerolls(dice)
        if dice.keep and dice.explodes:
            raise _TooMuch  # how many dice there are to choose from is itself left to chance
        if dice.keep:
            return self._kept(dice, values, dice.keep)
        one, ways = self._one_die(dice, values), Counter({0: 1})
        if dice.count > _FEW:
            return self._sum_of_many(one, dice.count)
        for _ in range(dice.count):
            ways = self._combined(ways, one, SIGNS["+"])
        return ways

    def _sum_of_many(self, one: Ways, count: int) -> Ways:
        """The ways are the coefficients of a polynomial's power, which Miller's recurrence gives in turn."""
        low, span = min(one), max(one) - min(one)
        self._spend(count * span * len(one))
        rises = [(it - low, ways) for it, ways in one.items() if it > low]
        found = [one[low] ** count]
        for at in range(1, count * span + 1):
            terms = (((count + 1) * by - at) * ways * found[at - by] for by, ways in rises if by <= at)
            found.append(sum(terms) // (at * one[low]))
        return +Counter(dict(enumerate(found, count * low)))

    def _one_die(self, dice: Dice, values: Ways) -> Ways:
        top, ways = dice.values[-1], Ways()
        for value, count in values.items():
            ways[dice.worth(value)] += count
        plain, rarity = ways.copy(), 1.0
        while dice.explodes and values[top] and (rarity := rarity * values.total() / values[top]) < _RARE:
            self._spend(len(ways))
            further, ways = ways, Counter({it: count * ways.total() for it, count in plain.items()})
            ways[dice.worth(top)] -= values[top] * further.total()
            ways.update({dice.worth(top) + it: values[top] * count for it, count in further.items()})
        return +ways

    def _kept(self, dice: Dice, values: Ways, keep: Keep) -> Ways:
        """From the lowest value up, choosing how many of the dice that are left show it."""
        (first, last), placed = keep.span(dice.count), {0: Counter({0: 1})}
        for value, count in sorted(values.items()):
            before, placed = placed, {}
            for done, ways in before.items():
                self._spend(len(ways) * (dice.count - done + 1))
                for more in range(dice.count - done + 1):
                    gain = dice.worth(value) * max(0, min(last, done + more) - max(first, done))
                    orders = comb(dice.count - done, more) * count**more
                    placed.setdefault(done + more, Ways()).update(
                        {it + gain: n * orders for it, n in ways.items()}
                    )
        return +placed[dice.count]

    def _group(self, group: Group) -> Ways:
        members, ways = [self.ways(it) for it in group.members], Ways()
        first, last = group.keep.span(len(members))
        self._spend(len(members) * prod(map(len, members)))
        for outcome in product(*(it.items() for it in members)):
            ways[sum(sorted(it for it, _ in outcome)[first:last])] += prod(count for _, count in outcome)
        return ways

    def _combined(self, left: Ways, right: Ways, sign: Callable[[int, int], int]) -> Ways:
        self._spend(len(left) * len(right))
        ways = Ways()
        for one, count in left.items():
            for other, times in right.items():
                ways[sign(one, other)] += count * times
        return ways

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise _TooMuch


def _after_rerolls(dice: Dice) -> Ways:
    again, sides = len(dice.rerolled), len(dice.values)
    if dice.reroll_once and again:
        return Counter({it: again + sides * (it not in dice.rerolled) for it in dice.values})
    return Counter(it for it in dice.values if it not in dice.rerolled)
