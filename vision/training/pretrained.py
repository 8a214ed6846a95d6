"""The feature network: the first three stages of ResNet-18, with published weights and no training."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

_MEAN, _SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)  # of ImageNet's red, green and blue


class _Block(nn.Module):  # type: ignore[misc]
    """Its parts have the names that the published weights give them."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        shortcut = nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential(*shortcut) if stride > 1 else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        branch = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu()))
        return (branch + self.downsample(features)).relu()


class FeatureNetwork(nn.Module):  # type: ignore[misc]
    """For pictures in B, G, R from 0 to 255: the maps that `vision.features` lists."""

    outputs, side = ("fine", "coarse"), 64

    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128), _Block(128, 128))
        self.layer3 = nn.Sequential(_Block(128, 256), _Block(256, 256))
        published = load_file(weights)
        self.load_state_dict({name: published[name] for name in self.state_dict()})
        spread = torch.tensor(_SPREAD).view(3, 1, 1) * 255
        self.conv1.weight.data = (self.conv1.weight.data / spread).flip(1)

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        centred = pictures - torch.tensor(_MEAN[::-1]).view(3, 1, 1) * 255
        stem = nn.functional.max_pool2d(self.bn1(self.conv1(centred)).relu(), 3, 2, 1)
        fine = self.layer2(self.layer1(stem))
        return fine, self.layer3(fine)
