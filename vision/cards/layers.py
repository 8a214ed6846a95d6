"""Brings two aligned faces into the same light and focus, as layers for the network that compares them."""

from functools import lru_cache

import cv2
import numpy as np

from vision.cards.faces import printed_area
from vision.pixels import Floats, Picture, blurred, floats, resized, size_of

LOGS = np.log(np.arange(256, dtype=np.float32) + 12)
AXES = np.array([[1 / 3, 1 / 3, 1 / 3], [0, -0.7, 0.7], [0.8, -0.4, -0.4]], np.float32)
MAX_TINT = 0.3  # in logarithms: any more is taken for the card's own colour
SHRINK = 6
RIM = 32  # pixels in which some table may show


def layers(taught: Picture, seen: Picture, is_round: bool) -> Floats:
    """Four of the difference, the same four of the mean, and how far each pixel is from the rim.

    The four are brightness, two of colour, and brightness with the sharper face blurred to match the other.
    """
    depth = _depth(size_of(taught), is_round)
    mask = np.minimum(depth * RIM / 4, 1)
    first, second = (list(cv2.split(cv2.transform(it, AXES))) for it in _equally_lit(taught, seen, depth))
    soft = _equally_sharp(floats(first[0]), floats(second[0]), depth)
    planes = np.empty((9, *depth.shape), np.float32)  # in the network's order, which spares a copy
    for index, (one, other) in enumerate(zip([*first, soft[0]], [*second, soft[1]], strict=True)):
        planes[index], planes[index + 4] = (one - other) * mask, (one + other) / 2
    planes[8] = depth
    return planes.transpose(1, 2, 0)


@lru_cache(2)
def _depth(size: tuple[int, int], is_round: bool) -> Floats:
    inside = printed_area(size, is_round).astype(np.uint8)
    return floats(np.minimum(cv2.distanceTransform(inside, cv2.DIST_L2, 3) / RIM, 1))


def _equally_lit(taught: Picture, seen: Picture, depth: Floats) -> tuple[Floats, Floats]:
    """Both with the taught face's contrast and shadows, and its palest print at 1."""
    small = taught.shape[1] // SHRINK, taught.shape[0] // SHRINK
    first, second = (floats(cv2.LUT(resized(face, small), LOGS)) for face in (taught, seen))
    inside = resized(depth, small) > 0.2
    greys = first.mean(axis=2), second.mean(axis=2)
    contrasts = [(grey - blurred(grey, 3.9))[inside].std() + 0.005 for grey in greys]
    power = float(np.clip(contrasts[0] / contrasts[1], 0.5, 2))
    light = _without_print(greys[0] - power * greys[1])
    second = floats(power * second + light[..., None])
    palest = np.minimum(first.min(axis=2), second.min(axis=2))
    paper = inside & (palest >= np.percentile(palest[inside], 88))
    whites = first[paper].mean(axis=0), second[paper].mean(axis=0)
    tints = [np.clip(white - white.mean(), -MAX_TINT, MAX_TINT) for white in whites]
    top = np.percentile(first.max(axis=2)[inside], 95) - tints[0].max()
    lit = [
        floats(cv2.LUT(face, floats(np.exp(exponent * LOGS[:, None] - tint - top))[None]))
        for face, exponent, tint in zip((taught, seen), (1, power), tints, strict=True)
    ]
    gain = cv2.merge([cv2.resize(np.exp(light), size_of(seen))] * 3)
    return np.minimum(lit[0], 1.6), floats(np.minimum(lit[1] * gain, 1.6))


def _without_print(ratios: Floats) -> Floats:
    """A wide median follows the edge of a shadow, but not a stroke that only one face has."""
    middle = np.median(ratios)
    levels = np.clip((np.pad(ratios[2:-2, 2:-2], 2, "edge") - middle) * 100 + 128, 0, 255).astype(np.uint8)
    return floats((floats(cv2.medianBlur(levels, 15)) - 128) / 100 + middle)


def _equally_sharp(first: Floats, second: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The sharper is blurred for as long as that makes them more alike."""
    faces = [first, second]
    edges = [(face - blurred(face, 4)) * weights for face in faces]
    sharpness = [cv2.norm(it - blurred(it, 1)) / (cv2.norm(it) + 1e-6) for it in edges]
    sharper, best, best_sigma = int(np.argmax(sharpness)), -np.inf, 0.1
    for sigma in 0.1, 0.7, 1.1, 1.6, 2.3, 3.2:
        softer = blurred(edges[sharper], sigma)
        if (likeness := float(np.vdot(softer, edges[1 - sharper])) / (cv2.norm(softer) + 1e-6)) <= best:
            break
        best, best_sigma = likeness, sigma
    faces[sharper] = blurred(faces[sharper], best_sigma)
    return faces[0], faces[1]
