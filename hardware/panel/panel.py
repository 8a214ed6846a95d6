"""The panel: one thread that owns every pin."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from hardware.panel.contact import BUTTON, SENSOR, Contact
from hardware.panel.gestures import Gestures
from hardware.panel.outputs import BEAT, Glow, Player
from hardware.panel.parts import SENSORS, Parts, describe, is_button, is_led
from hardware.panel.pins import is_emulated
from hardware.settings import PanelSettings, Sound

log = logging.getLogger(__name__)

BUSY_TICK, IDLE_TICK = 0.01, 0.5
BACKLOG = 2000  # edges: a floating pin can make them faster than they are handled


class Panel:
    """Every method may be called from any thread. The callbacks run on the panel's own.

    `on_input(name, time)` gets ok, undo, track, plus, minus, extra1..., long_ok, shutdown, beam and bump.
    `on_faults(sentences)` gets everything that is wrong, each time that changes. `dice_moved()` gives the
    last time that anything moved in the tray, so that dice landing are no bump. `on_tick()` comes at least
    twice a second.
    """

    def __init__(
        self,
        settings: PanelSettings,
        factory: Any,
        on_input: Callable[[str, float], None],
        on_faults: Callable[[list[str]], None] = lambda faults: None,
        dice_moved: Callable[[], float | None] = lambda: None,
        on_tick: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.factory, self.is_emulated = factory, is_emulated(factory)
        self.brightness = settings.brightness
        self.faults: list[str] = []
        self._on_input, self._on_faults, self._dice_moved, self._clock = (
            on_input,
            on_faults,
            dice_moved,
            clock,
        )
        self._on_tick = on_tick
        self._inbox: deque[Callable[[], None]] = deque(maxlen=BACKLOG)
        self._work, self._closing = threading.Event(), False
        self._glows: Mapping[str, Glow] = {}
        self._player = Player()
        self._fingers: dict[str, float] = {}
        self._parts = Parts(settings, factory, self._edge, self._turn)
        self._contacts = {
            name: Contact(SENSOR if name in SENSORS else BUTTON, device.is_active, clock())
            for name, device in self._parts.devices.items()
            if is_button(name) or name in SENSORS
        }
        self._gestures = Gestures(self._contacts, on_input)
        self.inputs = list(self._contacts)
        self.leds = [name for name in self._parts.wiring if is_led(name)]
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Switch everything off and free the pins."""
        self._closing = True
        self._work.set()
        if self._thread.is_alive():
            self._thread.join(3)
        self._parts.close()
        self.factory.close()

    def show(self, glows: Mapping[str, Glow]) -> None:
        """Set every LED: those not named go out."""
        if glows != self._glows:
            self._glows = dict(glows)
            self._work.set()

    def play(self, sound: Sound) -> None:
        self.call(partial(self._player.add, sound))

    def dim(self, brightness: float) -> None:
        """Set the tray light, from 0 to 1."""
        self.brightness = brightness
        self._work.set()

    def press(self, name: str, seconds: float = 0) -> None:
        """Hold an input down from a screen. It lets go by itself, so a lost connection sticks nothing."""
        self.call(partial(self._finger_down, name, seconds))

    def release(self, name: str) -> None:
        self.call(partial(self._finger_up, name))

    def call(self, job: Callable[[], None]) -> None:
        """Run `job` on the panel's thread."""
        self._inbox.append(job)
        self._work.set()

    def step(self) -> float:
        """Do all that is due. Returns how long nothing more will be."""
        if (moved := self._dice_moved()) is not None:
            self._gestures.excuse(moved)
        now = self._clock()
        for name in [name for name, until in self._fingers.items() if now >= until]:
            self._finger_up(name)
        for _ in range(len(self._inbox)):
            self._inbox.popleft()()
        if not self._inbox:  # or a release still waiting there would pass for a long press
            self._gestures.tick(now)
        self._report_faults()
        self._on_tick()
        self._draw(self._clock())
        if self._inbox or self._fingers or self._player.is_playing or not self._gestures.is_at_rest:
            return BUSY_TICK
        return IDLE_TICK if all(glow.is_steady for glow in self._glows.values()) else BEAT - now % BEAT

    def _run(self) -> None:
        while not self._closing:
            self._work.clear()
            try:
                wait = self.step()
            except Exception:
                log.exception("The panel could not handle an input.")
                wait = BEAT
            if not self._closing:
                self._work.wait(wait)

    def _edge(self, name: str, closed: bool) -> None:
        now = self._clock()
        self.call(lambda: self._gestures.edge(name, closed, now))

    def _turn(self, name: str) -> None:
        self.call(partial(self._on_input, name, self._clock()))

    def _finger_down(self, name: str, seconds: float) -> None:
        if name not in self._fingers:
            self._set_contact(name, True)
        self._fingers[name] = self._clock() + seconds

    def _finger_up(self, name: str) -> None:
        if self._fingers.pop(name, None) is not None:
            self._set_contact(name, False)

    def _set_contact(self, name: str, closed: bool) -> None:
        device = self._parts.devices[name]
        if not self.is_emulated:
            self._edge(name, closed or device.is_active)
        elif closed != device.pull_up:
            device.pin.drive_high()
        else:
            device.pin.drive_low()

    def _draw(self, now: float) -> None:
        for name in self.leds:
            self._parts.write(name, self._glows.get(name, Glow.OFF).is_lit(now))
        self._parts.write("buzzer", self._player.pitch(now))
        self._parts.write("light", self.brightness)

    def _report_faults(self) -> None:
        faults = list(self._parts.failed.values())
        faults += [self._trouble(name) for name, contact in self._contacts.items() if contact.trouble]
        if faults != self.faults:
            for fault in faults:
                if fault not in self.faults:
                    log.warning("%s", fault)
            self.faults = faults
            self._on_faults(faults)

    def _trouble(self, name: str) -> str:
        part = f"{describe(name)} (GPIO {self._parts.wiring[name]})"
        if self._contacts[name].trouble == "chattering":
            return f"Ignoring {part}, which keeps switching by itself: look for a loose wire."
        if name == "beam":
            return f"Ignoring {part}, which stays blocked: clear the tower and line up its two halves."
        return f"Ignoring {part}, which is stuck on: free it, or check its wiring and polarity."
