"""Joins the table to vision, hardware and web, none of which know each other."""
