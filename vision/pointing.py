"""Finds the one die that a picture is meant to teach."""

import math

from vision.candidates import CandidateFinder
from vision.crops import KEPT_SPAN
from vision.detector import Detection
from vision.filtering import Candidate, is_inside
from vision.reading import Image, TraySetup
from vision.shapes import ShapedCandidate

_SIZES = [0.6 * 0.8**n for n in range(14)]  # of a tapped die, over the picture's shorter side
_SMALLEST = 14  # pixels across a tapped die


def die_shown(finder: CandidateFinder, image: Image) -> ShapedCandidate:
    """The one nearest the middle. If the detectors find none, the picture may be a close crop of one."""
    height, width = image.shape[:2]
    dice, suspects, faint = finder.find(image, TraySetup(), thorough=True)
    found = [finder.shaped(image, it) for it in dice or [*suspects, *faint]]
    found = [it for it in found if dice or it.is_die > 0.2] or [die_in_crop(finder, image)]
    found = [it for it in found if not any(is_inside(it, other) and other.is_die > 0.5 for other in found)]
    die = max(found, key=lambda it: it.is_die * it.score / (1 + _offset(it, width / 2, height / 2)))
    if not dice and die.is_die < 0.2:
        raise ValueError("No die can be seen. Tap it in the picture, or lay it alone on a plain surface.")
    return die


def die_in_crop(finder: CandidateFinder, crop: Image) -> ShapedCandidate:
    height, width = crop.shape[:2]
    return finder.shaped(
        crop, Detection((width - 1) / 2, (height - 1) / 2, min(width, height) / KEPT_SPAN, 1)
    )


def die_at(finder: CandidateFinder, image: Image, at: tuple[float, float]) -> ShapedCandidate:
    """What lies at a place that is given in shares of the picture, at the size that looks most like a die."""
    height, width = image.shape[:2]
    x, y, found = at[0] * width, at[1] * height, finder.find(image, TraySetup(), thorough=True)
    if known := [it for it in (*found.dice, *found.suspects) if _offset(it, x, y) < 0.7]:
        return finder.shaped(image, min(known, key=lambda it: _offset(it, x, y)))
    sizes = {max(share * min(width, height), _SMALLEST) for share in _SIZES}
    tried = [finder.shaped(image, Detection(x, y, size, 1)) for size in sorted(sizes)]
    return max(tried, key=lambda it: it.is_die / (1 + _offset(it, x, y)))


def _offset(die: Candidate, x: float, y: float) -> float:
    return math.hypot(die.x - x, die.y - y) / die.size
