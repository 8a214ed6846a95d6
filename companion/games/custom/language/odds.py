"""The exact odds of a roll table's rows, wherever they are quick to work out."""

import operator
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from companion.engine.notation.odds import ways_of
from companion.engine.odds import share
from companion.games.custom.language.definition import Reading
from companion.games.custom.language.dice import TableRow, Throw

_MAX_WORK = 6_000  # additions for one roll. A screen may show the odds of twenty
_FOLDS: dict[str, Callable[[int, int], int]] = {"sum": operator.add, "highest": max, "lowest": min}


def row_odds(row: TableRow, throw: Throw, read: Reading) -> Fraction | None:
    """The chance of at least one hit; `None` where it would take too long."""
    if row.symbol:
        kinds = Counter(throw.request.kinds).items()
        return 1 - prod(
            ((1 - Fraction(it.symbols.count(row.symbol), len(it.faces))) ** n for it, n in kinds),
            start=Fraction(1),
        )
    if throw.notation and (row.doubles or read != "sum") and not throw.notation.is_as_thrown:
        return None
    if row.doubles:
        return _all_alike(throw)
    if read == "each":
        dice = Counter(throw.values).items()
        misses = (Fraction(sum(not row.covers(it) for it in die), len(die)) ** n for die, n in dice)
        return 1 - prod(misses, start=Fraction(1))
    return share(ways, row.covers) if (ways := ways_to_read(throw, read)) else None


def odds_of_each(throw: Throw, read: Reading) -> dict[int, Fraction]:
    """By the number that is read, from the lowest. It is empty where they can't be worked out quickly."""
    is_numbers = len(throw.values) == throw.request.count
    is_plain = is_numbers and read != "each" and (not throw.notation or throw.notation.is_as_thrown)
    ways = (ways_to_read(throw, read) if is_plain else None) or Counter()
    return {it: Fraction(ways[it], ways.total()) for it in sorted(ways)}


@lru_cache(maxsize=128)
def ways_to_read(throw: Throw, read: Reading) -> Counter[int] | None:
    """In how many ways each reading comes up; `None` where it would take too long. Don't change it."""
    if throw.notation and read == "sum":
        return ways_of(throw.notation.root, _MAX_WORK)
    first, *others = map(Counter, throw.values or [(0,)])
    ways, work = first, 0
    for die in others:
        if (work := work + len(ways) * len(die)) > _MAX_WORK:
            return None
        before, ways = ways, Counter()
        for (so_far, count), (value, times) in product(before.items(), die.items()):
            ways[_FOLDS[read](so_far, value)] += count * times
    return ways


def _all_alike(throw: Throw) -> Fraction | None:
    kinds = Counter(throw.request.kinds)
    if any(it.name == "d100" for it in kinds):
        return None
    faces = {kind: Counter(kind.symbols or map(str, kind.faces)) for kind in kinds}
    alike = (prod(faces[kind][face] ** n for kind, n in kinds.items()) for face in next(iter(faces.values())))
    return Fraction(sum(alike), prod(len(kind.faces) ** n for kind, n in kinds.items()))
