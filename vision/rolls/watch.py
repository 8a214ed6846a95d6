"""Decides, frame by frame, when to read the tray, when to announce, and when to take it as it lies."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from vision.reading import Image, Reading, TraySetup
from vision.rolls.doubts import is_over_tray
from vision.rolls.frames import Blob, MotionFrame, Spot
from vision.rolls.history import RECOGNISED, UNMOVED, FrameHistory
from vision.rolls.memory import Memory
from vision.rolls.motion import MotionWatcher
from vision.rolls.region import WatchedRegion
from vision.rolls.roll import ReadsDice, Roll, TrayState
from vision.rolls.throw import EARLY_S, SURE_S, Hints, ThrowClassifier, Verdict
from vision.rolls.votes import SAME_PLACE, PlacedDie, ReadingVotes

QUIET_S = 0.09  # stillness before the first reading
LEAST_AREA = 300  # pixels of the small frame that a die takes up, with its halo
NEVER = -math.inf


@dataclass(frozen=True)
class _Held:
    """A throw that is not yet due. It is announced early if its dice are snatched up."""

    verdict: Verdict
    picture: Image
    memory: Memory
    looks: list[tuple[Spot, Image]]

    @property
    def spots(self) -> list[Spot]:
        return [spot for spot, _ in self.looks]

    def is_disturbed(self, now: MotionFrame) -> bool:
        return any(now.likeness(look, spot, slack=0.2) < RECOGNISED for spot, look in self.looks)


class Watch:
    """One unbroken run of frames."""

    def __init__(self, reader: ReadsDice, setup: TraySetup | None, time: float, small: Image) -> None:
        self.region = WatchedRegion(small.shape, setup)
        self.time = time
        self.last_motion = self._last_mover = self._weighed_at = NEVER
        self.is_stirred = True
        self._reader, self._setup, self._started = reader, setup, time
        self._motion = MotionWatcher(time, self.region.watched(small))
        self._history, self._memory = FrameHistory(), Memory()
        self._votes: ReadingVotes | None = None
        self._held: _Held | None = None
        self._gone: _Held | None = None  # it fell due between two frames, and its dice weren't in the second
        self._resting = TrayState.EMPTY

    @property
    def state(self) -> TrayState:
        if not self.is_stirred or self.last_motion == NEVER:
            return self._resting
        recent = self._history.between(self.time - 0.2)
        return TrayState.HAND if any(frame.has_visitor for frame in recent) else TrayState.MOVING

    @property
    def has_throw(self) -> bool:
        return self._held is not None

    def feed(self, time: float, small: Image, full: Callable[[], Image | None], hints: Hints) -> Roll | None:
        now = self._look(time, small)
        if self._held and (roll := self._tend_held(self._held, now)):
            return roll
        if not self.is_stirred or not self._is_worth_reading(now):
            self._votes = None
            return None
        if (votes := self._vote(now, full, hints)) is None:
            return None
        gone, self._gone = self._gone, None
        if gone and len(votes.dice()) <= len(gone.verdict.lying):
            return self._roll_of(gone)
        verdict = ThrowClassifier(
            votes, self._history, self._memory, self._motion.background, hints
        ).classify()
        if verdict.reading is not None:
            looks = [(seen.spot, now.patch(seen.spot)) for seen in votes.dice()]
            memory = self._memory.after_throw(votes, now, verdict.reading.sure)
            self._held = _Held(verdict, votes.picture, memory, looks)
        if not verdict.is_due(time):
            return None
        self._weighed_at = time
        if verdict.reading is None:
            self._held = None
        # Don't take the background while a moving arm hides part of the tray.
        if verdict.reading or not self._is_busy or not any(map(is_over_tray, now.blobs)):
            self._memory = self._memory.after(votes, now)
            self._settle(now)
        return self.release()

    def release(self) -> Roll | None:
        held, self._held, self._votes = self._held, None, None
        if held is None:
            return None
        roll, self._memory = self._roll_of(held), held.memory
        self._resting = TrayState.READ if roll.sure else TrayState.UNSURE
        return roll

    def _roll_of(self, held: _Held) -> Roll:
        verdict = held.verdict
        assert verdict.reading is not None
        return Roll(
            self.time, verdict.landed, verdict.reading, held.picture, verdict.lying, verdict.seen_rolling
        )

    @property
    def _is_busy(self) -> bool:
        return self.time - self.last_motion < QUIET_S

    def _look(self, time: float, small: Image) -> MotionFrame:
        self.time = time
        now = self._motion.compare(time, self.region.watched(small))
        self._history.add(now)
        self.is_stirred |= bool(now.blobs)
        if not now.is_still:
            self.last_motion = time
        if now.movers:
            self._last_mover = time
        return now

    def _tend_held(self, held: _Held, now: MotionFrame) -> Roll | None:
        if not held.is_disturbed(now):
            # A hand that has come since is no reason to wait longer, but another die is.
            is_hand = not now.is_still and bool(now.arms(held.spots))
            return self.release() if is_hand and held.verdict.is_due(now.time) else None
        is_snatched = any(now.touches(arm, spot) for arm in now.arms(held.spots) for spot in held.spots)
        if is_snatched and now.time - held.verdict.landed > SURE_S:
            return self.release()
        # A die fell over after all, or a late one ran into it, unless the dice turn out to be gone.
        self._held, self._gone = None, held if held.verdict.is_due(now.time) else None
        return None

    def _is_worth_reading(self, now: MotionFrame) -> bool:
        quiet = now.time - max(self.last_motion, self._started)
        has_island = any(self._may_be_new_die(blob) for blob in now.blobs)
        if quiet < (EARLY_S if has_island else QUIET_S):
            # Dice may be at rest while an arm, or someone beside the tray, keeps moving.
            is_calm = now.time - self._last_mover >= 2 * QUIET_S
            return has_island and is_calm and now.time - self._weighed_at > 0.5
        # A hand pauses before it throws, and a Pi that stopped to read then would miss the flight.
        dice = self._memory.last_throw
        only_arm = not has_island and dice and any(t.is_arm(dice[0].size, len(dice) + 1) for t in now.blobs)
        return not only_arm or quiet >= 4 * QUIET_S

    def _may_be_new_die(self, blob: Blob) -> bool:
        """Something still, clear of the edges, and not just the gap that a die has left."""
        if blob.from_outside or blob.moving or blob.area < LEAST_AREA:
            return False
        return not any(die.spot.distance(blob.spot) < 0.5 for die in self._memory.known)

    def _vote(self, now: MotionFrame, full: Callable[[], Image | None], hints: Hints) -> ReadingVotes | None:
        """None while the camera has no whole picture of the tray as it lies."""
        votes = self._votes
        if votes is None or self._is_stale(votes):
            picture = full()
            votes = self._votes = None if picture is None else ReadingVotes(now.time, picture)
        elif votes.wants_reading(now.time) and not hints.is_late:
            picture = full()
            picture = None if picture is votes.picture else picture  # it would only be read the same
        else:
            picture = None
        if votes is not None and picture is not None:
            setup, unchanged = self._to_read(now, votes)
            reading = self._read(picture, setup, hints)
            dice = [PlacedDie(die, self.region.spot(die.box, die.size, picture, now)) for die in reading.dice]
            dice += [old for old in unchanged if all(old.spot.distance(it.spot) > SAME_PLACE for it in dice)]
            suspects = [self.region.spot(box, 0, picture, now) for box in reading.suspects]
            votes.add(now.time, picture, dice, suspects)
        return votes

    def _read(self, picture: Image, setup: TraySetup | None, hints: Hints) -> Reading:
        if hints.tops:
            setup = replace(setup or TraySetup(), tops=hints.tops)
        if hints.kinds:
            return self._reader.read(picture, setup, hints.kinds)
        return self._reader.read(picture, setup)

    def _to_read(self, now: MotionFrame, votes: ReadingVotes) -> tuple[TraySetup | None, list[PlacedDie]]:
        """Once the dice's size is known, search only what has changed. Also gives the dice that haven't."""
        setup, known = self._setup, self._memory.known
        if not (setup and setup.die_size and self._memory.is_seen) or now.shift_from(self._motion.background):
            return setup, []
        unchanged = [die for die in known if now.likeness(die.look, die.spot) >= UNMOVED]
        spots = [blob.spot for blob in now.blobs]
        spots += [
            die.spot
            for die in known
            if die not in unchanged and not any(now.touches(it, die.spot) for it in now.blobs)
        ]
        read = [seen for seen in votes.dice() if all(seen.spot != die.spot for die in unchanged)]
        if read and not votes.suspects():  # the first reading has shown where the dice are
            spots = [seen.spot for seen in read]
        parts = tuple(self.region.area(spot, now) for spot in spots)
        if not 0 < sum(across * down for _, _, across, down in parts) < 0.6:
            return setup, []
        return replace(setup, parts=parts), [die.placed for die in unchanged]

    def _is_stale(self, votes: ReadingVotes) -> bool:
        """Whether a die may have been uncovered, or has crept or turned, since the tray was read."""
        if self.time - votes.opened < QUIET_S:
            return False
        if self.last_motion > votes.opened and (not self._is_busy or self.time - votes.opened > 0.3):
            return True
        return any(
            self._history.arrival(seen.spot) > votes.opened for seen in votes.dice() if not seen.is_faint
        )

    def _settle(self, now: MotionFrame) -> None:
        busy = self._is_busy
        self._motion.settle(keep_out=[blob for blob in now.blobs if busy and blob.from_outside])
        self.is_stirred = busy
        if not any(not die.hidden for die in self._memory.known):
            self._resting = TrayState.EMPTY
        elif self._resting is TrayState.EMPTY:
            self._resting = TrayState.READ
