"""The icons that a game file may name. They are drawn in icons.svg."""

import unicodedata
from functools import lru_cache
from itertools import zip_longest
from typing import Protocol

from companion.games.custom.language.definition import DieDef

ICONS = (
    "air", "anchor", "apple", "bag", "bell", "blast", "boat", "book", "brain", "brick", "castle", "chest",
    "claw", "clock", "cloud", "coin", "counter", "crown", "danger", "deck", "dice", "discard", "down",
    "energy", "eye", "feet", "fire",
    "fish", "flag", "food", "fuel", "gear", "gem", "gold", "grain", "hammer", "heart", "house", "key", "leaf",
    "lighthouse", "map", "moon", "mountain", "next", "paw", "pawn", "people", "potion", "rocket", "saw",
    "sheep", "shield", "shuffle", "skull", "snow", "star", "stone", "storm", "sun", "sword", "trade", "tree",
    "trophy", "up", "water", "wave", "wood",
)  # fmt: skip


class Pictured(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def icon(self) -> str | None: ...


@lru_cache(maxsize=16_384)
def icon_named(name: str) -> str | None:
    word = unicodedata.normalize("NFKC", name).casefold()
    return next((it for it in (word, word.removesuffix("s")) if it in ICONS), None)


def icon_for(thing: Pictured, otherwise: str | None = None) -> str | None:
    """The icon that the file gives, or else the one that shares the thing's name."""
    return icon_named(thing.icon or thing.name) or otherwise


def face_icons(die: DieDef) -> tuple[str | None, ...]:
    """Beside the die's faces, or nothing if none has an icon."""
    icons = tuple(icon_named(icon or face) for face, icon in zip_longest(die.faces, die.icons, fillvalue=""))
    return icons if any(icons) else ()
