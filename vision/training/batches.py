"""Turns stored scenes into varied batches, each with the answers wanted."""

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision import crops
from vision.crops import CROP, SPAN, STRIDE
from vision.faces import NO_DIE
from vision.network import Array
from vision.outputs import PIPPED, SYMBOLS
from vision.reading import Image
from vision.render.scene import SIDE
from vision.training.shards import HIDDEN, SPOT, Scenes, Spots, decoy

TILE = 128
_SIZES = (7, 66)  # the sides, in pixels, of the dice that the detector must find


def _recolour(rng: Generator, picture: Image) -> Image:
    """Other hues, exposure and tone curve, so that no scene is seen twice."""
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.35 else np.eye(3)
    fade = rng.uniform(-0.2, 0.3) if rng.random() < 0.985 else 1
    mix = (mix + (mix.mean(axis=0) - mix) * fade) * np.exp(rng.normal(0, 0.05, (3, 1)) + rng.normal(0, 0.1))
    curve = (np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22)) * 255).astype(np.uint8)
    return np.asarray(cv2.LUT(cv2.transform(picture, mix), curve), np.uint8)


class TileBatch(NamedTuple):
    pictures: Array
    heat: Array
    counted: Array  # 0 where either answer is fair
    boxes: Array
    box_weight: Array


