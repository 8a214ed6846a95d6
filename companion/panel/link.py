"""The panel at the table. All its state belongs to the panel's thread; other threads only enqueue."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from companion.engine.errors import CompanionError, Refused, quote, suggest
from companion.panel import menu, signals
from companion.panel.controls import Controls, panel_tracks
from companion.panel.hooks import PanelHooks
from companion.panel.options import Option, options
from companion.store.database import Database
from companion.table.events import MoveRefused
from companion.table.inputs import PANEL, Move
from companion.table.table import Table
from companion.table.view import PanelButton, PanelChoice, PanelDevice, PanelLed, PanelSound, PanelTrack, View
from companion.table.viewers import Viewer, view_for
from hardware.errors import PinsError
from hardware.panel import Glow, Panel, open_pins
from hardware.panel.outputs import TUNES
from hardware.panel.parts import SENSORS
from hardware.settings import DisplaySettings, PanelSettings, Sound

if TYPE_CHECKING:
    from companion.panel.display.screen import Screen

log = logging.getLogger(__name__)

SCREEN_HOLD = 1.0  # seconds for which a phone's hold lasts unless it is renewed
MESSAGE_LASTS = 6.0
NO_DISPLAY = DisplaySettings()
POWERING_OFF = "Switching off. Everything is saved. Pull the plug once the Pi's green light has stopped."


def open_panel(
    table: Table, settings: PanelSettings, hooks: PanelHooks, display: DisplaySettings = NO_DISPLAY
) -> "PanelLink | None":
    """The running panel, or None. Pins that can't be opened are reported on the phones, and play goes on."""
    try:
        factory = open_pins(settings.pins)
    except PinsError as error:
        log.error("%s", error)
        table.views.show_device(PanelDevice(state="failed", faults=[str(error)]))
        return None
    if factory is None:
        return None
    link = PanelLink(table, settings, factory, hooks, display=display)
    link.panel.start()
    if link.screen:
        link.screen.display.start()
    return link


