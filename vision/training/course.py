"""The steps of training, in a working folder."""

from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from vision.photos import load_photo
from vision.training import batches, loop, mining, networks, photos, resume, shards
from vision.training.lessons import DetectorLesson, FaceLesson


class Course:
    def __init__(self, work: Path, seed: int) -> None:
        self._work, self._scenes, self._seed = work, work / "scenes", seed
        self._scenes.mkdir(parents=True, exist_ok=True)
        self._rng = np.random.default_rng(seed)
        torch.manual_seed(seed)

    def render(self, count: int, backdrops: Iterable[Path]) -> None:
        pictures = [load_photo(path).image for path in sorted(backdrops)]
        for number, start in enumerate(
            tqdm(range(0, count, shards.SCENES), desc="scenes", unit_scale=shards.SCENES)
        ):
            path = self._scenes / f"rendered-{self._seed}-{number:03}"
            if not path.with_suffix(".spots.npy").exists():
                shards.render(path, (self._seed, number), min(shards.SCENES, count - start), pictures)

    def add_photos(self, folder: Path, sources: Collection[str]) -> None:
        photos.write_scenes(self._rng, folder, sources, self._work, self._scenes / "photos")

    def train_detector(self, steps: int, rate: float) -> None:
        lesson = DetectorLesson(shards.Scenes(self._scenes))
        self._teach("detector", networks.Detector(), lesson.losses, steps, rate)

    def train_faces(self, steps: int, rate: float) -> None:
        scenes = shards.Scenes(self._scenes)
        finds = mining.false_finds(self._rng, scenes, self._work, min(len(scenes.pictures), 21_000))
        others = np.concatenate([batches.away_from_dice(scenes, scenes.decoys), finds])
        lesson = FaceLesson(
            self._rng, scenes, others, mining.deceiving(self._rng, scenes, self._work, others)
        )
        self._teach("faces", networks.FaceNetwork(), lesson.losses, steps, rate)

    def _teach(
        self,
        name: str,
        network: networks.Detector | networks.FaceNetwork,
        losses: loop.Losses,
        steps: int,
        rate: float,
    ) -> None:
        saved, exported = self._work / f"{name}.pt", self._work / f"{name}.onnx"
        if saved.exists():
            network.load_state_dict(torch.load(saved, weights_only=True))
        elif exported.exists():
            resume.load_exported(network, exported, lambda: losses(self._rng, network))
        loop.train(self._rng, network, losses, steps, rate, saved)
        networks.export(network, exported)
