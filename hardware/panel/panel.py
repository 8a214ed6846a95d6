"""The panel: one thread that owns every pin."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial

from gpiozero import Factory

from hardware.panel.contact import BUTTON, SENSOR, Contact
from hardware.panel.gestures import Gestures
from hardware.panel.outputs import BEAT, Glow, TunePlayer
from hardware.panel.parts import SENSORS, Parts, describe, is_button, is_led
from hardware.panel.pins import is_emulated
from hardware.settings import PanelSettings, Sound

log = logging.getLogger(__name__)

BUSY_TICK_S, IDLE_TICK_S = 0.01, 0.5
MAX_QUEUED_JOBS = 2000  # a floating pin can make edges faster than they are handled


class Panel:
    """Every method may be called from any thread. The callbacks run on the panel's own.

    `on_input(name, time)` gets ok, undo, track, plus, minus, extra1..., long_ok, half_ok, shutdown, beam
    and bump.
    `dice_moved()` gives the last time that anything moved in the tray, so that landing dice are not reported
    as a bump. `on_tick()` is called at least twice a second. `faults` has a sentence for each faulty part.
    """

    def __init__(
        self,
        settings: PanelSettings,
        factory: Factory,
        on_input: Callable[[str, float], None],
        *,
        dice_moved: Callable[[], float | None] = lambda: None,
        on_tick: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.factory, self.is_emulated = factory, is_emulated(factory)
        self.brightness = settings.brightness
        self.faults: list[str] = []
        self._on_input, self._on_tick = on_input, on_tick
        self._dice_moved, self._clock = dice_moved, clock
        self._jobs: deque[Callable[[], None]] = deque(maxlen=MAX_QUEUED_JOBS)
        self._wake, self._closing = threading.Event(), False
        self._glows: Mapping[str, Glow] = {}
        self._player = TunePlayer()
        self._held_until: dict[str, float] = {}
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
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(3)
        self._parts.close()
        self.factory.close()

    def show(self, glows: Mapping[str, Glow]) -> None:
        """Set every LED: those not named go out."""
        if glows != self._glows:
            self._glows = dict(glows)
            self._wake.set()

    def play(self, sound: Sound) -> None:
        self.call(partial(self._player.add, sound))

    def dim(self, brightness: float) -> None:
        """Set the tray light, from 0 to 1."""
        self.brightness = brightness
        self._wake.set()

    def press(self, name: str, seconds: float = 0) -> None:
        """Hold an input down from a screen. It is released after `seconds`, in case the phone drops out."""
        self.call(partial(self._screen_press, name, seconds))

    def release(self, name: str) -> None:
        self.call(partial(self._screen_release, name))

    def stop_repeating(self, name: str) -> None:
        """The press in progress does no more, however long it is held."""
        self.call(partial(self._gestures.stop_repeating, name))

    def call(self, job: Callable[[], None]) -> None:
        """Run `job` on the panel's thread."""
        self._jobs.append(job)
        self._wake.set()

    def step(self) -> float:
        """Handle inputs and set outputs. Returns the seconds until the next step is needed."""
        if (moved := self._dice_moved()) is not None:
            self._gestures.ignore_bumps_near(moved)
        now = self._clock()
        for name in [name for name, until in self._held_until.items() if now >= until]:
            self._screen_release(name)
        for _ in range(len(self._jobs)):
            self._jobs.popleft()()
        if not self._jobs:  # otherwise a press whose release is still queued would count as long
            self._gestures.tick(now)
        self._update_faults()
        self._on_tick()
        self._write_outputs(self._clock())
        if self._jobs or self._held_until or self._player.is_playing or not self._gestures.is_at_rest:
            return BUSY_TICK_S
        return IDLE_TICK_S if all(glow.is_steady for glow in self._glows.values()) else BEAT - now % BEAT

    def _run(self) -> None:
        while not self._closing:
            self._wake.clear()
            try:
                wait = self.step()
            except Exception:
                log.exception("The panel could not handle an input.")
                wait = BEAT
            if not self._closing:
                self._wake.wait(wait)

    def _edge(self, name: str, closed: bool) -> None:
        now = self._clock()
        self.call(lambda: self._gestures.edge(name, closed, now))

    def _turn(self, name: str) -> None:
        self.call(partial(self._on_input, name, self._clock()))

    def _screen_press(self, name: str, seconds: float) -> None:
        if name not in self._held_until:
            self._set_contact(name, True)
        self._held_until[name] = self._clock() + seconds

    def _screen_release(self, name: str) -> None:
        if self._held_until.pop(name, None) is not None:
            self._set_contact(name, False)

    def _set_contact(self, name: str, closed: bool) -> None:
        device = self._parts.devices[name]
        if not self.is_emulated:
            self._edge(name, closed or device.is_active)
        elif closed != device.pull_up:
            device.pin.drive_high()
        else:
            device.pin.drive_low()

    def _write_outputs(self, now: float) -> None:
        for name in self.leds:
            self._parts.write(name, self._glows.get(name, Glow.OFF).is_lit(now))
        self._parts.write("buzzer", self._player.pitch(now))
        self._parts.write("light", self.brightness)

    def _update_faults(self) -> None:
        faults = self._parts.faults
        faults += [self._describe_fault(name) for name, contact in self._contacts.items() if contact.fault]
        if faults != self.faults:
            for fault in faults:
                if fault not in self.faults:
                    log.warning("%s", fault)
            self.faults = faults

    def _describe_fault(self, name: str) -> str:
        part = f"{describe(name)} (GPIO {self._parts.wiring[name]})"
        if self._contacts[name].fault == "chattering":
            return f"Ignoring {part}, which keeps switching by itself: look for a loose wire."
        if name == "beam":
            return f"Ignoring {part}, which stays blocked: clear the tower and line up its two halves."
        return f"Ignoring {part}, which is stuck on: free it, or check its wiring and polarity."
