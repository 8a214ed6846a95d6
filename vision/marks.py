"""Reads one numeral, whichever way it is turned."""

import math
from pathlib import Path

import numpy as np

from vision.crops import MARK_CROP, MARK_SPAN, cut, level_crops, turning
from vision.kinds import MARKS, SYMBOL, TURNED
from vision.network import Array, Network, softmax
from vision.reading import Image
from vision.shapes import MarkPlace

TURNS = 12
_WIDE = 48  # pixels across a straightened patch, from which a crop can be cut at any turn
_SHARPNESS = 1.2  # fitted so that a chance of 0.9 is right at least that often
_ILLEGIBLE = 0.3  # evidence that is always allowed for its being none of the marks


class MarkReader:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "marks.onnx", ("text",))

    def read(self, image: Image, place: MarkPlace, symbol_odds: float) -> dict[str, float]:
        """The chance of each of MARKS. That of TURNED is the chance that no turn makes it legible.

        `symbol_odds` are those of a symbol against a numeral, by the look of the whole die.
        """
        chances = self.chances(image, place).clip(1e-6, 1 - 1e-4)
        # The network knows only upright numerals, so a numeral shows at one or two turns, a symbol at all.
        chances[:, MARKS.index(SYMBOL)] = chances[:, MARKS.index(SYMBOL)].mean()
        evidence = (chances / (1 - chances)).sum(axis=0) ** _SHARPNESS
        evidence[MARKS.index(SYMBOL)] *= symbol_odds
        evidence[MARKS.index(TURNED)] = _ILLEGIBLE
        return dict(zip(MARKS, (evidence / evidence.sum()).tolist(), strict=True))

    def chances(self, image: Image, place: MarkPlace, turns: int = TURNS) -> Array:
        """For each of so many turns, the chance of each of MARKS."""
        axes = foreshortening(place) * np.float32(place.height * MARK_SPAN / MARK_CROP)
        patch, crops = cut(image, place.at[0], place.at[1], axes, _WIDE), []
        for turn in np.arange(turns) * 2 * math.pi / turns:
            crops.append(cut(patch, (_WIDE - 1) / 2, (_WIDE - 1) / 2, turning(turn), MARK_CROP))
        return softmax(self._network.run(level_crops(np.array(crops, np.float32)))[0])


def foreshortening(place: MarkPlace) -> Array:
    """The 2x2 map to the picture from a mark's facet as if seen square on."""
    amount = math.hypot(*place.stretch[0]) + 1e-6
    return np.asarray(
        np.eye(2) * math.cosh(amount) + place.stretch * (math.sinh(amount) / amount), np.float32
    )
