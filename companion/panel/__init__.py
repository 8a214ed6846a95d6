"""Joins the panel to the table: the view to LEDs, buzzer and display, buttons to moves."""

from companion.panel.hooks import PanelHooks
from companion.panel.link import PanelLink, open_panel

__all__ = ["PanelHooks", "PanelLink", "open_panel"]
