"""Several readings of dice at rest, made into one."""

from collections import Counter
from dataclasses import dataclass, replace

from vision.reading import Die, Doubt, Image
from vision.rolls.frames import Spot

SAME_PLACE = 0.5  # die lengths
EVERY_S = 0.08  # between the readings that try to settle a doubt


@dataclass(frozen=True)
class PlacedDie:
    """A die as read, and its place on the table."""

    die: Die
    spot: Spot

    @property
    def shows(self) -> tuple[str, int]:
        return self.die.kind, self.die.face

    @property
    def is_faint(self) -> bool:
        """Whether the doubt is about its being a die at all, rather than about its face."""
        return self.die.doubt in (Doubt.MAYBE_A_DIE, Doubt.TOO_SMALL, Doubt.FLEETING)


class ReadingVotes:
    """A die is trusted when every reading gave the same face and most had no doubt of it."""

    def __init__(self, time: float, picture: Image) -> None:
        self.opened = self._read_at = time
        self.picture = picture
        self.readings = 0
        self._places: list[list[PlacedDie]] = []
        self._suspects: list[Spot] = []

    def wants_reading(self, time: float) -> bool:
        waited, dice = time - self._read_at, self.dice()
        if dice and not self.suspects() and not any(seen.die.doubt for seen in dice):
            # Read a second time, unless the machine is so slow that it would delay the roll.
            return self.readings == 1 and 0 < waited < 2 * EVERY_S
        return waited >= (EVERY_S if self.readings < (5 if dice else 3) else 8 * EVERY_S)

    def add(self, time: float, picture: Image, dice: list[PlacedDie], suspects: list[Spot]) -> None:
        self._read_at, self.picture = time, picture
        self.readings += 1
        self._suspects += suspects
        open_places = list(self._places)
        for placed in dice:
            place = min(open_places, key=lambda seen: placed.spot.distance(seen[-1].spot), default=None)
            if place is not None and placed.spot.distance(place[-1].spot) < SAME_PLACE:
                open_places = [other for other in open_places if other is not place]
                place.append(placed)
            else:
                self._places.append([placed])

    def suspects(self) -> list[Spot]:
        """Things that may be dice, by at least half of the readings."""
        return [
            spot
            for spot in self._suspects
            if 2 * sum(spot.distance(other) < SAME_PLACE for other in self._suspects) >= self.readings
        ]

    def dice(self) -> list[PlacedDie]:
        return [self._elect(place) for place in self._places if not self._is_phantom(place)]

    def _is_phantom(self, place: list[PlacedDie]) -> bool:
        return 3 * len(place) <= self.readings and all(seen.die.doubt for seen in place)

    def _elect(self, place: list[PlacedDie]) -> PlacedDie:
        weights: Counter[tuple[str, int]] = Counter()
        for seen in place:
            weights[seen.shows] += round(100 * seen.die.confidence) + 1
        shown, weight = weights.most_common(1)[0]
        backers = [seen for seen in place if seen.shows == shown]
        doubts = [seen.die.doubt for seen in place if seen.die.doubt]
        doubt = None
        if 2 * len(doubts) >= len(place):
            doubt = doubts[-1]
        elif weight < 0.85 * weights.total():
            doubt = Doubt.CHANGING
        elif 2 * len(place) <= self.readings:
            doubt = Doubt.FLEETING
        confidence = sum(seen.die.confidence for seen in backers) / len(place)
        return replace(backers[-1], die=replace(backers[-1].die, confidence=confidence, doubt=doubt))
