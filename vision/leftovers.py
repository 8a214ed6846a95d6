"""Finds what stands out from the surface at the dice's size, without the detector's help."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.crops import shrink
from vision.detector import Detection
from vision.network import Array, peaks
from vision.reading import Box, Image

_SIDE = 6  # pixels across a die, in the reduced picture
_INNER, _OUTER = (_SIDE - 1,) * 2, (2 * _SIDE + 1,) * 2
_SHARE = 0.2  # of the contrast of the faintest die found, from which something else stands out too
_RING = [
    (round(_SIDE * math.cos(n * math.pi / 4)), round(_SIDE * math.sin(n * math.pi / 4))) for n in range(8)
]
_MAX_PEAKS, _MAX_LEFTOVERS = 24, 4


def leftovers(image: Image, window: Box, size: float, dice: Sequence[Detection] = ()) -> list[Detection]:
    """Patches of the window that are `size` across and none of `dice`, the most striking first."""
    left, top, width, height = window
    if min(width, height) < 2 * size:
        return []
    scale = _SIDE / size
    small = shrink(
        image[top : top + height, left : left + width], (round(width * scale), round(height * scale))
    )
    contrast, taken = _contrast(small), np.zeros(small.shape[:2], np.uint8)
    places = [(round((die.x - left) * scale - 0.5), round((die.y - top) * scale - 0.5)) for die in dice]
    blurred = cv2.blur(contrast, _INNER)
    own = [float(blurred[y, x]) for x, y in places if 0 <= y < small.shape[0] and 0 <= x < small.shape[1]]
    floor = _SHARE * max(min(own, default=60), 15)
    for die, place in zip(dice, places, strict=True):
        cv2.circle(taken, place, round(0.68 * die.size * scale), (1,), -1)
    contrast[taken > 0] = 0
    # An edge or a big object has as much contrast beside a place as at it.
    standing = np.asarray(cv2.blur(contrast, _INNER) - 1.3 * cv2.blur(contrast, _OUTER), np.float32)
    colours, kept = np.asarray(cv2.blur(small, _INNER), np.float32), list(dice)
    isolated = [(_isolation(colours, taken, *at), at) for at in peaks(standing, floor)[:_MAX_PEAKS]]
    for isolation, (row, column) in sorted(isolated, reverse=True):
        x, y = left + (column + 0.5) / scale, top + (row + 0.5) / scale
        if isolation > floor and all(math.hypot(x - other.x, y - other.y) > 0.7 * size for other in kept):
            kept.append(Detection(x, y, size, 0))
    return kept[len(dice) :][:_MAX_LEFTOVERS]


def _contrast(small: Image) -> Image:
    """How far each pixel is from the surface round it, which is the median over several dice's lengths."""
    height, width = small.shape[:2]
    coarse = shrink(small, (max(width // 4, 1), max(height // 4, 1)))
    surface = cv2.resize(cv2.medianBlur(coarse, 5), (width, height))
    blue, green, red = cv2.split(cv2.absdiff(small, surface))
    return np.asarray(cv2.max(cv2.max(blue, green), red), np.uint8)


def _isolation(colours: Array, taken: Image, row: int, column: int) -> float:
    """How much a place differs from all but one of eight places round it, as a corner does not."""
    columns, rows = np.add(_RING, (column, row)).clip(0, (taken.shape[1] - 1, taken.shape[0] - 1)).T
    differences = np.abs(colours[rows, columns] - colours[row, column]).max(axis=1)
    return float(np.sort(np.where(taken[rows, columns], 255, differences))[1])
