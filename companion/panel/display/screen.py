"""Which page the display shows, and how brightly. It belongs to the panel's thread."""

from collections.abc import Callable
from functools import partial

from companion.panel.controls import Controls
from companion.panel.display import pages
from companion.panel.display.drawing import draw
from companion.panel.display.pages import MessagePage, Page
from companion.panel.hooks import PanelHooks
from companion.panel.menu import is_untouched
from companion.table.view import View
from hardware.display import Brightness, Display

BEAT_S = 3.0  # for which each part of a long text shows
STEP_S = 12.0  # for which each step of joining the hotspot shows, until a button picks one
INVITATION_S = 120.0  # for which an invitation that was asked for shows
ADDRESS_EVERY_S = 2.0


class Screen:
    """The join code shows unasked only while nobody is using the table, so it never appears in mid-play."""

    def __init__(self, display: Display, hooks: PanelHooks, clock: Callable[[], float]) -> None:
        self.display, self._hooks, self._clock = display, hooks, clock
        self.page: Page = MessagePage("")
        self._active_at = self._page_since = self._invited_at = clock()
        self._is_in_use = self._is_asked_to_invite = False
        self._invitation: list[Page] = []
        self._invitation_read_at = float("-inf")
        self._step: int | None = None
        self._alarms: set[str] = set()
        self._shown: object = None

    @property
    def works(self) -> bool:
        return self.display.fault is None

    def see(self, before: View, view: View) -> None:
        if (view.play, view.version, view.last_roll) != (before.play, before.version, before.last_roll):
            self._active_at, self._is_in_use = self._clock(), True
        if view.last_roll != before.last_roll:
            self._is_asked_to_invite = False

    def invite(self) -> None:
        self._is_asked_to_invite, self._invited_at, self._step = True, self._clock(), None

    def takes(self, button: str, view: View) -> bool:
        """Whether the press only wakes the display or leaves the invitation: nobody saw what else it does."""
        was_blank, self._active_at = self._brightness() is Brightness.BLANK, self._clock()
        if was_blank or not self.works:
            return self.works
        if not self._is_inviting():
            self._is_in_use = True
            return False
        if button in ("plus", "minus") and self._invitation[1:]:
            self._step = int(button == "plus")
            return True
        self._is_in_use, self._is_asked_to_invite = True, False
        return not (button == "ok" and is_untouched(view))

    def refresh(self, controls: Controls, message: str, faults: list[str]) -> None:
        now = self._clock()
        if self._hooks.phone_waits():
            faults = ["A phone is waiting. Hold OK to let it in.", *faults]
        if (alarms := {message, *faults} - {""}) - self._alarms:
            self._active_at = now
        self._alarms = alarms
        brightness = self._brightness()
        if brightness is Brightness.BLANK and is_untouched(controls.view):
            self._is_in_use = False
        if message:
            page: Page = MessagePage(message)
        elif self._is_inviting():
            page = self._invitation_page()
        else:
            page = pages.controls_page(controls, faults)
        if page != self.page or brightness is Brightness.BLANK:
            self.page, self._page_since = page, now
        beat = int((now - self._page_since) / BEAT_S)
        if (shown := (page, beat, brightness)) != self._shown:
            self._shown = shown
            self.display.show(partial(draw, page, beat), brightness)

    def _brightness(self) -> Brightness:
        minutes, settings = (self._clock() - self._active_at) / 60, self.display.settings
        if minutes >= settings.blank_minutes:
            return Brightness.BLANK
        return Brightness.DIM if minutes >= settings.dim_minutes else Brightness.FULL

    def _is_inviting(self) -> bool:
        if self._is_asked_to_invite and self._clock() - self._invited_at < INVITATION_S:
            return True
        return not (self._is_in_use or self._hooks.has_phones())

    def _invitation_page(self) -> Page:
        now, hooks = self._clock(), self._hooks
        if now - self._invitation_read_at >= ADDRESS_EVERY_S:  # the network may come up or change
            self._invitation = pages.invitation_pages(hooks.address(), hooks.join_code(), hooks.hotspot())
            self._invitation_read_at = now
        step = int((now - self._invited_at) / STEP_S) if self._step is None else self._step
        return self._invitation[step % len(self._invitation)]