class PanelLink:
    def __init__(
        self,
        table: Table,
        settings: PanelSettings,
        factory: Any,
        hooks: PanelHooks,
        clock: Callable[[], float] = time.monotonic,
        display: DisplaySettings = NO_DISPLAY,
    ) -> None:
        self._table, self._settings, self._hooks, self._clock = table, settings, hooks, clock
        self._extras = {f"extra{n}": button for n, button in enumerate(settings.extra, 1)}
        self._views: deque[View] = deque(maxlen=100)
        self._message, self._message_until = "", 0.0
        self._sound: PanelSound | None = None
        self._shown: PanelDevice | None = None
        self._is_powering_off = False
        self.panel = Panel(
            settings, factory, self._on_input, dice_moved=self._dice_moved, on_tick=self._refresh, clock=clock
        )
        self.screen = None if display.kind == "none" else self._open_screen(display)
        self._controls = Controls(view_for(Viewer(), table.view), self._options)
        self._is_muted = bool(table.setting("panel_muted", int(settings.mute is True)))
        self.panel.dim(table.setting("panel_light", round(settings.brightness * 100)) / 100)
        # The panel holds no seat, and every phone shows its choices.
        table.views.watch(lambda view: self._on_view(view_for(Viewer(), view)))
        table.events.subscribe(MoveRefused, lambda _: self.panel.call(partial(self._play, "refused")))
        self._refresh()

    @property
    def view(self) -> View:
        """The view that a press would act on, which may be a moment behind the table's."""
        return self._controls.view

    def close(self) -> None:
        self.panel.close()
        if self.screen:
            self.screen.display.close()

    def touch(self, name: str, how: str) -> None:
        """A finger on the on-screen panel. `how` is tap, hold (renewed within a second) or release."""
        names = self._touchable()
        if name not in names:
            raise Refused(f"The panel has no {quote(name)}. {suggest(name, names)}")
        if how == "release":
            self.panel.release(name)
        else:
            self.panel.press(name, SCREEN_HOLD if how == "hold" else 0)

    def adjust(self, muted: bool | None, light: int | None) -> None:
        """Mute the buzzer, or dim the tray light (0 to 100). Both outlast a restart."""

        def keep(db: Database) -> None:
            for key, value in (("panel_muted", muted), ("panel_light", light)):
                if value is not None:
                    db.set(key, int(value))

        self._table.write(keep)
        self._is_muted = self._is_muted if muted is None else muted
        self.panel.dim(self.panel.brightness if light is None else light / 100)

    def _open_screen(self, settings: DisplaySettings) -> "Screen":
        from companion.panel.display.screen import Screen  # so that luma is loaded only if it is used
        from hardware.display import Display

        return Screen(Display(settings, emulated=self.panel.is_emulated), self._hooks, self._clock)

    def _options(self, view: View) -> list[Option]:
        """Nobody could find their way through the menus with the display unplugged."""
        return (
            menu.display_options(self._hooks.games, view)
            if self.screen and self.screen.works
            else options(view)
        )

    def _touchable(self) -> list[str]:
        return [name for name in self.panel.inputs if self.panel.is_emulated or name not in SENSORS]

    def _on_view(self, view: View) -> None:
        self._views.append(view)
        self.panel.call(self._catch_up)

    def _catch_up(self) -> None:
        while self._views:
            view = self._views.popleft()
            for sound in signals.sounds(self._controls.view, view):
                self._play(sound)
            if view.version != self.view.version:
                self._say("")  # an old refusal must not hide a new roll
            if self.screen:
                self.screen.see(self._controls.view, view)
            self._controls.see(view)

    def _dice_moved(self) -> float | None:
        """With no camera to say so, any shake while the game would take dice may be those dice."""
        view = self._controls.view
        is_watched = view.devices.camera is not None and view.devices.camera.state == "ok"
        return self._clock() if view.awaiting_dice and not is_watched else self._hooks.last_motion()

    def _on_input(self, name: str, when: float) -> None:
        if self._is_powering_off:
            return
        try:
            if name == "beam":
                self._hooks.on_beam(when)
            elif name == "bump":
                self._table.signal("bump")
            else:
                self._say("")
                self._on_button(name)
        except CompanionError as refusal:
            self._say(str(refusal))
            self._play("refused")

    def _on_button(self, name: str) -> None:
        view = self._controls.view
        if name == "shutdown":
            self._power_off()
        elif name == "half_ok":
            raise Refused("OK was held too long for a move, and too briefly to let a phone in. Press again.")
        elif name == "long_ok":
            if not self._hooks.admit_phone():
                raise Refused(
                    "Holding OK lets in a phone, if just one is waiting. For a move, press briefly."
                )
            self._play("roll")
        elif self.screen and self.screen.takes(name, view):
            self.panel.stop_repeating(name)
        elif extra := self._extras.get(name):
            self._send(Move(extra.action, extra.args, PANEL))
        elif move := self._controls.press(name):
            # Only OK can be stale. Quick presses of Undo, Plus or Minus must all count.
            version = view.version if name == "ok" else None
            self._send(replace(move, who=PANEL, version=version, play=view.play))
        elif self._controls.warning:
            self._play("unsure")

    def _send(self, move: Move) -> None:
        if move.action == menu.INVITE and self.screen:
            self.screen.invite()
        elif move.action in (menu.START, menu.RESUME):
            self._change_play(move)
        else:
            self._act(move)

    def _change_play(self, move: Move) -> None:
        """It waits for the table, so that the next press acts on the new play."""
        if move.action == menu.RESUME:
            self._table.resume(**move.args)
        else:
            self._table.start(who=PANEL, **move.args)
        self._catch_up()

    def _act(self, move: Move) -> None:
        def explain(outcome: Future[View]) -> None:
            if error := outcome.exception():
                self.panel.call(partial(self._say, str(error)))

        self._table.act(move).add_done_callback(explain)

    def _power_off(self) -> None:
        if self.panel.is_emulated:
            self._say("On a Pi, that would switch it off safely. These pins are emulated.")
            return
        self._table.views.show_notice("power", POWERING_OFF, "warning")
        self._is_powering_off = self._hooks.power_off()
        if not self._is_powering_off:
            self._table.views.show_notice("power", None)
            raise Refused("Only the installed service may switch the Pi off. Run sudo poweroff on the Pi.")

    def _say(self, message: str) -> None:
        self._message, self._message_until = message, self._clock() + MESSAGE_LASTS

    def _play(self, sound: Sound) -> None:
        left_out = () if isinstance(self._settings.mute, bool) else self._settings.mute
        if not self._is_muted and sound not in left_out:
            self.panel.play(sound)
            count = self._sound.count + 1 if self._sound else 1
            self._sound = PanelSound(sound, count, TUNES[sound])

    @property
    def _fresh_message(self) -> str:
        return self._message if self._clock() < self._message_until else ""

    @property
    def _faults(self) -> list[str]:
        fault = self.screen.display.fault if self.screen else None
        return self.panel.faults + ([fault] if fault else [])

    def _refresh(self) -> None:
        glows = signals.glows(self._controls, self._hooks.phone_waits(), bool(self._faults))
        if self._is_powering_off:
            glows = dict.fromkeys(self.panel.leds, Glow.ON)
        self.panel.show(glows)
        if self.screen:
            message = POWERING_OFF if self._is_powering_off else self._fresh_message
            self.screen.refresh(self._controls, message, self._faults + signals.troubles(self.view))
        if (state := self._state(glows)) != self._shown:
            self._shown = state
            self._table.views.show_device(state)

    def _state(self, glows: dict[str, Glow]) -> PanelDevice:
        controls = self._controls
        option, track = controls.option, controls.track
        labels = {f"track{n}": it.label for n, it in enumerate(panel_tracks(controls.view), 1)}
        labels |= {"ready": "Ready", "attention": "Attention", "ok": "OK"}
        labels |= {name: it.label or it.action.replace("_", " ").title() for name, it in self._extras.items()}
        return PanelDevice(
            state="emulated" if self.panel.is_emulated else "ok",
            faults=self._faults,
            leds=[PanelLed(it, labels[it], glows[it].value) for it in self.panel.leds if it in labels],
            buttons=[PanelButton(it, labels.get(it, it.title())) for it in self._touchable()],
            track=PanelTrack(track.id, track.label) if track else None,
            choice=PanelChoice(option.label, option.action, option.args) if option else None,
            choices=len(controls.options),
            chosen=controls.is_chosen,
            warning=controls.warning,
            message=self._fresh_message,
            display=self.screen is not None,
            sound=self._sound,
            muted=self._is_muted if self._settings.buzzer != "none" else None,
            light=round(self.panel.brightness * 100) if self._settings.light != "none" else None,
        )
