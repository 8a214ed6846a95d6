"""Describes the top face of a die so that it can be compared with another, whichever way each is turned."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import cut, turning
from vision.features import Features
from vision.marks import foreshortening
from vision.network import Array
from vision.reading import Image
from vision.shapes import ShapedCandidate

# A taught face is described at each sixth of a quarter turn, and a thrown one at each quarter turn. Between
# them they meet at 24 turns.
_TAUGHT_TURNS, _THROWN_TURNS = np.arange(6) * math.pi / 12, np.arange(4) * math.pi / 2
_PIXELS, _SPAN = 64, 1.9  # across the network's input, and the same in radii of the facet
_WIDE = 96  # pixels across the patch that the inputs are cut from
_BLUR = 1.1  # so that a sharp photo and a webcam's picture of one face look alike
_CELLS = 4
_UNIT = 1000  # the length of a description, whose parts then fit a byte each


def _radii(side: int) -> Array:
    """Each pixel's distance from the middle of a square, which is 1 at the middle of an edge."""
    return np.asarray(np.hypot(*(np.mgrid[:side, :side] - (side - 1) / 2)) / (side / 2), np.float32)


_ON_FACET = _radii(_PIXELS) < 0.85
_FADE = ((1.05 - _radii(_PIXELS)) / 0.2).clip(0, 1)[..., None]  # hides the table and the die's sides
_WEIGHTS = np.interp(_radii(_CELLS).ravel(), (0.35, 0.8, 1.05), (1, 0.7, 0.3))


class Appearance(NamedTuple):
    """What dice are compared by."""

    descriptions: NDArray[np.int8]  # of the top face: one for each turn and zoom
    shapes: Array
    colours: Array  # of the body and of the ink, in CIELAB


def as_taught(image: Image, die: ShapedCandidate) -> Appearance:
    return _appearance(image, die, _TAUGHT_TURNS, (1,))


def as_thrown(image: Image, die: ShapedCandidate, zooms: Sequence[float] = (1,)) -> Appearance:
    return _appearance(image, die, _THROWN_TURNS, zooms)


def difference(thrown: Appearance, taught: Appearance) -> float:
    """About 0.1 for two pictures of one face, and 0.3 for two faces of one die."""
    products = thrown.descriptions.astype(np.float32) @ taught.descriptions.astype(np.float32).T
    shape = 1 - float(np.sqrt(thrown.shapes * taught.shapes).sum())
    # Lamps change lightness more than they do hue.
    colour = float(np.linalg.norm((thrown.colours - taught.colours) * (0.4, 1, 1), axis=1).mean())
    return 1 - float(products.max()) / _UNIT**2 + 0.06 * shape + 0.15 * min(max(colour - 10, 0) / 40, 1)


def _appearance(
    image: Image, die: ShapedCandidate, turns: NDArray[np.floating], zooms: Sequence[float]
) -> Appearance:
    top, middle = die.tops[0], (_WIDE - 1) / 2
    axes = foreshortening(top) * np.float32(top.radius * _SPAN / _PIXELS)
    patch = np.asarray(
        cv2.GaussianBlur(cut(image, top.at[0], top.at[1], axes, _WIDE), (0, 0), _BLUR), np.uint8
    )
    views = [cut(patch, middle, middle, turning(turn) * zoom, _PIXELS) for zoom in zooms for turn in turns]
    fine, coarse = Features().maps(np.array([_levelled(view) for view in views]))
    descriptions = _unit(np.hstack([_flattened(fine), _flattened(coarse) / 2])) * _UNIT
    shapes = die.shapes[1:] / die.shapes[1:].sum()
    return Appearance(np.rint(descriptions).clip(-127, 127).astype(np.int8), shapes, _colours(patch))


def _levelled(view: Image) -> Array:
    """At one brightness and contrast, with half of the die's own tint."""
    facet = view[_ON_FACET].astype(np.float32)
    mean = facet.mean(axis=0)
    tint = (mean - mean.mean()) * 64 / (mean.mean() + 30)
    return np.asarray((view - mean) * (55 / ((facet - mean).std() + 6)) * _FADE + 128 + tint, np.float32)


def _flattened(maps: Array) -> Array:
    """A unit vector for each picture. Each cell counts alike, so a bold ring can't drown its symbol."""
    count, depth, side = maps.shape[:3]
    cells = maps.reshape(count, depth, _CELLS, side // _CELLS, _CELLS, -1).mean(axis=(3, 5))
    cells = np.sqrt(cells).reshape(count, depth, -1)
    cells = _unit(cells - cells.mean(axis=1, keepdims=True))
    return _unit(((cells - cells.mean(axis=2, keepdims=True) / 2) * _WEIGHTS).reshape(count, -1))


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6), np.float32)


def _colours(patch: Image) -> Array:
    """The body's colour is at the facet's rim, and the ink is what differs from it most."""
    small = cv2.resize(patch[8:-8, 8:-8], (20, 20), interpolation=cv2.INTER_AREA).astype(np.float32)
    pixels, radii = cv2.cvtColor(small / 255, cv2.COLOR_BGR2Lab).reshape(-1, 3), _radii(20).ravel()
    body, inner = np.median(pixels[(radii > 0.68) & (radii < 0.85)], axis=0), pixels[radii < 0.65]
    return np.array([body, inner[np.argsort(np.linalg.norm(inner - body, axis=1))[-15:]].mean(axis=0)])
