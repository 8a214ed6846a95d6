"""A close look at one place where there may be a pipped die."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vision.crops import CROP, SPAN, cut, level_crops, turning
from vision.detector import Detection
from vision.layouts import Point, is_legal
from vision.network import Array, Network, peaks, sigmoid, softmax
from vision.reading import Image

NO_DIE, EMBLEM = 0, 7  # with the faces 1 to 6, the kinds of thing that the network tells apart
# The network's facts, in order.
KIND, SHIFT, GROWTH, LEAN, FLAGS = slice(0, 8), slice(8, 10), 10, slice(11, 13), slice(13, 15)

_PIP_FLOOR = 0.42
# Mirrored and a little turned or zoomed: views that keep "up" up but fail in different ways.
_VIEWS = ((1, 0.0, 1.0), (-1, 0.0, 1.0), (1, 0.2, 0.92), (-1, -0.2, 1.08))


@dataclass(frozen=True, eq=False)
class PippedCandidate:
    """What one or more looks at a place showed. Lengths are in the picture's pixels."""

    x: float
    y: float
    size: float
    score: float  # the detector's
    looks: Array  # for each look, the chance of each kind
    lean: Point  # from the die's centre to its top face's, in half sides
    stacked: float
    covered: float
    pips: tuple[Point, ...]

    @cached_property
    def chances(self) -> Array:
        return np.asarray(self.looks.mean(axis=0))

    @property
    def is_die(self) -> float:
        return 1 - float(self.chances[NO_DIE])

    @property
    def face(self) -> int:
        return 1 + int(self.chances[1:EMBLEM].argmax())

    @property
    def certainty(self) -> float:
        """The chance of `face`, if this is a die."""
        return float(self.chances[self.face]) / max(self.is_die, 1e-6)

    @property
    def top(self) -> Point:
        return self.x + self.lean[0] * self.size / 2, self.y + self.lean[1] * self.size / 2

    def seconded(self, is_die: float) -> "PippedCandidate":
        """With its chance of being a die raised towards another network's, by the mean of their log odds."""
        own, other = (min(max(it, 1e-3), 1 - 1e-3) for it in (self.is_die, is_die))
        if other <= own:
            return self
        looks = self.looks.copy()
        looks[:, NO_DIE] *= math.sqrt(own / (1 - own) * (1 - other) / other)
        return replace(self, looks=looks / looks.sum(axis=1, keepdims=True))

    @cached_property
    def is_legible(self) -> bool:
        """Whether the pips found are the legal layout of the face that was read."""
        x, y = self.top
        on_face = [((px - x) / self.size, (py - y) / self.size) for px, py in self.pips]
        return len(self.pips) == self.face and is_legal(on_face)


class FaceReader:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "faces.onnx", ("facts", "pips"))

    def examine(self, image: Image, hit: Detection) -> PippedCandidate:
        """Look once at a plain case, and up to five times, re-centred, at any other."""
        first = self._look(image, hit, _VIEWS[0])
        if first.is_die < 0.03 and hit.score < 0.5:
            return first
        centred = math.hypot(first.x - hit.x, first.y - hit.y) < 0.1 * hit.size
        centred &= abs(math.log(first.size / hit.size)) < 0.15
        if centred and _is_plain(first, 0.998):
            return first
        place = Detection(first.x, first.y, first.size, hit.score) if first.is_die > 0.1 else hit
        looks = [
            first if centred else self._look(image, place, _VIEWS[0]),
            self._look(image, place, _VIEWS[1]),
        ]
        both = _pooled(looks)
        if _is_plain(both, 0.99) or both.is_die < 0.03:
            return both
        return _pooled(looks + [self._look(image, place, view) for view in _VIEWS[2:]])

    def _look(self, image: Image, place: Detection, view: tuple[int, float, float]) -> PippedCandidate:
        mirror, turn, zoom = view
        turned, size = turning(turn, mirror), place.size * zoom
        axes = turned * np.float32(size * SPAN / CROP)
        crop = cut(image, place.x, place.y, axes)[None].astype(np.float32)
        facts, quarters = (output[0] for output in self._network.run(level_crops(crop)))
        dx, dy = (turned @ facts[SHIFT].clip(-0.5, 0.5) * size).tolist()
        lean_x, lean_y = (turned @ facts[LEAN]).tolist()
        stacked, covered = sigmoid(facts[FLAGS]).tolist()
        pips = _pips(quarters) @ axes.T + (place.x, place.y)
        return PippedCandidate(
            x=place.x + dx,
            y=place.y + dy,
            size=size * math.exp(min(max(float(facts[GROWTH]), -0.5), 0.5)),
            score=place.score,
            looks=softmax(facts[KIND])[None],
            lean=(lean_x, lean_y),
            stacked=stacked,
            covered=covered,
            pips=tuple((x, y) for x, y in pips.tolist()),
        )


def _pips(quarters: Array) -> Array:
    """The peaks of the pip map, in the crop's pixels from its centre."""
    side = CROP // 2
    heat = np.zeros((side + 2, side + 2), np.float32)
    heat[1:-1, 1:-1] = (
        sigmoid(quarters).reshape(2, 2, side // 2, -1).transpose(2, 0, 3, 1).reshape(side, side)
    )
    found = []
    for row, column in peaks(heat, _PIP_FLOOR):
        (a, b, c), (d, e, f), (g, h, i) = heat[row - 1 : row + 2, column - 1 : column + 2].tolist()
        total = a + b + c + d + e + f + g + h + i
        found.append((column + (c + f + i - a - d - g) / total, row + (g + h + i - a - b - c) / total))
    return np.array(found, np.float32).reshape(-1, 2) * 2 - (side + 1)


def _is_plain(candidate: PippedCandidate, certainty: float) -> bool:
    certain = candidate.chances[candidate.face] > certainty
    return bool(certain and max(candidate.stacked, candidate.covered) < 0.1 and candidate.is_legible)


def _pooled(looks: list[PippedCandidate]) -> PippedCandidate:
    """The mean of several looks, with the pips of one that agrees with it."""
    numbers = np.mean([(s.x, s.y, s.size, *s.lean, s.stacked, s.covered) for s in looks], axis=0)
    x, y, size, lean_x, lean_y, stacked, covered = numbers.tolist()
    chances = np.vstack([look.looks for look in looks])
    mean = PippedCandidate(
        x, y, size, looks[0].score, chances, (lean_x, lean_y), stacked, covered, looks[0].pips
    )
    agreeing = [look for look in looks if look.face == mean.face and look.is_legible]
    return replace(mean, pips=agreeing[0].pips) if agreeing else mean
