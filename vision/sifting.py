"""Sorts what was seen in a picture into dice, things that may be dice, and the rest."""

import math

from vision.detector import Find
from vision.faces import Sighting

_SUSPICION = 0.25  # a belief that isn't enough to count a die, but makes the reading unsure
_LIKE_SIZE = (0.6, 1.6)  # of the smallest and the largest clear die


def sift(seen: list[Sighting]) -> tuple[list[Sighting], list[Sighting]]:
    """The dice, and the things that may be dice."""
    kept: list[Sighting] = []
    for sighting in sorted(seen, key=_standing, reverse=True):
        if not any(explains(other, sighting) for other in kept):
            kept.append(sighting)
    sizes = [sighting.size for sighting in kept if _is_clear(sighting)]
    if sizes:
        # Dice at one table are much of a size, which dust and furniture are not.
        smallest, largest = min(sizes) * _LIKE_SIZE[0], max(sizes) * _LIKE_SIZE[1]
        kept = [it for it in kept if smallest < it.size < largest or _belief(it) > 0.6]
    dice = [sighting for sighting in kept if _is_counted(sighting)]
    return dice, [it for it in kept if it not in dice and _belief(it) > _SUSPICION]


def explains(die: Sighting, other: Sighting | Find) -> bool:
    """Whether `other` is the same die again, a part of it, or a huddle that it is part of."""
    small, large = sorted((die.size, other.size))
    return math.hypot(die.x - other.x, die.y - other.y) < large * (0.42 if small > large * 0.55 else 0.55)


def _belief(sighting: Sighting) -> float:
    """The two networks err on different things, so a die is what both believe in."""
    return sighting.is_die * sighting.score


def _standing(sighting: Sighting) -> float:
    return sighting.is_die * (1 + sighting.score + 0.3 * sighting.pips_agree)


def _is_clear(sighting: Sighting) -> bool:
    return sighting.is_die > 0.97 and sighting.score > 0.4 and sighting.pips_agree


def _is_counted(sighting: Sighting) -> bool:
    if sighting.pips_agree:
        return sighting.is_die > 0.9 or (sighting.is_die > 0.4 and _belief(sighting) > 0.28)
    return sighting.is_die > 0.96 and sighting.score > 0.45
