"""Whose throw the game waits for, and whether a smart die's owner is that player."""

from companion.engine import moves
from companion.store.rolls import RollRecord
from companion.table.open_play import OpenPlay


def seat_asked(play: OpenPlay, roll: RollRecord) -> str | None:
    """The seat that the game credits this throw to, if it says."""
    askers = [play.state.question, *(it.action for it in moves.offers(play.rules))]
    fitting = (it.seat for it in askers if it and it.wanted and it.wanted.arrange(roll.dice))
    return play.state.turn if play.state.pool and play.state.pool.is_open else next(fitting, None)


def owner_of(play: OpenPlay, roll: RollRecord) -> str | None:
    """The seat of the player whose smart dice these are."""
    seats = play.state.seats if roll.source == "bluetooth" else []
    return next((it.id for it in seats if it.label == roll.who), None)


def due_instead(play: OpenPlay, roll: RollRecord) -> str | None:
    """The seat that is to throw, if these are another player's dice and nobody has said to use them."""
    owner = owner_of(play, roll)
    if owner is None or roll.confirmed or any(it.apart for it in play.wanted_dice):
        return None
    question = play.state.question
    due = seat_asked(play, roll) or (question.seat if question else None) or play.state.turn
    return due if due != owner else None
