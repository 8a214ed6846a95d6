"""What the reader saw in one picture."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# Height x width x 3 in OpenCV's B, G, R order, or height x width for grey.
Image = NDArray[np.uint8]
Box = tuple[int, int, int, int]  # x, y, width, height in the picture's pixels


@dataclass(frozen=True)
class Die:
    """One die's top face. `doubt` says in a player's words why it can't be trusted."""

    face: int
    confidence: float
    colour: str
    box: Box
    pips: tuple[tuple[float, float], ...] = ()
    doubt: str | None = None
    chances: tuple[float, ...] = ()  # of the faces 1 to 6; what is left is the chance that it is none of them
    size: float = 0.0  # its side in pixels. The box is wider, to hold a turned die


@dataclass(frozen=True)
class Reading:
    """Every die in a picture. An unsure reading gives its reason in `doubt`."""

    dice: tuple[Die, ...]
    sure: bool
    doubt: str | None = None
    suspects: tuple[Box, ...] = ()  # things that may be dice: not counted, but a reason for doubt

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]


@dataclass(frozen=True)
class TraySetup:
    """What the optional set-up learnt, in shares of the picture so that it suits any resolution."""

    area: tuple[float, float, float, float] | None = None  # x, y, width, height
    die_size: float | None = None  # a die's side over the picture's width
    marks: tuple[tuple[float, float], ...] = ()  # things on the empty tray that look like dice
