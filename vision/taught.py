"""Faces that players have taught, and which of them a die shows."""

import math
from collections.abc import Collection
from typing import NamedTuple

from vision.appearance import Appearance, as_taught, as_thrown, difference
from vision.kinds import FACES
from vision.numerals import FaceReading
from vision.reading import Doubt, Image
from vision.shapes import ShapedCandidate

# Differences between two appearances. They were set on the rendered dice of tests/benchmarks/teaching.py.
_ALIKE = 0.34  # past which two faces are nothing alike, and so the most that a rival counts for
_FAMILIAR = 0.24  # past which a face was more likely never taught than hard to make out
_TWIN = 0.11  # up to which two faces are as alike as two pictures of one
_RATIO = 0.62  # of the difference from the next likest face, under which the likest is clearly so
_ZOOMS = (0.76, 0.87, 1, 1.15, 1.32)  # tried when in doubt, since a facet's size is only estimated


class Label(NamedTuple):
    kind: str
    face: int
    symbol: str | None  # None on a built-in kind

    @property
    def name(self) -> str:
        return self.symbol or str(self.face)


class Match(NamedTuple):
    """The likest face, how much the die differs from it, and how much from the next likest."""

    label: Label
    difference: float
    rival: float

    @property
    def doubt(self) -> Doubt | None:
        if self.difference > _FAMILIAR:
            return Doubt.UNTAUGHT
        return Doubt.UNCLEAR if self.difference > _RATIO * self.rival else None

    @property
    def is_alike(self) -> bool:
        return self.difference < _ALIKE

    @property
    def is_twin(self) -> bool:
        return self.difference < _TWIN

    @property
    def reading(self) -> FaceReading:
        slack = _RATIO * self.rival - self.difference
        confidence = 1 / (1 + math.exp(-2 - 25 * slack))
        return FaceReading(self.label.kind, self.label.face, confidence, self.doubt, self.label.symbol)


class _Example(NamedTuple):
    appearance: Appearance
    tentative: bool


class TaughtFaces:
    def __init__(self) -> None:
        self._faces: dict[Label, list[_Example]] = {}

    @property
    def kinds(self) -> set[str]:
        return {label.kind for label in self._faces}

    def add(self, kind: str, symbol: str, image: Image, die: ShapedCandidate, tentative: bool) -> None:
        """A tentative picture counts at once if the face that it is given is also the likest."""
        if kind in FACES:
            label = Label(kind, built_in_face(kind, symbol), None)
        else:
            faces = {it.symbol: it.face for it in self._faces if it.kind == kind}
            label = Label(kind, faces.get(symbol, len(faces) + 1), symbol)
        if tentative and (guess := self._likest(as_thrown(image, die), self._of([kind]))):
            tentative = guess.label != label or not guess.is_alike
        self._faces.setdefault(label, []).append(_Example(as_taught(image, die), tentative))

    def forget(self, kind: str | None) -> None:
        self._faces = {label: own for label, own in self._faces.items() if kind not in (None, label.kind)}

    def match(
        self, image: Image, die: ShapedCandidate, kinds: Collection[str], thorough: bool = True
    ) -> Match | None:
        """The likest face of these kinds, if any has been taught."""
        labels = self._of(kinds)
        first = self._likest(as_thrown(image, die), labels) if labels else None
        if first and first.doubt and thorough:
            return self._likest(as_thrown(image, die, _ZOOMS), labels)
        return first

    def lookalike(self, kind: str, symbol: str, image: Image, die: ShapedCandidate) -> Label | None:
        """Another face that this one could be taken for."""
        others = [it for it in self._faces if (it.kind, it.name) != (kind, symbol)]
        likest = self._likest(as_thrown(image, die), others) if others else None
        return likest.label if likest and likest.is_twin else None

    def _of(self, kinds: Collection[str]) -> list[Label]:
        return [label for label in self._faces if label.kind in kinds]

    def _likest(self, seen: Appearance, labels: list[Label]) -> Match | None:
        differences = {label: _least_difference(seen, self._faces[label]) for label in labels}
        least, rival = sorted([*differences.values(), math.inf, math.inf])[:2]
        return (
            Match(min(labels, key=differences.__getitem__), least, min(rival, _ALIKE))
            if least < math.inf
            else None
        )


def _least_difference(seen: Appearance, examples: list[_Example]) -> float:
    """Leaves out one tentative example, so that one wrong correction changes nothing."""
    found = sorted((difference(seen, it.appearance), it.tentative) for it in examples)
    return next((own for n, (own, tentative) in enumerate(found) if n or not tentative), math.inf)


def built_in_face(kind: str, symbol: str) -> int:
    """A face of a built-in kind is named by its number, whatever is printed on it."""
    if not (symbol.isdecimal() and int(symbol) in FACES[kind]):
        raise ValueError(f"A {kind} has no face {symbol!r}. Name the face by the number that it counts as.")
    return int(symbol)
