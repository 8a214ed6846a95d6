"""The six legal layouts of pips, and whether some pips found in a picture make one of them."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]

_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
LAYOUTS: dict[int, tuple[tuple[int, int], ...]] = {
    1: ((0, 0),),
    2: ((-1, -1), (1, 1)),
    3: ((-1, -1), (0, 0), (1, 1)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}
_SLACK = 0.09  # how far a pip may be from its place, in sides
_OFF_CENTRE = 0.17


def clear_of_pips(points: NDArray[Any], pips: NDArray[Any]) -> NDArray[Any]:
    """The half of `points` that is furthest from any pip, where the body's own colour shows."""
    clearance = np.abs((points @ (1, 1j))[:, None] - pips @ (1, 1j)).min(axis=1)
    return np.asarray(points[clearance.argsort(kind="stable")[len(points) // 2 :]])


def is_legal(pips: Sequence[Point]) -> bool:
    """Whether pips, given in sides from their face's centre, are one of the layouts seen from some angle."""
    if len(pips) not in LAYOUTS:
        return False
    points = [complex(*pip) for pip in pips]
    if abs(centre := sum(points) / len(points)) > _OFF_CENTRE:
        return False
    outermost_first = sorted((point - centre for point in points), key=abs, reverse=True)
    if len(pips) == 1:
        return True
    if not 0.12 < abs(outermost_first[0]) < 0.62:
        return False
    if len(pips) <= 3:
        return len(pips) == 2 or abs(outermost_first[2]) < _SLACK
    # Any view of a square is a parallelogram, so two neighbouring corners place every other pip.
    return any(_fits(outermost_first, a, b) for a, b in combinations(outermost_first, 2))


def _fits(points: list[complex], corner: complex, next_corner: complex) -> bool:
    across, along = (corner + next_corner) / 2, (corner - next_corner) / 2
    if abs((across.conjugate() * along).imag) < 0.012:
        return False
    places = [column * across + row * along for column, row in LAYOUTS[len(points)]]
    nearest = [min(places, key=lambda place: abs(place - point)) for point in points]
    close = all(abs(place - point) < _SLACK for place, point in zip(nearest, points, strict=True))
    return close and len(set(nearest)) == len(points)
