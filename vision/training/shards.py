"""Labelled scenes on disk, a thousand to a file, so that training doesn't wait for the renderer."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from vision.faces import EMBLEM, NO_DIE
from vision.reading import Image
from vision.render.scene import DrawnDie, random_scene

SCENES = 1000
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


def _die(scene: int, die: DrawnDie, upright: bool) -> tuple[object, ...]:
    at, size = (die.pose.x, die.pose.y), die.pose.size
    kind, pips = EMBLEM if die.has_emblem else die.pose.face, np.vstack([die.pips, _NO_PIPS])[:6]
    return scene, at, size, kind, (die.top - at) * 2 / size, die.stacked, die.covered, upright, pips


def write(path: Path, pictures: Sequence[Image], spots: Iterable[tuple[object, ...]]) -> None:
    np.save(path.with_suffix(".pictures.npy"), np.stack(pictures))
    np.save(path.with_suffix(".spots.npy"), np.array(list(spots), SPOT))


def render(path: Path, seed: Sequence[int], count: int = SCENES) -> None:
    rng = np.random.default_rng(seed)
    scenes = [random_scene(rng) for _ in range(count)]
    dice = [_die(n, die, scene.upright) for n, scene in enumerate(scenes) for die in scene.dice]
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
