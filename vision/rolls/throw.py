"""Classifies the dice now at rest: whether they are a throw, whether it is sure, and when to announce it."""

from dataclasses import dataclass

from vision.reading import Die, Doubt, Reading, TopPlace
from vision.rolls import doubts
from vision.rolls.frames import Blob, MotionFrame, Spot
from vision.rolls.history import RECOGNISED, FrameHistory
from vision.rolls.memory import Memory
from vision.rolls.sorting import Sorting, sort_dice, trace
from vision.rolls.votes import SAME_PLACE, PlacedDie, ReadingVotes

EARLY_S = 0.06  # dice that have rested so long are read, so that both readings are done before they are due

# How long the dice must have rested before a throw is announced.
SURE_S = 0.19  # a die can balance on an edge for a tenth of a second
BESIDE_HAND_S = 0.3
UNSURE_S = 0.4  # time for more readings to settle the doubt
MORE_DICE_S = 2.5  # the game waits for more dice than have landed
HAND_S = 2.5  # a hand stays over the tray
PARKED_S = 1.0  # what reached in and has kept still so long is taken for part of the scene

SHAKEN = 2.0  # pixels that the camera may move before old and new pictures no longer compare closely


@dataclass(frozen=True)
class Hints:
    """What is known from outside the picture."""

    expected: int  # dice that the game awaits, or 0
    counters: tuple[str, ...]  # colours of dice that are no part of a roll
    beam: bool  # a sensor saw dice fall
    kinds: tuple[str, ...] = ()  # of the dice awaited
    tops: tuple[TopPlace, ...] = ()  # of the dice in earlier rolls
    most: int = 0  # dice still wanted of a roll that may come in handfuls, or 0
    is_late: bool = False  # newer frames are waiting


@dataclass(frozen=True)
class Verdict:
    """`reading` is None if nothing was thrown. Nothing is final until the dice have rested `wait_s`."""

    landed: float
    wait_s: float
    reading: Reading | None = None
    lying: tuple[Die, ...] = ()
    seen_rolling: bool = True

    def is_due(self, time: float) -> bool:
        return time - self.landed >= self.wait_s


