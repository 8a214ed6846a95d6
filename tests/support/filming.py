"""Films a simulated tray for a roll detector, with a camera's noise and without waiting."""

import cv2
import numpy as np

from hardware.cameras.frame import shrink


class Film:
    """Only pixels pass from the tray to the detector."""

    def __init__(self, tray, detector, fps=30, noise=2.0, seed=0):
        self.tray, self.detector, self.fps = tray, detector, fps
        self.time = 0.0
        self.states = []
        self.delays = []  # for each roll, seconds from the dice's true rest to its announcement
        self.alter = lambda picture, time: picture
        self._rng, self._noise = np.random.default_rng(seed), noise
        self._grain = {}
        self._picture = self.small = None

    def run(self, seconds=None):
        """The rolls of the next `seconds`, or until the tray has played everything asked of it."""
        rolls, end = [], self.time + (seconds or 0)
        while self.time < end or (seconds is None and self.tray.is_busy):
            if roll := self.frame():
                rolls.append(roll)
                self.delays.append(self.tray.seconds_at_rest)
            if self.states[-1:] != [self.detector.state]:
                self.states.append(self.detector.state)
        return rolls

    def frame(self):
        # Like the daemon, look only ten times a second while nothing is going on.
        self.time += max(0.1 if self.detector.is_idle else 0, 1 / self.fps)
        picture = self.alter(self.tray.frame_at(self.time), self.time)
        if picture is not self._picture:
            self._picture, self.small = picture, shrink(picture)
        small = self._noisy(self.small, self._noise / 2)
        return self.detector.feed(self.time, small, lambda: self._noisy(picture, self._noise))

    def _noisy(self, picture, strength):
        if picture.shape not in self._grain:
            grain = self._rng.standard_normal((picture.shape[0] + 16, *picture.shape[1:]), np.float32)
            self._grain[picture.shape] = np.rint(grain * strength + 128).clip(0, 255).astype(np.uint8)
        top = self._rng.integers(16)
        return cv2.addWeighted(picture, 1, self._grain[picture.shape][top : top + len(picture)], 1, -128)


def heard(rolls):
    """Each roll's sorted faces, and with them the reason if it is unsure."""
    return [sorted(roll.faces) if roll.sure else (sorted(roll.faces), roll.reading.doubt) for roll in rolls]
