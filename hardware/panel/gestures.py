"""From clean presses to what a player meant. No pins and no clock here: times are handed in."""

from collections import deque
from collections.abc import Callable

from hardware.panel.contact import Contact

LONG_PRESS, SHUTDOWN_HOLD = 1.5, 3.0
REPEAT_AFTER, REPEAT_EVERY = 0.5, 0.2
# A shake this close to moving dice, or to a finger on the panel, is no bump.
EXCUSE = 1.5
CHORD = ("ok", "undo")
REPEATING = ("plus", "minus")


class Gestures:
    """Calls `emit(name, time)` with an input's own name, or `long_ok`, or `shutdown`.

    OK and Undo act when let go, since either may turn out to be half of the shutdown chord. A bump is
    reported late, once it is clear that no dice explain it.
    """

    def __init__(self, contacts: dict[str, Contact], emit: Callable[[str, float], None]) -> None:
        self._contacts, self._emit = contacts, emit
        self._undecided: set[str] = set()
        self._chord_since: float | None = None
        self._next_repeat: dict[str, float] = {}
        self._shakes: deque[float] = deque()
        self._excused = float("-inf")

    @property
    def is_at_rest(self) -> bool:
        return not self._shakes and all(contact.is_at_rest for contact in self._contacts.values())

    def excuse(self, when: float) -> None:
        """Something harmless shook the table at this time."""
        self._excused = max(self._excused, when)

    def edge(self, name: str, closed: bool, now: float) -> None:
        self.tick(now)
        if self._contacts[name].edge(closed, now):
            self._pressed(name, now)

    def tick(self, now: float) -> None:
        for name, contact in self._contacts.items():
            if contact.settle(now) and name in self._undecided:
                self._undecided.remove(name)
                self._emit(name, now)
        self._hold(now)
        self._repeat(now)
        while self._shakes and now - self._shakes[0] >= EXCUSE:
            shake = self._shakes.popleft()
            if self._excused < shake - EXCUSE and not self._contacts["bump"].trouble:
                self._emit("bump", shake)

    def _pressed(self, name: str, now: float) -> None:
        if name == "bump":
            self._shakes.append(now)
            return
        self.excuse(now)
        if name not in CHORD:
            self._next_repeat[name] = now + REPEAT_AFTER
            self._emit(name, now)
        elif all(map(self._is_down, CHORD)):
            self._undecided.clear()
            self._chord_since = now
        else:
            self._undecided.add(name)

    def _hold(self, now: float) -> None:
        if not all(map(self._is_down, CHORD)):
            self._chord_since = None
        elif self._chord_since is not None and now - self._chord_since >= SHUTDOWN_HOLD:
            self._chord_since = None
            self._emit("shutdown", now)
        if "ok" in self._undecided and self._contacts["ok"].held_for(now) >= LONG_PRESS:
            self._undecided.remove("ok")
            self._emit("long_ok", now)

    def _repeat(self, now: float) -> None:
        for name in REPEATING:
            if self._is_down(name) and self._contacts[name].held_for(now) and now >= self._next_repeat[name]:
                self._next_repeat[name] = now + REPEAT_EVERY
                self._emit(name, now)

    def _is_down(self, name: str) -> bool:
        return name in self._contacts and self._contacts[name].down_since is not None
