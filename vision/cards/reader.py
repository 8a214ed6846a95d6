"""Learns cards from one picture each, and names them in other pictures."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vision.cards import verdict
from vision.cards.difference import Difference, difference
from vision.cards.faces import cut_out, face_size
from vision.cards.outlines import Outline, find_outlines, whole
from vision.cards.print_odds import odds_of_other_print
from vision.cards.search import CLEAR_LIKENESS, Fit, best_fit, closer, laid_over, rivals
from vision.cards.taught import CardPicture, TaughtCard
from vision.pixels import Picture, in_colour, shrunk, size_of
from vision.reading import Image

WORKING_SIDE = 1920
MIN_SIDE = 32
MAX_COMPARED = 6
MAX_GUESSES = 5
NARROW = 1.6  # the runner-up's cost over the winner's
SAME_LAYOUT = 0.9
SAME_CUT = 0.04  # thumbnails of one design, cut out alike, score within this of each other
OUT_OF_REACH = 0.3  # a thumbnail this far behind the best is no rival

NOTHING_TAUGHT = "No card that could be there has been taught yet."
NOT_EXPECTED = "This looks like a card that can't be there now."


@dataclass(frozen=True)
class CardReading:
    """`name` is the best guess, and `guesses` are the likeliest names in order. `doubt` is for the player."""

    name: str | None
    sure: bool
    doubt: str | None = None
    guesses: tuple[str, ...] = ()
    risk: float = math.inf  # of `name` being wrong, roughly in log odds

    @property
    def looks_like(self) -> str | None:
        """The taught card that this one would be hard to tell from, if it is in truth another."""
        return self.name if self.risk < verdict.ALIKE else None


class _Match(NamedTuple):
    fit: Fit
    difference: Difference

    @property
    def name(self) -> str:
        return self.fit.card.name

    @property
    def cost(self) -> float:
        return verdict.cost(self.difference)


class CardReader:
    """Reads one card in a picture, any way round, from a camera over the tray or from a phone.

    >>> reader = CardReader()
    >>> picture = reader.teach(photo, "Dust storm")
    >>> reader.read(another_photo).name
    'Dust storm'
    """

    def __init__(self) -> None:
        self._cards: list[TaughtCard] = []

    def teach(self, image: Image, name: str) -> CardPicture:
        """Learn the card in a picture, and return its face for keeping. A name may be taught many times."""
        picture = self.cut_out(image)
        self.add(picture, name)
        return picture

    def add(self, picture: CardPicture, name: str) -> None:
        """Learn a face that was cut out before."""
        self._cards.append(TaughtCard.of(name, picture))

    def forget(self, picture: CardPicture) -> None:
        self._cards = [card for card in self._cards if card.picture != picture]

    def cut_out(self, image: Image) -> CardPicture:
        """The face of the card in a picture. Cards of one layout are cut alike, to be compared quickly."""
        picture = _working_copy(image)
        outlines = find_outlines(picture)
        outline = outlines[0].upright()
        if self._cards:
            fit = best_fit(picture, outlines, self._cards)
            is_panel = fit.outline.holds(outline) and outline.area < 0.6 * fit.outline.area
            is_unseen = is_panel or outline.is_near(whole(size_of(picture)), 0.01)
            if fit.likeness > SAME_LAYOUT and (is_unseen or fit.outline.is_near(outline, 0.16)):
                return CardPicture.of(laid_over(picture, fit), fit.outline.is_round)
        return CardPicture.of(cut_out(picture, outline, face_size(outline)), outline.is_round)

    def read(self, image: Image, among: Collection[str] | None = None) -> CardReading:
        """Name the card in a picture. `among` gives the names of those that could be there."""
        picture = _working_copy(image)
        cards = [card for card in self._cards if among is None or card.name in among]
        if not cards:
            return CardReading(None, sure=False, doubt=NOTHING_TAUGHT)
        outlines = find_outlines(picture)
        fit = best_fit(picture, outlines, cards)
        ranked = rivals(picture, fit, cards)
        found = _compare(picture, ranked)
        risk, doubt = _risk(picture, found)
        for start in MAX_COMPARED, 2 * MAX_COMPARED:
            if risk <= verdict.EVEN and _is_poor_win(found):
                found = _best_first(found, _compare(picture, ranked[start:]))
                risk, doubt = _risk(picture, found)
        others = _other_places(picture, outlines, fit, ranked)
        while risk >= verdict.MAX_RISK and (elsewhere := next(others, None)):
            found = _best_first(found, _compare(picture, elsewhere))
            risk, doubt = _risk(picture, found)
        best = found[0]
        if best.difference.noise > verdict.UNRELATED and fit.likeness < 0.6:
            return CardReading(None, sure=False, doubt=verdict.UNKNOWN)
        if risk < verdict.MAX_RISK and self._is_ruled_out(picture, fit, best.difference, cards):
            risk, doubt = verdict.ALIKE, NOT_EXPECTED
        guesses = dict.fromkeys([it.name for it in found] + [other.card.name for other in ranked])
        sure = risk < verdict.MAX_RISK
        return CardReading(best.name, sure, None if sure else doubt, tuple(guesses)[:MAX_GUESSES], risk)

    def _is_ruled_out(
        self, picture: Picture, fit: Fit, best: Difference, allowed: Sequence[TaughtCard]
    ) -> bool:
        """A card that was ruled out is never named, but its look-alike mustn't be named in its place."""
        others = list(set(self._cards) - set(allowed))
        ranked = rivals(picture, fit, others)[:2] if others else []
        near = [other for other in ranked if other.likeness > 1 - OUT_OF_REACH]
        return any(verdict.leads(it.difference, best) for it in _compare(picture, near))


