"""Tells whether a camera still points where it did, from the rim of its picture, where dice seldom lie."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Image

CELLS, CELL = 8, 14  # each way, and pixels to a cell
PLAIN = 0.012  # a cell whose light varies by a smaller share shows nothing to go by
ALIKE = 0.5
LEAST_CELLS = 7  # of the rim's 28; an arm or a game's pieces change fewer


class Aim:
    def __init__(self, small: Image) -> None:
        self._shape = small.shape
        self._rim = _rim(small)

    def is_same(self, other: "Aim") -> bool:
        """Also true if the table is too plain to tell."""
        strengths = np.stack([self._rim.std(axis=1), other._rim.std(axis=1)])
        likeness = (self._rim * other._rim).mean(axis=1) / (strengths.prod(axis=0) + 1e-9)
        telling = strengths.max(axis=0) > PLAIN
        changed = np.count_nonzero(telling & (likeness < ALIKE))
        most = max(LEAST_CELLS, 0.5 * np.count_nonzero(telling))
        return self._shape == other._shape and bool(changed < most)


def _rim(small: Image) -> NDArray[np.float32]:
    """A row of pixels for each cell round the edge, without the lighting."""
    side = CELLS * CELL
    log = np.log(cv2.resize(small, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) + 24)
    detail = cv2.GaussianBlur(log, (0, 0), 1) - cv2.GaussianBlur(log, (0, 0), 3)
    cells = detail.reshape(CELLS, CELL, CELLS, CELL).swapaxes(1, 2)
    is_rim = np.pad(np.zeros((CELLS - 2, CELLS - 2), bool), 1, constant_values=True)
    rim = cells[is_rim].reshape(-1, CELL * CELL)
    return np.asarray(rim - rim.mean(axis=1, keepdims=True), np.float32)
