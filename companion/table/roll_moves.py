"""The general moves about rolls: typing one, and using, dismissing or correcting one."""

from companion.engine import Number, Refused, yes_no
from companion.engine.fields import read_args
from companion.table import dice, digital_dice, reversals, simultaneous, undoing
from companion.table.events import Undone
from companion.table.inputs import Move, Throw
from companion.table.open_play import OpenPlay
from companion.table.roll_answers import DICE_ARGS, as_read, read_reply

ROLL_MOVES = ("roll", "roll_for_me", "use_roll", "dismiss_roll", "correct_roll")
_FIELDS = Number("roll", "the roll's id", 1, 2**53), yes_no("undo_later", "Undo later moves", False)


def make(play: OpenPlay, move: Move) -> None:
    if move.action == "roll":
        with simultaneous.throwing_apart(play):
            dice.land(play, Throw(play.typed_dice(move.args), "typed", who=move.who))
        return
    if move.action == "roll_for_me":
        dice.land(play, Throw(digital_dice.roll(play, move.args), "digital", who=move.who))
        return
    args = read_args(_FIELDS, {name: it for name, it in move.args.items() if name not in DICE_ARGS})
    roll = play.db.rolls.get(args["roll"])
    if roll.play != play.id:
        raise Refused("That roll belongs to another play. Resume that play first.")
    if move.action == "dismiss_roll":
        undoing.dismiss(play, roll, move.who, undo_later=args["undo_later"])
    elif move.action == "use_roll":
        is_as_read = move.args.get("faces") is None and "die" not in move.args
        dice.use(
            play, roll, as_read(roll) if is_as_read else read_reply(play, roll, move.args, move.who), move.who
        )
    else:
        reply = read_reply(play, roll, move.args, move.who)
        dice.correct(play, roll, reply, move.who, undo_later=args["undo_later"])
        for it in play.events:
            if isinstance(it, Undone):
                reversals.remember(play, it.who, "corrected a roll, and undid", it.headline, it.count - 1)


def is_about_one_die(move: Move) -> bool:
    """What one die showed stays true whatever others have done, so such a correction is never stale."""
    args = move.args
    return (
        move.action == "correct_roll"
        and "die" in args
        and args.get("face") is not None
        and not args.get("undo_later")
    )
