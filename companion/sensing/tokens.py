"""From a picture of pieces to a `TokensCounted`, or to one piece's cutout. Importing it loads OpenCV."""

from collections.abc import Sequence

import numpy as np

from companion.sensing.tray import pictures
from companion.store.examples import Cutout, TokenLook
from companion.table.inputs import TokenMark, TokensCounted
from vision.pixels import floats
from vision.reading import Box, Image
from vision.tokens.counter import WORKING_SIDE, TokenCounter
from vision.tokens.kinds import PieceKind
from vision.tokens.surroundings import without_surroundings

Area = tuple[float, float, float, float]


def cut_out(picture: Image, empty: Image | None, at: tuple[float, float]) -> Cutout:
    """`at` is in shares of the picture. With no `empty` tray, the ground must be plain."""
    counter, seen = _prepared(picture, empty)
    x, y = round(at[0] * (seen.shape[1] - 1)), round(at[1] * (seen.shape[0] - 1))
    kind = counter.teach(seen, "", (x, y))
    rows = ["".join(map(str, row)) for row in kind.silhouette.tolist()]
    reach = round(max(kind.silhouette.shape) * max(1, max(seen.shape) / WORKING_SIDE))
    near = seen[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
    return Cutout(
        pictures.live(near), look=TokenLook(tuple(kind.colour.tolist()), tuple(kind.light.tolist()), rows)
    )


def count(
    picture: Image, empty: Image | None, area: Area | None, looks: Sequence[tuple[str, TokenLook]]
) -> TokensCounted:
    counter, seen = _prepared(picture, empty)
    for name, look in looks:
        silhouette = np.array([[cell == "1" for cell in row] for row in look.silhouette], np.uint8)
        counter.add(PieceKind(name, floats(look.colour), floats(look.light), silhouette))
    reading = counter.read(seen, area)
    marks = [TokenMark(it.kind, _shares(it.box, seen), it.doubt) for it in reading.pieces]
    marks += [TokenMark(None, _shares(box, seen), None) for box in reading.suspects]
    return TokensCounted(reading.counts, reading.sure, reading.doubt, marks, pictures.live(picture))


def _prepared(picture: Image, empty: Image | None) -> tuple[TokenCounter, Image]:
    counter = TokenCounter()
    if empty is None:
        return counter, without_surroundings(picture)
    counter.learn_empty(empty)
    return counter, picture


def _shares(box: Box, picture: Image) -> list[float]:
    return [round(value / side, 4) for value, side in zip(box, picture.shape[1::-1] * 2, strict=True)]
