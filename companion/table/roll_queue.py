"""Judges the open throws again after every change to a play, so that none is lost or left over."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.engine.by_hand import BY_HAND
from companion.store.rolls import RollRecord
from companion.table import dice, fates
from companion.table.open_play import OpenPlay


class _Before(NamedTuple):
    step: int
    was_asking: bool
    held_dice: bool


@contextmanager
def kept_in_step(play: OpenPlay) -> Iterator[None]:
    """Wraps one change to the play."""
    before = _Before(play.step, bool(play.state.question), bool(play.open_rolls()) and play.holds_dice)
    yield
    if play.step < before.step:
        _reopen_passed_over(play)
    entry = play.db.plays.entry(play.id, play.step) if play.step > before.step else None
    for roll in play.open_rolls():
        _review(play, roll, before, entry.action if entry else None)
        if roll.is_open:
            break
    if entry and not play.open_rolls():
        _offer_thrown_ahead(play)
    fates.tell_of_set_aside(play)


def _review(play: OpenPlay, roll: RollRecord, before: _Before, action: str | None) -> None:
    """`roll` is the oldest open throw, and `action` the move that was just made."""
    was = roll.fate, roll.reason
    fate, reason = fates.judge(play, roll)
    if fate != "taken" and _is_passed_over(roll, before, action):
        roll.step = before.step
        fates.set_aside(play, roll, fates.PASSED_OVER)
    elif not roll.is_trusted:
        if action and action not in BY_HAND and fate == "shown":
            fates.set_aside(play, roll, "Nobody had checked it when the game moved on.")
    elif fate == "shown":
        fates.set_aside(play, roll, reason, "shown")
    elif fate == "taken" and _needs_no_tap(play, roll, before, action):
        dice.take_waiting(play, roll)
    elif fate != "taken" or action or roll.fate == "held":
        roll.fate, roll.reason = ("offered", fates.EARLY) if fate == "taken" else (fate, reason)
        if (roll.fate, roll.reason) != was:
            play.db.rolls.save(roll)


def _is_passed_over(roll: RollRecord, before: _Before, action: str | None) -> bool:
    """Whether the players had this throw put to them, and chose another of the game's moves instead."""
    is_choice = action not in (None, "roll", *BY_HAND) and not before.was_asking
    return is_choice and roll.fate != "held" and (roll.is_trusted or not before.held_dice)


def _needs_no_tap(play: OpenPlay, roll: RollRecord, before: _Before, action: str | None) -> bool:
    """It only lacked the kept dice being marked, or only stood behind a throw that was no roll."""
    if roll.fate == "unsure":
        return action == "keep_dice"
    return roll.fate == "held" and roll.step == before.step == play.step


def _reopen_passed_over(play: OpenPlay) -> None:
    for roll in play.db.rolls.untaken(play.id, play.step, fates.MAX_QUEUE):
        if (roll.fate, roll.reason) == ("dropped", fates.PASSED_OVER):
            roll.fate, roll.reason = ("offered", fates.EARLY) if roll.is_trusted else ("unsure", dice.CHECK)
            play.db.rolls.save(roll)


def _offer_thrown_ahead(play: OpenPlay) -> None:
    """Players throw for initiative together, and the next throws before the last has tapped Bank."""
    seats = len(play.state.seats)
    latest = {it.player: it for it in reversed(play.db.rolls.newest(play.id, 2 * seats))}
    for roll in latest.values():
        is_fresh = (roll.reason or "").startswith(fates.NOT_THEIRS) and 0 < play.step - roll.step < seats
        if is_fresh and roll.fate == "shown" and roll.is_trusted and fates.judge(play, roll)[0] == "taken":
            roll.step, roll.fate, roll.reason = play.step, "offered", fates.AHEAD_OF_TURN
            play.db.rolls.save(roll)
            return
