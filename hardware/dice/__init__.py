"""Dice that report themselves by radio. Only `bluetooth.py` imports bleak."""
