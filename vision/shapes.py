"""A close look at a die without pips: its shape, and where the mark that gives its result lies."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision import outputs
from vision.crops import CROP, SPAN, STRIDE, cut, level_crops, turning
from vision.detector import Detection
from vision.kinds import SHAPES, SYMBOL, TURNED
from vision.network import Array, Network, peaks, sigmoid, softmax
from vision.reading import Image

_CELLS = CROP // STRIDE
_CENTRES = np.mgrid[:_CELLS, :_CELLS][::-1].reshape(2, -1).T - (_CELLS - 1) / 2
_OFF_AXIS = 0.2  # share of the picture from its middle, past which a wide lens shows a die's side


class MarkPlace(NamedTuple):
    """Where a numeral or symbol lies in the picture."""

    weight: float  # the chance that it is the one that gives the result
    at: Array
    height: float
    radius: float  # of its facet
    stretch: Array  # the logarithm of the 2x2 foreshortening

    def is_near(self, other: "MarkPlace") -> bool:
        """Whether both are the same mark."""
        return math.dist(self.at, other.at) < 0.65 * self.height


@dataclass(frozen=True, eq=False)
class ShapedCandidate:
    """What the shape network saw at a place. Lengths are in the picture's pixels."""

    x: float
    y: float
    size: float
    score: float  # the detector's
    shapes: Array  # the chances of no die, and of each of SHAPES
    styles: Array  # the chances of pips, numerals and symbols
    covered: float
    tops: tuple[MarkPlace, ...] = ()  # likeliest first
    marks: tuple[MarkPlace, ...] = ()  # every mark in view
    texts: Mapping[str, float] = field(default_factory=dict)  # the chances for the first of `tops`, once read

    @property
    def is_die(self) -> float:
        return 1 - float(self.shapes[0])

    @property
    def is_d4(self) -> bool:
        """A d4 has no top face."""
        return bool(self.shapes[1 + SHAPES.index("d4")] > 0.5)

    @property
    def has_pips(self) -> float:
        return float(self.styles[outputs.PIPPED])

    @property
    def symbol_odds(self) -> float:
        """Tempered, since the marks themselves say more."""
        return float((self.styles[outputs.SYMBOLS] + 0.05) / (self.styles[outputs.NUMBERED] + 0.05))

    @property
    def is_legible(self) -> bool:
        """Whether it has a numeral, or is so plainly a die that it needs none."""
        return bool(self.texts) and (self.numeral > 0.5 or (self.is_die > 0.97 and self.score > 0.4))

    @property
    def numeral(self) -> float:
        """The chance of the likeliest numeral on top. 6 and 9 count as one, since only a dot parts them."""
        chances = [chance for text, chance in self.texts.items() if text not in (TURNED, SYMBOL)]
        return max([*chances, sum(self.texts.get(text, 0) for text in ("6", "6.", "9."))])


class ShapeReader:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "shapes.onnx", ("facts", "cells"))

    def glance(self, image: Image, place: Detection) -> ShapedCandidate:
        """One look: enough to tell whether it is a die, and whether it has pips. It places no marks."""
        return self._look(image, place, 1, 0).candidate()

    def examine(self, image: Image, first: ShapedCandidate) -> ShapedCandidate:
        """Further looks, re-centred and mirrored, pooled.

        The network takes a slanted camera to be upright, so that a top face lies up the picture from its
        die's centre. Far from a lens's axis it lies outwards instead, so one look has that way up.
        """
        place = Detection(first.x, first.y, first.size, first.score)
        looks = [self._look(image, place, 1, 0.06), self._look(image, place, -1, -0.06)]
        across, down = (place.x - image.shape[1] / 2), (place.y - image.shape[0] / 2)
        if math.hypot(across, down) > max(_OFF_AXIS * max(image.shape), 2 * place.size):
            looks.append(self._look(image, place, 1, math.atan2(across, -down)))
        seen = [look.candidate() for look in looks]
        x, y, size, covered = np.mean([(it.x, it.y, it.size, it.covered) for it in seen], axis=0).tolist()
        shapes = np.mean([it.shapes for it in seen], axis=0)
        styles = np.mean([it.styles for it in seen], axis=0)
        tops = _merged([top._replace(weight=top.weight / len(looks)) for it in looks for top in it.tops()])
        return ShapedCandidate(x, y, size, place.score, shapes, styles, covered, tops, looks[0].marks())

    def _look(self, image: Image, place: Detection, mirror: int, turn: float) -> "_Look":
        turned = turning(turn, mirror)
        crop = cut(image, place.x, place.y, turned * np.float32(place.size * SPAN / CROP))
        facts, cells = (it[0] for it in self._network.run(level_crops(crop[None].astype(np.float32))))
        return _Look(place, turned, facts, cells)


class _Look(NamedTuple):
    """The network's outputs for one crop, and how the crop lay in the picture."""

    place: Detection
    turning: Array
    facts: Array
    cells: Array

    def candidate(self) -> ShapedCandidate:
        place, facts = self.place, self.facts
        dx, dy = (self.turning @ facts[outputs.SHIFT].clip(-0.5, 0.5) * place.size).tolist()
        return ShapedCandidate(
            x=place.x + dx,
            y=place.y + dy,
            size=place.size * math.exp(min(max(float(facts[outputs.GROWTH]), -0.5), 0.5)),
            score=place.score,
            shapes=softmax(facts[outputs.SHAPE]),
            styles=softmax(facts[outputs.STYLE]),
            covered=float(sigmoid(facts[outputs.COVERED])),
        )

    def tops(self) -> list[MarkPlace]:
        weights = softmax(self.cells[outputs.TOP].ravel())
        return [self._mark(n, float(weights[n])) for n in np.flatnonzero(weights > 0.005).tolist()]

    def marks(self) -> tuple[MarkPlace, ...]:
        heat = sigmoid(self.cells[outputs.ANY_MARK])
        return tuple(self._mark(row * _CELLS + column, 0) for row, column in peaks(heat, 0.3))

    def _mark(self, index: int, weight: float) -> MarkPlace:
        cell, turned = self.place.size * SPAN / _CELLS, self.turning
        frame = self.cells[outputs.FRAME].reshape(6, -1)[:, index].clip(-3, 3)
        height, radius, a, b = frame[2:].tolist()
        at = turned @ (_CENTRES[index] + frame[:2]) * cell + self.place[:2]
        stretch = turned @ np.array([[a, b], [b, -a]], np.float32) @ turned.T
        return MarkPlace(weight, at, cell * math.exp(height), cell * math.exp(radius), stretch)


def _merged(votes: list[MarkPlace]) -> tuple[MarkPlace, ...]:
    """One place for each group of votes that point at the same mark, likeliest first."""
    groups: list[list[MarkPlace]] = []
    for vote in sorted(votes, key=lambda vote: -vote.weight):
        near = (group for group in groups if group[0].is_near(vote))
        if group := next(near, None):
            group.append(vote)
        else:
            groups.append([vote])
    return tuple(sorted(map(_mean, groups), key=lambda place: -place.weight))


def _mean(votes: list[MarkPlace]) -> MarkPlace:
    weights, *fields = zip(*votes, strict=True)
    shares = np.divide(weights, sum(weights))
    at, height, radius, stretch = (np.array(own).T.dot(shares).T for own in fields)
    return MarkPlace(sum(weights), at, float(height), float(radius), stretch)
