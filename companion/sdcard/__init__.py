"""Prepares a Raspberry Pi's card on a laptop, so that the Pi installs the program by itself."""
