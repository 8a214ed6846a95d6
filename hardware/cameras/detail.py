"""A phone's detailed picture, and whether it can stand for a later frame that came only small."""

from functools import cached_property

import cv2
import numpy as np

from hardware.cameras import jpeg
from hardware.cameras.frame import Image
from hardware.cameras.shots import Shot

SAME_MOMENT_S = 0.01
FRESH_S = 0.35  # for so long, a shadow or a trembling camera doesn't spoil it
CHANGE = 14  # grey levels
_NEAR = np.ones((5, 5), np.uint8)


class Detail:
    def __init__(self, shot: Shot) -> None:
        self._shot = shot
        self._look: Image | None = None  # of the small picture that was taken with it, which compares better

    @cached_property
    def picture(self) -> Image:
        return jpeg.full(self._shot.jpeg)

    def shows(self, shot: Shot) -> bool:
        """Give it each later shot, in order."""
        age, look = shot.taken - self._shot.taken, np.asarray(cv2.blur(shot.small, (2, 2)), np.uint8)
        if self._look is None and age < SAME_MOMENT_S:
            self._look = look
        if self._look is None or self._look.shape != look.shape:
            return False
        if cv2.norm(look, self._look, cv2.NORM_INF) <= CHANGE:
            return True
        return age < FRESH_S and not _has_news(look, self._look) and not _has_news(self._look, look)


def _has_news(one: Image, other: Image) -> bool:
    """Whether `one` shows what `other` has nowhere near, once they are lit alike."""
    light = cv2.subtract(cv2.blur(one, (25, 25)), cv2.blur(other, (25, 25)), dtype=cv2.CV_16S)
    lit = cv2.add(other, light, dtype=cv2.CV_8U)
    excess = cv2.max(cv2.subtract(one, cv2.dilate(lit, _NEAR)), cv2.subtract(cv2.erode(lit, _NEAR), one))
    return cv2.minMaxLoc(excess)[1] > CHANGE
