"""Why a die's reading can't be trusted, in a player's words."""

import math
from collections.abc import Sequence

import numpy as np

from vision.colours import sample
from vision.faces import EMBLEM, PippedCandidate
from vision.filtering import Candidate, gap, is_detected, is_plain
from vision.layouts import clear_of_pips
from vision.reading import Doubt, Image
from vision.shapes import ShapedCandidate

_CERTAINTY = 0.95
_SMALLEST = 13  # pixels across a die
_SMALLEST_MARK = 6  # pixels up a numeral
_STEEPEST = 0.75  # lean; 0.71 is a view from 45 degrees
_ODD_LEAN = 0.26
_FAINT_INK = 0.15
_RING = np.array([(math.cos(n * math.pi / 6), math.sin(n * math.pi / 6)) for n in range(12)])
_LENSES = np.linspace(0, 1.4, 8)  # lean per picture length off the axis, from telephoto to wide
_LONE_LEAN = 0.45  # a camera held within 25 degrees of straight down explains 0.42


def doubt_about(die: PippedCandidate, dice: Sequence[Candidate], image: Image) -> Doubt | None:
    """The first reason to doubt one of the `dice` in a picture that has pips, if there is any."""
    height, width = image.shape[:2]
    others = [other for other in dice if other is not die and isinstance(other, PippedCandidate)]
    x, y = die.top
    from_edge = min(x, y, width - 1 - x, height - 1 - y) / die.size
    checks = (
        (Doubt.CUT_OFF, from_edge < 0.3 or (from_edge < 0.6 and die.covered > 0.5)),
        (Doubt.STACKED, die.stacked > 0.45 or _overlaps(die, dice)),
        (Doubt.COVERED, die.covered > 0.5),
        (Doubt.SYMBOL, die.chances[EMBLEM] > 0.3),
        (Doubt.TOO_SMALL, die.size < _SMALLEST),
        (Doubt.MAYBE_A_DIE, die.is_die < _belief_needed(die) or die.score < 0.3),
        (Doubt.COCKED, odd_lean(die, others, max(width, height)) > _ODD_LEAN),
        (
            Doubt.SLANTED,
            math.hypot(*die.lean) > _STEEPEST or (not others and _leans_alone(die, width, height)),
        ),
        (Doubt.ODD_PIPS, not die.is_legible),
        (Doubt.UNCLEAR, die.certainty < _CERTAINTY),
        (Doubt.WORN_PIP, die.face in (2, 4) and die.is_legible and _centre_ink(die, image) > _FAINT_INK),
    )
    return next((reason for reason, applies in checks if applies), None)


def doubt_about_place(die: ShapedCandidate, dice: Sequence[Candidate], image: Image) -> Doubt | None:
    """The first reason to doubt a die without pips, whatever is printed on it."""
    height, width = image.shape[:2]
    from_edge = min(die.x, die.y, width - 1 - die.x, height - 1 - die.y) / die.size
    checks = (
        (Doubt.CUT_OFF, from_edge < 0.3 or (from_edge < 0.6 and die.covered > 0.6)),
        (Doubt.STACKED, _overlaps(die, dice)),
        (Doubt.COVERED, die.covered > 0.6),
        (Doubt.TOO_SMALL, die.tops[0].height < _SMALLEST_MARK),
        (Doubt.MAYBE_A_DIE, die.is_die < 0.9 or not is_detected(die, 0.3)),
    )
    return next((reason for reason, applies in checks if applies), None)


def _belief_needed(die: PippedCandidate) -> float:
    """Clutter round a die lowers the belief in it, but little else has several pips in just their places."""
    return 0.6 if die.face > 1 and is_plain(die) else 0.9


def _overlaps(die: Candidate, dice: Sequence[Candidate]) -> bool:
    """Whether another die is closer than two on the same table can be, however foreshortened."""
    return any(gap(die, other) < 0.55 * (die.size + other.size) / 2 for other in dice if other is not die)


def _centre_ink(die: PippedCandidate, image: Image) -> float:
    """From 0 for the body's colour to 1 for the pips'. A worn 3 or 5 looks like a 2 or a 4."""
    pips = np.array(die.pips)
    centre = pips.mean(axis=0)
    around = centre + _RING * 0.62 * np.linalg.norm(pips - centre, axis=1).mean()
    body = sample(image, clear_of_pips(around, pips))
    ink, middle = (np.subtract(sample(image, at), body) for at in (pips, centre + _RING * 0.03 * die.size))
    return float(middle @ ink / (ink @ ink + 1))


def _leans_alone(die: PippedCandidate, width: int, height: int) -> bool:
    """With no neighbour to go by: whether neither a wide lens nor a slanted view explains its lean."""
    place = np.subtract((die.x, die.y), (width / 2, height / 2)) / max(width, height)
    across, down = (die.lean - _LENSES[:, None] * place).T
    return bool(np.hypot(across, np.maximum(down, 0)).min() > _LONE_LEAN)


def odd_lean(die: PippedCandidate, others: Sequence[PippedCandidate], long_side: int) -> float:
    """How far a die's lean is from what its neighbours' leans predict.

    Dice that lie flat all lean away from the point under the camera, more the further they are from it.
    How much more depends on the lens, so every lens from telephoto to wide is given its chance.
    """
    if not others:
        return 0.0
    leans = np.array([np.subtract(die.lean, other.lean) for other in others])
    places = np.array([(die.x - other.x, die.y - other.y) for other in others]) / long_side
    surprises = leans - _LENSES[:, None, None] * places
    return float(np.hypot(*np.median(surprises, axis=1).T).min())
