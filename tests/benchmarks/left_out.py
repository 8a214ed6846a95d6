"""Judges each source of photos by a limit of confidence that was set on the other sources alone."""

from dataclasses import replace

from vision.reading import Doubt

LEAST = 0.5


def confidence_of(reading):
    """That of the least certain die, or 0 if anything else is in doubt."""
    doubts = {die.doubt for die in reading.dice} - {None, Doubt.UNCLEAR}
    return 0 if doubts or reading.suspects else min((die.confidence for die in reading.dice), default=0)


def left_out(marks):
    """The same marks, each sure only if it is more confident than every mistake in the other sources."""
    limits = {
        source: max([LEAST, *(it.confidence for it in marks if it.source != source and not it.is_right)])
        for source in {it.source for it in marks}
    }
    return [replace(it, sure=it.confidence > limits[it.source]) for it in marks]