def _working_copy(image: Image) -> Picture:
    picture = shrunk(in_colour(image), WORKING_SIDE)
    if min(picture.shape[:2]) < MIN_SIDE:
        raise ValueError(
            f"The picture is too small to show a card. Give one at least {MIN_SIDE} pixels each way."
        )
    return picture


def _other_places(
    picture: Picture, outlines: list[Outline], fit: Fit, ranked: list[Fit]
) -> Iterator[list[Fit]]:
    """The likeliest cards at other outlines than that of `fit`, for as long as they are asked for."""
    if not _is_same_place(fit, outlines[0]):
        # The first fit may have been a look-alike's, and have drawn the outline astray.
        yield rivals(picture, Fit(fit.card, outlines[0], 0.0), list(dict.fromkeys(it.card for it in ranked)))[
            :3
        ]
    # Of a deck with a border, some cards may have been cut out with it and some without.
    for _ in range(2):
        top = max(it.likeness for it in ranked)
        near = {it.card for it in ranked if it.likeness > top - SAME_CUT}
        rest = list(dict.fromkeys(it.card for it in ranked if it.card not in near))
        if fit.likeness < SAME_LAYOUT or not rest:
            return
        if (other := best_fit(picture, outlines, rest)).likeness < CLEAR_LIKENESS or _is_same_place(
            other, fit.outline
        ):
            return
        fit, ranked = other, rivals(picture, other, rest)
        yield ranked


def _is_same_place(fit: Fit, outline: Outline) -> bool:
    return fit.outline.is_near(outline, 0.015)


def _compare(picture: Picture, ranked: Sequence[Fit]) -> list[_Match]:
    """The first few in full, with room left for other names than the first. The best comes first."""
    found: list[_Match] = []
    tried: Counter[str] = Counter()
    for rough in ranked:
        if len(found) == MAX_COMPARED or rough.likeness < ranked[0].likeness - OUT_OF_REACH:
            break
        tried[rough.card.name] += 1
        if tried[rough.card.name] <= 2:
            fit = closer(picture, rough)
            face = fit.card.picture.face()
            found.append(_Match(fit, difference(face, laid_over(picture, fit), fit.outline.is_round)))
    return _best_first(found)


def _best_first(*matches: Sequence[_Match]) -> list[_Match]:
    return sorted((it for some in matches for it in some), key=lambda it: it.cost)


def _is_poor_win(found: Sequence[_Match]) -> bool:
    """In a deck of look-alikes, the right card may be one that wasn't compared."""
    best, others = found[0], found[1:]
    return len(found) >= MAX_COMPARED and (
        verdict.is_flawed(best.difference) or others[0].cost < NARROW * best.cost
    )


def _risk(picture: Picture, found: Sequence[_Match]) -> tuple[float, str]:
    best, fit = found[0], found[0].fit
    return verdict.risk_of(
        best.difference,
        [other.difference for other in found if other.name != best.name],
        lambda: odds_of_other_print(fit.card.picture.face(), laid_over(picture, fit), fit.outline.is_round),
    )
