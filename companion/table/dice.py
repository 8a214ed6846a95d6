"""A throw lands, and a player uses or corrects it. `fates.py` says what becomes of it."""

from msgspec.structs import replace

from companion.engine import Die, Refused, moves
from companion.engine.fields import Args
from companion.engine.play import Play
from companion.engine.typed_dice import roll_args
from companion.store.rolls import Fate, RollRecord
from companion.table import fates, replaying, throwers, undoing
from companion.table.events import RollConfirmed, RollCorrected, Rolled
from companion.table.inputs import Throw
from companion.table.open_play import OpenPlay
from companion.table.roll_answers import Reply
from companion.table.roll_view import describe_roll
from companion.table.view import RollView

CHECK = "Check these against the dice."


def land(play: OpenPlay, throw: Throw, picture: str | None = None, *, late: bool = False) -> RollRecord:
    """`late` means that the prompt which was open when the dice landed has gone."""
    dice = _without_counters(play, throw.dice)
    roll = RollRecord(0, play.id, play.step, throw.source, [die.face for die in dice], throw.sure, dice)
    roll.picture, roll.who, roll.at = picture, throw.who, play.now
    roll.lying = throw.lying if play.state.pool else []
    if owner := throwers.owner_of(play, roll):  # so that it is their phone's to undo
        play.phone = next((phone for phone, seat in play.sitters.items() if seat == owner), None)
    if reason := fates.out_of_turn(play, roll):
        roll.fate, roll.reason = "shown", reason  # toying with a die disturbs no roll that waits
    else:
        _make_way_for(play, roll)
        roll.fate, roll.reason = _fate(play, roll) if throw.sure else ("unsure", throw.reason or CHECK)
    if late and roll.fate == "taken":
        roll.fate, roll.reason = "offered", fates.EARLY
    # An early throw may be the next player's.
    roll.player = throw.who or ("" if roll.fate == "held" else _label(play, play.state.turn))
    if throw.source in ("typed", "digital"):
        _settle(play, roll, throw.who)
    else:
        _settle_or_ask(play, roll)
    play.events.append(Rolled(play.id, play.db.version, describe_roll(play, roll)))
    return roll


def use(play: OpenPlay, roll: RollRecord, reply: Reply, who: str) -> None:
    """A player accepts a roll that is waiting, even if some of its dice are still in doubt."""
    if not roll.is_open:
        raise Refused("That roll is no longer waiting. See the screen for what happened to it.")
    if not reply.dice:
        raise Refused("No dice were found in the picture. Type the roll, or throw again.")
    before = describe_roll(play, roll)
    roll.answers = reply.answers
    _confirm(roll, reply.dice)
    roll.fate, roll.reason = fates.judge(play, roll)
    if roll.fate == "unsure":
        raise Refused(f"{roll.reason} Add or remove a die, or throw again.")
    _settle(play, roll, who)
    _announce(play, roll, before, reply.answered)


def take_waiting(play: OpenPlay, roll: RollRecord) -> None:
    """The game takes an open throw that now fits, with no tap."""
    before = describe_roll(play, roll)
    roll.fate, roll.reason = "taken", None
    _settle_or_ask(play, roll)
    _announce(play, roll, before, [])


def correct(play: OpenPlay, roll: RollRecord, reply: Reply, who: str, *, undo_later: bool) -> None:
    before, dice = describe_roll(play, roll), reply.dice
    roll.answers = reply.answers
    if not play.entry_of(roll):
        _correct_untaken(play, roll, dice, who)
    elif not _differ(dice, roll.dice):
        _confirm(roll, dice)
        play.db.rolls.save(roll)
    elif len(dice) == len(roll.dice) and not _would_have_fitted(play, replace(roll, dice=dice)):
        undoing.dismiss(play, roll, who, undo_later=undo_later)  # the game only took it for other dice
        roll.confirmed = True
        _correct_untaken(play, roll, dice, who)
    else:
        queue = play.open_rolls()
        _resolve_again(play, roll, dice, who, undo_later)
        for waiting in queue:  # they were still thrown, whatever this roll showed
            play.db.rolls.save(replace(waiting, step=min(waiting.step, play.step)))
    _announce(play, roll, before, reply.answered)


def drop_open_rolls(play: OpenPlay, reason: str = fates.WENT_BACK) -> None:
    for roll in play.open_rolls():
        fates.set_aside(play, roll, reason)


def _make_way_for(play: OpenPlay, roll: RollRecord) -> None:
    """A new roll replaces one that couldn't be used as it was, or a reading that is typed over."""
    for last in play.open_rolls()[-1:]:
        is_typed_over = last.fate == "held" and roll.source == "typed" != last.source
        was_too_early = last.reason == fates.AHEAD_OF_TURN
        if (
            is_typed_over
            or was_too_early
            or (last.fate == "unsure" and not _is_for_a_later_roll(play, roll, last))
        ):
            fates.set_aside(play, last, fates.COMPLETED if _completes(roll, last) else fates.REPLACED)


def _completes(roll: RollRecord, last: RollRecord) -> bool:
    """When only the crooked or missing smart dice are thrown again, the roll starts with those that stood."""
    stood = [die for die in last.dice if not die.doubt]
    return roll.source == last.source == "bluetooth" and bool(stood) and roll.dice[: len(stood)] == stood


