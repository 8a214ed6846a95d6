"""Reasons to hold a throw back, or to ask about it, that no single picture shows."""

from collections.abc import Sequence

from vision.rolls.glance import CELL, HALO, Glance, Spot, Thing

HAND_HIDES = "A hand was over the tray and may have hidden a die."
UNREAD = "Something landed that couldn't be read as a die."
ONE_WAS_LYING = "Not all of these dice were thrown just now."
ONE_TOO_MANY = "Something else in the tray may be a die too."
EDGE = 0.22  # a hand that keeps to this share of the picture, from any side, hides little


def count_doubt(thrown: int, expected: int) -> str | None:
    if not expected or thrown == expected:
        return None
    wanted = f"{expected} {'die' if expected == 1 else 'dice'}"
    return f"The game is waiting for {wanted}, and {thrown} {'was' if thrown == 1 else 'were'} thrown."


def is_over_tray(arm: Thing) -> bool:
    rows, columns = arm.cells.shape
    down, across = round(EDGE * rows), round(EDGE * columns)
    return arm.from_outside and bool(arm.cells[down : rows - down, across : columns - across].any())


def has_unread_thing(now: Glance, background: Glance, dice: Sequence[Spot], left: Sequence[Spot]) -> bool:
    """Whether something of a die's size has arrived where the reader saw none."""
    size = min(die.size for die in dice)
    for thing in now.things:
        if thing.from_outside or not (size + CELL) ** 2 < thing.area < 3 * (size + HALO) ** 2:
            continue
        if any(now.touches(thing, spot, 1.0) for spot in (*dice, *left)):
            continue
        # What was taken away leaves a difference too, but a plainer place than before.
        if now.patch(thing.spot).std() > 1.5 * background.patch(thing.spot).std():
            return True
    return False
