"""Labelled scenes on disk, a thousand to a file, so that training doesn't wait for the renderer."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vision.faces import EMBLEM, NO_DIE
from vision.layouts import clear_of_pips
from vision.reading import Image
from vision.render.pose import Floats
from vision.render.scene import DrawnDie, random_scene

SCENES = 1000
# Values of `covered` from which the face network, and then the detector too, are not asked about a die.
UNREADABLE, HIDDEN = 0.75, 0.875
SPOT = np.dtype(
    [
        ("scene", "i4"),
        ("at", "f4", 2),
        ("size", "f4"),
        ("kind", "i4"),
        ("lean", "f4", 2),  # from the die's centre to its top face's, in half sides
        ("stacked", "f4"),
        ("covered", "f4"),
        ("upright", "?"),
        ("pips", "f4", (6, 2)),  # NaN where there is none
    ]
)
Spots = NDArray[np.void]
_NO_PIPS = np.full((6, 2), np.nan)


def decoy(scene: int, x: float, y: float, size: float) -> tuple[object, ...]:
    return scene, (x, y), size, NO_DIE, (0, 0), 0, 0, False, _NO_PIPS


def _colours(picture: Image, points: Floats) -> Floats:
    columns, rows = np.rint(points).astype(int).clip(0, len(picture) - 1).T
    return picture[rows, columns].astype(float)


def _covered(die: DrawnDie, picture: Image) -> float:
    """As rendered, or more for a die that no one could make out: learning those makes dust look like dice."""
    if die.has_emblem or die.covered > 0.1:
        return die.covered
    grid = die.top + np.mgrid[-3:4, -3:4].reshape(2, -1).T @ die.pose.squash.T * die.pose.size * 0.1
    face = _colours(picture, clear_of_pips(grid, die.pips))
    body, turns = np.median(face, axis=0), np.linspace(0, 2 * np.pi, 24)
    around = _colours(picture, die.top + np.c_[np.cos(turns), np.sin(turns)] * die.pose.size * 0.8)
    ink = _colours(
        picture, np.add(die.pips, (die.look.pip_radius * die.pose.size * 0.38 if die.look.pip_ring else 0, 0))
    )
    outline, pips, grain = (np.abs(colours - body).max(axis=1) for colours in (around, ink, face))
    if np.percentile(outline, 70) < (14 if die.pose.face < 3 else 7):
        return HIDDEN
    if np.median(pips) < max(16, 2.5 * np.median(grain)) or pips.min() < 7:
        return UNREADABLE if np.median(outline) > 35 else HIDDEN
    return die.covered


def _die(scene: int, die: DrawnDie, picture: Image, upright: bool) -> tuple[object, ...]:
    at, size = (die.pose.x, die.pose.y), die.pose.size
    kind, pips = EMBLEM if die.has_emblem else die.pose.face, np.vstack([die.pips, _NO_PIPS])[:6]
    return (
        scene,
        at,
        size,
        kind,
        (die.top - at) * 2 / size,
        die.stacked,
        _covered(die, picture),
        upright,
        pips,
    )


def write(path: Path, pictures: Sequence[Image], spots: Iterable[tuple[object, ...]]) -> None:
    np.save(path.with_suffix(".pictures.npy"), np.stack(pictures))
    np.save(path.with_suffix(".spots.npy"), np.array(list(spots), SPOT))


def render(path: Path, seed: Sequence[int], count: int = SCENES, backdrops: Sequence[Image] = ()) -> None:
    rng = np.random.default_rng(seed)
    scenes = [random_scene(rng, backdrops) for _ in range(count)]
    dice = [
        _die(n, die, scene.picture, scene.upright) for n, scene in enumerate(scenes) for die in scene.dice
    ]
    decoys = [decoy(n, *thing) for n, scene in enumerate(scenes) for thing in scene.decoys]
    write(path, [scene.picture for scene in scenes], dice + decoys)


class Scenes:
    """Every shard in a folder. The pictures stay on disk."""

    def __init__(self, folder: Path) -> None:
        self.pictures: list[Image] = []
        tables = []
        for path in sorted(folder.glob("*.spots.npy")):
            tables.append(np.load(path))
            tables[-1]["scene"] += len(self.pictures)
            pictures = np.load(path.with_name(path.name.replace(".spots.", ".pictures.")), mmap_mode="r")
            self.pictures.extend(np.asarray(pictures))
        spots = np.concatenate(tables)
        spots = spots[np.argsort(spots["scene"], kind="stable")]
        self.decoys: Spots = spots[spots["kind"] == NO_DIE]
        self.dice: Spots = spots[spots["kind"] != NO_DIE]
        self._starts = np.searchsorted(self.dice["scene"], np.arange(len(self.pictures) + 1))

    def dice_in(self, scene: int) -> Spots:
        return self.dice[self._starts[scene] : self._starts[scene + 1]]
