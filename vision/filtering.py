"""Sorts what was seen in a picture into dice, things that may be dice, and the rest."""

import math
from statistics import median

from vision.detector import Detection
from vision.faces import PippedCandidate
from vision.shapes import ShapedCandidate

Candidate = PippedCandidate | ShapedCandidate

_SUSPICION = 0.25  # a belief that isn't enough to count a die, but makes the reading unsure
_LIKE_SIZE = (0.6, 1.6)  # of the smallest and the largest clear die
_SPECK = 0.35  # of the smallest die whose face was read: a bead, a screw or a lamp
_SAME_SIZE = math.log(1.3)
_SMALLEST_PART = 0.17  # of a die's size: one pip, or a numeral on a d20
_MAX_CHANCES = 4
_BLURRED = 18  # pixels across a die, under which dim pips may not show at all


def split_candidates(seen: list[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
    """The dice, and the things that may be dice."""
    kept: list[Candidate] = []
    seen = [it for it in seen if not _holds_dice(it, seen)]
    whole = [
        it
        for it in seen
        if isinstance(it, ShapedCandidate) and it.is_die > 0.97 and it.is_legible and it.score > 0.3
    ]
    for candidate in sorted(seen, key=_standing, reverse=True):
        if any(_is_part_of(candidate, die) for die in whole):
            continue
        if not any(explains(other, candidate) for other in kept):
            kept.append(candidate)
    speck = min((it.size for it in kept if is_read(it)), default=0) * _SPECK
    kept = [it for it in kept if it.size > speck]
    sizes = [candidate.size for candidate in kept if is_clear(candidate)]
    if sizes:
        # Dice at one table are much of a size, which dust and furniture are not.
        smallest, largest = min(sizes) * _LIKE_SIZE[0], max(sizes) * _LIKE_SIZE[1]
        kept = [it for it in kept if smallest < it.size < largest or (_belief(it) > 0.6 and _may_differ(it))]
    dice = [candidate for candidate in kept if _is_counted(candidate)]
    return dice, [it for it in kept if it not in dice and _is_suspect(it, sizes)]


def second_chances(seen: list[Candidate], detections: list[Detection]) -> list[Detection]:
    """What to look at once the dice's size is known: faint detections, and those that may be one pip."""
    clear = [candidate for candidate in seen if is_clear(candidate)]
    if not clear:
        return []
    size = median(candidate.size for candidate in clear)
    faint = [hit for hit in detections if hit.is_faint and 0.7 < hit.size / size < 1.4]
    pips = [
        hit._replace(size=size) for hit in detections if not hit.is_faint and 0.25 < hit.size / size < 0.5
    ]
    return [hit for hit in pips + faint if not any(explains(die, hit) for die in clear)][:_MAX_CHANCES]


def shows_a_face(candidate: Candidate) -> bool:
    return candidate.is_die > 0.6 and candidate.is_legible


def gap(one: Candidate, other: Candidate | Detection) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def explains(die: Candidate, other: Candidate | Detection) -> bool:
    """Whether `other` is the same die again, a part of it, or a huddle that it is part of."""
    small, large = sorted((die.size, other.size))
    return gap(die, other) < large * (0.42 if small > large * 0.55 else 0.55)


def _holds_dice(thing: Candidate, seen: list[Candidate]) -> bool:
    """A square tray can look like a huge die, and a cup like a ringed symbol, but not with dice in them."""
    inside = [it for it in seen if it.size < 0.5 * thing.size and gap(it, thing) < 0.7 * thing.size]
    if isinstance(thing, ShapedCandidate) and thing.numeral < 0.5 and any(map(is_plain, inside)):
        return True
    return any(is_clear(it) and it.size < _SMALLEST_PART * thing.size for it in inside)


def is_plain(candidate: Candidate) -> bool:
    """Whether it has a numeral, or pips in their places, such as no part of a symbol has."""
    has_pips = isinstance(candidate, PippedCandidate) and candidate.is_legible and candidate.certainty > 0.97
    return is_read(candidate) or (has_pips and candidate.is_die > 0.5)


def _is_part_of(part: Candidate, die: ShapedCandidate) -> bool:
    """One numeral, symbol or facet can look like a small die."""
    has_pips = isinstance(part, PippedCandidate) and part.face > 1 and is_clear(part)
    return is_inside(part, die) and not has_pips


def takes_in(die: Candidate, other: ShapedCandidate) -> bool:
    """Whether `other` is too near to be a second die. A look at a die's shadow finds that die's own mark."""
    to_mark = math.dist((die.x, die.y), other.tops[0].at)
    return gap(die, other) < 0.36 * (die.size + other.size) or to_mark < 0.6 * die.size


def is_inside(part: Candidate, die: Candidate) -> bool:
    return part.size < 0.66 * die.size and gap(part, die) < 0.7 * die.size


def _belief(candidate: Candidate) -> float:
    """The two networks err on different things, so a die is what both believe in."""
    return candidate.is_die * candidate.score


def _may_differ(candidate: Candidate) -> bool:
    """Whether it may be a die of another size than the rest. A plain little cube is likelier a marker."""
    return isinstance(candidate, PippedCandidate) or candidate.is_legible


def _is_suspect(candidate: Candidate, clear_sizes: list[float]) -> bool:
    """Something just the size of the other dice needs less: glare or blur may have wiped out its pips."""
    if candidate.size < _BLURRED and candidate.score > 0.55 and min(clear_sizes, default=math.inf) < _BLURRED:
        return True
    if any(abs(math.log(candidate.size / size)) < _SAME_SIZE for size in clear_sizes):
        return _belief(candidate) > _SUSPICION * 0.6 or shows_a_face(candidate)
    return _belief(candidate) > _SUSPICION


def _standing(candidate: Candidate) -> float:
    has_numeral = isinstance(candidate, ShapedCandidate) and candidate.numeral > 0.5
    return candidate.is_die * (1 + candidate.score + 0.3 * candidate.is_legible + 0.3 * has_numeral)


def is_clear(candidate: Candidate) -> bool:
    return candidate.is_die > 0.97 and is_detected(candidate, 0.4) and candidate.is_legible


def is_detected(candidate: Candidate, score: float) -> bool:
    """A plain numeral on a plain die makes up for a detector's doubt."""
    is_numbered = (
        isinstance(candidate, ShapedCandidate) and candidate.numeral > 0.95 and candidate.is_die > 0.995
    )
    return candidate.score > (0.2 if is_numbered else score)


def is_read(candidate: Candidate) -> bool:
    return is_clear(candidate) and (isinstance(candidate, PippedCandidate) or candidate.numeral > 0.5)


def _is_counted(candidate: Candidate) -> bool:
    if candidate.is_legible:
        face = candidate.certainty if isinstance(candidate, PippedCandidate) else candidate.numeral
        return candidate.is_die > 0.9 or (candidate.is_die > 0.4 and _belief(candidate) * face > 0.25)
    return isinstance(candidate, PippedCandidate) and candidate.is_die > 0.96 and candidate.score > 0.45
