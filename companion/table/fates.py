"""A throw counts, or the table says why not.

Every throw is at all times one of these:
- taken by the game, as a step;
- open, in a queue of which the oldest is put to the players;
- set aside, with a reason that every phone shows.

`judge` says which, and `set_aside` is the only way for an open throw to go unused. `roll_queue.py` judges
the queue again after every change to the play.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from companion.engine import Die
from companion.engine.dice import describe_dice
from companion.store.columns import dump, load
from companion.store.errors import Damaged
from companion.store.rolls import Fate, RollRecord
from companion.table import throwers
from companion.table.open_play import OpenPlay

MAX_QUEUE = 8  # rolls
HELD = "Kept until the game gets to its roll."
EARLY = "These dice landed before the game asked for them."
NOT_THEIRS = "Only shown, since it is"
AHEAD_OF_TURN = "These dice were thrown just before their owner's turn. Use them, or throw again."
QUEUE_FULL = f"{MAX_QUEUE} throws were waiting already."
REPLACED = "The next roll took its place."
COMPLETED = "Its dice are part of the next roll."
PASSED_OVER = "The game moved on without it. Undo brings it back."
WENT_BACK = "The play was taken to another step."
SHELVED = "The play was put away."
_KEY = "rolls set aside"


class _SetAside(Struct):
    moment: tuple[int, int, int]
    rolls: list[int]


def judge(play: OpenPlay, roll: RollRecord) -> tuple[Fate, str | None]:
    """What becomes of a throw that is next in line, if its faces can be trusted."""
    if reason := out_of_turn(play, roll):
        return "shown", reason
    if play.arguments_for(roll):
        return "taken", None
    if _is_meant_for_now(play, roll.dice):
        return "unsure", mismatch(play, roll.dice)
    if play.wanted_dice and not play.state.pool:
        return "shown", f"Only shown, since the game's own roll is {play.wanted_dice[0].describe()}."
    return ("held", HELD) if play.holds_dice else ("shown", "The game had no roll to make.")


def out_of_turn(play: OpenPlay, roll: RollRecord) -> str | None:
    """Why a player's smart dice are only shown, if another is to throw."""
    due = throwers.due_instead(play, roll)
    return due and f"{NOT_THEIRS} {play.state.name_of(due)}'s throw and these are {roll.who}'s dice."


def expected_dice(play: OpenPlay) -> int:
    """How many dice a throw must have now, or 0 if it may have any number.

    A game file may describe only part of a game, so where it merely offers a roll, other dice are no mistake.
    """
    question, wanted = play.state.question, play.wanted_dice
    insists = (question and question.wanted) or play.game.source is None
    return (
        wanted[0].count
        if wanted and insists and not (wanted[0].may_come_in_parts or _has_open_pool(play))
        else 0
    )


def mismatch(play: OpenPlay, dice: Sequence[Die]) -> str:
    pool, wanted = play.state.pool, next(iter(play.wanted_dice), None)
    lacks_keeping = pool and pool.is_open and len(dice) < len(pool.loose)
    remedy = " Tap the dice that you kept." if lacks_keeping else ""
    found = describe_dice([(die.kind, die.colour if wanted and wanted.colours else None) for die in dice])
    if wanted is None:
        return f"This roll has {found}.{remedy or ' The game has no use for that many.'}"
    if wanted.is_plain and all(die.kind == "d6" for die in dice):
        found = str(len(dice))
    if wanted.cup:
        remedy = f" The cup holds {describe_dice([(it.name, None) for it in wanted.in_cup])}."
    return f"The game needs {wanted.describe()}, and this roll has {found}.{remedy}"


def set_aside(
    play: OpenPlay, roll: RollRecord, reason: str | None, fate: Literal["dropped", "shown"] = "dropped"
) -> None:
    roll.fate, roll.reason = fate, reason
    play.db.rolls.save(roll)
    play.set_aside.append(roll.id)


def tell_of_set_aside(play: OpenPlay) -> None:
    """At the end of a change. The phones show its unused throws until the next move or roll."""
    if play.set_aside:
        rolls = [it.id for it in just_set_aside(play) if it.id not in play.set_aside] + play.set_aside
        play.db.set(_KEY, dump(_SetAside(_moment(play), rolls)))


def just_set_aside(play: OpenPlay) -> list[RollRecord]:
    if saved := play.db.get(_KEY, ""):
        with suppress(Damaged):  # each roll still has its reason in the log
            found = load(saved, _SetAside)
            rolls = map(play.db.rolls.get, found.rolls if found.moment == _moment(play) else ())
            return [
                it for it in rolls if it.fate in ("dropped", "shown") and it.reason not in (None, COMPLETED)
            ]
    return []


def _moment(play: OpenPlay) -> tuple[int, int, int]:
    newest = play.db.rolls.newest(play.id, 1)
    return play.id, play.db.barrier, newest[0].id if newest else 0


def _is_meant_for_now(play: OpenPlay, dice: Sequence[Die]) -> bool:
    """Whether dice that don't fit are a misreading or a slip, rather than some other throw."""
    question, pool = play.state.question, play.state.pool
    if question and question.wanted:
        return True
    if pool and _has_open_pool(play):
        return len(dice) < len(pool.dice) or not play.holds_dice  # a whole set may be the next player's
    return bool(expected_dice(play)) and all(die.kind == play.wanted_dice[0].kinds[0].name for die in dice)


def _has_open_pool(play: OpenPlay) -> bool:
    state = play.state
    return bool(state.pool and state.pool.is_open and not state.is_over) and not (
        state.question and not state.question.wanted
    )
