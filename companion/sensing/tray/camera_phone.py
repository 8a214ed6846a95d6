"""Which phone is the tray's camera, and how much it may send."""

import math
import re
import threading
import time
from collections.abc import Callable

from companion.engine import Refused
from companion.sensing.tray.camera_choice import PHONE, CameraChooser
from companion.sensing.tray.camera_source import CameraSource
from companion.table.inputs import Stale
from hardware.cameras.phone import PhoneCamera
from hardware.cameras.shots import Stamp
from hardware.errors import DamagedFrameError

MAX_FPS = 60
MAX_BYTES_A_SECOND = 12_000_000
BURST_S = 1.0


class CameraPhone:
    """A phone is given by its id, and by `who`, its name in the log. Any thread may call."""

    def __init__(
        self,
        camera: PhoneCamera,
        source: CameraSource,
        chooser: CameraChooser,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._camera, self._source, self._chooser = camera, source, chooser
        self._clock = clock
        self._lock = threading.Lock()
        self._holder: int | None = None
        self._paid_until = -math.inf

    def start(self, phone: int, who: str, *, take_over: bool) -> None:
        with self._lock:
            if not take_over and self._is_taken(phone):
                raise self._taken()
            self._chooser.choose(PHONE, None)
            self._hand_to(phone, who)
            self._source.doubt_aim()

    def stop(self, phone: int, *, is_hidden: bool) -> None:
        with self._lock:
            if phone == self._holder:
                name = self._camera.name
                self._camera.stop(
                    f"The camera page on {name} is hidden or closed: unlock that phone and go back to it."
                    if is_hidden
                    else f"{name} has stopped watching the tray: the Dice tray page has a code for another."
                )

    def has_room_for(self, phone: int, size: int) -> bool:
        """Counts a picture of so many bytes against the limits of rate, unless it would break them."""
        with self._lock:
            self._must_be_free_for(phone)
            now = self._clock()
            if self._paid_until > now + BURST_S:
                return False
            self._paid_until = max(self._paid_until, now) + max(1 / MAX_FPS, size / MAX_BYTES_A_SECOND)
            return True

    def receive(self, phone: int, who: str, data: bytes, stamp: Stamp) -> bool:
        """A picture makes its phone the camera, if there is no other. Says whether detail is wanted."""
        try:
            shot = self._camera.shot_of(data, stamp)
        except DamagedFrameError as error:
            raise Refused(str(error)) from None
        with self._lock:
            self._must_be_free_for(phone)
            if not self._chooser.is_phone:
                self._chooser.choose(PHONE, None)
            self._hand_to(phone, who)
            self._camera.receive(shot)
        self._source.retry()
        return self._camera.wants_detail

    def _must_be_free_for(self, phone: int) -> None:
        if self._chooser.is_phone:
            if self._is_taken(phone):
                raise self._taken()
        # A phone that was told to give way to another camera must not come back by itself.
        elif self._holder is not None or not self._chooser.is_automatic or self._source.state != "missing":
            raise Stale("The tray has another camera. Choose a phone on the Dice tray page first.")

    def _is_taken(self, phone: int) -> bool:
        if self._chooser.is_phone:
            return phone != self._holder and self._camera.is_sending
        return self._source.state == "ok"

    def _taken(self) -> Stale:
        name = self._camera.name if self._chooser.is_phone else "Another camera"
        return Stale(f"{name} is watching the tray. Only one camera can at a time.")

    def _hand_to(self, phone: int, who: str) -> None:
        name = who if re.fullmatch(r"Phone \d+", who) else f"{who}'s phone"
        if (phone, name) != (self._holder, self._camera.name):
            self._holder = phone
            self._camera.hand_to(name)
        self._source.name_phone(name)
