"""Rolls from the camera: feeds its frames to the roll detector, and shows the state of both."""

import math
import threading

from companion.engine import CompanionError
from companion.sensing.readers import SharedReader
from companion.sensing.tray import pictures
from companion.sensing.tray.bumps import BumpWatcher
from companion.sensing.tray.card_camera import CardCamera
from companion.sensing.tray.live import LiveView
from companion.sensing.tray.metering import DiceMetering
from companion.sensing.tray.reporter import RollReporter
from companion.table.inputs import Games
from companion.table.publisher import ViewPublisher
from companion.table.view import CameraDevice, TrayDevice, View
from hardware.cameras import Camera, CameraThread, Frame
from vision.reading import TraySetup
from vision.rolls import Roll, RollDetector, TrayState
from vision.rolls.detector import DARK

IDLE_S = 0.1  # between looks at a still tray
BRIEF_S = 0.4  # each change of state sends every phone the view, so flickers between busy states are skipped
TEACHING_S = 20.0  # after a face is taught, in which the die is turned to the next
PHONE_NEWS = "camera-phone"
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
        self._thread = CameraThread(camera, self._on_frame, lambda _: self._show_camera())
        self.live = LiveView(self._thread)
        self._setup = self._aimed_for = TraySetup()
        self._bumps = BumpWatcher(views)
        self._phone, self._announced, self._is_newly_stood = "", "", False
        self._showing = threading.Lock()
        self._game, self._taught_at, self._now = "", -math.inf, 0.0
        self._state, self._state_since = TrayState.EMPTY, 0.0
        self._show_state()
        views.watch(self._on_view)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._thread.stop()

    @property
    def state(self) -> str:
        return self._thread.status.state

    def switch(self, camera: Camera, *, is_same_phone: bool) -> None:
        self._phone = self._phone if is_same_phone else ""
        self._thread.switch(camera)

    def retry(self) -> None:
        self._thread.retry()

    def name_phone(self, name: str) -> None:
        if name != self._phone:
            self._phone = name
            self._show_camera()

    def doubt_aim(self) -> None:
        self._is_newly_stood = True

    def set_up(self, setup: TraySetup) -> None:
        """From any thread: it takes effect with the next frame."""
        self._setup, self.live.area = setup, setup.area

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
        self.live.offer(frame)
        if frame.first or frame.time > self._now:  # a phone's last frame is repeated, for the live view
            self._now = frame.time
            self._watch(frame, self._fitting_setup(frame))
            self._follow_state(frame)
        return IDLE_S if self.detector.is_idle else None

    def _fitting_setup(self, frame: Frame) -> TraySetup:
        """A phone on a mug is easily moved, and a tray that was marked from elsewhere would hide dice."""
        setup, is_set_up = self._setup, self._setup != TraySetup()
        if setup is not self._aimed_for:
            self._aimed_for = setup
            self._bumps.accept()
        if self._is_newly_stood and is_set_up:
            self._bumps.doubt()
        self._is_newly_stood = False
        if self._phone and self.detector.is_idle and not frame.first and frame.small.max() >= DARK:
            self._bumps.see(frame, is_set_up=is_set_up)
        return TraySetup() if self._bumps.is_off else setup

    def _watch(self, frame: Frame, setup: TraySetup) -> None:
        detector = self.detector
        if frame.first or setup != detector.setup:
            detector.reset(setup)
        roll = detector.feed(frame.time, frame.small, frame.sharp, is_late=frame.is_late)
        if detector.has_throw and frame.time > detector.last_motion:
            self._cards.look_ahead(frame, setup)
        roll = roll and self._cards.without_print(roll, frame, setup)
        if roll and not self._is_being_taught(roll):
            kept = pictures.cut_to_tray(roll, self._setup.area)
            self._reporter.announce(kept, "simulated" if self._simulated else "camera")
            if roll.sure:
                self._bumps.on_sure_roll()
        self._metering.see(frame, roll)
        self._cards.on_frame(frame, detector.last_motion, setup)

    def _follow_state(self, frame: Frame) -> None:
        state = self.detector.state
        is_flicker = state in BUSY and self._state in BUSY and frame.time - self._state_since < BRIEF_S
        if state != self._state and not is_flicker:
            self._state, self._state_since = state, frame.time
            self._show_state()

    def _show_state(self) -> None:
        self._views.show_device(TrayDevice(self._state.value, self._simulated))

    def _show_camera(self) -> None:
        with self._showing:
            status = self._thread.status
            self._announce_phone(status.state)
            self._views.show_device(CameraDevice(status.state, status.message, self._phone))

    def _announce_phone(self, state: str) -> None:
        """Once for each phone, and only for as long as it is true."""
        if not self._phone:
            self._announced = ""
        if not self._phone or state == "unplugged":
            self._views.show_notice(PHONE_NEWS, None)
        elif state == "ok" and self._phone != self._announced:
            self._announced = self._phone
            self._views.show_news(PHONE_NEWS, f"{self._phone} is now the tray's camera.", "good")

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
