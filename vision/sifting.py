"""Sorts what was seen in a picture into dice, things that may be dice, and the rest."""

import math
from statistics import median

from vision.detector import Find
from vision.faces import Sighting

_SUSPICION = 0.25  # a belief that isn't enough to count a die, but makes the reading unsure
_LIKE_SIZE = (0.6, 1.6)  # of the smallest and the largest clear die
_SAME_SIZE = math.log(1.3)
_MOST_CHANCES = 4
_BLURRED = 18  # pixels across a die, under which dim pips may not show at all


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
    return dice, [it for it in kept if it not in dice and _is_suspect(it, sizes)]


def second_chances(seen: list[Sighting], finds: list[Find]) -> list[Find]:
    """What deserves a look now that the dice's size is known: faint finds, and those that may be one pip."""
    clear = [sighting for sighting in seen if _is_clear(sighting)]
    if not clear:
        return []
    size = median(sighting.size for sighting in clear)
    faint = [find for find in finds if find.is_faint and 0.7 < find.size / size < 1.4]
    pips = [find._replace(size=size) for find in finds if not find.is_faint and 0.25 < find.size / size < 0.5]
    return [find for find in pips + faint if not any(explains(die, find) for die in clear)][:_MOST_CHANCES]


def shows_a_face(sighting: Sighting) -> bool:
    return sighting.is_die > 0.6 and sighting.pips_agree


def explains(die: Sighting, other: Sighting | Find) -> bool:
    """Whether `other` is the same die again, a part of it, or a huddle that it is part of."""
    small, large = sorted((die.size, other.size))
    return math.hypot(die.x - other.x, die.y - other.y) < large * (0.42 if small > large * 0.55 else 0.55)


def _belief(sighting: Sighting) -> float:
    """The two networks err on different things, so a die is what both believe in."""
    return sighting.is_die * sighting.score


def _is_suspect(sighting: Sighting, clear_sizes: list[float]) -> bool:
    """Something just the size of the other dice needs less: glare or blur may have wiped out its pips."""
    if sighting.size < _BLURRED and sighting.score > 0.55 and min(clear_sizes, default=math.inf) < _BLURRED:
        return True
    if any(abs(math.log(sighting.size / size)) < _SAME_SIZE for size in clear_sizes):
        return _belief(sighting) > _SUSPICION * 0.6 or shows_a_face(sighting)
    return _belief(sighting) > _SUSPICION


def _standing(sighting: Sighting) -> float:
    return sighting.is_die * (1 + sighting.score + 0.3 * sighting.pips_agree)


def _is_clear(sighting: Sighting) -> bool:
    return sighting.is_die > 0.97 and sighting.score > 0.4 and sighting.pips_agree


def _is_counted(sighting: Sighting) -> bool:
    if sighting.pips_agree:
        return sighting.is_die > 0.9 or (sighting.is_die > 0.4 and _belief(sighting) > 0.28)
    return sighting.is_die > 0.96 and sighting.score > 0.45
