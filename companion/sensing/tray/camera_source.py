"""Rolls from the camera: feeds its frames to the roll detector, and shows the state of both."""

import math

from companion.engine import CompanionError
from companion.sensing.readers import SharedReader
from companion.sensing.tray.card_camera import CardCamera
from companion.sensing.tray.live import LiveView
from companion.sensing.tray.metering import DiceMetering
from companion.sensing.tray.reporter import RollReporter
from companion.table.inputs import Games
from companion.table.publisher import ViewPublisher
from companion.table.view import CameraDevice, TrayDevice, View
from hardware.cameras import Camera, CameraStatus, CameraThread, Frame
from vision.reading import TraySetup
from vision.rolls import Roll, RollDetector, TrayState

IDLE_S = 0.1  # between looks at a still tray
BRIEF_S = 0.4  # each change of state sends every phone the view, so flickers between busy states are skipped
TEACHING_S = 20.0  # after a face is taught, in which the die is turned to the next
BUSY = (TrayState.MOVING, TrayState.HAND)


class CameraSource:
    def __init__(
        self,
        views: ViewPublisher,
        games: Games,
        camera: Camera,
        reader: SharedReader,
        reporter: RollReporter,
        cards: CardCamera,
        *,
        simulated: bool,
    ) -> None:
        self.detector = RollDetector(reader)
        self._metering = DiceMetering(self.detector)
        self._views, self._games, self._reporter, self._simulated = views, games, reporter, simulated
        self._cards = cards
        self._thread = CameraThread(camera, self._on_frame, self._on_status)
        self.live = LiveView(self._thread)
        self._setup: TraySetup | None = None
        self._game, self._taught_at, self._now = "", -math.inf, 0.0
        self._state, self._state_since = TrayState.EMPTY, 0.0
        self._show_state()
        views.watch(self._on_view)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._thread.stop()

    def switch(self, camera: Camera) -> None:
        self._thread.switch(camera)

    def set_up(self, setup: TraySetup | None) -> None:
        """From any thread: it takes effect with the next frame."""
        self._setup = setup

    def on_beam(self, when: float) -> None:
        self.detector.mark_throw(when)
        self._thread.wake()

    def live_picture(self) -> bytes:
        return self.live.jpeg()

    def expect_turning(self) -> None:
        self._taught_at = self._now

    def _is_being_taught(self, roll: Roll) -> bool:
        """A die that is turned to its next face is neither a throw nor worth a question."""
        return not roll.seen_rolling and self._now - self._taught_at < TEACHING_S

    def _on_frame(self, frame: Frame) -> float | None:
        detector, setup, self._now = self.detector, self._setup, frame.time
        if frame.first or setup != detector.setup:
            detector.reset(setup)
        self.live.offer(frame)
        roll = detector.feed(frame.time, frame.small, frame.sharp, is_late=frame.is_late)
        if detector.has_throw and frame.time > detector.last_motion:
            self._cards.look_ahead(frame, setup)
        roll = roll and self._cards.without_print(roll, frame, setup)
        if roll and not self._is_being_taught(roll):
            self._reporter.announce(roll, "simulated" if self._simulated else "camera")
        self._metering.see(frame, roll)
        self._cards.on_frame(frame, detector.last_motion, setup)
        state = detector.state
        is_flicker = state in BUSY and self._state in BUSY and frame.time - self._state_since < BRIEF_S
        if state != self._state and not is_flicker:
            self._state, self._state_since = state, frame.time
            self._show_state()
        return IDLE_S if detector.is_idle else None

    def _show_state(self) -> None:
        self._views.show_device(TrayDevice(self._state.value, self._simulated))

    def _on_status(self, status: CameraStatus) -> None:
        self._views.show_device(CameraDevice(status.state, status.message))

    def _on_view(self, view: View) -> None:
        # Any number of a pool's dice may be thrown again, so none is waited for.
        self.detector.expected = view.expected_dice
        self.detector.most = view.wanted.count if view.wanted and view.wanted.may_come_in_parts else 0
        self.detector.kinds = self._reporter.awaited_kinds
        if view.game != self._game:
            self._game = view.game
            try:
                self.detector.counters = self._games.game(self._game).not_dice
            except CompanionError:  # a player's own game whose file has gone; those have no counters
                self.detector.counters = ()
