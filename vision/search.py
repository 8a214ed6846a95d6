"""Chooses where, and at what scales, the detector looks."""

import math
from dataclasses import replace

from vision.crops import shrink
from vision.detector import Detection, Detector
from vision.reading import Area, Box, Image, TraySetup

_FLOOR = 0.12
_FINE_PIXELS = 150_000  # 512x288 of a wide picture
_MAX_PIXELS = 330_000  # bounds the network's memory
_COARSE_SIDES = (144, 80, 48)  # for dice from a twelfth of the picture up to one that fills it
_EASY_SIZE = 17  # a die's side, in the detector's pixels, at which it is both reliable and quick
_SMALL_SIZE = 12.5
_AMPLE_SIZE = 26  # at which dice of half the size are still found
_PLAIN = 0.6  # a score that clutter seldom reaches


def search(detector: Detector, image: Image, setup: TraySetup) -> list[Detection]:
    """Every place that may hold a die, likeliest first. One die may be found more than once."""
    known, parts = (setup.die_size or 0) * image.shape[1], windows(image, setup)
    detections = (
        [hit for part in parts for hit in _scan(detector, image, part, _EASY_SIZE / known)] if known else []
    )
    # Other dice than those of the set-up are still read, only more slowly.
    other_dice = any(hit.score > 0.4 and not 0.6 < hit.size / known < 2.5 for hit in detections)
    if other_dice or all(hit.is_faint for hit in detections):
        detections = _scan_all_sizes(detector, image, windows(image, replace(setup, parts=()))[0])
    in_tray = [hit for hit in detections if is_in_tray(hit, image, setup)]
    return sorted(in_tray, key=lambda hit: hit.score, reverse=True)


def windows(image: Image, setup: TraySetup) -> list[Box]:
    """The parts of the picture to search, each with room for a die that lies on its edge."""
    known, found = (setup.die_size or 0) * image.shape[1], []
    for area in setup.parts or [setup.area or (0, 0, 1, 1)]:
        left, top, right, bottom = edges = _edges(image, area)
        margin = known * (0.5 if setup.parts else 1) or 0.08 * max(right - left, bottom - top)
        found.append(_window(image, edges, margin))
    return found


def is_in_tray(hit: Detection, image: Image, setup: TraySetup) -> bool:
    return not setup.area or _is_within(hit, _edges(image, setup.area), hit.size * 0.3)


def _edges(image: Image, area: Area) -> tuple[float, float, float, float]:
    (height, width), (x, y, across, down) = image.shape[:2], area
    return x * width, y * height, (x + across) * width, (y + down) * height


def _is_within(hit: Detection, edges: tuple[float, float, float, float], margin: float) -> bool:
    left, top, right, bottom = edges
    return left - margin < hit.x < right + margin and top - margin < hit.y < bottom + margin


def _window(image: Image, edges: tuple[float, float, float, float], margin: float) -> Box:
    """The part of the picture within `margin` of the left, top, right and bottom edges given."""
    height, width = image.shape[:2]
    left, top = (
        min(max(int(edges[0] - margin), 0), width - 1),
        min(max(int(edges[1] - margin), 0), height - 1),
    )
    right, bottom = min(math.ceil(edges[2] + margin), width), min(math.ceil(edges[3] + margin), height)
    return left, top, max(right - left, 1), max(bottom - top, 1)


def _scan(detector: Detector, image: Image, window: Box, scale: float) -> list[Detection]:
    left, top, width, height = window
    scale = min(scale, math.sqrt(_MAX_PIXELS / (width * height)))
    detections = detector.scan(
        image[top : top + height, left : left + width], max(width, height) * scale, _FLOOR
    )
    return [hit._replace(x=hit.x + left, y=hit.y + top) for hit in detections]


def _fine_scale(window: Box, coarse: list[Detection]) -> float:
    """Dice at one table are much of a size, so large ones spare most of the finest scan."""
    finest = math.sqrt(_FINE_PIXELS / (window[2] * window[3]))
    ample = max((_AMPLE_SIZE / hit.size for hit in coarse if hit.score > _PLAIN), default=finest)
    return min(max(ample, finest / 2), finest, 1.25)


def _coarse_scans(detector: Detector, image: Image, window: Box) -> list[tuple[float, list[Detection]]]:
    """Each scale and its detections. They share one reduced copy, since reducing costs more than scanning."""
    left, top, width, height = window
    step = 2 ** max(int(math.log2(max(width, height) / _COARSE_SIDES[0])), 0)
    small = shrink(
        image[top : top + height, left : left + width], (max(width // step, 1), max(height // step, 1))
    )
    across, down = width / small.shape[1], height / small.shape[0]
    return [
        (
            side / max(width, height),
            [
                Detection(left + (x + 0.5) * across - 0.5, top + (y + 0.5) * down - 0.5, size * across, score)
                for x, y, size, score in detector.scan(small, side, _FLOOR)
            ],
        )
        for side in _COARSE_SIDES
    ]


def _scan_all_sizes(detector: Detector, image: Image, window: Box) -> list[Detection]:
    coarse = _coarse_scans(detector, image, window)
    scale = _fine_scale(window, coarse[0][1])
    detections = _scan(detector, image, window, scale)
    small = [hit for hit in detections if hit.score > 0.3 and hit.size * scale < _SMALL_SIZE]
    if small:
        # Small dice merge where they touch, so look again, closer, at where they lie.
        size, xs, ys = min(hit.size for hit in small), [f.x for f in small], [f.y for f in small]
        closer = _window(image, (min(xs), min(ys), max(xs), max(ys)), size * 5)
        detections += _scan(detector, image, closer, _EASY_SIZE / size)
    for own, hits in coarse:
        detections += [hit for hit in hits if hit.size * scale > 36 and hit.size * own > 9]
        scale = own
    return detections
