"""Trains the network that says where two photos of a card differ in print. It sees only made-up cards.

python -m vision.training.cards
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from vision.cards.layers import layers
from vision.training.card_pairs import SIDE, card_pair

CELL = 8  # pixels for each output
CROP = 80
BATCH = 32
LEVELS = 78  # the layers are kept as bytes, in steps of one over this
GAINS = (4, 5, 5, 6, 1, 2, 2, 1, 0.5)  # the differences are small numbers, so their first weights start large
Pairs = NDArray[np.int8]


def _block(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Module:
    kernel = 4 if stride == 2 else 3
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class DifferenceNetwork(nn.Module):  # type: ignore[misc]
    """From `layers` to the log odds that the print differs, for each cell."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_block(9, 24, 2), _block(24, 32, 2), _block(32, 32), _block(32, 48, 2))
        self.wide = nn.Sequential(_block(48, 48), _block(48, 48, dilation=2))
        self.head = nn.Sequential(_block(48, 32), nn.Conv2d(32, 1, 1))
        next(self.parameters()).data *= torch.tensor(GAINS).view(9, 1, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        odds: Tensor = self.head(fine + self.wide(fine))
        return odds


def make_pairs(count: int) -> Pairs:
    """Each pair's layers, and then where its print differs."""
    pairs = np.empty((count, SIDE, SIDE, 10), np.int8)
    for seed, pair in enumerate(pairs):
        first, second, differs = card_pair(np.random.default_rng(seed))
        found = layers(first, second, is_round=False)
        pair[..., :9], pair[..., 9] = np.rint(found * LEVELS).clip(-127, 127), differs * (found[..., 8] > 0)
    return pairs


def _crop(rng: Generator, pairs: Pairs) -> Pairs:
    """Mostly of a place where the two differ, in print or only in how they came out."""
    pair = pairs[rng.integers(len(pairs))]
    places = rng.integers(SIDE, size=(2, rng.choice([1, 30, 300])))
    row, column = places[:, np.abs(pair[places[0], places[1], rng.choice([0, 9, 9])]).argmax()]
    top, left = (np.array([row, column]) - rng.integers(12, CROP - 12, 2)).clip(0, SIDE - CROP)
    turned: Pairs = np.rot90(pair[top : top + CROP, left : left + CROP], int(rng.integers(4)))
    return turned[:: int(rng.choice([-1, 1]))]


def _loss(odds: Tensor, differs: Tensor) -> Tensor:
    """A card is judged by its worst cell, so one may speak for a change, and none may fire without one."""
    changed = functional.avg_pool2d(differs, CELL) * CELL**2
    is_changed = changed >= 3
    is_same = functional.max_pool2d(changed, 3, 1, 1) == 0
    missed = functional.softplus(-functional.max_pool2d(odds, 3, 1, 1)) * is_changed
    alarms = functional.softplus(odds) * is_same
    each_missed = missed.sum((1, 2, 3)) / (is_changed.sum((1, 2, 3)) + 0.5)
    return each_missed.mean() + 0.6 * alarms.amax((1, 2, 3)).mean() + 2 * alarms.mean()


def train(network: DifferenceNetwork, pairs: Pairs, steps: int) -> None:
    rng = np.random.default_rng(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=steps, pct_start=0.1)
    losses = []
    for step in range(1, steps + 1):
        crops = np.stack([_crop(rng, pairs) for _ in range(BATCH)])
        crops[::2, ..., :4] *= -1  # the two photos change places
        batch = torch.from_numpy(np.ascontiguousarray(crops[..., :9])).bfloat16() / LEVELS
        with torch.autocast("cpu"):
            odds = network(batch.permute(0, 3, 1, 2))
        loss = _loss(odds.float(), torch.from_numpy(crops[:, None, ..., 9]).float())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"step {step}: loss {np.mean(losses[-250:]):.3f}", flush=True)


def export(network: DifferenceNetwork, path: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 9, SIDE, SIDE),),
        path,
        input_names=["pictures"],
        output_names=["odds"],
        dynamic_axes={"pictures": {2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=10_000, help="each takes 370 kB of memory")
    parser.add_argument("--steps", type=int, default=9_000)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "models" / "cards.onnx")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    network = DifferenceNetwork().to(memory_format=torch.channels_last)
    train(network, make_pairs(options.pairs), options.steps)
    export(network, options.out)


if __name__ == "__main__":
    main()
