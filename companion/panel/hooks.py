"""What the panel needs of the daemon's other parts."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.machine import systemd
from companion.machine.hotspot import Hotspot, running_hotspot
from companion.panel.menu import Games


@dataclass(frozen=True)
class PanelHooks:
    phone_waits: Callable[[], bool] = lambda: False
    admit_phone: Callable[[], bool] = lambda: False
    on_beam: Callable[[float], None] = lambda time: None
    last_motion: Callable[[], float | None] = lambda: None
    power_off: Callable[[], bool] = systemd.power_off
    # The rest are for the display.
    games: Games = tuple
    has_phones: Callable[[], bool] = lambda: True
    address: Callable[[], str] = str
    join_code: Callable[[], str] = str
    hotspot: Callable[[], Hotspot | None] = running_hotspot
