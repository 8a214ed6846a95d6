"""Holds the current view: the committed play, with the notices and the devices' states added."""

import threading
from collections.abc import Callable

from msgspec.structs import replace

from companion.engine import Tone
from companion.table.card_view import CardsDevice
from companion.table.events import EventStream, ViewChanged
from companion.table.smart_dice_view import SmartDiceDevice
from companion.table.view import CameraDevice, Notice, PanelDevice, TrayDevice, View

NEWS_SECONDS = 120
SEAT_NEWS = "told-seat-"  # begins the id of a notice that is true of one play only
_DEVICE_KEYS = {
    CameraDevice: "camera",
    TrayDevice: "tray",
    PanelDevice: "panel",
    CardsDevice: "cards",
    SmartDiceDevice: "smart_dice",
}


class ViewPublisher:
    """Any thread may call it. Nothing here is stored, and a view is never changed once published."""

    def __init__(self, events: EventStream, first: View, monotonic: Callable[[], float]) -> None:
        self.current = first
        self._events = events
        self._monotonic = monotonic
        self._news: dict[str, float] = {}  # when each notice that tells of a moment went up
        self._lock = threading.RLock()

    def watch(self, watcher: Callable[[View], object]) -> None:
        """`watcher` gets the view now and after every change."""
        with self._lock:
            self._events.subscribe(ViewChanged, lambda event: watcher(event.view))
            watcher(self.current)

    def show_play(self, view: View) -> None:
        with self._lock:
            old = {key for key, at in self._news.items() if self._monotonic() - at > NEWS_SECONDS}
            if view.play != self.current.play:
                old |= {key for key in self._news if key.startswith(SEAT_NEWS)}
            notices = [it for it in self.current.notices if it.id not in old]
            self._publish(replace(view, notices=notices, devices=self.current.devices))

    def show_device(
        self, device: CameraDevice | TrayDevice | PanelDevice | CardsDevice | SmartDiceDevice
    ) -> None:
        with self._lock:
            devices = replace(self.current.devices, **{_DEVICE_KEYS[type(device)]: device})
            self._publish(replace(self.current, devices=devices))

    def show_notice(self, notice: str, text: str | None, tone: Tone = "danger") -> None:
        """No text takes the notice down."""
        with self._lock:
            notices = {it.id: it for it in self.current.notices} | {notice: Notice(notice, text or "", tone)}
            self._publish(replace(self.current, notices=[it for it in notices.values() if it.text]))

    def show_news(self, notice: str, text: str, tone: Tone = "warning") -> None:
        """A notice of something that has happened. Once it is old, the next move takes it down."""
        with self._lock:
            self._news[notice] = self._monotonic()
            self.show_notice(notice, text, tone)

    def _publish(self, view: View) -> None:
        if view != self.current:
            self.current = view
            self._events.publish(ViewChanged(view.play, view.version, view))
