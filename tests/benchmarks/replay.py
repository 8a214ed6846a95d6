"""A camera that shows a few recorded throws over and over, as fast as they can be read."""

import itertools
import queue

from hardware.cameras.frame import Frame, shrink
from vision.simulation import SimulatedTray

FPS = 15


class ReplayCamera:
    name = "the replay"

    def __init__(self):
        tray, self._ticks = SimulatedTray(seed=1, size=(640, 400)), itertools.count()
        self._empty = self._record(tray)
        self._throws = []
        for count in (1, 2, 3):
            tray.throw(count)
            tray.pick_up()
            self._throws.append(self._record(tray))
        self._wanted = queue.Queue()

    def _record(self, tray):
        pictures = []
        while tray.is_busy or len(pictures) < FPS:
            picture = tray.frame_at(next(self._ticks) / FPS)
            pictures.append((picture, shrink(picture)))
        return pictures

    def throw(self):
        """Returns when the dice have been thrown and picked up again."""
        self._wanted.put(None)
        self._wanted.join()

    def frames(self):
        throws = itertools.cycle(self._throws)
        yield from self._show(self._empty)
        while True:
            try:
                self._wanted.get(timeout=0.1)
            except queue.Empty:
                yield from self._show(self._empty[:1])
                continue
            yield from self._show(next(throws))
            self._wanted.task_done()

    def _show(self, pictures):
        for picture, small in pictures:
            yield Frame(next(self._ticks) / FPS, picture.copy, small.copy)
