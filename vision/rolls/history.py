"""The last few seconds of glances, and what they tell of how a die came to lie where it does."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from vision.reading import Image
from vision.rolls.glance import Glance, Spot

KEPT_S = 5.0
UNMOVED = 0.93  # likeness of a die to itself in another frame; a turn of a few degrees is less
RECOGNISED = 0.8  # the same, in another light
FINE_SIZE = 14  # pixels; a smaller die is too coarse to be held to UNMOVED
FOLLOWED = 0.72  # the same, one frame along a slide
TURNS = (0, -15, 15, -30, 30)  # degrees that a sliding die may turn between frames
PAUSE_S = 0.09  # longer than a repeated frame or the top of a bounce


@dataclass(frozen=True)
class Flight:
    """A die's way through the tray with no hand on it."""

    since: float
    frames: int
    reach: float  # in die lengths from where it stopped


@dataclass(frozen=True)
class Slide:
    """The last stretch of a die's way, with its final face already up."""

    start: Spot
    since: float
    turned: bool = False


class History:
    def __init__(self) -> None:
        self._glances: deque[Glance] = deque()

    @property
    def now(self) -> Glance:
        return self._glances[-1]

    def add(self, glance: Glance) -> None:
        self._glances.append(glance)
        while self._glances[0].time < glance.time - KEPT_S:
            self._glances.popleft()

    def between(self, start: float, end: float = float("inf")) -> list[Glance]:
        return [glance for glance in self._glances if start <= glance.time <= end]

    def arrival(self, die: Spot) -> float:
        """Since when the die has looked as it does now."""
        since = self.now.time
        for glance, likeness in self._likenesses(self.now.patch(die), die):
            is_clear = glance.shift_from(self.now) < 1 and die.size >= FINE_SIZE
            if likeness < (UNMOVED if is_clear else RECOGNISED):
                break
            since = glance.time
        return since

    def last_seen(self, look: Image, spot: Spot) -> float:
        """When a die last lay at a spot. Another that passes through can look like it for one frame."""
        for (glance, likeness), (_, before) in pairwise(self._likenesses(look, spot)):
            if likeness >= UNMOVED or min(likeness, before) >= RECOGNISED:
                return glance.time
        return -float("inf")

    def was_stirred(self, spot: Spot, since: float) -> bool:
        return any(glance.is_moving_near(spot, 0.5) for glance in self.between(since))

    def flight(self, die: Spot, arrival: float) -> Flight:
        """Follow loose movement back in time from where the die stopped."""
        at, seen, frames, reach = die, arrival, 0, 0.0
        for glance in reversed(self.between(0, arrival)):
            if seen - glance.time > 2.5 * PAUSE_S:
                break
            near = [m for m in glance.movers if _gap(m, at) < 0.5 * die.size and m.size > 0.5 * die.size]
            if near:
                at, seen, frames = min(near, key=at.distance), glance.time, frames + 1
                reach = max(reach, die.distance(at))
        return Flight(seen, frames, reach)

    def slide(self, die: Spot, arrival: float) -> Slide:
        """Follow the die back in time for as long as it shows the same face."""
        slide, last = Slide(die, arrival), self.now
        for glance in reversed(self.between(arrival - 1.5, arrival)):
            if glance.detail is last.detail:
                continue
            tries = {turn: glance.find(last.turned(slide.start, turn), slide.start, 0.6) for turn in TURNS}
            turn = max(tries, key=lambda turn: tries[turn][0])
            likeness, found = tries[turn]
            if likeness < FOLLOWED:
                break
            slide, last = Slide(found, glance.time, slide.turned or turn != 0), glance
        return slide

    def last_pause(self, start: float, end: float = float("inf")) -> Glance | None:
        """The latest glance between two times at which everything had kept still for a moment."""
        pause, moved_at = None, start
        for glance in self.between(start, end):
            if not glance.is_still:
                moved_at = glance.time
            elif glance.time - moved_at >= PAUSE_S:
                pause = glance
        return pause

    def moved_off(self, spot: Spot, left: float, arrival: float) -> bool:
        """Whether a die was seen to move off from a spot, rather than vanish at a cut in a film."""
        frames = [glance for glance in self.between(left + 1e-6, arrival) if not glance.is_still]
        return all(glance.is_moving_near(spot, 1.0) for glance in frames[:2])

    def was_taken_away(self, spot: Spot, left: float, until: float) -> bool:
        """Whether a die's place was seen bare, with nothing loose in the tray, after the die had left it."""
        return any(
            not glance.movers
            and not any(t.from_outside and glance.touches(t, spot, 1.0) for t in glance.things)
            for glance in self.between(left + PAUSE_S, until - PAUSE_S)
        )

    def moving_frames(self, die: Spot, arrival: float) -> int:
        return sum(glance.is_moving_near(die, 2.5) for glance in self.between(arrival - 0.6, arrival))

    def was_left_by_hand(self, die: Spot, arrival: float, dice: Sequence[Spot], all_still: float) -> bool:
        """Whether an arm was at the die when it stopped, or drew back from it once all `dice` had."""
        if any(
            glance.touches(arm, die, 0.7)
            for glance in self.between(arrival - 0.04, arrival)
            for arm in glance.arms(dice)
        ):
            return True
        return any(
            glance.is_moving_near(die, 1.0) and thing.from_outside and glance.touches(thing, die, 1.0)
            for glance in self.between(all_still + 0.05)
            for thing in glance.things
        )

    def _likenesses(self, look: Image, spot: Spot) -> Iterator[tuple[Glance, float]]:
        """Newest first. Still frames share their pixels, so those are compared once."""
        detail, likeness = None, 0.0
        for glance in reversed(self._glances):
            if glance.detail is not detail:
                detail, likeness = glance.detail, glance.likeness(look, spot, self.now.slack(glance, spot))
            yield glance, likeness


def _gap(one: Spot, other: Spot) -> float:
    return one.distance(other) * one.size - (one.size + other.size) / 2
