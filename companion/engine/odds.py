"""Exact odds, by going through every way that the dice can fall."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product

FACES = range(1, 7)


def chance(dice: int, happens: Callable[[tuple[int, ...]], bool]) -> Fraction:
    return Fraction(sum(map(happens, product(FACES, repeat=dice))), 6**dice)


def say_odds(odds: Fraction, dice: int) -> str:
    """As players count them: "27 in 36 (75%)"."""
    return f"{odds * 6**dice} in {6**dice} ({float(odds):.0%})"
