"""Chooses where, and at what scales, the detector looks."""

import math

from vision.detector import Detector, Find
from vision.reading import Box, Image, TraySetup

_FLOOR = 0.12
_FINE_PIXELS = 150_000  # 512x288 of a wide picture
_MOST_PIXELS = 330_000  # bounds the network's memory
_COARSE_SIDES = (144, 80, 48)  # for dice from a twelfth of the picture up to one that fills it
_EASY_SIZE = 17  # a die's side, in the detector's pixels, at which it is both reliable and quick
_SMALL_SIZE = 12.5


def search(detector: Detector, image: Image, setup: TraySetup) -> list[Find]:
    """Every place that may hold a die, likeliest first. One die may be found more than once."""
    height, width = image.shape[:2]
    x, y, across, down = setup.area or (0, 0, 1, 1)
    tray = x * width, y * height, (x + across) * width, (y + down) * height
    known = (setup.die_size or 0) * width
    window = _window(image, tray, known or 0.08 * max(across * width, down * height))
    finds = _scan(detector, image, window, _EASY_SIZE / known) if known else []
    # Other dice than those of the set-up are still read, only more slowly.
    other_dice = any(find.score > 0.4 and not 0.6 < find.size / known < 2.5 for find in finds)
    if other_dice or all(find.is_faint for find in finds):
        finds = _scan_all_sizes(detector, image, window)
    in_tray = [find for find in finds if not setup.area or _is_within(find, tray, find.size * 0.3)]
    return sorted(in_tray, key=lambda find: find.score, reverse=True)


def _is_within(find: Find, edges: tuple[float, float, float, float], margin: float) -> bool:
    left, top, right, bottom = edges
    return left - margin < find.x < right + margin and top - margin < find.y < bottom + margin


def _window(image: Image, edges: tuple[float, float, float, float], margin: float) -> Box:
    """The part of the picture within `margin` of the left, top, right and bottom edges given."""
    height, width = image.shape[:2]
    left, top = (
        min(max(int(edges[0] - margin), 0), width - 1),
        min(max(int(edges[1] - margin), 0), height - 1),
    )
    right, bottom = min(math.ceil(edges[2] + margin), width), min(math.ceil(edges[3] + margin), height)
    return left, top, max(right - left, 1), max(bottom - top, 1)


def _scan(detector: Detector, image: Image, window: Box, scale: float) -> list[Find]:
    left, top, width, height = window
    scale = min(scale, math.sqrt(_MOST_PIXELS / (width * height)))
    finds = detector.scan(image[top : top + height, left : left + width], max(width, height) * scale, _FLOOR)
    return [find._replace(x=find.x + left, y=find.y + top) for find in finds]


def _scan_all_sizes(detector: Detector, image: Image, window: Box) -> list[Find]:
    long_side = max(window[2:])
    scale = min(math.sqrt(_FINE_PIXELS / (window[2] * window[3])), 1.25)
    finds = _scan(detector, image, window, scale)
    small = [find for find in finds if find.score > 0.3 and find.size * scale < _SMALL_SIZE]
    if small:
        # Small dice merge where they touch, so look again, closer, at where they lie.
        size, xs, ys = min(find.size for find in small), [f.x for f in small], [f.y for f in small]
        closer = _window(image, (min(xs), min(ys), max(xs), max(ys)), size * 5)
        finds += _scan(detector, image, closer, _EASY_SIZE / size)
    for side in _COARSE_SIDES:
        coarse = _scan(detector, image, window, side / long_side)
        finds += [find for find in coarse if find.size * scale > 36 and find.size * side / long_side > 9]
        scale = side / long_side
    return finds
