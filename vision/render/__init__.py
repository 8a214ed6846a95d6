"""Draws dice, trays and clutter with OpenCV and numpy: the reader's training pictures and the simulator's."""