class ThrowClassifier:
    """Decides, from the readings and the frames before them, which dice were thrown and how surely."""

    def __init__(
        self,
        votes: ReadingVotes,
        history: FrameHistory,
        memory: Memory,
        background: MotionFrame,
        hints: Hints,
    ):
        self._votes, self._history, self._memory = votes, history, memory
        self._now, self._background, self._expected = history.now, background, hints.expected
        self._hints = hints
        self._dice = votes.dice()
        self._spots = [placed.spot for placed in self._dice]
        self._is_steady = self._now.shift_from(background) < SHAKEN
        self._unmoved, moved, self._missing = memory.split(self._dice, background, self._now)
        self._moved = [seen for seen in moved if not self._is_scenery(seen)]

    def classify(self) -> Verdict:
        if not self._moved:
            if self._now.has_visitor and self._now.is_still and self._is_steady:
                return Verdict(self._votes.opened, PARKED_S)
            # If something new lies there, give the reader a few more frames to see a die in it.
            has_news = any(not blob.from_outside for blob in self._now.blobs) and not self._missing
            return Verdict(self._votes.opened, 0.15 if has_news else 0.0)
        arrivals = [self._history.arrival(placed.spot) for placed in self._moved]
        landed = max(arrivals)
        # What came after the throw had ended, such as the hand that will pick it up, has no bearing on it.
        scene = self._history.last_pause(landed) or self._now
        arms = self._arms(scene)
        if wait := self._reason_to_wait(scene, landed, arms):
            return Verdict(landed, wait)
        newcomers = trace(self._history, self._background, self._moved, arrivals, self._spots)
        sorting = sort_dice(self._history, newcomers, self._missing, self._hints.beam)
        if not sorting.thrown or (sorting.doubt is Doubt.NOT_SEEN_ROLLING and not self._memory.is_seen):
            return Verdict(landed, SURE_S)
        return self._verdict(sorting, landed, scene, arms)

    def _is_scenery(self, seen: PlacedDie) -> bool:
        """What a panning camera, or a change of light, has only now made look like a die."""
        is_suspect = seen.die.doubt is not None or not self._is_steady
        return is_suspect and not self._history.was_stirred(seen.spot, self._background.time)

    def _arms(self, scene: MotionFrame) -> list[Blob]:
        """Once the camera has moved, much differs anyway, and only what moves can be an arm."""
        return [arm for arm in scene.arms(self._spots) if self._is_steady or arm.moving]

    def _reason_to_wait(self, scene: MotionFrame, landed: float, arms: list[Blob]) -> float | None:
        rested = self._now.time - landed
        if rested < EARLY_S:
            return SURE_S
        in_hand = any(scene.touches(arm, seen.spot, 0.3) for arm in arms for seen in self._moved)
        # What moves at the edge and is too small for an arm may be a die that still spins.
        stirring = any(blob.moving and blob not in arms for blob in scene.blobs)
        return HAND_S if (in_hand or stirring) and rested < HAND_S else None

    def _verdict(self, sorting: Sorting, landed: float, scene: MotionFrame, arms: list[Blob]) -> Verdict:
        thrown, lying, doubt = self._counted(sorting)
        doubt = next((seen.die.doubt for seen in thrown if seen.die.doubt), doubt)
        wait_s = MORE_DICE_S if len(thrown) < self._expected else BESIDE_HAND_S if arms else SURE_S
        # With no count to go by, only the picture can show that no die is missing.
        if len(thrown) not in (self._expected, self._hints.most) and any(
            doubts.is_over_tray(arm) for arm in arms
        ):
            doubt, wait_s = doubt or Doubt.HAND_HIDES, HAND_S
        elif any(map(self._has_landed, self._votes.suspects())) or self._has_unread_blob(scene):
            doubt = doubt or Doubt.UNREAD
        reading = Reading(_in_order(thrown), doubt is None, doubt)
        wait_s, rolled = max(wait_s, UNSURE_S if doubt else 0), sorting.doubt is not Doubt.NOT_SEEN_ROLLING
        return Verdict(landed, wait_s, reading, _in_order(lying), rolled)

    def _counted(self, sorting: Sorting) -> tuple[list[PlacedDie], list[PlacedDie], str | None]:
        """The thrown and the lying dice. A wrong number is always asked about, with the likeliest answer."""
        thrown, lying = [new.placed for new in sorting.thrown], self._unmoved + sorting.lying
        counters = [seen for seen in thrown if seen.die.colour in self._hints.counters]
        if len(thrown) - len(counters) == self._expected > 0:
            thrown, lying = [seen for seen in thrown if seen not in counters], lying + counters
        doubt = doubts.count_doubt(len(thrown), self._expected)
        if doubt is None:
            return thrown, lying, None if self._expected and sorting.doubt is Doubt.NUDGED else sorting.doubt
        if self._memory.was_unsure and len(self._dice) == self._expected:
            return self._dice, [], Doubt.ONE_WAS_LYING  # a cocked die, or a forgotten one, thrown again
        solid = [seen for seen in thrown if not seen.die.doubt]
        if len(solid) == self._expected:
            return solid, lying, Doubt.ONE_TOO_MANY
        return thrown, lying, doubt

    def _has_landed(self, suspect: Spot) -> bool:
        """Whether something that may be a die came with the throw, and is not one of those read."""
        if any(spot.distance(suspect) < SAME_PLACE for spot in self._spots):
            return False
        slack = self._now.slack(self._background, suspect)
        is_new = self._background.likeness(self._now.patch(suspect), suspect, slack) < RECOGNISED
        return is_new and self._history.was_stirred(suspect, self._background.time)

    def _has_unread_blob(self, scene: MotionFrame) -> bool:
        left: list[Spot] = [die.spot for die in self._missing]
        return self._is_steady and doubts.has_unread_blob(scene, self._background, self._spots, left)


def _in_order(dice: list[PlacedDie]) -> tuple[Die, ...]:
    return tuple(sorted((placed.die for placed in dice), key=lambda die: die.box[:2]))
