"""Small helpers for sentences and ids."""

from collections.abc import Container, Iterable
from itertools import count


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def unused(stem: str, taken: Container[str], joint: str = "-") -> str:
    """`stem`, or else `stem-2`, `stem-3` and so on."""
    names = (stem if number == 1 else f"{stem}{joint}{number}" for number in count(1))
    return next(name for name in names if name not in taken)
