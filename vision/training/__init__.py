"""Trains the reader's two networks: `python -m vision.training --help`. Needs the `train` extra."""
