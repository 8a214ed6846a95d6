"""What each network is shown and how it is marked. Both see more of what they lately got wrong."""

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from vision.faces import EMBLEM, FLAGS, KIND, LEAN, NO_DIE, SHIFT
from vision.network import Array
from vision.training import batches
from vision.training.shards import UNREADABLE, Scenes, Spots


class _Revision:
    """Draws examples in proportion to their last loss, within bounds: some are simply unreadable."""

    def __init__(self, count: int, least: float, most: float) -> None:
        self._weights, self._bounds = np.full(count, (least + most) / 2), (least, most)

    def draw(self, rng: Generator, count: int) -> NDArray[np.intp]:
        offered = rng.integers(len(self._weights), size=count * 12)
        weights = self._weights[offered]
        return np.asarray(rng.choice(offered, count, replace=False, p=weights / weights.sum()))

    def note(self, chosen: NDArray[np.intp], losses: Tensor) -> None:
        self._weights[chosen] = (self._weights[chosen] + losses.detach().numpy().clip(*self._bounds)) / 2


def _pictures(pictures: Array) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2)


def _heat_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """Cross-entropy that fades where the answer is already close, as it is nearly everywhere."""
    error = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return error * (logits.sigmoid() - wanted) ** 2


class DetectorLesson:
    batch = 24

    def __init__(self, scenes: Scenes) -> None:
        self._scenes, self._revision = scenes, _Revision(len(scenes.pictures), 0.25, 0.8)

    def losses(self, rng: Generator, network: nn.Module) -> dict[str, Tensor]:
        chosen = self._revision.draw(rng, self.batch)
        tiles = batches.tiles(rng, self._scenes, chosen)
        cells = network(_pictures(tiles.pictures)).float()
        heat, counted, boxes, weight = map(torch.from_numpy, tiles[1:])
        missed = (_heat_loss(cells[:, 0], heat) * counted).sum((1, 2))
        self._revision.note(chosen, missed / 2)
        misplaced = ((cells[:, 1:] - boxes).abs() * torch.tensor([1, 1, 2]).view(3, 1, 1)).sum(1) * weight
        return {"heat": missed.mean() / 3, "box": misplaced.sum() / self.batch / 6}


class FaceLesson:
    batch = 96

    def __init__(self, rng: Generator, scenes: Scenes, others: Spots, deceiving: Spots) -> None:
        """`others` are things that are no dice, and `deceiving` those of them that look most like dice."""
        self._scenes = scenes
        self._dice = scenes.dice[scenes.dice["covered"] < UNREADABLE]
        misses = batches.near_misses(rng, scenes, len(others) // 4)
        self._others = np.concatenate(
            [others, misses, np.resize(deceiving, len(others) * bool(len(deceiving)))]
        )
        self._revisions = _Revision(len(self._dice), 0.06, 0.4), _Revision(len(self._others), 0.02, 0.5)

    def losses(self, rng: Generator, network: nn.Module) -> dict[str, Tensor]:
        dice, others = self._revisions[0].draw(rng, 62), self._revisions[1].draw(rng, self.batch - 62)
        faces = batches.faces(rng, self._scenes, np.concatenate([self._dice[dice], self._others[others]]))
        facts, quarters = (output.float() for output in network(_pictures(faces.pictures)))
        kind, geometry, flags, pips = map(torch.from_numpy, faces[1:])
        is_die, covered = (kind != NO_DIE).float(), flags[:, 1]
        chances = facts[:, KIND].log_softmax(1)
        # A covered die must be seen as a die, but its face matters little.
        wrong = functional.nll_loss(chances, kind, reduction="none") * (1 - 0.8 * covered)
        wrong = wrong - chances[:, 1:].logsumexp(1) * covered
        flagged = functional.binary_cross_entropy_with_logits(facts[:, FLAGS], flags, reduction="none").sum(1)
        misplaced = functional.smooth_l1_loss(
            facts[:, SHIFT.start : LEAN.stop], geometry, reduction="none", beta=0.03
        ).sum(1)
        self._revisions[0].note(dice, (wrong + flagged + (misplaced - 0.2).relu() / 2)[: len(dice)])
        self._revisions[1].note(others, wrong[len(dice) :])
        pip_error = _heat_loss(functional.pixel_shuffle(quarters, 2)[:, 0], pips).sum((1, 2))
        # A real die whose pips were not found has none marked.
        has_pips = (pips.amax((1, 2)) > 0.1) | (kind == EMBLEM)
        return {
            "kind": wrong.mean(),
            "pips": (pip_error * has_pips * (1 - 0.8 * covered)).mean() / 2,
            "geometry": (misplaced * is_die).mean() * 1.5,
            "flags": (flagged * is_die).mean() * 0.8,
        }
