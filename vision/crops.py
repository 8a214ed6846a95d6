"""Cuts out and levels the networks' inputs, the same way in training and in play."""

import math

import cv2
import numpy as np

from vision.network import Array
from vision.reading import Image

CROP = 48  # pixels across the face network's input
SPAN = 1.85  # the same, in sides of the die
MARK_CROP = 32  # pixels across the mark network's input
MARK_SPAN = 2.1  # the same, in heights of a numeral or radii of a symbol's facet
KEPT_PIXELS, KEPT_SPAN = 160, 2.4  # a taught die's stored crop: pixels across, and sides of the die
STRIDE = 4  # pixels per cell of the detector's output
_BEYOND = (110, 110, 110)  # what lies past the picture's edge


def shrink(image: Image, size: tuple[int, int]) -> Image:
    """Resize without aliasing. Halving first is several times faster than INTER_AREA at an odd ratio."""
    resized: cv2.typing.MatLike = image
    while resized.shape[1] >= size[0] * 2 and resized.shape[0] >= size[1] * 2:
        height, width = resized.shape[0] // 2, resized.shape[1] // 2
        resized = cv2.resize(resized, (width, height), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(resized, size, interpolation=cv2.INTER_LINEAR), np.uint8)


def turning(turn: float, mirror: int = 1) -> Array:
    """The 2x2 map that turns by so many radians, after mirroring left to right if `mirror` is -1."""
    cos, sin = math.cos(turn), math.sin(turn)
    return np.array([[cos * mirror, -sin], [sin * mirror, cos]], np.float32)


def cut(image: Image, x: float, y: float, axes: Array, pixels: int = CROP) -> Image:
    """The crop centred on (x, y). `axes` is the 2x2 map from the crop's pixels to the picture's."""
    step = float(np.hypot(axes[0, 0], axes[1, 0]))
    fine = 1 if step < 1.35 else 2 if step < 3.2 else 4
    side = pixels * fine
    placing = np.empty((2, 3))
    placing[:, :2] = axes / fine
    placing[:, 2] = (x, y) - placing[:, :2].sum(axis=1) * (side - 1) / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = np.asarray(
        cv2.warpAffine(image, placing, (side, side), flags=flags, borderValue=_BEYOND), np.uint8
    )
    return crop if fine == 1 else shrink(crop, (pixels, pixels))


def crop_at(image: Image, x: float, y: float, size: float) -> Image:
    """A die's crop, to be stored and taught from."""
    return cut(
        image, x, y, np.eye(2, dtype=np.float32) * np.float32(size * KEPT_SPAN / KEPT_PIXELS), KEPT_PIXELS
    )


def level_crops(crops: Array) -> Array:
    """Give each crop's middle the same brightness and contrast, so that a dim die reads like any other."""
    rim, levelled = crops.shape[1] * 5 // 24, np.empty_like(crops)
    for crop, own in zip(crops, levelled, strict=True):
        mean, spread = (it.item() for it in cv2.meanStdDev(crop[rim:-rim:2, rim:-rim:2].ravel()))
        np.multiply(crop - mean, 1 / (spread + 5), out=own)
    return levelled.clip(-4, 4, out=levelled)


def level_scenes(scenes: Array) -> Array:
    """Undo a picture's exposure, within reason."""
    sample = scenes[:, ::4, ::4].reshape(len(scenes), -1)
    mean = sample.mean(axis=1)[:, None, None, None]
    levelled = scenes - mean
    levelled *= 2.5 / (mean + 40)
    return np.asarray(levelled, np.float32)
