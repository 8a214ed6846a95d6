"""A dice tray made of pixels, for the demo and the tests. Nothing that reads it is told the answer."""

from vision.simulation.tray import SimulatedTray

__all__ = ["SimulatedTray"]
