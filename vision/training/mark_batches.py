"""Batches for the shape network and the mark network, each with the answers wanted."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision import crops
from vision.crops import CROP, MARK_CROP, MARK_SPAN, STRIDE
from vision.kinds import MARKS, TURNED
from vision.network import Array
from vision.training import batches
from vision.training.shards import Scenes, Spots

LEGIBLE = 0.3
_SAME_UPSIDE_DOWN = [MARKS.index(text) for text in ("0", "00", "1", "8", "11")]
_CELLS = CROP // STRIDE


class ShapeBatch(NamedTuple):
    pictures: Array
    shape: NDArray[np.int64]
    style: NDArray[np.int64]
    geometry: Array  # shift to the die's centre (2), logarithm of its side over the crop's guess
    covered: Array
    top: Array  # sums to 1 over the cells at the marks that give the result, or is all 0
    heat: Array  # near 1 at every mark
    frames: Array  # for each cell: the shift to its mark (2), its height, its facet's radius, its stretch (2)


def _frames(marks: Spots, axes: Array) -> Array:
    """Logarithms of each mark's height and facet radius in cells, and of its stretch along two axes."""
    values, vectors = np.linalg.eigh(axes @ axes.transpose(0, 2, 1))
    logarithm = (vectors * np.log(values)[:, None] / 2) @ vectors.transpose(0, 2, 1)
    height = (logarithm[:, 0, 0] + logarithm[:, 1, 1]) / 2
    radius, stretch = height + np.log(marks["radius"]), logarithm[:, 0, 0] - height
    height = np.where(marks["symbol"] < 0, height, radius)
    return np.stack([height, radius, stretch, logarithm[:, 0, 1]], axis=1)


def _spoil(rng: Generator, pictures: Array) -> None:
    """In place: blur some, and put others at the edge of a picture that is cropped close."""
    side = pictures.shape[1]
    for picture in pictures:
        if rng.random() < 0.12:
            picture[:] = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 1.1))
        if side == CROP and rng.random() < 0.12:
            top, left, bottom, right = rng.integers(0, 9, 4)
            inner = picture[top : side - bottom, left : side - right].copy()
            picture[:] = rng.normal(0, 0.8) + rng.normal(0, 0.25, 3)
            picture[top : side - bottom, left : side - right] = inner


def shapes(rng: Generator, scenes: Scenes, spots: Spots) -> ShapeBatch:
    pictures, at, sizes, axes = batches.loose_crops(rng, scenes, spots)
    _spoil(rng, pictures)
    to_crop, (firsts, counts) = np.linalg.inv(axes), spots["marks"].T
    owner = np.repeat(np.arange(len(spots)), counts)
    marks = scenes.marks[np.arange(len(owner)) + (firsts - counts.cumsum() + counts)[owner]]
    places = (to_crop[owner] @ (marks["at"] - at[owner])[..., None])[..., 0] / STRIDE
    cells = np.moveaxis(np.mgrid[:_CELLS, :_CELLS][::-1], 0, -1) - (_CELLS - 1) / 2
    shifts = places[:, None, None] - cells
    bumps = np.exp(-np.minimum((shifts**2).sum(axis=3) / 0.7, 30))
    frames = _frames(marks, to_crop[owner] @ marks["axes"] / STRIDE)
    top, heat = np.zeros((2, len(spots), _CELLS, _CELLS), np.float32)
    wanted = np.zeros((len(spots), _CELLS, _CELLS, 6), np.float32)
    for n, die in enumerate(owner):
        own = bumps[n] > heat[die]
        heat[die][own], wanted[die, own, :2], wanted[die, own, 2:] = bumps[n][own], shifts[n][own], frames[n]
        if marks["announces"][n]:
            top[die] += bumps[n] ** 2 * marks["facing"][n] ** 2
    shift = (to_crop @ (spots["at"] - at)[..., None])[..., 0] * crops.SPAN / CROP
    return ShapeBatch(
        pictures,
        spots["shape"].astype(np.int64),
        spots["style"].astype(np.int64),
        np.c_[shift, np.log(spots["size"] / sizes)].astype(np.float32),
        (spots["covered"] > 0.1).astype(np.float32),
        top / (top.sum(axis=(1, 2), keepdims=True) + 1e-6),
        heat,
        wanted.transpose(0, 3, 1, 2),
    )


class MarkBatch(NamedTuple):
    pictures: Array
    text: NDArray[np.int64]


def marks(rng: Generator, scenes: Scenes, chosen: Spots) -> MarkBatch:
    """Numerals upright or turned, and symbols, each placed as loosely as the shape network would."""
    count, is_symbol = len(chosen), chosen["symbol"] >= 0
    way = np.where(is_symbol, 0, rng.choice(3, count, p=[0.58, 0.14, 0.28]))
    turn = np.choose(way, [0, np.pi, rng.uniform(0.85, np.pi - 0.6, count) * rng.choice([-1, 1], count)])
    turn = turn + rng.uniform(-0.3, 0.3, count)
    turning = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]).transpose(2, 0, 1)
    slip = rng.choice([0.05, 0.1], (count, 1), p=[0.65, 0.35])
    warp = np.eye(2) + rng.normal(0, slip * 0.8, (count, 4)).reshape(-1, 2, 2)
    warp[:, :, 0] *= np.exp(rng.normal(0.04, 0.06, (count, 1)))  # narrow print isn't widened in play
    zoom = np.where(is_symbol, chosen["radius"], 1) * np.exp(rng.normal(0, slip[:, 0] * 1.2))
    axes = chosen["axes"] @ warp @ turning * (zoom * MARK_SPAN / MARK_CROP)[:, None, None]
    at = chosen["at"] + (chosen["axes"] @ rng.normal(0, slip * 1.2, (count, 2))[..., None])[..., 0]
    pictures = np.array(
        [
            crops.cut(scenes.pictures[scene], x, y, own, MARK_CROP)
            for scene, (x, y), own in zip(chosen["scene"], at, axes, strict=True)
        ],
        np.float32,
    )
    _spoil(rng, pictures)
    signs = rng.choice(np.array([1, 1, 1, -1], np.float32), (count, 1, 1, 1))
    is_upright = (way == 0) | ((way == 1) & np.isin(chosen["text"], _SAME_UPSIDE_DOWN))
    return MarkBatch(
        crops.level_crops(pictures[..., rng.permutation(3)]) * signs,
        np.where(is_upright, chosen["text"], MARKS.index(TURNED)).astype(np.int64),
    )
