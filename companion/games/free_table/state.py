"""What the free table keeps besides its tracks and piles."""

import re
from collections.abc import Collection

from companion.engine import State, Steps

step = Steps()


class FreeState(State, kw_only=True):
    decks: dict[str, str] = {}  # id: name


def new_id(name: str, taken: Collection[str]) -> str:
    """An id that a script could guess: "Gold coins" is `gold-coins`."""
    stem = "-".join(re.findall(r"\w+", name.casefold())) or "unnamed"
    ids = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(taken) + 2))
    return next(it for it in ids if it not in taken)


def new_name(name: str, names: Collection[str]) -> str:
    """A second "Gold" becomes "Gold 2", so that the two can be told apart."""
    taken = {it.casefold() for it in names}
    numbered = (name if number == 1 else f"{name} {number}" for number in range(1, len(names) + 2))
    return next(it for it in numbered if it.casefold() not in taken)
