"""Buttons, LEDs, buzzer, tray light and sensors, on real or emulated pins."""

from hardware.panel.outputs import Glow
from hardware.panel.panel import Panel
from hardware.panel.pins import open_pins

__all__ = ["Glow", "Panel", "open_pins"]
