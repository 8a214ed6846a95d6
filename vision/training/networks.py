"""The networks. Plain 3x3 convolutions, which run fastest on both x86 and Arm."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate

from vision.crops import CROP, MARK_CROP
from vision.kinds import MARKS
from vision.training.pretrained import FeatureNetwork

# mypy sees nn.Module as Any, hence the ignores below.


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_conv(width, width), _conv(width, width)[:2])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


def _doubled(features: Tensor) -> Tensor:
    return interpolate(features, scale_factor=2.0)


class DetectorNetwork(nn.Module):  # type: ignore[misc]
    """For every 4x4 pixels: is a die's centre here, where exactly, and the logarithm of its side over 20."""

    outputs, side = ("cells",), CROP

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 32, 2))
        self.middle = nn.Sequential(_conv(32, 48, 2), _conv(48, 48))
        self.coarse = nn.Sequential(_conv(48, 64, 2), _Residual(64), _conv(64, 48, kernel=1))
        self.merge = _conv(48, 32)
        self.head = nn.Sequential(_conv(32, 16), nn.Conv2d(16, 4, 1))
        self.head[1].bias.data[0] = -4

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        merged = self.merge(middle + _doubled(self.coarse(middle)))
        return self.head(fine + _doubled(merged))


class FaceNetwork(nn.Module):  # type: ignore[misc]
    """For one crop: the facts that `vision.faces` lists, and a map of the top face's pips."""

    outputs, side = ("facts", "pips"), CROP

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_conv(3, 32, 2, 4), _conv(32, 64, 2), _Residual(64))
        self.middle = nn.Sequential(_conv(64, 96, 2), _Residual(96))
        self.coarse = nn.Sequential(_conv(96, 96, 2), nn.Flatten())
        self.facts = nn.Sequential(nn.Linear(96 * 9, 128), nn.ReLU(), nn.Linear(128, 15))
        self.context = _conv(96, 64, kernel=1)
        # Four outputs for each 4x4 pixels: one for each quarter.
        self.pips = nn.Sequential(_conv(64, 32), nn.Conv2d(32, 4, 1))
        self.pips[1].bias.data[:] = -4

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        middle = self.middle(fine)
        return self.facts(self.coarse(middle)), self.pips(fine + _doubled(self.context(middle)))


class ShapeNetwork(FaceNetwork):
    """For one crop of any die: the facts and cells that `vision.outputs` lists."""

    outputs = ("facts", "cells")

    def __init__(self) -> None:
        super().__init__()
        self.facts[2] = nn.Linear(128, 14)
        self.pips = nn.Sequential(_conv(64, 48), nn.Conv2d(48, 8, 1))
        self.pips[1].bias.data[1] = -3

    def start_from(self, faces: FaceNetwork) -> None:
        """The face network already knows dice from clutter, and a top from a side."""
        for part in "fine", "middle", "coarse", "context", "facts.0":
            self.get_submodule(part).load_state_dict(faces.get_submodule(part).state_dict())


class MarkNetwork(nn.Module):  # type: ignore[misc]
    """For one straightened mark: which of MARKS it is."""

    outputs, side = ("text",), MARK_CROP

    def __init__(self) -> None:
        super().__init__()
        fine = _conv(3, 32, 2, 4), _conv(32, 32)
        self.body = nn.Sequential(*fine, _conv(32, 64, 2), _Residual(64), _conv(64, 96, 2), nn.Flatten())
        self.text = nn.Sequential(nn.Linear(96 * 16, 128), nn.ReLU(), nn.Linear(128, len(MARKS)))

    def forward(self, crops: Tensor) -> Tensor:
        return self.text(self.body(crops))


AnyNetwork = DetectorNetwork | FaceNetwork | MarkNetwork


def export(network: AnyNetwork | FeatureNetwork, path: Path) -> None:
    any_size = isinstance(network, DetectorNetwork | FeatureNetwork)
    free = {0: "count", 2: "height", 3: "width"} if any_size else {0: "count"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, network.side, network.side),),
        path,
        input_names=["pictures"],
        output_names=list(network.outputs),
        dynamic_axes={"pictures": free},
        opset_version=13,
        dynamo=False,
    )
