"""Finds every die in a picture, and everything that may be one."""

import math
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import NamedTuple

from vision.detector import Detection, Detector
from vision.faces import EMBLEM, FaceReader, PippedCandidate
from vision.filtering import (
    Candidate,
    explains,
    is_clear,
    is_inside,
    is_plain,
    second_chances,
    shows_a_face,
    split_candidates,
    takes_in,
)
from vision.kinds import SYMBOL
from vision.leftovers import leftovers
from vision.marks import MarkReader
from vision.network import MODELS
from vision.outputs import SYMBOLS
from vision.reading import Image, TraySetup
from vision.search import is_in_tray, search, windows
from vision.shapes import ShapedCandidate, ShapeReader

_MAX_FAINT = 4
_SIZES = (0.04, 0.06, 0.09, 0.135, 0.2, 0.3)  # that a die may have, over the picture's shorter side
_BLANK = 0.2  # the networks learnt plain cubes both as dice and as clutter, so they give one little belief
_UNDETECTED = 0.45  # stands in for the detector's score at a place that it didn't offer
_GUESSED = 0.1  # a score too low for anything but a taught face to make it a die
_TOO_SMALL_FOR_MARKS = 22  # pixels across a die
_TOO_SMALL_FOR_SYMBOLS = 32  # under which glare on pips looks like one


class Found(NamedTuple):
    dice: list[Candidate]
    suspects: list[Candidate]  # may be dice
    faint: list[Candidate]  # they stand out, but don't look like dice. The likeliest come first


class CandidateFinder:
    """Pipped dice have a detector and a network of their own, which are quicker and surer of them."""

    def __init__(self, models: Path) -> None:
        self._pipped_detector = Detector(models / "detector.onnx")
        self._faces = FaceReader(models)
        # A folder that was trained for pipped dice alone has only those two networks.
        others = models if (models / "marks.onnx").exists() else MODELS
        self._any_detector = Detector(others / "any-detector.onnx")
        self.shapes, self.marks = ShapeReader(others), MarkReader(others)

    def find(self, image: Image, setup: TraySetup, thorough: bool = False) -> Found:
        """Unless `thorough`, a colour picture of only clear pipped dice is not searched for other kinds."""
        detections = search(self._pipped_detector, image, setup)
        seen = self._examine_all(image, detections, [], lenient=False)
        seen += filter(shows_a_face, [self._examine(image, hit) for hit in second_chances(seen, detections)])
        if thorough or not _has_only_pips(seen):
            seen = self._examine_all(image, search(self._any_detector, image, setup), seen, lenient=True)
            seen = self._as_wholes(image, seen)
            seen += self._close_up(image, seen) if setup == TraySetup() else []
        seen = [it for it in seen if not _is_mark(it, setup, image)]
        dice, suspects = split_candidates(seen)
        rest = self._leftovers(image, setup, dice) if dice else []
        for it in rest:
            if not any(explains(die, it) for die in dice):
                dice, suspects = self._with_leftover(image, it, dice, suspects)
        rest += self._standouts(image, setup) if thorough and not dice else []
        faint = [it for it in (*seen, *rest) if it not in (*dice, *suspects)]
        faint = [it for it in faint if not any(explains(die, it) and not is_inside(die, it) for die in dice)]
        return Found(dice, suspects, sorted(faint, key=lambda it: -it.score)[:_MAX_FAINT])

    def shaped(self, image: Image, seen: Detection | Candidate) -> ShapedCandidate:
        """As a die without pips, with the place of its top face."""
        if isinstance(seen, ShapedCandidate):
            return seen
        return self.shapes.examine(
            image, self.shapes.glance(image, Detection(seen.x, seen.y, seen.size, seen.score))
        )

    def _examine_all(
        self, image: Image, detections: list[Detection], before: list[Candidate], lenient: bool
    ) -> list[Candidate]:
        seen = list(before)
        for hit in detections:
            if not hit.is_faint and not any(_settles(die, hit, lenient) for die in seen):
                seen.append(self._examine(image, hit, lenient))
        return seen

    def _examine(self, image: Image, hit: Detection, lenient: bool = False) -> Candidate:
        """A die is taken to have pips unless its marks are legible, or with `lenient`, it just looks so."""
        pipped = self._faces.examine(image, hit)
        # No numeral passes for three pips or more in their places, but one may for a 1 or a 2.
        is_many = pipped.is_legible and pipped.face > 2 and pipped.chances[pipped.face] > 0.9
        if is_many or (pipped.is_die > 0.5 and pipped.size < _TOO_SMALL_FOR_MARKS):
            return pipped
        shaped = self.shapes.glance(image, hit)
        if shaped.is_die < 0.3 or shaped.has_pips > 0.6:
            return pipped.seconded(shaped.is_die * shaped.has_pips) if pipped.is_legible else pipped
        shaped = self._with_marks(image, shaped)
        return shaped if _is_marked(shaped, pipped, lenient) else pipped

    def _as_wholes(self, image: Image, seen: list[Candidate]) -> list[Candidate]:
        """A bold symbol on a pale die looks like a small dark die, so look at twice the size too."""
        for part in sorted(seen, key=lambda it: -it.score):
            if (
                part.score > 0.4
                and part in seen
                and not is_plain(part)
                and (whole := self._whole(image, part))
            ):
                seen = [
                    *(it for it in seen if not _is_print(it, whole)),
                    whole,
                ]
        return seen

    def _whole(self, image: Image, part: Candidate) -> ShapedCandidate | None:
        wider = self.shapes.glance(image, Detection(part.x, part.y, 1.9 * part.size, part.score))
        if wider.is_die < 0.3 or wider.has_pips > 0.3:
            return None
        whole = self._with_marks(image, wider)
        return whole if whole.is_die > 0.5 and is_inside(part, whole) else None

    def _with_marks(self, image: Image, first: ShapedCandidate) -> ShapedCandidate:
        shaped = self.shapes.examine(image, first)
        if shaped.is_die > 0.9 and shaped.has_pips < 0.5:
            return replace(shaped, texts=self.marks.read(image, shaped.tops[0], shaped.symbol_odds))
        return shaped

    def _close_up(self, image: Image, seen: list[Candidate]) -> list[Candidate]:
        """One die that fills the picture leaves the detectors no surface to tell it from."""
        height, width = image.shape[:2]
        short = min(height, width)
        if max(height, width) > 1.6 * short or any(is_clear(it) and it.size > 0.4 * short for it in seen):
            return []
        first = self.shapes.glance(image, Detection(width / 2, height / 2, short * 0.52, 0))
        die = self._examine(image, Detection(first.x, first.y, first.size, _UNDETECTED), lenient=True)
        return [die if die.is_die > 0.9 else replace(die, score=_GUESSED)]

    def _leftovers(self, image: Image, setup: TraySetup, dice: list[Candidate]) -> list[Candidate]:
        """What the detectors passed over, though it stands out at the dice's size."""
        places, size = (
            [Detection(it.x, it.y, it.size, it.score) for it in dice],
            median(it.size for it in dice),
        )
        hits = (hit for window in windows(image, setup) for hit in leftovers(image, window, size, places))
        found = [
            self._examine(image, hit._replace(score=_UNDETECTED), lenient=True)
            for hit in hits
            if is_in_tray(hit, image, setup)
        ]
        return [it for it in found if not _is_mark(it, setup, image)]

    def _with_leftover(
        self, image: Image, thing: Candidate, dice: list[Candidate], suspects: list[Candidate]
    ) -> tuple[list[Candidate], list[Candidate]]:
        """Beside symbol dice, a plain cube is taken for a blank face. Elsewhere it is likelier a marker."""
        others = [it for it in suspects if not explains(thing, it)]
        if isinstance(thing, ShapedCandidate) and thing.numeral > 0.9:
            return [*dice, thing], others
        if any(isinstance(it, ShapedCandidate) and it.texts.get(SYMBOL, 0) > 0.5 for it in dice):
            shaped = self.shaped(image, thing)
            if shaped.is_die * shaped.styles[SYMBOLS] > _BLANK and not any(
                takes_in(it, shaped) for it in dice
            ):
                return [*dice, shaped], others
        return (dice, [*others, thing]) if _is_die_like(thing) else (dice, suspects)

    def _standouts(self, image: Image, setup: TraySetup) -> list[Candidate]:
        """With no die to go by: what stands out at any size, scored by how much it looks like a die."""
        sizes = (
            [setup.die_size * image.shape[1]]
            if setup.die_size
            else [it * min(image.shape[:2]) for it in _SIZES]
        )
        hits = [
            hit
            for part in windows(image, setup)
            for size in sizes
            for hit in leftovers(image, part, size)[:1]
        ]
        found = [self.shaped(image, hit) for hit in hits if is_in_tray(hit, image, setup)]
        return [replace(it, score=it.is_die) for it in found if not _is_mark(it, setup, image)]