def _is_for_a_later_roll(play: OpenPlay, roll: RollRecord, than: RollRecord) -> bool:
    return fates.judge(play, roll)[0] == "held" != fates.judge(play, than)[0]


def _fate(play: OpenPlay, roll: RollRecord) -> tuple[Fate, str | None]:
    ahead = [it for it in play.open_rolls() if it.id < roll.id or not roll.id]
    if len(ahead) >= fates.MAX_QUEUE:
        return "shown", fates.QUEUE_FULL
    return ("held", fates.HELD) if ahead else fates.judge(play, roll)


def _correct_untaken(play: OpenPlay, roll: RollRecord, dice: list[Die], who: str) -> None:
    """The game gets another look at it, unless it is past: something else has been thrown or done since."""
    is_here = roll.step == play.step
    is_newest = _is_newest(play, roll)
    is_live = roll.is_open or (is_here and (roll.fate == "dropped" or (roll.fate == "shown" and is_newest)))
    doubts = [] if roll.confirmed else [die.doubt for die in dice if die.doubt]
    _confirm(roll, dice)
    roll.confirmed = not doubts
    if is_live:
        roll.fate, roll.reason = ("unsure", doubts[0]) if doubts else _fate(play, roll)
        _settle(play, roll, who)
        return
    if roll.fate != "taken":  # one that was taken and undone is for Redo to bring back
        roll.fate, roll.reason = "shown", "The game had moved on."
    play.db.rolls.save(roll)


def _is_newest(play: OpenPlay, roll: RollRecord) -> bool:
    return roll.id == play.db.rolls.newest(play.id, 1)[0].id


def _would_have_fitted(play: OpenPlay, roll: RollRecord) -> bool:
    rules = Play(play.game, play.state_at(roll.step), play.facts)
    return moves.take_throw(rules, roll.dice, roll.lying) is not None


def _settle(play: OpenPlay, roll: RollRecord, who: str) -> None:
    roll.step, roll.counted = play.step, None
    play.db.rolls.save(roll)
    if roll.fate == "shown" and not _is_newest(play, roll):  # the phones show only the newest
        fates.set_aside(play, roll, roll.reason, "shown")
    elif roll.fate == "taken":
        args: Args = play.arguments_for(roll) or roll_args(roll.dice)
        seat = throwers.seat_asked(play, roll)
        thrower = _label(play, seat) or roll.who or _label(play, play.state.turn)
        play.make_move("roll", args, who, roll.id, thrower=seat or play.state.turn)
        roll.player, roll.counted = thrower, play.state.roll_total
        play.db.rolls.save(roll)


def _settle_or_ask(play: OpenPlay, roll: RollRecord) -> None:
    """Nobody is waiting for an answer, so a refusal goes on the screen with the roll."""
    try:
        _settle(play, roll, roll.who)
    except Refused as refusal:
        roll.fate, roll.reason = "unsure", str(refusal)
        play.db.rolls.save(roll)


def _label(play: OpenPlay, seat: str | None) -> str:
    return play.state.name_of(seat)


def _resolve_again(play: OpenPlay, roll: RollRecord, dice: list[Die], who: str, undo_later: bool) -> None:
    """The moves that followed stand if they do as they did. Otherwise they go, once that is confirmed."""
    step = roll.step + 1
    _confirm(roll, dice)
    args = moves.take_throw(Play(play.game, play.state_at(roll.step), play.facts), dice, roll.lying)
    if args and not undo_later and (after := replaying.change(play, step, args)):
        roll.counted = after.roll_total
        play.db.rolls.save(roll)
        return
    question = undoing.ask_about_later(play, step) if step < play.step and not undo_later else None
    play.phone = play.db.plays.mover(play.id, step).phone  # it stays the thrower's move
    drop_open_rolls(play)
    if step < play.step:
        play.go_to(step, who, keep_lessons=True)  # only the die was wrong
    play.take_back_step()
    if play.wanted_dice and not play.arguments_for(roll):
        raise Refused(f"{fates.mismatch(play, dice)} Undo the roll instead.")
    if question:
        raise question
    _settle(play, roll, roll.who)


def _confirm(roll: RollRecord, dice: list[Die]) -> None:
    roll.dice, roll.confirmed, roll.reason = dice, True, None


def _differ(some: list[Die], others: list[Die]) -> bool:
    def shown(dice: list[Die]) -> list[tuple[str, str, int]]:
        return sorted((die.kind, die.colour or "", die.face) for die in dice)

    return shown(some) != shown(others)


def _announce(play: OpenPlay, roll: RollRecord, before: RollView, answered: list[Die]) -> None:
    event = RollCorrected if _differ(roll.dice, before.dice) else RollConfirmed
    play.events.append(event(play.id, play.db.version, describe_roll(play, roll), before, answered))


def _without_counters(play: OpenPlay, dice: list[Die]) -> list[Die]:
    """Leave out dice that the game uses as counters, unless no others were thrown."""
    return [die for die in dice if die.colour not in play.game.not_dice] or dice
