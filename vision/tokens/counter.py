"""Counts pieces of taught kinds that lie in one layer."""

from collections import Counter
from dataclasses import dataclass

from vision.pixels import Picture, in_colour, resized, shrunk, size_of
from vision.reading import Box, Image
from vision.tokens.ground import View, view_of
from vision.tokens.kinds import PieceKind, TokenError, learn_kind
from vision.tokens.survey import Piece, survey

WORKING_SIDE = 640
NOTHING_TAUGHT = "No kind of piece has been taught yet."
MOVED = (
    "The tray doesn't look as it did when it was empty. If the camera has moved, learn the empty tray again."
)


@dataclass(frozen=True)
class TokenReading:
    """`counts` has every taught kind. An unsure reading gives its reason in `doubt`."""

    counts: dict[str, int]
    sure: bool
    doubt: str | None = None
    pieces: tuple[Piece, ...] = ()
    suspects: tuple[Box, ...] = ()  # things that were not counted, but are a reason for doubt


class TokenCounter:
    """Show it the empty tray, tap one piece of each kind, and it counts them.

    >>> counter = TokenCounter()
    >>> counter.learn_empty(empty_tray)
    >>> counter.teach(picture, "ore", at=(410, 220))
    >>> counter.read(another_picture).counts
    {'ore': 4}
    """

    def __init__(self) -> None:
        self._empty: Picture | None = None
        self._kinds: list[PieceKind] = []

    def learn_empty(self, image: Image) -> None:
        """Without this, the ground must be plain."""
        self._empty = shrunk(in_colour(image), WORKING_SIDE).copy()

    def teach(self, image: Image, kind: str, at: tuple[float, float]) -> PieceKind:
        """Learn the piece at the pixel `(x, y)`, and return it for keeping. A kind may be taught again.

        Raises TokenError if no piece is there.
        """
        view, scale = self._view(image)
        if not (0 <= at[0] < image.shape[1] and 0 <= at[1] < image.shape[0]):
            raise TokenError("That place is outside the picture. Tap the middle of a piece.")
        height, width = view.logs.shape[:2]
        learnt = learn_kind(
            view, kind, (min(int(at[0] * scale), width - 1), min(int(at[1] * scale), height - 1))
        )
        self.add(learnt)
        return learnt

    def add(self, kind: PieceKind) -> None:
        """Learn a kind that was taught before, through the same camera."""
        self._kinds.append(kind)

    def read(self, image: Image, area: tuple[float, float, float, float] | None = None) -> TokenReading:
        """`area` is the tray, as x, y, width and height in shares of the picture."""
        view, scale = self._view(image)
        if not self._kinds:
            return TokenReading({}, sure=False, doubt=NOTHING_TAUGHT)
        found, suspects = survey(view, self._kinds, area)
        pieces = tuple(Piece(piece.kind, _enlarged(piece.box, scale), piece.doubt) for piece in found)
        doubts = [MOVED] if self._empty is not None and not view.is_fixed else []
        doubts += [piece.doubt for piece in pieces if piece.doubt] + [doubt for doubt, _ in suspects]
        counted = Counter(piece.kind for piece in pieces)
        return TokenReading(
            {kind.name: counted[kind.name] for kind in self._kinds},
            sure=not doubts,
            doubt=doubts[0] if doubts else None,
            pieces=pieces,
            suspects=tuple(_enlarged(box, scale) for _, box in suspects),
        )

    def _view(self, image: Image) -> tuple[View, float]:
        small = shrunk(in_colour(image), WORKING_SIDE)
        if self._empty is not None and abs(_aspect(small) / _aspect(self._empty) - 1) < 0.01:
            small = resized(small, size_of(self._empty))  # the same camera, at another resolution
        return view_of(small, self._empty), max(small.shape[:2]) / max(image.shape[:2])


def _aspect(picture: Picture) -> float:
    return float(picture.shape[1] / picture.shape[0])


def _enlarged(box: Box, scale: float) -> Box:
    x, y, width, height = (round(value / scale) for value in box)
    return x, y, width, height
