"""Joins the panel to the table: the view to LEDs and buzzer, buttons to moves."""

from companion.adapters.panel.link import Neighbours, PanelLink, open_panel

__all__ = ["Neighbours", "PanelLink", "open_panel"]
