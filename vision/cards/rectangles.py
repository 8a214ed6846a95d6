"""Joins the straight edges in a picture into rectangles. An edge may be faint, broken or partly covered."""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.pixels import Floats, Picture, floats

MAX_PIECES = 400
MAX_LINES = 40
MIN_PIECE = 9  # pixels
MIN_SIDE = 30
ON_LINE = 1.6
MIN_TRACED = 0.45  # of each side
MAX_RECTANGLES = 40


def rectangles(small: Picture, max_misfit: float) -> list[tuple[float, Floats]]:
    """Each one's misfit and clockwise corners. A misfit is edge that is missing, or runs past a corner."""
    pieces = _straight_pieces(small)
    if len(lines := _lines(pieces)) < 4:
        return []
    sides = _fours(lines)
    crossings = np.cross(lines[:, None], lines)[sides, np.roll(sides, 1, axis=1)]
    corners = crossings[..., :2] / crossings[..., 2:]
    reach = int(np.hypot(*small.shape[:2])) + 1
    covered = _covered(lines, pieces, reach)
    start, end = ((at * lines[sides][..., 1::-1]) @ (1, -1) for at in (corners, np.roll(corners, -1, axis=1)))

    def share(first: float, last: float) -> Floats:
        a, b = (np.rint(start + (end - start) * part).astype(int) + reach for part in (first, last))
        length = covered[sides, b.clip(0, 2 * reach)] - covered[sides, a.clip(0, 2 * reach)]
        return floats(np.abs(length) / np.maximum(np.abs(b - a), 1))

    traced = share(0.07, 0.93)
    # Measured over a short stretch too, since the picture may end before the long one does.
    overrun = np.maximum(share(-0.2, -0.04) + share(1.04, 1.2), share(-0.07, -0.03) + share(1.03, 1.07)) / 2
    misfits = 1 - (traced.mean(axis=1) + traced.min(axis=1)) / 2 + 0.6 * overrun.mean(axis=1)
    misfits[(traced.min(axis=1) < MIN_TRACED) | (np.abs(end - start).min(axis=1) < MIN_SIDE)] = 1
    best = (index for index in np.argsort(misfits)[:MAX_RECTANGLES] if misfits[index] < max_misfit)
    return [(float(misfits[index]), _clockwise(floats(corners[index]))) for index in best]


def _straight_pieces(small: Picture) -> Floats:
    """Count x 2 ends x 2, longest first. A pale card may differ from a pale table only in tint."""
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD, 0.7, 0.6, 1.0)
    planes = cv2.split(cv2.transform(small, np.array([[0.2, 0.5, 0.3, 0], [0.8, -0.2, -0.6, 128]])))
    found = [it for plane in planes if (it := detector.detect(plane)[0]) is not None]
    pieces = floats(np.concatenate(found) if found else []).reshape(-1, 2, 2)
    lengths = _lengths(pieces)
    return floats(pieces[np.argsort(-lengths)][: min(np.count_nonzero(lengths > MIN_PIECE), MAX_PIECES)])


def _lengths(pieces: Floats) -> Floats:
    return floats(np.linalg.norm(pieces[:, 0] - pieces[:, 1], axis=1))


def _lines(pieces: Floats) -> Floats:
    """The a, b and c of ax + by + c = 0, for the lines that most edge lies along."""
    lengths, steps, middles = _lengths(pieces), pieces[:, 0] - pieces[:, 1], pieces.mean(axis=1)
    normals = steps[:, ::-1] * floats([1, -1]) / lengths[:, None]
    across, along = (it @ middles.T - (it * middles).sum(axis=1)[:, None] for it in (normals, steps))
    # A short piece's direction is rough, so more is allowed further from it.
    slack = np.minimum(ON_LINE + 0.015 * np.abs(along) / lengths[:, None], 2 * ON_LINE)
    slant = np.abs(normals @ steps.T)
    is_in_line = (np.abs(across) + slant / 4 < slack) & (slant < 0.1 * lengths)
    is_free, groups = np.ones(len(pieces), bool), []
    for index, is_on in enumerate(is_in_line):
        if is_free[index]:
            groups.append(is_on & is_free)
            is_free &= ~is_on
    weights = lengths**1.5
    groups.sort(key=lambda group: -weights @ group)
    return floats([_line_through(pieces[group], lengths[group]) for group in groups[:MAX_LINES]])


def _line_through(pieces: Floats, lengths: Floats) -> tuple[float, float, float]:
    ends = np.repeat(pieces, (lengths // MIN_PIECE).astype(int), axis=0).reshape(-1, 2)
    across, down, x, y = cv2.fitLine(ends, cv2.DIST_HUBER, 0.7, 0.1, 0.01).ravel().tolist()
    return down, -across, across * y - down * x


def _fours(lines: Floats) -> NDArray[np.intp]:
    """Each four lines, in order round the shape, that could be a rectangle seen at a slant."""
    cosines = np.abs(lines[:, :2] @ lines[:, :2].T)
    one, other = np.nonzero(np.triu(cosines > 0.94, 1))
    is_square = (cosines[one] < 0.45) & (cosines[other] < 0.45)
    first, second = np.nonzero(np.triu(is_square[:, one] & is_square[:, other]))
    return np.stack([one[first], one[second], other[first], other[second]], axis=1)


def _covered(lines: Floats, pieces: Floats, reach: int) -> NDArray[np.int_]:
    """For each line, the running total of its pixels that have an edge, from -`reach` to `reach` along it."""
    has_edge = np.zeros((len(lines), 2 * reach + 1), bool)
    is_on = np.abs(pieces @ lines[:, :2].T + lines[:, 2]).max(axis=1) < 1.3 * ON_LINE
    spans = np.sort(pieces @ (lines[:, 1::-1] * (1, -1)).T, axis=1).astype(int) + reach
    for piece, line in np.argwhere(is_on).tolist():
        has_edge[line, spans[piece, 0, line] : spans[piece, 1, line] + 2] = True
    return has_edge.cumsum(axis=1)


def _clockwise(corners: Floats) -> Floats:
    return corners if cv2.contourArea(corners, oriented=True) > 0 else corners[::-1].copy()
