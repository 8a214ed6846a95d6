"""Follows the camera's own movement, so that a hand-held or knocked picture can be held steady."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Image

Pose = NDArray[np.float64]  # 3 x 3: from a frame's pixels to the table's

GRID = 7  # points followed, each way
AGREEING = 0.35  # a hand or a die moves a few of the points; only the camera moves this share alike
STIRRED = 0.3  # share of the picture that must differ before the camera is suspected
LEAST_SHIFT = 0.15  # pixels


class Steadier:
    """Gives each frame's pose. A fixed camera costs one subtraction a frame."""

    def __init__(self, detail: Image) -> None:
        self._key = detail
        self._pose: Pose = np.eye(3)
        height, width = detail.shape
        steps = (np.arange(GRID) + 0.5) / GRID
        self._points = np.array([(x * width, y * height) for y in steps for x in steps], np.float32)

    def follow(self, detail: Image) -> Pose:
        """The pose of this frame: the very same array as last time while the camera keeps still."""
        if self._is_stirred(detail):
            shift = self._shift(detail)
            if shift is not None:
                self._pose = self._pose @ np.linalg.inv(np.vstack([shift, (0, 0, 1)]))
            self._key = detail
        return self._pose

    def _is_stirred(self, detail: Image) -> bool:
        _, differs = cv2.threshold(cv2.absdiff(detail, self._key), 3, 255, cv2.THRESH_BINARY)
        height, width = detail.shape
        whole = differs[: height - height % GRID, : width - width % GRID]
        regions = cv2.resize(whole, (GRID, GRID), interpolation=cv2.INTER_AREA)
        return bool(np.count_nonzero(regions > 5) >= STIRRED * regions.size)

    def _shift(self, detail: Image) -> Pose | None:
        points = self._points
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, detail, points, points.copy(), winSize=(17, 17), maxLevel=2, criteria=stop
        )
        kept = found.ravel() == 1
        if kept.sum() < AGREEING * len(points):
            return None
        before, after = points[kept], moved[kept]
        if np.median(np.abs(after - before).max(axis=1)) < LEAST_SHIFT:
            return None
        shift, agreeing = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=0.8, maxIters=100)
        if shift is None or agreeing.sum() < AGREEING * len(points):
            return None
        return np.asarray(shift, np.float64)


def realign(picture: Image, pose: Pose, to: Pose, beyond: Image) -> Image:
    """`picture` as a camera at `to` would see it. What it never showed is taken from `beyond`."""
    if pose is to:
        return picture
    height, width = picture.shape
    aligned = beyond.copy()
    warp = (np.linalg.inv(to) @ pose)[:2]
    cv2.warpAffine(picture, warp, (width, height), aligned, borderMode=cv2.BORDER_TRANSPARENT)
    return aligned
