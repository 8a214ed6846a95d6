"""The last few seconds of frames, and what they tell of how a die came to lie where it does."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from vision.reading import Image
from vision.rolls.frames import MotionFrame, Spot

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


class FrameHistory:
    def __init__(self) -> None:
        self._frames: deque[MotionFrame] = deque()

    @property
    def now(self) -> MotionFrame:
        return self._frames[-1]

    def add(self, frame: MotionFrame) -> None:
        self._frames.append(frame)
        while self._frames[0].time < frame.time - KEPT_S:
            self._frames.popleft()

    def between(self, start: float, end: float = float("inf")) -> list[MotionFrame]:
        return [frame for frame in self._frames if start <= frame.time <= end]

    def arrival(self, die: Spot) -> float:
        """Since when the die has looked as it does now."""
        since = self.now.time
        for frame, likeness in self._likenesses(self.now.patch(die), die):
            is_clear = frame.shift_from(self.now) < 1 and die.size >= FINE_SIZE
            if likeness < (UNMOVED if is_clear else RECOGNISED):
                break
            since = frame.time
        return since

    def last_seen(self, look: Image, spot: Spot) -> float:
        """When a die last lay at a spot. Another that passes through can look like it for one frame."""
        for (frame, likeness), (_, before) in pairwise(self._likenesses(look, spot)):
            if likeness >= UNMOVED or min(likeness, before) >= RECOGNISED:
                return frame.time
        return -float("inf")

    def was_stirred(self, spot: Spot, since: float) -> bool:
        return any(frame.is_moving_near(spot, 0.5) for frame in self.between(since))

    def last_stirred(self, spot: Spot, since: float) -> float:
        return max((it.time for it in self.between(since) if it.is_moving_near(spot, 0.5)), default=since)

    def was_reached_for(self, spot: Spot, start: float, end: float) -> bool:
        """Whether something from outside the picture came up to a spot."""
        return any(
            frame.has_visitor and blob.from_outside and frame.touches(blob, spot, 1.0)
            for frame in self.between(start, end)
            for blob in frame.blobs
        )

    def flight(self, die: Spot, arrival: float) -> Flight:
        """Follow loose movement back in time from where the die stopped."""
        at, seen, frames, reach = die, arrival, 0, 0.0
        for frame in reversed(self.between(0, arrival)):
            if seen - frame.time > 2.5 * PAUSE_S:
                break
            near = [m for m in frame.movers if _gap(m, at) < 0.5 * die.size and m.size > 0.5 * die.size]
            if near:
                at, seen, frames = min(near, key=at.distance), frame.time, frames + 1
                reach = max(reach, die.distance(at))
        return Flight(seen, frames, reach)

    def slide(self, die: Spot, arrival: float) -> Slide:
        """Follow the die back in time for as long as it shows the same face."""
        slide, last = Slide(die, arrival), self.now
        for frame in reversed(self.between(arrival - 1.5, arrival)):
            if frame.detail is last.detail:
                continue
            tries = {turn: frame.find(last.turned(slide.start, turn), slide.start, 0.6) for turn in TURNS}
            turn = max(tries, key=lambda turn: tries[turn][0])
            likeness, found = tries[turn]
            if likeness < FOLLOWED:
                break
            slide, last = Slide(found, frame.time, slide.turned or turn != 0), frame
        return slide

    def last_pause(self, start: float, end: float = float("inf")) -> MotionFrame | None:
        """The latest frame between two times at which everything had kept still for a moment."""
        pause, moved_at = None, start
        for frame in self.between(start, end):
            if not frame.is_still:
                moved_at = frame.time
            elif frame.time - moved_at >= PAUSE_S:
                pause = frame
        return pause

    def moved_off(self, spot: Spot, left: float, arrival: float) -> bool:
        """Whether a die was seen to move off from a spot, rather than vanish at a cut in a film."""
        moving = [frame for frame in self.between(left + 1e-6, arrival) if not frame.is_still]
        return all(frame.is_moving_near(spot, 1.0) for frame in moving[:2])

    def was_taken_away(self, spot: Spot, left: float, until: float) -> bool:
        """Whether a die's place was seen bare, with nothing loose in the tray, after the die had left it."""
        return any(
            not frame.movers and not any(t.from_outside and frame.touches(t, spot, 1.0) for t in frame.blobs)
            for frame in self.between(left + PAUSE_S, until - PAUSE_S)
        )

    def moving_frames(self, die: Spot, arrival: float) -> int:
        return sum(frame.is_moving_near(die, 2.5) for frame in self.between(arrival - 0.6, arrival))

    def was_left_by_hand(self, die: Spot, arrival: float, dice: Sequence[Spot], all_still: float) -> bool:
        """Whether an arm was at the die when it stopped, or drew back from it once all `dice` had."""
        if any(
            frame.touches(arm, die, 0.7)
            for frame in self.between(arrival - 0.04, arrival)
            for arm in frame.arms(dice)
        ):
            return True
        return any(
            frame.is_moving_near(die, 1.0) and blob.from_outside and frame.touches(blob, die, 1.0)
            for frame in self.between(all_still + 0.05)
            for blob in frame.blobs
        )

    def _likenesses(self, look: Image, spot: Spot) -> Iterator[tuple[MotionFrame, float]]:
        """Newest first. Still frames share their pixels, so those are compared once."""
        detail, likeness = None, 0.0
        for frame in reversed(self._frames):
            if frame.detail is not detail:
                detail, likeness = frame.detail, frame.likeness(look, spot, self.now.slack(frame, spot))
            yield frame, likeness


def _gap(one: Spot, other: Spot) -> float:
    return one.distance(other) * one.size - (one.size + other.size) / 2
