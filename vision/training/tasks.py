"""What each network is shown and how it is scored. All see more of what they lately got wrong."""

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from vision import outputs
from vision.faces import EMBLEM, FLAGS, KIND, LEAN, NO_DIE, SHIFT
from vision.network import Array
from vision.training import batches, mark_batches
from vision.training.shards import UNREADABLE, Scenes, Spots


class _HardExamples:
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


class DetectorTask:
    batch = 24

    def __init__(self, scenes: Scenes, only_pipped: bool = True) -> None:
        mixed = scenes.dice["scene"][scenes.dice["style"] != outputs.PIPPED]
        self._pool = np.setdiff1d(np.arange(len(scenes.pictures)), mixed if only_pipped else mixed[:0])
        self._scenes, self._sampler = scenes, _HardExamples(len(self._pool), 0.25, 0.8)

    def losses(self, rng: Generator, network: nn.Module) -> dict[str, Tensor]:
        chosen = self._sampler.draw(rng, self.batch)
        tiles = batches.tiles(rng, self._scenes, self._pool[chosen])
        cells = network(_pictures(tiles.pictures)).float()
        heat, counted, boxes, weight = map(torch.from_numpy, tiles[1:])
        missed = (_heat_loss(cells[:, 0], heat) * counted).sum((1, 2))
        self._sampler.note(chosen, missed / 2)
        misplaced = ((cells[:, 1:] - boxes).abs() * torch.tensor([1, 1, 2]).view(3, 1, 1)).sum(1) * weight
        return {"heat": missed.mean() / 3, "box": misplaced.sum() / self.batch / 6}


class FaceTask:
    batch = 96

    def __init__(self, rng: Generator, scenes: Scenes, others: Spots, deceiving: Spots) -> None:
        """`others` are things that are no dice, and `deceiving` those of them that look most like dice."""
        self._scenes = scenes
        self._dice = scenes.dice[
            (scenes.dice["covered"] < UNREADABLE) & (scenes.dice["style"] == outputs.PIPPED)
        ]
        misses = batches.near_misses(rng, scenes, len(others) // 4)
        self._others = np.concatenate(
            [others, misses, np.resize(deceiving, len(others) * bool(len(deceiving)))]
        )
        self._samplers = (
            _HardExamples(len(self._dice), 0.06, 0.4),
            _HardExamples(len(self._others), 0.02, 0.5),
        )

    def losses(self, rng: Generator, network: nn.Module) -> dict[str, Tensor]:
        dice, others = self._samplers[0].draw(rng, 62), self._samplers[1].draw(rng, self.batch - 62)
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
        self._samplers[0].note(dice, (wrong + flagged + (misplaced - 0.2).relu() / 2)[: len(dice)])
        self._samplers[1].note(others, wrong[len(dice) :])
        pip_error = _heat_loss(functional.pixel_shuffle(quarters, 2)[:, 0], pips).sum((1, 2))
        # A real die whose pips were not found has none marked.
        has_pips = (pips.amax((1, 2)) > 0.1) | (kind == EMBLEM)
        return {
            "kind": wrong.mean(),
            "pips": (pip_error * has_pips * (1 - 0.8 * covered)).mean() / 2,
            "geometry": (misplaced * is_die).mean() * 1.5,
            "flags": (flagged * is_die).mean() * 0.8,
        }


class ShapeTask:
    batch = 96

    def __init__(self, rng: Generator, scenes: Scenes, others: Spots) -> None:
        dice = scenes.dice[(scenes.dice["covered"] < UNREADABLE) & (scenes.dice["stacked"] == 0)]
        is_pipped = dice["style"] == outputs.PIPPED
        legible = np.r_[0, (scenes.marks["legibility"] > mark_batches.LEGIBLE).cumsum()]
        has_print = legible[dice["marks"].sum(axis=1)] > legible[dice["marks"][:, 0]]
        others = np.concatenate([others, batches.near_misses(rng, scenes, len(others) // 3)])
        self._scenes = scenes
        self._pools = [
            (pool, count, _HardExamples(len(pool), *bounds))
            for pool, count, bounds in (
                (dice[has_print], 62, (0.3, 0.8)),
                (dice[is_pipped & (dice["kind"] != EMBLEM)], 13, (0.05, 0.5)),
                (others, 21, (0.03, 0.5)),
            )
        ]

    def losses(self, rng: Generator, network: nn.Module) -> dict[str, Tensor]:
        drawn = [sampler.draw(rng, count) for _, count, sampler in self._pools]
        spots = np.concatenate([pool[own] for (pool, _, _), own in zip(self._pools, drawn, strict=True)])
        wanted = mark_batches.shapes(rng, self._scenes, spots)
        facts, cells = (output.float() for output in network(_pictures(wanted.pictures)))
        shape, style, geometry, covered, top, heat, frames = map(torch.from_numpy, wanted[1:])
        is_die = (shape > 0).float()
        wrong = functional.cross_entropy(facts[:, outputs.SHAPE], shape, reduction="none")
        wrong = (
            wrong + functional.cross_entropy(facts[:, outputs.STYLE], style, reduction="none") * is_die / 2
        )
        for (_, count, sampler), own, losses in zip(
            self._pools, drawn, wrong.split([len(own) for own in drawn]), strict=True
        ):
            sampler.note(own, losses[:count])
        misplaced = (facts[:, outputs.SHIFT.start : outputs.GROWTH + 1] - geometry).abs().sum(1)
        flagged = functional.binary_cross_entropy_with_logits(facts[:, outputs.COVERED], covered, is_die)
        surprise = -(cells[:, outputs.TOP].flatten(1).log_softmax(1) * top.flatten(1)).sum(1)
        errors = (cells[:, outputs.FRAME] - frames).abs() * torch.tensor([1, 1, 2, 2, 2, 2]).view(6, 1, 1)
        return {
            "shape": wrong.mean(),
            "geometry": (misplaced * is_die).mean() * 1.5 + flagged * 0.4,
            "top": surprise.mean(),
            "marks": (_heat_loss(cells[:, outputs.ANY_MARK], heat).sum((1, 2)) * (style > 0)).mean() / 3,
            "frames": (errors.sum(1) * (top + heat * (heat > 0.2) / 10)).sum((1, 2)).mean() * 0.7,
        }


class MarkTask:
    batch = 128

    def __init__(self, scenes: Scenes) -> None:
        marks = scenes.marks
        is_large = np.abs(np.linalg.det(marks["axes"])) > 4.5**2
        is_seen = marks["announces"] | (marks["facing"] > 0.55)
        self._marks = marks[is_large & is_seen & (marks["legibility"] > mark_batches.LEGIBLE)]
        self._scenes, self._sampler = scenes, _HardExamples(len(self._marks), 0.12, 0.5)

    def losses(self, rng: Generator, network: nn.Module) -> dict[str, Tensor]:
        chosen = self._sampler.draw(rng, self.batch)
        wanted = mark_batches.marks(rng, self._scenes, self._marks[chosen])
        texts = network(_pictures(wanted.pictures)).float()
        misread = functional.cross_entropy(texts, torch.from_numpy(wanted.text), reduction="none")
        self._sampler.note(chosen, misread)
        return {"text": misread.mean()}
