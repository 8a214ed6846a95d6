"""Fingers, eyes and ears for a panel on emulated pins, with a clock that moves only when told."""

from companion.panel import PanelLink
from hardware.panel import Glow, open_pins
from hardware.panel.outputs import BEAT, TUNES


class Bench:
    """Pass it as the panel's clock, then set `panel`. It steps the panel in place of the panel's thread."""

    def __init__(self, settings):
        self.now = 1000.0
        self.wiring = settings.wiring()
        self.panel = None
        self.notes = []
        self._pitch = 0

    def __call__(self):
        return self.now

    def pin(self, name):
        return self.panel.factory.pin(self.wiring[name])

    def wait(self, seconds):
        for _ in range(max(1, round(seconds * 100))):
            self.panel.step()
            self._listen()
            self.now += 0.01

    def down(self, *names):
        for name in names:
            self.pin(name).drive_low()

    def up(self, *names):
        for name in names:
            self.pin(name).drive_high()

    def press(self, *names, seconds=0.08):
        self.down(*names)
        self.wait(seconds)
        self.up(*names)
        self.wait(0.15)

    def leds(self):
        """What each LED that lights at all does over one second, as read from its pin."""
        self.wait(0)
        start = self.now = self.now // 1 + 1 + BEAT / 2
        seen = {name: [] for name in self.panel.leds}
        for beat in range(8):
            self.now = start + beat * BEAT
            self.wait(0)
            for name, states in seen.items():
                states.append(bool(self.pin(name).state))
        glows = {tuple(glow.is_lit(start + beat * BEAT) for beat in range(8)): glow for glow in Glow}
        return {name: glows[tuple(states)] for name, states in seen.items() if any(states)}

    def sounds(self):
        """The tunes heard at the buzzer's pin since last asked."""
        self.wait(2.5)
        notes, self.notes, heard = self.notes, [], []
        tunes = {name: [pitch for pitch, _ in tune if pitch] for name, tune in TUNES.items()}
        while notes:
            (name,) = (name for name, tune in tunes.items() if notes[: len(tune)] == tune)
            heard.append(name)
            del notes[: len(tunes[name])]
        return heard

    def _listen(self):
        if "buzzer" in self.wiring:
            pin = self.pin("buzzer")
            pitch = pin.frequency if pin.state == 0.5 else 0
            if pitch and pitch != self._pitch:
                self.notes.append(pitch)
            self._pitch = pitch


class TableBench(Bench):
    """A panel joined to a table. Each step waits for the table to finish what it was given."""

    def __init__(self, table, settings, hooks, **more):
        super().__init__(settings)
        self.table = table
        self.link = PanelLink(table, settings, open_pins("mock"), hooks, self, **more)
        self.panel = self.link.panel

    def wait(self, seconds):
        assert self.table.answers(30)
        super().wait(seconds)
        assert self.table.answers(30)
        super().wait(0)

    def tap(self, *names):
        """One after another."""
        for name in names:
            self.press(name)
