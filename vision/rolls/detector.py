"""Watches frames and announces each throw once, when its dice are at rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2

from vision.reading import Image, TraySetup
from vision.rolls.glance import Glance, Spot, Thing
from vision.rolls.history import RECOGNISED, History
from vision.rolls.lens import Lens
from vision.rolls.memory import Memory
from vision.rolls.motion import MotionWatcher
from vision.rolls.roll import Reader, Roll, TrayState
from vision.rolls.throw import SURE_S, Hints, Judge, Verdict
from vision.rolls.votes import Ballot, Sighting

QUIET_S = 0.09  # stillness before the first reading
BEAM_S = 5.0  # dice are at rest this soon after they broke the beam
BLIND_S = 3.0  # after a longer gap between frames, anything may have happened
DARK = 24  # a picture with no grey level above this shows nothing
LEAST_AREA = 300  # pixels of the small frame that a die takes up, with its halo
NEVER = -math.inf


class RollDetector:
    """Feed it every frame, in order, from one thread.

    From any thread, set `expected` to the number of dice that the game awaits (0 for any), and
    `counters` to the colours of dice that it uses as counters.
    """

    def __init__(self, reader: Reader, setup: TraySetup | None = None) -> None:
        self.expected = 0
        self.counters: tuple[str, ...] = ()
        self.setup = setup
        self._reader = reader
        self._beam = NEVER
        self._watch: _Watch | None = None

    @property
    def state(self) -> TrayState:
        return self._watch.state if self._watch else TrayState.EMPTY

    @property
    def is_idle(self) -> bool:
        """Nothing is going on, so a frame every tenth of a second will do."""
        return self._watch is None or not self._watch.is_stirred

    @property
    def last_motion(self) -> float:
        return self._watch.last_motion if self._watch else NEVER

    def reset(self, setup: TraySetup | None = None) -> None:
        """Start afresh, as when the camera comes back: whatever lies in the next frame was not thrown."""
        self.setup, self._watch = setup, None

    def mark_throw(self, time: float) -> None:
        """A break-beam saw dice fall, so dice that move now were thrown, whatever it looks like."""
        self._beam = time

    def feed(self, time: float, small: Image, full: Callable[[], Image]) -> Roll | None:
        """Take a frame: its time in seconds, a small grey copy, and a way to get it whole if need be."""
        watch = self._watch
        if cv2.minMaxLoc(small)[1] < DARK:
            self._watch = None
            return None
        if watch is None or watch.lens.shape != small.shape or not 0 <= time - watch.time < BLIND_S:
            watch = self._watch = _Watch(self._reader, self.setup, time, small)
        hints = Hints(self.expected, self.counters, beam=time - self._beam < BEAM_S)
        roll = watch.feed(time, small, full, hints)
        if roll is not None and self._beam <= roll.landed:
            self._beam = NEVER
        return roll

    def finish(self) -> Roll | None:
        """The video has ended: a throw that was still being weighed, if any."""
        return self._watch.release() if self._watch else None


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

    def is_disturbed(self, now: Glance) -> bool:
        return any(now.likeness(look, spot, slack=0.2) < RECOGNISED for spot, look in self.looks)


class _Watch:
    """One unbroken run of frames."""

    def __init__(self, reader: Reader, setup: TraySetup | None, time: float, small: Image) -> None:
        self.lens = Lens(small.shape, setup)
        self.time = time
        self.last_motion = self._last_mover = NEVER
        self.is_stirred = True
        self._reader, self._setup, self._started = reader, setup, time
        self._motion = MotionWatcher(time, self.lens.watched(small))
        self._history, self._memory = History(), Memory()
        self._ballot: Ballot | None = None
        self._held: _Held | None = None
        self._resting = TrayState.EMPTY

    @property
    def state(self) -> TrayState:
        if not self.is_stirred or self.last_motion == NEVER:
            return self._resting
        recent = self._history.between(self.time - 0.2)
        return TrayState.HAND if any(glance.has_visitor for glance in recent) else TrayState.MOVING

    def feed(self, time: float, small: Image, full: Callable[[], Image], hints: Hints) -> Roll | None:
        now = self._look(time, small)
        if self._held and (roll := self._tend_held(self._held, now)):
            return roll
        if not self.is_stirred or not self._is_worth_reading(now):
            self._ballot = self._ballot if self._held else None
            return None
        ballot = self._vote(now, full)
        verdict = Judge(ballot, self._history, self._memory, self._motion.background, hints).weigh()
        if verdict.reading is not None:
            looks = [(seen.spot, now.patch(seen.spot)) for seen in ballot.dice()]
            memory = self._memory.after_throw(ballot, now, verdict.reading.sure)
            self._held = _Held(verdict, ballot.picture, memory, looks)
        if not verdict.is_due(time):
            return None
        self._memory = self._memory.after(ballot, now)
        self._settle(now)
        if verdict.reading is None:
            self._held = None
        return self.release()

    def release(self) -> Roll | None:
        held, self._held, self._ballot = self._held, None, None
        if held is None or held.verdict.reading is None:
            return None
        verdict, reading = held.verdict, held.verdict.reading
        self._memory = held.memory
        self._resting = TrayState.READ if reading.sure else TrayState.UNSURE
        return Roll(self.time, verdict.landed, reading, held.picture, verdict.lying)

    def _look(self, time: float, small: Image) -> Glance:
        self.time = time
        now = self._motion.glance(time, self.lens.watched(small))
        self._history.add(now)
        self.is_stirred |= bool(now.things)
        if not now.is_still:
            self.last_motion = time
        if now.movers:
            self._last_mover = time
        return now

    def _tend_held(self, held: _Held, now: Glance) -> Roll | None:
        if not held.is_disturbed(now):
            # A hand that has come since is no reason to wait longer, but another die is.
            is_hand = not now.is_still and bool(now.arms(held.spots))
            return self.release() if is_hand and held.verdict.is_due(now.time) else None
        is_snatched = any(now.touches(arm, spot) for arm in now.arms(held.spots) for spot in held.spots)
        if is_snatched and now.time - held.verdict.landed > SURE_S:
            return self.release()
        self._held = None  # a die fell over after all, or a late one ran into it
        return None

    def _is_worth_reading(self, now: Glance) -> bool:
        quiet = now.time - max(self.last_motion, self._started)
        has_island = any(self._may_be_new_die(thing) for thing in now.things)
        if quiet < QUIET_S:
            # Dice may be at rest while an arm, or someone beside the tray, keeps moving.
            is_calm = now.time - self._last_mover >= 2 * QUIET_S
            return has_island and is_calm and now.time - self._motion.background.time > 0.5
        # A hand pauses before it throws, and a Pi that stopped to read then would miss the flight.
        dice = self._memory.last_throw
        only_arm = not has_island and dice and any(t.is_arm(dice[0].size, len(dice) + 1) for t in now.things)
        return not only_arm or quiet >= 4 * QUIET_S

    def _may_be_new_die(self, thing: Thing) -> bool:
        """Something still, clear of the edges, and not just the gap that a die has left."""
        if thing.from_outside or thing.moving or thing.area < LEAST_AREA:
            return False
        return not any(die.spot.distance(thing.spot) < 0.5 for die in self._memory.known)

    def _vote(self, now: Glance, full: Callable[[], Image]) -> Ballot:
        ballot = self._ballot
        if ballot is None or self._has_changed(ballot):
            ballot = self._ballot = Ballot(now.time, full())
        if ballot.wants_reading(now.time):
            picture = full() if ballot.readings else ballot.picture
            reading = self._reader.read(picture, self._setup)
            sightings = [Sighting(die, self.lens.spot(die, picture, now)) for die in reading.dice]
            ballot.add(now.time, picture, reading, sightings)
        return ballot

    def _has_changed(self, ballot: Ballot) -> bool:
        """Whether a die has crept or turned since it was read. That is looked into at a reading's pace."""
        if self.time - ballot.opened < QUIET_S:
            return False
        return any(
            self._history.arrival(seen.spot) > ballot.opened for seen in ballot.dice() if not seen.is_faint
        )

    def _settle(self, now: Glance) -> None:
        busy = now.time - self.last_motion < QUIET_S
        self._motion.settle(keep_out=[thing for thing in now.things if busy and thing.from_outside])
        self.is_stirred = busy
        if not any(not die.hidden for die in self._memory.known):
            self._resting = TrayState.EMPTY
        elif self._resting is TrayState.EMPTY:
            self._resting = TrayState.READ
