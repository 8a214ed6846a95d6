"""What uneven light and a cheap camera do to a clean drawing."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render.tables import noise, to_image


def _relight(rng: Generator, picture: Image) -> Image:
    size = picture.shape[1], picture.shape[0]
    light = 1 + noise(rng, size, 170) * rng.uniform(0, 0.18)
    if rng.random() < 0.25:  # something casts a shadow over part of the table
        edge = noise(rng, size, rng.uniform(60, 200)) * rng.uniform(2, 25)
        light *= 1 - edge.clip(0, 1) * rng.uniform(0.2, 0.7)
    exposure = rng.choice(
        [rng.uniform(0.75, 1.15), rng.uniform(0.25, 0.75), rng.uniform(1.15, 1.6)], p=[0.7, 0.2, 0.1]
    )
    cast = np.exp(rng.normal(0, 0.04, 3) + rng.normal(0, 0.1) * np.array([-1, 0, 1])) * exposure
    haze = (noise(rng, size, 90).clip(0, 2) + 0.3) * (rng.uniform(0, 45) if rng.random() < 0.2 else 0)
    planes = [
        plane * (light * float(gain)) + haze for plane, gain in zip(cv2.split(picture), cast, strict=True)
    ]
    return to_image(np.asarray(cv2.merge(planes), np.float32))


def _shake(rng: Generator, picture: Image, length: float) -> Image:
    path = np.zeros((9, 9), np.float32)
    step = np.clip(rng.normal(0, length, 2), -4, 4)
    cv2.polylines(path, [np.rint([4 - step, 4 + step]).astype(np.int32)], False, (1,))
    return np.asarray(cv2.filter2D(picture, -1, path / path.sum()), np.uint8)


def photograph(rng: Generator, picture: Image, die_size: float) -> Image:
    """Spoil a picture, stopping short of making dice of `die_size` pixels unreadable."""
    spoilt: cv2.typing.MatLike = _relight(rng, picture)
    if rng.random() < 0.08:
        spoilt = _shake(rng, np.asarray(spoilt, np.uint8), die_size * 0.035)
    spoilt = cv2.GaussianBlur(spoilt, (0, 0), 0.3 + min(die_size, 70) * 0.055 * rng.random() ** 2.5)
    if rng.random() < 0.3:
        sharpen = rng.uniform(0.3, 1.3)
        spoilt = cv2.addWeighted(spoilt, 1 + sharpen, cv2.GaussianBlur(spoilt, (0, 0), 1.5), -sharpen, 0)
    grain = rng.standard_normal(picture.shape, np.float32) * (0.5 + 7 * rng.random() ** 3)
    spoilt = to_image(grain + np.asarray(spoilt, np.uint8))
    if rng.random() < 0.55:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35 if die_size > 25 else 65, 96))]
        spoilt = cv2.imdecode(cv2.imencode(".jpg", spoilt, quality)[1], cv2.IMREAD_COLOR)
    return np.asarray(spoilt, np.uint8)
