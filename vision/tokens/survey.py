"""Finds every taught piece in a picture, and whatever else is there that should cast doubt on the count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.pixels import Floats, Picture, disc, size_of
from vision.reading import Box
from vision.tokens.colours import AXES, from_colour, from_ground
from vision.tokens.fitting import Placing, Stencil, fit_pieces
from vision.tokens.ground import View
from vision.tokens.kinds import PieceKind, colours_in, is_piece, solid

TIE = 0.04  # a pixel may belong to any kind whose colour is within this of the nearest
MAX_COLOUR_ERROR = 0.16
MATT_SHARE = 0.4  # of a piece must have its colour; the rest may mirror a lamp or a window
STANDS_OUT = 0.12
SAME_SIZE = 0.15

STACKED = "Some pieces seem to be stacked or to overlap. Spread them out."
CLUMPED = "Some pieces lie in a clump. Spread them out."
UNTAUGHT = "Something in the tray isn't a piece that was taught."
MISSHAPEN = "A piece isn't the size or shape that was taught. It may be stacked, or partly hidden."
ALIKE = "Two kinds of piece look too alike to tell apart."


@dataclass(frozen=True)
class Piece:
    kind: str
    box: Box
    doubt: str | None = None


def survey(
    view: View, kinds: Sequence[PieceKind], area: tuple[float, float, float, float] | None
) -> tuple[list[Piece], list[tuple[str, Box]]]:
    """The pieces, and each thing left over with what is wrong with it."""
    contrast = _within(from_ground(view), area or (0, 0, 1, 1))
    distances = np.stack([from_colour(colours_in(view, kind.light), AXES @ kind.colour) for kind in kinds])
    possible = [is_piece(own, contrast) for own in distances]
    masks = [
        mask * (own <= distances.min(axis=0) + TIE) for mask, own in zip(possible, distances, strict=True)
    ]
    masks = [_filled(mask, kind) for mask, kind in zip(masks, kinds, strict=True)]
    zoom, is_size_known = _zoom(masks, kinds, view.is_fixed)
    pieces: list[Piece] = []
    claimed = np.zeros(contrast.shape, np.uint8)
    for index, placing in fit_pieces(masks, [Stencil(kind.silhouette, zoom) for kind in kinds]):
        inside = np.zeros(contrast.shape, np.uint8)
        cv2.fillPoly(inside, [np.rint(placing.outline).astype(np.int32)], (1,))
        claimed |= inside
        errors = dict(zip(kinds, np.quantile(distances[:, inside > 0], MATT_SHARE, axis=1), strict=True))
        # Its shine may be nearer a paler kind's colour, and is part of it all the same.
        seen = max(placing.cover, float(possible[index][inside > 0].mean()))
        doubt = _colour_doubt(kinds[index], errors) or _shape_doubt(placing, seen, is_size_known)
        x, y, width, height = cv2.boundingRect(inside)
        pieces.append(Piece(kinds[index].name, (x, y, width, height), doubt))
    side = zoom * min(kind.area for kind in kinds) ** 0.5
    free = 1 - cv2.dilate(claimed, disc(0.2 * side))
    coloured = np.bitwise_or.reduce(masks)
    suspects = [(MISSHAPEN, box) for box in _blobs(coloured * free, side, 0.33)]
    suspects += [(STACKED, box) for box in _ledges(coloured * free, claimed, side)]
    strange = (contrast > STANDS_OUT) * free * (1 - coloured)
    return pieces, suspects + [(UNTAUGHT, box) for box in _blobs(strange, side, 0.45)]


def _within(contrast: Floats, area: tuple[float, float, float, float]) -> Floats:
    left, top, width, height = (
        round(share * side) for share, side in zip(area, size_of(contrast) * 2, strict=True)
    )
    kept, window = np.zeros_like(contrast), np.s_[top : top + height, left : left + width]
    kept[window] = contrast[window]
    return kept


def _zoom(masks: list[Picture], kinds: Sequence[PieceKind], is_fixed: bool) -> tuple[float, bool]:
    """How much larger than taught the pieces are, judged by those that lie apart, and whether to trust that.

    One kind at another size may be another piece. Several kinds at it mean that the camera has moved.
    """
    zooms = [(kind.name, it) for mask, kind in zip(masks, kinds, strict=True) for it in _zooms(mask, kind)]
    zoom = float(np.median([it for _, it in zooms])) if zooms else 1.0
    if abs(zoom - 1) <= SAME_SIZE:
        return 1.0 if is_fixed else zoom, True
    agreeing = {name for name, it in zooms if abs(it / zoom - 1) < SAME_SIZE / 2}
    if is_fixed:
        return (zoom, False) if zoom < 1 else (1.0, True)  # what is larger is pieces that touch
    return zoom, len(agreeing) > 1


def _zooms(mask: Picture, kind: PieceKind) -> Iterator[float]:
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        short, long = sorted(cv2.minAreaRect(contour)[1])
        zoom = ((cv2.contourArea(contour) + cv2.arcLength(contour, True) / 2) / kind.area) ** 0.5
        if long < 1.35 * short and 0.6 < zoom < 1.6:
            yield zoom


def _filled(mask: Picture, kind: PieceKind) -> Picture:
    """Without thin lines, and without the holes that highlights and print leave in a piece."""
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, disc(3))
    contours, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for index, contour in enumerate(contours):
        if nesting[0, index, 3] >= 0 and cv2.contourArea(contour) < 0.5 * kind.area:
            cv2.drawContours(mask, [contour], 0, (1,), -1)
    return solid(mask, 0.15 * kind.area**0.5)


def _colour_doubt(kind: PieceKind, errors: dict[PieceKind, float]) -> str | None:
    if errors[kind] > MAX_COLOUR_ERROR:
        return UNTAUGHT
    rivals = (
        error for other, error in errors.items() if other.name != kind.name and other.is_sized_like(kind)
    )
    return ALIKE if min(rivals, default=np.inf) < 1.5 * errors[kind] + 0.02 else None


def _shape_doubt(placing: Placing, seen: float, is_size_known: bool) -> str | None:
    if placing.cover - placing.fresh > 0.15:
        return STACKED
    if placing.hemmed > 0.75:
        return CLUMPED
    return MISSHAPEN if seen < 0.78 or not is_size_known else None


def _ledges(spare: Picture, claimed: Picture, side: float) -> Iterator[Box]:
    """Colour that juts from a piece by more than its side would show: another piece lies under it."""
    beside = cv2.dilate(claimed, disc(0.5 * side))
    for x, y, width, height in _blobs(spare, side, 0.2):
        window = np.s_[y : y + height, x : x + width]
        if max(width, height) > 0.3 * side and (spare[window] * beside[window]).any():
            yield x, y, width, height


def _blobs(mask: Picture, side: float, thinnest: float) -> Iterator[Box]:
    """Those at least that share of a piece's side thick. A sliver at the picture's edge is ignored."""
    opened = solid(mask.astype(np.uint8), thinnest * side)
    for x, y, width, height, _ in cv2.connectedComponentsWithStats(opened)[2][1:].tolist():
        depth = min(x + width, y + height, mask.shape[1] - x, mask.shape[0] - y)
        if depth > 0.7 * side:
            yield x, y, width, height
