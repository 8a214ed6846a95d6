"""A small OLED on I²C, real or emulated."""

from hardware.display.oled import SIZE, Brightness, Display

__all__ = ["SIZE", "Brightness", "Display"]