def _tile(rng: Generator, scenes: Scenes, scene: int) -> tuple[Image, Array, Array, Spots]:
    dice = scenes.dice_in(scene)
    # Dice without pips are rendered large, for their numerals, but must be found small too.
    is_small = (dice["style"] != PIPPED).any() and rng.random() < 0.55
    side = SIDE if is_small or rng.random() < 0.45 else int(rng.integers(TILE, SIDE))
    left, top = rng.integers(0, SIDE - side + 1, 2)
    shown = int(rng.integers(TILE // 2, TILE)) if is_small else TILE
    picture = crops.shrink(scenes.pictures[scene][top : top + side, left : left + side], (shown, shown))
    at, sizes = (dice["at"] - (left, top) + 0.5) * shown / side, dice["size"] * shown / side
    if is_small:
        picture = np.tile(picture, (2, 2, 1))[:TILE, :TILE]
        at = np.vstack([at + step for step in product((0, shown), repeat=2)])
        dice, sizes = np.tile(dice, 4), np.tile(sizes, 4)
    if rng.random() < 0.5:
        picture, at = np.asarray(cv2.flip(picture, 1), np.uint8), at * (-1, 1) + (TILE, 0)
    if rng.random() < 0.5 and not dice["upright"].any():
        picture, at = np.asarray(cv2.transpose(picture), np.uint8), at[:, ::-1]
    return _recolour(rng, picture), at, sizes, dice


def tiles(rng: Generator, scenes: Scenes, chosen: NDArray[np.intp]) -> TileBatch:
    cells = TILE // STRIDE
    heat, weight = np.zeros((2, len(chosen), cells, cells), np.float32)
    counted, boxes = np.ones_like(heat), np.zeros((len(chosen), 3, cells, cells), np.float32)
    centres, pictures = np.arange(cells, dtype=np.float32) * STRIDE + STRIDE / 2, []
    for n, scene in enumerate(chosen):
        picture, places, sizes, dice = _tile(rng, scenes, scene)
        pictures.append(picture)
        for (x, y), size, die in zip(places.tolist(), sizes.tolist(), dice, strict=True):
            outside = max(-x, -y, x - TILE, y - TILE) / size
            if outside > 0.7:
                continue
            dx, dy = x - centres, (y - centres)[:, None]
            distance = dx**2 + dy**2
            bump = np.exp((distance.min() - distance) / (2 * max(2.2, size / 7) ** 2))
            smallest = _SIZES[0] * (1 if die["style"] == PIPPED else 1.3)
            if outside > 0.2 or die["covered"] >= HIDDEN or not smallest <= size <= _SIZES[1]:
                counted[n][bump > 0.05] = 0
                continue
            own = (bump > heat[n]) & (bump > 0.15)
            wanted = dx * 4 / size, dy * 4 / size, np.log(size / 20)
            for plane, value in zip(boxes[n], wanted, strict=True):
                np.copyto(plane, value, where=own)
            np.copyto(weight[n], bump / bump.sum(), where=own)
            np.maximum(heat[n], bump, out=heat[n])
    levelled = crops.level_scenes(np.array(pictures, np.float32) * np.float32(rng.uniform(0.8, 1.2)))
    # The levelling depends on the rest of a picture, which a tile doesn't show.
    gain, lift = (
        np.exp(rng.normal(0, 0.2, (len(chosen), 1, 1, 1))),
        rng.normal(0, 0.25, (len(chosen), 1, 1, 1)),
    )
    levelled = levelled * gain.astype(np.float32) + lift.astype(np.float32)
    return TileBatch(levelled, heat, np.maximum(counted, heat > 0.3), boxes, weight)


class FaceBatch(NamedTuple):
    pictures: Array
    kind: NDArray[np.int64]
    geometry: Array  # shift to the die's centre (2), logarithm of its side over the crop's guess, lean (2)
    flags: Array  # stacked, covered
    pips: Array


def near_misses(rng: Generator, scenes: Scenes, count: int) -> Spots:
    """Crops that hold dice or parts of them, but are not one die: a pip, a symbol, a side, a gap."""
    spots = []
    for die in scenes.dice[rng.integers(len(scenes.dice), size=count)]:
        kind, size = rng.random(), die["size"]
        if kind < 0.25 and size > 26 and not np.isnan(die["pips"][0, 0]):
            at, size = die["pips"][0], size * rng.uniform(0.25, 0.45)
        elif kind < 0.9 and size > 36 and die["style"] == SYMBOLS:
            at, size = die["at"] + die["lean"] * size / 2, size * rng.uniform(0.36, 0.54)
        elif kind < 0.45:
            at, size = die["at"] + rng.normal(0, size * 0.4, 2), size * rng.uniform(2, 3)
        else:
            turn = rng.uniform(0, 2 * np.pi)
            at = die["at"] + size * rng.uniform(0.5, 1.1) * np.array([np.cos(turn), np.sin(turn)])
        spots.append(decoy(die["scene"], at[0], at[1], size))
    return away_from_dice(scenes, np.array(spots, SPOT))


def away_from_dice(scenes: Scenes, spots: Spots) -> Spots:
    """The spots that can't fairly be taken for a die."""

    def is_clear(spot: np.void) -> bool:
        dice = scenes.dice_in(spot["scene"])
        near = np.hypot(*(dice["at"] - spot["at"]).T) < 0.47 * dice["size"]
        return not (near & (np.abs(np.log(dice["size"] / spot["size"])) < 0.6)).any()

    return np.compress([is_clear(spot) for spot in spots], spots)


def _random_axes(rng: Generator, spots: Spots, sizes: Array) -> Array:
    count = len(spots)
    turn = np.where(spots["upright"], rng.normal(0, 0.1, count), rng.uniform(0, 2 * np.pi, count))
    # A crop in play shows the picture's edge square on.
    at_edge = (np.abs(spots["at"] - SIDE / 2).max(axis=1) > SIDE / 2 - sizes) & ~spots["upright"]
    turn = np.where(at_edge, np.round(turn / (np.pi / 2)) * np.pi / 2, turn)
    mirror = rng.choice([-1, 1], count) * np.exp(rng.normal(0, 0.03, count))
    axes = np.array([[np.cos(turn) * mirror, -np.sin(turn)], [np.sin(turn) * mirror, np.cos(turn)]])
    return np.asarray((axes * sizes * SPAN / CROP).transpose(2, 0, 1), np.float32)


def loose_crops(rng: Generator, scenes: Scenes, spots: Spots) -> tuple[Array, Array, Array, Array]:
    """Crops placed like the detector's guesses, now and then well off; their centres, sizes and axes."""
    count = len(spots)
    slip = rng.choice([0.035, 0.1], count, p=[0.7, 0.3]) * np.where(spots["kind"] == NO_DIE, 0.3, 1)
    at = spots["at"] + (rng.normal(0, slip, (2, count)).clip(-0.22, 0.22) * spots["size"]).T
    sizes = spots["size"] * np.exp(rng.normal(0, slip * 1.5).clip(-0.33, 0.33))
    axes = _random_axes(rng, spots, sizes)
    pictures = [
        _recolour(rng, crops.cut(scenes.pictures[scene], x, y, own))
        for scene, (x, y), own in zip(spots["scene"], at, axes, strict=True)
    ]
    return crops.level_crops(np.array(pictures, np.float32)), at, sizes, axes


def faces(rng: Generator, scenes: Scenes, spots: Spots) -> FaceBatch:
    pictures, at, sizes, axes = loose_crops(rng, scenes, spots)
    to_crop = np.linalg.inv(axes).transpose(0, 2, 1)
    shift = ((spots["at"] - at)[:, None] @ to_crop)[:, 0] * SPAN / CROP
    lean = (spots["lean"][:, None] @ to_crop)[:, 0] * (sizes * SPAN / CROP)[:, None]
    pips = np.nan_to_num((spots["pips"] - at[:, None]) @ to_crop, nan=999).astype(np.float32)
    centres = np.arange(1 - CROP / 2, CROP / 2, 2, dtype=np.float32)
    across, down = (np.exp(-np.minimum((centres - pips[..., axis, None]) ** 2 / 3.4, 30)) for axis in (0, 1))
    return FaceBatch(
        pictures,
        spots["kind"].astype(np.int64),
        np.c_[shift, np.log(spots["size"] / sizes), lean].astype(np.float32),
        np.c_[spots["stacked"], spots["covered"] > 0.1].astype(np.float32),
        (down.transpose(0, 2, 1) @ across).clip(0, 1),
    )
