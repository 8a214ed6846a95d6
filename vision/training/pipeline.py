"""The steps of training, in a working folder."""

import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from vision.network import Array
from vision.photos import load_photo
from vision.render.glyphs import Fonts
from vision.training import batches, loop, mining, networks, numbered_photos, photos, resume, shards
from vision.training.pretrained import FeatureNetwork
from vision.training.quantising import quantise
from vision.training.tasks import DetectorTask, FaceTask, MarkTask, ShapeTask

_SAMPLE_BATCHES = 4


class Pipeline:
    def __init__(self, work: Path, seed: int) -> None:
        self._work, self._scenes, self._seed = work, work / "scenes", seed
        self._scenes.mkdir(parents=True, exist_ok=True)
        self._rng = np.random.default_rng(seed)
        torch.manual_seed(seed)

    def render(self, count: int, backdrops: Iterable[Path], fonts: Fonts) -> None:
        """One shard in four has only pipped dice."""
        pictures = [load_photo(path).image for path in sorted(backdrops)]
        each = min(shards.SCENES, count // 2)
        for number in tqdm(range(count // each), desc="scenes", unit_scale=each):
            path = self._scenes / f"rendered-{self._seed}-{number:03}"
            if not path.with_suffix(".spots.npy").exists():
                shards.render(path, (self._seed, number), each, pictures, None if number % 4 == 1 else fonts)

    def add_photos(self, folder: Path, sources: Collection[str]) -> None:
        photos.write_scenes(self._rng, folder, sources, self._work, self._scenes / "photos")

    def add_numbered_photos(self, folder: Path) -> None:
        placed = numbered_photos.place_all(folder, self._work)
        numbered_photos.write_scenes(self._rng, placed, self._scenes / "numbered")

    def train_detector(self, steps: int, rate: float) -> None:
        task = DetectorTask(shards.Scenes(self._scenes))
        self._train("detector", networks.DetectorNetwork(), task.losses, steps, rate)

    def train_any_detector(self, steps: int, rate: float) -> None:
        if not any(self._work.glob("any-detector.*")):
            shutil.copy(self._work / "detector.onnx", self._work / "any-detector.onnx")
        task = DetectorTask(shards.Scenes(self._scenes), only_pipped=False)
        self._train("any-detector", networks.DetectorNetwork(), task.losses, steps, rate)

    def train_shapes(self, steps: int, rate: float) -> None:
        scenes, network = shards.Scenes(self._scenes), networks.ShapeNetwork()
        task = ShapeTask(self._rng, scenes, self._not_dice(scenes, "any-detector", 3000))
        if not any(self._work.glob("shapes.*")):
            faces, crops = (
                networks.FaceNetwork(),
                batches.faces(self._rng, scenes, scenes.dice[:256]).pictures,
            )
            sample = torch.from_numpy(crops).permute(0, 3, 1, 2)
            resume.load_exported(faces, self._work / "faces.onnx", lambda: faces(sample))
            network.start_from(faces)
        self._train("shapes", network, task.losses, steps, rate)

    def train_marks(self, steps: int, rate: float) -> None:
        self._train(
            "marks", networks.MarkNetwork(), MarkTask(shards.Scenes(self._scenes)).losses, steps, rate
        )

    def _not_dice(self, scenes: shards.Scenes, detector: str, scans: int) -> shards.Spots:
        finds = mining.false_detections(
            self._rng, scenes, self._work / f"{detector}.onnx", min(len(scenes.pictures), scans)
        )
        return np.concatenate([batches.away_from_dice(scenes, scenes.decoys), finds])

    def train_faces(self, steps: int, rate: float) -> None:
        scenes = shards.Scenes(self._scenes)
        others = self._not_dice(scenes, "detector", 21_000)
        task = FaceTask(self._rng, scenes, others, mining.deceiving(self._rng, scenes, self._work, others))
        self._train("faces", networks.FaceNetwork(), task.losses, steps, rate)

    def _train(
        self,
        name: str,
        network: networks.AnyNetwork,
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
        self._export(network, exported, losses)

    def _export(self, network: networks.AnyNetwork, path: Path, losses: loop.Losses) -> None:
        networks.export(network, path)
        seen: list[Array] = []
        hook = network.register_forward_pre_hook(
            lambda _, given: seen.append(given[0].permute(0, 2, 3, 1).numpy())
        )
        with torch.no_grad():
            for _ in range(_SAMPLE_BATCHES):
                losses(self._rng, network)
        hook.remove()
        quantise(path, seen)

    def export_features(self, weights: Path) -> None:
        """From ResNet-18's published weights. Parts of the scenes show each layer's range."""
        pictures, path = shards.Scenes(self._scenes).pictures, self._work / "features.onnx"
        networks.export(FeatureNetwork(weights), path)
        parts = [pictures[n][96:160, 96:160] for n in self._rng.integers(len(pictures), size=256)]
        quantise(path, [np.array(parts, np.float32)])
