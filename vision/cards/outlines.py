"""Finds the rectangles and discs in a picture that may be a card."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.cards.rectangles import rectangles
from vision.pixels import Floats, Picture, floats, moved, scaling, shrunk, size_of

SEARCH_SIDE = 400
MIN_AREA = 0.015  # of the picture
MAX_ELONGATION = 2.3
MAX_OUTLINES = 6
SOUND = 0.08  # the misfit of an outline that is traced all round
BOX = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Outline:
    corners: Floats  # clockwise; for a disc, those of the box around it
    is_round: bool = False

    @cached_property
    def area(self) -> float:
        return cv2.contourArea(self.corners)

    @cached_property
    def sides(self) -> tuple[float, float]:
        """The length from the first corner to the second, and from the second to the third."""
        lengths = np.linalg.norm(self.corners - np.roll(self.corners, -1, axis=0), axis=1)
        return float(lengths[::2].mean()), float(lengths[1::2].mean())

    def turned(self, quarters: float) -> "Outline":
        """The same outline, starting from another corner. Only a disc turns by parts of a quarter."""
        square = floats(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]))
        cos, sin = np.cos(quarters * np.pi / 2), np.sin(quarters * np.pi / 2)
        corners = square @ np.array([[cos, sin], [-sin, cos]])
        return Outline(moved(corners, cv2.getPerspectiveTransform(square, self.corners)), self.is_round)

    def upright(self) -> "Outline":
        """Started so that the card stands on a short side, as nearly as it lies."""
        if self.is_round:
            return self
        turns = [self.turned(quarters) for quarters in range(4)]
        tall = [turn for turn in turns if turn.sides[0] <= turn.sides[1]]
        return min(tall, key=lambda turn: float(turn.corners[:2, 1].sum()))

    def holds(self, other: "Outline") -> bool:
        shared = cv2.intersectConvexConvex(self.corners, other.corners)[0]
        return other.area < self.area and shared > 0.95 * other.area

    def is_near(self, other: "Outline", share: float) -> bool:
        gaps = np.linalg.norm(self.corners[:, None] - other.corners, axis=2).min(axis=1)
        if self.is_round and other.is_round:
            apart = np.linalg.norm(self.corners.mean(axis=0) - other.corners.mean(axis=0))
            gaps = apart + abs(self.area**0.5 - other.area**0.5)
        return self.is_round == other.is_round and bool(gaps.max() < share * self.area**0.5)


def whole(size: tuple[int, int]) -> Outline:
    width, height = size
    return Outline(floats(np.array([[0, 0], [width, 0], [width, height], [0, height]]) - 0.5))


def find_outlines(image: Picture, max_misfit: float = 0.4) -> list[Outline]:
    """The likeliest card first. The whole picture is always among them, since it may be a tight crop."""
    small = shrunk(image, SEARCH_SIDE)
    small = cv2.convertScaleAbs(small, alpha=235 / max(float(np.percentile(small[::4, ::4], 99)), 60))
    found = [(misfit, Outline(corners)) for misfit, corners in rectangles(small, max_misfit)]
    found = [(misfit + 0.15 * _takes_in_table(it, small), it) for misfit, it in found if is_card_shaped(it)]
    found += [(0.6 * (1 - min(disc.sides) / max(disc.sides)), disc) for disc in _discs(small)]
    kept = _distinct([it for it in found if MIN_AREA < it[1].area / small[..., 0].size < 0.97])
    shapes, frame = [shape for _, shape in kept], whole(size_of(small))
    sound = [it for misfit, it in kept if misfit < SOUND + (it is shapes[0]) * it.area / frame.area]
    card = _innermost_card(frame, sound, small)
    others = [shape for shape in [frame, *shapes] if shape is not card]
    enlarge = scaling(size_of(small), size_of(image))
    return [Outline(moved(o.corners, enlarge), o.is_round) for o in [card, *others][:MAX_OUTLINES]]


def _discs(small: Picture) -> Iterator[Outline]:
    """Traced in two ways, since each fails on some table."""
    small = cv2.GaussianBlur(small, (3, 3), 0)
    edges = cv2.morphologyEx(cv2.Canny(small, 30, 80), cv2.MORPH_CLOSE, BOX)
    bright = cv2.threshold(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_OTSU)[1]
    for mask in edges, cv2.medianBlur(bright, 5):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(contour) > 3 * (MIN_AREA * mask.size) ** 0.5 and (disc := _disc(cv2.convexHull(contour))):
                yield disc


def _takes_in_table(shape: Outline, small: Picture) -> bool:
    """Whether one side is paler inside and another outside, as when a neighbour's edge is taken for one."""
    along = np.linspace(0.1, 0.9, 9)[:, None, None]
    rim = shape.corners * along + np.roll(shape.corners, 1, axis=0) * (1 - along)
    outward = rim - shape.corners.mean(axis=0)
    step = 3 * outward / np.linalg.norm(outward, axis=2, keepdims=True)
    inside, outside = (
        cv2.remap(small, floats(at), np.empty(0), cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        for at in (rim - step, rim + step)
    )
    steps = np.median(floats(inside) - floats(outside), axis=0).mean(axis=1)
    return bool(min(steps.max(), -steps.min()) > 0.25 * np.abs(steps).max())


def _disc(hull: Picture) -> Outline | None:
    if len(hull) < 12:
        return None
    area = cv2.contourArea(hull)
    centre, axes, degrees = cv2.fitEllipse(hull)
    if not min(axes) > 0.7 * max(axes) or abs(area / (np.pi / 4 * axes[0] * axes[1]) - 1) > 0.03:
        return None
    box = floats(cv2.boxPoints((centre, axes, degrees)))
    unit = moved(floats(hull), cv2.getPerspectiveTransform(box, whole((2, 2)).corners - 0.5))
    return Outline(box, is_round=True) if np.linalg.norm(unit, axis=1).std() < 0.025 else None


def is_card_shaped(shape: Outline) -> bool:
    sides = shape.corners - np.roll(shape.corners, -1, axis=0)
    sides /= np.linalg.norm(sides, axis=1, keepdims=True) + 1e-6
    skew = np.abs((sides * np.roll(sides, 1, axis=0)).sum(axis=1)).max()
    is_clockwise = cv2.contourArea(shape.corners, oriented=True) > 100
    return bool(is_clockwise and skew < 0.5 and max(shape.sides) < MAX_ELONGATION * min(shape.sides))


def _distinct(found: list[tuple[float, Outline]]) -> list[tuple[float, Outline]]:
    """The best fit of each shape. Size counts as well as fit, since a card has panels printed on it."""
    kept: list[tuple[float, Outline]] = []
    for misfit, shape in sorted(
        found, key=lambda pair: pair[0] + 3 * pair[0] ** 2 - 0.3 * np.log(pair[1].area)
    ):
        # A sound outline near another may be a border's other edge. A poor one is just a poor fit.
        if not any(shape.is_near(other, 0.06 if misfit < best + 0.05 else 0.25) for best, other in kept):
            kept.append((misfit, shape))
    return kept


def _innermost_card(frame: Outline, shapes: list[Outline], small: Picture) -> Outline:
    """Go inwards from picture to tray to card, and stop before a panel that is printed on the card."""
    outer, ink = frame, cv2.Canny(cv2.GaussianBlur(small, (3, 3), 0), 100, 200)
    shapes = [shape for shape in shapes if not _is_bare_frame(shape, small)]
    while inner := next((shape for shape in shapes if _is_well_inside(shape, outer, frame)), None):
        if _is_printed_on(inner, outer, ink, outer is frame):
            break
        outer = inner
    return outer


def _is_bare_frame(shape: Outline, small: Picture) -> bool:
    """A small, upright shape that has the same paper inside as around it."""
    x, y, width, height = cv2.boundingRect(shape.corners.clip(0))
    if shape.area > 0.12 * small[..., 0].size or shape.area < 0.85 * width * height:
        return False
    inside = small[y : y + height, x : x + width]
    papers = np.percentile(inside, (50, 70, 90), axis=(0, 1)), np.median(small[::4, ::4], axis=(0, 1))
    return bool(np.abs(papers[0] - papers[1]).max(axis=1).min() < 20)


def _is_well_inside(shape: Outline, outer: Outline, frame: Outline) -> bool:
    return outer is frame or (outer.holds(shape) and shape.area < 0.42 * outer.area)


def _is_printed_on(inner: Outline, outer: Outline, ink: Picture, is_frame: bool) -> bool:
    """A panel is square to its card and has print around it. A card lies anyhow, on a plainer ground."""
    unit = moved(inner.corners, cv2.getPerspectiveTransform(outer.corners, whole((1, 1)).corners))
    spans = np.ptp(unit, axis=0)
    is_square_on = inner.is_round or inner.area / outer.area > 0.9 * spans.prod()
    is_centred = np.abs(unit.mean(axis=0)).min() < 0.03
    if is_frame and not (is_square_on and is_centred and spans.max() > 0.7 and spans.min() < 0.6):
        return False
    ring = np.zeros(ink.shape, np.uint8)
    for shape, growth, value in (outer, 0.93, 255), (inner, 1.15, 0):
        centre = shape.corners.mean(axis=0)
        cv2.fillConvexPoly(
            ring, np.rint(centre + (shape.corners - centre) * growth).astype(np.int32), (value,)
        )
    inked = cv2.mean(ink, ring)[0] / 255
    if outer.is_round or outer.area < 0.4 * ink.size or inner.area < 0.06 * outer.area:
        return True
    return inked > (0.003 if is_square_on else 0.02)
