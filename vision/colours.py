"""The name that a player would give a die's colour."""

import colorsys
import math

import numpy as np

from vision.faces import PippedCandidate
from vision.layouts import clear_of_pips
from vision.reading import Image
from vision.shapes import ShapedCandidate

# Each name holds up to this hue, in degrees.
_HUES = (
    (14, "red"),
    (38, "orange"),
    (68, "yellow"),
    (172, "green"),
    (255, "blue"),
    (305, "purple"),
    (338, "pink"),
)
# Under this brightness, a hue has another name.
_DARKER = {"orange": (130, "brown"), "pink": (165, "purple")}
_GRID = np.mgrid[-4:5, -4:5].reshape(2, -1).T * 0.075


def colour_of(image: Image, die: PippedCandidate) -> str:
    points = die.top + _GRID * die.size
    pips = np.reshape(die.pips or [die.top], (-1, 2))
    return name_colour(sample(image, clear_of_pips(points, pips)), sample(image, pips))


def colour_of_marked(image: Image, die: ShapedCandidate) -> str:
    """The body is the commonest colour on the die, and the ink is what differs from it most."""
    body = sample(image, _GRID * 1.2 * die.size + (die.x, die.y))
    top = die.tops[0]
    columns, rows = (
        np.rint(top.at + _GRID * 1.5 * top.height)
        .astype(int)
        .clip(0, (image.shape[1] - 1, image.shape[0] - 1))
        .T
    )
    blue, green, red = max(image[rows, columns].tolist(), key=lambda pixel: math.dist(pixel, body))
    return name_colour(body, (blue, green, red))


def sample(image: Image, points: "np.typing.NDArray[np.float64]") -> tuple[float, float, float]:
    """The median colour at some points. For so few, sorting is several times quicker than np.median."""
    columns, rows = np.rint(points).astype(int).clip(0, (image.shape[1] - 1, image.shape[0] - 1)).T
    blue, green, red = np.sort(image[rows, columns], axis=0)[len(rows) // 2].tolist()
    return blue, green, red


def name_colour(body: tuple[float, float, float], pips: tuple[float, float, float]) -> str:
    """Name a body colour (B, G, R). The pips tell a white die in dim light from a black one in glare."""
    hue, saturation, value = colorsys.rgb_to_hsv(*reversed(body))
    hue *= 360
    if sum(pips) < sum(body):
        # Lamps tint a white die amber, and daylight tints it blue.
        if saturation < (0.42 if 15 < hue < 62 else 0.27):
            return "white"
    elif saturation < (0.2 if value > 150 else 0.28) or value * saturation < 22:
        return "black" if value < 0.6 * max(pips) else "grey"
    name = next((name for limit, name in _HUES if hue < limit), "red")
    if name in _DARKER and value < _DARKER[name][0]:
        return _DARKER[name][1]
    return "pink" if name == "red" and saturation < 0.4 and value > 170 else name
