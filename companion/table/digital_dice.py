"""Roll for me: dice from the play's own chance, for a table that has none."""

import re
from random import Random

from companion.engine import DiceRequest, Die, Refused, Text, parse_notation
from companion.engine.dice import KINDS
from companion.engine.fields import Args, read_args
from companion.engine.notation import MAX_LENGTH
from companion.table.open_play import OpenPlay

_WHICH = Text("dice", "The dice", "", limit=MAX_LENGTH)


def roll(play: OpenPlay, given: Args) -> list[Die]:
    """Only the rolls that stand move chance on, so a roll that is undone comes up the same again."""
    request = _request(play, read_args([_WHICH], given)["dice"])
    chance = Random(f"{play.state.seed}/dice/{play.db.rolls.count_digital(play.id, play.step)}")
    colours = request.colours or (None,) * request.count
    drawn = chance.sample(request.in_cup, request.drawn)
    kinds = (*request.known, *drawn)
    return [it.showing(chance.choice(it.faces), colour) for it, colour in zip(kinds, colours, strict=True)]


def _just_dice(written: str) -> DiceRequest:
    """The roll is only shown, so a bonus or a dropped die would be missing from its total."""
    if not re.fullmatch(
        r"(\+?[0-9]*[dwtkдк](4|6|8|10|12|20|100|%))+", (notation := parse_notation(written)).text
    ):
        raise Refused(
            "Name only the dice, such as 2d8+1d6. For a bonus or more, save a roll and tap that first."
        )
    return notation.request


def _request(play: OpenPlay, written: str) -> DiceRequest:
    """Those written, or else those that the game would take, or else the last roll's again."""
    if play.state.is_over:
        raise Refused("This play has ended. Undo to take it up again, or start another.")
    if written:
        return _just_dice(written)
    if play.wanted_dice:
        return play.wanted_dice[0]
    if play.state.question or play.state.pool or play.state.phase:
        raise Refused("The game has no roll to make now. See what the screen asks for.")
    kinds = KINDS | {it.name: it for it in play.die_kinds}
    last = (die.kind for it in play.db.rolls.newest(play.id, 1) for die in it.dice)
    return DiceRequest(tuple(kinds[it] for it in last if it in kinds) or DiceRequest.of(2).kinds)
