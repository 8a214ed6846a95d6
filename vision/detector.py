"""The first stage: where in a picture there may be dice, and how big."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from vision.crops import STRIDE, level_scenes, shrink
from vision.network import Network, peaks, sigmoid
from vision.reading import Image

_BLOCK = 16  # the network halves a picture four times
_MAX_DETECTIONS = 150


class Detection(NamedTuple):
    """A die's centre and side in pixels, and the detector's belief in it from 0 to 1."""

    x: float
    y: float
    size: float
    score: float

    @property
    def is_faint(self) -> bool:
        return self.score < 0.25


class Detector:
    """Finds dice whose sides are 8 to 60 pixels at the scale that it is asked to scan."""

    def __init__(self, path: Path) -> None:
        self._network = Network(path, ("cells",))

    def scan(self, image: Image, long_side: float, floor: float) -> list[Detection]:
        """Look at the picture resized to `long_side`. The detections are in the given picture's pixels."""
        height, width = image.shape[:2]
        blocks = long_side / max(height, width) / _BLOCK
        size = max(1, round(width * blocks)) * _BLOCK, max(1, round(height * blocks)) * _BLOCK
        scene = level_scenes(shrink(image, size)[None].astype(np.float32))
        cells = self._network.run(scene)[0][0]
        heat, across, down = sigmoid(cells[0]), width / size[0], height / size[1]
        detections = []
        for row, column in peaks(heat, floor)[:_MAX_DETECTIONS]:
            dx, dy, growth = cells[1:4, row, column].clip(-3, 3).tolist()
            side = 20 * 2.718282**growth
            x, y = (column + 0.5) * STRIDE + dx * side / 4, (row + 0.5) * STRIDE + dy * side / 4
            score = float(heat[row, column])
            detections.append(
                Detection(x * across - 0.5, y * down - 0.5, side * (across * down) ** 0.5, score)
            )
        return detections
