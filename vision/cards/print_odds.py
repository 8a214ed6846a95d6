"""Whether two aligned faces differ in print, judged by a network that knows what light and focus can do."""

from functools import cache

import numpy as np

from vision.cards.layers import layers
from vision.network import MODELS, Network, sigmoid
from vision.pixels import Picture


def odds_of_other_print(taught: Picture, seen: Picture, is_round: bool) -> float:
    """In log odds. A changed number shows only at the worst place, and another design everywhere."""
    (odds,) = _network().run(layers(taught, seen, is_round)[np.newaxis])
    return float(odds.max() + 20 * sigmoid(odds).mean())


@cache
def _network() -> Network:
    return Network(MODELS / "cards.onnx", ("odds",))
