"""Turns presses into taps, long presses, repeats and the shutdown chord. Times are passed in."""

from collections import deque
from collections.abc import Callable

from hardware.panel.contact import Contact

SHORT_PRESS_S, LONG_PRESS_S, SHUTDOWN_HOLD_S = 0.8, 1.5, 3.0
REPEAT_AFTER_S, REPEAT_EVERY_S = 0.5, 0.2
# A vibration within this time of moving dice or a button press is not reported as a bump.
BUMP_WINDOW_S = 1.5
CHORD = ("ok", "undo")
REPEATING = ("plus", "minus")


class Gestures:
    """Calls `emit(name, time)` with an input's own name, or `long_ok`, `half_ok` or `shutdown`.

    `half_ok` is an OK let go between a short press and a long one, which may have been meant as either.
    OK and Undo act when let go, since either may turn out to be half of the shutdown chord. A bump is
    reported late, once it is clear that dice did not cause it.
    """

    def __init__(self, contacts: dict[str, Contact], emit: Callable[[str, float], None]) -> None:
        self._contacts, self._emit = contacts, emit
        self._awaiting_release: set[str] = set()
        self._chord_since: float | None = None
        self._next_repeat: dict[str, float] = {}
        self._shakes: deque[float] = deque()
        self._last_activity = float("-inf")

    @property
    def is_at_rest(self) -> bool:
        return not self._shakes and all(contact.is_at_rest for contact in self._contacts.values())

    def ignore_bumps_near(self, when: float) -> None:
        """Dice or a button press explain any vibration around this time."""
        self._last_activity = max(self._last_activity, when)

    def stop_repeating(self, name: str) -> None:
        """Until the button is next pressed."""
        self._next_repeat[name] = float("inf")

    def edge(self, name: str, closed: bool, now: float) -> None:
        self.tick(now)
        if self._contacts[name].edge(closed, now):
            self._pressed(name, now)

    def tick(self, now: float) -> None:
        for name, contact in self._contacts.items():
            if contact.settle(now) and name in self._awaiting_release:
                self._awaiting_release.remove(name)
                is_half = name == "ok" and contact.last_press_s >= SHORT_PRESS_S
                self._emit("half_ok" if is_half else name, now)
        self._hold(now)
        self._repeat(now)
        while self._shakes and now - self._shakes[0] >= BUMP_WINDOW_S:
            shake = self._shakes.popleft()
            if self._last_activity < shake - BUMP_WINDOW_S and not self._contacts["bump"].fault:
                self._emit("bump", shake)

    def _pressed(self, name: str, now: float) -> None:
        if name == "bump":
            self._shakes.append(now)
            return
        self.ignore_bumps_near(now)
        if name not in CHORD:
            self._next_repeat[name] = now + REPEAT_AFTER_S
            self._emit(name, now)
        elif all(map(self._is_down, CHORD)):
            self._awaiting_release.clear()
            self._chord_since = now
        else:
            self._awaiting_release.add(name)

    def _hold(self, now: float) -> None:
        if not all(map(self._is_down, CHORD)):
            self._chord_since = None
        elif self._chord_since is not None and now - self._chord_since >= SHUTDOWN_HOLD_S:
            self._chord_since = None
            self._emit("shutdown", now)
        if "ok" in self._awaiting_release and self._contacts["ok"].held_for(now) >= LONG_PRESS_S:
            self._awaiting_release.remove("ok")
            self._emit("long_ok", now)

    def _repeat(self, now: float) -> None:
        for name in REPEATING:
            if self._is_down(name) and self._contacts[name].held_for(now) and now >= self._next_repeat[name]:
                self._next_repeat[name] = now + REPEAT_EVERY_S
                self._emit(name, now)

    def _is_down(self, name: str) -> bool:
        return name in self._contacts and self._contacts[name].down_since is not None