def _is_marked(shaped: ShapedCandidate, pipped: PippedCandidate, lenient: bool) -> bool:
    """Which of two views of one die to believe: that it has numerals or symbols, or that it has pips."""
    if pipped.is_legible and pipped.is_die > 0.5:
        is_numbered = shaped.numeral > 0.8 and shaped.has_pips < 0.05
        return is_numbered or shaped.numeral > max(pipped.certainty + 0.2, 0.5)
    if pipped.is_die > 0.9 and pipped.chances[EMBLEM] < 0.3 and shaped.size < _TOO_SMALL_FOR_SYMBOLS:
        return shaped.numeral > 0.5
    return shaped.is_legible or (lenient and shaped.is_die > max(pipped.is_die, 0.8))


def _is_print(part: Candidate, die: ShapedCandidate) -> bool:
    """Whether it is a symbol on the die, rather than a die in a tray."""
    return is_inside(part, die) and part.size > 0.25 * die.size and not is_plain(part)


def _has_only_pips(seen: list[Candidate]) -> bool:
    clear = [it for it in seen if is_clear(it)]
    return bool(clear) and all(isinstance(it, PippedCandidate) for it in clear)


def _settles(die: Candidate, hit: Detection, lenient: bool) -> bool:
    """Whether `hit` needs no look. What is much larger may be a die on which one mark was taken for a die."""
    if lenient and not die.is_legible:
        return False
    is_larger = (lenient or isinstance(die, ShapedCandidate)) and hit.size > 1.5 * die.size
    return die.is_die > 0.99 and explains(die, hit) and not is_larger


def _is_die_like(candidate: Candidate) -> bool:
    if isinstance(candidate, PippedCandidate):
        return shows_a_face(candidate)
    return candidate.is_die > (0.97 if candidate.is_legible else 0.995)


def _is_mark(candidate: Candidate, setup: TraySetup, image: Image) -> bool:
    """Whether this is something on the empty tray. A plain die that has landed on a mark still counts."""
    height, width = image.shape[:2]
    gaps = (math.hypot(x * width - candidate.x, y * height - candidate.y) for x, y in setup.marks)
    gap = min(gaps, default=math.inf) / candidate.size
    return gap < (0.08 if candidate.is_die > 0.99 and candidate.is_legible else 0.4)
