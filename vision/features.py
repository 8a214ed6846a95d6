"""Describes a picture by features learnt from real photos: the first three stages of ImageNet's ResNet-18."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from vision.network import MODELS, Array, Network
from vision.reading import Image


class Maps(NamedTuple):
    """Each is count x features x rows x columns, and never negative."""

    fine: Array  # 128 features for each 8x8 pixels
    coarse: Array  # 256 for each 16x16


class Features:
    def maps(self, pictures: Sequence[Image] | Image | Array) -> Maps:
        """`pictures` are of one size, in B, G, R from 0 to 255."""
        return Maps(*_network().run(np.asarray(pictures, np.float32)))


@cache
def _network() -> Network:
    """One for dice and cards alike, loaded only once something has been taught."""
    return Network(MODELS / "features.onnx", ("fine", "coarse"))
