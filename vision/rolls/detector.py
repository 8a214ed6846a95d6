"""Watches frames and announces each throw once, when its dice are at rest."""

from collections.abc import Callable

import cv2

from vision.reading import Die, Image, TopPlace, TraySetup
from vision.rolls.roll import ReadsDice, Roll, TrayState
from vision.rolls.throw import Hints
from vision.rolls.watch import NEVER, Watch

BEAM_S = 5.0  # dice are at rest this soon after they broke the beam
BLIND_S = 3.0  # after a longer gap between frames, anything may have happened
DARK = 24  # a picture with no grey level above this shows nothing
KEPT_TOPS = 9  # few, so that a camera that has been moved is soon learnt again


class RollDetector:
    """Feed it every frame, in order, from one thread.

    From any thread, set `expected` to the number of dice that the game awaits (0 for any), `kinds` to
    their kinds (none for any), and `counters` to the colours of dice that it uses as counters. If it takes
    any number up to a limit, set `most` to that.
    """

    def __init__(self, reader: ReadsDice, setup: TraySetup | None = None) -> None:
        self.expected = self.most = 0
        self.kinds: tuple[str, ...] = ()
        self.counters: tuple[str, ...] = ()
        self.setup = setup
        self._reader = reader
        self._beam = NEVER
        self.tops: tuple[TopPlace, ...] = ()
        self._watch: Watch | None = None

    @property
    def state(self) -> TrayState:
        return self._watch.state if self._watch else TrayState.EMPTY

    @property
    def is_idle(self) -> bool:
        """Nothing is going on, so a frame every tenth of a second will do."""
        return self._watch is None or not self._watch.is_stirred

    @property
    def has_throw(self) -> bool:
        """Dice have been read, and will be announced if they keep still."""
        return self._watch is not None and self._watch.has_throw

    @property
    def last_motion(self) -> float:
        return self._watch.last_motion if self._watch else NEVER

    def reset(self, setup: TraySetup | None = None) -> None:
        """Start afresh, as when the camera comes back: whatever lies in the next frame was not thrown."""
        self.setup, self._watch, self.tops = setup, None, ()

    def learn_top(self, die: Die, face: int) -> None:
        """A die of an announced roll really showed `face`, which tells how the camera is slanted."""
        places = [place for shown, place in die.tops if shown == face]
        self.tops = (*self.tops, *places[:1])[-KEPT_TOPS:]

    def mark_throw(self, time: float) -> None:
        """A break-beam saw dice fall, so dice that move now were thrown, whatever it looks like."""
        self._beam = time

    def feed(
        self, time: float, small: Image, full: Callable[[], Image | None], *, is_late: bool = False
    ) -> Roll | None:
        """Take a frame: its time in seconds, a small grey copy, and a way to get it whole if need be.

        If `full` gives None, reading waits for a later frame. A frame that `is_late` gets no second reading.
        """
        watch = self._watch
        if cv2.minMaxLoc(small)[1] < DARK:
            self._watch = None
            return None
        if watch is None or watch.region.shape != small.shape or not 0 <= time - watch.time < BLIND_S:
            watch = self._watch = Watch(self._reader, self.setup, time, small)
        beam = time - self._beam < BEAM_S
        hints = Hints(self.expected, self.counters, beam, self.kinds, self.tops, self.most, is_late)
        roll = watch.feed(time, small, full, hints)
        for die in roll.reading.dice if roll and roll.sure else ():
            self.learn_top(die, die.face)
        if roll is not None and self._beam <= roll.landed:
            self._beam = NEVER
        return roll

    def finish(self) -> Roll | None:
        """The video has ended: a throw that was not yet announced, if any."""
        return self._watch.release() if self._watch else None
